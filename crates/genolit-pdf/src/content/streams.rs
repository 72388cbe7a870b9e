//! Decompresses streams within the budget of [`MAX_DECOMPRESSED_BYTES`].
//!
//! `hayro-syntax` decompresses without a limit, so each stream that it will decode, such as a font
//! program or an object stream, is measured here first.

use std::borrow::Cow;
use std::io::Read;

use flate2::bufread::DeflateDecoder;
use hayro_syntax::Filter;
use hayro_syntax::object::{Dict, FromBytes, Stream};
use memchr::memmem;

use crate::error::PdfError;
use crate::limits::MAX_DECOMPRESSED_BYTES;

/// An upper bound on the expansion of LZW data: a 12-bit code yields at most 4,096 bytes.
const MAX_LZW_RATIO: usize = 2731;
/// A run-length code of 2 bytes yields at most 128.
const MAX_RUN_LENGTH_RATIO: usize = 64;
/// The cost of decoding any stream, so that a huge number of empty ones also exhausts the budget.
const STREAM_OVERHEAD_BYTES: usize = 256;

/// The decoded bytes of a stream.
pub(super) struct Decoded<'a> {
    pub data: Cow<'a, [u8]>,
    /// Whether decoding failed, in which case `data` holds the bytes before the failure.
    pub is_damaged: bool,
}

/// The number of decompressed bytes that a file may still use.
pub(super) struct Budget(usize);

impl Budget {
    pub fn new() -> Self {
        Self(MAX_DECOMPRESSED_BYTES)
    }

    pub fn consume(&mut self, byte_count: usize) -> Result<(), PdfError> {
        let remaining = self.0.checked_sub(byte_count.saturating_add(STREAM_OVERHEAD_BYTES));
        self.0 = remaining.ok_or(PdfError::TooLarge)?;
        Ok(())
    }

    /// Decodes the content stream of a page or form.
    pub fn decode_content<'a>(&mut self, stream: &Stream<'a>) -> Result<Decoded<'a>, PdfError> {
        let decoded = self.decode(stream.raw_data(), &stream.filters())?;
        if !stream.dict().contains_key(b"DecodeParms") {
            return Ok(decoded);
        }
        let data = stream.decoded_data();
        Ok(Decoded { is_damaged: data.is_err(), data: data.unwrap_or_default() })
    }

    /// Charges the decoded size of `stream` to the budget.
    pub fn measure(&mut self, stream: &Stream<'_>) -> Result<(), PdfError> {
        self.decode(stream.raw_data(), &stream.filters()).map(drop)
    }

    /// Charges the object and cross-reference streams of `file`, which opening it decodes.
    pub fn measure_structure(&mut self, file: &[u8]) -> Result<(), PdfError> {
        let mut start = 0;
        for keyword in memmem::find_iter(file, b"endstream") {
            let end = keyword + b"endstream".len();
            let part = &file[std::mem::replace(&mut start, end)..end];
            let header = memmem::find(part, b"stream").map_or(part, |length| &part[..length]);
            let Some(object_start) = memmem::rfind(header, b"obj") else { continue };
            let object = part[object_start + b"obj".len()..].trim_ascii_start();
            let is_structure =
                |dict: Dict<'_>| dict.contains_key(b"First") || dict.contains_key(b"W");
            if Dict::from_bytes(object).is_some_and(is_structure)
                && let Some(stream) = Stream::from_bytes(object)
            {
                self.measure(&stream)?;
            }
        }
        Ok(())
    }

    /// Applies `filters` to `data` in order. A predictor is ignored, as it adds no bytes.
    fn decode<'a>(
        &mut self,
        data: Cow<'a, [u8]>,
        filters: &[Filter],
    ) -> Result<Decoded<'a>, PdfError> {
        let mut decoded = Decoded { data, is_damaged: false };
        self.consume(decoded.data.len())?;
        for filter in filters {
            let (name, max_ratio) = match filter {
                Filter::Crypt => continue,
                Filter::FlateDecode => {
                    let (data, is_complete) = inflate(&decoded.data, self.0);
                    self.consume(data.len())?;
                    decoded = Decoded { data: data.into(), is_damaged: !is_complete };
                    continue;
                }
                Filter::AsciiHexDecode => ("AHx", 1),
                Filter::Ascii85Decode => ("A85", 4),
                Filter::RunLengthDecode => ("RL", MAX_RUN_LENGTH_RATIO),
                Filter::LzwDecode => ("LZW", MAX_LZW_RATIO),
                _ => return Ok(Decoded { data: Cow::default(), is_damaged: true }),
            };
            // The worst case is checked loosely, because real LZW data expands about threefold.
            if decoded.data.len().saturating_mul(max_ratio) > 4 * MAX_DECOMPRESSED_BYTES {
                return Err(PdfError::TooLarge);
            }
            let data = apply_filter(name, &decoded.data);
            decoded = Decoded { is_damaged: data.is_none(), data: data.unwrap_or_default().into() };
            self.consume(decoded.data.len())?;
        }
        Ok(decoded)
    }
}

/// Inflates at most `limit + 1` bytes, and returns whether the stream ended without an error.
fn inflate(data: &[u8], limit: usize) -> (Vec<u8>, bool) {
    // Viewers ignore the zlib checksum, and accept a stream without the zlib header.
    let body = match data {
        [] => return (Vec::new(), true),
        [method, flags, body @ ..]
            if method & 0x0f == 8 && u16::from_be_bytes([*method, *flags]).is_multiple_of(31) =>
        {
            body
        }
        _ => data,
    };
    let mut output = Vec::with_capacity(limit.min(data.len() * 4));
    let result = DeflateDecoder::new(body).take(limit as u64 + 1).read_to_end(&mut output);
    (output, result.is_ok())
}

/// Applies one filter by wrapping `data` in a stream object, as the filters are not public.
fn apply_filter(name: &str, data: &[u8]) -> Option<Vec<u8>> {
    let header = format!("<</Filter/{name}/Length {}>>stream\n", data.len());
    let object = [header.as_bytes(), data, b"\nendstream"].concat();
    Some(Stream::from_bytes(&object)?.decoded_data().ok()?.into_owned())
}
