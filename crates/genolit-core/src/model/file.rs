use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Blob, Format, ModelError};

const MAGIC: [u8; 8] = *b"GENOLIT\0";
const CONTAINER_VERSION: u32 = 1;
const HEADER_LEN: usize = 24;
/// Keeps a forged length from asking for more memory than any real model needs.
const DECODE_LIMIT: usize = 1 << 30;
/// The same for a small file. Bincode's limit is a constant, and cannot follow the file's size.
const SMALL_DECODE_LIMIT: usize = 1 << 25;

#[derive(Serialize, Deserialize)]
struct Header {
    magic: [u8; 8],
    container_version: u32,
    checksum: u32,
    body_len: u64,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    kind: String,
    version: u32,
    provenance: String,
    part_lens: Vec<u64>,
}

/// The container of every stored model: a bincode payload, and raw sections that are used in place.
///
/// | Bytes | Content, little-endian |
/// |---|---|
/// | 8 | `GENOLIT` and a zero byte |
/// | 4 | the container's version |
/// | 4 | CRC-32 of the body |
/// | 8 | the body's length |
/// | body | kind, format version, provenance and part lengths; the payload; the sections |
#[derive(Clone, Debug, Default)]
pub struct ModelFile {
    version: u32,
    provenance: String,
    payload: Blob,
    sections: Vec<Blob>,
}

impl ModelFile {
    /// A file to be written. Bincode does not describe itself, so any change to the payload's type
    /// needs a new [`Format::version`].
    pub fn new(payload: &impl Serialize) -> Result<Self, ModelError> {
        Ok(Self { payload: encode(payload)?.into(), ..Self::default() })
    }

    /// Appends bytes that a reader gets back without decoding or copying.
    pub fn with_section(mut self, section: impl Into<Blob>) -> Self {
        self.sections.push(section.into());
        self
    }

    /// Checks a file's length, checksum, kind and version.
    pub fn open(bytes: impl Into<Blob>, format: Format) -> Result<Self, ModelError> {
        let bytes = bytes.into();
        let (contents, contents_len): (Contents, _) = decode(checked_body(&bytes)?)?;
        if contents.kind != format.kind {
            return Err(ModelError::WrongKind { found: contents.kind, expected: format.kind });
        }
        check_version(contents.version, format.version)?;

        let mut end = HEADER_LEN + contents_len;
        let mut parts = contents.part_lens.iter().map(|&len| {
            let start = end;
            end = start.saturating_add(usize::try_from(len).unwrap_or(usize::MAX));
            bytes.slice(start..end).ok_or_else(|| invalid("a section runs past the end"))
        });
        let payload = parts.next().ok_or_else(|| invalid("it has no payload"))??;
        let sections = parts.collect::<Result<_, _>>()?;
        Ok(Self { version: contents.version, provenance: contents.provenance, payload, sections })
    }

    /// The format version that an opened file was written with.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// An opened file's note on the data and settings that it came from.
    pub fn provenance(&self) -> &str {
        &self.provenance
    }

    /// Decodes the payload.
    pub fn payload<T: DeserializeOwned>(&self) -> Result<T, ModelError> {
        match decode(&self.payload)? {
            (payload, len) if len == self.payload.len() => Ok(payload),
            _ => Err(invalid("its payload has bytes left over")),
        }
    }

    /// The raw section at this index.
    pub fn section(&self, index: usize) -> Result<Blob, ModelError> {
        self.sections.get(index).cloned().ok_or_else(|| invalid("a section is missing"))
    }

    /// The whole file.
    pub fn to_bytes(&self, format: Format, provenance: &str) -> Result<Vec<u8>, ModelError> {
        let parts = || std::iter::once(&self.payload).chain(&self.sections);
        let mut body = encode(&Contents {
            kind: format.kind.to_owned(),
            version: format.version,
            provenance: provenance.to_owned(),
            part_lens: parts().map(|part| part.len() as u64).collect(),
        })?;
        parts().for_each(|part| body.extend_from_slice(part));
        let header = encode(&Header {
            magic: MAGIC,
            container_version: CONTAINER_VERSION,
            checksum: crc32fast::hash(&body),
            body_len: body.len() as u64,
        })?;
        Ok([header, body].concat())
    }
}

fn checked_body(bytes: &Blob) -> Result<&[u8], ModelError> {
    if !bytes.iter().zip(MAGIC).all(|(&found, expected)| found == expected) {
        return Err(ModelError::NotAModel);
    }
    let truncated = |body_len: u64| ModelError::Truncated {
        found: bytes.len() as u64,
        expected: body_len.saturating_add(HEADER_LEN as u64),
    };
    let (header, body) = bytes.split_at_checked(HEADER_LEN).ok_or(truncated(0))?;
    let (header, _): (Header, _) = decode(header)?;
    check_version(header.container_version, CONTAINER_VERSION)?;
    if (body.len() as u64) < header.body_len {
        return Err(truncated(header.body_len));
    }
    if body.len() as u64 != header.body_len
        || !bytes.is_verified && crc32fast::hash(body) != header.checksum
    {
        return Err(ModelError::Damaged);
    }
    Ok(body)
}

fn check_version(found: u32, supported: u32) -> Result<(), ModelError> {
    match found {
        0 => Err(invalid("there is no version 0")),
        _ if found > supported => Err(ModelError::Newer { found, supported }),
        _ => Ok(()),
    }
}

fn config<const LIMIT: usize>() -> impl bincode::config::Config {
    bincode::config::standard().with_fixed_int_encoding().with_limit::<LIMIT>()
}

fn encode(value: &impl Serialize) -> Result<Vec<u8>, ModelError> {
    bincode::serde::encode_to_vec(value, config::<DECODE_LIMIT>()).map_err(invalid)
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, usize), ModelError> {
    let decoded = match bytes.len() <= SMALL_DECODE_LIMIT / 2 {
        true => bincode::serde::decode_from_slice(bytes, config::<SMALL_DECODE_LIMIT>()),
        false => bincode::serde::decode_from_slice(bytes, config::<DECODE_LIMIT>()),
    };
    decoded.map_err(invalid)
}

fn invalid(reason: impl ToString) -> ModelError {
    ModelError::Invalid(reason.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT: Format = Format { kind: "toy", version: 2 };

    fn toy() -> Vec<u8> {
        let file = ModelFile::new(&vec![1.5f32, -2.0]).unwrap().with_section(b"raw".to_vec());
        file.to_bytes(FORMAT, "invented").unwrap()
    }

    #[test]
    fn round_trips_without_copying_sections() {
        let bytes = Blob::from(toy());
        let file = ModelFile::open(bytes.clone(), FORMAT).unwrap();
        assert_eq!(file.payload::<Vec<f32>>().unwrap(), [1.5, -2.0]);
        assert_eq!((file.version(), file.provenance()), (2, "invented"));
        assert_eq!(&*file.section(0).unwrap(), b"raw");
        assert!(bytes.as_ptr_range().contains(&file.section(0).unwrap().as_ptr()));
        assert!(file.section(1).is_err());
    }

    #[test]
    fn every_truncation_is_named() {
        for len in 0..toy().len() {
            let opened = ModelFile::open(toy()[..len].to_vec(), FORMAT);
            assert!(matches!(opened, Err(ModelError::Truncated { .. })), "{len}: {opened:?}");
        }
    }

    #[test]
    fn every_flipped_bit_is_refused() {
        for bit in 0..toy().len() * 8 {
            let mut bytes = toy();
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert!(ModelFile::open(bytes, FORMAT).is_err(), "bit {bit}");
        }
    }

    #[test]
    fn opens_older_versions_but_not_newer_ones_or_other_kinds() {
        let open = |kind, version| ModelFile::open(toy(), Format { kind, version });
        assert!(open("toy", 3).is_ok());
        assert!(matches!(open("toy", 1), Err(ModelError::Newer { found: 2, supported: 1 })));
        assert!(matches!(open("other", 2), Err(ModelError::WrongKind { .. })));
        assert!(matches!(ModelFile::open(b"{}".to_vec(), FORMAT), Err(ModelError::NotAModel)));
    }

    #[test]
    fn a_forged_length_is_an_error() {
        let forged = ModelFile::new(&(1u64 << 40)).unwrap();
        assert!(forged.payload::<String>().is_err());
        assert!(forged.payload::<Vec<f32>>().is_err());
        // Refused before the memory is taken, and not once the bytes run out.
        let error = ModelFile::new(&(1u64 << 29)).unwrap().payload::<String>().unwrap_err();
        assert!(error.to_string().contains("LimitExceeded"), "{error}");
    }
}
