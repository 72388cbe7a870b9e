//! A fixed hash table for scoring, where most of the time goes to waiting for memory.
//!
//! A key has one bucket, which is one cache line, and a look-up seldom needs a branch. A caller can
//! therefore prefetch the buckets of many keys, and wait for them at once.

use std::hint::select_unpredictable;

use prefetch_index::prefetch_index;
use wide::u32x8;

const SLOT_COUNT: usize = 8;
/// With this many keys to a bucket on average, about one bucket in a hundred is full.
const KEYS_PER_BUCKET: usize = 3;
/// The tag of an empty slot.
const EMPTY: u32 = 0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
struct Bucket<V> {
    /// The low half of each key. The high half chose the bucket.
    tags: [u32; SLOT_COUNT],
    values: [V; SLOT_COUNT],
}

impl<V> Bucket<V> {
    /// Returns the index of the first slot with `tag`, or a number that is no index.
    #[inline(always)]
    fn find_slot(&self, tag: u32) -> usize {
        let matches = u32x8::from_array(self.tags).simd_eq(u32x8::splat(tag));
        matches.to_bitmask().trailing_zeros() as usize
    }
}

/// Maps well-mixed hashes to values of four bytes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BucketMap<V> {
    buckets: Vec<Bucket<V>>,
    /// The entries whose bucket was full or whose tag is `EMPTY`, sorted by key.
    overflow: Vec<(u64, V)>,
}

impl<V: Copy + Default> BucketMap<V> {
    /// A repeated key keeps its first value.
    pub(crate) fn new(entries: impl ExactSizeIterator<Item = (u64, V)>) -> Self {
        let buckets = vec![Bucket::default(); entries.len() / KEYS_PER_BUCKET + 1];
        let mut map = Self { buckets, overflow: Vec::new() };
        for (key, value) in entries {
            let (index, tag) = (map.locate_bucket(key), key as u32);
            let bucket = &mut map.buckets[index];
            let slot = bucket.find_slot(EMPTY);
            if tag != EMPTY && slot < SLOT_COUNT {
                (bucket.tags[slot], bucket.values[slot]) = (tag, value);
            } else {
                map.overflow.push((key, value));
            }
        }
        map.overflow.sort_by_key(|&(key, _)| key);
        map
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, key: u64) {
        prefetch_index(&self.buckets, self.locate_bucket(key));
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: u64) -> Option<&V> {
        let (bucket, tag) = (&self.buckets[self.locate_bucket(key)], key as u32);
        let slot = bucket.find_slot(tag);
        let value = Some(&bucket.values[slot % SLOT_COUNT]);
        let value = select_unpredictable(slot < SLOT_COUNT, value, None);
        match (tag, bucket.tags[SLOT_COUNT - 1]) {
            (EMPTY, _) => self.search_overflow(key),
            (_, EMPTY) => value,
            _ => value.or_else(|| self.search_overflow(key)),
        }
    }

    #[inline(always)]
    fn locate_bucket(&self, key: u64) -> usize {
        (((key >> u32::BITS) * self.buckets.len() as u64) >> u32::BITS) as usize
    }

    #[cold]
    fn search_overflow(&self, key: u64) -> Option<&V> {
        let index = self.overflow.partition_point(|&(other, _)| other < key);
        self.overflow.get(index).filter(|(other, _)| *other == key).map(|(_, value)| value)
    }
}
