//! Rooms with any mix of people and bots.

use zugzwang_env::{Objective, Outcome, Rank, Seat, Seed};
use zugzwang_room::{Move, Occupant, Room};

fn room(names: [&str; 4], seed: u64) -> Room {
    let occupants = names.map(|name| Occupant::load(name).unwrap());
    Room::new(occupants, Seed::new(seed)).unwrap()
}

/// Plays the lowest card of the person on turn. Returns whether there was one.
fn take_lowest(room: &mut Room) -> bool {
    let Some(seat) = room.scene(Seat::ALL[0]).to_move else {
        return false;
    };
    let lowest = room.scene(seat).legal.first().copied();
    room.take_turn(seat, Move::playing(lowest)).unwrap();
    true
}

fn finish(room: &mut Room) {
    while take_lowest(room) {}
}

#[test]
fn every_mix_of_people_and_bots_waits_only_for_people() {
    for people in 0..16 {
        let is_person = |seat: Seat| people & (1 << seat.index()) != 0;
        let names = Seat::ALL.map(|seat| if is_person(seat) { "person" } else { "liar" });
        let mut room = room(names, people);
        while let Some(seat) = room.scene(Seat::ALL[0]).to_move {
            assert!(is_person(seat));
            take_lowest(&mut room);
        }
        let scene = room.scene(Seat::ALL[2]);
        let outcome = room.record().replay().unwrap().outcome();
        assert!(scene.over && outcome.is_some());
        assert_eq!(scene.reveal.unwrap().outcome, outcome);
        assert_eq!(
            scene.score.wins.iter().sum::<u64>() + scene.score.duck_wins,
            1
        );
    }
}

#[test]
fn a_scene_does_not_change_with_what_is_hidden_from_its_seat() {
    let people = ["person"; 4];
    let first = Seat::ALL[0];
    let mut staying = room(people, 5);
    let mut defecting = room(people, 5);
    let card = staying.scene(first).legal[0];
    let mut defection = Move::playing(card);
    defection.objective = Some(Objective::Duck);
    staying.take_turn(first, Move::playing(card)).unwrap();
    defecting.take_turn(first, defection).unwrap();

    assert_ne!(staying.scene(first), defecting.scene(first));
    while !staying.scene(first).over {
        for seat in first.others() {
            let scene = staying.scene(seat);
            assert_eq!(scene, defecting.scene(seat));
            assert!(scene.reveal.is_none());
            assert!(scene.to_move == Some(seat) || scene.legal.is_empty());
        }
        take_lowest(&mut staying);
        take_lowest(&mut defecting);
    }
}

#[test]
fn a_refused_turn_changes_nothing() {
    let mut room = room(["person", "person", "bot", "bot"], 3);
    let [first, second, ..] = Seat::ALL;
    let before = room.scene(first);
    let legal = before.legal[0];
    let illegal = "2 3 4 5 6 7 8 9"
        .split(' ')
        .map(|rank| rank.parse::<Rank>().unwrap());
    let illegal = illegal
        .into_iter()
        .find(|rank| !before.legal.contains(rank));
    let mut switch_then_illegal = Move::playing(illegal.unwrap());
    switch_then_illegal.objective = Some(Objective::Duck);
    let mut card_then_nonsense = Move::playing(legal);
    card_then_nonsense.say = Some("objective:help:0".parse().unwrap());

    for (seat, turn, cause) in [
        (second, Move::playing(legal), "the turn of seat 0"),
        (first, Move::default(), "you must play"),
        (first, switch_then_illegal, "it may play"),
        (first, card_then_nonsense, "nobody helps themselves"),
    ] {
        let error = room.take_turn(seat, turn).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(room.scene(first), before);
    }
    assert!(room.hint(second, None).is_err());
    assert!(room.review(first).is_err());
}

#[test]
fn a_seed_deals_as_it_did_in_release_1() {
    let record = room(["person", "bot", "bot", "bot"], 128).record();
    let game = record.replay().unwrap();
    let hand_of = |seat: usize| game.deal().hand(Seat::ALL[seat]).to_string();
    assert_eq!(hand_of(0), "2 2 6 6 8 J Q Q K K A");
    assert_eq!(hand_of(3), "3 4 5 5 5 6 7 9 9 10 A");
    let loyalties = game.roles().map(|role| role.temperament.loyalty());
    assert_eq!(loyalties, [0.3, 0.0, 0.0, 0.0]);
}

#[test]
fn the_score_follows_each_player_round_the_table() {
    let mut room = room(["person", "normal", "normal", "normal"], 1);
    let mut wins = [0; 4];
    for _ in 0..60 {
        finish(&mut room);
        let scene = room.scene(room.seat_of(0));
        for (player, wins) in wins.iter_mut().enumerate() {
            let seat = room.seat_of(player);
            let outcome = scene.reveal.as_ref().unwrap().outcome;
            *wins += u64::from(outcome == Some(Outcome::Seat(seat)));
            assert_eq!(scene.score.wins[seat.index()], *wins);
        }
        let seat = room.seat_of(0);
        room.next_deal(None, None).unwrap();
        assert_eq!(room.seat_of(0).after(1), seat);
    }
    assert!(wins.iter().sum::<u64>() > 3);

    let newcomers = ["person", "easy", "easy", "easy"].map(|name| Occupant::load(name).unwrap());
    room.next_deal(None, Some(newcomers)).unwrap();
    assert_eq!(room.scene(Seat::ALL[0]).score, Default::default());
}

#[test]
fn a_replayed_deal_is_the_same_game_and_is_not_scored() {
    let mut room = room(["loyal", "person", "liar", "bot"], 2);
    let seat = Seat::ALL[1];
    finish(&mut room);
    let first_time = room.scene(seat);
    room.replay_deal().unwrap();
    finish(&mut room);
    let second_time = room.scene(seat);
    assert!(second_time.practice && second_time.revision > first_time.revision);
    assert_eq!(second_time.reveal, first_time.reveal);
    assert_eq!(second_time.score, first_time.score);
}

#[test]
fn a_review_is_worked_out_once_for_a_game_and_its_clones() {
    let mut room = room(["person", "spiteful", "spiteful", "spiteful"], 4);
    let seat = Seat::ALL[0];
    finish(&mut room);
    let clone = room.clone();
    let review = clone.review(seat).unwrap();
    assert!(std::ptr::eq(review, room.review(seat).unwrap()));

    room.next_deal(Some(seat), None).unwrap();
    finish(&mut room);
    assert_ne!(review, room.review(seat).unwrap());
}

#[test]
fn a_room_pays_a_bot_as_it_would_a_person_and_the_record_keeps_its_own_stakes() {
    let mut helpers_paid = 0;
    for seed in 0..300 {
        let room = room(["loyal", "loyal", "spiteful", "easy"], seed);
        let (scene, game) = (room.public_scene(), room.record().replay().unwrap());
        for (seat, revealed) in Seat::ALL.into_iter().zip(scene.reveal.unwrap().seats) {
            let standing = game.standing(seat);
            let stake = match standing.objective {
                Objective::Win => 1.0,
                Objective::Help(_) => 0.3,
                Objective::Duck => 0.03,
            };
            let came_true = game.outcome() == Some(standing.objective.outcome(seat));
            let expected = f64::from(came_true) * stake * standing.share();
            assert_eq!(
                (revealed.payoff, scene.score.payoffs[seat.index()]),
                (Some(expected), expected)
            );
            helpers_paid += usize::from(stake == 0.3 && game.payoff(seat) > Some(expected));
        }
    }
    assert!(helpers_paid > 3, "{helpers_paid}");
}
