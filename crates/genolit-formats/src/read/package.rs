//! Opens a zip file, which is an archive or the container of an office document.

use std::io::{self, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use super::input::{Input, SeekableStream};
use super::xml::RawElement;
use crate::error::ReadError;
use crate::format::InputFormat;
use crate::limits::{MAX_PACKAGE_BYTES, MAX_RECORD_BYTES};

pub(super) const WORD_PART: &str = "word/document.xml";
/// Word for the web names the main part so.
pub(super) const ONLINE_WORD_PART: &str = "word/document2.xml";
pub(super) const EXCEL_PART: &str = "xl/workbook.xml";
const ODS_MEDIA_TYPE: &[u8] = b"application/vnd.oasis.opendocument.spreadsheet";
/// A part that identifies an unsupported document, with its name and advice on converting it.
const UNSUPPORTED_PARTS: [(&str, &str, &str); 4] = [
    ("xl/workbook.bin", "a binary Excel workbook", "save it as .xlsx"),
    ("ppt/presentation.xml", "a PowerPoint file", "save it as PDF"),
    ("META-INF/container.xml", "an EPUB book", "get the paper's XML, HTML or PDF"),
    ("META-INF/manifest.xml", "an OpenDocument file other than a spreadsheet", "save it as .docx"),
];

pub(crate) struct Package {
    archive: ZipArchive<SeekableStream>,
    names: Vec<String>,
}

impl Package {
    pub(crate) fn open(input: &mut Input) -> Result<Self, ReadError> {
        let mut archive = ZipArchive::new(input.read_seekable()?).map_err(convert_error)?;
        // Entries that share their data could unpack to any size. A corrupt header fails later.
        if archive.has_overlapping_entries().unwrap_or(false) {
            return Err(convert_error(ZipError::InvalidArchive("its entries overlap".into())));
        }
        let names =
            archive.file_names().map(|name| name.unwrap_or_default().into_owned()).collect();
        Ok(Self { archive, names })
    }

    pub(crate) fn names(&self) -> &[String] {
        &self.names
    }

    pub(super) fn find_part(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|candidate| candidate.eq_ignore_ascii_case(name))
    }

    pub(crate) fn detect_format(&mut self) -> Result<InputFormat, ReadError> {
        let media_type = self.find_part("mimetype").map(|index| self.read_entry(index));
        let is_ods = matches!(media_type, Some(Ok(Some(name))) if name.starts_with(ODS_MEDIA_TYPE));
        let has_part = |name| self.find_part(name).is_some();
        if is_ods || has_part(EXCEL_PART) {
            return Ok(InputFormat::Spreadsheet);
        }
        if has_part(WORD_PART) || has_part(ONLINE_WORD_PART) {
            return Ok(InputFormat::Docx);
        }
        match UNSUPPORTED_PARTS.into_iter().find(|(part, ..)| has_part(part)) {
            Some((_, format, advice)) => Err(ReadError::Unsupported { format, advice }),
            None => Ok(InputFormat::Zip),
        }
    }

    /// Unpacks the entry at `index`, or returns `None` if it exceeds [`MAX_RECORD_BYTES`].
    pub(crate) fn read_entry(&mut self, index: usize) -> Result<Option<Vec<u8>>, ReadError> {
        let entry = self.archive.by_index(index).map_err(convert_error)?;
        if entry.size() > MAX_RECORD_BYTES as u64 {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        let result = entry.take(MAX_RECORD_BYTES as u64 + 1).read_to_end(&mut bytes);
        result.map_err(|error| convert_error(error.into()))?;
        Ok((bytes.len() <= MAX_RECORD_BYTES).then_some(bytes))
    }

    /// Unpacks the XML part called `name`, if there is one.
    pub(super) fn read_part(&mut self, name: &str) -> Result<Option<RawElement>, ReadError> {
        let Some(index) = self.find_part(name) else { return Ok(None) };
        let error = ReadError::report_size_limit("the document's unpacked XML", MAX_RECORD_BYTES);
        Ok(Some(RawElement { bytes: self.read_entry(index)?.ok_or(error)?, line: 1 }))
    }

    /// Fails if the entries unpack to more than [`MAX_PACKAGE_BYTES`], whatever size they declare.
    pub(crate) fn check_unpacked_size(&mut self) -> Result<(), ReadError> {
        let mut capacity = MAX_PACKAGE_BYTES as u64;
        for index in 0..self.names.len() {
            // An entry that cannot be unpacked is reported if it is read.
            let Ok(entry) = self.archive.by_index(index) else { continue };
            let mut entry = entry.take(capacity);
            _ = io::copy(&mut entry, &mut io::sink());
            capacity = entry.limit();
            if capacity == 0 {
                return Err(ReadError::report_size_limit("the unpacked file", MAX_PACKAGE_BYTES));
            }
        }
        Ok(())
    }

    pub(super) fn into_stream(self) -> SeekableStream {
        self.archive.into_inner()
    }
}

fn convert_error(error: ZipError) -> ReadError {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            ReadError::Unsupported { format: "an encrypted file", advice: "unpack it first" }
        }
        error => ReadError::report_corrupt("zip, Word or spreadsheet file", error),
    }
}
