//! Resolves the names in a search or a ranking to ids.

use genolit_core::Kind;
use genolit_index::{ConceptFilter, Index, Query, TextFilter, check_query_length};
use genolit_lexicon::Lexicon;
use genolit_phenotype::Ontology;
use genolit_rank::{Catalog, Error as NameError, Focus, Suggestion};

use super::request::{ResolveError, SearchRequest};
use super::variants::resolve_variant;
use crate::Models;
use crate::stages::linking::{self, LinkingOptions};
use crate::stages::{PHENOTYPES_FILE, ranking};

/// Resolves names with the vocabularies that link papers. It loads only those that a query needs.
#[derive(Clone, Debug)]
pub struct QueryResolver {
    models: Models,
    options: LinkingOptions,
}

impl QueryResolver {
    /// Creates a resolver on the standard vocabularies of `models`.
    pub fn new(models: Models) -> Self {
        Self { models, options: LinkingOptions::default() }
    }

    /// Adds the user's vocabularies, and sets how a disease's name is linked.
    #[must_use]
    pub fn with_linking_options(self, options: LinkingOptions) -> Self {
        Self { options, ..self }
    }

    /// The models that hold its standard vocabularies.
    pub fn models(&self) -> &Models {
        &self.models
    }

    /// The options that hold the user's vocabularies.
    pub fn linking_options(&self) -> &LinkingOptions {
        &self.options
    }

    /// Resolves each filter of `request`. [`Query::describe_filters`] says how it was understood.
    pub fn resolve_request(
        &self,
        request: &SearchRequest,
        index: &Index,
    ) -> Result<Query, ResolveError> {
        let resolve_all = |kind, names: &[String]| {
            names
                .iter()
                .map(|name| self.resolve_focus(kind, name, Some(index)))
                .collect::<Result<Vec<_>, _>>()
        };
        let genes = resolve_all(Kind::Gene, &request.genes)?;
        let mut query = Query::default();
        for variant in &request.variants {
            check_query_length(variant)?;
            let find_gene = |name: &str| self.resolve_focus(Kind::Gene, name, Some(index));
            let reference = linking::load_reference(&self.models)?;
            query =
                query.with_concept(resolve_variant(variant, &genes, &reference, index, find_gene)?);
        }
        for gene in genes {
            let lexicon = self.load_lexicon()?;
            let is_human = lexicon.find(gene.id()).is_some_and(|entry| entry.taxon() == Some(9606));
            let note = if is_human { ", and its non-human orthologs" } else { "" };
            let description = format!("{} ({}){note}", gene.name(), gene.id());
            query = query.with_concept(ConceptFilter::from(&gene).with_description(description));
        }
        let diseases = resolve_all(Kind::Disease, &request.diseases)?;
        for focus in diseases.into_iter().chain(resolve_all(Kind::Phenotype, &request.phenotypes)?)
        {
            let included = focus
                .included()
                .iter()
                .map(|concept| format!(", {} ({})", concept.name, concept.id));
            let description = format!(
                "{} ({}){}, and subtypes",
                focus.name(),
                focus.id(),
                String::from_iter(included)
            );
            query = query.with_concept(ConceptFilter::from(&focus).with_description(description));
        }
        for text in &request.texts {
            query = query.with_text(TextFilter::parse(text)?);
        }
        Ok(query)
    }

    /// Resolves the name or id of a gene, a phenotype or else a disease, as `kind` says.
    ///
    /// A name that the vocabularies lack is looked up among the concepts of `index`, which has
    /// those of the vocabularies that its papers were linked to.
    pub fn resolve_focus(
        &self,
        kind: Kind,
        name: &str,
        index: Option<&Index>,
    ) -> Result<Focus, ResolveError> {
        check_query_length(name)?;
        let result = self.find_in_vocabularies(kind, name);
        let (Err(ResolveError::Name(NameError::Unknown { .. })), Some(index)) = (&result, index)
        else {
            return result;
        };
        match &index.find_concepts(kind, name.trim())?[..] {
            [] => result,
            [concept] => Ok(Focus::new(kind, Suggestion::from(concept))),
            concepts => {
                let (query, meanings) =
                    (name.to_owned(), concepts.iter().map(Suggestion::from).collect());
                Err(NameError::Ambiguous { query, meanings }.into())
            }
        }
    }

    fn load_lexicon(&self) -> Result<Lexicon, ResolveError> {
        Ok(self.options.vocabulary.join(&linking::lexicon(&self.models)?))
    }

    fn find_in_vocabularies(&self, kind: Kind, name: &str) -> Result<Focus, ResolveError> {
        let lexicon = self.load_lexicon()?;
        let mut focus = match kind {
            Kind::Gene => return self.find_gene(&lexicon, name),
            Kind::Phenotype => Catalog::new(&lexicon).find_phenotype(name)?,
            _ => self.find_disease(&lexicon, name)?,
        };
        // The lexicon holds no parents of phenotypes.
        if focus.id().starts_with("HP:") && self.models.has(PHENOTYPES_FILE) {
            let ontology: Ontology = self.models.load(PHENOTYPES_FILE)?;
            focus.include_ids(ontology.list_descendants(focus.id()));
        }
        Ok(focus)
    }

    /// Returns the gene of `name`. The lexicon has "prothrombin" only as a name of the mouse gene,
    /// and "factor V" only within a longer name. So the linker decides, unless `name` is a symbol or
    /// an id.
    fn find_gene(&self, lexicon: &Lexicon, name: &str) -> Result<Focus, ResolveError> {
        let name = name.trim();
        let catalog = Catalog::new(lexicon);
        let result = catalog.gene(name);
        let get_taxon = |id: &str| lexicon.find(id).and_then(|entry| entry.taxon());
        let is_id = name.contains(':') || name.bytes().all(|byte| byte.is_ascii_digit());
        let needs_linker = match &result {
            Ok(focus) => {
                get_taxon(focus.id()).is_some_and(|taxon| taxon != 9606)
                    && !focus.name().eq_ignore_ascii_case(name)
            }
            Err(error) => matches!(error, NameError::Unknown { .. }) && name.contains(' '),
        };
        if is_id || !needs_linker {
            return Ok(result?);
        }
        let links = linking::linker(&self.models, &self.options)?.link(name, Kind::Gene, "");
        if let [link] = &links[..]
            && get_taxon(&link.id) == Some(9606)
        {
            return Ok(catalog.gene(&link.id)?);
        }
        Ok(result?)
    }

    fn find_disease(&self, lexicon: &Lexicon, name: &str) -> Result<Focus, ResolveError> {
        let catalog = ranking::catalog(lexicon, &self.models)?;
        let mut focus = catalog.disease(name)?;
        // Mondo has "lung cancer", but papers that say so are linked to MeSH's "Lung Neoplasms".
        for link in
            linking::linker(&self.models, &self.options)?.link(focus.name(), Kind::Disease, "")
        {
            if !link.equivalents.iter().chain([&link.id]).any(|id| focus.covers(id))
                && let Ok(linked) = catalog.disease(&link.id)
            {
                focus.include(linked);
            }
        }
        Ok(focus)
    }
}
