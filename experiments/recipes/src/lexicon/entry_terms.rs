//! MeSH's entry terms. A descriptor groups several concepts, and only the terms of its preferred
//! concept are its synonyms; the others name something narrower or related.

use std::collections::HashMap;

use anyhow::Result;
use genolit::Kind;
use genolit::lexicon::{Record, Role};

use super::sources::{get_key, read_table};
use crate::workshop::Workshop;

/// Each descriptor's terms with their roles, by id.
pub struct EntryTerms(HashMap<String, Vec<(String, Role)>>);

impl EntryTerms {
    pub fn read(workshop: &Workshop) -> Result<Self> {
        let mut terms: HashMap<String, Vec<_>> = HashMap::new();
        let rows = read_table(workshop, "vocabularies/mesh-entry-terms.tsv.gz")?;
        for [id, term, _, is_preferred_concept] in rows {
            let role = if is_preferred_concept == "Y" { Role::Synonym } else { Role::Related };
            terms.entry(format!("MESH:{id}")).or_default().push((term, role));
        }
        Ok(Self(terms))
    }

    /// Corrects the roles of the synonyms of `descriptors`, and returns the diseases and chemicals
    /// among them with all their terms.
    pub fn apply(&self, descriptors: &mut [Record]) -> Vec<Record> {
        let mut additions = Vec::new();
        for record in descriptors {
            let Some(terms) = self.0.get(&record.id) else { continue };
            for (name, role) in &mut record.synonyms {
                let key = get_key(name);
                let roles = terms.iter().filter(|(term, _)| get_key(term) == key);
                *role = roles.map(|&(_, role)| role).min().unwrap_or(*role);
            }
            if matches!(record.kind, Kind::Disease | Kind::Chemical) {
                let mut addition = Record::new(&record.id, record.kind, "");
                addition.synonyms.extend(terms.iter().cloned());
                addition.synonyms.extend(terms.iter().filter_map(|(term, role)| {
                    let (head, modifier) = term.split_once(", ")?;
                    (!modifier.contains(',')).then(|| (format!("{modifier} {head}"), *role))
                }));
                additions.push(addition);
            }
        }
        additions
    }
}
