//! The BioC data model, with the field names of its JSON syntax.

use std::borrow::Cow;
use std::fmt;

use genolit_core::VariantDetails;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::text::validate_score;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Document {
    #[serde(default, deserialize_with = "deserialize_text")]
    pub id: String,
    #[serde(default)]
    pub infons: Infons,
    /// PubTator 3 gives the PubMed id outside the infons.
    #[serde(default, deserialize_with = "deserialize_text", skip_serializing)]
    pub pmid: String,
    pub passages: Vec<Passage>,
    /// Only the JSON syntax has document-level annotations.
    #[serde(default)]
    pub annotations: Vec<Annotation>,
    #[serde(default)]
    pub relations: Vec<Relation>,
}

/// A passage, or a sentence of one.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Passage {
    pub infons: Infons,
    #[serde(deserialize_with = "deserialize_number")]
    pub offset: usize,
    #[serde(deserialize_with = "deserialize_text")]
    pub text: String,
    pub sentences: Vec<Passage>,
    pub annotations: Vec<Annotation>,
    pub relations: Vec<Relation>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Annotation {
    #[serde(deserialize_with = "deserialize_text")]
    pub id: String,
    pub infons: Infons,
    #[serde(deserialize_with = "deserialize_text")]
    pub text: String,
    pub locations: Vec<Location>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Location {
    #[serde(deserialize_with = "deserialize_number")]
    pub offset: usize,
    #[serde(deserialize_with = "deserialize_number")]
    pub length: usize,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Relation {
    #[serde(deserialize_with = "deserialize_text")]
    pub id: String,
    pub infons: Infons,
    pub nodes: Vec<Node>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Node {
    #[serde(deserialize_with = "deserialize_text")]
    pub refid: String,
    #[serde(deserialize_with = "deserialize_text")]
    pub role: String,
}

/// Key-value pairs. PubTator 3 nests objects, whose fields are flattened to `outer.inner`.
#[derive(Default)]
pub(crate) struct Infons(pub Vec<(Cow<'static, str>, String)>);

impl Infons {
    pub(crate) fn get(&self, key: &str) -> Option<&str> {
        let (_, value) = self.0.iter().rfind(|(name, _)| name == key)?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }

    /// Parses `true` or `false` in any letter case.
    pub(crate) fn get_flag(&self, key: &str) -> Option<bool> {
        self.get(key)?.to_ascii_lowercase().parse().ok()
    }

    /// Returns the `score` infon if it is a probability. Other tools use other scales.
    pub(crate) fn get_score(&self) -> Option<f32> {
        validate_score(self.get("score")?.parse().ok()?)
    }

    pub(crate) fn set(&mut self, key: impl Into<Cow<'static, str>>, value: Option<impl ToString>) {
        self.0.extend(value.map(|value| (key.into(), value.to_string())));
    }
}

/// Returns the infon key for a field of one link: `name`, or `name.2` if there are several links.
pub(crate) fn format_link_key(
    name: &'static str,
    link_index: usize,
    link_count: usize,
) -> Cow<'static, str> {
    if link_count == 1 { name.into() } else { format!("{name}.{}", link_index + 1).into() }
}

/// Pairs each field of `variant` with its infon key. The prefix avoids other tools' keys.
pub(crate) fn list_variant_infons(
    variant: &mut VariantDetails,
) -> [(&'static str, &mut Option<String>); 12] {
    [
        ("hgvs", &mut variant.hgvs),
        ("gene", &mut variant.gene),
        ("variant_change", &mut variant.change),
        ("variant_gene_name", &mut variant.gene_name),
        ("variant_transcript", &mut variant.transcript),
        ("variant_location", &mut variant.location),
        ("variant_zygosity", &mut variant.zygosity),
        ("variant_origin", &mut variant.origin),
        ("variant_significance", &mut variant.significance),
        ("variant_id", &mut variant.variant_id),
        ("variant_hgvs_current", &mut variant.hgvs_current),
        ("variant_genomic", &mut variant.genomic),
    ]
}

/// The infon keys of a variant's `id_source` and `reference`.
pub(crate) const ID_SOURCE: &str = "variant_id_source";
pub(crate) const REFERENCE_CHECK: &str = "variant_reference";

impl Serialize for Infons {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de> Deserialize<'de> for Infons {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Infons {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object of infons")
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry::<String, Value>()? {
            if let Value::Object(fields) = value {
                let flatten_field =
                    |(name, value)| (format!("{key}.{name}").into(), stringify_value(value));
                self.0.extend(fields.into_iter().map(flatten_field));
            } else {
                self.0.push((key.into(), stringify_value(value)));
            }
        }
        Ok(self)
    }
}

fn deserialize_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Value::deserialize(deserializer).map(stringify_value)
}

/// Also accepts `"5"` and `5.0`, which other programs write.
fn deserialize_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<usize, D::Error> {
    let number = deserialize_text(deserializer)?.trim_end_matches(".0").parse();
    number
        .map_err(|_| serde::de::Error::custom("an offset or length is not a non-negative integer"))
}

fn stringify_value(value: Value) -> String {
    match value {
        Value::String(text) => text,
        Value::Null => String::new(),
        other => other.to_string(),
    }
}
