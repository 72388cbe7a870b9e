//! What a page draws: glyphs, ruling lines and pictures.

use crate::geometry::{Direction, Rect};

/// A glyph, in coordinates that are rotated so that its text runs rightwards.
#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
    /// The index of its `Symbol`.
    pub symbol: u32,
    pub direction: Direction,
}

/// The content of a page. Rectangles are in the coordinates of the displayed page.
#[derive(Default)]
pub(crate) struct PageContent {
    pub bounds: Rect,
    /// The glyphs in drawing order.
    pub glyphs: Vec<Glyph>,
    /// The horizontal and vertical lines.
    pub rules: Vec<Rect>,
    /// The bounds of images, and of paths with curves or diagonal lines.
    pub pictures: Vec<Rect>,
    /// The total area of the images, in square points.
    pub image_area: f32,
    pub is_damaged: bool,
}
