//! Single names and their normal forms.

use genolit_variant::{
    AminoAcid, Bases, Coordinates, Location, NucleotideEdit, NucleotideVariant, Origin, Position,
    ProteinEdit, ProteinVariant, Residue, Variant, parse,
};

/// Each line holds a normal form and then other spellings of it, all separated by `|`.
fn assert_spellings(table: &str, normal_form: fn(&Variant) -> Option<String>) {
    for line in table.trim().lines() {
        let spellings: Vec<_> = line.split('|').map(str::trim).collect();
        for spelling in &spellings {
            let found = parse(spelling).as_ref().and_then(normal_form);
            assert_eq!(found.as_deref(), Some(spellings[0]), "{spelling}");
        }
    }
}

#[test]
fn nucleotide_changes_print_as_hgvs() {
    let table = "
        c.743G>A | c. 743G > A | c.743G-->A | c.743 G→A | c.G743A | c743G>A | c.743G/A | c.743g>a
        c.350C>T | NM_000249.4:c.350C>T | C to T transition at cDNA position 350
        c.-366A>G | c.−366A>G
        c.*469C>A | c. *469 C>A
        c.463-6T>G | c.463 – 6T > G
        m.3243A>G
        n.78A>G
        r.76a>u | r.76A>T
        g.32386323delinsGA | g.32386323delTinsGA | g.32386323T>GA
        c.1100_1102dup | c.1100_1102dupGTT | c.1100-1102dup | c.1100dupGTT
        c.6696_6697del | c.6696-7delTC | c.6696delTC | c.6696_6697delTA | c.6696_6697del2
        c.300-200del | c.300-200delA
        c.370_371insA | c.370-371insA
        c.27_28insN[12] | c.27_28ins12 | c.27_28 ins 12 bp
        c.5_9inv
        c.52CAG[23]
        c.123= | c.123G=
        c.(4071+1_4072-1)_(5154+1_?)del";
    assert_spellings(table, Variant::hgvs);
}

#[test]
fn protein_changes_print_as_hgvs() {
    let table = "
        p.Val600Glu | V600E | p.V600E | p. V600E | p.(Val600Glu) | val600glu | Val 600 Glu | Val(600)Glu
        p.Val600Glu | Val600-->Glu | Val-600----Glu | valine 600 to glutamic acid | p.V600>E | 600V/E
        p.Glu6Val | glutamic acid to valine at codon 6 | codon 6, GAG-->GTG | Glu6 was replaced by Val
        p.Arg553Ter | R553X | R553* | Arg553stop | p.Arg553TerfsTer1 | Arg 553 to stop
        p.Leu54= | Leu54Leu | L54L
        p.Met1?
        p.Phe508del | ΔF508 | delta F508 | F508del | delPhe508 | p.508delF | deletion of Phe508
        p.Gly204_Lys247del | p.G204_K247del | Gly204-Lys247del
        p.Ser560dup
        p.Ala110_Ala111insGlyVal | A110_A111insGV
        p.Lys101_Thr103delinsAsn | p.K101_T103>N | K101_T103delinsN
        p.Arg97ProfsTer23 | p.R97PfsX23 | p.Arg97Profs*23 | Arg97Profs X23
        p.Arg97fs | R97fs | p.R97fsX23 | p.Arg97Profs
        p.Ile327ArgfsTer? | p.Ile327Argfs*?
        p.Ter110GlnextTer17 | p.*110Qext*17
        p.Met1ext-5 | p.Met1extMet-5
        p.Gln18[23]";
    assert_spellings(table, Variant::hgvs);
}

#[test]
fn what_hgvs_cannot_say_has_a_change_only() {
    let table = "
        185_186del | 185delAG | 185 del AG | del185AG
        5382insC
        677C>T | C677T | 677 C-->T | 677C/T | 677 (C>T) | cytosine to thymine at nucleotide 677
        -308G>A | G-308A | G(-308)A | -308G/A | −308 G > A | G to A at position -308
        IVS9+2T>C | IVS9 + 2 T-->C | IVS-IX+2(t-c) | intron 9, +2T>C | c.IVS9+2T>C | T to C at position +2 of intron 9
        3849+10000C>T | 3849 + 10kb C > T
        CYP2C19*2 | CYP2C19 *2
        HLA-B*57:01";
    assert_spellings(table, Variant::change);
    for spelling in table.trim().split(['|', '\n']) {
        assert_eq!(parse(spelling).unwrap().hgvs(), None, "{spelling}");
    }
    assert_eq!(parse("c.861insG").unwrap().hgvs(), None);
}

#[test]
fn loose_names_have_no_value() {
    for name in [
        "",
        "BRCA1",
        "G>A",
        "32-bp deletion",
        "Leu1007insC",
        "G to C at codon 158",
        "rs0",
        "5delta",
        "V600E x",
    ] {
        assert_eq!(parse(name), None, "{name}");
    }
}

fn random_nucleotide_change(rng: &mut fastrand::Rng) -> Variant {
    let mut position = || Position {
        origin: if rng.u8(..5) == 0 { Origin::Stop } else { Origin::Start },
        number: rng.i64(1..99_999),
        offset: rng.i64(-1..=1) * rng.i64(1..300),
    };
    let (first, last) = (position(), position());
    let range = Location::Range(first, last);
    let sequence: String = (0..rng.usize(2..9))
        .map(|_| rng.choice("ACGT".chars().collect::<Vec<_>>()).unwrap())
        .collect();
    let bases =
        if rng.bool() { Bases::Known(sequence.clone()) } else { Bases::Counted(rng.i64(1..99)) };
    let (location, edit) = match rng.u8(..8) {
        0 => (Location::Point(first), NucleotideEdit::Substitution { old: 'T', new: 'G' }),
        1 => (range, NucleotideEdit::Deletion),
        2 => (range, NucleotideEdit::Duplication),
        3 => (range, NucleotideEdit::Inversion),
        4 => (range, NucleotideEdit::Insertion(bases)),
        5 => (range, NucleotideEdit::DeletionInsertion(bases)),
        6 => (range, NucleotideEdit::Repeat { unit: sequence, copies: rng.i64(1..99) }),
        _ => (range, NucleotideEdit::Unchanged),
    };
    let coordinates = rng.choice([
        Coordinates::Coding,
        Coordinates::Genomic,
        Coordinates::Mitochondrial,
        Coordinates::NonCoding,
        Coordinates::Rna,
    ]);
    Variant::Nucleotide(NucleotideVariant { coordinates, location, edit })
}

fn random_protein_change(rng: &mut fastrand::Rng) -> Variant {
    use AminoAcid::*;
    let mut acids = [
        Ala, Arg, Asn, Asp, Cys, Gln, Glu, Gly, His, Ile, Leu, Lys, Met, Phe, Pro, Sec, Ser, Thr,
        Trp, Tyr, Val,
    ];
    rng.shuffle(&mut acids);
    let [old, new, other, ..] = acids;
    let first = Residue { acid: Some(old), position: rng.i64(1..5000) };
    let last = Some(Residue { acid: Some(other), position: first.position + rng.i64(1..50) });
    let (inserted, stop) = (acids[..rng.usize(1..6)].to_vec(), rng.bool().then(|| rng.i64(2..99)));
    let (last, edit) = match rng.u8(..10) {
        0 => (None, ProteinEdit::Substitution(if rng.bool() { new } else { Ter })),
        1 => (None, ProteinEdit::Unchanged),
        2 => (last.filter(|_| rng.bool()), ProteinEdit::Deletion),
        3 => (last.filter(|_| rng.bool()), ProteinEdit::Duplication),
        4 => (last, ProteinEdit::Insertion(inserted)),
        5 => (last.filter(|_| rng.bool()), ProteinEdit::DeletionInsertion(inserted)),
        6 => (None, ProteinEdit::ShortFrameshift),
        7 => (None, ProteinEdit::Frameshift { new, stop }),
        8 => (None, ProteinEdit::StopExtension { new, stop }),
        _ => (None, ProteinEdit::Repeat(rng.i64(1..99))),
    };
    Variant::Protein(ProteinVariant { first, last, edit })
}

#[test]
fn printed_variants_parse_to_themselves() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..5000 {
        let rs_number = Variant::RsNumber(rng.u64(10..2_000_000_000));
        for variant in
            [random_nucleotide_change(&mut rng), random_protein_change(&mut rng), rs_number]
        {
            assert_eq!(parse(&variant.to_string()).as_ref(), Some(&variant), "{variant}");
        }
    }
}

#[test]
fn formal_names_without_a_typed_edit_are_read_whole() {
    let table = "
        c.91=/G>A
        c.85_87=//del
        c.589_675CAG[12]CAT[1]CAG[16]
        c.-128_-69GGM[(80_120)]
        c.419_420ins[T;450_470inv;NC_000004.11:g.100_420;A[26]]
        g.100_200delins300_400 | g.100_200con300_400
        g.pter_8247756delins[NC_000011.10:g.pter_15825266]
        c.(4_246)delN[15]
        g.100_900[3]
        r.549_550insnnn
        p.Trp24=/Cys | p.(W24=/C)
        p.Gly56Ala^Ser^Cys
        p.Arg78_Gly79insXaa[23] | p.Arg78_Gly79ins23 | p.Arg78_Gly79insX[23]
        p.Gln18[(70_80)] | p.(Gln18)[(70_80)]
        p.(Ala123_Pro131)Ter
        p.? | p.(?)
        r.spl";
    assert_spellings(table, Variant::hgvs);
}

#[test]
fn misprints_and_old_forms_are_normalized() {
    let table = "
        c.743G>A | c.743G.A | c.743G4A | c.743GNA | c,743G>A
        c.1066+5G>A | c.1066þ5G>A
        c.2240_2257delinsCT | c.2240_2257>CT
        p.Val318Ile | p.Val318IIe | Val318lle";
    assert_spellings(table, Variant::hgvs);
}

#[test]
fn names_that_hgvs_forbids_have_no_hgvs() {
    for name in [
        "g.-1639G>A",
        "g.100+5G>A",
        "c.EX3del",
        "ex3-5dup",
        "c.126_123del",
        "c.123_125insA",
        "c.234inv",
        "p.His4_Ser9insAla",
        "p.Arg97ProfsTer1",
    ] {
        assert_eq!(parse(name).unwrap().hgvs(), None, "{name}");
    }
    assert_eq!(parse("c.100_102delAG"), None);
}
