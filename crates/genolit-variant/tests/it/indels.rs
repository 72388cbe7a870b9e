//! The 3′ rule and the translation of indels on invented genes, against their nucleotide sequences.

use genolit_variant::{GeneRecord, ProteinStatus, Sequences, Variant, parse};

/// Each amino acid of the invented proteins, with its codons. Few letters make repeats frequent.
const CODONS: [(char, &[&str]); 5] = [
    ('K', &["AAA", "AAG"]),
    ('N', &["AAT", "AAC"]),
    ('E', &["GAA", "GAG"]),
    ('M', &["ATG"]),
    ('R', &["AGA", "AGG", "CGA", "CGC", "CGG", "CGT"]),
];
const RESIDUE_COUNT: usize = 30;

fn translate(dna: &str) -> String {
    let find_acid = |codon: &[u8]| {
        let row = CODONS.iter().find(|row| row.1.iter().any(|known| known.as_bytes() == codon));
        row.map_or('?', |row| row.0)
    };
    dna.as_bytes().chunks(3).map(find_acid).collect()
}

/// Calls `check` with the coding sequence and the table of each of 300 random genes with the id 1.
fn for_each_gene(mut check: impl FnMut(&str, &Sequences, &mut fastrand::Rng)) {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..300 {
        let dna = String::from_iter((0..RESIDUE_COUNT).map(|_| {
            let (_, codons) = CODONS[rng.usize(..CODONS.len())];
            codons[rng.usize(..codons.len())]
        }));
        let proteins = vec![(ProteinStatus::Exact, translate(&dna))];
        let gene = GeneRecord { id: 1, proteins, ..GeneRecord::default() };
        check(&dna, &Sequences::compile(vec![gene]), &mut rng);
    }
}

/// Applies the deletion, duplication or insertion `variant` to `sequence`, from its printed name.
fn apply_indel(sequence: &str, variant: &Variant) -> String {
    let name = variant.change().unwrap();
    let numbers = name.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok());
    let numbers: Vec<usize> = numbers.collect();
    let (first, last) = (numbers[0], numbers[numbers.len() - 1]);
    match name.split_once("ins") {
        Some((_, bases)) => [&sequence[..first], bases, &sequence[first..]].concat(),
        None if name.ends_with("del") => [&sequence[..first - 1], &sequence[last..]].concat(),
        None => [&sequence[..last], &sequence[first - 1..]].concat(),
    }
}

#[test]
fn a_shifted_dna_indel_gives_the_same_sequence() {
    let mut shifted_count = 0;
    for_each_gene(|dna, sequences, rng| {
        let gene = sequences.get_gene(1).unwrap();
        let (first, len) = (rng.usize(10..60), rng.usize(1..5));
        let (last, bases) = (first + len, &dna[first..first + len]);
        let names = ["del", "dup"].map(|edit| format!("c.{first}_{last}{edit}"));
        for name in names.into_iter().chain([format!("c.{first}_{}ins{bases}", first + 1)]) {
            let variant = parse(&name).unwrap();
            let shifted = gene.shift_indel(&variant);
            assert_eq!(apply_indel(dna, &shifted), apply_indel(dna, &variant), "{name} {dna}");
            assert_eq!(gene.shift_indel(&shifted), shifted);
            shifted_count += usize::from(shifted != variant);
        }
    });
    assert!(shifted_count > 200, "{shifted_count}");
}

#[test]
fn an_in_frame_indel_translates_to_the_last_equivalent_residues() {
    let mut translated_count = 0;
    for_each_gene(|dna, sequences, rng| {
        let (gene, protein) = (sequences.get_gene(1).unwrap(), translate(dna));
        let first = rng.usize(10..50);
        for edit in ["del", "dup"] {
            let name = format!("c.{first}_{}{edit}", first + 3 * rng.usize(1..3) - 1);
            let variant = parse(&name).unwrap();
            let Variant::Nucleotide(change) = &variant else { panic!("{name}") };
            let Some(effect) = gene.translate(change).pop() else { continue };
            let (first, last) = (effect.first, effect.last.unwrap_or(effect.first));
            let [start, next] = [first.position - 1, last.position].map(|index| index as usize);
            assert_ne!(protein.as_bytes()[start], protein.as_bytes()[next], "{name} {dna}");
            let actual = apply_indel(&protein, &Variant::Protein(effect));
            assert_eq!(actual, translate(&apply_indel(dna, &variant)), "{name} {dna}");
            translated_count += 1;
        }
    });
    assert!(translated_count > 200, "{translated_count}");
}

#[test]
fn an_indel_is_not_shifted_into_the_next_exon() {
    let sequences = Sequences::compile(vec![GeneRecord {
        id: 1,
        bounds: [1, 200],
        cds: [1, 109],
        exons: vec![1..=9, 101..=200],
        proteins: vec![(ProteinStatus::Exact, "MMMMM".into())],
        ..GeneRecord::default()
    }]);
    let shifted = sequences.get_gene(1).unwrap().shift_indel(&parse("c.4_6del").unwrap());
    assert_eq!(shifted.to_string(), "c.7_9del");
}
