//! The server's tables and finished games, as one client may reach them.

use zugzwang_files::InputError;
use zugzwang_room::{
    Code, Refusal,
    api::{Admission, Backend, SitRequest, TableState, Ticket},
    lobby::{Command, KeptGame, Lobby, Plan, Roster},
};

use crate::{client::Client, live_table::LiveTable, secret::Digest, tables::Tables};

pub(crate) struct Caller<'a> {
    pub tables: &'a Tables,
    pub client: Client,
    /// The table that is asked about, if any.
    pub id: String,
}

impl Backend for Caller<'_> {
    fn roster(&self) -> &Roster {
        &self.tables.services.roster
    }

    fn open(&mut self, plan: &Plan) -> Result<Admission, Refusal> {
        let rates = &self.tables.services.rates;
        rates.new_tables.spend(&self.client.address)?;
        let (live, tickets) = self.tables.open(plan)?;
        Ok(self.admit(&live, tickets))
    }

    fn state(&mut self) -> Result<TableState, Refusal> {
        Ok(self.tables.find(&self.id)?.state(&self.client.tokens))
    }

    fn sit(&mut self, request: &SitRequest) -> Result<Admission, Refusal> {
        let live = self.tables.find(&self.id)?;
        let ticket = live.change(|table| table.sit(request, &self.client.tokens))?;
        live.note_life(&[Digest::of(&ticket.token)]);
        Ok(self.admit(&live, vec![ticket]))
    }

    fn apply(&mut self, command: &Command) -> Result<TableState, Refusal> {
        let tokens = &self.client.tokens;
        let live = self.tables.find(&self.id)?;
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
        let table = self.tables.find(&self.id)?.table();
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

impl Caller<'_> {
    fn admit(&mut self, live: &LiveTable, tickets: Vec<Ticket>) -> Admission {
        let tokens = &mut self.client.tokens;
        tokens.extend(tickets.iter().map(|ticket| Digest::of(&ticket.token)));
        let state = live.state(tokens);
        Admission { tickets, state }
    }
}
