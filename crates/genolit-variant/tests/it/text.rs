//! Variants in invented running text, and the two stages.

use genolit_core::{Document, Kind, Link, Mention, Normalizer, Recognizer, Span};
use genolit_variant::{VariantNormalizer, VariantRecognizer, find, parse};

/// Checks a text in which each variant is marked as `{words}` or `{words|normal form}`.
fn assert_finds(marked: &str) {
    let pieces = marked.split(['{', '}']).map(|piece| piece.split('|').next().unwrap());
    let text: String = pieces.collect();
    let (mut rebuilt, mut end) = (String::new(), 0);
    for found in find(&text) {
        let value = found.variant.map_or(String::new(), |variant| format!("|{variant}"));
        rebuilt +=
            &format!("{}{{{}{value}}}", &text[end..found.span.start], &text[found.span.range()]);
        end = found.span.end;
    }
    assert_eq!(rebuilt + &text[end..], marked);
}

#[test]
fn finds_notation_and_words() {
    for marked in [
        "The change {c.215C>G|c.215C>G} ({p.Pro72Arg|p.Pro72Arg}) was common. So was {c. 743G >\nA|c.743G>A}.",
        "We found a substitution of {valine for glutamic acid at codon 6|p.Glu6Val} of HBB.",
        "A {32-bp deletion} and a {T deletion at 5063|5063del} lie near a {(CAG)n} tract.",
        "A deletion was seen. It caused a {glycine to arginine} substitution.",
        "It lies beside {c.(*)24G>A|c.*24G>A}.",
        "We typed {rs7412|rs7412}, {CYP2C19*2|CYP2C19*2} and IL-10 {-1082G/A|-1082G>A}.",
        "TNF{-308G/A|-308G>A} and BRCA1-{185delAG|185_186del} were typed.",
        "Kras{G12D|p.Gly12Asp} mice and CCR5{Δ32} carriers lived.",
        "She had c.[{76A>C|c.76A>C};{283G>C|c.283G>C}] and p.[{A12T|p.Ala12Thr}].",
        "{Ser326Cys|p.Ser326Cys} carriers with {Cys326} lacked Ser473 phosphorylation.",
        "We mutated {Pro172|p.Pro172Asp} and {Gly131 to Asp|p.Gly131Asp} or {Asn|p.Gly131Asn}.",
        "{His295|p.His295Tyr} and {Glu318 were replaced by Tyr|p.Glu318Ala} and Ala, respectively.",
        "{His295|p.His295Tyr} and {Glu318 were replaced by Tyr|p.Glu318Ala} and Ala.",
        "We changed {Ser-119 in the GXSXG motif to an Ala|p.Ser119Ala}.",
        "Mutation of {cysteine to serine at positions 3|p.Cys3Ser} and {6|p.Cys6Ser} did nothing.",
        "A {lysine substitution for a conserved glutamate at codon 161|p.Glu161Lys} was seen.",
        "The variants {-251G} and {X400Q|p.Ter400GlnextTer?} were kept at -80C.",
        "The {C77|p.Cys77Ala}/{95A|p.Cys95Ala} mutant, Mecp2{T158A|p.Thr158Ala} and {1007fs|p.1007fs} differ.",
        "KRAS {G12D|p.Gly12Asp}/{V|p.Gly12Val} tumours grew.",
        "Carriers of {CYP2D6*1|CYP2D6*1}/{*4|CYP2D6*4} differ.",
        "We typed {CYP2C19*2|CYP2C19*2}, {*3|CYP2C19*3} and {*17|CYP2C19*17}.",
        "The mutations ({Y288 C|p.Tyr288Cys}; {D487_S488_F489del|p.Asp487_Phe489del}) are rare.",
        "She had {c.2012 2013insC|c.2012_2013insC} and {c.30_31ins(GCG)2|c.30_31insGCGGCG}.",
        "A {nine-nucleotide deletion} lies near {(GCG)6(GCA)3GCG} and {2193(ATCT)(5-13)}.",
        "We typed {rs 1,799,853|rs1799853} and the haplotype {c.388A}-{c.521C}, where E4= Arg.",
        "Both {codons 41/42 (-TTCT)} and the {delta 508} mutation were seen in CD4 +T cells.",
        "It substitutes {alanine for valine at position 88|p.Ala88Val} ({p.Ala88Val|p.Ala88Val}).",
    ] {
        assert_finds(marked);
    }
}

#[test]
fn rejects_lookalikes() {
    for marked in [
        "Trypsin (cat. no. T4049C) was added to T47D cells; see Table S2A. Cells carried BRAF {V600E|p.Val600Glu}.",
        "Mutant H2A bound E2F, S100A and TMEM106A in T2D (Figs. S11A and S12C, Fig. 2A-C).",
        "The mutant Ser/Thr kinase binds lamin A/C and G/C-rich DNA at the G1 to S transition.",
        "Mutant cells convert L-arginine to L-ornithine, and Δ9-THC binds a Cys2-His2 finger.",
        "The percentages of CD3 + T, CD4 +T, and CD8 + T cells were lower.",
        "The CAT {C262T|262C>T} polymorphism was typed.",
        "The SOD1 {A4V|p.Ala4Val} mutation is common.",
    ] {
        assert_finds(marked);
    }
}

#[test]
fn context_tells_dna_from_protein() {
    for marked in [
        "The {A123G|123A>G} polymorphism was genotyped.",
        "The catalytic residue was changed in the {A123G|p.Ala123Gly} mutant.",
        "The {A123G|p.Ala123Gly} polymorphism is {Ala123Gly|p.Ala123Gly}.",
        "The {A123G|c.123A>G} mutant is {c.123A>G|c.123A>G}.",
        "The missense variant {G367A|367G>A} ({A123T|p.Ala123Thr}) was found.",
        "The mtDNA {A3243G|m.3243A>G} mutation was found.",
    ] {
        assert_finds(marked);
    }
}

fn mention(text: &str, words: &str, kind: Kind, score: Option<f32>) -> Mention {
    let start = text.find(words).unwrap();
    let mut mention = Mention::new(Span::new(start, start + words.len()), kind);
    mention.score = score;
    mention
}

#[test]
fn the_recognizer_corrects_earlier_mentions() {
    let text = "KrasG12D, c.35G>A, CYP2D6*4, glycine to serine at codon 9 and exon 9 skipping in T47D or U87MG cells.";
    let earlier = [
        ("KrasG12D", Kind::Gene),
        ("c.35G", Kind::Variant),
        ("CYP2D6", Kind::Gene),
        ("glycine", Kind::Chemical),
        ("exon 9 skipping", Kind::Variant),
        ("T47D", Kind::Variant),
    ];
    let mut mentions = earlier.map(|(words, kind)| mention(text, words, kind, Some(0.98))).to_vec();
    mentions.push(mention(text, "U87MG", Kind::Variant, Some(0.55)));
    VariantRecognizer.recognize(&Document::new("1", text), &mut mentions);

    let found: Vec<_> = mentions.iter().map(|m| format!("{} {}", m.label, &text[m.span])).collect();
    let expected = [
        "Gene Kras",
        "Variant G12D",
        "Variant c.35G>A",
        "Gene CYP2D6",
        "Variant CYP2D6*4",
        "Variant glycine to serine at codon 9",
        "Variant exon 9 skipping",
    ];
    assert_eq!(found, expected);
}

#[test]
fn the_normalizer_reads_given_mentions() {
    let text = "NM_000249.4(MLH1):c.350C>T, T47D, rs7412, rs429358 and a large loss";
    let names = ["c.350C>T", "T47D", "rs7412", "rs429358", "large loss"];
    let mut mentions = names.map(|words| mention(text, words, Kind::Variant, None));
    mentions[3].links.push(Link::new("given"));
    VariantNormalizer.normalize(&Document::new("1", text), &mut mentions);

    let details = mentions.each_ref().map(|mention| mention.variant.as_deref().unwrap());
    let hgvs = details.map(|details| details.hgvs.as_deref());
    assert_eq!(hgvs, [Some("c.350C>T"), Some("p.Thr47Asp"), None, None, None]);
    assert_eq!(details[0].change.as_deref(), Some("350C>T"));
    assert_eq!(details[0].transcript.as_deref(), Some("NM_000249.4"));
    let ids: Vec<_> = mentions.iter().flat_map(Mention::ids).collect();
    assert_eq!(ids, ["dbSNP:rs7412", "given"]);
}

#[test]
fn a_chromosome_is_the_reference_of_genomic_positions() {
    let text = "Chr7:43360-43400dup, chrM:3243A>G and case 2:350C>T, 12:25398284C>T";
    let found = find(text).into_iter().take(2).map(|found| {
        format!("{} {}", &text[found.reference.unwrap()], found.variant.unwrap().hgvs().unwrap())
    });
    assert!(found.eq(["Chr7 g.43360_43400dup", "chrM m.3243A>G"]));
    assert_eq!(find(text)[2].reference, None);
    for other in ["chr3: c.350C>T", "chr7: Val600Glu", "Patient 1: 1234567A>G", "45:7654321C>T"] {
        assert_eq!(find(other)[0].reference, None, "{other}");
    }
    assert_eq!(&text[find(text)[3].reference.unwrap()], "12");
}

#[test]
fn evidence_codes_are_no_genes_where_variants_are_classified() {
    for (text, left) in
        [("By ACMG, PS1 and BP4_Strong apply to PP2A.", 1), ("PS1, BP4_Strong, PP2A", 3)]
    {
        let mut genes =
            ["PS1", "BP4_Strong", "PP2A"].map(|it| mention(text, it, Kind::Gene, None)).to_vec();
        VariantRecognizer.recognize(&Document::new("1", text), &mut genes);
        assert_eq!(genes.len(), left, "{text}");
    }
}

#[test]
fn a_presenilin_stays_a_gene_beside_the_name_of_the_guidelines() {
    let text = "PS1 M146L is pathogenic by ACMG criteria.";
    let mut mentions = vec![mention(text, "PS1", Kind::Gene, None)];
    VariantRecognizer.recognize(&Document::new("1", text), &mut mentions);
    assert!(mentions[0].is(Kind::Gene));
}

#[test]
fn a_phosphorylated_lookalike_is_no_variant() {
    assert_finds("Cells with the mutation {pR130Q|p.Arg130Gln} had more pS6K.");
}

#[test]
fn random_text_gives_ordered_spans_and_no_panic() {
    let pieces = "c.|p.|r.|A|G|T|V|X|CAG|Val|Arg|glycine|1|12|600|999999999999|0|-|−|+|*|_|>|→|/|(|)|[|]|=|?|.|,|:| | | |\n|del|ins|dup|fs|ext|Δ|β|IVS|rs|kb|bp| to | or | at |codon |deletion| of |mutation|NM_1.1|HLA|Fig|\u{a0}";
    let pieces: Vec<_> = pieces.split('|').collect();
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..100_000 {
        let text: String =
            (0..rng.usize(..12)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        let spans: Vec<_> = find(&text).iter().map(|found| found.span).collect();
        assert!(spans.is_sorted_by(|a, b| a.end <= b.start), "{text:?}");
        assert!(
            spans.iter().all(|span| text.get(span.range()).is_some_and(|words| !words.is_empty()))
        );
        if let Some(hgvs) = parse(&text).and_then(|variant| variant.hgvs()) {
            assert!(parse(&hgvs).is_some(), "{text:?} gave {hgvs}");
        }
    }
}

/// Quadratic work on any of these would not finish.
#[test]
fn long_repetitive_lines_are_read_through() {
    for (piece, per_piece) in
        [("A", 0), ("1 ", 0), ("(", 0), ("Ala12, ", 0), ("c.1A>G ", 1), ("mutant A123G ", 1)]
    {
        assert_eq!(find(&piece.repeat(50_000)).len(), per_piece * 50_000, "{piece}");
    }
}

#[test]
fn substitutions_as_protein_chemists_write_them() {
    for (text, expected) in [
        ("A mutant (Gly 12 leads to Val) was made.", "p.Gly12Val"),
        ("The mutant Y(123)F was made.", "p.Tyr123Phe"),
        ("The mutant Leu29(B10)Phe was made.", "p.Leu29Phe"),
        ("The mutant L29(B10)F was made.", "p.Leu29Phe"),
        ("The mutant Trp-beta 37-->Ala was made.", "p.Trp37Ala"),
        ("The mutant Tyr L162 --> Phe was made.", "p.Tyr162Phe"),
        ("The mutant Glu(L212)-->Gln was made.", "p.Glu212Gln"),
        ("Asp102 and His57 were each replaced by alanines.", "p.Asp102Ala p.His57Ala"),
        ("Alanine substitutions at Asp102 reduced activity.", "p.Asp102Ala"),
        ("Cys-384 of the enzyme (shown in italics) was substituted by serine.", "p.Cys384Ser"),
        ("Asp102 was replaced, by site-directed mutagenesis, with Asn.", "p.Asp102Asn"),
        ("Mutation of the catalytic residue Asp102, to Asn, was lethal.", "p.Asp102Asn"),
        ("It has Asn at position 102 instead of Asp.", "p.Asp102Asn"),
        ("Residue 102 was changed from Asp to Asn.", "p.Asp102Asn"),
        ("The mutants Asp102Asn/Glu were made.", "p.Asp102Asn p.Asp102Glu"),
        ("Phosphorylation of Ser15 leads to arrest, and serines 20 and 37 bind.", ""),
        ("The mutant lacks C(18) and F(2)A.", ""),
    ] {
        let found = genolit_variant::find(text);
        let forms: Vec<_> = found.iter().filter_map(|it| it.variant.as_ref()?.hgvs()).collect();
        assert_eq!(forms.join(" "), expected, "{text}");
    }
}

#[test]
fn a_protein_change_nearby_does_not_make_dna_changes_protein() {
    assert_finds(
        "MTHFR {C677T|677C>T} and {A1298C|1298A>C} cause stroke, unlike HFE {C282Y|p.Cys282Tyr}.",
    );
}

#[test]
fn the_genetic_code_tells_which_protein_change_a_dna_change_can_cause() {
    let can_cause = |dna, protein| parse(dna).unwrap().can_cause(&parse(protein).unwrap());
    assert!(can_cause("c.350C>T", "p.Thr117Met") && can_cause("c.1799T>A", "p.Val600Glu"));
    assert!(can_cause("c.350delC", "p.Thr117fs") && can_cause("c.216C>G", "p.Pro72="));
    assert!(!can_cause("c.350C>T", "p.Thr117Arg") && !can_cause("c.350delC", "p.Thr117Met"));
}

#[test]
fn a_name_is_read_whole_or_has_no_value() {
    for marked in [
        "The variant {c.1066§5G>A} is mosaic for {c.91=/G>A|c.91=/G>A}.",
        "It is {c.370A>C^372C>R}, ({c.5_6insT|c.5_6insT}[12]) or {c.76A>C|c.76A>C}({p.Lys26Gln|p.Lys26Gln}).",
        "An {AAGGG expansion} and a {G4C2 repeat} were found; see p.12 and p.?",
    ] {
        assert_finds(marked);
    }
}

#[test]
fn a_primer_is_no_variant() {
    let text = "Forward primer GTA TCC AGC CTA ATG CAC CTT";
    let mut mentions = vec![mention(text, "AGC CTA", Kind::Variant, Some(0.9))];
    VariantRecognizer.recognize(&Document::new("1", text), &mut mentions);
    assert_eq!(mentions, []);
}
