//! Separates a page's article from its navigation, author lists, references and advertisements.

use super::tree::is_block;
use crate::read::xml::{Element, Node};

/// Elements that never hold the article's text.
#[rustfmt::skip]
const NON_TEXT_ELEMENTS: &[&str] = &[
    "script", "style", "noscript", "template", "title", "svg", "iframe", "button", "select",
    "textarea", "input", "video", "audio", "canvas", "map",
];
const BOILERPLATE_ELEMENTS: &[&str] = &["nav", "aside", "footer", "dialog", "menu"];
#[rustfmt::skip]
const BOILERPLATE_ROLES: &[&str] = &[
    "navigation", "banner", "contentinfo", "complementary", "search", "dialog", "menu", "menubar",
    "tooltip", "doc-bibliography", "doc-toc",
];
/// Classes of text that is not shown, also within a sentence.
const HIDDEN_NAMES: &[&str] =
    &["sr-only", "visually-hidden", "screen-reader-text", "mathjax-preview"];
/// Words of a class or id that mark a block of boilerplate, in lower case and joined by hyphens.
#[rustfmt::skip]
const BOILERPLATE_NAMES: &[&str] = &[
    // Navigation and notices.
    "nav", "navbar", "navigation", "menu", "breadcrumb", "breadcrumbs", "sidebar", "toolbar", "goto",
    "cookie", "cookies", "share", "social", "advert", "advertisement", "modal", "tooltip", "skip-link",
    "courtesy-note",
    // Other papers.
    "references", "reflist", "ref-list", "reference-list", "bibliography", "related-articles",
    "related-content", "recommended", "recommendations", "similar-articles", "citedby", "cited-by",
    // Front matter.
    "authors", "author-list", "author-group", "author-notes", "contributors", "contrib-group", "aff",
    "affiliation", "affiliations", "kwd-group", "keywords", "permissions", "copyright", "ameta",
    "fm-panel", "fm-citation", "pmc-layout--citation", "metrics",
];

/// Returns whether a class or the id of `element` has one of `names` as consecutive words.
pub(super) fn has_name(element: &Element, names: &[&str]) -> bool {
    ["class", "id"].into_iter().filter_map(|attribute| element.attribute(attribute)).any(|value| {
        let words = value.to_lowercase().replace('_', "-");
        let is_boundary = |c: char| !c.is_alphabetic();
        names.iter().flat_map(|name| words.match_indices(name)).any(|(start, name)| {
            words[..start].chars().next_back().is_none_or(is_boundary)
                && words[start + name.len()..].chars().next().is_none_or(is_boundary)
        })
    })
}

/// Returns whether `parent` has a descendant for which `is_match` is true.
pub(super) fn has_descendant(parent: &Element, is_match: &impl Fn(&Element) -> bool) -> bool {
    parent.elements().any(|child| is_match(child) || has_descendant(child, is_match))
}

/// Removes the elements below `page` that are not content.
pub(super) fn remove_boilerplate(page: &mut Element) {
    remove_elements(page, &|element| NON_TEXT_ELEMENTS.contains(&element.name()));
    // A wrapper of the whole article may have a class such as "has-sidebar".
    let max_bytes = measure_prose(page) / 2;
    remove_elements(page, &|element| {
        is_boilerplate(element)
            && measure_prose(element) <= max_bytes
            && !has_descendant(element, &|child| {
                matches!(child.name(), "article" | "main") && measure_prose(child) > max_bytes / 2
            })
    });
}

fn is_boilerplate(element: &Element) -> bool {
    // Without one of its cells, a row would shift.
    if matches!(element.name(), "tr" | "td" | "th") {
        return false;
    }
    let is_undisplayed = |style: &str| style.replace(' ', "").contains("display:none");
    let is_hidden = element.attribute("hidden").is_some()
        || element.attribute("style").is_some_and(|style| is_undisplayed(&style));
    // Publishers put tables in pop-ups and side boxes.
    let has_table =
        || element.name() == "table" || has_descendant(element, &|child| child.name() == "table");
    (is_hidden || element.name() == "aside") && !has_table()
        || element.name() != "aside" && BOILERPLATE_ELEMENTS.contains(&element.name())
        || element.attribute("role").is_some_and(|role| BOILERPLATE_ROLES.contains(&&*role))
        || has_name(element, HIDDEN_NAMES)
        || is_block(element.name())
            && has_name(element, BOILERPLATE_NAMES)
            && !is_named_after_heading(element)
}

/// Returns whether the id of `element` only repeats its heading, as "social-behaviour" does, and
/// that heading is more than a name of boilerplate.
fn is_named_after_heading(element: &Element) -> bool {
    let get_letters = |text: &str| {
        text.to_lowercase().chars().filter(char::is_ascii_alphabetic).collect::<String>()
    };
    let heading = element.elements().find(|child| matches!(child.name(), "h2" | "h3" | "h4"));
    heading.zip(element.attribute("id")).is_some_and(|(heading, id)| {
        let letters = get_letters(&heading.text());
        letters == get_letters(&id)
            && !["articles", "content", "references"].iter().any(|end| letters.ends_with(end))
            && BOILERPLATE_NAMES.iter().all(|name| get_letters(name) != letters)
    })
}

fn remove_elements(parent: &mut Element, is_removed: &impl Fn(&Element) -> bool) {
    parent.retain_elements(|child| {
        let is_kept = !is_removed(child);
        if is_kept {
            remove_elements(child, is_removed);
        }
        is_kept
    });
}

/// Returns the number of text bytes below `element` that are outside links and list items.
fn measure_prose(element: &Element) -> usize {
    let measure_node = |node: &Node| match node {
        Node::Text(text) => text.trim().len(),
        Node::Element(child) if matches!(child.name(), "a" | "li") => 0,
        Node::Element(child) => measure_prose(child),
    };
    element.nodes().iter().map(measure_node).sum()
}

/// Returns the innermost `article` or `main` that holds most of the prose of `page`, or `page`.
pub(super) fn find_main_content<'a>(page: &'a Element<'a>) -> &'a Element<'a> {
    let min_bytes = measure_prose(page) / 2;
    let (mut content, mut current) = (page, page);
    while let Some(child) = current.elements().find(|child| measure_prose(child) > min_bytes) {
        current = child;
        if matches!(child.name(), "article" | "main") || child.has_attribute("role", "main") {
            content = child;
        }
    }
    content
}
