//! What one paper says about the focus.

use genolit_core::{
    Argument, Assertion, Attribution, Document, Kind, Label, Mechanism, Mention, Orthology,
    RecordKey, Relation, VariantDetails,
};
use genolit_formats::quote_mentions;
use rustc_hash::FxHashMap;

use super::Focus;
use crate::ranker::{UNSCORED, sides};

/// How much of its sentence a quote shows on each side of a mention.
const CONTEXT_BYTES: usize = 250;
/// The share of its weight that a finding keeps if its gene is surely not a key gene. A tie that
/// is only recalled as background is evidence too.
const BACKGROUND_SHARE: f32 = 0.4;
/// Two sentences that each name one side make a poor quote.
const DISTANT_SHARE: f32 = 0.3;

/// The fraction of its weight that a finding keeps if the paper only cites it.
const CITED_FACTOR: f32 = 0.6;
/// The same if it is about a syndrome that has the disease in focus among its features.
const SYNDROME_FACTOR: f32 = 0.2;
/// A dispute has a word that starts with one of these. "No mutation was found" has none.
const DISPUTE_STEMS: [&str; 19] = [
    "affect",
    "associat",
    "caus",
    "contribut",
    "correlat",
    "differ",
    "effect",
    "exclu",
    "influenc",
    "involv",
    "link",
    "predispos",
    "relat",
    "responsib",
    "risk",
    "role",
    "signific",
    "suscept",
    "unrelat",
];

/// A sentence that bears on a tie.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Quote {
    /// The id of its paper.
    pub paper: String,
    /// Whether it states, denies or considers the tie.
    pub assertion: Assertion,
    /// How good a witness it is, from 0 to 1.
    #[serde(skip)]
    pub score: f32,
    /// Its text on one line, with the two mentions marked «thus».
    pub text: String,
    /// The species of its gene, such as `NCBITaxon:10090`, if that is not a human gene.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub taxon: Option<String>,
}

impl Quote {
    pub(super) fn outranks(&self, other: &Self) -> bool {
        other.score.total_cmp(&self.score).then(self.paper.cmp(&other.paper)).is_lt()
    }
}

/// What one record adds to a [`Literature`](super::Literature). It holds none of the text but its
/// quotes.
#[derive(Clone, Debug)]
pub struct Findings {
    pub(super) paper: Label,
    pub(super) key: RecordKey,
    pub(super) claims: Vec<Claim>,
}

/// All of a paper's relations with one partner and assertion.
#[derive(Clone, Debug)]
pub(super) struct Claim {
    pub(super) id: String,
    pub(super) name: String,
    pub(super) weight: f32,
    /// The weight of its relations with human genes alone, or `None` if it has none.
    pub(super) human_weight: Option<f32>,
    pub(super) variants: Vec<Label>,
    pub(super) quote: Quote,
}

impl Claim {
    fn scale(mut self, factor: f32) -> Self {
        self.weight *= factor;
        self.human_weight = self.human_weight.map(|weight| weight * factor);
        self.quote.score *= factor;
        self
    }
}

/// One side of a tie, with the database id that it has.
#[derive(Clone, Copy, Debug)]
pub struct Side<'a> {
    /// Its id.
    pub id: &'a str,
    /// Its name.
    pub name: &'a str,
}

/// A relation between a disease and a gene, or one of the gene's variants.
#[derive(Clone, Debug)]
pub struct Tie<'a> {
    /// The relation's index in its document.
    pub index: usize,
    /// The gene that it counts for: the human ortholog of a non-human gene that has one.
    pub gene: Side<'a>,
    /// The gene that the paper names.
    pub mentioned_gene: Side<'a>,
    /// The species of `mentioned_gene`, if that is not a human gene.
    pub taxon: Option<&'a str>,
    /// The disease or phenotype.
    pub disease: Side<'a>,
    relation: &'a Relation,
    variant: Option<&'a str>,
    disease_mention: &'a Mention,
    key_score: Option<f32>,
}

/// A [`Tie`] with all that a ranking needs, and without its document, so that it can be stored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Association {
    /// The id of [`Tie::gene`].
    pub gene_id: String,
    /// The name of [`Tie::gene`].
    pub gene_name: String,
    /// The id of [`Tie::mentioned_gene`].
    pub mentioned_gene_id: String,
    /// The species of the mentioned gene, if that is not a human gene.
    pub taxon: Option<String>,
    /// The id of the disease or phenotype.
    pub disease_id: String,
    /// The name of the disease or phenotype.
    pub disease_name: String,
    /// The disease's ids in other vocabularies.
    pub disease_equivalents: Vec<String>,
    /// The variant's name, if the relation is a variant's.
    pub variant: Option<String>,
    /// Whether the relation is affirmed, negated or hedged.
    pub assertion: Assertion,
    /// Whether the relation is the paper's own result or is cited.
    pub attribution: Option<Attribution>,
    /// The relation's mechanism.
    pub mechanism: Option<Mechanism>,
    /// The relation's score.
    pub score: Option<f32>,
    /// The probability that the gene is a key gene of the paper.
    pub key_gene_score: Option<f32>,
    /// Whether the two mentions are in different sentences.
    pub is_cross_sentence: bool,
    /// The evidence on one line, with the two mentions marked «thus».
    pub quote: String,
}

impl Focus {
    /// Reads a document that has its relations. Quotes end with their sentences if it is segmented.
    pub fn findings(&self, doc: &Document) -> Findings {
        let ties = Tie::all(doc);
        let is_covered = |tie: &&Tie| {
            let gene_ids = [tie.gene.id, tie.mentioned_gene.id];
            self.select_partner(tie.gene, gene_ids, tie.disease, tie.disease_equivalents())
                .is_some()
        };
        let associations = ties.iter().filter(is_covered).map(|tie| tie.to_association(doc));
        self.collect_findings(doc.id(), RecordKey::new(doc), &Vec::from_iter(associations))
    }

    /// Like [`Self::findings`], for the stored `associations` of the paper with this id and `key`.
    pub fn collect_findings(
        &self,
        paper_id: &str,
        key: RecordKey,
        associations: &[Association],
    ) -> Findings {
        let claims = associations.iter().filter_map(|association| {
            let gene = Side { id: &association.gene_id, name: &association.gene_name };
            let disease = Side { id: &association.disease_id, name: &association.disease_name };
            let gene_ids = [gene.id, &association.mentioned_gene_id];
            let partner =
                self.select_partner(gene, gene_ids, disease, &association.disease_equivalents)?;
            let claim = association.to_claim(paper_id, partner)?;
            Some(if self.is_syndrome(disease.id) { claim.scale(SYNDROME_FACTOR) } else { claim })
        });
        Findings { paper: paper_id.into(), key, claims: merged(claims.collect()) }
    }

    /// Returns the argument of a relation that is ranked, if the focus covers the other one.
    fn select_partner<'a>(
        &self,
        gene: Side<'a>,
        gene_ids: [&str; 2],
        disease: Side<'a>,
        disease_equivalents: &[String],
    ) -> Option<Side<'a>> {
        if self.kind() == Kind::Gene {
            return gene_ids.into_iter().any(|id| self.covers(id)).then_some(disease);
        }
        (self.covers(disease.id) || disease_equivalents.iter().any(|id| self.covers(id)))
            .then_some(gene)
    }
}

impl<'a> Tie<'a> {
    /// The ties of a document, in the order of its relations.
    pub fn all(doc: &'a Document) -> Vec<Self> {
        let genes = doc.mentions().iter().filter(|mention| mention.is(Kind::Gene));
        let links = genes.flat_map(|it| it.links.iter().map(|link| (link, &doc.text()[it.span])));
        let mut names = FxHashMap::default();
        let mut orthologies = FxHashMap::default();
        for (link, text) in links {
            orthologies.extend(link.orthology.as_deref().map(|value| (link.id.as_str(), value)));
            let name = names.entry(link.id.as_str()).or_insert(text);
            *name = link.name.as_deref().unwrap_or(name);
        }
        // A well-known variant may have a gene that the paper does not name.
        for details in doc.mentions().iter().filter_map(|mention| mention.variant.as_deref()) {
            if let (Some(id), Some(name)) = (&details.gene, &details.gene_name) {
                names.entry(id).or_insert(name);
            }
        }
        let mut key_scores = FxHashMap::default();
        for gene in doc.key_genes() {
            key_scores.insert(gene.id.as_str(), gene.score);
            // Saved results name only the first gene of "BRCA1/2" in the mention itself.
            names.entry(&gene.id).and_modify(|name| *name = &gene.name);
        }
        let ties = (0..doc.relations().len()).filter_map(|index| Self::new(doc, index, &names));
        ties.map(|tie| Self { key_score: key_scores.get(tie.gene.id).copied(), ..tie })
            .map(|tie| match orthologies.get(tie.gene.id) {
                Some(orthology) => tie.with_orthology(orthology),
                None => tie,
            })
            .collect()
    }

    fn with_orthology(self, orthology: &'a Orthology) -> Self {
        let name = orthology.human_name.as_deref().unwrap_or(self.gene.name);
        let gene = orthology.human_id.as_deref().map_or(self.gene, |id| Side { id, name });
        Self { gene, taxon: Some(&orthology.taxon), ..self }
    }

    /// `None` unless both sides have database ids, by which alone papers can be compared, and the
    /// relation claims a tie.
    fn new(
        doc: &'a Document,
        index: usize,
        gene_names: &FxHashMap<&'a str, &'a str>,
    ) -> Option<Self> {
        let relation = &doc.relations()[index];
        let is_disease = |side: &Argument| {
            matches!(Kind::of(&side.label), Some(Kind::Disease | Kind::Phenotype))
        };
        let mut sides = sides(relation).map(|(side, mention)| (side, &doc.mentions()[mention]));
        sides.sort_by_key(|(side, _)| is_disease(side));
        let [(cause, cause_mention), (disease, disease_mention)] = sides;
        if !is_disease(disease)
            || disease_mention.links.is_empty()
            || relation.label == Relation::HAS_DISEASE
        {
            return None;
        }
        let (gene, variant) = match Kind::of(&cause.label)? {
            Kind::Gene => (cause.id.as_str(), None),
            Kind::Variant => {
                let details = cause_mention.variant.as_deref()?;
                let rs_number = cause_mention.ids().find_map(|id| id.strip_prefix("dbSNP:"));
                let form = details.hgvs.as_deref().or(rs_number).or(details.change.as_deref());
                (details.gene.as_deref()?, get_id_within_gene(details).or(form))
            }
            _ => return None,
        };
        let gene = Side { id: gene, name: gene_names.get(gene)? };
        let disease = Side { id: &disease.id, name: &disease.name };
        Some(Self {
            index,
            gene,
            mentioned_gene: gene,
            taxon: None,
            disease,
            relation,
            variant,
            disease_mention,
            key_score: None,
        })
    }

    /// Its disease's ids in other vocabularies, but not those of another that the mention also names.
    fn disease_equivalents(&self) -> &[String] {
        let link = self.disease_mention.links.iter().find(|link| link.id == self.disease.id);
        link.map_or(&[], |link| &link.equivalents)
    }

    /// Copies it out of `doc`, which must be its document.
    pub fn to_association(&self, doc: &Document) -> Association {
        let spans = sides(self.relation).map(|(_, mention)| doc.mentions()[mention].span);
        // Orthologs number their residues differently, so an ortholog's variant names its gene.
        let variant = self.variant.map(|name| match self.gene.id == self.mentioned_gene.id {
            true => name.to_owned(),
            false => format!("{} {name}", self.mentioned_gene.name),
        });
        Association {
            gene_id: self.gene.id.to_owned(),
            gene_name: self.gene.name.to_owned(),
            mentioned_gene_id: self.mentioned_gene.id.to_owned(),
            taxon: self.taxon.map(str::to_owned),
            disease_id: self.disease.id.to_owned(),
            disease_name: self.disease.name.to_owned(),
            disease_equivalents: self.disease_equivalents().to_vec(),
            variant,
            assertion: self.relation.assertion,
            attribution: self.relation.attribution,
            mechanism: self.relation.mechanism,
            score: self.relation.score,
            key_gene_score: self.key_score,
            is_cross_sentence: doc.sentence_at(spans[0]) != doc.sentence_at(spans[1]),
            quote: quote_mentions(doc, &spans, CONTEXT_BYTES),
        }
    }
}

impl Association {
    /// Returns its weight in a ranking, or `None` for a negation that is no dispute.
    pub fn compute_weight(&self) -> Option<f32> {
        Some(self.to_claim("", Side { id: "", name: "" })?.weight)
    }

    /// Returns whether a negated association disputes the gene's role in the disease. A cited negation
    /// does not, nor does one about expression, drug response or a single variant's pathogenicity,
    /// nor a screening that found no mutation.
    fn is_dispute(&self) -> bool {
        let is_about_role = match self.mechanism {
            Some(Mechanism::Expression | Mechanism::DrugResponse) => false,
            Some(Mechanism::Causal) => self.variant.is_none(),
            _ => true,
        };
        let denies_relation = || {
            let quote = self.quote.to_ascii_lowercase();
            let mut words = quote.split(|character: char| !character.is_ascii_alphabetic());
            words.any(|word| DISPUTE_STEMS.iter().any(|stem| word.starts_with(stem)))
        };
        is_about_role
            && match self.attribution {
                Some(Attribution::Cited) => false,
                Some(_) => self.mechanism == Some(Mechanism::Risk) || denies_relation(),
                None => true,
            }
    }

    /// Returns the factor for the kind of an affirmed association: 1 for the paper's own causal finding.
    fn compute_kind_factor(&self) -> f32 {
        let mechanism_factor = match self.mechanism {
            Some(Mechanism::Causal) => 1.0,
            Some(Mechanism::Expression | Mechanism::DrugResponse) => 0.1,
            Some(_) => 0.4,
            // The extractor predicts neither field.
            None if self.attribution.is_none() && self.assertion != Assertion::Hedged => 1.0,
            None => 0.3,
        };
        let is_cited = self.attribution == Some(Attribution::Cited);
        mechanism_factor * if is_cited { CITED_FACTOR } else { 1.0 }
    }

    /// Returns `None` for a negation that is no dispute.
    fn to_claim(&self, paper_id: &str, partner: Side) -> Option<Claim> {
        let assertion = self.assertion;
        if assertion == Assertion::Negated && !self.is_dispute() {
            return None;
        }
        // The ranker's scores speak of findings: a denied gene scores low however central it is.
        let key_score =
            self.key_gene_score.filter(|_| assertion != Assertion::Negated).unwrap_or(1.0);
        let share = BACKGROUND_SHARE + (1.0 - BACKGROUND_SHARE) * key_score;
        let weight = self.score.unwrap_or(UNSCORED) * share * self.compute_kind_factor();
        let score = if self.is_cross_sentence { DISTANT_SHARE * weight } else { weight };
        let variant = self.variant.as_deref().filter(|_| assertion == Assertion::Affirmed);
        let (text, taxon) = (self.quote.clone(), self.taxon.clone());
        Some(Claim {
            id: partner.id.to_owned(),
            name: partner.name.to_owned(),
            weight,
            human_weight: taxon.is_none().then_some(weight),
            variants: Vec::from_iter(variant.map(Label::from)),
            quote: Quote { paper: paper_id.to_owned(), assertion, score, text, taxon },
        })
    }
}

/// Returns the variant's id without the gene symbol or gene id that it starts with.
fn get_id_within_gene(details: &VariantDetails) -> Option<&str> {
    let id = details.variant_id.as_deref()?;
    let mut prefixes = details.gene_name.iter().chain(&details.gene);
    Some(prefixes.find_map(|prefix| id.strip_prefix(prefix)?.strip_prefix(':')).unwrap_or(id))
}

/// One claim for each partner: affirmed if the paper has a finding, else negated, else hedged. A paper
/// that states a relation does not dispute it by a negation for one variant or subgroup.
fn merged(mut claims: Vec<Claim>) -> Vec<Claim> {
    claims.sort_by(|one, other| {
        let by_stand = (&one.id, one.quote.assertion).cmp(&(&other.id, other.quote.assertion));
        by_stand.then(other.quote.score.total_cmp(&one.quote.score))
    });
    claims.dedup_by(|next, kept| {
        let is_same = next.id == kept.id && next.quote.assertion == kept.quote.assertion;
        if is_same {
            kept.weight = kept.weight.max(next.weight);
            kept.human_weight =
                kept.human_weight.into_iter().chain(next.human_weight).reduce(f32::max);
            kept.variants.append(&mut next.variants);
        }
        next.id == kept.id
    });
    for claim in &mut claims {
        claim.variants.sort_unstable();
        claim.variants.dedup();
    }
    claims
}
