//! The interface between the archive reader and each archive format.

use std::path::{Component, Path};
use std::sync::Arc;

use crate::common::text::truncate_text;
use crate::error::ReadError;
use crate::files;
use crate::read::input::Input;

const MAX_NAME_BYTES: usize = 200;

/// The names of members that can be read in any order.
pub(crate) struct Batch {
    pub(crate) names: Vec<String>,
    /// Whether `names` has all the members of their directories.
    pub(crate) is_complete: bool,
}

/// The members of one archive.
pub(crate) trait MemberSource: Send {
    /// Advances to the next members for which [`is_listed`] is true.
    fn read_batch(&mut self, input: &mut Input) -> Option<Result<Batch, ReadError>>;

    /// Returns the content of the member at `index` in the current batch.
    fn read_member(&mut self, index: usize) -> Result<Arc<[u8]>, ReadError>;
}

/// Returns whether the member is read, or is a brat file, which is an error if it is needed.
pub(super) fn is_listed(name: &str) -> bool {
    let path = Path::new(name);
    let is_hidden = |part| matches!(part, Component::Normal(name) if files::is_hidden(name));
    !path.components().any(is_hidden)
        && (files::may_hold_papers(path) || files::extension(path) == "ann")
}

pub(super) fn report_unsupported(format: &'static str) -> ReadError {
    ReadError::Unsupported { format, advice: "unpack the archive first" }
}

pub(super) fn report_large_member() -> ReadError {
    report_unsupported("a very large file in an archive")
}

pub(super) fn wrap_member_error(name: &str, cause: ReadError) -> ReadError {
    ReadError::InMember { name: truncate_text(name, MAX_NAME_BYTES).into(), cause: Box::new(cause) }
}
