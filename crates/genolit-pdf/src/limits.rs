//! Limits that bound the time and memory spent on one file.

/// The maximum number of pages in a file.
pub const MAX_PAGES: usize = 2000;
/// The maximum decompressed size of a file's page content, fonts and object streams. Images are
/// never decompressed and do not count. Content that is drawn repeatedly counts each time.
pub const MAX_DECOMPRESSED_BYTES: usize = 256 << 20;
/// The maximum number of glyphs on one page. A dense journal page has about 10,000.
pub const MAX_PAGE_GLYPHS: usize = 100_000;
/// The maximum number of glyphs in a file.
pub const MAX_GLYPHS: usize = 10_000_000;
