//! Finds the stored records of a paper, and applies deletions and retractions.
//!
//! This is [`genolit_core::PaperIndex`] with its hash maps in tables. Both take the rule for
//! records of one paper from [`RecordKey`].

use genolit_core::{PaperAlias, PaperStatus, RecordKey};
use rusqlite::{Connection, OptionalExtension, params};

use crate::Error;
use crate::database::{encode_alias, encode_status};

#[derive(Debug)]
pub(super) struct StoredPaper {
    pub paper_id: i64,
    pub source_id: String,
    pub id_number: i64,
    pub result_digest: i64,
}

/// The stored records that are the same paper as a new record.
#[derive(Debug)]
pub(super) struct Resolution {
    /// The key of the record that represents the paper, merged with the others.
    pub key: RecordKey,
    pub matches: Vec<StoredPaper>,
    /// The index in `matches` of a record that takes precedence over the new one.
    pub preferred_index: Option<usize>,
}

pub(super) fn resolve_record(
    connection: &Connection,
    record_key: RecordKey,
    aliases: &[PaperAlias],
) -> Result<Resolution, Error> {
    let mut statement = connection.prepare_cached(
        "SELECT paper_id, source_id, id_number, result_digest, record_key FROM papers WHERE paper_id =
         (SELECT paper_id FROM aliases WHERE alias = ? ORDER BY sequence_number DESC LIMIT 1)",
    )?;
    let (mut key, mut matches, mut preferred_index) = (record_key, Vec::<StoredPaper>::new(), None);
    for &alias in aliases {
        let row = statement
            .query_row([encode_alias(alias)], |row| <(_, _, _, _, Vec<u8>)>::try_from(row));
        let Some((paper_id, source_id, id_number, result_digest, key_bytes)) = row.optional()?
        else {
            continue;
        };
        let mut stored_key = decode_key(paper_id, &key_bytes)?;
        if matches.iter().any(|paper| paper.paper_id == paper_id)
            || !key.is_same_paper(&stored_key, alias)
        {
            continue;
        }
        // Among equals, the new record wins, and then the paper that was added later.
        let is_later =
            preferred_index.is_some_and(|index: usize| paper_id > matches[index].paper_id);
        let precedence = stored_key.compare_precedence(&key);
        if precedence.is_gt() || precedence.is_eq() && is_later {
            std::mem::swap(&mut key, &mut stored_key);
            preferred_index = Some(matches.len());
        }
        key.merge(&stored_key);
        matches.push(StoredPaper { paper_id, source_id, id_number, result_digest });
    }
    Ok(Resolution { key, matches, preferred_index })
}

/// Makes `paper_id` the latest paper of each of `aliases`.
pub(super) fn register_aliases(
    connection: &Connection,
    paper_id: i64,
    aliases: &[PaperAlias],
) -> Result<(), Error> {
    let mut select = connection.prepare_cached(
        "SELECT sequence_number, paper_id FROM aliases WHERE alias = ? ORDER BY sequence_number DESC LIMIT 1",
    )?;
    let mut insert = connection.prepare_cached("INSERT INTO aliases VALUES (?, ?, ?)")?;
    for alias in aliases.iter().copied().map(encode_alias) {
        let latest = select.query_row([alias], |row| <(i64, i64)>::try_from(row)).optional()?;
        if latest.is_none_or(|(_, latest_id)| latest_id != paper_id) {
            let sequence_number = latest.map_or(0, |(number, _)| number.saturating_add(1));
            insert.execute([alias, sequence_number, paper_id])?;
        }
    }
    Ok(())
}

/// If `key` is a retracted record's, retracts every paper with its PubMed id.
pub(super) fn register_retraction(connection: &Connection, key: &RecordKey) -> Result<(), Error> {
    let Some(pmid) = key.pmid().filter(|_| key.is_retracted()) else { return Ok(()) };
    withdraw_alias(
        connection,
        encode_alias(PaperAlias::Pmid(pmid)),
        encode_status(PaperStatus::Retracted),
    )
}

/// Gives `status` to the present and future papers that have `alias`.
pub(super) fn withdraw_alias(
    connection: &Connection,
    alias: i64,
    status: &str,
) -> Result<(), Error> {
    let mut insert =
        connection.prepare_cached("INSERT OR IGNORE INTO withdrawals VALUES (?, ?)")?;
    if insert.execute(params![alias, status])? == 0 {
        return Ok(());
    }
    // The alias of a PubMed id is the number itself.
    let mut select = connection.prepare_cached(
        "SELECT paper_id, record_key FROM papers WHERE paper_id IN
         (SELECT paper_id FROM aliases WHERE alias = ?1 UNION SELECT paper_id FROM papers WHERE pmid = ?1)",
    )?;
    let rows = select.query_map([alias], |row| <(i64, Vec<u8>)>::try_from(row))?;
    let mut update =
        connection.prepare_cached("UPDATE papers SET status = ? WHERE paper_id = ?")?;
    for (paper_id, key_bytes) in rows.collect::<Result<Vec<_>, _>>()? {
        let status = compute_status(connection, &decode_key(paper_id, &key_bytes)?)?;
        update.execute(params![encode_status(status), paper_id])?;
    }
    Ok(())
}

pub(super) fn compute_status(
    connection: &Connection,
    key: &RecordKey,
) -> Result<PaperStatus, Error> {
    let mut select =
        connection.prepare_cached("SELECT 1 FROM withdrawals WHERE alias = ? AND status = ?")?;
    let mut has_status =
        |alias, status| select.exists(params![encode_alias(alias), encode_status(status)]);
    let pmid_alias = key.pmid().map(PaperAlias::Pmid);
    for alias in key.aliases().chain(pmid_alias) {
        if has_status(alias, PaperStatus::Deleted)? {
            return Ok(PaperStatus::Deleted);
        }
    }
    let is_listed =
        pmid_alias.map_or(Ok(false), |alias| has_status(alias, PaperStatus::Retracted))?;
    Ok(if key.is_retracted() || is_listed { PaperStatus::Retracted } else { PaperStatus::Current })
}

pub(super) fn decode_key(paper_id: i64, bytes: &[u8]) -> Result<RecordKey, Error> {
    RecordKey::from_bytes(bytes)
        .ok_or_else(|| Error::Corrupt(format!("invalid record_key for paper_id {paper_id}")))
}
