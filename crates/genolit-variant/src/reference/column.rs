//! Bit-packed arrays that are read in place from a model file's sections.
//!
//! Reads are total: an index out of bounds gives 0 or an empty string, so a forged file gives wrong
//! values but no panic.

use std::ops::Range;

use genolit_core::{Blob, ModelError, ModelFile};

/// The bit width, and then the length as a little-endian `u32`.
const HEADER_LEN: usize = 5;
/// Trailing zeros, so that every value can be read with one 8-byte load.
const PADDING_LEN: usize = 8;

/// An array of `u32`, each stored in as many bits as the maximum needs.
#[derive(Clone, Debug, Default)]
pub(super) struct Column {
    bytes: Blob,
    bit_width: usize,
    len: usize,
}

impl Column {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn get(&self, index: usize) -> u32 {
        if index >= self.len {
            return 0;
        }
        let bit = index * self.bit_width;
        let word = self.bytes.get(HEADER_LEN + bit / 8..).and_then(<[u8]>::first_chunk);
        let word = word.map_or(0, |&word| u64::from_le_bytes(word));
        (word >> (bit % 8) & ((1 << self.bit_width) - 1)) as u32
    }

    pub fn get_index(&self, index: usize) -> usize {
        self.get(index) as usize
    }

    /// For a column of offsets into an array of length `target_len`, returns row `index`'s range.
    pub fn get_range(&self, index: usize, target_len: usize) -> Range<usize> {
        let end = self.get_index(index + 1).min(target_len);
        self.get_index(index).min(end)..end
    }

    /// For a column that is sorted by `get_key`, returns the indices whose key equals `key`.
    pub fn find_range<K: Ord>(&self, key: K, get_key: impl Fn(u32) -> K) -> Range<usize> {
        let start = find_partition_point(self.len, |index| get_key(self.get(index)) < key);
        let count = (start..self.len).take_while(|&index| get_key(self.get(index)) == key).count();
        start..start + count
    }

    /// Returns the cumulative sums of `lens`, starting with 0.
    pub fn from_lens(lens: impl Iterator<Item = usize>) -> Self {
        let ends = lens.scan(0, |end, len| {
            *end += len as u32;
            Some(*end)
        });
        std::iter::once(0).chain(ends).collect()
    }

    fn decode(bytes: Blob) -> Result<Self, ModelError> {
        let invalid = || ModelError::Invalid("a column's header does not match its length".into());
        let &[bit_width, len @ ..] = bytes.first_chunk::<HEADER_LEN>().ok_or_else(invalid)?;
        let (bit_width, len) = (usize::from(bit_width), u32::from_le_bytes(len) as usize);
        let is_valid = (1..=32).contains(&bit_width)
            && len.checked_mul(bit_width).map(compute_byte_len) == Some(bytes.len());
        is_valid.then_some(Self { bytes, bit_width, len }).ok_or_else(invalid)
    }
}

fn compute_byte_len(bit_count: usize) -> usize {
    HEADER_LEN + bit_count.div_ceil(8) + PADDING_LEN
}

impl FromIterator<u32> for Column {
    fn from_iter<I: IntoIterator<Item = u32>>(values: I) -> Self {
        let values = Vec::from_iter(values);
        let bit_width = values.iter().fold(1, |bits, value| bits | value).ilog2() as usize + 1;
        let mut bytes = vec![0; compute_byte_len(values.len() * bit_width)];
        bytes[0] = bit_width as u8;
        bytes[1..HEADER_LEN].copy_from_slice(&(values.len() as u32).to_le_bytes());
        for (index, &value) in values.iter().enumerate() {
            let bit = index * bit_width;
            let shifted = (u64::from(value) << (bit % 8)).to_le_bytes();
            let target = bytes[HEADER_LEN + bit / 8..].iter_mut();
            target.zip(shifted).for_each(|(byte, bits)| *byte |= bits);
        }
        Self { bytes: bytes.into(), bit_width, len: values.len() }
    }
}

/// An array of strings.
#[derive(Clone, Debug, Default)]
pub(super) struct StringColumn {
    offsets: Column,
    text: Blob,
}

impl StringColumn {
    pub fn new(strings: &[&str]) -> Self {
        let offsets = Column::from_lens(strings.iter().map(|string| string.len()));
        Self { offsets, text: strings.concat().into_bytes().into() }
    }

    pub fn get(&self, index: usize) -> &str {
        str::from_utf8(self.get_bytes(index)).unwrap_or_default()
    }

    /// For a sorted column, returns the index of `string`.
    pub fn find(&self, string: &str) -> Option<usize> {
        let (len, bytes) = (self.offsets.len().saturating_sub(1), string.as_bytes());
        let index = find_partition_point(len, |index| self.get_bytes(index) < bytes);
        (index < len && self.get_bytes(index) == bytes).then_some(index)
    }

    fn get_bytes(&self, index: usize) -> &[u8] {
        &self.text[self.offsets.get_range(index, self.text.len())]
    }
}

fn find_partition_point(len: usize, is_before: impl Fn(usize) -> bool) -> usize {
    let (mut low, mut high) = (0, len);
    while low < high {
        let middle = low.midpoint(high);
        if is_before(middle) { low = middle + 1 } else { high = middle }
    }
    low
}

/// The columns of a model file, in the order of its sections.
pub(super) struct Layout<'a> {
    pub strings: Vec<&'a mut StringColumn>,
    pub numbers: Vec<&'a mut Column>,
}

impl Layout<'_> {
    pub fn encode(self) -> Result<ModelFile, ModelError> {
        let strings = self.strings.iter().flat_map(|column| [&column.offsets.bytes, &column.text]);
        let sections = strings.chain(self.numbers.iter().map(|column| &column.bytes));
        Ok(sections.cloned().fold(ModelFile::new(&())?, ModelFile::with_section))
    }

    /// Fills the columns from `file`.
    pub fn decode(self, file: &ModelFile) -> Result<(), ModelError> {
        let first_number_section = 2 * self.strings.len();
        for (index, column) in self.strings.into_iter().enumerate() {
            column.offsets = Column::decode(file.section(2 * index)?)?;
            column.text = file.section(2 * index + 1)?;
        }
        for (index, column) in (first_number_section..).zip(self.numbers) {
            *column = Column::decode(file.section(index)?)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_round_trip_at_every_bit_width() {
        let mut rng = fastrand::Rng::with_seed(1);
        for shift in 0..32 {
            let values = Vec::from_iter((0..rng.usize(..70)).map(|_| rng.u32(..) >> shift));
            let column = Column::decode(Column::from_iter(values.clone()).bytes).unwrap();
            assert_eq!(Vec::from_iter((0..column.len()).map(|index| column.get(index))), values);
            assert_eq!(column.get(values.len()), 0);
        }
    }

    #[test]
    fn a_forged_length_is_rejected() {
        let mut bytes = Column::from_iter([1, 2, 3]).bytes.to_vec();
        bytes[3] = 9;
        assert!(Column::decode(bytes.into()).is_err());
    }
}
