//! Coordinate mapping on random transcripts, against a base-by-base oracle.

use std::ops::RangeInclusive;

use genolit_variant::{Origin, Position, Transcript, Variant, parse};

/// The number of bases beyond each end of a transcript that are mapped.
const FLANK_LEN: u32 = 20;

struct RandomTranscript {
    exons: Vec<RangeInclusive<u32>>,
    cds: RangeInclusive<u32>,
    is_reverse: bool,
}

impl RandomTranscript {
    fn generate(rng: &mut fastrand::Rng, is_reverse: bool) -> Self {
        let mut end = 100;
        let exons = Vec::from_iter((0..rng.usize(1..6)).map(|_| {
            let start = end + rng.u32(2..15);
            end = start + rng.u32(0..12);
            start..=end
        }));
        let bases = Vec::from_iter(exons.iter().cloned().flatten());
        let [left, right] = [(); 2].map(|()| bases[rng.usize(..bases.len())]);
        Self { exons, cds: left.min(right)..=left.max(right), is_reverse }
    }

    fn build(&self) -> Transcript {
        Transcript::new(self.exons.clone(), self.cds.clone(), self.is_reverse).unwrap()
    }

    /// Numbers each base by walking along the transcript, and each intron from both its ends.
    fn number_bases(&self) -> Vec<(u32, Position)> {
        let (first, last) = (*self.exons[0].start(), *self.exons[self.exons.len() - 1].end());
        let mut bases = Vec::from_iter(first - FLANK_LEN..=last + FLANK_LEN);
        if self.is_reverse {
            bases.reverse();
        }
        let is_intronic = |base: &u32| {
            (first..=last).contains(base) && !self.exons.iter().any(|exon| exon.contains(base))
        };
        let spliced = Vec::from_iter(bases.iter().copied().filter(|base| !is_intronic(base)));
        let utr_len = spliced.iter().take_while(|base| !self.cds.contains(base)).count() as i64;
        let cds_len = spliced.iter().filter(|base| self.cds.contains(base)).count() as i64;
        let numbered = Vec::from_iter((-utr_len..).zip(spliced).map(|(index, base)| {
            let (origin, number) = match index {
                ..0 => (Origin::Start, index),
                _ if index < cds_len => (Origin::Start, index + 1),
                _ => (Origin::Stop, index - cds_len + 1),
            };
            (base, Position { origin, number, offset: 0 })
        }));
        let mut all = numbered.clone();
        for &[(left, upstream), (right, downstream)] in numbered.array_windows() {
            for base in left.min(right) + 1..left.max(right) {
                let (after, before) = (base.abs_diff(left).into(), i64::from(base.abs_diff(right)));
                all.push(match after <= before {
                    true => (base, Position { offset: after, ..upstream }),
                    false => (base, Position { offset: -before, ..downstream }),
                });
            }
        }
        all
    }
}

fn for_each_transcript(mut check: impl FnMut(&RandomTranscript, &mut fastrand::Rng)) {
    let mut rng = fastrand::Rng::with_seed(11);
    for is_reverse in [false, true].repeat(200) {
        check(&RandomTranscript::generate(&mut rng, is_reverse), &mut rng);
    }
}

#[test]
fn positions_map_as_the_oracle_numbers_them_on_both_strands() {
    for_each_transcript(|random, _| {
        let transcript = random.build();
        for (base, position) in random.number_bases() {
            assert_eq!(transcript.map_from_chromosome(base), position, "{transcript:?}");
            assert_eq!(transcript.map_to_chromosome(position), Some(base.into()), "{position}");
        }
    });
}

#[test]
fn an_offset_maps_only_from_an_exon_boundary_into_its_intron() {
    for_each_transcript(|random, _| {
        let (transcript, bases) = (random.build(), random.number_bases());
        for &(_, position) in bases.iter().filter(|(_, position)| position.offset == 0) {
            for offset in [-1, 1] {
                let intronic = Position { offset, ..position };
                let Some(base) = transcript.map_to_chromosome(intronic) else {
                    assert!(bases.iter().all(|&(_, known)| known != intronic), "{intronic}");
                    continue;
                };
                assert!(bases.iter().any(|known| base == known.0.into() && known.1.offset != 0));
            }
            assert_eq!(transcript.map_to_chromosome(Position { offset: 99, ..position }), None);
        }
        assert_eq!(transcript.map_to_chromosome(Position::new(transcript.cds_len() + 1)), None);
    });
}

#[test]
fn variants_round_trip_through_the_chromosome_on_both_strands() {
    for_each_transcript(|random, rng| {
        let (transcript, start) = (random.build(), rng.u32(100..160));
        let (next, end) = (start + 1, start + rng.u32(1..9));
        for name in [
            format!("g.{start}A>C"),
            format!("g.{start}_{end}del"),
            format!("g.{start}_{end}dup"),
            format!("g.{start}_{next}insAAC"),
            format!("g.{start}_{end}delinsGTT"),
        ] {
            let Some(Variant::Nucleotide(genomic)) = parse(&name) else { panic!("{name}") };
            let coding = transcript.convert_to_coding(&genomic).unwrap();
            assert!(Variant::Nucleotide(coding.clone()).hgvs().is_some(), "{name}: {coding}");
            assert_eq!(transcript.convert_to_genomic(&coding), Some(genomic));
        }
    });
}

#[test]
fn the_reverse_strand_has_complemented_bases_and_ascending_ranges() {
    let transcript = Transcript::new([101..=110, 201..=210], 105..=206, true).unwrap();
    for (coding, genomic) in [
        ("c.1A>G", "206T>C"),
        ("c.6+2T>C", "199A>G"),
        ("c.-2_3del", "204_208del"),
        ("c.7_8insAAC", "109_110insGTT"),
        ("c.*1G>T", "104C>A"),
    ] {
        let Some(Variant::Nucleotide(variant)) = parse(coding) else { panic!("{coding}") };
        assert_eq!(transcript.convert_to_genomic(&variant).unwrap().to_string(), genomic);
    }
}

#[test]
fn an_inconsistent_exon_structure_is_rejected() {
    assert_eq!(Transcript::new([1..=10, 10..=20], 2..=15, false), None);
    assert_eq!(Transcript::new([1..=10, 21..=30], 2..=15, true), None);
    assert_eq!(Transcript::new([], 2..=15, false), None);
}
