//! Selects from MeSH's supplementary chemicals, most of which one paper has described.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use genolit::Kind;
use genolit::lexicon::{Record, Role};

use super::sources::{NAME_TABLES, get_key, read_table};
use crate::workshop::Workshop;

/// Longer names of supplementary chemicals are systematic, and papers rarely repeat them.
const MAX_SHORT_NAME_LEN: usize = 22;
/// The limit for a name without locants or brackets, and for the names of a well-known chemical.
const MAX_NAME_LEN: usize = 40;

/// Keeps the rare diseases, and the chemicals whose preferred name is short.
pub fn trim_supplementary(record: &mut Record) -> bool {
    if record.kind == Kind::Chemical {
        let is_short = |name: &str| name.len() <= MAX_SHORT_NAME_LEN && !name.contains(['(', ',']);
        record.synonyms.retain(|(name, _)| is_short(name));
        // Most names with a locant or a series letter are of compounds described once.
        let has_locant = record.name.starts_with(|first: char| first.is_ascii_digit());
        let in_series = record.name.rsplit_once(' ').is_some_and(|(_, last)| last.len() <= 2);
        let is_obscure = (has_locant || in_series) && record.synonyms.is_empty();
        return is_short(&record.name) && !is_obscure;
    }
    record.kind == Kind::Disease
}

/// Returns ChEBI's synonyms, and the `supplementary` chemicals that papers are likely to name:
/// those in ChEBI or the machine labels, those with a short synonym such as a code name, and simple systematic names.
pub fn select_chemicals(
    workshop: &Workshop,
    descriptors: &[Record],
    supplementary: &[Record],
) -> Result<Vec<Record>> {
    let chemicals = descriptors.iter().chain(supplementary).filter(|it| it.kind == Kind::Chemical);
    let mut chebi_names: HashMap<String, Vec<(String, Role)>> = HashMap::new();
    // ChEBI distinguishes stereoisomers and ions, whose names must not displace another heading's.
    let preferred_keys: HashSet<String> = chemicals.clone().map(|it| get_key(&it.name)).collect();
    let rows = read_table(workshop, "vocabularies/chebi-mesh-names.tsv.gz")?;
    for [_, name, synonyms, mesh_ids] in rows {
        let synonyms = synonyms.split_terminator('|').map(|name| (name, Role::Related));
        let names =
            [(name.as_str(), Role::Synonym)].into_iter().chain(synonyms).filter(|(name, _)| {
                name.len() <= MAX_NAME_LEN && !preferred_keys.contains(&get_key(name))
            });
        for id in mesh_ids.split_terminator('|') {
            let names = names.clone().map(|(name, role)| (name.to_owned(), role));
            chebi_names.entry(format!("MESH:{id}")).or_default().extend(names);
        }
    }
    let mut used_ids = HashSet::new();
    for table in NAME_TABLES {
        used_ids.extend(
            read_table(workshop, table)?.into_iter().map(|[_, _, id]| format!("MESH:{id}")),
        );
    }
    let selected = chemicals.filter_map(|record| {
        let mut selected = Record::new(&record.id, record.kind, &record.name);
        let chebi = chebi_names.get(&record.id);
        let is_plausible = |name: &str| {
            name.len() <= MAX_NAME_LEN
                && (chebi.is_some() || used_ids.contains(&record.id) || !name.contains(['(', ',']))
        };
        selected.synonyms.extend(record.synonyms.iter().filter(|it| is_plausible(&it.0)).cloned());
        selected.synonyms.extend(chebi.into_iter().flatten().cloned());
        let is_simple = is_plausible(&record.name) && record.name.len() <= MAX_SHORT_NAME_LEN;
        let has_short_name = selected.synonyms.iter().any(|it| it.0.len() <= MAX_SHORT_NAME_LEN);
        let is_known = chebi.is_some() || used_ids.contains(&record.id);
        (is_known || has_short_name || is_simple).then_some(selected)
    });
    Ok(selected.collect())
}
