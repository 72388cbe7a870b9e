//! Writes relations with their evidence as a table for a terminal.

mod summary;

use std::io::{self, Write};
use std::sync::LazyLock;

use genolit_core::{Argument, Attribution, Document, Mention, PassageKind, Relation, Statistics};
use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

use self::summary::{AttributeGroup, Summary, sort_relations, summarize_relations};
use super::quotation::{quote_mentions, sanitize_text};
use crate::common::text::truncate_text;

const WIDTH: usize = 110;
/// The title and width of each column. With the indent and the gaps they add up to [`WIDTH`].
const COLUMNS: [(&str, usize); 5] =
    [("SUBJECT", 29), ("RELATION", 20), ("OBJECT", 37), ("ASSERTION", 9), ("SCORE", 5)];
const GAP: &str = "  ";
const NOTE_INDENT: &str = "      ";
/// The maximum length of the context on each side of a mention, and of a name.
const CONTEXT_BYTES: usize = 200;

pub(crate) fn get_header() -> &'static str {
    static HEADER: LazyLock<String> = LazyLock::new(|| format_row(COLUMNS.map(|(title, _)| title)));
    &HEADER
}

/// Writes every relation, in the order of [`sort_relations`].
pub(crate) fn write_all_relations(document: &Document, out: &mut Vec<u8>) -> io::Result<()> {
    write_heading(document, out)?;
    let relations = sort_relations(document);
    relations.into_iter().try_for_each(|relation| write_relation(document, relation, out))
}

/// Writes the main findings, a line for each cohort, and the number of the other relations.
pub(crate) fn write_summary(document: &Document, out: &mut Vec<u8>) -> io::Result<()> {
    write_heading(document, out)?;
    let Summary { findings, groups, omitted_count } = summarize_relations(document);
    findings.into_iter().try_for_each(|relation| write_relation(document, relation, out))?;
    let options = Options::new(WIDTH).word_splitter(WordSplitter::NoHyphenation);
    let options = options.initial_indent(GAP).subsequent_indent(NOTE_INDENT);
    for AttributeGroup { subject, values } in groups {
        let values = Vec::from_iter(values.into_iter().map(format_name)).join("; ");
        let line = format!("{}: {values}", format_name(subject));
        writeln!(out, "{}", textwrap::fill(&line, &options))?;
    }
    if omitted_count > 0 {
        let noun = if omitted_count == 1 { "relation" } else { "relations" };
        writeln!(out, "{GAP}{omitted_count} more {noun} (--to full-table)")?;
    }
    Ok(())
}

fn write_heading(document: &Document, out: &mut Vec<u8>) -> io::Result<()> {
    writeln!(out, "\n{}", format_heading(document))?;
    if document.relations().is_empty() {
        let count = document.mentions().len();
        let noun = if count == 1 { "mention" } else { "mentions" };
        writeln!(out, "{GAP}no relations ({count} {noun})")?;
    }
    Ok(())
}

fn format_heading(document: &Document) -> String {
    let title = document.passages().iter().find(|passage| passage.kind == PassageKind::Title);
    let title = title.map_or("", |passage| &document.text()[passage.span]);
    // The marker comes first, so that truncation never removes it.
    let marker = if document.record_status().is_retracted { "[RETRACTED] " } else { "" };
    let heading = format!("{marker}{}{GAP}{}", format_name(document.id()), format_name(title));
    match &wrap_text(&heading, WIDTH - 1, "")[..] {
        [first, _, ..] => format!("{first}…"),
        _ => heading.trim_end().to_owned(),
    }
}

fn write_relation(document: &Document, relation: &Relation, out: &mut Vec<u8>) -> io::Result<()> {
    let best = &relation.evidence[0];
    let [subject, object] = [best.subject, best.object].map(|index| &document.mentions()[index]);
    let cells = format_row([
        &format_argument(&relation.subject, subject),
        &format_name(&relation.label),
        &format_argument(&relation.object, object),
        relation.assertion.name(),
        &relation.score.map(|score| format!("{score:5.2}")).unwrap_or_default(),
    ]);
    write!(out, "{cells}")?;

    let mut notes = vec![quote_mentions(document, &[subject.span, object.span], CONTEXT_BYTES)];
    let details = [
        relation.mechanism.map(|mechanism| mechanism.name().replace('_', " ")),
        (relation.attribution == Some(Attribution::Cited)).then(|| "cited".to_owned()),
        relation.statistics.map(format_statistics),
    ];
    let details = Vec::from_iter(details.into_iter().flatten());
    notes.extend((!details.is_empty()).then(|| details.join("; ")));
    if !relation.reasons.is_empty() {
        notes.extend(best.path.iter().map(|path| format!("path: {path}")));
        let reasons = relation.reasons.iter();
        notes.extend(reasons.map(|reason| format!("{:+.2} {}", reason.weight, reason.feature)));
    }
    let mut lines =
        notes.iter().flat_map(|note| wrap_text(&sanitize_text(note), WIDTH, NOTE_INDENT));
    lines.try_for_each(|line| writeln!(out, "{line}"))
}

/// Formats a concept's name with its database id, or else with its type.
fn format_argument(argument: &Argument, mention: &Mention) -> String {
    let is_linked = mention.ids().any(|id| id == argument.id);
    let detail = if is_linked { &argument.id } else { argument.label.as_str() };
    format!("{} ({})", format_name(&argument.name), format_name(detail))
}

/// Formats one row. Long cells wrap onto further lines, so that no name or id is truncated.
fn format_row(cells: [&str; COLUMNS.len()]) -> String {
    let columns =
        cells.iter().zip(COLUMNS).map(|(cell, (_, width))| (wrap_text(cell, width, ""), width));
    let columns: Vec<_> = columns.collect();
    let mut rows = String::new();
    for index in 0..columns.iter().map(|(lines, _)| lines.len()).max().unwrap_or(0) {
        for (lines, width) in &columns {
            let line = lines.get(index).map_or("", String::as_str);
            rows.extend([GAP, line, &" ".repeat(width.saturating_sub(display_width(line)))]);
        }
        rows.truncate(rows.trim_end_matches(' ').len());
        rows.push('\n');
    }
    rows
}

fn wrap_text(text: &str, width: usize, indent: &str) -> Vec<String> {
    let options = Options::new(width).word_splitter(WordSplitter::NoHyphenation);
    let lines = textwrap::wrap(text, options.initial_indent(indent).subsequent_indent(indent));
    lines.into_iter().map(Into::into).collect()
}

fn format_name(name: &str) -> String {
    sanitize_text(&truncate_text(name, CONTEXT_BYTES))
}

fn format_statistics(Statistics { odds_ratio, hazard_ratio, ci, p_value }: Statistics) -> String {
    // `{:?}` uses an exponent for very small numbers.
    let parts = [
        odds_ratio.map(|ratio| format!("odds ratio {ratio}")),
        hazard_ratio.map(|ratio| format!("hazard ratio {ratio}")),
        ci.map(|[low, high]| format!("interval {low} to {high}")),
        p_value.map(|p_value| format!("p-value {p_value:?}")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
