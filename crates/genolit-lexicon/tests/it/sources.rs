//! The readers, on invented files.

use genolit_core::Kind;
use genolit_lexicon::{
    Error, Record, Role, Scope, read_famplex, read_mesh, read_obo, read_vocabulary,
};

const GENE_HEADER: &str = "#tax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\tdbXrefs\tchromosome\tmap_location\t\
    description\ttype_of_gene\tSymbol_from_nomenclature_authority\tFull_name_from_nomenclature_authority\t\
    Nomenclature_status\tOther_designations\n";
const GENE: &str =
    "9606\t1\tQUB1\t-\tQB|QB1\t-\t6\t6p21\tquillbin 1, long\tother\t-\t-\t-\tquillbase\n";

const OBO: &str = r#"format-version: 1.2

[Term]
id: HP:1
name: Odd \"gait\" ! a comment
alt_id: HP:9
synonym: "Wobble" EXACT layperson [ref:1]
synonym: Unquoted
synonym: "Sway" []
xref: MESH:D1 {source="x"}
is_a: HP:0 ! Root

[Term]
name: No id

[Term]
id: HP:2
is_obsolete: true
replaced_by: HP:1

[Typedef]
id: part_of
name: part of
"#;

fn records(text: &str) -> Vec<Record> {
    let parsed = read_vocabulary(text, None).unwrap();
    assert_eq!(parsed.bad_lines, []);
    parsed.items
}

#[test]
fn gene_info_reads_the_same_however_it_was_saved() {
    let clean = [GENE_HEADER, GENE].concat();
    let gene = &records(&clean)[0];
    assert_eq!((&*gene.id, &*gene.name, gene.taxon), ("NCBIGene:1", "QUB1", Some(9606)));
    assert_eq!((&*gene.location, &*gene.description), ("6p21", "quillbin 1, long"));
    assert_eq!(gene.synonyms[2], ("quillbase".into(), Role::Related));

    for saved in [
        GENE.to_owned(),
        format!("#Format: tax_id GeneID Symbol (tab is used as a separator)\n{GENE}"),
        format!("\u{feff}{}\r\n", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace("quillbin 1, long", "\"quillbin 1, long\"").replacen('#', "", 1),
        [GENE_HEADER, &clean].concat(),
    ] {
        assert_eq!(records(&saved), std::slice::from_ref(gene), "{saved:?}");
    }
}

#[test]
fn ctd_finds_its_header_among_the_comments() {
    let file = "# Terms of use\n# Fields:\n# DiseaseName\tDiseaseID\tAltDiseaseIDs\tParentIDs\tSynonyms\n#\n\
        Quillby Syndrome\tMESH:C1\tDO:DOID:2|OMIM:3\tMESH:D4\tQuillby Disease|QS\n";
    let disease = &records(file)[0];
    assert_eq!((disease.kind, disease.synonyms.len()), (Kind::Disease, 2));
    assert_eq!(disease.xrefs, ["DOID:2", "OMIM:3"]);
    assert_eq!(disease.parents, ["MESH:D4"]);
}

#[test]
fn a_bad_row_is_numbered_and_loses_no_other() {
    let file = "Name\tID\tType\nwobble\tX:1\tdisease\n\nlonely\nsway\tX:2\tmood\nSj\u{fffd}g\tX:3\tGene\nq\tX:4\tGene";
    let parsed = read_vocabulary(file, None).unwrap();
    assert_eq!(Vec::from_iter(parsed.items.iter().map(|it| it.kind)), [Kind::Disease, Kind::Gene]);
    assert_eq!(Vec::from_iter(parsed.bad_lines.iter().map(|it| it.line)), [4, 5, 6]);
}

#[test]
fn a_table_reads_the_same_with_any_delimiter_and_title_rows() {
    let expected =
        records("id\tname\tsynonyms\nHP:1\tWobble, type 2\tsway|\"tilt\" sign\nHP:2\tLimp\n");
    for saved in [
        "id,name,synonyms\nHP:1,\"Wobble, type 2\",\"sway|\"\"tilt\"\" sign\"\nHP:2,Limp,\n",
        "sep=;\r\nid;name;synonyms\r\nHP:1;Wobble, type 2;sway|\"tilt\" sign\r\n;;\r\nHP:2;Limp;\r\n",
        "Our terms\t\t\nExported\ttoday\nid\tname\tsynonyms\nHP:1\tWobble, type 2\tsway|\"tilt\" sign\nHP:2\tLimp",
        "2027;;\nid;name;synonyms\nHP:1;\"Wobble,\ntype 2\";sway|\"tilt\" sign\nid;name;synonyms\nHP:2;Limp;;",
        "HP:1,\"Wobble, type 2\",sway,\"\"\"tilt\"\" sign\"\nHP:2,Limp\n",
    ] {
        assert_eq!(records(saved), expected, "{saved:?}");
    }
}

#[test]
fn an_unquoted_delimiter_or_an_unclosed_quote_loses_only_its_row() {
    let file = "id,name\nHP:1,Wobble, type 2\nHP:2,\"Sway\nHP:3,Limp\nHP:4,\"Tilt\"\nHP:5,\"Lean";
    let parsed = read_vocabulary(file, None).unwrap();
    assert_eq!(Vec::from_iter(parsed.items.iter().map(|record| &record.name)), ["Limp", "Tilt"]);
    assert_eq!(Vec::from_iter(parsed.bad_lines.iter().map(|bad| bad.line)), [2, 3, 6]);
}

#[test]
fn obo_modifiers_are_no_part_of_a_name_and_exclude_inexact_cross_references() {
    let file = r#"[Term]
id: HP:1{source="x"}
name: N-{2-[quill]yl}amide \{a=1\} {source="x", note="a!b"} ! comment
xref: MESH:D1 {source="MONDO:equivalentTo", source="MONDO:relatedTo"}
xref: MESH:D2 {source="MONDO:relatedTo"}
xref: MESH:D3 "wider" {source="MONDO:mondoIsNarrowerThanSource"}
"#;
    let term = &read_obo(file).items[0];
    assert_eq!((&*term.id, &*term.name), ("HP:1", "N-{2-[quill]yl}amide {a=1}"));
    assert_eq!(term.xrefs, ["MESH:D1"]);
}

#[test]
fn a_file_that_says_too_little_is_refused() {
    assert_eq!(read_vocabulary("X:1\twobble", None), Err(Error::UnknownKind { id: "X:1".into() }));
    for text in ["", "Some prose.", "Some prose, with a comma.", "[Term]"] {
        assert_eq!(read_vocabulary(text, Some(Kind::Gene)), Err(Error::NoEntries));
    }
}

#[test]
fn obo_keeps_what_an_ontology_needs() {
    let parsed = read_obo(&OBO.replace('\n', "\r\n"));
    let [term, obsolete] = &parsed.items[..] else { panic!("{parsed:?}") };
    assert_eq!(term.name, "Odd \"gait\"");
    assert_eq!([&term.alt_ids[0], &term.xrefs[0], &term.is_a[0]], ["HP:9", "MESH:D1", "HP:0"]);
    let synonyms = term.synonyms.iter().map(|it| (&*it.text, it.scope, it.category.as_deref()));
    assert!(
        synonyms.eq([("Wobble", Scope::Exact, Some("layperson")), ("Sway", Scope::Related, None)])
    );
    assert!(obsolete.is_obsolete && obsolete.replaced_by == ["HP:1"]);
    assert_eq!(Vec::from_iter(parsed.bad_lines.iter().map(|it| it.line)), [8, 13]);
    assert_eq!(read_vocabulary(OBO, None).unwrap().items, [term.to_record(Kind::Phenotype)]);
}

#[test]
fn mesh_kinds_come_from_the_tree() {
    let descriptors = "id\tname\tsynonyms\ttree_numbers\ttaxon\nD1\tAilments\t\tC01\t\n\
        D2\tWobble\t\tC01.5\t\nD3\tQuillfish\t\tB01\t77\nD4\tLibraries\t\tL01\t\n";
    let [main, extra] = read_mesh(descriptors, "C5\tRare wobble\t\tD2\nC6\tShelf\t\tD4\n");
    assert_eq!(
        Vec::from_iter(main.items.iter().map(|it| &it.id)),
        ["MESH:D1", "MESH:D2", "NCBITaxon:77"]
    );
    assert_eq!(main.items[1].parents, ["MESH:D1"]);
    assert_eq!(Vec::from_iter(extra.items.iter().map(|it| it.kind)), [Kind::Disease]);
}

#[test]
fn famplex_gives_only_its_families() {
    let parsed = read_famplex("Quillbins\tQUB\tfplx\tFamily\nsalt\t1\tchebi\tSimple_chemical\n");
    assert_eq!(Vec::from_iter(parsed.items.iter().map(|it| &it.id)), ["FPLX:QUB"]);
}
