//! Name and concept frequencies from the training corpora.

use genolit_core::Kind;
use genolit_lexicon::Lexicon;
use genolit_maxent::Feature;

use crate::count_table::CountTable;
use crate::priors::LinkPriors;

/// The names in the corpora, and the document frequency of each [`CountKey`].
#[derive(Clone, Debug, Default)]
pub(crate) struct CorpusStatistics {
    pub names: Lexicon,
    pub counts: CountTable,
    pub priors: LinkPriors,
}

impl CorpusStatistics {
    pub fn get_count(&self, key: CountKey) -> u16 {
        let table = if key.is_from_corpora() { &self.counts } else { &self.priors.counts };
        table.get(key.hash())
    }
}

/// An event whose document frequency is counted. Names are given as lexicon keys. In a model that
/// ranks ortholog groups, a gene's id is that of its group's representative.
#[derive(Clone, Copy)]
pub(crate) enum CountKey<'a> {
    /// A name, linked to any id or to NIL.
    Name(Kind, &'a str),
    /// An id, under any name.
    Concept(&'a str),
    /// A name linked to an id.
    Sense(&'a str, &'a str),
    /// A gene name with its annotation, in the corpora that distinguish genes from families.
    Annotation(&'a str, GeneAnnotation),
    /// A gene name in an unlabelled paper that gene2pubmed covers.
    PaperWithName(&'a str),
    /// The same where gene2pubmed lists the gene with this id for the paper.
    PaperAboutGene(&'a str, &'a str),
    /// A gene name linked to a gene of this taxon.
    TaxonSense(&'a str, u32),
    /// A name in the machine labels.
    MachineName(Kind, &'a str),
    /// A name that the machine labels link to an id.
    MachineSense(&'a str, &'a str),
    /// A gene id and a disease id in one unlabelled paper.
    Association(&'a str, &'a str),
}

impl CountKey<'_> {
    fn is_from_corpora(self) -> bool {
        use CountKey::{Annotation, Concept, Name, Sense, TaxonSense};
        matches!(self, Name(..) | Concept(_) | Sense(..) | Annotation(..) | TaxonSense(..))
    }

    /// Stored models hold these hashes, so the strings and the order of the values are fixed.
    pub fn hash(self) -> Feature {
        match self {
            Self::Name(kind, key) => Feature::new("name").with((kind.name(), key)),
            Self::Concept(id) => Feature::new("concept").with(id),
            Self::Sense(key, id) => Feature::new("sense").with((key, id)),
            Self::Annotation(key, label) => Feature::new("reading").with((key, label as u8)),
            Self::PaperWithName(key) => Feature::new("in papers").with(key),
            Self::PaperAboutGene(key, id) => Feature::new("cited").with((key, id)),
            Self::TaxonSense(key, taxon) => Feature::new("taxon sense").with((key, taxon)),
            Self::MachineName(kind, key) => Feature::new("machine name").with((kind.name(), key)),
            Self::MachineSense(key, id) => Feature::new("machine sense").with((key, id)),
            Self::Association(gene, disease) => Feature::new("association").with((gene, disease)),
        }
    }
}

/// The gold annotation of a possible gene name. The discriminants are hashed into stored models.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum GeneAnnotation {
    Gene = 0,
    Family = 1,
    /// A false positive of the recognizer, such as the marker in "CD4 cells".
    Neither = 2,
}

impl GeneAnnotation {
    pub const ALL: [Self; 3] = [Self::Gene, Self::Family, Self::Neither];
}
