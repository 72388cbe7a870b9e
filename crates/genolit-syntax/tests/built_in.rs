//! The built-in parser on invented sentences.

use genolit_core::{Model, Parse};
use genolit_syntax::DependencyParser;

fn parser() -> DependencyParser {
    DependencyParser::from_bytes(genolit_models_syntax::PARSER).unwrap()
}

fn roots(parse: &Parse) -> usize {
    parse.words().iter().filter(|word| word.head.is_none()).count()
}

/// Checks arcs written as "dependent label head", in a sentence with spaces between its tokens.
fn assert_arcs(sentence: &str, expected: &[&str]) {
    let tokens: Vec<&str> = sentence.split(' ').collect();
    let parse = parser().parse_tokens(&tokens);
    let arcs: Vec<String> = (tokens.iter().zip(parse.words()))
        .filter_map(|(token, word)| {
            Some(format!("{token} {} {}", word.dependency, tokens[word.head?]))
        })
        .collect();
    for arc in expected {
        assert!(arcs.iter().any(|found| found == arc), "no {arc} in {arcs:?}");
    }
}

#[test]
fn unknown_names_take_their_place() {
    assert_arcs(
        "Germline mutations in QZXK27B cause Vexley syndrome .",
        &["mutations nsubj cause", "QZXK27B pobj in", "syndrome dobj cause"],
    );
}

#[test]
fn a_variant_is_one_phrase() {
    assert_arcs(
        "The - 308G > A polymorphism of TNF is not associated with psoriasis .",
        &["A dep 308G", "polymorphism nsubjpass associated", "not neg associated"],
    );
    assert_arcs("In adults , c.677C > T increases homocysteine .", &["c.677C nsubj increases"]);
}

#[test]
fn headings_and_statistics_stay_out_of_the_clause() {
    assert_arcs(
        "RESULTS : Carriers had a higher risk ( OR = 2.3 , 95 % CI 1.2 - 4.5 ) of stroke .",
        &["RESULTS dep had", "Carriers nsubj had", "OR nsubj 2.3", "of prep risk"],
    );
}

#[test]
fn a_typeset_apostrophe_is_a_plain_one() {
    assert_arcs("The patient ’s seizures began early .", &["patient poss seizures"]);
}

#[test]
fn lemmas_are_dictionary_forms() {
    for (sentence, expected) in [
        (
            "Two SNPs were upregulated in mice , and the tumours invaded arteries .",
            "two snp be upregulate in mouse , and the tumour invade artery .",
        ),
        ("The stripes and patches were seen .", "the stripe and patch be see ."),
    ] {
        let parse = parser().parse_tokens(&sentence.split(' ').collect::<Vec<_>>());
        let lemmas: Vec<&str> = parse.words().iter().map(|word| word.lemma.as_str()).collect();
        assert_eq!(lemmas.join(" "), expected);
    }
}

#[test]
fn any_tokens_give_one_tree() {
    let long = "é".repeat(5000);
    let pool = ["", " ", "(", ")", ".", ";", "and", "of", "β", "İ", "基因", "s", "binds", &long];
    let (parser, mut rng) = (parser(), fastrand::Rng::with_seed(1));
    for len in [0, 1, 2, 33, 199, 200, 201, 401, 2000] {
        let tokens: Vec<&str> = (0..len).map(|_| pool[rng.usize(..pool.len())]).collect();
        let parse = parser.parse_tokens(&tokens);
        assert_eq!((parse.words().len(), roots(&parse)), (len, len.min(1)));
    }
}

#[test]
fn earlier_sentences_change_nothing() {
    let parser = parser();
    let tokens = ["Loss", "of", "PTEN", "causes", "tumours"];
    let first = parser.parse_tokens(&tokens);
    // These overflow the cache, and leave "causes" in it as a noun.
    let names: Vec<String> = (0..15_000).map(|number| format!("G{number}")).collect();
    for names in names.chunks(20) {
        parser.parse_tokens(&names.iter().map(String::as_str).collect::<Vec<_>>());
    }
    parser.parse_tokens(&["the", "causes", "of", "cancer"]);
    assert_eq!(parser.parse_tokens(&tokens), first);
}
