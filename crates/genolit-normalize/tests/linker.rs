//! Linking with an invented lexicon, on invented texts.

use genolit_core::{Document, Kind, Link, Mention, Normalizer, Recognizer, Span};
use genolit_lexicon::{Lexicon, read_vocabulary};
use genolit_normalize::{Citations, CitedGenes, Disambiguation, Linker, Stages};

const VOCABULARY: &str = "\
id\tname\tsynonyms\tdescription\tmap_location\ttaxon\txrefs\ttype
NCBIGene:1\tQUB1\tBAT\tquillbin activated kinase 1\t19q13\t9606
NCBIGene:2\tQUB2\tBAT\tquillbin activated kinase 2\t6p21.3\t9606
NCBIGene:3\tQub1\t\t\t\t10090
NCBIGene:4\tWOB\twobblin|wobblin receptors\t\t\t9606
NCBIGene:5\tGAA\t\t\t\t9606
FPLX:W\twobblin
NCBITaxon:9606\thuman
NCBITaxon:10090\tmouse\tmice
NCBITaxon:4932\tyeast
MESH:D1\tQuillby Syndrome\t\t\t\t\t\tDisease
MONDO:1\twobbly gait disorder\t\t\t\t\tMESH:D1|OMIM:5
";

fn build_lexicon() -> Lexicon {
    Lexicon::compile(read_vocabulary(VOCABULARY, None).unwrap().items).unwrap()
}

/// Parses `text`, in which `{Kind:words}` marks a mention. A variant is given as HGVS or rs number.
fn parse_markup(text: &str) -> (Document, Vec<Mention>) {
    let (mut plain, mut mentions) = (String::new(), Vec::new());
    for (index, part) in text.split(['{', '}']).enumerate() {
        let (label, words) = part.split_once(':').filter(|_| index % 2 == 1).unwrap_or(("", part));
        let mut mention = Mention::new(Span::new(plain.len(), plain.len() + words.len()), label);
        if words.starts_with("rs") {
            mention.links.push(Link::new(format!("dbSNP:{words}")));
        } else if let ("Variant", Some((_, change))) = (label, words.split_once('.')) {
            let details = mention.variant.insert(Box::default());
            (details.hgvs, details.change) = (Some(words.into()), Some(change.into()));
        }
        mentions.extend((!label.is_empty()).then_some(mention));
        plain.push_str(words);
    }
    let mut doc = Document::new("7", plain);
    doc.set_segmentation(genolit_tokenize::segment(doc.text())).unwrap();
    (doc, mentions)
}

/// Links the markup `text`, and returns each mention's ids, or else its local id.
fn link_markup(linker: &Linker, text: &str) -> Vec<String> {
    let (doc, mut mentions) = parse_markup(text);
    linker.normalize(&doc, &mut mentions);
    let join_ids = |mention: &Mention| {
        Vec::from_iter(mention.ids().chain(mention.local_id.as_deref())).join(" ")
    };
    mentions.iter().map(join_ids).collect()
}

fn link_without_model(text: &str) -> Vec<String> {
    link_markup(&Linker::new(build_lexicon()), text)
}

#[test]
fn disabling_each_stage_changes_its_result() {
    type DisableStage = fn(&mut Stages);
    let cases: [(&str, &str, DisableStage, &str); 6] = [
        ("{Gene:QUB1} cells grew.", "Gene:qub1", |stages| stages.filters = false, "NCBIGene:1"),
        (
            "{Gene:wobblin receptors}",
            "Gene:wobblinreceptors",
            |stages| stages.filters = false,
            "NCBIGene:4",
        ),
        ("{Gene:qub-II}", "NCBIGene:2", |stages| stages.spelling_variants = false, "Gene:qub2"),
        (
            "{Gene:quillbin activating kinase 2}",
            "NCBIGene:2",
            |stages| stages.approximate = false,
            "Gene:quillbinactivatingkinase2",
        ),
        (
            "{Gene:BAT} maps to 6p21.3.",
            "NCBIGene:2",
            |stages| stages.disambiguation = Disambiguation::Off,
            "NCBIGene:1",
        ),
        ("{Gene:wobblin}", "Gene:wobblin", |stages| stages.family_filter = false, "NCBIGene:4"),
    ];
    for (text, expected_on, disable_stage, expected_off) in cases {
        let mut stages = Stages::default();
        disable_stage(&mut stages);
        assert_eq!(link_without_model(text), [expected_on]);
        assert_eq!(
            link_markup(&Linker::new(build_lexicon()).with_stages(stages), text),
            [expected_off]
        );
    }
}

#[test]
fn a_different_number_prevents_an_approximate_match() {
    assert_eq!(
        link_without_model("{Gene:quillbin activated kinase 3}"),
        ["Gene:quillbinactivatedkinase3"]
    );
}

#[test]
fn an_abbreviation_shares_its_long_forms_id() {
    assert_eq!(
        link_without_model("{Gene:Quillbin activated kinase 2} ({Gene:QAK}) fell."),
        ["NCBIGene:2"; 2]
    );
    assert_eq!(
        link_without_model("{Disease:Odd mood} ({Disease:OM}) is rare."),
        ["Disease:oddmood"; 2]
    );
}

#[test]
fn a_preceding_species_selects_the_taxon() {
    assert_eq!(link_without_model("{Species:Yeast} {Gene:QUB1}")[1], "Gene:qub1");
    assert_eq!(
        link_without_model("{Species:human} and {Species:mouse} {Gene:QUB1}")[2],
        "NCBIGene:1 NCBIGene:3"
    );
}

#[test]
fn gene2pubmed_overrides_semantic_similarity() {
    let linker = Linker::new(build_lexicon()).with_citations(Citations::from_iter([(7, 1)]));
    assert_eq!(link_markup(&linker, "{Gene:BAT} maps to 6p21.3."), ["NCBIGene:1"]);
}

#[test]
fn recognizes_the_names_of_cited_genes() {
    let recognizer = CitedGenes::new(build_lexicon(), Citations::from_iter([(7, 1)]));
    let text = "{Gene:Quillbin} activated kinase 1, BAT and {Disease:QUB1}, but not QUB2 or a bat.";
    let (doc, mut mentions) = parse_markup(text);
    recognizer.recognize(&doc, &mut mentions);
    let genes =
        mentions.iter().filter(|mention| mention.is(Kind::Gene)).map(|gene| &doc.text()[gene.span]);
    assert_eq!(Vec::from_iter(genes), ["Quillbin activated kinase 1", "BAT"]);
}

#[test]
fn a_disease_has_its_mesh_id_first() {
    assert_eq!(link_without_model("{Disease:wobbly gait disorder}"), ["MESH:D1 MONDO:1 OMIM:5"]);
}

#[test]
fn coreferent_variant_mentions_share_an_id() {
    let text = "{Gene:QUB1} {Variant:c.1799T>A} ({Variant:p.Val600Glu}, {Variant:rs11}). {Variant:p.Val600Glu} harms.";
    assert_eq!(link_without_model(text)[1..], ["dbSNP:rs11"; 4]);
    let by_codon = "{Gene:QUB1} had {Variant:c.35G>A}. So {Variant:p.Gly12Asp} and {Variant:p.Gly13Asp} differ.";
    assert_eq!(
        link_without_model(by_codon)[1..],
        ["QUB1:c.35G>A", "QUB1:c.35G>A", "QUB1:p.Gly13Asp"]
    );
}

#[test]
fn listed_variants_and_variants_of_different_genes_stay_distinct() {
    let list =
        "{Gene:QUB1} had {Variant:c.5A>G}, {Variant:rs11}, {Variant:p.Ala9Val} and {Variant:rs12}.";
    assert_eq!(
        link_without_model(list)[1..],
        ["QUB1:c.5A>G", "dbSNP:rs11", "QUB1:p.Ala9Val", "dbSNP:rs12"]
    );
    let two_genes =
        link_without_model("{Gene:QUB1} {Variant:p.Gly12Asp} or {Gene:QUB2} {Variant:p.Gly12Asp}");
    assert_eq!([&two_genes[1], &two_genes[3]], ["QUB1:p.Gly12Asp", "QUB2:p.Gly12Asp"]);
}

#[test]
fn assigns_a_variant_to_an_attached_gene_without_an_id() {
    let (doc, mut mentions) = parse_markup("{Gene:QUB1} binds {Gene:ZORP7} {Variant:p.Gly12Asp}.");
    Linker::new(build_lexicon()).normalize(&doc, &mut mentions);
    let details = mentions[2].variant.as_ref().unwrap();
    assert_eq!((details.gene.as_deref(), details.gene_name.as_deref()), (None, Some("ZORP7")));
}

#[test]
fn assigns_an_allele_only_to_the_gene_that_it_names() {
    assert_eq!(link_without_model("{Gene:WOB} and {Variant:QUB1*02:01}")[1], "Variant:QUB1*02:01");
    assert_eq!(link_without_model("{Gene:QUB1}, {Gene:WOB} {Variant:QUB1*02:01}")[2], "QUB1*02:01");
}

#[test]
fn does_not_link_a_repeat_motif_as_a_gene() {
    let linker = Linker::new(build_lexicon()).with_corrections(true);
    let text = "The {Gene:GAA} repeat has 9 {Gene:GAA} units, far from the {Gene:GAA} gene.";
    assert_eq!(link_markup(&linker, text), ["", "", "NCBIGene:5"]);
    assert_eq!(link_markup(&linker, "{Gene:GAA} was mutated."), ["NCBIGene:5"]);
}

fn assert_handles_random_mentions(linker: &Linker) {
    let fragments = [
        "QUB1", "/", "2", " and ", "β", "(", ")", ", ", "-", " ", "é", "quillbin", "s", "rs1",
        ". ", "mouse ",
    ];
    let kinds = [Kind::Gene, Kind::GeneFamily, Kind::Disease, Kind::Variant, Kind::Species];
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..1500 {
        let text = String::from_iter(
            (0..rng.usize(1..14)).map(|_| fragments[rng.usize(..fragments.len())]),
        );
        let mut doc = Document::new("", &text);
        if rng.u8(..5) > 0 {
            doc.set_segmentation(genolit_tokenize::segment(&text)).unwrap();
        }
        let mut mentions = Vec::from_iter((0..5).map(|_| {
            let start = text.floor_char_boundary(rng.usize(..text.len()));
            let end = text.ceil_char_boundary(rng.usize(start + 1..=text.len()));
            Mention::new(Span::new(start, end), kinds[rng.usize(..kinds.len())])
        }));
        mentions.sort_by_key(|mention| mention.span);
        linker.normalize(&doc, &mut mentions);
        let (name, kind) = (&text[mentions[0].span.range()], kinds[rng.usize(..3)]);
        let choices = linker
            .explain(name, kind, &text)
            .into_iter()
            .flat_map(|explanation| explanation.choices);
        let selected =
            Vec::from_iter(choices.filter(|choice| choice.is_linked).map(|choice| choice.link));
        assert!(
            linker
                .link(name, kind, &text)
                .iter()
                .all(|link| selected.contains(&Link { score: None, ..link.clone() })),
            "{name:?} in {text:?}"
        );
        doc.set_mentions(mentions).unwrap();
    }
    assert!(linker.link("", Kind::Gene, "").is_empty());
}

#[test]
fn random_mentions_cause_no_panic() {
    assert_handles_random_mentions(&Linker::new(build_lexicon()));
}

#[test]
fn a_symbol_is_recognized_only_beside_a_gene() {
    let (doc, mut mentions) = parse_markup("{Gene:QUB1} or WOB fell, unlike QUB2.");
    genolit_normalize::CoordinatedGenes::new(build_lexicon()).recognize(&doc, &mut mentions);
    assert_eq!(Vec::from_iter(mentions.iter().map(|it| &doc.text()[it.span])), ["QUB1", "WOB"]);
}

#[test]
fn a_nameless_entry_adds_synonyms_to_the_entry_with_its_id() {
    let synonyms = ["MESH:D1", "MESH:D2"].map(|id| {
        genolit_lexicon::Record::new(id, Kind::Disease, "").with_synonyms(["quillbiasis"])
    });
    let linker = Linker::new(build_lexicon().join(&Lexicon::compile(synonyms.into()).unwrap()));
    let links = linker.link("quillbiasis", Kind::Disease, "");
    assert_eq!(links, linker.link("Quillby Syndrome", Kind::Disease, ""));
    assert_eq!(links[0].id, "MESH:D1");
}

#[cfg(feature = "train")]
mod learned {
    use genolit_core::Model;
    use genolit_lexicon::Record;
    use genolit_normalize::{Lesson, LinkModel};

    use super::*;

    fn train_model() -> LinkModel {
        let texts = [
            ("{Species:Human} cells need {Gene:QUB1}.", ["NCBITaxon:9606", "NCBIGene:1"]),
            ("{Species:Mice} need {Gene:Qub1}.", ["NCBITaxon:10090", "NCBIGene:3"]),
            ("{Gene:QUB2} causes {Disease:the wobbles}.", ["NCBIGene:2", "MESH:D1"]),
            ("In {Species:yeast}, {Gene:QUB2} fell.", ["NCBITaxon:4932", "NCBIGene:99"]),
            ("{Gene:QUB2} is no {Gene:wobblin}.", ["NCBIGene:2", ""]),
        ];
        let examples =
            Vec::from_iter(texts.iter().cycle().take(200).enumerate().map(|(id, (text, ids))| {
                let (doc, predicted) = parse_markup(text);
                let mut gold = Document::new(id.to_string(), doc.text());
                let mut gold_mentions = predicted.clone();
                for (mention, id) in
                    gold_mentions.iter_mut().zip(ids).filter(|(_, id)| !id.is_empty())
                {
                    mention.links.push(Link::new(*id));
                }
                gold.set_segmentation(genolit_tokenize::segment(doc.text())).unwrap();
                gold.set_mentions(gold_mentions).unwrap();
                let kinds = vec![Kind::Gene, Kind::GeneFamily, Kind::Disease, Kind::Species];
                Lesson { gold, kinds, found: predicted, weight: 1.0 }
            }));
        LinkModel::train(&build_lexicon(), &examples, &[], &Citations::default()).unwrap()
    }

    fn build_linker() -> Linker {
        let stored = LinkModel::from_bytes(train_model().to_bytes("invented").unwrap()).unwrap();
        Linker::new(build_lexicon()).with_model(stored).with_corrections(true)
    }

    #[test]
    fn learns_corpus_names_species_and_nil() {
        let linker = build_linker();
        assert_eq!(link_markup(&linker, "He had {Disease:the wobbles}."), ["MESH:D1"]);
        assert_eq!(link_markup(&linker, "{Species:Mice} lack {Gene:Qub1}.")[1], "NCBIGene:3");
        assert_eq!(link_markup(&linker, "In {Species:yeast}, we cut {Gene:QUB1}.")[1], "Gene:qub1");
        assert_eq!(link_markup(&linker, "It is no {Gene:wobblin}."), ["Gene:wobblin"]);
    }

    #[test]
    fn relabels_a_family_as_a_gene_only_for_an_official_symbol_or_a_high_probability() {
        let linker = build_linker();
        for (name, id, kind) in
            [("QUB2", "NCBIGene:2", Kind::Gene), ("hQUB2", "NCBIGene:2", Kind::Gene)]
        {
            let (doc, mut mentions) = parse_markup(&format!("{{GeneFamily:{name}}} fell."));
            linker.normalize(&doc, &mut mentions);
            assert_eq!(Vec::from_iter(mentions[0].ids()), [id]);
            assert!(mentions[0].is(kind), "{name}");
        }
    }

    #[test]
    fn a_link_has_a_probability_and_an_animal_gene_its_human_ortholog() {
        let linker = build_linker();
        let [human, mouse] = [("QUB1", "human QUB1"), ("Qub1", "mouse Qub1")]
            .map(|(name, context)| linker.link(name, Kind::Gene, context).remove(0));
        assert!(human.score > Some(0.5) && human.score <= Some(1.0), "{human:?}");
        assert_eq!((&*human.id, human.orthology), ("NCBIGene:1", None));
        let orthology = mouse.orthology.unwrap();
        assert_eq!((&*mouse.id, &*orthology.taxon), ("NCBIGene:3", "NCBITaxon:10090"));
        assert_eq!(orthology.human_id.as_deref(), Some("NCBIGene:1"));
    }

    #[test]
    fn the_ortholog_table_joins_genes_with_different_symbols() {
        let create_gene = |number: u32, symbol, taxon, orthologs: &[u32]| {
            let mut gene = Record::new(format!("NCBIGene:{number}"), Kind::Gene, symbol);
            (gene.taxon, gene.orthologs) = (Some(taxon), orthologs.to_vec());
            gene
        };
        let genes = vec![
            create_gene(11, "ZAP1", 9606, &[12]),
            create_gene(12, "Zrp1", 10090, &[11]),
            create_gene(13, "Zrp2", 10090, &[11, 1]),
        ];
        let lexicon = build_lexicon().join(&Lexicon::compile(genes).unwrap());
        let linker = Linker::new(lexicon).with_model(train_model());
        let link = |name, context| linker.link(name, Kind::Gene, context).remove(0);
        assert_eq!(link("ZAP1", "mouse ZAP1").id, "NCBIGene:12");
        assert_eq!(link("Zrp1", "human Zrp1").id, "NCBIGene:11");
        // Two equally supported orthologs identify neither.
        assert_eq!(link("Zrp2", "mouse Zrp2").orthology.unwrap().human_id, None);
    }

    #[test]
    fn a_user_disease_keeps_its_own_id_first() {
        let terms = vec![Record::new("LAB:2", Kind::Disease, "Quillby Syndrome")];
        let linker = build_linker().with_vocabulary(&Lexicon::compile(terms).unwrap());
        assert_eq!(link_markup(&linker, "He had {Disease:Quillby syndrome}."), ["LAB:2"]);
    }

    #[test]
    fn links_the_human_gene_in_an_opening_sentence_on_a_hereditary_disease() {
        let linker = build_linker();
        let link_gene =
            |text| link_markup(&linker, &format!("{{Species:Mice}} wobble. {text}")).remove(1);
        assert_eq!(link_gene("The disease is caused by mutations in {Gene:QUB1}."), "NCBIGene:1");
        assert_eq!(link_gene("The disease is caused by mutations in {Gene:Qub1}."), "NCBIGene:3");
    }

    #[test]
    fn an_acronym_with_an_unrelated_definition_gets_nil() {
        assert_eq!(
            link_markup(&build_linker(), "Weight on bearing ({Gene:WOB}) fell."),
            ["Gene:weightonbearing"]
        );
    }

    #[test]
    fn expands_enumerations_but_not_quantities() {
        let linker = build_linker();
        for text in ["{Gene:QUB1/2} fell.", "{Gene:QUBs 1 and 2} fell.", "{Gene:QUB 1} and 2 fell."]
        {
            assert_eq!(link_markup(&linker, text), ["NCBIGene:1 NCBIGene:2"]);
        }
        assert_eq!(link_markup(&linker, "{Gene:QUB1} and 2 other genes fell."), ["NCBIGene:1"]);
    }

    #[test]
    fn training_is_deterministic() {
        assert_eq!(train_model().to_bytes("").unwrap(), train_model().to_bytes("").unwrap());
    }

    #[test]
    fn random_mentions_cause_no_panic() {
        assert_handles_random_mentions(&build_linker());
    }
}
