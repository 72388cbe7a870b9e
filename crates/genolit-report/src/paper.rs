//! One paper as the page holds it.

use std::collections::BTreeSet;

use genolit_core::{Concept, Document, IdType, Kind, Label, RecordKey};
use genolit_formats::{CodePoints, OutputFormat, format_title};
use serde::Serialize;

use crate::html::{compute_fingerprint, pack_bytes};
use crate::individuals::{IndividualRow, build_individual_exports, build_individual_rows};
use crate::relations::{RelationRow, build_relation_rows};
use crate::variants::{VariantRow, build_variant_rows};

/// How many of a paper's key genes the list of papers names.
const KEY_GENE_COUNT: usize = 3;
/// Separates the hash that names a paper's stored items from the hash that encrypts them.
const STORAGE_TAG_PREFIX: &str = "genolit storage tag\n";

/// A document, packed for a [`Report`](crate::Report).
#[derive(Debug)]
pub struct Paper {
    pub(crate) entry: Entry,
    /// Its `record` in genolit's JSON and the `exports` of its individuals, packed.
    pub(crate) content: String,
    pub(crate) mention_types: BTreeSet<Label>,
    pub(crate) key: RecordKey,
}

/// What the page's tables sort and filter by, without unpacking the content.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Entry {
    #[serde(skip)]
    pub id: String,
    /// The id to link to in PubMed, PMC or the DOI resolver.
    #[serde(skip_serializing_if = "Option::is_none")]
    database_id: Option<String>,
    /// The fingerprint of the exact text, which version 1 of the browser's storage keys holds.
    fingerprint: String,
    /// The fingerprint of the text without white space, which version 2 of those keys holds.
    digest: String,
    /// The name of its items in the browser's storage. It does not reveal `digest`.
    storage_tag: String,
    /// The number of code points in the text without white space.
    compact_length: usize,
    /// Whether the record has a curation.
    is_curated: bool,
    title: String,
    key_genes: Vec<String>,
    /// In the order of the record's `relations`, and then of its `rejected`.
    pub relations: Vec<RelationRow>,
    variants: Vec<VariantRow>,
    individuals: Vec<IndividualRow>,
    /// The id of each variant that has a gene, with that gene's name and id.
    genes: Vec<(String, (String, Option<String>))>,
    /// The id of each variant and related concept, with its other spellings in lower case.
    spellings: Vec<(String, BTreeSet<String>)>,
}

impl Paper {
    /// Packs a document with whatever annotations it has.
    pub fn new(document: &Document) -> Self {
        let mut content = Vec::from(r#"{"record":"#);
        OutputFormat::Jsonl.write(document, &mut content);
        content.extend(br#","exports":"#);
        serde_json::to_writer(&mut content, &build_individual_exports(document))
            .expect("the exports have only strings");
        content.push(b'}');

        let offsets = CodePoints::new(document.text());
        let compact_text: String = document.text().split_whitespace().collect();
        let key_genes = document.key_genes().iter().take(KEY_GENE_COUNT);
        let entry = Entry {
            id: document.id().to_owned(),
            database_id: select_database_id(document),
            fingerprint: compute_fingerprint(document.text()),
            digest: compute_fingerprint(&compact_text),
            storage_tag: compute_fingerprint(&[STORAGE_TAG_PREFIX, &compact_text].concat()),
            compact_length: compact_text.chars().count(),
            is_curated: !document.curation().is_empty(),
            title: format_title(document),
            key_genes: key_genes.map(|gene| gene.name.clone()).collect(),
            relations: build_relation_rows(document, &offsets),
            variants: build_variant_rows(document, &offsets),
            individuals: build_individual_rows(document, &offsets),
            genes: list_variant_genes(document),
            spellings: list_spellings(document),
        };
        Self {
            entry,
            content: pack_bytes(&content),
            mention_types: document
                .mentions()
                .iter()
                .map(|mention| mention.label.clone())
                .collect(),
            key: RecordKey::new(document),
        }
    }
}

fn select_database_id(document: &Document) -> Option<String> {
    let ids = document.paper_ids();
    (document.presumed_pmid().map(|pmid| pmid.to_string()))
        .or_else(|| ids.pmcid.map(|pmcid| format!("PMC{pmcid}")))
        .or_else(|| ids.doi.clone())
        .or_else(|| (document.id_type() == IdType::Inferred).then(|| document.id().to_owned()))
}

fn list_variant_genes(document: &Document) -> Vec<(String, (String, Option<String>))> {
    let find_gene = |Concept { argument, mentions }: &Concept| {
        let gene = mentions.iter().find_map(|&index| {
            let details = document.mentions()[index].variant.as_ref()?;
            Some((details.gene_name.clone()?, details.gene.clone()))
        });
        Some((argument.id.clone(), gene?))
    };
    document.concepts().iter().filter_map(find_gene).collect()
}

fn list_spellings(document: &Document) -> Vec<(String, BTreeSet<String>)> {
    let rejected = document.rejected_relations().unwrap_or_default();
    let relations = document.relations().iter().chain(rejected);
    let related_ids = BTreeSet::from_iter(
        relations.flat_map(|relation| [&relation.subject.id, &relation.object.id]),
    );
    let is_listed = |Concept { argument, .. }: &&Concept| {
        related_ids.contains(&argument.id) || Kind::of(&argument.label) == Some(Kind::Variant)
    };
    let collect_spellings = |Concept { argument, mentions }: &Concept| {
        let mentions = mentions.iter().map(|&index| &document.mentions()[index]);
        let forms = mentions.flat_map(|mention| {
            let hgvs = mention.variant.as_ref().and_then(|details| details.hgvs.as_deref());
            hgvs.into_iter().chain([&document.text()[mention.span]]).map(str::to_lowercase)
        });
        let name = argument.name.to_lowercase();
        let spellings = BTreeSet::from_iter(forms.filter(|form| !name.contains(form)));
        (!spellings.is_empty()).then(|| (argument.id.clone(), spellings))
    };
    document.concepts().iter().filter(is_listed).filter_map(collect_spellings).collect()
}
