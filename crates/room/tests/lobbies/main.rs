//! People and bots who share a room from deal to deal.

mod evenings;
mod people;

use std::sync::Arc;

use serde_json::{Value, json};
use zugzwang_agent::Player;
use zugzwang_env::{Objective, Rank, Record, Seat, Seed, Vocabulary};
use zugzwang_room::{
    Refusal, Scene, Score,
    lobby::{Lobby, LobbyState, PlayerKind, Roster},
};

fn roster() -> Arc<Roster> {
    Arc::new(Roster::new(None, Vocabulary::V2))
}

/// A name with a capital is a person's, and any other is `open` or an agent.
fn try_open(players: [&str; 4], roster: Arc<Roster>, seed: u64) -> Result<Lobby, Refusal> {
    let choice = |name: &str| match name {
        "open" => json!({"kind": "open"}),
        _ if name.starts_with(char::is_uppercase) => json!({"kind": "person", "name": name}),
        _ => json!({"kind": "bot", "agent": name}),
    };
    let plan = serde_json::from_value(json!({"players": players.map(choice), "deals": 0})).unwrap();
    let mut lobby = Lobby::open(&plan, roster, Seed::new(seed))?;
    lobby.let_quick_bots_play();
    Ok(lobby)
}

fn open(players: [&str; 4], seed: u64) -> Lobby {
    try_open(players, roster(), seed).unwrap()
}

fn state(lobby: &Lobby) -> LobbyState {
    lobby.state(&lobby.people().collect::<Vec<_>>(), &[])
}

fn scene(lobby: &Lobby) -> Scene {
    state(lobby).scene.unwrap()
}

fn names(lobby: &Lobby) -> [String; 4] {
    state(lobby)
        .places
        .map(|player| lobby.name_of(player).into())
}

#[track_caller]
fn apply(lobby: &mut Lobby, player: usize, command: Value) {
    lobby
        .apply(&[player], &serde_json::from_value(command).unwrap())
        .unwrap();
    lobby.let_quick_bots_play();
}

#[track_caller]
fn assert_refused(lobby: &mut Lobby, player: usize, command: Value, cause: &str) {
    let before = state(lobby);
    let error = lobby.apply(&[player], &serde_json::from_value(command).unwrap());
    let error = error.unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
    assert_eq!(state(lobby), before);
}

/// The person on turn plays their lowest card, with whatever else `more` has.
fn take_turn(lobby: &mut Lobby, mut more: Value) {
    let player = lobby.awaited().unwrap();
    let scene = lobby.state(&[player], &[]).scenes.remove(0);
    more["type"] = json!("turn");
    more["player"] = json!(player);
    more["game"] = json!(state(lobby).game);
    more["turn"] = json!(scene.turn);
    more["card"] = json!(scene.legal.first());
    apply(lobby, player, more);
}

fn finish(lobby: &mut Lobby) -> Scene {
    while lobby.is_in_mid_game() {
        take_turn(lobby, json!({}));
    }
    scene(lobby)
}

/// The latest lines of the chat.
fn notices(lobby: &Lobby, count: usize) -> Vec<String> {
    let chat = state(lobby).chat;
    chat[chat.len() - count..]
        .iter()
        .map(|line| line.text.clone())
        .collect()
}

fn games_scored(score: Score) -> u64 {
    score.wins.iter().sum::<u64>() + score.duck_wins + score.abandoned
}

fn restored(lobby: &Lobby, roster: Arc<Roster>) -> Lobby {
    let text = serde_json::to_string(&lobby.save()).unwrap();
    Lobby::restore(serde_json::from_str(&text).unwrap(), roster).unwrap()
}

#[test]
fn a_lobby_that_is_restored_before_every_step_goes_on_as_one_that_never_stopped() {
    let roster = roster();
    let mut stuck_turns = 0;
    for seed in 0..8 {
        let mut steady = open(["Ann", "character", "Bo", "bot"], seed);
        let mut stopped = steady.clone();
        for step in 0..80 {
            stopped = restored(&stopped, roster.clone());
            assert_eq!(state(&stopped), state(&steady));
            stuck_turns += usize::from(scene(&steady).stuck);
            for lobby in [&mut steady, &mut stopped] {
                if lobby.is_in_mid_game() {
                    let objective = ["win", "duck"][step / 5 % 2];
                    take_turn(lobby, json!({"objective": objective, "say": "has_ace"}));
                } else {
                    let game = state(lobby).game;
                    apply(
                        lobby,
                        2,
                        json!({"type": "deal", "game": game, "same_deal": game == 2}),
                    );
                }
            }
        }
        assert!(state(&steady).game > 3);
    }
    assert!(stuck_turns > 10);
}

#[test]
fn after_a_restart_the_same_deal_has_the_same_cards_and_opponents_and_is_not_scored() {
    let mut lobby = open(["Ann", "character", "character", "character"], 7);
    let first_time = finish(&mut lobby);
    let mut lobby = restored(&lobby, roster());
    lobby.reseed(Seed::new(99));
    apply(
        &mut lobby,
        0,
        json!({"type": "deal", "game": 1, "same_deal": true}),
    );
    let second_time = finish(&mut lobby);
    assert!(second_time.practice);
    assert_eq!(second_time.reveal, first_time.reveal);
    assert_eq!(
        (second_time.bots, second_time.score),
        (first_time.bots, first_time.score)
    );
}

#[test]
fn a_run_is_offered_as_itself_and_as_each_of_the_six_opponents() {
    let offered = |agent: &str| {
        let roster = Arc::new(Roster::new(Player::load(agent).ok(), Vocabulary::V2));
        let offer = serde_json::to_value(roster.offer()).unwrap();
        assert_eq!(offer["default_opponent"], agent);
        let agents = offer["opponents"].as_array().unwrap().iter();
        let mut agents: Vec<String> = agents
            .map(|each| each["agent"].as_str().unwrap().into())
            .collect();
        agents.retain(|agent| agent.contains('@'));
        for agent in &agents {
            try_open(["Ann", agent, agent, agent], roster.clone(), 1).unwrap();
        }
        agents.sort();
        agents
    };
    let run = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/2/run");
    let mut expected: Vec<_> = Player::opponent_names()
        .map(|name| format!("{run}@{name}"))
        .collect();
    expected.sort();
    assert_eq!(offered(run), expected);
    assert_eq!(offered(&format!("{run}@liar")), expected);
    assert!(offered("lowest").is_empty() && offered("bot").is_empty());
}

#[test]
fn a_bot_that_is_no_longer_on_offer_is_replaced_and_the_table_is_told() {
    let own = Roster::new(Player::load("lowest").ok(), Vocabulary::V2);
    let lobby = try_open(["Ann", "lowest", "liar", "liar"], Arc::new(own), 1).unwrap();
    let mut lobby = restored(&lobby, roster());
    assert!(
        state(&lobby).chat[0]
            .text
            .starts_with("lowest is no longer on offer")
    );
    assert_eq!(finish(&mut lobby).bots[1].as_deref(), Some("bot"));
}

#[test]
fn a_game_that_is_given_up_counts_and_only_asking_wipes_the_score() {
    let mut lobby = open(["Ann", "Bo", "normal", "normal"], 1);
    finish(&mut lobby);
    apply(&mut lobby, 1, json!({"type": "deal", "game": 1}));
    assert_refused(
        &mut lobby,
        0,
        json!({"type": "deal", "game": 2}),
        "not over",
    );
    assert_refused(
        &mut lobby,
        1,
        json!({"type": "deal", "game": 2, "abandon": true}),
        "only the host",
    );
    let unknown = json!([null, {"kind": "open"}, {"kind": "bot", "agent": "nobody"}]);
    assert_refused(
        &mut lobby,
        0,
        json!({"type": "deal", "game": 2, "abandon": true, "players": unknown}),
        "nobody",
    );

    let players = json!([null, null, {"kind": "bot", "agent": "easy"}]);
    apply(
        &mut lobby,
        0,
        json!({"type": "deal", "game": 2, "abandon": true, "players": players, "hand_size": 4}),
    );
    let ending = finish(&mut lobby);
    assert_eq!((games_scored(ending.score), ending.score.abandoned), (3, 1));
    assert_eq!(
        (
            ending.hand_size.get(),
            ending.bots[lobby.seat_of(2).unwrap().index()].as_deref()
        ),
        (4, Some("easy"))
    );

    let wipe = json!({"type": "deal", "game": 3, "deals": 0});
    assert_refused(&mut lobby, 1, wipe.clone(), "only the host");
    apply(&mut lobby, 0, wipe);
    assert_eq!(scene(&lobby).score, Score::default());
}

#[test]
fn the_ending_says_whether_each_player_got_what_they_played_for() {
    let mut lobby = open(["Ann", "Bo", "Cy", "Di"], 2);
    take_turn(
        &mut lobby,
        json!({"objective": "duck", "say": "objective:win"}),
    );
    take_turn(&mut lobby, json!({"objective": "help:0"}));
    finish(&mut lobby);
    let seats = state(&lobby).scenes.remove(0).reveal.unwrap().seats;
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
    let mut lobby = open(["Ann", "character", "character", "character"], 3);
    let mut unmasked = Vec::new();
    for game in 1..=20 {
        assert_eq!(names(&lobby), ["Ann", "Heron", "Wren", "Finch"]);
        let heron = lobby.seat_of(1).unwrap().index();
        assert_eq!(scene(&lobby).bots[heron].as_deref(), Some("character"));
        unmasked.push(finish(&mut lobby).bots[heron].clone().unwrap());
        apply(&mut lobby, 0, json!({"type": "deal", "game": game}));
    }
    unmasked.sort();
    unmasked.dedup();
    assert_eq!(unmasked, ["liar", "loyal", "spiteful"]);
}

#[test]
fn a_claim_is_marked_on_the_turn_that_disproves_it_and_when_it_is_replaced() {
    let mut lobby = open(["Ann", "Bo", "Cy", "Di"], 128);
    let hand = state(&lobby).scenes.remove(0).hand;
    assert_eq!(hand.iter().filter(|&&card| card == Rank::ACE).count(), 1);
    for say in [
        "no_ace",
        "count:K:1",
        "play_low",
        "objective:duck",
        "count:2:2",
        "count:K:2",
    ] {
        take_turn(&mut lobby, json!({"say": say}));
    }
    let ending = finish(&mut lobby);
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
    let mut lobby = open(["Ann", "Bo", "Cy", "Di"], 1);
    for say in ["accuse:1", "back:1", "back:1"] {
        take_turn(&mut lobby, json!({"say": say}));
    }
    let heard = |scene: Scene| {
        scene
            .turns
            .into_iter()
            .filter_map(|turn| turn.says)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        heard(scene(&lobby)),
        [
            "Bo is with the Duck.",
            "Let's get me out.",
            "Let's get Bo out."
        ]
    );
    assert_eq!(
        heard(state(&lobby).scenes.remove(1)),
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
    let mut lobby = open(["Wren", "Bo", "bot", "bot"], 1);
    assert_eq!(names(&lobby), ["Wren", "Bo", "Plover", "Finch"]);
    for (name, cause) in [
        (" \n", "empty"),
        ("wren", "already called"),
        (&"é".repeat(21), "at most 20"),
        ("Bo\u{7}", "U+0007"),
        ("Bo\u{202e}", "U+202E"),
        ("\u{200b}", "shows as nothing"),
        ("\u{3164}\u{2800} \u{fe0f}", "shows as nothing"),
        ("Wr\u{200b}en", "already called"),
        ("Ｗｒｅｎ", "already called"),
        ("duck", "table itself"),
        ("The  Duck", "table itself"),
        ("You\u{ad}", "table itself"),
        (&"🇳🇴".repeat(21), "this has 21"),
        (&format!("B{}", "\u{301}".repeat(200)), "so many marks"),
    ] {
        assert_refused(
            &mut lobby,
            1,
            json!({"type": "rename", "player": 1, "name": name}),
            cause,
        );
    }
    apply(
        &mut lobby,
        1,
        json!({"type": "rename", "player": 1, "name": " Big \t Bo "}),
    );
    assert_eq!(names(&lobby)[1], "Big Bo");
    for name in [
        "🇳🇴".repeat(20),
        "👨‍👩‍👧‍👦".repeat(20),
        "می‌خواهم".into(),
        "Zoë".into(),
    ] {
        apply(
            &mut lobby,
            1,
            json!({"type": "rename", "player": 1, "name": name}),
        );
        assert_eq!(names(&lobby)[1], name);
    }
    let namesake = json!({"type": "rename", "player": 0, "name": "Zoe\u{308}"});
    assert_refused(&mut lobby, 0, namesake, "already called");
    assert_refused(
        &mut lobby,
        1,
        json!({"type": "chat", "player": 1, "text": "a".repeat(281)}),
        "at most 280",
    );
    assert!(try_open(["bot", "Bo", "bot", "bot"], roster(), 1).is_err());
}

#[test]
fn a_stand_in_keeps_the_objective_in_silence_and_plays_only_while_someone_waits() {
    let mut lobby = open(["Ann", "Bo", "normal", "normal"], 5);
    take_turn(&mut lobby, json!({}));
    take_turn(&mut lobby, json!({"objective": "help:0"}));
    apply(
        &mut lobby,
        1,
        json!({"type": "stand_in", "player": 1, "on": true}),
    );
    lobby.welcome_back(1);
    apply(
        &mut lobby,
        0,
        json!({"type": "stand_in", "player": 0, "on": true}),
    );
    assert_eq!(scene(&lobby).turn, 4);

    apply(
        &mut lobby,
        0,
        json!({"type": "stand_in", "player": 0, "on": false}),
    );
    let record: Record = finish(&mut lobby).reveal.unwrap().record.parse().unwrap();
    let game = record.replay().unwrap();
    let [ann, bo, ..] = Seat::ALL;
    assert!(state(&lobby).players[1].stand_in);
    assert_eq!(game.standing(bo).objective, Objective::Help(ann));
    assert!(
        game.turns()
            .iter()
            .all(|turn| turn.seat != bo || turn.remark.is_none())
    );
}

#[test]
fn the_host_fills_the_places_and_the_role_passes_on() {
    let mut lobby = open(["Ann", "open", "open", "bot"], 6);
    let bo = lobby.arrive("Bo", None, Some(2)).unwrap();
    let remove = |player: usize| json!({"type": "remove", "player": player});
    assert_refused(
        &mut lobby,
        bo,
        json!({"type": "deal", "game": 0}),
        "only the host",
    );
    assert_refused(&mut lobby, 0, remove(0), "host cannot be removed");
    assert_refused(&mut lobby, 0, remove(9), "not a person");

    apply(&mut lobby, 0, json!({"type": "leave", "player": 0}));
    assert_eq!(
        notices(&lobby, 2),
        ["Ann left. Wren plays the open seat.", "Bo is now the host."]
    );
    let players = json!([null, {"kind": "bot"}, {"kind": "bot"}]);
    apply(
        &mut lobby,
        bo,
        json!({"type": "deal", "game": 0, "players": players}),
    );
    assert_eq!(scene(&lobby).turn, 2);
    assert_refused(&mut lobby, bo, remove(1), "not a person");
    let LobbyState {
        players, places, ..
    } = state(&lobby);
    assert_eq!(
        places.map(|player| players[player].kind),
        [
            PlayerKind::Open,
            PlayerKind::Bot,
            PlayerKind::Person,
            PlayerKind::Bot
        ]
    );

    apply(&mut lobby, bo, json!({"type": "leave", "player": bo}));
    assert_eq!(lobby.host(), None);
    let cy = lobby.arrive("Cy", None, Some(0)).unwrap();
    assert_eq!(lobby.host(), Some(cy));
}

#[test]
fn a_turn_that_a_bot_took_too_late_is_not_played() {
    let mut lobby = open(["Ann", "thinker", "normal", "normal"], 1);
    take_turn(&mut lobby, json!({}));
    let late = lobby.bot_turn().unwrap().take();
    let twice = [(); 2].map(|()| lobby.bot_turn().unwrap().take());
    let mut dealt_again = lobby.clone();
    for taken in twice {
        lobby.play(taken);
        assert_eq!(scene(&lobby).turn, 2);
    }
    assert_eq!(scene(&lobby).revision, scene(&dealt_again).revision + 1);

    apply(
        &mut dealt_again,
        0,
        json!({"type": "deal", "game": 1, "abandon": true}),
    );
    take_turn(&mut dealt_again, json!({}));
    let before = state(&dealt_again);
    dealt_again.play(late);
    assert_eq!(state(&dealt_again), before);
}

#[test]
fn a_remark_is_offered_as_honest_exactly_if_the_referee_then_counts_no_lie() {
    let start = open(["Ann", "Bo", "Cy", "Di"], 128);
    let LobbyState { scenes, honest, .. } = state(&start);
    let mut verdicts = [0, 0];
    for (card, of_cards) in &honest[0].after_card {
        let whole_hands = honest[0].after_card.values().filter_map(|all| all.last());
        let remarks = scenes[0].remarks.iter().map(|remark| &remark.token);
        for say in remarks.chain(whole_hands) {
            for objective in ["win", "help:2"] {
                let mut lobby = start.clone();
                let turn = json!({"type": "turn", "player": 0, "game": 1, "turn": 0, "card": card, "objective": objective, "say": say});
                apply(&mut lobby, 0, turn);
                let saved = json!(lobby.save());
                let record: Record = saved["room"]["record"].to_string().parse().unwrap();
                let is_lie = record.replay().unwrap().turns()[0].lie;
                let is_offered =
                    of_cards.contains(say) || honest[0].with_objective[objective].contains(say);
                assert_ne!(is_lie, is_offered, "{card} {objective} {say}");
                verdicts[usize::from(is_lie)] += 1;
            }
        }
    }
    assert!(verdicts[0] > 50 && verdicts[1] > 50, "{verdicts:?}");
}

#[test]
fn a_stored_lobby_that_states_no_vocabulary_has_the_first() {
    let mut saved = json!(open(["Ann", "open", "bot", "bot"], 1).save());
    assert_eq!(
        saved.as_object_mut().unwrap().remove("vocabulary"),
        Some(json!(2))
    );
    let lobby = Lobby::restore(serde_json::from_value(saved).unwrap(), roster()).unwrap();
    assert_eq!(json!(lobby.save())["vocabulary"], 1);
}
