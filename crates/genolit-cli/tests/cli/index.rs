//! `genolit index` and `search`, and `rank` and `report` on an index.

use std::io::Write;
use std::process::{Command, Stdio};

use genolit::index::Index;

use crate::fixtures::{FINDING, format_article, format_article_set};
use crate::sandbox::{RunOutput, Sandbox};

/// Indexes `texts` under the PubMed ids 1, 2 and so on.
fn create_index(texts: &[&str]) -> Sandbox {
    let records = Vec::from_iter((1..).zip(texts).map(|(id, text)| format_article(id, 1, text)));
    let sandbox = Sandbox::new();
    sandbox.write("a.xml", format_article_set(&records)).run_ok("index a.xml -o papers.db");
    sandbox
}

fn run_search(sandbox: &Sandbox, filters: &[&str]) -> RunOutput {
    RunOutput::capture(sandbox.create_command("search papers.db").args(filters))
}

/// Returns the ids of the matching papers in numeric order, separated by spaces.
fn search_ids(sandbox: &Sandbox, filters: &[&str]) -> String {
    let run = run_search(sandbox, filters);
    assert_eq!(run.status, 0, "{filters:?}: {}", run.stderr);
    let hits = run.parse_documents();
    let mut ids = Vec::from_iter(hits.iter().map(|hit| hit["document"].as_str().unwrap()));
    ids.sort_by_key(|id| (id.len(), *id));
    ids.join(" ")
}

fn format_papers(paper_count: usize) -> String {
    let format_paper = |number| {
        format!("{{\"id\":\"{}\",\"text\":\"Family {number}. {FINDING}\"}}\n", 99_000_000 + number)
    };
    (0..paper_count).map(format_paper).collect()
}

/// Asserts that `papers.db` answers as an index of `papers.jsonl` that was never interrupted.
fn assert_index_is_complete(sandbox: &Sandbox) {
    sandbox.run_ok("index papers.jsonl -o expected.db");
    for query in ["search --gene MLH1", "search --text family", "rank --gene MLH1"] {
        let [actual, expected] = ["papers.db", "expected.db"]
            .map(|name| sandbox.run_ok(&format!("{query} {name}")).stdout);
        assert!(actual == expected && !actual.is_empty(), "{query}");
    }
}

#[test]
fn finds_names_ids_and_subtypes_and_combines_filters() {
    let sandbox = create_index(&[
        FINDING,
        "SCN1A mutations cause Dravet syndrome with febrile seizures.",
        "The BRAF gene is mutated in melanoma.",
    ]);
    let cases: [(&[&str], &str); 8] = [
        (&["--gene", "mlh1"], "1"),
        (&["--gene", "NCBIGene:673"], "3"),
        (&["--disease", "neoplasms"], "1 3"),
        (&["--phenotype", "seizure"], "2"),
        (&["--phenotype", "HP:0000707"], "2"),
        (&["--text", "mutation cause"], "1 2"),
        (&["--disease", "neoplasms", "--text", "germline"], "1"),
        (&["--gene", "MLH1", "--gene", "BRAF"], ""),
    ];
    for (filters, expected) in cases {
        assert_eq!(search_ids(&sandbox, filters), expected, "{filters:?}");
    }
    let table = sandbox.run_ok("search papers.db --gene mlh1 --to table").stdout;
    assert!(
        table.starts_with("gene: MLH1 (NCBIGene:4292), and its non-human orthologs"),
        "{table}"
    );
    assert!(table.contains("Germline mutations in «MLH1» cause"), "{table}");
    sandbox.run_ok("search papers.db --text melanoma -o hits.tsv");
    assert!(
        sandbox.read("hits.tsv").ends_with("\tmelanoma\tThe BRAF gene is mutated in «melanoma».\n")
    );
}

#[test]
fn finds_every_spelling_of_a_variant_and_no_other_allele() {
    let sandbox = create_index(&[
        "The MTHFR C677T polymorphism was genotyped.",
        "Carriers of MTHFR p.Ala222Val were studied.",
        "The polymorphism rs1801133 was common.",
        "The KRAS G12D mutation was found.",
        "The KRAS G12V mutation was found.",
        "Factor V Leiden causes thrombosis.",
        "The MLH1 mutation c.1990-77G&gt;T was found. The MLH1 mutation c.1990-78G&gt;T was too.",
        "The MSH2 mutation c.1990-77G&gt;T was found.",
    ]);
    let cases: [(&[&str], &str); 10] = [
        (&["rs1801133"], "1 2 3"),
        (&["mthfr c677t"], "1 2 3"),
        (&["NM_005957.5:c.665C>T"], "1 2 3"),
        (&["NC_000001.11:g.11796321G>A"], "1 2 3"),
        (&["KRAS p.Gly12Asp"], "4"),
        (&["rs121913529"], "4 5"),
        (&["F5 p.Arg534Gln"], "6"),
        (&["factor V R506Q"], "6"),
        (&["c.1990-78G>T"], "7"),
        (&["c.1990-77G>T", "--gene", "MSH2"], "8"),
    ];
    for (filters, expected) in cases {
        assert_eq!(
            search_ids(&sandbox, &[&["--variant"], filters].concat()),
            expected,
            "{filters:?}"
        );
    }
    let run = run_search(&sandbox, &["--variant", "c.1990-77G>T"]);
    assert!(run.status == 2 && run.stderr.contains("(MSH2:c.1990-77G>T)"), "{run:?}");
}

#[test]
fn finds_a_concept_of_the_vocabulary_that_it_was_built_with() {
    let sandbox = Sandbox::new();
    sandbox
        .write("terms.tsv", "CLINIC:7\tQuillby syndrome\n")
        .run_ok("lexicon build terms.tsv --type disease -o a.lexicon");
    sandbox.write("1.txt", "MLH1 mutations cause Quillby syndrome.");
    sandbox.run_ok("index 1.txt --lexicon a.lexicon -o papers.db");
    for name in ["quillby syndrome", "CLINIC:7"] {
        assert_eq!(search_ids(&sandbox, &["--disease", name]), "1");
    }
}

#[test]
fn rejects_invalid_arguments_and_keeps_other_files() {
    let sandbox = create_index(&[FINDING]);
    sandbox.write("notes.db", "Notes.");
    for (arguments, status, message) in [
        ("search papers.db", 2, "required"),
        ("search papers.db --disease melanomma", 2, "did you mean"),
        ("search papers.db --text ***", 2, "no letter or digit"),
        ("search a.xml --gene MLH1", 1, "not a genolit index"),
        ("search missing.db --gene MLH1", 1, "missing.db"),
        ("index a.xml -o notes.db", 1, "not a genolit index"),
        ("index a.xml -o results.jsonl", 2, "SQLite"),
        ("index papers.db -o papers.db", 2, "also an input"),
        ("index missing.xml -o missing.db", 1, "missing.xml"),
        ("extract a.xml -o papers.db", 2, "is an index"),
        ("rank --gene MLH1 papers.db a.xml", 2, "only input"),
        ("report a.xml --gene MLH1 -o a.html", 2, "from an index"),
    ] {
        let run = sandbox.run(arguments);
        assert!(run.status == status && run.stderr.contains(message), "{arguments}: {run:?}");
    }
    assert_eq!(sandbox.read("notes.db"), "Notes.");
    assert!(!sandbox.path("missing.db").exists());
    assert_eq!(search_ids(&sandbox, &["--gene", "MLH1"]), "1");
}

#[test]
fn updates_and_merges_rank_and_report_as_saved_results_do() {
    let sandbox = create_index(&[FINDING; 4]);
    let update = [
        format_article(1, 2, "Germline mutations in MSH6 cause Lynch syndrome."),
        format_article(2, 1, &format!("RETRACTED: {FINDING}")),
        "<DeleteCitation><PMID>3</PMID></DeleteCitation>".to_owned(),
    ];
    sandbox
        .write("b.xml", format_article_set(&update))
        .run_ok("extract a.xml b.xml -o saved.jsonl");
    sandbox.run_ok("index b.xml -o b.db");
    sandbox.run_ok("index papers.db b.db -o merged.db");
    sandbox.run_ok("index saved.jsonl -o saved.db");
    let summary = sandbox.run_ok("index b.xml -o papers.db").stderr;
    assert!(summary.starts_with("added: 0, updated: 2, unchanged: 0, deletions: 1"), "{summary}");

    let expected = sandbox.run_ok("rank --disease HNPCC saved.jsonl").stdout;
    for name in ["papers.db", "merged.db", "saved.db"] {
        let run = sandbox.run_ok(&format!("rank --disease HNPCC {name}"));
        assert_eq!(run.stdout, expected, "{name}");
        assert!(run.stderr.contains("2 retracted or deleted (2, 3)"), "{name}: {}", run.stderr);
    }
    assert_eq!(search_ids(&sandbox, &["--gene", "MLH1"]), "2 4");
    assert!(sandbox.run_ok("report papers.db -o a.html").stderr.contains("papers: 3,"));
    assert!(sandbox.run_ok("report papers.db --gene MSH6 -o a.html").stderr.contains("papers: 1,"));
}

#[test]
fn a_rerun_keeps_the_last_record_and_applies_changed_options() {
    let sandbox = create_index(&[FINDING]);
    sandbox.write("b.xml", format_article_set(&[format_article(1, 1, "Corrected.")]));
    sandbox.run_ok("index b.xml a.xml -o papers.db");
    assert_eq!(search_ids(&sandbox, &["--gene", "MLH1"]), "1");
    assert!(sandbox.run_ok("index a.xml -o papers.db").stderr.contains("unchanged: 1"));
    assert!(sandbox.run_ok("index a.xml --min-score 1 -o papers.db").stderr.contains("updated: 1"));
    assert_eq!(sandbox.run_ok("rank --gene MLH1 papers.db").stdout, "");
    // The index itself is not an input.
    sandbox.run_ok("index . -o papers.db");
}

#[test]
fn a_killed_run_keeps_its_commits_and_a_rerun_completes_it() {
    let (sandbox, papers) = (Sandbox::new(), format_papers(2000));
    sandbox.write("papers.jsonl", &papers);
    // The run cannot finish while its standard input is open.
    let mut command = sandbox.create_command("index --threads 1 -o papers.db");
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(papers.as_bytes()).unwrap();
    let count_papers =
        || Index::open(sandbox.path("papers.db")).and_then(|index| index.count_papers());
    while count_papers().unwrap_or_default() == 0 {
        assert!(child.try_wait().unwrap().is_none(), "the run ended before its first commit");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert_eq!(sandbox.run_ok("search papers.db --gene MLH1 --top 1").parse_documents().len(), 1);
    child.kill().unwrap();
    child.wait().unwrap();

    let committed_count = count_papers().unwrap();
    assert!(committed_count < 2000);
    assert_eq!(
        sandbox.run_ok("search papers.db --text family").parse_documents().len(),
        committed_count
    );
    let summary = sandbox.run_ok("index papers.jsonl -o papers.db").stderr;
    let expected =
        format!("added: {}, updated: 0, unchanged: {committed_count},", 2000 - committed_count);
    assert!(summary.starts_with(&expected), "{summary}");
    assert_index_is_complete(&sandbox);
}

#[cfg(unix)]
#[test]
fn a_failed_write_keeps_the_last_commit_and_a_rerun_completes_it() {
    let sandbox = Sandbox::new();
    sandbox.write("papers.jsonl", format_papers(1500));
    // With the signal ignored, a write beyond the file size limit fails, as on a full disk.
    let script = "trap '' XFSZ; ulimit -f 1000; exec \"$0\" index papers.jsonl -o papers.db";
    let mut command = Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_genolit")]).current_dir(sandbox.path(""));
    let run = RunOutput::capture(&mut command);
    assert!(run.status == 1 && run.stderr.contains("a rerun adds the rest"), "{run:?}");
    let committed_count = sandbox.run_ok("search papers.db --gene MLH1").parse_documents().len();
    assert!((1..1500).contains(&committed_count), "{committed_count}");
    sandbox.run_ok("index papers.jsonl -o papers.db");
    assert_index_is_complete(&sandbox);
}
