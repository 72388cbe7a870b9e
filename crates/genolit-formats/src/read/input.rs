//! Decompresses and decodes an input stream.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::signature::{SIGNATURE_BYTES, match_signature};
use crate::encoding::Encoding;
use crate::error::{ReadError, SourceLocation};
use crate::limits::MAX_RECORD_BYTES;

/// The number of leading bytes used for format detection.
const HEAD_BYTES: usize = 32 << 10;
const BUFFER_BYTES: usize = 64 << 10;
const GZIP_MAGIC: &[u8] = b"\x1f\x8b";

type ByteStream = Box<dyn Read + Send>;

/// A decompressed UTF-8 stream without a byte-order mark, read incrementally.
///
/// An I/O error ends the stream and is stored, so that it is reported once, after the records that
/// precede it.
pub(crate) struct Input {
    head: Vec<u8>,
    bytes: BufReader<ByteStream>,
    pub(crate) line_terminator: u8,
    /// The maximum record size in bytes.
    pub(crate) limit: usize,
    /// The line number of the next byte.
    line: usize,
    read_error: Option<io::Error>,
    has_ended: bool,
    raw_byte_count: Arc<AtomicU64>,
    /// A second handle to the regular file that is being read, for formats that need to seek.
    #[cfg_attr(not(feature = "office"), allow(dead_code))]
    pub(crate) file: Option<File>,
}

impl Input {
    /// `encoding` applies to text without a byte-order mark.
    pub(crate) fn new(raw: impl Read + Send + 'static, encoding: Option<Encoding>) -> Self {
        let raw_byte_count = Arc::default();
        let counting_reader = CountingReader { raw, count: Arc::clone(&raw_byte_count) };
        let (head, bytes) =
            peek_bytes(decode_stream(Box::new(counting_reader), encoding), HEAD_BYTES);
        let is_classic_mac = !head.contains(&b'\n') && head.trim_ascii_end().contains(&b'\r');
        Self {
            head,
            bytes: BufReader::with_capacity(BUFFER_BYTES, bytes),
            line_terminator: if is_classic_mac { b'\r' } else { b'\n' },
            limit: MAX_RECORD_BYTES,
            line: 1,
            read_error: None,
            has_ended: false,
            raw_byte_count,
            file: None,
        }
    }

    /// Returns the number of bytes read from the file, before decompression.
    pub(crate) fn raw_byte_count(&self) -> u64 {
        self.raw_byte_count.load(Ordering::Relaxed)
    }

    /// Returns the first bytes of the content, regardless of the read position.
    pub(crate) fn head(&self) -> &[u8] {
        &self.head
    }

    /// Fails unless the head is blank or contains one of `markers`.
    pub(crate) fn expect_any_marker(
        &self,
        markers: &[&str],
        expected: &str,
    ) -> Result<(), ReadError> {
        let contains_marker =
            |marker: &&str| memchr::memmem::find(&self.head, marker.as_bytes()).is_some();
        let is_valid = markers.iter().any(contains_marker) || self.head.trim_ascii().is_empty();
        if is_valid { Ok(()) } else { Err(SourceLocation::new(1, None).report_expected(expected)) }
    }

    /// Copies up to `count` bytes to `out`. Returns the number copied, or 0 after an I/O error.
    pub(crate) fn read_bytes(&mut self, count: u64, out: &mut impl Write) -> u64 {
        io::copy(&mut (&mut self.bytes).take(count), out).unwrap_or_else(|error| {
            self.read_error = Some(error);
            0
        })
    }

    /// Appends bytes up to and including `delimiter`, stopping once `buffer` exceeds the record
    /// limit. Returns whether any bytes were read.
    pub(crate) fn read_through(&mut self, delimiter: u8, buffer: &mut Vec<u8>) -> bool {
        let start = buffer.len();
        while self.fill_buffer() {
            let capacity = (self.limit + 1).saturating_sub(buffer.len()).max(1);
            self.read_buffered(buffer, |buffered| {
                memchr::memchr(delimiter, buffered)
                    .map_or(buffered.len(), |position| position + 1)
                    .min(capacity)
            });
            if buffer.last() == Some(&delimiter) || buffer.len() > self.limit {
                break;
            }
        }
        buffer.len() > start && self.read_error.is_none()
    }

    /// Appends the first `count(buffered)` buffered bytes, without blocking.
    pub(crate) fn read_buffered(&mut self, buffer: &mut Vec<u8>, count: impl Fn(&[u8]) -> usize) {
        let taken = &self.bytes.buffer()[..count(self.bytes.buffer())];
        self.line += memchr::memchr_iter(self.line_terminator, taken).count();
        buffer.extend_from_slice(taken);
        self.bytes.consume(taken.len());
    }

    /// Blocks until the buffer is non-empty. Returns `false` at the end of the input.
    fn fill_buffer(&mut self) -> bool {
        while !self.has_ended && self.bytes.buffer().is_empty() {
            match self.bytes.fill_buf() {
                Ok(buffered) => self.has_ended = buffered.is_empty(),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.read_error, self.has_ended) = (Some(error), true),
            }
        }
        !self.has_ended
    }

    /// Returns the line number of the next byte.
    pub(crate) fn line(&self) -> usize {
        self.line
    }

    /// Returns whether an I/O error ended the input.
    pub(crate) fn has_failed(&self) -> bool {
        self.read_error.is_some()
    }

    /// Takes the I/O error that ended the input, if any.
    pub(crate) fn take_error(&mut self) -> Option<ReadError> {
        let location = SourceLocation::new(self.line, None);
        self.read_error.take().map(|cause| ReadError::Truncated { location, cause })
    }

    /// Reads the remaining content as one record.
    pub(crate) fn read_to_string(&mut self) -> Result<String, ReadError> {
        let mut content = Vec::new();
        while self.read_through(self.line_terminator, &mut content) {
            if content.len() > MAX_RECORD_BYTES {
                return Err(SourceLocation::new(self.line, None).report_too_large());
            }
        }
        if let Some(read_error) = self.take_error() {
            return Err(read_error);
        }
        String::from_utf8(content).map_err(|error| {
            let line = 1 + count_lines(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
            ReadError::NotUtf8 { location: SourceLocation::new(line, None) }
        })
    }
}

#[cfg(feature = "office")]
pub(crate) trait ReadSeek: Read + io::Seek + Send {}
#[cfg(feature = "office")]
impl<T: Read + io::Seek + Send> ReadSeek for T {}
#[cfg(feature = "office")]
pub(crate) type SeekableStream = Box<dyn ReadSeek>;

#[cfg(feature = "office")]
impl Input {
    /// Reads the remaining content, up to [`MAX_PACKAGE_BYTES`](crate::MAX_PACKAGE_BYTES).
    pub(crate) fn read_binary(&mut self) -> Result<Vec<u8>, ReadError> {
        let (mut content, limit) = (Vec::new(), crate::limits::MAX_PACKAGE_BYTES);
        self.read_bytes(limit as u64 + 1, &mut content);
        if content.len() > limit {
            return Err(ReadError::report_size_limit("the file", limit));
        }
        self.take_error().map_or(Ok(content), Err)
    }

    /// Returns the whole content: the file itself unless it is gzipped, or else a copy in memory.
    pub(crate) fn read_seekable(&mut self) -> Result<SeekableStream, ReadError> {
        use io::Seek;
        if let Some(mut file) = self.file.take() {
            // The two handles share their position.
            let (position, mut magic) = (file.stream_position()?, [0; GZIP_MAGIC.len()]);
            file.rewind()?;
            if file.read_exact(&mut magic).is_ok() && magic != GZIP_MAGIC {
                return Ok(Box::new(BufReader::new(file)));
            }
            file.seek(io::SeekFrom::Start(position))?;
        }
        Ok(Box::new(Cursor::new(self.read_binary()?)))
    }
}

/// Opens a text file, such as a vocabulary, with the decoding used for papers: it decompresses
/// gzip, strips a byte-order mark and converts UTF-16 to UTF-8. Other bytes are not validated.
pub fn open_text(path: impl AsRef<Path>) -> io::Result<Box<dyn BufRead + Send>> {
    let file = open_file(path.as_ref())?;
    Ok(Box::new(BufReader::with_capacity(BUFFER_BYTES, decode_stream(Box::new(file), None))))
}

/// Opens a file, and rejects a directory, which some systems open and then fail to read.
pub(crate) fn open_file(path: &Path) -> io::Result<File> {
    if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) }
}

fn decode_stream(raw: ByteStream, mut encoding: Option<Encoding>) -> ByteStream {
    let (magic, mut bytes) = peek_bytes(raw, GZIP_MAGIC.len());
    if magic == GZIP_MAGIC {
        bytes = Box::new(MultiGzDecoder::new(bytes));
    }
    if encoding.is_some() {
        let head;
        (head, bytes) = peek_bytes(bytes, SIGNATURE_BYTES);
        let has_byte_order_mark = encoding_rs::Encoding::for_bom(&head).is_some();
        // A UTF-8 decoder would replace invalid bytes rather than report them.
        encoding.take_if(|Encoding(encoding)| {
            *encoding == encoding_rs::UTF_8
                || has_byte_order_mark
                || match_signature(&head).is_some()
        });
    }
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(encoding.map(|encoding| encoding.0)).utf8_passthru(true).strip_bom(true);
    Box::new(builder.build(bytes))
}

/// Counts the line feeds in `bytes`.
pub(crate) fn count_lines(bytes: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', bytes).count()
}

/// Returns the first `len` bytes, and a stream that replays them before the rest or the I/O error.
fn peek_bytes(mut bytes: ByteStream, len: usize) -> (Vec<u8>, ByteStream) {
    let mut head = Vec::new();
    match (&mut bytes).take(len as u64).read_to_end(&mut head) {
        Err(error) => bytes = Box::new(FailingReader(Some(error))),
        // Reading a terminal again would block for a second end-of-file.
        Ok(byte_count) if byte_count < len => bytes = Box::new(io::empty()),
        Ok(_) => {}
    }
    (head.clone(), Box::new(Cursor::new(head).chain(bytes)))
}

struct CountingReader<R> {
    raw: R,
    count: Arc<AtomicU64>,
}

impl<R: Read> Read for CountingReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let byte_count = self.raw.read(buffer)?;
        self.count.fetch_add(byte_count as u64, Ordering::Relaxed);
        Ok(byte_count)
    }
}

struct FailingReader(Option<io::Error>);

impl Read for FailingReader {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}
