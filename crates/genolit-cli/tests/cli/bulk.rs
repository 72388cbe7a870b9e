//! `genolit extract` with a directory as output.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use flate2::read::GzDecoder;
use serde_json::json;

use crate::fixtures::{FINDING, format_article, format_article_set};
use crate::sandbox::Sandbox;

fn format_records(count: usize) -> String {
    (0..count).map(|id| format!("{}\n", json!({"id": id, "text": FINDING}))).collect()
}

/// Every file in and below `directory`, hidden ones included, with its content.
fn read_tree(sandbox: &Sandbox, directory: &str) -> BTreeMap<PathBuf, Vec<u8>> {
    let root = sandbox.path(directory);
    let (mut files, mut paths) = (BTreeMap::new(), vec![root.clone()]);
    while let Some(path) = paths.pop() {
        match path.read_dir() {
            Ok(entries) => paths.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => {
                files.insert(path.strip_prefix(&root).unwrap().into(), fs::read(&path).unwrap());
            }
        }
    }
    files
}

fn list_results(sandbox: &Sandbox, directory: &str) -> Vec<String> {
    let paths =
        read_tree(sandbox, directory).into_keys().filter(|path| !path.starts_with(".genolit"));
    paths.map(|path| path.to_str().unwrap().replace('\\', "/")).collect()
}

/// The last line on standard error of a run that must succeed.
fn run_for_summary(sandbox: &Sandbox, args: &str) -> String {
    sandbox.run_ok(args).stderr.lines().last().unwrap().to_owned()
}

/// Makes the system kill the program when a file that it writes grows past some 100 kB.
#[cfg(unix)]
fn run_until_killed(sandbox: &Sandbox, args: &str) {
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#"ulimit -c 0; ulimit -f 200; exec "$@""#, "sh"]);
    shell.arg(env!("CARGO_BIN_EXE_genolit")).args(args.split(' ')).current_dir(sandbox.path(""));
    assert_eq!(shell.output().unwrap().status.code(), None, "it should die of a signal");
}

#[test]
fn each_result_equals_that_of_a_single_file_run() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.txt", FINDING).write("in/deeper/b.jsonl", format_records(3));
    for (format, extension) in [("jsonl", "jsonl"), ("variants", "csv"), ("bioc-json", "bioc.json")]
    {
        sandbox.run_ok(&format!("extract in --to {format} -o {format}/"));
        let names = ["a.txt", "b.jsonl"].map(|name| format!("{name}.{extension}"));
        assert_eq!(list_results(&sandbox, format), names);
        let alone = sandbox.run_ok(&format!("extract in/deeper/b.jsonl --to {format}")).stdout;
        assert_eq!(sandbox.read(&format!("{format}/{}", names[1])), alone);
    }
    sandbox.run_ok("extract in --gzip -o zipped/");
    let zipped = GzDecoder::new(fs::File::open(sandbox.path("zipped/a.txt.jsonl.gz")).unwrap());
    assert_eq!(std::io::read_to_string(zipped).unwrap(), sandbox.read("jsonl/a.txt.jsonl"));
}

#[cfg(unix)]
#[test]
fn resumed_run_matches_an_uninterrupted_run() {
    let sandbox = Sandbox::new();
    sandbox
        .write("in/a.txt", FINDING)
        .write("in/b.jsonl", format_records(900))
        .write("in/c.txt", "");
    sandbox.run_ok("extract in -o unbroken/ --threads 3");

    run_until_killed(&sandbox, "extract in -o out/ --threads 1");
    assert_eq!(list_results(&sandbox, "out"), ["a.txt.jsonl"]);
    assert_eq!(list_results(&sandbox, "out/.genolit/drafts"), ["b.jsonl.jsonl"]);
    assert_eq!(run_for_summary(&sandbox, "extract in -o out/"), "3 files, 2 written, 1 up to date");
    assert!(read_tree(&sandbox, "out") == read_tree(&sandbox, "unbroken"));

    // A result outlives an attempt to replace it, whose draft goes even if the input is dropped.
    run_until_killed(&sandbox, "extract in/b.jsonl -o out/ --explain");
    let warning = run_for_summary(&sandbox, "extract in/a.txt -o out/");
    assert!(warning.contains("b.jsonl.jsonl (2 in all)"), "{warning}");
    assert!(read_tree(&sandbox, "out") == read_tree(&sandbox, "unbroken"));

    // As after a kill between writing the completion record and renaming the draft.
    let draft = sandbox.path("out/.genolit/drafts/a.txt.jsonl");
    fs::rename(sandbox.path("out/a.txt.jsonl"), draft).unwrap();
    assert_eq!(run_for_summary(&sandbox, "extract in -o out/"), "3 files, 1 written, 2 up to date");
    assert!(read_tree(&sandbox, "out") == read_tree(&sandbox, "unbroken"));
}

#[test]
fn changed_input_is_reprocessed_and_moved_input_is_not() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.txt", "MLH1").write("in/b.txt", "MSH2").write("in/b.ann", "");
    sandbox.write("in/c.txt", "").run_ok("extract in -o out/ --given-mentions");
    sandbox.write("in/a.txt", "MLH3").write("in/b.ann", "T1\tGene 0 4\tMSH2\n");
    let redone = run_for_summary(&sandbox, "extract in -o out/ --given-mentions");
    assert_eq!(redone, "3 files, 1 up to date, 2 redone for a changed input");
    assert!(sandbox.read("out/a.txt.jsonl").contains("MLH3"));

    fs::rename(sandbox.path("in"), sandbox.path("moved")).unwrap();
    let rerun = "extract moved ./moved/a.txt -o out --given-mentions --threads 1";
    assert_eq!(run_for_summary(&sandbox, rerun), "3 files, 3 up to date");
    assert!(run_for_summary(sandbox.write("moved/a.txt", "PMS2"), rerun).contains("1 redone"));
}

#[test]
fn changed_option_or_option_file_invalidates_the_result() {
    const REDONE: &str = "1 file, 1 redone for a changed option, model or program";
    let sandbox = Sandbox::new();
    let ranking = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../models/ranking/data");
    let model = |name| fs::read(ranking.join(name)).unwrap();
    let run = |options| run_for_summary(&sandbox, &format!("extract a.txt -o out/ {options}"));
    sandbox.write("a.txt", FINDING).run_ok("extract a.txt -o out/");
    for options in ["--min-score 0.9", "--min-score 0.8", "--min-score 0.8 --from text"] {
        assert_eq!(run(options), REDONE, "{options}");
    }
    for pairs in ["9606\t4292\t1\n", "9606\t4292\t2\n"] {
        sandbox.write("pairs", pairs);
        assert_eq!(run("--gene2pubmed pairs"), REDONE);
    }
    assert_eq!(run("--gene2pubmed ./pairs"), "1 file, 1 up to date");
    for content in ["ranker.model", "retractions.model"] {
        sandbox.write("models/hierarchy.model", model(content));
        assert_eq!(run("--models models"), REDONE);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn changed_executable_invalidates_the_result() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", FINDING).run_ok("extract a.txt -o out/");
    let script = r#"cp "$0" other && echo >> other && ./other extract a.txt -o out/"#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_genolit")]).current_dir(sandbox.path(""));
    let run = crate::sandbox::RunOutput::capture(&mut shell);
    assert!(run.stderr.contains("1 redone"), "{run:?}");
}

#[test]
fn colliding_input_names_get_distinct_results() {
    let sandbox = Sandbox::new();
    let long = "n".repeat(240);
    let (first, second) = (format!("x/{long}1.txt"), format!("x/{long}2.txt"));
    let names = ["x/a.txt", "y/a.txt", "z/A.txt", "x/b c.txt", "x/b_c.txt", &first, &second];
    for name in names {
        sandbox.write(name, name);
    }
    sandbox.run_ok("extract x y z -o together/");
    for directory in ["x", "y", "z"] {
        sandbox.run_ok(&format!("extract {directory} -o apart/"));
    }
    for directory in ["together", "apart"] {
        let rerun = run_for_summary(&sandbox, &format!("extract z y x -o {directory}/"));
        assert_eq!(rerun, "7 files, 7 up to date");
        let read = |name: &String| sandbox.read(&format!("{directory}/{name}"));
        let all: String = list_results(&sandbox, directory).iter().map(read).collect();
        assert!(names.iter().all(|name| all.contains(&format!(r#""text":"{name}""#))), "{all}");
    }
}

#[test]
fn foreign_and_edited_files_are_not_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.txt", FINDING).write("in/b.txt", FINDING).write("out/a.txt.jsonl", "mine");
    assert_eq!(sandbox.run("extract in -o out").status, 1);
    sandbox.write("out/b.txt.jsonl", sandbox.read("out/b.txt.jsonl") + "corrected");
    let run = sandbox.run("extract in -o out --explain");
    assert_eq!((run.status, run.stderr.matches("is left alone").count()), (1, 2));
    assert_eq!(sandbox.read("out/a.txt.jsonl"), "mine");
    assert!(sandbox.read("out/b.txt.jsonl").ends_with("corrected"));
}

#[test]
fn results_among_the_inputs_are_not_read_again() {
    let sandbox = Sandbox::new();
    for (input, output) in [("x", "x/out/"), ("y", "y")] {
        let arguments = format!("extract {input} -o {output}");
        sandbox.write(&format!("{input}/a.txt"), FINDING).run_ok(&arguments);
        assert_eq!(run_for_summary(&sandbox, &arguments), "1 file, 1 up to date");
    }
}

#[test]
fn bad_records_are_reported_again_on_resume() {
    let sandbox = Sandbox::new();
    sandbox
        .write("in/bad.jsonl", format_records(2) + &"{\n".repeat(25))
        .write("in/good.txt", FINDING);
    let first = sandbox.run("extract in -o out/");
    let rerun = sandbox.run("extract in -o out/");
    assert_eq!((first.status, rerun.status), (1, 1));
    for expected in ["bad.jsonl: line 3", "and 5 more", "2 up to date"] {
        assert!(rerun.stderr.contains(expected), "{}", rerun.stderr);
    }
    // An input that has become unreadable does not cost its earlier result.
    assert_eq!(sandbox.write("in/bad.jsonl", "{\"id\": \n").run("extract in -o out/").status, 1);
    assert_eq!(sandbox.read("out/bad.jsonl.jsonl").lines().count(), 2);
    sandbox.write("in/bad.jsonl", format_records(3)).run_ok("extract in -o out/");
}

#[test]
fn shards_partition_the_files_and_share_a_directory() {
    let sandbox = Sandbox::new();
    for index in 0..8 {
        sandbox.write(&format!("{}/{}.txt", ["x", "y"][index % 2], index / 3), FINDING);
    }
    sandbox.run_ok("extract x y -o whole/");
    let start = |args: &str| sandbox.create_command(args).stderr(Stdio::piped()).spawn().unwrap();
    let shards = ["x y --shard 1/3", "y x --shard 2/3", "./y x --shard 3/3"];
    for shard in shards.map(|args| start(&format!("extract -o out/ {args}"))) {
        assert_eq!(shard.wait_with_output().unwrap().stderr, b"2 files, 2 written\n");
    }
    assert!(read_tree(&sandbox, "out") == read_tree(&sandbox, "whole"));

    // So may runs that do not split the work.
    for mut run in [(); 2].map(|()| start("extract x y -o twice/")) {
        assert!(run.wait().unwrap().success());
    }
    assert!(read_tree(&sandbox, "twice") == read_tree(&sandbox, "whole"));
}

#[test]
fn ranking_of_results_applies_deletions() {
    let create_record = |id| format_article(id, 1, FINDING);
    let deletion = "<DeleteCitation><PMID>2</PMID></DeleteCitation>".to_owned();
    let sandbox = Sandbox::new();
    sandbox.write("in/1.xml", format_article_set(&[1, 2].map(create_record)));
    sandbox.write("in/2.xml", format_article_set(&[create_record(1), deletion]));
    sandbox.run_ok("extract in -o out/");
    assert_eq!(
        list_results(&sandbox, "out"),
        ["1.xml.jsonl", "2.xml.jsonl", "_deleted/2.xml.jsonl.xml"]
    );
    let [saved, fresh] =
        ["out", "in"].map(|input| sandbox.run_ok(&format!("rank --disease MESH:D003123 {input}")));
    assert!(saved.stderr.contains("1 retracted or deleted (2)"), "{}", saved.stderr);
    assert_eq!(saved.stderr, fresh.stderr);

    sandbox.write("in/2.xml", format_article_set(&[create_record(1)])).run_ok("extract in -o out/");
    assert_eq!(list_results(&sandbox, "out"), ["1.xml.jsonl", "2.xml.jsonl"]);
}

#[test]
fn invalid_bulk_arguments_are_usage_errors() {
    let sandbox = Sandbox::new();
    for arguments in [
        "- -o out/",
        "a.txt --shard 1/2",
        "a.txt --gzip -o out.jsonl",
        "a.txt --shard 1/2 --to brat -o out/",
        "a.txt --shard 0/2 -o out/",
        "a.txt --shard 3/2 -o out/",
    ] {
        assert_eq!(
            sandbox.write("a.txt", "").run(&format!("extract {arguments}")).status,
            2,
            "{arguments}"
        );
    }
    assert!(!sandbox.path("out").exists());
    sandbox.run_ok("extract a.txt --to brat -o out/");
    assert_eq!(list_results(&sandbox, "out"), ["a.ann", "a.txt", "annotation.conf"]);
}

#[test]
fn an_article_and_its_supplement_give_one_result_that_follows_both() {
    let sandbox = Sandbox::new();
    sandbox
        .write("in/PMC1/a.nxml", "<article><body><p>Gout.</p></body></article>")
        .write("in/PMC1/s.csv", "Gene,Variant\nMLH1,c.350C>T\n");
    assert_eq!(sandbox.run("extract in -o out/").status, 0);
    assert!(sandbox.read("out/a.nxml.jsonl").contains("c.350C>T"));
    sandbox.write("in/PMC1/s.csv", "Gene,Variant\nMLH1,c.676C>T\n");
    assert_eq!(sandbox.run("extract in -o out/").status, 0);
    assert!(sandbox.read("out/a.nxml.jsonl").contains("c.676C>T"));
}
