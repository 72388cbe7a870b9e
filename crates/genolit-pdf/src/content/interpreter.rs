//! Executes the text and path operators of content streams (ISO 32000-1, sections 8 and 9).

use hayro_font::kurbo::{self, Affine, Point};
use hayro_syntax::content::{Instruction, UntypedIter};
use hayro_syntax::object::{Dict, Name, Object, ObjectIdentifier, Stream};
use hayro_syntax::page::Page;
use rustc_hash::FxHashMap;

use super::fonts::Fonts;
use super::operands::read_numbers;
use super::page::{Glyph, PageContent};
use super::paths::{Path, add_picture};
use super::streams::Budget;
use crate::error::PdfError;
use crate::geometry::{Direction, Rect};
use crate::limits::MAX_PAGE_GLYPHS;

/// The maximum nesting depth of form XObjects.
const MAX_FORM_DEPTH: usize = 32;
/// The maximum depth of the graphics state stack.
const MAX_SAVED_STATES: usize = 4096;
/// On a page with more backgrounds, white text is presumed to be visible.
const MAX_BACKGROUNDS: usize = 512;
/// Glyphs outside this range of sizes, in points, are not legible text.
const GLYPH_SIZES: std::ops::Range<f64> = 1.0..500.0;

#[derive(Clone, Copy)]
struct GraphicsState {
    transform: Affine,
    /// The bounds of the clipping path.
    clip: Rect,
    font_index: Option<usize>,
    font_size: f64,
    character_spacing: f64,
    word_spacing: f64,
    horizontal_scale: f64,
    leading: f64,
    rise: f64,
    line_width: f64,
    is_fill_white: bool,
}

/// The named fonts and XObjects of a page or form.
struct Resources<'a> {
    fonts: Dict<'a>,
    xobjects: Dict<'a>,
    font_indices: FxHashMap<Vec<u8>, Option<usize>>,
}

struct Interpreter<'a, 'b> {
    fonts: &'b mut Fonts<'a>,
    budget: &'b mut Budget,
    page: PageContent,
    state: GraphicsState,
    text_matrix: Affine,
    line_matrix: Affine,
    path: Path,
    /// The forms that are being drawn, outermost first.
    active_forms: Vec<ObjectIdentifier>,
    /// The bounds of what has been painted in colors other than white.
    backgrounds: Vec<Rect>,
}

/// Returns what `page` draws. It keeps at most one glyph more than [`MAX_PAGE_GLYPHS`].
pub(super) fn interpret_page<'a>(
    page: &Page<'a>,
    fonts: &mut Fonts<'a>,
    budget: &mut Budget,
) -> Result<PageContent, PdfError> {
    let bounds = Rect::from_corners([0.0; 2], page.render_dimensions().into());
    let mut interpreter = Interpreter {
        fonts,
        budget,
        page: PageContent { bounds, ..PageContent::default() },
        state: GraphicsState {
            transform: Affine::new(page.initial_transform(true).as_coeffs()),
            clip: bounds,
            font_index: None,
            font_size: 0.0,
            character_spacing: 0.0,
            word_spacing: 0.0,
            horizontal_scale: 1.0,
            leading: 0.0,
            rise: 0.0,
            line_width: 1.0,
            is_fill_white: false,
        },
        text_matrix: Affine::IDENTITY,
        line_matrix: Affine::IDENTITY,
        path: Path::default(),
        active_forms: Vec::new(),
        backgrounds: Vec::new(),
    };
    let content = interpreter.concatenate_contents(page.raw())?;
    let (fonts, xobjects) = (page.resources().fonts.clone(), page.resources().x_objects.clone());
    let mut resources = Resources { fonts, xobjects, font_indices: FxHashMap::default() };
    interpreter.execute_stream(&content, &mut resources)?;
    Ok(interpreter.page)
}

impl<'a> Interpreter<'a, '_> {
    fn concatenate_contents(&mut self, page: &Dict<'a>) -> Result<Vec<u8>, PdfError> {
        let streams: Box<dyn Iterator<Item = Object<'a>>> = match page.get(b"Contents") {
            Some(Object::Array(array)) => {
                let resolved_count = array.iter::<Stream<'_>>().count();
                self.page.is_damaged |= resolved_count < array.raw_iter().count();
                Box::new(array.filter_iter())
            }
            Some(object @ Object::Stream(_)) => Box::new([object].into_iter()),
            _ => {
                self.page.is_damaged |= page.get_ref(b"Contents").is_some();
                return Ok(Vec::new());
            }
        };
        let mut content = Vec::new();
        for stream in streams.filter_map(Object::into_stream) {
            let decoded = self.budget.decode_content(&stream)?;
            self.page.is_damaged |= decoded.is_damaged;
            content.extend_from_slice(&decoded.data);
            content.push(b'\n');
        }
        Ok(content)
    }

    fn execute_stream(
        &mut self,
        content: &[u8],
        resources: &mut Resources<'a>,
    ) -> Result<(), PdfError> {
        let mut saved_states = Vec::new();
        // The replacement text of the innermost marked content, and the index of its first glyph.
        let mut replacement = None;
        let mut instructions = UntypedIter::new(content);
        while let Some(instruction) = instructions.next() {
            let name = || match instruction.operands().next() {
                Some(Object::Name(name)) => name.as_ref(),
                _ => &[],
            };
            match &**instruction.operator {
                b"q" if saved_states.len() < MAX_SAVED_STATES => saved_states.push(self.state),
                b"Q" => self.state = saved_states.pop().unwrap_or(self.state),
                b"Tf" => {
                    self.state.font_index = self.select_font(name(), resources)?;
                    [self.state.font_size] = read_numbers(&instruction);
                }
                b"Do" => self.draw_xobject(name(), resources)?,
                b"BI" => self.draw_image(),
                b"BDC" | b"BMC" => {
                    replacement = read_actual_text(&instruction).zip(Some(self.page.glyphs.len()))
                }
                b"EMC" => {
                    if let Some((text, start)) = replacement.take() {
                        self.replace_glyphs(start, text)?;
                    }
                }
                b"g" | b"rg" | b"k" | b"sc" | b"scn" | b"cs" => {
                    self.state.is_fill_white = is_white(&instruction)
                }
                b"sh" => self.add_background(self.state.clip),
                b"w" => [self.state.line_width] = read_numbers(&instruction),
                [b'T', _] | b"BT" | b"'" | b"\"" => self.execute_text_operator(&instruction),
                _ => self.execute_path_operator(&instruction),
            }
        }
        Ok(())
    }

    /// Replaces the glyphs from index `start` on, such as a ligature, by one glyph with `text`.
    fn replace_glyphs(&mut self, start: usize, text: String) -> Result<(), PdfError> {
        let glyphs = &mut self.page.glyphs;
        if let [first, rest @ ..] = &mut glyphs[start..]
            && rest.len() < 3
            && rest.iter().all(|glyph| glyph.baseline == first.baseline)
        {
            self.budget.consume(text.len())?;
            first.symbol = self.fonts.add_replacement(first.symbol, text);
            first.right = rest.iter().map(|glyph| glyph.right).fold(first.right, f32::max);
            glyphs.truncate(start + 1);
        }
        Ok(())
    }

    fn select_font(
        &mut self,
        name: &[u8],
        resources: &mut Resources<'a>,
    ) -> Result<Option<usize>, PdfError> {
        if let Some(&index) = resources.font_indices.get(name) {
            return Ok(index);
        }
        let index = match resources.fonts.get::<Dict<'a>>(name) {
            Some(dict) => self.fonts.load(&dict, self.budget)?,
            None => None,
        };
        resources.font_indices.insert(name.to_owned(), index);
        Ok(index)
    }

    fn execute_text_operator(&mut self, instruction: &Instruction<'_, '_>) {
        let [first, second] = read_numbers(instruction);
        match &**instruction.operator {
            b"BT" => (self.text_matrix, self.line_matrix) = (Affine::IDENTITY, Affine::IDENTITY),
            b"Tm" => {
                self.line_matrix = Affine::new(read_numbers(instruction));
                self.text_matrix = self.line_matrix;
            }
            b"Tc" => self.state.character_spacing = first,
            b"Tw" => self.state.word_spacing = first,
            b"Tz" => self.state.horizontal_scale = first / 100.0,
            b"TL" => self.state.leading = first,
            b"Ts" => self.state.rise = first,
            b"Td" => self.start_line(first, second),
            b"TD" => {
                self.state.leading = -second;
                self.start_line(first, second);
            }
            b"T*" | b"'" => self.start_line(0.0, -self.state.leading),
            b"\"" => {
                (self.state.word_spacing, self.state.character_spacing) = (first, second);
                self.start_line(0.0, -self.state.leading);
            }
            _ => {}
        }
        match instruction.operands().last() {
            Some(Object::String(string)) => self.show_string(string.as_bytes()),
            Some(Object::Array(array)) => {
                for element in array.iter::<Object<'_>>() {
                    match element {
                        Object::String(string) => self.show_string(string.as_bytes()),
                        Object::Number(adjustment) => {
                            self.advance_text(-adjustment.as_f64() / 1000.0 * self.state.font_size);
                        }
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }

    fn start_line(&mut self, x: f64, y: f64) {
        self.line_matrix = self.line_matrix.pre_translate((x, y).into());
        self.text_matrix = self.line_matrix;
    }

    fn advance_text(&mut self, distance: f64) {
        let translation = (distance * self.state.horizontal_scale, 0.0);
        self.text_matrix = self.text_matrix.pre_translate(translation.into());
    }

    fn show_string(&mut self, bytes: &[u8]) {
        let state = self.state;
        let Some(font_index) = state.font_index else {
            self.page.is_damaged |= !bytes.is_empty();
            return;
        };
        let text_to_page = Affine::new([state.horizontal_scale, 0.0, 0.0, 1.0, 0.0, state.rise]);
        let text_to_page = state.transform * self.text_matrix * text_to_page;
        let [dx, dy, ..] = text_to_page.as_coeffs();
        let scale = (dx * dx + dy * dy).sqrt();
        let em_size = state.font_size * self.fonts.get_em_size(font_index);
        let size = (text_to_page.determinant() / scale * em_size).abs();
        // Diagonal text is a watermark or a figure's label.
        let direction = Direction::from_vector(dx * state.font_size, dy * state.font_size)
            .filter(|_| GLYPH_SIZES.contains(&size));
        let clip = state.clip.inflate(size as f32 * 0.3);
        let (mut offset, mut position) = (0, 0.0);
        while offset < bytes.len() && self.page.glyphs.len() <= MAX_PAGE_GLYPHS {
            let (code, symbol, advance) = self.fonts.read_symbol(font_index, bytes, offset);
            offset += usize::from(code.len.max(1));
            let origin = text_to_page * Point::new(position, 0.0);
            let origin = [origin.x as f32, origin.y as f32];
            let width = (advance * state.font_size * scale).abs().min(size * 10.0) as f32;
            if let Some(direction) =
                direction.filter(|_| clip.contains(origin) && self.has_contrast(origin))
            {
                let [left, baseline] = direction.rotate_point(origin);
                let (right, size) = (left + width, size as f32);
                self.page.glyphs.push(Glyph { left, right, baseline, size, symbol, direction });
            }
            position += advance * state.font_size + state.character_spacing;
            if code.len == 1 && code.value == u32::from(b' ') {
                position += state.word_spacing;
            }
        }
        self.advance_text(position);
    }

    /// Returns whether a glyph at `origin` is not white on white.
    fn has_contrast(&self, origin: [f32; 2]) -> bool {
        !self.state.is_fill_white
            || self.backgrounds.len() == MAX_BACKGROUNDS
            || self.backgrounds.iter().any(|background| background.inflate(1.0).contains(origin))
    }

    fn add_background(&mut self, bounds: Rect) {
        if self.backgrounds.len() < MAX_BACKGROUNDS && bounds.width().min(bounds.height()) > 3.0 {
            self.backgrounds.push(bounds);
        }
    }

    fn execute_path_operator(&mut self, instruction: &Instruction<'_, '_>) {
        let transform = self.state.transform;
        let read_last_point = || {
            let operand_count = instruction.operands().count().clamp(2, 6);
            let numbers: [f64; 6] = read_numbers(instruction);
            transform * Point::new(numbers[operand_count - 2], numbers[operand_count - 1])
        };
        match &**instruction.operator {
            b"cm" => self.state.transform *= Affine::new(read_numbers(instruction)),
            b"m" => self.path.move_to(read_last_point()),
            b"l" => self.path.add_line(read_last_point()),
            b"c" | b"v" | b"y" => self.path.add_curve(read_last_point()),
            b"h" => self.path.close(),
            b"re" => {
                let [x, y, width, height] = read_numbers(instruction);
                self.path.move_to(transform * Point::new(x, y));
                for corner in [(x + width, y), (x + width, y + height), (x, y + height), (x, y)] {
                    self.path.add_line(transform * Point::from(corner));
                }
            }
            b"W" | b"W*" => {
                let clip = self.state.clip;
                self.state.clip = clip.intersect(self.path.compute_bounds().unwrap_or(clip));
            }
            b"n" => self.path.clear(),
            [operator @ (b'S' | b's' | b'B' | b'b' | b'f' | b'F')]
            | [operator @ (b'B' | b'b' | b'f'), b'*'] => {
                let is_stroked = !b"fF".contains(operator);
                self.path.paint(is_stroked, self.state.clip, &mut self.page);
                let line_width =
                    (self.state.line_width * transform.determinant().abs().sqrt()) as f32;
                let is_filled = !b"sS".contains(operator) && !self.state.is_fill_white;
                if let Some(bounds) = self
                    .path
                    .compute_bounds()
                    .filter(|_| is_filled || is_stroked && line_width > 3.0)
                {
                    self.add_background(bounds.inflate(if is_stroked {
                        line_width / 2.0
                    } else {
                        0.0
                    }));
                }
                self.path.clear();
            }
            _ => {}
        }
    }

    /// Returns the visible part of the rectangle with these corners in user space.
    fn clip_rect(&self, [x0, y0, x1, y1]: [f64; 4]) -> Rect {
        let rect = self.state.transform.transform_rect_bbox(kurbo::Rect::new(x0, y0, x1, y1));
        Rect::from_corners([rect.x0 as f32, rect.y0 as f32], [rect.x1 as f32, rect.y1 as f32])
            .intersect(self.state.clip)
    }

    fn draw_image(&mut self) {
        let bounds = self.clip_rect([0.0, 0.0, 1.0, 1.0]);
        self.page.image_area += bounds.width().max(0.0) * bounds.height().max(0.0);
        add_picture(bounds, &mut self.page);
        self.add_background(bounds);
    }

    fn draw_xobject(&mut self, name: &[u8], resources: &mut Resources<'a>) -> Result<(), PdfError> {
        let stream = resources.xobjects.get::<Stream<'a>>(name);
        self.budget.consume(stream.as_ref().map_or(0, |stream| stream.dict().data().len()))?;
        let Some(stream) = stream else {
            self.page.is_damaged = true;
            return Ok(());
        };
        if stream.dict().get::<Name<'_>>(b"Subtype").as_deref() != Some(b"Form") {
            self.draw_image();
            return Ok(());
        }
        if self.active_forms.len() >= MAX_FORM_DEPTH || self.active_forms.contains(&stream.obj_id())
        {
            self.page.is_damaged = true;
            return Ok(());
        }
        let decoded = self.budget.decode_content(&stream)?;
        self.page.is_damaged |= decoded.is_damaged;
        let outer_state = self.state;
        self.state.transform *= stream.dict().get(b"Matrix").map_or(Affine::IDENTITY, Affine::new);
        if let Some(corners) = stream.dict().get(b"BBox") {
            self.state.clip = self.clip_rect(corners);
        }
        let mut own_resources = stream.dict().get::<Dict<'a>>(b"Resources").map(|dict| Resources {
            fonts: dict.get(b"Font").unwrap_or_else(|| resources.fonts.clone()),
            xobjects: dict.get(b"XObject").unwrap_or_else(|| resources.xobjects.clone()),
            font_indices: FxHashMap::default(),
        });
        if let Some(Resources { fonts, xobjects, .. }) = &own_resources {
            self.budget.consume(fonts.data().len() + xobjects.data().len())?;
        }
        self.active_forms.push(stream.obj_id());
        self.execute_stream(&decoded.data, own_resources.as_mut().unwrap_or(resources))?;
        self.active_forms.pop();
        self.state = outer_state;
        Ok(())
    }
}

/// Returns the `ActualText` of marked content, if it is a few visible characters.
fn read_actual_text(instruction: &Instruction<'_, '_>) -> Option<String> {
    let Object::Dict(properties) = instruction.operands().last()? else { return None };
    let string = properties.get::<Object<'_>>(b"ActualText")?.into_string()?;
    let text = match string.as_bytes() {
        [0xfe, 0xff, units @ ..] => String::from_utf16be(units).ok()?,
        bytes => str::from_utf8(bytes).ok().filter(|text| text.is_ascii())?.to_owned(),
    };
    let is_visible = |c: char| !c.is_whitespace() && !c.is_control() && c != '\u{200b}';
    ((1..=4).contains(&text.chars().count()) && text.chars().all(is_visible)).then_some(text)
}

/// Returns whether a fill color is white. One component of `scn` may be an ink's tint or a gray.
fn is_white(instruction: &Instruction<'_, '_>) -> bool {
    let components: [f64; 4] = read_numbers(instruction);
    match instruction.operands().count() {
        1 => **instruction.operator == *b"g" && components[0] == 1.0,
        3 => components[..3] == [1.0; 3],
        4 => components == [0.0; 4],
        _ => false,
    }
}
