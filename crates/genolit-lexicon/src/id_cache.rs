//! A direct-mapped cache from ids to entries, which spares frequent ids a binary search.

use std::hash::BuildHasher;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxBuildHasher;

use crate::EntryRef;

const SLOT_COUNT: usize = 1 << 16;

/// Several ids share a slot, so the caller must compare the id of the entry that it loads.
#[derive(Default)]
pub(crate) struct IdCache(OnceLock<Box<[Slot]>>);

/// One more than the volume in the high half and the index in the low half, or zero.
#[derive(Default)]
pub(crate) struct Slot(AtomicU64);

impl IdCache {
    pub fn get_slot(&self, id: &str) -> &Slot {
        let create_slots = || std::iter::repeat_with(Slot::default).take(SLOT_COUNT).collect();
        &self.0.get_or_init(create_slots)[FxBuildHasher.hash_one(id) as usize % SLOT_COUNT]
    }
}

impl Slot {
    pub fn load(&self) -> Option<EntryRef> {
        let bits = self.0.load(Ordering::Relaxed);
        Some(EntryRef { volume: ((bits >> u32::BITS) as u32).checked_sub(1)?, index: bits as u32 })
    }

    pub fn store(&self, EntryRef { volume, index }: EntryRef) {
        self.0.store((u64::from(volume) + 1) << u32::BITS | u64::from(index), Ordering::Relaxed);
    }
}
