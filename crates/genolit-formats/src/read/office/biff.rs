//! Reads the shared strings of an `.xls` workbook with their formatting runs, from its BIFF8 records.

use std::io::{Cursor, Read};

use super::runs::Segment;

const EOF_RECORD: u16 = 0x000a;
const FONT_RECORD: u16 = 0x0031;
const CONTINUE_RECORD: u16 = 0x003c;
const SHARED_STRINGS_RECORD: u16 = 0x00fc;
/// The offset in a font record of the field that is 1 for a superscript.
const ESCAPEMENT_OFFSET: usize = 8;
/// Font indices skip this number.
const UNUSED_FONT_INDEX: usize = 4;
/// The flags in a string's header.
const IS_UTF16: u8 = 0x01;
const HAS_PHONETICS: u8 = 0x04;
const HAS_RUNS: u8 = 0x08;

/// Returns the shared strings of the file in `bytes`, up to the first malformed one. Returns `None`
/// if the file has no superscript font or no table of shared strings.
pub(super) fn read_shared_strings(bytes: &[u8]) -> Option<Vec<Vec<Segment>>> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).ok()?;
    let mut stream = Vec::new();
    file.open_stream("Workbook").ok()?.take(bytes.len() as u64).read_to_end(&mut stream).ok()?;
    parse_shared_strings(&stream)
}

fn parse_shared_strings(mut stream: &[u8]) -> Option<Vec<Vec<Segment>>> {
    // Whether the font at each index is a superscript.
    let mut is_raised = Vec::new();
    let table = loop {
        match split_record(&mut stream)? {
            (EOF_RECORD, _) => return None,
            (SHARED_STRINGS_RECORD, body) => break body,
            (FONT_RECORD, body) => {
                is_raised.extend((is_raised.len() == UNUSED_FONT_INDEX).then_some(false));
                is_raised.push(body.get(ESCAPEMENT_OFFSET) == Some(&1));
            }
            _ => {}
        }
    };
    // The table starts with two 32-bit counts.
    let body = table.get(8..).filter(|_| is_raised.contains(&true))?;
    let mut reader = TableReader { body, stream };
    Some(std::iter::from_fn(|| reader.read_string(&is_raised)).collect())
}

/// Removes the first record from `stream`, and returns its type and body.
fn split_record<'a>(stream: &mut &'a [u8]) -> Option<(u16, &'a [u8])> {
    let &[type_low, type_high, length_low, length_high] = stream.split_off(..4)?.first_chunk()?;
    let body = stream.split_off(..usize::from(u16::from_le_bytes([length_low, length_high])))?;
    Some((u16::from_le_bytes([type_low, type_high]), body))
}

/// Reads the table of shared strings across its continuation records.
struct TableReader<'a> {
    /// The unread part of the current record.
    body: &'a [u8],
    /// The records after it.
    stream: &'a [u8],
}

impl TableReader<'_> {
    fn read_byte(&mut self) -> Option<u8> {
        while self.body.is_empty() {
            (_, self.body) = split_record(&mut self.stream)
                .filter(|&(record_type, _)| record_type == CONTINUE_RECORD)?;
        }
        self.body.split_off_first().copied()
    }

    fn read_u16(&mut self) -> Option<u16> {
        Some(u16::from_le_bytes([self.read_byte()?, self.read_byte()?]))
    }

    /// `is_raised` tells whether the font at each index is a superscript.
    fn read_string(&mut self, is_raised: &[bool]) -> Option<Vec<Segment>> {
        let (unit_count, flags) = (self.read_u16()?, self.read_byte()?);
        let run_count = if flags & HAS_RUNS == 0 { 0 } else { self.read_u16()? };
        let phonetics_length = match flags & HAS_PHONETICS {
            0 => 0,
            _ => u32::from(self.read_u16()?) | u32::from(self.read_u16()?) << 16,
        };
        let units = self.read_code_units(unit_count, flags)?;
        let (mut segments, mut start, mut is_superscript) = (Vec::new(), 0, false);
        for _ in 0..run_count {
            let end = usize::from(self.read_u16()?).clamp(start, units.len());
            segments.push((is_superscript, String::from_utf16_lossy(&units[start..end])));
            is_superscript = is_raised.get(usize::from(self.read_u16()?)) == Some(&true);
            start = end;
        }
        segments.push((is_superscript, String::from_utf16_lossy(&units[start..])));
        segments.retain(|(_, text)| !text.is_empty());
        (0..phonetics_length).try_for_each(|_| self.read_byte().map(drop))?;
        Some(segments)
    }

    /// Reads `count` UTF-16 code units. A continuation record among them starts with its own `flags`.
    fn read_code_units(&mut self, count: u16, mut flags: u8) -> Option<Vec<u16>> {
        let read_unit = |_| {
            if self.body.is_empty() {
                flags = self.read_byte()?;
            }
            if flags & IS_UTF16 == 0 { self.read_byte().map(u16::from) } else { self.read_u16() }
        };
        (0..count).map(read_unit).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build_stream() -> Vec<u8> {
        let build_record = |record_type: u16, body: &[u8]| {
            [&record_type.to_le_bytes()[..], &(body.len() as u16).to_le_bytes(), body].concat()
        };
        let fonts = [0, 0, 0, 0, 1].map(|escapement| build_record(FONT_RECORD, &[escapement; 10]));
        // "12β", whose last letter has font 5, has two bytes of phonetics and is followed by "x".
        let table = [
            build_record(SHARED_STRINGS_RECORD, b"\0\0\0\0\0\0\0\0\x03\0\x0c\x01\0\x02\0\0\x0012"),
            build_record(CONTINUE_RECORD, b"\x01\xb2\x03"),
            build_record(CONTINUE_RECORD, b"\x02\0\x05\0..\x01\0\0x"),
        ];
        [fonts.concat(), table.concat()].concat()
    }

    #[test]
    fn reads_a_string_across_continuation_records() {
        let expected = [vec![(false, "12".into()), (true, "β".into())], vec![(false, "x".into())]];
        assert_eq!(parse_shared_strings(&build_stream()).unwrap(), expected);
    }

    #[test]
    fn a_truncated_table_gives_no_partial_string() {
        let stream = build_stream();
        for length in 0..stream.len() {
            assert!(
                parse_shared_strings(&stream[..length]).is_none_or(|strings| strings.is_empty())
            );
        }
    }
}
