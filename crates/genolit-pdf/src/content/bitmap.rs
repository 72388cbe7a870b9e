//! Decodes the image mask of a bitmap glyph, and traces its contours.

use std::collections::BTreeSet;

use hayro_ccitt::{DecodeSettings, Decoder, EncodingMode};
use hayro_font::kurbo::{BezPath, Point, Vec2};
use hayro_syntax::Filter;
use hayro_syntax::object::{Dict, Stream};

use super::streams::Budget;

/// The maximum width and height of a glyph, in pixels.
const MAX_SIDE: usize = 512;
/// A bitmap with more pixel edges on its contours is a picture, and no character.
const MAX_EDGES: usize = 8192;
/// The contours have about this many vertices at most.
const MAX_VERTICES: usize = 100;
/// A vertex is the mean of at least this many pixel corners, which smooths the staircase.
const MIN_CORNERS_PER_VERTEX: usize = 4;

/// A black-and-white image.
pub(super) struct Bitmap {
    width: usize,
    /// Whether each pixel is painted, row by row from the top.
    pixels: Vec<bool>,
}

impl Bitmap {
    /// Decodes an inline `image`. Returns `None` if it is no image mask, or is invalid or too large.
    pub fn decode(image: &Stream<'_>, budget: &mut Budget) -> Option<Self> {
        let dict = image.dict();
        let get_side = |keys: [&str; 2]| {
            let side = keys.into_iter().find_map(|key| dict.get::<usize>(key));
            side.filter(|side| (1..=MAX_SIDE).contains(side))
        };
        let (width, height) = (get_side(["W", "Width"])?, get_side(["H", "Height"])?);
        dict.get::<bool>("IM").or(dict.get("ImageMask")).filter(|&is_mask| is_mask)?;
        budget.consume(width * height).ok()?;
        let mut bitmap = Self { width, pixels: Vec::new() };
        let mut is_inverted =
            dict.get::<[f32; 2]>("D").or(dict.get("Decode")).is_some_and(|[low, high]| low > high);
        if let [Filter::CcittFaxDecode] = image.filters()[..] {
            let parameters: Dict<'_> = dict.get("DP").or(dict.get("DecodeParms"))?;
            parameters.get::<i32>("K").filter(|&mode| mode < 0)?;
            is_inverted ^= parameters.get("BlackIs1").unwrap_or(false);
            let settings = DecodeSettings {
                columns: width as u32,
                rows: height as u32,
                end_of_block: true,
                end_of_line: false,
                rows_are_byte_aligned: parameters.get("EncodedByteAlign").unwrap_or(false),
                encoding: EncodingMode::Group4,
                strict: false,
                cancel: None,
            };
            hayro_ccitt::decode(&image.raw_data(), &mut bitmap, &settings).ok()?;
        } else {
            let data = budget.decode_content(image).ok()?.data;
            for row in data.chunks_exact(width.div_ceil(8)).take(height) {
                bitmap.pixels.extend((0..width).map(|x| row[x / 8] & (0x80 >> (x % 8)) == 0));
            }
        }
        bitmap.pixels.iter_mut().for_each(|pixel| *pixel ^= is_inverted);
        (bitmap.pixels.len() == width * height).then_some(bitmap)
    }

    /// Returns the smoothed contours of the painted pixels, in the unit square of image space.
    pub fn trace_contours(&self) -> BezPath {
        let mut edges = self.list_edges();
        let chunk_size = (edges.len() / MAX_VERTICES).max(MIN_CORNERS_PER_VERTEX);
        let (width, height) = (self.width as f64, (self.pixels.len() / self.width) as f64);
        let mut contours = BezPath::new();
        while let Some(&[mut corner, _]) = edges.first() {
            let mut corners = Vec::new();
            while let Some(&edge) = edges.range([corner, [0; 2]]..=[corner, [usize::MAX; 2]]).next()
            {
                edges.remove(&edge);
                corners.push(Vec2::new(corner[0] as f64 / width, 1.0 - corner[1] as f64 / height));
                corner = edge[1];
            }
            let mut vertices = corners.chunks(chunk_size).map(|chunk| {
                Point::ZERO + chunk.iter().copied().sum::<Vec2>() / chunk.len() as f64
            });
            contours.move_to(vertices.next().unwrap_or_default());
            vertices.for_each(|vertex| contours.line_to(vertex));
            contours.close_path();
        }
        contours
    }

    /// Returns the start and end corner of each edge between a painted and an unpainted pixel,
    /// directed clockwise around the painted one. Returns none if they exceed [`MAX_EDGES`].
    fn list_edges(&self) -> BTreeSet<[[usize; 2]; 2]> {
        let is_painted = |x: usize, y: usize| {
            x < self.width
                && self.pixels.get(y.saturating_mul(self.width).saturating_add(x)) == Some(&true)
        };
        let mut edges = BTreeSet::new();
        for index in (0..self.pixels.len()).filter(|&index| self.pixels[index]) {
            let (x, y) = (index % self.width, index / self.width);
            let sides = [
                (is_painted(x, y.wrapping_sub(1)), [[x, y], [x + 1, y]]),
                (is_painted(x + 1, y), [[x + 1, y], [x + 1, y + 1]]),
                (is_painted(x, y + 1), [[x + 1, y + 1], [x, y + 1]]),
                (is_painted(x.wrapping_sub(1), y), [[x, y + 1], [x, y]]),
            ];
            edges.extend(sides.into_iter().filter(|(is_inner, _)| !is_inner).map(|(_, edge)| edge));
            if edges.len() > MAX_EDGES {
                return BTreeSet::new();
            }
        }
        edges
    }
}

impl Decoder for Bitmap {
    /// `changes` holds the columns at which the color changes. A row starts white.
    fn push_row(&mut self, changes: &[u32]) {
        if self.pixels.len() < self.width * MAX_SIDE {
            let is_black = |x| changes.partition_point(|&change| change as usize <= x) % 2 == 1;
            self.pixels.extend((0..self.width).map(is_black));
        }
    }
}
