//! Groups the coreferent mentions of each variant, and assigns the variant to a gene.

mod consensus;
mod correction;
mod decision;
pub(crate) mod features;
pub(crate) mod genes;
pub(crate) mod groups;

use genolit_core::{Document, Kind, Mention, Normalizer, VariantDetails};
use genolit_learn::conditional_logit::ConditionalLogit;
use genolit_maxent::Features;
use genolit_variant::Reference;

use self::correction::GeneCorrector;
use self::decision::{GeneSelector, SelectedGene};
use self::genes::GeneIndex;
use self::groups::{Level, VariantGroups};
use crate::candidates::Vocabularies;
use crate::model::LinkModel;
use crate::text::spans::get_text;

/// The part of a [`Linker`](crate::Linker) that gives variants their genes, for mentions whose ids
/// are given. Without a model, a variant gets the gene attached to it, or the document's only gene.
#[derive(Debug, Default)]
pub struct VariantLinker {
    ranker: Option<ConditionalLogit>,
    reference: Reference,
}

impl VariantLinker {
    /// Compares each variant with the sequences and known variants of its candidate genes.
    #[must_use]
    pub fn with_reference(self, reference: Reference) -> Self {
        Self { reference, ..self }
    }
}

impl From<LinkModel> for VariantLinker {
    fn from(model: LinkModel) -> Self {
        Self { ranker: model.classifiers.variant_gene_ranker, ..Self::default() }
    }
}

impl Normalizer for VariantLinker {
    fn normalize(&self, doc: &Document, mentions: &mut [Mention]) {
        link_variants(
            doc,
            mentions,
            self.ranker.as_ref(),
            &self.reference,
            None,
            &mut Features::new(),
        );
    }
}

/// The genes among `mentions` must already be linked. Without `vocabularies`, a variant takes no
/// other meaning of its gene's name. `features` is a scratch buffer.
pub(crate) fn link_variants(
    doc: &Document,
    mentions: &mut [Mention],
    ranker: Option<&ConditionalLogit>,
    reference: &Reference,
    vocabularies: Option<&Vocabularies>,
    features: &mut Features,
) {
    if !mentions.iter().any(|mention| mention.is(Kind::Variant)) {
        return;
    }
    let index = GeneIndex::new(doc, mentions);
    let mut groups = VariantGroups::new(doc, mentions, &index);
    let corrector = vocabularies.map(|it| GeneCorrector::new(&index, reference, it, mentions));
    let selector = GeneSelector::new(&index, ranker, reference, corrector);
    let mut select_gene = |group: &[usize]| selector.select_gene(mentions, group, features);
    groups.merge_by_position(reference, mentions, &index, &mut select_gene);
    let groups = groups.list_groups().into_iter();
    let mut assignments = Vec::from_iter(groups.map(|group| {
        let gene = select_gene(&group);
        (group, gene)
    }));
    let convert_gene = |gene: genolit_variant::Gene| selector.convert_human_gene(gene);
    consensus::apply_consensus(reference, doc, mentions, &mut assignments, convert_gene);
    selector.infer_missing_genes(mentions, &mut assignments);
    for (group, gene) in assignments {
        annotate_group(doc, mentions, &group, gene.as_ref());
    }
}

/// Gives the mentions at the indices in `group` their `gene`, and their rs number or else a local
/// id.
fn annotate_group(
    doc: &Document,
    mentions: &mut [Mention],
    group: &[usize],
    gene: Option<&SelectedGene>,
) {
    let link = group.iter().find_map(|&index| mentions[index].links.first()).cloned();
    let canonical = group.iter().map(|&index| &mentions[index]).min_by_key(|mention| {
        let hgvs = mention.variant.as_ref().and_then(|details| details.hgvs.as_deref());
        let is_coding = hgvs.is_some_and(|hgvs| hgvs.starts_with("c."));
        (!is_coding, hgvs.is_none(), Level::from_mention(mention).is_none())
    });
    let Some(canonical) = canonical else { return };
    let details = canonical.variant.as_ref();
    let form = details.and_then(|details| details.hgvs.as_deref().or(details.change.as_deref()));
    let form = form.unwrap_or(get_text(doc, canonical.span));
    let local_id = VariantDetails::local_id(gene.map(|gene| &*gene.name), form);
    for &index in group {
        let mention = &mut mentions[index];
        if let Some(gene) = gene {
            let details = mention.variant.get_or_insert_default();
            if details.gene.is_none() {
                (details.gene, details.gene_name) = (gene.id.clone(), Some(gene.name.clone()));
            }
        }
        if mention.links.is_empty() {
            mention.links.extend(link.clone());
        }
        if mention.links.is_empty() {
            mention.local_id.get_or_insert_with(|| local_id.clone());
        }
    }
}
