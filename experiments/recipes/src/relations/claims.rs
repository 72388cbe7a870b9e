//! The model-labelled statements in `claims.tsv`, from which the claim classifiers learn.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail};
use genolit::relation::{Claim, ClaimLabel, HeldOutClaim};
use genolit::{Attribution, Document, Kind, Mechanism, Pipeline, Span};
use rayon::prelude::*;

use crate::workshop::Workshop;

const LABELS: &str = include_str!("claims.tsv");
const CLAIM_NAMES: [&str; 4] = ["finding", "hedge", "negation", "none"];

fn list_rows() -> impl Iterator<Item = Vec<&'static str>> {
    LABELS.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').collect())
}

/// Reads the labelled documents, and annotates them with `recognizer`.
pub fn read_documents(workshop: &Workshop, recognizer: &Pipeline) -> Result<Vec<Document>> {
    let mut ids_by_file = BTreeMap::<_, BTreeSet<_>>::new();
    list_rows().for_each(|row| _ = ids_by_file.entry(row[0]).or_default().insert(row[1]));
    let mut documents = Vec::new();
    for (file, mut ids) in ids_by_file {
        let all =
            genolit::formats::read_all(workshop.data.join(format!("unlabelled/{file}.jsonl.gz")))?;
        documents.extend(all.into_iter().filter(|doc| ids.remove(doc.id())));
    }
    documents.par_iter_mut().try_for_each(|doc| recognizer.annotate(doc))?;
    Ok(documents)
}

/// Pairs each of `documents` with its labels, by its id, which no two labelled files share.
/// A label whose mention is no longer found is skipped.
pub fn attach_labels(documents: Vec<Document>) -> Result<Vec<(Document, Vec<ClaimLabel>)>> {
    let mut rows_by_id = BTreeMap::<_, Vec<_>>::new();
    list_rows().for_each(|row| rows_by_id.entry(row[1]).or_default().push(row));
    let attach = |doc: Document| {
        let labels =
            rows_by_id[doc.id()].iter().filter_map(|row| parse_label(&doc, row).transpose());
        let labels = labels.collect::<Result<_>>()?;
        Ok((doc, labels))
    };
    documents.into_iter().map(attach).collect()
}

fn parse_label(doc: &Document, row: &[&str]) -> Result<Option<ClaimLabel>> {
    let [_, _, sentence, left, right, claim, details @ ..] = row else {
        bail!("expected at least 6 columns in {row:?}");
    };
    let parse_offset = |code_points: &str| {
        let character = doc.text().char_indices().nth(code_points.parse()?);
        character
            .map(|(offset, _)| offset)
            .with_context(|| format!("an offset of {row:?} is out of range"))
    };
    // A phenotype that starts where a disease does is no candidate.
    let find_mention = |start| {
        let mentions =
            doc.mentions().iter().enumerate().filter(|entry| entry.1.span.start == start);
        mentions.min_by_key(|entry| entry.1.is(Kind::Phenotype)).map(|entry| entry.0)
    };
    let start = parse_offset(sentence)?;
    let claim = CLAIM_NAMES
        .iter()
        .position(|name| name == claim)
        .with_context(|| format!("unknown claim in {row:?}"))?;
    let mentions = find_mention(parse_offset(left)?).zip(find_mention(parse_offset(right)?));
    Ok(doc.sentence_at(Span::new(start, start + 1)).zip(mentions).map(|(sentence, mentions)| {
        ClaimLabel {
            sentence,
            mentions: mentions.into(),
            claim: Claim::ALL[claim],
            attribution: details.first().and_then(|name| Attribution::from_name(name)),
            mechanism: details.get(1).and_then(|name| Mechanism::from_name(name)),
        }
    }))
}

/// Prints the precision, recall and calibration of the `held_out` predictions.
pub fn print_cross_validation(held_out: &[HeldOutClaim]) {
    type Test<'a> = &'a dyn Fn(&HeldOutClaim) -> bool;
    let print_fraction = |name: &str, is_counted: Test, is_right: Test| {
        let counted = held_out.iter().filter(|statement| is_counted(statement));
        let right_count = counted.clone().filter(|statement| is_right(statement)).count();
        eprintln!("{name}: {right_count} of {}", counted.count());
    };
    let is_finding: Test = &|statement| statement.label.claim == Claim::Finding;
    let has_right_mechanism: Test = &|statement| statement.mechanism == statement.label.mechanism;
    print_fraction("precision of findings", &|statement| statement.is_finding, is_finding);
    print_fraction("recall of findings", is_finding, &|statement| statement.is_finding);
    print_fraction("accuracy of attribution", is_finding, &|statement| {
        Some(statement.attribution) == statement.label.attribution
    });
    let has_mechanism: Test = &|statement| is_finding(statement) && statement.mechanism.is_some();
    print_fraction("precision of mechanism", has_mechanism, has_right_mechanism);
    print_fraction(
        "recall of mechanism",
        &|statement| statement.label.mechanism.is_some(),
        has_right_mechanism,
    );
    for quintile in 0..5 {
        let is_in_quintile: Test =
            &|statement| ((statement.finding_probability * 5.0) as usize).min(4) == quintile;
        print_fraction(
            &format!("findings at probability 0.{}+", 2 * quintile),
            is_in_quintile,
            is_finding,
        );
    }
}
