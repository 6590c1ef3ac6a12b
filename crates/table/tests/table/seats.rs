//! Tokens: who may see and do what.

use serde_json::{Value, json};

use crate::{
    client::{Reply, TestTable, at_place, lowest_turn, plan},
    serve,
    tables::all_at_once,
};

const KEY: &str = "0123456789abcdef0123456789abcdef";

#[track_caller]
fn assert_public(state: &Value) {
    assert_eq!(
        (&state["yours"], &state["scenes"]),
        (&json!([]), &json!([]))
    );
    for private in ["hand", "legal", "objectives", "remarks"] {
        assert_eq!(state["scene"][private], json!([]));
    }
    assert!(state["scene"]["objective"].is_null() && state["scene"]["reveal"].is_null());
}

/// A game in progress, in which Ann is on turn and places 2 and 3 are open.
fn game_with_open_places() -> TestTable {
    let table = TestTable::open(&serve(|_| {}), plan(["Ann", "Bo", "open", "open"]));
    table.people[0]
        .command(json!({"type": "deal", "game": 0}))
        .ok();
    table
}

#[test]
fn every_route_and_stream_checks_the_token() {
    let server = serve(|_| {});
    let table = TestTable::open(&server, plan(["Ann", "Bo", "bot", "bot"]));
    let elsewhere = TestTable::open(&server, plan(["Ann", "Bo", "bot", "bot"]));
    let before = table.people[0].state();
    assert_eq!(before["scenes"][0]["hand"].as_array().unwrap().len(), 11);

    let commands = [
        lowest_turn(&before),
        json!({"type": "deal", "game": 1, "abandon": true}),
        json!({"type": "remove", "player": 1}),
        json!({"type": "give_seat", "player": 1, "place": 0}),
        json!({"type": "leave", "player": 0}),
        json!({"type": "stand_in", "player": 0, "on": true}),
        json!({"type": "stand_in", "player": 0, "on": false}),
        json!({"type": "rename", "player": 0, "name": "Eve"}),
        json!({"type": "chat", "player": 0, "text": "I give up."}),
    ];
    let hint = json!({"player": 0});
    for token in ["", &table.id, &table.tokens[0][1..], &elsewhere.tokens[0]] {
        let stranger = table.spectator.bearing(token);
        assert_public(&stranger.state());
        assert_public(&stranger.listen().until(|_| true));
        stranger.post("/hint", &hint).is_refused(403, "you are not");
        for command in &commands {
            stranger
                .command(command.clone())
                .is_refused(403, "watching");
        }
    }
    let bo = &table.people[1];
    bo.post("/hint", &hint).is_refused(403, "you are not");
    for command in commands {
        assert_eq!(bo.command(command).status, 403);
    }
    assert_eq!(table.people[0].state()["revision"], before["revision"]);
}

#[test]
fn a_client_that_was_refused_a_seat_is_sent_nothing_private_whoever_joins_later() {
    let mut table = game_with_open_places();
    let mut events = table.spectator.listen();
    let taken = json!({"name": "Eve", "place": 1});
    table.spectator.post("/sit", taken).is_refused(409, "taken");
    table.sit(json!({"name": "Eve"}));
    table.take_a_turn();
    events.until(|state| {
        assert_public(state);
        state["scene"]["turn"] == 1
    });
}

#[test]
fn a_seat_has_a_new_token_for_each_holder() {
    for removal in [
        json!({"type": "leave", "player": 1}),
        json!({"type": "remove", "player": 1}),
    ] {
        let mut table = game_with_open_places();
        let bo = table.people[1].clone();
        let mut events = bo.listen();
        let hand = events.until(|_| true)["scenes"][0]["hand"].clone();
        let remover = usize::from(removal["type"] == "leave");
        table.people[remover].command(removal).ok();
        let cy = table.sit(json!({"name": "Cy", "place": 1}));
        assert_eq!(cy.state()["scenes"][0]["hand"], hand);

        table.take_a_turn();
        bo.command(lowest_turn(&cy.state()))
            .is_refused(403, "watching");
        assert_public(&bo.state());
        let pushed = events.until(|state| at_place(state, 1)["name"] == "Cy");
        assert_public(&pushed);
        assert_eq!(
            (&at_place(&pushed, 1)["connected"], &pushed["spectators"]),
            (&json!(false), &json!(1))
        );
    }
}

#[test]
fn of_people_who_race_for_a_seat_one_gets_it_and_the_others_wait() {
    let table = TestTable::open(&serve(|_| {}), plan(["Ann", "open", "bot", "bot"]));
    let sit = |number| {
        table
            .spectator
            .below("")
            .post("/sit", json!({"name": format!("P{number}")}))
    };
    let replies = all_at_once(sit);
    let state = table.spectator.state();
    let kind_of = |reply: Reply| {
        let player = reply.ok()["state"]["yours"][0].as_u64().unwrap();
        state["players"][player as usize]["kind"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    let mut kinds = replies.map(kind_of);
    kinds.sort();
    assert_eq!(kinds[0], "person");
    assert_eq!(kinds[1..], ["waiting"; 7]);
}

#[test]
fn only_the_same_browser_gets_a_seat_back_by_its_name() {
    let mut table = game_with_open_places();
    let request = json!({"name": "Cy", "history_key": KEY});
    let first = table.sit(request.clone());
    for other in [
        json!({"name": "cy"}),
        json!({"name": "Cy", "history_key": "f".repeat(32)}),
        json!({"name": "Bo"}),
    ] {
        table
            .spectator
            .post("/sit", other)
            .is_refused(400, "already called");
    }
    first
        .post("/sit", &request)
        .is_refused(400, "already called");

    let cy = first.state()["yours"].clone();
    assert_eq!(table.sit(request).state()["yours"], cy);
    assert_public(&first.state());
}

#[test]
fn one_device_holds_several_seats_and_has_a_scene_with_none_of_them() {
    let table = TestTable::open(&serve(|_| {}), plan(["Ann", "Bo", "bot", "Cy"]));
    let device = table
        .spectator
        .bearing(&format!("{}, {}", table.tokens[2], table.tokens[0]));
    let mut events = device.listen();
    let state = events.until(|_| true);
    assert_eq!(state["yours"], json!([0, 3]));
    assert_eq!(state["scenes"][1], table.people[2].state()["scenes"][0]);
    assert_eq!(state["scene"], table.spectator.state()["scene"]);
    let connected = [0, 1, 2, 3].map(|player| state["players"][player]["connected"] == true);
    assert_eq!(connected, [true, false, false, true]);
}

#[test]
fn a_person_who_moves_takes_their_own_games_along_and_leaves_no_hand_behind() {
    let server = serve(|_| {});
    let mut request = plan(["Ann", "Bo", "bot", "bot"]);
    request["history_key"] = json!(KEY);
    let table = TestTable::open(&server, request.clone());
    table.finish_game();
    request["players"] = plan(["Cy", "bot", "bot", "bot"])["players"].clone();
    TestTable::open(&server, request).finish_game();
    let old = &table.people[1];
    old.command(json!({"type": "rename", "player": 1, "name": "Bob"}))
        .ok();
    let hand = old.command(json!({"type": "deal", "game": 1})).ok()["scenes"][0]["hand"].clone();

    let link =
        |player: usize, key: &str| json!({"tokens": [table.tokens[player]], "history_key": key});
    let new_key = "f".repeat(32);
    // The reply to the first is lost.
    let [_, moved] = [(); 2].map(|()| table.spectator.post("/move_here", link(1, &new_key)).ok());
    let new = table
        .spectator
        .bearing(moved["tokens"][0].as_str().unwrap());
    assert_eq!(new.state()["scenes"][0]["hand"], hand);
    assert_public(&old.state());
    let keeper = server.bearing(&new_key);
    let games = keeper.post("/past_games", "null").ok();
    assert_eq!(games.as_array().unwrap().len(), 1);
    assert_eq!(keeper.post("/past_game", &games[0]["id"]).ok()["seat"], 1);

    let stranger = link(1, &"e".repeat(32));
    table
        .spectator
        .post("/move_here", stranger)
        .is_refused(403, "has been used");
    new.post("/move_here", link(0, &new_key))
        .is_refused(403, "two hands");
}
