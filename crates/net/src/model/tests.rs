use zugzwang_env::{Rules, Seed};

use super::*;
use crate::Checkpoint;

/// The best cards by the exact pass alone.
fn exact_cards(model: &Model, views: &[&View]) -> Vec<(Rank, f32)> {
    let observations: Vec<Bits> = views.iter().map(|view| model.observe(view)).collect();
    let mut cards = Vec::new();
    model.predict(views, &observations, |_, prediction| {
        cards.push(prediction.best_card(&model.shortcut.spreads));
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
    let (best, leads): (Vec<Rank>, Vec<f32>) = exact_cards(model, &views).into_iter().unzip();
    assert_eq!(model.best_cards(&views, &observations), best);

    let clear = leads.iter().filter(|&&lead| lead > 0.0).count();
    assert!(clear > views.len() * 9 / 10, "{clear} of {}", views.len());

    // These games have close calls, so the margin is what keeps it right.
    let mut reckless = Model::clone(model);
    reckless.shortcut.spreads.fill(0.0);
    assert_ne!(reckless.best_cards(&views, &observations), best);
}
