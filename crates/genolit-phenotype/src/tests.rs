//! Tests of the matcher and the negation stage with the built-in ontology, on invented sentences.

use std::sync::LazyLock;

use genolit_core::{Document, Model, ModelFile, Normalizer, Recognizer, Tokenizer, word_list};
use genolit_tokenize::BiomedicalTokenizer;

use crate::acronym::ACRONYMS;
use crate::analyte::list_analytes;
use crate::compiler::{CLINICAL_PARAPHRASES, PARAPHRASES, compile_index};
use crate::measurement::MEASUREMENTS;
use crate::milestone::MILESTONES;
use crate::normal::{NORMAL_FINDINGS, NORMAL_WORDS};
use crate::ontology::MatchMode;
use crate::split::NameSplitter;
use crate::storage::NodeList;
use crate::{DenialMarker, Ontology, PhenotypeMatcher, Term};

static MATCHER: LazyLock<PhenotypeMatcher> =
    LazyLock::new(|| PhenotypeMatcher::new(load_ontology()));

fn load_ontology() -> Ontology {
    Ontology::from_bytes(genolit_models_phenotypes::FILES[0].1.to_vec()).unwrap()
}

/// Returns the names of the terms in `text`, joined by "; ", with "no " before negated ones.
fn find_terms(matcher: &PhenotypeMatcher, text: &str) -> String {
    let mut document = Document::new("1", text);
    document.set_segmentation(BiomedicalTokenizer.segment(&document)).unwrap();
    let mut mentions = Vec::new();
    matcher.recognize(&document, &mut mentions);
    DenialMarker.normalize(&document, &mut mentions);
    let names = mentions.iter().map(|mention| {
        let prefix = if mention.negated == Some(true) { "no " } else { "" };
        format!("{prefix}{}", mention.links[0].name.as_deref().unwrap())
    });
    let names = names.collect::<Vec<_>>().join("; ");
    document.set_mentions(mentions).unwrap();
    names
}

/// Checks each line of `cases`, which reads `text => expected terms`.
fn assert_terms(cases: &str) {
    let failures: Vec<_> = word_list::lines(cases)
        .filter_map(|line| {
            let (text, expected) = line.split_once("=>").unwrap();
            let actual = find_terms(&MATCHER, text.trim());
            (actual != expected.trim()).then(|| format!("{line}, found: {actual}"))
        })
        .collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn matches_paraphrases_and_definitions() {
    assert_terms(
        "He was unable to walk. => Inability to walk
        She had hypoplastic toe nails and sparse brows. => Hypoplastic toenails; Sparse eyebrow
        There was 2,3 toe syndactyly. => 2-3 toe syndactyly; Toe syndactyly; Syndactyly
        We saw inflammation of the myocardium. => Myocarditis
        She had ear anomalies. => Abnormality of the ear
        The risk was most prominent in male subjects. =>
        High density lipoprotein was measured. =>",
    );
}

#[test]
fn matches_discontinuous_names() {
    assert_terms(
        "The neck was somewhat short. => Short neck
        He had a long, smooth philtrum. => Long philtrum; Smooth philtrum
        Ears: cupped, not low set. => Cupped ear; no Low-set ears
        Reflexes were absent. => Areflexia
        Seizures were absent. => no Seizure
        We noted the absence of seizures. => no Seizure
        Expression in the liver was enlarged. =>",
    );
}

#[test]
fn normal_findings_are_negated_mentions() {
    assert_terms(
        "Hearing was normal. => no Hearing impairment
        She had normal hearing and vision. => no Hearing impairment; no Visual impairment
        EEG and serum lactate were within normal limits. => no EEG abnormality; no Increased circulating lactate concentration
        He had ataxia but normal hearing. => Ataxia; no Hearing impairment
        Hearing was not normal. =>
        He never had normal hearing. =>
        The gene is expressed in normal kidney. =>
        The gene is required for normal development. =>",
    );
}

#[test]
fn reads_growth_measurements() {
    assert_terms(
        "Height -3.1 SD => Short stature
        Her height was 190 cm (+3,2 SD) and OFC 50 cm (<3rd centile). => Tall stature; Microcephaly
        Height was 2.5 SD below the mean. => Short stature
        Height was 120 cm (25th-50th percentile). => no Short stature
        Head circumference was 45 cm (Z = \u{2212}4.0). => Microcephaly
        Height and weight were below the 3rd centile. => Short stature; Decreased body weight
        Weight and height were 20 kg (-1 SD) and 100 cm (-4 SD). => Short stature
        Birth weight was 1900 g (-2.9 SD) and length 49 cm (-0.5 SD). => Small for gestational age
        He was born at 30 weeks and had an IQ of 55. => Premature birth; Intellectual disability
        He was born at 39 weeks and had an IQ of 95. =>
        Height was below the 10th centile. =>
        Femur length was -3 SD. =>
        Height was 170 +/- 6 SD. =>",
    );
}

#[test]
fn compares_laboratory_values_with_their_reference_range() {
    assert_terms(
        "Serum calcium was 1.1 mmol/L (normal 2.2-2.6). => Hypocalcemia
        CK 14,020 U/L (reference <200) => Elevated circulating creatine kinase concentration
        Calcium 2.4 mmol/L (normal 2.2-2.6) => no Abnormal circulating calcium concentration
        CK 90 U/L (reference <200) => no Elevated circulating creatine kinase concentration
        Calcium 2.4 mmol/L (2.2-2.6) =>",
    );
}

#[test]
fn matches_a_subset_of_a_phrase_in_a_description() {
    assert_terms(
        "She had atrophy of the left caudate region. => Caudate atrophy
        She had hypoplasia of the pons and cerebellar vermis. => Hypoplasia of the pons; Cerebellar vermis hypoplasia
        She had long and slender fingers. => Long fingers; Slender finger
        Her ferritin and triglycerides were markedly elevated. => Increased circulating ferritin concentration; Hypertriglyceridemia
        She had a small cyst of the kidney. => Renal cyst
        She had a small sacral dimple. => Sacral dimple",
    );
}

#[test]
fn reads_shorthand_and_milestones_only_in_a_description() {
    assert_terms(
        "The boy had a VSD and weakness. => Ventricular septal defect; Muscle weakness
        The PDA detector showed regression. =>
        He walked independently at 3 years. => Delayed ability to walk
        He walked at 13 months. =>
        He stopped walking at 5 years. =>
        Her height was 87 cm (<3rd centile). => Short stature
        Her TSH was 41 mU/L (0.4-4.0). => Elevated circulating thyroid-stimulating hormone concentration",
    );
}

#[test]
fn reads_lists_of_normal_tests() {
    assert_terms(
        "Her ammonia, creatine kinase (CK) and lactate were all within normal limits. => no Hyperammonemia; no Elevated circulating creatine kinase concentration; no Increased circulating lactate concentration
        Her EEG showed no abnormalities. => no EEG abnormality
        He had no tremor and no speech. => no Tremor; Absent speech",
    );
}

#[test]
fn reads_other_wordings_of_a_normal_result() {
    assert_terms(
        "Her cognitive and motor development was normal. => no Cognitive impairment; no Motor delay
        She was seen. No abnormal findings were observed in brain MRI or EEG. => no Abnormal brain morphology; no EEG abnormality
        Her MRI scan of the brain at age 3 was reported as normal. => no Abnormal brain morphology
        Her liver and spleen were not enlarged. => no Hepatomegaly; no Splenomegaly
        Her EEG was negative. => no EEG abnormality
        Her EEG was negative for spikes. =>
        She was of normal stature. => no Short stature
        She had a negative Gowers sign. => no Gowers sign",
    );
}

#[test]
fn neighbouring_words_can_rule_out_a_match() {
    assert_terms(
        "She has mild to moderate intellectual disability. => Intellectual disability
        She has short stature and facial features like her aunt. => Short stature",
    );
}

#[test]
fn only_a_cell_may_misspell_any_word() {
    let text = "scolosis, Nistagmus, macrocephaly, starting";
    let names = MATCHER
        .find_in_description(text)
        .into_iter()
        .map(|mut mention| mention.links.remove(0).name.unwrap());
    assert_eq!(Vec::from_iter(names), ["Scoliosis", "Nystagmus", "Macrocephaly"]);
    assert_terms("She had scolosis. =>");
}

#[test]
fn the_built_in_model_has_a_current_index() {
    let ontology = load_ontology();
    let expected = compile_index(&ontology).into_sections().to_vec();
    assert!(
        ontology.stored_index == Some(expected),
        "rebuild the model with the recipe `phenotypes`"
    );
}

#[test]
fn an_outdated_index_is_compiled_again() {
    let term = Term { id: "1".into(), name: "Short toe".into(), ..Term::default() };
    let current = Ontology::new(vec![term], None).encode().unwrap();
    let header = ModelFile::new(&(MatchMode::Paraphrases, 0_u64)).unwrap();
    let sections = (0..).map_while(|index| current.section(index).ok());
    let bytes = sections.fold(header, ModelFile::with_section).to_bytes(Ontology::FORMAT, "");
    let ontology = Ontology::from_bytes(bytes.unwrap()).unwrap();
    assert!(ontology.stored_index.is_none());
    assert_eq!(find_terms(&PhenotypeMatcher::new(ontology), "The toes were short."), "Short toe");
}

#[test]
fn tolerates_misspellings_and_line_breaks_in_a_description() {
    assert_terms(
        "She had hyponatriemia and leucocytosis. => Hyponatremia; Leukocytosis
        She had micro- cephaly and cryptor- chidism. => Microcephaly; Cryptorchidism
        She had hyperaluminemia. =>",
    );
}

#[test]
fn a_normal_finding_may_exclude_several_terms_or_be_one_word() {
    assert_terms(
        "Her reflexes were normal. => no Hyporeflexia; no Hyperreflexia
        She was afebrile. => no Fever
        Her EEG did not show any abnormality. => no EEG abnormality",
    );
}

#[test]
fn words_with_the_stem_of_another_name_no_term() {
    assert_terms(
        "She had no systemic manifestations. =>
        She had large calves. => Calf muscle hypertrophy
        She had developmental abnormalities. =>
        Her palpebral fissures were measured. =>
        We noted the absence of her sister. =>",
    );
}

#[test]
fn tables_name_only_existing_terms() {
    let (index, mut splitter) = (compile_index(&load_ontology()), NameSplitter::default());
    let rows = [PARAPHRASES, CLINICAL_PARAPHRASES, ACRONYMS, NORMAL_FINDINGS, NORMAL_WORDS];
    let rows = rows.into_iter().flat_map(word_list::lines);
    let measured = [MEASUREMENTS, MILESTONES].into_iter().flat_map(word_list::lines);
    let measured = measured.flat_map(|line| line.split(" | ").skip(2));
    let analytes =
        list_analytes().flat_map(|analyte| [analyte.low, analyte.high, analyte.excluded]);
    let unknown: Vec<_> = rows
        .map(|line| line.rsplit_once(": ").unwrap().0)
        .chain(measured.chain(analytes).filter(|&name| name != "-"))
        .filter(|name| index.resolve_name(name, &mut splitter).is_none())
        .collect();
    assert!(unknown.is_empty(), "{unknown:?}");
}

#[test]
fn version_1_matches_names_only_even_after_saving() {
    let format = genolit_core::Format { version: 1, ..Ontology::FORMAT };
    let bytes = ModelFile::new(&NodeList::new(&load_ontology()).nodes)
        .unwrap()
        .to_bytes(format, "")
        .unwrap();
    let saved_again = Ontology::from_bytes(bytes).unwrap().to_bytes("").unwrap();
    let matcher = PhenotypeMatcher::new(Ontology::from_bytes(saved_again).unwrap());
    let text = "Hearing was normal, height -3 SD and the neck was short, with ataxia.";
    assert_eq!(find_terms(&matcher, text), "Ataxia");
}

#[test]
fn random_text_gives_valid_mentions() {
    let fragments: Vec<_> =
        "height |weight |born |IQ |normal |hearing |calcium |was |were |not |no \
        |and |, |: |(|)|-|\u{2212}|3|2.5|.| SD|th centile| weeks| mmol/L |é|short |neck |of |with |she |walked |at | months|atrophy "
            .split('|')
            .collect();
    let mut rng = fastrand::Rng::with_seed(3);
    let with_terms = (0..20_000).filter(|_| {
        let text: String = (0..rng.usize(..16)).map(|_| *rng.choice(&fragments).unwrap()).collect();
        !find_terms(&MATCHER, &text).is_empty()
    });
    assert!(with_terms.count() > 50);
}
