//! The line syntax of each tagged format.

use crate::format::InputFormat;
use crate::read::citation::is_number;

/// A tag is padded to this width, and a hyphen follows.
pub(super) const TAG_WIDTH: usize = 4;
const RIS_TAG_BYTES: usize = 2;
/// A line of an abstract may start with "OR: " or "AIM: ", so only these tags count.
#[rustfmt::skip]
const COCHRANE_TAGS: &[&str] = &[
    "ID", "AU", "TI", "SO", "YR", "VL", "NO", "PG", "PM", "XR", "PT", "KY", "CC", "DOI", "AB", "US",
    "PB", "SN",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    Medline,
    Ris,
    Ovid,
    WebOfScience,
    Cochrane,
    EndNote,
}

impl Dialect {
    pub(crate) fn format(self) -> InputFormat {
        match self {
            Self::Medline => InputFormat::Medline,
            Self::Ris => InputFormat::Ris,
            Self::Ovid => InputFormat::Ovid,
            Self::WebOfScience => InputFormat::WebOfScience,
            Self::Cochrane => InputFormat::Cochrane,
            Self::EndNote => InputFormat::EndNote,
        }
    }

    /// Returns the start of a record's first line.
    pub(super) fn start_marker(self) -> &'static str {
        match self {
            Self::Medline => "PMID-",
            Self::Ris => "TY  -",
            Self::Ovid => "<1>",
            Self::WebOfScience => "PT ",
            Self::Cochrane => "Record #",
            Self::EndNote => "%0 ",
        }
    }

    /// Returns the line that ends each record, if the format has one.
    pub(super) fn end_marker(self) -> Option<&'static str> {
        match self {
            Self::Ris => Some("ER  -"),
            Self::WebOfScience => Some("ER"),
            _ => None,
        }
    }

    /// Returns whether `line` starts a record.
    pub(crate) fn is_record_start(self, line: &[u8]) -> bool {
        let text = || String::from_utf8_lossy(line);
        let has_tag = |tag: &str| {
            line.starts_with(tag.as_bytes())
                && self.parse_field(&text()).is_some_and(|(actual, _)| actual == tag)
        };
        match self {
            Self::Medline => has_tag("PMID"),
            Self::Ris => has_tag("TY"),
            Self::WebOfScience => has_tag("PT"),
            Self::EndNote => has_tag("%0"),
            // "<1>" or "<1. >"
            Self::Ovid => {
                line.starts_with(b"<")
                    && text()[1..]
                        .trim_end()
                        .strip_suffix('>')
                        .is_some_and(|number| is_number(number.trim_end_matches(['.', ' '])))
            }
            // "Record #1 of 3"
            Self::Cochrane => line
                .strip_prefix(b"Record #")
                .is_some_and(|rest| rest.first().is_some_and(u8::is_ascii_digit)),
        }
    }

    /// Parses the tag and value of a field's first line.
    pub(crate) fn parse_field(self, line: &str) -> Option<(&str, &str)> {
        let split_first_word = || line.split_once([' ', '\u{a0}']).unwrap_or((line, ""));
        match self {
            Self::Medline | Self::Ris | Self::Ovid => self.parse_padded_field(line),
            Self::WebOfScience => Some(split_first_word())
                .filter(|(tag, _)| tag.len() == RIS_TAG_BYTES && is_tag(tag)),
            Self::EndNote => Some(split_first_word())
                .filter(|(tag, _)| tag.len() == RIS_TAG_BYTES && tag.starts_with('%')),
            Self::Cochrane => line.split_once(':').filter(|(tag, _)| COCHRANE_TAGS.contains(tag)),
        }
    }

    /// Tolerates the spaces and dashes that text editors substitute.
    fn parse_padded_field(self, line: &str) -> Option<(&str, &str)> {
        let (padded, value) = line.split_once(['-', '–', '—'])?;
        let (tag, width) = (padded.trim_end(), padded.chars().count());
        let is_padded = match self {
            Self::Medline => width == TAG_WIDTH || tag.len() < width && width < TAG_WIDTH,
            _ => tag.len() == RIS_TAG_BYTES && tag.len() < width,
        };
        let is_separated = tag == "PMID" || value.chars().next().is_none_or(char::is_whitespace);
        (is_tag(tag) && is_padded && is_separated).then_some((tag, value))
    }

    /// Returns the RIS tag that means what `tag` does, or an empty one for a field that is not read.
    pub(super) fn translate_tag(self, tag: &str) -> &str {
        #[rustfmt::skip]
        let translations: &[(&str, &str)] = match self {
            Self::Medline | Self::Ris => return tag,
            // Ovid's tags, and the labels of its plain text.
            Self::Ovid => &[
                ("TI", "TI"), ("AB", "AB"), ("UI", "UI"), ("AN", "UI"), ("PM", "PM"), ("DO", "DO"),
                ("DB", "DB"), ("PT", "PT"), ("Title", "TI"), ("Abstract", "AB"), ("PMID", "PM"),
                ("Unique Identifier", "UI"), ("Accession Number", "ID"), ("DOI", "DO"),
                ("Digital Object Identifier", "DO"), ("Database", "DB"), ("Publication Type", "PT"),
            ],
            Self::WebOfScience => &[
                ("TI", "TI"), ("AB", "AB"), ("PM", "PM"), ("DI", "DO"), ("UT", "ID"), ("DT", "PT"),
                ("ER", "ER"),
            ],
            Self::Cochrane => &[
                ("TI", "TI"), ("AB", "AB"), ("PM", "PM"), ("DOI", "DO"), ("ID", "ID"), ("PT", "PT"),
            ],
            Self::EndNote => &[
                ("%T", "TI"), ("%X", "AB"), ("%M", "AN"), ("%R", "DO"), ("%U", "UR"), ("%2", "C2"),
                ("%~", "DB"), ("%W", "DP"), ("%9", "M3"),
            ],
        };
        translations.iter().find(|(own, _)| *own == tag).map_or("", |(_, ris_tag)| ris_tag)
    }
}

fn is_tag(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_uppercase())
        && text.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit())
}
