//! Reads PDF files that the tests generate. All texts here are invented.

mod builder;
mod errors;
mod fonts;
mod layout;
mod mutation;
mod structure;
mod tables;

use genolit_pdf::{Article, Element, read_article};

use crate::builder::{Page, build_file};

#[track_caller]
fn read_pages(pages: &[Page]) -> Article {
    read_article(build_file(pages)).unwrap()
}

/// Returns the kind and text of each element. A table's text is its caption.
fn list_elements(article: &Article) -> Vec<(&str, &str)> {
    let elements = article.elements.iter().map(|element| match element {
        Element::Title(text) => ("title", &*text.string),
        Element::Abstract(text) => ("abstract", &*text.string),
        Element::Heading(text) => ("heading", &*text.string),
        Element::Subheading(text) => ("subheading", &*text.string),
        Element::Paragraph(text) => ("paragraph", &*text.string),
        Element::Caption(text) => ("caption", &*text.string),
        Element::Table(table) => ("table", table.caption.as_ref().map_or("", |text| &text.string)),
    });
    elements.collect()
}

fn list_texts(article: &Article) -> Vec<&str> {
    list_elements(article).into_iter().map(|(_, text)| text).collect()
}
