//! Extracts the relations that a row states.

use genolit_claim::{RowResult, read_row_result};
use genolit_core::{Assertion, Document, Evidence, Kind, Mention, Relation, Span};
use rustc_hash::FxHashMap;

use crate::tables::columns::{ColumnType, has_word};
use crate::tables::grid::{TableCell, find_tables};
use crate::tables::row::Row;

/// The maximum number of mentions of each kind in a row that a variant is related to.
const MAX_RELATED_MENTIONS: usize = 16;
/// The maximum number of variants in a row-spanning cell that are repeated in each later row.
const MAX_SPANNING_VARIANTS: usize = 16;
const MAX_EVIDENCE: usize = 16;
const ASSOCIATION: &str = "Association";
/// These words hedge the diagnosis beside them, and so does "not" with one of `VERIFIED_WORDS`.
const HEDGE_WORDS: &[&str] =
    &["suspected", "suspicion", "possible", "questionable", "unconfirmed", "unlikely"];
const VERIFIED_WORDS: &[&str] = &["confirmed", "diagnosed", "proven", "excluded", "ruled"];
/// The maximum distance from a diagnosis to its hedge.
const MAX_HEDGE_BYTES: usize = 40;

/// A relation label, and the mention indices of its subject and object.
type MentionPair = (&'static str, usize, usize);

pub(super) fn extract_relations(doc: &Document) -> Vec<Relation> {
    let (mut pairs, mut results) = (Vec::new(), FxHashMap::default());
    for table in find_tables(doc, doc.mentions()) {
        table.for_each_row(|row| {
            let (start, result) = (pairs.len(), read_result(row));
            add_row(row, doc, result.is_some(), &mut pairs);
            results.extend((start..pairs.len()).filter_map(|index| Some((index, result?))));
        });
    }
    if pairs.is_empty() { Vec::new() } else { group_relations(doc, pairs, &results) }
}

/// Reads the effect sizes and p-values of `row`.
fn read_result(row: &Row) -> Option<RowResult> {
    read_row_result(row.cells.iter().filter_map(|cell| {
        let header = *row.table.column(cell).headers.last()?;
        Some((row.table.header_cells[header].block.text, cell.block.text))
    }))
}

/// Returns whether the disease at `span` of a heading is the outcome of the table's statistics, as
/// in "risk of X", and not only its population.
fn is_outcome(text: &str, span: Span) -> bool {
    let (before, after) = (text[..span.start].trim_end(), text[span.end..].trim_start());
    let prefixes =
        ["risk of", "risk for", "susceptibility to", "associated with", "association with"];
    let suffixes = ["risk", "susceptibility"];
    prefixes.iter().any(|prefix| before.ends_with(prefix))
        || suffixes.iter().any(|suffix| after.starts_with(suffix))
}

fn add_row(row: &Row, doc: &Document, has_result: bool, pairs: &mut Vec<MentionPair>) {
    let mentions = doc.mentions();
    let collect_mentions = |kind, predicate: &dyn Fn(&TableCell) -> bool| -> Vec<usize> {
        let cells =
            row.cells.iter().filter(|cell| row.column_type(cell) != ColumnType::OtherPeople);
        let cells = cells.filter(|cell| predicate(cell));
        let indices = cells.flat_map(|cell| cell.block.filter_mentions(kind, mentions));
        indices
            .filter(|&index| mentions[index].negated != Some(true))
            .take(MAX_RELATED_MENTIONS)
            .collect()
    };
    let patients =
        collect_mentions(Kind::Cohort, &|cell| row.column_type(cell) == ColumnType::Patient);
    let counts = collect_mentions(Kind::Size, &|cell| row.column_type(cell) == ColumnType::Count);
    let has_diagnosis = row.table.has_column(ColumnType::Disease);
    let diseases = collect_mentions(Kind::Disease, &|cell| {
        !has_diagnosis || row.column_type(cell) == ColumnType::Disease
    });
    let mut phenotypes = collect_mentions(Kind::Phenotype, &|_| true);
    phenotypes.retain(|&phenotype| {
        diseases.iter().all(|&disease| !mentions[disease].span.overlaps(mentions[phenotype].span))
    });

    for &patient in &patients {
        pairs.extend(
            diseases
                .iter()
                .chain(&phenotypes)
                .map(|&object| (Relation::HAS_DISEASE, patient, object)),
        );
    }
    for cell in row.cells.iter().filter(|cell| cell.block.has_variant) {
        let limit = if row.is_first_row_of(cell) { usize::MAX } else { MAX_SPANNING_VARIANTS };
        let cell_mentions = cell.block.mentions.clone().take(limit);
        let heading_disease = row
            .find_in_headings(cell, Kind::Disease, mentions)
            .filter(|_| diseases.is_empty() && !has_diagnosis)
            .filter(|&disease| mentions[disease].negated != Some(true))
            .filter(|&disease| !is_negated_in_row(row, &mentions[disease], mentions))
            .filter(|_| has_result || !row.is_of_other_people(cell));
        for variant in cell_mentions.filter(|&index| mentions[index].is(Kind::Variant)) {
            let subjects =
                row.find_gene(cell, variant, mentions).into_iter().chain(patients.clone());
            pairs.extend(subjects.map(|subject| ("Has_Variant", subject, variant)));
            let mut after = (variant..cell.block.mentions.end).take(MAX_RELATED_MENTIONS);
            let cell_count = after.find(|&index| mentions[index].is(Kind::Size));
            pairs.extend(
                counts.iter().copied().chain(cell_count).map(|count| ("Has_Size", variant, count)),
            );
            // A caption says in whom variants were sought, which is no claim that they matter.
            let label =
                if is_benign(&mentions[variant]) { Relation::HAS_DISEASE } else { ASSOCIATION };
            let outcome = heading_disease
                .filter(|&disease| has_result && is_outcome(doc.text(), mentions[disease].span));
            let heading_disease = heading_disease.filter(|_| outcome.is_none());
            pairs.extend(diseases.iter().chain(&outcome).map(|&disease| (label, variant, disease)));
            let described =
                phenotypes.iter().copied().filter(|_| patients.is_empty()).chain(heading_disease);
            pairs.extend(described.map(|object| (Relation::HAS_DISEASE, variant, object)));
        }
    }
}

/// Whether a cell of `row` about the patients negates the concept of `disease`.
fn is_negated_in_row(row: &Row, disease: &Mention, mentions: &[Mention]) -> bool {
    let cells = row.cells.iter().filter(|cell| row.column_type(cell) != ColumnType::OtherPeople);
    cells.flat_map(|cell| cell.block.filter_mentions(Kind::Disease, mentions)).any(|index| {
        mentions[index].negated == Some(true) && mentions[index].ids().eq(disease.ids())
    })
}

/// Whether `mention` is a diagnosis that its part of a cell hedges: "suspected X", "X?".
fn is_hedged_diagnosis(doc: &Document, mention: &Mention) -> bool {
    let (text, span) = (doc.text(), mention.span);
    let is_finding = mention.is(Kind::Disease) || mention.is(Kind::Phenotype);
    let cell = doc.passage_at(span).filter(|passage| is_finding && passage.cell.is_some());
    let Some(cell) = cell else { return false };
    let start = text.floor_char_boundary(span.start.saturating_sub(MAX_HEDGE_BYTES));
    let end = text.floor_char_boundary(span.end + MAX_HEDGE_BYTES);
    let before = text.get(start.max(cell.span.start)..span.start).unwrap_or_default();
    let after = text.get(span.end..end.min(cell.span.end)).unwrap_or_default();
    let separators = [',', ';', '.'];
    let parts =
        [before.rsplit(separators).next(), Some(&text[span]), after.split(separators).next()];
    let is_question =
        before.ends_with('?') || after.trim_start_matches([' ', '(']).starts_with('?');
    is_question
        || parts.into_iter().flatten().any(|part| {
            has_word(part, HEDGE_WORDS)
                || has_word(part, &["not"]) && has_word(part, VERIFIED_WORDS)
        })
}

fn is_benign(variant: &Mention) -> bool {
    variant.variant.as_ref().is_some_and(|details| details.is_benign())
}

/// Returns one relation for each pair of concepts, in row order. `results` has the result of the
/// row of each of `pairs`, by index. An association takes its most significant result. A relation
/// is hedged if each of its rows hedges the diagnosis.
fn group_relations(
    doc: &Document,
    pairs: Vec<MentionPair>,
    results: &FxHashMap<usize, RowResult>,
) -> Vec<Relation> {
    let (mut rank_by_relation, mut is_hedged) = (FxHashMap::default(), Vec::new());
    let concepts = doc.concepts();
    let (mut relations, mut index_by_concepts) = (Vec::new(), FxHashMap::default());
    for (pair_index, (label, subject, object)) in pairs.into_iter().enumerate() {
        let concept_indices = [subject, object].map(|mention| doc.concept_of(mention));
        let index = *index_by_concepts.entry(concept_indices).or_insert_with(|| {
            let [subject, object] =
                concept_indices.map(|concept_index| concepts[concept_index].argument.clone());
            relations.push(Relation::new(label, subject, object, Vec::new()));
            is_hedged.push(true);
            relations.len() - 1
        });
        is_hedged[index] = is_hedged[index] && is_hedged_diagnosis(doc, &doc.mentions()[object]);
        let (relation, pair) = (&mut relations[index], Evidence::new(subject, object));
        if let Some(result) = results.get(&pair_index).filter(|_| label == ASSOCIATION)
            && rank_by_relation.get(&index).is_none_or(|&rank| result.rank() < rank)
        {
            rank_by_relation.insert(index, result.rank());
            relation.label = label.into();
            (relation.assertion, relation.statistics) = (result.assertion, result.statistics);
            relation.evidence.retain(|earlier| *earlier != pair);
            relation.evidence.insert(0, pair.clone());
        }
        let evidence = &mut relation.evidence;
        if evidence.len() < MAX_EVIDENCE && !evidence.contains(&pair) {
            evidence.push(pair);
        }
    }
    for (relation, is_hedged) in relations.iter_mut().zip(is_hedged) {
        if is_hedged && relation.assertion == Assertion::Affirmed {
            relation.assertion = Assertion::Hedged;
        }
    }
    relations
}
