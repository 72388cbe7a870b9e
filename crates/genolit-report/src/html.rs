//! Joins the page's sources and its data into one file.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

const FINGERPRINT_BYTES: usize = 6;
/// At the default level, compression takes a third of the time of writing a page.
const COMPRESSION_LEVEL: u32 = 2;

macro_rules! join_files {
    ($directory:literal: $($file:literal),+) => {
        concat!($(include_str!(concat!("../page/", $directory, "/", $file)), "\n"),+)
    };
}

const TEMPLATE: &str = include_str!("../page/page.html");
const STYLE: &str = join_files!("style":
    "base.css", "controls.css", "table.css", "genes.css", "patients.css", "mentions.css",
    "workspace.css", "paper.css", "card.css", "dialog.css", "print.css"
);
/// These make one module, so each file sees the others' top-level names.
const SCRIPT: &str = join_files!("script":
    "dom.js", "data.js", "databases.js", "route.js",
    "curation/offsets.js", "curation/storage.js", "curation/migration.js", "curation/relations.js",
    "curation/entities.js", "curation/links.js", "curation/state.js",
    "findings/relations.js", "findings/variants.js", "findings/patients.js", "findings/ranking.js",
    "findings/search.js", "findings/filters.js",
    "exchange/files.js", "exchange/tables.js", "exchange/patients.js", "exchange/reviews.js",
    "components/labels.js", "components/controls.js", "components/table.js",
    "components/evidence.js", "components/mentions.js", "components/article.js",
    "components/path.js", "components/cards.js", "components/workspace.js",
    "dialogs/vocabulary.js", "dialogs/link.js", "dialogs/relation.js",
    "views/genes.js", "views/relations.js", "views/variants.js", "views/patients.js",
    "views/papers.js", "views/paper.js", "views/review.js", "main.js"
);

/// Returns the page around `index`, the `vocabulary`'s tables and the papers' `contents`, which
/// must all be [packed](pack_bytes).
pub(crate) fn render_page<'a>(
    index: &str,
    vocabulary: &'a [String],
    contents: impl Iterator<Item = &'a str>,
) -> String {
    // A browser hashes what it has parsed, and parsing drops a Windows checkout's CRs.
    let [style, script] = [STYLE, SCRIPT].map(|source| source.replace('\r', ""));
    let [style_hash, script_hash] =
        [&style, &script].map(|source| BASE64_STANDARD.encode(Sha256::digest(source)));
    let template = TEMPLATE
        .replace("{{style-hash}}", &style_hash)
        .replace("{{script-hash}}", &script_hash)
        .replace("{{style}}", &style)
        .replace("{{script}}", &script);
    // The data is most of the page, so it is copied only once.
    let split_at = |text, placeholder| {
        str::split_once(text, placeholder).expect("the template has the placeholders in this order")
    };
    let (before_index, rest) = split_at(&template, "{{index}}");
    let (before_vocabulary, rest) = split_at(rest, "{{vocabulary}}");
    let (before_contents, tail) = split_at(rest, "{{contents}}");
    let mut parts = vec![before_index, index, before_vocabulary];
    parts.extend(vocabulary.iter().flat_map(|table| wrap_data_block(table)));
    parts.push(before_contents);
    for content in contents {
        parts.extend(wrap_data_block(content));
    }
    parts.push(tail);
    parts.concat()
}

fn wrap_data_block(block: &str) -> [&str; 3] {
    ["<script type=\"text/plain\">", block, "</script>\n"]
}

/// Returns `bytes` gzipped and in Base64, which has no character that means anything in a script
/// element.
pub(crate) fn pack_bytes(bytes: &[u8]) -> String {
    let output = Vec::with_capacity(bytes.len() / 3);
    let mut encoder = GzEncoder::new(output, Compression::new(COMPRESSION_LEVEL));
    let compressed = encoder.write_all(bytes).and_then(|()| encoder.finish());
    BASE64_STANDARD.encode(compressed.expect("writing to memory cannot fail"))
}

/// Returns a short hash of `text`. Browsers keep decisions under it, so it must never change.
pub(crate) fn compute_fingerprint(text: &str) -> String {
    BASE64_STANDARD.encode(&Sha256::digest(text)[..FINGERPRINT_BYTES])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fingerprint_is_the_start_of_sha_256() {
        // The standard's own example begins ba 78 16 bf 8f 01.
        assert_eq!(compute_fingerprint("abc"), "ungWv48B");
    }

    #[test]
    fn no_source_ends_its_element_or_holds_a_placeholder() {
        for sequence in ["</script", "</style", "<!--", "{{"] {
            assert!(!SCRIPT.contains(sequence) && !STYLE.contains(sequence), "{sequence}");
        }
    }
}
