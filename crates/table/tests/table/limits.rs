//! What the server refuses to take on.

use std::{
    io::{Read, Write},
    net::TcpStream,
    time::Duration,
};

use serde_json::{Value, json};
use zugzwang_table::Quota;

use crate::{
    client::{Client, TestTable, plan},
    serve,
    tables::all_at_once,
};

fn solo() -> Value {
    plan(["Ann", "normal", "normal", "normal"])
}

/// An allowance that takes an hour to come back, so that a slow test counts the same as a quick one.
pub fn only(burst: u32) -> Quota {
    let hourly = Quota::with_period(Duration::from_secs(3600)).unwrap();
    hourly.allow_burst(burst.try_into().unwrap())
}

fn connect(server: &Client) -> TcpStream {
    TcpStream::connect(server.base.split('/').nth(2).unwrap()).unwrap()
}

fn read_to_end(mut socket: TcpStream) -> String {
    let mut text = String::new();
    socket.read_to_string(&mut text).unwrap();
    text
}

#[test]
fn a_flood_of_new_tables_never_drops_a_game_in_progress() {
    let server = serve(|options| {
        options.limits.live_tables = 4;
        options.limits.stored_tables = 8;
        options.limits.rest_between_games = Duration::ZERO;
    });
    let left_open = TestTable::open(&server, solo());
    let _events = left_open.people[0].listen();
    let begun = TestTable::open(&server, solo());
    begun.take_a_turn();
    let before = begun.people[0].state();

    let flood: Vec<TestTable> = (0..50).map(|_| TestTable::open(&server, solo())).collect();
    flood[0]
        .spectator
        .post("/state", "null")
        .is_refused(404, "no such table");
    assert_eq!(begun.people[0].state(), before);
    begun.finish_game();
    left_open.finish_game();
}

#[test]
fn a_server_full_of_games_refuses_a_new_table() {
    let full_file = serve(|options| options.limits.stored_tables = 2);
    let _fresh = [
        TestTable::open(&full_file, solo()),
        TestTable::open(&full_file, solo()),
    ];
    let refusal = full_file.post("/open", solo());
    refusal.is_refused(503, "data file has all the tables");
    assert!(refusal.headers.join("").contains("retry-after"));

    let full_memory = serve(|options| options.limits.live_tables = 10);
    let resting = TestTable::open(&full_memory, solo());
    let _watched: Vec<_> = (0..9)
        .map(|_| TestTable::open(&full_memory, solo()).spectator.listen())
        .collect();
    full_memory
        .post("/open", solo())
        .is_refused(503, "all the tables");
    resting.finish_game();
}

#[test]
fn a_flood_of_requests_is_refused_and_stops_no_game_at_the_same_address() {
    let server = serve(|options| {
        options.limits.requests_per_address = only(3);
        options.limits.requests_per_seat = only(4);
    });
    let table = TestTable::open(&server, plan(["Ann", "Bo", "bot", "bot"]));
    let statuses = |client: &Client| [(); 5].map(|()| client.post("/state", "null").status);
    assert_eq!(statuses(&table.spectator), [200, 200, 429, 429, 429]);
    assert_eq!(statuses(&table.people[0]), [200, 200, 200, 200, 429]);
    table.people[1].state();
}

#[test]
fn an_allowance_comes_back_with_time() {
    let rate = Quota::with_period(Duration::from_millis(50)).unwrap();
    let server = serve(|options| options.limits.requests_per_address = rate);
    while server.post("/offer", "null").status != 429 {}
    std::thread::sleep(Duration::from_millis(100));
    server.post("/offer", "null").ok();
}

#[test]
fn a_forwarded_address_is_believed_only_behind_a_proxy() {
    for (public_url, second_status) in [("https://cards.test", 200), ("", 429)] {
        let server = serve(|options| {
            options.public_url = public_url.parse().ok();
            options.limits.new_tables_per_address = only(1);
        });
        let open_from = |chain| server.with("X-Forwarded-For", chain).post("/open", solo());
        open_from("127.0.0.7").ok();
        open_from("127.0.0.9, 127.0.0.7").is_refused(429, "new tables");
        assert_eq!(open_from("127.0.0.8").status, second_status);
    }
}

#[test]
fn chat_is_limited_for_each_seat() {
    let server = serve(|options| options.limits.chat_per_seat = only(2));
    let table = TestTable::open(&server, plan(["Ann", "Bo", "bot", "bot"]));
    let say = |player: usize| {
        table.people[player].command(json!({"type": "chat", "player": player, "text": "Hi"}))
    };
    say(0).ok();
    say(0).ok();
    say(0).is_refused(429, "too many messages");
    say(1).ok();
    table.take_a_turn();
}

#[test]
fn spectators_are_limited_and_never_shut_a_player_out_of_their_table() {
    let server = serve(|options| {
        options.limits.spectators = 2;
        options.limits.streams_per_seat = 1;
        options.limits.streams_per_address = 4;
    });
    let table = TestTable::open(&server, solo());
    let refusal = |client: &Client| client.try_listen().err().unwrap();
    let watching = [table.spectator.listen(), table.spectator.listen()];
    refusal(&table.spectator).is_refused(503, "spectators");
    let mut seated = table.people[0].listen();
    refusal(&table.people[0]).is_refused(503, "too many tabs");

    let other = TestTable::open(&server, solo());
    let _fourth = other.spectator.listen();
    refusal(&other.spectator).is_refused(503, "clients");
    drop(watching);
    seated.until(|state| state["spectators"] == 0);
    other.spectator.listen();
}

#[test]
fn searches_past_the_queue_are_refused() {
    let server = serve(|options| options.limits.waiting_searches = 0);
    let table = TestTable::open(&server, solo());
    let threads = std::thread::available_parallelism().unwrap().get();
    // Each request is followed by another until one is refused, so that they do overlap.
    let ask = |_| {
        let mut replies = (0..threads).map(|_| {
            table.people[0]
                .below("")
                .post("/hint", json!({"player": 0}))
        });
        replies.find(|reply| reply.status != 200)
    };
    let refusals: Vec<_> = all_at_once(ask).into_iter().flatten().collect();
    assert!(!refusals.is_empty());
    refusals[0].is_refused(503, "busy");
}

#[test]
fn connections_are_limited_and_a_silent_or_unfinished_one_is_dropped() {
    let full = serve(|options| options.limits.connections = 1);
    let _first = connect(&full);
    assert!(read_to_end(connect(&full)).starts_with("HTTP/1.1 503"));

    let impatient = serve(|options| options.limits.patience = Duration::from_millis(200));
    assert_eq!(read_to_end(connect(&impatient)), "");
    let mut unfinished = connect(&impatient);
    let start = "POST /api/open HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{";
    unfinished.write_all(start.as_bytes()).unwrap();
    assert!(read_to_end(unfinished).contains("took too long to arrive"));

    let mut garbled = connect(&impatient);
    let start =
        "POST /api/open HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n";
    garbled.write_all(start.as_bytes()).unwrap();
    assert!(read_to_end(garbled).contains("broke off"));
}

#[test]
fn other_sites_and_large_or_broken_bodies_are_refused() {
    let server = serve(|_| {});
    for (header, value) in [
        ("Host", "other.test"),
        ("Origin", "http://other.test"),
        ("Origin", "null"),
    ] {
        server
            .with(header, value)
            .post("/open", solo())
            .is_refused(403, "--public-url");
    }
    server
        .post("/open", " ".repeat((64 << 10) + 1))
        .is_refused(413, "64 KiB");
    for body in ["", "{", "[]", "null", &"[".repeat(10_000)] {
        server.post("/open", body).is_refused(400, "the request");
    }
}
