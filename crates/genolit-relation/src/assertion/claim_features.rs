//! The features from which the claim classifiers predict a statement's claim, attribution and mechanism.

use std::ops::Range;
use std::sync::LazyLock;

use genolit_claim::Stance;
use genolit_core::{Section, word_list};
use genolit_deppath::{Graph, Path, stem};
use genolit_maxent::{Directory, Feature, FeatureIndex, Features, logit};

use super::decision::AssertionRules;
use super::findings::{has_implicit_argument, list_matching_rules};
use super::paths::compute_core_length;
use super::statements::Statement;
use crate::candidates::set::{CandidateSet, Entity, EntityPair};
use crate::features::context::add_mention_pair;
use crate::features::extractor::SentenceAnalysis;
use crate::features::stance::get_stance_value;

// A feature with a larger value is regularized less.
const GENERAL_VALUE: f32 = 2.0;
const CUE_VALUE: f32 = 1.0;
const LEXICAL_SCALE: f32 = 0.4;
const WORD_VALUE: f32 = 0.4;
const MAX_SENTENCE_WORDS: usize = 60;
/// This many words on each side of a mention are its context.
const CONTEXT_WORDS: usize = 3;

/// The classes of `words/cues.txt`.
struct CueClasses {
    names: FeatureIndex,
    stems: Directory,
    /// For each of `stems`, one bit for each of `names`.
    masks: Vec<u32>,
}

static CUES: LazyLock<CueClasses> = LazyLock::new(|| {
    let (mut names, mut stems) = (FeatureIndex::default(), FeatureIndex::default());
    let mut masks = Vec::new();
    for (word, class) in word_list::roles(include_str!("words/cues.txt")) {
        let index = stems.insert(Feature::new(stem(word)));
        masks.resize(masks.len().max(index + 1), 0);
        masks[index] |= 1 << names.insert(Feature::new(class));
    }
    let stems = Directory::new(stems.features().iter().map(|stem| stem.bits()));
    CueClasses { names, stems, masks }
});

/// Returns the union of the cue classes of `words`.
fn collect_cues(graph: &Graph, words: impl Iterator<Item = usize>) -> u32 {
    let CueClasses { stems, masks, .. } = &*CUES;
    let find_mask =
        |word| stems.get(graph.stem(word).hash().bits()).map_or(0, |index| masks[index]);
    words.fold(0, |mask, word| mask | find_mask(word))
}

#[inline(always)]
fn add_cues(location: impl genolit_maxent::Value, mut mask: u32, features: &mut Features) {
    let classes = CUES.names.features();
    while mask != 0 {
        let class = classes[mask.trailing_zeros() as usize];
        features.add_real("cue", (&location, class), CUE_VALUE);
        mask &= mask - 1;
    }
}

/// What all statements of one sentence have in common.
#[derive(Clone, Copy)]
pub(crate) struct SentenceSummary {
    cues: u32,
    has_implicit_argument: Option<bool>,
}

/// Adds the features that depend only on the sentence in `graph`: its words, its cue classes, and
/// whether it has a citation.
pub(crate) fn add_sentence_features(graph: &Graph, features: &mut Features) -> SentenceSummary {
    let tree = graph.tree();
    let words = 0..tree.len().min(MAX_SENTENCE_WORDS);
    for word in words.clone().filter(|&word| !graph.is_in_mention(word)) {
        features.add_real("word in sentence", graph.stem(word), WORD_VALUE);
    }
    let cues = collect_cues(graph, words);
    add_cues("sentence", cues, features);
    let is_number =
        |word: usize| tree.lower(word).starts_with(|first: char| first.is_ascii_digit());
    let has_citation = (1..tree.len()).any(|word| match tree.lower(word - 1) {
        "[" | "(" => {
            is_number(word)
                && !tree.lower(word).contains('.')
                && matches!(tree.lower(word + 1), "]" | ")" | "," | "–")
        }
        "et" => true,
        "." => is_number(word) && word + 3 >= tree.len(),
        _ => false,
    });
    features.add_real("citation", has_citation, GENERAL_VALUE);
    SentenceSummary { cues, has_implicit_argument: None }
}

/// Adds the other features of `statement`, which is about `pair`, and returns its stance.
/// `analysis` and `summary` are those of its sentence.
pub(crate) fn add_statement_features(
    rules: &AssertionRules,
    (analysis, summary): (&mut SentenceAnalysis, &mut SentenceSummary),
    set: &CandidateSet,
    pair: &EntityPair,
    statement: Statement,
    features: &mut Features,
) -> Stance {
    let sentence = statement.get_sentence(set);
    let labels =
        set.type_indices(pair).map(|index| rules.config.types.mention_label(index).as_str());
    let is_explicit = matches!(statement, Statement::Explicit(_));
    let stance = match statement {
        Statement::Explicit(index) => {
            add_explicit(rules, analysis, set, index, features);
            set.mention_pairs[index].stance
        }
        Statement::Implicit { mentions, own_position } => {
            let topic = &set.entities[pair.entities[1 - own_position]];
            add_implicit(
                rules,
                (&analysis.graph, summary),
                set,
                mentions[own_position],
                topic,
                features,
            );
            features.add_real("shares another sentence", !pair.mention_pairs.is_empty(), CUE_VALUE);
            analysis.claims.stance_on(set.mentions[mentions[own_position]].span)
        }
    };
    let section = set.sections.get(sentence - set.sentences.start).copied().flatten();
    let role = if sentence == 0 { "title" } else { section.map_or("", Section::name) };
    features.add_real("claim stance", get_stance_value(stance), GENERAL_VALUE);
    features.add_real("claim stance", (get_stance_value(stance), is_explicit), CUE_VALUE);
    features.add_real("claim stance", (get_stance_value(stance), role), CUE_VALUE);
    features.add_real("section", role, GENERAL_VALUE);
    features.add_real("section", (role, is_explicit, set.is_abstract()), CUE_VALUE);
    features.add_real("claim types", (labels[0], labels[1]), CUE_VALUE);
    features.add_real("procedure", (), analysis.procedure_score * GENERAL_VALUE);
    features.add_real(
        "pair score",
        (is_explicit, set.is_abstract()),
        logit(pair.score).clamp(-3.0, 3.0),
    );
    features.add_real("treatment paper", (rules.is_treatment_paper, labels[1]), CUE_VALUE);
    if set.is_abstract() {
        features.add_real("position", 4 * sentence / set.sentences.len(), CUE_VALUE);
    }
    add_cues(("sentence", labels[1]), summary.cues, features);
    stance
}

fn add_explicit(
    rules: &AssertionRules,
    SentenceAnalysis { graph, claims, .. }: &mut SentenceAnalysis,
    set: &CandidateSet,
    index: usize,
    features: &mut Features,
) {
    let pair = &set.mention_pairs[index];
    let spans = pair.mentions.map(|mention| set.mentions[mention].span);
    add_mention_pair(set, index, LEXICAL_SCALE, features);
    features.add_real("statement score", (), logit(pair.score).clamp(-4.0, 4.0));
    if let Some(statistics) = claims.statistics(spans[0], spans[1]) {
        let ratio = statistics.odds_ratio.or(statistics.hazard_ratio);
        let direction =
            ratio.map_or("none", |ratio| if ratio < 1.0 { "below 1" } else { "above 1" });
        features.add_real("ratio", direction, GENERAL_VALUE);
    }
    let words = spans.map(|span| graph.tree().words_in(span));
    for (position, words) in words.iter().enumerate() {
        add_context(graph, position, words.clone(), features);
    }
    let between = words[0].end.min(words[1].end)..words[0].start.max(words[1].start);
    add_cues("between", collect_cues(graph, between.take(MAX_SENTENCE_WORDS)), features);
    match graph.path(spans[0], spans[1]) {
        Some(path) => add_path(rules, path, features),
        None => features.add_real("no path", (), CUE_VALUE),
    }
}

/// Adds the cue classes before and after the mention that has `words`.
fn add_context(graph: &Graph, position: usize, words: Range<usize>, features: &mut Features) {
    let before = words.start.saturating_sub(CONTEXT_WORDS)..words.start;
    let after = words.end..graph.tree().len().min(words.end + CONTEXT_WORDS);
    add_cues(("before", position), collect_cues(graph, before), features);
    add_cues(("after", position), collect_cues(graph, after), features);
}

fn add_path(rules: &AssertionRules, path: Path<'_>, features: &mut Features) {
    let (graph, tree) = (path.graph(), path.graph().tree());
    let mut rule_count = 0usize;
    for name in list_matching_rules(path, rules.is_treatment_paper) {
        features.add_real("rule", name, GENERAL_VALUE);
        rule_count += 1;
    }
    features.add_real("rules", rule_count.min(3), GENERAL_VALUE);
    features.add_real("core length", compute_core_length(path).min(6), CUE_VALUE);
    let inner_words = path.inner_words().take(MAX_SENTENCE_WORDS);
    let children = inner_words.clone().flat_map(|word| tree.children(word)).copied();
    let (on_path, beside_path) =
        (collect_cues(graph, inner_words), collect_cues(graph, children.take(MAX_SENTENCE_WORDS)));
    add_cues("path", on_path, features);
    add_cues("path or beside", on_path | beside_path, features);
    add_cues("above", collect_cues(graph, tree.lineage(path.top()).skip(1).take(8)), features);
    features.add_real("tag of top", tree[path.top()].tag.as_str(), CUE_VALUE);
    // "Reduced risk" is protective, though neither word is.
    for word in
        path.inner_words().filter(|&word| matches!(tree.lower(word), "risk" | "odds" | "likely"))
    {
        let modifiers = collect_cues(graph, word.saturating_sub(CONTEXT_WORDS)..word);
        add_cues("before risk", modifiers, features);
        add_cues(("before", graph.stem(word)), modifiers, features);
    }
}

/// Adds the features of the sentence of the mention at `own`, which does not mention `topic`.
fn add_implicit(
    rules: &AssertionRules,
    (graph, summary): (&Graph, &mut SentenceSummary),
    set: &CandidateSet,
    own: usize,
    topic: &Entity,
    features: &mut Features,
) {
    let own = &set.mentions[own];
    let is_peer = |type_index| type_index == topic.type_index;
    let peers = set.entities.iter().filter(|entity| is_peer(entity.type_index));
    let max_mention_count = peers.map(|entity| entity.mentions.len()).max().unwrap_or(0);
    let properties = [
        ("topic in title", topic.is_in_title()),
        ("topic is most frequent", topic.mentions.len() == max_mention_count),
        ("topic is a disease", rules.config.types.is_disease(topic.type_index)),
        ("setting", rules.is_treatment_paper),
        (
            "peer in sentence",
            set.mentions_in(own.sentence).iter().any(|other| is_peer(other.type_index)),
        ),
        (
            "reports a result",
            *summary.has_implicit_argument.get_or_insert_with(|| has_implicit_argument(graph)),
        ),
    ];
    for property in properties {
        features.add_real("implicit", property, CUE_VALUE * 1.5);
    }
    features.add_real(
        "own type",
        rules.config.types.mention_label(own.type_index).as_str(),
        CUE_VALUE * 1.5,
    );
    add_cues("implicit", summary.cues, features);
}
