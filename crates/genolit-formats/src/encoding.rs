//! The character encoding of text files that are not UTF-8.

use std::fmt;
use std::str::FromStr;

/// A character encoding, named by any label of the WHATWG Encoding Standard.
///
/// ```
/// let encoding: genolit_formats::Encoding = "cp1252".parse()?;
/// assert_eq!(encoding.to_string(), "windows-1252");
/// # Ok::<(), genolit_formats::UnknownEncoding>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

/// The error for an unrecognized encoding label.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no encoding is called `{0}`; use a label such as windows-1252, macintosh or utf-16le")]
pub struct UnknownEncoding(String);

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(label: &str) -> Result<Self, UnknownEncoding> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        encoding.map(Self).ok_or_else(|| UnknownEncoding(label.to_owned()))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}
