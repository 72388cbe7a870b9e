use serde::{Deserialize, Serialize};

use crate::Kind;

const TRANSCRIPT_PREFIXES: [&str; 5] = ["NM_", "NR_", "XM_", "XR_", "ENST"];

/// What a paper tells about a variant. Nothing here is guessed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct VariantDetails {
    /// Current HGVS without a reference sequence, where the coordinate type is known.
    pub hgvs: Option<String>,
    /// The same normal form without its prefix, so also where the coordinate type is unknown.
    pub change: Option<String>,
    /// The id of its gene.
    pub gene: Option<String>,
    /// Its gene's symbol, or the name in the text of a gene that has no symbol or no id.
    pub gene_name: Option<String>,
    /// Its reference sequence, such as `NM_000249.4`.
    pub transcript: Option<String>,
    /// The exon or intron that it lies in, such as `exon 4`.
    pub location: Option<String>,
    /// Such as `heterozygous`.
    pub zygosity: Option<String>,
    /// `germline`, `somatic` or `de novo`.
    pub origin: Option<String>,
    /// The authors' own word on it, such as `pathogenic`.
    pub significance: Option<String>,
    /// An identifier shared by every spelling of the variant, in any paper.
    pub variant_id: Option<String>,
    /// Where the mention's rs number comes from.
    pub id_source: Option<IdSource>,
    /// The result of comparing the variant with its gene's reference sequence. Absent if unchecked.
    pub reference: Option<ReferenceCheck>,
    /// The HGVS name in current numbering, if `reference` is `Renumbered`.
    pub hgvs_current: Option<String>,
    /// The GRCh38 HGVS name, such as `NC_000020.11:g.58909350G>A`.
    pub genomic: Option<String>,
}

/// The source of a variant's rs number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum IdSource {
    /// The paper states it.
    Text,
    /// It was looked up from the gene and the change.
    Lookup,
}

/// The result of comparing a variant with a reference sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ReferenceCheck {
    /// The reference has the stated residue at the stated position.
    Match,
    /// The reference has another residue there.
    Mismatch,
    /// The variant matches under a legacy numbering.
    Renumbered,
}

impl VariantDetails {
    /// Whether the authors call it benign, likely benign, or not pathogenic.
    pub fn is_benign(&self) -> bool {
        let is_benign = |word: &str| word.ends_with("benign") || word.starts_with("no");
        self.significance.as_deref().is_some_and(is_benign)
    }

    /// The [`local_id`](crate::Mention::local_id) of a variant in this form, such as `MLH1:c.350C>T`.
    /// It has none of the spaces and signs that separate ids in annotation files.
    pub fn local_id(gene: Option<&str>, form: &str) -> String {
        let [owner, form] = [gene.unwrap_or(Kind::Variant.name()), form].map(|text| {
            let words = text.split(|sign: char| sign.is_whitespace() || ",;|".contains(sign));
            Vec::from_iter(words.filter(|word| !word.is_empty())).join("_")
        });
        // A star allele holds its gene's name.
        if form.starts_with(&owner) { form } else { format!("{owner}:{form}") }
    }

    /// The accession of a transcript, such as `NM_000249.4`, if the text starts with one.
    pub fn leading_transcript(text: &str) -> Option<&str> {
        let rest = TRANSCRIPT_PREFIXES.iter().find_map(|prefix| text.strip_prefix(prefix))?;
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let number = Some(digits(rest)).filter(|&len| len > 0)?;
        let version = rest[number..].strip_prefix('.').map(digits).filter(|&len| len > 0);
        Some(&text[..text.len() - rest.len() + number + version.map_or(0, |len| len + 1)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_local_id_names_its_gene_once_and_has_no_separators() {
        assert_eq!(VariantDetails::local_id(Some("CYP2D6"), "CYP2D6*4"), "CYP2D6*4");
        assert_eq!(VariantDetails::local_id(None, "G, at 12"), "Variant:G_at_12");
    }

    #[test]
    fn a_transcript_ends_with_its_version() {
        let found = ["NM_000249.4(MLH1)", "ENST01.", "NM_"].map(VariantDetails::leading_transcript);
        assert_eq!(found, [Some("NM_000249.4"), Some("ENST01"), None]);
    }
}
