//! Classifies a column by its header.

use crate::variant_details::Detail;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ColumnType {
    Gene,
    /// A "Locus": the gene, or beside a gene column its region.
    Locus,
    Disease,
    /// The patient or family that the row describes.
    Patient,
    /// The number of carriers of the variant.
    Count,
    /// A bare "N" or "Total cases": the carriers, or everyone who was typed if the table is an
    /// association study or has another column for the carriers.
    Total,
    /// A stated detail of the variant.
    Detail(Detail),
    /// An effect size or an allele's frequency.
    Statistic,
    /// Codes that look like names, such as the criterion PM2.
    Code,
    /// Findings in relatives, controls or a population database.
    OtherPeople,
    Other,
}

/// A header of no more than these words names the gene: "Nearest gene", but not "Gene variant".
#[rustfmt::skip]
const GENE_WORDS: &[&str] = &[
    "gene", "genes", "s", "symbol", "name", "locus", "nearest", "closest", "nearby", "candidate",
    "mapped", "reported", "affected", "mutated", "causative", "causal", "disease", "hgnc", "omim",
    "mim", "transcript", "refseq", "accession", "region", "or", "and",
];
const DISEASE_WORDS: &[&str] = &["diagnosis", "disease", "disorder", "condition", "syndrome"];
/// The words that may accompany `DISEASE_WORDS`: "Final diagnosis", but not "Disease stage".
#[rustfmt::skip]
const DISEASE_QUALIFIERS: &[&str] = &[
    "clinical", "genetic", "molecular", "final", "associated", "omim", "mim", "name", "phenotype",
    "s", "or",
];
const PEOPLE: &[&str] =
    &["patient", "case", "proband", "family", "kindred", "individual", "subject", "carrier"];
const ID_WORDS: &[&str] = &["id", "no", "number", "code", "index"];
#[rustfmt::skip]
const COUNT_WORDS: &[&str] = &[
    "patients", "cases", "probands", "families", "kindreds", "individuals", "subjects", "carriers",
    "tumors", "tumours", "samples", "alleles", "times", "occurrences", "count", "counts", "absolute",
];
const NON_COUNT_WORDS: &[&str] = &["age", "years", "onset", "id", "ids", "mean", "median", "score"];
#[rustfmt::skip]
const OTHER_PEOPLE_WORDS: &[&str] = &[
    "controls", "healthy", "gnomad", "exac", "topmed", "father", "mother", "parents", "relatives",
];
/// Beside one of these words or of `COUNT_WORDS`, "control" means people, unlike in "Head control".
const GROUP_WORDS: &[&str] = &["n", "case", "group", "cohort", "population", "genotype"];
/// A count with one of these words is of everyone who was examined.
#[rustfmt::skip]
const SAMPLE_WORDS: &[&str] = &[
    "screened", "tested", "genotyped", "sequenced", "studied", "analyzed", "analysed", "examined",
];
/// So is the total of one of these, unless the header has one of `CARRIER_WORDS`.
const SAMPLE_UNITS: &[&str] =
    &["samples", "individuals", "subjects", "alleles", "tumors", "tumours"];
pub(crate) const CARRIER_WORDS: &[&str] =
    &["carriers", "carrying", "mutated", "mutant", "positive", "with"];
/// A header gets the first type with which it shares a word.
const KEYWORDS: &[(ColumnType, &[&str])] = &[
    (ColumnType::Code, &["criteria", "clinvar", "chr", "chromosome", "nca"]),
    (ColumnType::Detail(Detail::Zygosity), &["zygosity", "genotype", "het", "hom", "state"]),
    (
        ColumnType::Detail(Detail::Origin),
        &["origin", "novo", "inheritance", "germline", "somatic", "segregation"],
    ),
    (
        ColumnType::Detail(Detail::Significance),
        &["classification", "pathogenicity", "significance", "acmg", "interpretation", "class"],
    ),
    (ColumnType::Detail(Detail::Transcript), &["transcript", "refseq", "accession"]),
    (ColumnType::Detail(Detail::Location), &["exon"]),
    (ColumnType::Statistic, &["maf", "caf", "eaf", "raf", "beta", "β", "odds", "value"]),
];

impl ColumnType {
    pub(crate) fn from_header(header: &str) -> Self {
        // Narrow columns break words, as in "patho-genicity".
        let header = strip_footnote_marks(header).to_lowercase().replace(['-', '‐'], "");
        let words = Vec::from_iter(split_words(&header));
        let has_any = |list: &[&str]| words.iter().any(|word| list.contains(word));
        let has_only = |lists: &[&[&str]]| {
            words.iter().all(|word| lists.iter().any(|list| list.contains(word)))
        };
        let is_total = has_any(&["total", "all"]) && !has_any(CARRIER_WORDS);
        if has_any(&["gene", "genes", "symbol", "locus"]) && has_only(&[GENE_WORDS]) {
            if has_any(&["gene", "genes", "symbol"]) { Self::Gene } else { Self::Locus }
        } else if has_any(DISEASE_WORDS) && has_only(&[DISEASE_WORDS, DISEASE_QUALIFIERS]) {
            Self::Disease
        } else if has_any(PEOPLE) && has_only(&[PEOPLE, ID_WORDS]) {
            Self::Patient
        } else if has_any(&["n"]) && has_only(&[&["n", "total"]]) {
            Self::Total
        } else if has_any(NON_COUNT_WORDS)
            || has_any(COUNT_WORDS) && has_any(SAMPLE_WORDS)
            || is_total && has_any(SAMPLE_UNITS)
        {
            Self::Other
        } else if has_any(COUNT_WORDS) && (!header.contains('%') || has_any(&["n", "no", "number"]))
        {
            if is_total { Self::Total } else { Self::Count }
        } else {
            KEYWORDS
                .iter()
                .find(|(_, list)| has_any(list))
                .map_or(Self::Other, |&(column_type, _)| column_type)
        }
    }

    /// Returns the type of such a column if it describes people other than the patients.
    pub(crate) fn exclude_patients(self) -> Self {
        match self {
            Self::Count | Self::Total | Self::Other => Self::OtherPeople,
            Self::Detail(Detail::Zygosity) => Self::Code,
            _ => self,
        }
    }

    /// Whether its cells name no gene, disease or chemical, whatever they look like.
    pub(crate) fn holds_codes(self) -> bool {
        match self {
            Self::Detail(detail) => detail != Detail::Transcript,
            _ => matches!(self, Self::Patient | Self::Code),
        }
    }
}

fn split_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty())
}

/// Whether `text` has one of `words`, in any case.
pub(crate) fn has_word(text: &str, words: &[&str]) -> bool {
    split_words(text).any(|word| words.iter().any(|listed| listed.eq_ignore_ascii_case(word)))
}

/// Whether `heading` names relatives, controls or a population database.
pub(crate) fn names_other_people(heading: &str) -> bool {
    let is_control_group = has_word(heading, &["control"])
        && (split_words(heading).count() == 1
            || has_word(heading, GROUP_WORDS)
            || has_word(heading, COUNT_WORDS));
    is_control_group
        || has_word(heading, OTHER_PEOPLE_WORDS)
        || has_word(heading, &["family", "familial"]) && has_word(heading, &["history"])
}

/// Whether `heading` names other people and no patients, unlike "Cases and controls".
pub(crate) fn names_only_other_people(heading: &str) -> bool {
    names_other_people(heading)
        && !has_word(heading, &["case", "cases", "patient", "patients", "proband", "probands"])
}

/// Returns `text` without trailing footnote marks.
pub(crate) fn strip_footnote_marks(text: &str) -> &str {
    let unmarked = text.strip_suffix(']').and_then(|rest| rest.rsplit_once(" ["));
    unmarked.map_or(text, |(before, _)| before).trim_end_matches(['*', '†', '‡', '§', ' '])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_names_people_only_alone_or_beside_a_word_for_a_group() {
        for (heading, expected) in
            [("Control", true), ("Control group (n = 9)", true), ("Postural control", false)]
        {
            assert_eq!(names_other_people(heading), expected, "{heading}");
        }
    }

    #[test]
    fn distinguishes_headers_that_share_a_word() {
        for (header, column_type) in [
            ("Nearest gene(s) [a]", ColumnType::Gene),
            ("Chromosomal or gene coordinate", ColumnType::Other),
            ("Patient no.", ColumnType::Patient),
            ("No. of patients (%)", ColumnType::Count),
            ("Patients (%)", ColumnType::Other),
            ("Age at diagnosis", ColumnType::Other),
            ("Variant patho-genicity", ColumnType::Detail(Detail::Significance)),
            ("N", ColumnType::Total),
        ] {
            assert_eq!(ColumnType::from_header(header), column_type, "{header}");
        }
    }
}
