//! Seeded random changes to valid files, which must give an error or a well-formed article.

use genolit_pdf::{Element, PdfError, Text, read_article};

use crate::builder::{Page, build_file};
use crate::structure::draw_article;
use crate::tables::draw_ruled_table;

/// Returns `GENOLIT_PDF_MUTATIONS`, which makes a run longer.
fn get_iteration_count() -> u64 {
    std::env::var("GENOLIT_PDF_MUTATIONS").map_or(1000, |count| count.parse().unwrap())
}

fn draw_pages() -> Vec<Page> {
    let mut pages = draw_article();
    pages.push(draw_ruled_table(Page::default()));
    pages
}

fn check_text(text: &Text) {
    assert!(text.page >= 1 && !text.string.contains(char::is_control), "{text:?}");
    assert!(text.superscripts.iter().all(|range| text.string.get(range.clone()).is_some()));
    assert!(text.superscripts.array_windows().all(|[left, right]| left.end <= right.start));
}

fn check_file(file: Vec<u8>, seed: u64) {
    let article = match read_article(file) {
        Ok(article) => article,
        // This cause reports a caught panic.
        Err(error) => {
            return assert_ne!(
                error,
                PdfError::Damaged { cause: "it has an invalid object" },
                "seed {seed}"
            );
        }
    };
    assert!(!article.elements.is_empty(), "seed {seed}");
    for element in &article.elements {
        match element {
            Element::Table(table) => {
                table.caption.iter().chain(&table.notes).for_each(check_text);
                assert!(
                    table.cells.is_sorted_by_key(|cell| (cell.rows.start, cell.columns.start)),
                    "seed {seed}"
                );
                for cell in &table.cells {
                    check_text(&cell.text);
                    assert!(!cell.rows.is_empty() && !cell.columns.is_empty(), "seed {seed}");
                }
            }
            Element::Title(text)
            | Element::Abstract(text)
            | Element::Heading(text)
            | Element::Subheading(text)
            | Element::Paragraph(text)
            | Element::Caption(text) => check_text(text),
        }
    }
}

#[test]
fn survives_changed_bytes() {
    let original = build_file(&draw_pages());
    for seed in 0..get_iteration_count() {
        let (mut random, mut file) = (fastrand::Rng::with_seed(seed), original.clone());
        for _ in 0..random.usize(1..8) {
            let [target, source] = [0; 2].map(|_| random.usize(..file.len() - 16));
            match random.u8(..3) {
                0 => file[target] = random.u8(..),
                1 => file.copy_within(source..source + random.usize(..16), target),
                _ => drop(file.drain(target..target + random.usize(..16))),
            }
        }
        check_file(file, seed);
    }
}

#[test]
fn survives_changed_positions_sizes_and_texts() {
    #[rustfmt::skip]
    let operators = [
        "4 Ts", "0 Ts", "-6 Tc", "9 Tc", "0 Tz", "-100 Tz", "0 1 -1 0 700 0 cm", "1 0 0 .01 0 400 cm",
        "99999999999999999999 0 0 99999999999999999999 0 0 cm", "q", "Q", "50 590 330 1 re f",
        "150 500 1 100 re f", "0 0 m 9 9 9 9 600 700 c S",
    ];
    let texts = [
        "Table 2",
        "References",
        "Abstract",
        "1",
        "a-",
        r"\250",
        r"\250\264",
        "10.5555/",
        "Fig. 1",
        r"\351-",
    ];
    for seed in 0..get_iteration_count() {
        let (mut random, mut pages) = (fastrand::Rng::with_seed(seed), draw_pages());
        for page in &mut pages {
            let mut lines: Vec<String> = page.content.lines().map(String::from).collect();
            for _ in 0..random.usize(..30) {
                let (x, y, font) = (
                    random.u32(40..300) as f32,
                    random.u32(180..290) as f32,
                    ("R", random.u32(5..12) as f32),
                );
                let line = match random.u8(..8) {
                    0 => random.choice(operators).unwrap().to_owned(),
                    1 => lines[random.usize(..lines.len())].replace(" 50 ", &format!(" {x} ")),
                    _ => {
                        Page::default().draw_text(x, y, font, random.choice(texts).unwrap()).content
                    }
                };
                lines.insert(random.usize(..=lines.len()), line);
            }
            page.content = lines.join("\n");
        }
        check_file(build_file(&pages), seed);
    }
}
