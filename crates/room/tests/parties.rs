//! People and bots who share a room from deal to deal.

use std::sync::Arc;

use serde_json::{Value, json};
use zugzwang_agent::Player;
use zugzwang_env::{Objective, Rank, Record, Seat, Seed, Vocabulary};
use zugzwang_room::{
    Scene, Score,
    party::{Party, PartyError, PartyState, PlayerKind, Roster},
};

const EVERYONE: [usize; 4] = [0, 1, 2, 3];

fn roster() -> Arc<Roster> {
    Arc::new(Roster::new(None, Vocabulary::V2))
}

/// A name with a capital is a person's, and any other is `open` or an agent.
fn try_open(players: [&str; 4], roster: Arc<Roster>, seed: u64) -> Result<Party, PartyError> {
    let choice = |name: &str| match name {
        "open" => json!({"kind": "open"}),
        _ if name.starts_with(char::is_uppercase) => json!({"kind": "person", "name": name}),
        _ => json!({"kind": "bot", "agent": name}),
    };
    let plan = serde_json::from_value(json!({"players": players.map(choice)})).unwrap();
    let mut party = Party::open(&plan, roster, Seed::new(seed))?;
    party.let_quick_bots_play();
    Ok(party)
}

fn open(players: [&str; 4], seed: u64) -> Party {
    try_open(players, roster(), seed).unwrap()
}

fn state(party: &Party) -> PartyState {
    party.state(&EVERYONE, [false; 4])
}

fn scene(party: &Party) -> Scene {
    state(party).scene.unwrap()
}

fn names(party: &Party) -> [String; 4] {
    state(party).players.map(|player| player.name)
}

#[track_caller]
fn apply(party: &mut Party, player: usize, command: Value) {
    party
        .apply(&[player], &serde_json::from_value(command).unwrap())
        .unwrap();
    party.let_quick_bots_play();
}

#[track_caller]
fn assert_refused(party: &mut Party, player: usize, command: Value, cause: &str) {
    let before = state(party);
    let error = party.apply(&[player], &serde_json::from_value(command).unwrap());
    let error = error.unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
    assert_eq!(state(party), before);
}

/// The person on turn plays their lowest card, with whatever else `more` has.
fn take_turn(party: &mut Party, mut more: Value) {
    let scenes = state(party).scenes;
    let player = scenes
        .iter()
        .position(|scene| scene.seat == scene.to_move)
        .unwrap();
    more["type"] = json!("turn");
    more["player"] = json!(player);
    more["game"] = json!(party.game());
    more["turn"] = json!(scenes[player].turn);
    more["card"] = json!(scenes[player].legal.first());
    apply(party, player, more);
}

fn finish(party: &mut Party) -> Scene {
    while party.is_in_mid_game() {
        take_turn(party, json!({}));
    }
    scene(party)
}

fn games_scored(score: Score) -> u64 {
    score.wins.iter().sum::<u64>() + score.duck_wins + score.abandoned
}

fn restored(party: &Party, roster: Arc<Roster>) -> Party {
    let text = serde_json::to_string(&party.save()).unwrap();
    Party::restore(serde_json::from_str(&text).unwrap(), roster).unwrap()
}

#[test]
fn a_party_that_is_restored_before_every_step_goes_on_as_one_that_never_stopped() {
    let roster = roster();
    let mut stuck_turns = 0;
    for seed in 0..8 {
        let mut steady = open(["Ann", "character", "Bo", "bot"], seed);
        let mut stopped = steady.clone();
        for step in 0..80 {
            stopped = restored(&stopped, roster.clone());
            assert_eq!(state(&stopped), state(&steady));
            stuck_turns += usize::from(scene(&steady).stuck);
            for party in [&mut steady, &mut stopped] {
                if party.is_in_mid_game() {
                    let objective = ["win", "duck"][step / 5 % 2];
                    take_turn(party, json!({"objective": objective, "say": "has_ace"}));
                } else {
                    let game = party.game();
                    apply(
                        party,
                        2,
                        json!({"type": "deal", "game": game, "same_deal": game == 2}),
                    );
                }
            }
        }
        assert!(steady.game() > 3);
    }
    assert!(stuck_turns > 10);
}

#[test]
fn after_a_restart_the_same_deal_has_the_same_cards_and_opponents_and_is_not_scored() {
    let mut party = open(["Ann", "character", "character", "character"], 7);
    let first_time = finish(&mut party);
    let mut party = restored(&party, roster());
    party.reseed(Seed::new(99));
    apply(
        &mut party,
        0,
        json!({"type": "deal", "game": 1, "same_deal": true}),
    );
    let second_time = finish(&mut party);
    assert!(second_time.practice);
    assert_eq!(second_time.reveal, first_time.reveal);
    assert_eq!(
        (second_time.bots, second_time.score),
        (first_time.bots, first_time.score)
    );
}

#[test]
fn a_bot_that_is_no_longer_on_offer_is_replaced_and_the_table_is_told() {
    let own = Roster::new(Player::load("lowest").ok(), Vocabulary::V2);
    let party = try_open(["Ann", "lowest", "liar", "liar"], Arc::new(own), 1).unwrap();
    let mut party = restored(&party, roster());
    assert!(
        state(&party).chat[0]
            .text
            .starts_with("lowest is no longer on offer")
    );
    assert_eq!(finish(&mut party).bots[1].as_deref(), Some("bot"));
}

#[test]
fn a_game_that_is_given_up_counts_and_only_asking_wipes_the_score() {
    let mut party = open(["Ann", "Bo", "normal", "normal"], 1);
    finish(&mut party);
    apply(&mut party, 1, json!({"type": "deal", "game": 1}));
    assert_refused(
        &mut party,
        0,
        json!({"type": "deal", "game": 2}),
        "not over",
    );
    assert_refused(
        &mut party,
        1,
        json!({"type": "deal", "game": 2, "abandon": true}),
        "only the host",
    );
    let unknown = json!([null, {"kind": "open"}, {"kind": "bot", "agent": "nobody"}]);
    assert_refused(
        &mut party,
        0,
        json!({"type": "deal", "game": 2, "abandon": true, "players": unknown}),
        "nobody",
    );

    let players = json!([null, null, {"kind": "bot", "agent": "easy"}]);
    apply(
        &mut party,
        0,
        json!({"type": "deal", "game": 2, "abandon": true, "players": players, "hand_size": 4}),
    );
    let ending = finish(&mut party);
    assert_eq!((games_scored(ending.score), ending.score.abandoned), (3, 1));
    assert_eq!(
        (
            ending.hand_size.get(),
            ending.bots[party.seat_of(2).index()].as_deref()
        ),
        (4, Some("easy"))
    );

    let wipe = json!({"type": "deal", "game": 3, "reset_score": true});
    assert_refused(&mut party, 1, wipe.clone(), "only the host");
    apply(&mut party, 0, wipe);
    assert_eq!(scene(&party).score, Score::default());
}

#[test]
fn the_ending_says_whether_each_player_got_what_they_played_for() {
    let mut party = open(["Ann", "Bo", "Cy", "Di"], 2);
    take_turn(
        &mut party,
        json!({"objective": "duck", "say": "objective:win"}),
    );
    take_turn(&mut party, json!({"objective": "help:0"}));
    finish(&mut party);
    let seats = state(&party).scenes.remove(0).reveal.unwrap().seats;
    let endings = seats.each_ref().map(|seat| seat.ending.as_deref().unwrap());
    assert_eq!(
        endings[0],
        "You played to side with the Duck, and the Duck won: you got what you played for."
    );
    assert_eq!(
        endings[1],
        "Bo played to help you, but the Duck won: they did not get what they played for."
    );
    assert_eq!((seats[0].came_true, seats[0].lies), (Some(true), 1));
}

#[test]
fn characters_change_from_deal_to_deal_under_names_that_do_not() {
    let mut party = open(["Ann", "character", "character", "character"], 3);
    let mut unmasked = Vec::new();
    for game in 1..=20 {
        assert_eq!(names(&party), ["Ann", "Heron", "Wren", "Finch"]);
        let heron = party.seat_of(1).index();
        assert_eq!(scene(&party).bots[heron].as_deref(), Some("character"));
        unmasked.push(finish(&mut party).bots[heron].clone().unwrap());
        apply(&mut party, 0, json!({"type": "deal", "game": game}));
    }
    unmasked.sort();
    unmasked.dedup();
    assert_eq!(unmasked, ["liar", "loyal", "spiteful"]);
}

#[test]
fn a_claim_is_marked_on_the_turn_that_disproves_it_and_when_it_is_replaced() {
    let mut party = open(["Ann", "Bo", "Cy", "Di"], 128);
    let hand = state(&party).scenes.remove(0).hand;
    assert_eq!(hand.iter().filter(|&&card| card == Rank::ACE).count(), 1);
    for say in [
        "no_ace",
        "count:K:1",
        "play_low",
        "objective:duck",
        "count:2:2",
        "count:K:2",
    ] {
        take_turn(&mut party, json!({"say": say}));
    }
    let ending = finish(&mut party);
    let plays_ace = |turn: &zugzwang_room::HeardTurn| {
        turn.seat.index() == 0 && turn.card == Rank::ACE && !turn.by_duck
    };
    let ace_played = ending.turns.iter().position(plays_ace).unwrap();

    let turns_and_standing: Vec<_> = ending
        .claims
        .iter()
        .map(|claim| (claim.turn, claim.current))
        .collect();
    assert_eq!(
        turns_and_standing,
        [(0, true), (1, false), (3, true), (4, true), (5, true)]
    );
    assert_eq!(ending.claims[0].disproved_on, Some(ace_played));
    // A lie about an objective is one that no card can show up.
    assert_eq!(ending.claims[2].disproved_on, None);
}

#[test]
fn remarks_are_worded_for_whoever_reads_them() {
    let mut party = open(["Ann", "Bo", "Cy", "Di"], 1);
    for say in ["accuse:1", "back:1", "back:1"] {
        take_turn(&mut party, json!({"say": say}));
    }
    let heard = |scene: Scene| {
        scene
            .turns
            .into_iter()
            .filter_map(|turn| turn.says)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        heard(scene(&party)),
        [
            "Bo is with the Duck.",
            "Let's get me out.",
            "Let's get Bo out."
        ]
    );
    assert_eq!(
        heard(state(&party).scenes.remove(1)),
        [
            "You are with the Duck.",
            "Let's get me out.",
            "Let's get you out."
        ]
    );
}

#[test]
fn bots_do_not_hear_chat_and_only_its_last_lines_are_kept() {
    let mut quiet = open(["Ann", "loyal", "liar", "spiteful"], 4);
    let mut chatty = quiet.clone();
    for _ in 0..60 {
        apply(
            &mut chatty,
            0,
            json!({"type": "chat", "player": 0, "text": "help_me"}),
        );
    }
    assert_eq!(finish(&mut chatty), finish(&mut quiet));
    let numbers: Vec<u64> = state(&chatty).chat.iter().map(|line| line.number).collect();
    assert_eq!(numbers, Vec::from_iter(10..60));
}

#[test]
fn names_are_short_plain_and_unlike_each_other() {
    let mut party = open(["Wren", "Bo", "bot", "bot"], 1);
    assert_eq!(names(&party), ["Wren", "Bo", "Plover", "Finch"]);
    for (name, cause) in [
        (" \n", "empty"),
        ("wren", "already called"),
        (&"é".repeat(21), "at most 20"),
        ("Bo\u{7}", "U+0007"),
        ("Bo\u{202e}", "U+202E"),
    ] {
        assert_refused(
            &mut party,
            1,
            json!({"type": "rename", "player": 1, "name": name}),
            cause,
        );
    }
    apply(
        &mut party,
        1,
        json!({"type": "rename", "player": 1, "name": " Big \t Bo "}),
    );
    assert_eq!(names(&party)[1], "Big Bo");
    assert_refused(
        &mut party,
        1,
        json!({"type": "chat", "player": 1, "text": "a".repeat(281)}),
        "at most 280",
    );
    assert!(try_open(["bot", "Bo", "bot", "bot"], roster(), 1).is_err());
}

#[test]
fn a_stand_in_keeps_the_objective_in_silence_and_plays_only_while_someone_waits() {
    let mut party = open(["Ann", "Bo", "normal", "normal"], 5);
    take_turn(&mut party, json!({}));
    take_turn(&mut party, json!({"objective": "help:0"}));
    apply(
        &mut party,
        1,
        json!({"type": "stand_in", "player": 1, "on": true}),
    );
    party.welcome_back(1);
    apply(
        &mut party,
        0,
        json!({"type": "stand_in", "player": 0, "on": true}),
    );
    assert_eq!(scene(&party).turn, 4);

    apply(
        &mut party,
        0,
        json!({"type": "stand_in", "player": 0, "on": false}),
    );
    let record: Record = finish(&mut party).reveal.unwrap().record.parse().unwrap();
    let game = record.replay().unwrap();
    let [ann, bo, ..] = Seat::ALL;
    assert!(state(&party).players[1].stand_in);
    assert_eq!(game.standing(bo).objective, Objective::Help(ann));
    assert!(
        game.turns()
            .iter()
            .all(|turn| turn.seat != bo || turn.remark.is_none())
    );
}

#[test]
fn the_host_fills_the_places_and_the_role_passes_on() {
    let mut party = open(["Ann", "open", "open", "bot"], 6);
    assert_eq!(party.sit("Bo", Some(2)), Ok(2));
    let seat_bot =
        |player: usize| json!({"type": "set_player", "player": player, "to": {"kind": "bot"}});
    assert_refused(
        &mut party,
        2,
        json!({"type": "deal", "game": 0}),
        "only the host",
    );
    assert_refused(&mut party, 0, seat_bot(0), "host's own place");
    assert_refused(&mut party, 0, seat_bot(4), "no player 4");

    apply(&mut party, 0, json!({"type": "leave", "player": 0}));
    apply(&mut party, 2, seat_bot(1));
    apply(&mut party, 2, json!({"type": "deal", "game": 0}));
    assert_eq!(scene(&party).turn, 2);
    assert_refused(&mut party, 2, seat_bot(0), "between games");
    let kinds = state(&party).players.map(|player| player.kind);
    assert_eq!(
        kinds,
        [
            PlayerKind::Open,
            PlayerKind::Bot,
            PlayerKind::Person,
            PlayerKind::Bot
        ]
    );

    apply(&mut party, 2, json!({"type": "leave", "player": 2}));
    assert_eq!(state(&party).host, None);
    assert_eq!(party.sit("Cy", None), Ok(0));
    assert_eq!(state(&party).host, Some(0));
}

#[test]
fn a_turn_that_a_bot_took_too_late_is_not_played() {
    let mut party = open(["Ann", "thinker", "normal", "normal"], 1);
    take_turn(&mut party, json!({}));
    let late = party.bot_turn().unwrap().take();
    let twice = [(); 2].map(|()| party.bot_turn().unwrap().take());
    let mut dealt_again = party.clone();
    for taken in twice {
        party.play(taken);
        assert_eq!(scene(&party).turn, 2);
    }
    assert_eq!(scene(&party).revision, scene(&dealt_again).revision + 1);

    apply(
        &mut dealt_again,
        0,
        json!({"type": "deal", "game": 1, "abandon": true, "seat": 0}),
    );
    take_turn(&mut dealt_again, json!({}));
    let before = state(&dealt_again);
    dealt_again.play(late);
    assert_eq!(state(&dealt_again), before);
}
