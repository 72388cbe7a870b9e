//! What many papers say about one disease or one gene.

mod catalog;
mod findings;
mod hierarchy;
mod input;
mod retractions;

use std::cmp::Reverse;
use std::collections::BTreeMap;

pub use catalog::{Catalog, Focus, Suggestion};
pub use findings::{Association, Findings, Quote, Side, Tie};
use genolit_core::{Assertion, Label, PaperIndex, PaperStatus};
pub use hierarchy::Hierarchy;
pub use input::{InputPreparer, is_saved_result};
pub use retractions::Retractions;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Serialize, Serializer};

/// How many quotes of each assertion a partner keeps beyond those that are shown, to stand in for
/// those of papers that are later replaced or withdrawn.
const SPARE_QUOTES: usize = 8;
/// How many records without a finding are kept because their ids may join two later records of one
/// paper. Each takes about 400 bytes.
const MAX_UNRELATED_RECORDS: usize = 250_000;
/// A denial takes away less than a finding adds: small studies miss true associations.
const DENIAL_WEIGHT: f32 = -0.5;
const HEDGE_WEIGHT: f32 = 0.25;

/// A gene of the disease in focus, or a disease of the gene in focus.
/// It serializes as a line of `genolit rank --to jsonl`, without `rank`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Partner {
    /// Its id.
    pub id: String,
    /// Its name.
    pub name: String,
    /// The weight of the evidence, in which a paper that surely reports the tie as its main, causal
    /// finding counts 1. Never negative.
    #[serde(serialize_with = "serialize_score")]
    pub score: f32,
    /// The papers that state the tie.
    pub supporting: usize,
    /// The papers whose own result denies it, and that state it for no variant or subgroup.
    pub contradicting: usize,
    /// The papers that only consider it.
    pub hedged: usize,
    /// How many of the `supporting` papers state it only for a non-human gene.
    pub non_human: usize,
    /// The score from human genes alone. Never negative.
    #[serde(serialize_with = "serialize_score")]
    pub human_score: f32,
    /// The variants that papers tie to the disease, each with its number of papers, most first.
    #[serde(serialize_with = "serialize_variants")]
    pub variants: Vec<(String, usize)>,
    /// The best sentences, one for each paper: those that state the tie, or else consider it, and
    /// then those that deny it.
    pub evidence: Vec<Quote>,
}

fn serialize_score<S: Serializer>(score: &f32, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f32((score * 1000.0).round() / 1000.0)
}

fn serialize_variants<S: Serializer>(
    variants: &[(String, usize)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Variant<'a> {
        name: &'a str,
        papers: usize,
    }
    serializer.collect_seq(variants.iter().map(|(name, papers)| Variant { name, papers: *papers }))
}

/// How many papers were read, and what became of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// All records that were added, except deletions.
    pub record_count: usize,
    /// The papers that count and say something about the focus.
    pub relevant: usize,
    /// Those that would, but were retracted or deleted.
    pub withdrawn: Vec<String>,
    /// Relevant records that were set aside for another of the same paper.
    pub superseded: usize,
}

/// Gathers [`Findings`] into a ranking.
///
/// It keeps a few quotes for each partner, and a few numbers for each relevant paper so that a
/// later record can replace it. Of other papers it keeps the ids, for up to 250,000 records.
#[derive(Debug, Default)]
pub struct Literature {
    quotes_shown: usize,
    retractions: Retractions,
    papers: PaperIndex<Paper>,
    partners: Vec<Partner>,
    /// For each partner, its best quotes in order, each with the number of its record.
    quotes: Vec<Vec<(usize, Quote)>>,
    partner_index: FxHashMap<String, usize>,
    record_count: usize,
    /// The records that count towards [`MAX_UNRELATED_RECORDS`].
    unrelated_count: usize,
    superseded: usize,
}

#[derive(Debug)]
struct Paper {
    id: Label,
    /// The position of its record in the input. Unlike `id`, it is unique.
    record_number: usize,
    votes: Box<[Vote]>,
}

/// One paper's stand on one partner.
#[derive(Debug)]
struct Vote {
    partner: usize,
    assertion: Assertion,
    weight: f32,
    human_weight: Option<f32>,
    variants: Box<[Label]>,
}

impl Literature {
    /// An empty literature that will show this many quotes for and against each partner.
    pub fn new(quotes_shown: usize) -> Self {
        Self { quotes_shown, ..Self::default() }
    }

    /// Returns the factor by which a paper's [weight](Association::compute_weight) adds to a score.
    pub const fn get_assertion_weight(assertion: Assertion) -> f32 {
        match assertion {
            Assertion::Affirmed => 1.0,
            Assertion::Negated => DENIAL_WEIGHT,
            Assertion::Hedged => HEDGE_WEIGHT,
        }
    }

    /// Rules out these papers too, besides those whose records say that they were retracted.
    #[must_use]
    pub fn without(self, retractions: Retractions) -> Self {
        Self { retractions, ..self }
    }

    /// Adds a record or a deletion. [`PaperIndex`] has the rule for records of one paper.
    pub fn add(&mut self, findings: Findings) {
        let Findings { paper: id, mut key, claims } = findings;
        self.record_count += usize::from(!key.is_deletion());
        self.retractions.mark_record(&mut key);
        if claims.is_empty() && !self.papers.affects_other_records(&key) {
            if self.unrelated_count == MAX_UNRELATED_RECORDS {
                return;
            }
            self.unrelated_count += 1;
        }
        let (votes, quotes): (Vec<_>, Vec<_>) =
            claims.into_iter().map(|claim| self.split_claim(claim)).unzip();
        let partner_indices: Vec<_> = votes.iter().map(|vote| vote.partner).collect();
        let paper = Paper { id, record_number: self.record_count, votes: votes.into() };
        let insertion = self.papers.insert(key, paper);
        for replaced in insertion.replaced {
            self.superseded += usize::from(!replaced.votes.is_empty());
            for vote in &replaced.votes {
                self.quotes[vote.partner].retain(|(number, _)| *number != replaced.record_number);
            }
        }
        if insertion.status == PaperStatus::Current {
            for (partner_index, quote) in partner_indices.into_iter().zip(quotes) {
                self.insert_quote(partner_index, quote);
            }
        }
    }

    /// Deletes the paper with this id, whether its records come before or after this call.
    pub fn withdraw(&mut self, id: &str) {
        self.papers.delete(id);
    }

    /// The partners, best first.
    pub fn ranking(&self) -> Vec<Partner> {
        let mut partners = self.partners.clone();
        let mut variants = vec![BTreeMap::<&str, usize>::new(); partners.len()];
        let current = self.papers.iter().filter(|(status, _)| *status == PaperStatus::Current);
        let mut papers: Vec<_> = current.map(|(_, paper)| paper).collect();
        // Sums of floats depend on their order, and the order of the input must not show.
        papers.sort_by_key(|paper| &paper.id);
        let current_records: FxHashSet<_> =
            papers.iter().map(|paper| paper.record_number).collect();
        for vote in papers.into_iter().flat_map(|paper| &paper.votes) {
            let partner = &mut partners[vote.partner];
            let count = match vote.assertion {
                Assertion::Affirmed => &mut partner.supporting,
                Assertion::Negated => &mut partner.contradicting,
                Assertion::Hedged => &mut partner.hedged,
            };
            let weight = Self::get_assertion_weight(vote.assertion);
            *count += 1;
            partner.score += weight * vote.weight;
            match vote.human_weight {
                Some(human_weight) => partner.human_score += weight * human_weight,
                None => partner.non_human += usize::from(vote.assertion == Assertion::Affirmed),
            }
            vote.variants.iter().for_each(|it| *variants[vote.partner].entry(it).or_default() += 1);
        }
        for ((partner, variants), quotes) in partners.iter_mut().zip(variants).zip(&self.quotes) {
            partner.score = partner.score.max(0.0);
            partner.human_score = partner.human_score.max(0.0);
            partner.variants = variants.into_iter().map(|(it, count)| (it.into(), count)).collect();
            partner.variants.sort_by_key(|&(_, papers)| Reverse(papers));
            let quotes = quotes.iter().filter(|(number, _)| current_records.contains(number));
            partner.evidence = self.select_quotes(&Vec::from_iter(quotes.map(|(_, quote)| quote)));
        }
        partners.retain(|it| it.supporting + it.contradicting + it.hedged > 0);
        partners.sort_by(|one, other| {
            let rest = |it: &Partner| (Reverse(it.supporting), it.contradicting);
            let by_score = other.score.total_cmp(&one.score);
            by_score.then(rest(one).cmp(&rest(other))).then(one.id.cmp(&other.id))
        });
        partners
    }

    /// What became of the papers that say something about the focus.
    pub fn tally(&self) -> Tally {
        let relevant = || self.papers.iter().filter(|(_, paper)| !paper.votes.is_empty());
        let withdrawn = relevant().filter(|(status, _)| *status != PaperStatus::Current);
        let mut withdrawn: Vec<_> = withdrawn.map(|(_, paper)| paper.id.to_string()).collect();
        withdrawn.sort_unstable();
        let relevant = relevant().count() - withdrawn.len();
        Tally { record_count: self.record_count, relevant, withdrawn, superseded: self.superseded }
    }

    /// Splits `claim` into its vote and its quote, and registers its partner.
    fn split_claim(&mut self, claim: findings::Claim) -> (Vote, Quote) {
        let findings::Claim { id, name, weight, human_weight, variants, quote } = claim;
        let partner = *self.partner_index.entry(id).or_insert_with_key(|id| {
            self.partners.push(Partner { id: id.clone(), name, ..Partner::default() });
            self.quotes.push(Vec::new());
            self.partners.len() - 1
        });
        (
            Vote {
                partner,
                assertion: quote.assertion,
                weight,
                human_weight,
                variants: variants.into(),
            },
            quote,
        )
    }

    /// Keeps a `quote` of the latest record if it is among the partner's best for its assertion.
    fn insert_quote(&mut self, partner_index: usize, quote: Quote) {
        let (assertion, quotes) = (quote.assertion, &mut self.quotes[partner_index]);
        let position = quotes.partition_point(|(_, kept)| kept.outranks(&quote));
        quotes.insert(position, (self.record_count, quote));
        let mut indices = (0..quotes.len()).filter(|&index| quotes[index].1.assertion == assertion);
        if let Some(surplus) = indices.nth(self.quotes_shown.saturating_add(SPARE_QUOTES)) {
            quotes.remove(surplus);
        }
    }

    fn select_quotes(&self, quotes: &[&Quote]) -> Vec<Quote> {
        let filter_by =
            |assertion| quotes.iter().copied().filter(move |quote| quote.assertion == assertion);
        let supporting = filter_by(Assertion::Affirmed).chain(filter_by(Assertion::Hedged));
        let contradicting = filter_by(Assertion::Negated).take(self.quotes_shown);
        supporting.take(self.quotes_shown).chain(contradicting).cloned().collect()
    }
}
