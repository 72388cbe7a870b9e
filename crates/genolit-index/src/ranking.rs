//! Reads the stored associations of a gene or a disease into a ranking.

use genolit_core::{Assertion, Attribution, Mechanism, RecordKey};
use genolit_rank::{Association, Focus, Literature};
use rusqlite::{Connection, Row};

use crate::database::{MECHANISM_VERSION, check_schema};
use crate::{ConceptFilter, Error};

const SELECT_COLUMNS: &str = "
    SELECT paper_id, id, status != 'current', gene_id, gene_name, mentioned_gene_id, taxon,
        disease_id, disease_name, disease_equivalents, variant, assertion, score, key_gene_score,
        is_cross_sentence, quote";
const FROM_ASSOCIATIONS: &str = "
    FROM papers CROSS JOIN associations USING (paper_id)
    WHERE paper_id IN (
        SELECT paper_id FROM mentions WHERE in_association AND concept_id IN (
            SELECT concept_id FROM concepts WHERE id IN (SELECT value FROM json_each(?1))
                AND +type IN (SELECT value FROM json_each(?2))))
    ORDER BY paper_id, association_id";

pub(crate) fn collect_literature(
    connection: &Connection,
    focus: &Focus,
    quote_count: usize,
    min_score: Option<f32>,
) -> Result<Literature, Error> {
    let mut literature = Literature::new(quote_count);
    let has_mechanism = check_schema(connection)? >= MECHANISM_VERSION;
    let later_columns = if has_mechanism { "attribution, mechanism" } else { "NULL, NULL" };
    let mut statement =
        connection.prepare(&format!("{SELECT_COLUMNS}, {later_columns} {FROM_ASSOCIATIONS}"))?;
    let mut rows = statement.query(ConceptFilter::from(focus).encode_parameters())?;
    let (mut next_row, mut associations) = (rows.next()?, Vec::new());
    while let Some(first_row) = next_row {
        let (paper_id, document_id): (i64, String) = (first_row.get(0)?, first_row.get(1)?);
        // The index has already merged the records of each paper, and the default key matches no other.
        let mut key = RecordKey::default();
        if first_row.get(2)? {
            key.mark_retracted();
        }
        associations.clear();
        while let Some(row) = next_row
            && row.get::<_, i64>(0)? == paper_id
        {
            associations.push(read_association(row)?);
            next_row = rows.next()?;
        }
        associations.retain(|association| {
            association.score.zip(min_score).is_none_or(|(score, min)| score >= min)
        });
        literature.add(focus.collect_findings(&document_id, key, &associations));
    }
    Ok(literature)
}

fn read_association(row: &Row) -> Result<Association, Error> {
    let to_error = |column| Error::Corrupt(format!("invalid value in associations.{column}"));
    let get_text = |index| Ok::<_, Error>(row.get_ref(index)?.as_str().unwrap_or_default());
    Ok(Association {
        gene_id: row.get(3)?,
        gene_name: row.get(4)?,
        mentioned_gene_id: row.get(5)?,
        taxon: row.get(6)?,
        disease_id: row.get(7)?,
        disease_name: row.get(8)?,
        disease_equivalents: serde_json::from_str(get_text(9)?)
            .map_err(|_| to_error("disease_equivalents"))?,
        variant: row.get(10)?,
        assertion: Assertion::from_name(get_text(11)?).ok_or_else(|| to_error("assertion"))?,
        attribution: Attribution::from_name(get_text(16)?),
        mechanism: Mechanism::from_name(get_text(17)?),
        score: row.get(12)?,
        key_gene_score: row.get(13)?,
        is_cross_sentence: row.get(14)?,
        quote: row.get(15)?,
    })
}
