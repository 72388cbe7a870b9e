//! The schema for deserializing saved output. Offsets count code points.

use std::borrow::Cow;

use serde::Deserialize;

/// A string that borrows from the line if its field has `#[serde(borrow)]` and it has no escapes.
type Text<'a> = Cow<'a, str>;

#[derive(Deserialize)]
pub(super) struct Passage<'a> {
    pub start: usize,
    pub end: usize,
    pub kind: Text<'a>,
    pub heading: Option<Text<'a>>,
    pub section: Option<Text<'a>>,
    pub page: Option<u32>,
    pub table: Option<usize>,
    pub cell: Option<Cell>,
}

#[derive(Deserialize)]
pub(super) struct Cell {
    pub rows: [usize; 2],
    pub columns: [usize; 2],
    pub header: bool,
}

#[derive(Deserialize)]
pub(super) struct Sentence<'a> {
    pub start: usize,
    pub end: usize,
    pub section: Option<Text<'a>>,
}

#[derive(Deserialize)]
pub(super) struct Abbreviation {
    pub short_span: Option<[usize; 2]>,
    pub long_span: Option<[usize; 2]>,
}

#[derive(Deserialize)]
pub(super) struct Mention<'a> {
    pub start: usize,
    pub end: usize,
    #[serde(default)]
    pub text: Text<'a>,
    #[serde(borrow, rename = "type")]
    pub label: Text<'a>,
    #[serde(default)]
    pub ids: Vec<Text<'a>>,
    pub name: Option<Text<'a>>,
    #[serde(default, borrow)]
    pub links: Vec<Link<'a>>,
    pub local_id: Option<Text<'a>>,
    #[serde(default)]
    pub fragments: Vec<[usize; 2]>,
    pub hgvs: Option<Text<'a>>,
    pub change: Option<Text<'a>>,
    pub gene: Option<Text<'a>>,
    pub gene_name: Option<Text<'a>>,
    pub transcript: Option<Text<'a>>,
    pub location: Option<Text<'a>>,
    pub zygosity: Option<Text<'a>>,
    pub origin: Option<Text<'a>>,
    pub significance: Option<Text<'a>>,
    pub variant_id: Option<Text<'a>>,
    pub id_source: Option<genolit_core::IdSource>,
    pub reference: Option<genolit_core::ReferenceCheck>,
    pub hgvs_current: Option<Text<'a>>,
    pub genomic: Option<Text<'a>>,
    pub negated: Option<bool>,
    pub score: Option<f32>,
}

#[derive(Deserialize)]
pub(super) struct Link<'a> {
    #[serde(borrow)]
    pub id: Text<'a>,
    pub score: Option<f32>,
    pub taxon: Option<Text<'a>>,
    pub human_ortholog: Option<Text<'a>>,
    pub human_ortholog_name: Option<Text<'a>>,
}

#[derive(Deserialize)]
pub(super) struct Relation<'a> {
    #[serde(borrow, rename = "type")]
    pub label: Text<'a>,
    pub assertion: Option<Text<'a>>,
    pub novel: Option<bool>,
    pub attribution: Option<Text<'a>>,
    pub mechanism: Option<Text<'a>>,
    pub score: Option<f32>,
    #[serde(borrow)]
    pub subject: Argument<'a>,
    #[serde(borrow)]
    pub object: Argument<'a>,
    pub evidence: Vec<Evidence<'a>>,
    pub statistics: Option<Statistics>,
    #[serde(default)]
    pub reasons: Vec<Reason<'a>>,
}

#[derive(Deserialize)]
pub(super) struct Argument<'a> {
    #[serde(borrow, rename = "type")]
    pub label: Text<'a>,
    pub id: Text<'a>,
    #[serde(default)]
    pub name: Text<'a>,
}

#[derive(Deserialize)]
pub(super) struct Evidence<'a> {
    pub subject: usize,
    pub object: usize,
    pub path: Option<Text<'a>>,
}

#[derive(Deserialize)]
pub(super) struct Statistics {
    pub odds_ratio: Option<f64>,
    pub hazard_ratio: Option<f64>,
    pub ci: Option<[f64; 2]>,
    pub p_value: Option<f64>,
}

#[derive(Deserialize)]
pub(super) struct Reason<'a> {
    pub feature: Text<'a>,
    pub weight: f32,
}

#[derive(Deserialize)]
pub(super) struct KeyGene<'a> {
    pub id: Text<'a>,
    pub name: Text<'a>,
    pub disease: Option<Text<'a>>,
    pub score: f32,
}
