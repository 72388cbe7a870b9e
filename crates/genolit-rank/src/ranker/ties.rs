//! What the relations that were found say about each gene.

use genolit_core::{Argument, Assertion, Document, Kind, Relation};
use rustc_hash::FxHashMap;

use super::cast::Cast;

/// What a relation counts as if its extractor gives no probability.
pub(crate) const UNSCORED: f32 = 0.7;

/// The best scores of a gene's relations of each sort; zero where it has none.
#[derive(Clone, Debug, Default)]
pub(super) struct Ties {
    /// With a disease, and not denied.
    pub(super) direct: f32,
    /// Those of them that are new findings.
    pub(super) novel: f32,
    pub(super) affirmed: f32,
    pub(super) denied: f32,
    /// Between one of its variants and a disease.
    pub(super) by_variant: f32,
    /// New findings about it and a gene or chemical.
    pub(super) other: f32,
    /// The sum over its diseases.
    pub(super) total: f32,
    pub(super) variants: usize,
    /// The disease of its best relation that is not denied, with that relation's score.
    pub(super) disease: Option<(usize, f32)>,
}

impl Ties {
    /// One entry for each of the cast's genes.
    pub(super) fn of(doc: &Document, cast: &Cast) -> Vec<Self> {
        let [genes, diseases] = [&cast.genes, &cast.diseases].map(|actors| {
            actors.iter().map(|it| it.id.as_str()).zip(0..).collect::<FxHashMap<_, usize>>()
        });
        let owner = |mention: usize| {
            let mention = Some(&doc.mentions()[mention]).filter(|it| it.is(Kind::Variant))?;
            let stated = mention.variant.as_ref().and_then(|it| genes.get(it.gene.as_deref()?));
            stated.copied().or_else(|| cast.gene_beside(doc, mention.span))
        };
        let mut all = vec![Self::default(); cast.genes.len()];
        (0..doc.mentions().len()).filter_map(owner).for_each(|gene| all[gene].variants += 1);
        for relation in doc.relations().iter().filter(|it| it.label != Relation::HAS_DISEASE) {
            let sides = sides(relation);
            for ((own, mention), (partner, _)) in [(sides[0], sides[1]), (sides[1], sides[0])] {
                let (gene, disease) = (genes.get(&*own.id), diseases.get(&*partner.id));
                match (gene, disease, Kind::of(&partner.label)) {
                    (Some(&gene), Some(&disease), _) => all[gene].add(relation, disease, false),
                    (None, Some(&disease), _) => {
                        owner(mention).inspect(|&gene| all[gene].add(relation, disease, true));
                    }
                    (Some(&gene), _, Some(Kind::Gene | Kind::Chemical)) if is_new(relation) => {
                        raise(&mut all[gene].other, relation.score.unwrap_or(UNSCORED));
                    }
                    _ => {}
                }
            }
        }
        all
    }

    fn add(&mut self, relation: &Relation, disease: usize, is_by_variant: bool) {
        let score = relation.score.unwrap_or(UNSCORED);
        if relation.assertion == Assertion::Negated {
            return raise(&mut self.denied, score);
        }
        if self.disease.is_none_or(|(_, best)| score > best) {
            self.disease = Some((disease, score));
        }
        if is_by_variant {
            return raise(&mut self.by_variant, score);
        }
        raise(&mut self.direct, score);
        self.total += score;
        if is_new(relation) {
            raise(&mut self.novel, score);
        }
        if relation.assertion == Assertion::Affirmed {
            raise(&mut self.affirmed, score);
        }
    }
}

/// A relation's subject and object, each with its mention in the best evidence.
pub(crate) fn sides(relation: &Relation) -> [(&Argument, usize); 2] {
    let best = &relation.evidence[0];
    [(&relation.subject, best.subject), (&relation.object, best.object)]
}

/// Where a corpus or an extractor does not tell novelty, every finding is new.
pub(super) fn is_new(relation: &Relation) -> bool {
    relation.novel != Some(false) && relation.assertion != Assertion::Negated
}

fn raise(best: &mut f32, score: f32) {
    *best = best.max(score);
}
