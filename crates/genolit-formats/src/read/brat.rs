//! Reads brat standoff: a text file, and an `.ann` file with one line per annotation.

use std::path::{Path, PathBuf};

use genolit_core::{
    Argument, Assertion, Document, Evidence, Link, Markup, Mention, Relation, Span,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::input::{Input, open_file};
use super::source::{ReadContext, RecordResult, RecordSource};
use crate::common::assertion::parse_label;
use crate::common::brat::{
    Line, PARSED_LINE_ID, PLACEHOLDER_DATABASE, ROLE, VERBATIM_LINE, collect_assertions,
};
use crate::common::offsets::{OffsetResolver, QuotedSpan};
use crate::common::text::format_excerpt;
use crate::encoding::Encoding;
use crate::error::{ReadError, SourceLocation};
use crate::files::BratPair;

/// Reads the single document of a file pair.
pub(crate) struct BratReader {
    text: Input,
    /// The path of the `.ann` file, until the document has been read.
    annotation_path: Option<PathBuf>,
}

impl BratReader {
    pub(crate) fn open(pair: BratPair, encoding: Option<Encoding>) -> Result<Self, ReadError> {
        Ok(Self {
            text: open_companion(&pair.text, encoding)?,
            annotation_path: Some(pair.annotations),
        })
    }

    fn read_document(&mut self, path: &Path, context: &mut ReadContext) -> RecordResult {
        let mut document = Document::new(&context.stem, self.text.read_to_string()?);
        if context.annotations {
            let name = get_file_name(path);
            let content = open_companion(path, context.encoding)?
                .read_to_string()
                .map_err(|error| error.in_companion(&name))?;
            let entries = parse_entries(&content).map_err(|error| error.in_companion(&name))?;
            annotate_document(&mut document, &entries, |line, message| {
                let location = SourceLocation {
                    companion: Some(name.clone()),
                    ..SourceLocation::new(line, None)
                };
                context.warnings.push(location.report_warning(message));
            });
        }
        Ok(document)
    }
}

impl RecordSource for BratReader {
    fn next(&mut self, context: &mut ReadContext) -> Option<RecordResult> {
        let path = self.annotation_path.take()?;
        Some(self.read_document(&path, context))
    }

    fn input_mut(&mut self) -> &mut Input {
        &mut self.text
    }
}

fn get_file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn open_companion(path: &Path, encoding: Option<Encoding>) -> Result<Input, ReadError> {
    let wrap_error = |cause| ReadError::Companion { name: get_file_name(path), cause };
    open_file(path).map(|file| Input::new(file, encoding)).map_err(wrap_error)
}

struct Entry<'a> {
    line_number: usize,
    raw: &'a str,
    line: Line<'a>,
    /// The offsets and text, if this is a text-bound line.
    quote: Option<QuotedSpan>,
}

fn parse_entries(content: &str) -> Result<Vec<Entry<'_>>, ReadError> {
    let line_terminator = if content.contains('\n') { '\n' } else { '\r' };
    let mut entries: Vec<Entry> = Vec::new();
    let mut ids = FxHashSet::default();
    // The number of characters of the last mention's text still expected: some tools keep line
    // breaks.
    let mut remaining_length = 0usize;
    for (raw, line_number) in
        content.split(line_terminator).zip(1..).filter(|(raw, _)| !raw.trim().is_empty())
    {
        let raw = raw.trim_end_matches('\r');
        let report =
            |expected: &str| SourceLocation::new(line_number, None).report_expected(expected);
        let Some(line) = Line::parse(raw) else {
            let last = entries.last_mut().and_then(|entry| entry.quote.as_mut());
            let (Some(quote), Some(rest)) =
                (last, remaining_length.checked_sub(raw.chars().count()))
            else {
                return Err(report("an id such as T1 or R1, a tab, and the annotation"));
            };
            quote.text.push_str(raw);
            remaining_length = rest;
            continue;
        };
        let mut quote = None;
        if line.kind() == b'T' {
            let ranges = line.parse_ranges().ok_or_else(|| report("a type, a start and an end"))?;
            let widths = ranges.iter().map(|[start, end]| end.saturating_sub(*start));
            remaining_length =
                widths.fold(0, usize::saturating_add).saturating_sub(line.text.chars().count());
            quote = Some(QuotedSpan { ranges, text: line.text.to_owned() });
        } else if line.kind() == b'R' && line.parse_arguments().is_none() {
            return Err(report("a type and two arguments, as in Binds Arg1:T1 Arg2:T2"));
        }
        if matches!(line.kind(), b'T' | b'R') && !ids.insert(line.id) {
            return Err(report(&format!("a new id, not {} again", format_excerpt(line.id))));
        }
        entries.push(Entry { line_number, raw, line, quote });
    }
    Ok(entries)
}

fn annotate_document(
    document: &mut Document,
    entries: &[Entry],
    mut warn: impl FnMut(usize, String),
) {
    let (mut mentions, index_by_id) = build_mentions(document.text(), entries, &mut warn);
    for Entry { line, .. } in entries.iter().filter(|entry| entry.line.kind() == b'N') {
        if let [_, target, id] = line.words[..]
            && let Some(&index) = index_by_id.get(target)
        {
            let mut link = Link::new(id.strip_prefix(PLACEHOLDER_DATABASE).unwrap_or(id));
            link.name = Some(line.text.trim().to_owned()).filter(|name| !name.is_empty());
            mentions[index].links.push(link);
        }
    }
    let assertions = collect_assertions(entries.iter().map(|entry| &entry.line));
    for (target, _) in assertions.iter().filter(|&(_, &value)| value == Assertion::Negated) {
        if let Some(&index) = index_by_id.get(target) {
            mentions[index].negated = Some(true);
        }
    }
    document.set_mentions(mentions).expect("located spans lie on characters");

    let arguments = build_arguments(document);
    let known_ids: FxHashSet<&str> = entries.iter().map(|entry| entry.line.id).collect();
    let (mut relations, mut markup) = (Vec::new(), Markup::default());
    for Entry { line_number, raw, line, .. } in entries {
        let mut relation = build_relation(line, &index_by_id, &arguments);
        if let Some((relation, &assertion)) = relation.as_mut().zip(assertions.get(line.id)) {
            relation.assertion = assertion;
        }
        let is_parsed = relation.is_some() || index_by_id.contains_key(line.id);
        let (name, value) =
            if is_parsed { (PARSED_LINE_ID, line.id) } else { (VERBATIM_LINE, *raw) };
        markup.fields.push((name.to_owned(), value.to_owned()));
        relations.extend(relation);
        if let Some(target) = line.list_targets().into_iter().find(|id| !known_ids.contains(id)) {
            warn(
                *line_number,
                format!("there is no {}; the line is not used", format_excerpt(target)),
            );
        }
    }
    document.set_relations(relations).expect("evidence is drawn from the mentions");
    document.set_markup(markup);
}

/// Returns the mentions, and a map from annotation id to mention index.
fn build_mentions<'a>(
    text: &str,
    entries: &[Entry<'a>],
    mut warn: impl FnMut(usize, String),
) -> (Vec<Mention>, FxHashMap<&'a str, usize>) {
    let (resolver, _) = OffsetResolver::with_best_unit(
        text,
        entries.iter().filter_map(|entry| entry.quote.as_ref()),
    );
    let (mut mentions, mut index_by_id) = (Vec::new(), FxHashMap::default());
    for Entry { line_number, line, quote, .. } in entries {
        let Some(quote) = quote else { continue };
        let spans = resolver.resolve_quote(quote, |message| warn(*line_number, message));
        if let Some(span) = spans.iter().copied().reduce(Span::cover) {
            let mut mention = Mention::new(span, line.words[0]);
            mention.fragments = if spans.len() > 1 { spans } else { Vec::new() };
            mention.markup = Some(create_markup(line.id));
            index_by_id.insert(line.id, mentions.len());
            mentions.push(mention);
        }
    }
    (mentions, index_by_id)
}

/// Returns the relation argument for each mention, which is its first concept.
fn build_arguments(document: &Document) -> Vec<Argument> {
    let argument = |(index, mention): (usize, &Mention)| Argument {
        label: mention.label.clone(),
        ..document.concepts()[document.concept_of(index)].argument.clone()
    };
    document.mentions().iter().enumerate().map(argument).collect()
}

/// Returns `None` unless `line` is a relation between two mentions.
fn build_relation(
    line: &Line,
    index_by_id: &FxHashMap<&str, usize>,
    arguments: &[Argument],
) -> Option<Relation> {
    let roles_and_ids = line.parse_arguments().filter(|_| line.kind() == b'R')?;
    let (first, second) =
        (*index_by_id.get(roles_and_ids[0].1)?, *index_by_id.get(roles_and_ids[1].1)?);
    let (subject, object) = (arguments[first].clone(), arguments[second].clone());
    let evidence = vec![Evidence::new(first, second)];
    let (label, assertion) = parse_label(line.words[0]);
    let mut relation = Relation::new(label, subject, object, evidence);
    relation.assertion = assertion;
    let markup = relation.markup.insert(create_markup(line.id));
    markup.fields.extend(roles_and_ids.map(|(role, _)| (ROLE.to_owned(), role.to_owned())));
    Some(relation)
}

fn create_markup(id: &str) -> Box<Markup> {
    let mut markup = Box::<Markup>::default();
    markup.id = Some(id.to_owned());
    markup
}
