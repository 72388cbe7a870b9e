//! Finds the weight rows of many features at once.

use prefetch_index::prefetch_index;

use crate::buckets::BucketMap;

/// How many keys are looked up before any of their rows is used.
const RUN_LEN: usize = 128;
const CACHE_LINE_BYTES: usize = 64;

/// Numbers a fixed list of well-mixed hashes, such as [`Feature::bits`](crate::Feature::bits).
///
/// Only part of each hash is kept, so about one absent key in a billion is taken for another.
///
/// ```
/// use genolit_maxent::{Directory, Feature};
///
/// let [gene, cell, mouse] = ["gene", "cell", "mouse"].map(|word| Feature::new(word).bits());
/// let directory = Directory::new([gene, cell].into_iter());
/// assert_eq!([cell, mouse].map(|key| directory.get(key)), [Some(1), None]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Directory(BucketMap<u32>);

impl Directory {
    /// Each key gets its position as its number. A repeated key keeps its first.
    pub fn new(keys: impl ExactSizeIterator<Item = u64>) -> Self {
        Self(BucketMap::new(keys.enumerate().map(|(index, key)| (key, index as u32))))
    }

    /// The key's number, if it has one.
    #[inline]
    pub fn get(&self, key: u64) -> Option<usize> {
        self.0.get(key).map(|&number| number as usize)
    }

    /// Calls `visit`, in order, with each item whose `key` has a number, and with that number.
    /// This is quicker than [`Self::get`] in a loop.
    #[inline(always)]
    pub fn for_each<T>(
        &self,
        items: &[T],
        key: impl Fn(&T) -> u64,
        mut visit: impl FnMut(&T, usize),
    ) {
        let visit_run = |run: &[T], hits: &[Hit]| {
            hits.iter().for_each(|hit| visit(&run[hit.item_index as usize], hit.number as usize));
        };
        self.for_each_run(items, key, &[(); 0], 0, visit_run);
    }

    /// Like [`Self::for_each`], but passes the row of that number among `rows`, which it prefetches.
    #[inline(always)]
    pub fn for_each_row<T, Row>(
        &self,
        items: &[T],
        key: impl Fn(&T) -> u64,
        rows: &[Row],
        mut visit: impl FnMut(&T, &Row),
    ) {
        self.for_each_run(items, key, rows, 1, |run, hits| {
            for hit in hits {
                visit(&run[hit.item_index as usize], &rows[hit.number as usize]);
            }
        });
    }

    /// Calls `visit` with each run of `items` and its hits, once their rows are prefetched. A row is
    /// `width` of the `cells`.
    #[inline(always)]
    pub(crate) fn for_each_run<T, Cell>(
        &self,
        items: &[T],
        key: impl Fn(&T) -> u64,
        cells: &[Cell],
        width: usize,
        mut visit: impl FnMut(&[T], &[Hit]),
    ) {
        let mut hits = [Hit::default(); RUN_LEN];
        for run in items.chunks(RUN_LEN) {
            run.iter().for_each(|item| self.0.prefetch(key(item)));
            let mut hit_count = 0;
            for (item, item_index) in run.iter().zip(0..) {
                let number = self.0.get(key(item));
                let hit = Hit { item_index, number: *number.unwrap_or(&0) };
                hits[hit_count % RUN_LEN] = hit;
                hit_count += usize::from(number.is_some());
                prefetch_row(cells, hit.number as usize * width, width);
            }
            visit(run, &hits[..hit_count]);
        }
    }
}

/// An item whose key has a number.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hit {
    pub item_index: u32,
    pub number: u32,
}

/// Prefetches both ends of a row. The processor fetches the lines between them by itself.
#[inline(always)]
fn prefetch_row<Cell>(cells: &[Cell], start: usize, width: usize) {
    if width > 0 {
        prefetch_index(cells, start);
    }
    if width > 1 || size_of::<Cell>() > CACHE_LINE_BYTES / 2 {
        prefetch_index(cells, start + width);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_search_of_the_list() {
        let mut rng = fastrand::Rng::with_seed(1);
        // Small keys all fall into the first bucket, and many repeat.
        for (len, largest) in [(0, u64::MAX), (1, u64::MAX), (2000, u64::MAX), (300, 200)] {
            let mut random = |len| (0..len).map(|_| rng.u64(..=largest)).collect::<Vec<_>>();
            let keys = random(len);
            let asked = [random(100), keys.clone(), vec![0]].concat();
            let directory = Directory::new(keys.iter().copied());

            let position = |key: &u64| keys.iter().position(|other| other == key);
            assert!(asked.iter().all(|key| directory.get(*key) == position(key)));
            let mut visited = Vec::new();
            directory.for_each(&asked, |&key| key, |_, number| visited.push(number));
            assert_eq!(visited, asked.iter().filter_map(position).collect::<Vec<_>>());
            directory.for_each_row(&asked, |&key| key, &keys, |key, row| assert_eq!(key, row));
        }
    }
}
