//! The compiled index, on invented records.

use genolit_core::{Kind, Model, Span};
use genolit_lexicon::{Class, Key, Lexicon, Match, Record};

fn genes() -> Vec<Record> {
    let mut gene = Record::new("NCBIGene:2", Kind::Gene, "INA").with_synonyms(["WAS", "Nav1.5"]);
    (gene.description, gene.papers, gene.taxon) =
        ("quillbin receptor beta".into(), 250, Some(9606));
    vec![gene, Record::new("NCBIGene:10", Kind::Gene, "QUB2")]
}

fn lexicon() -> Lexicon {
    let mut disease =
        Record::new("MONDO:1", Kind::Disease, "Quillby Tumors").with_synonyms(["QUB-2"]);
    (disease.xrefs, disease.parents) = (vec!["MESH:D1".into()], vec!["MONDO:0".into()]);
    Lexicon::compile(genes()).unwrap().join(&Lexicon::compile(vec![disease]).unwrap())
}

/// Scans text whose tokens are marked off by spaces and `|`.
fn scan(lexicon: &Lexicon, marked: &str) -> Vec<Match> {
    let (mut text, mut tokens, mut found) = (String::new(), Vec::new(), Vec::new());
    for word in marked.split(' ') {
        for token in word.split('|') {
            tokens.push(Span::new(text.len(), text.len() + token.len()));
            text.push_str(token);
        }
        text.push(' ');
    }
    lexicon.scan(&text, &tokens, |it| found.push(it));
    found
}

#[test]
fn a_stored_lexicon_answers_by_name_and_by_id() {
    let lexicon = Lexicon::from_bytes(lexicon().to_bytes("invented").unwrap()).unwrap();
    let ids = Vec::from_iter(lexicon.lookup("qub II").iter().map(|hit| hit.entry.id()));
    assert_eq!(ids, ["NCBIGene:10", "MONDO:1"]);
    let disease = lexicon.lookup("quillby tumour")[0].entry;
    assert!(disease.xrefs().eq(["MESH:D1"]) && disease.parents().eq(["MONDO:0"]));
    assert!(
        lexicon.entries().all(|entry| lexicon.find(&entry.id()).unwrap().place() == entry.place())
    );
    assert!(lexicon.find("NCBIGene:1").is_none() && lexicon.lookup("").is_empty());
    assert_eq!((lexicon.len(), lexicon.taxa()), (3, vec![9606]));
}

#[test]
fn the_order_of_records_does_not_change_the_bytes() {
    let bytes = |records| Lexicon::compile(records).unwrap().to_bytes("").unwrap();
    assert_eq!(bytes(genes()), bytes(genes().into_iter().rev().collect()));
}

#[test]
fn a_scan_finds_names_however_they_are_split() {
    let found = scan(&lexicon(), "the quillbin receptor|-|β and QUB 2 in Nav1|.|5");
    assert!(found.iter().map(|it| it.tokens.clone()).eq([1..5, 6..8, 9..12]));
    assert!(found[0].same_case.iter().eq([Class::GeneName]) && found[0].studied == 2);
    assert!(found[1].classes.iter().eq([Class::GeneSymbol, Class::Disease]));
}

#[test]
fn a_scan_tells_case_and_plurals_and_leaves_plain_words() {
    let lexicon = lexicon();
    assert_eq!(scan(&lexicon, "it was in a Nav15 , QUB = 2"), []);
    let found = scan(&lexicon, "WAS ina QUB2s");
    let facts = found.iter().map(|it| (it.same_case.bits() != 0, it.is_plural));
    assert!(facts.eq([(true, false), (false, false), (true, true)]), "{found:?}");
}

#[test]
fn a_scan_agrees_with_looking_up_every_run_of_tokens() {
    let mut rng = fastrand::Rng::with_seed(1);
    let words = ["KA", "KB", "1", "12", "ÉÉÉÉÉÉÉÉÉÉÉÉ", "κ"];
    let mut random_words =
        |len| Vec::from_iter((0..rng.usize(1..len)).map(|_| words[rng.usize(..words.len())]));
    let record = |id| Record::new(format!("X:{id}"), Kind::Gene, random_words(4).join("-"));
    let lexicon = Lexicon::compile((0..40).map(record).collect()).unwrap();
    for _ in 0..300 {
        let tokens = random_words(9);
        let runs = (0..tokens.len())
            .flat_map(|first| (first + 1..=tokens.len()).map(move |end| first..end));
        let expected =
            runs.filter(|run| !lexicon.lookup(&tokens[run.clone()].join("-")).is_empty());
        let found = scan(&lexicon, &tokens.join("|-|")).into_iter().map(|it| it.tokens);
        assert!(found.eq(expected.map(|run| 2 * run.start..2 * run.end - 1)), "{tokens:?}");
    }
}

#[test]
fn neighbours_share_words_or_a_start() {
    for name in ["beta-type receptors for quillbin", "quillbinn"] {
        assert!(
            lexicon()
                .neighbours(&Key::new(name), Kind::Gene, 5)
                .contains(&"quillbinreceptorbeta".into())
        );
    }
    assert!(lexicon().neighbours(&Key::new("wholly other"), Kind::Gene, 5).is_empty());
}

#[test]
fn a_forged_file_gives_no_panic() {
    let (file, mut rng) = (lexicon().encode().unwrap(), fastrand::Rng::with_seed(2));
    let sections = Vec::from_iter((0..).map_while(|index| file.section(index).ok()));
    let payload: Vec<Vec<(String, Kind, Option<u32>)>> = file.payload().unwrap();
    let mut answers = 0;
    for _ in 0..1500 {
        let mut forged = genolit_core::ModelFile::new(&payload).unwrap();
        for mut bytes in sections.iter().map(|section| section.to_vec()) {
            for _ in 0..rng.usize(..4).min(bytes.len()) {
                let at = rng.usize(..bytes.len());
                bytes[at] = rng.u8(..);
            }
            forged = forged.with_section(bytes);
        }
        let bytes = forged.to_bytes(Lexicon::FORMAT, "").unwrap();
        let Ok(lexicon) = Lexicon::from_bytes(bytes) else { continue };
        answers += lexicon.entries().filter_map(|entry| lexicon.find(&entry.id())).count()
            + lexicon.lookup("QUB2").iter().flat_map(|hit| hit.entry.parents()).count()
            + lexicon.neighbours(&Key::new("quillbin tumors"), Kind::Gene, 3).len()
            + scan(&lexicon, "Quillby tumors Nav1|.|5").len();
    }
    assert!(answers > 0, "the forgeries should be opened and used");
}
