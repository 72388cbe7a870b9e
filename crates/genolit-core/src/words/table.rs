//! Values by word, computed on first use.

use std::fmt;
use std::sync::OnceLock;

use prefetch_index::prefetch_index;

use super::id::{FREQUENT_WORD_COUNT, WordId};
use crate::Pool;

/// Rows are allocated in chunks of this many ranks, so a short text allocates few.
const CHUNK_LEN: usize = 64;
/// The number of rare words that each thread caches.
const CACHE_LEN: usize = 2048;
const CACHE_LINE_BYTES: usize = 64;

type Chunk<T> = Box<[OnceLock<T>]>;
/// A direct-mapped cache of values with the hashes of their words.
type RareWordCache<T> = Vec<Option<(u64, T)>>;

/// The values of one function of a word. A clone starts empty.
///
/// ```
/// use genolit_core::{WordId, WordTable};
///
/// let lengths = WordTable::default();
/// let length = lengths.with(|values| *values.get(WordId::new("gene"), || "gene".len()));
/// assert_eq!(length, 4);
/// ```
pub struct WordTable<T> {
    chunks: Box<[OnceLock<Chunk<T>>]>,
    caches: Pool<RareWordCache<T>>,
}

/// One thread's access to a [`WordTable`].
pub struct WordValues<'a, T> {
    chunks: &'a [OnceLock<Chunk<T>>],
    cache: &'a mut RareWordCache<T>,
}

impl<T> WordTable<T> {
    /// Runs `read` with access to the values.
    #[inline]
    pub fn with<R>(&self, read: impl FnOnce(&mut WordValues<T>) -> R) -> R {
        self.caches.with(|cache| {
            cache.resize_with(CACHE_LEN, || None);
            read(&mut WordValues { chunks: &self.chunks, cache })
        })
    }

    /// Prefetches the values of `words` into the processor's cache, to wait for all of them at once.
    #[inline]
    pub fn prefetch(&self, words: &[WordId]) {
        for cell in words.iter().filter_map(|&word| self.get_cell(word)) {
            prefetch_lines(std::slice::from_ref(cell));
        }
    }

    /// Like [`Self::prefetch`], and also prefetches the heap data of each value.
    #[inline]
    pub fn prefetch_with<U>(&self, words: &[WordId], get_data: impl Fn(&T) -> &[U]) {
        self.prefetch(words);
        for value in words.iter().filter_map(|&word| self.get_cell(word)?.get()) {
            prefetch_lines(get_data(value));
        }
    }

    #[inline]
    fn get_cell(&self, word: WordId) -> Option<&OnceLock<T>> {
        let rank = word.rank()?;
        Some(&self.chunks[rank / CHUNK_LEN].get()?[rank % CHUNK_LEN])
    }
}

/// Prefetches `data`, whose items are at most two cache lines long.
#[inline(always)]
fn prefetch_lines<T>(data: &[T]) {
    let step = (CACHE_LINE_BYTES / size_of::<T>().max(1)).max(1);
    for index in (0..data.len() + step).step_by(step) {
        prefetch_index(data, index.min(data.len()));
    }
}

impl<T> WordValues<'_, T> {
    /// Returns the value of `word`. `compute` must give the same value in every call for that word.
    #[inline]
    pub fn get(&mut self, word: WordId, compute: impl FnOnce() -> T) -> &T {
        if let Some(rank) = word.rank() {
            let chunk = self.chunks[rank / CHUNK_LEN].get_or_init(|| create_cells(CHUNK_LEN));
            return chunk[rank % CHUNK_LEN].get_or_init(compute);
        }
        let slot = &mut self.cache[word.hash() as usize % CACHE_LEN];
        slot.take_if(|(hash, _)| *hash != word.hash());
        &slot.get_or_insert_with(|| (word.hash(), compute())).1
    }
}

fn create_cells<T>(len: usize) -> Box<[OnceLock<T>]> {
    std::iter::repeat_with(OnceLock::new).take(len).collect()
}

impl<T> Default for WordTable<T> {
    fn default() -> Self {
        let chunks = create_cells(FREQUENT_WORD_COUNT.div_ceil(CHUNK_LEN));
        Self { chunks, caches: Pool::default() }
    }
}

impl<T> Clone for WordTable<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> fmt::Debug for WordTable<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WordTable").finish_non_exhaustive()
    }
}

impl<T> fmt::Debug for WordValues<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WordValues").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_thread_gets_the_value_of_its_word() {
        let table = WordTable::default();
        std::thread::scope(|scope| {
            for seed in 0..3 {
                let (table, mut rng) = (&table, fastrand::Rng::with_seed(seed));
                scope.spawn(move || {
                    // Small numbers are frequent words, and the others overflow the cache.
                    for word in (0..20_000).map(|_| rng.usize(..4 * CACHE_LEN).to_string()) {
                        table.with(|values| {
                            assert_eq!(values.get(WordId::new(&word), || word.clone()), &word);
                        });
                    }
                });
            }
        });
    }

    #[test]
    fn a_frequent_word_is_computed_once_for_all_callers() {
        let (table, word) = (WordTable::default(), WordId::new("the"));
        table.with(|outer| {
            assert_eq!(*outer.get(word, || 1), 1);
            table.with(|inner| assert_eq!(*inner.get(word, || 2), 1));
        });
    }
}
