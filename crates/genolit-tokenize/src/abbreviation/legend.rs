//! The lists below tables and figures: "CI, confidence interval; OR, odds ratio."

use genolit_core::{Abbreviation, Span};

use super::{Finder, LONGEST_LONG_FORM};

/// What stands between a short form and its long form.
const JOINTS: [&str; 5] = [", ", ": ", " = ", " indicates ", " denotes "];

/// The definitions in a caption.
pub(crate) fn find(text: &str, caption: Span) -> Vec<Abbreviation> {
    let mut finder = Finder { text, aligner: Default::default(), panel: 0 };
    let (mut found, mut start) = (Vec::new(), caption.start);
    for item in text[caption].split([';', '.']) {
        let item_end = start + item.len();
        let joints = JOINTS.iter().filter_map(|joint| Some((item.rfind(joint)?, joint.len())));
        if let Some((at, len)) = joints.max().filter(|_| item.len() <= LONGEST_LONG_FORM) {
            let short = finder.last_word(Span::new(start, start + at));
            let long = finder.trim(Span::new(start + at + len, item_end));
            found.extend(finder.spelled_out(short, long));
        }
        start = item_end + 1;
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_item_that_spells_a_short_form_out() {
        let text = "BP indicates blood pressure; and DBP, diastolic blood pressure. \
            Abbreviations: CI, confidence interval; OR = odds ratio. In MLH1, none was found.";
        let found = find(text, Span::new(0, text.len()));
        assert!(found.iter().map(|it| [&text[it.short], &text[it.long]]).eq([
            ["BP", "blood pressure"],
            ["DBP", "diastolic blood pressure"],
            ["CI", "confidence interval"],
            ["OR", "odds ratio"],
        ]));
    }
}
