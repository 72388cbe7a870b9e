//! Encodes a document as the rows that an index stores, and decodes its stored result.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};

use flate2::bufread::ZlibDecoder;
use flate2::{Compress, Compression, FlushCompress, Status};
use genolit_core::{Document, Kind, PaperIds, PassageKind, RecordKey};
use genolit_formats::{
    InputFormat, MAX_RESULT_BYTES, OutputFormat, ReadOptions, Reader, format_title,
};
use genolit_rank::{Association, Tie};
use twox_hash::XxHash64;

use crate::Error;
use crate::terms::{Occurrence, list_terms};

const COMPRESSION_LEVEL: u32 = 2;
/// Scores are rounded as in JSON results, so that papers and their saved results rank alike.
const SCORE_SCALE: f32 = 10_000.0;

/// In a stored result this key follows the text, the passages and the sentences. Within a JSON
/// string its quotes would be escaped.
const MENTIONS_KEY: &[u8] = b",\"mentions\":[";
const DECOMPRESSION_CHUNK_BYTES: u64 = 1024;

thread_local! {
    /// Allocating a compressor takes as long as compressing an abstract's result.
    static COMPRESSOR: RefCell<Compress> =
        RefCell::new(Compress::new(Compression::new(COMPRESSION_LEVEL), true));
}

/// Identifies a paper before annotation, together with the configuration that annotates it. A
/// paper that an index holds under an equal digest need not be annotated again.
#[derive(Clone, Copy, Debug)]
pub struct InputDigest {
    pub(crate) key: RecordKey,
    pub(crate) value: i64,
}

impl InputDigest {
    /// Digests the unannotated `document`. `configuration` must differ whenever the program, a
    /// model or an option does.
    pub fn new(document: &Document, configuration: u64) -> Self {
        let value = XxHash64::oneshot(configuration, &encode_json(document)).cast_signed();
        Self { key: RecordKey::new(document), value }
    }
}

/// A paper or a deletion, encoded for [`IndexWriter::add_record`](crate::IndexWriter::add_record).
#[derive(Debug)]
pub struct IndexRecord {
    pub(crate) key: RecordKey,
    pub(crate) source_id: String,
    pub(crate) paper_ids: PaperIds,
    pub(crate) title: String,
    pub(crate) text: String,
    pub(crate) zlib_json: Vec<u8>,
    pub(crate) result_digest: i64,
    pub(crate) input_digest: Option<i64>,
    pub(crate) postings: Vec<(ConceptKey, Posting)>,
    pub(crate) associations: Vec<Association>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ConceptKey {
    pub id: String,
    pub concept_type: String,
}

/// How one paper mentions one concept.
#[derive(Debug, Default)]
pub(crate) struct Posting {
    pub name: String,
    pub mention_count: u32,
    pub negated_count: u32,
    pub ortholog_count: u32,
    pub in_title: bool,
    pub in_association: bool,
    pub occurrences: Vec<Occurrence>,
}

impl IndexRecord {
    /// Encodes `document` with the annotations that it has.
    pub fn new(document: &Document) -> Self {
        let json = encode_json(document);
        let ties = Tie::all(document);
        let round = |score: f32| (score * SCORE_SCALE).round() / SCORE_SCALE;
        let mut associations = Vec::from_iter(ties.iter().map(|tie| tie.to_association(document)));
        for association in &mut associations {
            association.score = association.score.map(round);
            association.key_gene_score = association.key_gene_score.map(round);
        }
        let mut paper_ids = document.paper_ids().clone();
        if document.id_type() == genolit_core::IdType::Inferred {
            paper_ids.extend(&PaperIds::infer(document.id()));
        }
        Self {
            key: RecordKey::new(document),
            source_id: document.id().to_owned(),
            paper_ids,
            title: format_title(document),
            text: document.text().to_owned(),
            zlib_json: compress_json(&json),
            result_digest: XxHash64::oneshot(0, &json).cast_signed(),
            input_digest: None,
            postings: collect_postings(document, &ties, &associations),
            associations,
        }
    }

    /// Records the `digest` of the input from which the document was annotated.
    #[must_use]
    pub fn with_input_digest(self, digest: InputDigest) -> Self {
        Self { input_digest: Some(digest.value), ..self }
    }
}

/// Returns whether each mention of `document` is an argument in the evidence of one of `ties`.
fn mark_tie_arguments(document: &Document, ties: &[Tie]) -> Vec<bool> {
    let mut is_argument = vec![false; document.mentions().len()];
    for evidence in ties.iter().flat_map(|tie| &document.relations()[tie.index].evidence) {
        (is_argument[evidence.subject], is_argument[evidence.object]) = (true, true);
    }
    is_argument
}

fn collect_postings(
    document: &Document,
    ties: &[Tie],
    associations: &[Association],
) -> Vec<(ConceptKey, Posting)> {
    let mut postings = BTreeMap::<_, Posting>::new();
    for (mention, is_argument) in document.mentions().iter().zip(mark_tie_arguments(document, ties))
    {
        let passage = document.passage_at(mention.span);
        for term in list_terms(document, mention) {
            let posting = postings
                .entry((term.id, term.concept_type))
                .or_insert_with(|| Posting { name: term.name.into_owned(), ..Posting::default() });
            posting.mention_count += 1;
            posting.negated_count += u32::from(mention.negated == Some(true));
            posting.ortholog_count += u32::from(term.is_ortholog);
            posting.in_title |= passage.is_some_and(|passage| passage.kind == PassageKind::Title);
            posting.in_association |= is_argument;
            posting.occurrences.push(Occurrence::new(mention, is_argument, term.taxon));
        }
    }
    // A ranking finds associations through these postings, so each of their ids must have one.
    for association in associations {
        let Association { gene_id, mentioned_gene_id, gene_name, disease_id, disease_name, .. } =
            association;
        let genes = [gene_id, mentioned_gene_id].map(|id| (id, Kind::Gene, gene_name));
        let disease_type = match postings.contains_key(&(disease_id.into(), Kind::Phenotype.name()))
        {
            true => Kind::Phenotype,
            false => Kind::Disease,
        };
        let disease_ids = association.disease_equivalents.iter().chain([disease_id]);
        for (id, kind, name) in disease_ids.map(|id| (id, disease_type, disease_name)).chain(genes)
        {
            postings
                .entry((id.into(), kind.name()))
                .or_insert_with(|| Posting { name: name.clone(), ..Posting::default() })
                .in_association = true;
        }
    }
    let postings = postings.into_iter().map(|((id, concept_type), posting)| {
        (ConceptKey { id: id.into_owned(), concept_type: concept_type.to_owned() }, posting)
    });
    postings.collect()
}

fn encode_json(document: &Document) -> Vec<u8> {
    let mut json = Vec::with_capacity(8 * document.text().len());
    OutputFormat::Jsonl.write(document, &mut json);
    json
}

fn compress_json(json: &[u8]) -> Vec<u8> {
    COMPRESSOR.with_borrow_mut(|compressor| {
        compressor.reset();
        let mut output = Vec::new();
        loop {
            output.reserve(json.len() / 2 + 64);
            let input = &json[compressor.total_in() as usize..];
            let status = compressor.compress_vec(input, &mut output, FlushCompress::Finish);
            if status.expect("any bytes can be compressed") == Status::StreamEnd {
                return output;
            }
        }
    })
}

/// How much of a stored result is decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layers {
    All,
    /// The text, passages and sentences, which are about a fifth of an abstract's result.
    TextOnly,
}

/// Decodes `layers` of the stored result of the paper with `paper_id`.
pub(crate) fn decode_result(
    paper_id: i64,
    zlib_json: &[u8],
    layers: Layers,
) -> Result<Document, Error> {
    let to_error = |cause: &dyn std::fmt::Display| {
        Error::Corrupt(format!("cannot decode the result with paper_id {paper_id}: {cause}"))
    };
    let json = decompress_json(zlib_json, layers).map_err(|error| to_error(&error))?;
    let options = ReadOptions {
        format: Some(InputFormat::Jsonl),
        annotations: layers == Layers::All,
        encoding: None,
    };
    let reader =
        Reader::new("result", Cursor::new(json), options).map_err(|error| to_error(&error))?;
    let record = reader.with_saved_sentences().next().ok_or_else(|| to_error(&"it is empty"))?;
    record.map_err(|error| to_error(&error))
}

fn decompress_json(zlib_json: &[u8], layers: Layers) -> io::Result<Vec<u8>> {
    let mut json = Vec::with_capacity(4 * zlib_json.len());
    let mut decoder = ZlibDecoder::new(zlib_json).take(MAX_RESULT_BYTES as u64);
    if layers == Layers::All {
        return decoder.read_to_end(&mut json).map(|_| json);
    }
    let mut scan_start = 0;
    while decoder.by_ref().take(DECOMPRESSION_CHUNK_BYTES).read_to_end(&mut json)? > 0 {
        if let Some(offset) = memchr::memmem::find(&json[scan_start..], MENTIONS_KEY) {
            json.truncate(scan_start + offset + MENTIONS_KEY.len());
            json.extend_from_slice(b"]}");
            break;
        }
        scan_start = json.len().saturating_sub(MENTIONS_KEY.len());
    }
    Ok(json)
}
