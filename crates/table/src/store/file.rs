//! Opening the data file: making a new one, and refusing one that is not ours or is too new.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{Connection, ErrorCode, OpenFlags};
use zugzwang_files::{InputError, refuse};

/// "ZUGZ", which marks an SQLite file as a table's.
const APPLICATION_ID: i32 = 0x5a55_475a;
/// Version 1 has the same columns, and a table of it is brought up to date as it is read.
const VERSION: i32 = 2;
/// In bytes: one page of the least size.
const SMALLEST_DATABASE: u64 = 512;

/// How long another program may hold the file up.
pub(super) const PATIENCE: Duration = Duration::from_secs(2);

const SCHEMA: &str = "
    CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        changed_at INTEGER NOT NULL,
        under_way INTEGER NOT NULL,
        state TEXT NOT NULL
    );
    CREATE INDEX tables_by_age ON tables (changed_at, under_way);
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        finished_at INTEGER NOT NULL,
        game TEXT NOT NULL
    );
    CREATE TABLE histories (
        history_key TEXT NOT NULL,
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        PRIMARY KEY (history_key, game)
    );
    CREATE INDEX histories_by_game ON histories (game);
";

/// The file at `path`, closed to other servers, or for `None` a database in memory.
pub(super) fn open(path: Option<&Path>) -> Result<Connection, InputError> {
    let Some(path) = path else {
        return prepare(Connection::open_in_memory().map_err(explain)?);
    };
    open_file(path).map_err(|error| error.at(path.display()))
}

fn open_file(path: &Path) -> Result<Connection, InputError> {
    let cannot_make = |error| InputError::new(format_args!("{error}; name another with --data"));
    let path = create_if_missing(path).map_err(cannot_make)?;
    let metadata = fs::metadata(&path).map_err(cannot_make)?;
    // SQLite would take a file of one byte for an empty one, and write over it.
    if !metadata.is_file() || (1..SMALLEST_DATABASE).contains(&metadata.len()) {
        return Err(not_ours());
    }
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    prepare(Connection::open_with_flags(path, flags).map_err(explain)?)
}

/// Returns the absolute path, in which SQLite finds none of its special names.
fn create_if_missing(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut options = fs::OpenOptions::new();
    options.write(true).create_new(true);
    // It holds every hand of every game in progress.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.open(&path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
        _ => Ok(path),
    }
}

fn prepare(connection: Connection) -> Result<Connection, InputError> {
    // A server that was just stopped may take a moment to let go.
    connection.busy_timeout(PATIENCE).map_err(explain)?;

    let number = |query| {
        connection
            .query_row(query, [], |row| row.get::<_, i32>(0))
            .map_err(explain)
    };
    let application_id = number("PRAGMA application_id")?;
    let version = number("PRAGMA user_version")?;
    let is_empty = application_id == 0 && number("SELECT count(*) FROM sqlite_schema")? == 0;
    if !is_empty && application_id != APPLICATION_ID {
        return Err(not_ours());
    }
    if version > VERSION {
        refuse!("it has format version {version}, from a newer Zugzwang; upgrade to open it");
    }

    // Each commit waits for the disk, and so outlasts a power cut. A Mac needs `fullfsync` for that.
    let mut statements = String::from(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;",
    );
    // Tables are also held in memory, so a second server on the same file would undo our moves. Any
    // connection to a file in WAL mode keeps out an exclusive one, so we ask for that once. The read
    // comes first, or SQLite would never share the file again, and a backup could not read it.
    statements +=
        "SELECT count(*) FROM sqlite_schema; PRAGMA locking_mode = EXCLUSIVE; BEGIN IMMEDIATE;";
    if is_empty {
        statements += SCHEMA;
        statements += &format!("PRAGMA application_id = {APPLICATION_ID};");
    }
    // Always written, so that a file that cannot be written is refused now.
    statements += &format!("PRAGMA user_version = {VERSION}; COMMIT;");
    statements += "PRAGMA locking_mode = NORMAL; SELECT count(*) FROM sqlite_schema;";
    connection.execute_batch(&statements).map_err(explain)?;
    Ok(connection)
}

/// Moves all that was committed from SQLite's log into the file itself, and empties the log.
/// Returns false if another program was still reading the log after `patience`.
pub(super) fn empty_log(connection: &Connection, patience: Duration) -> rusqlite::Result<bool> {
    connection.busy_timeout(patience)?;
    let is_busy = connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0));
    connection.busy_timeout(PATIENCE)?;
    is_busy.map(|is_busy: bool| !is_busy)
}

fn not_ours() -> InputError {
    InputError::new("it is not a table's data file, and is left as it is; name another with --data")
}

fn explain(error: rusqlite::Error) -> InputError {
    match error.sqlite_error_code() {
        Some(ErrorCode::NotADatabase) => not_ours(),
        Some(ErrorCode::DatabaseBusy) => InputError::new(
            "another `zugzwang play` is using it, or some other program has it open; \
             go to that table, stop it, or name another file with --data",
        ),
        _ => InputError::new(format_args!("{error}; name another with --data")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_commit_waits_for_the_disk() {
        let folder = tempfile::tempdir().unwrap();
        let connection = open(Some(&folder.path().join("tables"))).unwrap();
        let setting = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        // SQLite's number for FULL.
        assert_eq!(setting("synchronous"), Ok(2));
        assert_eq!(setting("fullfsync"), Ok(1));
    }
}
