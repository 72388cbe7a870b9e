//! Maps the MeSH ids that were retired after a corpus was annotated to the current ones.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;
use genolit::lexicon::{Lexicon, Role};
use genolit::normalize::Lesson;
use genolit::{Kind, Link};

use crate::lexicon::sources::read_table;
use crate::workshop::Workshop;

pub struct CurrentIds<'a> {
    lexicon: &'a Lexicon,
    /// Every id of the current MeSH, also those that `lexicon` omits.
    mesh_ids: HashSet<String>,
}

impl<'a> CurrentIds<'a> {
    pub fn read(workshop: &Workshop, lexicon: &'a Lexicon) -> Result<Self> {
        let mut mesh_ids = HashSet::new();
        for name in ["descriptors", "supplementary"] {
            let rows = read_table(workshop, &format!("vocabularies/mesh-{name}.tsv.gz"))?;
            mesh_ids.extend(rows.into_iter().map(|[id]| format!("MESH:{id}")));
        }
        Ok(Self { lexicon, mesh_ids })
    }

    /// Whether `id` has the form of a MeSH id, but is not in the current MeSH.
    pub fn is_retired(&self, id: &str) -> bool {
        (id.starts_with("MESH:C") || id.starts_with("MESH:D")) && !self.mesh_ids.contains(id)
    }

    /// Replaces each retired id with that of the entry which has taken over most of its names.
    /// A mention whose id has no successor is removed, with the predictions that overlap it.
    pub fn replace_retired_ids(&self, examples: &mut [Lesson]) -> Result<()> {
        let mut votes: BTreeMap<String, BTreeMap<String, usize>> = BTreeMap::new();
        for doc in examples.iter().map(|example| &example.gold) {
            for mention in doc.mentions() {
                if let ([link], Some(kind)) = (&mention.links[..], mention.kind())
                    && self.is_retired(&link.id)
                    && let Some(id) = self.find_entry(kind, &doc.text()[mention.span])
                {
                    *votes.entry(link.id.clone()).or_default().entry(id).or_default() += 1;
                }
            }
        }
        let replace_id = |link: &mut Link| {
            let successor =
                votes.get(&link.id).and_then(|votes| votes.iter().max_by_key(|it| it.1));
            link.id = successor.map_or(&link.id, |(id, _)| id).clone();
        };
        for example in examples {
            let mut gold = example.gold.take_mentions();
            gold.iter_mut().flat_map(|mention| &mut mention.links).for_each(replace_id);
            for retired in gold.extract_if(.., |it| it.ids().any(|id| self.is_retired(id))) {
                example.found.retain(|mention| !mention.span.overlaps(retired.span));
            }
            example.gold.set_mentions(gold)?;
        }
        Ok(())
    }

    /// Returns the id of the MeSH entry of type `kind` that has `name` in the strongest role.
    fn find_entry(&self, kind: Kind, name: &str) -> Option<String> {
        let hits = self.lexicon.lookup(name).into_iter();
        let hits = hits.filter(|hit| hit.entry.kind() == kind && hit.entry.prefix() == "MESH:");
        // An acronym may belong to an unrelated entry.
        let hits = hits.filter(|hit| hit.role == Role::Preferred || name.len() > 4);
        Some(hits.min_by_key(|hit| hit.role)?.entry.id())
    }
}
