use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

/// A short string from an open set: a mention or relation type, a tag, a lemma.
///
/// Up to 23 bytes are stored in place, so making or cloning one does not allocate.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Label(SmolStr);

impl Label {
    /// A label for use in constants.
    pub const fn from_static(name: &'static str) -> Self {
        Self(SmolStr::new_static(name))
    }

    /// Its text.
    #[inline]
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Label {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

impl From<Kind> for Label {
    fn from(kind: Kind) -> Self {
        Self::from_static(kind.name())
    }
}

impl Deref for Label {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl Borrow<str> for Label {
    fn borrow(&self) -> &str {
        self.as_str()
    }
}

impl PartialEq<&str> for Label {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

/// What a mention's label means to the built-in stages.
///
/// A mention keeps the label that its corpus or model gave it. Stages ask for its kind, so that
/// `Gene` and BioRED's `GeneOrGeneProduct` are treated alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Kind {
    // Stored models hold these by position: add new kinds at the end.
    /// A gene or its product.
    Gene,
    /// A family or complex of gene products.
    GeneFamily,
    /// A sequence variant.
    Variant,
    /// A disease.
    Disease,
    /// A sign, symptom or trait.
    Phenotype,
    /// A chemical or drug.
    Chemical,
    /// An organism.
    Species,
    /// A cell line.
    CellLine,
    /// A group of people, or one patient.
    Cohort,
    /// How many a cohort has, or what share.
    Size,
    /// A cohort's age.
    Age,
    /// A cohort's sex.
    Sex,
    /// A cohort's ancestry or place of origin.
    Ethnicity,
    /// An organ or tissue.
    BodyPart,
    /// A property of a cohort, disease or gene.
    Characteristic,
    /// Variants spoken of as a group, such as "germline mutations".
    VariantClass,
}

impl Kind {
    /// The label that genolit writes for this kind.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Gene => "Gene",
            Self::GeneFamily => "GeneFamily",
            Self::Variant => "Variant",
            Self::Disease => "Disease",
            Self::Phenotype => "Phenotype",
            Self::Chemical => "Chemical",
            Self::Species => "Species",
            Self::CellLine => "CellLine",
            Self::Cohort => "Cohort",
            Self::Size => "Size",
            Self::Age => "Age",
            Self::Sex => "Sex",
            Self::Ethnicity => "Ethnicity",
            Self::BodyPart => "BodyPart",
            Self::Characteristic => "Characteristic",
            Self::VariantClass => "VariantClass",
        }
    }

    /// The kind of one of genolit's labels, or of one that BioRED, PubTator and their corpora use,
    /// in any letter case.
    #[inline]
    pub fn of(label: &str) -> Option<Self> {
        Self::of_exact(label).or_else(|| {
            let matched = KIND_BY_LABEL.iter().find(|(known, _)| known.eq_ignore_ascii_case(label));
            matched.map(|&(_, kind)| kind)
        })
    }

    /// The case-sensitive form of [`Self::of`], which the features of stored models depend on.
    #[inline]
    pub fn of_exact(label: &str) -> Option<Self> {
        match_label(label)
    }
}

/// Defines the table of labels, and a `match` on them, which compiles to inline comparisons.
macro_rules! kinds_by_label {
    ($($label:literal => $kind:ident,)*) => {
        const KIND_BY_LABEL: &[(&str, Kind)] = &[$(($label, Kind::$kind),)*];

        fn match_label(label: &str) -> Option<Kind> {
            match label {
                $($label => Some(Kind::$kind),)*
                _ => None,
            }
        }
    };
}

// The labels that have a kind, with the built-in stages' own labels first.
//
// Stored relation models order their types by these entries. A label that is added here changes
// the meaning of a model that was trained on it; map such labels with `LabelMap`.
kinds_by_label! {
    "Gene" => Gene,
    "Disease" => Disease,
    "Variant" => Variant,
    "Chemical" => Chemical,
    "Species" => Species,
    "Phenotype" => Phenotype,
    "GeneFamily" => GeneFamily,
    "CellLine" => CellLine,
    "Cohort" => Cohort,
    "Size" => Size,
    "Age" => Age,
    "Sex" => Sex,
    "Ethnicity" => Ethnicity,
    "BodyPart" => BodyPart,
    "Characteristic" => Characteristic,
    "VariantClass" => VariantClass,
    "GeneOrGeneProduct" => Gene,
    "Protein" => Gene,
    "gene" => Gene,
    "FamilyName" => GeneFamily,
    "SequenceVariant" => Variant,
    "Mutation" => Variant,
    "mutation" => Variant,
    "DNAMutation" => Variant,
    "ProteinMutation" => Variant,
    "OtherMutation" => Variant,
    "SNP" => Variant,
    "AcidChange" => Variant,
    "DNAAllele" => Variant,
    "ProteinAllele" => Variant,
    "DiseaseOrPhenotypicFeature" => Disease,
    "disease" => Disease,
    "SpecificDisease" => Disease,
    "DiseaseClass" => Disease,
    "ChemicalEntity" => Chemical,
    "OrganismTaxon" => Species,
    "Organism" => Species,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resolves_labels_in_any_letter_case() {
        for &(label, kind) in KIND_BY_LABEL {
            assert_eq!(Kind::of(&label.to_uppercase()), Some(kind));
            assert_eq!(Kind::of(&label.to_lowercase()), Some(kind));
            assert_eq!(Kind::of(kind.name()), Some(kind));
        }
        assert_eq!((Kind::of_exact("GENE"), Kind::of("Genes")), (None, None));
    }
}
