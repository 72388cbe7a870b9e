//! The global allocator on Linux: jemalloc, set up for the many small allocations of the stages.
//!
//! It reuses the block that was freed last, which is still in the processor's cache.
#![expect(unsafe_code, reason = "an allocator has no safe interface")]

use std::alloc::{GlobalAlloc, Layout};
use std::ffi::{CStr, c_char};

use tikv_jemallocator::Jemalloc;

/// Each thread caches blocks of less than this size. Taking a new one is then faster than jemalloc's
/// own `realloc`.
const MAX_CACHED_BYTES: usize = 8 << 10;

/// With one arena, every thread reuses the memory that another has freed. Huge pages spare the
/// address translation of model look-ups; on other processors they may be far larger than 2 MB.
const OPTIONS: &CStr =
    if cfg!(target_arch = "x86_64") { c"narenas:1,thp:always" } else { c"narenas:1" };

// SAFETY: jemalloc reads this symbol as a pointer to a C string, which it is.
#[unsafe(export_name = "_rjem_malloc_conf")]
static MALLOC_CONF: &c_char = unsafe { &*OPTIONS.as_ptr() };

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

struct Allocator;

// SAFETY: every block comes from `Jemalloc` and returns to it with its layout.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { Jemalloc.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe { Jemalloc.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { Jemalloc.dealloc(block, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        if new_size >= MAX_CACHED_BYTES {
            return unsafe { Jemalloc.realloc(block, layout, new_size) };
        }
        // SAFETY: the caller guarantees that `new_size` is valid for the alignment, and that `block`
        // has `layout`. The new block is another allocation, so the two do not overlap.
        unsafe {
            let new_block = self.alloc(Layout::from_size_align_unchecked(new_size, layout.align()));
            if !new_block.is_null() {
                new_block.copy_from_nonoverlapping(block, new_size.min(layout.size()));
                self.dealloc(block, layout);
            }
            new_block
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growing_and_shrinking_keep_the_contents() {
        let (mut rng, mut values) = (fastrand::Rng::with_seed(1), Vec::new());
        for _ in 0..200 {
            let len = rng.usize(1..MAX_CACHED_BYTES / 4);
            values.truncate(len);
            values.extend(values.len()..len);
            values.shrink_to_fit();
            assert!(values.iter().copied().eq(0..len));
        }
    }
}
