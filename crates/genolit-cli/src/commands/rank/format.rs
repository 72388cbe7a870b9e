//! The output formats of a ranking.

use genolit::formats::{format_tsv_line, sanitize_text};
use genolit::rank::{Focus, Partner};
use genolit::{Assertion, Kind};
use serde::Serialize;

use crate::args::listing::{ListingFormat, format_notes};

const NAME_WIDTH: usize = 60;
const MAX_TABLE_VARIANTS: usize = 8;

pub fn render_ranking(format: ListingFormat, focus: &Focus, entries: &[Partner]) -> String {
    let kind = if focus.kind() == Kind::Gene { Kind::Disease } else { Kind::Gene };
    let (header, format_row): (_, fn(usize, &Partner) -> String) = match format {
        ListingFormat::Table if entries.is_empty() => return "no ties found\n".to_owned(),
        ListingFormat::Table => (format_table_header(kind), format_table_row),
        ListingFormat::Tsv => (TSV_HEADER.to_owned(), format_tsv_row),
        ListingFormat::Jsonl => (String::new(), format_json_row),
    };
    (1..).zip(entries).fold(header, |text, (rank, entry)| text + &format_row(rank, entry))
}

fn format_table_header(kind: Kind) -> String {
    let name = kind.name().to_ascii_uppercase();
    format!("RANK  {name:NAME_WIDTH$}    SCORE  SUPPORTING  CONTRADICTING  HEDGED  NON-HUMAN\n")
}

fn format_table_row(rank: usize, entry: &Partner) -> String {
    let Partner { score, supporting, contradicting, hedged, non_human, .. } = entry;
    let name = sanitize_text(&format!("{} ({})", entry.name, entry.id));
    let mut notes = Vec::new();
    if !entry.variants.is_empty() {
        let more = entry.variants.len().saturating_sub(MAX_TABLE_VARIANTS);
        let more = if more > 0 { format!(" and {more} more") } else { String::new() };
        notes.push(format!("variants: {}{more}", format_variants(entry, MAX_TABLE_VARIANTS)));
    }
    notes.extend(entry.evidence.iter().map(|quote| {
        let assertion = (quote.assertion != Assertion::Affirmed).then(|| quote.assertion.name());
        let species = quote.taxon.as_ref().map(|_| "non-human");
        let labels = [Some(quote.paper.as_str()), assertion, species].into_iter().flatten();
        format!("[{}] {}", Vec::from_iter(labels).join(", "), quote.text)
    }));
    let notes = format_notes(notes);
    format!(
        "\n{rank:4}  {name:NAME_WIDTH$}  {score:7.2}  {supporting:10}  {contradicting:13}  {hedged:6}  {non_human:9}\n{notes}"
    )
}

fn format_variants(entry: &Partner, limit: usize) -> String {
    let entries =
        entry.variants.iter().take(limit).map(|(name, papers)| format!("{name} ({papers})"));
    entries.collect::<Vec<_>>().join(", ")
}

const TSV_HEADER: &str = "rank\tid\tname\tscore\tsupporting\tcontradicting\thedged\tvariants\t\
    paper\tevidence\tpaper_against\tevidence_against\tnon_human\thuman_score\n";

fn format_tsv_row(rank: usize, entry: &Partner) -> String {
    let Partner { score, supporting, contradicting, hedged, .. } = entry;
    let find_best_quote = |assertion| {
        let quote = entry.evidence.iter().find(|quote| quote.assertion == assertion);
        quote.map_or(["", ""], |quote| [&quote.paper, &quote.text])
    };
    let [[paper, text], [paper_against, text_against]] =
        [Assertion::Affirmed, Assertion::Negated].map(find_best_quote);
    let [rank, supporting, contradicting, hedged] =
        [&rank, supporting, contradicting, hedged].map(usize::to_string);
    let (score, variants) = (format!("{score:.3}"), format_variants(entry, usize::MAX));
    let (non_human, human_score) =
        (entry.non_human.to_string(), format!("{:.3}", entry.human_score));
    #[rustfmt::skip]
    let row = [
        &*rank, &entry.id, &entry.name, &score, &supporting, &contradicting, &hedged, &variants,
        paper, text, paper_against, text_against, &non_human, &human_score,
    ];
    format_tsv_line(row)
}

#[derive(Serialize)]
struct Row<'a> {
    rank: usize,
    #[serde(flatten)]
    entry: &'a Partner,
}

fn format_json_row(rank: usize, entry: &Partner) -> String {
    serde_json::to_string(&Row { rank, entry }).expect("a row has only strings and numbers") + "\n"
}
