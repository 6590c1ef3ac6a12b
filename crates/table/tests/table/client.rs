//! A client of the table's routes.

use std::{
    io::{BufRead, BufReader},
    time::Duration,
};

use serde_json::{Value, json};
use ureq::{Agent, BodyReader, http::Request};

/// Long enough for a search on a busy machine. It only keeps a broken test from hanging.
const PATIENCE: Duration = Duration::from_secs(600);

/// One device, with whatever tokens it holds.
#[derive(Clone)]
pub struct Client {
    agent: Agent,
    /// Where its paths start.
    pub base: String,
    pub headers: Vec<(&'static str, String)>,
}

#[derive(Debug, PartialEq)]
pub struct Reply {
    pub status: u16,
    /// All but the date.
    pub headers: Vec<String>,
    pub text: String,
}

impl Reply {
    /// The body of a request that must have succeeded.
    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }

    #[track_caller]
    pub fn is_refused(&self, status: u16, cause: &str) {
        let refusal: Value = serde_json::from_str(&self.text).unwrap();
        assert_eq!(self.status, status, "{}", self.text);
        assert!(
            refusal["error"].as_str().unwrap().contains(cause),
            "{refusal}"
        );
    }
}

impl Client {
    /// A client of the server whose page is at `url`.
    pub fn new(url: &str) -> Self {
        let config = Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false)
            .timeout_global(Some(PATIENCE));
        Self {
            agent: config.build().into(),
            base: format!("{url}api"),
            headers: Vec::new(),
        }
    }

    /// Another device, whose paths start at `path` below this one's.
    pub fn below(&self, path: &str) -> Self {
        Self {
            base: format!("{}{path}", self.base),
            agent: self.agent.config().clone().into(),
            headers: self.headers.clone(),
        }
    }

    pub fn with(&self, header: &'static str, value: &str) -> Self {
        let mut client = self.below("");
        client.headers.retain(|(name, _)| *name != header);
        client.headers.push((header, value.into()));
        client
    }

    pub fn bearing(&self, tokens: &str) -> Self {
        self.with("Zugzwang-Tokens", tokens)
    }

    pub fn get(&self, path: &str) -> Reply {
        read(self.send("GET", path, String::new()))
    }

    pub fn post(&self, path: &str, body: impl ToString) -> Reply {
        read(self.send("POST", path, body.to_string()))
    }

    pub fn state(&self) -> Value {
        self.post("/state", "null").ok()
    }

    pub fn command(&self, command: Value) -> Reply {
        self.post("/command", command)
    }

    pub fn try_listen(&self) -> Result<Events, Reply> {
        let response = self.send("GET", "/events", String::new());
        if response.status() != 200 {
            return Err(read(response));
        }
        Ok(Events(BufReader::new(response.into_body().into_reader())))
    }

    #[track_caller]
    pub fn listen(&self) -> Events {
        self.try_listen().unwrap()
    }

    fn send(&self, method: &str, path: &str, body: String) -> ureq::http::Response<ureq::Body> {
        let mut request = Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.base));
        for (name, value) in &self.headers {
            request = request.header(*name, value);
        }
        self.agent.run(request.body(body).unwrap()).unwrap()
    }
}

fn read(mut response: ureq::http::Response<ureq::Body>) -> Reply {
    let headers = response
        .headers()
        .iter()
        .filter(|(name, _)| *name != "date");
    Reply {
        status: response.status().as_u16(),
        headers: headers.map(|header| format!("{header:?}")).collect(),
        text: response.body_mut().read_to_string().unwrap(),
    }
}

/// An open event stream.
pub struct Events(BufReader<BodyReader<'static>>);

impl Events {
    /// The next event or heartbeat; `None` once the server has ended the stream.
    pub fn next_line(&mut self) -> Option<String> {
        let mut lines = (&mut self.0).lines().map(Result::unwrap);
        lines.find(|line| !line.is_empty())
    }

    pub fn next_text(&mut self) -> String {
        loop {
            let line = self.next_line().expect("the stream goes on");
            if let Some(state) = line.strip_prefix("data: ") {
                return state.into();
            }
        }
    }

    pub fn until(&mut self, is_awaited: impl Fn(&Value) -> bool) -> Value {
        loop {
            let state = serde_json::from_str(&self.next_text()).unwrap();
            if is_awaited(&state) {
                return state;
            }
        }
    }
}

/// The command by which the first of the state's own players plays their lowest card.
pub fn lowest_turn(state: &Value) -> Value {
    let scene = &state["scenes"][0];
    json!({
        "type": "turn",
        "player": state["yours"][0],
        "game": state["game"],
        "turn": scene["turn"],
        "card": scene["legal"][0],
    })
}

/// Whether it is the turn of the first of the state's own players.
pub fn is_on_turn(state: &Value) -> bool {
    let scene = &state["scenes"][0];
    !scene.is_null() && scene["to_move"] == scene["seat"]
}

/// The player who has `place`.
pub fn at_place(state: &Value, place: usize) -> &Value {
    &state["players"][state["places"][place].as_u64().unwrap() as usize]
}

pub fn is_over(state: &Value) -> bool {
    state["scene"]["over"] == true
}

/// A request for a table. A name with a capital is a person's, and any other is `open` or an agent.
pub fn plan(players: [&str; 4]) -> Value {
    let choice = |name: &str| match name {
        "open" => json!({"kind": "open"}),
        _ if name.starts_with(char::is_uppercase) => json!({"kind": "person", "name": name}),
        _ => json!({"kind": "bot", "agent": name}),
    };
    json!({"players": players.map(choice)})
}

/// A table that a test has opened.
pub struct TestTable {
    pub id: String,
    pub spectator: Client,
    /// One for each person, in order, each with a single token.
    pub people: Vec<Client>,
    pub tokens: Vec<String>,
}

impl TestTable {
    #[track_caller]
    pub fn open(server: &Client, request: Value) -> Self {
        let admission = server.post("/open", request).ok();
        let id = admission["state"]["id"].as_str().unwrap();
        let mut table = Self {
            id: id.into(),
            spectator: server.below(&format!("/tables/{id}")),
            people: Vec::new(),
            tokens: Vec::new(),
        };
        table.admit(&admission);
        table
    }

    #[track_caller]
    pub fn sit(&mut self, request: Value) -> Client {
        let admission = self.spectator.post("/sit", request).ok();
        self.admit(&admission);
        self.people.last().unwrap().clone()
    }

    /// Everyone plays their lowest cards. No bot may be one that searches.
    pub fn finish_game(&self) -> Value {
        while !is_over(&self.spectator.state()) {
            self.take_a_turn();
        }
        self.people[0].state()
    }

    /// The person on turn plays their lowest card.
    pub fn take_a_turn(&self) {
        let person = self
            .people
            .iter()
            .find(|person| is_on_turn(&person.state()));
        let person = person.expect("it is a person's turn");
        person.command(lowest_turn(&person.state())).ok();
    }

    fn admit(&mut self, admission: &Value) {
        for token in admission["tokens"].as_array().unwrap() {
            let token = token.as_str().unwrap();
            self.people.push(self.spectator.bearing(token));
            self.tokens.push(token.into());
        }
    }
}
