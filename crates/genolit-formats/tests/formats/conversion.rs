//! Checks that a writer preserves each field or reports it as omitted.

use fastrand::Rng;
use genolit_core::{
    Assertion, Attribution, Evidence, IdSource, KeyGene, Mechanism, Mention, PaperIds, Passage,
    PassageKind, Reason, RecordStatus, ReferenceCheck, Relation, Span, Statistics, VariantDetails,
};
use genolit_formats::{Omission, Omissions, format_annotation_conf};

use super::*;

const ASSERTIONS: [Assertion; 3] = [Assertion::Affirmed, Assertion::Negated, Assertion::Hedged];
const READABLE_FORMATS: [OutputFormat; 6] = [
    OutputFormat::Jsonl,
    OutputFormat::PubTator,
    OutputFormat::Brat,
    OutputFormat::BiocXml,
    OutputFormat::BiocJson,
    OutputFormat::Conllu,
];

fn generate_variant_details(rng: &mut Rng) -> VariantDetails {
    let mut variant = VariantDetails::default();
    let mut generate = |value: &str| rng.bool().then(|| value.to_owned());
    variant.hgvs = Some("c.5C>T".to_owned());
    (variant.change, variant.gene) = (generate("5C>T"), generate("NCBIGene:1"));
    (variant.gene_name, variant.transcript) = (generate("ABC1"), generate("NM_1.2"));
    (variant.location, variant.zygosity) = (generate("exon 4"), generate("homozygous"));
    (variant.origin, variant.significance) = (generate("de novo"), generate("benign"));
    (variant.variant_id, variant.hgvs_current) = (generate("ABC1:p.Ala2Val"), generate("c.8C>T"));
    variant.genomic = generate("NC_000001.11:g.105C>T");
    variant.id_source = [None, Some(IdSource::Text), Some(IdSource::Lookup)][rng.usize(..3)];
    let checks = [ReferenceCheck::Match, ReferenceCheck::Mismatch, ReferenceCheck::Renumbered];
    variant.reference = checks.get(rng.usize(..4)).copied();
    variant
}

/// Fills every optional field at random. Each mention and relation gets a unique label.
fn randomize_fields(mut document: Document, rng: &mut Rng) -> Document {
    let mut mentions = document.take_mentions();
    for (index, mention) in mentions.iter_mut().enumerate() {
        mention.label = format!("M{index}").as_str().into();
        mention.negated = rng.choice([None, Some(false), Some(true)]).unwrap();
        mention.score = rng.bool().then_some(0.25);
        mention.variant = rng.bool().then(|| Box::new(generate_variant_details(rng)));
        if mention.links.is_empty() {
            mention.local_id = rng.bool().then(|| "ABC1:c.5C>T".to_owned());
        }
        for link in mention.links.iter_mut().filter(|link| link.id == "MESH:D1") {
            link.equivalents = vec!["OMIM:1".to_owned()];
        }
    }
    document.set_mentions(mentions).unwrap();
    let mut generate_relation = |index: usize| {
        let [subject, object] = [(); 2].map(|()| rng.choice(document.concepts()).unwrap());
        let evidence = subject.mentions.iter().map(|&left| Evidence::new(left, object.mentions[0]));
        let (label, evidence) = (format!("R{index}"), evidence.collect());
        let mut relation =
            Relation::new(&*label, subject.argument.clone(), object.argument.clone(), evidence);
        relation.assertion = rng.choice(ASSERTIONS).unwrap();
        (relation.novel, relation.score) =
            (rng.bool().then(|| rng.bool()), rng.bool().then_some(0.5));
        relation.attribution =
            rng.choice([None, Some(Attribution::Own), Some(Attribution::Cited)]).unwrap();
        relation.mechanism = rng.bool().then(|| *rng.choice(Mechanism::ALL).unwrap());
        relation.statistics = rng.bool().then(|| Statistics {
            odds_ratio: rng.bool().then(|| rng.f64()),
            hazard_ratio: rng.bool().then_some(2.0),
            ci: rng.bool().then_some([0.5, 4.0]),
            p_value: Some(3e-80),
        });
        relation.reasons.extend(rng.bool().then(|| Reason { feature: "f".into(), weight: 1.0 }));
        relation
    };
    let mut relations: Vec<Relation> = (0..6).map(&mut generate_relation).collect();
    if rng.bool() {
        document.set_rejected_relations(relations.split_off(4)).unwrap();
    }
    document.set_relations(relations).unwrap();
    let key_gene = KeyGene { id: "7".into(), name: "ABC1".into(), disease: None, score: 0.5 };
    document.set_key_genes(vec![key_gene; rng.usize(..2)]);
    let mut status = RecordStatus::default();
    (status.is_retracted, status.version) = (rng.bool(), rng.bool().then_some(2));
    document.set_record_status(status);
    let mut ids = PaperIds::default();
    (ids.pmid, ids.pmcid) = (rng.bool().then_some(12_345_678), rng.bool().then_some(9));
    ids.doi = rng.bool().then(|| "10.1000/a<b>".to_owned());
    document.set_paper_ids(ids);
    document
}

fn generate_documents() -> impl Iterator<Item = Document> {
    let mut rng = Rng::with_seed(3);
    properties::generate_documents()
        .take(120)
        .map(move |document| randomize_fields(document, &mut rng))
}

fn round_trip(format: OutputFormat, document: &Document) -> Document {
    let file = write_file(format, std::slice::from_ref(document));
    match format {
        OutputFormat::Brat => {
            read_brat(document.text(), file, ReadOptions::default()).expect_document()
        }
        _ => read(file).expect_document(),
    }
}

/// Compares two documents field by field, as an oracle for `find_omissions`.
fn list_losses(original: &Document, restored: &Document) -> Vec<Omission> {
    let mut losses = Vec::new();
    let mut check = |category, is_lost: bool| losses.extend(is_lost.then_some(category));
    let statuses = [original, restored].map(Document::record_status);
    check(Omission::Retraction, statuses[0].is_retracted != statuses[1].is_retracted);
    check(Omission::Version, statuses[0].version != statuses[1].version);
    let [ids, restored_ids] = [original, restored].map(Document::paper_ids);
    check(Omission::PaperId, ids.pmid != restored_ids.pmid);
    check(Omission::PaperId, ids.pmcid != restored_ids.pmcid);
    check(Omission::PaperId, ids.doi != restored_ids.doi);
    check(Omission::KeyGene, original.key_genes() != restored.key_genes());
    for mention in original.mentions() {
        let Some(copy) = restored.mentions().iter().find(|copy| copy.label == mention.label) else {
            check(Omission::Mention, true);
            continue;
        };
        let is_negated = |mention: &Mention| mention.negated == Some(true);
        check(Omission::MentionNegation, is_negated(mention) != is_negated(copy));
        check(Omission::VariantDetails, mention.variant != copy.variant);
        check(Omission::Score, mention.score != copy.score);
        for (link, link_copy) in mention.links.iter().zip(&copy.links) {
            link.equivalents.iter().for_each(|id| {
                check(Omission::EquivalentId, !link_copy.equivalents.contains(id));
            });
        }
    }
    for relation in original.relations() {
        let Some(copy) = restored.relations().iter().find(|copy| copy.label == relation.label)
        else {
            let category = match relation.assertion {
                Assertion::Negated if !restored.mentions().is_empty() => Omission::NegatedRelation,
                _ => Omission::Relation,
            };
            check(category, true);
            continue;
        };
        check(Omission::Statistics, relation.statistics != copy.statistics);
        check(Omission::Novelty, relation.novel != copy.novel);
        check(Omission::Attribution, relation.attribution != copy.attribution);
        check(Omission::Mechanism, relation.mechanism != copy.mechanism);
        check(Omission::Score, relation.score != copy.score);
        check(Omission::Explanation, relation.reasons != copy.reasons);
    }
    for _ in original.rejected_relations().unwrap_or_default() {
        check(Omission::RejectedRelation, restored.rejected_relations().is_none());
    }
    losses
}

#[test]
fn round_trips_keep_assertions_and_report_exactly_what_is_lost() {
    for document in generate_documents() {
        for format in READABLE_FORMATS {
            let restored = round_trip(format, &document);
            for copy in restored.relations() {
                let original =
                    document.relations().iter().find(|relation| relation.label == copy.label);
                assert_eq!(
                    original.map(|relation| relation.assertion),
                    Some(copy.assertion),
                    "{format}"
                );
            }
            let (losses, omissions) =
                (list_losses(&document, &restored), format.find_omissions(&document));
            for category in
                losses.iter().copied().chain(omissions.iter().map(|(category, _)| category))
            {
                let loss_count = losses.iter().filter(|&&loss| loss == category).count();
                assert_eq!(omissions.count(category), loss_count, "{format}: {category:?}");
            }
        }
    }
}

#[test]
fn bioc_keeps_all_evidence_and_local_ids() {
    let list_evidence = |document: &Document| {
        let get_key = |index: usize| {
            let mention = &document.mentions()[index];
            (mention.label.clone(), mention.local_id.clone(), mention.links.len())
        };
        let relations = document.relations().iter();
        let non_negated = relations.filter(|relation| relation.assertion != Assertion::Negated);
        let pairs = non_negated.flat_map(|relation| &relation.evidence);
        pairs.map(|pair| [pair.subject, pair.object].map(get_key)).collect::<Vec<_>>()
    };
    for document in generate_documents() {
        let restored = round_trip(OutputFormat::BiocXml, &document);
        assert_eq!(list_evidence(&restored), list_evidence(&document));
    }
}

/// The content models of `BioC.dtd`, for the elements that the writer emits.
fn is_valid_bioc_content(element: &str, children: &[String]) -> bool {
    const MANY: usize = usize::MAX;
    let model: &[(&str, usize, usize)] = match element {
        "collection" => &[("source", 1, 1), ("date", 1, 1), ("key", 1, 1), ("document", 1, MANY)],
        "document" => {
            &[("id", 1, 1), ("infon", 0, MANY), ("passage", 1, MANY), ("relation", 0, MANY)]
        }
        "passage" => {
            &[("infon", 0, MANY), ("offset", 1, 1), ("text", 0, 1), ("annotation", 0, MANY)]
        }
        "annotation" => &[("infon", 0, MANY), ("location", 0, MANY), ("text", 1, 1)],
        "relation" => &[("infon", 0, MANY), ("node", 0, MANY)],
        _ => &[],
    };
    let mut children = children.iter().peekable();
    let has_valid_counts = model.iter().all(|&(name, min, max)| {
        (min..=max)
            .contains(&std::iter::from_fn(|| children.next_if(|child| *child == name)).count())
    });
    has_valid_counts && children.next().is_none()
}

#[track_caller]
fn assert_valid_bioc(xml: &str) {
    use quick_xml::events::Event;
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut stack = vec![(String::new(), Vec::new())];
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) => stack.push((tag.name().as_ref().to_owned(), Vec::new())),
            Event::End(_) => {
                let (name, children) = stack.pop().unwrap();
                assert!(is_valid_bioc_content(&name, &children), "<{name}> has {children:?}");
                stack.last_mut().unwrap().1.push(name);
            }
            Event::Eof => return assert_eq!(stack[0].1, ["collection"]),
            _ => {}
        }
    }
}

#[test]
fn bioc_xml_is_valid_for_any_document() {
    assert_valid_bioc(&write_file(OutputFormat::BiocXml, &[]));
    let mut documents: Vec<Document> = generate_documents().collect();
    documents.push(Document::with_passages("empty", "", Vec::new()).unwrap());
    documents.push(Document::deletion("7"));
    assert_valid_bioc(&write_file(OutputFormat::BiocXml, &documents));
}

#[test]
fn bioc_keeps_text_and_mentions_outside_passages() {
    let title = Passage::new(Span::new(5, 10), PassageKind::Title);
    let mut document = Document::with_passages("1", "ABC1 Title gout", vec![title]).unwrap();
    let mentions = [0..4, 5..15, 11..15].map(|range| Mention::new(range.into(), "X"));
    document.set_mentions(mentions.into()).unwrap();
    let restored = round_trip(OutputFormat::BiocXml, &document);
    assert_eq!((restored.text(), restored.mentions()), (document.text(), document.mentions()));
}

#[test]
fn hedged_relations_have_their_own_type_in_pubtator_and_brat() {
    let document = read(jsonl::SAVED).expect_document();
    let pubtator = write_document(OutputFormat::PubTator, &document);
    assert!(pubtator.contains("\tHedged_Association\t"), "{pubtator}");
    assert!(write_document(OutputFormat::Brat, &document).contains("R1\tHedged_Association Arg1:"));
    let conf = format_annotation_conf(&genolit_core::Schema::infer([&document]));
    assert!(conf.contains("\nAssociation\tArg1:") && conf.contains("\nHedged_Association\tArg1:"));
}

#[test]
fn brat_attributes_set_assertions_and_are_written_back() {
    let annotations = "T1\tGene 0 1\ta\nT2\tDisease 2 3\tb\nA1\tNegation T2\nA2\tNegation T1 false\n\
        R1\tCauses Arg1:T1 Arg2:T2\nA3\tNegation R1\nA4\tSpeculation R1\n\
        R2\tBinds Arg1:T1 Arg2:T2\nM1\tSpeculation R2\n";
    let document = read_brat("a b", annotations, ReadOptions::default()).expect_document();
    assert!(document.mentions().iter().map(|mention| mention.negated).eq([None, Some(true)]));
    let assertions = document.relations().iter().map(|relation| relation.assertion);
    assert!(assertions.eq([Assertion::Negated, Assertion::Hedged]));
    assert_eq!(write_document(OutputFormat::Brat, &document), annotations);
    assert!(OutputFormat::Brat.find_omissions(&document).is_empty());
    assert_eq!(OutputFormat::Jsonl.find_omissions(&document).to_string(), "1 brat annotation");
}

#[test]
fn a_deletion_is_kept_or_skipped_and_reported() {
    let documents = [Document::deletion("7")];
    for &format in OutputFormat::ALL {
        let (file, omissions) =
            (write_file(format, &documents), format.find_omissions(&documents[0]));
        if omissions.is_empty() {
            let reader = Reader::new("input", Cursor::new(file), ReadOptions::default());
            assert_eq!(
                ReadOutcome::collect(reader.map(Reader::with_deletions)).documents,
                documents
            );
        } else {
            assert_eq!(
                (file, omissions.to_string()),
                (write_file(format, &[]), "1 deletion".into())
            );
        }
    }
}

#[test]
fn omissions_merge_into_one_line() {
    let document = read(jsonl::SAVED).expect_document();
    let mut total = Omissions::default();
    assert!(total.is_empty());
    total.merge(OutputFormat::Variants.find_omissions(&document));
    total.merge(OutputFormat::Variants.find_omissions(&document));
    total.merge(OutputFormat::Conllu.find_omissions(&Document::new("1", "a")));
    assert_eq!(total.to_string(), "1 unsegmented document, 2 hedged relations");
}
