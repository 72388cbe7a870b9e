//! What one mention or query says about a variant, before its gene is considered.

use genolit_core::{Document, Mention, Span};

use super::repeats::extract_motif;
use crate::common_names::{CommonName, find_common_names};
use crate::context::judge_document;
use crate::reference::sequences::CHROMOSOMES;
use crate::{
    Coordinates, Form, Gene, Location, NucleotideVariant, Position, Reference, Variant,
    get_chromosome_accession, parse,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Change(Variant),
    /// The motif of a tandem repeat.
    Repeat(String),
    /// A common name that has no other spelling, such as "5-HTTLPR".
    Label(&'static str),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Description {
    pub subject: Subject,
    /// Another reading of the same characters, which the reference may prefer.
    pub alternative: Option<Variant>,
    /// The reference sequence or chromosome that is written with it.
    pub accession: Option<String>,
    /// The gene of a common name.
    pub named_gene_id: Option<u32>,
}

impl Description {
    pub fn from_mention(doc: &Document, mention: &Mention) -> Option<Self> {
        let (text, span) = (doc.text(), mention.span);
        let details = mention.variant.as_deref();
        let name = details.and_then(|details| details.hgvs.as_ref().or(details.change.as_ref()));
        let judged = judge_document(doc);
        let matched = judged[span.overlapping(&judged, |judged| judged.found.span)].first();
        let matched = matched.map(|judged| &judged.found);
        // The normal form lacks the prefix of an incomplete name, which the grammar's match has.
        let parsed = matched.and_then(|found| found.variant.clone()).filter(|variant| {
            variant.change() == details.and_then(|details| details.change.clone())
        });
        if let Some(variant) = parsed.or_else(|| parse(name?)) {
            let accession = details.and_then(|details| details.transcript.clone());
            return Some(Self { accession, ..Self::from_variant(variant, text, span) });
        }
        let names = doc.memoized(find_common_names);
        if let Some(name) = names[span.overlapping(&names, |name| name.span)].first() {
            return Some(Self::from_common_name(name.name));
        }
        Self::from_repeat(&text[matched.filter(|found| found.form == Form::Repeat)?.span])
    }

    /// `variant` is written at `span` of `text`.
    pub fn from_variant(variant: Variant, text: &str, span: Span) -> Self {
        let variant = variant.remove_mosaicism();
        let written = text.get(span.range()).unwrap_or_default();
        let is_letters = matches!(written.as_bytes(), [b'A'..=b'Z', digits @ .., b'A'..=b'Z']
            if digits.iter().all(u8::is_ascii_digit));
        let follows_word =
            text.get(..span.start).is_some_and(|before| before.ends_with(char::is_alphanumeric));
        let alternative = match &variant {
            Variant::Nucleotide(NucleotideVariant { coordinates: Some(_), .. }) => None,
            _ if is_letters => variant.switch_level(),
            // The dash of "MTHFR-677C>T" is a hyphen, and that of "TNF-308G>A" a minus sign.
            Variant::Nucleotide(dna @ NucleotideVariant { location: Location::Point(at), .. })
                if follows_word && at.number < 0 && !written.starts_with(char::is_alphanumeric) =>
            {
                let location = Location::Point(Position { number: -at.number, ..*at });
                Some(Variant::Nucleotide(NucleotideVariant { location, ..dna.clone() }))
            }
            _ => None,
        };
        Self { alternative, ..Self::new(Subject::Change(variant)) }
    }

    pub fn from_common_name(name: &'static CommonName) -> Self {
        let subject = parse(name.variant).map_or(Subject::Label(name.variant), Subject::Change);
        Self { named_gene_id: Some(name.gene_id), ..Self::new(subject) }
    }

    pub fn from_repeat(written: &str) -> Option<Self> {
        extract_motif(written).map(Subject::Repeat).map(Self::new)
    }

    pub fn new(subject: Subject) -> Self {
        Self { subject, alternative: None, accession: None, named_gene_id: None }
    }

    pub fn get_variant(&self) -> Option<&Variant> {
        if let Subject::Change(variant) = &self.subject { Some(variant) } else { None }
    }

    pub fn get_rs_number(&self) -> Option<u64> {
        if let Some(&Variant::RsNumber(number)) = self.get_variant() { Some(number) } else { None }
    }

    /// Returns the nucleotide change if it has these `coordinates`.
    pub fn get_change_in(&self, coordinates: Coordinates) -> Option<&NucleotideVariant> {
        self.get_variant()?.as_nucleotide().filter(|dna| dna.coordinates == Some(coordinates))
    }

    /// Returns the GRCh38 chromosome of a `g.` or `m.` change, with that change.
    pub fn locate_on_chromosome(&self) -> Option<(&'static str, &NucleotideVariant)> {
        if let Some(dna) = self.get_change_in(Coordinates::Mitochondrial) {
            return Some((get_chromosome_accession("MT")?, dna));
        }
        let accession = self.accession.as_deref()?;
        let chromosome = CHROMOSOMES.into_iter().find(|&known| known == accession)?;
        Some((chromosome, self.get_change_in(Coordinates::Genomic)?))
    }

    /// Replaces a chromosome name such as `chr7` with its GRCh38 accession.
    pub fn assume_grch38(&mut self) {
        if let Some(accession) = self.accession.as_deref().and_then(get_chromosome_accession) {
            self.accession = Some(accession.into());
        }
    }

    /// Returns the gene that the description determines by itself: by a common name, a MANE Select
    /// transcript, or a position in only one gene.
    pub fn find_stated_gene<'a>(&self, reference: &'a Reference) -> Option<Gene<'a>> {
        let sequences = reference.sequences();
        if let Some((chromosome, dna)) = self.locate_on_chromosome() {
            let genes = sequences.find_by_position(chromosome, dna.location.get_ends()?[0].number);
            let (change, catalog) = (self.get_variant()?, reference.catalog());
            let known = genes.iter().find(|gene| catalog.find_name(gene.id(), change).is_some());
            return known.or(genes.first().filter(|_| genes.len() == 1)).copied();
        }
        match self.named_gene_id {
            Some(id) => sequences.get_gene(id),
            None => sequences.find_by_transcript(self.accession.as_deref()?),
        }
    }
}
