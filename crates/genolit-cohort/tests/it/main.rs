//! Runs the stages on invented texts, whose genes, variants and diseases are marked as `{G MLH1}`,
//! `{V c.1A>G}` and `{D gout}`.

mod individuals;
mod random;
mod tables;

use genolit_cohort::{Cohorts, DetailMarker, Gazetteer, schema, variome_schema};
use genolit_core::{
    Assertion, Document, Kind, Mention, Model, Normalizer, Recognizer, RelationExtractor, Schema,
    Span, Tokenizer,
};
use genolit_formats::{VARIANT_COLUMNS, build_variant_rows};
use genolit_tokenize::BiomedicalTokenizer;

/// Parses `marked`. Variants with the same text, or in brackets after another, share a concept.
fn parse_markup(marked: &str) -> (Document, Vec<Mention>) {
    let (mut text, mut mentions) = (String::new(), Vec::<Mention>::new());
    for (index, part) in marked.split(['{', '}']).enumerate() {
        let Some((letter, name)) = part.split_once(' ').filter(|_| index % 2 == 1) else {
            text += part;
            continue;
        };
        let kind = match letter {
            "G" => Kind::Gene,
            "V" => Kind::Variant,
            _ => Kind::Disease,
        };
        let mut mention = Mention::new(Span::new(text.len(), text.len() + name.len()), kind);
        let is_alias = |last: &&Mention| last.is(kind) && &text[last.span.end..] == " (";
        let alias = mentions.last().filter(is_alias).and_then(|last| last.local_id.clone());
        mention.local_id = alias.or(Some(name.to_owned()));
        if kind == Kind::Variant {
            mention.variant.get_or_insert_default().change = Some(name.to_owned());
        }
        mentions.push(mention);
        text += name;
    }
    (Document::new("1", text), mentions)
}

fn annotate((mut doc, mut mentions): (Document, Vec<Mention>)) -> Document {
    let gazetteer =
        Gazetteer::new(vec!["New Zealand".into(), "Turkey".into()], vec!["Lung".into()]);
    let cohorts = Cohorts::new(Gazetteer::from_bytes(gazetteer.to_bytes("").unwrap()).unwrap());
    doc.set_segmentation(BiomedicalTokenizer.segment(&doc)).unwrap();
    cohorts.recognize(&doc, &mut mentions);
    mentions.sort_by_key(|mention| mention.span);
    DetailMarker.normalize(&doc, &mut mentions);
    doc.set_mentions(mentions).unwrap();
    doc.set_relations(cohorts.extract(&doc)).unwrap();
    doc
}

/// Compares the description of each text in `cases` with the lines below it.
fn check_cases(cases: &str, describe: impl Fn(&Document) -> Vec<String>) {
    let mut failures = String::new();
    for case in cases.split("\n\n").filter(|case| !case.starts_with('#')) {
        let (text, expected) = case.split_once('\n').unwrap_or((case, ""));
        let actual = describe(&annotate(parse_markup(text))).join("\n");
        if actual != expected.trim() {
            failures += &format!("\n{text}\n{actual}\n");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn relates_people_to_their_descriptions() {
    check_cases(include_str!("facts.txt"), |doc| {
        assert!(Schema::infer([doc]).relations.is_subset(&schema().relations));
        let groups = doc.relations().chunk_by(|left, right| left.subject == right.subject);
        let format_line = |group: &[genolit_core::Relation]| {
            let sign = |assertion| if assertion == Assertion::Negated { "not " } else { "" };
            let objects = group
                .iter()
                .map(|relation| format!("{}{}", sign(relation.assertion), relation.object.name));
            format!("{}: {}", group[0].subject.name, objects.collect::<Vec<_>>().join(" | "))
        };
        groups.map(format_line).collect()
    });
}

#[test]
fn the_variant_table_lists_each_group_of_carriers_once() {
    check_cases(include_str!("carriers.txt"), |doc| {
        let columns = ["cohort", "count", "sex", "ethnicity", "disease", "zygosity"]
            .map(|name| VARIANT_COLUMNS.iter().position(|column| *column == name).unwrap());
        let format_row = |row: &[String; _]| {
            let cells = columns.iter().map(|&column| &*row[column]).filter(|cell| !cell.is_empty());
            Vec::from_iter(cells).join(" | ")
        };
        build_variant_rows(doc).iter().map(format_row).collect()
    });
}

#[test]
fn reads_the_stated_details_of_each_variant() {
    check_cases(include_str!("details.txt"), |doc| {
        let format_line = |mention: &Mention| {
            let variant = mention.variant.as_ref()?;
            let details = [
                &variant.transcript,
                &variant.location,
                &variant.zygosity,
                &variant.origin,
                &variant.significance,
            ];
            let details: Vec<_> = details.into_iter().filter_map(Option::as_deref).collect();
            let id = mention.local_id.as_ref()?;
            (!details.is_empty()).then(|| format!("{id}: {}", details.join(" | ")))
        };
        doc.mentions().iter().filter_map(format_line).collect()
    });
}

#[test]
fn relates_given_mentions_with_other_boundaries() {
    let mut doc = Document::new("1", "We saw 48 Finnish patients.");
    doc.set_segmentation(BiomedicalTokenizer.segment(&doc)).unwrap();
    let given = [(7..9, Kind::Size), (10..26, Kind::Cohort)];
    doc.set_mentions(given.map(|(range, kind)| Mention::new(range.into(), kind)).to_vec()).unwrap();
    let relations = Cohorts::default().extract(&doc);
    assert_eq!((relations.len(), relations[0].subject.name.as_str()), (1, "Finnish patients"));
}

#[test]
fn the_variome_schema_has_the_rows_of_table_7() {
    let schema = variome_schema();
    assert_eq!((schema.mentions.len(), schema.relations.len()), (13, 36));
}
