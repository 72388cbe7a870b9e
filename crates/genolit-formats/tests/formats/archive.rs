use super::input::gzip;
use super::*;

pub fn build_archive(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (name, content) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        builder.append_data(&mut header, name, *content).unwrap();
    }
    builder.into_inner().unwrap()
}

#[test]
fn reads_each_member_and_names_a_malformed_member() {
    let long_path = format!("{}/notes.txt.gz", "subdir".repeat(30));
    let outcome = read(gzip(build_archive(&[
        ("PMC12/figure.jpg", b"\xff\xd8"),
        ("PMC12/paper.pdf", b"%PDF-1.7"),
        ("PMC12/notes.rtf", b"{\\rtf"),
        ("PMC12/paper.nxml", jats::SAMPLE.as_bytes()),
        ("bad.xml", b"<article>\n<p></article>"),
        (&long_path, &gzip("Gout.")),
    ])));
    assert_eq!(outcome.ids(), ["PMC12", "notes"]);
    assert_eq!(outcome.errors, ["bad.xml: line 2: expected </p>, not </article>"]);
    assert!(matches!(&outcome.warnings[..], [warning] if warning.contains("notes.rtf")));
}

#[test]
fn a_truncated_archive_yields_complete_members_and_one_error() {
    let complete = build_archive(&[("a.txt", b"A."), ("b.txt", &[b'b'; 600])]);
    for end in [1024, 1100, 1600, 2200] {
        let outcome = read(&complete[..end]);
        assert_eq!(outcome.ids(), ["a"]);
        assert!(matches!(&outcome.errors[..], [error] if error.contains("is truncated")));
    }
    let zipped = gzip(complete);
    let outcome = read(&zipped[..zipped.len() - 4]);
    assert_eq!((outcome.ids().len(), outcome.errors.len()), (2, 1));
}

#[test]
fn reads_concatenated_archives() {
    let joined =
        [build_archive(&[("a.txt", b"A.")]), build_archive(&[("b.txt", b"B.")])].map(gzip).concat();
    let outcome = read(joined);
    assert_eq!((outcome.ids(), outcome.errors.len()), (vec!["a", "b"], 0));
}

#[test]
fn skips_hidden_directories() {
    let outcome =
        read(build_archive(&[("./a.txt", b"A."), ("./.git/HEAD", b"B."), ("c/.d.txt", b"D.")]));
    assert_eq!(outcome.expect_document().id(), "a");
}

#[test]
fn reports_the_format_of_the_current_member() {
    let content = Cursor::new(build_archive(&[("a.jsonl", jsonl::PAPER.as_bytes())]));
    let mut reader = Reader::new("", content, TEXT_ONLY).unwrap();
    assert!(reader.next().unwrap().is_ok());
    assert_eq!(reader.format(), genolit_formats::InputFormat::Jsonl);
}
