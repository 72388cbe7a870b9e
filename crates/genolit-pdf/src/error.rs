//! The reasons for which a file, or one of its pages, yields no text.

use std::fmt;

use crate::limits::{MAX_DECOMPRESSED_BYTES, MAX_GLYPHS, MAX_PAGE_GLYPHS, MAX_PAGES};

/// The reason why a PDF file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PdfError {
    /// The file needs a password. One that only restricts copying or printing is read.
    #[error("the PDF is encrypted; save a copy without the password")]
    Encrypted,
    /// The file is truncated, or its structure or content is invalid.
    #[error("the PDF is damaged ({cause}); download it again")]
    Damaged {
        /// A description of the invalid part.
        cause: &'static str,
    },
    /// The pages are images without a text layer.
    #[error("the PDF is scanned and has no text layer; add one with an OCR program")]
    Scanned,
    /// The pages are blank, or their text was converted to outlines.
    #[error("the PDF has no text; if its pages show text, add a text layer with an OCR program")]
    NoText,
    /// The fonts do not say which characters their glyphs represent.
    #[error("the PDF's fonts have no Unicode mapping; replace its text with an OCR program")]
    UnmappedFonts,
    /// The file has more than [`MAX_PAGES`] pages.
    #[error("the PDF has {page_count} pages, over the limit of {MAX_PAGES}; split it")]
    TooManyPages {
        /// The number of pages in the file.
        page_count: usize,
    },
    /// The file exceeds [`MAX_DECOMPRESSED_BYTES`].
    #[error(
        "the PDF's decompressed content is over the limit of {} MiB; split it",
        MAX_DECOMPRESSED_BYTES >> 20
    )]
    TooLarge,
    /// The file exceeds [`MAX_GLYPHS`], or has no page within [`MAX_PAGE_GLYPHS`].
    #[error("the PDF is over the limit of {MAX_GLYPHS} glyphs, or of {MAX_PAGE_GLYPHS} on a page")]
    TooManyGlyphs,
}

/// A page whose text is missing, wholly or in part, from a file that was otherwise read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PageWarning {
    /// The 1-based page number.
    pub page: u32,
    /// The reason why text is missing.
    pub defect: PageDefect,
}

/// The reason why a page's text is missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PageDefect {
    /// Its content or one of its fonts is missing or cannot be decoded.
    Damaged,
    /// It is an image without a text layer.
    Scanned,
    /// Its fonts have no Unicode mapping.
    UnmappedFonts,
    /// It exceeds [`MAX_PAGE_GLYPHS`], as a scatter plot can.
    TooManyGlyphs,
}

impl fmt::Display for PageDefect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Damaged => "damaged content, so text may be missing",
            Self::TooManyGlyphs => {
                return write!(f, "over {MAX_PAGE_GLYPHS} glyphs, which are not read");
            }
            Self::Scanned => "an image without a text layer, which is not read",
            Self::UnmappedFonts => "fonts without a Unicode mapping, whose text is not read",
        })
    }
}
