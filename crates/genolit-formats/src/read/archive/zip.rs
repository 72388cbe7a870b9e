//! Lists the members of a zip archive.

use std::sync::Arc;

use super::member::{Batch, MemberSource, is_listed, report_large_member};
use crate::common::text::to_single_line;
use crate::error::ReadError;
use crate::read::input::Input;
use crate::read::package::Package;

pub(crate) struct ZipMembers {
    package: Package,
    /// The package's index of each member of the only batch, once that has been listed.
    indices: Option<Vec<usize>>,
}

impl ZipMembers {
    pub(crate) fn new(package: Package) -> Self {
        Self { package, indices: None }
    }
}

impl MemberSource for ZipMembers {
    fn read_batch(&mut self, _: &mut Input) -> Option<Result<Batch, ReadError>> {
        if self.indices.is_some() {
            return None;
        }
        let names = self.package.names().iter().map(|name| to_single_line(name).replace('\\', "/"));
        let members = names.enumerate().filter(|(_, name)| !name.ends_with('/') && is_listed(name));
        let (indices, names): (_, Vec<String>) = members.unzip();
        self.indices = Some(indices);
        Some(match names.is_empty() {
            true => Err(ReadError::NoText { format: "zip archive" }),
            false => Ok(Batch { names, is_complete: true }),
        })
    }

    fn read_member(&mut self, index: usize) -> Result<Arc<[u8]>, ReadError> {
        let index = self.indices.as_ref().expect("a batch was read")[index];
        self.package.read_entry(index)?.map(Arc::from).ok_or_else(report_large_member)
    }
}
