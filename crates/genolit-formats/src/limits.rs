//! Size limits for input records.

/// The maximum size of one record: a text file, a JSON line or an XML article.
pub const MAX_RECORD_BYTES: usize = 64 << 20;
/// The maximum size of one line of saved JSON output, where annotations can be many times larger
/// than the text.
pub const MAX_RESULT_BYTES: usize = 1 << 30;
/// The maximum size of a PDF file.
pub const MAX_PDF_BYTES: usize = 256 << 20;
/// The maximum size of a spreadsheet or Word file, both packed and unpacked, and of a zip archive
/// that is not a file on disk.
pub const MAX_PACKAGE_BYTES: usize = 256 << 20;
/// The maximum number of non-empty cells in a workbook or a delimited data table.
pub const MAX_CELLS: usize = 2_000_000;
/// The maximum size of the text that supplements add to their article.
pub const MAX_SUPPLEMENT_BYTES: usize = 2 << 20;
