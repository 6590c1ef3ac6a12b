//! Where tables are kept, and what a device is told of one.

use serde::{Deserialize, Serialize};
use zugzwang_files::InputError;

use crate::{
    Refusal,
    lobby::{Command, KeptGame, Lobby, LobbyState, Plan, Roster},
};

/// The tables and finished games of a server or a browser, as one request finds them. It knows who
/// is asking, and about which table.
pub trait Backend {
    /// The opponents on offer.
    fn roster(&self) -> &Roster;
    /// Opens a table, at which the caller is every person.
    fn open(&mut self, plan: &Plan) -> Result<Admission, Refusal>;
    /// The table as the caller may see it.
    fn state(&mut self) -> Result<TableState, Refusal>;
    /// Gives the caller a place at the table, or has them wait for one.
    fn sit(&mut self, request: &SitRequest) -> Result<Admission, Refusal>;
    /// Makes the caller some people who were on another device.
    fn move_here(&mut self, request: &MoveRequest) -> Result<Admission, Refusal>;
    /// Carries out the caller's command, and lets the quick bots answer.
    fn apply(&mut self, command: &Command) -> Result<TableState, Refusal>;
    /// A copy of the table's lobby, and the players that the caller is there.
    fn lobby(&self) -> Result<(Lobby, Vec<usize>), Refusal>;
    /// At most `count` of the caller's finished games, from the id `newest` back. Any may be damaged.
    fn games(&self, newest: i64, count: u32) -> Result<Vec<Result<KeptGame, InputError>>, Refusal>;
}

/// A table as one device sees it.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct TableState {
    /// Whoever knows it can watch, and take an open seat.
    pub id: String,
    /// How others find it.
    pub invitation: Invitation,
    /// How many are watching.
    pub spectators: usize,
    /// If the person on turn cannot be reached: the seconds until a bot stands in.
    pub stand_in_after: Option<u64>,
    /// Its players and their game.
    #[serde(flatten)]
    pub lobby: LobbyState,
}

/// The link to send to friends.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Invitation {
    /// Empty where there is no server.
    pub url: String,
    /// Whether other devices can reach it. They cannot while the server is on loopback alone.
    pub shareable: bool,
}

/// Asks for a place. The same name from the same browser is the same person, who gets a new token.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct SitRequest {
    /// What the newcomer is called.
    pub name: String,
    /// By default the first that is open. If none is, the host is asked.
    pub place: Option<usize>,
    /// The secret under which a server lists this browser's finished games.
    pub history_key: Option<String>,
}

/// Brings people, and their finished games, to this browser. Their old tokens then open nothing.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct MoveRequest {
    /// Theirs, from the other device.
    pub tokens: Vec<String>,
    /// The secret under which a server lists this browser's finished games.
    pub history_key: String,
}

/// The reply to whoever opens a table or sits down.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Admission {
    /// For each person that the caller now is, the secret to send with each request.
    pub tokens: Vec<String>,
    /// As seen with these tokens, and with any that came with the request.
    pub state: TableState,
}
