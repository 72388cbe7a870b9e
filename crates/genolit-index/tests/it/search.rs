use genolit_core::{Cell, Document, Kind, Passage, PassageKind, Span};
use genolit_index::{ConceptFilter, Error, MAX_QUERY_BYTES, TextFilter};

use crate::fixtures::{TestIndex, annotate_document, create_paper, query_concept, query_text};

#[test]
fn orders_papers_by_prominence_with_negated_and_retracted_ones_last() {
    let mut retracted = create_paper("retracted", "D1 again.", "G1 causes D1.");
    let mut status = retracted.record_status();
    status.is_retracted = true;
    retracted.set_record_status(status);
    let index = TestIndex::from_documents(&[
        retracted,
        create_paper("negated", "A case.", "She had no N1."),
        create_paper("passing", "A survey.", "One had D1."),
        create_paper("other", "On D2.", "G1 causes D2."),
        create_paper("main", "On D1.", "We studied D1. Here G1 causes D1."),
    ]);
    let hits = index.search(&query_concept(Kind::Disease, "MONDO:1"));
    let ids = Vec::from_iter(hits.iter().map(|hit| &*hit.document));
    assert_eq!(ids, ["main", "passing", "negated", "retracted"]);
    assert_eq!(hits[0].evidence[0].text, "Here G1 causes «D1».");
    assert!(hits[2].matches[0].negated && hits[3].retracted);
}

#[test]
fn filters_combine_and_evidence_shows_each() {
    let index = TestIndex::from_documents(&[
        create_paper("together", "A study.", "We saw V1. Then V1 with D1. And D1."),
        create_paper("apart", "A study.", "We saw V1. Naïve cases had D1."),
        create_paper("variant", "A study.", "We saw V1."),
    ]);
    let query = query_concept(Kind::Variant, "G1:c.1A>G")
        .with_concept(ConceptFilter::new(Kind::Disease, "MESH:D1"));
    let hits = index.search(&query);
    let excerpts =
        hits.iter().map(|hit| Vec::from_iter(hit.evidence.iter().map(|excerpt| &*excerpt.text)));
    let expected = [vec!["Then «V1» with «D1»."], vec!["We saw «V1».", "Naïve cases had «D1»."]];
    assert_eq!(Vec::from_iter(excerpts), expected);
    assert_eq!((hits[1].evidence[1].start, hits[1].evidence[1].end), (20, 39));
    assert_eq!(index.search_ids(&query.with_text(TextFilter::parse("naive").unwrap())), ["apart"]);
}

#[test]
fn a_human_gene_finds_its_orthologs_after_its_own_papers() {
    let index = TestIndex::from_documents(&[
        create_paper("mouse", "On M1.", "Mice."),
        create_paper("human", "On G1.", "People."),
    ]);
    assert_eq!(index.search_ids(&query_concept(Kind::Gene, "NCBIGene:1")), ["human", "mouse"]);
    let ortholog =
        index.search(&query_concept(Kind::Gene, "NCBIGene:1")).remove(1).matches.remove(0);
    assert_eq!((&*ortholog.text, ortholog.taxon.as_deref()), ("M1", Some("NCBITaxon:10090")));
    assert_eq!(index.search_ids(&query_concept(Kind::Gene, "NCBIGene:101")), ["mouse"]);
}

#[test]
fn evidence_in_a_table_is_the_whole_row() {
    let cells = ["Patient", "Variant", "II-1", "V1", "II-2", "V2"];
    let mut start = 0;
    let passages = cells.iter().enumerate().map(|(index, text)| {
        let mut passage = Passage::new(Span::new(start, start + text.len()), PassageKind::Cell);
        let (row, column) = (index / 2, index % 2);
        passage.cell =
            Some(Cell { rows: row..row + 1, columns: column..column + 1, is_header: row == 0 });
        passage.table = Some(0);
        start += text.len() + 1;
        passage
    });
    let document = Document::with_passages("table", cells.join("\n"), passages.collect()).unwrap();
    let index = TestIndex::from_documents(&[annotate_document(document)]);
    let excerpt = &index.search(&query_concept(Kind::Variant, "dbSNP:rs2"))[0].evidence[0];
    assert_eq!((&*excerpt.text, excerpt.table), ("II-2 | «V2»", Some(0)));
}

#[test]
fn text_matches_words_and_phrases_and_has_no_operators() {
    let index = TestIndex::from_documents(&[
        create_paper(
            "a",
            "Founder mutations.",
            "Ménière disease is near, \u{1}or\0 not: c.350C>T.",
        ),
        create_paper("b", "Mutation of a founder.", "Nothing else."),
    ]);
    let cases: [(&str, &[&str]); 10] = [
        ("FOUNDER mutation", &["a", "b"]),
        ("\"founder mutation\"", &["a"]),
        ("“founder mutation", &["a"]),
        ("meniere c.350C>T", &["a"]),
        ("founder NOT disease", &["a"]),
        ("nothing OR disease", &[]),
        ("NEAR(founder disease)", &[]),
        ("found*", &[]),
        ("text:founder", &[]),
        ("'); DROP TABLE papers; --", &[]),
    ];
    for (text, expected) in cases {
        let mut actual = index.search_ids(&query_text(text));
        actual.sort();
        assert_eq!(actual, expected, "{text}");
    }
    let hit = index.search(&query_text("c.350c>t meniere")).remove(0);
    assert_eq!(
        Vec::from_iter(hit.matches.iter().map(|found| &*found.text)),
        ["Ménière", "c.350C>T"]
    );
    for text in ["", " * \"\" ", &"a".repeat(MAX_QUERY_BYTES + 1)] {
        assert!(matches!(TextFilter::parse(text), Err(Error::InvalidQuery(_))), "{text}");
    }
}

#[test]
fn no_text_causes_a_syntax_error() {
    let index = TestIndex::from_documents(&[create_paper("a", "An a.", "é ª ² a-a 中")]);
    let alphabet = Vec::from_iter("aaé²ª中 \"'*^:-+(){},\\\0\n\u{345}".chars());
    let mut rng = fastrand::Rng::with_seed(1);
    let texts =
        (0..300).map(|_| String::from_iter((0..6).map(|_| alphabet[rng.usize(..alphabet.len())])));
    let queries = texts.filter(|text| TextFilter::parse(text).is_ok());
    assert!(queries.map(|text| index.search(&query_text(&text)).len()).sum::<usize>() > 0);
}
