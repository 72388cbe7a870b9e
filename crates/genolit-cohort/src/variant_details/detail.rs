//! The kinds of detail, and the normal form of their values.

use genolit_core::{Mention, VariantDetails};

/// Each normal form, with its abbreviations and synonyms in table cells.
type Spellings = &'static [(&'static str, &'static [&'static str])];

const ZYGOSITIES: Spellings = &[
    ("heterozygous", &["het", "htz", "hetero", "heterozygote"]),
    ("homozygous", &["hom", "hmz", "homo", "homozygote"]),
    ("hemizygous", &["hem", "hemi", "hemizygote"]),
    ("compound heterozygous", &["comp het", "compound het", "compound heterozygote"]),
];
const ORIGINS: Spellings = &[("de novo", &["dn"]), ("germline", &[]), ("somatic", &[])];
const SIGNIFICANCES: Spellings = &[
    ("pathogenic", &["p", "path"]),
    ("likely pathogenic", &["lp", "lpath", "probably pathogenic"]),
    ("uncertain significance", &["vus", "vous", "uncertain", "variant of uncertain significance"]),
    (
        "likely benign",
        &[
            "lb",
            "lben",
            "probably benign",
            "likely neutral",
            "likely not pathogenic",
            "likely non pathogenic",
        ],
    ),
    ("benign", &["b", "ben", "benign polymorphism"]),
    (
        "not pathogenic",
        &[
            "non pathogenic",
            "nonpathogenic",
            "not deleterious",
            "not disease causing",
            "neutral",
            "polymorphism",
            "no clinical significance",
        ],
    ),
    // ClinVar's aggregate classifications.
    ("pathogenic/likely pathogenic", &["p/lp", "lp/p", "likely pathogenic/pathogenic"]),
    ("benign/likely benign", &["b/lb", "lb/b", "likely benign/benign"]),
];

/// A field of [`VariantDetails`] that a paper may state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Detail {
    Transcript,
    Location,
    Zygosity,
    Origin,
    Significance,
}

impl Detail {
    pub(crate) const ALL: [Self; 5] =
        [Self::Transcript, Self::Location, Self::Zygosity, Self::Origin, Self::Significance];

    /// Stores `value` in this field of `mention`, unless the field already has a value.
    pub(super) fn set_if_absent(self, mention: &mut Mention, value: Option<String>) {
        let details = mention.variant.get_or_insert_default();
        let field = match self {
            Self::Transcript => &mut details.transcript,
            Self::Location => &mut details.location,
            Self::Zygosity => &mut details.zygosity,
            Self::Origin => &mut details.origin,
            Self::Significance => &mut details.significance,
        };
        *field = field.take().or(value);
    }

    /// Returns the normal form of a `cue` that was matched in a sentence.
    pub(super) fn normalize_cue(self, cue: &str) -> String {
        let lowercase = cue.to_lowercase().replace("-line", "line").replace(" line", "line");
        let value = match self {
            Self::Transcript => cue.to_owned(),
            Self::Zygosity => lowercase
                .replace("zygosity", "zygous")
                .replace("zygously", "zygous")
                .replace('-', " "),
            Self::Origin => lowercase.replace('-', " "),
            Self::Significance if cue == "VUS" => "uncertain significance".to_owned(),
            Self::Significance | Self::Location => lowercase,
        };
        Vec::from_iter(value.split_whitespace()).join(" ")
    }

    /// Returns the normal form of `text` from a table cell, or `None` if it is no known value.
    pub(super) fn parse_cell_value(self, text: &str) -> Option<String> {
        let spellings = match self {
            Self::Transcript => return VariantDetails::leading_transcript(text).map(Into::into),
            Self::Location => {
                return text.parse::<u16>().ok().map(|number| format!("exon {number}"));
            }
            Self::Zygosity => ZYGOSITIES,
            Self::Origin => ORIGINS,
            Self::Significance => SIGNIFICANCES,
        };
        let text = text.trim_end_matches('.').to_lowercase().replace(['-', '_'], " ");
        let entry =
            spellings.iter().find(|(value, synonyms)| *value == text || synonyms.contains(&&*text));
        entry.map(|&(value, _)| value.to_owned())
    }
}
