//! Features from the machine labels, the name embedding and the unlabelled papers. Append-only.

use genolit_core::Kind;
use genolit_maxent::Features;

use super::matching::get_role_name;
use crate::candidates::Candidate;
use crate::disambiguation::ranking::{CandidateRanking, MergedCandidate};
use crate::features::bucket_count;
use crate::ids::HUMAN;

pub(super) fn add_features(
    ranking: &CandidateRanking,
    candidate: &MergedCandidate,
    out: &mut Features,
) {
    let (name, best) = (ranking.name, candidate.best);
    let forms = [("long form", candidate.long_form), ("short form", candidate.short_form)];
    for (form, matched) in forms {
        matched.inspect(|matched| add_machine_features(form, matched, out));
    }
    if let Some(long) = candidate.long_form.filter(|_| name.candidate_set.has_semantic_scores) {
        add_semantic_features(long, out);
    }
    add_association_features(ranking, best, out);
    match name.kind {
        Kind::Gene => {
            let role = get_role_name(&best.evidence);
            out.add("source taxon, role", (best.source_taxon.is_some(), role));
            add_spelling_features(best, out);
        }
        Kind::CellLine => {
            out.add_real("papers about the cell line", (), (best.paper_count as f32).ln_1p());
        }
        Kind::Disease | Kind::Chemical => {
            let is_descriptor = best.id.starts_with("MESH:D");
            out.add("descriptor, route", (is_descriptor, best.evidence.match_type.name()));
            out.add("descriptor, role", (is_descriptor, get_role_name(&best.evidence)));
        }
        _ => {}
    }
}

/// "TAZ" is an alias of two human genes, and the mouse symbol of one of them in another case.
fn add_spelling_features(group: &Candidate, out: &mut Features) {
    let grades = group.matches.iter().map(|matched| (matched.taxon == HUMAN, matched.grade));
    let human_grade = grades.clone().filter(|&(is_human, _)| is_human).max().map_or(0, |it| it.1);
    let max_grade = grades.map(|(_, grade)| grade).max().unwrap_or(0);
    out.add("human spelling, best spelling", (human_grade, max_grade));
}

fn add_machine_features(form: &str, candidate: &Candidate, out: &mut Features) {
    let evidence = &candidate.evidence;
    let (sense, total, is_full) =
        (evidence.machine.sense, evidence.machine.total, evidence.is_full());
    if total > 0 {
        let fraction = f32::from(sense) / (f32::from(total) + 0.5);
        out.add_real("share of machine labels", (form, is_full), fraction);
        let [sense_bucket, other_bucket] =
            [sense, total.saturating_sub(sense)].map(|count| bucket_count(count.into()).min(3));
        out.add("machine labels, other labels", (is_full, sense_bucket, other_bucket));
    }
    if evidence.role.is_none() {
        out.add("in no vocabulary, in corpora", (is_full, evidence.sense_count > 0));
    }
}

fn add_semantic_features(candidate: &Candidate, out: &mut Features) {
    let (probability, match_type) = (candidate.semantic_probability, candidate.evidence.match_type);
    if candidate.id.starts_with("MESH:D") {
        out.add_real("semantic probability", match_type.is_full(), probability.sqrt() * 2.0);
        out.add(
            "semantic probability, route",
            ((probability.sqrt() * 4.0).ceil() as u8, match_type.name()),
        );
    }
}

fn add_association_features(ranking: &CandidateRanking, candidate: &Candidate, out: &mut Features) {
    let CandidateRanking { context, name, candidates } = ranking;
    let count_papers = |candidate: &Candidate| {
        context.associations.count_papers(&context.vocabularies.corpus, name.kind, &candidate.id)
    };
    let Some(count) = count_papers(candidate) else { return };
    let bucket = bucket_count(count.into()).min(4);
    out.add("papers with the document's concepts, ambiguous", (bucket, candidates.len() > 1));
    out.add("associated, official", (count > 0, candidate.evidence.is_official()));
}
