//! Invented tables, with a stub for the recognizer and linker of genes and diseases.

use genolit_cohort::tables::Tables;
use genolit_core::{
    Document, Kind, Link, Mention, Normalizer, Recognizer, RelationExtractor, Span, Tokenizer,
};
use genolit_formats::{ReadOptions, Reader};
use genolit_variant::{VariantNormalizer, VariantRecognizer};

const NAMES: [(&str, Kind); 5] = [
    ("ABC1", Kind::Gene),
    ("DEF2", Kind::Gene),
    ("PM2", Kind::Gene),
    ("gout", Kind::Disease),
    ("AD", Kind::Disease),
];

/// Rows are separated by line breaks and cells by bars. A cell may start with attributes and `>`.
fn annotate_table(text: &str, caption: &str, rows: &str) -> Document {
    let cell =
        |cell: &str| format!("<td{}{cell}</td>", if cell.contains("span=") { " " } else { ">" });
    let row = |row: &str| format!("<tr>{}</tr>", row.split('|').map(cell).collect::<String>());
    let rows: String = rows.lines().map(row).collect();
    let xml = format!(
        "<article><body><p>{text}</p><table-wrap><caption>{caption}</caption>\
         <table>{rows}</table></table-wrap></body></article>"
    );
    let mut reader = Reader::new("", std::io::Cursor::new(xml), ReadOptions::default()).unwrap();
    let mut doc = reader.next().unwrap().unwrap();
    doc.set_segmentation(genolit_tokenize::BiomedicalTokenizer.segment(&doc)).unwrap();
    let mut mentions = Vec::new();
    for (name, kind) in NAMES {
        for (start, _) in doc.text().match_indices(name) {
            mentions.push(Mention::new(Span::new(start, start + name.len()), kind));
            mentions
                .last_mut()
                .unwrap()
                .links
                .push(Link { name: Some(name.into()), ..Link::new(name) });
        }
    }
    VariantRecognizer.recognize(&doc, &mut mentions);
    Tables.recognize(&doc, &mut mentions);
    VariantNormalizer.normalize(&doc, &mut mentions);
    // As a linker might guess from the text.
    for mention in mentions.iter_mut().filter(|mention| mention.span.end <= text.len()) {
        if let Some(details) = &mut mention.variant {
            details.gene = Some("ABC1".into());
        }
    }
    Tables.normalize(&doc, &mut mentions);
    genolit_phenotype::DenialMarker.normalize(&doc, &mut mentions);
    doc.set_mentions(mentions).unwrap();
    doc.set_relations(Tables.extract(&doc)).unwrap();
    doc
}

/// Each variant's id, gene and number of mentions.
fn describe_variants(doc: &Document) -> Vec<String> {
    let concepts = doc.concepts().iter().filter(|concept| concept.argument.label == "Variant");
    let describe = |concept: &genolit_core::Concept| {
        let details = doc.mentions()[concept.mentions[0]].variant.as_ref().unwrap();
        let gene = details.gene.as_deref().unwrap_or("-");
        format!("{} {gene} {}", concept.argument.id, concept.mentions.len())
    };
    concepts.map(describe).collect()
}

fn describe_relations(doc: &Document) -> Vec<String> {
    doc.relations()
        .iter()
        .map(|relation| {
            format!("{} {} {}", relation.subject.name, relation.label, relation.object.name)
        })
        .collect()
}

#[test]
fn a_row_gives_the_gene_and_groups_the_notations() {
    let doc = annotate_table(
        "",
        "",
        "Gene|DNA|Protein|dbSNP\n\
         rowspan='2'>ABC1|c.35G>A|p.G12D|\n\
         c.50C>T|p.A17V|rs12345\n\
         DEF2|c.35G>A and c.149A>G|p.G12D and p.Q50R\n\
         |c.900C>T|p.R7W\n\
         n.a.|c.99C>T",
    );
    assert_eq!(
        describe_variants(&doc),
        [
            "ABC1:c.35G>A ABC1 2",
            "dbSNP:rs12345 ABC1 3",
            "DEF2:c.35G>A DEF2 2",
            "DEF2:c.149A>G DEF2 2",
            "DEF2:c.900C>T DEF2 1",
            "DEF2:p.Arg7Trp DEF2 1",
            "Variant:c.99C>T - 1",
        ]
    );
}

#[test]
fn the_gene_falls_back_to_the_header_subheading_caption_or_text() {
    for (text, caption, rows) in [
        ("", "DEF2", "ABC1 variant|Criteria\nc.5C>T|PM2"),
        ("", "DEF2", "Variant|Note\ncolspan='2'>ABC1\nc.5C>T|PM2"),
        ("DEF2", "Changes in ABC1", "Variant|Note\nc.5C>T|new"),
        ("ABC1, ABC1 and DEF2", "", "Variant|Note\nc.5C>T|new"),
        ("", "", "ABC1|c.5C>T"),
    ] {
        assert_eq!(
            describe_variants(&annotate_table(text, caption, rows)),
            ["ABC1:c.5C>T ABC1 1"],
            "{rows}"
        );
    }
    assert_eq!(
        describe_variants(&annotate_table("", "ABC1 and DEF2", "c.5C>T")),
        ["Variant:c.5C>T - 1"]
    );
    assert_eq!(describe_variants(&annotate_table("ABC1", "", "rs12345")), ["dbSNP:rs12345 - 1"]);
}

#[test]
fn relates_the_cells_of_one_row_only() {
    let doc =
        annotate_table("", "", "Patient|Gene|Change|Diagnosis\nP1|XYZ9|c.5C>T|gout\nP2|NA|c.8A>G|");
    assert_eq!(
        describe_relations(&doc),
        [
            "P1 Has_Disease gout",
            "XYZ9 Has_Variant c.5C>T",
            "P1 Has_Variant c.5C>T",
            "c.5C>T Association gout",
            "P2 Has_Variant c.8A>G"
        ]
    );
}

#[test]
fn counts_belong_to_their_panel_and_are_of_carriers() {
    let doc = annotate_table(
        "",
        "In gout",
        "Change|Cases|Controls (n)|Change|N\nc.5C>T|3 (2%)|9|p.A2V (n=4)|",
    );
    assert_eq!(
        describe_relations(&doc),
        [
            "c.5C>T Has_Size 3",
            "c.5C>T Has_Disease gout",
            "p.A2V Has_Size 4",
            "p.A2V Has_Disease gout"
        ]
    );
    assert!(annotate_table("", "", "SNP|N|MAF\nrs12345|207|0.1").relations().is_empty());
}

#[test]
fn columns_describe_each_variant_of_a_list() {
    let doc = annotate_table(
        "",
        "",
        "Change|Zygosity|Class|Disease\nc.5C>T and c.8A>G|Het|P and LB|gout",
    );
    let details = doc.mentions().iter().filter_map(|mention| mention.variant.as_ref());
    let stated = details.map(|details| {
        [&details.zygosity, &details.significance].map(|value| value.as_deref().unwrap())
    });
    assert!(stated.eq([["heterozygous", "pathogenic"], ["heterozygous", "likely benign"]]));
    assert_eq!(describe_relations(&doc), ["c.5C>T Association gout", "c.8A>G Has_Disease gout"]);
}

#[test]
fn a_compound_significance_is_one_value() {
    let doc = annotate_table(
        "",
        "",
        "Change|Class|Disease\nc.5C>T|Benign / Likely benign|gout\nc.8A>G|P/LP|gout",
    );
    assert_eq!(describe_relations(&doc), ["c.5C>T Has_Disease gout", "c.8A>G Association gout"]);
}

#[test]
fn a_column_that_is_blank_in_a_row_overrules_the_caption() {
    let rows =
        "SNP|Alleles|Gene|Diagnosis\nrs12345|G/A||Not known\nrs23456|A/C|DEF2|Core myopathy 2";
    let doc = annotate_table("", "ABC1 in gout", rows);
    assert_eq!(describe_variants(&doc), ["dbSNP:rs12345 - 1", "dbSNP:rs23456 DEF2 1"]);
    assert_eq!(
        describe_relations(&doc),
        ["DEF2 Has_Variant rs23456", "rs23456 Association Core myopathy 2"]
    );
}

#[test]
fn an_rs_number_takes_no_gene_from_another_sentence() {
    let doc = annotate_table("ABC1 rose. We typed rs12345.", "", "SNP|MAF\nrs12345|0.1");
    assert_eq!(describe_variants(&doc), ["dbSNP:rs12345 - 2"]);
}

#[test]
fn the_texts_gene_holds_unless_the_gene_column_says_otherwise() {
    let text = "Near ABC1, rs12345 and rs23456.";
    let doc = annotate_table(text, "", "SNP|Gene\nrs12345|intergenic\nrs23456|ABC1, DEF2");
    assert_eq!(describe_variants(&doc), ["dbSNP:rs12345 - 2", "dbSNP:rs23456 ABC1 2"]);
}

#[test]
fn without_a_commonest_gene_the_one_that_is_called_mutated_counts() {
    let text = "Of mutations in the DEF2 gene, and DEF2 variants. ABC1, ABC1 and PM2 rose.";
    assert_eq!(describe_variants(&annotate_table(text, "", "c.5C>T")), ["DEF2:c.5C>T DEF2 1"]);
    assert_eq!(
        describe_variants(&annotate_table("DEF2 variants. ABC1 rose.", "", "c.5C>T")),
        ["Variant:c.5C>T - 1"]
    );
}

#[test]
fn a_study_or_a_mode_of_inheritance_is_no_disease() {
    let study = "The Austrian Database of gout (AD) is large.";
    assert!(annotate_table(study, "Changes in AD", "c.5C>T").relations().is_empty());
    assert!(
        annotate_table("", "", "Change|Note\nDiet&amp;gout\nc.5C>T|new").relations().is_empty()
    );
    let diagnosed = |disease| {
        describe_relations(&annotate_table("", "", &format!("Change|Disease\nc.5C>T|{disease}")))
    };
    assert_eq!(diagnosed("AD gout"), ["c.5C>T Association gout"]);
    assert_eq!(diagnosed("AD"), ["c.5C>T Association AD"]);
}

#[test]
fn an_association_takes_the_result_of_its_row() {
    let rows = "SNP|OR (95% CI)|P\nrs11|1.0 (0.9-1.1)|0.9\nrs12|1.1 (0.9-1.3)|0.4\nrs12|2.0 (1.5-2.6)|0.001";
    let list_results = |caption| {
        let relations = Tables.extract(&annotate_table("Text.", caption, rows));
        Vec::from_iter(relations.iter().map(|relation| {
            let odds_ratio = relation.statistics.and_then(|statistics| statistics.odds_ratio);
            format!("{} {} {odds_ratio:?}", relation.label, relation.assertion.name())
        }))
    };
    let expected = ["Association negated Some(1.0)", "Association affirmed Some(2.0)"];
    assert_eq!(list_results("SNPs and the risk of gout"), expected);
    assert_eq!(list_results("Toxicity in patients with gout"), ["Has_Disease affirmed None"; 2]);
}

#[test]
fn a_repeated_column_describes_the_variant_of_its_block() {
    for rows in [
        "Gene|Variant 1|Class|Variant 2|Class\nABC1|c.5C>T|P|c.80A>G|B",
        "Gene|Variant 1|Variant 2|Class 1|Class 2\nABC1|c.5C>T|c.80A>G|P|B",
        "Gene|Paternal|Class|Maternal|Class\nABC1|c.5C>T|P|c.80A>G|B",
        "Gene|Class|Paternal|Class|Maternal\nABC1|P|c.5C>T|B|c.80A>G",
    ] {
        let doc = annotate_table("", "", rows);
        let details = doc.mentions().iter().filter_map(|mention| mention.variant.as_ref());
        let actual = Vec::from_iter(details.map(|details| details.significance.as_deref()));
        assert_eq!(actual, [Some("pathogenic"), Some("benign")], "{rows}");
    }
}

#[test]
fn a_further_allele_of_an_rs_number_keeps_its_local_id() {
    let rows = "Gene|Change|dbSNP\nABC1|p.G12D|rs12345\nABC1|p.G12V|rs12345\nABC1|G12V|rs12345\n\
                ABC1|c.90G>A|rs23456\nABC1|c.90A>G|rs23456\nABC1|c.90G>T|rs23456";
    let doc = annotate_table("", "", rows);
    let rs_numbers =
        doc.mentions().iter().filter(|mention| doc.text()[mention.span].starts_with("rs"));
    let actual = Vec::from_iter(rs_numbers.map(|mention| mention.local_id.as_deref()));
    let valine = Some("ABC1:p.Gly12Val");
    assert_eq!(actual, [None, valine, valine, None, None, Some("ABC1:c.90G>T")]);
}

#[test]
fn a_locus_is_the_gene_only_without_a_gene_column() {
    for rows in ["Gene|Locus|Change\nABC1|7q22|c.5C>T", "Locus|Change\nABC1|c.5C>T"] {
        assert_eq!(describe_variants(&annotate_table("", "", rows)), ["ABC1:c.5C>T ABC1 1"]);
    }
}

#[test]
fn the_findings_of_other_people_are_not_the_patients() {
    for (caption, rows) in [
        ("", "Change|Healthy individuals|gnomAD allele count|Cases tested\nc.5C>T|4|12|500"),
        ("", "Change|Family history\nc.5C>T|gout"),
        ("", "Change|Diagnosis\nc.5C>T|Healthy carrier\nc.8A>G|Same as above"),
        ("Changes in people without gout", "Change|Note\nc.5C>T|new"),
        ("Changes in gout", "Change|Note\ncolspan='2'>Healthy controls\nc.5C>T|new"),
    ] {
        assert_eq!(describe_relations(&annotate_table("", caption, rows)), [""; 0], "{rows}");
    }
    let doc = annotate_table("", "", "Change|Zygosity|Father's genotype\nc.5C>T|hom|het");
    let details = doc.mentions()[0].variant.as_ref().unwrap();
    assert_eq!(details.zygosity.as_deref(), Some("homozygous"));
}

#[test]
fn an_excluded_diagnosis_gives_no_relation_and_a_doubtful_one_is_hedged() {
    for (diagnosis, expected) in [
        ("gout excluded", &[][..]),
        ("gout - ruled out", &[]),
        ("gout excluded by biopsy", &[]),
        ("Core myopathy excluded", &[]),
        ("AD; gout excluded", &["AD affirmed"]),
        ("AD, suspected gout", &["AD affirmed", "gout hedged"]),
        ("gout?", &["gout hedged"]),
        ("gout not excluded", &["gout hedged"]),
        ("gout not otherwise specified", &["gout affirmed"]),
        ("gout?\nc.5C>T|gout", &["gout affirmed"]),
    ] {
        let doc = annotate_table("", "", &format!("Change|Diagnosis\nc.5C>T|{diagnosis}"));
        let actual = Vec::from_iter(
            doc.relations()
                .iter()
                .map(|relation| format!("{} {}", relation.object.name, relation.assertion.name())),
        );
        assert_eq!(actual, expected, "{diagnosis}");
    }
    let doc = annotate_table("", "Changes in gout", "Change|Note\nc.5C>T|gout excluded");
    assert_eq!(describe_relations(&doc), [""; 0]);
}

#[test]
fn a_variant_that_is_classified_as_not_pathogenic_has_no_association() {
    for class in [
        "Not pathogenic",
        "Non-pathogenic",
        "Likely not pathogenic",
        "Neutral",
        "Benign (BA1, BS2)",
        "Class 1 (not pathogenic)",
    ] {
        let rows = format!("Change|Classification|Disease\nc.5C>T|{class}|gout");
        let actual = describe_relations(&annotate_table("", "", &rows));
        assert_eq!(actual, ["c.5C>T Has_Disease gout"], "{class}");
    }
}

#[test]
fn a_slash_separates_two_alleles_or_two_names_of_one() {
    for (genotype, expected_count) in [
        ("F508del/c.1521+1G>A", 2),
        ("c.1521+1G>A; F508del", 2),
        ("F508del/IVS10+1G>A", 2),
        ("F508del/c.-8G>C", 2),
        ("F508del/c.1519A>G", 2),
        ("G551D/c.1657C>T", 2),
        ("G551D/c.1650del", 2),
        ("c.1521_1523del/p.Phe508del", 1),
        ("G551D/c.1652G>A", 1),
        ("c.20A>T/E6V", 1),
        ("c.1650del/p.Gly551Ter", 1),
        ("c.1650del/p.Gly551ValfsTer8", 1),
        ("c.1651_1652delinsTT/p.Gly551Phe", 1),
        ("c.1521+1G>A (p.Phe508del)", 1),
    ] {
        let doc = annotate_table("", "", &format!("Gene|Genotype\nABC1|{genotype}"));
        assert_eq!(describe_variants(&doc).len(), expected_count, "{genotype}");
    }
}

#[test]
fn a_gene_in_a_remark_does_not_replace_the_gene_of_the_row_or_caption() {
    for (remark, gene) in [
        ("p.Thr117Arg; disrupts binding to DEF2", "ABC1"),
        ("p.Thr117Arg (DEF2 absent)", "ABC1"),
        ("Binds DEF2; p.Thr117Arg", "ABC1"),
        ("DEF2 binding is lost with p.Thr117Arg", "ABC1"),
        ("also carries DEF2 (p.Thr117Arg)", "DEF2"),
        ("DEF2 missense variant p.Thr117Arg", "DEF2"),
        ("also p.Thr117Arg in the DEF2 gene", "DEF2"),
        ("p.Thr117Arg (DEF2)", "DEF2"),
    ] {
        for (caption, rows) in [("", "Gene|Comment\nABC1"), ("Changes in ABC1", "Age|Comment\n4")] {
            let doc = annotate_table("", caption, &format!("{rows}|{remark}"));
            let expected = [format!("{gene} Has_Variant p.Thr117Arg")];
            assert_eq!(describe_relations(&doc), expected, "{remark}");
        }
    }
}

#[test]
fn a_count_may_have_thousands_separators_and_is_not_the_sample_size() {
    for (headers, cells, expected) in [
        ("Total samples", "500", &[][..]),
        ("Total no. of individuals", "500", &[]),
        ("Carriers|Total patients", "1,204|5,000", &["1,204"]),
        ("Mutated samples|N", "3|500", &["3"]),
        ("Total carriers", "1 204 (3%)", &["1 204"]),
        ("Total cases", "12/1,204", &["12/1,204"]),
        ("Cases|Families", "1,2|0,204", &[]),
    ] {
        let doc = annotate_table("", "", &format!("Change|{headers}\nc.5C>T|{cells}"));
        let actual = Vec::from_iter(doc.relations().iter().map(|relation| &*relation.object.name));
        assert_eq!(actual, expected, "{headers}");
    }
}
