//! Finds a table's columns as the valleys in the horizontal projection of its text.

use std::ops::Range;

use crate::geometry::Rect;
use crate::layout::frame::Line;

/// A valley separates two columns if it is at most this fraction of the lower peak beside it.
const MAX_VALLEY_FRACTION: f32 = 0.4;
/// The maximum number of columns in a table.
const MAX_COLUMNS: usize = 256;

/// The horizontal extents of a table's columns, from left to right.
pub(super) struct Columns(Vec<Range<f32>>);

impl Columns {
    /// Finds the columns of `segments`, each of which lies in one cell.
    /// Those above `header_bottom` weigh less, because headers often span columns.
    pub fn new(segments: &[Line], header_bottom: f32) -> Self {
        let list_edges = |line: &Line| {
            let weight = if line.baseline < header_bottom { 1 } else { 3 };
            [(line.rect.left, weight), (line.rect.right, -weight)]
        };
        let mut events: Vec<(f32, i32)> = segments.iter().flat_map(list_edges).collect();
        events.sort_by(|left, right| left.0.total_cmp(&right.0).then(right.1.cmp(&left.1)));
        let mut depth = 0;
        let profile: Vec<(Range<f32>, f32)> = events
            .array_windows()
            .map(|[(start, change), (end, _)]| {
                depth += change;
                (*start..*end, depth as f32)
            })
            .collect();
        // Each column is a peak, with the lowest point between it and the previous peak.
        let (mut starts, mut peak, mut valley) = (vec![0], 0.0_f32, (0, f32::MAX));
        for (index, &(_, depth)) in profile.iter().enumerate() {
            if valley.1 <= MAX_VALLEY_FRACTION * peak.min(depth) && starts.len() < MAX_COLUMNS {
                starts.push(valley.0);
                (peak, valley) = (depth, (index, f32::MAX));
            } else if depth >= peak {
                (peak, valley) = (depth, (index, f32::MAX));
            } else if depth < valley.1 {
                valley = (index, depth);
            }
        }
        starts.push(profile.len());
        let extents = starts.array_windows().filter_map(|&[start, end]| {
            let part = &profile[start..end];
            let peak = part.iter().map(|step| step.1).fold(0.0, f32::max);
            let mut core = part.iter().filter(|step| step.1 > MAX_VALLEY_FRACTION * peak);
            let first = &core.next()?.0;
            Some(first.start..core.next_back().map_or(first.end, |step| step.0.end))
        });
        Self(extents.collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Returns the columns that `rect` overlaps, or else the nearest one.
    pub fn locate(&self, rect: Rect) -> Range<usize> {
        let start = self.0.partition_point(|column| column.end <= rect.left);
        let end = self.0.partition_point(|column| column.start < rect.right);
        if start < end {
            return start..end;
        }
        let left_gap = start.checked_sub(1).map(|index| rect.left - self.0[index].end);
        let right_gap = self.0.get(start).map_or(f32::MAX, |column| column.start - rect.right);
        let index = start - usize::from(left_gap.is_some_and(|gap| gap < right_gap));
        index..index + 1
    }

    /// Returns whether a column other than the first starts at the end of the space `left..right`.
    pub fn is_boundary(&self, left: f32, right: f32) -> bool {
        let index = self.0.partition_point(|column| column.start < right - 1.0);
        index > 0
            && self.0.get(index).is_some_and(|column| column.start <= right + 1.0)
            && left < self.0[index].start
    }

    /// Merges the columns at `index` and `index + 1`.
    pub fn merge(&mut self, index: usize) {
        self.0[index].end = self.0.remove(index + 1).end;
    }
}
