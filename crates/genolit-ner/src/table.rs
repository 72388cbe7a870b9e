//! A tagger's feature weights at one byte each, in a hash table that is read where it lies.
//!
//! A feature has one bucket, and a full bucket has kept its strongest features. That prunes the
//! model, and a look-up needs no branch, so the processor waits for many rows at once.

use std::hint::select_unpredictable;

use genolit_core::Blob;
use genolit_maxent::{Feature, Features};
use multiversion::multiversion;
use prefetch_index::prefetch_index;
use serde::{Deserialize, Serialize};
use wide::u32x8;

const LANES: usize = 16;
const SLOTS_PER_BUCKET: usize = 8;
const BUCKET_BYTES: usize = SLOTS_PER_BUCKET * size_of::<Key>();

/// Sums of weights for `LANES` tags. Integers add up the same in any order, cached or not.
pub(crate) type Sums = [i16; LANES];
/// The low half of a feature's hash with its last bit set, since zero marks an empty slot.
type Key = [u8; 4];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Table {
    buckets: u32,
    /// What one unit of a stored weight is worth.
    pub(crate) unit: f32,
    /// The key of each slot, and then the row of each slot. They are stored as a raw section.
    #[serde(skip)]
    pub(crate) bytes: Blob,
}

/// The features of several rows of sums, to be looked up together.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    features: Features,
    /// For each run of features, the row that it counts for and its end.
    runs: Vec<(u32, usize)>,
    /// Work space: the slot and the row of each feature that the table has.
    hits: Vec<(u32, u32)>,
}

impl Batch {
    /// Lets `describe` add features that count for this row.
    #[inline]
    pub(crate) fn add(&mut self, row: usize, describe: impl FnOnce(&mut Features)) {
        describe(&mut self.features);
        self.runs.push((row as u32, self.features.entries().len()));
    }
}

/// Prefetches both ends of the `len` bytes at `start`, which may lie in two cache lines.
#[inline(always)]
fn prefetch_record(bytes: &[u8], start: usize, len: usize) {
    prefetch_index(bytes, start);
    prefetch_index(bytes, start + len - 1);
}

/// How many blocks hold a row of this many tags.
pub(crate) const fn blocks(tags: usize) -> usize {
    tags.div_ceil(LANES)
}

impl Table {
    /// Rounds the rows, which come strongest first, and keeps about `capacity` of them at most.
    #[cfg(feature = "train")]
    pub(crate) fn new(rows: &[(Feature, &[f32])], tags: usize, capacity: usize) -> Self {
        let weights = rows.iter().flat_map(|(_, row)| *row);
        let largest = weights.fold(f32::EPSILON, |largest, weight| largest.max(weight.abs()));
        let buckets = (2 * rows.len()).min(capacity) / SLOTS_PER_BUCKET + 1;
        let mut table = Self {
            buckets: buckets as u32,
            unit: largest / f32::from(i8::MAX),
            bytes: Blob::default(),
        };
        let width = blocks(tags) * LANES;
        let mut keys = vec![Key::default(); table.slots()];
        let mut bytes = vec![0; table.slots() * width];
        for &(feature, row) in rows {
            let (bucket, key) = table.place(feature);
            let mut slots = (bucket * SLOTS_PER_BUCKET..).take(SLOTS_PER_BUCKET);
            if let Some(slot) = slots.find(|&slot| [Key::default(), key].contains(&keys[slot]))
                && keys[slot] != key
            {
                keys[slot] = key;
                for (byte, weight) in bytes[slot * width..].iter_mut().zip(row) {
                    *byte = ((weight / table.unit).round() as i8).cast_unsigned();
                }
            }
        }
        table.bytes = [keys.as_flattened(), &bytes].concat().into();
        table
    }

    pub(crate) fn fits(&self, tags: usize) -> bool {
        let slot_len = (size_of::<Key>() + blocks(tags) * LANES) as u64;
        let len = u64::from(self.buckets) * SLOTS_PER_BUCKET as u64 * slot_len;
        self.buckets > 0 && len == self.bytes.len() as u64 && (0.0..=1.0).contains(&self.unit)
    }

    /// Prefetches the keys that [`Self::add_batch`] compares with the features of `batch`.
    pub(crate) fn prefetch_keys(&self, batch: &Batch) {
        let bytes: &[u8] = &self.bytes;
        for &(feature, _) in batch.features.entries() {
            prefetch_record(bytes, self.place(feature).0 * BUCKET_BYTES, BUCKET_BYTES);
        }
    }

    /// Adds the weights of a batch to `sums`, whose rows are `blocks` wide, and empties the batch.
    pub(crate) fn add_batch(&self, batch: &mut Batch, blocks: usize, sums: &mut [Sums]) {
        add_batch(self, batch, blocks, sums);
    }

    #[inline]
    fn slots(&self) -> usize {
        self.buckets as usize * SLOTS_PER_BUCKET
    }

    #[inline]
    fn place(&self, feature: Feature) -> (usize, Key) {
        let bucket = ((feature.bits() >> u32::BITS) * u64::from(self.buckets)) >> u32::BITS;
        (bucket as usize, (feature.bits() as u32 | 1).to_le_bytes())
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn add_batch(table: &Table, batch: &mut Batch, blocks: usize, sums: &mut [Sums]) {
    // A constant lets the compiler unroll the loops over a row. The built-in model has this one.
    match blocks {
        2 => add_rows(table, batch, 2, sums),
        _ => add_rows(table, batch, blocks, sums),
    }
    batch.features.clear();
    batch.runs.clear();
}

#[inline(always)]
fn add_rows(table: &Table, batch: &mut Batch, blocks: usize, sums: &mut [Sums]) {
    let (entries, row_len) = (batch.features.entries(), blocks * LANES);
    let (keys, weights) = table.bytes.split_at(table.slots() * size_of::<Key>());
    let buckets: &[[Key; SLOTS_PER_BUCKET]] = keys.as_chunks().0.as_chunks().0;
    batch.hits.resize(batch.hits.len().max(entries.len()), (0, 0));
    let (hits, mut hit_count, mut start) = (&mut batch.hits[..], 0, 0);
    for &(row, end) in &batch.runs {
        for &(feature, _) in &entries[start..end] {
            let (bucket, key) = table.place(feature);
            let keys = u32x8::from_array(buckets[bucket].map(u32::from_le_bytes));
            let matches = keys.simd_eq(u32x8::splat(u32::from_le_bytes(key))).to_bitmask();
            let slot = (bucket * SLOTS_PER_BUCKET) as u32 + matches.trailing_zeros();
            let slot = select_unpredictable(matches != 0, slot, 0);
            prefetch_record(weights, slot as usize * row_len, row_len);
            hits[hit_count] = (slot, row);
            hit_count += usize::from(matches != 0);
        }
        start = end;
    }
    let weights = weights.as_chunks::<LANES>().0;
    for &(slot, row) in &hits[..hit_count] {
        let [slot, row] = [slot, row].map(|index| index as usize * blocks);
        for (sums, weights) in sums[row..row + blocks].iter_mut().zip(&weights[slot..slot + blocks])
        {
            add(sums, &std::array::from_fn(|lane| weights[lane].cast_signed().into()));
        }
    }
}

/// A token has too few features to overflow.
#[inline]
pub(crate) fn add(sums: &mut Sums, more: &Sums) {
    *sums = std::array::from_fn(|lane| sums[lane].wrapping_add(more[lane]));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn feature(number: usize) -> Feature {
        Feature::new("feature").with(number)
    }

    #[test]
    fn keeps_the_strongest_rows_to_within_rounding() {
        let mut rng = fastrand::Rng::with_seed(1);
        let weights: Vec<Vec<f32>> =
            (0..4000).map(|_| (0..21).map(|_| rng.f32() * 4.0 - 2.0).collect()).collect();
        let rows: Vec<_> =
            weights.iter().enumerate().map(|(at, it)| (feature(at), &it[..])).collect();
        let table = Table::new(&rows, 21, 1000);
        assert!(table.fits(21) && !table.fits(33));

        let sum = |numbers: std::ops::Range<usize>| {
            let (mut batch, mut sums) = (Batch::default(), [Sums::default(); 2]);
            numbers.for_each(|number| batch.add(0, |it| it.add("feature", number)));
            table.add_batch(&mut batch, 2, &mut sums);
            sums.as_flattened().to_vec()
        };
        for (tag, &sum) in sum(0..40)[..21].iter().enumerate() {
            let exact: f32 = weights[..40].iter().map(|row| row[tag]).sum();
            assert!((f32::from(sum) * table.unit - exact).abs() < 0.15, "tag {tag}");
        }
        assert_eq!(sum(3900..5000), [0; 2 * LANES]);
    }
}
