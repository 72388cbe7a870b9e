//! The built-in linker on invented texts.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// For each text, the mentions that are spelled as the name beside it.
fn find_mentions<const N: usize>(cases: [(&str, &str); N]) -> [Vec<Value>; N] {
    let lines = cases.iter().enumerate().map(|(id, (text, _))| json!({"id": id, "text": text}));
    let sandbox = Sandbox::new();
    sandbox.write("a.jsonl", String::from_iter(lines.map(|line| format!("{line}\n"))));
    let documents = sandbox.run_ok("extract a.jsonl").parse_documents();
    std::array::from_fn(|index| {
        let all = documents[index]["mentions"].as_array().unwrap().iter().cloned();
        let matches = all
            .filter(|mention| mention["text"] == cases[index].1 && mention["type"] != "Phenotype");
        let matches = Vec::from_iter(matches);
        assert!(!matches.is_empty(), "no {} in {}", cases[index].1, documents[index]);
        matches
    })
}

/// The first id of the last such mention, or nothing.
fn find_ids<const N: usize>(cases: [(&str, &str); N]) -> [String; N] {
    find_mentions(cases)
        .map(|matches| matches[matches.len() - 1]["ids"][0].as_str().unwrap_or_default().to_owned())
}

#[test]
fn disease_abbreviation_is_resolved_from_context() {
    let [unknown, defined, undefined, unsupported, supported] = find_ids([
        ("Brandel-Sorvik syndrome (BSS) is rare. Patients with BSS are short.", "BSS"),
        ("Hirschsprung disease (HD) is congenital. Patients with HD were seen.", "HD"),
        ("Hirschsprung disease is congenital. Patients with HD were seen.", "HD"),
        ("Fractures were common in patients with BMD.", "BMD"),
        ("Becker's is a mild muscular dystrophy. Patients with BMD were seen.", "BMD"),
    ]);
    assert_eq!([defined, undefined], ["MESH:D006627"; 2]);
    assert_eq!([unknown, unsupported], [""; 2]);
    assert!(supported.starts_with("MESH:"));
}

#[test]
fn a_disease_is_not_its_sibling_or_its_subtype() {
    let [subtype, class, general] = find_mentions([
        ("Patients with spinocerebellar ataxia type 36 fell.", "spinocerebellar ataxia type 36"),
        ("Patients had hypogonadotropic hypogonadism.", "hypogonadotropic hypogonadism"),
        ("Patients had mucositis.", "mucositis"),
    ]);
    assert_eq!(subtype[0]["ids"][0], "MONDO:0013594");
    assert!(!class[0]["ids"].to_string().contains("D007713"), "not Klinefelter syndrome");
    assert_eq!(general[0]["name"].as_str().unwrap().to_lowercase(), "mucositis");
}

#[test]
fn ambiguous_symbol_is_a_gene_only_with_a_gene_cue() {
    let text = "In spinocerebellar ataxia, SCA1 and SCA2 differ. We cloned the SCA1 gene.";
    let [actual] = find_mentions([(text, "SCA1")]);
    assert_eq!([&actual[0]["type"], &actual[1]["type"]], ["Disease", "Gene"]);
    assert_eq!(actual[1]["ids"][0], "NCBIGene:6310");
}

#[test]
fn a_gene_is_of_the_papers_species() {
    let actual = find_ids([
        ("Fin growth in zebrafish. We studied larvae. Loss of SOX10 left them pale.", "SOX10"),
        ("Mutations in TAZ cause Barth syndrome.", "TAZ"),
        ("Mutations in TNNI3 and TNNC1 were found in patients.", "TNNC1"),
    ]);
    assert_eq!(actual, ["NCBIGene:140616", "NCBIGene:6901", "NCBIGene:7134"]);
}

#[test]
fn a_variant_is_not_merged_with_an_unrelated_name_that_contains_its_position() {
    let sandbox = Sandbox::new();
    for text in [
        "The SOD1 A4V mutation was more frequent than the APOE4 allele.",
        "Patients had the C9orf72 G4C2 repeat expansion or the SOD1 A4V mutation.",
        "The HBB codons 41/42 (-TTCT) mutation and the SOD1 G41S mutation were typed.",
        "We compared APOE*3 with APOE3 Christchurch.",
    ] {
        let documents = sandbox.write("a.txt", text).run_ok("extract a.txt").parse_documents();
        let mentions = documents[0]["mentions"].as_array().unwrap().iter();
        let variants = Vec::from_iter(mentions.filter(|mention| mention["type"] == "Variant"));
        let [left, right] = variants[..] else { panic!("expected two variants in {text:?}") };
        assert_ne!(left["ids"], right["ids"], "{text}");
    }
}

#[test]
fn given_variants_get_their_genes() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.pubtator",
        "1|t|QUB1 and the V600E mutation of QUB2.\n1|a|\n\
         1\t0\t4\tQUB1\tGene\tNCBIGene:1\n1\t13\t18\tV600E\tVariant\t-\n\
         1\t31\t35\tQUB2\tGene\tNCBIGene:2\n",
    );
    let documents = sandbox.run_ok("extract --given-mentions a.pubtator").parse_documents();
    assert_eq!(documents[0]["mentions"][1]["gene"], "NCBIGene:2");
}

#[test]
fn the_reference_gives_variants_their_genes() {
    let sandbox = Sandbox::new();
    for (text, expected) in [
        ("We typed PTX3 in patients who were all homozygous for F508del.", "CFTR"),
        ("Others had POLG mutations, and one had the point mutation m.8993T>G.", "MT-ATP6"),
        ("A novel G8363A mutation in the mtDNA was heteroplasmic.", "MT-TK"),
        ("GJB2 was normal, but the A1555G mutation of mitochondrial DNA was found.", "MT-RNR1"),
        ("The mutations p.Arg261Gln and p.Arg158Gln were common.", "PAH"),
        ("Most had RFC1 expansions, but we found c.97dup, in PUM1.", "PUM1"),
        ("The proband had NM_000546.6:c.743G>A, and BRCA1 was normal.", "TP53"),
    ] {
        let documents = sandbox.write("a.txt", text).run_ok("extract a.txt").parse_documents();
        let mut mentions = documents[0]["mentions"].as_array().unwrap().iter();
        let variant = mentions.find(|mention| mention["change"].is_string()).unwrap();
        assert_eq!(variant["gene_name"], expected, "{text}");
    }
}

#[test]
fn unconfirmed_catalog_names_do_not_imply_a_gene() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "The mutations S315T and D94G were common.");
    let documents = sandbox.run_ok("extract a.txt").parse_documents();
    let mentions = documents[0]["mentions"].as_array().unwrap();
    assert!(mentions.iter().any(|mention| mention["type"] == "Variant"));
    assert!(mentions.iter().all(|mention| mention["gene"].is_null()), "{mentions:?}");
}

#[test]
fn all_spellings_of_a_variant_are_ranked_and_tabulated_as_one() {
    let sandbox = Sandbox::new();
    for (file_name, name) in [("a.txt", "C677T"), ("b.txt", "p.Ala222Val"), ("c.txt", "rs1801133")]
    {
        sandbox.write(
            file_name,
            format!("The MTHFR {name} polymorphism causes hyperhomocysteinemia."),
        );
    }
    let ranking = sandbox.run_ok("rank --gene MTHFR a.txt b.txt c.txt").parse_documents();
    let variants = ranking[0]["variants"].as_array().unwrap();
    assert_eq!(variants.len(), 1);
    assert!(variants[0].to_string().contains("p.Ala222Val"), "{variants:?}");
    let table = sandbox.run_ok("extract a.txt b.txt c.txt --to variants-tsv").stdout;
    assert_eq!(table.matches("\tMTHFR:p.Ala222Val\trs1801133\t").count(), 3, "{table}");
}

#[test]
fn a_syndrome_is_one_mention_and_a_scale_is_none() {
    let syndrome = "cerebellar ataxia with neuropathy and vestibular areflexia syndrome";
    let text = format!(
        "We studied {syndrome}. The Scale for the Assessment and Rating of Ataxia (SARA) was used."
    );
    let documents = Sandbox::new().write("a.txt", text).run_ok("extract a.txt").parse_documents();
    let mentions = documents[0]["mentions"].as_array().unwrap();
    let disease = mentions.iter().find(|mention| mention["type"] == "Disease").unwrap();
    assert_eq!(disease["text"], syndrome);
    assert!(mentions.iter().all(|mention| mention["text"] != "SARA"));
}

#[test]
fn a_shared_symbol_follows_its_context() {
    let actual = find_ids([
        ("YAP and TAZ drive tumor growth.", "TAZ"),
        ("The Hippo pathway effectors YAP and TAZ are activated.", "TAZ"),
        ("Cardiolipin was low in boys with TAZ mutations.", "TAZ"),
        ("Metformin uptake depends on the OCT1 genotype.", "OCT1"),
    ]);
    assert_eq!(actual, ["NCBIGene:25937", "NCBIGene:25937", "NCBIGene:6901", "NCBIGene:6580"]);
}

#[test]
fn a_pathogens_gene_is_not_its_hosts() {
    let malaria = "We typed dhfr and G6PD in Plasmodium falciparum isolates from patients.";
    let stated = "Plasmodium falciparum DHFR was sequenced. Patients with mutant DHFR relapsed.";
    let vector = "An adeno-associated virus SCN1A therapy. Patients lack one copy of SCN1A.";
    let actual =
        find_ids([(malaria, "dhfr"), (stated, "DHFR"), (malaria, "G6PD"), (vector, "SCN1A")]);
    assert_eq!(actual, ["", "", "NCBIGene:2539", "NCBIGene:6323"]);
}

#[test]
fn a_pathogens_variant_is_not_in_a_gene_of_its_host() {
    let actual = find_mentions([
        ("The M184V mutation was found in HIV-1 patients with low CD4 counts.", "M184V"),
        ("The SARS-CoV-2 D614G mutation increases binding to ACE2.", "D614G"),
        (
            "We typed SLCO1B1 in patients with HIV. The V174A allele raised lopinavir levels.",
            "V174A",
        ),
    ]);
    let genes = actual.each_ref().map(|mentions| mentions[0]["gene_name"].as_str());
    assert_eq!(genes, [None, None, Some("SLCO1B1")]);
}

#[test]
fn a_yeast_symbol_is_its_own_gene_although_a_human_gene_has_that_alias() {
    let text = "In the yeast Saccharomyces cerevisiae, the HXK1 gene encodes a hexokinase.";
    assert_eq!(find_mentions([(text, "HXK1")])[0][0]["ids"][0], "NCBIGene:850614");
}

#[test]
fn a_human_ortholog_needs_clearly_the_best_support() {
    let text = "Zebrafish scn1lab mutants have seizures, and sox9a mutants lack cartilage.";
    let actual = find_mentions([(text, "scn1lab"), (text, "sox9a")]);
    assert_eq!(actual[0][0]["ids"][0], "NCBIGene:559447");
    let orthologs = actual.each_ref().map(|it| it[0]["links"][0]["human_ortholog_name"].as_str());
    assert_eq!(orthologs, [None, Some("SOX9")]);
}
