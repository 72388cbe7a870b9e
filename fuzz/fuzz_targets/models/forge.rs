//! Edits a model file so that it still passes the container's checks.

use fastrand::Rng;

const MAGIC: &[u8] = b"GENOLIT\0";
const CHECKSUM_AT: usize = 12;
const BODY_LEN_AT: usize = 16;
const HEADER_LEN: usize = 24;
/// Bincode stores a length in this many bytes.
const LEN: usize = 8;

fn len_at(file: &[u8], at: usize) -> Option<usize> {
    let len = u64::from_le_bytes(*file.get(at..)?.first_chunk()?);
    (len <= file.len() as u64).then_some(len as usize)
}

fn set_len(file: &mut [u8], at: usize, len: usize) {
    file[at..at + LEN].copy_from_slice(&(len as u64).to_le_bytes());
}

/// The kind of model that a file claims to hold.
pub fn kind(file: &[u8]) -> Option<&[u8]> {
    file.get(HEADER_LEN + LEN..)?.get(..len_at(file, HEADER_LEN)?)
}

/// Corrects the lengths and checksum of a file, and of one that is its last section.
pub fn seal(file: &mut [u8]) {
    let Some(body) = file.get_mut(HEADER_LEN..) else { return };
    if let Some(inner) = body.windows(MAGIC.len()).position(|bytes| bytes == MAGIC) {
        seal(&mut body[inner..]);
    }
    fit_payload(file);
    set_len(file, BODY_LEN_AT, file.len() - HEADER_LEN);
    let checksum = crc32fast::hash(&file[HEADER_LEN..]);
    file[CHECKSUM_AT..BODY_LEN_AT].copy_from_slice(&checksum.to_le_bytes());
}

/// Gives the payload the bytes that the sections leave over.
fn fit_payload(file: &mut [u8]) -> Option<()> {
    let provenance_at = HEADER_LEN + LEN + kind(file)?.len() + size_of::<u32>();
    let parts_at = provenance_at + LEN + len_at(file, provenance_at)?;
    let parts = len_at(file, parts_at).filter(|&parts| parts > 0)?;
    let sections = (2..=parts).map(|part| len_at(file, parts_at + part * LEN));
    let others = parts_at + (1 + parts) * LEN + sections.sum::<Option<usize>>()?;
    set_len(file, parts_at + LEN, file.len().checked_sub(others)?);
    Some(())
}

/// Makes what looks like a list shorter or longer, which changing bytes alone would hardly ever
/// do. The file is the first `size` bytes of `room`. Returns its new size.
pub fn resize_a_list(room: &mut [u8], size: usize, rng: &mut Rng) -> Option<usize> {
    let mut file = room.get(..size)?.to_vec();
    let lens = (HEADER_LEN..size).filter_map(|at| Some((at, len_at(&file, at)?)));
    let (at, len) = rng.choice(lens.filter(|&(_, len)| len > 0).collect::<Vec<_>>())?;
    let width = rng.choice([1, 2, 4, 8, rng.clone().usize(1..32)])?;
    let new_len = rng.choice([0, 1, len / 2, len - 1, len + 1, len * 2])?;

    let items = at + LEN..at + LEN + len * width;
    let resized: Vec<u8> =
        file.get(items.clone())?.iter().copied().cycle().take(new_len * width).collect();
    file.splice(items, resized);
    set_len(&mut file, at, new_len);
    room.get_mut(..file.len())?.copy_from_slice(&file);
    Some(file.len())
}
