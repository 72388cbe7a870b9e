//! The tokenizer's behaviour on invented text.

use genolit_core::{Document, Passage, PassageKind, Span, Tokenizer};
use genolit_tokenize::{BiomedicalTokenizer, segment, tokens};
use unicode_segmentation::UnicodeSegmentation;

fn words(text: &str) -> String {
    tokens(text).iter().map(|&token| &text[token]).collect::<Vec<_>>().join(" ")
}

/// Checks a text in which `|` marks the start of each sentence after the first.
fn assert_sentences(marked: &str) {
    let text = marked.replace('|', "");
    let found: Vec<_> = segment(&text).sentences.iter().map(|s| &text[s.span.range()]).collect();
    assert_eq!(found, marked.split('|').map(str::trim).collect::<Vec<_>>());
}

fn definitions(text: &str) -> String {
    let found = segment(text).abbreviations;
    let pairs = found.iter().map(|pair| format!("{}={}", &text[pair.short], &text[pair.long]));
    pairs.collect::<Vec<_>>().join("; ")
}

#[test]
fn tokens_follow_craft() {
    for (text, expected) in [
        ("IL-2-deficient Bmp2+/− mice", "IL - 2 - deficient Bmp2 + / − mice"),
        ("anti-rabbit, non-small, PAN-induced", "anti-rabbit , non-small , PAN - induced"),
        ("15,000 cells [12,13] rose 2.5-fold", "15,000 cells [ 12 , 13 ] rose 2.5-fold"),
        ("Crohn's and Crohn’s at 37°C", "Crohn 's and Crohn ’s at 37 °C"),
        ("O'Brien cannot and doesn't", "O'Brien can not and does n't"),
        ("(see https://example.org/a?b=1).", "( see https://example.org/a?b=1 ) ."),
        ("E. coli (e.g., Fig. 2) i.p. daily", "E. coli ( e.g. , Fig. 2 ) i.p. daily"),
        ("NM_000249.4:c.350C>T (p.Thr117Met)", "NM_000249.4 : c.350C > T ( p.Thr117Met )"),
        ("BRCA1.c.68del in TGF-β1", "BRCA1 . c.68del in TGF - β1"),
    ] {
        assert_eq!(words(text), expected);
    }
}

#[test]
fn invisible_characters_are_spaces() {
    assert_eq!(words("\u{feff}MLH1\u{a0}and\u{200b}MSH2\r\n\u{ad} fell"), "MLH1 and MSH2 fell");
    assert_eq!(words("can\u{ad}cer nai\u{308}ve"), "can\u{ad}cer nai\u{308}ve");
    assert!(segment(" \u{feff}\r\n").sentences.is_empty());
}

#[test]
fn stops_end_sentences_unless_they_abbreviate() {
    for marked in [
        "Okafor et al. (2019) and Lind et al. [7] grew S. enterica subsp. arizonae. |Growth was slow.",
        "Patients lacked cathepsin K. |Their mean age was 34 +/- 6 years.",
        "They lacked vitamin D. |Serum was taken by J. R. Smith and Dr. Lee.",
        "The tumours were stained (Fig. 2). |p53 was absent in 3 vs. 9 samples. |mTOR was not.",
        "We found c. 743G > A (p. Arg248Gln). |Carriers had 5G > A. |Tumours lost cytochrome c. |Both died.",
        "It is common.12,13 |We asked why.|The answer was \"no.\" |Was it? |Yes.",
        "The risk (P = 0. 01) rose in H. Pylori carriers. |beta-Catenin fell.",
        "1. Cells were grown (in RPMI. See above) overnight.",
    ] {
        assert_sentences(marked);
    }
}

#[test]
fn a_lone_capital_is_an_initial_in_a_name_and_a_label_elsewhere() {
    for marked in [
        "It was described by Harold T. Okafor in 1966. |Later Susan K. Lind studied it.",
        "We recognize Ngozi B. Okafor, MD, for her advice.",
        "It recurs (Lind, 2009; X. Okafor et al., 2011). |© 2014 S. Verlag AG.",
        "Two S. Paratyphi isolates were described in J. Lind et al. (2010).",
        "Scores were lower than in Group C, compared to Group P. |Nausea and pain were rare.",
        "It fell by 12% in A and by 9% in B. |Catalase activity rose.",
        "Costs rose at clinics B, C, and D. |Mandating a test lowered them.",
        "It is found in D. Melanogaster, as was agreed between J. Lind and K. Okafor.",
        "They had sialyl Lewis A. |Levels were high.",
        "Ten had grade IV or V. |Twenty had none.",
        "They lacked vitamin D. |E. coli was cultured.",
    ] {
        assert_sentences(marked);
    }
}

#[test]
fn layout_ends_sentences_but_wrapping_does_not() {
    for marked in [
        "She developed colorectal\n   cancer and\r\nLynch syndrome at 41.",
        "A study of MLH1\r\n\r\n|Abstract\n|Lynch syndrome is common.",
        "A study of MLH1\n \n|mTOR was absent",
        "METHODS: We tested 40 patients |RESULTS: Two had it.",
        "We tested:\n|- MLH1\n|- MSH2",
    ] {
        assert_sentences(marked);
    }
}

#[test]
fn sentences_stay_in_their_passages() {
    let passages = [(0..8, PassageKind::Title), (9..18, PassageKind::Abstract)];
    let passages = passages.map(|(range, kind)| Passage::new(range.into(), kind)).to_vec();
    let doc = Document::with_passages("1", "MLH1 vs. MSH2 loss ignored", passages).unwrap();
    let found = BiomedicalTokenizer.segment(&doc).sentences;
    assert_eq!(found.iter().map(|s| s.span).collect::<Vec<_>>(), [0..8, 9..18].map(Span::from));
}

#[test]
fn finds_definitions() {
    for (text, expected) in [
        (
            "The insulin receptor (IR) binds leptin receptor (LR).",
            "IR=insulin receptor; LR=leptin receptor",
        ),
        ("Cervical cancer (CC) was rare.", "CC=Cervical cancer"),
        ("FAP (familial adenomatous polyposis) was not.", "FAP=familial adenomatous polyposis"),
        ("We gave 2,4-dinitrophenol (DNP; 5 mg).", "DNP=2,4-dinitrophenol"),
        ("It is type 1 myotonic dystrophy (DM1).", "DM1=type 1 myotonic dystrophy"),
        (
            "One disease (Lynch syndrome, LS) and testosterone (T).",
            "LS=Lynch syndrome; T=testosterone",
        ),
        ("Risk rose in male smokers (Moreno et al., 2011) and in infants (ii).", ""),
        ("(A) We stained the kidney. Disease (KD) scores were low.", ""),
        ("Stains of aorta (A), brain (B) and colon (C).", ""),
    ] {
        assert_eq!(definitions(text), expected);
    }
}

#[test]
fn random_text_gives_valid_layers_that_keep_graphemes_whole() {
    let pieces: Vec<_> = "a|B|1|000|.|.|,|-|(|)|[|]| | |\n|\r\n|'|s|n't|°|C|*|?|;|:|é|\u{301}|β|\u{ad}|\u{200b}|\u{200d}|👩|🇫|中|。|www|anti|al|The|RESULTS|(AB)|alpha beta "
        .split('|')
        .collect();
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..20_000 {
        let text: String =
            (0..rng.usize(..14)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        let found = segment(&text);
        let edges: Vec<_> =
            text.grapheme_indices(true).map(|(at, _)| at).chain([text.len()]).collect();
        for token in &found.tokens {
            assert!(edges.contains(&token.start) && edges.contains(&token.end), "{text:?}");
        }
        let visible = |text: &str| text.replace(['\u{ad}', '\u{200b}', ' ', '\n', '\r'], "");
        assert_eq!(visible(&words(&text)), visible(&text));
        Document::new("1", text).set_segmentation(found).unwrap();
    }
}

/// Quadratic work on any of these would not finish.
#[test]
fn long_repetitive_lines_are_read_through() {
    for piece in
        ["(", "a", "111,", "A. ", "a.", "(AB) ", "x(AB)", "\u{301}", "A\n", ". ", "a-", " "]
    {
        let text = piece.repeat(100_000);
        let found = segment(&text);
        assert_eq!(found.tokens.last().map_or(0, |last| last.end), text.trim_end().len());
    }
}
