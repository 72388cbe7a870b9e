//! Opens a file and extracts the glyphs and graphics of its pages.

mod bitmap;
mod fonts;
mod interpreter;
mod operands;
mod page;
mod paths;
mod recognition;
mod shapes;
mod streams;
mod type3;

use hayro_syntax::object::{Dict, Stream};
use hayro_syntax::{LoadPdfError, Pdf};
use memchr::memmem;

use self::fonts::Fonts;
pub(crate) use self::fonts::{Symbol, Typeface};
pub(crate) use self::page::{Glyph, PageContent};
use self::streams::Budget;
use crate::error::PdfError;
use crate::limits::{MAX_GLYPHS, MAX_PAGES};

/// The content of a file.
pub(crate) struct Content {
    pub pages: Vec<PageContent>,
    pub symbols: Vec<Symbol>,
    /// The title, subject and keywords of the information dictionary, and the XMP metadata.
    pub metadata: String,
}

pub(crate) fn extract_content(file: Vec<u8>) -> Result<Content, PdfError> {
    if memmem::find(&file[..file.len().min(1024)], b"%PDF-").is_none() {
        return Err(PdfError::Damaged { cause: "it has no PDF header" });
    }
    // The library would recover the remaining pages, and the missing ones would go unnoticed.
    if memmem::rfind(&file, b"%%EOF") <= memmem::rfind(&file, b"endobj") {
        return Err(PdfError::Damaged { cause: "it is truncated" });
    }
    let mut budget = Budget::new();
    budget.measure_structure(&file)?;
    let pdf = Pdf::new(file).map_err(|error| match error {
        LoadPdfError::Decryption(_) => PdfError::Encrypted,
        LoadPdfError::Invalid => PdfError::Damaged { cause: "its pages cannot be located" },
    })?;
    let catalog = pdf.xref().get::<Dict<'_>>(pdf.xref().root_id()).unwrap_or_default();
    let declared_count = catalog.get::<Dict<'_>>(b"Pages").and_then(|tree| tree.get(b"Count"));
    let page_count = pdf.pages().len();
    if page_count > MAX_PAGES {
        return Err(PdfError::TooManyPages { page_count });
    }
    if page_count == 0 && declared_count != Some(0) {
        return Err(PdfError::Damaged { cause: "its pages cannot be located" });
    }
    let mut fonts = Fonts::new();
    let (mut pages, mut glyph_count) = (Vec::new(), 0);
    for page in pdf.pages().iter() {
        let page = interpreter::interpret_page(page, &mut fonts, &mut budget)?;
        glyph_count += page.glyphs.len();
        if glyph_count > MAX_GLYPHS {
            return Err(PdfError::TooManyGlyphs);
        }
        pages.push(page);
    }
    if declared_count.is_some_and(|count: usize| count > page_count) {
        pages.push(PageContent { is_damaged: true, ..PageContent::default() });
    }
    let mut metadata = String::new();
    let information = pdf.metadata();
    for field in [&information.title, &information.subject, &information.keywords] {
        // Without its NUL bytes, the ASCII in a UTF-16 string can be searched like any other.
        metadata.extend(field.iter().flatten().filter(|&&byte| byte != 0).map(|&b| char::from(b)));
        metadata.push('\n');
    }
    if let Some(stream) = catalog.get::<Stream<'_>>(b"Metadata") {
        metadata.push_str(&String::from_utf8_lossy(&budget.decode_content(&stream)?.data));
    }
    Ok(Content { pages, symbols: fonts.into_symbols(&mut budget), metadata })
}
