use zugzwang_env::{
    Action, Deal, Game, HandSize, Mask, Objective, Position, Rank, Record, Role, Rules, Seat, Seed,
    Step, Temperament, View, Vocabulary, Widths, observation,
};

use crate::games::{all_rules, history, plain, some_remark, talk_alone};

/// `game` with the unseen cards reshuffled and the others' objectives and temperaments replaced,
/// if what everyone saw could then still have happened.
fn disguise(game: &Game, seat: Seat, seed: Seed) -> Option<Game> {
    let mut unseen: Vec<Rank> = seat
        .others()
        .iter()
        .flat_map(|&other| game.hand(other).cards())
        .collect();
    unseen.extend(game.duck());
    seed.shuffle(&mut unseen);
    let played = |other, by_duck| {
        game.turns()
            .iter()
            .filter(move |turn| turn.by_duck == by_duck && (by_duck || turn.seat == other))
    };
    let hands = Seat::ALL.map(|other| match other == seat {
        true => game.deal().hand(seat).cards().collect(),
        false => played(other, false)
            .map(|turn| turn.card)
            .chain(unseen.drain(..game.hand(other).len()))
            .collect(),
    });
    let duck: Vec<_> = [game.deal().duck()[0]]
        .into_iter()
        .chain(played(seat, true).map(|turn| turn.card))
        .chain(unseen)
        .collect();
    let mut roles = *game.roles();
    for other in seat.others() {
        let role = &mut roles[other.index()];
        role.objective = Objective::Duck;
        role.temperament = Temperament::new(0.77, 0.5, 0.009).unwrap();
    }

    let mut twin = Game::new(game.rules(), Deal::new(&hands, &duck).unwrap(), roles);
    while twin.step().is_some() && (twin.turn(), twin.step()) != (game.turn(), game.step()) {
        let past = game.turns().get(twin.turn());
        let action = match twin.step()? {
            Step::Objective if twin.to_move() != Some(seat) => Action::Hold(Objective::Help(seat)),
            Step::Objective => Action::Hold(
                past.and_then(|turn| turn.switch)
                    .unwrap_or(twin.standing(seat).objective),
            ),
            Step::Card => Action::Play(past?.card),
            Step::Remark => Action::Say(past?.remark),
        };
        twin.apply(action).ok()?;
    }
    let public = |game: &Game| {
        game.turns()
            .iter()
            .map(|turn| (turn.card, turn.by_duck))
            .collect::<Vec<_>>()
    };
    // A switch in the turn under way is not among the turns yet.
    let own_switch =
        twin.standing(seat) != game.standing(seat) && game.turns().len() == game.turn();
    (public(&twin) == public(game) && !own_switch).then_some(twin)
}

#[test]
fn hidden_cards_objectives_and_temperaments_change_no_view() {
    for rules in all_rules() {
        let mut compared = 0;
        for game in (0..12).flat_map(|seed| history(&rules, seed)) {
            let Some(seat) = game.to_move() else { continue };
            let Some(twin) = disguise(&game, seat, Seed::new(compared)) else {
                continue;
            };
            let ours = game.view(seat);
            let theirs = twin.view(seat);
            assert_eq!(
                (ours, ours.observation(), ours.to_string()),
                (theirs, theirs.observation(), theirs.to_string())
            );
            let own = |game| {
                Position::all_in(game)
                    .iter()
                    .skip(seat.index())
                    .step_by(4)
                    .map(Position::to_string)
                    .collect::<Vec<_>>()
            };
            assert_eq!(own(&game), own(&twin));
            compared += u64::from(twin.deal() != game.deal());
        }
        assert!(compared > 30, "{compared}");
    }
}

#[test]
fn the_table_equals_a_count_from_scratch() {
    for game in (0..100).flat_map(|seed| history(&plain(), seed)) {
        for seat in Seat::ALL {
            let (mut top, mut lacks, mut skipped) =
                (game.deal().duck()[0], [false; 13], [false; 13]);
            for turn in game.turns() {
                for rank in top.followers().filter(|_| turn.seat == seat) {
                    lacks[rank.index()] |= turn.by_duck;
                    skipped[rank.index()] |= !turn.by_duck && rank < turn.card;
                    skipped[rank.index()] &= turn.by_duck || rank != turn.card;
                }
                top = turn.card;
            }
            let flags = |ranks: zugzwang_env::Ranks| {
                std::array::from_fn(|index| ranks.contains(Rank::from_index(index).unwrap()))
            };
            assert_eq!(
                (
                    flags(game.table().lacks(seat)),
                    flags(game.table().skipped(seat))
                ),
                (lacks, skipped)
            );
            assert_eq!(game.table().cards_left(seat), game.hand(seat).len());
        }
    }
}

#[test]
fn the_longest_game_with_a_remark_on_every_turn_encodes_within_its_bounds() {
    let mut longest = 0;
    for (size, seed) in (1..=12).flat_map(|size| (0..300).map(move |seed| (size, Seed::new(seed))))
    {
        let roles = [Role::free(Temperament::new(1000.0, 1000.0, 1000.0).unwrap()); 4];
        let vocabulary = [Vocabulary::V1, Vocabulary::V2][seed.named("vocabulary").below(2)];
        let rules = Rules {
            vocabulary,
            ..Rules::default()
        };
        let mut game = Game::new(
            rules,
            Deal::shuffled(HandSize::new(size).unwrap(), seed),
            roles,
        );
        while let Some(view) = game.view_to_move() {
            let bits = view.observation();
            assert!((rules.widths().inputs..64 * bits.words().len()).all(|index| !bits.get(index)));
            let remark = if vocabulary == Vocabulary::V2 && view.step() == Some(Step::Remark) {
                some_remark(&view, view.luck(seed))
            } else {
                Vocabulary::V1
                    .remarks(view.seat())
                    .nth(view.luck(seed).below(21))
            };
            let first = view.legal().next().unwrap();
            game.apply(if view.step() == Some(Step::Remark) {
                Action::Say(remark)
            } else {
                first
            })
            .unwrap();
        }
        assert_eq!(Record::from(&game).replay().as_ref(), Ok(&game));
        longest = longest.max(if size == 11 { game.turns().len() } else { 0 });
    }
    // Forty cards from the players and six from the Duck leave one more: a winning card, or the Duck's last.
    assert!(longest >= 46, "{longest}");
}

#[test]
fn the_plain_games_observation_is_a_prefix() {
    for game in (0..20).flat_map(|seed| history(&plain(), seed)) {
        let bits = game.view(Seat::ALL[1]).observation();
        assert!((observation::PLAIN_WIDTH..observation::WIDTH).all(|index| !bits.get(index)));
    }
}

#[test]
fn the_manual_shows_the_fields_of_the_code() {
    let manual = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../docs/observation.md"
    ))
    .unwrap();
    let row = |line: &str| {
        let cells: Vec<_> = line
            .split('|')
            .map(|cell| cell.trim().trim_matches('`'))
            .collect();
        Some((
            cells.get(1).filter(|name| !name.contains(' '))?.to_string(),
            cells.get(2)?.parse().ok()?,
            cells.get(3)?.parse().ok()?,
        ))
    };
    let in_code: Vec<_> = observation::FIELDS
        .iter()
        .map(|field| (field.name.to_owned(), field.offset, field.width))
        .collect();
    assert_eq!(manual.lines().filter_map(row).collect::<Vec<_>>(), in_code);
}

#[test]
fn a_view_rebuilt_from_its_observation_gives_the_same_one() {
    for rules in all_rules() {
        for view in (0..20)
            .flat_map(|seed| history(&rules, seed))
            .filter_map(|game| game.view_to_move())
        {
            for widths in [Widths::NARROW, Widths::FULL] {
                let bits = view.observation_for(widths);
                let mask = view.legal().mask().among(Mask::all(0..widths.actions));
                let rebuilt = View::from_observation(widths, &bits, mask).unwrap();
                assert_eq!(rebuilt.observation_for(widths), bits);
                assert_eq!(rebuilt.legal().mask(), mask);
                // A narrow network can be asked with a whole observation.
                let front = |view: View| view.observation_for(Widths::NARROW);
                assert_eq!(front(rebuilt), front(view));
            }
        }
    }
    for seed in (0..2000).map(Seed::new) {
        let noise =
            observation::Bits::from_ones((0..).map(|index| seed.child(index).unit() < seed.unit()));
        for widths in Widths::ALL {
            assert!(View::from_observation(widths, &noise, Mask::all(0..1)).is_err());
        }
    }
}

#[test]
fn a_spoilt_observation_is_refused_or_read_as_it_stands() {
    let mut refused = 0;
    for game in history(&talk_alone(11), 0).iter().step_by(3) {
        let Some(view) = game.view_to_move() else {
            continue;
        };
        let bits = view.observation();
        for flipped in 0..observation::WIDTH {
            let spoilt = (0..observation::WIDTH).map(|index| bits.get(index) != (index == flipped));
            let spoilt = observation::Bits::from_ones(spoilt);
            match View::from_observation(Widths::FULL, &spoilt, view.legal().mask()) {
                Ok(rebuilt) => assert_eq!(rebuilt.observation(), spoilt),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 1000, "{refused}");
}

#[test]
fn the_test_vectors_are_what_the_code_gives() {
    check_vectors("observation-vectors.jsonl", Widths::NARROW);
    let ones = check_vectors("observation-vectors-2.jsonl", Widths::FULL);
    for field in observation::FIELDS {
        let inputs = field.offset..field.offset + field.width;
        assert!(
            ones.iter().any(|one| inputs.contains(one)),
            "{}",
            field.name
        );
    }
}

/// Holds each line of a file in the manual against the code. Returns the ones of all of them.
fn check_vectors(name: &str, widths: Widths) -> Vec<usize> {
    let vectors =
        std::fs::read_to_string(format!("{}/../../docs/{name}", env!("CARGO_MANIFEST_DIR")));
    let mut all_ones = Vec::new();
    for line in vectors.unwrap().lines() {
        let mut vector: serde_json::Value = serde_json::from_str(line).unwrap();
        // A position is the start of a turn, so a card that has landed is taken back, and played again.
        let mut position = vector["position"].take();
        let mut card = None;
        if vector["landed"] == true {
            let last = position["pile"].as_array_mut().unwrap().pop().unwrap();
            if last["by"] == "duck" {
                position["duck_card"] = last["card"].clone();
            } else {
                position["hand"]
                    .as_array_mut()
                    .unwrap()
                    .push(last["card"].clone());
                card = last["card"]
                    .as_str()
                    .map(|card| Action::Play(card.parse().unwrap()));
            }
        }
        let mut view = position
            .to_string()
            .parse::<Position>()
            .unwrap()
            .view()
            .unwrap();
        if view.step() == Some(Step::Objective) && vector["step"] != "objective" {
            view = view.after(Action::Hold(view.standing().objective)).unwrap();
        }
        view = card.map_or(view, |card| view.after(card).unwrap());
        let bits = view.observation();
        let ones: Vec<_> = (0..widths.inputs)
            .filter(|&index| bits.get(index))
            .collect();
        assert_eq!(
            serde_json::json!([view.step(), ones]),
            serde_json::json!([vector["step"], vector["ones"]]),
            "{line}"
        );
        all_ones.extend(ones);
    }
    all_ones
}
