//! One person in one paper, with the evidence for each value.

use serde::{Deserialize, Serialize};

use crate::Span;

/// A value with the span of text that supports it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attribute<T> {
    /// The value, in normal form.
    pub value: T,
    /// The text that states or implies the value.
    pub evidence: Span,
}

impl<T> Attribute<T> {
    /// Pairs `value` with its `evidence`.
    pub const fn new(value: T, evidence: Span) -> Self {
        Self { value, evidence }
    }
}

/// A patient of the paper, or a relative of one. Unknown values are absent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Individual {
    /// A name that is unique in the document, such as `Patient 2` or `mother of Patient 2`.
    pub label: String,
    /// The expressions that refer to the person, in text order.
    #[serde(default)]
    pub references: Vec<Span>,
    /// The label of the family.
    pub family: Option<Attribute<String>>,
    /// The sex.
    pub sex: Option<Attribute<Sex>>,
    /// Whether the person has the disease.
    pub affected: Option<Attribute<bool>>,
    /// The age at the last examination, as an ISO 8601 duration such as `P2Y6M`.
    pub age: Option<Attribute<String>>,
    /// The age of onset, as an ISO 8601 duration.
    pub onset: Option<Attribute<String>>,
    /// Whether the person has died.
    pub deceased: Option<Attribute<bool>>,
    /// Whether the parents are consanguineous.
    pub consanguinity: Option<Attribute<bool>>,
    /// The mode of inheritance in the family, such as `autosomal recessive`.
    pub inheritance: Option<Attribute<String>>,
    /// Whether the genotype segregates with the disease in the family.
    pub segregation: Option<Attribute<bool>>,
    /// The diagnosed disease.
    pub diagnosis: Option<OntologyTerm>,
    /// The variants that the person carries. A homozygous variant is listed once.
    #[serde(default)]
    pub genotype: Vec<Allele>,
    /// The observed HPO terms, without the ancestors of other observed terms.
    #[serde(default)]
    pub observed: Vec<OntologyTerm>,
    /// The HPO terms that were looked for and are absent.
    #[serde(default)]
    pub excluded: Vec<OntologyTerm>,
}

/// A disease or phenotype of an [`Individual`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OntologyTerm {
    /// Its id, such as `HP:0001250`.
    pub id: String,
    /// Its preferred name.
    pub name: String,
    /// The text that names it, or the table cell that marks it.
    pub evidence: Span,
}

/// A variant that an [`Individual`] carries.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Allele {
    /// The variant mention that is attributed to the person.
    pub evidence: Span,
    /// The gene's id: HGNC if known, or else that of the variant mention.
    pub gene: Option<String>,
    /// The gene's symbol.
    pub gene_name: Option<String>,
    /// The reference sequence that the paper states.
    pub transcript: Option<String>,
    /// The DNA change in HGVS, such as `c.350C>T`.
    pub dna_change: Option<String>,
    /// The protein change in HGVS.
    pub protein_change: Option<String>,
    /// See [`VariantDetails::variant_id`](crate::VariantDetails::variant_id).
    pub variant_id: Option<String>,
    /// See [`VariantDetails::genomic`](crate::VariantDetails::genomic).
    pub genomic: Option<String>,
    /// The zygosity. Each allele of a compound heterozygote is heterozygous.
    pub zygosity: Option<Attribute<Zygosity>>,
    /// The phase relative to the person's other variant in the gene.
    pub phase: Option<Attribute<Phase>>,
    /// The parent of origin.
    pub origin: Option<Attribute<AlleleOrigin>>,
}

macro_rules! define_enum {
    ($(#[$doc:meta])* $name:ident { $($variant:ident => $text:literal),* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("Written `", $text, "`.")] #[serde(rename = $text)] $variant),*
        }

        impl $name {
            /// Returns its name in output.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text),*
                }
            }
        }
    };
}

define_enum! {
    /// The sex of an [`Individual`].
    Sex { Female => "female", Male => "male" }
}
define_enum! {
    /// The allelic state of a variant in one person.
    Zygosity { Heterozygous => "heterozygous", Homozygous => "homozygous", Hemizygous => "hemizygous" }
}
define_enum! {
    /// Whether two variants lie on the same copy of a gene (cis) or on different ones (trans).
    Phase { Cis => "cis", Trans => "trans" }
}
define_enum! {
    /// Where an allele came from.
    AlleleOrigin { Maternal => "maternal", Paternal => "paternal", Biparental => "biparental", DeNovo => "de novo" }
}

impl Individual {
    /// Whether the person is known to have the disease.
    pub fn is_affected(&self) -> bool {
        self.affected.as_ref().is_some_and(|affected| affected.value)
    }

    /// Iterates over every span, for conversion to another text or offset unit.
    pub fn spans_mut(&mut self) -> impl Iterator<Item = &mut Span> {
        fn get_span<T>(attribute: &mut Option<Attribute<T>>) -> Option<&mut Span> {
            attribute.as_mut().map(|attribute| &mut attribute.evidence)
        }
        let attributes = [
            get_span(&mut self.family),
            get_span(&mut self.sex),
            get_span(&mut self.affected),
            get_span(&mut self.age),
            get_span(&mut self.onset),
            get_span(&mut self.deceased),
            get_span(&mut self.consanguinity),
            get_span(&mut self.inheritance),
            get_span(&mut self.segregation),
        ];
        let alleles = self.genotype.iter_mut().flat_map(|allele| {
            let Allele { evidence, zygosity, phase, origin, .. } = allele;
            [Some(evidence), get_span(zygosity), get_span(phase), get_span(origin)]
        });
        let terms = self.diagnosis.iter_mut().chain(&mut self.observed).chain(&mut self.excluded);
        let values = attributes.into_iter().chain(alleles).flatten();
        self.references.iter_mut().chain(values).chain(terms.map(|term| &mut term.evidence))
    }
}
