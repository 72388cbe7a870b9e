//! Non-cryptographic digests for change detection.

use std::fmt;
use std::fs::File;
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

const BUFFER_BYTES: usize = 64 << 10;

/// The XXH64 of some bytes, which is the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest(u64);

impl Digest {
    pub fn from_bytes(bytes: impl AsRef<[u8]>) -> Self {
        Self(XxHash64::oneshot(0, bytes.as_ref()))
    }

    pub fn from_file(path: &Path) -> io::Result<Self> {
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("not a regular file"));
        }
        let mut file = BufReader::with_capacity(BUFFER_BYTES, File::open(path)?);
        let mut hasher = XxHash64::with_seed(0);
        while let bytes @ [_, ..] = file.fill_buf()? {
            hasher.write(bytes);
            let byte_count = bytes.len();
            file.consume(byte_count);
        }
        Ok(Self(hasher.finish()))
    }

    /// Returns the digest of `self` followed by `next`.
    pub fn combine(self, next: Self) -> Self {
        Self::from_bytes([self.0.to_le_bytes(), next.0.to_le_bytes()].as_flattened())
    }
}

impl From<Digest> for u64 {
    fn from(digest: Digest) -> Self {
        digest.0
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
