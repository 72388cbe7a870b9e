//! Arrays that are read in place from a section of a model file.
//!
//! An index out of range gives a default value, so a forged file cannot cause a panic.

use std::ops::Range;

use genolit_core::Blob;

/// An array of little-endian `u32` values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PackedIntegers(pub(crate) Blob);

impl PackedIntegers {
    pub(crate) fn len(&self) -> usize {
        self.0.len() / size_of::<u32>()
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> u32 {
        self.0.as_chunks().0.get(index).map_or(0, |bytes| u32::from_le_bytes(*bytes))
    }

    /// Returns the range of item `index`, in an array of cumulative lengths.
    #[inline]
    pub(crate) fn get_range(&self, index: usize) -> Range<usize> {
        self.get(index.wrapping_sub(1)) as usize..self.get(index) as usize
    }

    pub(crate) fn iter_range(&self, range: Range<usize>) -> impl Iterator<Item = u32> {
        let chunks = self.0.as_chunks().0.get(range).unwrap_or_default();
        chunks.iter().map(|bytes| u32::from_le_bytes(*bytes))
    }

    /// Returns a hash set of `hashes`, with linear probing. Zero marks an empty slot.
    pub(crate) fn from_hashes(mut hashes: Vec<u32>) -> Self {
        hashes.sort_unstable();
        let mut slots = vec![0; hashes.len() * 3 / 2 + 1];
        for hash in hashes {
            let mut indices = list_probes(hash, slots.len());
            let index = indices.find(|&index| slots[index] == 0).expect("a slot is empty");
            slots[index] = hash;
        }
        slots.into_iter().collect()
    }

    /// Returns whether `hash` is in the result of [`Self::from_hashes`].
    pub(crate) fn contains_hash(&self, hash: u32) -> bool {
        let slots = list_probes(hash, self.len()).map(|index| self.get(index));
        slots.take_while(|&slot| slot != 0).any(|slot| slot == hash)
    }
}

fn list_probes(hash: u32, slot_count: usize) -> impl Iterator<Item = usize> {
    let start = (hash as usize).checked_rem(slot_count).unwrap_or(0);
    (start..slot_count).chain(0..start)
}

impl FromIterator<u32> for PackedIntegers {
    fn from_iter<I: IntoIterator<Item = u32>>(values: I) -> Self {
        Self(Vec::from_iter(values.into_iter().flat_map(u32::to_le_bytes)).into())
    }
}

/// An array of strings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PackedStrings {
    pub(crate) text: Blob,
    pub(crate) ends: PackedIntegers,
}

impl PackedStrings {
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn get(&self, index: usize) -> &str {
        let bytes = self.text.get(self.ends.get_range(index)).unwrap_or_default();
        str::from_utf8(bytes).unwrap_or_default()
    }

    /// Returns the index of the first string for which `is_before` is false, by binary search.
    pub(crate) fn partition_point(&self, is_before: impl Fn(&str) -> bool) -> usize {
        let ends = self.ends.0.as_chunks::<4>().0;
        ends.partition_point(|end| is_before(self.get(ends.element_offset(end).unwrap_or(0))))
    }
}

impl<S: AsRef<str>> FromIterator<S> for PackedStrings {
    fn from_iter<I: IntoIterator<Item = S>>(strings: I) -> Self {
        let mut text = Vec::new();
        let ends = PackedIntegers::from_iter(strings.into_iter().map(|string| {
            text.extend_from_slice(string.as_ref().as_bytes());
            text.len() as u32
        }));
        Self { text: text.into(), ends }
    }
}

/// An array of lists of indices.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PackedLists {
    pub(crate) items: PackedIntegers,
    pub(crate) ends: PackedIntegers,
}

impl PackedLists {
    pub(crate) fn get(&self, index: usize) -> impl Iterator<Item = usize> {
        self.items.iter_range(self.ends.get_range(index)).map(|item| item as usize)
    }

    /// Treats the lists as the edges of a graph, and returns the nodes that `start` leads to,
    /// breadth first. It stops once it has `limit` of them.
    pub(crate) fn list_reachable(&self, start: usize, limit: usize) -> Vec<usize> {
        let (mut reached, mut visited_count) = (Vec::with_capacity(16), 0);
        reached.push(start);
        while let Some(&node) = reached.get(visited_count).filter(|_| reached.len() <= limit) {
            for next in self.get(node) {
                if !reached.contains(&next) {
                    reached.push(next);
                }
            }
            visited_count += 1;
        }
        reached.remove(0);
        reached
    }
}

impl<L: IntoIterator<Item = u32>> FromIterator<L> for PackedLists {
    fn from_iter<I: IntoIterator<Item = L>>(lists: I) -> Self {
        let mut items = Vec::new();
        let ends = PackedIntegers::from_iter(lists.into_iter().map(|list| {
            items.extend(list);
            items.len() as u32
        }));
        Self { items: items.into_iter().collect(), ends }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_item_and_nothing_out_of_range() {
        let strings = PackedStrings::from_iter(["a", "", "bé"]);
        assert_eq!([0, 1, 2, 3].map(|index| strings.get(index)), ["a", "", "bé", ""]);
        let forged = PackedStrings { ends: [3, 99].into_iter().collect(), ..strings };
        assert_eq!([0, 1].map(|index| forged.get(index)), ["", ""]);
    }

    #[test]
    fn a_cycle_does_not_repeat_a_reachable_node() {
        let lists = PackedLists::from_iter([vec![1, 2], vec![2], vec![0]]);
        assert_eq!(lists.list_reachable(0, usize::MAX), [1, 2]);
    }
}
