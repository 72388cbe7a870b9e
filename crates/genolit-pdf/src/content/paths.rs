//! Classifies painted paths as ruling lines or pictures.

use hayro_font::kurbo::Point;

use super::page::PageContent;
use crate::geometry::Rect;

/// A filled rectangle up to this thickness, in points, is a ruling line.
const MAX_RULE_THICKNESS: f32 = 3.0;
/// A wider rectangle with rounded corners, in points, is a text box and not part of a picture.
const MIN_BOX_WIDTH: f32 = 200.0;
/// The number of ruling lines, and of pictures, that are kept for a page.
const MAX_PAGE_SHAPES: usize = 20_000;
/// Successive pictures within this distance, in points, are parts of one.
const PICTURE_MERGE_DISTANCE: f32 = 8.0;

/// The path under construction, in page coordinates.
#[derive(Default)]
pub(super) struct Path {
    start: [f32; 2],
    current: [f32; 2],
    /// The horizontal and vertical segments.
    edges: Vec<Rect>,
    /// The bounds of each subpath.
    subpaths: Vec<Rect>,
    has_curves: bool,
}

impl Path {
    pub fn move_to(&mut self, point: Point) {
        self.start = [point.x as f32, point.y as f32];
        self.current = self.start;
        let bounds = Rect::from_corners(self.start, self.start);
        if self.subpaths.len() < MAX_PAGE_SHAPES {
            self.subpaths.push(bounds);
        }
    }

    pub fn add_line(&mut self, point: Point) {
        let edge = self.advance([point.x as f32, point.y as f32]);
        if edge.width().min(edge.height()) > 0.5 {
            self.has_curves |= edge.width().max(edge.height()) > MAX_RULE_THICKNESS;
        } else if self.edges.len() < MAX_PAGE_SHAPES {
            self.edges.push(edge);
        }
    }

    pub fn add_curve(&mut self, end: Point) {
        self.advance([end.x as f32, end.y as f32]);
        self.has_curves = true;
    }

    pub fn close(&mut self) {
        self.add_line(Point::new(self.start[0].into(), self.start[1].into()));
    }

    fn advance(&mut self, end: [f32; 2]) -> Rect {
        let edge = Rect::from_corners(std::mem::replace(&mut self.current, end), end);
        if let Some(bounds) = self.subpaths.last_mut() {
            *bounds = bounds.union(edge);
        }
        edge
    }

    pub fn compute_bounds(&self) -> Option<Rect> {
        self.subpaths.iter().copied().reduce(Rect::union)
    }

    /// Adds the part of the path within `clip` to `page`.
    pub fn paint(&self, is_stroked: bool, clip: Rect, page: &mut PageContent) {
        let bounds = self.compute_bounds().unwrap_or_default();
        let edge_length: f32 = self.edges.iter().map(|edge| edge.width() + edge.height()).sum();
        let is_rounded_box = self.subpaths.len() <= 2
            && bounds.width() > MIN_BOX_WIDTH
            && edge_length > 1.7 * (bounds.width() + bounds.height());
        if self.has_curves && !is_rounded_box {
            return add_picture(bounds.intersect(clip), page);
        }
        let shapes = if is_stroked { &self.edges } else { &self.subpaths };
        for rule in shapes.iter().map(|shape| shape.intersect(clip.inflate(1.0))) {
            let (width, height) = (rule.width(), rule.height());
            if (0.0..=MAX_RULE_THICKNESS).contains(&width.min(height))
                && width.max(height) > MAX_RULE_THICKNESS
                && page.rules.len() < MAX_PAGE_SHAPES
            {
                page.rules.push(rule);
            }
        }
    }

    pub fn clear(&mut self) {
        self.edges.clear();
        self.subpaths.clear();
        self.has_curves = false;
    }
}

pub(super) fn add_picture(bounds: Rect, page: &mut PageContent) {
    if !(bounds.width() >= 0.0 && bounds.height() >= 0.0) {
        return;
    }
    let is_full = page.pictures.len() >= MAX_PAGE_SHAPES;
    match page.pictures.last_mut() {
        Some(last)
            if last.overlap_x(bounds).min(last.overlap_y(bounds)) > -PICTURE_MERGE_DISTANCE =>
        {
            *last = last.union(bounds);
        }
        _ if is_full => {}
        _ => page.pictures.push(bounds),
    }
}
