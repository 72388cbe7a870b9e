//! Joins the mentions with one variant id into one concept.

use genolit_core::{IdSource, Link, Mention};
use rustc_hash::{FxHashMap, FxHashSet};

use super::groups::Group;
use super::naming::format_allele_curie;
use crate::Reference;

pub(super) fn find_rs_id(mention: &Mention) -> Option<&str> {
    mention.ids().find(|id| id.starts_with("dbSNP:"))
}

/// Gives the mentions with one variant id the same link, or else the same local id.
///
/// Relations name a concept by its link's id. So an allele that its rs number alone does not denote
/// has its HGVS name there, and the rs number as an equivalent. If it has no certain HGVS name, it
/// has the rs number unless another allele in the document does.
pub(super) fn join_concepts(reference: &Reference, groups: &[Group], mentions: &mut [Mention]) {
    let groups = groups.iter().filter_map(|group| Some((group.combination.id.as_ref()?, group)));
    let (mut stated_ids, mut rs_ids) = (FxHashSet::default(), FxHashMap::default());
    for (id, group) in groups.clone() {
        let mention = group.find_representative(mentions);
        if let Some(rs_id) = find_rs_id(mention) {
            rs_ids.entry(id).or_insert_with(|| rs_id.to_owned());
            if mention.variant.as_ref().is_some_and(|v| v.id_source == Some(IdSource::Text)) {
                stated_ids.insert(rs_id.to_owned());
            }
        }
    }
    // The default allele claims its rs number first.
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|(_, group)| !is_default_allele(group));
    let (mut owners, mut local_ids) = (FxHashMap::default(), FxHashMap::default());
    for (id, group) in groups {
        let entry = group.combination.entry.as_ref().map(|(_, entry)| entry);
        let first = group.find_representative(mentions);
        if !first.links.is_empty() && find_rs_id(first).is_none() {
            continue;
        }
        let looked_up = || Some(format!("dbSNP:rs{}", entry?.rs_number?));
        let rs_id = find_rs_id(first).map(str::to_owned).or_else(|| rs_ids.get(id).cloned());
        let link = rs_id.or_else(looked_up).and_then(|rs_id| {
            rs_ids.entry(id).or_insert_with(|| rs_id.clone());
            let mut claim_rs_id = || *owners.entry(rs_id.clone()).or_insert(id) == id;
            if is_default_allele(group) && claim_rs_id() {
                return Some(Link::new(rs_id));
            }
            let gene = entry.and_then(|entry| reference.sequences().get_gene(entry.gene_id));
            let gene = gene.or_else(|| reference.find_gene(group.gene_id.as_ref()?));
            match gene.and_then(|gene| format_allele_curie(gene, id, entry)) {
                Some(curie) => Some(Link { equivalents: vec![rs_id], ..Link::new(curie) }),
                None => claim_rs_id().then(|| Link::new(rs_id)),
            }
        });
        let Some(link) = link else {
            let local_id = local_ids.entry(id).or_insert_with(|| first.local_id.clone());
            set_local_id(group, local_id.get_or_insert_with(|| id.clone()), mentions);
            continue;
        };
        let is_stated = stated_ids.contains(link.equivalents.first().unwrap_or(&link.id));
        let source = if is_stated { IdSource::Text } else { IdSource::Lookup };
        for &(index, _) in &group.members {
            let mention = &mut mentions[index];
            (mention.links, mention.local_id) = (vec![link.clone()], None);
            mention.variant.get_or_insert_default().id_source = Some(source);
        }
    }
}

/// Whether the rs number of `group`, if it has one, denotes this allele by itself.
fn is_default_allele(group: &Group) -> bool {
    group.combination.entry.as_ref().is_none_or(|(_, entry)| entry.is_default)
}

/// Replaces the links of the mentions in `group` with `local_id`. An rs number keeps its link.
fn set_local_id(group: &Group, local_id: &str, mentions: &mut [Mention]) {
    for &(index, description) in &group.members {
        if description.is_none_or(|it| group.descriptions[it].get_rs_number().is_none()) {
            let mention = &mut mentions[index];
            (mention.links, mention.local_id) = (Vec::new(), Some(local_id.to_owned()));
            mention.variant.get_or_insert_default().id_source = None;
        }
    }
}
