//! A benchmark of the table on loopback: many tables of four clients, with and without searching
//! bots at other tables.
//!
//! Usage: `crowd BINARY [TABLES] [SECONDS]`. It starts `BINARY play` with its usual limits and a
//! data file in a temporary folder. A move's time runs from its request to the end of its reply.

#[allow(dead_code)]
#[path = "../tests/table/client.rs"]
mod client;

use std::{
    env,
    error::Error,
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread::{self, Scope},
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use zugzwang_env::Seed;

use crate::client::{Client, TestTable, is_on_turn, is_over, lowest_turn, plan};

/// The mean pause before a move in the crowd, which is brisk for a person.
const CROWD_PAUSE: Duration = Duration::from_secs(2);
/// The same at a table that has the server to itself, within the limit on a seat's requests.
const LONE_PAUSE: Duration = Duration::from_millis(15);
const SEARCHING_TABLES: usize = 8;
/// Spells with and without search alternate, so that a change in the machine's load hits both.
const ROUNDS: u32 = 4;

/// What the clients of some tables share.
#[derive(Default)]
struct Group {
    is_done: AtomicBool,
    is_paused: AtomicBool,
    move_times: Mutex<Vec<Duration>>,
    failures: AtomicU64,
    games: AtomicU64,
}

/// Kills the server when the benchmark ends, however it does.
struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let binary = env::args().nth(1).ok_or("give the path of `zugzwang`")?;
    let tables: usize = env::args().nth(2).map_or(Ok(200), |text| text.parse())?;
    let seconds: u64 = env::args().nth(3).map_or(Ok(60), |text| text.parse())?;
    rlimit::increase_nofile_limit(16 * tables as u64 + 1024)?;

    let folder = tempfile::tempdir()?;
    let mut command = Command::new(binary);
    command.args(["play", "--port", "0", "--no-open", "--data"]);
    command.arg(folder.path().join("tables.sqlite"));
    let mut server = Server(command.stdout(Stdio::piped()).spawn()?);
    let mut url = String::new();
    BufReader::new(server.0.stdout.take().ok_or("no output")?).read_line(&mut url)?;
    let client = Client::new(url.trim());

    println!("tables  search   moves  median ms  99% ms");
    let spell = Duration::from_secs(seconds) / ROUNDS;
    let mut failures = compare(&client, 1, LONE_PAUSE, spell);
    failures += compare(&client, tables, CROWD_PAUSE, spell);
    println!("failed requests: {failures}");
    let status = fs::read_to_string(format!("/proc/{}/status", server.0.id())).unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!(
        "peak memory: {}",
        peak.unwrap_or("known only on Linux").trim()
    );
    if failures > 0 {
        return Err("some requests failed".into());
    }
    Ok(())
}

/// Prints the times of moves at `tables` tables, without and with search. Returns the failures.
fn compare(server: &Client, tables: usize, pause: Duration, spell: Duration) -> u64 {
    let people = Group::default();
    let searchers = Group::default();
    searchers.is_paused.store(true, Relaxed);
    let mut quiet = Vec::new();
    let mut searching = Vec::new();
    thread::scope(|scope| {
        for _ in 0..tables {
            start_table(scope, server, ["Ann", "Bo", "Cy", "Di"], &people, pause);
        }
        for _ in 0..SEARCHING_TABLES {
            let players = ["Ann", "thinker", "thinker", "thinker"];
            start_table(scope, server, players, &searchers, LONE_PAUSE);
        }
        for _ in 0..ROUNDS {
            for (is_searching, times) in [(false, &mut quiet), (true, &mut searching)] {
                searchers.is_paused.store(!is_searching, Relaxed);
                // The bots take a moment to start, and to finish the turns that they were given.
                thread::sleep(Duration::from_secs(4));
                people.move_times.lock().unwrap().clear();
                thread::sleep(spell);
                times.append(&mut people.move_times.lock().unwrap());
            }
        }
        people.is_done.store(true, Relaxed);
        searchers.is_done.store(true, Relaxed);
    });

    let quiet = report(tables, "no", quiet);
    let searching = report(tables, "yes", searching);
    println!(
        "  ratio {:.2}; {} games ended, and the searching bots answered {} moves",
        searching / quiet,
        people.games.load(Relaxed),
        searchers.move_times.lock().unwrap().len(),
    );
    people.failures.load(Relaxed) + searchers.failures.load(Relaxed)
}

/// Prints one row, and returns its 99th percentile.
fn report(tables: usize, search: &str, mut times: Vec<Duration>) -> f64 {
    times.sort();
    let moves = times.len();
    let milliseconds = |percentile: usize| 1000.0 * times[moves * percentile / 100].as_secs_f64();
    println!(
        "{tables:6}  {search:6}  {moves:6}  {:9.2}  {:6.2}",
        milliseconds(50),
        milliseconds(99)
    );
    milliseconds(99)
}

fn start_table<'scope>(
    scope: &'scope Scope<'scope, '_>,
    server: &Client,
    players: [&str; 4],
    group: &'scope Group,
    pause: Duration,
) {
    let table = TestTable::open(server, plan(players));
    for (person, token) in table.people.into_iter().zip(table.tokens) {
        scope.spawn(move || play(&person, group, pause, Seed::new(0).named(&token)));
    }
}

/// Does what a page does: it listens, answers heartbeats, and moves when a push says that it may.
fn play(person: &Client, group: &Group, pause: Duration, seed: Seed) {
    let count_unless = |status, expected| {
        group
            .failures
            .fetch_add(u64::from(status != expected), Relaxed)
    };
    let mut events = person.listen();
    let mut answered = None;
    let mut newest = Value::Null;
    while !group.is_done.load(Relaxed) {
        let line = events.next_line().expect("the stream goes on");
        match line.strip_prefix("data: ") {
            Some(state) => newest = serde_json::from_str(state).unwrap(),
            None => _ = count_unless(person.post("/here", "").status, 204),
        }
        let revision = newest["revision"].as_u64();
        let deals = is_over(&newest) && newest["yours"][0] == newest["host"];
        if revision <= answered || !(deals || is_on_turn(&newest)) {
            continue;
        }
        answered = revision;
        let draw = seed.child(revision.unwrap_or(0)).unit();
        thread::sleep(pause.mul_f64(0.5 + draw));
        while group.is_paused.load(Relaxed) && !group.is_done.load(Relaxed) {
            thread::sleep(Duration::from_secs(1));
            count_unless(person.post("/here", "").status, 204);
        }
        if deals {
            group.games.fetch_add(1, Relaxed);
            count_unless(
                person
                    .command(json!({"type": "deal", "game": newest["game"]}))
                    .status,
                200,
            );
        } else {
            let start = Instant::now();
            count_unless(person.command(lowest_turn(&newest)).status, 200);
            group.move_times.lock().unwrap().push(start.elapsed());
        }
    }
}
