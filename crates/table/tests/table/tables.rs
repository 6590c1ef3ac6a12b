//! Playing at a table.

use std::{fs, thread};

use serde_json::{Value, json};
use zugzwang_agent::Player;
use zugzwang_env::{Record, Seed, Vocabulary};

use crate::{
    client::{Client, TestTable, at_place, is_on_turn, is_over, lowest_turn, plan},
    serve,
};

#[test]
fn two_people_and_two_bots_play_a_match_by_push_alone() {
    let mut table = TestTable::open(
        &serve(|_| {}),
        plan(["Ann", "character", "open", "thinker"]),
    );
    assert!(table.spectator.state()["scene"].is_null());
    table.sit(json!({"name": "Bo"}));
    table.people[0]
        .command(json!({"type": "deal", "game": 0}))
        .ok();

    let play = |person: &Client| {
        let mut events = person.listen();
        let mut answered = 0;
        loop {
            let is_new = |state: &Value| state["revision"].as_u64().unwrap() > answered;
            let state =
                events.until(|state| is_new(state) && (is_on_turn(state) || is_over(state)));
            answered = state["revision"].as_u64().unwrap();
            if !is_over(&state) {
                person.command(lowest_turn(&state)).ok();
            } else if state["game"] == 2 {
                return state;
            } else if state["yours"][0] != 0 {
                person.command(json!({"type": "deal", "game": 1})).ok();
            }
        }
    };
    let (ann, bo) = thread::scope(|scope| {
        let ann = scope.spawn(|| play(&table.people[0]));
        let bo = play(&table.people[1]);
        (ann.join().unwrap(), bo)
    });
    assert_eq!(ann["scene"], bo["scene"]);
    let score = &ann["scene"]["score"];
    let wins = score["wins"]
        .as_array()
        .unwrap()
        .iter()
        .chain([&score["duck_wins"]]);
    assert_eq!(wins.map(|wins| wins.as_u64().unwrap()).sum::<u64>(), 2);
    let record: Record = ann["scene"]["reveal"]["record"]
        .as_str()
        .unwrap()
        .parse()
        .unwrap();
    assert!(record.replay().unwrap().outcome().is_some());
}

#[test]
fn an_illegal_or_repeated_move_is_refused_and_changes_nothing() {
    let table = TestTable::open(&serve(|_| {}), plan(["Ann", "bot", "bot", "bot"]));
    let ann = &table.people[0];
    let before = ann.state();
    let legal = before["scenes"][0]["legal"].as_array().unwrap();
    let mut ranks = "23456789".chars().map(|rank| json!(rank));
    let illegal = ranks.find(|rank| !legal.contains(rank)).unwrap();
    for (key, wrong, cause) in [
        ("card", illegal, "it may play"),
        ("card", json!(null), "you must play"),
        ("card", json!("Z"), "not a card"),
        ("objective", json!("help:0"), "cannot help itself"),
        ("say", json!("none_above:K"), "claims nothing"),
        ("crad", json!("2"), "`crad`"),
    ] {
        let mut turn = lowest_turn(&before);
        turn[key] = wrong;
        ann.command(turn).is_refused(400, cause);
        assert_eq!(ann.state(), before);
    }
    let after = ann.command(lowest_turn(&before)).ok();
    ann.command(lowest_turn(&before))
        .is_refused(409, "moved on");
    assert_eq!(ann.state(), after);
}

#[test]
fn of_racing_moves_and_racing_deals_exactly_one_is_carried_out() {
    let table = TestTable::open(&serve(|_| {}), plan(["Ann", "bot", "bot", "bot"]));
    let ann = &table.people[0];
    let race = |command: Value| {
        let mut statuses = all_at_once(|_| ann.below("").command(command.clone()).status);
        statuses.sort();
        assert_eq!(statuses, [200, 409, 409, 409, 409, 409, 409, 409]);
    };
    while !is_over(&ann.state()) {
        race(lowest_turn(&ann.state()));
    }
    race(json!({"type": "deal", "game": 1}));
    assert_eq!(ann.state()["game"], 2);
}

/// What each of eight threads gets from `request`, which is given the thread's number.
pub fn all_at_once<T: Send>(request: impl Fn(usize) -> T + Sync) -> [T; 8] {
    let start = std::sync::Barrier::new(8);
    let run = |number| {
        start.wait();
        request(number)
    };
    thread::scope(|scope| {
        let threads = std::array::from_fn(|number| scope.spawn(move || run(number)));
        threads.map(|thread| thread.join().unwrap())
    })
}

#[test]
fn names_and_chat_come_back_as_the_text_that_was_typed() {
    let name = "<b>Zoë</b> & \"Co\"";
    let mut table = TestTable::open(&serve(|_| {}), plan(["Ann", "open", "bot", "bot"]));
    let zoe = table.sit(json!({"name": name}));
    let text = "<img src=x onerror=alert(1)> data: {}";
    let mut events = table.spectator.listen();
    let player = &zoe.state()["yours"][0];
    zoe.command(json!({"type": "chat", "player": player, "text": format!("{text}\n\n")}))
        .ok();

    let state = events.until(|state| state["chat"][1].is_object());
    assert_eq!(at_place(&state, 1)["name"], name);
    assert_eq!(
        state["chat"][1],
        json!({"number": 1, "player": player, "name": name, "text": text})
    );
    let headers = table.spectator.post("/state", "null").headers.join("\n");
    for header in ["application/json", "nosniff", "default-src 'self'"] {
        assert!(headers.contains(header), "{headers}");
    }
}

#[test]
fn a_bot_that_searches_holds_up_neither_its_own_table_nor_another() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("slow.toml");
    fs::write(
        &file,
        "name = 'slow'\ncards = 'bot'\nsearch = { worlds = 100000 }",
    )
    .unwrap();
    let server = serve(|options| options.opponent = Some(Player::load(&file).unwrap()));
    let slow = TestTable::open(&server, plan(["Ann", "slow", "slow", "slow"]));
    slow.take_a_turn();

    // Three searches of 100,000 worlds outlast a whole game with no search, many times over.
    TestTable::open(&server, plan(["Bo", "normal", "normal", "normal"])).finish_game();
    let chat = json!({"type": "chat", "player": 0, "text": "Any day now."});
    assert!(!is_on_turn(&slow.people[0].command(chat).ok()));
}

#[test]
fn the_opponent_of_a_server_fills_the_places_and_its_seed_deals() {
    let client = serve(|options| {
        options.opponent = Player::load("lowest").ok();
        options.seed = Some(Seed::new(128));
    });
    let bot = json!({"kind": "bot"});
    let request = json!({"players": [{"kind": "person", "name": "Ann"}, bot, bot, bot]});
    let scene = &TestTable::open(&client, request).people[0].state()["scenes"][0];
    assert_eq!(scene["bots"], json!([null, "lowest", "lowest", "lowest"]));
    assert_eq!(
        scene["hand"],
        json!(["2", "2", "6", "6", "8", "J", "Q", "Q", "K", "K", "A"])
    );
}

#[test]
fn without_a_seed_no_deal_follows_from_the_one_before() {
    let folder = tempfile::tempdir().unwrap();
    let second_deal = |copy: &str, seed| {
        let (table, _) = crate::data_file::stored_table(&folder.path().join(copy), seed);
        let deal = json!({"type": "deal", "game": 2, "abandon": true});
        table.command(deal).ok()["scenes"][0]["hand"].clone()
    };
    let seed = Some(Seed::new(1));
    assert_eq!(second_deal("a", seed), second_deal("b", seed));
    assert_ne!(second_deal("c", None), second_deal("d", None));
}

#[test]
fn a_table_speaks_the_vocabulary_of_its_server() {
    for (vocabulary, status) in [(Vocabulary::V1, 400), (Vocabulary::V2, 200)] {
        let server = serve(|options| options.vocabulary = vocabulary);
        let ann = &TestTable::open(&server, plan(["Ann", "bot", "bot", "bot"])).people[0];
        let mut turn = lowest_turn(&ann.state());
        turn["say"] = json!("count:K:2");
        assert_eq!(ann.command(turn).status, status);
    }
}

#[test]
fn a_request_cannot_seat_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("player.toml");
    fs::write(&file, "cards = 'lowest'").unwrap();
    let mut request = plan(["Ann", "bot", "bot", "bot"]);
    request["players"][1]["agent"] = json!(file);
    serve(|_| {})
        .post("/open", request)
        .is_refused(400, "opponent");
}

#[test]
fn an_invitation_has_the_public_url_and_the_routes_are_under_its_path_too() {
    let private = TestTable::open(&serve(|_| {}), plan(["Ann", "open", "open", "open"]));
    assert_eq!(private.spectator.state()["invitation"]["shareable"], false);

    let server = serve(|options| options.public_url = "https://cards.test/z".parse().ok());
    let prefixed = Client::new(&server.base.replace("/api", "/z/"));
    let table = TestTable::open(
        &prefixed.with("Origin", "https://cards.test"),
        plan(["Ann", "open", "open", "open"]),
    );
    let url = format!("https://cards.test/z/#table={}", table.id);
    assert_eq!(
        table.spectator.state()["invitation"],
        json!({"url": url, "shareable": true})
    );

    let expected = qrcode::QrCode::new(url).unwrap();
    let expected = expected.render::<qrcode::render::svg::Color>().build();
    assert_eq!(table.spectator.get("/qr.svg").text, expected);
    prefixed.get("/nothing").is_refused(404, "no such page");
    for not_text in ["/tables/%ff/events", "/tables/%ff/qr.svg"] {
        server.get(not_text).is_refused(404, "no such page");
    }
    server.post("/%ff", "null").is_refused(404, "no such page");
    server
        .post("/tables/nothing/state", "null")
        .is_refused(404, "no such table");
}
