//! Table regions, cells and continuations.

use genolit_pdf::{Article, Element, Table};

use crate::builder::{BODY, PROSE, Page, SMALL, unwrap_lines};
use crate::{list_elements, read_pages};

const CAPTION: &str = "Table 1. Features of the patients";
const ROWS: [&str; 4] = ["Patient|Variant|Age", "II-1|c.35delG|7", "II-2||12", "II-3|c.109G>A|9"];

fn draw_rows(page: Page, rows: &[&str]) -> Page {
    rows.iter()
        .enumerate()
        .fold(page, |page, (index, row)| page.draw_row(220.0 + 14.0 * index as f32, row))
}

pub fn draw_ruled_table(page: Page) -> Page {
    let page = draw_rows(page.draw_text(50.0, 200.0, SMALL, CAPTION), &ROWS);
    [209.0, 224.0, 267.0].into_iter().fold(page, |page, y| page.draw_rule(y, 50.0, 380.0))
}

#[track_caller]
fn get_only_table(article: &Article) -> &Table {
    let mut tables = article.elements.iter().filter_map(|element| match element {
        Element::Table(table) => Some(table),
        _ => None,
    });
    let (Some(table), None) = (tables.next(), tables.next()) else { panic!("{article:#?}") };
    table
}

/// Returns each row with `|` between its columns.
fn format_rows(table: &Table) -> Vec<String> {
    let mut rows: Vec<Vec<&str>> = Vec::new();
    for cell in &table.cells {
        rows.resize(cell.rows.start + 1, Vec::new());
        rows[cell.rows.start].resize(cell.columns.start, "");
        rows[cell.rows.start].push(&cell.text.string);
    }
    rows.iter().map(|row| row.join("|")).collect()
}

#[test]
fn separates_a_ruled_table_from_its_note_and_the_prose() {
    let page = draw_ruled_table(Page::default())
        .draw_text(50.0, 278.0, ("R", 7.0), "Age is in years.")
        .draw_text(50.0, 310.0, BODY, PROSE);
    let article = read_pages(&[page]);
    assert_eq!(list_elements(&article), [("table", CAPTION), ("paragraph", &unwrap_lines(PROSE))]);
    let table = get_only_table(&article);
    assert_eq!(format_rows(table), ROWS);
    assert!(table.cells.iter().all(|cell| cell.is_header == (cell.rows.start == 0)));
    assert!(table.notes.iter().map(|note| &note.string).eq(["Age is in years."]));
}

#[test]
fn reads_a_table_without_rules_whose_caption_is_above_below_or_missing() {
    for caption_y in [Some(200.0), Some(285.0), None] {
        let page = draw_rows(Page::default(), &ROWS);
        let page =
            caption_y.into_iter().fold(page, |page, y| page.draw_text(50.0, y, SMALL, CAPTION));
        let article = read_pages(&[page]);
        assert_eq!(format_rows(get_only_table(&article)), ROWS, "{caption_y:?}");
        assert_eq!(article.elements.len(), 1);
    }
}

#[test]
fn takes_rows_of_dots_for_rules() {
    let page = draw_rows(Page::default().draw_text(50.0, 200.0, SMALL, CAPTION), &ROWS);
    let page = [225.0, 239.0, 253.0, 267.0]
        .into_iter()
        .fold(page, |page, y| page.draw_text(50.0, y, ("R", 5.0), &".".repeat(100)));
    assert_eq!(format_rows(get_only_table(&read_pages(&[page]))), ROWS);
}

#[test]
fn reads_a_table_beside_its_caption() {
    for (left, caption_x) in [(100, 20.0), (0, 400.0)] {
        let page = Page::default()
            .draw_text(caption_x, 218.0, SMALL, "Table 1. Features\nof the patients")
            .add_operators(&format!("1 0 0 1 {left} 0 cm"));
        let page =
            draw_rows(page, &ROWS).draw_rule(210.0, 45.0, 380.0).draw_rule(267.0, 45.0, 380.0);
        let article = read_pages(&[page]);
        assert_eq!(list_elements(&article), [("table", CAPTION)]);
        assert_eq!(format_rows(get_only_table(&article)), ROWS);
    }
}

#[test]
fn keeps_the_rows_of_ruled_groups_apart() {
    let rows =
        ["Variant|Genotype|Cases", "rs1|AA|3", "|AG|4", "rs2|CC|5", "|CT|6", "rs3|GG|7", "|GT|8"];
    let page = draw_rows(Page::default().draw_text(50.0, 200.0, SMALL, "Table. Genotypes"), &rows);
    let page = [224.0, 252.0, 280.0, 308.0]
        .into_iter()
        .fold(page, |page, y| page.draw_rule(y, 50.0, 380.0));
    assert_eq!(format_rows(get_only_table(&read_pages(&[page]))), rows);
}

/// Returns the text and rows of each cell that spans rows.
fn list_row_spans(pages: &[Page]) -> Vec<String> {
    let article = read_pages(pages);
    let cells = get_only_table(&article).cells.iter().filter(|cell| cell.rows.len() > 1);
    cells.map(|cell| format!("{} {:?}", cell.text.string, cell.rows)).collect()
}

/// Draws two groups of two rows, with a ruling line between them.
fn draw_ruled_groups() -> Page {
    let rows = [ROWS[0], "II-1|c.35delG|7", "|c.109G>A|8", "II-2|c.167delT|9", "||4"];
    let page = draw_rows(Page::default().draw_text(50.0, 200.0, SMALL, CAPTION), &rows);
    [209.0, 224.0, 252.0, 280.0].into_iter().fold(page, |page, y| page.draw_rule(y, 50.0, 380.0))
}

#[test]
fn spans_a_label_at_the_top_of_its_group_between_ruling_lines() {
    assert_eq!(list_row_spans(&[draw_ruled_groups()]), ["II-1 1..3", "II-2 3..5"]);
}

#[test]
fn spans_an_unruled_label_only_if_its_column_omits_repeated_labels() {
    for (rows, expected) in [
        ("ABC|rs1|3;|rs2|4;DEF|rs3|5;|rs4|6;GHI|rs5|7", &["ABC 1..3", "DEF 3..5"][..]),
        ("F1|rs1|3;F2|rs2|4;|rs3|5;F3|rs4|6;|Total|18", &["F2 2..4"]),
        ("ABC|rs1|3;||4;DEF|rs3|5;||6", &["ABC 1..3", "rs1 1..3", "DEF 3..5", "rs3 3..5"]),
        ("ABC|rs1|3;DEF|rs2|4;|rs3|5;GHI|rs4|6", &[]),
        ("ABC|rs1|3;|rs2|4;ABC|rs3|5;|rs4|6", &[]),
        ("1|rs1|3;2|rs2|4;3|rs3|5;|Total|12", &[]),
        ("1|rs1|3;2|rs2|4;3|rs3|5;|Control|12", &[]),
        ("rs12345|c.5del|3;|c.9del|4;rs67890|c.12del|5;|c.20del|6", &[]),
        ("rs12345|AA|3;|AG|4;rs67890|CC|5;|CT|6", &["rs12345 1..3", "rs67890 3..5"]),
        ("ABC|rs1|3;||4;DEF||5;GHI|rs3|6;||7", &["ABC 1..3", "GHI 4..6"]),
    ] {
        let table = format!("Gene|Variant|Cases|Controls;{}|9", rows.replace(';', "|9;"));
        let rows = Vec::from_iter(table.split(';'));
        let page = draw_rows(Page::default().draw_text(50.0, 200.0, SMALL, CAPTION), &rows);
        assert_eq!(list_row_spans(&[page]), expected, "{rows:?}");
    }
}

#[test]
fn spans_a_centered_label_over_its_group() {
    let values = ["|AA|3", "|AG|4", "|GG|5", "|CC|6", "|CT|7", "|TT|8"];
    // Each label is drawn before the first row of its group.
    for (groups, expected) in [
        (&[0..3, 3..6][..], &["rs0 1..4", "rs3 4..7"][..]),
        (&[0..2, 2..6], &["rs0 1..3", "rs2 3..7"]),
        (&[0..1, 1..6], &["rs1 2..7"]),
    ] {
        let mut page = Page::default().draw_text(50.0, 200.0, SMALL, CAPTION);
        page = page.draw_row(220.0, "Variant|Genotype|Cases");
        let get_y = |row: usize| 238.0 + 18.0 * row as f32;
        for group in groups {
            let y = get_y(group.start).midpoint(get_y(group.end - 1));
            page = page.draw_row(y, &format!("rs{}", group.start));
            page = group.clone().fold(page, |page, row| page.draw_row(get_y(row), values[row]));
        }
        assert_eq!(list_row_spans(&[page]), expected);
    }
}

#[test]
fn continues_a_group_on_the_next_page() {
    let next = Page::default().draw_text(50.0, 200.0, SMALL, "Table 1 (continued)");
    let next = draw_rows(next, &[ROWS[0], "|c.167delT|3", "III-2|c.235delC|5"]);
    assert_eq!(list_row_spans(&[draw_ruled_groups(), next.clone()]), ["II-1 1..3", "II-2 3..6"]);
    assert_eq!(list_row_spans(&[draw_ruled_table(Page::default()), next]), [""; 0]);
}

#[test]
fn reads_a_rotated_table() {
    for matrix in ["0 1 -1 0 800 100", "0 -1 1 0 -300 700", "-1 0 0 -1 600 800"] {
        let page = draw_ruled_table(Page::default().add_operators(&format!("{matrix} cm")));
        assert_eq!(format_rows(get_only_table(&read_pages(&[page]))), ROWS, "{matrix}");
    }
}

#[test]
fn joins_wrapped_cells_whether_drawn_by_cell_or_by_line() {
    let start = || Page::default().draw_text(50.0, 200.0, SMALL, CAPTION).draw_row(220.0, ROWS[0]);
    let by_cell = start().draw_row(234.0, "II-1|c.35delG\np.Gly12fs|7");
    let by_line = start().draw_row(234.0, "II-1|c.35delG|7").draw_row(243.6, "|p.Gly12fs");
    for page in [by_cell, by_line] {
        let article = read_pages(&[page.draw_row(257.6, ROWS[2]).draw_row(271.6, ROWS[3])]);
        let expected = [ROWS[0], "II-1|c.35delG p.Gly12fs|7", ROWS[2], ROWS[3]];
        assert_eq!(format_rows(get_only_table(&article)), expected);
    }
}

#[test]
fn spans_a_header_over_the_columns_of_its_rule() {
    let page = Page::default()
        .draw_text(50.0, 200.0, SMALL, CAPTION)
        .draw_text(210.0, 220.0, SMALL, "Alleles");
    let page = draw_rows(page, &["", "Group|A|G", "Cases|12|30", "Controls|41|25"]);
    let article = read_pages(&[page.draw_rule(224.0, 160.0, 300.0).draw_rule(238.0, 50.0, 380.0)]);
    let table = get_only_table(&article);
    assert_eq!(format_rows(table), ["|Alleles", "Group|A|G", "Cases|12|30", "Controls|41|25"]);
    assert_eq!(table.cells[0].columns, 1..3);
    assert_eq!(table.cells.iter().filter(|cell| cell.is_header).count(), 4);
}

#[test]
fn continues_a_table_on_the_next_page() {
    let more = ["III-1|c.167delT|3", "III-2|c.235delC|5"];
    let labelled = Page::default().draw_text(50.0, 200.0, SMALL, "Table 1 (continued)");
    for next in
        [draw_rows(labelled, &[ROWS[0], more[0], more[1]]), draw_rows(Page::default(), &more)]
    {
        let article = read_pages(&[draw_ruled_table(Page::default()), next]);
        let table = get_only_table(&article);
        assert_eq!(format_rows(table), [&ROWS[..], &more].concat());
        let last = table.cells.last().unwrap();
        assert_eq!((last.text.page, last.is_header), (2, false));
    }
}

#[test]
fn recovers_random_grids() {
    let mut random = fastrand::Rng::with_seed(2);
    let values = ["12", "0.05", "+", "No", "yes", "c.35delG", "Mild ataxia", "3 (25%)", "NA"];
    for _ in 0..200 {
        let column_count = random.usize(2..=5);
        let mut rows =
            vec![["Patient", "Sex", "Variant", "Age", "Signs"][..column_count].join("|")];
        for index in 0..random.usize(2..20) {
            let cells = (1..column_count).map(|_| random.choice(values).unwrap());
            rows.push(format!("P{index}|{}", cells.collect::<Vec<_>>().join("|")));
        }
        let page = Page::default().draw_text(50.0, 200.0, SMALL, CAPTION);
        let article =
            read_pages(&[draw_rows(page, &rows.iter().map(String::as_str).collect::<Vec<_>>())]);
        assert_eq!(format_rows(get_only_table(&article)), rows);
    }
}
