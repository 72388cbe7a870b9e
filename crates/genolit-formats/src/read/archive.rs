//! Reads the members of a tar or zip archive, without extracting them to disk.

mod member;
mod tar;
#[cfg(feature = "office")]
mod zip;

use std::collections::VecDeque;
use std::io::Cursor;
use std::path::Path;

use self::member::{MemberSource, report_unsupported, wrap_member_error};
pub(crate) use self::tar::TarMembers;
#[cfg(feature = "office")]
pub(crate) use self::zip::ZipMembers;
use super::input::Input;
use super::source::{ReadContext, RecordResult, RecordSource, RecordStream};
use super::supplements::read_article;
use crate::error::ReadError;
use crate::files;
use crate::format::InputFormat;
use crate::groups::{InputGroup, group_paths};

/// Detects the format of a member, given its name and content, and opens it.
pub(crate) type MemberOpener = fn(&Path, Input, &ReadContext) -> Result<RecordStream, ReadError>;

pub(crate) struct ArchiveReader {
    input: Input,
    members: Box<dyn MemberSource>,
    opener: MemberOpener,
    /// The names in the current batch, and its groups that have not been opened.
    names: Vec<String>,
    groups: VecDeque<InputGroup<usize>>,
    /// The current member and its index.
    member: Option<(RecordStream, usize)>,
}

impl RecordSource for ArchiveReader {
    fn next(&mut self, context: &mut ReadContext) -> Option<RecordResult> {
        loop {
            if let Some((stream, index)) = &mut self.member {
                let (record, name) = (stream.read_record(), &self.names[*index]);
                context.deletions.append(&mut stream.context.deletions);
                for mut warning in stream.context.warnings.drain(..) {
                    warning.location.companion.get_or_insert_with(|| name.clone());
                    context.warnings.push(warning);
                }
                match record {
                    Some(record) => {
                        return Some(record.map_err(|error| wrap_member_error(name, error)));
                    }
                    None => self.member = None,
                }
            }
            let result = match self.groups.pop_front() {
                Some(group) => self.open_group(&group, context),
                None => self.members.read_batch(&mut self.input)?.map(|batch| {
                    let paths: Vec<&Path> = batch.names.iter().map(Path::new).collect();
                    self.groups = group_paths(&paths, |_| batch.is_complete).into();
                    self.names = batch.names;
                }),
            };
            if let Err(error) = result {
                return Some(Err(error));
            }
        }
    }

    fn input_mut(&mut self) -> &mut Input {
        &mut self.input
    }

    fn member_format(&self) -> Option<InputFormat> {
        self.member.as_ref().map(|(stream, _)| stream.format)
    }
}

impl ArchiveReader {
    pub(crate) fn new(
        input: Input,
        members: impl MemberSource + 'static,
        opener: MemberOpener,
    ) -> Self {
        let (members, names, groups) = (Box::new(members), Vec::new(), VecDeque::new());
        Self { input, members, opener, names, groups, member: None }
    }

    /// Makes `group` the current member, and queues its attachments that are read separately.
    fn open_group(
        &mut self,
        group: &InputGroup<usize>,
        context: &ReadContext,
    ) -> Result<(), ReadError> {
        let Self { members, opener, names, .. } = self;
        let get_path = |index: usize| Path::new(&names[index]);
        if files::extension(get_path(group.main)) == "ann" {
            let error = report_unsupported("a brat file in an archive");
            let error = wrap_member_error(&names[group.main], error);
            return if context.annotations { Err(error) } else { Ok(()) };
        }
        let mut open = |index: usize| {
            let input = Input::new(Cursor::new(members.read_member(index)?), context.encoding);
            let stream = opener(get_path(index), input, context)?;
            // Only a supplement may be an archive, which bounds the depth of nesting.
            let is_archive = matches!(stream.format, InputFormat::Tar | InputFormat::Zip);
            if is_archive && (index == group.main || context.is_member) {
                return Err(report_unsupported("an archive in an archive"));
            }
            Ok(stream)
        };
        let article =
            (!group.attachments.is_empty()).then(|| read_article(group, get_path, &mut open));
        let (stream, separate_files) = match article.flatten() {
            Some(article) => {
                let stream =
                    RecordStream::from_document(article.document, article.format, article.warnings);
                (Ok(stream), article.separate_files)
            }
            None => (open(group.main), group.attachments.clone()),
        };
        separate_files
            .into_iter()
            .rev()
            .for_each(|index| self.groups.push_front(InputGroup::new(index)));
        let stream = stream.map_err(|error| wrap_member_error(&self.names[group.main], error))?;
        self.member = Some((stream, group.main));
        Ok(())
    }
}
