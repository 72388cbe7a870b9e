//! Fills a candidate set with the mention pairs of a window and their lexical features.

use genolit_claim::Claims;
use genolit_core::{Document, Kind, Mention};
use genolit_deppath::{Excerpt, Graph, append_word_hashes};
use genolit_maxent::{Feature, Features, logit};

use super::config::FeatureConfig;
use super::encoder::add_encoder_features;
use super::lexical::{add_lexical_features, add_typed_copies};
use super::parallelism::is_crossed;
use super::stance::compute_stance;
use super::trend::{NO_TREND, classify_trend};
use crate::candidates::concept_index::{ConceptIndex, ConceptMention};
use crate::candidates::pairing::{Level, list_scored_pairs};
use crate::candidates::set::{CandidateSet, MentionPair};
use crate::candidates::windows::Window;

/// Scales the log odds of the base classifier, so that their weight is hardly regularized.
const BASE_SCORE_SCALE: f32 = 5.0;

/// The syntax and the claims of one sentence.
#[derive(Default)]
pub(crate) struct SentenceAnalysis {
    is_loaded: bool,
    pub(crate) graph: Graph,
    pub(crate) claims: Claims,
    /// The probability that the sentence describes an aim or a method.
    pub(crate) procedure_score: f32,
}

/// Extracts features, and keeps the sentence analyses of the last window for later queries.
#[derive(Default)]
pub(crate) struct FeatureExtractor {
    /// Indexed by the sentence's position in the window.
    analyses: Vec<SentenceAnalysis>,
    mention_buffer: Vec<Mention>,
    word_buffer: Vec<Feature>,
    feature_buffer: Features,
}

impl FeatureExtractor {
    /// Returns the indices of the sentences whose parse [`Self::load_window`] reads.
    pub(crate) fn find_sentences_to_parse(
        &mut self,
        config: &FeatureConfig,
        document: &Document,
    ) -> Vec<usize> {
        let index = config.build_index(document);
        let needs_parse = |mentions: &&[ConceptMention]| {
            if list_scored_pairs(mentions, &config.types, config.level).next().is_none() {
                return false;
            }
            let tokens = document.sentences()[mentions[0].sentence].tokens.clone();
            self.word_buffer.clear();
            append_word_hashes(document, tokens, &mut self.word_buffer);
            config.uses_parse(config.score_procedure(&self.word_buffer, &mut self.feature_buffer))
        };
        index.group_by_sentence().filter(needs_parse).map(|mentions| mentions[0].sentence).collect()
    }

    /// Replaces the contents of `set` with the unscored candidates of `window`.
    pub(crate) fn load_window(
        &mut self,
        config: &FeatureConfig,
        index: &ConceptIndex,
        window: &Window,
        set: &mut CandidateSet,
    ) {
        let (document, window_mentions) =
            (index.document, &index.mentions[window.mentions.clone()]);
        set.reset(window_mentions, window, config.level);
        if self.analyses.len() < window.sentences.len() {
            self.analyses.resize_with(window.sentences.len(), SentenceAnalysis::default);
        }
        self.analyses.iter_mut().for_each(|analysis| analysis.is_loaded = false);
        let mut offset = 0;
        for mentions in window_mentions.chunk_by(|left, right| left.sentence == right.sentence) {
            for pair in list_scored_pairs(mentions, &config.types, config.level) {
                set.load_words(document);
                let is_crossed = config.level == Level::Concepts && is_crossed(set, mentions, pair);
                let pair = pair.map(|mention| offset + mention);
                self.add_mention_pair(config, document, pair, is_crossed, set);
            }
            offset += mentions.len();
        }
        if set.is_abstract() {
            set.add_cross_sentence_pairs(&config.types);
        }
        if !set.pairs.is_empty() {
            set.load_words(document);
            if config.has_extended_features {
                set.load_sections_and_genes(document);
            }
        }
    }

    /// Returns the analysis of the sentence of `pair`, which is in the last loaded window.
    pub(crate) fn analysis_mut(&mut self, pair: &MentionPair) -> &mut SentenceAnalysis {
        &mut self.analyses[pair.sentence]
    }

    /// Returns the analysis of the document's sentence with index `sentence`, which must be in the
    /// window of `set`. It is computed on first use.
    pub(crate) fn analyze_sentence(
        &mut self,
        config: &FeatureConfig,
        document: &Document,
        set: &CandidateSet,
        sentence: usize,
    ) -> &mut SentenceAnalysis {
        let position = sentence - set.sentences.start;
        let analysis = &mut self.analyses[position];
        if std::mem::replace(&mut analysis.is_loaded, true) {
            return analysis;
        }
        let words = set.sentence_words(position);
        analysis.procedure_score = config.score_procedure(words, &mut self.feature_buffer);
        let mut excerpt = Excerpt::of(sentence);
        excerpt.tokens = set.tokens.clone();
        excerpt.uses_parse = config.uses_parse(analysis.procedure_score);

        let mentions = &mut self.mention_buffer;
        let distinct = set
            .mentions_in(sentence)
            .chunk_by(|left, right| left.source_index == right.source_index);
        mentions.clear();
        mentions.extend(distinct.map(|group| blind_mention(config, &group[0])));
        analysis.graph.load_excerpt(document, &excerpt, &*mentions);
        analysis.graph.mark_terms(&config.terms);
        // The stance is a feature, and `Claims` looks up kinds in any letter case. A label that has
        // no kind in the model gets a suffix that hides its kind and keeps its sort order.
        for mention in &mut *mentions {
            if Kind::of_exact(&mention.label).is_none() && mention.kind().is_some() {
                mention.label = format!("{}\0", mention.label).as_str().into();
            }
        }
        analysis.claims.load(analysis.graph.tree(), &*mentions);
        analysis
    }

    fn add_mention_pair(
        &mut self,
        config: &FeatureConfig,
        document: &Document,
        mentions: [usize; 2],
        is_crossed: bool,
        set: &mut CandidateSet,
    ) {
        let [first, second] = mentions.map(|mention| &set.mentions[mention]);
        let analysis = self.analyze_sentence(config, document, set, first.sentence);
        let stance = compute_stance(document, &config.types, &analysis.claims, [first, second]);
        let has_ratio = config.has_networks
            && !is_crossed
            && config.types.is_disease(first.type_index)
                != config.types.is_disease(second.type_index)
            && analysis.claims.statistics(first.span, second.span).is_some_and(|statistics| {
                statistics.odds_ratio.or(statistics.hazard_ratio).is_some()
            });
        let path = analysis.graph.path(first.span, second.span);
        let pair = MentionPair {
            mentions,
            sentence: first.sentence - set.sentences.start,
            stance,
            path_length: path.map(|path| path.steps().len()),
            has_term: path
                .is_some_and(|path| path.inner_words().any(|word| path.graph().is_term(word))),
            is_crossed,
            has_ratio,
            trend: path.map_or(NO_TREND, classify_trend),
            procedure_score: analysis.procedure_score,
            score: 0.0,
        };

        let pair_index = set.mention_pairs.len();
        if set.lexical_features.len() == pair_index {
            set.lexical_features.push(Features::new());
        }
        let mut features = std::mem::take(&mut set.lexical_features[pair_index]);
        features.clear();
        self.add_features(config, set, &pair, &mut features);
        set.lexical_features[pair_index] = features;
        if config.has_encoder_features {
            if set.encoder_features.len() == pair_index {
                set.encoder_features.push(Features::new());
            }
            let mut features = std::mem::take(&mut set.encoder_features[pair_index]);
            features.clear();
            add_encoder_features(set, &mut self.analysis_mut(&pair).graph, &pair, &mut features);
            set.encoder_features[pair_index] = features;
        }
        set.add_mention_pair(pair);
    }

    /// Adds all lexical features of `pair`.
    pub(crate) fn add_features(
        &mut self,
        config: &FeatureConfig,
        set: &CandidateSet,
        pair: &MentionPair,
        features: &mut Features,
    ) {
        let mut indices = pair.mentions;
        indices.sort_by_key(|&mention| (set.mentions[mention].type_index, mention));
        let mentions = indices.map(|mention| &set.mentions[mention]);
        let [first, second] = mentions.map(|mention| blind_mention(config, mention));
        let graph = &mut self.analysis_mut(pair).graph;
        graph.add_features(&first, &second, config.groups, features);
        add_lexical_features(config, graph, pair, mentions, features);
        if let Some(classifier) = &config.base_classifier {
            let log_odds = logit(classifier.probability(features, 1));
            features.add_real("opinion of the general model", (), log_odds * BASE_SCORE_SCALE);
        }
        if config.has_typed_copies() {
            add_typed_copies(mentions, features);
        }
    }
}

/// Returns a mention with only the span of `mention` and the model's label for its type.
fn blind_mention(config: &FeatureConfig, mention: &ConceptMention) -> Mention {
    Mention::new(mention.span, config.types.mention_label(mention.type_index).clone())
}
