//! Hints, reviews, files of records, past games and real games, through their routes.

use serde_json::{Value, json};
use zugzwang_env::{Record, Rules, Seed};

use crate::{
    client::{TestTable, plan},
    serve,
};

const KEY: &str = "0123456789abcdef0123456789abcdef";

#[test]
fn a_hint_and_a_review_are_for_the_seat_that_is_asked_about() {
    let server = serve(|_| {});
    let mut request = plan(["Ann", "normal", "normal", "normal"]);
    request["hand_size"] = json!(3);
    request["seat"] = json!(2);
    let table = TestTable::open(&server, request);
    let ann = &table.people[0];
    let hint = ann
        .post("/hint", json!({"player": 0, "objective": "duck"}))
        .ok();
    assert_eq!(
        (&hint["turn"], &hint["objective"]),
        (&json!(2), &json!("duck"))
    );
    ann.post("/hint", json!({"player": 0, "objective": "help:2"}))
        .is_refused(400, "cannot help itself");

    let record = table.finish_game()["scene"]["reveal"]["record"].clone();
    for seat in [2, 1, 2] {
        let review = server
            .post("/review", json!({"record": record, "seat": seat}))
            .ok();
        assert_eq!(
            (&review["seat"], &review["odds"][0]["turn"]),
            (&json!(seat), &json!(seat))
        );
    }
}

#[test]
fn any_game_of_a_large_file_can_be_shown_and_replayed_from_any_seat() {
    let mut file = String::new();
    for seed in 0..2000 {
        let mut game = Rules::default().deal(Seed::new(seed));
        while let Some(action) = game.legal().next() {
            game.apply(action).unwrap();
        }
        file += &format!("{}\n", Record::from(&game));
    }
    assert!(file.len() > 600_000);
    let server = serve(|_| {});
    let games = server.post("/records", &file).ok();
    assert_eq!(games.as_array().unwrap().len(), 2000);
    let last = &games[1999];
    assert_eq!(last["record"], file.lines().last().unwrap());
    let reveal = &server.post("/reveal", &last["record"]).ok()["reveal"];
    assert_eq!(last["turns"], reveal["turns"].as_array().unwrap().len());

    let mut request = plan(["Ann", "bot", "bot", "bot"]);
    request["replay"] = last["record"].clone();
    request["seat"] = json!(3);
    let scene = &TestTable::open(&server, request).people[0].state()["scenes"][0];
    assert_eq!(
        (&scene["hand"], &scene["practice"]),
        (&reveal["seats"][3]["dealt"], &json!(true))
    );

    server
        .post("/records", file + "{\"hands\": 1}")
        .is_refused(400, "line 2001");
    server.post("/records", "").is_refused(400, "no record");
}

#[test]
fn a_person_finds_their_own_past_games_and_replays_one() {
    let server = serve(|options| options.limits.stored_games = 3);
    let mut table = TestTable::open(&server, plan(["Ann", "character", "open", "liar"]));
    let bo = table.sit(json!({"name": "Bo", "history_key": KEY}));
    let mut endings: Vec<Value> = Vec::new();
    for game in 0..4 {
        table.people[0]
            .command(json!({"type": "deal", "game": game}))
            .ok();
        table.finish_game();
        // A later change to the table must not list the game again.
        let chat = json!({"type": "chat", "player": bo.state()["yours"][0], "text": "Again!"});
        endings.push(bo.command(chat).ok()["scenes"][0].clone());
    }
    let keeper = server.bearing(KEY);
    let ids = |before| -> Vec<Value> {
        keeper
            .post("/past_games", before)
            .ok()
            .as_array()
            .unwrap()
            .iter()
            .map(|game| game["id"].clone())
            .collect()
    };
    assert_eq!(ids("null"), [4, 3, 2]);
    assert_eq!(ids("3"), [2]);

    let past = keeper.post("/past_game", 3).ok();
    let ending = &endings[2];
    assert_eq!(
        (&past["reveal"], &past["seat"]),
        (&ending["reveal"], &ending["seat"])
    );
    // The record alone holds all of that.
    let record = &past["reveal"]["record"];
    assert_eq!(server.post("/reveal", record).ok(), past);
    let mut request = plan(["Eve", "bot", "bot", "bot"]);
    request["replay"] = record.clone();
    request["seat"] = past["seat"].clone();
    let again = &TestTable::open(&server, request).finish_game()["scenes"][0];
    assert_eq!(
        (&again["seat"], &again["names"]),
        (&ending["seat"], &ending["names"])
    );
    for seat in 0..4 {
        assert_eq!(
            again["reveal"]["seats"][seat]["dealt"],
            ending["reveal"]["seats"][seat]["dealt"]
        );
        assert!(ending["bots"][seat].is_null() || again["bots"][seat] == ending["bots"][seat]);
    }

    let stranger = server.bearing(&"f".repeat(32));
    assert_eq!(stranger.post("/past_games", "null").ok(), json!([]));
    stranger
        .post("/past_game", 3)
        .is_refused(404, "no such game");
    keeper.post("/past_game", 5).is_refused(404, "no such game");
    server
        .post("/past_games", "null")
        .is_refused(403, "history key");
    table
        .spectator
        .post("/sit", json!({"name": "Cy", "history_key": "1"}))
        .is_refused(400, "32");
}

#[test]
fn a_real_game_has_a_state_a_hint_and_a_review() {
    let server = serve(|_| {});
    let mut game =
        json!({"seat": 0, "dealt": ["9", "A"], "pile": [{"card": "5", "by_duck": true}]});
    assert_eq!(
        server.post("/real_game", &game).ok()["playable"],
        json!(["9", "A"])
    );
    assert_eq!(server.post("/real_hint", &game).ok()["card"], "9");

    game["pile"]
        .as_array_mut()
        .unwrap()
        .push(json!({"card": "A", "by_duck": false}));
    server
        .post("/real_hint", &game)
        .is_refused(400, "not your turn");
    assert_eq!(
        server.post("/real_review", &game).ok()["mistakes"][0]["best"],
        "9"
    );
}
