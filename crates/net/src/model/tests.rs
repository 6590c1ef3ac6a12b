use zugzwang_env::{Assignment, Population, Rules, Seed, Step};

use super::*;
use crate::Checkpoint;

/// The best cards by the exact pass alone.
fn exact_cards(model: &Model, views: &[&View]) -> Vec<(Rank, bool)> {
    let observations: Vec<Bits> = views.iter().map(|view| model.observe(view)).collect();
    let mut cards = Vec::new();
    model.predict(views, &observations, |_, prediction| {
        cards.push(prediction.best_card());
    });
    cards
}

#[test]
fn the_shortcut_settles_most_cards_and_each_is_the_best() {
    let model = &Checkpoint::built_in().model;
    let mut choices = Vec::new();
    for seed in (0..3000).map(Seed::new) {
        let mut game = Rules::default().deal(seed);
        while let Some(seat) = game.skip_forced() {
            let view = game.view(seat);
            let (card, _) = exact_cards(model, &[&view])[0];
            game.apply(Action::Play(card)).unwrap();
            choices.push(view);
        }
    }
    let views: Vec<&View> = choices.iter().collect();
    let observations: Vec<Bits> = views.iter().map(|view| model.observe(view)).collect();
    let best_cards = |model: &Model| model.decide(&views, &observations, |_, it| it.best_card());
    let (best, leads): (Vec<Rank>, Vec<bool>) = exact_cards(model, &views).into_iter().unzip();
    assert_eq!(best_cards(model), best);

    let clear = leads.iter().filter(|&&is_clear| is_clear).count();
    assert!(clear > views.len() * 9 / 10, "{clear} of {}", views.len());

    // These games have close calls, so the margin is what keeps it right.
    let mut reckless = Model::clone(model);
    reckless.shortcut.spreads.fill(0.0);
    assert_ne!(best_cards(&reckless), best);
}

#[test]
fn the_shortcut_settles_most_draws_and_each_is_the_exact_one() {
    let model = &Checkpoint::built_in().model;
    let free = Assignment::free(Population::default());
    let rules = Rules {
        talk: true,
        ..Rules::default()
    };
    let draw = |row: usize, prediction: Prediction| {
        let unit = Seed::new(row as u64).unit() as f32;
        prediction.draw(&prediction.probabilities().unwrap(), unit)
    };
    let (mut choices, mut exact, mut clear) = (Vec::new(), Vec::new(), 0);
    for seed in (0..1500).map(Seed::new) {
        let mut game = rules.deal_to([&free; 4], seed);
        while let Some(seat) = game.skip_forced() {
            let view = game.view(seat);
            model.predict(&[&view], &[model.observe(&view)], |_, prediction| {
                let (index, is_clear) = draw(choices.len(), prediction);
                game.apply(view.action(index).unwrap()).unwrap();
                exact.push(index);
                clear += usize::from(is_clear);
            });
            choices.push(view);
        }
    }
    let views: Vec<&View> = choices.iter().collect();
    assert!(views.iter().any(|view| view.step() == Some(Step::Remark)));
    let observations: Vec<Bits> = views.iter().map(|view| model.observe(view)).collect();
    assert_eq!(model.decide(&views, &observations, draw), exact);
    assert!(clear > views.len() * 3 / 4, "{clear} of {}", views.len());

    let mut reckless = Model::clone(model);
    reckless.shortcut.margin = 0.0;
    assert_ne!(reckless.decide(&views, &observations, draw), exact);
}
