//! The amino acids, their spellings and their codons.

use std::fmt;

/// An amino acid, or the stop that ends a protein. It displays as its three-letter code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AminoAcid {
    /// Alanine.
    Ala,
    /// Arginine.
    Arg,
    /// Asparagine.
    Asn,
    /// Aspartic acid.
    Asp,
    /// Cysteine.
    Cys,
    /// Glutamine.
    Gln,
    /// Glutamic acid.
    Glu,
    /// Glycine.
    Gly,
    /// Histidine.
    His,
    /// Isoleucine.
    Ile,
    /// Leucine.
    Leu,
    /// Lysine.
    Lys,
    /// Methionine.
    Met,
    /// Phenylalanine.
    Phe,
    /// Proline.
    Pro,
    /// Serine.
    Ser,
    /// Threonine.
    Thr,
    /// Tryptophan.
    Trp,
    /// Tyrosine.
    Tyr,
    /// Valine.
    Val,
    /// Selenocysteine.
    Sec,
    /// A stop codon.
    Ter,
}

/// Code, letter and names, in the order of the enum.
const SPELLINGS: [(AminoAcid, &str, u8, &[&str]); 22] = [
    (AminoAcid::Ala, "Ala", b'A', &["alanine"]),
    (AminoAcid::Arg, "Arg", b'R', &["arginine"]),
    (AminoAcid::Asn, "Asn", b'N', &["asparagine"]),
    (AminoAcid::Asp, "Asp", b'D', &["aspartic acid", "aspartate", "aspartic"]),
    (AminoAcid::Cys, "Cys", b'C', &["cysteine"]),
    (AminoAcid::Gln, "Gln", b'Q', &["glutamine"]),
    (AminoAcid::Glu, "Glu", b'E', &["glutamic acid", "glutamate", "glutamic"]),
    (AminoAcid::Gly, "Gly", b'G', &["glycine"]),
    (AminoAcid::His, "His", b'H', &["histidine"]),
    (AminoAcid::Ile, "Ile", b'I', &["isoleucine"]),
    (AminoAcid::Leu, "Leu", b'L', &["leucine"]),
    (AminoAcid::Lys, "Lys", b'K', &["lysine"]),
    (AminoAcid::Met, "Met", b'M', &["methionine"]),
    (AminoAcid::Phe, "Phe", b'F', &["phenylalanine"]),
    (AminoAcid::Pro, "Pro", b'P', &["proline"]),
    (AminoAcid::Ser, "Ser", b'S', &["serine"]),
    (AminoAcid::Thr, "Thr", b'T', &["threonine"]),
    (AminoAcid::Trp, "Trp", b'W', &["tryptophan", "tryptophane"]),
    (AminoAcid::Tyr, "Tyr", b'Y', &["tyrosine"]),
    (AminoAcid::Val, "Val", b'V', &["valine"]),
    (AminoAcid::Sec, "Sec", b'U', &["selenocysteine"]),
    (AminoAcid::Ter, "Ter", b'X', &["stop", "termination", "term"]),
];

/// How each code and name begins.
const KEYS: [[u32; 2]; SPELLINGS.len()] = {
    let mut keys = [[0; 2]; SPELLINGS.len()];
    let mut index = 0;
    while index < keys.len() {
        let (_, code, _, names) = SPELLINGS[index];
        keys[index] = [key(code.as_bytes()), key(names[0].as_bytes())];
        index += 1;
    }
    keys
};

/// The first three letters, whatever their case.
const fn key(word: &[u8]) -> u32 {
    u32::from_le_bytes([word[0], word[1], word[2], 0]) | u32::from_le_bytes(*b"    ")
}

/// The standard genetic code, with the bases of each position in the order T, C, A, G.
const GENETIC_CODE: &[u8; 64] = b"FFLLSSSSYYXXCCXWLLLLPPPPHHQQRRRRIIIMTTTTNNKKSSRRVVVVAAAADDEEGGGG";
/// Each base of a codon is one base-4 digit of its index in [`GENETIC_CODE`].
const DIGIT_VALUES: [usize; 3] = [16, 4, 1];

/// The amino acid of each ASCII byte. U is left out.
const ACID_BY_LETTER: [Option<AminoAcid>; 128] = {
    let (mut acids, mut index) = ([None; _], 0);
    while index < SPELLINGS.len() {
        acids[SPELLINGS[index].2 as usize] = Some(SPELLINGS[index].0);
        index += 1;
    }
    acids[b'U' as usize] = None;
    acids
};

/// For each amino acid, a bit for each of its indices in [`GENETIC_CODE`].
const CODON_MASKS: [u64; SPELLINGS.len()] = {
    let (mut masks, mut codon) = ([0; _], 0);
    while codon < GENETIC_CODE.len() {
        masks[ACID_BY_LETTER[GENETIC_CODE[codon] as usize].unwrap() as usize] |= 1 << codon;
        codon += 1;
    }
    masks
};

/// Returns the index of each one in `bits`, in ascending order.
fn list_set_bits(mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let index = bits.lowest_one()?;
        bits &= bits - 1;
        Some(index as usize)
    })
}

/// Returns the first of `values` if all are equal.
fn find_only_value<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    values.next().filter(|first| values.all(|value| value == *first))
}

impl AminoAcid {
    /// Its three-letter code.
    pub fn code(self) -> &'static str {
        SPELLINGS[self as usize].1
    }

    /// Its one-letter code; X for a stop.
    pub fn letter(self) -> char {
        SPELLINGS[self as usize].2.into()
    }

    pub(crate) fn names(self) -> &'static [&'static str] {
        SPELLINGS[self as usize].3
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        SPELLINGS.iter().map(|spelling| spelling.0)
    }

    /// Those whose code or name begins with these three letters, in any case.
    pub(crate) fn beginning(letters: [u8; 3]) -> impl Iterator<Item = Self> {
        let expected = key(&letters);
        let is_match = |&[code, name]: &[u32; 2]| (code == expected) | (name == expected);
        let indices = KEYS.iter().rfold(0, |bits, keys| bits << 1 | u64::from(is_match(keys)));
        list_set_bits(indices).map(|index| SPELLINGS[index].0)
    }

    /// Leaves out U, which in papers is uracil.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        *ACID_BY_LETTER.get(letter as usize)?
    }

    /// Whether a codon for it becomes one for `new` by this change of the base at index 0, 1 or 2.
    pub(crate) fn can_become(self, new: Self, index: usize, from: char, to: char) -> bool {
        let find_base = |base| "TCAG".find(base);
        let Some((from, to)) = find_base(from).zip(find_base(to)) else { return false };
        let digit_value = DIGIT_VALUES[index];
        self.list_codons().filter(|codon| codon / digit_value % 4 == from).any(|codon| {
            char::from(GENETIC_CODE[codon - from * digit_value + to * digit_value]) == new.letter()
        })
    }

    /// Returns the indices of its codons in the genetic code.
    fn list_codons(self) -> impl Iterator<Item = usize> + Clone {
        list_set_bits(CODON_MASKS[self as usize])
    }

    /// Returns the base that all its codons have at `index` 0, 1 or 2.
    pub(crate) fn find_shared_base(self, index: usize) -> Option<char> {
        let digits = self.list_codons().map(|codon| codon / DIGIT_VALUES[index] % 4);
        find_only_value(digits).map(|digit| b"TCAG"[digit].into())
    }

    /// Returns what the first `len` bases of any of its codons encode when the remaining bases are
    /// those of any codon of `other`, if that is always the same.
    pub(crate) fn join_codons(self, other: Self, len: usize) -> Option<Self> {
        let tail_size = 4 * DIGIT_VALUES[len];
        let codons = self.list_codons().flat_map(|head| {
            other.list_codons().map(move |tail| head - head % tail_size + tail % tail_size)
        });
        Self::from_letter(find_only_value(codons.map(|codon| GENETIC_CODE[codon]))?.into())
    }

    pub(crate) fn from_codon(codon: &str) -> Option<Self> {
        let [first, second, third] = <[u8; 3]>::try_from(codon.as_bytes()).ok()?;
        let index = |base| b"TCAG".iter().position(|&known| known == base);
        Self::from_letter(
            GENETIC_CODE[index(first)? * 16 + index(second)? * 4 + index(third)?].into(),
        )
    }
}

impl fmt::Display for AminoAcid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}
