//! Counts the fields of a document that an output format cannot represent.

use std::fmt;

use genolit_core::{Assertion, Document, IdType, Kind, Mention, PaperIds, Relation};

use super::brat;

macro_rules! define_omissions {
    ($($(#[$document:meta])* $variant:ident => $noun:literal,)*) => {
        /// A category of data that a writer omits. Categories that affect meaning most come first.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Omission {
            $($(#[$document])* $variant,)*
        }

        impl Omission {
            const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Returns the singular noun used in messages.
            const fn noun(self) -> &'static str {
                match self {
                    $(Self::$variant => $noun,)*
                }
            }
        }
    };
}

define_omissions! {
    /// A document without sentences, which CoNLL-U cannot represent.
    UnsegmentedDocument => "unsegmented document",
    /// A record that deletes a paper.
    Deletion => "deletion",
    /// The flag of a retracted paper. The paper itself is written.
    Retraction => "retraction flag",
    /// A mention, in a format without mentions.
    Mention => "mention",
    /// A relation, in a format without relations.
    Relation => "relation",
    /// The record of a patient or a relative.
    Individual => "individual",
    /// A negated relation.
    NegatedRelation => "negated relation",
    /// A hedged relation.
    HedgedRelation => "hedged relation",
    /// A relation that a review rejected.
    RejectedRelation => "rejected relation",
    /// The flag of a negated mention. The mention itself is written.
    MentionNegation => "mention negation flag",
    /// The statistics of a relation.
    Statistics => "effect size",
    /// The HGVS, gene, zygosity and other details of a variant mention.
    VariantDetails => "variant description",
    /// The novelty of a relation.
    Novelty => "novelty flag",
    /// Whether a relation is the paper's own result or is cited.
    Attribution => "attribution",
    /// The mechanism of a relation.
    Mechanism => "mechanism",
    /// A PubMed id, PMC id or DOI other than the document's own id.
    PaperId => "alternative paper id",
    /// The flag that marks an id as local, where the id has the form of a database id.
    LocalIdType => "local id flag",
    /// The version of a PubMed record.
    Version => "record version",
    /// The gaps of a discontinuous mention. Its covering span is written.
    DiscontinuousSpan => "discontinuous span",
    /// An id of a mention's concept in a second vocabulary.
    EquivalentId => "equivalent id",
    /// An event, equivalence, attribute or note that was read from brat.
    BratAnnotation => "brat annotation",
    /// The score of a mention or relation.
    Score => "score",
    /// A key gene.
    KeyGene => "key gene",
    /// The feature weights that explain a relation.
    Explanation => "explanation",
}

/// How many items of each [`Omission`] a writer omits from one or more documents.
///
/// `Display` lists the non-zero counts on one line.
///
/// ```
/// use genolit_core::{Document, RecordStatus};
/// use genolit_formats::{Omissions, OutputFormat};
///
/// let mut status = RecordStatus::default();
/// status.is_retracted = true;
/// let mut document = Document::new("1", "An invented paper.");
/// document.set_record_status(status);
///
/// let mut total = Omissions::default();
/// total.merge(OutputFormat::Jsonl.find_omissions(&document));
/// assert!(total.is_empty());
/// total.merge(OutputFormat::PubTator.find_omissions(&document));
/// assert_eq!(total.to_string(), "1 retraction flag");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Omissions {
    counts: [usize; Omission::ALL.len()],
}

impl Omissions {
    /// Adds the counts of `other`.
    pub fn merge(&mut self, other: Self) {
        for (count, addend) in self.counts.iter_mut().zip(other.counts) {
            *count += addend;
        }
    }

    /// Returns whether nothing was omitted.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// Returns how many items of `category` were omitted.
    pub fn count(&self, category: Omission) -> usize {
        self.counts[category as usize]
    }

    /// Iterates over the categories with a non-zero count.
    pub fn iter(&self) -> impl Iterator<Item = (Omission, usize)> {
        Omission::ALL.iter().copied().zip(self.counts).filter(|&(_, count)| count > 0)
    }

    pub(crate) fn subtract(&mut self, category: Omission, count: usize) {
        self.counts[category as usize] -= count;
    }

    /// Counts the items of `categories` in `document`. Only the relations that match
    /// `is_in_scope` are considered.
    pub(crate) fn find(
        document: &Document,
        categories: &[Omission],
        is_in_scope: fn(&Document, &Relation) -> bool,
    ) -> Self {
        let mut omissions = Self::default();
        for &category in categories {
            omissions.counts[category as usize] = count_items(document, category, is_in_scope);
        }
        omissions
    }
}

impl fmt::Display for Omissions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("nothing");
        }
        for (index, (category, count)) in self.iter().enumerate() {
            let separator = if index == 0 { "" } else { ", " };
            let plural_suffix = if count == 1 { "" } else { "s" };
            write!(f, "{separator}{count} {}{plural_suffix}", category.noun())?;
        }
        Ok(())
    }
}

impl fmt::Debug for Omissions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// Returns whether either argument of `relation` is a variant.
pub(crate) fn has_variant_argument(document: &Document, relation: &Relation) -> bool {
    let best = &relation.evidence[0];
    [best.subject, best.object].iter().any(|&index| document.mentions()[index].is(Kind::Variant))
}

/// Counts the database ids of `document` that a reader cannot infer from its id.
fn count_aliases(document: &Document) -> usize {
    let ids = document.paper_ids();
    let inferred = match IdType::classify_unlabelled(document.id()) {
        IdType::Inferred => PaperIds::infer(document.id()),
        _ => PaperIds::default(),
    };
    usize::from(ids.pmid.is_some() && ids.pmid != inferred.pmid)
        + usize::from(ids.pmcid.is_some() && ids.pmcid != inferred.pmcid)
        + usize::from(ids.doi.is_some() && ids.doi != inferred.doi)
}

fn count_items(
    document: &Document,
    category: Omission,
    is_in_scope: fn(&Document, &Relation) -> bool,
) -> usize {
    let count_mentions = |predicate: fn(&Mention) -> bool| {
        document.mentions().iter().filter(|mention| predicate(mention)).count()
    };
    let relations =
        || document.relations().iter().filter(|relation| is_in_scope(document, relation));
    let count_assertions =
        |assertion| relations().filter(|relation| relation.assertion == assertion).count();
    // A negated relation is counted once as a whole, and not again for each of its fields.
    let count_written_relations = |predicate: fn(&Relation) -> bool| {
        relations()
            .filter(|relation| relation.assertion != Assertion::Negated && predicate(relation))
            .count()
    };
    match category {
        Omission::UnsegmentedDocument => document.sentences().is_empty().into(),
        Omission::Deletion => document.is_deleted().into(),
        Omission::Retraction => document.record_status().is_retracted.into(),
        Omission::Mention => document.mentions().len(),
        Omission::Relation => relations().count(),
        Omission::Individual => document.individuals().len(),
        Omission::NegatedRelation => count_assertions(Assertion::Negated),
        Omission::HedgedRelation => count_assertions(Assertion::Hedged),
        Omission::RejectedRelation => document.rejected_relations().map_or(0, <[_]>::len),
        Omission::MentionNegation => count_mentions(|mention| mention.negated == Some(true)),
        Omission::Statistics => count_written_relations(|relation| relation.statistics.is_some()),
        Omission::VariantDetails => count_mentions(|mention| mention.variant.is_some()),
        Omission::Novelty => count_written_relations(|relation| relation.novel.is_some()),
        Omission::Attribution => count_written_relations(|relation| relation.attribution.is_some()),
        Omission::Mechanism => count_written_relations(|relation| relation.mechanism.is_some()),
        Omission::PaperId => count_aliases(document),
        Omission::LocalIdType => {
            let is_local = document.id_type() == IdType::Local;
            (is_local && IdType::classify_unlabelled(document.id()) != IdType::Local).into()
        }
        Omission::Version => document.record_status().version.is_some().into(),
        Omission::DiscontinuousSpan => count_mentions(|mention| !mention.fragments.is_empty()),
        Omission::EquivalentId => {
            let links = document.mentions().iter().flat_map(|mention| &mention.links);
            links.map(|link| link.equivalents.len()).sum()
        }
        Omission::BratAnnotation => brat::count_opaque_lines(document),
        Omission::Score => {
            count_mentions(|mention| mention.score.is_some())
                + count_written_relations(|relation| relation.score.is_some())
        }
        Omission::KeyGene => document.key_genes().len(),
        Omission::Explanation => count_written_relations(|relation| !relation.reasons.is_empty()),
    }
}
