//! Checks the words before a match that change what it says.

use crate::search::{Hit, Search};
use crate::word::Role;

/// Returns whether `hit` starts with the upper end of "mild to moderate", which states neither grade.
pub(crate) fn ends_grade_range(search: &Search, hit: &Hit) -> bool {
    let is_grade = |index: usize| {
        matches!(search.get_text(index), "mild" | "moderate" | "severe" | "profound")
    };
    let start = hit.words.start;
    search.words[start].is(Role::Modifier)
        && is_grade(start)
        && search.get_text(start.wrapping_sub(1)) == "to"
        && is_grade(start.wrapping_sub(2))
}

/// Returns whether `hit` is the sign in "a negative Gowers sign".
pub(crate) fn is_negative_sign(search: &Search, hit: &Hit) -> bool {
    search.get_text(hit.words.start.wrapping_sub(1)).eq_ignore_ascii_case("negative")
        && matches!(search.get_text(hit.words.end - 1), "sign" | "signs" | "test")
}
