//! Links a single name outside a pipeline, and explains the result.

use genolit_core::{Document, Kind, Link, Mention, Reason, Span};
use genolit_lexicon::{Class, Key, Match};

use crate::candidates::{Candidate, Evidence, MatchType, build_gene_link, get_link};
use crate::context::DocumentContext;
use crate::disambiguation::{
    CandidateRanking, Decision, build_ranking, explain_score, select_candidate,
};
use crate::gene2pubmed::recognizer::is_gene_class;
use crate::genes::{GeneLinker, GroupChoice};
use crate::linker::{Linker, Scratch};
use crate::names::{Name, collect_names};
use crate::species::selection::GroupedName;
use crate::species::{SpeciesAssigner, SpeciesAssignment};

/// How one name was linked.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The name. It is a member if the query is an enumeration, and the long form if the query is
    /// a short form.
    pub name: String,
    /// For a gene, the NCBI Taxonomy number of the assigned species, or zero for an unknown one,
    /// and the probability of that assignment.
    pub species: Option<(u32, f32)>,
    /// The rule that overrode the ranking, if one did.
    pub rule: Option<&'static str>,
    /// Every candidate, best first.
    pub choices: Vec<Choice>,
}

/// A candidate for a name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// The concept, without a score.
    pub link: Link,
    /// A gene's full name. Empty for other concepts.
    pub description: String,
    /// A gene's species.
    pub taxon: Option<u32>,
    /// Whether it was selected.
    pub is_linked: bool,
    /// A description of how the name matched it.
    pub matched: String,
    /// Its probability, if it was ranked. A gene of another species is not.
    pub probability: Option<f32>,
    /// The contributions of the ranker's features, largest magnitude first.
    pub reasons: Vec<Reason>,
}

/// A document that contains the queried name.
struct Query {
    doc: Document,
    mentions: Vec<Mention>,
    /// The index of the queried name in `mentions`.
    mention_index: usize,
}

impl Linker {
    /// Returns the links of `name` as an entity of type `kind`: none for NIL, several for an
    /// enumeration. `context` is its source text, or keywords such as "mouse", and may be empty.
    pub fn link(&self, name: &str, kind: Kind, context: &str) -> Vec<Link> {
        let Query { doc, mut mentions, mention_index } = self.build_query(name, kind, context);
        self.scratch.with(|scratch| {
            self.link_names(
                vec![self.create_context(&doc, &[])],
                &mut [(&doc, &mut mentions)],
                scratch,
            )
        });
        mentions.swap_remove(mention_index).links
    }

    /// Returns every candidate for `name` with its score. The arguments are those of
    /// [`Self::link`].
    pub fn explain(&self, name: &str, kind: Kind, context: &str) -> Vec<Explanation> {
        let Query { doc, mut mentions, mention_index } = self.build_query(name, kind, context);
        self.scratch.with(|scratch| {
            let names = collect_names(&doc, &mentions, self.create_generator());
            let context = self.create_context(&doc, &[]).with_names(&names);
            self.link_non_genes(&context, &mut mentions, scratch);
            let queried = names.iter().filter(|name| name.mention_indices.contains(&mention_index));
            let explain_groups = |linker: &GeneLinker| {
                let explain = |name| self.explain_group(linker, name, &mentions, mention_index);
                queried.clone().flat_map(explain).collect()
            };
            if queried.clone().all(|name| name.kind == Kind::Gene)
                && let Some(explanations) =
                    self.with_gene_linker(&context, &mentions, scratch, explain_groups)
            {
                return explanations;
            }
            let classifiers = self.classifiers.as_ref();
            let assigner =
                SpeciesAssigner::new(classifiers, &context, &mentions, &mut scratch.features);
            let mut explanations = Vec::new();
            for name in queried {
                let assignments = if name.kind == Kind::Gene {
                    let default = assigner.assign_to_name(name, &mentions, &mut scratch.features);
                    assigner.assign_to_mention(mentions[mention_index].span, default).collect()
                } else {
                    vec![SpeciesAssignment::ANY]
                };
                for species in assignments {
                    explanations
                        .push(self.explain_name(&context, name, &mentions, species, scratch));
                }
            }
            explanations
        })
    }

    /// Locates `name` in `context`, or else prepends it, and finds the other mentions by
    /// dictionary.
    fn build_query(&self, name: &str, kind: Kind, context: &str) -> Query {
        let name = name.trim();
        let is_whole_word = |&start: &usize| {
            let before = context[..start].chars().next_back();
            let after = context[start + name.len()..].chars().next();
            !name.is_empty() && !before.into_iter().chain(after).any(char::is_alphanumeric)
        };
        let (start, text) =
            match context.match_indices(name).map(|(start, _)| start).find(is_whole_word) {
                Some(start) => (start, context.to_owned()),
                None => (0, format!("{name}.\n\n{context}")),
            };
        let span = Span::new(start, start + name.len());
        let mut doc = Document::new("", text);
        // The tokenizer's output is always valid for its text, and linking does not require it.
        let _ = doc.set_segmentation(genolit_tokenize::segment(doc.text()));

        let mut mentions = self.scan_genes_and_species(&doc);
        mentions.retain(|mention| {
            !mention.span.overlaps(span)
                || (mention.is(Kind::Species) && kind == Kind::Gene && mention.span != span)
        });
        let mention_index = mentions.partition_point(|mention| mention.span < span);
        mentions.insert(mention_index, Mention::new(span, kind));
        Query { doc, mentions, mention_index }
    }

    /// Returns the leftmost-longest dictionary matches of genes and species in `doc`.
    fn scan_genes_and_species(&self, doc: &Document) -> Vec<Mention> {
        let mut matches: Vec<Match> = Vec::new();
        let lexicon = self.vocabularies.lexicon.join(&self.vocabularies.corpus.names);
        lexicon.scan(doc.text(), doc.tokens(), |matched| matches.push(matched));
        matches.sort_by_key(|Match { tokens, .. }| (tokens.start, std::cmp::Reverse(tokens.end)));
        let (mut mentions, mut previous_end) = (Vec::new(), 0);
        for Match { tokens, same_case, .. } in matches {
            let span = doc.tokens()[tokens.start].cover(doc.tokens()[tokens.end - 1]);
            // Many names of fly genes are ordinary words.
            let is_gene = same_case.iter().any(is_gene_class)
                && self.vocabularies.contains_key(Kind::Gene, &Key::new(&doc.text()[span]));
            let kind = is_gene.then_some(Kind::Gene);
            let kind = same_case.contains(Class::Species).then_some(Kind::Species).or(kind);
            if let Some(kind) = kind.filter(|_| tokens.start >= previous_end) {
                mentions.push(Mention::new(span, kind));
                previous_end = tokens.end;
            }
        }
        mentions
    }

    fn explain_name(
        &self,
        context: &DocumentContext,
        name: &Name,
        mentions: &[Mention],
        SpeciesAssignment { taxon, probability }: SpeciesAssignment,
        scratch: &mut Scratch,
    ) -> Explanation {
        let classifiers = self.classifiers.as_ref();
        let ranking = build_ranking(context, name, taxon, &mut scratch.similarity);
        let features = &mut scratch.features;
        let decision = select_candidate(classifiers, &ranking, mentions, probability, features);
        let mut choices = self.list_choices(&ranking, &decision, mentions, probability);
        if let Some(index) = decision.selected {
            choices[index].link =
                self.get_stable_link(ranking.candidates[index].best, scratch).clone();
        }
        sort_choices(&mut choices);
        let all_species = build_ranking(context, name, None, &mut scratch.similarity);
        let other_species = all_species
            .best_matches()
            .filter(|gene| taxon.is_some() && gene.taxon.is_some() && gene.taxon != taxon);
        choices.extend(other_species.map(|gene| self.create_unranked_choice(gene)));
        let species = taxon.map(|taxon| (taxon, probability));
        Explanation { name: name.text.to_string(), species, rule: decision.rule, choices }
    }

    /// Shows each ortholog group as its gene of each selected species, if it has one.
    fn explain_group(
        &self,
        linker: &GeneLinker,
        name: &Name,
        mentions: &[Mention],
        mention_index: usize,
    ) -> Vec<Explanation> {
        let choice = linker.choices.iter().find(|choice| std::ptr::eq(choice.ranking.name, name));
        let position = name.mention_indices.iter().position(|&index| index == mention_index);
        let Some((choice, position)) = choice.zip(position) else { return Vec::new() };
        let GroupChoice { ranking, decision, .. } = choice;
        let explain = |species: Option<(u32, f32)>| {
            let probability = species.map_or(1.0, |(_, probability)| probability);
            let mut choices = self.list_choices(ranking, decision, mentions, probability);
            for (choice, group) in choices.iter_mut().zip(ranking.best_matches()) {
                let grouped = GroupedName { name, group };
                let gene = species.and_then(|(taxon, _)| grouped.find_gene(ranking.context, taxon));
                choice.is_linked &= gene.is_some();
                if let Some(gene) = gene {
                    (choice.link, choice.taxon) =
                        (build_gene_link(&self.vocabularies, gene), gene.taxon());
                }
            }
            sort_choices(&mut choices);
            Explanation { name: name.text.to_string(), species, rule: decision.rule, choices }
        };
        match &linker.select_taxa(choice, position, mentions)[..] {
            [] => vec![explain(None)],
            taxa => taxa.iter().copied().map(Some).map(explain).collect(),
        }
    }

    /// Returns a choice for each candidate of `ranking`, in its order.
    fn list_choices(
        &self,
        ranking: &CandidateRanking,
        decision: &Decision,
        mentions: &[Mention],
        species_probability: f32,
    ) -> Vec<Choice> {
        let choices = ranking.candidates.iter().enumerate().map(|(index, candidate)| Choice {
            is_linked: decision.selected == Some(index),
            probability: decision.probabilities.get(index).map(|it| it * species_probability),
            reasons: (self.classifiers.as_ref())
                .map_or_default(|model| explain_score(model, ranking, candidate, mentions)),
            ..self.create_unranked_choice(candidate.best)
        });
        choices.collect()
    }

    fn create_unranked_choice(&self, candidate: &Candidate) -> Choice {
        let entry = self.vocabularies.get_entry(candidate);
        Choice {
            link: get_link(&self.vocabularies, candidate).clone(),
            description: entry.map_or("", |entry| entry.description()).to_owned(),
            taxon: candidate.taxon,
            is_linked: false,
            matched: describe_match(&candidate.evidence),
            probability: None,
            reasons: Vec::new(),
        }
    }
}

fn sort_choices(choices: &mut [Choice]) {
    choices.sort_by_key(|choice| {
        std::cmp::Reverse((choice.is_linked, choice.probability.map(f32::to_bits)))
    });
}

fn describe_match(evidence: &Evidence) -> String {
    let role = evidence.role.map_or("name in corpora", |role| role.name());
    let source = if evidence.is_via_ortholog { " of its namesake" } else { "" };
    match (evidence.match_type, &evidence.difference) {
        (MatchType::Rewritten(rule), _) => format!("{role}{source}, {rule}"),
        (MatchType::Broader(_), _) => format!("{role} of a narrower term"),
        (match_type, Some(difference)) => {
            let (type_name, similarity) = (match_type.name(), difference.jaro_winkler);
            format!("{role}{source}, {type_name} (Jaro-Winkler {similarity:.2})")
        }
        _ => format!("{role}{source}"),
    }
}
