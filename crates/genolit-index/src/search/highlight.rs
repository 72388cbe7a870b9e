//! Locates the matches of a text filter. The index stores no plain text, so each paper passes
//! through an in-memory table with the same tokenizer.

use genolit_core::Span;
use rusqlite::{Connection, OptionalExtension};

use crate::Error;
use crate::query::TextFilter;

/// Precedes and follows each match.
const MARKER: &str = "\u{1}";

#[derive(Debug)]
pub(super) struct Highlighter {
    connection: Connection,
    expression: String,
}

impl Highlighter {
    pub fn new(filter: &TextFilter) -> Result<Self, Error> {
        let connection = Connection::open_in_memory()?;
        connection.execute_batch(
            "CREATE VIRTUAL TABLE paper USING fts5 (text, tokenize = 'porter unicode61 remove_diacritics 2')",
        )?;
        Ok(Self { connection, expression: filter.format_expression() })
    }

    /// Returns the spans of `text` that match, in order.
    pub fn find_spans(&self, text: &str) -> Result<Vec<Span>, Error> {
        // Dropping the transaction removes the row.
        let transaction = self.connection.unchecked_transaction()?;
        let text = text.replace(|character: char| character.is_ascii_control(), " ");
        transaction.prepare_cached("INSERT INTO paper VALUES (?)")?.execute([&text])?;
        let marked: Option<String> = transaction
            .prepare_cached("SELECT highlight(paper, 0, ?1, ?1) FROM paper WHERE paper MATCH ?2")?
            .query_row([MARKER, &self.expression], |row| row.get(0))
            .optional()?;
        let (mut spans, mut offset) = (Vec::new(), 0);
        for (index, part) in marked.unwrap_or_default().split(MARKER).enumerate() {
            if index % 2 == 1 {
                spans.push(Span::new(offset, offset + part.len()));
            }
            offset += part.len();
        }
        Ok(spans)
    }
}
