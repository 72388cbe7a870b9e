use std::path::{Path, PathBuf};

use genolit_core::{
    Document, Evidence, Kind, Link, Mention, Orthology, Passage, PassageKind, Relation, Span,
    Tokenizer, VariantDetails,
};
use genolit_index::{ConceptFilter, Hit, Index, IndexWriter, Query, TextFilter, WriteCounts};
use genolit_tokenize::BiomedicalTokenizer;
use tempfile::TempDir;

pub struct TestIndex {
    pub path: PathBuf,
    _directory: TempDir,
}

impl TestIndex {
    pub fn new() -> Self {
        let directory = TempDir::new().unwrap();
        Self { path: directory.path().join("papers.db"), _directory: directory }
    }

    pub fn from_documents(documents: &[Document]) -> Self {
        let index = Self::new();
        index.add_documents(documents);
        index
    }

    pub fn add_documents(&self, documents: &[Document]) -> WriteCounts {
        let mut writer = IndexWriter::open(&self.path).unwrap();
        documents.iter().for_each(|document| writer.add_document(document).unwrap());
        writer.finish().unwrap()
    }

    pub fn search(&self, query: &Query) -> Vec<Hit> {
        Index::open(&self.path).unwrap().search(query).unwrap().load_hits(usize::MAX).unwrap()
    }

    pub fn search_ids(&self, query: &Query) -> Vec<String> {
        self.search(query).into_iter().map(|hit| hit.document).collect()
    }
}

pub fn load_documents(path: &Path) -> Vec<Document> {
    let (mut index, query) = (Index::open(path).unwrap(), Query::default());
    let results = index.search(&query).unwrap();
    results.iter_documents().map(Result::unwrap).collect()
}

pub fn query_concept(kind: Kind, id: &str) -> Query {
    Query::default().with_concept(ConceptFilter::new(kind, id))
}

pub fn query_text(text: &str) -> Query {
    Query::default().with_text(TextFilter::parse(text).unwrap())
}

/// Creates an [annotated](annotate_document) paper.
pub fn create_paper(id: &str, title: &str, body: &str) -> Document {
    let text = format!("{title} {body}");
    let passages = vec![
        Passage::new(Span::new(0, title.len()), PassageKind::Title),
        Passage::new(Span::new(title.len() + 1, text.len()), PassageKind::Abstract),
    ];
    annotate_document(Document::with_passages(id, text, passages).unwrap())
}

/// Marks `G1` as a gene, `M1` as its mouse ortholog, `V1` as its variant, `D1` as a disease and `N1`
/// as that disease negated, and likewise for other numbers. "G1 causes D1" is a relation.
pub fn annotate_document(mut document: Document) -> Document {
    document.set_segmentation(BiomedicalTokenizer.segment(&document)).unwrap();
    let mentions =
        document.tokens().iter().filter_map(|&span| create_mention(document.text(), span));
    document.set_mentions(mentions.collect()).unwrap();
    let get_argument = |index| {
        let concept = document.concepts().iter().find(|concept| concept.mentions.contains(&index));
        concept.unwrap().argument.clone()
    };
    let relations = (1..document.mentions().len()).filter_map(|object| {
        let [left, right] = [object - 1, object].map(|index| document.mentions()[index].span);
        let evidence = vec![Evidence::new(object - 1, object)];
        let mut relation =
            Relation::new("Association", get_argument(object - 1), get_argument(object), evidence);
        relation.score = Some(if document.id().len().is_multiple_of(2) { 0.5 } else { 0.75 });
        (&document.text()[left.end..right.start] == " causes ").then_some(relation)
    });
    document.set_relations(relations.collect()).unwrap();
    document
}

fn create_mention(text: &str, span: Span) -> Option<Mention> {
    let (letter, number) = text[span].split_at_checked(1)?;
    let number: u32 = number.parse().ok()?;
    let (kind, id) = match letter {
        "G" => (Kind::Gene, format!("NCBIGene:{number}")),
        "M" => (Kind::Gene, format!("NCBIGene:10{number}")),
        "V" => (Kind::Variant, format!("dbSNP:rs{number}")),
        "D" | "N" => (Kind::Disease, format!("MESH:D{number}")),
        _ => return None,
    };
    let (mut mention, mut link) = (Mention::new(span, kind), Link::new(id));
    let (gene_id, gene_name) = (Some(format!("NCBIGene:{number}")), Some(format!("G{number}")));
    match letter {
        "M" => {
            let taxon = "NCBITaxon:10090".to_owned();
            link.orthology =
                Some(Box::new(Orthology { taxon, human_id: gene_id, human_name: gene_name }));
        }
        "V" => {
            let mut details = VariantDetails::default();
            (details.gene, details.gene_name) = (gene_id, gene_name);
            details.hgvs = Some(format!("c.{number}A>G"));
            mention.variant = Some(Box::new(details));
        }
        "D" | "N" => {
            link.equivalents.push(format!("MONDO:{number}"));
            mention.negated = Some(letter == "N");
        }
        _ => {}
    }
    mention.links.push(link);
    Some(mention)
}
