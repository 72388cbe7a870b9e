//! Recognizes mathematical symbols and Greek letters by their outlines.
//!
//! Publishers' symbol fonts often label a glyph with the name of an unrelated character, so that
//! `>` is extracted as `4`. Such a glyph resembles a symbol of the standard fonts more than it
//! resembles the character of its label.

use std::cell::{LazyCell, OnceCell};

use hayro_font::OutlineGlyph;
use hayro_font::kurbo::{Affine, BezPath, Shape as _};
use rustc_hash::FxHashMap;

use super::shapes::Shape;

/// The characters that are recognized, by the glyphs of the Symbol font and of the text fonts.
const SYMBOL_FONT_CHARACTERS: &str = "<>=+−±×≤≥≈∼≠→←↑↓°′•∞∗()[]/αβγδεζηθκλμνξπρστφχψωΔΣΦΨΩ";
const TEXT_FONT_CHARACTERS: &str = "<>=+±×()[]/*†‡§¶®©~–—";
/// Greek letters, and the Latin ones that label them in fonts with the Symbol font's encoding.
const CONVENTIONAL_LABELS: [(char, char); 5] =
    [('α', 'a'), ('β', 'b'), ('δ', 'd'), ('ε', 'e'), ('κ', 'k')];
/// A font with more distinct lowercase letters is a text font, whose labels are trusted.
const MAX_SYMBOL_FONT_LETTERS: u32 = 12;
/// The number of outlines that are compared for one file.
const MAX_COMPARED_OUTLINES: usize = 2000;
/// The similarity below which a glyph is not the symbol that it resembles most.
const MIN_SIMILARITY: f32 = 0.72;
/// The amount by which a symbol must be more similar than the character of the label.
const MIN_MARGIN: f32 = 0.12;
const MIN_CONVENTIONAL_MARGIN: f32 = 0.02;

/// The glyphs of the standard fonts.
#[derive(Default)]
pub(super) struct Templates {
    symbols: Vec<(char, Shape)>,
    glyphs: FxHashMap<char, Vec<OutlineGlyph>>,
    /// The shapes of all ASCII letters and digits.
    letters: OnceCell<Vec<Shape>>,
}

impl Templates {
    pub fn add_glyph(&mut self, character: char, glyph: OutlineGlyph, is_symbol_font: bool) {
        let recognized = if is_symbol_font { SYMBOL_FONT_CHARACTERS } else { TEXT_FONT_CHARACTERS };
        if recognized.contains(character) {
            let outline = glyph.outline();
            let variant = match character {
                '′' => Shape::new(&enlarge_prime(&outline)),
                _ if character.is_alphabetic() => Shape::new_italic(&outline),
                _ => None,
            };
            self.symbols.extend(
                Shape::new(&outline).into_iter().chain(variant).map(|shape| (character, shape)),
            );
        }
        self.glyphs.entry(character).or_default().push(glyph);
    }

    /// Returns the symbol that `shape` is, unless it fits its `label`.
    fn recognize_symbol(&self, shape: &Shape, label: char) -> Option<char> {
        let scores = self
            .symbols
            .iter()
            .map(|(symbol, template)| (*symbol, shape.compute_similarity(template)));
        let (symbol, score) = scores.max_by(|left, right| left.1.total_cmp(&right.1))?;
        if score < MIN_SIMILARITY || symbol == label {
            return None;
        }
        let Some(glyphs) = self.glyphs.get(&label) else {
            // A glyph without a usable label may be any letter.
            let letters = self.letters.get_or_init(|| {
                let letters =
                    self.glyphs.iter().filter(|(character, _)| character.is_ascii_alphanumeric());
                letters
                    .flat_map(|(_, glyphs)| glyphs)
                    .filter_map(|glyph| Shape::new(&glyph.outline()))
                    .collect()
            });
            return letters
                .iter()
                .all(|letter| score > shape.compute_similarity(letter))
                .then_some(symbol);
        };
        let margin = if CONVENTIONAL_LABELS.contains(&(symbol, label)) {
            MIN_CONVENTIONAL_MARGIN
        } else {
            MIN_MARGIN
        };
        let is_worse = |template: Option<Shape>| {
            template.is_none_or(|template| shape.compute_similarity(&template) + margin <= score)
        };
        let mut outlines = glyphs.iter().map(OutlineGlyph::outline);
        outlines
            .all(|outline| is_worse(Shape::new(&outline)) && is_worse(Shape::new_italic(&outline)))
            .then_some(symbol)
    }
}

/// Returns the prime of TeX's fonts, which is full-sized and is set as a superscript.
fn enlarge_prime(outline: &BezPath) -> BezPath {
    let bounds = outline.bounding_box();
    let scale = Affine::scale_non_uniform(230.0 / bounds.width(), 515.0 / bounds.height());
    Affine::translate((30.0, 45.0))
        * scale
        * Affine::translate(-bounds.origin().to_vec2())
        * outline
}

/// Returns the index and real character of each mislabelled glyph. `labels` holds the typeface
/// index and the declared text of each glyph.
pub(super) fn find_corrections(
    labels: &[(usize, &str)],
    mut get_outline: impl FnMut(usize) -> Option<BezPath>,
    load_templates: impl FnOnce() -> Templates,
) -> Vec<(usize, char)> {
    let typeface_count = labels.iter().map(|(typeface, _)| typeface + 1).max().unwrap_or(0);
    let mut letter_masks = vec![0_u32; typeface_count];
    for (typeface, text) in labels {
        if let [letter @ b'a'..=b'z'] = text.as_bytes() {
            letter_masks[*typeface] |= 1 << (letter - b'a');
        }
    }
    let suspects = labels.iter().enumerate().filter_map(|(index, &(typeface, text))| {
        let label: char = text.parse().ok()?;
        // A label beyond Latin-1 is deliberate.
        let is_suspect = matches!(label, '\0'..='\u{ff}' | '\u{e000}'..='\u{f8ff}' | '\u{fffd}')
            && !matches!(label, ' ' | 'µ');
        (is_suspect && letter_masks[typeface].count_ones() <= MAX_SYMBOL_FONT_LETTERS)
            .then_some((index, typeface, label))
    });
    let templates = LazyCell::new(load_templates);
    // For each typeface, the letters and digits that are mislabelled minus those that are not.
    let (mut votes, mut corrections) = (vec![0; typeface_count], Vec::new());
    for (index, typeface, label) in suspects.take(MAX_COMPARED_OUTLINES) {
        let Some(shape) = get_outline(index).and_then(|outline| Shape::new(&outline)) else {
            continue;
        };
        let symbol = templates.recognize_symbol(&shape, label);
        if label.is_ascii_alphanumeric() {
            votes[typeface] += if symbol.is_some() { 1 } else { -1 };
        }
        corrections.extend(symbol.map(|symbol| (index, symbol)));
    }
    corrections.retain(|&(index, _)| votes[labels[index].0] >= 0 || labels[index].1 == "\u{fffd}");
    corrections
}
