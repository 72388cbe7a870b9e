use std::fmt;
use std::ops::{Deref, Range};

use bytes::Bytes;

/// Immutable bytes, built in or read from a file, that are shared rather than copied.
#[derive(Clone, Default, Eq)]
pub struct Blob {
    bytes: Bytes,
    pub(super) is_verified: bool,
}

impl Blob {
    /// Wraps a model file whose checksum a test has verified. Opening it skips the checksum, and so
    /// reads only the pages that are used.
    pub const fn from_verified(bytes: &'static [u8]) -> Self {
        Self { bytes: Bytes::from_static(bytes), is_verified: true }
    }

    /// A part that shares these bytes, if the range lies inside them.
    pub fn slice(&self, range: Range<usize>) -> Option<Self> {
        self.get(range).map(|part| Self { bytes: self.bytes.slice_ref(part), ..*self })
    }
}

impl From<&'static [u8]> for Blob {
    fn from(bytes: &'static [u8]) -> Self {
        Self { bytes: Bytes::from_static(bytes), is_verified: false }
    }
}

impl From<Vec<u8>> for Blob {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes: bytes.into(), is_verified: false }
    }
}

impl PartialEq for Blob {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl Deref for Blob {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl AsRef<[u8]> for Blob {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl fmt::Debug for Blob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Blob({} bytes)", self.len())
    }
}
