//! Keeps the genes and variants of a pathogen apart from those of its host. Papers on infections
//! name patients throughout, so the species model takes every gene for a human one. All of this can
//! be tuned.

use std::cell::OnceCell;
use std::sync::LazyLock;

use genolit_core::{Document, Mention};
use rustc_hash::FxHashSet;

use super::mentions::{MODEL_ORGANISMS, SpeciesMentions};
use crate::ids::{UNKNOWN_TAXON, is_default_taxon};
use crate::names::Name;
use crate::text::spans::get_text;
use crate::text::stems::{stem_token, stem_word};
use crate::text::word_lists::PATHOGEN_CUES;

/// Retroviral proteins that papers capitalize like rodent genes.
const VIRAL_PROTEINS: [&str; 8] = ["Env", "Gag", "Nef", "Pol", "Rev", "Tat", "Vif", "Vpr"];

/// Parts of the names of viral vectors, which carry their hosts' genes: "AAV SCN1A".
const VECTOR_NAMES: [&str; 5] = ["AAV", "deno", "entivir", "etrovir", "aculovir"];

static CUE_STEMS: LazyLock<FxHashSet<u64>> =
    LazyLock::new(|| PATHOGEN_CUES.words().map(stem_word).collect());

/// Whether `doc` has a word that implies a pathogen.
pub(crate) fn discusses_pathogen(doc: &Document) -> bool {
    let mut stems = doc.tokens().iter().map(|&token| stem_token(doc.text(), token));
    stems.any(|stem| CUE_STEMS.contains(&stem))
}

/// Returns the taxon of the pathogen whose gene `name` denotes, which is [`UNKNOWN_TAXON`] if no
/// species mention shows it. Either the pathogen is written before the name's first mention, or the
/// name is spelled as a microbial gene.
/// `has_cue` caches [`discusses_pathogen`].
pub(crate) fn find_pathogen_taxon(
    species: &SpeciesMentions,
    name: &Name,
    mentions: &[Mention],
    has_cue: &OnceCell<bool>,
) -> Option<u32> {
    let is_pathogen = |&taxon: &u32| !is_default_taxon(taxon) && !MODEL_ORGANISMS.contains(&taxon);
    let mut spans = name.select_mentions(mentions).map(|mention| mention.span);
    let stated = species.find_stated_taxa(spans.clone().next()?).last();
    let taxon = match stated {
        None if spans.all(|span| is_microbial_symbol(get_text(species.doc, span))) => {
            Some(species.taxa().find(is_pathogen).unwrap_or(UNKNOWN_TAXON))
        }
        _ => stated.filter(|taxon| is_pathogen(taxon) && !is_vector(species, *taxon)),
    };
    taxon.filter(|_| *has_cue.get_or_init(|| discusses_pathogen(species.doc)))
}

fn is_vector(species: &SpeciesMentions, taxon: u32) -> bool {
    let mention = species.mentions.iter().find(|mention| mention.taxon == taxon);
    let name = mention.map_or("", |mention| get_text(species.doc, mention.span));
    VECTOR_NAMES.iter().any(|part| name.contains(part))
}

/// Whether `name` is spelled like "dhfr", "gyrA", "mdr1" or "Tat".
fn is_microbial_symbol(name: &str) -> bool {
    let suffix = name.trim_start_matches(|letter: char| letter.is_ascii_lowercase());
    (3..=4).contains(&(name.len() - suffix.len()))
        && matches!(suffix.as_bytes(), [] | [b'A'..=b'Z' | b'1'..=b'9'])
        || VIRAL_PROTEINS.contains(&name)
}
