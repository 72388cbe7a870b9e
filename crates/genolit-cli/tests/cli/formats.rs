use crate::sandbox::Sandbox;

const TEXT: &str = "In Zürich,\r\nMLH1 mutations caused Lynch syndrome.";
const ANNOTATIONS: &str =
    "T5_a\tGene 12 16\tMLH1\nA1\tChecked T5_a\n#1\tAnnotatorNotes T5_a\tsure\n";

#[test]
fn invalid_record_is_reported_and_the_others_are_written() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "in.jsonl",
        "{\"id\": 1, \"text\": \"A.\"}\n{\"id\": 2,\n{\"id\": 3, \"text\": \"C.\"}\n",
    );
    let run = sandbox.run("extract in.jsonl");
    assert_eq!(run.status, 1);
    assert!(run.stderr.contains("in.jsonl: line 2: expected"), "{}", run.stderr);
    assert!(run.parse_documents().iter().map(|document| &document["id"]).eq(["1", "3"].iter()));
}

#[test]
fn a_damaged_pdf_is_refused_by_name() {
    let run = Sandbox::new().write("paper.txt", "%PDF-1.7\n").run("extract paper.txt");
    assert_eq!((run.status, run.stdout.as_str()), (1, ""));
    assert!(run.stderr.contains("PDF"), "{}", run.stderr);
}

#[test]
fn brat_keeps_its_text_ids_and_notes() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.txt", TEXT).write("in/a.ann", ANNOTATIONS);
    sandbox.run_ok("extract in --given-mentions --to brat -o out");
    assert_eq!(sandbox.read("out/a.txt"), TEXT);
    assert!(sandbox.read("out/a.ann").starts_with(ANNOTATIONS));
}

#[test]
fn saved_results_are_accepted_as_given_mentions() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", TEXT).write("a.ann", ANNOTATIONS);
    for format in ["jsonl", "pubtator"] {
        sandbox.run_ok(&format!("extract a.txt --given-mentions -o saved.{format}"));
        let run = sandbox.run_ok(&format!("extract saved.{format} --given-mentions"));
        assert_eq!(run.stderr, "");
        assert_eq!(run.parse_documents()[0]["mentions"][0]["text"], "MLH1");
    }
}

#[test]
fn a_table_gives_each_variant_the_gene_and_disease_of_its_row() {
    let paper = "<article><body><p>MLH1 c.350C&gt;T causes Lynch syndrome.</p><table>\
        <tr><th>Gene</th><th>DNA</th><th>Protein</th><th>Disease</th><th>Cases</th></tr>\
        <tr><td>MLH1</td><td>c.350C&gt;T</td><td>p.T117M</td><td>Lynch syndrome</td><td>3</td></tr>\
        <tr><td>CFTR</td><td>c.350C&gt;T</td><td/><td>cystic fibrosis</td><td>12</td></tr>\
        </table></body></article>";
    let run = Sandbox::new().write("a.nxml", paper).run_ok("extract a.nxml --to variants-tsv");
    let rows: Vec<Vec<&str>> = run.stdout.lines().map(|line| line.split('\t').collect()).collect();
    let column = |name| rows[0].iter().position(|header| *header == name).unwrap();
    let columns = ["gene", "protein_change", "count", "associated_disease"].map(column);
    let actual: Vec<_> = rows[1..].iter().map(|row| columns.map(|index| row[index])).collect();
    assert_eq!(
        actual,
        [["MLH1", "p.Thr117Met", "3", "Lynch syndrome"], ["CFTR", "", "12", "cystic fibrosis"]]
    );
}

#[test]
fn a_tables_count_is_kept_beside_the_texts_cohort() {
    let paper = "<article><body><p>Two patients carried KRAS c.38G&gt;A.</p><table>\
        <tr><th>KRAS</th><th>Cases</th></tr><tr><td>c.38G&gt;A</td><td>15</td></tr>\
        </table></body></article>";
    let run = Sandbox::new().write("a.nxml", paper).run_ok("extract a.nxml --to variants-tsv");
    assert!(run.stdout.contains("\tTwo\t") && run.stdout.contains("\t15\t"), "{run:?}");
}

#[test]
fn a_sentence_past_the_limit_is_refused_and_the_rest_is_written() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.txt", "nevertheless ".repeat(genolit::MAX_SENTENCE_BYTES / 12))
        .write("b.txt", TEXT);
    let run = sandbox.run("extract a.txt b.txt");
    assert_eq!((run.status, run.parse_documents().len()), (1, 1));
    assert!(run.stderr.contains("document a: the sentence at character 0 has more than"));
}

#[test]
fn a_sentence_with_too_many_mentions_is_refused() {
    let count = genolit::MAX_SENTENCE_MENTIONS + 1;
    let mention_lines =
        (0..count).map(|index| format!("1\t{}\t{}\ta\tGene\t7\n", 2 * index, 2 * index + 1));
    let file = format!("1|t|{}\n{}\n2|t|B\n", "a ".repeat(count), String::from_iter(mention_lines));
    let run = Sandbox::new().write("in", file).run("extract in --given-mentions");
    assert_eq!((run.status, run.parse_documents().len()), (1, 1));
    assert!(run.stderr.contains("more than 100000 mentions"), "{}", run.stderr);
}

/// The ids of each mention with this text, in a full text with this body.
fn find_mention_ids(body: &str, text: &str) -> Vec<String> {
    let paper = format!("<article><body>{body}</body></article>");
    let documents =
        Sandbox::new().write("a.nxml", paper).run_ok("extract a.nxml").parse_documents();
    let mentions = documents[0]["mentions"].as_array().unwrap().iter();
    let matching =
        mentions.filter(|mention| mention["text"] == text && mention["type"] != "Phenotype");
    matching.filter_map(|mention| Some(mention["ids"][0].as_str()?.to_owned())).collect()
}

#[test]
fn an_abbreviation_holds_for_the_whole_paper() {
    for (disease, id) in [("Lynch syndrome", "MESH:D003123"), ("Leigh syndrome", "MESH:D007888")] {
        let body = format!(
            "<sec><title>Introduction</title><p>{disease} (LS) is inherited.</p></sec>{}\
             <sec><title>Results</title><p>Two sisters were diagnosed with LS.</p>\
             <fig><caption><p>A family with LS.</p></caption></fig></sec>",
            "<p>Samples were stored in the dark.</p>".repeat(100)
        );
        assert_eq!(find_mention_ids(&body, "LS"), [id; 3]);
    }
}

#[test]
fn a_legend_defines_an_abbreviation_too() {
    let body = "<p>Two sisters were diagnosed with LS.</p>\
        <fig><caption><p>A pedigree. LS, Leigh syndrome; WT, wild type.</p></caption></fig>";
    assert_eq!(find_mention_ids(body, "LS")[0], "MESH:D007888");
}

#[test]
fn a_benign_variants_disease_is_not_called_associated() {
    let paper = "<article><body><table><tr><th>DNA</th><th>Disease</th><th>Class</th></tr>\
        <tr><td>c.350C&gt;T</td><td>Lynch syndrome</td><td>Benign</td></tr></table></body></article>";
    let run = Sandbox::new().write("a.nxml", paper).run_ok("extract a.nxml --to variants-tsv");
    let rows: Vec<Vec<&str>> = run.stdout.lines().map(|line| line.split('\t').collect()).collect();
    let cell = |name| rows[1][rows[0].iter().position(|header| *header == name).unwrap()];
    assert_eq!(["disease", "associated_disease"].map(cell), ["Lynch syndrome", ""]);
}
