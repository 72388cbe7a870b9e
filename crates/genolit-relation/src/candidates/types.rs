//! A schema with indexed types, and the mapping of mention labels to those types.

use std::collections::BTreeSet;

use genolit_core::{Kind, Label, Schema};

/// The maximum number of mention types, and of relation types, in a schema.
pub(crate) const MAX_TYPE_COUNT: usize = 256;

/// The mention types and relation types of a [`Schema`], by index.
#[derive(Clone, Debug)]
pub(crate) struct TypeTable {
    /// Sorted by kind, so genes and variants come first. Stored models depend on this order, so the
    /// kinds are case-sensitive: to a model that was trained on `GENE`, that label has no kind.
    mention_types: Vec<(Label, Option<Kind>)>,
    relation_types: Vec<Label>,
    /// A square matrix over subject and object types, with a bit for each allowed relation type.
    relation_masks: Vec<[u64; MAX_TYPE_COUNT / u64::BITS as usize]>,
    /// A square matrix over the mention types: whether some rule relates the two.
    is_relatable: Vec<bool>,
    has_multiple_type_pairs: bool,
}

/// The mention type that a label maps to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TypeMatch {
    pub(crate) type_index: usize,
    /// Whether the schema lacks the label's kind, so that a similar kind is used.
    pub(crate) is_fallback: bool,
}

impl TypeTable {
    /// Returns `None` if `schema` has more than [`MAX_TYPE_COUNT`] mention or relation types.
    pub(crate) fn new(schema: &Schema) -> Option<Self> {
        let arguments = schema.relations.iter().flat_map(|rule| [&rule.subject, &rule.object]);
        let labels: BTreeSet<_> = schema.mentions.iter().chain(arguments).collect();
        let relation_types: BTreeSet<_> = schema.relations.iter().map(|rule| &rule.label).collect();
        if labels.len().max(relation_types.len()) > MAX_TYPE_COUNT {
            return None;
        }
        let mut mention_types =
            Vec::from_iter(labels.iter().map(|&label| (label.clone(), Kind::of_exact(label))));
        mention_types.sort_by_key(|&(_, kind)| (kind.is_none(), kind));
        let mut table = Self {
            is_relatable: vec![false; mention_types.len().pow(2)],
            relation_types: relation_types.into_iter().cloned().collect(),
            relation_masks: vec![Default::default(); mention_types.len().pow(2)],
            has_multiple_type_pairs: false,
            mention_types,
        };
        for rule in &schema.relations {
            let subject = table.find_mention_type(&rule.subject)?.type_index;
            let object = table.find_mention_type(&rule.object)?.type_index;
            let relation_type = table.find_relation_type(&rule.label)?;
            let mask = &mut table.relation_masks[subject * labels.len() + object];
            mask[relation_type / u64::BITS as usize] |= 1 << (relation_type % u64::BITS as usize);
            table.is_relatable[subject * labels.len() + object] = true;
            table.is_relatable[object * labels.len() + subject] = true;
        }
        let pairs = (0..labels.len()).flat_map(|left| (0..=left).map(move |right| (left, right)));
        table.has_multiple_type_pairs =
            pairs.filter(|&(left, right)| table.is_relatable(left, right)).count() > 1;
        Some(table)
    }

    /// Finds the type that has `label`, or else its kind, or else a similar kind.
    pub(crate) fn find_mention_type(&self, label: &str) -> Option<TypeMatch> {
        let find_kind = |kind| self.mention_types.iter().position(|entry| entry.1 == Some(kind));
        let exact = self.mention_types.iter().position(|entry| entry.0 == label);
        if let Some(type_index) = exact.or_else(|| find_kind(Kind::of(label)?)) {
            return Some(TypeMatch { type_index, is_fallback: false });
        }
        let similar_kind = match Kind::of(label)? {
            Kind::GeneFamily => Kind::Gene,
            Kind::Phenotype => Kind::Disease,
            Kind::Disease => Kind::Phenotype,
            _ => return None,
        };
        Some(TypeMatch { type_index: find_kind(similar_kind)?, is_fallback: true })
    }

    /// Returns the kind of `label`: the table's own if the schema has the label, else in any case.
    pub(crate) fn find_kind(&self, label: &str) -> Option<Kind> {
        let entry = self.mention_types.iter().find(|entry| entry.0 == label);
        entry.map_or_else(|| Kind::of(label), |&(_, kind)| kind)
    }

    pub(crate) fn mention_label(&self, type_index: usize) -> &Label {
        &self.mention_types[type_index].0
    }

    pub(crate) fn get_kind(&self, type_index: usize) -> Option<Kind> {
        self.mention_types[type_index].1
    }

    pub(crate) fn is_genetic(&self, type_index: usize) -> bool {
        let kind = self.mention_types[type_index].1;
        matches!(kind, Some(Kind::Gene | Kind::GeneFamily | Kind::Variant))
    }

    pub(crate) fn is_disease(&self, type_index: usize) -> bool {
        matches!(self.mention_types[type_index].1, Some(Kind::Disease | Kind::Phenotype))
    }

    pub(crate) fn relation_labels(&self) -> &[Label] {
        &self.relation_types
    }

    pub(crate) fn find_relation_type(&self, label: &Label) -> Option<usize> {
        self.relation_types.binary_search(label).ok()
    }

    /// Returns whether some relation type may relate the two mention types, in either order.
    pub(crate) fn is_relatable(&self, left: usize, right: usize) -> bool {
        self.is_relatable[left * self.mention_types.len() + right]
    }

    /// Returns whether more than one pair of mention types may be related.
    pub(crate) fn has_multiple_type_pairs(&self) -> bool {
        self.has_multiple_type_pairs
    }

    fn allows_directed(&self, [subject, object]: [usize; 2], relation_type: usize) -> bool {
        let mask = &self.relation_masks[subject * self.mention_types.len() + object];
        mask[relation_type / u64::BITS as usize] >> (relation_type % u64::BITS as usize) & 1 == 1
    }

    /// Returns whether `relation_type` may relate the two mention types, in either order.
    pub(crate) fn allows_relation(&self, [left, right]: [usize; 2], relation_type: usize) -> bool {
        self.allows_directed([left, right], relation_type)
            || self.allows_directed([right, left], relation_type)
    }

    /// Returns whether `right` is the subject, or `None` if the types do not determine that.
    pub(crate) fn is_reversed(
        &self,
        [left, right]: [usize; 2],
        relation_type: usize,
    ) -> Option<bool> {
        let orders = [[left, right], [right, left]];
        match orders.map(|types| self.allows_directed(types, relation_type)) {
            [true, true] if self.is_genetic(left) == self.is_genetic(right) => None,
            [true, true] => Some(self.is_genetic(right)),
            [is_forward, _] => Some(!is_forward),
        }
    }
}
