//! What the table's page asks of a server, for the page that has none.
//!
//! Nothing is kept here. The page stores each table and finished game as text, and sends that along,
//! so any worker can answer. Every person at such a table is on the one device.

mod stored;

use std::sync::{Arc, LazyLock};

use serde::Serialize;
use zugzwang_env::{Game, Record, Seat, Vocabulary};
use zugzwang_files::{InputError, refuse};
use zugzwang_room::{
    Reveal, Review,
    companion::RealGame,
    json::{Arguments, text},
    party::{GameResult, Party, PartyError, PartyState, Plan, Roster},
    record_file,
};

use self::stored::{StoredGame, StoredTable};

const VOCABULARY: Vocabulary = Vocabulary::V2;

static ROSTER: LazyLock<Arc<Roster>> = LazyLock::new(|| Arc::new(Roster::new(None, VOCABULARY)));

/// A table after a call.
#[derive(Serialize)]
struct Update {
    /// What to store, and to send with the next call.
    table: String,
    state: PartyState,
    /// Whether the turn is that of a bot that searches, which `think` lets it take.
    thinking: bool,
    /// What to add to the past games, if this call ended one.
    finished: Option<String>,
}

/// All of one past game.
#[derive(Serialize)]
struct PastGame {
    result: GameResult,
    reveal: Reveal,
    bots: [Option<String>; Seat::COUNT],
    replay: Plan,
}

pub(crate) fn answer(method: &str, arguments: &Arguments) -> Result<String, PartyError> {
    let real_game = || arguments.get::<RealGame>("game");
    let reply = match method {
        "offer" => text(&ROSTER.offer()),
        "open" => {
            let plan = arguments.get("plan")?;
            let party = Party::open(&plan, ROSTER.clone(), arguments.seed("seed")?)?;
            text(&update(party, None))
        }
        "state" | "sit" | "command" | "think" => text(&change(method, arguments)?),
        "hint" => {
            let party = party_in(arguments)?;
            let player = arguments.get("player")?;
            text(&party.hint(&people(&party), player, arguments.get("objective")?)?)
        }
        "results" => text(&results(&arguments.get::<Vec<String>>("games")?)),
        "past_game" => text(&past_game(&arguments.get::<String>("game")?)?),
        "records" => text(&record_file::list(&arguments.bytes("file")?)?),
        "reveal" => text(&Reveal::of(&game_in(arguments)?)),
        "review" => text(&Review::of(&game_in(arguments)?, arguments.get("seat")?)?),
        "real_state" => text(&real_game()?.state(VOCABULARY)?),
        "real_hint" => text(&real_game()?.hint(VOCABULARY)?),
        "real_review" => text(&real_game()?.review(VOCABULARY)?),
        _ => refuse!("a table has no method `{method}`"),
    };
    Ok(reply)
}

fn change(method: &str, arguments: &Arguments) -> Result<Update, PartyError> {
    let mut party = party_in(arguments)?;
    let already_finished = (!party.is_in_mid_game()).then_some(party.game());
    match method {
        "sit" => {
            party.sit(&arguments.get::<String>("name")?, arguments.get("player")?)?;
        }
        "command" => {
            party.reseed(arguments.seed("seed")?);
            party.apply(&people(&party), &arguments.get("command")?)?;
        }
        "think" => {
            if let Some(turn) = party.bot_turn() {
                party.play(turn.take());
            }
        }
        _ => {}
    }
    Ok(update(party, already_finished))
}

/// Lets the quick bots answer. `already_finished` is the number of a game that was over before the call.
fn update(mut party: Party, already_finished: Option<u64>) -> Update {
    party.let_quick_bots_play();
    let people = people(&party);
    let mut finished = None;
    if already_finished != Some(party.game())
        && let Some(game) = party.finished_game()
        && let Some(&first) = people.first()
    {
        finished = Some(StoredGame::write(game, party.seat_of(first)));
    }
    let connected = std::array::from_fn(|player| people.contains(&player));
    Update {
        table: StoredTable::write(&party),
        state: party.state(&people, connected),
        thinking: party.bot_turn().is_some(),
        finished,
    }
}

/// One game that cannot be read must not hide the others, so it is `None`.
fn results(games: &[String]) -> Vec<Option<GameResult>> {
    let result = |stored: &String| {
        let stored = StoredGame::read(stored).ok()?;
        stored.game.result(stored.seat).ok()
    };
    games.iter().map(result).collect()
}

fn past_game(stored: &str) -> Result<PastGame, InputError> {
    let StoredGame { game, seat, .. } = StoredGame::read(stored)?;
    Ok(PastGame {
        result: game.result(seat)?,
        reveal: game.reveal(seat)?,
        replay: game.replay(seat, &ROSTER),
        bots: game.bots,
    })
}

fn people(party: &Party) -> Vec<usize> {
    let is_person = |&player: &usize| party.is_person(player);
    (0..Seat::COUNT).filter(is_person).collect()
}

fn party_in(arguments: &Arguments) -> Result<Party, InputError> {
    StoredTable::read(&arguments.get::<String>("table")?, ROSTER.clone())
}

fn game_in(arguments: &Arguments) -> Result<Game, InputError> {
    let record: Record = arguments.get::<String>("record")?.parse()?;
    record.replay()
}
