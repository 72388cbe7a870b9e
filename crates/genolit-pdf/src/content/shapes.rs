//! Describes a glyph's outline by a histogram of edge orientations on a coarse grid.

use hayro_font::kurbo::{self, Affine, BezPath, PathEl, Point, Shape as _};

const GRID_SIZE: usize = 5;
const ORIENTATION_COUNT: usize = 6;
/// The slant of an italic glyph.
const ITALIC_SHEAR: Affine = Affine::new([1.0, 0.0, 0.22, 1.0, 0.0, 0.0]);
/// A glyph with more path elements is a logo or an ornament.
const MAX_PATH_ELEMENTS: usize = 200;

/// The features of an outline whose coordinates are in thousandths of an em.
pub(super) struct Shape {
    /// The edge length for each grid cell and orientation, normalized to unit length.
    histogram: [f32; GRID_SIZE * GRID_SIZE * ORIENTATION_COUNT],
    bounds: kurbo::Rect,
}

impl Shape {
    /// Returns the features of `outline`, or `None` if it is empty or implausible for a character.
    pub fn new(outline: &BezPath) -> Option<Self> {
        let bounds = outline.bounding_box();
        let is_plausible = |extent: f64| (5.0..4000.0).contains(&extent);
        if outline.elements().len() > MAX_PATH_ELEMENTS
            || !is_plausible(bounds.width())
            || !is_plausible(bounds.height())
        {
            return None;
        }
        let mut shape = Self { histogram: [0.0; _], bounds };
        let (mut start, mut current) = (Point::ZERO, Point::ZERO);
        kurbo::flatten(outline, 10.0, |element| {
            let end = match element {
                PathEl::MoveTo(point) => return (start, current) = (point, point),
                PathEl::LineTo(point) => point,
                _ => start,
            };
            shape.add_edge(std::mem::replace(&mut current, end), end);
        });
        let total: f32 = shape.histogram.iter().sum();
        shape.histogram = shape.histogram.map(|length| (length / total).sqrt());
        (total > 0.0).then_some(shape)
    }

    /// Returns the features of `outline` when it is slanted.
    pub fn new_italic(outline: &BezPath) -> Option<Self> {
        Self::new(&(ITALIC_SHEAR * outline))
    }

    /// Distributes the length of an edge over the nearest cells and orientations.
    fn add_edge(&mut self, start: Point, end: Point) {
        let split = |position: f64| {
            let fraction = position.fract() as f32;
            [(position as usize, 1.0 - fraction), (position as usize + 1, fraction)]
        };
        let locate = |offset: f64, extent: f64| {
            split((offset / extent).clamp(0.0, 0.9999) * (GRID_SIZE - 1) as f64)
        };
        let edge = end - start;
        let turns = (edge.atan2() / std::f64::consts::PI).rem_euclid(1.0);
        let orientations = split(turns * ORIENTATION_COUNT as f64);
        let step_count = (edge.hypot() / self.bounds.size().max_side() * 10.0).ceil().min(20.0);
        let length = (edge.hypot() / step_count) as f32;
        for step in 0..step_count as usize {
            let point = start.lerp(end, (step as f64 + 0.5) / step_count) - self.bounds.origin();
            for (row, row_weight) in locate(point.y, self.bounds.height()) {
                for (column, column_weight) in locate(point.x, self.bounds.width()) {
                    let cell = (row * GRID_SIZE + column) * ORIENTATION_COUNT;
                    for (orientation, weight) in orientations {
                        self.histogram[cell + orientation % ORIENTATION_COUNT] +=
                            length * row_weight * column_weight * weight;
                    }
                }
            }
        }
    }

    /// Returns 1 for the same shape, and less as outline, size or vertical position differ.
    pub fn compute_similarity(&self, other: &Self) -> f32 {
        let products =
            self.histogram.iter().zip(&other.histogram).map(|(left, right)| left * right);
        let cosine = products.fold(0.0, f32::algebraic_add);
        let (left, right) = (self.bounds, other.bounds);
        let differences = [left.y0 - right.y0, left.y1 - right.y1, left.width() - right.width()];
        let distance: f64 = differences.iter().map(|value| (value.abs() - 60.0).max(0.0)).sum();
        cosine - distance as f32 / 2000.0
    }
}
