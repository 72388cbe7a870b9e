//! Which files belong to an article, and how they are added to it.

use genolit_formats::{MAX_SUPPLEMENT_BYTES, MultiReader, list_input_groups};

use super::*;

const TABLE: &str = "Gene,Variant\nMLH1,c.9A>G\n";

fn create_directory(files: &[(&str, &str)]) -> tempfile::TempDir {
    let directory = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = directory.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    directory
}

#[test]
fn groups_files_by_directory_and_name() {
    for (names, expected_sizes) in [
        (&["PMC1/a.nxml", "PMC1/a.pdf", "PMC1/b.docx", "PMC1/c.pdf"][..], &[4][..]),
        (&["a.pdf", "patients.xlsx", "mmc1.docx", "Supplementary files/b.pdf"], &[4]),
        (&["a.nxml", "a_S1.xlsx", "b.nxml", "b.s001.pdf", "c_S1.xlsx"], &[2, 2, 1]),
        (&["a.nxml", "a.pdf"], &[1, 1]),
        (&["a.nxml", "b.pdf", "table1.xlsx"], &[1, 1, 1]),
        (&["a.nxml", "b.docx"], &[1, 1]),
        (&["a.nxml", "12345678.xlsx"], &[1, 1]),
        (&["PMC1/a.nxml", "PMC1/b.nxml"], &[1, 1]),
    ] {
        let directory = create_directory(&Vec::from_iter(names.iter().map(|name| (*name, ""))));
        let (groups, _) = list_input_groups([directory.path()]);
        let sizes = Vec::from_iter(groups.iter().map(|group| group.iter().count()));
        assert_eq!(sizes, expected_sizes, "{names:?}");
    }
}

#[test]
fn a_paper_with_another_id_is_not_a_supplement() {
    for (field, ids) in [("pmid", ["1", "2"]), ("doi", ["10.1000/a.1", "10.1000/a.12"])] {
        let pages = ids.map(|id| {
            format!("<html><meta name=\"citation_{field}\" content=\"{id}\"><p>Text of {id}.</p>")
        });
        let members = [("a.html", pages[0].as_bytes()), ("b supplement.html", pages[1].as_bytes())];
        assert_eq!(read(archive::build_archive(&members)).ids(), ids);
    }
}

#[test]
fn a_directory_and_its_archive_give_the_same_article() {
    let files = [
        ("PMC12/a.csv", TABLE),
        ("PMC12/paper.nxml", jats::SAMPLE),
        ("PMC12/refs.ris", citations::RIS),
    ];
    let directory = create_directory(&files);
    let documents: Vec<_> = MultiReader::new([directory.path()]).map(Result::unwrap).collect();
    let outcome =
        read(archive::build_archive(&files.map(|(name, content)| (name, content.as_bytes()))));
    assert_eq!((outcome.ids(), &outcome.documents), (vec!["PMC12", "7"], &documents));

    let article = read(jats::SAMPLE).expect_document();
    assert_eq!(documents[0].text(), format!("{}\nGene\tVariant\nMLH1\tc.9A>G", article.text()));
    assert_eq!(documents[0].paper_ids(), article.paper_ids());
    let cell = documents[0].passages().last().unwrap();
    assert_eq!(cell.heading.as_deref(), Some("Supplement a.csv"));
    assert!(article.passages().iter().all(|passage| passage.table != cell.table));
}

#[test]
fn another_paper_with_the_same_stem_is_not_a_copy() {
    let ids = ["10.1000/a", "10.1000/b"];
    let pages =
        ids.map(|id| format!("<html><meta name=citation_doi content=\"{id}\"><p>Some text.</p>"));
    let members = [
        ("paper.html", pages[0].as_bytes()),
        ("paper.htm", pages[1].as_bytes()),
        ("table1.csv", TABLE.as_bytes()),
    ];
    assert_eq!(read(archive::build_archive(&members)).ids(), ids);
}

#[test]
fn a_malformed_article_or_a_large_supplement_loses_no_other_file() {
    let large = "a".repeat(MAX_SUPPLEMENT_BYTES + 1);
    for (article, supplement, expected_ids) in
        [("<article><p></article>", "A.", &["s1"][..]), (jats::SAMPLE, &*large, &["PMC12", "s1"])]
    {
        let members =
            [("PMC12/a.nxml", article.as_bytes()), ("PMC12/s1.txt", supplement.as_bytes())];
        let outcome = read(archive::build_archive(&members));
        assert_eq!(outcome.ids(), expected_ids);
        assert_eq!(outcome.errors.len() + outcome.warnings.len(), 1);
    }
}
