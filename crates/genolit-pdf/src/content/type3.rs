//! Recovers the outline of a Type 3 glyph from the content stream that draws it.

use hayro_font::kurbo::{Affine, BezPath, Point, Rect, Shape as _};
use hayro_syntax::content::UntypedIter;
use hayro_syntax::object::{Object, Stream};

use super::bitmap::Bitmap;
use super::operands::read_numbers;
use super::streams::Budget;

/// A glyph program with more operators is a picture, and no character.
const MAX_OPERATORS: usize = 400;

/// Returns what `program` fills with paths and image masks, after `transform`. Returns `None` if it
/// also draws in another way, or if `budget` is exhausted.
pub(super) fn build_outline(
    program: &Stream<'_>,
    mut transform: Affine,
    budget: &mut Budget,
) -> Option<BezPath> {
    let content = budget.decode_content(program).ok()?.data;
    let (mut outline, mut path, mut saved_transforms) =
        (BezPath::new(), BezPath::new(), Vec::new());
    let mut instructions = UntypedIter::new(&content);
    for _ in 0..MAX_OPERATORS {
        let Some(instruction) = instructions.next() else {
            // Some fonts are upside down in text space, and the text matrix flips them back.
            let is_flipped = outline.bounding_box().center().y < -100.0;
            return Some(if is_flipped { Affine::FLIP_Y * outline } else { outline });
        };
        let numbers: [f64; 6] = read_numbers(&instruction);
        let [first, second, third] =
            [0, 2, 4].map(|index| transform * Point::new(numbers[index], numbers[index + 1]));
        match (&**instruction.operator, path.current_position()) {
            (b"q", _) => saved_transforms.push(transform),
            (b"Q", _) => transform = saved_transforms.pop()?,
            (b"cm", _) => transform *= Affine::new(numbers),
            (b"m", _) => path.move_to(first),
            (b"l", Some(_)) => path.line_to(first),
            (b"c", Some(_)) => path.curve_to(first, second, third),
            (b"v", Some(current)) => path.curve_to(current, first, second),
            (b"y", Some(_)) => path.curve_to(first, second, second),
            (b"h", Some(_)) => path.close_path(),
            (b"re", _) => {
                let [x, y, width, height, ..] = numbers;
                path.extend(transform * Rect::new(x, y, x + width, y + height).to_path(1.0));
            }
            (b"f" | b"F" | b"f*" | b"B" | b"B*" | b"b" | b"b*", _) => {
                outline.extend(std::mem::take(&mut path));
            }
            (b"n", _) => path = BezPath::new(),
            (b"BI", _) => {
                let Some(Object::Stream(image)) = instruction.operands().next() else {
                    return None;
                };
                outline.extend(transform * Bitmap::decode(image, budget)?.trace_contours());
            }
            (b"S" | b"s" | b"Do" | b"BT" | b"sh", _) => return None,
            _ => {}
        }
    }
    None
}
