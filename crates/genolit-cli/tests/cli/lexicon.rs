use serde_json::Value;

use crate::sandbox::Sandbox;

/// Invented ids, in the columns of NCBI's gene_info.
const PIG_GENES: &str = "\
9823\t900001\tSHH\t-\tsyu\t-\t7\t-\tsonic hedgehog a\tprotein-coding\t-\t-\t-\t-\t20240101\t-
9031\t900002\tSHH\t-\t-\t-\t2\t-\tsonic hedgehog\tprotein-coding\t-\t-\t-\t-\t20240101\t-
";

/// The ids of the first mention with this text.
fn find_ids(sandbox: &Sandbox, args: &str, text: &str) -> Vec<Value> {
    let documents = sandbox.run_ok(args).parse_documents();
    let mentions = documents[0]["mentions"].as_array().unwrap();
    let mention =
        mentions.iter().find(|mention| mention["text"] == text && mention["type"] != "Phenotype");
    mention.unwrap_or_else(|| panic!("no {text} in {mentions:?}"))["ids"]
        .as_array()
        .unwrap()
        .clone()
}

#[test]
fn a_species_gets_ids_once_it_is_loaded() {
    let sandbox = Sandbox::new();
    sandbox.write("gene_info", PIG_GENES);
    sandbox.write("a.txt", "In pigs, mutations in the SHH gene cause cyclopia.");
    assert!(find_ids(&sandbox, "extract a.txt", "SHH").is_empty());

    let built = sandbox.run_ok("lexicon build gene_info --taxon 9823 -o pig.lexicon");
    assert!(built.stderr.contains("wrote 1 entries"), "{built:?}");
    assert_eq!(
        find_ids(&sandbox, "extract a.txt --lexicon pig.lexicon", "SHH"),
        ["NCBIGene:900001"]
    );
}

#[test]
fn user_lexicon_takes_precedence_and_skips_invalid_lines() {
    let sandbox = Sandbox::new();
    sandbox
        .write("ours.tsv", "\u{feff}OUR:1\tLynch syndrome\r\nOUR:2\r\nOUR:3\tQuillby syndrome\r\n");
    sandbox.write("a.txt", "She had Lynch syndrome, and her son had Quillby syndrome.");
    assert!(sandbox.run("lexicon build ours.tsv -o ours.lexicon").stderr.contains("--type"));

    let built = sandbox.run("lexicon build ours.tsv --type disease -o ours.lexicon");
    assert!(built.status == 1 && built.stderr.contains("ours.tsv: line 2"), "{built:?}");
    for (name, id) in [("Lynch syndrome", "OUR:1"), ("Quillby syndrome", "OUR:3")] {
        assert_eq!(find_ids(&sandbox, "extract a.txt --lexicon ours.lexicon", name), [id]);
    }
}

#[test]
fn gene2pubmed_resolves_an_ambiguous_name() {
    let sandbox = Sandbox::new();
    sandbox.write("7.txt", "Patients had mutations in the BAT1 gene.");
    for gene in [7919, 11136] {
        sandbox.write("pairs", format!("#tax_id\tGeneID\tPubMed_ID\n9606\t{gene}\t7\n"));
        let actual = find_ids(&sandbox, "extract 7.txt --gene2pubmed pairs", "BAT1");
        assert_eq!(actual[0], format!("NCBIGene:{gene}"));
    }
}

#[test]
fn lookup_shows_selected_and_rejected_candidates() {
    let stdout = Sandbox::new().run_ok("lexicon lookup MDR1 qqzzqq").stdout;
    let line = |id| stdout.lines().find(|line| line.contains(id)).unwrap().trim_start();
    assert!(line("NCBIGene:5243").starts_with("linked"), "{stdout}");
    assert!(line("NCBIGene:5244").starts_with("lost"), "{stdout}");
    assert!(stdout.contains("qqzzqq: no candidates"));
}

#[test]
fn file_of_the_wrong_type_is_reported_and_unchanged() {
    let sandbox = Sandbox::new();
    sandbox.write("genes", PIG_GENES).write("a.txt", "Some prose.");
    for (args, expected) in [
        ("extract a.txt --lexicon genes", "genolit lexicon build"),
        ("extract a.txt --gene2pubmed genes", "not a gene2pubmed file"),
        ("lexicon build a.txt -o out", "no entries"),
        ("lexicon build genes -o genes", "genes is also an input"),
    ] {
        let run = sandbox.run(args);
        assert!(run.status != 0 && run.stderr.contains(expected), "{run:?}");
    }
    assert_eq!(sandbox.read("genes"), PIG_GENES);
    assert!(!sandbox.path("out").exists());
}
