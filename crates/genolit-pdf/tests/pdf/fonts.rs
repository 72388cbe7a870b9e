//! The mapping from glyphs to characters.

use genolit_pdf::{PdfError, read_article};

use crate::builder::{File, Page, format_stream};
use crate::list_texts;

/// Reads one line in which the font `/X` is `base_font` with the `mappings` of a ToUnicode CMap.
fn read_line(base_font: &str, mappings: &str, operators: &str) -> Result<String, PdfError> {
    let mut file =
        File::new(&[Page::default().add_operators(&format!("BT 50 600 Td {operators} ET"))]);
    let cmap = format!(
        "1 begincodespacerange <00> <ff> endcodespacerange {} beginbfchar {mappings} endbfchar",
        mappings.matches('<').count() / 2
    );
    file.objects.push(format_stream("", cmap.as_bytes()));
    file.fonts = format!("/X<</Subtype/Type1/BaseFont/{base_font}/ToUnicode 3 0 R>>");
    Ok(list_texts(&read_article(file.build())?).concat())
}

#[test]
fn recognizes_mislabelled_symbols_by_their_outlines() {
    let operators = "/R 10 Tf (c.682G) Tj /X 10 Tf (>) Tj /R 10 Tf (A) Tj";
    // Courier-Oblique and Times-Bold are not among the templates.
    for font in ["Symbol", "Courier-Oblique", "Times-Bold"] {
        for label in ["0034", "002e", "004e", "e003"] {
            assert_eq!(
                read_line(font, &format!("<3e> <{label}>"), operators).unwrap(),
                "c.682G>A",
                "{font} {label}"
            );
        }
    }
    let operators =
        "/R 10 Tf (TGF-) Tj /X 10 Tf (b) Tj /R 10 Tf ( ) Tj /X 10 Tf (=) Tj /R 10 Tf ( 5) Tj";
    assert_eq!(read_line("Symbol", "<62> <0062> <3d> <00bc>", operators).unwrap(), "TGF-β = 5");
}

/// Reads `c.682G`, a Type 3 glyph that is labelled `4` and drawn by `program`, and `A`.
fn read_type3_glyph(font_matrix: &str, program: &[u8]) -> String {
    let operators = "BT 50 600 Td /R 10 Tf (c.682G) Tj /X 10 Tf (4) Tj /R 10 Tf (A) Tj ET";
    let mut file = File::new(&[Page::default().add_operators(operators)]);
    file.objects.push(format_stream("", &[b"600 0 d0 ", program].concat()));
    file.fonts = format!(
        "/X<</Subtype/Type3/FontBBox[0 0 600 700]/FontMatrix[{font_matrix} 0 0]/CharProcs<</four 3 0 R>>\
         /Encoding<</Differences[52/four]>>/FirstChar 52/LastChar 52/Widths[600]>>"
    );
    list_texts(&read_article(file.build()).unwrap()).concat()
}

/// Returns a glyph program with an image mask of 40 by 40 pixels, and `entries` in its dictionary.
fn format_bitmap(entries: &str, is_bit_set: impl Fn(i32, i32) -> bool) -> String {
    let digits = (0..400).map(|index| {
        let bits = (0..4).map(|bit| u8::from(is_bit_set(index % 10 * 4 + bit, index / 10)));
        format!("{:x}", bits.fold(0, |digit, bit| digit * 2 + bit))
    });
    let data = String::from_iter(digits);
    format!("q 500 0 0 520 40 0 cm BI /IM true /W 40 /H 40 /F /AHx {entries} ID {data}> EI Q")
}

#[test]
fn recognizes_symbols_in_type3_fonts() {
    const UPRIGHT: &str = "0.001 0 0 0.001";
    let chevron = "40 0 m 540 230 l 540 290 l 40 520 l 40 455 l 460 260 l 40 65 l h f";
    let is_on_chevron = |x: i32, y: i32| ((2 * y - 39).abs() - (39 - x) * 9 / 10 - 2).abs() <= 4;
    for (font_matrix, program, expected) in [
        (UPRIGHT, chevron.to_owned(), "c.682G>A"),
        ("0.001 0 0 -0.001", chevron.to_owned(), "c.682G>A"),
        (UPRIGHT, "40 130 500 60 re 40 330 500 60 re f".to_owned(), "c.682G=A"),
        (UPRIGHT, format_bitmap("/D [1 0]", is_on_chevron), "c.682G>A"),
        (UPRIGHT, format_bitmap("", |x, y| !is_on_chevron(x, y)), "c.682G>A"),
        (
            UPRIGHT,
            "330 0 m 420 0 l 420 170 l 520 170 l 520 245 l 420 245 l 420 700 l 350 700 l 30 250 l \
             30 170 l 330 170 l h 330 245 m 110 245 l 330 560 l h f"
                .to_owned(),
            "c.682G4A",
        ),
    ] {
        assert_eq!(read_type3_glyph(font_matrix, program.as_bytes()), expected, "{program}");
    }
    // The same bitmap in CCITT Group 4.
    let digits = "26b61e1e0e1870c3861c30e0c1c30e1870c383070c3861c30e187061870f850a\
                  082841420a1050828205082841420a081420a10508284160b0b0a0020020";
    let mut program =
        b"500 0 0 520 40 0 cm BI /IM true /W 40 /H 40 /F /CCF /DP <</K -1/Columns 40>> ID "
            .to_vec();
    let offsets = (0..digits.len()).step_by(2);
    program.extend(offsets.map(|offset| u8::from_str_radix(&digits[offset..][..2], 16).unwrap()));
    program.extend(b" EI");
    assert_eq!(read_type3_glyph(UPRIGHT, &program), "c.682G>A");
}

#[test]
fn keeps_letters_and_digits_that_resemble_symbols() {
    for font in [
        "Helvetica-Oblique",
        "Helvetica-BoldOblique",
        "Times-BoldItalic",
        "Times-Bold",
        "Courier-Oblique",
    ] {
        for character in ('0'..='9').chain('A'..='Z').chain('a'..='z') {
            let operators = format!("/R 10 Tf (gene ) Tj /X 10 Tf ({character}) Tj");
            assert_eq!(
                read_line(font, "<20> <0020>", &operators).unwrap(),
                format!("gene {character}"),
                "{font}"
            );
        }
    }
}

#[test]
fn decodes_the_private_use_codes_of_the_symbol_font() {
    let operators = "/R 10 Tf (TNF-) Tj /X 10 Tf (a) Tj";
    assert_eq!(read_line("Symbol", "<61> <f061>", operators).unwrap(), "TNF-α");
}

#[test]
fn expands_ligatures_and_composes_accents() {
    let operators = r"/X 10 Tf (de\256cient in ) Tj /R 10 Tf [(Sj) (\250) 600 (ogren)] TJ";
    assert_eq!(read_line("Times-Roman", "<ae> <fb01>", operators).unwrap(), "deficient in Sjögren");
}

#[test]
fn prefers_the_actual_text_of_marked_content() {
    let operators = "/R 10 Tf (muta) Tj /Span<</ActualText<feff00740069>>>BDC (#) Tj EMC (on) Tj";
    assert_eq!(read_line("Courier", "<20> <0020>", operators).unwrap(), "mutation");
}

#[test]
fn rejects_fonts_without_a_unicode_mapping() {
    let mappings = "<61> <e001> <65> <e002> <67> <e003> <6b> <e004>";
    assert_eq!(
        read_line("Times-Roman", mappings, "/X 10 Tf (kegegekek) Tj"),
        Err(PdfError::UnmappedFonts)
    );
}
