//! Adds records to an index, in transactions of bounded size and duration.

mod content;
mod identity;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use genolit_core::{Document, PaperAlias, PaperStatus};
use rusqlite::{Connection, params};

use self::content::ContentWriter;
use self::identity::StoredPaper;
use crate::database::{self, decode_alias, encode_alias, encode_status};
use crate::index::contains_input;
use crate::record::{Layers, decode_result};
use crate::{Error, Index, IndexRecord, InputDigest};

/// Transactions double in size from this many records, so that readers see the first papers early.
const FIRST_TRANSACTION_RECORDS: usize = 128;
const MAX_TRANSACTION_RECORDS: usize = 16_384;
const MAX_TRANSACTION_DURATION: Duration = Duration::from_secs(10);

/// What became of the records that a writer was given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct WriteCounts {
    /// Records of papers that the index did not have.
    pub added: usize,
    /// Records that replaced another record of their paper.
    pub updated: usize,
    /// Records that the index already had, or of whose paper it had a higher version.
    pub unchanged: usize,
    /// Deletion records.
    pub deletions: usize,
}

/// Writes to an index. Readers may query the index meanwhile.
///
/// It commits from time to time. An error, or dropping it without [`Self::finish`], rolls back the
/// records since the last commit.
#[derive(Debug)]
pub struct IndexWriter {
    path: PathBuf,
    connection: Connection,
    content: ContentWriter,
    counts: WriteCounts,
    committed_counts: WriteCounts,
    /// The change in the number of papers during the open transaction.
    paper_count_change: i64,
    transaction_start: Instant,
    transaction_record_count: usize,
    transaction_capacity: usize,
}

impl IndexWriter {
    /// Opens the index at `path`, or creates it. Any other non-empty file is an error.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self {
            path: std::path::absolute(&path)?,
            connection: database::open_for_writing(path.as_ref())?,
            content: ContentWriter::default(),
            counts: WriteCounts::default(),
            committed_counts: WriteCounts::default(),
            paper_count_change: 0,
            transaction_start: Instant::now(),
            transaction_record_count: 0,
            transaction_capacity: FIRST_TRANSACTION_RECORDS,
        })
    }

    /// Opens a reader of the committed papers.
    pub fn open_reader(&self) -> Result<Index, Error> {
        Index::open(&self.path)
    }

    /// Adds an annotated paper or a deletion.
    pub fn add_document(&mut self, document: &Document) -> Result<(), Error> {
        self.add_record(IndexRecord::new(document))
    }

    /// Adds an encoded paper or deletion. [`genolit_core::PaperIndex`] has the rule for records of
    /// one paper, which holds across runs too.
    pub fn add_record(&mut self, record: IndexRecord) -> Result<(), Error> {
        self.run_in_transaction(|writer| writer.insert_record(record, &[]))
    }

    /// Counts the input with this `digest` as unchanged and returns true, if the index holds its
    /// result. Otherwise the caller must annotate and add it.
    pub fn skip_input(&mut self, digest: InputDigest) -> Result<bool, Error> {
        let is_indexed = contains_input(&self.connection, digest)?;
        self.counts.unchanged += usize::from(is_indexed);
        Ok(is_indexed)
    }

    /// Adds all papers, deletions and retractions of `source`, as if its input followed the
    /// records so far.
    pub fn merge_index(&mut self, source: &Index) -> Result<(), Error> {
        let snapshot = source.connection.unchecked_transaction()?;
        let mut withdrawals = snapshot.prepare("SELECT alias, status FROM withdrawals")?;
        for row in withdrawals.query_map([], |row| <(i64, String)>::try_from(row))? {
            let (alias, status) = row?;
            self.run_in_transaction(|writer| {
                identity::withdraw_alias(&writer.connection, alias, &status)
            })?;
        }
        let mut aliases = snapshot.prepare("SELECT alias FROM aliases WHERE paper_id = ?")?;
        let mut papers = snapshot.prepare(
            "SELECT paper_id, record_key, input_digest, zlib_json
             FROM papers JOIN results USING (paper_id) ORDER BY paper_id",
        )?;
        for row in
            papers.query_map([], |row| <(i64, Vec<u8>, Option<i64>, Vec<u8>)>::try_from(row))?
        {
            let (paper_id, key, input_digest, zlib_json) = row?;
            let record = IndexRecord {
                key: identity::decode_key(paper_id, &key)?,
                input_digest,
                ..IndexRecord::new(&decode_result(paper_id, &zlib_json, Layers::All)?)
            };
            let aliases = aliases
                .query_map([paper_id], |row| row.get(0))?
                .collect::<Result<Vec<i64>, _>>()?;
            let aliases = Vec::from_iter(aliases.into_iter().filter_map(decode_alias));
            self.run_in_transaction(|writer| writer.insert_record(record, &aliases))?;
        }
        Ok(())
    }

    /// Makes the records so far durable and visible to readers.
    pub fn commit(&mut self) -> Result<(), Error> {
        if !self.connection.is_autocommit() {
            self.commit_transaction().inspect_err(|_| self.roll_back())?;
        }
        self.committed_counts = self.counts;
        Ok(())
    }

    /// Commits and closes the index.
    pub fn finish(mut self) -> Result<WriteCounts, Error> {
        self.commit()?;
        database::close_after_writing(self.connection)?;
        Ok(self.counts)
    }

    fn run_in_transaction(
        &mut self,
        write: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if self.connection.is_autocommit() {
            self.connection.execute_batch("BEGIN IMMEDIATE")?;
            (self.transaction_start, self.transaction_record_count) = (Instant::now(), 0);
        }
        write(self).inspect_err(|_| self.roll_back())?;
        self.transaction_record_count += 1;
        if self.transaction_record_count >= self.transaction_capacity
            || self.transaction_start.elapsed() >= MAX_TRANSACTION_DURATION
        {
            self.transaction_capacity = MAX_TRANSACTION_RECORDS.min(2 * self.transaction_capacity);
            self.commit()?;
        }
        Ok(())
    }

    fn commit_transaction(&mut self) -> Result<(), Error> {
        self.content.flush_texts(&self.connection)?;
        let change = std::mem::take(&mut self.paper_count_change);
        self.connection.execute("UPDATE totals SET paper_count = paper_count + ?", [change])?;
        Ok(self.connection.execute_batch("COMMIT")?)
    }

    fn roll_back(&mut self) {
        // This fails if SQLite has already rolled back, as it may when the disk is full.
        let _ = self.connection.execute_batch("ROLLBACK");
        self.content = ContentWriter::default();
        (self.counts, self.paper_count_change) = (self.committed_counts, 0);
    }

    /// Inserts `record`, which also has the `other_aliases` of the records that it replaced.
    fn insert_record(
        &mut self,
        record: IndexRecord,
        other_aliases: &[PaperAlias],
    ) -> Result<(), Error> {
        let connection = &self.connection;
        if record.key.is_deletion() {
            self.counts.deletions += 1;
            let status = encode_status(PaperStatus::Deleted);
            return (record.key.aliases()).try_for_each(|alias| {
                identity::withdraw_alias(connection, encode_alias(alias), status)
            });
        }
        identity::register_retraction(connection, &record.key)?;
        let aliases = Vec::from_iter(record.key.aliases().chain(other_aliases.iter().copied()));
        let identity::Resolution { key, matches, preferred_index } =
            identity::resolve_record(connection, record.key, &aliases)?;
        let status = encode_status(identity::compute_status(connection, &key)?);
        let identical_index =
            matches.iter().position(|paper| paper.result_digest == record.result_digest);

        // The paper keeps the row of a stored record that represents it, or else its first row.
        let kept = preferred_index.or(identical_index).map(|index| &matches[index]);
        let first_id = matches.iter().map(|paper| paper.paper_id).min();
        let target_id = kept.map(|paper| paper.paper_id).or(first_id);
        for paper in
            matches.iter().filter(|paper| kept.is_none_or(|kept| kept.paper_id != paper.paper_id))
        {
            self.content.delete_paper(connection, paper.paper_id)?;
            let sql = "UPDATE aliases SET paper_id = ? WHERE paper_id = ?";
            connection.prepare_cached(sql)?.execute(params![target_id, paper.paper_id])?;
            self.paper_count_change -= 1;
        }
        let paper_id = if let Some(paper) = kept {
            self.counts.unchanged += 1;
            let input_digest = record.input_digest.filter(|_| preferred_index.is_none());
            connection
                .prepare_cached(
                    "UPDATE papers SET record_key = ?, status = ?, pmid = ?,
                     input_digest = coalesce(?, input_digest) WHERE paper_id = ?",
                )?
                .execute(params![
                    key.to_bytes(),
                    status,
                    key.pmid(),
                    input_digest,
                    paper.paper_id
                ])?;
            paper.paper_id
        } else {
            *if matches.is_empty() { &mut self.counts.added } else { &mut self.counts.updated } +=
                1;
            self.paper_count_change += 1;
            let id_number = select_id_number(connection, &record.source_id, &matches)?;
            let record = IndexRecord { key, ..record };
            self.content.insert_paper(connection, target_id, id_number, status, record)?
        };
        identity::register_aliases(connection, paper_id, &aliases)
    }
}

/// Returns the number that distinguishes a paper from others with its `source_id`: that of a
/// `replaced` record, or else the next free one.
fn select_id_number(
    connection: &Connection,
    source_id: &str,
    replaced: &[StoredPaper],
) -> Result<i64, Error> {
    if let Some(paper) = replaced.iter().find(|paper| paper.source_id == source_id) {
        return Ok(paper.id_number);
    }
    let sql = "SELECT coalesce(max(id_number), 0) + 1 FROM papers WHERE source_id = ?";
    Ok(connection.prepare_cached(sql)?.query_row([source_id], |row| row.get(0))?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Query, TextFilter};

    #[test]
    fn full_disk_keeps_the_last_commit_and_the_writer_recovers() {
        let directory = tempfile::tempdir().unwrap();
        let mut writer = IndexWriter::open(directory.path().join("papers.db")).unwrap();
        let add_documents = |writer: &mut IndexWriter| {
            (1..=1000).try_for_each(|number| {
                writer.add_document(&Document::new(number.to_string(), format!("Sample {number}.")))
            })
        };
        let count_papers = |writer: &IndexWriter| {
            let mut index = writer.open_reader().unwrap();
            let query = Query::default().with_text(TextFilter::parse("sample").unwrap());
            (index.count_papers().unwrap(), index.search(&query).unwrap().len())
        };

        writer.connection.pragma_update(None, "max_page_count", 50).unwrap();
        assert!(matches!(add_documents(&mut writer), Err(Error::DiskFull)));
        let committed_count = writer.counts.added;
        assert!(committed_count >= FIRST_TRANSACTION_RECORDS);
        assert_eq!(count_papers(&writer), (committed_count, committed_count));

        writer.connection.pragma_update(None, "max_page_count", 10_000).unwrap();
        add_documents(&mut writer).unwrap();
        writer.commit().unwrap();
        assert_eq!(count_papers(&writer), (1000, 1000));
        assert_eq!(writer.finish().unwrap().added, 1000);
    }
}
