//! Infers the zygosity and phase that a paper does not state with a person's variants.

use genolit_core::{Allele, AlleleOrigin, Attribute, Phase, Sex, Zygosity};

use crate::individuals::registry::Person;

const X_CHROMOSOME: &str = "NC_000023";
const Y_CHROMOSOME: &str = "NC_000024";

/// Whether `text` speaks of a sex chromosome, as a paper on a gene there does.
pub(super) fn mentions_sex_linkage(text: &str) -> bool {
    let follows_x = |(index, _): (usize, &str)| {
        let rest = text[index + 1..].trim_start_matches([' ', '-', '‐', '‑', '–']);
        ["link", "chrom", "inactiv", "p1", "p2", "q1", "q2"].iter().any(|cue| rest.starts_with(cue))
    };
    text.match_indices('X').any(follows_x)
        || ["emizyg", "chrX", "osome X"].iter().any(|cue| text.contains(cue))
}

/// Two variants in one gene are heterozygous, and in trans if each parent gave one.
pub(super) fn infer_phase(first: &mut Allele, second: &mut Allele) {
    let parents =
        [&first.origin, &second.origin].map(|origin| origin.as_ref().map(|origin| origin.value));
    let is_biparental = parents.contains(&Some(AlleleOrigin::Maternal))
        && parents.contains(&Some(AlleleOrigin::Paternal));
    let inferred = second
        .origin
        .as_ref()
        .filter(|_| is_biparental)
        .map(|origin| Attribute::new(Phase::Trans, origin.evidence));
    let phase = first.phase.clone().or(second.phase.clone()).or(inferred);
    for allele in [first, second] {
        let evidence = phase.as_ref().map_or(allele.evidence, |phase| phase.evidence);
        allele.zygosity.get_or_insert(Attribute::new(Zygosity::Heterozygous, evidence));
        allele.phase.clone_from(&phase);
    }
}

/// A person's only variant is hemizygous on the X chromosome of a male. Elsewhere it is
/// heterozygous if it is de novo, from one parent, in trans with an unnamed one, or dominant.
/// `implied` is the zygosity that the rest of the paper implies. A variant without a genomic position
/// is autosomal unless the paper `has_sex_linkage`.
pub(super) fn infer_zygosity(
    allele: &mut Allele,
    person: &Person,
    implied: Option<Attribute<Zygosity>>,
    has_sex_linkage: bool,
) {
    let phase = allele.phase.take().map(|phase| phase.evidence);
    // A mitochondrial variant has a level of heteroplasmy instead.
    if allele.dna_change.as_ref().is_some_and(|change| change.starts_with("m.")) {
        return;
    }
    let is_on = |chromosome: &str| allele.genomic.as_ref().map(|name| name.starts_with(chromosome));
    let is_autosomal =
        [X_CHROMOSOME, Y_CHROMOSOME].iter().all(|name| !is_on(name).unwrap_or(has_sex_linkage));
    let (sex, inheritance) = (person.record.sex.as_ref(), person.record.inheritance.as_ref());
    let find_mode =
        |name: &str| inheritance.filter(|mode| mode.value == name).map(|mode| mode.evidence);
    let is_x_linked = is_on(X_CHROMOSOME).unwrap_or(find_mode("X-linked").is_some());
    let hemizygous = sex
        .filter(|sex| sex.value == Sex::Male && is_x_linked)
        .map(|sex| Attribute::new(Zygosity::Hemizygous, sex.evidence));
    let has_two_copies = is_autosomal || sex.is_some_and(|sex| sex.value == Sex::Female);
    let origin = allele.origin.as_ref().filter(|origin| origin.value != AlleleOrigin::Biparental);
    let origin = origin.filter(|_| has_two_copies).map(|origin| origin.evidence);
    let to_heterozygous = |evidence| Attribute::new(Zygosity::Heterozygous, evidence);
    let dominant = find_mode("autosomal dominant").map(to_heterozygous);
    allele.zygosity = (allele.zygosity.take().or(hemizygous))
        .or(phase.or(origin).map(to_heterozygous))
        .or(implied)
        .or(dominant);
}
