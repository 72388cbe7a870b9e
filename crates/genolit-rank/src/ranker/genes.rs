//! The features of a gene in its whole paper.

use genolit_core::{Document, Kind};
use genolit_maxent::{Feature, Features};

use super::cast::{Actor, Cast, first_of_each_section};
use super::pairs::{STRONG, section, tenth};
use super::ties::Ties;
use crate::words::Words;

/// Counts stop here, so that a full text does not outweigh every abstract.
const MAX_COUNT: usize = 20;
/// How many words on each side of a gene's mentions are features.
const CONTEXT: usize = 3;
/// The strength of all of a gene's context words at one place, together.
const CONTEXT_STRENGTH: f32 = 0.6;
/// Without a relation, a gene is tied to its best pair's disease from this probability.
const LIKELY: f32 = 0.5;

/// The best of a gene's pairs.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BestPair {
    pub(super) score: f32,
    disease: Option<usize>,
}

impl BestPair {
    pub(super) fn offer(&mut self, disease: usize, score: f32) {
        if score > self.score {
            *self = Self { score, disease: Some(disease) };
        }
    }
}

pub(super) struct Paper<'a> {
    doc: &'a Document,
    cast: &'a Cast,
    pairs: Vec<BestPair>,
    ties: Vec<Ties>,
    /// The most mentions, the best pair and the best relation that any gene has.
    most_mentions: usize,
    top_pair: f32,
    top_relation: f32,
    main_disease: Option<&'a Actor>,
    has_variants: bool,
    has_chemicals: bool,
}

impl<'a> Paper<'a> {
    pub(super) fn new(doc: &'a Document, cast: &'a Cast, pairs: Vec<BestPair>) -> Self {
        let ties = Ties::of(doc, cast);
        let has = |kind| doc.mentions().iter().any(|mention| mention.is(kind));
        Self {
            doc,
            cast,
            most_mentions: cast.genes.iter().map(|it| it.places.len()).fold(1, usize::max),
            top_pair: pairs.iter().map(|pair| pair.score).fold(0.0, f32::max),
            top_relation: ties.iter().map(|ties| ties.direct).fold(0.0, f32::max),
            main_disease: cast.diseases.iter().rev().max_by_key(|it| it.places.len()),
            has_variants: has(Kind::Variant),
            has_chemicals: has(Kind::Chemical),
            pairs,
            ties,
        }
    }

    pub(super) fn best_pair(&self, gene: usize) -> BestPair {
        self.pairs[gene]
    }

    /// The disease that the paper ties a gene to. A denial ties it to none.
    pub(super) fn disease_of(&self, gene: usize) -> Option<&'a Actor> {
        let (ties, pair) = (&self.ties[gene], self.pairs[gene]);
        let by_pair = pair.disease.filter(|_| pair.score >= LIKELY && ties.denied == 0.0);
        Some(&self.cast.diseases[ties.disease.map(|(disease, _)| disease).or(by_pair)?])
    }

    pub(super) fn describe(&self, gene: usize, words: &mut Words, out: &mut Features) {
        out.clear();
        self.add_evidence(gene, out);
        self.add_prominence(&self.cast.genes[gene], out);
        self.add_paper(out);
        self.add_context(&self.cast.genes[gene], words, out);
        let by_pair = || Some(&self.cast.diseases[self.pairs[gene].disease?]);
        match self.disease_of(gene).or_else(by_pair).or(self.main_disease) {
            Some(disease) => self.add_places("disease", disease, out),
            None => out.add_real("no disease", (), 2.0 * STRONG),
        }
    }

    fn add_evidence(&self, gene: usize, out: &mut Features) {
        let (ties, pair) = (&self.ties[gene], self.pairs[gene]);
        let measures = [
            ("best pair", pair.score),
            ("has a pair", f32::from(pair.disease.is_some())),
            ("best pair of any gene", self.top_pair),
            ("relation", ties.direct),
            ("novel relation", ties.novel),
            ("affirmed relation", ties.affirmed),
            ("denied relation", ties.denied),
            ("variant's relation", ties.by_variant),
            ("relation with no disease", ties.other),
            ("all relations", ties.total.min(3.0) / 2.0),
            ("best relation of any gene", self.top_relation),
            ("variants", amount(ties.variants)),
        ];
        measures.into_iter().for_each(|(name, value)| out.add_real(name, (), STRONG * value));
    }

    fn add_prominence(&self, gene: &Actor, out: &mut Features) {
        self.add_places("gene", gene, out);
        let share = gene.places.len() as f32 / self.most_mentions as f32;
        out.add_real("share of the main gene's mentions", (), STRONG * share);
        let with_disease = || gene.places.iter().filter(|it| self.cast.has_disease_in(it.sentence));
        out.add_real("beside a disease", (), STRONG * amount(with_disease().count()));
        let sentences = with_disease().map(|place| place.sentence);
        self.add_sections("beside a disease", first_of_each_section(self.doc, sentences), out);
    }

    fn add_places(&self, whose: &str, actor: &Actor, out: &mut Features) {
        out.add_real("mentions", whose, STRONG * amount(actor.places.len()));
        self.add_sections(whose, actor.sections.iter().copied(), out);
        for (end, sentence) in ["first", "last"].into_iter().zip(actor.ends) {
            let Some(sentence) = sentence else { continue };
            out.add_real("place", (whose, end), STRONG * tenth(self.doc, sentence) as f32 / 10.0);
            out.add("section", (whose, end, section(self.doc, sentence)));
        }
    }

    fn add_sections(
        &self,
        whose: &str,
        sentences: impl Iterator<Item = usize>,
        out: &mut Features,
    ) {
        for sentence in sentences {
            out.add_real("appears in", (whose, section(self.doc, sentence)), STRONG / 2.0);
        }
    }

    fn add_paper(&self, out: &mut Features) {
        out.add_real("genes", (), STRONG * amount(self.cast.genes.len()));
        out.add_real("diseases", (), STRONG * amount(self.cast.diseases.len()));
        out.add("has variants, chemicals", (self.has_variants, self.has_chemicals));
        if let Some(disease) = self.main_disease {
            self.add_places("main disease", disease, out);
        }
    }

    fn add_context(&self, gene: &Actor, words: &mut Words, out: &mut Features) {
        let places = &gene.places[..gene.places.len().min(MAX_COUNT)];
        let strength = CONTEXT_STRENGTH / (places.len() as f32).sqrt();
        for place in places {
            let tokens = &self.doc.tokens()[self.doc.sentences()[place.sentence].tokens.clone()];
            let before = &tokens[place.words.start.saturating_sub(CONTEXT)..place.words.start];
            let after = &tokens[place.words.end..tokens.len().min(place.words.end + CONTEXT)];
            for (side, tokens) in [(Feature::new("before"), before), (Feature::new("after"), after)]
            {
                words.load(self.doc, tokens);
                words.hashes.iter().for_each(|word| out.add_real("word", (side, word), strength));
            }
        }
    }
}

/// A count on a logarithmic scale from 0 to 1.
fn amount(count: usize) -> f32 {
    (count.min(MAX_COUNT) as f32).ln_1p() / (MAX_COUNT as f32).ln_1p()
}
