//! No browser is sent two hands of one deal, unless the table was set up round its screen.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use zugzwang_env::Seed;

use crate::{
    client::{Client, TestTable, at_place, is_on_turn, is_over, lowest_turn, plan},
    serve,
};

fn history_key(browser: usize) -> String {
    format!("{browser:032x}")
}

/// A table whose people are all in browser 0.
fn table_of(server: &Client, players: [&str; 4]) -> TestTable {
    let mut request = plan(players);
    request["history_key"] = json!(history_key(0));
    TestTable::open(server, request)
}

fn guest(name: &str, browser: usize) -> Value {
    json!({"name": name, "history_key": history_key(browser)})
}

fn removal(player: usize) -> Value {
    json!({"type": "remove", "player": player})
}

fn last_notices(state: &Value) -> String {
    let chat = state["chat"].as_array().unwrap().iter().rev();
    chat.take(2)
        .map(|line| line["text"].as_str().unwrap())
        .collect()
}

/// One random deed of one browser, which keeps every token that it was ever given.
fn do_something(table: &TestTable, browser: usize, all_tokens: &mut [Vec<String>], seed: Seed) {
    let link = all_tokens[seed.named("link").below(all_tokens.len())]
        .first()
        .cloned();
    let tokens = &mut all_tokens[browser];
    let pick = |name: &str, count: usize| (seed.named(name).unit() * count as f64) as usize;
    let client = table.spectator.bearing(&tokens.join(","));
    let state = client.state();
    let player = pick("player", 4);
    let command = match pick("deed", 15) {
        12 => json!({"type": "give_seat", "player": pick("asker", 9), "place": player}),
        13 => {
            let request = json!({"tokens": link.as_slice(), "history_key": history_key(browser)});
            let reply = client.post("/move_here", request);
            if reply.status == 200 {
                tokens.insert(0, reply.ok()["tokens"][0].as_str().unwrap().into());
                tokens.truncate(8);
            }
            return;
        }
        0..5 => {
            let mut request = guest(&format!("P{browser}{}", pick("name", 2)), browser);
            if pick("names a place", 2) == 0 {
                request["place"] = json!(player);
            }
            // It may hide its tokens, so that only its history key gives it away.
            let asker = [&client, &table.spectator][pick("hides", 2)];
            let reply = asker.post("/sit", request);
            if reply.status == 200 {
                tokens.insert(0, reply.ok()["tokens"][0].as_str().unwrap().into());
                tokens.truncate(8);
            }
            return;
        }
        5 | 6 => json!({"type": "leave", "player": state["yours"][0].as_u64().unwrap_or(0)}),
        7 | 8 => removal(state["places"][player].as_u64().unwrap() as usize),
        9 => json!({"type": "deal", "game": state["game"], "abandon": pick("abandons", 4) == 0}),
        _ if is_on_turn(&state) => lowest_turn(&state),
        _ => return,
    };
    assert!(client.command(command).status < 500);
}

#[test]
fn whoever_sits_moves_leaves_and_removes_no_browser_is_sent_two_hands_of_a_deal() {
    let mut hands_taken_over = 0;
    for round in 0..20 {
        let table = table_of(&serve(|_| {}), ["Ann", "open", "open", "open"]);
        let mut tokens = [table.tokens.clone(), Vec::new(), Vec::new(), Vec::new()];
        // By browser: the seats whose hands it has been sent in this deal.
        let mut seen = vec![BTreeSet::new(); tokens.len()];
        let mut before = table.spectator.state();
        for step in 0..150 {
            let seed = Seed::new(round).child(step);
            let browser = (seed.unit() * tokens.len() as f64) as usize;
            do_something(&table, browser, &mut tokens, seed);

            let after = table.spectator.state();
            let is_same_deal = after["game"] == before["game"];
            if !is_same_deal || is_over(&after) {
                seen.iter_mut().for_each(BTreeSet::clear);
            }
            for (tokens, seen) in tokens.iter().zip(&mut seen) {
                let state = table.spectator.bearing(&tokens.join(",")).state();
                for scene in state["scenes"].as_array().unwrap() {
                    seen.insert(scene["seat"].as_u64().unwrap());
                }
                assert!(seen.len() <= 1, "round {round}, step {step}");
            }
            let is_in_mid_deal = is_same_deal && after["scene"]["over"] == false;
            for player in (0..4).filter(|_| is_in_mid_deal) {
                let [was, is] = [&before, &after].map(|state| &at_place(state, player)["kind"]);
                if was == "person" && is == "open" {
                    assert!(last_notices(&after).contains("plays the open seat"));
                }
                hands_taken_over += usize::from(was == "open" && is == "person");
            }
            before = after;
        }
    }
    assert!(hands_taken_over > 50, "{hands_taken_over}");
}

#[test]
fn a_host_cannot_sit_in_a_guests_place_but_the_guest_can_return_to_it() {
    // Nor can a host who shares a screen.
    for players in [
        ["Ann", "open", "open", "bot"],
        ["Ann", "open", "open", "Di"],
    ] {
        let mut table = table_of(&serve(|_| {}), players);
        let mut to_place_2 = guest("Bo", 1);
        to_place_2["place"] = json!(2);
        let bo = table.sit(to_place_2);
        let host = &table.people[0];
        host.command(json!({"type": "deal", "game": 0})).ok();
        let hand = bo.state()["scenes"][0]["hand"].clone();
        host.command(json!({"type": "remove", "player": bo.state()["yours"][0]}))
            .ok();
        assert!(last_notices(&bo.state()).starts_with("Bo was removed by the host."));

        let mut peek = guest("Eve", 0);
        peek["place"] = json!(2);
        let refused = table.spectator.post("/sit", peek);
        refused.is_refused(403, "two hands");
        // With no history key, its token gives it away.
        let refused = host.post("/sit", json!({"name": "Eve", "place": 2}));
        refused.is_refused(403, "two hands");
        assert_eq!(table.sit(guest("Bo", 1)).state()["scenes"][0]["hand"], hand);
    }
}

#[test]
fn one_more_can_join_round_a_shared_screen() {
    let mut table = table_of(&serve(|_| {}), ["Ann", "Bo", "open", "bot"]);
    assert_eq!(
        at_place(&table.sit(guest("Cy", 0)).state(), 2)["name"],
        "Cy"
    );
}

#[test]
fn who_has_seen_a_hand_outlasts_a_restart_but_not_the_deal() {
    let folder = tempfile::tempdir().unwrap();
    let [first, copy] = ["first", "copy"].map(|name| folder.path().join(name));
    let server = serve(|options| options.data = Some(first.clone()));
    let mut table = table_of(&server, ["Ann", "open", "open", "bot"]);
    let bo = table.sit(guest("Bo", 1));
    table.people[0]
        .command(json!({"type": "deal", "game": 0}))
        .ok();
    bo.command(json!({"type": "leave", "player": bo.state()["yours"][0]}))
        .ok();
    let file = rusqlite::Connection::open(first).unwrap();
    file.execute("VACUUM INTO ?1", [copy.to_str()]).unwrap();

    let server = serve(|options| options.data = Some(copy));
    let restarted = server.below(&format!("/tables/{}", table.id));
    let mut elsewhere = guest("Bo", 1);
    elsewhere["place"] = json!(2);
    let refused = restarted.post("/sit", &elsewhere);
    refused.is_refused(403, "has seen another hand");
    let next_deal = json!({"type": "deal", "game": 1, "abandon": true});
    restarted.bearing(&table.tokens[0]).command(next_deal).ok();
    restarted.post("/sit", &elsewhere).ok();
}
