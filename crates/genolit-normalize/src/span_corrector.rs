//! Corrections that remove or merge the recognizer's mentions, which a linker cannot do.

use genolit_core::{Document, Kind, Mention, Recognizer};
use genolit_lexicon::Lexicon;
use rustc_hash::FxHashSet;

use crate::candidates::MAX_NAME_BYTES;
use crate::text::spans::get_text;

/// The head words of the names of clinical scales and tests.
const ASSESSMENT_HEADS: [&str; 8] =
    ["assessment", "examination", "index", "inventory", "questionnaire", "scale", "score", "test"];
/// The most mentions that the name of one syndrome is split into.
const MAX_PART_COUNT: usize = 6;

/// Merges the diseases that together spell a known syndrome, such as "cerebellar ataxia, neuropathy
/// and vestibular areflexia syndrome". Removes the genes and diseases that the document defines as
/// a scale or test, such as "SARA".
#[derive(Debug)]
pub struct SpanCorrector {
    lexicon: Lexicon,
}

impl SpanCorrector {
    /// Returns a corrector that knows the syndromes in `lexicon`.
    pub fn new(lexicon: Lexicon) -> Self {
        Self { lexicon }
    }

    fn merge_syndromes(&self, doc: &Document, mentions: &mut Vec<Mention>) {
        let mut diseases = Vec::from_iter(mentions.extract_if(.., |it| it.is(Kind::Disease)));
        diseases.sort_by_key(|mention| mention.span);
        let mut merged: Vec<Mention> = Vec::with_capacity(diseases.len());
        for mut last in diseases {
            let is_syndrome = get_text(doc, last.span).ends_with("yndrome");
            let mut starts = (merged.len().saturating_sub(MAX_PART_COUNT - 1)..merged.len())
                .filter(|_| is_syndrome);
            let get_span = |start: usize| merged[start].span.cover(last.span);
            if let Some(start) = starts.find(|&it| self.is_disease(get_text(doc, get_span(it)))) {
                last.span = get_span(start);
                merged.truncate(start);
            }
            merged.push(last);
        }
        mentions.append(&mut merged);
        mentions.sort_by_key(|mention| mention.span);
    }

    /// Vocabularies join the parts of a name by "with", "and" or a comma.
    fn is_disease(&self, name: &str) -> bool {
        let is_listed = |name: &str| {
            self.lexicon.lookup(name).iter().any(|it| it.entry.kind() == Kind::Disease)
        };
        name.len() <= MAX_NAME_BYTES && (is_listed(name) || is_listed(&name.replace(" with ", " ")))
    }
}

impl Recognizer for SpanCorrector {
    fn recognize(&self, doc: &Document, mentions: &mut Vec<Mention>) {
        let definitions = doc.abbreviations().iter();
        let assessments = definitions.filter(|it| is_assessment(get_text(doc, it.long)));
        let short_forms = FxHashSet::from_iter(assessments.map(|it| get_text(doc, it.short)));
        mentions.retain(|mention| {
            !matches!(mention.kind(), Some(Kind::Gene | Kind::GeneFamily | Kind::Disease))
                || !short_forms.contains(get_text(doc, mention.span))
        });
        self.merge_syndromes(doc, mentions);
    }
}

/// The head of `long_form` is its last word, or the one before its first "for" or "of".
fn is_assessment(long_form: &str) -> bool {
    let words = long_form.split([' ', '-']).take_while(|&word| word != "for" && word != "of");
    words.last().is_some_and(|head| ASSESSMENT_HEADS.iter().any(|it| it.eq_ignore_ascii_case(head)))
}
