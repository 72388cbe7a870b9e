use genolit_tokenize::NormalizedText;
use genolit_tokenize::genolit_core::{Document, Span};

fn normalize(text: &str) -> String {
    let normalized = NormalizedText::new(&Document::new("", text));
    normalized.map_or(text.to_owned(), |normalized| normalized.text().to_owned())
}

#[test]
fn undoes_typesetting() {
    for (typeset, expected) in [
        ("cystic ﬁbrosis, deﬁ ciency, staﬀ and", "cystic fibrosis, deficiency, staff and"),
        ("cardio\u{ad}myopathy, micro\u{ad}\ncephaly", "cardiomyopathy, microcephaly"),
        ("no asso-\r\n  ciation of\r\nMLH1", "no association of MLH1"),
        ("early-\nonset, zorbin-\nrelated, zorbi-\nnase", "early-onset, zorbin-related, zorbinase"),
        (
            "IL-\n2, HLA-\nDRB1, MLH1-\nnull, ASSO-\nCIATION",
            "IL-2, HLA-DRB1, MLH1-null, ASSOCIATION",
        ),
        ("pre-\nand postnatal fact-\nor", "pre- and postnatal factor"),
        ("c.350C>\nT and/\nor -/-\nmice", "c.350C>T and/or -/- mice"),
        ("up-regulated, up-\nregulated", "up-regulated, up-regulated"),
        ("caused by\n\n\u{c}muta-\n\n\u{c}tions", "caused by mutations"),
        ("P &lt; 0.01, C&#62;T, R&D; &#0;", "P < 0.01, C>T, R&D; &#0;"),
    ] {
        assert_eq!(normalize(typeset), expected);
    }
}

#[test]
fn clean_text_needs_no_copy() {
    for text in ["One line.", "Abstract\nWe typed it.\nThe end.\n", "A title\n\nA-\n\nText & more"]
    {
        assert!(NormalizedText::new(&Document::new("", text)).is_none(), "{text}");
    }
}

#[test]
fn tokens_map_to_ordered_spans_and_back() {
    let parts = [
        "ab", "The", "and", "1", "ﬁ", "\u{ad}", "-", "\n", "\r\n", "\u{c}", " ", ".", "/", "&lt;",
        "é",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let text: String = (0..rng.usize(..12)).map(|_| parts[rng.usize(..parts.len())]).collect();
        let Some(normalized) = NormalizedText::new(&Document::new("", &text)) else { continue };
        let whole = normalized.map_to_normalized(Span::new(0, text.len()));
        assert_eq!(whole, Span::new(0, normalized.text().len()), "{text:?}");
        let mut previous_end = 0;
        for token in genolit_tokenize::tokens(normalized.text()) {
            let span = normalized.map_to_original(token);
            assert!(span.start >= previous_end && text.get(span.range()).is_some(), "{text:?}");
            assert_eq!(normalized.map_to_normalized(span), token, "{text:?}");
            previous_end = span.end;
        }
    }
}
