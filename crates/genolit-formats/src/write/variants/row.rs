//! Collects the cells of a row that depend on its carriers.

use genolit_core::Kind;

use super::carriers::Carriers;
use super::{ConceptIndex, MAX_VALUES, RelatedConcept, join_distinct};

/// What a row is built from.
#[derive(Clone, Copy)]
pub(super) struct RowSource<'a> {
    pub(super) concepts: &'a ConceptIndex<'a>,
    pub(super) variant_id: &'a str,
    pub(super) first_mention: usize,
    pub(super) carriers: Option<&'a Carriers<'a>>,
}

impl<'a> RowSource<'a> {
    /// Returns the concepts of `kind` that describe the carriers, or a variant without any.
    pub(super) fn list_related(&self, kind: Kind) -> impl Iterator<Item = RelatedConcept<'a>> {
        let owners = self.carriers.map(|carriers| carriers.list_owners(kind));
        let owners = owners.unwrap_or_else(|| vec![self.variant_id]).into_iter();
        owners.flat_map(move |id| self.concepts.find_related(id, kind).take(MAX_VALUES + 1))
    }

    /// Returns the diseases of the carriers and those of the variant.
    pub(super) fn list_diseases(&self) -> impl Iterator<Item = RelatedConcept<'a>> {
        let associated = self.concepts.find_related(self.variant_id, Kind::Disease);
        self.list_related(Kind::Disease).chain(associated.take(MAX_VALUES + 1))
    }

    fn join_related(&self, kind: Kind) -> String {
        let related = self.list_related(kind);
        join_distinct(related.map(|related| self.concepts.expand_abbreviation(related.mention)))
    }

    /// Returns the cells from `cohort` to `characteristics`.
    pub(super) fn describe_cohort(&self) -> [String; 9] {
        let concepts = self.concepts;
        let diseases = self.list_related(Kind::Disease).take(MAX_VALUES);
        let parts = diseases.flat_map(|disease| concepts.find_related(disease.id, Kind::BodyPart));
        // The concept of "she" is `Sex:female`.
        let get_sex = |sex: RelatedConcept<'a>| {
            sex.id.strip_prefix("Sex:").unwrap_or(concepts.get_text(sex.mention))
        };
        [
            self.carriers
                .map_or("", |carriers| concepts.get_text(carriers.main.mention))
                .to_owned(),
            self.format_count(),
            self.join_related(Kind::Age),
            join_distinct(self.list_related(Kind::Sex).map(get_sex)),
            self.join_related(Kind::Ethnicity),
            self.join_related(Kind::Disease),
            self.join_related(Kind::Phenotype),
            join_distinct(parts.map(|part| concepts.get_text(part.mention))),
            self.join_related(Kind::Characteristic),
        ]
    }

    fn format_count(&self) -> String {
        let (concepts, count) = (self.concepts, spell_out_count(&self.join_related(Kind::Size)));
        let Some(carriers) = self.carriers.filter(|_| !count.is_empty()) else { return count };
        // "Four variants in 5 patients" does not say how many had each.
        let variant_count = concepts.find_related(carriers.main.id, Kind::Variant).count();
        if variant_count > 1 {
            return format!("{count} (for {variant_count} variants together)");
        }
        let sizes =
            carriers.families.map(|families| concepts.find_related(families.id, Kind::Size));
        match sizes.into_iter().flatten().next() {
            Some(size) => {
                format!(
                    "{count} (in {} families)",
                    spell_out_count(concepts.get_text(size.mention))
                )
            }
            None => count,
        }
    }

    /// Returns the evidence for the variant's cohort, else for its disease, else its first mention.
    pub(super) fn select_evidence(&self) -> [usize; 2] {
        let find_disease = || self.concepts.find_related(self.variant_id, Kind::Disease).next();
        let related = self.carriers.map(|carriers| carriers.main).or_else(find_disease);
        let pair = related.map(|related| &related.relation.evidence[0]);
        pair.map_or([self.first_mention; 2], |pair| [pair.subject, pair.object])
    }
}

/// Rewrites counts such as 3/4 and 10-20 in words, because a spreadsheet would read them as dates.
fn spell_out_count(count: &str) -> String {
    let spell = |part: &str| match part.strip_suffix('-') {
        Some(low) if low.ends_with(|last: char| last.is_ascii_digit()) => format!("{low} to "),
        _ => part.to_owned(),
    };
    count.replace('/', " of ").split_inclusive('-').map(spell).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn spells_out_only_dashes_between_digits() {
        assert_eq!(super::spell_out_count("3/forty-five; 10-20"), "3 of forty-five; 10 to 20");
    }
}
