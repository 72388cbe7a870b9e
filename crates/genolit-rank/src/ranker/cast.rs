//! A document's genes and diseases, and where they stand.

use std::ops::Range;

use genolit_core::{Argument, Document, Kind, Span};

/// A gene is paired with at most this many mentions of diseases on each side.
const PARTNERS_PER_SIDE: usize = 3;
/// A longer "sentence" is a list or a table, and its mentions make no pairs.
const MAX_SENTENCE_TOKENS: usize = 200;

/// A gene or a disease.
#[derive(Debug)]
pub(crate) struct Actor {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) places: Vec<Place>,
    /// The [`first_of_each_section`] among its sentences. Every gene asks this of some disease.
    pub(crate) sections: Vec<usize>,
    /// Its first and its last sentence.
    pub(crate) ends: [Option<usize>; 2],
}

impl Actor {
    fn new(doc: &Document, Argument { id, name, .. }: Argument, places: Vec<Place>) -> Self {
        let sentences = || places.iter().map(|place| place.sentence);
        let sections = first_of_each_section(doc, sentences()).collect();
        let ends = [sentences().min(), sentences().max()];
        Self { id, name, places, sections, ends }
    }
}

/// Those of these sentences whose section none of the earlier ones has.
pub(super) fn first_of_each_section(
    doc: &Document,
    sentences: impl Iterator<Item = usize>,
) -> impl Iterator<Item = usize> {
    let mut seen = 0_u8;
    sentences.filter(move |&sentence| {
        let bit = 1 << doc.sentences()[sentence].section.map_or(0, |it| it as u8 + 1);
        let is_first = seen & bit == 0;
        seen |= bit;
        is_first
    })
}

/// A mention of an [`Actor`].
#[derive(Clone, Debug)]
pub(crate) struct Place {
    /// Its index among the genes, or among the diseases.
    pub(crate) actor: usize,
    pub(crate) mention: usize,
    pub(crate) sentence: usize,
    /// Its tokens, counted from the start of the sentence.
    pub(crate) words: Range<usize>,
}

#[derive(Debug, Default)]
pub(crate) struct Cast {
    pub(crate) genes: Vec<Actor>,
    pub(crate) diseases: Vec<Actor>,
    /// The places in sentences short enough for pairs, in text order.
    gene_places: Vec<Place>,
    disease_places: Vec<Place>,
}

impl Cast {
    pub(crate) fn new(doc: &Document) -> Self {
        let mut cast = Self::default();
        if !doc.mentions().iter().any(|mention| mention.is(Kind::Gene)) {
            return cast;
        }
        for concept in doc.concepts() {
            let is = |kind| concept.mentions.iter().any(|&at| doc.mentions()[at].is(kind));
            let (actors, all_places) = match () {
                () if is(Kind::Gene) => (&mut cast.genes, &mut cast.gene_places),
                () if is(Kind::Disease) => (&mut cast.diseases, &mut cast.disease_places),
                () => continue,
            };
            let place = |&mention: &usize| {
                let (sentence, words) = locate(doc, doc.mentions()[mention].span)?;
                Some(Place { actor: actors.len(), mention, sentence, words })
            };
            let places: Vec<_> = concept.mentions.iter().filter_map(place).collect();
            let is_prose =
                |it: &&Place| doc.sentences()[it.sentence].tokens.len() <= MAX_SENTENCE_TOKENS;
            all_places.extend(places.iter().filter(is_prose).cloned());
            actors.push(Actor::new(doc, concept.argument.clone(), places));
        }
        for places in [&mut cast.gene_places, &mut cast.disease_places] {
            places.sort_by_key(|place| (place.sentence, place.words.start));
        }
        cast
    }

    /// The genes and the diseases of each sentence that has both.
    pub(crate) fn sentences(&self) -> impl Iterator<Item = (&[Place], &[Place])> {
        let by_sentence = self.gene_places.chunk_by(|one, other| one.sentence == other.sentence);
        let with_diseases =
            by_sentence.map(|genes| (genes, in_sentence(&self.disease_places, genes[0].sentence)));
        with_diseases.filter(|(_, diseases)| !diseases.is_empty())
    }

    /// The candidate pairs among one sentence's genes and diseases.
    pub(crate) fn pairs<'a>(
        genes: &'a [Place],
        diseases: &'a [Place],
    ) -> impl Iterator<Item = (&'a Place, &'a Place)> {
        genes.iter().flat_map(|gene| {
            let next = diseases.partition_point(|it| it.words.start < gene.words.start);
            let near = &diseases[..diseases.len().min(next + PARTNERS_PER_SIDE)];
            near[next.saturating_sub(PARTNERS_PER_SIDE)..].iter().map(move |it| (gene, it))
        })
    }

    #[cfg(feature = "train")]
    pub(crate) fn ids(&self, gene: &Place, disease: &Place) -> [&str; 2] {
        [&self.genes[gene.actor].id, &self.diseases[disease.actor].id]
    }

    /// The gene that is named nearest to a span in its sentence.
    pub(crate) fn gene_beside(&self, doc: &Document, span: Span) -> Option<usize> {
        let (sentence, words) = locate(doc, span)?;
        let distance = |place: &&Place| place.words.end.abs_diff(words.start);
        Some(in_sentence(&self.gene_places, sentence).iter().min_by_key(distance)?.actor)
    }

    pub(crate) fn has_disease_in(&self, sentence: usize) -> bool {
        !in_sentence(&self.disease_places, sentence).is_empty()
    }
}

fn in_sentence(places: &[Place], sentence: usize) -> &[Place] {
    let before = |sentence| places.partition_point(|place| place.sentence < sentence);
    &places[before(sentence)..before(sentence + 1)]
}

/// The first sentence that a span touches, and the span's tokens in it.
fn locate(doc: &Document, span: Span) -> Option<(usize, Range<usize>)> {
    let sentence = doc.sentence_at(span)?;
    let (all, own) = (&doc.sentences()[sentence].tokens, doc.tokens_in(span));
    let within = |token: usize| token.clamp(all.start, all.end) - all.start;
    Some((sentence, within(own.start)..within(own.end)))
}
