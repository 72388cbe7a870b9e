//! Maps between a transcript's `c.` positions and the positions on its chromosome.

use std::ops::RangeInclusive;

use crate::{Bases, Coordinates, Location, NucleotideEdit, NucleotideVariant, Origin, Position};

/// The exon structure of a coding transcript.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transcript {
    /// 1 on the forward strand and -1 on the reverse strand. A chromosome position times this is an
    /// oriented position, which increases along the transcript.
    direction: i64,
    /// The first and last oriented position of each exon, in transcript order.
    exons: Vec<(i64, i64)>,
    /// The indices of the first and last coding base in the spliced transcript.
    cds: (i64, i64),
}

impl Transcript {
    /// Creates a transcript from 1-based chromosome positions. `cds` includes the stop codon.
    /// Returns `None` unless `exons` are ascending and disjoint and contain both ends of `cds`.
    pub fn new(
        exons: impl IntoIterator<Item = RangeInclusive<u32>>,
        cds: RangeInclusive<u32>,
        is_reverse: bool,
    ) -> Option<Self> {
        let direction = if is_reverse { -1 } else { 1 };
        let orient = |range: RangeInclusive<u32>| {
            let (start, end) = (i64::from(*range.start()), i64::from(*range.end()));
            if is_reverse { (-end, -start) } else { (start, end) }
        };
        let mut exons = Vec::from_iter(exons.into_iter().map(orient));
        if is_reverse {
            exons.reverse();
        }
        let (cds_start, cds_end) = orient(cds);
        let is_valid = cds_start <= cds_end
            && exons.iter().all(|(start, end)| start <= end)
            && exons.is_sorted_by(|left, right| left.1 < right.0);
        let transcript = is_valid.then_some(Self { direction, exons, cds: (0, 0) })?;
        let cds = (transcript.find_index(cds_start)?, transcript.find_index(cds_end)?);
        Some(Self { cds, ..transcript })
    }

    /// Returns the length of the coding sequence, including the stop codon.
    pub fn cds_len(&self) -> i64 {
        self.cds.1 - self.cds.0 + 1
    }

    /// Whether the transcript is on the reverse strand of its chromosome.
    pub fn is_reverse(&self) -> bool {
        self.direction < 0
    }

    /// Returns the coding `c.` numbers of the exon that contains the coding base `number`.
    pub(crate) fn find_coding_exon(&self, number: i64) -> Option<RangeInclusive<i64>> {
        let mut exons = self.list_exons().map(|(first_index, (start, end))| {
            let first = first_index - self.cds.0 + 1;
            first.max(1)..=(first + end - start).min(self.cds_len())
        });
        exons.find(|exon| exon.contains(&number))
    }

    /// Returns the `c.` position that lies `offset` bases from the start, or if negative from the end,
    /// of the 1-based `intron`.
    pub fn locate_in_intron(&self, intron: i64, offset: i64) -> Option<Position> {
        let index = usize::try_from(intron).ok()?.checked_sub(1)?;
        let [left, right] = self.exons.array_windows().nth(index)?;
        let anchor = if offset > 0 { left.1 } else { right.0 };
        let oriented =
            anchor.checked_add(offset).filter(|it| (left.1 + 1..right.0).contains(it))?;
        Some(self.map_from_chromosome(u32::try_from(oriented * self.direction).ok()?))
    }

    /// Returns the chromosome position of a `c.` position. Returns `None` for a number beyond the
    /// coding sequence, and for an intron offset that does not count from an exon boundary.
    pub fn map_to_chromosome(&self, position: Position) -> Option<i64> {
        let Position { origin, number, offset } = position;
        let index = match origin {
            Origin::Start if number < 0 => self.cds.0.checked_add(number)?,
            Origin::Start if (1..=self.cds_len()).contains(&number) => self.cds.0 + number - 1,
            Origin::Stop if number > 0 => self.cds.1.checked_add(number)?,
            _ => return None,
        };
        let mut exons = self.list_exons();
        let (first_index, (start, _)) = exons
            .find(|&(first_index, (start, end))| index <= first_index + end - start)
            .or_else(|| self.list_exons().last())?;
        let anchor = start.checked_add(index.checked_sub(first_index)?)?;
        let oriented = anchor.checked_add(offset)?;
        let is_in_adjacent_intron = |[left, right]: &[(i64, i64); 2]| {
            anchor == if offset > 0 { left.1 } else { right.0 }
                && (left.1 + 1..right.0).contains(&oriented)
        };
        let is_valid = offset == 0 || self.exons.array_windows().any(is_in_adjacent_intron);
        oriented.checked_mul(self.direction).filter(|&position| is_valid && position > 0)
    }

    /// Returns the `c.` position of a chromosome position. An intronic one counts from the nearer
    /// exon, or from the upstream exon at equal distance.
    pub fn map_from_chromosome(&self, position: u32) -> Position {
        let oriented = i64::from(position) * self.direction;
        let clamped = self.list_exons().map(|(first_index, (start, end))| {
            let anchor = oriented.clamp(start, end);
            (first_index + anchor - start, oriented - anchor)
        });
        let (index, offset) = clamped.min_by_key(|(_, offset)| offset.abs()).unwrap_or_default();
        let is_intronic = self.exons.first().is_some_and(|first| first.0 < oriented)
            && self.exons.last().is_some_and(|last| oriented < last.1);
        let (index, offset) = if is_intronic { (index, offset) } else { (index + offset, 0) };
        let (origin, number) = match index {
            _ if index < self.cds.0 => (Origin::Start, index - self.cds.0),
            _ if index > self.cds.1 => (Origin::Stop, index - self.cds.1),
            _ => (Origin::Start, index - self.cds.0 + 1),
        };
        Position { origin, number, offset }
    }

    /// Converts a `c.` variant to a `g.` variant on the forward strand. It is not shifted to the
    /// 3′ end of a repeat, which needs the nucleotide sequence.
    pub fn convert_to_genomic(&self, variant: &NucleotideVariant) -> Option<NucleotideVariant> {
        let map = |position| self.map_to_chromosome(position).map(Position::new);
        self.convert(variant, Coordinates::Genomic, map)
    }

    /// Converts a `g.` variant on the forward strand to a `c.` variant.
    pub fn convert_to_coding(&self, variant: &NucleotideVariant) -> Option<NucleotideVariant> {
        self.convert(variant, Coordinates::Coding, |position| {
            let number = u32::try_from(position.number).ok()?;
            (position == Position::new(position.number)).then(|| self.map_from_chromosome(number))
        })
    }

    fn convert(
        &self,
        variant: &NucleotideVariant,
        coordinates: Coordinates,
        map: impl Fn(Position) -> Option<Position>,
    ) -> Option<NucleotideVariant> {
        use NucleotideEdit::*;
        let is_reverse = self.is_reverse();
        let location = match variant.location {
            Location::Point(position) => Location::Point(map(position)?),
            Location::Range(first, last) if is_reverse => Location::Range(map(last)?, map(first)?),
            Location::Range(first, last) => Location::Range(map(first)?, map(last)?),
            Location::Uncertain(_) => return None,
        };
        let orient_base = |base| if is_reverse { complement_base(base) } else { base };
        let orient_bases = |bases: &Bases| match bases {
            Bases::Known(bases) if is_reverse => Bases::Known(reverse_complement(bases)),
            _ => bases.clone(),
        };
        let edit = match &variant.edit {
            &Substitution { old, new } => {
                Substitution { old: orient_base(old), new: orient_base(new) }
            }
            Insertion(bases) => Insertion(orient_bases(bases)),
            DeletionInsertion(bases) => DeletionInsertion(orient_bases(bases)),
            edit @ (Deletion | Duplication | Inversion | Unchanged) => edit.clone(),
            _ => return None,
        };
        Some(NucleotideVariant { coordinates: Some(coordinates), location, edit })
    }

    /// Returns each exon with the index of its first base in the spliced transcript.
    fn list_exons(&self) -> impl Iterator<Item = (i64, (i64, i64))> {
        self.exons.iter().scan(0, |next_index, &(start, end)| {
            let first_index = std::mem::replace(next_index, *next_index + end - start + 1);
            Some((first_index, (start, end)))
        })
    }

    fn find_index(&self, oriented: i64) -> Option<i64> {
        self.list_exons().find_map(|(first_index, (start, end))| {
            (start..=end).contains(&oriented).then_some(first_index + oriented - start)
        })
    }
}

pub(crate) fn complement_base(base: char) -> char {
    match base {
        'A' => 'T',
        'C' => 'G',
        'G' => 'C',
        'T' => 'A',
        _ => base,
    }
}

pub(crate) fn reverse_complement(bases: &str) -> String {
    bases.chars().rev().map(complement_base).collect()
}
