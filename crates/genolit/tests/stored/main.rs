//! Files that earlier commits stored must keep opening, and must keep giving the same output.
//!
//! A failure here means that users' files have changed their meaning. Fix the code, never the
//! fixtures; see the README beside this file.

mod frozen;
mod outputs;
mod summaries;
mod tables;
mod versions;

use std::fs;
use std::path::{Path, PathBuf};

use genolit::formats::{OutputFormat, ReadOptions, Reader};
use genolit::maxent::Feature;
use outputs::Fixtures;
use serde_json::Value;

fn get_path(relative_path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(relative_path)
}

/// `name` may start with the directory of a later format version, as in `v2/linking`.
fn assert_output_is_unchanged(name: &str) {
    let (subdirectory, model_name) = name.split_once('/').unwrap_or(("", name));
    let expected = fs::read_to_string(get_path(&format!("expected/{name}.txt"))).unwrap();
    let fixtures = Fixtures::open(get_path("files")).with_models(subdirectory);
    let actual = fixtures.render_output(model_name);
    for (line_number, (actual, expected)) in (1..).zip(actual.lines().zip(expected.lines())) {
        assert_eq!(actual, expected, "expected/{name}.txt:{line_number}");
    }
    assert_eq!(actual.lines().count(), expected.lines().count(), "expected/{name}.txt");
}

macro_rules! test_outputs {
    ($($test:ident: $name:literal,)+) => {$(
        #[test]
        fn $test() {
            assert_output_is_unchanged($name);
        }
    )+};
}

test_outputs! {
    lexicon_keeps_its_entries_and_keys: "lexicon",
    clusters_keep_their_classes: "clusters",
    word_vectors_keep_their_values: "vectors",
    parser_keeps_its_parses: "syntax",
    section_model_keeps_its_labels: "sections",
    mention_model_keeps_its_scores: "mentions",
    stacked_mention_model_keeps_its_scores: "mentions-stacked",
    linking_model_keeps_its_scores: "linking",
    ontology_keeps_its_terms: "phenotypes",
    gazetteer_keeps_its_names: "gazetteer",
    concept_level_relation_model_keeps_its_scores: "relations-concepts",
    mention_level_relation_model_keeps_its_scores: "relations-mentions",
    reranking_relation_model_keeps_its_scores: "relations-reranking",
    relation_model_with_uppercase_labels_keeps_its_scores: "relations-uppercase",
    reviews_keep_their_decisions_and_corrections: "reviews",
    ranker_keeps_its_scores: "ranker",
    hierarchy_keeps_its_subtypes: "hierarchy",
    retractions_keep_their_ids: "retractions",
    mention_model_with_a_gazetteer_keeps_its_scores: "v2/mentions",
    linking_model_of_ortholog_groups_keeps_its_scores: "v2/linking",
    ontology_with_definitions_keeps_its_terms: "v2/phenotypes",
    relation_model_with_an_encoder_keeps_its_scores: "v2/relations-concepts",
    reviews_by_spans_keep_their_decisions_and_corrections: "v2/reviews",
    relation_model_with_networks_keeps_its_scores: "v3/relations-concepts",
    ontology_with_a_compiled_index_keeps_its_terms: "v3/phenotypes",
}

/// Asserts that `actual` has every value of `stored`. Objects may have gained keys.
fn assert_contains(actual: &Value, stored: &Value, pointer: &str) {
    match (actual, stored) {
        (_, Value::Object(fields)) => {
            for (key, value) in fields {
                assert_contains(&actual[key], value, &format!("{pointer}/{key}"));
            }
        }
        (Value::Array(actual), Value::Array(stored)) if actual.len() == stored.len() => {
            for (index, (actual, stored)) in actual.iter().zip(stored).enumerate() {
                assert_contains(actual, stored, &format!("{pointer}/{index}"));
            }
        }
        _ => assert_eq!(actual, stored, "{pointer}"),
    }
}

#[test]
fn saved_results_and_reviews_round_trip_without_loss() {
    for file_name in ["files/results.jsonl", "files/reviews.jsonl"] {
        let path = get_path(file_name);
        let reader = Reader::open(&path, ReadOptions::default()).unwrap().with_saved_sentences();
        let rewritten = reader.map(|doc| {
            let mut line = Vec::new();
            OutputFormat::Jsonl.write(&doc.unwrap(), &mut line);
            serde_json::from_slice::<Value>(&line).unwrap()
        });
        let lines = fs::read_to_string(&path).unwrap();
        let stored = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        assert_contains(&rewritten.collect(), &stored.collect(), file_name);
    }
}

#[test]
fn string_hashes_keep_their_values() {
    let cases = [
        ("", 0xb24557aaa4c36caa),
        ("a", 0x43ba321696bfb844),
        ("ab", 0xa64f7d78a6688bd6),
        ("abc", 0xec3bd7007a496a3e),
        ("gene", 0x2ed360e9d0014f74),
        ("variant", 0xaa19ad9a0a386a24),
        ("mutation", 0x3761c358758fecf3),
        ("names around", 0xdc66ae794601089b),
        ("β-catenin in a long name", 0x02f4cb4f2d990d40),
    ];
    for (name, expected) in cases {
        assert_eq!(Feature::new(name).bits(), expected, "{name:?}");
    }
}

#[test]
fn combined_hashes_keep_their_values() {
    let base = Feature::new("word");
    let cases = [
        (base.with(true), 0x5ad6644a5b553319),
        (base.with('β'), 0x5f737401bdf5b812),
        (base.with(7_u8), 0x14034a2347922c93),
        (base.with(7_usize), 0x14034a2347922c93),
        (base.with(-1_i32), 0xf358cb1adb4fbf4c),
        (base.with(u64::MAX - 1), 0x952751435b983b20),
        (base.with("gene"), 0xc74040608c0dc467),
        (base.with(Feature::new("gene")), 0xc74040608c0dc467),
        (base.with(()), 0x3d5e124b2bac906e),
        (base.with(("gene", 7, false)), 0xebc9effd10f6b483),
        (base.with(&[1_u16, 2][..]), 0xe6200b7da7ea9c48),
        (Feature::default().with(1), 0x9e3779b97f4a7c15),
    ];
    for (index, (feature, expected)) in cases.into_iter().enumerate() {
        assert_eq!(feature.bits(), expected, "case {index}");
    }
}
