//! Removes the senses that a vocabulary's alias or a machine label suggests, but papers do not use.

use std::sync::LazyLock;

use genolit_core::word_list;
use genolit_lexicon::Key;
use rustc_hash::FxHashMap;

use super::candidate::CandidateSet;

/// The excluded ids of each key.
static EXCLUDED_IDS: LazyLock<FxHashMap<String, Vec<&str>>> = LazyLock::new(|| {
    let mut ids: FxHashMap<String, Vec<&str>> = FxHashMap::default();
    for line in word_list::lines(include_str!("excluded-senses.tsv")) {
        let mut cells = line.split('\t');
        let key = Key::new(cells.next().unwrap_or_default());
        ids.entry(key.as_str().to_owned()).or_default().extend(cells.next());
    }
    ids
});

/// A user vocabulary's senses are kept.
pub(super) fn remove_excluded_senses(set: &mut CandidateSet) {
    if let Some(ids) = EXCLUDED_IDS.get(set.key.as_str()) {
        set.candidates.retain(|it| it.evidence.is_user_defined || !ids.contains(&it.id.as_str()));
    }
}
