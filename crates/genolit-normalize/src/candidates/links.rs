//! Builds the [`Link`] of a candidate: its primary id, equivalent ids and display name.

use genolit_core::{Kind, Link};
use genolit_lexicon::{Entry, Key, Lexicon, Role, singular};

use super::candidate::Candidate;
use super::disease_terms::{adds_qualifier, is_ontology_term};
use super::vocabularies::Vocabularies;
use crate::orthologs::describe_orthology;
use crate::text::stems::{StemSet, list_distinctive_words};

/// Returns the link of `candidate`, which caches it.
pub(crate) fn get_link<'a>(vocabularies: &Vocabularies, candidate: &'a Candidate) -> &'a Link {
    candidate.link.get_or_init(|| Box::new(build_link(vocabularies, candidate)))
}

/// Returns the ontology term that `candidate` is or stands above, if it has no MeSH equivalent.
pub(crate) fn get_unaligned_term<'a>(
    vocabularies: &'a Vocabularies,
    candidate: &Candidate,
) -> Option<Entry<'a>> {
    let term =
        vocabularies.get_matched_term(candidate).or_else(|| vocabularies.get_entry(candidate));
    term.filter(|&term| is_ontology_term(term) && vocabularies.find_heading(term).is_none())
}

/// Returns the link to `gene`, with its HGNC id or its human ortholog.
pub(crate) fn build_gene_link(vocabularies: &Vocabularies, gene: Entry) -> Link {
    Link {
        name: Some(gene.name().to_owned()),
        equivalents: gene.xrefs().filter(|id| id.starts_with("HGNC:")).map(String::from).collect(),
        orthology: describe_orthology(&vocabularies.lexicon, gene),
        ..Link::new(gene.id())
    }
}

fn build_link(vocabularies: &Vocabularies, candidate: &Candidate) -> Link {
    let mut link = Link::new(candidate.id.as_str());
    let Some(entry) = vocabularies.get_entry(candidate) else { return link };
    if entry.kind() == Kind::Gene {
        return build_gene_link(vocabularies, entry);
    }
    link.name = Some(entry.name().to_owned());
    // Mondo cites several headings for some terms. Only the one that the term links to shows it.
    let is_own_heading = |&term: &Entry| {
        vocabularies.find_heading(term).is_none_or(|heading| heading.place() == entry.place())
    };
    let term = find_term(vocabularies, candidate, entry).filter(is_own_heading).unwrap_or(entry);
    // A term that cross-references several OMIM entries is their class, and equals none of them.
    let omim_ids = Vec::from_iter(term.xrefs().filter(|id| id.starts_with("OMIM")));
    let omim_id = omim_ids.first().filter(|_| omim_ids.len() == 1);
    link.equivalents.extend(Some(term.id()).filter(|id| *id != link.id));
    link.equivalents.extend(omim_id.filter(|&&id| id != link.id).map(|&id| id.into()));
    // Under their common heading, Mendelian diseases with different genes would be one concept.
    let is_mendelian = omim_id.is_some_and(|id| !id.contains("PS"));
    let is_broader = vocabularies.find_heading(term).is_none() && candidate.term.is_some();
    if is_broader && is_mendelian && term.id() != link.id {
        std::mem::swap(&mut link.id, &mut link.equivalents[0]);
    }
    // MeSH inverts the word order of names, so Mondo's name is shown unless the text has MeSH's.
    let is_heading_name = candidate.evidence.is_full()
        && candidate.evidence.is_preferred()
        && !candidate.is_term_name
        && !StemSet::from_name(term.name()).contains_most_of(entry.name());
    if !is_heading_name && (!is_broader || is_mendelian || candidate.evidence.is_full()) {
        link.name = Some(term.name().to_owned());
    }
    link
}

/// Returns the term that the name matched, or else the equivalent of `heading`. Mondo maps some
/// headings to a subtype, such as "mucositis" to "gastrointestinal mucositis"; those are skipped.
fn find_term<'a>(
    vocabularies: &'a Vocabularies,
    candidate: &Candidate,
    heading: Entry<'a>,
) -> Option<Entry<'a>> {
    let (lexicon, matched) = (&vocabularies.lexicon, vocabularies.get_matched_term(candidate));
    if matched.is_some()
        && (candidate.is_term_name || get_unaligned_term(vocabularies, candidate).is_some())
    {
        return matched;
    }
    let find_xref = || lexicon.find(heading.xrefs().find(|id| id.starts_with("MONDO:"))?);
    let is_descriptor = heading.local_id().starts_with('D');
    let is_equivalent = |&term: &Entry| {
        !is_descriptor
            || !is_subtype(term, heading)
                && !adds_qualifier(term.name(), heading.name())
                && (matched.is_some() || have_related_names(lexicon, term, heading))
    };
    matched.or_else(find_xref).filter(is_equivalent).or_else(|| find_term_by_name(lexicon, heading))
}

/// Returns a term whose preferred name is that of `heading`, or its singular.
fn find_term_by_name<'a>(lexicon: &'a Lexicon, heading: Entry) -> Option<Entry<'a>> {
    let key = Key::new(heading.name());
    let singular_key = singular(key.as_str()).map(|(stem, ending)| [stem, ending].concat());
    let keys = [Some(key.as_str()), singular_key.as_deref()].into_iter().flatten();
    keys.flat_map(|key| lexicon.lookup_key(key))
        .find(|hit| hit.role == Role::Preferred && is_ontology_term(hit.entry))
        .map(|hit| hit.entry)
}

/// Whether the names of `term` and `heading` share a word, or either is a synonym of the other.
fn have_related_names(lexicon: &Lexicon, term: Entry, heading: Entry) -> bool {
    let is_name_of = |name: &str, entry: Entry| {
        lexicon.lookup(name).iter().any(|hit| hit.entry.place() == entry.place())
    };
    StemSet::from_name(term.name()).contains_any_of(heading.name())
        || list_distinctive_words(term.name()).next().is_none()
        || is_name_of(term.name(), heading)
        || is_name_of(heading.name(), term)
}

/// Whether the name of `term` has all the distinctive words of the name of `heading`, and more.
fn is_subtype(term: Entry, heading: Entry) -> bool {
    let [term_stems, heading_stems] = [term, heading].map(|entry| StemSet::from_name(entry.name()));
    list_distinctive_words(heading.name()).all(|word| term_stems.contains_inflection(word))
        && list_distinctive_words(term.name()).any(|word| !heading_stems.contains_inflection(word))
}
