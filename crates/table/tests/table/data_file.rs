//! The data file. tests/test_hosting.py also kills the server while it writes.

use std::{fs, path::Path};

use rusqlite::Connection;
use serde_json::json;
use zugzwang_env::Seed;
use zugzwang_table::{Options, Server, StartError};

use crate::{
    client::{Client, TestTable, at_place, is_on_turn, is_over, lowest_turn, plan},
    serve,
};

/// A file of format 1, which every later version must open. Never change it.
const FORMAT_1: &[u8] = include_bytes!("format-1.sqlite");
const TABLE: &str = "ae0cea3df31e7e15b763f6446a1d4ebb";
const ANN: &str = "9619649cc08b3c6b9a5d298c3f876fd6";
const ZOE: &str = "89f2927ec13e639b8419d72f13be4ace";
const HISTORY_KEY: &str = "0123456789abcdef0123456789abcdef";

/// Serves a copy of the stored file from `path`. Returns Ann at her table, and the server.
pub fn stored_table(path: &Path, seed: Option<Seed>) -> (Client, Client) {
    fs::write(path, FORMAT_1).unwrap();
    let server = serve(|options| {
        options.data = Some(path.into());
        options.seed = seed;
    });
    (
        server.below(&format!("/tables/{TABLE}")).bearing(ANN),
        server,
    )
}

fn refusal_of(path: &Path) -> String {
    let options = Options {
        data: Some(path.into()),
        ..Options::default()
    };
    match Server::start(options) {
        Err(StartError::Data(error)) => error.to_string(),
        _ => panic!("{} was not refused", path.display()),
    }
}

#[test]
fn a_file_of_format_1_opens_and_its_game_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let (ann, server) = stored_table(&folder.path().join("tables"), None);
    let state = ann.state();
    let scene = &state["scenes"][0];
    assert_eq!(scene["names"], json!(["Heron", "Zoë", "Finch", "Ann"]));
    assert_eq!(scene["hand"], json!(["3", "3", "6", "7", "7", "8"]));
    assert_eq!(
        (&scene["turn"], &scene["stuck"]),
        (&json!(19), &json!(true))
    );
    assert_eq!(scene["objective"], "duck");
    assert_eq!(
        scene["score"],
        json!({"wins": [0, 0, 0, 1], "duck_wins": 0, "abandoned": 0, "payoffs": [0.12, 0.0, 0.5599999999999999, 1.0]})
    );
    let evening = &state["evening"];
    assert_eq!(
        (&evening["deals"], &evening["played"]),
        (&json!(0), &json!(1))
    );
    assert_eq!(
        evening["rows"][0],
        json!({"name": "Ann", "wins": 1, "points": 1.0, "is_out": false})
    );
    assert_eq!(scene["claims"].as_array().unwrap().len(), 8);
    assert_eq!(state["chat"][1]["text"], "Good luck, Zoë!");
    let keeper = server.bearing(HISTORY_KEY);
    assert_eq!(
        keeper.post("/past_game", 1).ok()["reveal"]["outcome"],
        json!(0)
    );

    let zoe = ann.bearing(ZOE);
    while !is_over(&ann.state()) {
        let person = if is_on_turn(&ann.state()) { &ann } else { &zoe };
        person.command(lowest_turn(&person.state())).ok();
    }
    assert_eq!(
        keeper
            .post("/past_games", "null")
            .ok()
            .as_array()
            .unwrap()
            .len(),
        2
    );
}

#[test]
fn a_file_of_format_2_opens_with_its_evening_its_latecomer_and_its_promised_seat() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tables");
    // Never change it.
    fs::write(&path, include_bytes!("format-2.sqlite")).unwrap();
    let table = serve(|options| options.data = Some(path));
    let table = table.below("/tables/15d3b4fc79efc5068aed63276fecaeb8");
    let cy = table.bearing("2b62c7892fa7d257a9c237d9f3fa33d6").state();
    let scene = &cy["scenes"][0];
    assert_eq!(scene["hand"], json!(["2", "6", "J", "A"]));
    assert_eq!(
        (&scene["objective"], &scene["turns"][0]["by"]),
        (&json!("win"), &json!("Bo"))
    );
    let evening = &cy["evening"];
    assert_eq!(
        (&evening["deals"], &evening["played"]),
        (&json!(2), &json!(1))
    );
    assert_eq!(
        (&evening["rows"][1]["name"], &evening["rows"][1]["points"]),
        (&json!("Finch"), &json!(0.3))
    );
    assert_eq!(cy["ending"]["scene"]["names"][1], "Bo");

    let ann = table.bearing("53acda1a966ce4d95de2fcaf58a22975");
    let state = ann
        .command(json!({"type": "deal", "game": 2, "abandon": true}))
        .ok();
    assert_eq!(at_place(&state, 3)["name"], "Di");
}

#[test]
fn a_file_of_another_kind_or_a_newer_format_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(
        path("notes"),
        "Not a database, though long enough to have the header of one.".repeat(9),
    )
    .unwrap();
    fs::write(path("short"), "x").unwrap();
    Connection::open(path("other"))
        .unwrap()
        .execute_batch("CREATE TABLE songs (title)")
        .unwrap();
    fs::write(path("newer"), FORMAT_1).unwrap();
    Connection::open(path("newer"))
        .unwrap()
        .execute_batch("PRAGMA user_version = 3")
        .unwrap();

    for (name, cause) in [
        ("notes", "not a table's data file"),
        ("short", "not a table's data file"),
        ("other", "not a table's data file"),
        ("newer", "format version 3"),
    ] {
        let before = fs::read(path(name)).unwrap();
        let refusal = refusal_of(&path(name));
        assert!(
            refusal.contains(cause) && refusal.contains(name),
            "{refusal}"
        );
        assert_eq!(fs::read(path(name)).unwrap(), before);
    }
    assert!(refusal_of(folder.path()).contains("--data"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
}

#[test]
fn a_file_has_one_server_and_holds_no_token() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new folder").join("tables");
    let server = serve(|options| options.data = Some(path.clone()));
    let mut request = plan(["Ann", "bot", "bot", "bot"]);
    request["history_key"] = json!(HISTORY_KEY);
    let table = TestTable::open(&server, request);
    table.finish_game();
    assert!(refusal_of(&path).contains("another `zugzwang play` is using it"));

    let mut stored = String::new();
    for file in fs::read_dir(path.parent().unwrap()).unwrap() {
        stored += &String::from_utf8_lossy(&fs::read(file.unwrap().path()).unwrap());
    }
    assert!(stored.contains(&table.id));
    assert!(!stored.contains(&table.tokens[0]) && !stored.contains(HISTORY_KEY));
}

#[test]
fn a_move_that_cannot_be_stored_is_refused_and_is_not_played() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tables");
    fs::write(&path, FORMAT_1).unwrap();
    let failing = "CREATE TRIGGER full BEFORE UPDATE ON tables BEGIN SELECT raise(FAIL, 'the disk is full'); END";
    Connection::open(&path)
        .unwrap()
        .execute_batch(failing)
        .unwrap();
    let server = serve(|options| options.data = Some(path.clone()));

    let ann = server.below(&format!("/tables/{TABLE}")).bearing(ANN);
    let before = ann.state();
    ann.command(lowest_turn(&before))
        .is_refused(500, "the disk is full");
    assert_eq!(ann.state(), before);
}
