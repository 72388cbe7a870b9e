use genolit_core::Assertion::{self, Affirmed, Hedged, Negated};
use genolit_core::{Document, Kind, Orthology, PaperIds, RecordStatus};
use genolit_lexicon::{Lexicon, Record};
use genolit_rank::{Catalog, Error, Focus, Literature};

use crate::{paper, relate};

fn lexicon() -> Lexicon {
    let disease = |id, name, synonym, parent: Option<&str>| {
        let mut record = Record::new(id, Kind::Disease, name).with_synonyms([synonym]);
        record.parents.extend(parent.map(str::to_owned));
        record
    };
    let mut equivalent = disease("MONDO:1", "ataxic disorder", "unsteadiness", None);
    equivalent.xrefs = vec!["MESH:D1".to_owned(), "OMIM:100".to_owned()];
    let records = vec![
        equivalent,
        disease("MESH:D1", "ataxia", "AT", None),
        disease("MESH:D2", "early ataxia", "EA", Some("MESH:D1")),
        disease("MESH:D3", "arterial thrombosis", "AT", None),
        Record::new("NCBIGene:1", Kind::Gene, "ABC1"),
        Record::new("NCBIGene:8", Kind::Gene, "Mab8"),
    ];
    Lexicon::compile(records).unwrap()
}

fn disease(query: &str) -> Result<Focus, Error> {
    Catalog::new(&lexicon()).disease(query)
}

fn says(id: &str, [gene, disease]: [&str; 2], assertion: Assertion) -> Document {
    let mut doc = paper(id, &format!("{gene} and {disease}."));
    relate(&mut doc, [gene, disease], |relation| relation.assertion = assertion);
    doc
}

fn standing(mut doc: Document, version: u32, is_retracted: bool) -> Document {
    let mut standing = RecordStatus::default();
    (standing.version, standing.is_retracted) = (Some(version), is_retracted);
    doc.set_record_status(standing);
    doc
}

fn gather(focus: &Focus, papers: &[Document]) -> Literature {
    let mut literature = Literature::new(2).without([99].into_iter().collect());
    papers.iter().for_each(|doc| literature.add(focus.findings(doc)));
    literature
}

/// Each partner with its counts and the papers that it quotes.
fn outline(literature: &Literature) -> Vec<String> {
    let line = |it: genolit_rank::Partner| {
        let papers: Vec<_> = it.evidence.iter().map(|quote| quote.paper.as_str()).collect();
        format!(
            "{} +{} -{} ?{} {}",
            it.name,
            it.supporting,
            it.contradicting,
            it.hedged,
            papers.join(",")
        )
    };
    literature.ranking().into_iter().map(line).collect()
}

#[test]
fn finds_a_disease_by_any_name_or_id() {
    for query in [" Ataxia", "unsteadiness", "mesh:d1", "D1", "MONDO_1", "OMIM:100"] {
        let focus = disease(query).unwrap();
        assert!(focus.covers("MESH:D1") && focus.covers("MESH:D2"), "{query}");
        assert!(!focus.covers("MESH:D3"));
    }
    assert!(!disease("early ataxia").unwrap().covers("MESH:D1"));
}

#[test]
fn asks_back_rather_than_guess() {
    let Err(Error::Unknown { suggestions, .. }) = disease("atxia") else { panic!() };
    assert_eq!(suggestions[0].id, "MESH:D1");
    let Err(Error::Ambiguous { meanings, .. }) = disease("AT") else { panic!() };
    assert_eq!(meanings.len(), 2);
    assert!(disease("").is_err() && disease("ABC1").is_err());
}

#[test]
fn counts_each_stand_apart_in_both_directions() {
    let papers = [
        says("a", ["G1", "D1"], Affirmed),
        says("b", ["G1", "D2"], Affirmed),
        says("c", ["G1", "D1"], Negated),
        says("d", ["G2", "D1"], Negated),
        says("e", ["G3", "D1"], Hedged),
        says("f", ["G1", "D3"], Affirmed),
    ];
    let genes = gather(&disease("ataxia").unwrap(), &papers);
    assert_eq!(outline(&genes), ["G1 +2 -1 ?0 a,b,c", "G3 +0 -0 ?1 e", "G2 +0 -1 ?0 d"]);
    assert_eq!(genes.ranking()[2].score, 0.0);

    let diseases = gather(&Catalog::new(&lexicon()).gene("abc1").unwrap(), &papers);
    assert_eq!(outline(&diseases), ["D2 +1 -0 ?0 b", "D3 +1 -0 ?0 f", "D1 +1 -1 ?0 a,c"]);
}

#[test]
fn a_paper_counts_once_in_its_latest_version_in_any_order() {
    let mut papers = vec![
        says("1", ["G1", "D1"], Affirmed),
        says("1", ["G1", "D1"], Affirmed),
        says("2", ["G1", "D1"], Affirmed),
        standing(says("2", ["G2", "D1"], Affirmed), 2, false),
        says("3", ["G3", "D1"], Affirmed),
        standing(paper("3", "Nothing."), 2, false),
        says("4", ["G4", "D1"], Affirmed),
        standing(says("4", ["G4", "D1"], Affirmed), 1, true),
        says("5", ["G1", "D1"], Affirmed),
        says("99", ["G1", "D1"], Affirmed),
    ];
    let (focus, mut rng) = (disease("ataxia").unwrap(), fastrand::Rng::with_seed(4));
    for _ in 0..50 {
        rng.shuffle(&mut papers);
        let mut literature = gather(&focus, &papers);
        literature.withdraw("5");
        assert_eq!(outline(&literature), ["G1 +1 -0 ?0 1", "G2 +1 -0 ?0 2"]);
        assert_eq!(literature.tally().withdrawn, ["4", "5", "99"]);
    }
}

#[test]
fn a_later_record_of_the_same_version_replaces_the_earlier() {
    let papers = [says("1", ["G1", "D1"], Affirmed), paper("1", "Corrected.")];
    assert!(gather(&disease("ataxia").unwrap(), &papers).ranking().is_empty());
}

#[test]
fn a_record_without_a_finding_joins_two_later_records_of_its_paper() {
    let mut citation = paper("7", "Nothing.");
    citation.set_paper_ids(PaperIds::infer("PMC8"));
    let focus = disease("ataxia").unwrap();
    let full_text = says("PMC8", ["G1", "D1"], Affirmed);
    let papers = [citation.clone(), says("7", ["G1", "D1"], Affirmed), full_text.clone()];
    assert_eq!(outline(&gather(&focus, &papers)), ["G1 +1 -0 ?0 PMC8"]);
    let papers = [citation, full_text, Document::deletion("7")];
    assert_eq!(gather(&focus, &papers).tally().withdrawn, ["PMC8"]);
}

#[test]
fn a_retraction_in_an_older_record_takes_the_newer_ones_quotes_away() {
    let papers = [
        says("1", ["G1", "D1"], Affirmed),
        standing(says("2", ["G1", "D1"], Affirmed), 2, false),
        standing(says("2", ["G1", "D1"], Affirmed), 1, true),
    ];
    assert_eq!(outline(&gather(&disease("ataxia").unwrap(), &papers)), ["G1 +1 -0 ?0 1"]);
}

/// A paper that relates each of `genes` to D1. G8 is a mouse ortholog of G1, and G9 a mouse gene
/// without a human ortholog.
fn create_ortholog_paper(id: &str, genes: &[&str]) -> Document {
    let mut doc = paper(id, &format!("{} cause D1.", genes.join(" and ")));
    let mut mentions = doc.take_mentions();
    for link in mentions.iter_mut().flat_map(|mention| &mut mention.links) {
        let (human_id, human_name) = match link.id.as_str() {
            "NCBIGene:8" => Some(("NCBIGene:1".to_owned(), "G1".to_owned())).unzip(),
            "NCBIGene:9" => (None, None),
            _ => continue,
        };
        let taxon = "NCBITaxon:10090".to_owned();
        link.orthology = Some(Box::new(Orthology { taxon, human_id, human_name }));
    }
    doc.set_mentions(mentions).unwrap();
    for gene in genes {
        relate(&mut doc, [gene, "D1"], |relation| relation.score = Some(1.0));
    }
    doc
}

#[test]
fn pools_genes_by_human_ortholog_and_counts_non_human_evidence() {
    let papers = [("a", &["G8"][..]), ("b", &["G1"]), ("c", &["G8", "G1"]), ("d", &["G9"])]
        .map(|(id, genes)| create_ortholog_paper(id, genes));
    let summarize = |focus: Focus| {
        let rows = gather(&focus, &papers).ranking().into_iter();
        Vec::from_iter(rows.map(|row| (row.name, row.supporting, row.non_human, row.human_score)))
    };
    let expected = [("G1".to_owned(), 3, 1, 2.0), ("G9".to_owned(), 1, 1, 0.0)];
    assert_eq!(summarize(disease("ataxia").unwrap()), expected);
    let find_gene = |name| Catalog::new(&lexicon()).gene(name).unwrap();
    assert_eq!(summarize(find_gene("ABC1")), [("D1".to_owned(), 3, 1, 2.0)]);
    assert_eq!(summarize(find_gene("Mab8")), [("D1".to_owned(), 2, 2, 0.0)]);

    let quotes = gather(&find_gene("ABC1"), &papers).ranking().remove(0).evidence;
    let taxa = Vec::from_iter(quotes.iter().map(|quote| quote.taxon.as_deref()));
    assert_eq!(taxa, [Some("NCBITaxon:10090"), None]);
}

#[test]
fn own_causal_findings_outweigh_cited_facts_and_drug_targets() {
    use genolit_core::Attribution::{Cited, Own};
    use genolit_core::Mechanism::{Causal, DrugResponse};
    let create_paper = |(id, gene, attribution, mechanism, assertion)| {
        let mut doc = paper(id, &format!("{gene} and D1."));
        relate(&mut doc, [gene, "D1"], |relation| {
            (relation.attribution, relation.mechanism) = (Some(attribution), Some(mechanism));
            relation.assertion = assertion;
        });
        doc
    };
    let mut papers = [
        ("a", "G3", Own, Causal, Affirmed),
        ("b", "G2", Cited, Causal, Affirmed),
        ("c", "G1", Own, DrugResponse, Affirmed),
        ("d", "G1", Own, DrugResponse, Affirmed),
        // None of these three is a dispute, once the last also affirms its relation.
        ("e", "G3", Own, DrugResponse, Negated),
        ("f", "G3", Cited, Causal, Negated),
        ("g", "G3", Own, Causal, Negated),
    ]
    .map(create_paper);
    relate(&mut papers[6], ["G3", "D1"], |relation| relation.score = Some(0.1));
    let expected = ["G3 +2 -0 ?0 a,g", "G2 +1 -0 ?0 b", "G1 +2 -0 ?0 c,d"];
    assert_eq!(outline(&gather(&disease("ataxia").unwrap(), &papers)), expected);
}

#[test]
fn a_syndrome_is_no_subtype_of_its_features() {
    let create_disease = |id, parents: &[&str]| {
        let mut record = Record::new(id, Kind::Disease, id);
        record.parents.extend(parents.iter().copied().map(str::to_owned));
        record
    };
    let records = vec![
        create_disease("MESH:D1", &[]),
        create_disease("MESH:D2", &[]),
        create_disease("MESH:D3", &["MESH:D1", "MESH:D2"]),
        create_disease("MESH:C1", &["MESH:D1"]),
        create_disease("MESH:C2", &["MESH:D1", "MESH:D2"]),
    ];
    let focus = Catalog::new(&Lexicon::compile(records).unwrap()).disease("MESH:D1").unwrap();
    assert_eq!(["MESH:D3", "MESH:C1", "MESH:C2"].map(|id| focus.covers(id)), [true, true, false]);
}

#[test]
fn a_syndrome_that_mondo_does_not_file_under_the_disease_counts_less() {
    let create_disease = |id, parents: &[&str], equivalent: &str| {
        let mut record = Record::new(id, Kind::Disease, id);
        record.parents.extend(parents.iter().copied().map(str::to_owned));
        record.xrefs.push(equivalent.to_owned());
        record
    };
    let records = vec![
        create_disease("MESH:D1", &[], "MONDO:1"),
        create_disease("MESH:D2", &["MESH:D1", "MESH:D9"], "MONDO:2"),
        create_disease("MESH:D3", &["MESH:D1", "MESH:D9"], "MONDO:3"),
        create_disease("MONDO:1", &[], "MESH:D1"),
        create_disease("MONDO:2", &[], "MESH:D2"),
        create_disease("MONDO:3", &["MONDO:1"], "MESH:D3"),
    ];
    let focus = Catalog::new(&Lexicon::compile(records).unwrap()).disease("MESH:D1").unwrap();
    let papers = [
        says("a", ["G2", "D2"], Affirmed),
        says("b", ["G2", "D2"], Affirmed),
        says("c", ["G3", "D3"], Affirmed),
    ];
    assert_eq!(outline(&gather(&focus, &papers)), ["G3 +1 -0 ?0 c", "G2 +2 -0 ?0 a,b"]);
}

#[test]
fn a_screening_that_found_no_mutation_is_no_dispute() {
    let papers = [("a", "No G1 mutation was found in D1."), ("b", "G1 does not cause D1.")].map(
        |(id, text)| {
            let mut doc = paper(id, text);
            relate(&mut doc, ["G1", "D1"], |relation| {
                (relation.assertion, relation.attribution) =
                    (Negated, Some(genolit_core::Attribution::Own));
            });
            doc
        },
    );
    assert_eq!(outline(&gather(&disease("ataxia").unwrap(), &papers)), ["G1 +0 -1 ?0 b"]);
}
