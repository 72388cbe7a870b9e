//! A table of counts by hash, which is read in place. The byte layout is part of stored models.

use std::sync::{Arc, OnceLock};

use genolit_core::Blob;
use genolit_maxent::Feature;

const COUNT_BITS: u32 = u16::BITS;
/// The high bits of a hash that select a block of the index.
const BLOCK_BITS: u32 = 16;
/// No built table has a longer block, and a forged one must not slow a look-up.
const MAX_BLOCK_LEN: usize = 4096;

#[derive(Clone, Debug, Default)]
pub(crate) struct CountTable {
    /// Little-endian `u64` rows in ascending order: the high 48 bits of a hash, then its count.
    pub bytes: Blob,
    index: Arc<OnceLock<Vec<Block>>>,
}

/// The rows whose hashes share their high `BLOCK_BITS`.
#[derive(Clone, Copy, Debug, Default)]
struct Block {
    start: u32,
    /// One bit for each value of the next bits of a hash, set if a row has it. Most hashes that are
    /// looked up are absent, and this spares them reading the rows.
    filter: u32,
}

/// Returns the index of the block of `hash`, and its bit in that block's filter.
fn locate_bit(hash: u64) -> (usize, u32) {
    let prefix = hash >> (u64::BITS - BLOCK_BITS - u32::BITS.ilog2());
    ((prefix / u64::from(u32::BITS)) as usize, 1 << (prefix % u64::from(u32::BITS)))
}

impl CountTable {
    pub fn new(bytes: Blob) -> Self {
        Self { bytes, index: Arc::default() }
    }

    pub fn get(&self, hash: Feature) -> u16 {
        let (block_index, bit) = locate_bit(hash.bits());
        let block = self.index.get_or_init(|| self.build_index())[block_index];
        if block.filter & bit == 0 {
            return 0;
        }
        let rows = self.bytes.as_chunks().0[block.start as usize..].iter().take(MAX_BLOCK_LEN);
        let get_prefix = |bits: u64| bits >> COUNT_BITS;
        let mut rows = rows.map(|&row| u64::from_le_bytes(row));
        let row = rows.find(|&row| get_prefix(row) >= get_prefix(hash.bits()));
        row.filter(|&row| get_prefix(row) == get_prefix(hash.bits())).map_or(0, |row| row as u16)
    }

    fn build_index(&self) -> Vec<Block> {
        let mut blocks = vec![Block::default(); 1 << BLOCK_BITS];
        for (row_index, &row) in self.bytes.as_chunks().0.iter().enumerate().rev() {
            let (block_index, bit) = locate_bit(u64::from_le_bytes(row));
            let filter = blocks[block_index].filter | bit;
            blocks[block_index] = Block { start: row_index as u32, filter };
        }
        blocks
    }

    /// Returns a table that also has `counts`, whose hashes are not yet in this one.
    pub fn extend(&self, counts: impl IntoIterator<Item = (Feature, u16)>) -> Self {
        let pack = |(hash, count): (Feature, u16)| {
            hash.bits() >> COUNT_BITS << COUNT_BITS | u64::from(count)
        };
        let existing = self.bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes);
        let mut rows = Vec::from_iter(existing.chain(counts.into_iter().map(pack)));
        rows.sort_unstable();
        Self::new(Vec::from_iter(rows.into_iter().flat_map(u64::to_le_bytes)).into())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn matches_an_ordered_map() {
        let mut rng = fastrand::Rng::with_seed(1);
        let get_hash = |index: usize| Feature::new("event").with(index);
        let mut generate = |indices: std::ops::Range<usize>| {
            BTreeMap::from_iter(indices.step_by(3).map(|index| (get_hash(index), rng.u16(..))))
        };
        let (mut expected, mut added) = (generate(0..600), generate(600..900));
        let table = CountTable::default().extend(expected.clone()).extend(added.clone());
        expected.append(&mut added);
        for hash in (0..1000).map(get_hash) {
            assert_eq!(table.get(hash), expected.get(&hash).copied().unwrap_or(0));
        }
    }
}
