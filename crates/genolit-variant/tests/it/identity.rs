//! Identities from the built-in reference, for queries and for invented sentences.

use genolit_core::{
    Document, IdSource, Kind, Link, Mention, Normalizer, Recognizer, ReferenceCheck, Span,
    VariantDetails,
};
use genolit_variant::{
    GeneEvidence, GeneSymbolRecognizer, QueryError, Reference, Support, VariantIdentifier,
    VariantNormalizer, VariantRecognizer,
};

fn recognize(doc: &Document) -> Vec<Mention> {
    let mut mentions = Vec::new();
    VariantRecognizer.recognize(doc, &mut mentions);
    VariantNormalizer.normalize(doc, &mut mentions);
    mentions
}

/// Identifies the variants of `text`, each as a concept of its own in the gene `symbol`.
fn identify(symbol: &str, text: &str) -> Vec<Mention> {
    let (doc, reference) = (Document::new("1", text), Reference::built_in());
    let gene = reference.sequences().find_by_symbol(symbol).map(|gene| gene.id());
    let mut mentions = recognize(&doc);
    for mention in &mut mentions {
        let id = gene.map_or(symbol.to_owned(), |id| format!("NCBIGene:{id}"));
        mention.variant.get_or_insert_default().gene = Some(id);
    }
    VariantIdentifier::new(reference).normalize(&doc, &mut mentions);
    mentions
}

fn get_details(mention: &Mention) -> &VariantDetails {
    mention.variant.as_deref().unwrap()
}

fn identify_name(symbol: &str, name: &str) -> VariantDetails {
    get_details(&identify(symbol, &format!("The {name} mutation was found."))[0]).clone()
}

#[test]
fn every_spelling_has_one_id_in_a_query_and_in_a_paper() {
    let table = "
        MTHFR | MTHFR:p.Ala222Val | rs1801133 | C677T | c.665C>T | c.677C>T | A222V | NC_000001.11:g.11796321G>A
        CFTR | CFTR:p.Phe508del | ΔF508 | F508del | c.1521_1523delCTT | rs113993960
        F5 | F5:p.Arg534Gln | factor V Leiden | R506Q | G1691A | c.1601G>A | rs6025
        APOE | APOE:p.Cys130Arg | APOE ε4 | ApoE4 | Cys112Arg | rs429358
        TP53 | TP53:p.Pro72Arg | Arg72Pro | c.215C>G
        TNF | rs1800629 | G-308A | -308G/A
        BRCA1 | BRCA1:c.68_69del | 185delAG | c.68_69delAG | p.Glu23ValfsTer17
        CYP2C19 | CYP2C19:c.681G>A | CYP2C19*2 | rs4244285
        HLA-B | HLA-B*57:01 | HLA-B*5701
        MT-TL1 | m.3243A>G | A3243G | mtDNA 3243A>G
        RFC1 | RFC1:AAGGG[n] | AAGGG expansion | (CCCTT)n | GGAAG repeat
        C9orf72 | C9orf72:GGGGCC[n] | G4C2 repeat | (GGGGCC)n
        NF1 | NF1:p.Trp221Arg | c.661=/T>C | W221R
        APOE | APOE*3 | APOE ε3 | ApoE3
        SLC26A4 | SLC26A4:c.919-2A>G | IVS7-2A>G
        TOR1A | TOR1A:p.Glu303del | p.Glu302del | c.907_909delGAG | c.904_906del
        EGFR | EGFR:p.Ala767_Val769dup | p.V769_D770insASV | c.2299_2307dup
        CFH | CFH:p.His402Tyr | Y402H | rs1061170 | c.1204C>T | c.1277T>C
        LDLR | LDLR:p.Ala391Thr | A370T | rs11669576
        DMD | DMD:c.10141C>T | p.Arg3381Ter | rs104894790
        SLC6A4 | SLC6A4:5-HTTLPR | 5-HTTLPR";
    let reference = Reference::built_in();
    for line in table.trim().lines() {
        let fields = Vec::from_iter(line.split('|').map(str::trim));
        let [symbol, expected, spellings @ ..] = &fields[..] else { panic!("{line}") };
        assert_eq!(reference.resolve_query(expected).unwrap()[0].id, *expected);
        for spelling in spellings {
            let query = format!("{symbol} {spelling}");
            assert_eq!(reference.resolve_query(&query).unwrap()[0].id, *expected, "{query}");
            let id = identify_name(symbol, spelling).variant_id;
            assert_eq!(id.as_deref(), Some(*expected), "{spelling}");
        }
    }
}

#[test]
fn names_are_checked_against_the_reference() {
    use ReferenceCheck::{Match, Mismatch, Renumbered};
    for (symbol, name, check, current) in [
        ("BRAF", "p.Val600Glu", Some(Match), None),
        ("BRAF", "p.Trp600Glu", Some(Mismatch), None),
        ("BRAF", "c.1799C>A", Some(Mismatch), None),
        ("HBB", "p.Glu6Val", Some(Renumbered), Some("p.Glu7Val")),
        ("SOD1", "p.Trp32Ser", Some(Renumbered), Some("p.Trp33Ser")),
        ("MTHFR", "C677T", Some(Renumbered), Some("c.665C>T")),
        ("CFTR", "c.489+3A>C", Some(Match), None),
        ("CFTR", "NM_000492.4:c.480+3A>C", Some(Mismatch), None),
        // The built-in COMT sequence is not the exact MANE protein.
        ("COMT", "p.Trp158Met", None, None),
        ("BRAF", "NM_001374258.1:c.1799C>A", None, None),
        // The mouse Braf.
        ("NCBIGene:109880", "p.Val637Glu", None, None),
    ] {
        let details = identify_name(symbol, name);
        assert_eq!(
            (details.reference, details.hgvs_current.as_deref()),
            (check, current),
            "{name}"
        );
    }
}

#[test]
fn a_distant_name_with_one_occurrence_is_not_an_alias() {
    let identities = Reference::built_in().resolve_query("SCN1A R946C").unwrap();
    assert!(!identities[0].aliases.contains(&"SCN1A:394C>T".into()));
    assert_eq!(identify_name("SCN1A", "c.394C>T").variant_id.as_deref(), Some("SCN1A:c.394C>T"));
}

#[test]
fn a_position_without_a_prefix_is_not_taken_for_a_coding_one() {
    assert_eq!(identify_name("NF1", "c.661T>C").variant_id.as_deref(), Some("NF1:p.Trp221Arg"));
    assert_eq!(identify_name("NF1", "661T>C").variant_id.as_deref(), Some("NF1:661T>C"));
    let identities = Reference::built_in().resolve_query("NF1 c.661T>C").unwrap();
    assert!(identities[0].aliases.contains(&"NF1:661T>C".into()));
}

#[test]
fn a_genomic_name_needs_a_certain_transcript() {
    let get_genomic = |name| identify_name("TP53", name).genomic;
    assert_eq!(get_genomic("NM_000546.6:c.1A>T").as_deref(), Some("NC_000017.11:g.7676594T>A"));
    assert_eq!(get_genomic("NM_000546.6:c.*7G>C").as_deref(), Some("NC_000017.11:g.7669602C>G"));
    assert_eq!(get_genomic("c.*7G>C"), None);
    assert_eq!(get_genomic("NM_001126115.2:c.1A>T"), None);
}

#[test]
fn an_rs_number_says_whether_the_paper_states_it() {
    let get_sources = |text| {
        let mentions = identify("HFE", text);
        assert!(mentions.iter().all(|mention| mention.ids().eq(["dbSNP:rs1800562"])));
        Vec::from_iter(mentions.iter().map(|mention| get_details(mention).id_source.unwrap()))
    };
    assert_eq!(get_sources("The C282Y mutation is common."), [IdSource::Lookup]);
    assert_eq!(
        get_sources("The C282Y mutation is common. We typed rs1800562."),
        [IdSource::Text; 2]
    );
}

#[test]
fn the_alleles_of_one_rs_number_are_different_concepts() {
    let mentions = identify("KRAS", "Tumours had p.Gly12Asp or p.Gly12Val.");
    let ids = Vec::from_iter(mentions.iter().flat_map(Mention::ids));
    assert_eq!(
        ids,
        [
            "hgvs:NM_004985.5:c.35G>A",
            "dbSNP:rs121913529",
            "hgvs:NM_004985.5:c.35G>T",
            "dbSNP:rs121913529"
        ]
    );
}

#[test]
fn a_local_id_separates_the_alleles_that_are_linked_to_one_rs_number() {
    let doc = Document::new("1", "p.Gly12Asp\nrs121913529\np.Gly12Val\nrs121913529");
    let mut mentions = recognize(&doc);
    for (index, mention) in mentions.iter_mut().enumerate() {
        mention.links = vec![Link::new("dbSNP:rs121913529")];
        mention.local_id = (index >= 2).then(|| "KRAS:p.Gly12Val".into());
        mention.variant.get_or_insert_default().gene = Some("NCBIGene:3845".into());
    }
    VariantIdentifier::new(Reference::built_in()).normalize(&doc, &mut mentions);
    let ids = mentions.iter().map(|mention| get_details(mention).variant_id.as_deref().unwrap());
    assert_eq!(Vec::from_iter(ids), [["KRAS:p.Gly12Asp"; 2], ["KRAS:p.Gly12Val"; 2]].concat());
}

#[test]
fn two_substitutions_with_one_protein_change_stay_apart() {
    let mentions = identify("NF1", "One child had c.661T>C and another had c.661T>A.");
    let [left, right] = [0, 1].map(|index| get_details(&mentions[index]).variant_id.clone());
    assert_ne!(left.unwrap(), right.unwrap());
}

#[test]
fn the_reference_selects_between_two_readings() {
    let text = "The MTHFR-677C>T polymorphism";
    let mentions = identify("MTHFR", text);
    assert_eq!(&text[mentions[0].span], "677C>T");
    assert_eq!(get_details(&mentions[0]).change.as_deref(), Some("677C>T"));
    assert_eq!(identify_name("TNF", "TNF-308G/A").change.as_deref(), Some("-308G>A"));
    let mentions = identify("KRAS", "The G12A polymorphism was genotyped.");
    assert_eq!(get_details(&mentions[0]).hgvs.as_deref(), Some("p.Gly12Ala"));
}

#[test]
fn the_reference_is_evidence_for_a_gene() {
    let (doc, reference) = (Document::new("1", "C282Y and m.8993T>G"), Reference::built_in());
    let mentions = recognize(&doc);
    let [protein, mitochondrial] =
        [0, 1].map(|index| GeneEvidence::new(&reference, &doc, [&mentions[index]]));
    let supports = ["HFE", "JAK2"].map(|symbol| {
        protein.compute_support(reference.sequences().find_by_symbol(symbol).unwrap())
    });
    assert_eq!(supports, [Support::Known, Support::ResidueMismatch]);
    assert_eq!(protein.find_well_known_gene().unwrap().symbol(), "HFE");
    assert_eq!(mitochondrial.find_stated_gene().unwrap().symbol(), "MT-ATP6");
}

#[test]
fn exchanged_alleles_and_a_missing_sign_find_the_same_variant() {
    for (symbol, name, rs_id) in [
        ("LRP6", "Ile1062Val", "dbSNP:rs2302685"),
        ("CRP", "-717A>G", "dbSNP:rs2794521"),
        ("DRD2", "241A>G", "dbSNP:rs1799978"),
    ] {
        let mentions = identify(symbol, &format!("The {name} polymorphism was typed."));
        assert!(mentions[0].ids().eq([rs_id]), "{name}");
    }
}

#[test]
fn a_mismatching_name_does_not_take_the_id_of_a_pathogenic_variant() {
    for (symbol, name, expected) in [
        ("TP53", "Arg155His", "TP53:p.Arg155His"),
        ("KRAS", "Asp12Gly", "KRAS:p.Asp12Gly"),
        ("BRAF", "NC_000007.14:g.140753336T>A", "NC_000007.14:g.140753336T>A"),
        ("MTHFR", "NC_000001.11:g.11796321C>T", "NC_000001.11:g.11796321C>T"),
    ] {
        let mentions = identify(symbol, &format!("The {name} mutation was found."));
        assert_eq!(get_details(&mentions[0]).variant_id.as_deref(), Some(expected));
        assert_eq!(mentions[0].ids().next(), None, "{name}");
    }
}

#[test]
fn an_intron_name_joins_the_coding_name_in_the_same_paper() {
    let list_ids = |text| {
        let mentions = identify("TP53", text);
        Vec::from_iter(mentions.iter().map(|it| get_details(it).variant_id.clone().unwrap()))
    };
    assert_eq!(list_ids("One had IVS4+9A>T. Another had c.375+9A>T."), ["TP53:c.375+9A>T"; 2]);
    assert_eq!(list_ids("One had IVS4+9A>T."), ["TP53:IVS4+9A>T"]);
}

#[test]
fn the_reference_confirms_a_name_without_a_cue_word() {
    let recognizer = GeneSymbolRecognizer::new(Reference::built_in());
    for (text, expected) in [
        ("F5 R506Q causes thrombosis.", &["F5", "R506Q"][..]),
        ("SOD1 A4V shortens survival.", &["SOD1", "A4V"]),
        ("Kras G12D drives tumours, and G12D is common.", &["G12D", "G12D"]),
        ("JAK2V617F causes polycythemia.", &["JAK2", "V617F"]),
        ("SOD1 K7A was the vial, in T47D.", &[]),
    ] {
        let doc = Document::new("1", text);
        let mut mentions = recognize(&doc);
        recognizer.recognize(&doc, &mut mentions);
        assert_eq!(Vec::from_iter(mentions.iter().map(|mention| &text[mention.span])), expected);
    }
}

#[test]
fn a_paper_without_gene_mentions_gets_its_cued_symbols() {
    let text = "We sought mutations in COH1 by DHPLC, and found p.Thr3708fs in the USA.";
    let doc = Document::new("1", text);
    let mut mentions = recognize(&doc);
    GeneSymbolRecognizer::new(Reference::built_in()).recognize(&doc, &mut mentions);
    let genes = mentions.iter().filter(|mention| mention.is(Kind::Gene));
    assert!(genes.map(|mention| &text[mention.span]).eq(["COH1"]));
}

#[test]
fn a_symbol_beside_a_variant_is_a_gene() {
    let text =
        "NHS causes cataract. We found gene NHS (c.3847C>T) and c.412C>T in PAH, but A12G in CAT.";
    let doc = Document::new("1", text);
    let mut mentions = recognize(&doc);
    for (start, symbol) in text.match_indices("NHS") {
        mentions.push(Mention::new(Span::new(start, start + symbol.len()), Kind::Disease));
    }
    GeneSymbolRecognizer::new(Reference::built_in()).recognize(&doc, &mut mentions);
    let ids = Vec::from_iter(mentions.iter().flat_map(Mention::ids));
    assert_eq!(ids, ["NCBIGene:4810", "NCBIGene:5053"]);
    assert!(mentions[0].is(Kind::Disease));
}

#[test]
fn a_query_error_names_its_cause() {
    let reference = Reference::built_in();
    let get_error = |query| reference.resolve_query(query).unwrap_err();
    assert_eq!(get_error("BRAF"), QueryError::NoVariant("BRAF".into()));
    assert_eq!(get_error("R123W"), QueryError::MissingGene("R123W".into()));
    assert_eq!(get_error("HER2 V777L"), QueryError::UnknownGene("HER2".into()));
    for query in ["KRAS G12D or G12V", "MTHFR C677T A1298C", "rs1801133 rs6025"] {
        assert_eq!(get_error(query), QueryError::MultipleVariants(query.into()));
    }
    assert!(reference.resolve_query("MTHFR c.665C>T (p.Ala222Val)").is_ok());
    let linked = reference.resolve_query_with("HER2 V777L", |_| Some("NCBIGene:2064".into()));
    assert_eq!(linked.unwrap()[0].id, "ERBB2:p.Val777Leu");
}

#[test]
fn random_queries_cause_no_panic() {
    let pieces = "TP53 |MT-TL1 |NCBIGene:|NM_000546.6:|chr17:|c.|g.|m.|p.|rs|*|-|+|_|1|72|7676594|999999999999|A>G|del|insA|[n]|Arg|Pro|fs|ε4|CAG|=/|:| ";
    let pieces = Vec::from_iter(pieces.split('|'));
    let (reference, mut rng) = (Reference::built_in(), fastrand::Rng::with_seed(4));
    let mut resolved_count = 0;
    for _ in 0..50_000 {
        let query =
            String::from_iter((0..rng.usize(..8)).map(|_| pieces[rng.usize(..pieces.len())]));
        resolved_count += usize::from(reference.resolve_query(&query).is_ok());
    }
    assert!(resolved_count > 100);
}
