//! Runs the stages on a document.

use genolit_core::{Document, Kind, Link, Mention, Normalizer, Pool, Span};
use genolit_lexicon::Lexicon;
use genolit_maxent::Features;
use genolit_variant::Reference;

use crate::candidates::{
    Candidate, CandidateCache, CandidateGenerator, Generation, Vocabularies, get_link,
    get_unaligned_term,
};
use crate::context::DocumentContext;
use crate::corrections::correct_mentions;
use crate::disambiguation::{
    SimilarityBuffers, build_ranking, select_candidate, select_term_heading,
};
use crate::gene2pubmed::{Citations, add_cited_candidates};
use crate::genes::GeneLinker;
use crate::model::{Classifiers, LinkModel, SpeciesModel};
use crate::names::{Name, collect_names};
use crate::species::selection::{SpeciesContext, SpeciesSelector};
use crate::species::{SpeciesAssigner, SpeciesAssignment};
use crate::stages::Stages;
use crate::variants::link_variants;

/// Gives mentions their database ids, and variants their genes.
///
/// A mention that already has a link keeps it.
#[derive(Debug)]
pub struct Linker {
    pub(crate) vocabularies: Vocabularies,
    pub(crate) classifiers: Option<Classifiers>,
    stages: Stages,
    citations: Citations,
    reference: Reference,
    corrects_mentions: bool,
    /// Reset whenever a setting changes that the cached candidates depend on.
    cache: CandidateCache,
    pub(crate) scratch: Pool<Scratch>,
}

/// One thread's buffers.
#[derive(Default)]
pub(crate) struct Scratch {
    pub similarity: SimilarityBuffers,
    pub features: Features,
}

impl Linker {
    /// Returns a linker that follows Li et al., which needs no training.
    pub fn new(lexicon: Lexicon) -> Self {
        Self {
            vocabularies: Vocabularies::new(lexicon),
            classifiers: None,
            stages: Stages::default(),
            citations: Citations::default(),
            reference: Reference::default(),
            corrects_mentions: false,
            cache: CandidateCache::default(),
            scratch: Pool::default(),
        }
    }

    /// Ranks candidates and assigns species with `model`. This also enables enumerations, rewritten
    /// spellings and the names that the model's corpora use.
    pub fn with_model(mut self, model: LinkModel) -> Self {
        self.vocabularies.generation = match model.classifiers.species {
            SpeciesModel::BeforeGene(_) => Generation::SingleGenes,
            SpeciesModel::AfterGroup(_) => Generation::OrthologGroups,
        };
        (self.vocabularies.corpus, self.classifiers) = (model.statistics, Some(model.classifiers));
        Self { cache: CandidateCache::default(), ..self }
    }

    /// Adds a user vocabulary. Its genes are ranked with the others of their species. An exact
    /// match with any other name in `lexicon` takes precedence over the standard vocabularies.
    pub fn with_vocabulary(mut self, lexicon: &Lexicon) -> Self {
        self.vocabularies.add_user_lexicon(lexicon);
        Self { cache: CandidateCache::default(), ..self }
    }

    /// Sets whether the linker corrects the recognizer. It then extends a gene mention that starts
    /// an enumeration, as "SMAD 2" does before "and 3", and relabels a name that proves to be a
    /// gene, a family, a disease or a repeat motif.
    pub fn with_corrections(self, corrects_mentions: bool) -> Self {
        Self { corrects_mentions, ..self }
    }

    /// Sets which stages run.
    pub fn with_stages(self, stages: Stages) -> Self {
        Self { stages, cache: CandidateCache::default(), ..self }
    }

    /// Favours the genes that `citations` lists for a document's id.
    pub fn with_citations(self, citations: Citations) -> Self {
        Self { citations, ..self }
    }

    /// Compares each variant with the sequences and known variants of its candidate genes.
    pub fn with_reference(self, reference: Reference) -> Self {
        Self { reference, ..self }
    }

    pub(crate) fn create_context<'a>(
        &'a self,
        doc: &'a Document,
        cited_genes: &'a [u32],
    ) -> DocumentContext<'a> {
        DocumentContext::new(&self.vocabularies, self.stages, doc, cited_genes)
    }

    pub(crate) fn create_generator(&self) -> CandidateGenerator<'_> {
        CandidateGenerator {
            vocabularies: &self.vocabularies,
            stages: self.stages,
            is_extended: self.classifiers.is_some(),
            cache: &self.cache,
        }
    }

    /// Links all mentions of `batch` but variants. `contexts` has that of each document, without
    /// names. Each step reads all documents while its tables are in the processor's cache.
    pub(crate) fn link_names(
        &self,
        contexts: Vec<DocumentContext>,
        batch: &mut [(&Document, &mut [Mention])],
        scratch: &mut Scratch,
    ) {
        let names =
            Vec::from_iter(contexts.iter().zip(&*batch).map(|(context, (doc, mentions))| {
                let mut names = collect_names(doc, mentions, self.create_generator());
                if self.classifiers.is_some() {
                    add_cited_candidates(&self.vocabularies, &mut names, &context.cited_candidates);
                }
                names
            }));
        let contexts = contexts.into_iter().zip(&names);
        let contexts = Vec::from_iter(contexts.map(|(context, names)| context.with_names(names)));
        for (context, (_, mentions)) in contexts.iter().zip(&mut *batch) {
            self.link_non_genes(context, mentions, scratch);
        }
        for (context, (_, mentions)) in contexts.into_iter().zip(batch) {
            self.link_genes(&context, mentions, scratch);
            context.names.iter().for_each(|name| assign_local_id(name, mentions));
        }
    }

    /// Links the names that are not genes. This includes the species, which gene linking needs.
    pub(crate) fn link_non_genes(
        &self,
        context: &DocumentContext,
        mentions: &mut [Mention],
        scratch: &mut Scratch,
    ) {
        for name in context.names.iter().filter(|name| name.kind != Kind::Gene) {
            if let Some((link, _)) =
                self.select_link(context, name, mentions, SpeciesAssignment::ANY, scratch)
            {
                let links = std::iter::repeat_n(link, name.mention_count());
                for (&index, link) in name.mention_indices.iter().zip(links) {
                    add_link(&mut mentions[index], link);
                }
            }
        }
    }

    fn link_genes(
        &self,
        context: &DocumentContext,
        mentions: &mut [Mention],
        scratch: &mut Scratch,
    ) {
        if context.gene_names().next().is_none() {
            return;
        }
        let links = self
            .with_gene_linker(context, mentions, scratch, |linker| linker.list_links(mentions))
            .unwrap_or_else(|| self.link_genes_by_species(context, mentions, scratch));
        for (index, link, kind) in links {
            add_link(&mut mentions[index], link);
            if self.corrects_mentions && !mentions[index].is(kind) {
                mentions[index].label = kind.into();
            }
        }
    }

    /// Selects the ortholog groups of the gene names and passes them to `read`. Returns `None`
    /// unless the model ranks ortholog groups.
    pub(crate) fn with_gene_linker<T>(
        &self,
        context: &DocumentContext,
        mentions: &[Mention],
        Scratch { similarity, features, .. }: &mut Scratch,
        read: impl FnOnce(&GeneLinker) -> T,
    ) -> Option<T> {
        let classifiers = self.classifiers.as_ref()?;
        let SpeciesModel::AfterGroup(scorer) = &classifiers.species else { return None };
        let species = SpeciesContext::new(context, mentions);
        let selector = SpeciesSelector::new(scorer.as_ref(), &species, mentions, features);
        Some(read(&GeneLinker::new(classifiers, &selector, mentions, similarity, features)))
    }

    /// Assigns each gene mention a species, and ranks that species' genes. Returns the index, link
    /// and implied entity type of each linked mention.
    fn link_genes_by_species(
        &self,
        context: &DocumentContext,
        mentions: &[Mention],
        scratch: &mut Scratch,
    ) -> Vec<(usize, Link, Kind)> {
        let mut links = Vec::new();
        let assigner = SpeciesAssigner::new(
            self.classifiers.as_ref(),
            context,
            mentions,
            &mut scratch.features,
        );
        // A name is ranked once per taxon.
        let mut links_by_taxon = Vec::new();
        for name in context.gene_names() {
            let default = assigner.assign_to_name(name, mentions, &mut scratch.features);
            links_by_taxon.clear();
            for &index in &name.mention_indices {
                for species in assigner.assign_to_mention(mentions[index].span, default) {
                    let cached =
                        links_by_taxon.iter().position(|&(taxon, _)| taxon == species.taxon);
                    let position = cached.unwrap_or_else(|| {
                        let selected = self.select_link(context, name, mentions, species, scratch);
                        links_by_taxon.push((species.taxon, selected));
                        links_by_taxon.len() - 1
                    });
                    let selected = links_by_taxon[position].1.clone();
                    links.extend(selected.map(|(link, kind)| (index, link, kind)));
                }
            }
        }
        links
    }

    /// Returns the link of `name` and the entity type that it implies, or `None` for NIL.
    fn select_link<'a>(
        &self,
        context: &'a DocumentContext,
        name: &'a Name,
        mentions: &[Mention],
        species: SpeciesAssignment,
        scratch: &mut Scratch,
    ) -> Option<(Link, Kind)> {
        let ranking = build_ranking(context, name, species.taxon, &mut scratch.similarity);
        let (classifiers, features) = (self.classifiers.as_ref(), &mut scratch.features);
        let decision =
            select_candidate(classifiers, &ranking, mentions, species.probability, features);
        let kind = if decision.is_family { Kind::GeneFamily } else { name.kind };
        let link = self.get_stable_link(ranking.candidates[decision.selected?].best, scratch);
        let score =
            classifiers.zip(decision.get_probability()).map(|(classifiers, probability)| {
                classifiers.calibrate(name.kind, probability * species.probability)
            });
        Some((Link { score, ..link.clone() }, kind))
    }

    /// Returns the link of `candidate`. A disease that MeSH lacks gets the link of its preferred name
    /// out of context, so that it has the same broader heading in every paper.
    pub(crate) fn get_stable_link<'a>(
        &self,
        candidate: &'a Candidate,
        scratch: &mut Scratch,
    ) -> &'a Link {
        let term_link = candidate.term_link.get_or_init(|| {
            let term = get_unaligned_term(&self.vocabularies, candidate)
                .filter(|&term| !self.vocabularies.is_user_entry(term))?;
            let doc = Document::new("", term.name());
            let mentions = [Mention::new(Span::new(0, term.name().len()), Kind::Disease)];
            let names = collect_names(&doc, &mentions, self.create_generator());
            let context = self.create_context(&doc, &[]).with_names(&names);
            let mut ranking =
                build_ranking(&context, names.first()?, None, &mut scratch.similarity);
            ranking.candidates.retain(|other| {
                get_unaligned_term(&self.vocabularies, other.best)
                    .is_some_and(|it| it.place() == term.place())
            });
            let classifiers = self.classifiers.as_ref();
            let selected =
                select_term_heading(classifiers, &ranking, &mentions, &mut scratch.features)?;
            Some(Box::new(get_link(&self.vocabularies, selected).clone()))
        });
        term_link.as_deref().unwrap_or_else(|| get_link(&self.vocabularies, candidate))
    }
}

impl Normalizer for Linker {
    fn normalize(&self, doc: &Document, mentions: &mut [Mention]) {
        self.normalize_batch(&mut [(doc, mentions)]);
    }

    fn normalize_batch(&self, batch: &mut [(&Document, &mut [Mention])]) {
        let contexts = Vec::from_iter(batch.iter_mut().map(|&mut (doc, ref mut mentions)| {
            let context = self.create_context(doc, self.citations.genes(doc.id()));
            if self.corrects_mentions {
                correct_mentions(&context, mentions, self.create_generator());
            }
            context
        }));
        let ranker = self.classifiers.as_ref().and_then(|model| model.variant_gene_ranker.as_ref());
        self.scratch.with(|scratch| {
            self.link_names(contexts, batch, scratch);
            let (vocabularies, features) = (Some(&self.vocabularies), &mut scratch.features);
            for (doc, mentions) in batch {
                link_variants(doc, mentions, ranker, &self.reference, vocabularies, features);
            }
        });
    }
}

fn add_link(mention: &mut Mention, link: Link) {
    if mention.links.iter().all(|existing| existing.id != link.id) {
        mention.links.reserve_exact(1);
        mention.links.push(link);
    }
}

/// Gives the unlinked mentions of `name` a common local id, so that they form one concept.
fn assign_local_id(name: &Name, mentions: &mut [Mention]) {
    for &index in &name.mention_indices {
        let mention = &mut mentions[index];
        if mention.links.is_empty() && mention.local_id.is_none() && !name.key().is_empty() {
            mention.local_id = Some([name.kind.name(), ":", name.key()].concat());
        }
    }
}
