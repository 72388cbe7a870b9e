//! Files and pages that cannot be read, and the limits.

use genolit_pdf::{
    MAX_DECOMPRESSED_BYTES, MAX_PAGE_GLYPHS, MAX_PAGES, PageDefect, PdfError, read_article,
};

use crate::builder::{
    BODY, FIRST_OBJECT, File, PROSE, Page, build_file, compress, format_stream, unwrap_lines,
};
use crate::list_texts;

fn draw_prose() -> Page {
    Page::default().draw_text(50.0, 200.0, BODY, PROSE)
}

fn draw_scan() -> Page {
    Page::default().add_operators("q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q")
}

#[test]
fn rejects_a_scan_even_if_it_has_a_download_stamp() {
    for page in [draw_scan(), draw_scan().draw_text(50.0, 400.0, BODY, "Supplied by the library")] {
        assert_eq!(read_article(build_file(&[page])), Err(PdfError::Scanned));
    }
    assert_eq!(read_article(build_file(&[Page::default()])), Err(PdfError::NoText));
}

#[test]
fn reads_the_invisible_text_layer_of_a_scan() {
    let text = [PROSE; 2].join("\n");
    let article = read_article(build_file(&[draw_scan()
        .add_operators("3 Tr")
        .draw_text(50.0, 200.0, BODY, &text)]))
    .unwrap();
    assert_eq!((list_texts(&article).join(" "), article.warnings.len()), (unwrap_lines(&text), 0));
}

#[test]
fn rejects_an_encrypted_file() {
    let mut file = File::new(&[draw_prose()]);
    let hash = "ab".repeat(32);
    file.objects.push(format!("<</Filter/Standard/V 1/R 2/P -4/O<{hash}>/U<{hash}>>>").into());
    file.trailer = "/Encrypt 3 0 R/ID[<01><01>]".into();
    assert_eq!(read_article(file.build()), Err(PdfError::Encrypted));
}

#[test]
fn rejects_every_truncation() {
    let file = build_file(&[draw_prose(), draw_prose()]);
    for length in 0..file.len() - 1 {
        let result = read_article(file[..length].to_vec());
        assert!(matches!(result, Err(PdfError::Damaged { .. })), "{length}: {result:?}");
    }
}

#[test]
fn warns_about_defective_pages_and_reads_the_others() {
    let mut file = File::new(&[draw_scan(), draw_prose()]);
    let compressed = compress(draw_prose().content.as_bytes());
    file.contents.push(format_stream("/Filter/FlateDecode", &compressed[..12]));
    let article = read_article(file.build()).unwrap();
    assert_eq!(list_texts(&article), [unwrap_lines(PROSE)]);
    let warnings = article.warnings.iter().map(|warning| (warning.page, warning.defect));
    assert!(warnings.eq([(1, PageDefect::Scanned), (3, PageDefect::Damaged)]), "{article:?}");
}

#[test]
fn decodes_a_chain_of_filters() {
    let compressed = compress(draw_prose().content.as_bytes());
    let hexadecimal: String = compressed.iter().map(|byte| format!("{byte:02x}")).collect();
    let content =
        format_stream("/Filter[/ASCIIHexDecode/FlateDecode]", (hexadecimal + ">").as_bytes());
    let article =
        read_article(File { contents: vec![content], ..File::default() }.build()).unwrap();
    assert_eq!(list_texts(&article), [unwrap_lines(PROSE)]);
}

#[test]
fn rejects_too_many_pages_or_glyphs() {
    let page_count = MAX_PAGES + 1;
    assert_eq!(
        read_article(build_file(&vec![Page::default(); page_count])),
        Err(PdfError::TooManyPages { page_count })
    );
    let page = Page::default().add_operators("-6 Tc").draw_text(
        50.0,
        200.0,
        BODY,
        &"x".repeat(MAX_PAGE_GLYPHS + 1),
    );
    let article = read_article(build_file(&[draw_prose(), page.clone()])).unwrap();
    assert_eq!(list_texts(&article), [unwrap_lines(PROSE)]);
    assert_eq!(article.warnings[0].defect, PageDefect::TooManyGlyphs);
    assert_eq!(read_article(build_file(&[page])), Err(PdfError::TooManyGlyphs));
}

#[test]
fn rejects_a_decompression_bomb_in_content_a_font_or_an_object_stream() {
    let bomb = compress(&compress(&vec![0; MAX_DECOMPRESSED_BYTES + 1]));
    let format_bomb =
        |entries| format_stream(&format!("{entries}/Filter[/FlateDecode/FlateDecode]"), &bomb);
    let in_content = File { contents: vec![format_bomb("")], ..File::default() };
    let in_font = File {
        objects: vec![format_bomb("")],
        fonts: "/X<</Subtype/Type1/BaseFont/X/FontDescriptor<</FontFile 3 0 R>>>>".into(),
        ..File::new(&[Page::default().draw_text(50.0, 200.0, ("X", 10.0), PROSE)])
    };
    let in_objects = File {
        objects: vec![format_bomb("/Type/ObjStm/N 1/First 4")],
        ..File::new(&[draw_prose()])
    };
    for file in [in_content, in_font, in_objects] {
        assert_eq!(read_article(file.build()), Err(PdfError::TooLarge));
    }
}

#[test]
fn stops_recursive_and_exponentially_nested_forms() {
    let mut file = File::new(&[Page::default().add_operators("/F Do")]);
    file.objects.push(format_stream(
        "/Subtype/Form",
        draw_prose().add_operators("/F Do").content.as_bytes(),
    ));
    file.xobjects = "/F 3 0 R".into();
    assert_eq!(list_texts(&read_article(file.build()).unwrap()), [unwrap_lines(PROSE)]);

    let mut file = File::new(&[Page::default().add_operators("/F0 Do")]);
    for depth in 0..30 {
        let content = format!("/F{0} Do /F{0} Do %{1}", depth + 1, "x".repeat(4000));
        file.objects.push(format_stream("/Subtype/Form", content.as_bytes()));
        file.xobjects += &format!("/F{depth} {} 0 R", FIRST_OBJECT + depth);
    }
    assert_eq!(read_article(file.build()), Err(PdfError::TooLarge));
}
