//! The data file: every table as it stands, and the games that people have finished.

mod file;

use std::{
    path::Path,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, SystemTime},
};

use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::de::DeserializeOwned;
use zugzwang_env::Seat;
use zugzwang_files::InputError;
use zugzwang_room::{
    Code, Refusal,
    json::text,
    lobby::{FinishedGame, KeptGame},
};

use crate::{
    admission::MovedGames,
    hosted_table::{HostedTable, SavedTable},
    limits::Limits,
    lock,
    secret::Digest,
};

/// In a full file, even a game under way makes way once it has been left for this long.
const ABANDONED_AFTER: Duration = Duration::from_secs(90 * 24 * 60 * 60);

pub(crate) struct Store {
    /// None once it is closed.
    connection: Mutex<Option<Connection>>,
    /// Whether SQLite's log may hold what the file itself lacks.
    has_log: AtomicBool,
    /// Whether the last write failed. The host is told when that starts, and not at each retry.
    is_failing: AtomicBool,
    report: fn(&str),
    limits: Limits,
}

impl Store {
    /// With no `path`, everything is kept in memory.
    pub(crate) fn open(
        path: Option<&Path>,
        limits: Limits,
        report: fn(&str),
    ) -> Result<Self, InputError> {
        Ok(Self {
            connection: Mutex::new(Some(file::open(path)?)),
            has_log: AtomicBool::new(true),
            is_failing: AtomicBool::new(false),
            report,
            limits,
        })
    }

    /// Brings the one file up to date, so that a copy of it lacks nothing.
    pub(crate) fn settle(&self) {
        if self.has_log.swap(false, Ordering::SeqCst) {
            // Moves must not wait for a backup that is under way.
            let settled = self.with(|connection| file::empty_log(connection, Duration::ZERO));
            if !settled.unwrap_or(false) {
                self.has_log.store(true, Ordering::SeqCst);
            }
        }
    }

    /// Leaves everything in the one file. Whatever is asked afterwards is refused.
    pub(crate) fn close(&self) {
        let mut connection = lock(&self.connection);
        let emptied = connection
            .take()
            .map(|connection| file::empty_log(&connection, file::PATIENCE));
        if !matches!(emptied, None | Some(Ok(true))) {
            (self.report)(
                "the latest moves are still in the data file's `-wal` file; keep the two together",
            );
        }
    }

    /// Does `work` on the file, and tells the host if that has started to fail.
    fn with<T>(
        &self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Refusal> {
        let mut connection = lock(&self.connection);
        let Some(connection) = connection.as_mut() else {
            return Err(Refusal::new(Code::Busy, "the server is stopping"));
        };
        work(connection).map_err(|error| {
            let cause = format!("cannot use the data file: {error}");
            if !self.is_failing.swap(true, Ordering::SeqCst) {
                (self.report)(&cause);
            }
            Refusal::failed(cause)
        })
    }

    /// Stores a new table, if there is room for it. An old one makes way only if `let_go` agrees.
    pub(crate) fn add(
        &self,
        id: &str,
        table: &HostedTable,
        let_go: impl Fn(&str) -> bool,
    ) -> Result<(), Refusal> {
        if !self.with(|connection| self.make_room(connection, let_go))? {
            let message =
                "the server's data file has all the tables that it can take; try again later";
            return Err(Refusal::new(Code::Busy, message));
        }
        self.save(id, table, table.lobby.finished_since(None))
    }

    /// Stores `table`, and with it any game that has just finished there: both or neither.
    pub(crate) fn save(
        &self,
        id: &str,
        table: &HostedTable,
        just_finished: Option<&FinishedGame>,
    ) -> Result<(), Refusal> {
        let state = text(&table.save());
        self.with(|connection| {
            let transaction = connection.transaction()?;
            transaction
                .prepare_cached(
                    "INSERT INTO tables VALUES (?1, ?2, ?3, ?4)
                     ON CONFLICT DO UPDATE SET changed_at = ?2, under_way = ?3, state = ?4",
                )?
                .execute(params![id, now(), table.is_under_way(), state])?;
            if let Some(game) = just_finished {
                self.add_game(&transaction, table, game)?;
            }
            transaction.commit()
        })?;
        self.has_log.store(true, Ordering::SeqCst);
        self.is_failing.store(false, Ordering::SeqCst);
        Ok(())
    }

    pub(crate) fn table(&self, id: &str) -> Result<Option<SavedTable>, Refusal> {
        self.with(|connection| {
            let mut query = connection.prepare_cached("SELECT state FROM tables WHERE id = ?1")?;
            query.query_row([id], |row| from_json(row, 0)).optional()
        })
    }

    /// At most `count` of the games kept under `history_key`, from the id `newest` back.
    pub(crate) fn games(
        &self,
        history_key: &Digest,
        newest: i64,
        count: u32,
    ) -> Result<Vec<Result<KeptGame, InputError>>, Refusal> {
        let kept_game = |row: &Row| {
            let seat: u8 = row.get(2)?;
            let (id, finished_at) = (row.get(0)?, row.get(1)?);
            let seat = Seat::ALL[0].after(seat.into());
            let game = from_json(row, 3)
                .map_err(|error| InputError::new(error).at("this game is damaged"));
            Ok(game.map(|game| KeptGame {
                id,
                finished_at,
                seat,
                game,
            }))
        };
        self.with(|connection| {
            let mut query = connection.prepare_cached(
                "SELECT id, finished_at, seat, games.game FROM histories JOIN games ON id = histories.game
                 WHERE history_key = ?1 AND histories.game <= ?2 ORDER BY histories.game DESC LIMIT ?3",
            )?;
            let wanted = params![history_key.as_str(), newest, count];
            query.query_map(wanted, kept_game)?.collect()
        })
    }

    /// Lists a person's finished games in their new browser too.
    pub(crate) fn bring(&self, games: &MovedGames) -> Result<(), Refusal> {
        let MovedGames { from, to, names } = games;
        self.with(|connection| {
            connection.execute(
                "INSERT OR IGNORE INTO histories
                 SELECT ?2, games.id, name.key FROM histories JOIN games ON games.id = histories.game,
                     json_each(iif(json_valid(games.game), games.game, NULL), '$.names') AS name
                 WHERE history_key = ?1 AND name.value IN (SELECT value FROM json_each(?3))
                     AND games.game -> 'bots' ->> name.key IS NULL",
                params![from.as_str(), to.as_str(), text(names)],
            )?;
            Ok(())
        })
    }

    fn add_game(
        &self,
        connection: &Connection,
        table: &HostedTable,
        game: &FinishedGame,
    ) -> rusqlite::Result<()> {
        let keepers = table.history_keys();
        if keepers.is_empty() {
            return Ok(());
        }
        connection
            .prepare_cached("INSERT INTO games (finished_at, game) VALUES (?1, ?2)")?
            .execute(params![now(), text(game)])?;
        let id = connection.last_insert_rowid();
        for (seat, history_key) in keepers {
            // People who shared a device share its list, which shows the game from the first one's seat.
            connection
                .prepare_cached("INSERT OR IGNORE INTO histories VALUES (?1, ?2, ?3)")?
                .execute(params![history_key.as_str(), id, seat.index() as u8])?;
        }
        connection
            .prepare_cached("DELETE FROM games WHERE id <= ?1")?
            .execute([id - self.limits.stored_games as i64])?;
        Ok(())
    }

    /// In a full file, drops the table that has rested longest, of those that nobody would miss.
    /// Returns whether there is room now.
    fn make_room(
        &self,
        connection: &Connection,
        let_go: impl Fn(&str) -> bool,
    ) -> rusqlite::Result<bool> {
        let count: i64 =
            connection.query_row("SELECT count(*) FROM tables", [], |row| row.get(0))?;
        if count < self.limits.stored_tables as i64 {
            return Ok(true);
        }
        let ago = |rest: Duration| now() - rest.as_secs() as i64;
        let mut query = connection.prepare_cached(
            "SELECT id FROM tables WHERE changed_at <= ?1 AND (NOT under_way OR changed_at <= ?2)
             ORDER BY changed_at",
        )?;
        let times = [ago(self.limits.rest_between_games), ago(ABANDONED_AFTER)];
        for id in query.query_map(times, |row| row.get::<_, String>(0))? {
            let id = id?;
            if let_go(&id) {
                connection.execute("DELETE FROM tables WHERE id = ?1", [id])?;
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn from_json<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    let text: String = row.get(column)?;
    serde_json::from_str(&text).map_err(|error| {
        rusqlite::Error::FromSqlConversionFailure(column, rusqlite::types::Type::Text, error.into())
    })
}

/// In Unix seconds.
fn now() -> i64 {
    let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    since_1970.as_secs() as i64
}
