//! Orders the blocks of a page by recursive XY cuts (Nagy and Seth 1984), columns first.

use std::ops::Range;

use crate::geometry::Rect;

/// Deeper regions are ordered from top to bottom.
const MAX_DEPTH: usize = 24;
/// A horizontal gap of this height across all columns, in points, can end those columns.
const MIN_SECTION_GAP: f32 = 14.0;

/// An item on the page.
pub(crate) struct Region<T> {
    pub rect: Rect,
    /// The position of its first glyph in drawing order.
    pub order: u32,
    pub item: T,
}

/// Sorts `regions` into reading order.
pub(crate) fn sort_regions<T>(regions: &mut [Region<T>]) {
    sort_recursively(regions, 0);
}

fn sort_recursively<T>(regions: &mut [Region<T>], depth: usize) {
    if regions.len() < 2 {
        return;
    }
    let has_columns = split_columns(regions).len() > 1;
    let bands = split_by(regions, |rect| (rect.top, rect.bottom));
    if depth == MAX_DEPTH || !has_columns && bands.len() == 1 {
        return;
    }
    let parts = if has_columns {
        match find_section_break(regions, &bands) {
            Some(index) => vec![0..index, index..regions.len()],
            None => split_columns(regions),
        }
    } else {
        merge_bands(regions, bands)
    };
    for part in parts {
        sort_recursively(&mut regions[part], depth + 1);
    }
}

fn split_columns<T>(regions: &mut [Region<T>]) -> Vec<Range<usize>> {
    split_by(regions, |rect| (rect.left, rect.right))
}

/// Sorts `regions` along one axis, and returns the ranges that gaps separate.
fn split_by<T>(regions: &mut [Region<T>], project: fn(Rect) -> (f32, f32)) -> Vec<Range<usize>> {
    regions.sort_by(|left, right| project(left.rect).0.total_cmp(&project(right.rect).0));
    let (mut parts, mut reach): (Vec<Range<usize>>, _) = (Vec::new(), f32::MIN);
    for (index, (start, end)) in regions.iter().map(|region| project(region.rect)).enumerate() {
        match parts.last_mut() {
            Some(part) if start < reach => part.end += 1,
            _ => parts.push(index..index + 1),
        }
        reach = reach.max(end);
    }
    parts
}

/// Returns the start of the first band below a gap that ends the columns above it. Gaps in
/// neighboring columns also coincide by chance, so the drawing order must agree.
fn find_section_break<T>(regions: &[Region<T>], bands: &[Range<usize>]) -> Option<usize> {
    let mut starts = bands.iter().skip(1).take(64).map(|band| band.start);
    starts.find(|&start| {
        let (above, below) = regions.split_at(start);
        let bottom = above.iter().map(|region| region.rect.bottom).fold(f32::MIN, f32::max);
        below[0].rect.top - bottom > MIN_SECTION_GAP
            && above.iter().map(|region| region.order).max()
                < below.iter().map(|region| region.order).min()
    })
}

/// Merges consecutive `bands` that share a gap between columns.
fn merge_bands<T>(regions: &[Region<T>], bands: Vec<Range<usize>>) -> Vec<Range<usize>> {
    let mut merged: Vec<Range<usize>> = Vec::new();
    let mut columns: Vec<Rect> = Vec::new();
    for band in bands {
        let rects = || regions[band.clone()].iter().map(|region| region.rect);
        columns = merge_columns(columns.into_iter().chain(rects()));
        match merged.last_mut() {
            Some(last) if columns.len() > 1 && columns.len() < 64 => last.end = band.end,
            _ => {
                columns = merge_columns(rects());
                merged.push(band);
            }
        }
    }
    merged
}

/// Returns the unions of the `rects` that overlap horizontally.
fn merge_columns(rects: impl Iterator<Item = Rect>) -> Vec<Rect> {
    let mut columns: Vec<Rect> = rects.collect();
    columns.sort_by(|left, right| left.left.total_cmp(&right.left));
    columns.dedup_by(|next, column| {
        let is_overlapping = next.left < column.right;
        if is_overlapping {
            *column = column.union(*next);
        }
        is_overlapping
    });
    columns
}
