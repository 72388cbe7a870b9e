use super::*;

#[test]
fn shows_each_relation_with_its_evidence() {
    let document = read(jsonl::SAVED).expect_document();
    let table =
        OutputFormat::Table.header().to_owned() + &write_document(OutputFormat::Table, &document);
    let expected = "  \
  SUBJECT                        RELATION              OBJECT                                 ASSERTION  SCORE

[RETRACTED] 1
  ABC1 c.5C>T (Variant)          Association           Gout (MESH:D1)                         hedged      0.50
      Gène ABC1 «c.5C>T» causes «gout».
      odds ratio 2.5, interval 1.5 to 4, p-value 3e-8
      path: <nsubj causes dobj>
      +1.25 verb causes
";
    assert_eq!(table, expected);
}

#[test]
fn reports_a_document_without_relations() {
    let document = read("1|t|Red \u{1b}[31malert\u{202e}\n1|a|None.").expect_document();
    assert_eq!(
        write_document(OutputFormat::Table, &document),
        "\n1  Red [31malert\n  no relations (0 mentions)\n"
    );
}

#[test]
fn elides_the_text_between_distant_mentions() {
    let gap = "word ".repeat(1000);
    let file =
        format!("1|t|a {gap}b\n1|a|\n1\t0\t1\ta\tX\tT1\n1\t5002\t5003\tb\tY\tT2\n1\tR\tT1\tT2\n");
    let table = write_document(OutputFormat::Table, &read(file).expect_document());
    assert!(table.contains("«a» word") && table.contains("word … word") && table.contains("«b»"));
    assert!(table.len() < 1000);
}

#[test]
fn summary_leads_with_main_findings_and_folds_cohorts() {
    let names =
        [("g", "Gene"), ("h", "Gene"), ("d", "Disease"), ("e", "Disease"), ("c", "Chemical")];
    let people = [("p", "Cohort"), ("9", "Size"), ("w", "Cohort"), ("f", "Sex")];
    let mut file = "1|t|g h d e c p 9 w f\n1|a|\n".to_owned();
    for (index, (name, label)) in names.into_iter().chain(people).enumerate() {
        file += &format!("1\t{}\t{}\t{name}\t{label}\t{name}\n", 2 * index, 2 * index + 1);
    }
    let relations = "Has_Size p 9,Has_Sex w f,Hedged_Link h e,Bind g h,Link c d,Link c e,Link g d,Has_Disease p d";
    for relation in relations.split(',') {
        file += &format!("1\t{}\n", relation.replace(' ', "\t"));
    }
    let document = read(file).expect_document();
    let list_rows = |format| {
        let table = write_document(format, &document);
        let rows = table.lines().skip(2).filter(|line| !line.contains('«'));
        Vec::from_iter(rows.map(|row| Vec::from_iter(row.split_whitespace()).join(" ")))
    };
    let expected = [
        "g (g) Link d (d) affirmed",
        "g (g) Bind h (h) affirmed",
        "c (c) Link d (d) affirmed",
        "p: 9; d",
        "2 more relations (--to full-table)",
    ];
    assert_eq!(list_rows(OutputFormat::Table), expected);
    assert_eq!(list_rows(OutputFormat::FullTable).len(), 8);
}
