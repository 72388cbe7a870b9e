//! Downloads records by id into one PubMed XML document.

use std::collections::HashSet;
use std::io::{Cursor, Write};

use anyhow::Result;
use genolit::formats::{InputFormat, ReadOptions, Reader};

use super::client::Client;
use crate::console::Console;

const RECORDS_PER_REQUEST: usize = 200;
const START_TAG: &str = "<PubmedArticleSet>";
const END_TAG: &str = "</PubmedArticleSet>";
const MAX_REPORTED_IDS: usize = 20;

/// Writes the records of `ids` to `output`, and returns their number. After a failure the document
/// lacks its end tag, so that any reader reports it.
pub fn download_records(
    client: &mut Client,
    ids: &[String],
    output: &mut dyn Write,
    console: &Console,
) -> Result<usize> {
    writeln!(output, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{START_TAG}")?;
    let progress = console.create_progress_bar("downloading", ids.len() as u64);
    let mut missing_ids = Vec::new();
    for batch in ids.chunks(RECORDS_PER_REQUEST) {
        let retry_ids = download_batch(client, batch, output)?;
        if !retry_ids.is_empty() {
            missing_ids.extend(download_batch(client, &retry_ids, output)?);
        }
        progress.inc(batch.len() as u64);
    }
    if !missing_ids.is_empty() {
        console.error(format_args!(
            "PubMed did not send {} of {} records, among them {}",
            missing_ids.len(),
            ids.len(),
            missing_ids[..missing_ids.len().min(MAX_REPORTED_IDS)].join(", ")
        ));
    }
    writeln!(output, "{END_TAG}")?;
    output.flush()?;
    Ok(ids.len() - missing_ids.len())
}

/// Writes the records of one request, and returns the ids that the response lacks.
fn download_batch(
    client: &mut Client,
    ids: &[String],
    output: &mut dyn Write,
) -> Result<Vec<String>> {
    let form = [("id", &*ids.join(",")), ("retmode", "xml")];
    let records = client.send_request("efetch", &form, |body| {
        let (records, _) = body.split_once(START_TAG)?.1.rsplit_once(END_TAG)?;
        Some(records.trim().to_owned())
    })?;
    writeln!(output, "{records}")?;
    let options =
        ReadOptions { format: Some(InputFormat::PubMedXml), annotations: false, encoding: None };
    let xml = Cursor::new([START_TAG, &records, END_TAG].concat());
    let documents = Reader::new("response", xml, options)?.flatten();
    let received_ids: HashSet<_> = documents.map(|document| document.id().to_owned()).collect();
    Ok(ids.iter().filter(|&id| !received_ids.contains(id)).cloned().collect())
}
