//! The curator's table, and annotation projects. All texts are invented.

use std::collections::BTreeMap;

use crate::sandbox::Sandbox;

const REPORT: &str = "We report a 7-year-old Turkish girl with cystic fibrosis. Sequencing of CFTR \
    revealed a homozygous variant in exon 4, c.350G>A (p.Arg117His). Her mother was heterozygous \
    for c.350G>A. The c.350G>A variant was not found in 200 healthy controls.";

#[test]
fn a_case_report_gives_a_row_for_each_carrier() {
    let sandbox = Sandbox::new();
    sandbox.write("=1.txt", REPORT).run_ok("extract =1.txt --to variants -o out.tsv");
    let table = sandbox.read("out.tsv");
    let lines: Vec<Vec<&str>> = table.lines().map(|line| line.split('\t').collect()).collect();
    let rows = lines[1..].iter().map(|row| lines[0].iter().copied().zip(row.iter().copied()));
    let rows: Vec<BTreeMap<_, _>> = rows.map(Iterator::collect).collect();
    let columns =
        "paper gene location dna_change protein_change zygosity age sex ethnicity disease";
    let cells =
        |row: usize| Vec::from_iter(columns.split(' ').map(|column| rows[row][column])).join("|");

    assert_eq!(rows.len(), 2);
    let variant = "'=1|CFTR|exon 4|c.350G>A|p.Arg117His";
    assert_eq!(cells(0), format!("{variant}|homozygous|7-year-old|female|Turkish|cystic fibrosis"));
    assert_eq!(cells(1), format!("{variant}|heterozygous||female||"));

    sandbox.run_ok("extract =1.txt -o out.csv");
    assert!(sandbox.read("out.csv").starts_with("\u{feff}paper,gene,"));
}

#[test]
fn a_family_that_is_described_twice_gets_one_row() {
    let sandbox = Sandbox::new();
    let text = "We found GJB2 c.35delG in a Chinese family. Sequencing was done twice. \
        In conclusion, c.35delG was detected in a Chinese family with deafness.";
    let table = sandbox.write("a.txt", text).run_ok("extract a.txt --to variants").stdout;
    assert_eq!(table.matches(",Chinese,").count(), 1, "{table}");
    assert!(table.contains(",Chinese,deafness,"), "{table}");
}

#[test]
fn cohorts_with_different_diseases_keep_their_rows() {
    let sandbox = Sandbox::new();
    let text = "The BRCA1 variant c.68_69delAG was found in Ashkenazi patients with breast cancer. \
        The c.68_69delAG variant was also found in Ashkenazi patients with ovarian cancer.";
    let table = sandbox.write("a.txt", text).run_ok("extract a.txt --to variants").stdout;
    for cells in [",Ashkenazi,breast cancer,", ",Ashkenazi,ovarian cancer,"] {
        assert!(table.contains(cells), "{table}");
    }
}

#[test]
fn count_shared_by_variants_is_marked() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "We found c.35delG and c.167delT in 3/40 patients.");
    let table = sandbox.run_ok("extract a.txt --to variants").stdout;
    assert_eq!(table.matches(",3 of 40 (for 2 variants together),").count(), 2, "{table}");
}

#[test]
fn pre_annotations_fit_the_schema_and_its_configuration() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.txt", "We saw 48 Finnish patients with asthma.")
        .run_ok("extract a.txt --to brat -o pre");
    assert!(sandbox.read("pre/annotation.conf").contains("Has_Age\tArg1:Cohort, Arg2:Age\n"));
    assert!(sandbox.run_ok("agree pre").stdout.contains("Has_Size: Cohort, Size"));
}

/// Two annotators' work on one text.
fn create_project() -> Sandbox {
    let sandbox = Sandbox::new();
    let text = "Two patients had colon cancer and 3 had colon polyps.";
    let first = "T1\tsize 0 3\tTwo\nT2\tcohort-patient 4 12\tpatients\nT3\tdisease 23 29\tcancer\n\
        T4\tbody-part 17 22\tcolon\nT5\tsize 34 35\t3\n\
        R1\thas Arg1:T2 Arg2:T1\nR2\thas Arg1:T2 Arg2:T3\nR3\trelatedTo Arg1:T4 Arg2:T3\n\
        #1\tAnnotatorNotes T3\tsure\n";
    let second = "T1\tcohort-patient 4 12\tpatients\nT2\tsize 0 3\tTwo\nT3\tdisease 17 29\tcolon cancer\n\
        T4\tdisease 40 52\tcolon polyps\nR1\thas Arg1:T2 Arg2:T1\nR2\thas Arg1:T1 Arg2:T3\n";
    sandbox.write("a/1.txt", text).write("a/1.ann", first);
    sandbox.write("b/1.txt", text).write("b/1.ann", second);
    sandbox
}

#[test]
fn agreement_is_by_type_and_ignores_direction() {
    let report = create_project().run_ok("agree a b --schema variome").stdout;
    let lines = report.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
    let lines: Vec<_> = lines.collect();
    for expected in [
        "disease 1 2 0 0.000 1 0.667",
        "has: cohort-patient, size 1 1 1 1.000 1 1.000",
        "has: cohort-patient, disease 1 1 0 0.000 1 1.000",
    ] {
        assert!(lines.iter().any(|line| line == expected), "{expected}\n{report}");
    }
    assert!(
        lines
            .iter()
            .any(|line| line.starts_with("only B disease") && line.contains("«colon polyps»"))
    );
}

#[test]
fn merging_follows_the_papers_rules() {
    let sandbox = create_project();
    sandbox.write("b/2.txt", "Gout.").write("b/2.ann", "T1\tdisease 0 4\tGout\n");
    sandbox.run_ok("merge a b -o merged");
    let expected = "T1\tsize 0 3\tTwo\nT2\tcohort-patient 4 12\tpatients\nT3\tdisease 17 29\tcolon cancer\n\
        T4\tbody-part 17 22\tcolon\n\
        R1\thas Arg1:T2 Arg2:T1\nR2\thas Arg1:T2 Arg2:T3\nR3\trelatedTo Arg1:T4 Arg2:T3\n\
        #1\tAnnotatorNotes T3\tsure\n\
        T6\tdisease 40 52\tcolon polyps\nT7\tbody-part 40 45\tcolon\nR4\trelatedTo Arg1:T7 Arg2:T6\n";
    assert_eq!(sandbox.read("merged/1.ann"), expected);
    assert_eq!(sandbox.read("merged/2.ann"), sandbox.read("b/2.ann"));
    assert_eq!(sandbox.run("merge a b -o a").status, 2);
    sandbox.run_ok("merge a b -o a/all.jsonl");
    assert_eq!(sandbox.run("merge a b -o a/all.jsonl").status, 2);
}

#[test]
fn schema_violation_or_text_mismatch_is_reported() {
    let sandbox = create_project();
    sandbox.write(
        "b/1.ann",
        "T1\tsize 0 3\tTwo\nT2\tdisease 23 29\tcancer\nR1\thas Arg1:T1 Arg2:T2\n",
    );
    let run = sandbox.run("agree b --schema variome");
    assert!(run.status == 1 && run.stderr.contains("has: disease, size"), "{run:?}");

    let run = sandbox.write("b/1.txt", "Two patients had a rare cancer.").run("agree a b");
    assert!(run.status == 1 && run.stderr.contains("differ in their text"), "{run:?}");
}
