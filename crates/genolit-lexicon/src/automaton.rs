//! A checked reader of the transducers that the `fst` crate builds.
//!
//! That crate's own reader panics on forged bytes, and checking a whole index first would undo the
//! gain of loading it in place. Here a step that makes no sense just finds nothing. Values must
//! ascend with their keys, which lets a key be recovered from its value.

use genolit_core::Blob;
use prefetch_index::prefetch_index;
use wide::u8x16;

/// The bytes that a node can name within its first byte, in the format's order.
const COMMON_INPUTS: &[u8; 63] = b"te/oasripcnw.hlm-du012g=:bf3y5&_4v9678k%?xCDASFIBEjPTzRNM+LOqHG";
/// A node with more transitions than this has a table from input to transition.
const MAX_UNINDEXED: usize = 32;
const INDEX_LEN: usize = 256;
/// The root's address and a checksum end the bytes.
const FOOTER_LEN: usize = 12;

/// Where a walk stands, with the sum of the outputs on its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct State {
    pub address: u32,
    pub value: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Automaton {
    bytes: Blob,
    root: State,
}

impl Automaton {
    pub fn new(bytes: Blob) -> Option<Self> {
        let footer = bytes.last_chunk::<FOOTER_LEN>()?;
        let address = u32::try_from(u64::from_le_bytes(*footer.first_chunk()?)).ok()?;
        Some(Self { bytes, root: State { address, value: 0 } })
    }

    pub fn bytes(&self) -> &Blob {
        &self.bytes
    }

    pub fn root(&self) -> State {
        self.root
    }

    pub fn get(&self, key: &[u8]) -> Option<u32> {
        self.value(self.walk(self.root, key)?)
    }

    pub fn walk(&self, from: State, input: &[u8]) -> Option<State> {
        input.iter().try_fold(from, |state, &byte| {
            let node = Node::read(&self.bytes, state)?;
            node.follow(node.find(byte)?)
        })
    }

    /// Prefetches the node of `state`.
    #[inline]
    pub fn prefetch(&self, state: State) {
        prefetch_index(&self.bytes, state.address as usize);
    }

    /// The value of the key that ends here, if one does.
    pub fn value(&self, state: State) -> Option<u32> {
        let is_final = state.address == 0 || self.bytes.get(state.address as usize)? >> 6 == 0b01;
        is_final.then_some(state.value)
    }

    /// The bytes with which a walk can go on from here.
    pub fn next_inputs(&self, state: State) -> &[u8] {
        Node::read(&self.bytes, state).map_or(&[], |node| node.get_inputs())
    }

    /// Appends the last key whose value is at most `value`, and returns that key's value.
    pub fn key_at(&self, value: u32, key: &mut Vec<u8>) -> u32 {
        let mut state = self.root;
        // Addresses only descend, so this ends even in a forged file.
        while let Some((input, next)) = self.last_step_within(state, value) {
            key.push(input);
            state = next;
        }
        state.value
    }

    fn last_step_within(&self, state: State, limit: u32) -> Option<(u8, State)> {
        let node = Node::read(&self.bytes, state)?;
        let (mut low, mut high) = (0, node.len);
        while low < high {
            let middle = (low + high) / 2;
            if node.value_after(middle)? <= limit { low = middle + 1 } else { high = middle }
        }
        let transition = low.checked_sub(1)?;
        Some((node.input(transition)?, node.follow(transition)?))
    }
}

/// A node is written backward from its address. Each of its arrays has the last transition first.
struct Node<'a> {
    bytes: &'a [u8],
    value: u32,
    len: usize,
    /// The input of a node with one transition, if its first byte names it.
    common_input: &'a [u8],
    /// The addresses of its arrays. The index, if there is one, follows the inputs.
    inputs: usize,
    distances: usize,
    outputs: usize,
    distance_width: usize,
    output_width: usize,
    /// The address of its lowest byte, from which distances count.
    start: usize,
}

impl<'a> Node<'a> {
    #[inline(always)]
    fn read(bytes: &'a [u8], state: State) -> Option<Self> {
        let mut offset = state.address as usize;
        let head = *bytes.get(offset).filter(|_| offset != 0)?;
        // An offset that wraps around is out of range for every later read.
        let mut take = |len: usize| {
            offset = offset.wrapping_sub(len);
            offset
        };
        let (shape, low_bits) = (head >> 6, usize::from(head & 0b11_1111));
        let (len, common_input, inputs, widths);
        if shape >= 0b10 {
            (len, common_input) = (1, &COMMON_INPUTS[low_bits.saturating_sub(1)..low_bits]);
            inputs = take(usize::from(low_bits == 0));
            widths = if shape == 0b11 { 0 } else { *bytes.get(take(1))? };
        } else {
            len = match low_bits {
                0 => {
                    bytes.get(take(1)).map(|&count| if count == 1 { 256 } else { count.into() })?
                }
                _ => low_bits,
            };
            (common_input, widths) = (&[], *bytes.get(take(1))?);
            inputs = take(len + if len > MAX_UNINDEXED { INDEX_LEN } else { 0 });
        }
        let (distance_width, output_width) = (usize::from(widths >> 4), usize::from(widths & 0xF));
        let distances = take(len * distance_width);
        let outputs = take(len * output_width);
        let start = take(if shape == 0b01 { output_width } else { 0 });
        (start <= state.address as usize).then_some(Self {
            bytes,
            value: state.value,
            len,
            common_input,
            inputs,
            distances,
            outputs,
            distance_width,
            output_width,
            start,
        })
    }

    #[inline(always)]
    fn get_inputs(&self) -> &'a [u8] {
        match self.common_input {
            [] => self.bytes.get(self.inputs..self.inputs + self.len).unwrap_or_default(),
            input => input,
        }
    }

    #[inline(always)]
    fn find(&self, byte: u8) -> Option<usize> {
        if let [input] = self.common_input {
            return (*input == byte).then_some(0);
        }
        if self.len > MAX_UNINDEXED {
            let transition = *self.bytes.get(self.inputs + self.len + usize::from(byte))?;
            return Some(usize::from(transition)).filter(|&transition| transition < self.len);
        }
        // The footer lets every node's inputs be read in whole vectors.
        let compare = |offset: usize| {
            let inputs = *self.bytes.get(self.inputs + offset..)?.first_chunk()?;
            Some(u8x16::from_array(inputs).simd_eq(u8x16::splat(byte)).to_bitmask() << offset)
        };
        let matches = compare(0)? | if self.len > 16 { compare(16)? } else { 0 };
        self.len.checked_sub(matches.trailing_zeros() as usize + 1)
    }

    fn input(&self, transition: usize) -> Option<u8> {
        self.get_inputs().iter().nth_back(transition).copied()
    }

    #[inline(always)]
    fn follow(&self, transition: usize) -> Option<State> {
        let address = match self.number(self.distances, self.distance_width, transition)? {
            // The shortest kind of node leads to the one written just before it.
            _ if self.distance_width == 0 => self.start.checked_sub(1)?,
            0 => 0,
            distance => self.start.checked_sub(distance as usize)?,
        };
        Some(State { address: address as u32, value: self.value_after(transition)? })
    }

    #[inline(always)]
    fn value_after(&self, transition: usize) -> Option<u32> {
        self.value.checked_add(self.number(self.outputs, self.output_width, transition)?)
    }

    /// Returns the number of `transition` in the array at the address `array`.
    #[inline(always)]
    fn number(&self, array: usize, width: usize, transition: usize) -> Option<u32> {
        let bytes = self.bytes.get(array + (self.len - 1 - transition) * width..)?;
        let mask = (1_u64 << (8 * width.min(size_of::<u32>()))) - 1;
        Some(u32::from_le_bytes(*bytes.first_chunk()?) & mask as u32)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn random_key(rng: &mut fastrand::Rng) -> Vec<u8> {
        let alphabet = if rng.bool() { b'a'..=b'd' } else { 0..=u8::MAX };
        (0..rng.usize(1..7)).map(|_| rng.u8(alphabet.clone())).collect()
    }

    fn random_map(rng: &mut fastrand::Rng, len: usize) -> fst::Map<Vec<u8>> {
        let keys: BTreeSet<_> = (0..len).map(|_| random_key(rng)).collect();
        fst::Map::from_iter(keys.iter().zip((0..).step_by(37))).unwrap()
    }

    #[test]
    fn agrees_with_the_fst_crate() {
        let mut rng = fastrand::Rng::with_seed(1);
        for len in [0, 1, 20, 9000] {
            let map = random_map(&mut rng, len);
            let ours = Automaton::new(map.as_fst().to_vec().into()).unwrap();
            for (key, value) in map.stream().into_byte_vec() {
                let mut found = Vec::new();
                assert_eq!(ours.get(&key), Some(value as u32));
                assert_eq!(ours.key_at(value as u32 + 1, &mut found), value as u32);
                assert_eq!(found, key);
            }
            for key in (0..2000).map(|_| random_key(&mut rng)) {
                assert_eq!(ours.get(&key).map(u64::from), map.get(&key));
            }
        }
    }
}
