use zugzwang_agent::{Analysis, Belief, CardValue, Decision, Listener, Player, Search};
use zugzwang_env::{
    Action, Deal, Game, Moment, Objective, Rank, Record, Remark, Seed, SeenGame, Step, Temperament,
    World,
};

use crate::games::{
    analyse_at, ask, assert_advice_is_each_turn, deal_among, from_file, known, known_at, rules,
    search_of, steps, thinker,
};

fn bot_steps(hand_size: usize, metagame: bool, seed: u64) -> Vec<Game> {
    steps(
        &Player::load("bot").unwrap(),
        &rules(hand_size, metagame),
        Seed::new(seed),
    )
}

fn analyse(player: &Player, game: &Game) -> Analysis {
    let (view, history) = known(game).unwrap();
    analyse_at(player, &view, &history)
}

fn is_choice(game: &Game) -> bool {
    game.legal().is_choice() && game.step() != Some(Step::Remark)
}

#[test]
fn reshuffling_what_a_seat_cannot_see_changes_no_card_value_or_belief() {
    let choices = bot_steps(11, true, 5).into_iter().filter(is_choice);
    assert_reshuffling_changes_nothing(choices.step_by(2));
}

#[test]
fn reshuffling_changes_no_card_or_remark_where_hands_are_told() {
    let games = bot_steps(11, true, 5);
    let turns = games.last().unwrap().turns();
    assert!(
        turns
            .iter()
            .any(|turn| matches!(turn.remark, Some(Remark::Hand(_))))
    );
    let choices = games.into_iter().filter(|game| game.legal().is_choice());
    assert_reshuffling_changes_nothing(choices.step_by(4));
}

/// `real` up to its present step, but with the hidden cards of `world`, and the next seat on the Duck.
fn replayed_in(world: &World, real: &Game) -> Game {
    let seat = real.to_move().unwrap();
    let mut hands = [seat; 4].map(|seat| real.hand(seat).cards().collect::<Vec<_>>());
    for (other, hand) in seat.others().into_iter().zip(world.hands) {
        hands[other.index()] = hand.cards().collect();
    }
    let mut duck = vec![real.deal().duck()[0]];
    for turn in real.turns() {
        let source = if turn.by_duck {
            &mut duck
        } else {
            &mut hands[turn.seat.index()]
        };
        source.push(turn.card);
    }
    duck.extend(&world.duck);
    let mut roles = *real.roles();
    roles[seat.after(1).index()].objective = Objective::Duck;

    let mut twin = Game::new(real.rules(), Deal::new(&hands, &duck).unwrap(), roles);
    let moments = real.moments();
    while (twin.turn(), twin.step()) != (real.turn(), real.step()) {
        let is_now =
            |moment: &&Moment| (moment.turn, moment.view.step()) == (twin.turn(), twin.step());
        let action = match twin.step() {
            Some(Step::Objective) if twin.to_move() == Some(seat.after(1)) => {
                Action::Hold(Objective::Duck)
            }
            _ => moments.iter().find(is_now).unwrap().action.unwrap(),
        };
        twin.apply(action).unwrap();
    }
    twin
}

fn assert_reshuffling_changes_nothing(games: impl Iterator<Item = Game>) {
    let thinker = thinker(32);
    let mut reshuffled = 0;
    for real in games {
        let (view, history) = known(&real).unwrap();
        let world = Belief::new(&view, Some(&history))
            .unwrap()
            .draw(Seed::new(9));
        let other = replayed_in(&world, &real);
        assert_eq!(known(&other), Some((view, history)));
        reshuffled += usize::from(other.deal() != real.deal());

        assert_eq!(analyse(&thinker, &real), analyse(&thinker, &other));
        let ask = |game| ask(&thinker, &game, Seed::new(1));
        assert_eq!(ask(real), ask(other));
    }
    assert!(reshuffled > 8);
}

#[test]
fn no_card_beats_the_advised_one_and_what_is_settled_is_exact() {
    let thinker = thinker(48);
    let mut ruled_out = 0;
    for game in (0..6).flat_map(|seed| bot_steps(9 + seed as usize % 3, false, seed)) {
        let Some(view) = game.view_to_move() else {
            continue;
        };
        let analysis = analyse(&thinker, &game);
        assert!((analysis.odds.iter().map(|chance| chance.odds).sum::<f64>() - 1.0).abs() < 1e-9);
        for value in &analysis.values {
            assert!(value.cost_ci95[1] >= -1e-9);
            let after = view.after(Action::Play(value.card)).unwrap();
            if !after.table().can_win(view.seat()) {
                assert_eq!((value.chance.odds, value.chance.ci95), (0.0, [0.0; 2]));
                ruled_out += 1;
            }
            if after.hand().is_empty() {
                assert_eq!((value.chance.odds, value.chance.ci95), (1.0, [1.0; 2]));
            }
            if Some(value.card) == analysis.card {
                assert!((value.chance.odds - analysis.odds[view.seat().index()].odds).abs() < 1e-9);
            }
        }
    }
    assert!(ruled_out > 10);
}

/// Seat 0 must play the 9 and keep the Ace: then it cannot be stuck, and nobody can go out first.
const NINE_THEN_ACE: &str =
    r#"{"hand": [9, "A"], "pile": [{"card": 5, "by": "duck"}], "hand_size": 2}"#;

#[test]
fn a_forced_win_is_exactly_one_and_the_hint_says_why() {
    let (view, history) = known_at(NINE_THEN_ACE);
    let hint = search_of(&Player::load("bot").unwrap())
        .hint(&Decision::new(view, Some(&history), Seed::new(0)), |seat| {
            seat.to_string()
        })
        .unwrap();
    let [nine, ace] = hint.cards[..] else {
        panic!("two cards are legal")
    };
    assert_eq!((nine.chance.odds, nine.chance.ci95), (1.0, [1.0; 2]));
    assert!(ace.chance.odds < 0.8 && !ace.tied && nine.tied);
    assert!(
        hint.reason.starts_with("Play 9: ") && hint.reason.contains("100%"),
        "{}",
        hint.reason
    );
    assert!(!hint.out_of_reach && hint.alternatives.is_empty());
}

#[test]
fn the_search_overrules_a_clearly_bad_card_for_each_objective() {
    // These cards would be the lowest or the highest, whatever the objective.
    let searching = |cards: &str| {
        from_file(format!(
            "cards = '{cards}'\nnetwork = 'bot'\nsearch = {{ worlds = 400 }}"
        ))
        .unwrap()
    };
    let card = |player: &Player, position: &str| {
        player
            .advise(&position.parse().unwrap(), Seed::new(0))
            .unwrap()
            .card
            .unwrap()
            .to_string()
    };
    // A King is the better card to keep, and leaves the next player nothing but an Ace.
    let to_win = r#"{"hand": [6, "K"], "pile": [{"card": 5, "by": "duck"}], "hand_size": 2}"#;
    assert_eq!(card(&searching("highest"), to_win), "6");
    // Seat 1 has one card left.
    let to_help = r#"{"hand": [3, "K"], "hand_size": 2, "objective": "help:1", "pile": [
        {"card": "K", "by": "duck"}, {"card": 2, "by": "duck"}, {"card": 3, "by": 1},
        {"card": "Q", "by": 2}, {"card": 2, "by": "duck"}]}"#;
    assert_eq!(card(&searching("highest"), to_help), "3");
    let for_duck = r#"{"hand": [2, 3, 3, 4, 5, 6, 7, 8, 9, 10, "K"], "pile": [{"card": 2, "by": "duck"}], "objective": "duck"}"#;
    assert_eq!(card(&searching("lowest"), for_duck), "K");
}

#[test]
fn the_search_leaves_an_objective_for_one_that_clearly_pays_more() {
    // With twelve cards each the Duck has 3, and nearly always runs out. This network has never seen that.
    let mut rules = rules(12, false);
    rules.switching = true;
    let temperament: Temperament = "spite=0.002".parse().unwrap();
    let wins_sought = |player: Player| {
        let stays = |&seed: &u64| {
            let game = deal_among(Some(temperament.into()), &rules, Seed::new(seed));
            ask(&player, &game, Seed::new(seed)) == Action::Hold(Objective::Win)
        };
        (0..30).filter(stays).count()
    };
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/1/run");
    let player = Player::load(stored).unwrap();
    let by_habit = wins_sought(player.clone());
    let by_search = wins_sought(player.with_search(Search::new(128).ok()).unwrap());
    assert!(
        by_habit > 10 && by_search < by_habit / 3,
        "{by_habit} and {by_search}"
    );
}

#[test]
fn a_lost_cause_is_said_in_words_with_what_else_there_is() {
    let mut games = (0..20).flat_map(|seed| bot_steps(11, false, seed));
    let is_lost_early = |game: &Game| {
        game.table().duck_left() > 2
            && game
                .to_move()
                .is_some_and(|seat| !game.table().can_win(seat))
    };
    let (view, history) = known(&games.find(is_lost_early).unwrap()).unwrap();
    let hint = search_of(&thinker(64))
        .hint(&Decision::new(view, Some(&history), Seed::new(0)), |seat| {
            format!("seat {seat}")
        })
        .unwrap();
    assert!(
        hint.out_of_reach && hint.reason.starts_with("Winning is out of reach"),
        "{}",
        hint.reason
    );
    assert!(hint.reason.contains("side with the Duck"));
    assert_eq!(hint.alternatives[0].token, Objective::Duck);
}

#[test]
fn a_solved_ending_agrees_with_playing_out_many_worlds() {
    const WORLDS: u64 = 2000;
    let bot = Player::load("bot").unwrap();
    let quick = thinker(1);
    let games =
        (0..150).flat_map(|seed| bot_steps(11, false, seed).into_iter().rev().skip(1).take(4));
    // With two cards the seat has no later choice, so its best play is the bot's.
    let has_two = |game: &Game| {
        game.view_to_move()
            .is_some_and(|view| view.hand().len() == 2)
    };
    let is_open = |analysis: &Analysis| {
        analysis.exact
            && analysis
                .odds
                .iter()
                .any(|chance| (0.1..0.9).contains(&chance.odds))
    };
    let endings: Vec<_> = games
        .filter(has_two)
        .map(|game| (analyse(&quick, &game), game))
        .filter(|(analysis, _)| is_open(analysis))
        .take(4)
        .collect();
    assert_eq!(endings.len(), 4);

    for (analysis, game) in endings {
        let (view, history) = known(&game).unwrap();
        let belief = Belief::new(&view, Some(&history)).unwrap();
        let mut shares = [0.0; 5];
        for seed in (0..WORLDS).map(Seed::new) {
            let mut game = Game::from_world(&view, &belief.draw(seed));
            game.apply(Action::Play(analysis.card.unwrap())).unwrap();
            while game.step().is_some() {
                game.apply(ask(&bot, &game, seed)).unwrap();
            }
            shares[game.outcome().unwrap().index()] += 1.0 / WORLDS as f64;
        }
        for (chance, share) in analysis.odds.iter().zip(shares) {
            assert_eq!(chance.ci95, [chance.odds; 2]);
            assert!(
                (chance.odds - share).abs() < 0.04,
                "{} for {share}",
                chance.odds
            );
        }
    }
}

#[test]
fn advice_is_the_turn_that_a_searching_player_takes_at_the_table() {
    let thinker = thinker(16);
    for (seed, metagame) in [(Seed::new(1), false), (Seed::new(2), true)] {
        let game = steps(&thinker, &rules(10, metagame), seed).pop().unwrap();
        assert_advice_is_each_turn(&thinker, &game, seed);
    }
}

#[test]
fn a_deaf_searcher_believes_nothing_that_it_is_told() {
    let analysis = |listener, say: &str| {
        let (view, history) = known_at(&format!(
            r#"{{"hand": [4, 9, "K"], "hand_size": 3, "pile": [{{"card": 2, "by": "duck"}}, {{"card": 3, "by": 0 {say}}}]}}"#
        ));
        let mut player = thinker(32);
        player.listener = listener;
        analyse_at(&player, &view, &history)
    };
    let told = r#", "say": "has_ace""#;
    assert_eq!(
        analysis(Listener::Deaf, told),
        analysis(Listener::Attentive, "")
    );
    assert_ne!(
        analysis(Listener::Attentive, told),
        analysis(Listener::Attentive, "")
    );
}

#[test]
fn a_review_prices_a_blunder_and_reads_a_record_as_the_seat_saw_it() {
    let judge = search_of(&thinker(200));
    let review = |text: &str| {
        judge
            .review(&SeenGame::from_either(text, None).unwrap(), Seed::new(0))
            .unwrap()
    };
    let seen = |card| {
        format!(
            r#"{{"seat": 0, "dealt": [9, "A"], "pile": [{{"card": 5, "by": "duck"}}, {{"card": "{card}", "by": 0}}]}}"#
        )
    };
    let blunder = review(&seen("A")).turns[0];
    assert_eq!(
        (
            blunder.turn,
            blunder.played,
            blunder.best.to_string().as_str()
        ),
        (0, Rank::ACE, "9")
    );
    assert!(
        0.2 < blunder.ci95[0] && blunder.ci95[0] < blunder.cost && blunder.cost < blunder.ci95[1]
    );
    assert!(!review(&seen("9")).turns[0].is_mistake());

    let game = steps(
        &Player::load("random").unwrap(),
        &rules(9, false),
        Seed::new(3),
    )
    .pop()
    .unwrap();
    let mut record = serde_json::to_value(Record::from(&game)).unwrap();
    let plain = review(&record.to_string());
    assert!(!plain.mistakes.is_empty() && plain.mistakes.iter().all(|turn| turn.is_mistake()));
    assert!(
        plain
            .mistakes
            .is_sorted_by(|first, next| first.cost >= next.cost)
    );
    record["temperaments"] = serde_json::json!([{"loyalty": 0.3}, {}, {}, {}]);
    assert_eq!(review(&record.to_string()), plain);

    let mut pile = vec![serde_json::json!({"card": game.deal().duck()[0], "by": "duck"})];
    for turn in game.turns() {
        let by = if turn.by_duck {
            "duck".to_owned()
        } else {
            turn.seat.to_string()
        };
        pile.push(serde_json::json!({"card": turn.card, "by": by}));
    }
    let as_seen = serde_json::json!({"seat": 0, "dealt": record["hands"][0], "pile": pile});
    assert_eq!(review(&as_seen.to_string()), plain);
}

#[test]
fn search_in_a_player_file_is_checked() {
    assert_eq!(
        from_file("cards = 'thinker'").unwrap().search(),
        Some(Search::default())
    );
    assert_eq!(
        from_file("cards = 'bot'\nsearch = { worlds = 1e3 }")
            .unwrap()
            .search()
            .unwrap()
            .worlds(),
        1000
    );
    for (text, cause) in [
        (
            "cards = 'lowest'\nsearch = { worlds = 8 }",
            "needs a network",
        ),
        ("cards = 'bot'\nsearch = { worlds = 0 }", "out of range"),
        (
            "cards = 'bot'\nsearch = { world = 8 }",
            "did you mean `worlds`?",
        ),
        ("cards = 'bot'\nsearch = 256", "such as { worlds = 256 }"),
    ] {
        let message = from_file(text).unwrap_err();
        assert!(
            message.contains("line 2") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn the_intervals_of_a_few_worlds_are_possible_and_have_a_width_unless_settled() {
    let mut agreed = 0;
    for (payoff, most) in [("commitment", 1.0), ("formula: 100 * won", 100.0)] {
        let mut rules = rules(9, false);
        rules.payoff = payoff.parse().unwrap();
        let games = steps(&Player::load("bot").unwrap(), &rules, Seed::new(1));
        for (game, worlds) in games
            .iter()
            .filter(|game| is_choice(game))
            .zip([1, 2, 8].repeat(9))
        {
            let analysis = analyse(&thinker(worlds), game);
            let advised = analysis
                .values
                .iter()
                .find(|value| Some(value.card) == analysis.card);
            let advised = advised.unwrap();
            for value in analysis.values.iter().filter(|value| value != &advised) {
                let [low, high] = value.cost_ci95;
                assert!(
                    [-most, low, value.cost, high, most].is_sorted(),
                    "{value:?}"
                );
                let is_settled = |value: &CardValue| value.chance.ci95[0] == value.chance.ci95[1];
                assert_eq!(
                    low == high,
                    is_settled(value) && is_settled(advised),
                    "{value:?}"
                );
                agreed += usize::from(value.cost == 0.0 && low < high);
            }
        }
    }
    assert!(agreed > 10);
}

#[test]
fn a_game_with_a_switch_is_reviewed_alike_from_its_record_and_as_the_seat_saw_it() {
    let mut plain = rules(9, false).deal(Seed::new(3));
    while let Some(action) = plain.legal().last() {
        plain.apply(action).unwrap();
    }
    let mut pile = vec![serde_json::json!({"card": plain.deal().duck()[0], "by": "duck"})];
    let mut moves = Vec::new();
    for turn in plain.turns() {
        let by = if turn.by_duck {
            "duck".to_owned()
        } else {
            turn.seat.to_string()
        };
        pile.push(serde_json::json!({"card": turn.card, "by": by}));
        moves.push(serde_json::json!({"card": (!turn.by_duck).then_some(turn.card)}));
    }
    let mut record = serde_json::to_value(Record::from(&plain)).unwrap();
    record["moves"] = moves.into();
    let mut seen = serde_json::json!({"seat": 0, "dealt": record["hands"][0], "pile": pile});
    let review = |game: &serde_json::Value| {
        let game = SeenGame::from_either(&game.to_string(), None).unwrap();
        search_of(&thinker(100))
            .review(&game, Seed::new(0))
            .unwrap()
    };
    let unswitched = review(&seen);
    record["moves"][8]["objective"] = "duck".into();
    seen["pile"][9]["objective"] = "duck".into();
    assert_eq!(review(&seen), review(&record));
    assert_eq!(review(&seen).odds[..2], unswitched.odds[..2]);
    assert_ne!(review(&seen), unswitched);
}
