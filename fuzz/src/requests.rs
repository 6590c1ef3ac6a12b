//! Sends request bodies to a table's server, which runs in this process on loopback.
//!
//! An input is a letter that picks the route, and then the body. In the body `$G`, `$T`, `$P` and
//! `$C` stand for the game, the turn, the player on turn and a legal card, so that commands get past
//! the check for stale ones. The server may refuse anything, but must answer in JSON, must not fail,
//! and must be unchanged by what it refuses.

use std::{
    num::NonZero,
    sync::{LazyLock, Mutex},
    thread,
    time::Duration,
};

use serde_json::Value;
use ureq::{Agent, http::Request};
use zugzwang_env::Seed;
use zugzwang_table::{Options, Quota, Server};

const NEW_TABLE: &str = r#"{"history_key": "0123456789abcdef0123456789abcdef", "hand_size": 5, "players": [
    {"kind": "person", "name": "Ann"}, {"kind": "person", "name": "Bo"}, {"kind": "open"}, {"kind": "bot"}]}"#;
/// Commands can leave a table with nobody at it, so it is replaced after so many inputs.
const INPUTS_PER_TABLE: u64 = 200;
/// A search takes as long as hundreds of other requests, so only one body in so many goes to the
/// routes that search. The others go to a route that reads the same game without one.
const SEARCH_EVERY: u64 = 50;

/// A reply that takes longer counts as a hang. A valid request for a review is a long search.
const PATIENCE: Duration = Duration::from_secs(300);

static CLIENT: LazyLock<Mutex<Client>> = LazyLock::new(|| Mutex::new(Client::start()));

struct Client {
    agent: Agent,
    url: String,
    /// The path of the present table.
    table: String,
    tokens: String,
    inputs: u64,
}

pub fn send(input: &[u8]) {
    let Some((&letter, body)) = input.split_first() else {
        return;
    };
    let mut client = CLIENT.lock().unwrap();
    if client.inputs.is_multiple_of(INPUTS_PER_TABLE) {
        client.open_table();
    }
    client.inputs += 1;

    let table = client.table.clone();
    let may_search = client.inputs.is_multiple_of(SEARCH_EVERY);
    let path = match letter {
        b'o' => "open".into(),
        b's' => format!("{table}/sit"),
        b'm' => format!("{table}/move_here"),
        b'f' => "records".into(),
        b'r' if may_search => "review".into(),
        b'r' | b'v' => "reveal".into(),
        b'g' if may_search && body.len() % 2 == 0 => "real_hint".into(),
        b'g' if may_search => "real_review".into(),
        b'g' => "real_game".into(),
        b'h' => format!("{table}/hint"),
        _ => format!("{table}/command"),
    };
    // Without a seat, a request for a hint is read and then refused.
    let tokens = if letter == b'h' && !may_search {
        ""
    } else {
        &client.tokens
    };

    let before = client.state();
    let (status, reply) = client.ask(&path, tokens, &fill_in(body, &before));
    assert!(status != 500, "{reply}");
    if status != 200 {
        assert!(reply["error"].is_string(), "{reply}");
        // A bot that searches moves in its own time.
        let after = client.state();
        assert!(after == before || before.to_string().contains("\"agent\":\"thinker\""));
    }
}

impl Client {
    fn start() -> Self {
        let unlimited = Quota::per_second(NonZero::new(1_000_000).unwrap());
        let mut options = Options {
            seed: Some(Seed::new(0)),
            ..Options::default()
        };
        options.limits.requests_per_address = unlimited;
        options.limits.requests_per_seat = unlimited;
        options.limits.new_tables_per_address = unlimited;
        options.limits.chat_per_seat = unlimited;
        // So few that tables are forever being put away, read back and dropped.
        options.limits.live_tables = 20;
        options.limits.rest_between_games = Duration::ZERO;
        let server = Server::start(options).unwrap();
        let url = server.local_url();
        thread::spawn(|| server.run());
        let config = Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false)
            .timeout_global(Some(PATIENCE));
        Self {
            agent: config.build().into(),
            url,
            table: String::new(),
            tokens: String::new(),
            inputs: 0,
        }
    }

    /// Keeps the old table if the server is full of thinking bots.
    fn open_table(&mut self) {
        let (status, admission) = self.ask("open", "", NEW_TABLE.as_bytes());
        if status == 200 {
            let token = |person: usize| admission["tokens"][person].as_str().unwrap();
            self.table = format!("tables/{}", admission["state"]["id"].as_str().unwrap());
            self.tokens = format!("{},{}", token(0), token(1));
        }
    }

    fn state(&self) -> Value {
        let (status, state) = self.ask(&format!("{}/state", self.table), &self.tokens, b"null");
        assert_eq!(status, 200, "{state}");
        state
    }

    fn ask(&self, path: &str, tokens: &str, body: &[u8]) -> (u16, Value) {
        let request =
            Request::post(format!("{}api/{path}", self.url)).header("Zugzwang-Tokens", tokens);
        let mut response = self.agent.run(request.body(body).unwrap()).unwrap();
        let text = response.body_mut().read_to_string().unwrap();
        (
            response.status().as_u16(),
            serde_json::from_str(&text).unwrap(),
        )
    }
}

fn fill_in(body: &[u8], state: &Value) -> Vec<u8> {
    let Ok(text) = str::from_utf8(body) else {
        return body.into();
    };
    let scenes = state["scenes"].as_array().unwrap();
    let on_turn = scenes
        .iter()
        .position(|scene| scene["seat"] == scene["to_move"]);
    let own = on_turn.unwrap_or(0);
    text.replace("$G", &state["game"].to_string())
        .replace("$T", &state["scene"]["turn"].to_string())
        .replace("$P", &state["yours"][own].to_string())
        .replace("$C", &state["scenes"][own]["legal"][0].to_string())
        .into()
}
