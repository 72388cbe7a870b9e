//! Renames the mention types of a corpus.

use crate::{Document, Label, Relation};

/// Replacements for mention labels, such as `Disorder` to `Disease`. Labels match in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LabelMap(Vec<(Label, Label)>);

impl LabelMap {
    /// Maps `source` to `target`, in place of any earlier entry for `source`.
    pub fn insert(&mut self, source: impl Into<Label>, target: impl Into<Label>) {
        let source = source.into();
        self.0.retain(|(known, _)| !known.eq_ignore_ascii_case(&source));
        self.0.push((source, target.into()));
    }

    /// Whether it has no entries.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Replaces `label` if it has an entry.
    pub fn map_label(&self, label: &mut Label) {
        if let Some((_, target)) = self.0.iter().find(|entry| entry.0.eq_ignore_ascii_case(label)) {
            label.clone_from(target);
        }
    }

    /// Replaces the labels of the mentions and relation arguments of `document`.
    pub fn map_document(&self, document: &mut Document) {
        if self.is_empty() {
            return;
        }
        let map_relations = |relations: &[Relation]| {
            let mut relations = relations.to_vec();
            for relation in &mut relations {
                self.map_label(&mut relation.subject.label);
                self.map_label(&mut relation.object.label);
            }
            relations
        };
        let relations = map_relations(&document.take_relations());
        let rejected = document.rejected_relations().map(map_relations);
        let key_genes = document.key_genes().to_vec();
        let individuals = document.individuals().to_vec();
        let mut mentions = document.take_mentions();
        mentions.iter_mut().for_each(|mention| self.map_label(&mut mention.label));
        document
            .set_mentions(mentions)
            .and_then(|()| document.set_relations(relations))
            .and_then(|()| rejected.map_or(Ok(()), |list| document.set_rejected_relations(list)))
            .and_then(|()| document.set_individuals(individuals))
            .expect("spans and mention indices are unchanged");
        document.set_key_genes(key_genes);
    }
}

impl<S: Into<Label>, T: Into<Label>> FromIterator<(S, T)> for LabelMap {
    fn from_iter<I: IntoIterator<Item = (S, T)>>(entries: I) -> Self {
        let mut map = Self::default();
        entries.into_iter().for_each(|(source, target)| map.insert(source, target));
        map
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Evidence, Mention, Span};

    #[test]
    fn maps_mentions_and_relation_arguments_once() {
        let mut document = Document::new("1", "ab");
        let mentions =
            vec![Mention::new(Span::new(0, 1), "LOCUS"), Mention::new(Span::new(1, 2), "Gene")];
        document.set_mentions(mentions).unwrap();
        let [subject, object] = [0, 1].map(|index| document.concepts()[index].argument.clone());
        let relation = Relation::new("Bind", subject, object, vec![Evidence::new(0, 1)]);
        document.set_relations(vec![relation]).unwrap();

        LabelMap::from_iter([("locus", "Gene"), ("Gene", "Protein")]).map_document(&mut document);

        let labels = document.mentions().iter().map(|mention| mention.label.as_str());
        assert!(labels.eq(["Gene", "Protein"]));
        assert_eq!(document.relations()[0].subject.label, "Gene");
    }
}
