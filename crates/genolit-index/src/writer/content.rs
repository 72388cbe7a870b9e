//! Inserts and deletes the rows of one paper.

use std::collections::BTreeMap;

use genolit_rank::Association;
use rusqlite::{Connection, OptionalExtension, params};
use rustc_hash::FxHashMap;

use crate::database::encode_list;
use crate::record::ConceptKey;
use crate::{Error, IndexRecord};

const MAX_CACHED_CONCEPTS: usize = 100_000;
const MAX_PENDING_TEXT_BYTES: usize = 1 << 20;

/// Buffers for the open transaction. After a rollback they are invalid.
#[derive(Debug, Default)]
pub(super) struct ContentWriter {
    concept_ids: FxHashMap<ConceptKey, i64>,
    /// FTS5 writes a segment whenever a row id decreases, so its changes are sorted first.
    pending_texts: BTreeMap<i64, TextChange>,
    pending_text_bytes: usize,
}

#[derive(Debug, Default)]
struct TextChange {
    deletes_row: bool,
    inserted_text: Option<String>,
}

impl ContentWriter {
    /// Inserts `record` under `paper_id`, or under a new one, which it returns.
    pub fn insert_paper(
        &mut self,
        connection: &Connection,
        paper_id: Option<i64>,
        id_number: i64,
        status: &str,
        record: IndexRecord,
    ) -> Result<i64, Error> {
        let mut insert = connection
            .prepare_cached("INSERT INTO papers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
        let paper_id = insert.insert(params![
            paper_id,
            record.source_id,
            id_number,
            status,
            record.key.pmid(),
            record.paper_ids.pmcid,
            record.paper_ids.doi,
            record.title,
            record.key.to_bytes(),
            record.result_digest,
            record.input_digest,
        ])?;
        let mut insert = connection.prepare_cached("INSERT INTO results VALUES (?, ?)")?;
        insert.execute(params![paper_id, record.zlib_json])?;

        let mut insert =
            connection.prepare_cached("INSERT INTO mentions VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?;
        for (concept, posting) in record.postings {
            insert.execute(params![
                self.intern_concept(connection, concept, &posting.name)?,
                paper_id,
                posting.mention_count,
                posting.negated_count,
                posting.ortholog_count,
                posting.in_title,
                posting.in_association,
                encode_list(&posting.occurrences),
            ])?;
        }
        for association in &record.associations {
            insert_association(connection, paper_id, association)?;
        }

        self.pending_text_bytes += record.text.len();
        self.pending_texts.entry(paper_id).or_default().inserted_text = Some(record.text);
        if self.pending_text_bytes >= MAX_PENDING_TEXT_BYTES {
            self.flush_texts(connection)?;
        }
        Ok(paper_id)
    }

    /// Deletes all rows of a paper except its aliases.
    pub fn delete_paper(&mut self, connection: &Connection, paper_id: i64) -> Result<(), Error> {
        for sql in [
            "DELETE FROM papers WHERE paper_id = ?",
            "DELETE FROM results WHERE paper_id = ?",
            "DELETE FROM mentions WHERE paper_id = ?",
            "DELETE FROM associations WHERE paper_id = ?",
        ] {
            connection.prepare_cached(sql)?.execute([paper_id])?;
        }
        self.pending_texts.insert(paper_id, TextChange { deletes_row: true, inserted_text: None });
        Ok(())
    }

    pub fn flush_texts(&mut self, connection: &Connection) -> Result<(), Error> {
        let mut delete = connection.prepare_cached("DELETE FROM paper_text WHERE rowid = ?")?;
        let mut insert =
            connection.prepare_cached("INSERT INTO paper_text (rowid, text) VALUES (?, ?)")?;
        let changes = std::mem::take(&mut self.pending_texts);
        self.pending_text_bytes = 0;
        for (paper_id, _) in changes.iter().filter(|(_, change)| change.deletes_row) {
            delete.execute([paper_id])?;
        }
        for (paper_id, change) in changes {
            if let Some(text) = change.inserted_text {
                insert.execute(params![paper_id, text])?;
            }
        }
        Ok(())
    }

    /// Returns the `concept_id` of `concept`, which is inserted with `name` if it is new.
    fn intern_concept(
        &mut self,
        connection: &Connection,
        concept: ConceptKey,
        name: &str,
    ) -> Result<i64, Error> {
        if let Some(&concept_id) = self.concept_ids.get(&concept) {
            return Ok(concept_id);
        }
        let ConceptKey { id, concept_type } = &concept;
        let mut select = connection
            .prepare_cached("SELECT concept_id FROM concepts WHERE id = ? AND type = ?")?;
        let concept_id = match select.query_row([id, concept_type], |row| row.get(0)).optional()? {
            Some(concept_id) => concept_id,
            None => connection
                .prepare_cached("INSERT INTO concepts VALUES (NULL, ?, ?, ?)")?
                .insert(params![id, concept_type, name])?,
        };
        if self.concept_ids.len() >= MAX_CACHED_CONCEPTS {
            self.concept_ids.clear();
        }
        self.concept_ids.insert(concept, concept_id);
        Ok(concept_id)
    }
}

fn insert_association(
    connection: &Connection,
    paper_id: i64,
    association: &Association,
) -> Result<(), Error> {
    let sql =
        "INSERT INTO associations VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    connection.prepare_cached(sql)?.execute(params![
        paper_id,
        association.gene_id,
        association.gene_name,
        association.mentioned_gene_id,
        association.taxon,
        association.disease_id,
        association.disease_name,
        encode_list(&association.disease_equivalents),
        association.variant,
        association.assertion.name(),
        association.score,
        association.key_gene_score,
        association.is_cross_sentence,
        association.quote,
        association.attribution.map(genolit_core::Attribution::name),
        association.mechanism.map(genolit_core::Mechanism::name),
    ])?;
    Ok(())
}
