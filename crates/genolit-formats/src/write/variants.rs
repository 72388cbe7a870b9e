//! Writes the curator's table: one row per variant and cohort, from mentions and affirmed
//! relations.

mod carriers;
mod row;
pub(crate) mod sources;

use std::io::{self, Write};
use std::sync::LazyLock;

use genolit_core::{
    Assertion, Concept, Decision, Document, Evidence, IdSource, Kind, Mention, ReferenceCheck,
    Relation, VariantDetails,
};
use rustc_hash::{FxHashMap, FxHashSet};

use self::carriers::resolve_carriers;
use self::row::RowSource;
use super::quotation::quote_mentions;
use super::spreadsheet::Dialect;
use crate::common::enum_names::format_name;

type Row<'a> = [&'a str; 30];

/// The columns of the curator's table of variants.
#[rustfmt::skip]
pub const COLUMNS: Row = [
    "paper", "gene", "variant", "location", "dna_change", "protein_change", "transcript",
    "zygosity", "origin", "significance", "cohort", "count", "age", "sex", "ethnicity", "disease",
    "phenotypes", "body_part", "characteristics", "associated_disease", "retracted", "evidence",
    "variant_id", "rs_number", "genomic", "reference", "hgvs_current", "hgnc_id", "mondo_ids",
    "hpo_ids",
];

/// The maximum length of the quoted context on each side of a mention.
const CONTEXT_BYTES: usize = 400;
/// A cell lists at most this many values.
const MAX_VALUES: usize = 50;

/// Without a byte-order mark, Excel decodes a CSV file with the system's legacy code page.
pub(super) const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(crate) fn get_header(dialect: Dialect) -> &'static str {
    static CSV: LazyLock<String> =
        LazyLock::new(|| BYTE_ORDER_MARK.to_owned() + &Dialect::Csv.format_line(COLUMNS));
    static TSV: LazyLock<String> = LazyLock::new(|| Dialect::Tsv.format_line(COLUMNS));
    if dialect == Dialect::Csv { &CSV } else { &TSV }
}

pub(crate) fn write_document(
    dialect: Dialect,
    document: &Document,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    for_each_row(document, |row, _| out.write_all(dialect.format_line(row).as_bytes()))
}

/// Returns the rows of `document` in the curator's table, with unescaped cells.
pub fn build_variant_rows(document: &Document) -> Vec<[String; COLUMNS.len()]> {
    let mut rows = Vec::new();
    let collect_row = |row: Row, _: RowSource| {
        rows.push(row.map(str::to_owned));
        Ok(())
    };
    for_each_row(document, collect_row).expect("collecting a row cannot fail");
    rows
}

/// Calls `write` once per variant and carrier cohort, or once for a variant without a cohort.
fn for_each_row(
    document: &Document,
    mut write: impl FnMut(Row, RowSource) -> io::Result<()>,
) -> io::Result<()> {
    if !document.mentions().iter().any(|mention| mention.is(Kind::Variant)) {
        return Ok(());
    }
    let concepts = ConceptIndex::new(document);
    let retracted = if document.record_status().is_retracted { "yes" } else { "" };
    let unsupported_ids = document.find_unsupported_variants();
    let is_variant = |concept: &&Concept| {
        document.mentions()[concept.mentions[0]].is(Kind::Variant)
            && !unsupported_ids.contains(concept.argument.id.as_str())
    };
    for Concept { argument, mentions } in document.concepts().iter().filter(is_variant) {
        let id = argument.id.as_str();
        let join_details =
            |detail: DetailGetter| concepts.join_details(mentions.iter().copied(), detail);
        let (gene, name) = (concepts.find_gene(id, mentions), concepts.get_name(id, mentions[0]));
        let [dna, protein] = concepts.format_changes(mentions);
        let location = join_details(|details| &details.location);
        let (transcript, significance) = (
            join_details(|details| &details.transcript),
            join_details(|details| &details.significance),
        );
        let variant_id = join_details(|details| &details.variant_id);
        let genomic = join_details(|details| &details.genomic);
        let hgvs_current = join_details(|details| &details.hgvs_current);
        let (rs_number, reference) =
            (concepts.find_rs_number(mentions[0]), concepts.summarize_checks(mentions));
        let diseases = concepts
            .find_related(id, Kind::Disease)
            .chain(concepts.find_related(id, Kind::Phenotype));
        let diseases = diseases.filter(|disease| disease.relation.label != Relation::HAS_DISEASE);
        let associated =
            join_distinct(diseases.map(|disease| concepts.expand_abbreviation(disease.mention)));

        let mut seen_ids = FxHashSet::default();
        let cohorts = concepts.find_related(id, Kind::Cohort);
        let cohorts = Vec::from_iter(cohorts.filter(|cohort| seen_ids.insert(cohort.id)));
        let resolved = resolve_carriers(&concepts, &cohorts);
        let mut carriers = Vec::from_iter(resolved.iter().map(Some));
        let hgnc_id = concepts.find_hgnc_id(mentions);
        // A count in a table refers to different individuals than the cohorts in the text.
        let mut counts = concepts
            .find_related(id, Kind::Size)
            .map(|size| concepts.get_mention(size.mention).span);
        if carriers.is_empty()
            || counts
                .any(|span| document.passage_at(span).is_some_and(|passage| passage.cell.is_some()))
        {
            carriers.push(None);
        }
        for &carrier in &carriers {
            // Zygosity and origin differ among the carriers of one variant.
            let evidence_mentions = carrier.filter(|_| carriers.len() > 1).map(|carrier| {
                let cohorts = std::iter::once(&carrier.main).chain(&carrier.aliases);
                Vec::from_iter(cohorts.flat_map(|cohort| cohort.select_evidence_mentions(document)))
            });
            let evidence_mentions = evidence_mentions.as_ref().unwrap_or(mentions);
            let zygosity = concepts
                .join_details(evidence_mentions.iter().copied(), |details| &details.zygosity);
            let origin =
                concepts.join_details(evidence_mentions.iter().copied(), |details| &details.origin);
            let source = RowSource {
                concepts: &concepts,
                variant_id: id,
                first_mention: mentions[0],
                carriers: carrier,
            };
            let [cohort, count, age, sex, ethnicity, disease, phenotypes, body_part, traits] =
                &source.describe_cohort();
            let join_ids = |related: &mut dyn Iterator<Item = RelatedConcept>, prefix| {
                let ids = related.flat_map(|related| concepts.get_mention(related.mention).ids());
                join_distinct(ids.filter(|id| id.starts_with(prefix)))
            };
            let mondo_ids = join_ids(&mut source.list_diseases(), "MONDO:");
            let hpo_ids = join_ids(&mut source.list_related(Kind::Phenotype), "HP:");
            let evidence = source.select_evidence().map(|index| concepts.get_mention(index).span);
            let evidence = quote_mentions(document, &evidence, CONTEXT_BYTES);
            #[rustfmt::skip]
            write([
                document.id(), &gene, name, &location, &dna, &protein, &transcript,
                &zygosity, &origin, &significance, cohort, count, age, sex, ethnicity, disease,
                phenotypes, body_part, traits, &associated, retracted, &evidence,
                &variant_id, rs_number, &genomic, &reference, &hgvs_current, hgnc_id, &mondo_ids,
                &hpo_ids,
            ], source)?;
        }
    }
    Ok(())
}

type DetailGetter = fn(&VariantDetails) -> &Option<String>;

/// A concept that an affirmed relation connects to the queried concept.
#[derive(Clone, Copy)]
struct RelatedConcept<'a> {
    id: &'a str,
    /// The index of its mention in the best evidence.
    mention: usize,
    is_subject: bool,
    relation: &'a Relation,
}

impl RelatedConcept<'_> {
    /// Returns the queried concept's mentions in the evidence, except those in an earlier sentence,
    /// which describe someone else: "…a homozygous c.350G>A. Her mother carried this variant."
    fn select_evidence_mentions(&self, document: &Document) -> Vec<usize> {
        let get_sentence = |mention: usize| document.sentence_at(document.mentions()[mention].span);
        let evidence_mentions =
            self.relation.evidence.iter().filter_map(|&Evidence { subject, object, .. }| {
                let (related_concept, queried) =
                    if self.is_subject { (subject, object) } else { (object, subject) };
                (get_sentence(queried) >= get_sentence(related_concept)).then_some(queried)
            });
        evidence_mentions.collect()
    }
}

struct ConceptIndex<'a> {
    document: &'a Document,
    related: FxHashMap<(&'a str, Kind), Vec<RelatedConcept<'a>>>,
    names: FxHashMap<&'a str, &'a str>,
    long_forms: FxHashMap<&'a str, &'a str>,
    /// The HGNC id of each gene id.
    hgnc_ids: FxHashMap<&'a str, &'a str>,
    /// The number of affected individuals.
    patient_count: usize,
    /// The result of [`merge_cohort_ids`].
    merged_ids: FxHashMap<&'a str, &'a str>,
}

impl<'a> ConceptIndex<'a> {
    fn new(document: &'a Document) -> Self {
        let mut related: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let merged_ids = merge_cohort_ids(document);
        for relation in
            document.relations().iter().filter(|relation| relation.assertion == Assertion::Affirmed)
        {
            let Evidence { subject, object, .. } = relation.evidence[0];
            let arguments = [(&*relation.subject.id, subject), (&*relation.object.id, object)];
            let arguments =
                arguments.map(|(id, mention)| (merged_ids.get(id).copied().unwrap_or(id), mention));
            for (argument_index, (id, mention)) in arguments.into_iter().enumerate() {
                let Some(kind) = document.mentions()[mention].kind() else { continue };
                let related_concept =
                    RelatedConcept { id, mention, is_subject: argument_index == 0, relation };
                related
                    .entry((arguments[1 - argument_index].0, kind))
                    .or_default()
                    .push(related_concept);
            }
        }
        let links = document.mentions().iter().flat_map(|mention| &mention.links);
        let hgnc_ids = links.clone().filter_map(|link| {
            Some((&*link.id, &**link.equivalents.iter().find(|id| id.starts_with("HGNC:"))?))
        });
        let hgnc_ids = hgnc_ids.collect();
        let names = links.filter_map(|link| Some((&*link.id, link.name.as_deref()?))).collect();
        let abbreviations = document.abbreviations().iter().rev();
        let long_forms = abbreviations
            .map(|abbreviation| {
                (&document.text()[abbreviation.short], &document.text()[abbreviation.long])
            })
            .collect();
        let patient_count =
            document.individuals().iter().filter(|person| person.is_affected()).count();
        Self { document, related, names, long_forms, hgnc_ids, patient_count, merged_ids }
    }

    fn get_mention(&self, index: usize) -> &'a Mention {
        &self.document.mentions()[index]
    }

    fn get_text(&self, mention: usize) -> &'a str {
        &self.document.text()[self.get_mention(mention).span]
    }

    /// Returns the mention's text, or its long form if the paper defines it as an abbreviation.
    fn expand_abbreviation(&self, mention: usize) -> &'a str {
        let text = self.get_text(mention);
        self.long_forms.get(text).unwrap_or(&text)
    }

    fn find_related(&self, id: &'a str, kind: Kind) -> impl Iterator<Item = RelatedConcept<'a>> {
        self.related.get(&(id, kind)).into_iter().flatten().copied()
    }

    /// Returns the rs number that the paper gives the variant, or else its first mention's text.
    fn get_name(&self, id: &'a str, first: usize) -> &'a str {
        let details = self.get_mention(first).variant.as_ref();
        let is_stated = details.is_none_or(|details| details.id_source != Some(IdSource::Lookup));
        id.strip_prefix("dbSNP:").filter(|_| is_stated).unwrap_or(self.get_text(first))
    }

    fn find_hgnc_id(&self, mentions: &[usize]) -> &'a str {
        let gene = mentions
            .iter()
            .find_map(|&index| self.get_mention(index).variant.as_ref()?.gene.as_deref());
        gene.and_then(|gene| self.hgnc_ids.get(gene).copied()).unwrap_or_default()
    }

    /// Returns whether the cohort `id` is one of the document's individuals.
    fn is_individual(&self, id: &str) -> bool {
        self.merged_ids.contains_key(id)
    }

    fn find_rs_number(&self, mention: usize) -> &'a str {
        self.get_mention(mention).ids().find_map(|id| id.strip_prefix("dbSNP:")).unwrap_or_default()
    }

    /// Returns the result of the reference check that most needs a curator's attention.
    fn summarize_checks(&self, mentions: &[usize]) -> String {
        use ReferenceCheck::{Match, Mismatch, Renumbered};
        let checks = mentions
            .iter()
            .filter_map(|&index| self.get_mention(index).variant.as_ref()?.reference);
        let worst = [Mismatch, Renumbered, Match]
            .into_iter()
            .find(|&expected| checks.clone().any(|check| check == expected));
        worst.and_then(format_name).unwrap_or_default()
    }

    fn join_details(&self, mentions: impl Iterator<Item = usize>, detail: DetailGetter) -> String {
        join_distinct(
            mentions
                .filter_map(|index| detail(self.get_mention(index).variant.as_ref()?).as_deref()),
        )
    }

    fn find_gene(&self, id: &'a str, mentions: &[usize]) -> String {
        let details =
            || mentions.iter().filter_map(|&index| self.get_mention(index).variant.as_deref());
        let gene = details().find_map(|details| details.gene.as_deref());
        let find_related_gene =
            || self.find_related(id, Kind::Gene).next().map(|gene| self.get_text(gene.mention));
        gene.and_then(|gene| self.names.get(gene).copied())
            .or_else(|| details().find_map(|details| details.gene_name.as_deref()))
            .or(gene)
            .or_else(find_related_gene)
            .unwrap_or_default()
            .to_owned()
    }

    /// Returns the DNA and protein changes. An unprefixed form is used only if there is no DNA
    /// form.
    fn format_changes(&self, mentions: &[usize]) -> [String; 2] {
        let details =
            || mentions.iter().filter_map(|&index| self.get_mention(index).variant.as_deref());
        let forms = || details().filter_map(|details| details.hgvs.as_deref());
        let dna = Some(join_distinct(forms().filter(|form| !form.starts_with("p."))))
            .filter(|forms| !forms.is_empty());
        let bare = details()
            .filter(|details| details.hgvs.is_none())
            .filter_map(|details| details.change.as_deref());
        [
            dna.unwrap_or_else(|| join_distinct(bare)),
            join_distinct(forms().filter(|form| form.starts_with("p."))),
        ]
    }
}

/// Maps the id of each cohort that is one of the document's individuals to the first such id.
fn merge_cohort_ids(document: &Document) -> FxHashMap<&str, &str> {
    // A reference to several people, such as "both siblings", identifies none of them.
    // That still holds after a curator has rejected one of them.
    let mut individual_by_end = FxHashMap::<usize, Option<usize>>::default();
    for entry in &document.curation().individuals {
        if entry.decision == Decision::Rejected {
            individual_by_end.extend(entry.spans.iter().map(|span| (span.end, None)));
        }
    }
    for (index, individual) in document.individuals().iter().enumerate() {
        for span in &individual.references {
            individual_by_end
                .entry(span.end)
                .and_modify(|known| *known = None)
                .or_insert(Some(index));
        }
    }
    let (mut first_ids, mut merged_ids) = (FxHashMap::default(), FxHashMap::default());
    for Concept { argument, mentions } in document.concepts() {
        let cohorts = mentions.iter().map(|&index| &document.mentions()[index]);
        let mut cohorts = cohorts.filter(|mention| mention.is(Kind::Cohort));
        if let Some(index) =
            cohorts.find_map(|mention| *individual_by_end.get(&mention.span.end)?)
        {
            merged_ids.insert(&*argument.id, *first_ids.entry(index).or_insert(&*argument.id));
        }
    }
    merged_ids
}

/// Joins the distinct values with semicolons.
fn join_distinct<'a>(values: impl Iterator<Item = &'a str>) -> String {
    let mut distinct: Vec<&str> = Vec::new();
    for value in values {
        if distinct.len() == MAX_VALUES {
            distinct.push("…");
            break;
        }
        if !distinct.iter().any(|existing| existing.eq_ignore_ascii_case(value)) {
            distinct.push(value);
        }
    }
    distinct.join("; ")
}
