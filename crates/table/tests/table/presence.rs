//! Leaving and coming back.

use std::time::Duration;

use serde_json::{Value, json};

use crate::{
    client::{Client, TestTable, is_on_turn, lowest_turn, plan},
    serve,
};

fn impatient_table(server: &Client, players: [&str; 4]) -> TestTable {
    let mut request = plan(players);
    request["stand_in_after"] = json!(1);
    TestTable::open(server, request)
}

fn has_stand_in(state: &Value, player: usize) -> bool {
    state["players"][player]["stand_in"] == true
}

#[test]
fn the_same_token_brings_back_the_seat_the_hand_and_the_talk() {
    let table = TestTable::open(&serve(|_| {}), plan(["Ann", "Bo", "liar", "loyal"]));
    let ann = &table.people[0];
    let mut watching = table.spectator.listen();
    let events = ann.listen();
    let mut turn = lowest_turn(&ann.state());
    turn["objective"] = json!("help:1");
    turn["say"] = json!("has_ace");
    ann.command(turn).ok();
    let before = ann
        .command(json!({"type": "chat", "player": 0, "text": "Your go."}))
        .ok();

    drop(events);
    watching.until(|state| {
        state["revision"] == before["revision"] && state["players"][0]["connected"] == false
    });
    let after = ann.below("").listen().until(|_| true);
    assert_eq!(after, before);
    assert_eq!(after["scenes"][0]["objective"], "help:1");
    assert_eq!(after["scene"]["claims"][0]["token"], "has_ace");
}

#[test]
fn a_spectator_sees_and_may_do_the_same_after_reconnecting() {
    let table = TestTable::open(&serve(|_| {}), plan(["Ann", "open", "bot", "bot"]));
    let mut host = table.people[0].listen();
    let mut visits = Vec::new();
    for _ in 0..2 {
        let mut events = table.spectator.listen();
        let refusal = table
            .spectator
            .command(json!({"type": "chat", "player": 1, "text": "Hello"}));
        refusal.is_refused(403, "watching");
        visits.push(events.until(|_| true));
        host.until(|state| state["spectators"] == 1);
        drop(events);
        host.until(|state| state["spectators"] == 0);
    }
    assert_eq!(visits[0], visits[1]);
    assert_eq!(visits[1]["players"][1]["kind"], "open");
}

#[test]
fn a_bot_stands_in_for_someone_who_has_gone_until_they_return() {
    let table = impatient_table(&serve(|_| {}), ["Ann", "Bo", "normal", "normal"]);
    let [ann, bo] = &table.people[..] else {
        unreachable!()
    };
    let mut events = ann.listen();
    table.take_a_turn();
    let state = events.until(|state| state["scene"]["turn"] == 4);
    assert!(has_stand_in(&state, 1) && is_on_turn(&state));

    let mut returned = bo.listen();
    assert!(!has_stand_in(&returned.until(|_| true), 1));
    table.take_a_turn();
    assert!(is_on_turn(&bo.state()));
}

#[test]
fn a_game_that_everyone_has_left_waits_for_them() {
    let server = serve(|_| {});
    let left = impatient_table(&server, ["Ann", "Bo", "normal", "normal"]);
    let _watching = left.spectator.listen();
    left.take_a_turn();
    let before = left.spectator.state();

    // Two stand-ins, one after the other, show that the first table has had its time.
    for _ in 0..2 {
        let clock = impatient_table(&server, ["Cy", "Di", "normal", "normal"]);
        clock.take_a_turn();
        clock.people[0]
            .listen()
            .until(|state| has_stand_in(state, 1));
    }
    assert_eq!(left.spectator.state(), before);
}

#[test]
fn a_seat_that_stops_answering_heartbeats_counts_as_gone() {
    let server = serve(|options| options.limits.heartbeat = Duration::from_millis(100));
    let table = TestTable::open(&server, plan(["Ann", "Bo", "bot", "bot"]));
    let mut watching = table.spectator.listen();
    let mut silent = table.people[0].listen();
    let lines: Vec<String> = std::iter::from_fn(|| silent.next_line()).collect();
    assert!(lines.iter().any(|line| line.starts_with(':')));
    assert_eq!(table.spectator.state()["players"][0]["connected"], false);

    // A spectator need not answer.
    table.take_a_turn();
    watching.until(|state| state["scene"]["turn"] == 1);
}

#[test]
fn a_seat_that_answers_heartbeats_outlasts_one_that_does_not() {
    let server = serve(|options| options.limits.heartbeat = Duration::from_secs(2));
    let table = TestTable::open(&server, plan(["Ann", "Bo", "bot", "bot"]));
    let ann = &table.people[0];
    let mut answering = ann.listen();
    let _silent = table.people[1].listen();
    while ann.state()["players"][1]["connected"] == true {
        answering.next_line().unwrap();
        assert_eq!(ann.post("/here", "").status, 204);
    }
    assert_eq!(ann.state()["players"][0]["connected"], true);
}

#[test]
fn the_wait_for_someone_who_has_gone_starts_with_their_turn() {
    let server = serve(|_| {});
    let table = impatient_table(&server, ["Ann", "Bo", "normal", "normal"]);
    let ann = &table.people[0];
    let _events = ann.listen();

    // A stand-in at another table shows that the time has passed.
    let clock = impatient_table(&server, ["Cy", "Di", "normal", "normal"]);
    clock.take_a_turn();
    clock.people[0]
        .listen()
        .until(|state| has_stand_in(state, 1));
    let state = ann.state();
    assert!(!has_stand_in(&state, 1) && state["stand_in_after"].is_null());

    let mut watching = table.spectator.listen();
    let state = ann.command(lowest_turn(&state)).ok();
    assert!(state["stand_in_after"].is_number() || has_stand_in(&state, 1));
    let state = watching.until(|state| has_stand_in(state, 1));
    assert_eq!(
        state["chat"][0]["text"],
        "Bo cannot be reached, so a bot stands in."
    );
}

#[test]
fn when_the_host_has_gone_someone_who_is_there_takes_over_even_with_no_seat() {
    for second in ["open", "normal"] {
        let mut table = impatient_table(&serve(|_| {}), ["Ann", second, "normal", "normal"]);
        let bo = table.sit(json!({"name": "Bo"}));
        let state = bo
            .listen()
            .until(|state| state["host"] == state["yours"][0]);
        assert_eq!(state["chat"][1]["text"], "Bo is now the host.");
        let removal = json!({"type": "remove", "player": state["host"]});
        table.people[0]
            .command(removal)
            .is_refused(403, "only the host");
        bo.command(json!({"type": "deal", "game": state["game"], "abandon": true}))
            .ok();
    }
}
