//! Words, lines, reading order and margins.

use genolit_pdf::Element;

use crate::builder::{BODY, PROSE, Page, SMALL, unwrap_lines};
use crate::{list_elements, list_texts, read_pages};

const LEFT: &str = "We examined the two siblings and both\nof their parents, and we then found no\nsign of the disorder in any of the asso-";
const RIGHT: &str = "ciated families from the same valley,\nwhere the variant is otherwise common.";
const JOINED: &str = "We examined the two siblings and both of their parents, and we then found no sign of the disorder in any of the associated families from the same valley, where the variant is otherwise common.";

#[test]
fn reads_columns_in_order_whatever_the_drawing_order() {
    let lines = [(50.0, LEFT), (310.0, RIGHT)].into_iter().flat_map(|(x, text)| {
        text.lines().enumerate().map(move |(index, line)| (x, 200.0 + 12.0 * index as f32, line))
    });
    let mut lines: Vec<_> = lines.collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        random.shuffle(&mut lines);
        let page = lines
            .iter()
            .fold(Page::default(), |page, &(x, y, line)| page.draw_text(x, y, BODY, line));
        assert_eq!(list_texts(&read_pages(&[page])), [JOINED]);
    }
}

#[test]
fn joins_a_paragraph_across_pages_running_heads_and_a_figure() {
    let draw_margins = |number: u32| {
        let head = format!("Journal of Invented Results 12:{number}");
        Page::default().draw_text(50.0, 40.0, SMALL, &head).draw_text(
            300.0,
            770.0,
            SMALL,
            &number.to_string(),
        )
    };
    let caption = "Figure 1. The pedigree.";
    let article = read_pages(&[
        draw_margins(1).draw_text(50.0, 600.0, BODY, LEFT),
        draw_margins(2)
            .draw_text(80.0, 150.0, SMALL, "II-1")
            .draw_text(50.0, 200.0, SMALL, caption)
            .draw_text(50.0, 240.0, BODY, RIGHT),
    ]);
    assert_eq!(list_elements(&article), [("paragraph", JOINED), ("caption", caption)]);
    let [Element::Paragraph(first), Element::Caption(second)] = &article.elements[..] else {
        unreachable!()
    };
    assert_eq!((first.page, second.page), (1, 2));
}

#[test]
fn splits_paragraphs_at_an_indent() {
    let page = Page::default()
        .draw_text(50.0, 200.0, BODY, PROSE)
        .draw_text(62.0, 236.0, BODY, "Their mother was not available for")
        .draw_text(50.0, 248.0, BODY, "testing.");
    assert_eq!(
        list_texts(&read_pages(&[page])),
        [&*unwrap_lines(PROSE), "Their mother was not available for testing."]
    );
}

#[test]
fn removes_the_line_numbers_of_a_double_spaced_manuscript() {
    let mut page = Page::default();
    for (number, line) in (98..).zip(LEFT.lines().chain(RIGHT.lines())) {
        let y = 200.0 + 24.0 * (number - 98) as f32;
        page = page.draw_text(30.0, y, SMALL, &number.to_string()).draw_text(70.0, y, BODY, line);
    }
    assert_eq!(list_texts(&read_pages(&[page])), [JOINED]);
}

#[test]
fn keeps_the_hyphens_of_compounds_and_names() {
    let text = "Both of the siblings were found to be MLH1-\ndeficient, as is usual in those with early-\nonset disease, and had the allele HLA-\nDRB1. An early-onset form is rare there.";
    let article = read_pages(&[Page::default().draw_text(50.0, 200.0, BODY, text)]);
    assert_eq!(list_texts(&article), [text.replace('\n', "")]);
}

#[test]
fn joins_the_stretched_spaces_of_a_justified_line() {
    let page = Page::default()
        .draw_text(50.0, 200.0, BODY, "The variant was found in both of the")
        .add_operators(
            "BT /R 10 Tf 50 588 Td [(heterozygous) -4800 (affected) -1200 (sons,)] TJ ET",
        )
        .draw_text(50.0, 224.0, BODY, "but not in their mother.");
    let expected =
        "The variant was found in both of the heterozygous affected sons, but not in their mother.";
    assert_eq!(list_texts(&read_pages(&[page])), [expected]);
}

#[test]
fn marks_superscripts_but_not_subscripts() {
    let page = Page::default().add_operators(
        "BT /R 10 Tf 50 600 Td (CO) Tj /R 7 Tf -2 Ts (2) Tj /R 10 Tf 0 Ts ( was raised.) Tj /R 7 Tf 4 Ts (3,4) Tj ET",
    );
    let article = read_pages(&[page]);
    let [Element::Paragraph(text)] = &article.elements[..] else { panic!("{article:?}") };
    assert_eq!((&*text.string, text.superscripts.len()), ("CO2 was raised.3,4", 1));
    assert_eq!(&text.string[text.superscripts[0].clone()], "3,4");
}

#[test]
fn omits_hidden_duplicate_and_diagonal_text() {
    let page = Page::default()
        .draw_text(50.0, 200.0, BODY, PROSE)
        .draw_text(50.3, 200.0, BODY, PROSE)
        .add_operators("q 1 g BT /R 10 Tf 50 500 Td (It is white on white.) Tj ET Q")
        .add_operators("q 0 0 9 9 re W n BT /R 10 Tf 50 450 Td (It is clipped.) Tj ET Q")
        .add_operators("BT /R 40 Tf .7 .7 -.7 .7 60 520 Tm (DRAFT) Tj ET")
        .add_operators(
            "40 290 300 30 re f 1 g BT /R 10 Tf 50 300 Td (It is white on black.) Tj ET",
        );
    assert_eq!(list_texts(&read_pages(&[page])), [&*unwrap_lines(PROSE), "It is white on black."]);
}

#[test]
fn attaches_a_drop_capital() {
    let page = Page::default().draw_text(50.0, 224.0, ("R", 36.0), "T").draw_text(
        74.0,
        200.0,
        BODY,
        &PROSE[1..],
    );
    assert_eq!(list_texts(&read_pages(&[page])), [unwrap_lines(PROSE)]);
}
