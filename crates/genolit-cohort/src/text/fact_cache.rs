//! Keeps a document's facts from the recognition of mentions until the extraction of relations.

use std::sync::{Arc, Mutex, PoisonError};

use genolit_core::{Document, Mention};

use crate::text::chunks::{Chunk, collect_entity_chunks};
use crate::text::facts::{Fact, extract_facts};
use crate::text::gazetteer::Gazetteer;

/// All that a document's facts depend on, besides its text.
struct CacheKey {
    /// Their `mention` is their own index, because later stages insert mentions.
    chunks: Vec<Chunk>,
    gazetteer: Arc<Gazetteer>,
    /// The counts of tokens and sentences, which change with the tokenizer.
    counts: [usize; 2],
}

#[derive(Default)]
struct FactCache(Mutex<Option<(CacheKey, Arc<[Fact]>)>>);

/// Returns the facts of `doc`. An existing argument of theirs is an index into the second list,
/// which has indices into `mentions`.
pub(crate) fn get_facts(
    doc: &Document,
    mentions: &[Mention],
    gazetteer: &Arc<Gazetteer>,
) -> (Arc<[Fact]>, Vec<usize>) {
    let mut chunks = collect_entity_chunks(mentions);
    let mention_indices =
        chunks.iter_mut().zip(0..).filter_map(|(chunk, index)| chunk.mention.replace(index));
    let mention_indices = mention_indices.collect();
    let counts = [doc.tokens().len(), doc.sentences().len()];
    let cache = doc.memoized(|_| FactCache::default());
    let mut entry = cache.0.lock().unwrap_or_else(PoisonError::into_inner);
    let is_valid = |key: &CacheKey| {
        key.chunks == chunks && key.counts == counts && Arc::ptr_eq(&key.gazetteer, gazetteer)
    };
    // The second reader is the last one, so it empties the cache.
    if let Some((_, facts)) = entry.take().filter(|(key, _)| is_valid(key)) {
        return (facts, mention_indices);
    }
    let facts = Arc::<[Fact]>::from(extract_facts(doc, &chunks, gazetteer));
    let key = CacheKey { chunks, gazetteer: Arc::clone(gazetteer), counts };
    *entry = (!facts.is_empty()).then(|| (key, Arc::clone(&facts)));
    (facts, mention_indices)
}
