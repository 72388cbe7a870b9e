//! Merges Mondo, the Disease Ontology and the NCI Thesaurus, and aligns them with MeSH, so that
//! each disease is one entry.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::Result;
use genolit::Kind;
use genolit::lexicon::{Case, Record, Role};

use super::sources::{get_key, read_records, read_table};
use crate::workshop::Workshop;

/// Returns the ontology terms, and nameless records with their further synonyms. Gives the diseases
/// in `mesh` the ids of their equivalent terms.
pub fn read_ontology(
    workshop: &Workshop,
    mesh: &mut [Record],
) -> Result<(Vec<Record>, Vec<Record>)> {
    let [mondo, doid] = ["mondo.obo.gz", "doid.obo.gz"].map(|name| read_records(workshop, name));
    let mut terms = merge_ontologies(mondo?, doid?);
    for id in terms.iter_mut().flat_map(|term| &mut term.xrefs) {
        *id = id.replace("OMIM:PS", "OMIMPS:");
    }
    let additions = apply_scopes(workshop, &mut terms)?;
    align_by_name(&mut terms, mesh);
    let citing = index_by_xref(&terms);
    for record in mesh {
        record.xrefs.extend(citing.get(record.id.as_str()).map(|&id| id.to_owned()));
    }
    Ok((terms, additions))
}

/// Gives each Disease Ontology term the id of its Mondo equivalent, so that the two compile to one.
fn merge_ontologies(mut mondo: Vec<Record>, mut doid: Vec<Record>) -> Vec<Record> {
    let mut mondo_id = index_by_xref(&mondo);
    // Of several Mondo terms that cite one term, the one that shares its name is the equivalent.
    let keys = HashMap::<_, _>::from_iter(doid.iter().map(|it| (it.id.clone(), get_key(&it.name))));
    for term in &mondo {
        let has_name =
            |id: &&String| keys.get(*id).is_some_and(|key| get_key(&term.name).starts_with(key));
        mondo_id
            .extend(term.xrefs.iter().filter(has_name).map(|id| (id.as_str(), term.id.as_str())));
    }
    for term in &mut doid {
        if let Some(&id) = mondo_id.get(term.id.as_str()) {
            term.id = id.to_owned();
            term.parents.clear();
        }
        for parent in &mut term.parents {
            *parent = mondo_id.get(parent.as_str()).copied().unwrap_or(parent).to_owned();
        }
    }
    mondo.append(&mut doid);
    mondo
}

/// For each cross-reference, the id of the first record that has it.
fn index_by_xref(records: &[Record]) -> HashMap<&str, &str> {
    let pairs = records.iter().flat_map(|it| it.xrefs.iter().map(|xref| (&**xref, &*it.id)));
    pairs.rev().collect()
}

/// Sets the roles of the synonyms of `terms` from their scopes, and returns all scoped names.
fn apply_scopes(workshop: &Workshop, terms: &mut [Record]) -> Result<Vec<Record>> {
    let rows = read_table(workshop, "vocabularies/disease-names.tsv.gz")?;
    let by_xref = index_by_xref(terms);
    let by_name: HashMap<String, &str> =
        terms.iter().rev().map(|term| (get_key(&term.name), term.id.as_str())).collect();
    // A concept of the NCI Thesaurus that no term cites is the term with its name.
    let thesaurus_ids: HashMap<&str, &str> = rows
        .iter()
        .filter(|[id, _, scope]| id.starts_with("NCIT:") && scope == "NAME")
        .filter_map(|[id, name, _]| Some((id.as_str(), *by_name.get(&get_key(name))?)))
        .collect();
    let mut names_by_id: BTreeMap<String, Vec<(String, Role)>> = BTreeMap::new();
    for [id, name, scope] in &rows {
        let term_id = by_xref.get(id.as_str()).or_else(|| thesaurus_ids.get(id.as_str()));
        let term_id = term_id.copied().unwrap_or(id);
        let role = if scope == "EXACT" || scope == "NAME" { Role::Synonym } else { Role::Related };
        // A broad synonym names a class that holds other diseases too.
        if scope != "BROAD" && !term_id.starts_with("NCIT:") {
            names_by_id.entry(term_id.to_owned()).or_default().push((name.clone(), role));
        }
    }
    let broad = rows.iter().filter(|[.., scope]| scope == "BROAD");
    let broad_keys = BTreeSet::from_iter(broad.map(|[id, name, _]| {
        (by_xref.get(id.as_str()).copied().unwrap_or(id).to_owned(), get_key(name))
    }));
    for term in terms {
        let scoped = names_by_id.get(&term.id).map_or(&[][..], Vec::as_slice);
        let scoped = Vec::from_iter(scoped.iter().map(|(name, role)| (get_key(name), *role)));
        for (name, role) in &mut term.synonyms {
            let key = get_key(name);
            let roles = scoped.iter().filter(|(other, _)| *other == key).map(|&(_, role)| role);
            let is_broad = broad_keys.contains(&(term.id.clone(), key.clone()));
            *role = roles.min().unwrap_or(if is_broad { Role::Related } else { *role });
        }
    }
    let records = names_by_id.into_iter().map(|(id, synonyms)| {
        let mut record = Record::new(id, Kind::Disease, "");
        record.synonyms = synonyms;
        record
    });
    Ok(records.collect())
}

/// Aligns the `terms` that cite no MeSH entry. A term and an uncited entry are equivalent if they
/// share an exact name, and neither shares one with a third. An entry that only lists the preferred
/// name of a term is its broader heading, and becomes its first parent.
fn align_by_name(terms: &mut [Record], mesh: &[Record]) {
    let mut mesh_by_key: HashMap<String, Vec<(&str, Role)>> = HashMap::new();
    for record in mesh.iter().filter(|record| record.kind == Kind::Disease) {
        for (key, role) in list_phrase_keys(record) {
            mesh_by_key.entry(key).or_default().push((&record.id, role));
        }
    }
    let mesh_ids = BTreeSet::from_iter(mesh.iter().map(|record| record.id.as_str()));
    let (mut cited, mut aligned) = (BTreeSet::new(), BTreeSet::new());
    for term in &*terms {
        for &id in term.xrefs.iter().filter_map(|id| mesh_ids.get(id.as_str())) {
            cited.insert(id);
            aligned.insert(term.id.clone());
        }
    }
    // A pair's strength is the number of its shared names' sides that are preferred names.
    let mut pairs: BTreeMap<(String, &str), u8> = BTreeMap::new();
    for term in terms.iter().filter(|term| !aligned.contains(&term.id)) {
        for (key, role) in list_phrase_keys(term).filter(|&(_, role)| role != Role::Related) {
            for &(id, mesh_role) in mesh_by_key.get(&key).into_iter().flatten() {
                let strength = [role, mesh_role].map(|it| u8::from(it == Role::Preferred));
                // A descriptor's synonym may be that of a subtype.
                let min_strength = u8::from(id.starts_with("MESH:D"));
                let strength = strength[0] + strength[1];
                if mesh_role != Role::Related && !cited.contains(id) && strength >= min_strength {
                    let best = pairs.entry((term.id.clone(), id)).or_default();
                    *best = strength.max(*best);
                }
            }
        }
    }
    let mut strengths: HashMap<&str, Vec<u8>> = HashMap::new();
    for ((term_id, mesh_id), &strength) in &pairs {
        for id in [term_id.as_str(), mesh_id] {
            strengths.entry(id).or_default().push(strength);
        }
    }
    let is_best = |id: &str, strength: u8| {
        strengths[id].iter().filter(|&&other| other >= strength).count() == 1
    };
    let equivalents: HashMap<&str, &str> = pairs
        .iter()
        .filter(|&((term, mesh), &strength)| is_best(term, strength) && is_best(mesh, strength))
        .map(|((term_id, mesh_id), _)| (term_id.as_str(), *mesh_id))
        .collect();
    for term in terms.iter_mut().filter(|term| !aligned.contains(&term.id)) {
        if let Some(&id) = equivalents.get(term.id.as_str()) {
            term.xrefs.push(id.to_owned());
        } else if let Some(&(id, _)) =
            mesh_by_key.get(&get_key(&term.name)).and_then(|it| it.first())
        {
            term.parents.insert(0, id.to_owned());
        }
    }
}

/// Returns the key and role of each name of `record` that is not an acronym.
fn list_phrase_keys(record: &Record) -> impl Iterator<Item = (String, Role)> {
    let synonyms = record.synonyms.iter().map(|(name, role)| (name, *role));
    let names = [(&record.name, Role::Preferred)].into_iter().chain(synonyms);
    let phrases = names.filter(|(name, _)| Case::of(name) != Case::Upper || name.contains(' '));
    phrases.map(|(name, role)| (get_key(name), role))
}
