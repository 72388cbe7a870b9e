//! Interpolation search in a sorted table of hashes.

/// Each step reduces the expected error to its square root.
const STEP_COUNT: usize = 3;
/// The number of rows on each side of the estimate that are searched first.
const WINDOW_RADIUS: usize = 12;

/// Returns the row whose hash is `hash`, among `rows` in ascending order of `get_hash`.
///
/// On uniform hashes this reads about four cache lines, whatever the number of rows. On others it is
/// a binary search.
///
/// ```
/// let rows = [(1 << 20, 'a'), (1 << 63, 'b')];
/// assert_eq!(genolit_maxent::find_by_hash(&rows, 1 << 63, |row| row.0), Some(&rows[1]));
/// ```
#[inline]
pub fn find_by_hash<T>(rows: &[T], hash: u64, get_hash: impl Fn(&T) -> u64) -> Option<&T> {
    let last_index = rows.len().checked_sub(1)?;
    let scale = |hash: u64| ((u128::from(hash) * rows.len() as u128) >> u64::BITS) as usize;
    let mut index = scale(hash);
    for _ in 1..STEP_COUNT {
        index = (index + scale(hash)).saturating_sub(scale(get_hash(&rows[index]))).min(last_index);
    }
    let window = &rows[index.saturating_sub(WINDOW_RADIUS)..=last_index.min(index + WINDOW_RADIUS)];
    let is_in_window = (get_hash(window.first()?)..=get_hash(window.last()?)).contains(&hash);
    let rows = if is_in_window { window } else { rows };
    rows.binary_search_by_key(&hash, get_hash).ok().map(|index| &rows[index])
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn matches_an_ordered_set_on_uniform_and_skewed_hashes() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (len, max_hash) in [(0, u64::MAX), (1, u64::MAX), (5000, u64::MAX), (500, 2000)] {
            let set = BTreeSet::from_iter((0..len).map(|_| rng.u64(..=max_hash)));
            let rows = Vec::from_iter(set.iter().copied());
            let others = (0..500).map(|_| rng.u64(..=max_hash)).chain([0, u64::MAX]);
            for hash in rows.iter().copied().chain(others) {
                assert_eq!(find_by_hash(&rows, hash, |&row| row), set.get(&hash));
            }
        }
    }
}
