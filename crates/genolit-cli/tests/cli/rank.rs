//! `genolit rank`, and the training of its two models.

use serde_json::Value;

use crate::fixtures::{FINDING, format_article, format_article_set};
use crate::sandbox::{RunOutput, Sandbox};

fn create_papers() -> Sandbox {
    let records = [
        format_article(1, 1, FINDING),
        format_article(1, 1, FINDING),
        format_article(2, 2, FINDING),
        format_article(2, 1, "Germline mutations in MSH6 cause Lynch syndrome."),
        format_article(3, 1, "The MLH1 mutation c.350C&gt;T causes Lynch syndrome."),
        format_article(4, 1, "BRCA1 mutations were not associated with Lynch syndrome."),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("a.xml", format_article_set(&records));
    sandbox
}

fn format_counts(rows: &[Value]) -> Vec<String> {
    rows.iter()
        .map(|row| format!("{} +{} -{}", row["name"], row["supporting"], row["contradicting"]))
        .collect()
}

#[test]
fn ranks_papers_and_saved_results_alike() {
    let sandbox = create_papers();
    let rows = sandbox.run_ok("rank --disease D003123 a.xml").parse_documents();
    assert_eq!(format_counts(&rows), ["\"MLH1\" +3 -0", "\"BRCA1\" +0 -1"]);
    assert_eq!(rows[0]["variants"][0]["name"], "c.350C>T");

    sandbox.run_ok("extract a.xml -o saved.jsonl.gz");
    assert_eq!(
        format_counts(&sandbox.run_ok("rank --disease HNPCC saved.jsonl.gz").parse_documents()),
        format_counts(&rows)
    );
    let diseases = sandbox.run_ok("rank --gene mlh1 saved.jsonl.gz").parse_documents();
    assert_eq!(
        (&diseases[0]["id"], &diseases[0]["supporting"]),
        (&"MESH:D003123".into(), &3.into())
    );
}

#[test]
fn saved_results_keep_the_name_of_each_gene_in_a_list() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.txt", "BRCA1/2 mutations cause breast cancer.")
        .run_ok("extract a.txt -o a.jsonl");
    let mut genes =
        format_counts(&sandbox.run_ok("rank --disease neoplasms a.jsonl").parse_documents());
    genes.sort();
    assert_eq!(genes, ["\"BRCA1\" +1 -0", "\"BRCA2\" +1 -0"]);
}

#[test]
fn options_apply_to_saved_results_or_warn() {
    let sandbox = create_papers();
    sandbox.run_ok("extract a.xml -o saved.jsonl");
    assert_eq!(sandbox.run_ok("rank --gene MLH1 saved.jsonl --min-score 1").stdout, "");
    let ignored = sandbox.run_ok("rank --gene MLH1 saved.jsonl --relations-by rules").stderr;
    assert_eq!(ignored.matches("saved results are not read again").count(), 1);
    for arguments in [
        "rank --gene MLH1 -o a.csv",
        "extract -o a.XLSX",
        "convert -o a.html.gz",
        "report -o a.pdf",
        "report -o a.csv",
    ] {
        assert_eq!(sandbox.run(&format!("{arguments} saved.jsonl")).status, 2, "{arguments}");
    }
}

#[test]
fn files_with_equal_names_are_merged_only_if_texts_match() {
    let sandbox = Sandbox::new();
    sandbox.write("p/a/1.txt", FINDING).write("p/b/1.txt", FINDING);
    sandbox.write("p/c/1.txt", "The MLH1 mutation c.350C>T causes Lynch syndrome.");
    let ranked = sandbox.run_ok("rank --gene MLH1 p");
    assert_eq!(ranked.parse_documents()[0]["supporting"], 2);
    assert!(ranked.stderr.contains("1 (2)"), "{ranked:?}");
}

#[test]
fn a_symbol_with_two_letters_swapped_is_suggested() {
    assert!(create_papers().run("rank --gene MHL1 a.xml").stderr.contains("MLH1"));
}

#[test]
fn tokens_without_a_parse_are_no_saved_result() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", FINDING).run_ok("convert a.txt -o a.conllu");
    assert_eq!(sandbox.run_ok("rank --gene MLH1 a.conllu").parse_documents()[0]["supporting"], 1);
}

#[test]
fn a_benign_variant_in_a_table_supports_nothing() {
    let table = |class| {
        format!(
            "<article><body><table-wrap><table><tr><td>Gene</td><td>Variant</td><td>Class</td>\
            <td>Disease</td></tr><tr><td>MLH1</td><td>c.350C&gt;T</td><td>{class}</td>\
            <td>Lynch syndrome</td></tr></table></table-wrap></body></article>"
        )
    };
    let sandbox = Sandbox::new();
    for (class, rows) in [("pathogenic", 1), ("benign", 0)] {
        let ranked = sandbox.write("a.nxml", table(class)).run_ok("rank --gene MLH1 a.nxml");
        assert_eq!(ranked.parse_documents().len(), rows);
    }
}

#[test]
fn a_disease_includes_its_subtypes() {
    let run = create_papers().run_ok("rank --disease neoplasms a.xml --to table");
    assert!(run.stdout.contains("MLH1 (NCBIGene:4292)"), "{}", run.stdout);
    assert!(run.stdout.contains("[4, negated] «BRCA1»"), "{}", run.stdout);
}

#[test]
fn a_name_finds_the_papers_that_use_it() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "Mutations in EGFR cause lung cancer.");
    let run = RunOutput::capture(sandbox.create_command("rank a.txt --disease").arg("lung cancer"));
    assert_eq!(run.parse_documents()[0]["name"], "EGFR");
}

#[test]
fn excludes_deleted_and_retracted_papers() {
    const RETRACTED: u32 = 9500320;
    let sandbox = create_papers();
    let deletion = "<DeleteCitation><PMID>1</PMID></DeleteCitation>";
    let update = format_article(RETRACTED, 1, FINDING) + deletion;
    sandbox.write("b.xml", format_article_set(&[update]));
    let run = sandbox.run_ok("rank --disease D003123 a.xml b.xml -o genes.tsv");
    assert!(run.stderr.contains("2 retracted or deleted (1, 9500320)"), "{}", run.stderr);
    let table = sandbox.read("genes.tsv");
    assert_eq!(table.lines().nth(1).unwrap().split('\t').nth(4), Some("2"));
    assert!(table.lines().all(|line| line.split('\t').count() == 14));
    assert_eq!(
        sandbox.run_ok("rank --disease D003123 a.xml b.xml --own-ids").parse_documents()[0]["supporting"],
        3
    );
}

#[test]
fn suggests_names() {
    let run = create_papers().run("rank --disease hypertenson a.xml");
    assert_eq!(run.status, 2);
    assert!(run.stderr.contains("(MESH:D006973)"), "{}", run.stderr);
    assert_eq!(create_papers().run("rank a.xml").status, 2);
}

#[test]
fn templates_can_be_listed_and_edited() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run_ok("rank --list-templates").stdout.contains("associated with"));
    let edit = "train ranker --templates ours.txt --keep-weights -o models";
    sandbox.write("ours.txt", "\u{feff}# Ours\r\n<gene> * Underlies <disease>\r\n").run_ok(edit);
    let listed = sandbox.run_ok("rank --list-templates --models models").stdout;
    assert_eq!(listed, "<gene> * underlies <disease>\n");
    let run = sandbox.write("ours.txt", "\n<gene> underlies gout").run(edit);
    assert!(run.status == 1 && run.stderr.contains("line 2"), "{run:?}");
}

#[test]
fn trains_a_ranker_on_a_users_corpus() {
    let record = |id| {
        format!(
            "{id}|t|ABC shields gout. XYZ causes gout.\n{id}|a|\n{id}\t0\t3\tABC\tGene\t1\n\
            {id}\t12\t16\tgout\tDisease\tD1\n{id}\t18\t21\tXYZ\tGene\t2\n\
            {id}\t29\t33\tgout\tDisease\tD1\n{id}\tAssociation\t1\tD1\tNovel\n\n"
        )
    };
    let sandbox = Sandbox::new();
    sandbox.write("corpus.pubtator", (1..20).map(record).collect::<String>());
    sandbox.run_ok("train ranker corpus.pubtator -o models");
    let actual = sandbox
        .run_ok("extract --given-mentions --models models corpus.pubtator")
        .parse_documents();
    assert_eq!(actual[0]["key_genes"][0]["name"], "ABC");
}

#[test]
fn trains_sections_with_a_users_headings() {
    let record = r#"{"sections": [{"label": "Warum", "text": "Gicht ist häufig."}, {"label": "Fazit", "text": "Das zählt."}]}"#;
    let sandbox = Sandbox::new();
    sandbox.write("corpus.jsonl", format!("{record}\n").repeat(30));
    assert_eq!(sandbox.run("train sections corpus.jsonl -o models").status, 1);
    sandbox.write("ours.txt", "Warum|background\nFazit|results");
    sandbox.run_ok("train sections corpus.jsonl -o models --headings ours.txt");
    sandbox.write("new.txt", "Gicht ist häufig. Das zählt.");
    assert_eq!(
        sandbox.run_ok("extract --models models new.txt").parse_documents()[0]["sentences"][1]["section"],
        "results"
    );
}
