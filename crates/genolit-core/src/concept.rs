use std::borrow::Cow;

use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

use crate::{Argument, Document, Kind};

/// Enough for an abstract.
const MAX_RESERVED_CONCEPTS: usize = 48;

/// One thing that a document talks about, with all its mentions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Concept {
    /// How a relation names it.
    pub argument: Argument,
    /// The indices of its mentions, ascending. Never empty.
    pub mentions: Vec<usize>,
}

pub(crate) struct Concepts {
    all: Vec<Concept>,
    /// For each mention, the index of the first concept that has it.
    first_of: Vec<usize>,
}

impl Document {
    /// The concepts of its mentions, in order of first mention.
    ///
    /// A mention belongs to the concept of each of its links. Without links it belongs to that of
    /// its local id, and without that it is a concept of its own, whose id is `#` and its index.
    pub fn concepts(&self) -> &[Concept] {
        &self.grouped().all
    }

    /// The index of the first of its [`concepts`](Self::concepts) that has the mention at this index.
    pub fn concept_of(&self, mention: usize) -> usize {
        self.grouped().first_of[mention]
    }

    fn grouped(&self) -> &Concepts {
        self.concepts.0.get_or_init(|| self.group())
    }

    fn group(&self) -> Concepts {
        let mut concepts =
            Vec::<Concept>::with_capacity(self.mentions().len().min(MAX_RESERVED_CONCEPTS));
        let mut first_of = vec![usize::MAX; self.mentions().len()];
        let mut index_of = FxHashMap::with_capacity_and_hasher(concepts.capacity(), FxBuildHasher);
        for (index, mention) in self.mentions().iter().enumerate() {
            let linked = mention.links.iter().map(|link| (Cow::from(&link.id), link.name.as_ref()));
            let unlinked = mention.links.is_empty().then(|| match &mention.local_id {
                Some(id) => (Cow::from(id), None),
                None => (Cow::from(format!("#{index}")), None),
            });
            for (id, name) in linked.chain(unlinked) {
                // Corpora write bare numbers, and 10090 is both a gene and the mouse.
                let key = (id, mention.is(Kind::Species));
                let concept = *index_of.entry(key).or_insert_with_key(|(id, _)| {
                    let name = name.map_or(&self.text()[mention.span], String::as_str).to_owned();
                    let argument =
                        Argument { label: mention.label.clone(), id: String::from(&**id), name };
                    concepts.push(Concept { argument, mentions: Vec::new() });
                    concepts.len() - 1
                });
                first_of[index] = first_of[index].min(concept);
                let mentions = &mut concepts[concept].mentions;
                if mentions.last() != Some(&index) {
                    mentions.push(index);
                }
            }
        }
        Concepts { all: concepts, first_of }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Link, Mention, Span};

    #[test]
    fn groups_by_shared_ids_only() {
        let mention = |at, kind, ids: &[&str]| Mention {
            links: ids.iter().copied().map(Link::new).collect(),
            ..Mention::new(Span::new(at, at + 1), kind)
        };
        let mut doc = Document::new("1", "abcde");
        let mentions = vec![
            mention(0, Kind::Gene, &["7", "8"]),
            mention(1, Kind::Gene, &["8"]),
            mention(2, Kind::Species, &["8"]),
            mention(3, Kind::Gene, &[]),
            mention(4, Kind::Gene, &[]),
        ];
        doc.set_mentions(mentions).unwrap();

        let groups: Vec<_> = doc.concepts().iter().map(|it| it.mentions.clone()).collect();
        assert_eq!(groups, [vec![0], vec![0, 1], vec![2], vec![3], vec![4]]);
        assert!((0..5).map(|mention| doc.concept_of(mention)).eq([0, 1, 2, 3, 4]));

        doc.set_mentions(vec![mention(0, Kind::Gene, &["9"])]).unwrap();
        assert_eq!(doc.concepts()[0].argument.id, "9");
    }
}
