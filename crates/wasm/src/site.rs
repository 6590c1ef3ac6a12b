//! What stands in for the server, where the table's page has none.
//!
//! Nothing is kept here. The page sends what it has stored along with each request, so any worker
//! can answer. Every person at such a table is on the one device.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};
use zugzwang_env::{Seed, Vocabulary};
use zugzwang_files::InputError;
use zugzwang_room::{
    Code, Refusal,
    api::{self, Admission, Backend, Invitation, MoveRequest, SitRequest, TableState},
    json::{Arguments, text},
    lobby::{Command, KeptGame, Lobby, Plan, Roster},
};

use crate::stored::{self, StoredGame, StoredTable};

static ROSTER: LazyLock<Arc<Roster>> =
    LazyLock::new(|| Arc::new(Roster::new(None, Vocabulary::default())));

/// The browser's storage, as `site/transport.js` sent it.
struct Storage {
    /// That of the table that is asked about, or else one for a new table.
    id: String,
    table: Option<String>,
    /// The latest first.
    games: Vec<ListedGame>,
    seed: Seed,
    changes: Changes,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ListedGame {
    id: i64,
    finished_at: i64,
    text: String,
}

/// What the page must store after a request.
#[derive(Default, Serialize)]
struct Changes {
    table: Option<String>,
    finished: Option<String>,
}

/// The reply to one of the page's requests, or its refusal, and then the changes.
pub(crate) fn answer(arguments: &Arguments) -> Result<String, InputError> {
    let mut storage = Storage {
        id: arguments.get("id")?,
        table: arguments.get("table")?,
        games: arguments.get("games")?,
        seed: arguments.seed("seed")?,
        changes: Changes::default(),
    };
    let name: String = arguments.get("name")?;
    let reply = api::answer(&mut storage, &name, &arguments.bytes("body")?);
    Ok(text(&(reply, storage.changes)))
}

impl Backend for Storage {
    fn roster(&self) -> &Roster {
        &ROSTER
    }

    fn open(&mut self, plan: &Plan) -> Result<Admission, Refusal> {
        let lobby = Lobby::open(plan, ROSTER.clone(), self.seed)?;
        Ok(admit(self.keep(lobby, None)))
    }

    /// There is no clock here to wake a bot that searches, so one takes a turn at each look.
    fn state(&mut self) -> Result<TableState, Refusal> {
        self.change(|lobby| {
            if let Some(turn) = lobby.bot_turn() {
                lobby.play(turn.take());
            }
            Ok(())
        })
    }

    fn sit(&mut self, request: &SitRequest) -> Result<Admission, Refusal> {
        let state = self.change(|lobby| {
            let known = lobby.person_called(&request.name);
            let returning = known.filter(|&player| lobby.place_of(player).is_none());
            let place = request.place.or(lobby.open_places().next());
            lobby.arrive(&request.name, returning, place).map(drop)
        });
        state.map(admit)
    }

    fn move_here(&mut self, _: &MoveRequest) -> Result<Admission, Refusal> {
        let message = "this page has no server, so its seats stay on the one device";
        Err(Refusal::new(Code::Forbidden, message))
    }

    fn apply(&mut self, command: &Command) -> Result<TableState, Refusal> {
        let seed = self.seed;
        self.change(|lobby| {
            lobby.reseed(seed);
            lobby.apply(&people(lobby), command)
        })
    }

    fn lobby(&self) -> Result<(Lobby, Vec<usize>), Refusal> {
        let Some(table) = &self.table else {
            let message = "there is no such table in this browser; open a new one";
            return Err(Refusal::new(Code::NotFound, message));
        };
        let StoredTable { lobby } = stored::read("table", table)?;
        let lobby = Lobby::restore(lobby, ROSTER.clone())
            .map_err(|error| stored::damaged("table", error))?;
        let yours = people(&lobby);
        Ok((lobby, yours))
    }

    fn games(&self, newest: i64, count: u32) -> Result<Vec<Result<KeptGame, InputError>>, Refusal> {
        let read = |listed: &ListedGame| {
            let StoredGame { game, seat } = stored::read("game", &listed.text)?;
            let ListedGame {
                id, finished_at, ..
            } = *listed;
            Ok(KeptGame {
                id,
                finished_at,
                seat,
                game,
            })
        };
        let listed = self.games.iter().filter(|listed| listed.id <= newest);
        Ok(listed.take(count as usize).map(read).collect())
    }
}

impl Storage {
    fn change(
        &mut self,
        change: impl FnOnce(&mut Lobby) -> Result<(), Refusal>,
    ) -> Result<TableState, Refusal> {
        let (before, _) = self.lobby()?;
        let mut lobby = before.clone();
        change(&mut lobby)?;
        Ok(self.keep(lobby, Some(&before)))
    }

    /// Lets the quick bots answer, and notes what to store.
    fn keep(&mut self, mut lobby: Lobby, before: Option<&Lobby>) -> TableState {
        lobby.let_quick_bots_play();
        let people = people(&lobby);
        self.changes.table = Some(stored::write(StoredTable {
            lobby: lobby.save(),
        }));
        let seat = people.iter().find_map(|&player| lobby.seat_of(player));
        if let (Some(game), Some(seat)) = (lobby.finished_since(before).cloned(), seat) {
            self.changes.finished = Some(stored::write(StoredGame { game, seat }));
        }
        TableState {
            id: self.id.clone(),
            invitation: Invitation::default(),
            spectators: 0,
            stand_in_after: None,
            lobby: lobby.state(&people, &people),
        }
    }
}

/// Every seat is on this device, so there is nothing for a token to prove.
fn admit(state: TableState) -> Admission {
    let tokens = vec!["here".into()];
    Admission { tokens, state }
}

fn people(lobby: &Lobby) -> Vec<usize> {
    lobby.people().collect()
}
