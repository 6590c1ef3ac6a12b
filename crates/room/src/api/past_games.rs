//! A person's finished games, to look back on.

use serde::Serialize;
use zugzwang_env::{Outcome, Seat};

use super::backend::Backend;
use crate::{
    Code, Refusal, Reveal,
    lobby::{KeptGame, Plan, PlayerChoice, Roster},
    names::Names,
};

const GAMES_AT_A_TIME: u32 = 200;

/// One line of a person's past games.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(super) struct GameSummary {
    id: i64,
    /// In Unix seconds.
    finished_at: i64,
    names: [String; Seat::COUNT],
    outcome: Outcome,
    /// Whether the person got what they played for.
    came_true: bool,
    hand_size: usize,
    practice: bool,
}

/// All of one past game.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(super) struct PastGame {
    /// Where the person sat.
    seat: Seat,
    reveal: Reveal,
    /// The agent at each seat, or none for a person.
    bots: [Option<String>; Seat::COUNT],
    /// Opens a table with the same cards, seat and bots.
    replay: Plan,
}

/// The newest first. One that is damaged is left out, so that it does not hide the others.
pub(super) fn list(
    backend: &impl Backend,
    before: Option<i64>,
) -> Result<Vec<GameSummary>, Refusal> {
    let newest = before.unwrap_or(i64::MAX).saturating_sub(1);
    let games = backend.games(newest, GAMES_AT_A_TIME)?;
    Ok(games.into_iter().flatten().filter_map(summary).collect())
}

pub(super) fn find(backend: &impl Backend, id: i64) -> Result<PastGame, Refusal> {
    let found = backend.games(id, 1)?.pop().transpose()?;
    let Some(kept) = found.filter(|kept| kept.id == id) else {
        return Err(Refusal::new(Code::NotFound, "you have no such game"));
    };
    let game = kept.game.record.replay();
    let game = game.map_err(|error| error.at("this game is damaged"))?;
    Ok(PastGame {
        seat: kept.seat,
        replay: replay(&kept, backend.roster()),
        reveal: Reveal::named(&game, &Names::given(Some(kept.seat), kept.game.names)),
        bots: kept.game.bots,
    })
}

fn summary(kept: KeptGame) -> Option<GameSummary> {
    let game = kept.game.record.replay().ok()?;
    let outcome = game.outcome()?;
    Some(GameSummary {
        id: kept.id,
        finished_at: kept.finished_at,
        names: kept.game.names,
        outcome,
        came_true: game.standing(kept.seat).objective.outcome(kept.seat) == outcome,
        hand_size: game.deal().hand_size().get(),
        practice: kept.game.practice,
    })
}

/// The default opponent takes the places of the other people.
fn replay(KeptGame { seat, game, .. }: &KeptGame, roster: &Roster) -> Plan {
    let choice = |player: usize| {
        let at = seat.after(player).index();
        if player == 0 {
            let name = game.names[at].clone();
            return PlayerChoice::Person { name };
        }
        let agent = game.bots[at].clone().filter(|agent| roster.has(agent));
        PlayerChoice::Bot { agent }
    };
    Plan {
        players: std::array::from_fn(choice),
        seat: Some(*seat),
        replay: Some(game.record.to_string()),
        ..Plan::default()
    }
}
