//! Tunable rules that remove implausible candidates before ranking.

use std::collections::BTreeSet;

use genolit_core::Kind;
use genolit_lexicon::{Entry, Key};

use super::ranking::{CandidateRanking, MergedCandidate};
use crate::candidates::{Candidate, Evidence, MatchType};
use crate::context::DocumentContext;
use crate::ids::HUMAN;
use crate::names::{MAX_ACRONYM_LEN, Name, parse_acronym};
use crate::similarity::Difference;
use crate::text::stems::{StemSet, list_distinctive_words};
use crate::text::word_lists::{is_designator, is_greek_letter};

/// An acronym of up to this length is ambiguous even if the vocabularies have only one sense.
const MAX_ALWAYS_AMBIGUOUS_LEN: usize = 2;
/// An acronym is established if this many corpus documents contain it, all in one sense.
const MIN_ESTABLISHED_COUNT: u16 = 3;
/// An alias is in common use for a gene if this many papers that contain it are about the gene.
const MIN_ALIAS_PAPERS: u16 = 5;

type Rule = fn(&mut CandidateRanking);

/// Each rule with the entity type that it applies to, in order of application.
const RULES: [(Kind, Rule); 13] = [
    (Kind::Disease, follow_known_long_form),
    (Kind::Chemical, follow_known_long_form),
    (Kind::Disease, remove_other_subtypes),
    (Kind::Disease, remove_negated_diseases),
    (Kind::Disease, remove_diseases_named_after_sign),
    (Kind::Disease, remove_diseases_against_definition),
    (Kind::Disease, remove_unsupported_acronym_senses),
    (Kind::Disease, remove_drug_induced_diseases),
    (Kind::Disease, remove_unsupported_machine_senses),
    (Kind::Gene, remove_genes_with_own_symbol),
    (Kind::Gene, remove_genes_against_definition),
    (Kind::Gene, remove_unused_aliases),
    (Kind::Species, remove_ambiguous_yeast),
];
/// The further rules for gene candidates that are ortholog groups.
const GROUP_RULES: [Rule; 2] = [remove_aliases_of_unnamed_genes, retain_genes_named_after_disease];

pub(super) fn prune_candidates(ranking: &mut CandidateRanking) {
    for (kind, apply_rule) in RULES {
        if kind == ranking.name.kind {
            apply_rule(ranking);
        }
    }
    if ranking.name.kind == Kind::Gene && ranking.context.vocabularies.groups_orthologs() {
        GROUP_RULES.iter().for_each(|apply_rule| apply_rule(ranking));
    }
}

/// If the long form is a known name, ignores what the short form alone means: the "DS" of Dravet
/// syndrome is not Down syndrome.
fn follow_known_long_form(ranking: &mut CandidateRanking) {
    let CandidateRanking { name, candidates, .. } = ranking;
    if name.short_form.is_none() || !name.candidate_set.has_exact_match() {
        return;
    }
    candidates.retain_mut(|candidate| {
        let Some(long_form) = candidate.long_form else { return false };
        candidate.best = long_form;
        candidate.short_form.take_if(|_| !long_form.evidence.is_full());
        true
    });
}

/// Removes the diseases whose name has a number or letter that the mention lacks, unless a
/// vocabulary gives them that very name. "Hepatitis C" is not hepatitis B.
fn remove_other_subtypes(ranking: &mut CandidateRanking) {
    let CandidateRanking { context, name, candidates } = ranking;
    candidates.retain(|MergedCandidate { best, .. }| {
        let Evidence { match_type, role, ref difference, .. } = best.evidence;
        if role.is_some() && (match_type.is_full() || matches!(match_type, MatchType::Broader(_))) {
            return true;
        }
        let Some(entry) = context.vocabularies.get_entry(best) else { return true };
        let [own, other] = [&*name.text, entry.name()].map(list_designators);
        // Corpora know which subtype a name without any designator denotes.
        let is_implied = match_type.is_full() && own.is_empty();
        (is_implied || other.is_subset(&own))
            && !difference.as_deref().is_some_and(Difference::replaces_designator)
    });
}

/// Removes the inexact matches whose name has the word that follows "non" in the mention.
fn remove_negated_diseases(ranking: &mut CandidateRanking) {
    let CandidateRanking { context, name, candidates } = ranking;
    if !name.key().contains("non") {
        return;
    }
    let key = Key::new(&name.text);
    let Some(negated) = key.words().skip_while(|&word| word != "non").nth(1) else { return };
    let is_negated = |name: &str| {
        let key = Key::new(name);
        key.words().any(|word| word == negated) && !key.as_str().contains("non")
    };
    candidates.retain(|disease| {
        disease.best.evidence.is_full()
            || !list_preferred_names(context, disease.best).any(is_negated)
    });
}

/// Returns the numbers and letters that distinguish `name` from those of its siblings.
fn list_designators(name: &str) -> BTreeSet<String> {
    let key = Key::new(name);
    let designators = key
        .words()
        .filter(|word| is_designator(word) || *word == "x" && !key.as_str().contains("xlinked"));
    // An initial stands for its Greek letter: "b-thalassemia".
    designators
        .map(|word| if is_greek_letter(word) { &word[..1] } else { word })
        .map(String::from)
        .collect()
}

/// A sign is not the disease that is named after it: hyperkeratosis is not epidermolytic
/// hyperkeratosis, unless a vocabulary or established usage says so.
fn remove_diseases_named_after_sign(ranking: &mut CandidateRanking) {
    let CandidateRanking { context, name, candidates } = ranking;
    if !name.candidate_set.is_phenotype {
        return;
    }
    let sign = StemSet::from_name(&name.text);
    let is_narrower = |disease: Entry| {
        let stems = StemSet::from_name(disease.name());
        list_distinctive_words(&name.text).all(|word| stems.contains_inflection(word))
            && list_distinctive_words(disease.name()).any(|word| !sign.contains_inflection(word))
            && !context.vocabularies.contains_key(Kind::Phenotype, &Key::new(disease.name()))
    };
    candidates.retain(|MergedCandidate { best, .. }| {
        best.evidence.is_full()
            && (best.evidence.role.is_some() || best.evidence.sense_count >= MIN_ESTABLISHED_COUNT)
            || !context.vocabularies.get_entry(best).is_some_and(is_narrower)
    });
}

/// Removes the diseases that match only a defined short form and do not fit its long form.
fn remove_diseases_against_definition(ranking: &mut CandidateRanking) {
    let CandidateRanking { context, name, candidates } = ranking;
    let Some(short_form) = &name.short_form else { return };
    let has_digit = short_form.bytes().any(|byte| byte.is_ascii_digit());
    let is_distinctive =
        short_form.trim_end_matches('s').len() + usize::from(has_digit) > MAX_ACRONYM_LEN;
    let fits_long_form = |disease| {
        let long_form = StemSet::from_name(&name.text);
        is_distinctive && !name.candidate_set.has_full_match()
            || list_preferred_names(context, disease).any(|name| long_form.contains_most_of(name))
    };
    candidates.retain(|disease| {
        disease.long_form.is_some()
            || disease.best.evidence.is_full() && fits_long_form(disease.best)
    });
}

/// Removes the senses of an undefined acronym that the document does not support, unless it has only
/// one sense and papers are known to use that.
fn remove_unsupported_acronym_senses(ranking: &mut CandidateRanking) {
    let &mut CandidateRanking { context, name, .. } = ranking;
    if name.short_form.is_none()
        && let Some(acronym) = parse_acronym(&name.text)
    {
        let is_ambiguous = acronym.len() <= MAX_ALWAYS_AMBIGUOUS_LEN || has_several_senses(ranking);
        ranking.candidates.retain(|disease| {
            !is_ambiguous && is_attested(context, disease.best)
                || is_supported(context, name, disease.best)
        });
    }
}

/// Whether labelled papers use the matched name for `disease`, or unlabelled ones name the disease
/// with one of the document's genes. Models that decide the species first lack these counts.
fn is_attested(context: &DocumentContext, disease: &Candidate) -> bool {
    let (evidence, vocabularies) = (&disease.evidence, context.vocabularies);
    let count_papers =
        || context.associations.count_papers(&vocabularies.corpus, Kind::Disease, &disease.id);
    !vocabularies.groups_orthologs()
        || evidence.sense_count > 0
        || evidence.machine.sense > 0
        || count_papers().is_some_and(|count| count > 0)
        || list_preferred_names(context, disease).any(|name| context.stems().contains_any_of(name))
}

/// Whether the exact matches are unrelated. "Alzheimer disease 2" is not a second sense beside
/// "Alzheimer disease".
fn has_several_senses(ranking: &CandidateRanking) -> bool {
    let exact = ranking.best_matches().filter(|disease| disease.evidence.is_exact());
    let names = exact.filter_map(|disease| list_preferred_names(ranking.context, disease).next());
    let names = Vec::from_iter(names);
    let is_in_all =
        |part: &&str| names.iter().all(|name| StemSet::from_name(name).contains_most_of(part));
    !(names.is_empty() || names.iter().any(is_in_all))
}

/// Whether the document has another name of `disease`, or words of its preferred name.
fn is_supported(context: &DocumentContext, acronym: &Name, disease: &Candidate) -> bool {
    let (evidence, stems) = (&disease.evidence, context.stems());
    let is_established = acronym.key().len() > MAX_ALWAYS_AMBIGUOUS_LEN
        && evidence.sense_count >= MIN_ESTABLISHED_COUNT.max(evidence.name_count);
    evidence.is_user_defined
        || context.cooccurring.count_other_names(disease) > 0
        || list_preferred_names(context, disease).any(|name| {
            stems.contains_most_of(name) || is_established && stems.contains_any_of(name)
        })
}

/// Returns the name of the ontology term of `candidate`, if it has one, and that of its entry.
fn list_preferred_names<'a>(
    context: &DocumentContext<'a>,
    candidate: &Candidate,
) -> impl Iterator<Item = &'a str> + use<'a> {
    let vocabularies = context.vocabularies;
    let entries = [vocabularies.get_matched_term(candidate), vocabularies.get_entry(candidate)];
    entries.into_iter().flatten().map(Entry::name)
}

/// Corpora on drugs link "parkinsonism" to the secondary disease. Removes such corpus-only senses
/// unless the document mentions a drug cause.
fn remove_drug_induced_diseases(ranking: &mut CandidateRanking) {
    let CandidateRanking { context, candidates, .. } = ranking;
    let is_drug_induced = |disease: &MergedCandidate| {
        let name = context.vocabularies.get_entry(disease.best).map_or("", Entry::name);
        disease.best.evidence.role.is_none()
            && ["Induced", "Secondary", "Drug"].iter().any(|word| name.contains(word))
    };
    if candidates.len() > 1
        && candidates.iter().any(is_drug_induced)
        && !["induced", "drug", "drugs"].iter().any(|word| context.stems().contains(word))
    {
        candidates.retain(|disease| !is_drug_induced(disease));
    }
}

/// Machine labels link "blood loss" to postpartum hemorrhage. A heading that only they propose, and
/// that corpora seldom use, needs most words of its name in the document.
fn remove_unsupported_machine_senses(ranking: &mut CandidateRanking) {
    const MIN_COMMON_HEADING_COUNT: u16 = 5;
    let CandidateRanking { context, candidates, .. } = ranking;
    candidates.retain(|&MergedCandidate { best, .. }| {
        let Evidence { role, sense_count, machine, .. } = best.evidence;
        role.is_some()
            || sense_count > 0
            || machine.sense == 0
            || best.document_count >= MIN_COMMON_HEADING_COUNT
            || list_preferred_names(context, best)
                .any(|name| context.stems().contains_most_of(name))
    });
}

/// "Yeast" is not baker's yeast in a paper that names only another one.
fn remove_ambiguous_yeast(ranking: &mut CandidateRanking) {
    const OTHER_YEASTS: [&str; 8] = [
        "candida",
        "albicans",
        "cryptococcus",
        "pombe",
        "pichia",
        "kluyveromyces",
        "yarrowia",
        "malassezia",
    ];
    let CandidateRanking { context, name, candidates } = ranking;
    let has_any = |words: &[&str]| words.iter().any(|word| context.stems().contains(word));
    if name.key() == "yeast"
        && context.vocabularies.groups_orthologs()
        && has_any(&OTHER_YEASTS)
        && !has_any(&["cerevisiae", "budding", "baker"])
    {
        candidates.clear();
    }
}

/// A paper that contains both "TNNC1" and "TNNI3" does not use one as an alias of the other.
fn remove_genes_with_own_symbol(ranking: &mut CandidateRanking) {
    let is_official =
        |gene: &Candidate| gene.evidence.is_official() && !gene.evidence.is_via_ortholog;
    if ranking.name.short_form.is_none()
        && ranking.candidates.len() > 1
        && ranking.best_matches().any(is_official)
    {
        let cooccurring = &ranking.context.cooccurring;
        let genes = &mut ranking.candidates;
        genes.retain(|gene| is_official(gene.best) || !cooccurring.has_official_symbol(gene.best));
    }
}

/// "AR" is not the androgen receptor where it is defined as "autosomal recessive".
fn remove_genes_against_definition(ranking: &mut CandidateRanking) {
    let CandidateRanking { context, name, candidates } = ranking;
    if name.short_form.as_deref().and_then(parse_acronym).is_none() || name.is_long_form_mentioned {
        return;
    }
    let long_form = StemSet::from_name(&name.text);
    let fits_long_form = |gene: Entry| long_form.contains_any_of(gene.description());
    candidates.retain(|gene| {
        gene.long_form.is_some()
            || context.is_cited(&gene.best.id)
            || context.vocabularies.get_entry(gene.best).is_some_and(fits_long_form)
    });
}

/// Papers that contain "SCA1" are often about ATXN1 and never about CASP3, which has the same
/// alias.
fn remove_unused_aliases(ranking: &mut CandidateRanking) {
    let has_frequent_sense = ranking.best_matches().any(|gene| {
        gene.taxon == Some(HUMAN) && gene.evidence.papers.about_gene >= MIN_ALIAS_PAPERS
    });
    if has_frequent_sense {
        let context = ranking.context;
        ranking.candidates.retain(|gene| {
            let evidence = &gene.best.evidence;
            let is_unused = evidence.papers.about_gene == 0 && evidence.papers.total > 0;
            !is_unused
                || evidence.is_official()
                || gene.matches_both_forms()
                || context.cooccurring.count_names(gene.best) > 1
                || context.is_cited(&gene.best.id)
        });
    }
}

/// In a paper that names GLA, "α-Gal" is its product, and not an alias of a gene that the paper has
/// no other name for.
fn remove_aliases_of_unnamed_genes(ranking: &mut CandidateRanking) {
    let context = ranking.context;
    let is_named =
        |gene: &Candidate| gene.evidence.is_full() && context.cooccurring.has_official_symbol(gene);
    if ranking.best_matches().any(|gene| is_named(gene) && !gene.evidence.is_official()) {
        ranking.candidates.retain(|gene| {
            is_named(gene.best)
                || gene.matches_both_forms()
                || context.cooccurring.count_other_names(gene.best) > 0
                || context.is_cited(&gene.best.id)
        });
    }
}

/// NCBI Gene lists some genes' diseases among their names. Of the genes that share an alias, keeps
/// those that have the name of one of the paper's diseases, if any does.
fn retain_genes_named_after_disease(ranking: &mut CandidateRanking) {
    const MAX_DISEASE_NAMES: usize = 8;
    let CandidateRanking { context, name, candidates } = ranking;
    let exact = candidates.iter().filter(|gene| gene.best.evidence.is_exact());
    let is_official = |gene: &MergedCandidate| gene.best.evidence.is_official();
    if name.short_form.is_some() || exact.clone().count() < 2 || exact.clone().any(is_official) {
        return;
    }
    let vocabularies = context.vocabularies;
    let diseases = context.cooccurring.disease_keys.iter().take(MAX_DISEASE_NAMES);
    let hits = diseases.flat_map(|key| vocabularies.lookup_key(key, Some(Kind::Gene)));
    let genes = hits.filter(|hit| hit.entry.kind() == Kind::Gene && hit.is_phrase);
    let ids = Vec::from_iter(genes.map(|hit| vocabularies.get_representative(hit.entry).id()));
    let is_named = |gene: &MergedCandidate| ids.iter().any(|id| gene.best.id == id.as_str());
    if exact.clone().any(is_named) {
        candidates.retain(is_named);
    }
}
