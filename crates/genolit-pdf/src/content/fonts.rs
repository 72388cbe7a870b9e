//! Loads fonts, and maps each of their character codes to an advance width and a text.

use std::sync::Arc;

use hayro_cmap::BfString;
use hayro_font::kurbo::{Affine, BezPath};
use hayro_font::{
    CMapResolverFn, CharCode, FontCache, FontGlyph, FontQuery, FontResolverFn, StandardFont,
};
use hayro_syntax::object::{Array, Dict, FromBytes, Name, Stream};
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::recognition::{Templates, find_corrections};
use super::streams::Budget;
use super::type3::build_outline;
use crate::error::PdfError;

/// The maximum length of the text of one glyph.
const MAX_GLYPH_CHARACTERS: usize = 16;
/// The cost of loading a font, apart from its streams.
const FONT_OVERHEAD_BYTES: usize = 8 << 10;
/// The dictionaries of the standard fonts whose glyphs are the templates. The first is Symbol.
const TEMPLATE_FONTS: [&[u8]; 5] = [
    b"<</Subtype/Type1/BaseFont/Symbol>>",
    b"<</Subtype/Type1/BaseFont/Times-Roman/Encoding/WinAnsiEncoding>>",
    b"<</Subtype/Type1/BaseFont/Times-Italic/Encoding/WinAnsiEncoding>>",
    b"<</Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    b"<</Subtype/Type1/BaseFont/Helvetica-Bold/Encoding/WinAnsiEncoding>>",
];

/// A typeface. The subsets of one font share it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Typeface(u32);

/// A character code of one font.
pub(crate) struct Symbol {
    /// Its text, which is U+FFFD if the font has no mapping.
    pub text: String,
    pub typeface: Typeface,
    /// Whether `text` is only the character code read as ASCII.
    pub is_guessed: bool,
    /// The advance width in ems.
    pub(super) advance: f64,
    font_index: usize,
    code: CharCode,
}

struct LoadedFont<'a> {
    font: hayro_font::Font<'a>,
    typeface: Typeface,
    is_symbol_encoded: bool,
    is_type3: bool,
    /// The size of an em in text space, which is not 1 in some Type 3 fonts.
    em_size: f64,
    /// The index in `symbols` of each code below 256, and of each other code.
    low_codes: Box<[Option<u32>; 256]>,
    high_codes: FxHashMap<u32, u32>,
}

impl LoadedFont<'_> {
    /// Returns the outline of the glyph for `code`, in thousandths of an em.
    fn get_outline(&self, code: CharCode, budget: &mut Budget) -> Option<BezPath> {
        match self.font.glyph(self.font.map_code(code), code) {
            FontGlyph::Outline(glyph) => Some(glyph.outline()),
            FontGlyph::Type3(glyph) => {
                let transform = Affine::scale(1000.0 / self.em_size) * glyph.font().matrix();
                build_outline(glyph.program()?, transform, budget)
            }
        }
    }
}

/// The fonts of a file, and the symbols that its pages use.
pub(super) struct Fonts<'a> {
    cache: FontCache<'a>,
    font_resolver: FontResolverFn,
    cmap_resolver: CMapResolverFn,
    /// The index in `fonts` for the source text of each font dictionary.
    indices: FxHashMap<&'a [u8], Option<usize>>,
    typefaces: FxHashMap<String, Typeface>,
    fonts: Vec<LoadedFont<'a>>,
    symbols: Vec<Symbol>,
}

impl<'a> Fonts<'a> {
    pub fn new() -> Self {
        Self {
            cache: FontCache::new(),
            font_resolver: Arc::new(|query| match query {
                FontQuery::Standard(font) => Some(font.get_font_data()),
                FontQuery::Fallback(query) => Some(query.pick_standard_font().get_font_data()),
            }),
            cmap_resolver: Arc::new(hayro_cmap::load_embedded),
            indices: FxHashMap::default(),
            typefaces: FxHashMap::default(),
            fonts: Vec::new(),
            symbols: Vec::new(),
        }
    }

    /// Returns the index of the font that `dict` describes, or `None` if it is invalid.
    pub fn load(
        &mut self,
        dict: &Dict<'a>,
        budget: &mut Budget,
    ) -> Result<Option<usize>, PdfError> {
        if let Some(&index) = self.indices.get(dict.data()) {
            return Ok(index);
        }
        measure_font(dict, budget)?;
        let index = self.cache.font(dict, &self.font_resolver, &self.cmap_resolver).map(|font| {
            let name = dict.get::<Name<'_>>(b"BaseFont");
            let name = name.as_ref().map_or("", |name| strip_subset_tags(name.as_str()));
            let is_type3 = dict.contains_key(b"CharProcs");
            let next_typeface = Typeface(self.typefaces.len() as u32);
            self.fonts.push(LoadedFont {
                typeface: *self.typefaces.entry(name.to_owned()).or_insert(next_typeface),
                is_symbol_encoded: name.starts_with("Symbol"),
                is_type3,
                em_size: if is_type3 { estimate_em(&font) } else { 1.0 },
                font,
                low_codes: Box::new([None; 256]),
                high_codes: FxHashMap::default(),
            });
            self.fonts.len() - 1
        });
        self.indices.insert(dict.data(), index);
        Ok(index)
    }

    pub fn get_em_size(&self, font_index: usize) -> f64 {
        self.fonts[font_index].em_size
    }

    /// Reads the code at `offset` in `bytes`. Returns it with its symbol's index and advance width.
    pub fn read_symbol(
        &mut self,
        font_index: usize,
        bytes: &[u8],
        offset: usize,
    ) -> (CharCode, u32, f64) {
        let loaded = &mut self.fonts[font_index];
        let code = loaded.font.read_code(bytes, offset);
        let mut add_symbol = || {
            let text = map_to_unicode(&loaded.font, code);
            let is_printable = code.len == 1 && (0x20..0x7f).contains(&code.value);
            let guess = if is_printable { char::from(code.value as u8) } else { '\u{fffd}' };
            self.symbols.push(Symbol {
                is_guessed: text.is_none(),
                text: text.unwrap_or_else(|| guess.into()),
                typeface: loaded.typeface,
                advance: loaded.font.code_advance(code).x / 1000.0,
                font_index,
                code,
            });
            self.symbols.len() as u32 - 1
        };
        let index = match loaded.low_codes.get_mut(code.value as usize) {
            Some(index) => *index.get_or_insert_with(&mut add_symbol),
            None => *loaded.high_codes.entry(code.value).or_insert_with(add_symbol),
        };
        (code, index, self.symbols[index as usize].advance)
    }

    /// Adds a copy of the symbol at `index` that has another `text`, and returns its index.
    pub fn add_replacement(&mut self, index: u32, text: String) -> u32 {
        self.symbols.push(Symbol { text, is_guessed: false, ..self.symbols[index as usize] });
        self.symbols.len() as u32 - 1
    }

    /// Returns the symbols, with the text of symbol fonts corrected and all text normalized.
    pub fn into_symbols(mut self, budget: &mut Budget) -> Vec<Symbol> {
        let mut symbols = std::mem::take(&mut self.symbols);
        for symbol in &mut symbols {
            if let Some(text) = self.decode_private_use(symbol) {
                symbol.text = text;
            }
        }
        // Type 3 fonts usually have no name, so each counts as a typeface of its own here.
        let get_typeface_index = |symbol: &Symbol| match self.fonts[symbol.font_index].is_type3 {
            true => self.typefaces.len() + symbol.font_index,
            false => symbol.typeface.0 as usize,
        };
        let labels: Vec<(usize, &str)> =
            symbols.iter().map(|symbol| (get_typeface_index(symbol), &*symbol.text)).collect();
        let corrections = find_corrections(
            &labels,
            |index| self.fonts[symbols[index].font_index].get_outline(symbols[index].code, budget),
            || self.load_templates(),
        );
        for (index, character) in corrections {
            (symbols[index].text, symbols[index].is_guessed) = (character.into(), false);
        }
        symbols.iter_mut().for_each(|symbol| symbol.text = normalize_text(&symbol.text));
        symbols
    }

    /// Decodes U+F020 to U+F0FF, to which Windows maps the codes of the Symbol font.
    fn decode_private_use(&self, symbol: &Symbol) -> Option<String> {
        let value = u32::from(symbol.text.chars().next()?).checked_sub(0xf000)?;
        if value > 0xff || !self.fonts[symbol.font_index].is_symbol_encoded {
            return None;
        }
        let font = self.cache.standard_font(StandardFont::Symbol, &self.font_resolver)?;
        map_to_unicode(&font, CharCode { value, len: 1 })
    }

    fn load_templates(&self) -> Templates {
        let mut templates = Templates::default();
        for (index, source) in TEMPLATE_FONTS.into_iter().enumerate() {
            let dict = Dict::from_bytes(source).unwrap_or_default();
            let Some(font) = self.cache.font(&dict, &self.font_resolver, &self.cmap_resolver)
            else {
                continue;
            };
            for code in (0x21..=0xff).map(|value| CharCode { value, len: 1 }) {
                if let Some(Ok(character)) =
                    map_to_unicode(&font, code).map(|text| normalize_text(&text).parse())
                    && let FontGlyph::Outline(glyph) = font.glyph(font.map_code(code), code)
                {
                    templates.add_glyph(character, glyph, index == 0);
                }
            }
        }
        templates
    }
}

/// Charges every stream that loading the font `dict` decodes.
fn measure_font(dict: &Dict<'_>, budget: &mut Budget) -> Result<(), PdfError> {
    const KEYS: [&str; 6] =
        ["ToUnicode", "Encoding", "CIDToGIDMap", "FontFile", "FontFile2", "FontFile3"];
    let descendants = dict.get::<Array<'_>>(b"DescendantFonts");
    let descendant = descendants.and_then(|fonts| fonts.iter::<Dict<'_>>().next());
    budget.consume(FONT_OVERHEAD_BYTES)?;
    for font in [dict].into_iter().chain(&descendant) {
        let descriptor = font.get::<Dict<'_>>(b"FontDescriptor").unwrap_or_default();
        for (owner, key) in [font, &descriptor].into_iter().flat_map(|o| KEYS.map(|key| (o, key))) {
            let mut next = owner.get::<Stream<'_>>(key);
            while let Some(stream) = next {
                budget.measure(&stream)?;
                next = stream.dict().get(b"UseCMap");
            }
        }
    }
    Ok(())
}

/// Strips `ABCDEF+` before a font's name, and the `+fb` that names a Unicode block after it.
fn strip_subset_tags(name: &str) -> &str {
    let name =
        name.split_once('+').filter(|(tag, _)| tag.len() == 6).map_or(name, |(_, rest)| rest);
    name.split('+').next().unwrap_or(name)
}

/// Estimates the em of a Type 3 font from its widths, as its glyph space has no fixed scale.
fn estimate_em(font: &hayro_font::Font<'_>) -> f64 {
    let widths = (0..=0xff).map(|value| font.code_advance(CharCode { value, len: 1 }).x / 1000.0);
    let widths: Vec<f64> = widths.filter(|&width| width > 0.0).collect();
    let em_size = 2.0 * widths.iter().sum::<f64>() / widths.len() as f64;
    if widths.is_empty() || (0.4..2.5).contains(&em_size) { 1.0 } else { em_size }
}

fn map_to_unicode(font: &hayro_font::Font<'_>, code: CharCode) -> Option<String> {
    let text = match font.glyph(font.map_code(code), code) {
        FontGlyph::Outline(glyph) => glyph.as_unicode(),
        FontGlyph::Type3(glyph) => glyph.as_unicode(),
    };
    Some(match text? {
        BfString::Char(character) => character.into(),
        BfString::String(text) => text,
    })
}

/// Expands ligatures, maps mathematical letters to plain ones, and removes invisible characters.
fn normalize_text(text: &str) -> String {
    let mut normalized = String::new();
    for character in text.chars().take(MAX_GLYPH_CHARACTERS) {
        match character {
            '\u{fb00}'..='\u{fb06}' | '\u{1d400}'..='\u{1d7ff}' | 'µ' | '\u{2126}' | '\u{210e}' => {
                normalized.extend([character].into_iter().nfkc());
            }
            '\u{2206}' => normalized.push('Δ'),
            '\u{ad}' | '\u{2010}' | '\u{2011}' => normalized.push('-'),
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            _ if character.is_whitespace() => normalized.push(' '),
            '\u{e000}'..='\u{f8ff}' => normalized.push('\u{fffd}'),
            _ if character.is_control() => normalized.push('\u{fffd}'),
            _ => normalized.push(character),
        }
    }
    if normalized.len() > 1 {
        normalized.retain(|character| character != ' ');
    }
    normalized
}
