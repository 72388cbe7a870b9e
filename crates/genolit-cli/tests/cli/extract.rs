use std::fs::File;
use std::io::Read;
use std::process::Stdio;

use flate2::read::GzDecoder;
use serde_json::json;

use crate::fixtures::FINDING;
use crate::sandbox::{RunOutput, Sandbox};

const SAMPLE: &str = include_str!("../../../../examples/sample.pubtator");

fn list_ids(run: &RunOutput) -> Vec<String> {
    run.parse_documents()
        .iter()
        .map(|document| document["id"].as_str().unwrap().to_owned())
        .collect()
}

fn format_many_records() -> String {
    let record = |id: usize| format!("{}\n", json!({"id": id, "text": FINDING.repeat(id % 3)}));
    (0..800).map(record).collect()
}

#[test]
fn links_a_gene_to_its_disease() {
    let document =
        &Sandbox::new().write("a.txt", FINDING).run_ok("extract a.txt").parse_documents()[0];
    assert_eq!((&document["id"], &document["text"]), (&json!("a"), &json!(FINDING)));
    assert_eq!(document["relations"][0]["subject"]["id"], "NCBIGene:4292");
    assert_eq!(document["relations"][0]["object"]["id"], "MESH:D003123");
}

#[test]
fn the_sample_gives_a_table_of_linked_relations() {
    let table = Sandbox::new().write("in", SAMPLE).run_ok("extract in --to table").stdout;
    for expected in ["NCBIGene:4292", "MESH:D003123", "rs7903146", "negated"] {
        assert!(table.contains(expected), "{expected} is not in\n{table}");
    }
}

#[test]
fn reads_standard_input_and_directories() {
    let sandbox = Sandbox::new();
    sandbox.write("papers/b.txt", FINDING).write("papers/deeper/c.txt", "").write("a.txt", FINDING);
    let stdin = File::open(sandbox.path("a.txt")).unwrap();
    let run = RunOutput::capture(sandbox.create_command("extract papers - a.txt").stdin(stdin));
    assert_eq!(list_ids(&run), ["b", "c", "stdin", "a"]);
}

#[test]
fn output_order_is_independent_of_thread_count() {
    let sandbox = Sandbox::new();
    let serial_run =
        sandbox.write("in.jsonl", format_many_records()).run_ok("extract in.jsonl --threads 1");
    assert_eq!(list_ids(&serial_run), (0..800).map(|id| id.to_string()).collect::<Vec<_>>());
    assert!(serial_run.stdout == sandbox.run_ok("extract in.jsonl --threads 3").stdout);
}

#[test]
fn invalid_record_or_file_is_reported_and_skipped() {
    let lines = "{\"id\": \"1\", \"text\": \"a\"}\n{\"id\": \n{\"id\": \"3\", \"text\": \"c\"}\n";
    let run = Sandbox::new().write("in.jsonl", lines).run("extract gone.txt in.jsonl");
    assert_eq!((run.status, list_ids(&run)), (1, vec!["1".to_owned(), "3".to_owned()]));
    assert!(run.stderr.contains("gone.txt") && run.stderr.contains("in.jsonl: line 2"));
}

#[test]
fn output_file_name_selects_format_and_compression() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", FINDING).run_ok("extract a.txt -o out.pubtator.gz");
    let zipped = GzDecoder::new(File::open(sandbox.path("out.pubtator.gz")).unwrap());
    assert!(std::io::read_to_string(zipped).unwrap().starts_with("a|t|"));
}

#[test]
fn inputs_annotations_and_earlier_results_are_not_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", FINDING).write("out.jsonl", "earlier").write("brat/a.ann", "corrected");
    assert_eq!(sandbox.run("extract a.txt -o ./a.txt").status, 2);
    assert_eq!(
        sandbox.write("brat/a.txt", "").run("extract brat --to jsonl -o brat/a.ann").status,
        2
    );
    assert_eq!(sandbox.run("extract a.txt --to brat -o brat").status, 2);
    assert_eq!(sandbox.run("extract mistyped.txt -o out.jsonl").status, 1);
    let kept = ["a.txt", "brat/a.ann", "out.jsonl"].map(|name| sandbox.read(name));
    assert_eq!(kept, [FINDING, "corrected", "earlier"]);
}

#[test]
fn brat_output_disambiguates_duplicate_ids() {
    let sandbox = Sandbox::new();
    let duplicates = "{\"id\": \"7\", \"text\": \"One\"}\n{\"id\": \"7\", \"text\": \"Two\"}\n";
    sandbox.write("in.jsonl", duplicates).run_ok("extract in.jsonl --to brat -o out");
    assert_eq!([sandbox.read("out/7.txt"), sandbox.read("out/7-2.txt")], ["One", "Two"]);
}

#[test]
fn given_mentions_keep_their_types_and_ids() {
    let annotated = format!(
        "1|t|{FINDING}\n1|a|BRCA1\n1\t22\t26\tMLH1\tGeneOrGeneProduct\t4292\n\
         1\t33\t47\tLynch syndrome\tDiseaseOrPhenotypicFeature\tD003123\n"
    );
    let document = &Sandbox::new()
        .write("in", annotated)
        .run_ok("extract in --given-mentions")
        .parse_documents()[0];
    assert_eq!(document["mentions"].as_array().unwrap().len(), 2);
    assert_eq!(document["mentions"][0]["type"], "GeneOrGeneProduct");
    assert_eq!(document["relations"][0]["subject"]["id"], "4292");
}

#[test]
fn broken_pipe_exits_without_error() {
    let sandbox = Sandbox::new();
    let mut command =
        sandbox.write("in.jsonl", format_many_records()).create_command("extract in.jsonl");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), vec![]));
}

#[test]
fn invalid_model_directory_is_reported() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", FINDING).write("cut/mentions.model", "GENOLIT\0");
    sandbox.write("renamed/my.model", "").write("empty/notes.txt", "");
    for (directory, cause) in
        [("cut", "truncated"), ("renamed", "my.model"), ("empty", "no genolit")]
    {
        let run = sandbox.run(&format!("extract a.txt --models {directory}"));
        assert!(run.status == 1 && run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn usage_error_exits_with_status_2_and_help_shows_examples() {
    let sandbox = Sandbox::new();
    for arguments in ["extract --to xls", "extract --threads 0", "extract --to brat", "train"] {
        assert_eq!(sandbox.run(arguments).status, 2, "{arguments}");
    }
    for command in ["extract", "train mentions", "train relations", "train syntax", "evaluate"] {
        assert!(
            sandbox.run_ok(&format!("{command} --help")).stdout.contains("Examples:"),
            "{command}"
        );
    }
}

#[cfg(unix)]
#[test]
fn escape_codes_in_file_names_and_arguments_are_not_printed() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a\x1b[2J.txt", FINDING).write("in/b\x1b[2J\u{9b}.jsonl", "{\"id\": \n");
    for arguments in
        ["in --to table", "in --to tsv", "in --to pubtator", "in -o out/", "--\u{9b}2J"]
    {
        let RunOutput { stdout, stderr, .. } = sandbox.run(&format!("extract {arguments}"));
        assert!(stderr.contains(r"\u{9b}"), "{stderr}");
        assert!(!(stdout + &stderr).contains(['\x1b', '\u{9b}']), "{arguments}");
    }
}

#[cfg(unix)]
#[test]
fn unreadable_subdirectory_loses_no_other_file() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    const NOBODY: u32 = 65534;

    let sandbox = Sandbox::new();
    sandbox.write("in/a.txt", "A").write("in/locked/b.txt", "B").write("in/open/c.txt", "C");
    let set_mode = |name, mode| set_permissions(sandbox.path(name), Permissions::from_mode(mode));
    let mut command = sandbox.create_command("convert in");
    // The superuser can read any directory, and another user may not reach the built program.
    if sandbox.path("in").metadata().unwrap().uid() == 0 {
        let mut copy = std::process::Command::new("cp");
        copy.arg(env!("CARGO_BIN_EXE_genolit")).arg(sandbox.path("genolit")).status().unwrap();
        set_mode("", 0o755).unwrap();
        command = std::process::Command::new(sandbox.path("genolit"));
        command.args(["convert", "in"]).current_dir(sandbox.path("")).uid(NOBODY);
    }
    set_mode("in/locked", 0).unwrap();
    let run = RunOutput::capture(&mut command);
    set_mode("in/locked", 0o700).unwrap();
    assert_eq!((run.status, list_ids(&run)), (1, vec!["a".to_owned(), "c".to_owned()]));
    assert!(run.stderr.contains("in/locked: Permission denied"), "{}", run.stderr);
}

#[test]
fn stages_selects_the_results() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", FINDING);
    let document = &sandbox.run_ok("extract a.txt --stages links").parse_documents()[0];
    assert_eq!(document["mentions"][0]["ids"][0], "NCBIGene:4292");
    assert_eq!((&document["relations"], &document["key_genes"]), (&json!([]), &json!([])));
    assert_eq!(sandbox.run("extract a.txt --stages links --to individuals").status, 2);
}
