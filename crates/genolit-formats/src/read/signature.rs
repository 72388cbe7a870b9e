//! Recognizes files that are not text by their magic bytes.

use crate::error::ReadError;
use crate::format::InputFormat;

const UNPACK: &str = "unpack it first (gzip, tar and zip are read as they are)";

/// A format that is read, or the name of another one with advice on how to convert it.
type Classification = Result<InputFormat, (&'static str, &'static str)>;

/// The offset, the bytes and the meaning of each signature.
const SIGNATURES: &[(usize, &[u8], Classification)] = &[
    (257, b"ustar\0", Ok(InputFormat::Tar)),
    (257, b"ustar  \0", Ok(InputFormat::Tar)),
    // The directory of a zip file tells a workbook or a Word file from an archive.
    (0, b"PK\x03\x04", Ok(InputFormat::Zip)),
    (0, b"PK\x05\x06", Ok(InputFormat::Zip)),
    (0, b"\xd0\xcf\x11\xe0", Ok(InputFormat::Spreadsheet)),
    (0, b"{\\rtf", Err(("an RTF file", "save it as .docx"))),
    (4, b"1AY&SY", Err(("a bzip2 file", UNPACK))),
    (0, b"\xfd7zXZ", Err(("an xz file", UNPACK))),
    (0, b"\x28\xb5\x2f\xfd", Err(("a Zstandard file", UNPACK))),
    (0, b"7z\xbc\xaf\x27\x1c", Err(("a 7-Zip archive", UNPACK))),
    (0, b"Rar!\x1a\x07", Err(("a RAR archive", UNPACK))),
    (0, b"\x1f\x8b", Err(("a file that was gzipped twice", UNPACK))),
    (0, b"PAR1\x15", Err(("a Parquet file", USE_JSON_LINES))),
];

pub(super) const USE_JSON_LINES: &str =
    "convert it to JSON Lines, with one object of id, title and text on each line";
/// The number of leading bytes that hold every signature.
pub(super) const SIGNATURE_BYTES: usize = 512;

/// Returns the format whose signature `head` has, an unsupported-format error, or `None`.
pub(super) fn match_signature(head: &[u8]) -> Option<Result<InputFormat, ReadError>> {
    // Some servers put blank lines before a PDF.
    if head.trim_ascii_start().starts_with(b"%PDF-") {
        return Some(Ok(InputFormat::Pdf));
    }
    let (.., classification) = SIGNATURES.iter().find(|(offset, signature, _)| {
        head.get(*offset..).is_some_and(|rest| rest.starts_with(signature))
    })?;
    Some(classification.map_err(|(format, advice)| ReadError::Unsupported { format, advice }))
}
