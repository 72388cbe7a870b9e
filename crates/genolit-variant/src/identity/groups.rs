//! The mentions of one variant in a document.

use genolit_core::Mention;

use super::combination::Combination;
use super::description::Description;
use crate::Variant;

/// The mentions that earlier stages consider one variant.
#[derive(Default)]
pub(super) struct Group {
    pub gene_id: Option<String>,
    pub descriptions: Vec<Description>,
    /// Each mention's index, and that of its description.
    pub members: Vec<(usize, Option<usize>)>,
    pub combination: Combination,
}

impl Group {
    pub fn list_variants(&self) -> impl Iterator<Item = &Variant> {
        self.descriptions.iter().filter_map(Description::get_variant)
    }

    /// Whether both have a change at one position of one gene, as "G12D (rs121913529)" and "G12V
    /// (rs121913529)" do. The linker gives all mentions of an rs number to the first.
    pub fn has_other_allele(&self, other: &Self) -> bool {
        let is_allele = |left: &Variant, right: &Variant| match (left, right) {
            (Variant::Protein(left), Variant::Protein(right)) => left.first == right.first,
            (Variant::Nucleotide(left), Variant::Nucleotide(right)) => {
                left.location == right.location
            }
            _ => false,
        };
        self.gene_id == other.gene_id
            && self.list_variants().any(|own| other.list_variants().any(|it| is_allele(own, it)))
    }

    /// Returns the first of its `mentions` that has a link, or else the first.
    pub fn find_representative<'a>(&self, mentions: &'a [Mention]) -> &'a Mention {
        let mut members = self.members.iter().map(|&(index, _)| &mentions[index]);
        members.find(|mention| !mention.links.is_empty()).unwrap_or(&mentions[self.members[0].0])
    }
}
