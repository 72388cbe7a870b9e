//! Reads the members of a tar archive sequentially, one directory at a time.

use std::path::Path;
use std::sync::Arc;

use tar::{Header, PaxExtensions};

use super::member::{Batch, MemberSource, is_listed, report_large_member, wrap_member_error};
use crate::common::text::to_single_line;
use crate::error::ReadError;
use crate::groups::find_article_directory;
use crate::limits::MAX_RECORD_BYTES;
use crate::read::input::Input;

const BLOCK_BYTES: usize = 512;
const EXPECTED_MORE_DATA: &str = "more data";
/// The most members of one directory that are held in memory. Their size is bounded by
/// [`MAX_RECORD_BYTES`], plus one member.
const MAX_BATCH_MEMBERS: usize = 256;

/// The bytes of a member, or `None` if it exceeds the record limit.
type Content = Option<Vec<u8>>;
/// A member's name and content.
type Member = (String, Content);

#[derive(Default)]
pub(crate) struct TarMembers {
    /// The contents of the current batch.
    contents: Vec<Option<Arc<[u8]>>>,
    /// What was read after the current batch.
    lookahead: Option<Result<Member, ReadError>>,
    /// Whether `lookahead` is in the directory of the current batch.
    is_directory_split: bool,
    has_ended: bool,
}

impl MemberSource for TarMembers {
    fn read_batch(&mut self, input: &mut Input) -> Option<Result<Batch, ReadError>> {
        let (mut names, mut size) = (Vec::<String>::new(), 0);
        let is_continuation = std::mem::take(&mut self.is_directory_split);
        self.contents.clear();
        while let Some(member) = self.lookahead.take().or_else(|| self.read_listed_file(input)) {
            let is_in_directory = |(name, _): &Member| {
                names.first().is_none_or(|first| {
                    find_article_directory(Path::new(first))
                        == find_article_directory(Path::new(name))
                })
            };
            let is_full = names.len() == MAX_BATCH_MEMBERS || size > MAX_RECORD_BYTES;
            let continues_directory = member.as_ref().is_ok_and(is_in_directory);
            match member {
                Err(error) if names.is_empty() => return Some(Err(error)),
                Ok((name, content)) if continues_directory && !is_full => {
                    size += content.as_ref().map_or(0, Vec::len);
                    names.push(name);
                    self.contents.push(content.map(Arc::from));
                }
                member => {
                    (self.lookahead, self.is_directory_split) = (Some(member), continues_directory);
                    break;
                }
            }
        }
        let is_complete = !is_continuation && !self.is_directory_split;
        (!names.is_empty()).then_some(Ok(Batch { names, is_complete }))
    }

    fn read_member(&mut self, index: usize) -> Result<Arc<[u8]>, ReadError> {
        self.contents[index].clone().ok_or_else(report_large_member)
    }
}

impl TarMembers {
    fn read_listed_file(&mut self, input: &mut Input) -> Option<Result<Member, ReadError>> {
        while !self.has_ended {
            match self.read_next_file(input).transpose()? {
                Ok((name, _)) if !is_listed(&name) => {}
                member => return Some(member),
            }
        }
        None
    }

    /// Returns the name and content of the next regular file.
    fn read_next_file(&mut self, input: &mut Input) -> Result<Option<Member>, ReadError> {
        let (mut long_name, mut is_past_end) = (None, false);
        loop {
            let mut block = Vec::with_capacity(BLOCK_BYTES);
            input.read_bytes(BLOCK_BYTES as u64, &mut block);
            // Zero blocks end an archive, but another may follow in a concatenated file.
            if block.iter().all(|&byte| byte == 0) && (is_past_end || block.len() == BLOCK_BYTES) {
                (is_past_end, self.has_ended) = (true, block.len() < BLOCK_BYTES);
                match self.has_ended {
                    true => return Ok(None),
                    false => continue,
                }
            }
            if block.len() < BLOCK_BYTES {
                return Err(self.report_corruption(input, EXPECTED_MORE_DATA));
            }
            is_past_end = false;
            let header = Header::from_byte_slice(&block);
            let size = header
                .entry_size()
                .map_err(|_| self.report_corruption(input, "a member's header"))?;
            let name = long_name.take().unwrap_or_else(|| header.path_bytes().into_owned());
            let name = String::from_utf8_lossy(&name);
            let name = to_single_line(name.trim_end_matches('\0')).into_owned();
            let content =
                self.read_content(input, size).map_err(|error| wrap_member_error(&name, error))?;
            self.read_content(input, size.wrapping_neg() % BLOCK_BYTES as u64)?;
            match header.entry_type() {
                entry_type if entry_type.is_file() => return Ok(Some((name, content))),
                entry_type if entry_type.is_gnu_longname() => long_name = content,
                entry_type if entry_type.is_pax_local_extensions() => {
                    long_name = content.and_then(|extensions| parse_pax_path(&extensions))
                }
                _ => {}
            }
        }
    }

    fn read_content(&mut self, input: &mut Input, size: u64) -> Result<Content, ReadError> {
        let mut bytes = (size <= MAX_RECORD_BYTES as u64).then(Vec::new);
        let byte_count = match &mut bytes {
            Some(bytes) => input.read_bytes(size, bytes),
            None => input.read_bytes(size, &mut std::io::sink()),
        };
        if byte_count == size {
            Ok(bytes)
        } else {
            Err(self.report_corruption(input, EXPECTED_MORE_DATA))
        }
    }

    fn report_corruption(&mut self, input: &mut Input, expected: &'static str) -> ReadError {
        self.has_ended = true;
        input.take_error();
        ReadError::CorruptArchive { offset: input.raw_byte_count(), expected }
    }
}

fn parse_pax_path(extensions: &[u8]) -> Option<Vec<u8>> {
    let path = PaxExtensions::new(extensions)
        .flatten()
        .find(|extension| extension.key_bytes() == b"path")?;
    Some(path.value_bytes().to_vec())
}
