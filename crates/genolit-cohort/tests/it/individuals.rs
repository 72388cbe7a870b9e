//! Resolves the individuals of invented case reports and patient tables.

use std::sync::{Arc, LazyLock};

use genolit_cohort::IndividualResolver;
use genolit_core::{
    Document, Individual, Mention, Normalizer, Passage, PassageKind, Recognizer, Section, Span,
    Tokenizer,
};
use genolit_formats::{Omission, OutputFormat, ReadOptions, Reader};
use genolit_phenotype::{DenialMarker, Ontology, PhenotypeMatcher, Term};
use genolit_tokenize::BiomedicalTokenizer;
use genolit_variant::{VariantNormalizer, VariantRecognizer};

fn create_matcher() -> Arc<PhenotypeMatcher> {
    let create_term = |(name, parent): (&str, &str)| Term {
        id: name.into(),
        name: name.into(),
        parents: vec![parent.into()],
        ..Term::default()
    };
    let terms = [
        ("Seizure", ""),
        ("Focal seizure", "Seizure"),
        ("Hypotonia", ""),
        ("Ataxia", ""),
        ("Ptosis", ""),
        ("Bilateral ptosis", "Ptosis"),
        ("Long philtrum", ""),
        ("Short philtrum", ""),
        ("Pulmonic stenosis", ""),
        ("Atrial septal defect", ""),
    ];
    Arc::new(PhenotypeMatcher::new(Ontology::new(terms.map(create_term).to_vec(), None)))
}

fn annotate(mut doc: Document) -> Document {
    static MATCHER: LazyLock<Arc<PhenotypeMatcher>> = LazyLock::new(create_matcher);
    let (matcher, mut mentions) = (Arc::clone(&MATCHER), Vec::new());
    doc.set_segmentation(BiomedicalTokenizer.segment(&doc)).unwrap();
    VariantRecognizer.recognize(&doc, &mut mentions);
    matcher.recognize(&doc, &mut mentions);
    mentions.sort_by_key(|mention: &Mention| mention.span);
    VariantNormalizer.normalize(&doc, &mut mentions);
    // The linker makes the mentions of one variant one concept.
    for mention in &mut mentions {
        mention.local_id = mention.variant.as_ref().and_then(|details| details.hgvs.clone());
    }
    DenialMarker.normalize(&doc, &mut mentions);
    doc.set_mentions(mentions).unwrap();
    doc.set_individuals(IndividualResolver::new(matcher).resolve_individuals(&doc)).unwrap();
    doc
}

fn read_document(input: &[u8]) -> Document {
    let input = std::io::Cursor::new(input.to_vec());
    Reader::new("1", input, ReadOptions::default()).unwrap().next().unwrap().unwrap()
}

fn format_individual(individual: &Individual) -> String {
    let sex = individual.sex.iter().map(|sex| sex.value.name().to_owned());
    let age = individual.age.iter().map(|age| age.value.clone());
    let alleles = individual.genotype.iter().map(|allele| {
        let zygosity = allele.zygosity.as_ref().map_or("?", |zygosity| zygosity.value.name());
        format!("{} {zygosity}", allele.dna_change.as_deref().unwrap_or_default())
    });
    let observed = individual.observed.iter().map(|term| term.id.clone());
    let excluded = individual.excluded.iter().map(|term| format!("no {}", term.id));
    let values = Vec::from_iter(sex.chain(age).chain(alleles).chain(observed).chain(excluded));
    format!("{}: {}", individual.label, values.join(", "))
}

fn assert_individuals(doc: Document, expected: &[&str]) {
    assert_eq!(Vec::from_iter(annotate(doc).individuals().iter().map(format_individual)), expected);
}

const CASE_REPORT: &str = "The proband is a 7-year-old girl from Åland. Examination showed \
    hypotonia and focal seizures. She had no ataxia. Sequencing revealed the homozygous variant \
    c.350C>T. Her mother was heterozygous.";

#[test]
fn attributes_findings_to_the_proband_and_keeps_a_carrier_apart() {
    let expected = [
        "proband: female, P7Y, c.350C>T homozygous, Hypotonia, Focal seizure, no Ataxia",
        "mother of proband: female, c.350C>T heterozygous",
    ];
    assert_individuals(Document::new("1", CASE_REPORT), &expected);
}

#[test]
fn separates_labelled_patients_from_cited_ones() {
    let text = "Patient 1 is a 3-year-old boy with ataxia. Patient 2 is a 5-year-old girl. \
        She had seizures. Roe et al. described patients with hypotonia.";
    let expected = ["Patient 1: male, P3Y, Ataxia", "Patient 2: female, P5Y, Seizure"];
    assert_individuals(Document::new("1", text), &expected);
}

#[test]
fn the_dates_and_counts_of_a_trial_name_no_individual() {
    let text = "The first patient was enrolled in May. The last patient completed the study in \
        June. At least one patient with c.350C>T had ataxia. Two patients (one male; one female) \
        left. Results were similar in both males and females. Seizures remained stable.";
    assert_individuals(Document::new("1", text), &[]);
}

#[test]
fn reads_a_table_in_either_orientation() {
    let grid = [
        ["Patient", "Sex", "Allele 1", "Allele 2", "Hypotonia"],
        ["P1", "F", "c.1A>G", "c.1A>G", "+"],
        ["P2", "M", "c.5del", "c.9C>T", "-"],
        ["P3", "M", "c.5del", "c.5del", "n/a"],
    ];
    let transposed = (0..5).map(|column| grid.map(|row| row[column]).to_vec());
    for rows in [grid.map(|row| row.to_vec()).to_vec(), transposed.collect()] {
        let rows = rows.iter().map(|row| format!("<tr><td>{}</td></tr>", row.join("</td><td>")));
        let xml =
            format!("<article><body><table>{}</table></body></article>", String::from_iter(rows));
        let expected = [
            "P1: female, c.1A>G homozygous, Hypotonia",
            "P2: male, c.5del heterozygous, c.9C>T heterozygous, no Hypotonia",
            "P3: male, c.5del homozygous",
        ];
        assert_individuals(read_document(xml.as_bytes()), &expected);
    }
}

fn read_table(rows: &[&str], footnote: &str) -> Document {
    let rows =
        rows.iter().map(|row| format!("<tr><td>{}</td></tr>", row.replace('|', "</td><td>")));
    let xml = format!(
        "<article><body><table-wrap><table>{}</table><table-wrap-foot><p>{footnote}</p>\
         </table-wrap-foot></table-wrap></body></article>",
        String::from_iter(rows)
    );
    read_document(xml.as_bytes())
}

#[test]
fn a_normal_cell_excludes_the_findings_of_its_field() {
    let rows =
        ["Patient|Sex|Heart|Philtrum", "P1|F|PVS, ASD|long", "P2|M|normal|short", "P3|M|n/a|n/a"];
    let legend = "ND, not determined; PVS, pulmonic stenosis; US, ultrasound.";
    let expected = [
        "P1: female, Pulmonic stenosis, Atrial septal defect, Long philtrum, no Short philtrum",
        "P2: male, Short philtrum, no Pulmonic stenosis, no Atrial septal defect, no Long philtrum",
    ];
    assert_individuals(read_table(&rows, legend), &expected);
}

#[test]
fn reads_a_table_that_plain_text_has_flattened() {
    let text = "Feature Patient 1 Patient 2\nSex F M\nAtaxia + (mild) -\nMotor signs\nHypotonia NA +\n\
        Heart Mild pulmonic stenosis Normal\n\
        Seizures - -\nPtosis 3/4 + +\n";
    let expected = [
        "Patient 1: female, Ataxia, Pulmonic stenosis, Ptosis, no Seizure",
        "Patient 2: male, Hypotonia, Ptosis, no Ataxia, no Pulmonic stenosis, no Seizure",
    ];
    assert_individuals(Document::new("1", text), &expected);
}

#[test]
fn skips_the_patients_that_a_table_cites() {
    let rows = ["Patient|Sex|Ataxia|Reference", "P1|F|+|Roe 2019", "P2|M|+|", "P3|M|+|Poe et al."];
    assert_individuals(read_table(&rows, ""), &["P2: male, Ataxia"]);
}

#[test]
fn a_row_without_a_label_adds_no_third_allele() {
    let rows = [
        "Patient|First mutation (p.)|First mutation (c.)|Second mutation (p.)|Second mutation (c.)",
        "P1|p.Arg2Ter|c.4C>T|p.Arg2Ter|c.4C>T",
        "|p.Arg3Ter|c.7C>T|p.Arg3Ter|c.7C>T",
    ];
    assert_individuals(read_table(&rows, ""), &["P1: c.4C>T homozygous"]);
}

#[test]
fn the_counts_of_a_case_control_table_are_no_labels() {
    assert_individuals(read_table(&["Variant|Case|Control", "c.5del|373|54"], ""), &[]);
    assert_individuals(
        read_table(&["Case|Patient ID|Variant", "1|373|c.5del"], ""),
        &["1: c.5del ?"],
    );
}

#[test]
fn a_row_without_a_label_adds_a_second_allele() {
    let rows = ["Patient|Maternal weight|Paternal weight|Variant", "P1|60|70|c.4C>T", "|||c.7C>T"];
    assert_individuals(read_table(&rows, ""), &["P1: c.4C>T heterozygous, c.7C>T heterozygous"]);
}

#[test]
fn a_carrier_in_a_table_is_not_affected() {
    let rows = ["Member|Sex|Variant|Ataxia", "I-1|M|c.5del|-", "II-1|F|c.5del|+"];
    let doc = annotate(read_table(&rows, ""));
    assert_eq!(
        Vec::from_iter(doc.individuals().iter().map(Individual::is_affected)),
        [false, true]
    );
}

#[test]
fn pedigree_members_are_no_patients_and_join_their_kinship_terms() {
    let text = "The proband is a 4-year-old boy with ataxia. His mother was healthy. \
        The variant c.5del was found in I-2 and II-1. The mother (I-2) was heterozygous. \
        The proband (II-1) had seizures. MRI in the proband showed no ataxia.";
    let doc = annotate(Document::new("1", text));
    let actual = doc.individuals().iter().map(|person| (&*person.label, person.is_affected()));
    assert_eq!(Vec::from_iter(actual), [("II-1", true), ("I-2", false)]);
}

#[test]
fn a_patient_and_a_relative_can_share_a_variant() {
    let text = "The proband is a 40-year-old man with ataxia. \
        Sequencing revealed c.5del in the proband and his son.";
    let expected = ["proband: male, P40Y, c.5del ?, Ataxia", "son of proband: male, c.5del ?"];
    assert_individuals(Document::new("1", text), &expected);
}

#[test]
fn siblings_share_their_parents() {
    let text = "Patient 1 is a 9-year-old girl with ataxia. She had the homozygous variant c.5del. \
        Her mother was heterozygous. Patient 2, the brother of patient 1, had seizures. \
        His mother was heterozygous.";
    let expected = [
        "Patient 1: female, P9Y, c.5del homozygous, Ataxia",
        "mother of Patient 1: female, c.5del heterozygous",
        "Patient 2: male, c.5del homozygous, Seizure",
    ];
    assert_individuals(Document::new("1", text), &expected);
}

#[test]
fn the_patients_of_one_nuclear_family_share_their_parents() {
    for (opening, [first, second], closing, expected_count) in [
        ("We report two patients from a Turkish family.", ["1", "2"], "", 1),
        ("", ["II-1", "II-2"], "", 1),
        ("", ["1", "2"], "Patients 1 and 2 are siblings.", 1),
        ("", ["1", "2"], "Both patients had ptosis. Their mother was healthy.", 1),
        ("", ["1", "2"], "", 2),
        ("We report two unrelated patients.", ["1", "2"], "", 2),
        ("We report two patients, cousins in a Turkish family.", ["1", "2"], "", 2),
        ("", ["II-1", "III-1"], "", 2),
    ] {
        let describe = |label, age| {
            format!(
                "Patient {label} is a {age}-year-old boy with ataxia. He was homozygous for c.5del. \
                 His mother was heterozygous."
            )
        };
        let text = format!("{opening} {} {} {closing}", describe(first, 3), describe(second, 5));
        let doc = annotate(Document::new("1", text));
        let mothers = doc.individuals().iter().filter(|person| person.label.starts_with("mother"));
        assert_eq!(mothers.count(), expected_count, "{}", doc.text());
    }
}

#[test]
fn variants_reach_their_carriers() {
    let mut failures = Vec::new();
    for case in include_str!("genotypes.txt").split("\n\n").skip(1) {
        let (text, expected) = case.split_once('\n').unwrap();
        let doc = annotate(Document::new("1", text));
        let actual = Vec::from_iter(doc.individuals().iter().map(format_individual)).join("\n");
        failures.extend((actual != expected.trim()).then(|| format!("{text}\n{actual}\n")));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_comparison_or_an_informant_does_not_change_the_patient() {
    let text = "Patient 1 is a 3-year-old boy with ataxia. Patient 2 is a 5-year-old boy. \
        Unlike patient 1, he had hypotonia. His parents noticed bilateral ptosis.";
    let expected = ["Patient 1: male, P3Y, Ataxia", "Patient 2: male, P5Y, Hypotonia, Ptosis"];
    assert_individuals(Document::new("1", text), &expected);
}

#[test]
fn the_findings_of_a_newborn_are_not_its_mother_s() {
    let text = "A 31-year-old woman was referred in pregnancy. The male infant had hypotonia. \
        He developed seizures.";
    assert_individuals(Document::new("1", text), &["infant: male, Hypotonia, Seizure"]);
}

#[test]
fn each_family_has_its_own_proband_and_variants() {
    let text = "Family 1\n\nThe proband is a 6-year-old girl with hypotonia.\n\n\
        Family 2\n\nThe proband is a 12-year-old boy with ataxia.\n\n\
        In family 1, sequencing revealed the homozygous variant c.709G>A. In family 2, we \
        identified compound heterozygous variants c.283C>T and c.5del. All patients had seizures. \
        In family 3, c.9C>T was found in two patients.";
    let expected = [
        "Family 1 proband: female, P6Y, c.709G>A homozygous, Hypotonia, Seizure",
        "Family 2 proband: male, P12Y, c.283C>T heterozygous, c.5del heterozygous, Ataxia, Seizure",
        "patient of family 3: c.9C>T ?",
    ];
    assert_individuals(Document::new("1", text), &expected);
}

#[test]
fn a_statement_on_the_members_of_several_families_reaches_each_family() {
    let cases = "Family 1\n\nThe proband is a 6-year-old girl with hypotonia.\n\n\
        Family 2\n\nThe proband is a 12-year-old boy with ataxia.\n\n";
    for subject in [
        "The probands of families 1 and 2",
        "Both probands from family 1 and family 2",
        "All affected individuals in families 1 and 2",
    ] {
        let expected = [
            "Family 1 proband: female, P6Y, Hypotonia, Seizure",
            "Family 2 proband: male, P12Y, Ataxia, Seizure",
        ];
        assert_individuals(
            Document::new("1", format!("{cases}{subject} had seizures.")),
            &expected,
        );
    }
    let text = "The probands of families 1 and 2 carried c.5del and c.9C>T, respectively.";
    let expected = ["patient of Family 1: c.5del ?", "patient of Family 2: c.9C>T ?"];
    assert_individuals(Document::new("1", text), &expected);
}

/// Returns the labels of those who have seizures once `sentence` follows `cases`.
fn list_labels_with_seizures(cases: &str, sentence: &str) -> Vec<String> {
    let doc = annotate(Document::new("1", format!("{cases}{sentence}")));
    let has_seizures =
        |individual: &&Individual| individual.observed.iter().any(|term| term.id == "Seizure");
    doc.individuals().iter().filter(has_seizures).map(|person| person.label.clone()).collect()
}

#[test]
fn a_statement_on_unidentified_members_of_families_reaches_no_proband() {
    let cases = "Family 1\n\nThe proband is a 6-year-old girl with hypotonia.\n\n\
        Family 2\n\nThe proband is a 12-year-old boy with ataxia.\n\n\
        Family 3\n\nThe proband is a 3-year-old boy with ptosis.\n\n";
    for (sentence, expected) in [
        ("One patient from families 1 and 2 had seizures.", &[][..]),
        ("Three of the five patients in families 1 and 2 had seizures.", &[]),
        ("The healthy individuals in families 1 and 2 had seizures.", &[]),
        ("The mothers in families 1 and 2 had seizures.", &[]),
        ("The fathers of the probands of families 1 and 2 had seizures.", &[]),
        ("The probands of families 1-2 had seizures.", &[]),
        ("Seizures arose in the proband of family 1, and family 2 is well.", &["Family 1 proband"]),
    ] {
        assert_eq!(list_labels_with_seizures(cases, sentence), expected, "{sentence}");
    }
}

#[test]
fn a_statement_on_a_part_of_a_group_does_not_reach_every_member() {
    let cases = "Patient 1 is a 6-year-old girl with hypotonia.\n\n\
        Patient 2 is a 12-year-old boy with ataxia.\n\n";
    for (sentence, expected) in [
        ("One of the two patients had seizures.", &[][..]),
        ("Most of our patients had seizures.", &[]),
        ("Each of the two patients had seizures.", &["Patient 1", "Patient 2"]),
        ("The siblings of patients 1 and 2 had seizures.", &[]),
        ("Patients 1 and 2 had ptosis and seizures, respectively.", &["Patient 2"]),
        ("Patients 1 and 2 had ptosis, ataxia and seizures, respectively.", &[]),
        (
            "Patients 1 and 2 had ptosis and seizures at 3 and 5 years, respectively.",
            &["Patient 1", "Patient 2"],
        ),
    ] {
        assert_eq!(list_labels_with_seizures(cases, sentence), expected, "{sentence}");
    }
}

#[test]
fn statements_on_a_group_reach_the_members_that_are_named_later() {
    let text = "We report three individuals with hypotonia. Individuals 1 and 2 carried c.5del and \
        c.9C>T, respectively. Individual 3 was homozygous for c.1A>G. None of the individuals had ataxia.";
    let expected = [
        "Individual 1: c.5del ?, Hypotonia, no Ataxia",
        "Individual 2: c.9C>T ?, Hypotonia, no Ataxia",
        "Individual 3: c.1A>G homozygous, Hypotonia, no Ataxia",
    ];
    assert_individuals(Document::new("1", text), &expected);
}

#[test]
fn labels_in_brackets_name_the_members_of_a_group() {
    let text = "The two affected sisters (II-2 and II-4) had ptosis. II-2 had ataxia. \
        Both sisters were homozygous for c.5del.";
    let expected = [
        "II-2: female, c.5del homozygous, Ptosis, Ataxia",
        "II-4: female, c.5del homozygous, Ptosis",
    ];
    assert_individuals(Document::new("1", text), &expected);
}

#[test]
fn a_variant_of_unnamed_patients_gets_a_record_but_a_polymorphism_does_not() {
    let text = "Exome sequencing revealed the homozygous variant c.5del in three patients. \
        The polymorphism c.9C>T was found in 40 patients.";
    assert_individuals(Document::new("1", text), &["patient with c.5del: c.5del homozygous"]);
}

#[test]
fn the_main_variant_of_a_family_study_has_a_carrier() {
    let text = "We studied two pedigrees. The c.5del allele is absent from databases. \
        It lies in exon 1, like c.9C>T. The c.5del allele shifts the frame. Thus c.5del lowers expression.";
    assert_individuals(Document::new("1", text), &["patient with c.5del: c.5del ?"]);
}

#[test]
fn zygosity_follows_from_other_statements() {
    for (sentences, expected) in [
        ("She had a biallelic variant, c.5del.", "c.5del homozygous"),
        ("Her genotype was c.5del/c.5del.", "c.5del homozygous"),
        ("She had a novel homozygous mutation. Sequencing revealed c.5del.", "c.5del homozygous"),
        ("She carried c.5del. Both parents were carriers.", "c.5del homozygous"),
        ("She carried c.5del. The disease is autosomal dominant.", "c.5del heterozygous"),
        ("She was tested for c.5del.", ""),
    ] {
        let doc =
            annotate(Document::new("1", format!("A 5-year-old girl had ataxia. {sentences}")));
        let values = ["girl: female, P5Y", expected, "Ataxia"].join(", ").replace(" ,", "");
        assert_eq!(format_individual(&doc.individuals()[0]), values, "{sentences}");
    }
}

#[test]
fn a_patient_without_symptoms_on_treatment_is_affected() {
    let text = "A 5-year-old boy had ataxia and seizures. The child is asymptomatic on treatment.";
    assert!(annotate(Document::new("1", text)).individuals()[0].is_affected());
}

#[test]
fn a_discussion_adds_exclusions_but_no_findings_to_a_description() {
    let text = "A 5-year-old boy had ataxia, ptosis, hypotonia and a long philtrum.\n\nDiscussion\n\n\
        Our patient had no seizures. Our patient resembles those with pulmonic stenosis.";
    let expected = ["boy: male, P5Y, Ataxia, Ptosis, Hypotonia, Long philtrum, no Seizure"];
    assert_individuals(Document::new("1", text), &expected);
}

#[test]
fn an_animal_is_no_individual() {
    let text = "A 2-year-old male shorthair cat had ataxia. The cat carried c.5del.";
    assert_individuals(Document::new("1", text), &[]);
}

#[test]
fn the_results_may_lack_a_heading() {
    let text = "Introduction\n\nAtaxia is common. Here we study its causes.\n\n\
        Exome sequencing revealed c.5del in three patients.";
    assert_individuals(Document::new("1", text), &["patient with c.5del: c.5del ?"]);
}

#[test]
fn the_predicted_section_of_an_abstract_s_sentence_changes_no_record() {
    let text =
        "A 9-year-old boy had ataxia. The boy carries c.5del, whereas his father carries c.9C>T.";
    let expected = ["boy: male, P9Y, c.5del ?, Ataxia", "father of boy: male, c.9C>T ?"];
    assert_individuals(Document::new("1", text), &expected);
    for section in [Section::Background, Section::Results, Section::Conclusions] {
        let passage = Passage::new(Span::new(0, text.len()), PassageKind::Abstract);
        let mut doc = annotate(Document::with_passages("1", text, vec![passage]).unwrap());
        doc.set_sections([Some(section); 2]);
        let individuals = IndividualResolver::new(create_matcher()).resolve_individuals(&doc);
        assert_eq!(Vec::from_iter(individuals.iter().map(format_individual)), expected);
    }
}

#[test]
fn formats_without_individuals_report_their_omission() {
    let doc = annotate(Document::new("1", CASE_REPORT));
    let formats = [OutputFormat::Jsonl, OutputFormat::PubTator, OutputFormat::BiocXml];
    let counts = formats.map(|format| format.find_omissions(&doc).count(Omission::Individual));
    assert_eq!(counts, [0, 2, 2]);
}

#[test]
fn saved_results_restore_individuals_and_only_the_affected_get_a_phenopacket() {
    let doc = annotate(Document::new("1", CASE_REPORT));
    let [json, packets, table] =
        [OutputFormat::Jsonl, OutputFormat::Phenopackets, OutputFormat::Individuals].map(
            |format| {
                let mut output = Vec::new();
                format.write(&doc, &mut output);
                String::from_utf8(output).unwrap()
            },
        );
    assert_eq!(read_document(json.as_bytes()).individuals(), doc.individuals());
    assert_eq!((packets.lines().count(), table.lines().count()), (1, 2));
    assert!(packets.contains(r#""allelicState":{"id":"GENO:0000136","label":"homozygous"}"#));
}

#[test]
fn random_text_gives_valid_spans() {
    let pieces = [
        "Patient ",
        "1 ",
        "II-2 ",
        "her ",
        "mother ",
        "a ",
        "5-year-old ",
        "boy ",
        "(",
        ") ",
        ". ",
        "and ",
        "both ",
        "siblings ",
        "in ",
        "ataxia ",
        "c.1A>G ",
        "é",
        "de novo ",
        "Family ",
        "the proband ",
        "of ",
        "brother ",
        "the infant ",
        "30-year-old woman ",
        "families ",
        "F1:II-2 ",
        "we report two ",
        "patients ",
        "respectively ",
        "fetus ",
        "their ",
        "parents ",
        "1-3 ",
        "S1 ",
        "Both carried ",
        "revealed a variant ",
        "the second patient ",
    ];
    let mut rng = fastrand::Rng::with_seed(22);
    for _ in 0..3000 {
        let text: String = (0..rng.usize(..30)).map(|_| rng.choice(pieces).unwrap()).collect();
        let doc = annotate(Document::new("1", text));
        assert!(doc.individuals().iter().all(|individual| individual.references.is_sorted()));
    }
}

#[test]
fn listed_patients_take_the_families_that_follow_the_list() {
    for (subject, expected) in [
        ("Patients 1 and 2 from families 1 and 2", &["1", "2"][..]),
        ("Patients 1, 2 and 3 from families 4, 5 and 6", &["4", "5", "6"]),
        ("Patient 1 and patient 2 from family 3 and family 4", &["family 3", "family 4"]),
        ("Patients 1 and 2 from family 2", &["family 2"; 2]),
        ("Two patients (II-1 and II-2) from family 2", &["family 2"; 2]),
        ("Patients 1, 2 and 3 from families 1 and 2", &["-"; 3]),
        ("Patients 1 and 2 from families 1-2", &["-"; 2]),
        ("Patients II-1, II-2 and II-3 from families 1 and 2", &[]),
        ("Patients 1 and 2", &["Family 7"; 2]),
    ] {
        let text = format!("Family 7 is from Peru. Patient 9 had ataxia. {subject} had seizures.");
        let doc = annotate(Document::new("1", text));
        let families = doc.individuals()[1..]
            .iter()
            .map(|person| person.family.as_ref().map_or("-", |family| &family.value));
        assert_eq!(Vec::from_iter(families), expected, "{subject}");
    }
}
