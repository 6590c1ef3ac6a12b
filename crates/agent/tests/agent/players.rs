use zugzwang_agent::{Decision, Player, Search};
use zugzwang_env::{Action, Game, Objective, Position, Seed, Step};

use crate::games::{assert_advice_is_each_turn, from_file, rules, steps};

fn play(player: &Player, metagame: bool, seed: Seed) -> Game {
    steps(player, &rules(11, metagame), seed).pop().unwrap()
}

#[test]
fn advice_is_the_turn_that_the_player_takes_at_the_table() {
    let bot = Player::load("bot").unwrap();
    for (number, seed) in (0..200).map(Seed::new).enumerate() {
        let game = play(&bot, number % 2 == 0, seed);
        assert_advice_is_each_turn(&bot, &game, seed);
    }
}

#[test]
fn illegal_actions_have_no_chance_and_a_batch_acts_as_single_views_do() {
    for mut player in Player::built_in_names().map(|name| Player::load(name).unwrap()) {
        if player.search().is_some() {
            player = player.with_search(Some(Search::new(4).unwrap())).unwrap();
        }
        let moments = (0..5).flat_map(|seed| play(&player, true, Seed::new(seed)).moments());
        let views: Vec<_> = moments
            .filter(|moment| moment.action.is_some())
            .map(|moment| moment.view)
            .collect();
        let decide = |(&view, number)| Decision::new(view, None, Seed::new(number));
        let decisions: Vec<Decision> = views.iter().zip(0..).map(decide).collect();
        let agent = player.agent();
        let actions = agent.act(&decisions).unwrap();
        assert_eq!(actions.len(), decisions.len());
        for (decision, action) in decisions.iter().zip(actions) {
            assert_eq!(decision.put_to(&*agent).unwrap(), action);
            let legal = decision.view.legal().mask();
            let mut chances = player.probabilities(&decision.view, decision.seed);
            assert!((0..Action::COUNT).all(|index| legal.contains(index) || chances[index] == 0.0));
            // A false hand has no index.
            chances[0] += f32::from(decision.view.index_of(action).is_none());
            assert!((chances.iter().sum::<f32>() - 1.0).abs() < 1e-5);
        }
    }
}

#[test]
fn choosers_switch_when_they_say() {
    let switches = |text: &str| {
        let player = from_file(text).unwrap();
        let moments = (0..200).flat_map(|seed| play(&player, true, Seed::new(seed)).moments());
        let leaves = |moment: &zugzwang_env::Moment| {
            let on_win = moment.view.step() == Some(Step::Objective)
                && moment.view.standing().objective == Objective::Win;
            on_win && moment.action != Some(Action::Hold(Objective::Win))
        };
        moments
            .filter(leaves)
            .map(|moment| (moment.turn, moment.view.table().can_win(moment.view.seat())))
            .collect::<Vec<_>>()
    };
    assert_eq!(switches("cards = 'bot'\nchooser = 'fixed'"), []);
    let scheduled = switches(
        "cards = 'lowest'\nchooser = 'schedule'\nschedule = [{ turn = 8, objective = 'duck' }]",
    );
    assert!(!scheduled.is_empty() && scheduled.iter().all(|(turn, _)| (8..12).contains(turn)));
    let ruled_out = switches("cards = 'lowest'\nnetwork = 'bot'\nchooser = 'ruled_out'");
    assert!(!ruled_out.is_empty() && ruled_out.iter().all(|(_, can_win)| !can_win));
    let by_rule = |margin| {
        switches(&format!(
            "cards = 'bot'\nchooser = 'rule'\nmargin = {margin}"
        ))
        .len()
    };
    assert!(by_rule(1) > by_rule(1000));
}

#[test]
fn a_player_file_is_read_as_people_save_it_or_refused_with_its_line() {
    let describe = |text: &str| from_file(text).unwrap().describe()["speaker"].clone();
    assert_eq!(
        describe("\u{feff}CARDS = 'Lowest'\r\n\r\nSpeaker = 'LIAR'\r\n"),
        "liar"
    );
    for (line, cause) in [
        ("speeker = 'liar'", "did you mean `speaker`?"),
        ("chooser = 'learned'", "needs a network"),
        ("margin = 2", "only with chooser"),
        ("temperament = { spite = nan }", "spite is NaN"),
        ("network = 'missing.safetensors'", "no such file"),
    ] {
        let message = from_file(format!("cards = 'lowest'\n{line}")).unwrap_err();
        assert!(
            message.contains("me.toml, line 2: ") && message.contains(cause),
            "{message}"
        );
    }
    assert!(
        Player::load("lowst")
            .unwrap_err()
            .to_string()
            .contains("did you mean `lowest`?")
    );
}

#[test]
fn advice_draws_a_temperament_from_the_seed_and_keeps_it_through_a_game() {
    // Half of these have no stake but winning, and by the rule the others defect.
    let mixed = from_file(
        "cards = 'bot'\nchooser = 'rule'\npopulation = [{ share = 1 }, { share = 1, spite = 5 }]",
    )
    .unwrap();
    let game = play(&Player::load("lowest").unwrap(), false, Seed::new(0));
    let positions = Position::all_in(&game);
    let mut defectors = 0;
    for seed in (0..40).map(Seed::new) {
        let defects = |turn: usize| {
            mixed.advise(&positions[turn], seed).unwrap().objective == Objective::Duck
        };
        assert_eq!([defects(4), defects(8)], [defects(0); 2]);
        defectors += usize::from(defects(0));
    }
    assert!((10..=30).contains(&defectors), "{defectors}");
}

#[test]
fn a_position_keeps_switching_and_talk_apart() {
    let bot = Player::load("bot").unwrap();
    for (switching, talk) in [(true, false), (false, true)] {
        let mut rules = rules(11, true);
        rules.switching = switching;
        rules.talk = talk;
        let mut switched = false;
        let mut spoke = false;
        for seed in (0..20).map(Seed::new) {
            for position in Position::all_in(&steps(&bot, &rules, seed).pop().unwrap()) {
                let advice = bot
                    .advise(&position.to_string().parse().unwrap(), seed)
                    .unwrap();
                switched |= advice.objective != Objective::Win;
                spoke |= advice.say.is_some();
            }
        }
        assert_eq!((switched, spoke), (switching, talk));
    }
}

#[test]
fn an_endless_chain_of_opponents_is_refused() {
    let name = format!("bot{}", "@loyal".repeat(100_000));
    assert!(Player::load(&name).is_err() && Player::built_in(&name).is_err());
}
