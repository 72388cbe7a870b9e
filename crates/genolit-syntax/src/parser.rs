use std::fmt;
use std::ops::Range;

use genolit_clusters::WordVectors;
use genolit_core::{
    Document, Format, Label, Model, ModelError, ModelFile, Parse, Parser, Pool, Sentence, Word,
    WordId, WordTable, WordValues,
};
use serde::{Deserialize, Serialize};

use crate::arcs::{self, best_of};
use crate::lemma::LemmaRules;
use crate::linear::{Linear, to_input};
use crate::lstm;
use crate::network::{DEPENDENT_ROLE, FIRST_TAG, HEAD_ROLE, Network};
use crate::tree::TreeFinder;
use crate::words::{Embeddings, WordState, input_width};

/// Longer sentences are parsed in pieces, since finding the best tree takes cubic time.
pub(crate) const MAX_PIECE: usize = 200;
/// A piece ends at one of these if it can, the first by choice.
const PIECE_ENDS: [&str; 3] = [".", ";", ","];
const ROOT: Label = Label::from_static("root");
/// Ties the root of each later piece to that of the first.
const UNSPECIFIED: Label = Label::from_static("dep");

/// Finds each word's tag, lemma, head and dependency type. Every result is a tree with one root.
pub struct DependencyParser {
    learned: Learned,
    vectors: WordVectors,
    word_states: WordTable<WordState>,
    scratch: Pool<Scratch>,
}

impl fmt::Debug for DependencyParser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DependencyParser")
            .field("tag_count", &self.learned.tags.len())
            .field("dependency_count", &self.learned.dependencies.len())
            .finish_non_exhaustive()
    }
}

/// What comes from the treebank.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Learned {
    pub(crate) tags: Vec<(Label, LemmaRules)>,
    pub(crate) dependencies: Vec<Label>,
    pub(crate) embeddings: Embeddings,
    pub(crate) network: Network<Linear>,
}

#[derive(Debug, Default)]
struct Scratch {
    lstm: lstm::Scratch,
    sums: Vec<f32>,
    states: Vec<i16>,
    outputs: Vec<f32>,
    arc_scores: Vec<f32>,
    trees: TreeFinder,
    heads: Vec<usize>,
    roles: Vec<i16>,
    label_scores: Vec<f32>,
}

/// The tokens of one sentence.
struct Tokens<'a, 'b> {
    get_text: &'a dyn Fn(usize) -> &'a str,
    word_ids: &'a [WordId],
    states: &'a mut WordValues<'b, WordState>,
}

impl DependencyParser {
    pub(crate) fn new(learned: Learned, vectors: WordVectors) -> Self {
        Self { learned, vectors, word_states: WordTable::default(), scratch: Pool::default() }
    }

    /// The word vectors that it was trained with, which another parser can be trained with too.
    pub fn vectors(&self) -> &WordVectors {
        &self.vectors
    }

    /// Parses a sentence that is already split into tokens.
    pub fn parse_tokens(&self, tokens: &[&str]) -> Parse {
        let word_ids = Vec::from_iter(tokens.iter().copied().map(WordId::new));
        self.parse_with(&word_ids, &|index| tokens[index])
    }

    fn parse_with<'a>(&self, word_ids: &[WordId], get_text: &dyn Fn(usize) -> &'a str) -> Parse {
        let mut words = Vec::with_capacity(word_ids.len());
        self.word_states.with(|states| {
            let mut tokens = Tokens { get_text: &|index| get_text(index), word_ids, states };
            self.scratch.with(|scratch| {
                while words.len() < word_ids.len() {
                    let piece = next_piece(words.len()..word_ids.len(), get_text);
                    self.read(&mut tokens, piece, scratch);
                    self.attach(scratch);
                    self.append_words(&mut tokens, scratch, &mut words);
                }
            });
        });
        let mut roots = words.iter_mut().enumerate().filter(|(_, word)| word.head.is_none());
        if let Some((first, _)) = roots.next() {
            roots.for_each(|(_, word)| (word.head, word.dependency) = (Some(first), UNSPECIFIED));
        }
        Parse::new(words).expect("each piece is a tree, whatever its scores")
    }

    fn get_word_state<'a>(&self, tokens: &'a mut Tokens, index: usize) -> &'a WordState {
        let (Learned { embeddings, network, .. }, get_text) = (&self.learned, tokens.get_text);
        let compute = || WordState::new(get_text(index), embeddings, &self.vectors, network);
        tokens.states.get(tokens.word_ids[index], compute)
    }

    /// Leaves a row for each token of `piece` in `scratch.outputs`.
    fn read(&self, tokens: &mut Tokens, piece: Range<usize>, scratch: &mut Scratch) {
        let network = &self.learned.network;
        let Scratch { lstm, sums, states, outputs, .. } = scratch;
        let gate_count = network.encoders[0].input.shape().1;
        sums.resize(piece.len() * gate_count, 0.0);
        lstm::reset(states, piece.len() * network.outputs.shape().0);
        self.word_states.prefetch_with(&tokens.word_ids[piece.clone()], WordState::get_gates);
        for (index, row) in piece.zip(sums.chunks_exact_mut(gate_count)) {
            self.get_word_state(tokens, index).copy_gates(row);
        }
        for (depth, encoder) in network.encoders.iter().enumerate() {
            if depth > 0 {
                encoder.input.apply(states, sums);
            }
            lstm::read(&encoder.recurrent, sums, states, lstm);
        }
        network.outputs.apply(states, outputs);
    }

    /// Finds the best tree, and scores the labels of its arcs.
    fn attach(&self, scratch: &mut Scratch) {
        let Scratch { outputs, arc_scores, trees, heads, roles, label_scores, .. } = scratch;
        let width = self.learned.network.outputs.shape().1;
        arcs::score(outputs, width, arc_scores);
        trees.find(arc_scores, heads);
        roles.clear();
        for (dependent, head) in outputs.chunks_exact(width).zip(heads.iter()) {
            let ends = dependent[DEPENDENT_ROLE].iter().zip(&outputs[head * width..][HEAD_ROLE]);
            roles.extend(ends.map(|(dependent, head)| to_input(dependent + head).max(0)));
        }
        self.learned.network.labels.apply(roles, label_scores);
    }

    fn append_words(&self, tokens: &mut Tokens, scratch: &Scratch, words: &mut Vec<Word>) {
        let Learned { tags, dependencies, .. } = &self.learned;
        let Scratch { outputs, heads, label_scores, .. } = scratch;
        let offset = words.len();
        let rows = outputs.chunks_exact(FIRST_TAG + tags.len());
        for (index, (row, labels)) in rows.zip(label_scores.chunks(dependencies.len())).enumerate()
        {
            let tag_id = best_of(&row[FIRST_TAG..]);
            let (tag, rules) = &tags[tag_id];
            let head = (heads[index] != index).then_some(offset + heads[index]);
            let dependency = &dependencies[best_of(labels)];
            let is_known = |word: &str| self.vectors.get(word).is_some();
            let get_text = tokens.get_text;
            let find_lemma = || rules.lemma(get_text(offset + index), is_known);
            let state = self.get_word_state(tokens, offset + index);
            words.push(Word {
                tag: tag.clone(),
                lemma: state.get_lemma(tag_id as u32, find_lemma),
                head,
                dependency: head.map_or(ROOT, |_| dependency.clone()),
            });
        }
    }
}

/// The tokens to parse next, of those that are left. No piece but the last is short.
fn next_piece<'a>(rest: Range<usize>, token: &dyn Fn(usize) -> &'a str) -> Range<usize> {
    if rest.len() <= MAX_PIECE {
        return rest;
    }
    let latest = rest.start + MAX_PIECE;
    let end_after =
        |mark| (rest.start + MAX_PIECE / 2..=latest).rfind(|end| token(end - 1) == mark);
    rest.start..PIECE_ENDS.into_iter().find_map(end_after).unwrap_or(latest)
}

impl Parser for DependencyParser {
    fn parse(&self, doc: &Document, sentence: &Sentence) -> Parse {
        let tokens = &sentence.tokens;
        self.parse_with(&doc.word_ids()[tokens.clone()], &|index| {
            doc.token_text(tokens.start + index)
        })
    }
}

impl Model for DependencyParser {
    const FORMAT: Format = Format { kind: "syntax", version: 1 };

    fn encode(&self) -> Result<ModelFile, ModelError> {
        Ok(ModelFile::new(&self.learned)?.with_section(self.vectors.to_bytes("")?))
    }

    fn decode(file: &ModelFile) -> Result<Self, ModelError> {
        let parser = match file.version() {
            1 => Self::new(file.payload()?, WordVectors::from_bytes(file.section(0)?)?),
            other => return Err(Self::FORMAT.reject_version(other)),
        };
        let Learned { tags, dependencies, embeddings, network } = &parser.learned;
        let word_inputs = || input_width(embeddings.rows.columns, &parser.vectors);
        if embeddings.is_consistent() && network.fits(word_inputs(), tags.len(), dependencies.len())
        {
            Ok(parser)
        } else {
            Err(ModelError::Invalid("its layers do not fit each other".into()))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_sentence_is_cut_at_its_strongest_late_mark() {
        let mut tokens = vec!["word"; 500];
        assert_eq!(next_piece(0..500, &|index| tokens[index]), 0..MAX_PIECE);
        (tokens[10], tokens[120], tokens[180]) = (".", ";", ",");
        assert_eq!(next_piece(0..500, &|index| tokens[index]), 0..121);
        assert_eq!(next_piece(0..MAX_PIECE, &|index| tokens[index]), 0..MAX_PIECE);
    }

    #[test]
    fn refuses_a_model_whose_parts_do_not_fit() {
        let forgeries: [fn(&mut Learned); 6] = [
            |learned| learned.tags.truncate(3),
            |learned| learned.dependencies.clear(),
            |learned| learned.embeddings.features.reverse(),
            |learned| learned.embeddings.rows.columns = 0,
            |learned| learned.network.encoders.clear(),
            |learned| learned.network.encoders[1].recurrent[1] = learned.network.labels.clone(),
        ];
        for forge in forgeries {
            let mut parser = DependencyParser::from_bytes(genolit_models_syntax::PARSER).unwrap();
            forge(&mut parser.learned);
            let loaded = DependencyParser::from_bytes(parser.to_bytes("").unwrap());
            assert!(matches!(loaded, Err(ModelError::Invalid(_))));
        }
    }
}
