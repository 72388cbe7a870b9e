//! Titles, abstracts, headings, references and DOIs.

use genolit_pdf::read_article;

use crate::builder::{BODY, File, HEADING, PROSE, Page, SMALL, TITLE, unwrap_lines};
use crate::{list_elements, list_texts, read_pages};

const ABSTRACT: &str = "We describe two siblings who lost their hearing in childhood and who\ncarry a variant that had not been reported before in any family.";
const REFERENCES: &str = "1. Doe J, Roe K. Deafness in a valley. Invent J. 2001;3:1-9.\n2. Poe A, Moe B. A second family. Invent J. 2004;6:11-19.\n3. Loe C. A third family. Invent J. 2008;9:21-29. doi:10.5555/other\n4. Noe D, Zoe E. A review. Invent J. 2012;12:31-39.";

pub fn draw_article() -> Vec<Page> {
    let first = Page::default()
        .draw_text(50.0, 70.0, ("B", 24.0), "Invented Reports")
        .draw_text(50.0, 120.0, TITLE, "A novel variant in two siblings\nwith hearing loss")
        .draw_text(50.0, 165.0, BODY, "Jane Doe and John Roe")
        .draw_text(50.0, 190.0, SMALL, "Department of Genetics, University of Nowhere, Atlantis")
        .draw_text(50.0, 220.0, HEADING, "Abstract")
        .draw_text(50.0, 240.0, ("R", 9.0), ABSTRACT)
        .draw_text(50.0, 280.0, SMALL, "Keywords: hearing, siblings")
        .draw_text(50.0, 320.0, HEADING, "Introduction")
        .draw_text(50.0, 340.0, BODY, PROSE)
        .draw_text(50.0, 400.0, HEADING, "Results")
        .draw_text(50.0, 425.0, ("B", 10.0), "Segregation")
        .draw_text(50.0, 437.0, BODY, PROSE)
        .draw_text(
            50.0,
            650.0,
            SMALL,
            "Received: 1 May 2020. https://doi.org/10.5555/\ninvented.2020.17",
        );
    let second = Page::default()
        .draw_text(50.0, 150.0, HEADING, "References")
        .draw_text(50.0, 170.0, SMALL, REFERENCES)
        .draw_text(50.0, 300.0, HEADING, "Methods")
        .draw_text(50.0, 320.0, BODY, PROSE);
    vec![first, second]
}

#[test]
fn keeps_the_content_and_omits_metadata_and_references() {
    let article = read_pages(&draw_article());
    let prose = unwrap_lines(PROSE);
    let expected = [
        ("title", "A novel variant in two siblings with hearing loss"),
        ("abstract", &unwrap_lines(ABSTRACT)),
        ("heading", "Introduction"),
        ("paragraph", &prose),
        ("heading", "Results"),
        ("subheading", "Segregation"),
        ("paragraph", &prose),
        ("heading", "Methods"),
        ("paragraph", &prose),
    ];
    assert_eq!(list_elements(&article), expected);
    assert_eq!(article.doi.as_deref(), Some("10.5555/invented.2020.17"));
}

#[test]
fn omits_a_reference_list_without_a_heading_and_ignores_its_dois() {
    let article = read_pages(&[Page::default()
        .draw_text(50.0, 200.0, BODY, &[PROSE; 3].join("\n"))
        .draw_text(50.0, 400.0, SMALL, REFERENCES)]);
    assert_eq!(list_texts(&article).join(" "), unwrap_lines(&[PROSE; 3].join("\n")));
    assert_eq!(article.doi, None);
}

#[test]
fn takes_the_doi_from_metadata_unless_it_is_ambiguous() {
    for (subject, expected) in [
        ("Invent J, doi:10.5555/a-1.", Some("10.5555/a-1")),
        ("10.5555/a-1 10.5555/a-1.g001", Some("10.5555/a-1")),
        ("10.5555/a-1 10.5555/b-2", None),
        ("10.5281/zenodo.1", None),
    ] {
        let mut file = File::new(&[Page::default().draw_text(50.0, 200.0, BODY, PROSE)]);
        file.objects.push(format!("<</Subject({subject})>>").into());
        file.trailer = "/Info 3 0 R".into();
        assert_eq!(read_article(file.build()).unwrap().doi.as_deref(), expected, "{subject}");
    }
}

#[test]
fn keeps_sentences_that_start_like_captions_or_metadata() {
    for text in [
        "Table 1 shows the features of both siblings.",
        "Correspondence between the two assays was high.",
        "Published in 2019, the first report described one family.",
        "Accepted criteria 1 and 2 were met by both.",
    ] {
        let page =
            Page::default().draw_text(50.0, 200.0, BODY, PROSE).draw_text(50.0, 300.0, BODY, text);
        assert_eq!(list_elements(&read_pages(&[page]))[1..], [("paragraph", text)]);
    }
}
