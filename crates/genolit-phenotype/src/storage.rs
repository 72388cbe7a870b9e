//! The file format of an [`Ontology`].
//!
//! | Version | Content |
//! |---|---|
//! | 1 | A list of [`Node`] |
//! | 2 | [`NodeList`], which is also the form for `serde` |
//! | 3 | [`Header`], then sections that are used in place: the terms, and their compiled [`Index`] |
//!
//! The index depends on this crate's word lists. If they have changed since it was stored, the
//! matcher compiles it again from the terms.

use genolit_core::{Format, Model, ModelError, ModelFile};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::compiler::{compile_index, compute_fingerprint};
use crate::index::Index;
use crate::ontology::{MatchMode, Ontology, OtherNames};
use crate::packed::{PackedIntegers, PackedLists, PackedStrings};

const TERM_SECTION_COUNT: usize = 8;

#[derive(Serialize, Deserialize)]
pub(crate) struct Node {
    id: String,
    name: String,
    synonyms: String,
    near_synonyms: String,
    parents: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct NodeList {
    pub(crate) nodes: Vec<Node>,
    mode: MatchMode,
    /// Pairs of a term's index and its definition.
    definitions: Vec<(u32, String)>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    mode: MatchMode,
    /// The result of [`compute_fingerprint`] when the index was compiled.
    fingerprint: u64,
}

impl NodeList {
    pub(crate) fn new(ontology: &Ontology) -> Self {
        let (mut nodes, mut definitions) = (Vec::new(), Vec::new());
        for term in 0..ontology.count_terms() {
            let OtherNames { synonyms, near_synonyms, definition } = ontology.get_other_names(term);
            nodes.push(Node {
                id: ontology.ids.get(term).to_owned(),
                name: ontology.names.get(term).to_owned(),
                synonyms: synonyms.to_owned(),
                near_synonyms: near_synonyms.to_owned(),
                parents: ontology.parents.get(term).map(|parent| parent as u32).collect(),
            });
            definitions.extend((!definition.is_empty()).then(|| (term as u32, definition.into())));
        }
        Self { nodes, mode: ontology.mode, definitions }
    }

    fn into_ontology(self) -> Result<Ontology, ModelError> {
        let Self { nodes, mode, definitions } = self;
        check_indices("definition", definitions.iter().map(|&(term, _)| term), nodes.len())?;
        let definitions = FxHashMap::from_iter(definitions);
        let other_names =
            nodes.iter().zip(0..).map(|(Node { synonyms, near_synonyms, .. }, term)| {
                let definition = definitions.get(&term).map_or("", String::as_str);
                OtherNames { synonyms, near_synonyms, definition }.join()
            });
        check_parents(Ontology {
            mode,
            ids: nodes.iter().map(|node| &node.id).collect(),
            names: nodes.iter().map(|node| &node.name).collect(),
            other_names: other_names.collect(),
            parents: nodes.iter().map(|node| node.parents.iter().copied()).collect(),
            stored_index: None,
        })
    }
}

fn check_indices(
    field: &str,
    terms: impl Iterator<Item = u32>,
    term_count: usize,
) -> Result<(), ModelError> {
    match terms.max().filter(|&term| term as usize >= term_count) {
        None => Ok(()),
        Some(term) => Err(ModelError::Invalid(format!(
            "{field}: expected a term index below {term_count}, found {term}"
        ))),
    }
}

fn check_parents(ontology: Ontology) -> Result<Ontology, ModelError> {
    let parents = &ontology.parents.items;
    check_indices("parent", parents.iter_range(0..parents.len()), ontology.count_terms())?;
    Ok(ontology)
}

fn decode_sections(file: &ModelFile) -> Result<Ontology, ModelError> {
    let Header { mode, fingerprint } = file.payload()?;
    let read_integers = |index| file.section(index).map(PackedIntegers);
    let read_strings = |index| -> Result<_, ModelError> {
        Ok(PackedStrings { text: file.section(index)?, ends: read_integers(index + 1)? })
    };
    let index_sections = TERM_SECTION_COUNT..TERM_SECTION_COUNT + Index::SECTION_COUNT;
    let stored_index = (fingerprint == compute_fingerprint())
        .then(|| index_sections.map(|index| file.section(index)).collect());
    check_parents(Ontology {
        mode,
        ids: read_strings(0)?,
        names: read_strings(2)?,
        other_names: read_strings(4)?,
        parents: PackedLists { items: read_integers(6)?, ends: read_integers(7)? },
        stored_index: stored_index.transpose()?,
    })
}

impl Model for Ontology {
    const FORMAT: Format = Format { kind: "phenotypes", version: 3 };

    fn encode(&self) -> Result<ModelFile, ModelError> {
        let file = ModelFile::new(&Header { mode: self.mode, fingerprint: compute_fingerprint() })?;
        let strings = [&self.ids, &self.names, &self.other_names];
        let sections = strings.into_iter().flat_map(|strings| [&strings.text, &strings.ends.0]);
        let sections = sections.chain([&self.parents.items.0, &self.parents.ends.0]).cloned();
        Ok(sections.chain(compile_index(self).into_sections()).fold(file, ModelFile::with_section))
    }

    fn decode(file: &ModelFile) -> Result<Self, ModelError> {
        match file.version() {
            1 => {
                let (nodes, mode) = (file.payload()?, MatchMode::Names);
                NodeList { nodes, mode, definitions: Vec::new() }.into_ontology()
            }
            2 => file.payload::<NodeList>()?.into_ontology(),
            3 => decode_sections(file),
            other => Err(Self::FORMAT.reject_version(other)),
        }
    }
}

impl Serialize for Ontology {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        NodeList::new(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Ontology {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        NodeList::deserialize(deserializer)?.into_ontology().map_err(serde::de::Error::custom)
    }
}
