//! Restores the superscripts of a workbook's shared strings, which calamine flattens, so that a
//! footnote mark does not become part of a variant.

use calamine::Data;
use rustc_hash::FxHashMap;

use super::biff::read_shared_strings;
use super::runs::{Segment, list_segments, render_segments};
use crate::common::text::collapse_whitespace;
use crate::read::grid::GridCell;
use crate::read::package::Package;
use crate::read::xml::Element;

/// Maps each shared string that has a superscript from its flattened text to its rendering.
#[derive(Default)]
pub(super) struct Superscripts(FxHashMap<String, String>);

impl Superscripts {
    /// Returns `None` if `package` has no superscript, or its shared strings are unreadable.
    pub(super) fn from_xlsx(package: &mut Package) -> Option<Self> {
        let part = package.read_part("xl/sharedStrings.xml").ok()??;
        memchr::memmem::find(&part.bytes, b"superscript")?;
        let strings = Element::parse(&part, None, &mut Vec::new()).ok()?;
        Some(Self::from_strings(strings.children("si").map(list_segments)))
    }

    /// Returns `None` if the file in `bytes` has no superscript font, or is unreadable.
    pub(super) fn from_xls(bytes: &[u8]) -> Option<Self> {
        Some(Self::from_strings(read_shared_strings(bytes)?.into_iter()))
    }

    fn from_strings(strings: impl Iterator<Item = Vec<Segment>>) -> Self {
        let mut renderings: FxHashMap<String, String> = FxHashMap::default();
        for segments in strings {
            let flattened = String::from_iter(segments.iter().map(|(_, text)| &**text));
            let flattened = collapse_whitespace(flattened.trim());
            let rendered = render_segments(&segments).cell_text();
            // A text that occurs with different formatting cannot be told apart, and stays flat.
            let entry = renderings.entry(flattened.clone()).or_insert_with(|| rendered.clone());
            if *entry != rendered || rendered.is_empty() {
                *entry = flattened;
            }
        }
        renderings.retain(|flattened, rendered| flattened != rendered);
        Self(renderings)
    }

    /// Returns `cell` with its superscripts rendered, if its `value` is a string. The number 123 is
    /// not the string "12" with a raised "3".
    pub(super) fn render_cell(&self, mut cell: GridCell, value: &Data) -> GridCell {
        if let Data::String(_) = value
            && let Some(rendered) = self.0.get(&cell.text)
        {
            cell.text.clone_from(rendered);
        }
        cell
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::grid::CellCounter;

    #[test]
    fn a_raised_digit_does_not_join_a_number() {
        let segments = vec![(false, "12".into()), (true, "3".into())];
        let superscripts = Superscripts::from_strings([segments].into_iter());
        for (value, expected) in [(Data::String("123".into()), "12^3"), (Data::Float(123.0), "123")]
        {
            let cell = CellCounter::default().create_cell(0, 0, "123").unwrap().unwrap();
            assert_eq!(superscripts.render_cell(cell, &value).text, expected);
        }
    }
}
