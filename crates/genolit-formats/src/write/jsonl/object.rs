//! Writes a JSON object field by field.
//!
//! Output consists mostly of short fields, and a general serializer would scan every key for
//! characters to escape. Here keys, and strings that need no escaping, are copied directly.

use serde::Serialize;

use crate::common::text::contains_byte;

/// Writes the fields of one JSON object.
pub(crate) struct ObjectWriter<'a> {
    out: &'a mut Vec<u8>,
    is_empty: bool,
}

/// Appends an object, whose fields are written by `fill`.
pub(crate) fn write_object(out: &mut Vec<u8>, fill: impl FnOnce(&mut ObjectWriter)) {
    out.push(b'{');
    fill(&mut ObjectWriter { out, is_empty: true });
    out.push(b'}');
}

impl ObjectWriter<'_> {
    /// Writes a string field, unless `text` is `None`.
    #[inline]
    pub(crate) fn write_string<'t>(&mut self, key: &'static str, text: impl Into<Option<&'t str>>) {
        if let Some(text) = text.into() {
            append_string(self.write_key(key), text);
        }
    }

    /// Writes a number, boolean or array field, unless `value` is `None`.
    #[inline]
    pub(crate) fn write_value(&mut self, key: &'static str, value: Option<impl Serialize>) {
        if let Some(value) = value {
            serialize_value(self.write_key(key), &value);
        }
    }

    #[inline]
    pub(crate) fn write_object(&mut self, key: &'static str, fill: impl FnOnce(&mut ObjectWriter)) {
        write_object(self.write_key(key), fill);
    }

    pub(crate) fn write_strings<'t>(
        &mut self,
        key: &'static str,
        texts: impl Iterator<Item = &'t str>,
    ) {
        write_array(self.write_key(key), texts, append_string);
    }

    /// Writes an array field with one object per item.
    pub(crate) fn write_objects<T>(
        &mut self,
        key: &'static str,
        items: &[T],
        fill: impl Fn(&mut ObjectWriter, &T),
    ) {
        write_array(self.write_key(key), items.iter(), |out, item| {
            write_object(out, |fields| fill(fields, item))
        });
    }

    /// Inlined, so that the length of the key is a constant.
    #[inline(always)]
    fn write_key(&mut self, key: &'static str) -> &mut Vec<u8> {
        if !std::mem::take(&mut self.is_empty) {
            self.out.push(b',');
        }
        self.out.push(b'"');
        self.out.extend_from_slice(key.as_bytes());
        self.out.extend_from_slice(b"\":");
        self.out
    }
}

fn write_array<T>(
    out: &mut Vec<u8>,
    items: impl Iterator<Item = T>,
    write: impl Fn(&mut Vec<u8>, T),
) {
    out.push(b'[');
    for (index, item) in items.enumerate() {
        if index > 0 {
            out.push(b',');
        }
        write(out, item);
    }
    out.push(b']');
}

fn append_string(out: &mut Vec<u8>, text: &str) {
    if contains_byte(text, |byte| (byte < b' ') | (byte == b'"') | (byte == b'\\')) {
        return serialize_value(out, &text);
    }
    out.push(b'"');
    out.extend_from_slice(text.as_bytes());
    out.push(b'"');
}

fn serialize_value(out: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(out, value).expect("writing to memory cannot fail");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_are_written_as_serde_json_writes_them() {
        for character in ('\0'..='ÿ').chain(['\u{2028}', '😀']) {
            let (text, mut out) = (format!("a{character}"), Vec::new());
            append_string(&mut out, &text);
            assert_eq!(out, serde_json::to_vec(&text).unwrap());
        }
    }
}
