//! Writes PDF files. Positions are in points from the top left corner of a 600 by 800 page.

use std::fmt::Write as _;
use std::io::Write as _;

use flate2::Compression;
use flate2::write::ZlibEncoder;

/// A font's resource name and size. Every glyph of `R` and `B` is 0.6 em wide.
pub type Font = (&'static str, f32);

pub const BODY: Font = ("R", 10.0);
pub const SMALL: Font = ("R", 8.0);
pub const HEADING: Font = ("B", 12.0);
pub const TITLE: Font = ("B", 16.0);
pub const PROSE: &str = "The variant was found in both of the\naffected siblings and in none of the\nrelatives who had normal hearing.";

/// The number of the first object that a test adds.
pub const FIRST_OBJECT: usize = 3;

#[derive(Clone, Default)]
pub struct Page {
    pub content: String,
}

impl Page {
    /// Draws the lines of `text`, 1.2 em apart.
    pub fn draw_text(mut self, x: f32, y: f32, (font, size): Font, text: &str) -> Self {
        for (index, line) in text.lines().enumerate() {
            let y = 800.0 - y - 1.2 * size * index as f32;
            let line = line.replace('(', "\\(").replace(')', "\\)");
            writeln!(self.content, "BT /{font} {size} Tf {x} {y} Td ({line}) Tj ET").unwrap();
        }
        self
    }

    /// Draws a row of a table, whose cells `|` separates, with its columns 110 points apart.
    pub fn draw_row(self, y: f32, row: &str) -> Self {
        let cells = row.split('|').enumerate();
        cells.fold(self, |page, (index, cell)| {
            page.draw_text(50.0 + 110.0 * index as f32, y, SMALL, cell)
        })
    }

    pub fn draw_rule(self, y: f32, left: f32, right: f32) -> Self {
        self.add_operators(&format!("{left} {0} m {right} {0} l S", 800.0 - y))
    }

    pub fn add_operators(mut self, operators: &str) -> Self {
        writeln!(self.content, "{operators}").unwrap();
        self
    }
}

/// The parts of a file that a test can set.
#[derive(Default)]
pub struct File {
    /// Objects that are numbered from [`FIRST_OBJECT`].
    pub objects: Vec<Vec<u8>>,
    /// The content stream of each page.
    pub contents: Vec<Vec<u8>>,
    /// Additional entries of the respective dictionaries.
    pub fonts: String,
    pub xobjects: String,
    pub trailer: String,
}

impl File {
    pub fn new(pages: &[Page]) -> Self {
        let contents = pages.iter().map(|page| format_stream("", page.content.as_bytes()));
        Self { contents: contents.collect(), ..Self::default() }
    }

    pub fn build(self) -> Vec<u8> {
        let Self { objects, contents, fonts, xobjects, trailer } = self;
        let first_page = FIRST_OBJECT + objects.len();
        let kids: String =
            (0..contents.len()).map(|index| format!("{} 0 R ", first_page + 2 * index)).collect();
        let format_font =
            |name| format!("<</Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>");
        let (regular, bold) = (format_font("Courier"), format_font("Courier-Bold"));
        let tree = format!(
            "<</Type/Pages/Count {}/Kids[{kids}]/MediaBox[0 0 600 800]\
             /Resources<</Font<</R{regular}/B{bold}{fonts}>>/XObject<<{xobjects}>>>>>>",
            contents.len()
        );
        let mut bodies = vec![b"<</Type/Catalog/Pages 2 0 R>>".to_vec(), tree.into()];
        bodies.extend(objects);
        for content in contents {
            let page = format!("<</Type/Page/Parent 2 0 R/Contents {} 0 R>>", bodies.len() + 2);
            bodies.extend([page.into(), content]);
        }
        let size = bodies.len() + 1;
        let (mut file, mut table) =
            (b"%PDF-1.7\n".to_vec(), format!("xref\n0 {size}\n0000000000 65535 f \n"));
        for (number, body) in (1..).zip(bodies) {
            writeln!(table, "{:010} 00000 n ", file.len()).unwrap();
            file.extend([format!("{number} 0 obj\n").as_bytes(), &body, b"\nendobj\n"].concat());
        }
        let offset = file.len();
        write!(
            file,
            "{table}trailer\n<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{offset}\n%%EOF\n"
        )
        .unwrap();
        file
    }
}

pub fn build_file(pages: &[Page]) -> Vec<u8> {
    File::new(pages).build()
}

pub fn format_stream(entries: &str, data: &[u8]) -> Vec<u8> {
    [format!("<<{entries}/Length {}>>\nstream\n", data.len()).as_bytes(), data, b"\nendstream"]
        .concat()
}

pub fn compress(data: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(data).unwrap();
    encoder.finish().unwrap()
}

/// Returns `text` on one line.
pub fn unwrap_lines(text: &str) -> String {
    text.replace('\n', " ")
}
