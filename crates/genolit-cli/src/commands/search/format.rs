//! The output formats of a search.

use genolit::formats::{format_tsv_line, sanitize_text};
use genolit::index::{Hit, Match};

use crate::args::listing::{ListingFormat, format_notes};

const MAX_TABLE_MATCHES: usize = 8;
const TSV_HEADER: &str = "rank\tdocument\ttitle\tscore\tretracted\tmatches\tevidence\n";

/// `descriptions` says how the query's filters were understood.
pub fn render_hits(format: ListingFormat, descriptions: &[String], hits: &[Hit]) -> String {
    let (header, format_row): (_, fn(usize, &Hit) -> String) = match format {
        ListingFormat::Table => (descriptions.join("\n") + "\n", format_table_row),
        ListingFormat::Tsv => (TSV_HEADER.to_owned(), format_tsv_row),
        ListingFormat::Jsonl => (String::new(), |_, hit| {
            serde_json::to_string(hit).expect("a hit has only strings and numbers") + "\n"
        }),
    };
    (1..).zip(hits).fold(header, |text, (rank, hit)| text + &format_row(rank, hit))
}

fn format_table_row(rank: usize, hit: &Hit) -> String {
    let status = if hit.retracted { ", retracted" } else { "" };
    let heading = sanitize_text(&format!("[{}{status}] {}", hit.document, hit.title));
    let ellipsis = if hit.matches.len() > MAX_TABLE_MATCHES { "; …" } else { "" };
    let matches = format!("as written: {}{ellipsis}", format_matches(hit, MAX_TABLE_MATCHES));
    let excerpts = hit.evidence.iter().map(|excerpt| {
        let label = if excerpt.table.is_some() { "table row: " } else { "" };
        let page = excerpt.page.map(|page| format!(" (page {page})")).unwrap_or_default();
        format!("{label}{}{page}", excerpt.text)
    });
    format!("\n{rank:4}  {heading}\n{}", format_notes([matches].into_iter().chain(excerpts)))
}

fn format_tsv_row(rank: usize, hit: &Hit) -> String {
    let evidence = Vec::from_iter(hit.evidence.iter().map(|excerpt| &*excerpt.text)).join(" … ");
    format_tsv_line([
        &*rank.to_string(),
        &hit.document,
        &hit.title,
        &format!("{:.3}", hit.score),
        &hit.retracted.to_string(),
        &format_matches(hit, usize::MAX),
        &evidence,
    ])
}

fn format_matches(hit: &Hit, limit: usize) -> String {
    let spellings =
        hit.matches.iter().take(limit).map(|Match { text, taxon, negated, .. }| match taxon {
            Some(taxon) => format!("{text} (non-human, {taxon})"),
            None if *negated => format!("{text} (negated)"),
            None => text.clone(),
        });
    Vec::from_iter(spellings).join("; ")
}
