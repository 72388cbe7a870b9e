use std::io;

use genolit_core::BoxError;
use rusqlite::ErrorCode;

/// Why an index could not be read or written. The messages do not repeat the index's path.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file could not be opened.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is not an SQLite database, or is another application's.
    #[error("the file is not a genolit index; `genolit index` writes one")]
    NotAnIndex,
    /// The file has a schema that this release does not know.
    #[error(
        "the index has schema version {actual}, and this release reads {supported}; upgrade genolit"
    )]
    UnsupportedVersion {
        /// The file's version.
        actual: i32,
        /// The latest version that this release reads.
        supported: i32,
    },
    /// Another connection held a lock until the timeout.
    #[error("the index is locked by another process")]
    Locked,
    /// A write failed for lack of space.
    #[error("the disk is full")]
    DiskFull,
    /// The file's content is invalid.
    #[error("the index is corrupt: {0}")]
    Corrupt(String),
    /// A query is empty or too long.
    #[error("{0}")]
    InvalidQuery(String),
    /// Any other error of SQLite.
    #[error(transparent)]
    Database(BoxError),
}

#[doc(hidden)]
impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::NotAnIndex,
            Some(ErrorCode::DatabaseBusy) => Self::Locked,
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            Some(ErrorCode::DatabaseCorrupt) => Self::Corrupt(error.to_string()),
            _ => Self::Database(error.to_string().into()),
        }
    }
}
