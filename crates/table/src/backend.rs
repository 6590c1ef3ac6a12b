//! The server's tables and finished games, as one client may reach them.

use std::sync::Arc;

use axum::{
    RequestPartsExt,
    extract::{FromRequestParts, Path},
    http::request::Parts,
};
use serde::Deserialize;
use zugzwang_files::InputError;
use zugzwang_room::{
    Code, Refusal,
    api::{Admission, Backend, MoveRequest, SitRequest, TableState},
    lobby::{Command, KeptGame, Lobby, Plan, Roster},
};

use crate::{
    client::Client,
    live_table::LiveTable,
    reply::{Refused, no_such_page},
    secret::Digest,
    tables::Tables,
};

/// What a handler knows of a request, but for its body.
pub(crate) struct Caller {
    pub tables: Arc<Tables>,
    pub client: Client,
    pub address: Address,
}

/// The table and the request that a path names. Either is empty if its route has none.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Address {
    id: String,
    pub name: String,
}

impl FromRequestParts<Arc<Tables>> for Caller {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, tables: &Arc<Tables>) -> Result<Self, Refused> {
        let Ok(Path(address)) = parts.extract().await else {
            return Err(no_such_page().await);
        };
        Ok(Self {
            tables: tables.clone(),
            client: parts.extensions.remove().expect("the guard names it"),
            address,
        })
    }
}

impl Backend for Caller {
    fn roster(&self) -> &Roster {
        &self.tables.services.roster
    }

    fn open(&mut self, plan: &Plan) -> Result<Admission, Refusal> {
        let rates = &self.tables.services.rates;
        rates.new_tables.spend(&self.client.address)?;
        let (live, tokens) = self.tables.open(plan)?;
        Ok(self.admit(&live, tokens))
    }

    fn state(&mut self) -> Result<TableState, Refusal> {
        Ok(self.table()?.state(&self.client.tokens))
    }

    fn sit(&mut self, request: &SitRequest) -> Result<Admission, Refusal> {
        let live = self.table()?;
        let token = live.change(|table| table.sit(request, &self.client.tokens))?;
        Ok(self.admit(&live, vec![token]))
    }

    fn move_here(&mut self, request: &MoveRequest) -> Result<Admission, Refusal> {
        let live = self.table()?;
        let tokens = live.change(|table| {
            let (tokens, moved) = table.move_here(request, &self.client.tokens)?;
            for games in &moved {
                self.tables.services.store.bring(games)?;
            }
            Ok(tokens)
        })?;
        Ok(self.admit(&live, tokens))
    }

    fn apply(&mut self, command: &Command) -> Result<TableState, Refusal> {
        let tokens = &self.client.tokens;
        let live = self.table()?;
        live.change(|table| {
            // Tokens are checked inside the change, so that none is used after its seat has gone.
            let yours = table.players_of(tokens);
            match command {
                Command::Chat { player, .. } | Command::Rename { player, .. } => {
                    if let Some(token) = table.token(*player).filter(|_| yours.contains(player)) {
                        self.tables.services.rates.chat.spend(token)?;
                    }
                }
                Command::Deal(_) => {
                    if let Some(seed) = self.tables.fresh_seed()? {
                        table.lobby.reseed(seed);
                    }
                }
                _ => {}
            }
            table.apply(&yours, command)
        })?;
        live.note_life(tokens);
        Ok(live.state(tokens))
    }

    fn lobby(&self) -> Result<(Lobby, Vec<usize>), Refusal> {
        let table = self.table()?.table();
        Ok((table.lobby.clone(), table.players_of(&self.client.tokens)))
    }

    fn games(&self, newest: i64, count: u32) -> Result<Vec<Result<KeptGame, InputError>>, Refusal> {
        let Some(history_key) = self.client.tokens.first() else {
            let message = "past games are shown only for a history key";
            return Err(Refusal::new(Code::Forbidden, message));
        };
        self.tables.services.store.games(history_key, newest, count)
    }
}

impl Caller {
    pub(crate) fn table(&self) -> Result<Arc<LiveTable>, Refusal> {
        self.tables.find(&self.address.id)
    }

    fn admit(&mut self, live: &LiveTable, tokens: Vec<String>) -> Admission {
        let held = &mut self.client.tokens;
        held.extend(tokens.iter().map(|token| Digest::of(token)));
        live.note_life(held);
        let state = live.state(held);
        Admission { tokens, state }
    }
}
