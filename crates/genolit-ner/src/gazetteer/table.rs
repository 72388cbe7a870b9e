//! A hash table of fingerprints and a Bloom filter, both read in place from a model's bytes.

use std::ops::Range;

use genolit_core::Blob;
use genolit_maxent::Feature;
use prefetch_index::prefetch_index;

/// An entry has a value in this many low bits, and a fingerprint in the other 20.
const VALUE_BITS: u32 = 12;
const VALUE_MASK: u32 = (1 << VALUE_BITS) - 1;

/// Maps keys to 12-bit values. About one absent key in 100,000 returns another key's value.
#[derive(Clone, Debug)]
pub(super) struct HashTable {
    /// For each bucket, the index after its last entry, as a little-endian `u32`.
    pub(super) bucket_ends: Blob,
    pub(super) entries: Blob,
}

impl HashTable {
    #[cfg(feature = "train")]
    pub(super) fn new(pairs: &[(Feature, u16)]) -> Self {
        const MEAN_BUCKET_LENGTH: usize = 10;
        let bucket_count = pairs.len().div_ceil(MEAN_BUCKET_LENGTH);
        let mut entries = Vec::from_iter(pairs.iter().map(|&(key, value)| {
            let entry = get_fingerprint(key) | (u32::from(value) & VALUE_MASK);
            (scale_hash(key, bucket_count), entry)
        }));
        entries.sort_unstable();
        let bucket_ends = (0..bucket_count)
            .map(|index| entries.partition_point(|&(bucket, _)| bucket <= index) as u32);
        Self {
            bucket_ends: Vec::from_iter(bucket_ends.flat_map(u32::to_le_bytes)).into(),
            entries: Vec::from_iter(entries.iter().flat_map(|entry| entry.1.to_le_bytes())).into(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len() / size_of::<u32>()
    }

    /// Prefetches the buckets of `keys`.
    #[inline]
    pub(super) fn prefetch(&self, keys: impl Iterator<Item = Feature> + Clone) {
        let bucket_ends = self.bucket_ends.as_chunks::<{ size_of::<u32>() }>().0;
        keys.clone()
            .for_each(|key| prefetch_index(bucket_ends, scale_hash(key, bucket_ends.len())));
        let entries = self.entries.as_chunks::<{ size_of::<u32>() }>().0;
        for range in keys.map(|key| self.locate_bucket(key)) {
            prefetch_index(entries, range.start);
            prefetch_index(entries, range.end);
        }
    }

    /// Returns the indices of the entries in the bucket of `key`.
    #[inline]
    fn locate_bucket(&self, key: Feature) -> Range<usize> {
        let bucket_ends = self.bucket_ends.as_chunks().0;
        let get_end = |index| bucket_ends.get(index).map_or(0, |&end| u32::from_le_bytes(end));
        let index = scale_hash(key, bucket_ends.len());
        get_end(index.wrapping_sub(1)) as usize..get_end(index) as usize
    }

    /// Returns the value of `key`, or zero.
    #[inline]
    pub(super) fn get(&self, key: Feature) -> u16 {
        // No built table has a longer bucket, and a forged one must not slow a scan.
        const MAX_BUCKET_LENGTH: usize = 64;
        let range = self.locate_bucket(key);
        let bucket = self.entries.as_chunks().0.get(range).unwrap_or_default();
        let entries = bucket.iter().take(MAX_BUCKET_LENGTH).map(|&entry| u32::from_le_bytes(entry));
        // A minimum has no branch per entry to mispredict.
        let value = entries.fold(u32::MAX, |value, entry| value.min(entry ^ get_fingerprint(key)));
        if value <= VALUE_MASK { value as u16 } else { 0 }
    }
}

/// A Bloom filter that sets two bits of one byte for each key.
#[derive(Clone, Debug)]
pub(super) struct BloomFilter {
    pub(super) bytes: Blob,
}

impl BloomFilter {
    /// Uses four bits for each of the distinct `keys`, for a false-positive rate of about 0.2.
    #[cfg(feature = "train")]
    pub(super) fn new(keys: impl ExactSizeIterator<Item = Feature>) -> Self {
        let byte_count = keys.len().div_ceil(2);
        let mut bytes = vec![0; byte_count];
        keys.for_each(|key| bytes[scale_hash(key, byte_count)] |= get_bit_mask(key));
        Self { bytes: bytes.into() }
    }

    #[inline]
    pub(super) fn prefetch(&self, key: Feature) {
        prefetch_index(&self.bytes, scale_hash(key, self.bytes.len()));
    }

    #[inline]
    pub(super) fn may_contain(&self, key: Feature) -> bool {
        let mask = get_bit_mask(key);
        self.bytes.get(scale_hash(key, self.bytes.len())).is_some_and(|byte| byte & mask == mask)
    }
}

/// Maps the high half of `key` to `0..length`.
#[inline]
fn scale_hash(key: Feature, length: usize) -> usize {
    (((key.bits() >> u32::BITS) * u64::from(length as u32)) >> u32::BITS) as usize
}

#[inline]
fn get_fingerprint(key: Feature) -> u32 {
    key.bits() as u32 & !VALUE_MASK
}

#[inline]
fn get_bit_mask(key: Feature) -> u8 {
    1 << (key.bits() & 7) | 1 << (key.bits() >> 3 & 7)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create_key(number: usize) -> Feature {
        Feature::new("key").with((number, false))
    }

    #[test]
    fn table_returns_stored_values_and_zero_for_absent_keys() {
        let pairs = Vec::from_iter((0..4000).map(|number| (create_key(number), number as u16 + 1)));
        let table = HashTable::new(&pairs);
        assert!(pairs.iter().all(|&(key, value)| table.get(key) == value));
        assert!((4000..8000).all(|number| table.get(create_key(number)) == 0));
        assert_eq!(HashTable::new(&[]).get(create_key(0)), 0);
    }

    #[test]
    fn filter_has_no_false_negatives_and_few_false_positives() {
        let filter = BloomFilter::new((0..4000).map(create_key));
        assert!((0..4000).all(|number| filter.may_contain(create_key(number))));
        assert!(
            (4000..8000).filter(|&number| filter.may_contain(create_key(number))).count() < 1000
        );
    }

    #[test]
    fn random_bytes_cause_no_panic() {
        let mut rng = fastrand::Rng::with_seed(1);
        for number in 0..2000 {
            let [bucket_ends, entries, bytes] = [(); 3].map(|()| {
                let length = rng.usize(..40);
                Blob::from(Vec::from_iter((0..length).map(|_| rng.u8(..3) * rng.u8(..2))))
            });
            assert!(
                u32::from(HashTable { bucket_ends, entries }.get(create_key(number))) <= VALUE_MASK
            );
            BloomFilter { bytes }.may_contain(create_key(number));
        }
    }
}
