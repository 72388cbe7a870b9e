//! Opens connections, and creates and checks the schema.

use std::fs::File;
use std::io::{self, Read};
use std::path::{self, Path};
use std::time::Duration;

use genolit_core::{PaperAlias, PaperStatus};
use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use crate::Error;

/// The version of the schema, which an index stores as SQLite's `user_version`.
pub const SCHEMA_VERSION: i32 = 2;
/// The first version whose associations have an attribution and a mechanism.
pub(crate) const MECHANISM_VERSION: i32 = 2;
const UPGRADE_FROM_VERSION_1: &str = "
    ALTER TABLE associations ADD COLUMN attribution TEXT;
    ALTER TABLE associations ADD COLUMN mechanism TEXT;";
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"GLIT");
const SQLITE_MAGIC: [u8; 16] = *b"SQLite format 3\0";
const BUSY_TIMEOUT: Duration = Duration::from_secs(60);
const WRITER_CACHE_KIB: i32 = 64 << 10;

/// Whether `path` is a regular file that starts as an SQLite database does.
///
/// Call it before opening the index: on Unix, closing any descriptor of a file releases the locks
/// that the process holds on it.
pub fn is_index_file(path: &Path) -> bool {
    let mut header = [0; SQLITE_MAGIC.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut header)).is_ok()
        && header == SQLITE_MAGIC
}

pub(crate) fn open_for_reading(path: &Path) -> Result<Connection, Error> {
    path.metadata()?;
    // Write access, where the file allows it, lets SQLite recover after a killed writer.
    let connection = open_connection(path)?;
    connection.pragma_update(None, "query_only", true)?;
    check_schema(&connection)?;
    Ok(connection)
}

/// Opens the index at `path` with write-ahead logging, creates it if the file is absent or empty,
/// and upgrades it if its schema is older.
pub(crate) fn open_for_writing(path: &Path) -> Result<Connection, Error> {
    if !path.exists() {
        // SQLite's own error does not name the cause, such as a missing directory.
        File::options().append(true).create(true).open(path)?;
    } else if path.metadata()?.len() == 1 {
        // SQLite treats a file of one byte as empty, and would overwrite it.
        return Err(Error::NotAnIndex);
    }
    let mut connection = open_connection(path)?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    if !transaction.prepare("SELECT 1 FROM sqlite_schema")?.exists([])? {
        transaction.execute_batch(include_str!("schema.sql"))?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", SCHEMA_VERSION)?;
    }
    if check_schema(&transaction)? < MECHANISM_VERSION {
        transaction.execute_batch(UPGRADE_FROM_VERSION_1)?;
        transaction.pragma_update(None, "user_version", SCHEMA_VERSION)?;
    }
    transaction.commit()?;
    connection.pragma_update(None, "journal_mode", "WAL")?;
    connection.pragma_update(None, "cache_size", -WRITER_CACHE_KIB)?;
    connection.set_prepared_statement_cache_capacity(64);
    Ok(connection)
}

/// Moves the write-ahead log into the main file. Unless another connection is open, it also ends
/// write-ahead logging, under which a reader needs write access to the directory.
pub(crate) fn close_after_writing(connection: Connection) -> Result<(), Error> {
    connection.busy_timeout(Duration::ZERO)?;
    connection.pragma_update(None, "wal_checkpoint", "TRUNCATE")?;
    match connection.pragma_update(None, "journal_mode", "DELETE").map_err(Error::from) {
        Err(Error::Locked) => Ok(()),
        result => result,
    }
}

fn open_connection(path: &Path) -> Result<Connection, Error> {
    if path.is_dir() {
        return Err(io::Error::from(io::ErrorKind::IsADirectory).into());
    } else if !path.is_file() {
        return Err(Error::NotAnIndex);
    }
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    // SQLite gives the relative names `:memory:` and `file:…` other meanings.
    let connection = Connection::open_with_flags(path::absolute(path)?, flags)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.pragma_update(None, "trusted_schema", false)?;
    Ok(connection)
}

/// Returns the version of the schema, if this release can read it.
pub(crate) fn check_schema(connection: &Connection) -> Result<i32, Error> {
    let read_pragma = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    match (read_pragma("application_id")?, read_pragma("user_version")?) {
        (APPLICATION_ID, version @ 1..=SCHEMA_VERSION) => Ok(version),
        (APPLICATION_ID, actual) => {
            Err(Error::UnsupportedVersion { actual, supported: SCHEMA_VERSION })
        }
        _ => Err(Error::NotAnIndex),
    }
}

pub(crate) fn encode_alias(alias: PaperAlias) -> i64 {
    alias.to_bits().cast_signed()
}

/// The inverse of [`encode_alias`], up to the bits of a hash that it drops.
pub(crate) fn decode_alias(value: i64) -> Option<PaperAlias> {
    use PaperAlias::{Content, Doi, LocalId, LocalIdAndText, Pmcid, Pmid};
    let (hash, number) = (value.cast_unsigned(), value as u32);
    [Pmid(number), Pmcid(number), Doi(hash), LocalIdAndText(hash), LocalId(hash), Content(hash)]
        .into_iter()
        .find(|&alias| encode_alias(alias) == value)
}

pub(crate) fn encode_status(status: PaperStatus) -> &'static str {
    match status {
        PaperStatus::Current => "current",
        PaperStatus::Replaced => "replaced",
        PaperStatus::Deleted => "deleted",
        PaperStatus::Retracted => "retracted",
    }
}

/// Encodes `values` as one bound parameter, which a statement reads with `json_each`.
pub(crate) fn encode_list(values: &[impl serde::Serialize]) -> String {
    serde_json::to_string(values).expect("strings and numbers are valid JSON")
}
