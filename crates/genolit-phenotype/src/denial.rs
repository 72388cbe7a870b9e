//! Which diseases and phenotypes a sentence denies.

use genolit_claim::mark_negated_mentions;
use genolit_core::{Document, Kind, Mention, Normalizer};

/// Sets `negated` on every disease and phenotype: whether the text says that it is absent.
///
/// "No seizures or ataxia" and "ataxia was absent" deny findings. "No association with ataxia"
/// denies a relation, and leaves the finding alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct DenialMarker;

impl Normalizer for DenialMarker {
    fn normalize(&self, doc: &Document, mentions: &mut [Mention]) {
        let findings = mentions
            .iter_mut()
            .filter(|mention| matches!(mention.kind(), Some(Kind::Disease | Kind::Phenotype)));
        mark_negated_mentions(doc, findings);
    }
}

#[cfg(test)]
mod tests {
    use genolit_core::{Span, Tokenizer};
    use genolit_tokenize::BiomedicalTokenizer;

    use super::*;

    /// The findings are the words in capitals; returns the denied ones.
    fn denied(text: &str) -> String {
        let mut doc = Document::new("1", text);
        doc.set_segmentation(BiomedicalTokenizer.segment(&doc)).unwrap();
        let is_finding = |span: &&Span| matches!(&text[**span], "X" | "Y" | "Z");
        let findings = doc.tokens().iter().filter(is_finding);
        let mut mentions: Vec<_> = findings.map(|&at| Mention::new(at, Kind::Phenotype)).collect();
        DenialMarker.normalize(&doc, &mut mentions);
        mentions.iter().filter(|it| it.negated.unwrap()).map(|it| &text[it.span]).collect()
    }

    #[test]
    fn marks_the_findings_that_are_absent() {
        for (text, expected) in [
            ("He had no X or Y but had Z.", "XY"),
            ("There was no clinical evidence of X, Y, or Z.", "XYZ"),
            ("She had X without Y", "Y"),
            ("Neither X nor Y developed.", "XY"),
            ("In patients without X, Y was common.", "X"),
            ("The mice did not develop X in the absence of Y", "XY"),
            ("X, Y and Z were not observed.", "XYZ"),
            ("Despite X, Y was absent.", "Y"),
            ("X and Y were both absent.", "XY"),
            ("X was not a feature.", "X"),
            ("X and Y were not prominent features of Z.", "XY"),
            ("X and Y were not features of Z.", "XY"),
            ("She had X, but Y has never been a problem.", "Y"),
            ("X was not part of the clinical picture.", "X"),
            ("We recruited X-free controls with Y", "X"),
            ("X: negative.", "X"),
            ("X: no, Y: yes, Z: not present", "XZ"),
            ("X (-), Y (+), Z (\u{2212}).", "XZ"),
            ("X absent, Y present", "X"),
            ("X and Y excluded", "XY"),
            ("X; Y ruled out by biopsy", "Y"),
            ("X, Y excluded", "Y"),
            ("X - excluded; Y (ruled out); Z", "XY"),
            ("X and Y have never been observed.", "XY"),
            ("Clinical signs of X were not clearly evident.", "X"),
            ("X was ruled out, and Y was denied.", "XY"),
            ("Imaging ruled out X and failed to reveal Y", "XY"),
            ("He did not appear to have X", "X"),
            ("None of the children had developed X", "X"),
            ("None of the three affected individuals had X", "X"),
            ("She had X but not Y", "Y"),
            ("X and Y did not occur.", "XY"),
            ("There was no associated X", "X"),
            ("No X, Y, or other problem was noted.", "XY"),
            ("He denied having X or Y.", "XY"),
            ("She had no X (Figure 2), Y or Z.", "XYZ"),
            ("She had no other signs, such as X and Y.", "XY"),
            ("There was no X in the lower limbs, loss of fine motor skills, Y, or Z.", "XYZ"),
            ("There was no X, Y, Z.", "XYZ"),
            ("She had no X, and Y was seen.", "X"),
            ("She had X, and Y was absent.", "Y"),
            ("X improved and Y was absent.", "Y"),
            ("Overt X (Table 1), unusual posture and proximal Y were not observed.", "XY"),
            ("He had X, nor did he have Y", "Y"),
            ("There was no X in patients with Y or Z.", "X"),
        ] {
            assert_eq!(denied(text), expected, "{text}");
        }
    }

    #[test]
    fn denying_something_else_denies_no_finding() {
        for text in [
            "No association was found between the gene and X",
            "The allele was not associated with X",
            "We found no mutations in X patients.",
            "We enrolled adults with or without X",
            "Mutations in X were absent.",
            "X was not the only feature.",
            "X was not a presenting feature.",
            "X was not a sign of Y.",
            "Her X was not a problem.",
            "The X has not been a problem at school.",
            "X is not a problem of the elderly.",
            "X was not a finding specific to carriers.",
            "X is not a phenotype but a group of disorders.",
            "X was not the presentation in this patient.",
            "NO worsens X",
            "X: no improvement was seen.",
            "We could not rule out X",
            "X could not be excluded.",
            "X, absent speech and Y",
            "He had not only X but also Y",
            "Patients with X were excluded.",
            "Patients with X excluded.",
            "X not excluded",
            "Y should be considered and X excluded.",
            "The allele was associated with X but not with Y",
            "The allele was associated with X but not Y",
            "There was no fever. X followed.",
        ] {
            assert_eq!(denied(text), "", "{text}");
        }
    }
}
