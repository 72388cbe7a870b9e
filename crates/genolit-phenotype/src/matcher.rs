use std::cmp::Reverse;
use std::fmt;

use genolit_core::{
    Document, Kind, Link, Mention, Normalizer, Pool, Recognizer, Span, WordId, WordTable,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Ontology;
use crate::acronym::Acronyms;
use crate::compiler::compile_index;
use crate::context::{ends_grade_range, is_negative_sign};
use crate::discontinuous::add_discontinuous_hits;
use crate::index::{Genre, Index, Likeness};
use crate::measurement::MeasurementReader;
use crate::milestone::MilestoneReader;
use crate::normal::NormalFindings;
use crate::ontology::MatchMode;
use crate::phrase::split_phrases;
use crate::search::{Hit, Search};
use crate::source::{SharedWords, TokenizedText};
use crate::spelling::Tolerance;
use crate::split::{NameSplitter, split_words};
use crate::subset::add_subset_hits;
use crate::word::{Role, RoleSet, Word, WordEntry};

// The score of each type of match; docs/phenotypes.md gives the method.
const LITERAL_SCORE: f32 = 0.8;
const INFERRED_SCORE: f32 = 0.7;
const RELATED_SCORE: f32 = 0.5;

/// The number of sentences that a word such as "proband" or "she" makes clinical, its own included.
const CLINICAL_SENTENCE_COUNT: usize = 16;

/// Finds an ontology's terms as `Phenotype` mentions, each linked to its term.
///
/// A mention inside another is kept where the ontology nests them, as "colitis" is in "ulcerative
/// colitis". As a [`Recognizer`] it also follows the document's abbreviations, and passes over the
/// names that earlier recognizers took for something else, such as "tumor necrosis factor".
pub struct PhenotypeMatcher {
    ontology: Ontology,
    index: Index,
    /// `None` for [`MatchMode::Names`].
    readers: Option<Readers>,
    entries: WordTable<WordEntry>,
    /// For each [`Tolerance`], the entry that replaces an unknown word in a description.
    corrections: [WordTable<Option<WordEntry>>; 2],
    scratch: Pool<(Vec<Word>, Vec<Hit>)>,
}

/// The passes that find terms without one of their names.
struct Readers {
    normal_findings: NormalFindings,
    measurements: MeasurementReader,
    milestones: MilestoneReader,
    acronyms: Acronyms,
}

impl fmt::Debug for PhenotypeMatcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PhenotypeMatcher").field("ontology", &self.ontology).finish_non_exhaustive()
    }
}

impl PhenotypeMatcher {
    /// Indexes the ontology's names, unless it was stored with a current index.
    pub fn new(ontology: Ontology) -> Self {
        let index = match &ontology.stored_index {
            Some(sections) => Index::from_sections(ontology.mode, sections),
            None => compile_index(&ontology),
        };
        let splitter = &mut NameSplitter::default();
        let readers = (ontology.mode == MatchMode::Paraphrases).then(|| Readers {
            normal_findings: NormalFindings::new(&index, splitter),
            measurements: MeasurementReader::new(&index, splitter),
            milestones: MilestoneReader::new(&index, splitter),
            acronyms: Acronyms::new(&index, splitter),
        });
        let (entries, corrections, scratch) = Default::default();
        Self { index, readers, ontology, entries, corrections, scratch }
    }

    /// Returns the ontology whose terms it finds.
    pub fn ontology(&self) -> &Ontology {
        &self.ontology
    }

    /// The mentions in a text, in text order. Normal findings and measurements have `negated` set.
    pub fn find(&self, text: &str) -> Vec<Mention> {
        self.find_in_span(text, Span::new(0, text.len()), Genre::General)
    }

    /// Like [`Self::find`], for a text that is known to describe a patient, such as a cell of a
    /// patient table. It also matches clinical shorthand and looser paraphrases.
    pub fn find_in_description(&self, text: &str) -> Vec<Mention> {
        self.find_in_span(text, Span::new(0, text.len()), Genre::Clinical)
    }

    fn find_in_span(&self, text: &str, span: Span, genre: Genre) -> Vec<Mention> {
        self.find_within(TokenizedText { text, tokens: &[], word_ids: &[] }, [(span, genre)])
    }

    /// Searches `sentences`, each at least as loosely as its genre allows.
    fn find_within(
        &self,
        input: TokenizedText,
        sentences: impl IntoIterator<Item = (Span, Genre)>,
    ) -> Vec<Mention> {
        let (mut mentions, mut clinical_count) = (Vec::new(), 0_usize);
        self.entries.prefetch(input.word_ids);
        self.scratch.with(|(words, hits)| {
            self.entries.with(|entries| {
                let (text, source) =
                    (input.text, &mut SharedWords { index: &self.index, entries, rest: input });
                for (sentence, genre) in sentences {
                    split_words(text, sentence, self.ontology.mode, words, source);
                    let roles = RoleSet::new(words);
                    clinical_count = match roles.contains(Role::Patient) {
                        true => CLINICAL_SENTENCE_COUNT,
                        false => clinical_count.saturating_sub(1),
                    };
                    if genre == Genre::Clinical {
                        self.correct_spelling(text, words, Tolerance::Letter);
                    } else if clinical_count > 0 {
                        self.correct_spelling(text, words, Tolerance::Vowel);
                    }
                    let genre = if clinical_count > 0 { Genre::Clinical } else { genre };
                    let search = Search { index: &self.index, genre, text, words, roles };
                    self.find_in_sentence(&search, hits, &mut mentions);
                }
            });
        });
        mentions.sort_by_key(|mention| mention.span);
        mentions
    }

    fn correct_spelling(&self, text: &str, words: &mut [Word], tolerance: Tolerance) {
        self.corrections[tolerance as usize].with(|corrections| {
            for word in words.iter_mut().filter(|word| word.is(Role::Unknown)) {
                let spelling = &text[word.span];
                if tolerance.is_correctable(spelling)
                    && let Some(entry) = corrections
                        .get(WordId::new(spelling), || self.index.correct_word(spelling, tolerance))
                {
                    *word = entry.create_word(word.span, false);
                }
            }
        });
    }

    fn find_in_sentence(&self, search: &Search, hits: &mut Vec<Hit>, mentions: &mut Vec<Mention>) {
        search.run(hits);
        self.drop_swallowed(hits);
        let Some(readers) = &self.readers else {
            return mentions.extend(hits.iter().filter_map(|hit| self.mention(hit, search.words)));
        };
        let is_clinical = search.genre == Genre::Clinical;
        let needs_phrases = is_clinical || search.roles.contains(Role::Normal);
        let phrases =
            if needs_phrases { split_phrases(search.text, search.words) } else { Vec::new() };
        add_discontinuous_hits(search, &self.ontology, hits);
        self.drop_swallowed(hits);
        let mut values = readers.measurements.read_sentence(search, &readers.normal_findings);
        if is_clinical {
            add_subset_hits(search, &phrases, &self.ontology, hits);
            hits.extend(readers.acronyms.find_hits(search));
            self.drop_swallowed(hits);
            values.extend(readers.milestones.read_sentence(search));
        }
        hits.retain(|hit| !ends_grade_range(search, hit));
        mentions.extend(hits.iter().filter_map(|hit| {
            let mut mention = self.mention(hit, search.words)?;
            mention.negated = is_negative_sign(search, hit).then_some(true);
            Some(mention)
        }));

        if !values.is_empty() {
            let named_terms: FxHashSet<_> = hits.iter().filter_map(|hit| hit.term).collect();
            // "Short stature (height -3 SD)" is one finding.
            values.retain(|value| !named_terms.contains(&value.term));
        }
        for value in values {
            let mut mention = self.create_mention(value.span, value.term, INFERRED_SCORE);
            mention.negated = Some(value.is_normal);
            mentions.push(mention);
        }
        for hit in readers.normal_findings.find_hits(search, &phrases) {
            mentions.extend(self.mention(&hit, search.words).map(|mut mention| {
                mention.negated = Some(true);
                mention
            }));
        }
    }

    fn create_mention(&self, span: Span, term: usize, score: f32) -> Mention {
        let (id, name) = (self.ontology.ids.get(term), self.ontology.names.get(term));
        let mut mention = Mention::new(span, Kind::Phenotype);
        mention.links = vec![Link { name: Some(name.to_owned()), ..Link::new(id) }];
        mention.score = Some(score);
        mention
    }

    /// Drops the hits whose words all belong to a longer one, unless that is a kind of them.
    fn drop_swallowed(&self, hits: &mut Vec<Hit>) {
        if hits.len() < 2 {
            return;
        }
        hits.sort_by_key(|hit| (hit.words.start, Reverse(hit.words.end)));
        let mut open: Vec<Hit> = Vec::new();
        hits.retain(|hit| {
            open.retain(|outer| outer.words.end > hit.words.start);
            let swallows = |outer: &Hit| {
                hit.words.clone().all(|at| !hit.has_word(at) || outer.has_word(at))
                    && !outer
                        .term
                        .zip(hit.term)
                        .is_some_and(|(own, other)| self.ontology.is_below(own, other))
            };
            let is_kept = !open.iter().any(swallows);
            open.extend(is_kept.then(|| hit.clone()));
            is_kept
        });
    }

    fn mention(&self, hit: &Hit, words: &[Word]) -> Option<Mention> {
        let span = |start: usize, end: usize| words[start].span.cover(words[end - 1].span);
        let score = match hit.likeness {
            Likeness::Singulars => LITERAL_SCORE,
            Likeness::Stems | Likeness::Meanings => INFERRED_SCORE,
            Likeness::Related => RELATED_SCORE,
        };
        let mut mention =
            self.create_mention(span(hit.words.start, hit.words.end), hit.term?, score);
        if let Some(gap) = &hit.gap {
            mention.fragments =
                vec![span(hit.words.start, gap.start), span(gap.end, hit.words.end)];
        }
        Some(mention)
    }
}

impl Recognizer for PhenotypeMatcher {
    fn recognize(&self, doc: &Document, mentions: &mut Vec<Mention>) {
        let sentences = doc.sentences().iter().map(|sentence| {
            let is_cell =
                doc.passage_at(sentence.span).is_some_and(|passage| passage.cell.is_some());
            (sentence.span, if is_cell { Genre::Clinical } else { Genre::General })
        });
        let input =
            TokenizedText { text: doc.text(), tokens: doc.tokens(), word_ids: doc.word_ids() };
        let mut found = self.find_within(input, sentences);
        // A paper's own definition of an acronym overrides the clinical one.
        let short_forms = doc.abbreviations().iter().map(|defined| &doc.text()[defined.short]);
        let short_forms = FxHashSet::from_iter(short_forms.filter(|_| self.readers.is_some()));
        found.retain(|mention| !short_forms.contains(&doc.text()[mention.span]));
        found.extend(abbreviated(doc, &found));

        let is_finding = |it: &&Mention| matches!(it.kind(), Some(Kind::Disease | Kind::Phenotype));
        let mut others: Vec<_> =
            mentions.iter().filter(|it| !is_finding(it)).map(|it| it.span).collect();
        others.sort_unstable();
        found.retain(|mention| {
            let next = others.partition_point(|other| other.start <= mention.span.start);
            !others[..next].last().is_some_and(|other| other.contains(mention.span))
        });
        mentions.append(&mut found);
    }
}

/// Links the phenotypes that another recognizer found, where a term's name covers one whole.
impl Normalizer for PhenotypeMatcher {
    fn normalize(&self, doc: &Document, mentions: &mut [Mention]) {
        for mention in
            mentions.iter_mut().filter(|it| it.is(Kind::Phenotype) && it.links.is_empty())
        {
            let mut found = self.find_in_span(doc.text(), mention.span, Genre::General);
            found.retain(|whole| {
                whole.span == mention.span
                    && whole.fragments.is_empty()
                    && whole.negated != Some(true)
            });
            mention.links.extend(found.into_iter().flat_map(|whole| whole.links));
        }
    }
}

/// A mention for each use of a short form whose long form is one of `found`, which is sorted.
fn abbreviated(doc: &Document, found: &[Mention]) -> Vec<Mention> {
    let mut long_forms = FxHashMap::default();
    for defined in doc.abbreviations() {
        if let Ok(at) = found.binary_search_by_key(&defined.long, |mention| mention.span) {
            long_forms.entry(&doc.text()[defined.short]).or_insert(&found[at]);
        }
    }
    if long_forms.is_empty() {
        return Vec::new();
    }
    let expand = |&token: &Span| {
        let word = &doc.text()[token];
        let long = long_forms.get(word).or_else(|| long_forms.get(word.strip_suffix('s')?))?;
        let mut mention = Mention::new(token, Kind::Phenotype);
        (mention.links, mention.score) = (long.links.clone(), long.score);
        mention.negated = long.negated;
        Some(mention)
    };
    doc.tokens().iter().filter_map(expand).collect()
}

#[cfg(test)]
mod tests {
    use genolit_core::{Model, Tokenizer};
    use genolit_tokenize::BiomedicalTokenizer;

    use super::*;
    use crate::Term;

    /// An invented ontology, in which each term's id is its name.
    fn matcher() -> PhenotypeMatcher {
        let term = |line: &str| {
            let (name, parent) = line.split_once(" < ").unwrap_or((line, "Finding"));
            Term {
                id: name.into(),
                name: name.into(),
                parents: vec![parent.into()],
                ..Term::default()
            }
        };
        let terms = "Finding < All, Mode of inheritance < All, Renal hypoplasia, Short finger, \
            Short toe, Palmar pits, Plantar pits, Colitis, Ulcerative colitis < Colitis, Falls, \
            Negativism, Ataxia, Tumor, Renal tumor < Tumor, Renal cyst, Abnormal rib morphology, \
            Hearing loss, Hidden hearing loss, Vitamin A deficiency, Absent/short thumb";
        let ontology = Ontology::new(terms.split(", ").map(term).collect(), Some("Finding"));
        PhenotypeMatcher::new(Ontology::from_bytes(ontology.to_bytes("").unwrap()).unwrap())
    }

    fn assert_finds(text: &str, expected: &[&str]) {
        let mentions = matcher().find(text);
        let ids: Vec<_> = mentions.iter().flat_map(Mention::ids).collect();
        assert_eq!(ids, expected, "{text}");
    }

    #[test]
    fn tolerates_inflection_word_order_and_like_words() {
        for text in ["hypoplastic kidneys", "Hypoplasia of the left kidney", "renal\nhypoplasia"] {
            assert_finds(text, &["Renal hypoplasia"]);
        }
        assert_finds("rib anomalies", &["Abnormal rib morphology"]);
        assert_finds("short thumbs", &["Absent/short thumb"]);
        assert_finds("an ataxic girl", &["Ataxia"]);
    }

    #[test]
    fn resolves_coordination() {
        assert_finds("short fingers and toes", &["Short finger", "Short toe"]);
        assert_finds("palmar and plantar pits", &["Palmar pits", "Plantar pits"]);
        assert_finds("renal cysts and tumors", &["Renal cyst", "Tumor"]);
        let pieces = &matcher().find("short fingers and toes")[1].fragments;
        assert_eq!(pieces, &[Span::new(0, 5), Span::new(18, 22)]);
    }

    #[test]
    fn nests_only_where_the_ontology_does() {
        assert_finds("ulcerative colitis", &["Ulcerative colitis", "Colitis"]);
        assert_finds("hidden hearing loss", &["Hidden hearing loss"]);
    }

    #[test]
    fn passes_over_lookalikes() {
        assert_finds("Cultures were negative and the dose falls within range.", &[]);
        assert_finds("anti-tumor drugs, the mode of inheritance, vitamin deficiency", &[]);
        assert_finds("short. Fingers", &[]);
        assert_finds("tumor suppressors involved in ribs", &[]);
        assert_finds("She had frequent falls.", &["Falls"]);
    }

    #[test]
    fn follows_abbreviations_and_leaves_gene_names_alone() {
        let mut doc = Document::new("1", "Tumor necrosis factor in hearing loss (HL). HL is rare.");
        doc.set_segmentation(BiomedicalTokenizer.segment(&doc)).unwrap();
        let mut mentions = vec![Mention::new(Span::new(0, 21), Kind::Gene)];
        matcher().recognize(&doc, &mut mentions);
        let texts: Vec<_> = mentions[1..].iter().map(|it| &doc.text()[it.span]).collect();
        assert_eq!(texts, ["hearing loss", "HL", "HL"]);
    }

    #[test]
    fn links_the_phenotypes_of_another_recognizer() {
        let doc = Document::new("1", "hypoplastic kidneys");
        let mut mentions = [0, 12].map(|start| Mention::new(Span::new(start, 19), Kind::Phenotype));
        matcher().normalize(&doc, &mut mentions);
        assert_eq!(mentions[0].links[0].id, "Renal hypoplasia");
        assert!(mentions[1].links.is_empty());
    }

    #[test]
    fn random_text_gives_spans_on_characters() {
        let pieces =
            ["short ", "toe", "and ", ", ", "renal ", "of ", "pre-", "é", "/", "pits", " "];
        let (matcher, mut rng) = (matcher(), fastrand::Rng::with_seed(2));
        for _ in 0..3000 {
            let text: String = (0..rng.usize(..14)).map(|_| rng.choice(pieces).unwrap()).collect();
            let mentions = matcher.find(&text);
            Document::new("1", text).set_mentions(mentions).unwrap();
        }
    }
}
