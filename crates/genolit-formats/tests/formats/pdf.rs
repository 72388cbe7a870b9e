//! The conversion of a PDF's elements to passages. `genolit-pdf` tests the layout analysis.

use genolit_core::{IdType, Section};
use genolit_formats::OutputFormat;

use crate::{list_passages, read, write_document};

/// The page number, x, y, font size and text of a line. Alternate parts between `^` are raised.
type Line = (usize, u32, u32, u32, &'static str);

const ARTICLE: &[Line] = &[
    (1, 50, 100, 16, "A novel variant in two siblings"),
    (1, 50, 150, 12, "Abstract"),
    (1, 50, 170, 9, "Background: Hearing loss is common in this valley."),
    (1, 50, 190, 9, "Results: We found one variant in both of the siblings."),
    (1, 50, 240, 12, "Methods"),
    (1, 50, 260, 10, "It was reported before,^1^ as was a variant of GJB2^2-4^ in"),
    (1, 50, 272, 10, "other families.^5^ We plated 10^6^ cells on each m^2^ of it."),
    (1, 50, 650, 8, "doi: 10.5555/Invented.7"),
    (2, 50, 200, 8, "Table 1. The patients"),
    (2, 50, 220, 8, "Patient"),
    (2, 150, 220, 8, "Age"),
    (2, 50, 234, 8, "II-1"),
    (2, 150, 234, 8, "7^a^"),
];

/// Returns a PDF of two pages. It has no cross-reference table, so the reader must rebuild one.
fn build_file(lines: &[Line], extra_content: &str) -> String {
    let mut contents = [String::new(), extra_content.to_owned()];
    for &(page, x, y, size, text) in lines {
        let parts = text.split('^').zip([(size, 0), (size * 2 / 3, 3)].into_iter().cycle());
        let parts: String = parts
            .map(|(part, (size, rise))| format!("/F {size} Tf {rise} Ts ({part}) Tj "))
            .collect();
        contents[page - 1] += &format!("BT {x} {} Td {parts}ET\n", 800 - y);
    }
    let objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Count 2/Kids[3 0 R 4 0 R]/MediaBox[0 0 600 800]\
         /Resources<</Font<</F<</Subtype/Type1/BaseFont/Times-Roman>>>>>>>>",
        "<</Type/Page/Contents 5 0 R>>",
        "<</Type/Page/Contents 6 0 R>>",
    ];
    let streams =
        contents.map(|data| format!("<</Length {}>>stream\n{data}\nendstream", data.len()));
    let objects = (1..).zip(objects.map(String::from).into_iter().chain(streams));
    let body: String =
        objects.map(|(number, object)| format!("{number} 0 obj\n{object}\nendobj\n")).collect();
    format!("%PDF-1.7\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n")
}

#[test]
fn gives_the_passages_of_jats_with_page_numbers() {
    let document = read(build_file(ARTICLE, "")).expect_document();
    let methods = Some("Methods");
    let paragraph = "It was reported before, [1] as was a variant of GJB2 [2-4] in other families. [5] \
                     We plated 10^6 cells on each m2 of it.";
    let expected = [
        ("title", None, "A novel variant in two siblings"),
        ("abstract", Some("Background"), "Hearing loss is common in this valley."),
        ("abstract", Some("Results"), "We found one variant in both of the siblings."),
        ("heading", methods, "Methods"),
        ("paragraph", methods, paragraph),
        ("caption", methods, "Table 1. The patients"),
        ("cell", methods, "Patient"),
        ("cell", methods, "Age"),
        ("cell", methods, "II-1"),
        ("cell", methods, "7 [a]"),
    ];
    assert_eq!(list_passages(&document), expected);
    assert!(document.text().ends_with("\nPatient\tAge\nII-1\t7 [a]"));
    let passages = document.passages();
    assert_eq!(passages[4].section, Some(Section::Methods));
    assert!(passages[..5].iter().all(|passage| (passage.page, passage.table) == (Some(1), None)));
    assert!(
        passages[5..].iter().all(|passage| (passage.page, passage.table) == (Some(2), Some(0)))
    );

    let saved = read(write_document(OutputFormat::Jsonl, &document)).expect_document();
    assert_eq!(saved.passages(), passages);
}

#[test]
fn the_id_is_the_doi_or_else_the_file_stem() {
    let document = read(build_file(ARTICLE, "")).expect_document();
    assert_eq!((document.id(), document.id_type()), ("10.5555/Invented.7", IdType::Inferred));
    assert_eq!(document.paper_ids().doi.as_deref(), Some("10.5555/invented.7"));
    let document = read(build_file(&ARTICLE[..7], "")).expect_document();
    assert_eq!((document.id(), document.id_type()), ("input", IdType::FileName));
}

#[test]
fn reports_a_scanned_page_or_file() {
    let image = "600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI";
    let outcome = read(build_file(&ARTICLE[..8], image));
    assert_eq!(outcome.warnings, ["page 2 has an image without a text layer, which is not read"]);
    assert_eq!(outcome.documents.len(), 1);
    let outcome = read(build_file(&[], image));
    assert!(outcome.documents.is_empty() && outcome.errors[0].contains("scanned"), "{outcome:?}");
}
