//! Runs the stages in order, and reports files and pages that yield no text.

use std::panic::catch_unwind;

use crate::article::Article;
use crate::content::{Content, PageContent, Symbol, extract_content};
use crate::error::{PageDefect, PageWarning, PdfError};
use crate::layout::frame::{BodyStyle, Frame};
use crate::layout::{lines, margins};
use crate::limits::MAX_PAGE_GLYPHS;
use crate::structure::{doi, flow, front_matter, headings, items, references};

/// A page that an image covers is scanned if it has fewer words, such as a download stamp.
const MIN_PAGE_WORDS: usize = 30;
/// The fraction of a scanned page that images cover.
const MIN_SCAN_COVERAGE: f32 = 0.7;

/// Reads the PDF `file`.
///
/// # Errors
///
/// Fails if the file is encrypted, damaged, scanned or over a limit, or has no text for another
/// reason. A defect in some of its pages is a warning in [`Article::warnings`].
pub fn read_article(file: Vec<u8>) -> Result<Article, PdfError> {
    // The parser and font libraries are not guaranteed to be free of panics on invalid data.
    catch_unwind(|| analyze_layout(extract_content(file)?))
        .unwrap_or(Err(PdfError::Damaged { cause: "it has an invalid object" }))
}

fn analyze_layout(Content { pages, symbols, metadata }: Content) -> Result<Article, PdfError> {
    let (mut frames, mut warnings) = (Vec::new(), Vec::new());
    let page_count = pages.len();
    for (number, page) in (1..).zip(pages) {
        if page.glyphs.len() > MAX_PAGE_GLYPHS {
            warnings.push(PageWarning { page: number, defect: PageDefect::TooManyGlyphs });
            continue;
        }
        let page_frames = lines::build_frames(number, &page, &symbols);
        let defect = find_defect(&page, &page_frames, &symbols);
        warnings.extend(defect.map(|defect| PageWarning { page: number, defect }));
        if defect != Some(PageDefect::UnmappedFonts) {
            frames.extend(page_frames);
        }
    }
    margins::remove_line_numbers(&mut frames);
    let margin_lines = margins::remove_running_heads(&mut frames);
    for frame in &mut frames {
        // A line that the first pass joins can show that its neighbors belong together too.
        lines::join_wide_spaces(frame);
        lines::join_wide_spaces(frame);
        lines::attach_drop_capitals(frame);
    }
    let body = BodyStyle::measure(&frames);
    let (mut items, last_tables) = items::list_items(&mut frames, &body);
    front_matter::mark_title(&mut items, &body, &metadata);
    headings::mark_headings(&mut items, &body);
    headings::mark_metadata(&mut items);
    references::mark_references(&mut items);
    front_matter::mark_abstract(&mut items, &body);
    headings::mark_top_level(&mut items);
    let doi = doi::select_doi(&items, &margin_lines, &metadata);
    let elements = flow::build_elements(items, last_tables, &body);
    let scanned_count =
        warnings.iter().filter(|warning| warning.defect == PageDefect::Scanned).count();
    if !elements.is_empty() && scanned_count < page_count {
        return Ok(Article { doi, elements, warnings });
    }
    Err(match warnings.first().map(|warning| warning.defect) {
        Some(PageDefect::Damaged) => PdfError::Damaged { cause: "its pages cannot be decoded" },
        Some(PageDefect::Scanned) => PdfError::Scanned,
        Some(PageDefect::UnmappedFonts) => PdfError::UnmappedFonts,
        Some(PageDefect::TooManyGlyphs) => PdfError::TooManyGlyphs,
        None => PdfError::NoText,
    })
}

fn find_defect(page: &PageContent, frames: &[Frame], symbols: &[Symbol]) -> Option<PageDefect> {
    let words = || frames.iter().flat_map(|frame| &frame.lines).flat_map(|line| &line.words);
    let is_guessed = |symbol: &Symbol| symbol.is_guessed || symbol.text == "\u{fffd}";
    let guessed_count =
        page.glyphs.iter().filter(|glyph| is_guessed(&symbols[glyph.symbol as usize])).count();
    let has_english = || words().any(|word| matches!(&*word.text, "the" | "and" | "with" | "was"));
    let is_covered =
        page.image_area > MIN_SCAN_COVERAGE * page.bounds.width() * page.bounds.height();
    if guessed_count * 2 > page.glyphs.len() && !has_english() {
        Some(PageDefect::UnmappedFonts)
    } else if page.is_damaged {
        Some(PageDefect::Damaged)
    } else {
        (is_covered && words().count() < MIN_PAGE_WORDS).then_some(PageDefect::Scanned)
    }
}
