//! The built-in pipeline as a library. All texts are invented.
#![cfg(feature = "built-in")]

use std::sync::LazyLock;

use genolit::formats::{ReadOptions, Reader};
use genolit::stages::relations::Method;
use genolit::tokenize::BiomedicalTokenizer;
use genolit::{
    Assertion, Document, Error, Kind, Mention, Models, Pipeline, Recognizer, Relation, Settings,
    Span,
};

static PIPELINE: LazyLock<Pipeline> = LazyLock::new(|| Pipeline::pretrained().unwrap());

fn random_text(rng: &mut fastrand::Rng) -> String {
    let pieces: Vec<_> = "BRCA1/2|MLH1| | | |c.350C>T|p.|ΔF508|rs12|(|)|,|.|-|\n|\r\n\r\n|β|e\u{301}|\
        👩‍🔬|\u{feff}|\0| and | not | no |causes |breast cancer|seizures|(BC)|OR = 1.5|P<|respectively"
        .split('|')
        .collect();
    (0..rng.usize(..40)).map(|_| pieces[rng.usize(..pieces.len())]).collect()
}

#[test]
fn any_text_gives_the_same_result_whatever_came_before() {
    let mut rng = fastrand::Rng::with_seed(1);
    let texts: Vec<_> = (0..1500).map(|_| random_text(&mut rng)).collect();
    let forwards: Vec<_> = texts.iter().map(|text| PIPELINE.run(text).unwrap()).collect();
    let fresh = Pipeline::pretrained().unwrap();
    for (text, expected) in texts.iter().zip(&forwards).rev() {
        assert_eq!(&fresh.run(text).unwrap(), expected);
    }
    assert!(forwards.iter().any(|doc| !doc.relations().is_empty()));
}

/// Returns the text of each mention of `kind` that the built-in pipeline finds in `text`.
fn find_mention_texts(text: &str, kind: Kind) -> Vec<&str> {
    let document = PIPELINE.run(text).unwrap();
    let mentions = document.mentions().iter().filter(|mention| mention.is(kind));
    mentions.map(|mention| &text[mention.span]).collect()
}

#[test]
fn recognizes_long_names_ranges_and_title_case_whole() {
    for (kind, prefix, name) in [
        (Kind::Disease, "Repeats cause", "familial cortical myoclonic tremor with epilepsy"),
        (Kind::Disease, "KCNT1 causes", "epilepsy of infancy with migrating focal seizures"),
        (Kind::Disease, "Outcomes Of Children With", "Tetralogy Of Fallot"),
        (Kind::Gene, "We measured the expression of", "DOCK1-5"),
        (Kind::Gene, "We sequenced", "FGFR1–4"),
        (Kind::Gene, "We found germline variants in", "RAD51B/C/D"),
    ] {
        assert_eq!(find_mention_texts(&format!("{prefix} {name}."), kind), [name]);
    }
    assert_eq!(find_mention_texts("He had gout and asthma.", Kind::Disease), ["gout", "asthma"]);
}

#[test]
fn cell_lines_and_tests_are_not_genes_or_diseases() {
    let text = "Loss of CDH1 sped the migration of AGS cells.";
    assert_eq!(find_mention_texts(text, Kind::CellLine), ["AGS"]);
    assert_eq!(
        find_mention_texts("ANA positivity was associated with lupus.", Kind::Gene),
        [""; 0]
    );
}

#[test]
fn a_batch_gives_each_document_its_own_result_or_error() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut texts: Vec<_> = (0..100).map(|_| random_text(&mut rng)).collect();
    texts[40] = "x".repeat(genolit::MAX_SENTENCE_BYTES + 1);
    let mut batch: Vec<_> = texts.iter().map(|text| Document::new("", text)).collect();
    let outcomes = PIPELINE.annotate_batch(&mut batch);

    assert!(matches!(outcomes[40], Err(Error::SentenceTooLarge { .. })));
    for index in (0..texts.len()).filter(|&index| index != 40) {
        assert!(outcomes[index].is_ok());
        assert_eq!(batch[index], PIPELINE.run(&texts[index]).unwrap());
    }
}

#[test]
fn given_mentions_may_lie_anywhere() {
    let mut settings = Settings::default();
    settings.given_mentions = true;
    let pipeline = Pipeline::load(&Models::built_in(), settings).unwrap();
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..1500 {
        let mut doc = Document::new("1", random_text(&mut rng) + "x");
        let text = doc.text();
        let mut anywhere = || {
            let start = text.floor_char_boundary(rng.usize(..text.len()));
            let span = Span::new(start, text.ceil_char_boundary(start + rng.usize(1..20)));
            Mention::new(span, rng.choice([Kind::Gene, Kind::Variant, Kind::Disease]).unwrap())
        };
        let mut given: Vec<_> = (0..5).map(|_| anywhere()).collect();
        doc.set_mentions(given.clone()).unwrap();
        pipeline.annotate(&mut doc).unwrap();

        given.sort_by_key(|mention| mention.span);
        for (kept, given) in doc.mentions().iter().zip(&given) {
            assert_eq!(
                (kept.span, &kept.label, &kept.links),
                (given.span, &given.label, &given.links)
            );
        }
    }
}

#[test]
fn a_stage_that_points_outside_the_text_is_an_error() {
    struct Astray;
    impl Recognizer for Astray {
        fn recognize(&self, _: &Document, mentions: &mut Vec<Mention>) {
            mentions.push(Mention::new(Span::new(0, 99), Kind::Disease));
        }
    }
    let mut own = Pipeline::new(BiomedicalTokenizer);
    own.recognizers.push(Box::new(Astray));
    own.normalizers = Pipeline::pretrained().unwrap().normalizers;
    assert!(matches!(own.run("short"), Err(Error::Stage(_))));
}

/// The ids of the concepts of this kind.
fn concepts(text: &str, kind: Kind) -> Vec<String> {
    let doc = PIPELINE.run(text).unwrap();
    let concepts = doc.concepts().iter().map(|it| &it.argument);
    concepts.filter(|it| Kind::of(&it.label) == Some(kind)).map(|it| it.id.clone()).collect()
}

#[test]
fn different_variants_stay_apart() {
    let two_genes = "KRAS (G12D) causes pancreatic cancer. The NRAS mutation G12D causes melanoma.";
    assert_eq!(
        concepts(two_genes, Kind::Variant),
        ["hgvs:NM_004985.5:c.35G>A", "hgvs:NP_002515.1:p.Gly12Asp"]
    );
    let one_codon = |dna| format!("One family had MLH1 {dna}. Another had MLH1 p.Thr117Met.");
    assert_eq!(concepts(&one_codon("c.350delC"), Kind::Variant).len(), 2);
    assert_eq!(concepts(&one_codon("c.350C>T"), Kind::Variant).len(), 1);
}

#[test]
fn a_variant_does_not_take_a_gene_that_the_paper_only_dwells_on() {
    let gene_of = |text: &str| {
        let doc = PIPELINE.run(text).unwrap();
        let variant = doc.mentions().iter().find(|it| it.is(Kind::Variant)).unwrap();
        variant.variant.as_ref().unwrap().gene.clone()
    };
    let splicing = "SCN5A and CLCN1 are spliced wrongly. SCN5A protein is scarce.";
    assert_eq!(gene_of(&format!("{splicing} Expanded CTG repeats cause the disease.")), None);
    let stated = gene_of(&format!("Expanded CTG repeats in DMPK cause the disease. {splicing}"));
    assert_eq!(stated.as_deref(), Some("NCBIGene:1760"));
    let allele = gene_of("HLA-G was typed in patients. HLA-G is scarce. Two carried DQB1*02:01.");
    assert_ne!(allele.as_deref(), Some("NCBIGene:3135"));
}

#[test]
fn a_name_is_not_linked_to_what_it_only_resembles() {
    let ids = |text| {
        Vec::from_iter(
            PIPELINE.run(text).unwrap().mentions().iter().flat_map(|it| it.ids()).map(String::from),
        )
    };
    let rate =
        ids("The estimated glomerular filtration rate (eGFR) fell. Low eGFR predicts death.");
    assert!(!rate.contains(&"NCBIGene:1956".to_owned()), "{rate:?}");
    let receptor = ids("We cloned the gene for the TGFbeta type I receptor.");
    assert!(!receptor.contains(&"NCBIGene:7040".to_owned()), "{receptor:?}");
    let lookalike = ids("Two patients had a neuroferritinopathy-like disorder.");
    assert!(!lookalike.contains(&"MESH:C548080".to_owned()), "{lookalike:?}");
}

#[test]
fn a_tumour_is_not_called_benign_unless_the_text_does() {
    let doc =
        PIPELINE.run("Carriers had upper urinary tract cancer, and one a colonic tumor.").unwrap();
    let names = Vec::from_iter(doc.concepts().iter().map(|it| &it.argument.name));
    assert!(names.len() > 1 && names.iter().all(|name| !name.contains("benign")), "{names:?}");
}

#[test]
fn a_listed_variant_has_the_gene_that_heads_its_list() {
    for (text, expected) in [
        (
            "We typed ABCC2 rs717620, rs8187710, rs369192412; ABCG2 rs2231142.",
            "ABCC2 ABCC2 ABCC2 ABCG2",
        ),
        ("We typed MTHFR rs1801133, rs2231142 (ABCG2).", "MTHFR ABCG2"),
    ] {
        let doc = PIPELINE.run(text).unwrap();
        let genes =
            doc.mentions().iter().filter_map(|it| it.variant.as_ref()?.gene_name.as_deref());
        assert_eq!(Vec::from_iter(genes).join(" "), expected);
    }
}

#[test]
fn a_variant_takes_the_human_gene_that_the_reference_supports() {
    for (text, expected) in [
        ("We typed the RFC1 c.80G>A polymorphism.", "SLC19A1"),
        ("Most patients with Apert syndrome had the S252W mutation.", "FGFR2"),
        (
            "We found I523V in ABCG5; and T400K, A632V and Y641F in ABCG8.",
            "ABCG5 ABCG8 ABCG8 ABCG8",
        ),
        ("Mice with the Kras G12D mutation had tumours.", "Kras"),
        ("Transgenic mice with the SOD1 G93A mutation were paralysed.", "SOD1"),
        ("Carriers of CYP2D6*1/*4 had no VKORC1 variant.", "CYP2D6 CYP2D6"),
    ] {
        let doc = PIPELINE.run(text).unwrap();
        let genes =
            doc.mentions().iter().filter_map(|it| it.variant.as_ref()?.gene_name.as_deref());
        assert_eq!(Vec::from_iter(genes).join(" "), expected, "{text}");
    }
}

#[test]
fn a_contrasted_variant_has_the_direction_of_its_own_clause() {
    for text in [
        "rs7412 was protective against Alzheimer disease, whereas rs429358 increased the risk.",
        "rs429358 increased the risk of Alzheimer disease, whereas rs7412 was protective.",
    ] {
        let document = PIPELINE.run(text).unwrap();
        let negative = (document.relations().iter())
            .filter(|relation| relation.label == "Negative_Correlation")
            .map(|relation| relation.subject.id.as_str());
        assert_eq!(Vec::from_iter(negative), ["dbSNP:rs7412"], "{text}");
    }
}

#[test]
fn a_haplotype_does_not_take_the_id_of_one_of_its_variants() {
    let doc = PIPELINE.run("Carriers of CYP2B6*6 (rs3745274) had higher levels.").unwrap();
    let ids = doc.mentions().iter().filter_map(|it| it.variant.as_ref()?.variant_id.as_deref());
    assert_eq!(Vec::from_iter(ids), ["CYP2B6*6", "CYP2B6:p.Gln172His"]);
}

#[test]
fn a_mouse_gene_and_its_human_namesake_stay_apart() {
    let text = "Brca1 knockout mice develop mammary tumors. Mice lacking Brca1 die. \
        In 200 patients, BRCA1 c.68_69del causes breast cancer.";
    assert_eq!(concepts(text, Kind::Gene), ["NCBIGene:12189", "NCBIGene:672"]);
}

#[test]
fn a_benign_variant_is_not_reported_as_a_cause() {
    let mut settings = Settings::default();
    settings.relations.method = Method::Rules;
    let rules = Pipeline::load(&Models::built_in(), settings).unwrap();
    for (pipeline, text) in [
        (&*PIPELINE, "MLH1 c.350C>T is benign in Lynch syndrome."),
        (&rules, "The benign variant c.350C>T was associated with Lynch syndrome."),
    ] {
        let doc = pipeline.run(text).unwrap();
        let of_variant = doc.relations().iter().filter(|it| it.subject.label == "Variant");
        assert_eq!(Vec::from_iter(of_variant.map(|it| it.assertion)), [Assertion::Negated]);
    }
}

#[test]
fn nothing_is_affirmed_of_what_a_sentence_only_likens_to() {
    for text in [
        "FBN2 mutations cause Parkinson's disease-like symptoms.",
        "BRCA1-like expression is associated with breast cancer.",
    ] {
        let doc = PIPELINE.run(text).unwrap();
        let is_finding = |it: &&Relation| it.assertion == Assertion::Affirmed;
        let mut findings = doc.relations().iter().filter(is_finding);
        assert!(
            findings.all(|it| it.object.id != "MESH:D010300" && it.subject.name != "BRCA1"),
            "{text}"
        );
    }
}

#[test]
fn a_gene_s_name_is_not_the_name_of_a_statistic() {
    let statistics = |text| PIPELINE.run(text).unwrap().relations()[0].statistics;
    assert_eq!(statistics("HRas expression was 2.5 times higher in melanoma."), None);
    let odds = statistics("The odds ratio for TGF-beta in asthma was 1.5 (95% CI 1.1-2.0).");
    assert_eq!(odds.unwrap().odds_ratio, Some(1.5));
}

#[test]
fn a_guess_in_the_text_gives_way_to_a_finding_in_a_table() {
    let article = "<article><body><p>MLH1 c.350C&gt;T may cause Lynch syndrome.</p><table-wrap><table>\
        <tr><td>Gene</td><td>Variant</td><td>Disease</td></tr>\
        <tr><td>MLH1</td><td>c.350C&gt;T</td><td>Lynch syndrome</td></tr></table></table-wrap></body></article>";
    let mut reader = Reader::new("", article.as_bytes(), ReadOptions::default()).unwrap();
    let mut doc = reader.next().unwrap().unwrap();
    PIPELINE.annotate(&mut doc).unwrap();
    let of_variant = doc.relations().iter().filter(|it| it.subject.label == "Variant");
    let found = of_variant.map(|it| (it.assertion, it.evidence.len()));
    assert_eq!(Vec::from_iter(found), [(Assertion::Affirmed, 2)]);
}

#[test]
fn settings_without_effect_are_refused() {
    let mut settings = Settings::default();
    (settings.relations.method, settings.relations.min_score) = (Method::Rules, Some(0.5));
    assert!(matches!(Pipeline::load(&Models::built_in(), settings), Err(Error::Setting(_))));
}

#[test]
fn typeset_text_gives_the_findings_of_clean_text_with_offsets_into_the_original() {
    let pipeline = Pipeline::pretrained().unwrap();
    let typeset = "Variants in CFTR cause cystic\nﬁbro-\nsis. There was no asso-\nciation between \
        APOE and stroke.";
    let clean = "Variants in CFTR cause cystic fibrosis. There was no association between APOE and \
        stroke.";
    let [actual, expected] = [typeset, clean].map(|text| pipeline.run(text).unwrap());
    assert_eq!((actual.text(), actual.relations()), (typeset, expected.relations()));
    assert!(!expected.relations().is_empty());
    assert_eq!(&typeset[actual.mentions()[1].span], "cystic\nﬁbro-\nsis");
    assert_eq!(actual.tokens().len(), expected.tokens().len());
}

#[test]
fn given_mentions_keep_their_spans_in_typeset_text() {
    let mut pipeline = Pipeline::new(genolit::tokenize::BiomedicalTokenizer);
    pipeline.given_mentions = true;
    // The second span ends in a hyphen that normalization removes.
    for span in [Span::new(6, 20), Span::new(6, 12)] {
        let mut document = Document::new("", "ﬁne micro-\ncephaly");
        document.set_mentions(vec![Mention::new(span, "Disease")]).unwrap();
        pipeline.annotate(&mut document).unwrap();
        assert_eq!(document.mentions()[0].span, span);
    }
}

#[test]
fn a_tokenizer_that_splits_ligatures_reads_the_original_text() {
    struct CharacterTokenizer;
    impl genolit::Tokenizer for CharacterTokenizer {
        fn segment(&self, document: &Document) -> genolit::Segmentation {
            let to_span =
                |(start, c): (usize, char)| (Span::new(start, start + c.len_utf8()), None);
            genolit::Segmentation::without_tokens(
                document.text().char_indices().map(to_span),
                vec![],
            )
        }
    }
    let document = Pipeline::new(CharacterTokenizer).run("ﬁn").unwrap();
    assert_eq!(document.tokens(), [Span::new(0, 3), Span::new(3, 4)]);
}

#[test]
fn a_retraction_notice_has_no_relations() {
    let pipeline = Pipeline::pretrained().unwrap();
    for (label, has_relations) in [("Retraction", false), ("RETRACTED", true)] {
        let title = format!("{label}: MLH1 variants cause Lynch syndrome.");
        let passage = genolit::Passage::new(Span::new(0, title.len()), genolit::PassageKind::Title);
        let mut document = Document::with_passages("", title, vec![passage]).unwrap();
        pipeline.annotate(&mut document).unwrap();
        assert_eq!(!document.relations().is_empty(), has_relations);
    }
}
