//! Workbooks, Word files and zip archives. `files/invented.xls` has the table of `sheets::TABLE`.

use super::sheets::{describe_tables, read_named};
use super::*;

fn build_zip(members: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in members {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(content.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Builds a workbook from each sheet's name, rows and merged regions. Cells are separated by `|`,
/// and `@0` is the first of the shared `strings`.
fn build_xlsx(sheets: &[(&str, &str, &[&str])], strings: &str) -> Vec<u8> {
    let (mut names, mut links, mut parts) = (String::new(), String::new(), Vec::new());
    for (index, (name, rows, merges)) in sheets.iter().enumerate() {
        names += &format!(r#"<sheet name="{name}" r:id="r{index}"/>"#);
        links += &format!(
            r#"<Relationship Id="r{index}" Type="{RELATIONSHIPS}/worksheet" Target="worksheets/{index}.xml"/>"#
        );
        let mut xml = "<worksheet><sheetData>".to_owned();
        for (number, row) in (1..).zip(rows.lines()) {
            xml += &format!(r#"<row r="{number}">"#);
            for (column, text) in ('A'..).zip(row.split('|')).filter(|(_, text)| !text.is_empty()) {
                let (cell_type, value) = match (text.strip_prefix('@'), text.parse::<f64>()) {
                    (Some(index), _) => ("s", index),
                    (_, Ok(_)) => ("n", text),
                    _ => ("str", text),
                };
                xml += &format!(r#"<c r="{column}{number}" t="{cell_type}"><v>{value}</v></c>"#);
            }
            xml += "</row>";
        }
        let merges: String =
            merges.iter().map(|region| format!(r#"<mergeCell ref="{region}"/>"#)).collect();
        xml += &format!("</sheetData><mergeCells>{merges}</mergeCells></worksheet>");
        parts.push((format!("xl/worksheets/{index}.xml"), xml));
    }
    let root = format!(
        r#"<Relationship Id="r" Type="{RELATIONSHIPS}/officeDocument" Target="xl/workbook.xml"/>"#
    );
    let mut members = vec![
        ("_rels/.rels", format!("<Relationships>{root}</Relationships>")),
        (
            "xl/workbook.xml",
            format!(r#"<workbook xmlns:r="{RELATIONSHIPS}"><sheets>{names}</sheets></workbook>"#),
        ),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>")),
        ("xl/sharedStrings.xml", format!("<sst>{strings}</sst>")),
    ];
    members.extend(parts.iter().map(|(name, xml)| (&**name, xml.clone())));
    build_zip(&members)
}

fn build_ods(rows: &str) -> Vec<u8> {
    let content = format!(
        r#"<content><body><spreadsheet><table t:name="Sheet1">{rows}</table></spreadsheet></body></content>"#
    );
    build_zip(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("content.xml", &content),
    ])
}

fn build_docx(body: &str) -> Vec<u8> {
    let styles = r#"<w:styles><w:style w:styleId="Titel"><w:name w:val="Title"/></w:style>
        <w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style></w:styles>"#;
    let document = format!("<w:document><w:body>{body}</w:body></w:document>");
    build_zip(&[("word/document.xml", &*document), ("word/styles.xml", styles)])
}

const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const ROWS: &str = "Table S1. Invented variants\n\nGene|Variant||P\n|DNA|Protein\n\
    MLH1|c.350C>T|p.T117M|0.00000003\n|c.676C>T|p.R226*|0.25\nNA, not available";

#[test]
fn every_workbook_format_gives_the_same_table() {
    let format_cell = |text: &str| {
        let (text, spans) = match text {
            "Gene" | "P" | "MLH1" => (text, r#"t:number-rows-spanned="2""#),
            "Variant" => (text, r#"t:number-columns-spanned="2""#),
            "0.00000003" => ("0,00", r#"o:value="0.00000003""#),
            _ => (text, ""),
        };
        format!("<table-cell {spans}><p>{text}</p></table-cell>")
    };
    let format_row = |row: &str| {
        format!("<table-row>{}</table-row>", String::from_iter(row.split('|').map(format_cell)))
    };
    let blank_rows = r#"<table-row t:number-rows-repeated="1048000"><table-cell t:number-columns-repeated="16384"/></table-row>"#;
    let ods = build_ods(&(String::from_iter(ROWS.lines().map(format_row)) + blank_rows));
    let xlsx = build_xlsx(&[("Sheet1", ROWS, &["A3:A4", "B3:C3", "D3:D4", "A5:A6"])], "");
    for content in [include_bytes!("files/invented.xls").to_vec(), input::gzip(&xlsx), xlsx, ods] {
        #[rustfmt::skip]
        assert_eq!(describe_tables(&read(content).expect_document()), [
            "0 Table S1. Invented variants",
            "0 0..2 0..1 #Gene", "0 0..1 1..3 #Variant", "0 0..2 3..4 #P",
            "0 1..2 1..2 #DNA", "0 1..2 2..3 #Protein",
            "0 2..4 0..1 MLH1", "0 2..3 1..2 c.350C>T", "0 2..3 2..3 p.T117M", "0 2..3 3..4 3e-8",
            "0 3..4 1..2 c.676C>T", "0 3..4 2..3 p.R226*", "0 3..4 3..4 0.25",
            "0 NA, not available",
        ]);
    }
}

#[test]
fn reads_every_sheet_and_lists_of_papers() {
    let footnoted =
        r#"<si><r><t>c.1A>G</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>a</t></r></si>"#;
    let papers = "PMID|Title|Abstract\n12345678|A|B";
    let sheets = [
        ("MLH1", "@0|0.30000000000000004", &[][..]),
        ("Papers", papers, &[]),
        ("MSH2", "c.2T>C", &[]),
    ];
    let outcome = read(build_xlsx(&sheets, footnoted));
    assert_eq!(outcome.ids(), ["input", "12345678"]);
    assert_eq!(outcome.documents[0].text(), "MLH1\nc.1A>G [a]\t0.3\nMSH2\nc.2T>C");
}

#[test]
fn renders_the_superscripts_of_an_xls_file() {
    let outcome = read(include_bytes!("files/invented-superscripts.xls"));
    let expected = "Variant\tP\nc.350C>T [a]\t3 × 10^-8\np.Δ508 [b]\t0.25";
    assert_eq!(outcome.expect_document().text(), expected);
}

#[test]
fn repeated_cells_are_bounded() {
    let cell = format!(
        r#"<table-cell t:number-columns-repeated="999"><p>{}</p></table-cell>"#,
        "a".repeat(9999)
    );
    let outcome = read(build_ods(&format!(
        r#"<table-row t:number-rows-repeated="999999">{cell}</table-row>"#
    )));
    assert_eq!(outcome.errors, ["the text of the cells is over the limit of 64 MiB; split it"]);
}

#[test]
fn reads_a_word_file_without_references_or_deleted_text() {
    let format_paragraph = |style: &str, text: &str| {
        format!(
            r#"<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"#
        )
    };
    let format_cell = |properties: &str, text: &str| {
        format!("<w:tc><w:tcPr>{properties}</w:tcPr>{}</w:tc>", format_paragraph("", text))
    };
    let raised = r#"<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>"#;
    let body = [
        format_paragraph("Titel", "Two sisters"),
        format_paragraph("berschrift1", "Results"),
        format!(
            r#"<w:p><w:r><w:t>TGF</w:t><w:noBreakHyphen/><w:sym w:font="Symbol" w:char="F062"/></w:r>
            <w:del><w:r><w:delText>not</w:delText></w:r></w:del><w:r><w:instrText>ADDIN</w:instrText></w:r>
            <w:ins><w:r><w:t> at 10</w:t></w:r></w:ins><w:r>{raised}<w:t>-</w:t></w:r><w:r>{raised}<w:t>8</w:t></w:r></w:p>"#
        ),
        format_paragraph("", "References"),
        format_paragraph("", "Doe J. BRCA1 and cancer."),
        format_paragraph("", "Table 1. Variants"),
        format!(
            "<w:tbl><w:tr>{}{}</w:tr><w:tr>{}{}</w:tr></w:tbl>",
            format_cell(r#"<w:vMerge w:val="restart"/>"#, "MLH1"),
            format_cell("", "c.1A>G"),
            format_cell("<w:vMerge/>", ""),
            format_cell(r#"<w:gridSpan w:val="2"/>"#, "c.2T>C"),
        ),
    ];
    let document = read(build_docx(&body.concat())).expect_document();
    assert_eq!(
        list_passages(&document)[..3],
        [
            ("title", None, "Two sisters"),
            ("heading", Some("Results"), "Results"),
            ("paragraph", Some("Results"), "TGF-β at 10^-8")
        ]
    );
    let expected =
        ["0 Table 1. Variants", "0 0..2 0..1 MLH1", "0 0..1 1..2 c.1A>G", "0 1..2 1..3 c.2T>C"];
    assert_eq!(describe_tables(&document), expected);
    assert!(!document.text().contains("BRCA1"));
}

#[test]
fn names_the_cause_of_an_unreadable_file() {
    let docx = build_docx("<w:p/>");
    let legacy_word = [&b"\xd0\xcf\x11\xe0"[..], b"W\0o\0r\0d\0D\0o\0c\0u\0m\0e\0n\0t\0"].concat();
    // The record of merged cells, which declares 4 regions in 34 bytes, is made to declare 99.
    let mut xls = include_bytes!("files/invented.xls").to_vec();
    let record = xls.windows(6).position(|bytes| bytes == b"\xe5\0\x22\0\x04\0").unwrap();
    xls[record + 4] = 99;
    for (content, message) in [
        (xls, "truncated or corrupt"),
        (docx[..docx.len() / 2].to_vec(), "truncated or corrupt"),
        (docx, "no text"),
        (legacy_word, "save it as .docx"),
        (build_zip(&[("ppt/presentation.xml", "")]), "PowerPoint"),
        (build_zip(&[("a.zip", build_zip(&[("a.txt", "A.")]))]), "an archive in an archive"),
    ] {
        let outcome = read(content);
        assert!(matches!(&outcome.errors[..], [error] if error.contains(message)), "{outcome:?}");
    }
}

#[test]
fn a_zip_archive_is_read_from_disk_and_from_a_stream() {
    let archive = build_zip(&[
        ("a.txt", b"A.".to_vec()),
        ("__MACOSX/._a.txt", vec![0; 9]),
        ("PMC12/paper.nxml", jats::SAMPLE.into()),
        ("PMC12/data.zip", build_zip(&[("1.xlsx", build_xlsx(&[("Sheet1", "c.9A>G", &[])], ""))])),
    ]);
    let file = tempfile::NamedTempFile::new().unwrap();
    for content in [input::gzip(&archive), archive] {
        std::fs::write(&file, &content).unwrap();
        let outcome = ReadOutcome::collect(Reader::open(&file, ReadOptions::default()));
        assert_eq!(outcome.ids(), ["a", "PMC12"]);
        assert!(outcome.documents[1].text().ends_with("\nc.9A>G"));
        assert_eq!(outcome, read_named("a.zip", content));
    }
}
