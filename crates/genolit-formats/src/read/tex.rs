//! Renders TeX formulas and the LaTeX in BibTeX fields as plain text.

use quick_xml::escape::resolve_html5_entity;

use super::superscript::append_superscript;

/// Deeper groups are flattened.
const MAX_DEPTH: usize = 32;
/// The maximum length of a formula between dollar signs.
const MAX_FORMULA_BYTES: usize = 400;
/// Commands whose names are not those of HTML's entities, as `\alpha`, `\times` and `\leq` are.
#[rustfmt::skip]
const SYMBOLS: &[(&str, &str)] = &[
    ("textless", "<"), ("textgreater", ">"), ("textunderscore", "_"), ("textendash", "–"),
    ("textemdash", "—"), ("textpm", "±"), ("texttimes", "×"), ("textdegree", "°"), ("textmu", "µ"),
    ("textasciitilde", "~"), ("textquoteright", "’"), ("textquoteleft", "‘"),
    ("textquotesingle", "'"), ("textcopyright", "©"), ("textbackslash", "\\"), ("cdot", "·"),
    ("to", "→"), ("neq", "≠"), ("infty", "∞"), ("circ", "°"), ("ast", "*"), ("star", "*"),
    ("leqslant", "≤"), ("geqslant", "≥"), ("sqrt", "√"), ("ldots", "…"), ("dots", "…"),
    ("quad", " "), ("qquad", " "), ("ss", "ß"), ("o", "ø"), ("O", "Ø"), ("aa", "å"), ("AA", "Å"),
    ("ae", "æ"), ("l", "ł"), ("i", "i"), ("log", "log"), ("ln", "ln"), ("exp", "exp"),
    ("min", "min"), ("max", "max"),
];
/// Commands that only set a style, although HTML has an entity of the same name.
const STYLES: [&str; 7] = ["it", "sc", "rm", "bf", "em", "dot", "tilde"];
/// Each accent command, with the suffix of the HTML entities for its letters.
#[rustfmt::skip]
const ACCENTS: [(&str, &str); 7] = [
    ("\"", "uml"), ("'", "acute"), ("`", "grave"), ("^", "circ"), ("~", "tilde"), ("c", "cedil"),
    ("v", "caron"),
];

/// Renders a formula, with or without its delimiters.
pub(crate) fn render_formula(tex: &str) -> String {
    render(tex, true)
}

/// Renders text. Exports often leave `_`, `%` and `$` unescaped, so those are literal outside formulas.
pub(crate) fn render_text(tex: &str) -> String {
    render(tex, false)
}

fn render(tex: &str, is_math: bool) -> String {
    let mut renderer = Renderer { rest: tex, is_math, depth: 0 };
    let mut out = String::with_capacity(tex.len());
    while !renderer.rest.is_empty() {
        renderer.render_item(&mut out);
    }
    out
}

struct Renderer<'a> {
    rest: &'a str,
    is_math: bool,
    depth: usize,
}

impl Renderer<'_> {
    fn consume(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    /// Renders one character, group, or command with its arguments.
    fn render_item(&mut self, out: &mut String) {
        let Some(first) = self.rest.chars().next() else { return };
        self.rest = &self.rest[first.len_utf8()..];
        self.depth += 1;
        match first {
            '{' | '\\' | '^' | '$' if self.depth > MAX_DEPTH => {}
            '{' => {
                while !self.rest.is_empty() && !self.consume("}") {
                    self.render_item(out);
                }
            }
            '}' => {}
            '\\' => self.render_command(out),
            '^' if self.is_math => self.render_superscript(out),
            '$' | '_' | '&' if self.is_math => {}
            '$' => match split_formula(self.rest) {
                Some((formula, rest)) => {
                    self.rest = formula;
                    self.is_math = true;
                    while !self.rest.is_empty() {
                        self.render_item(out);
                    }
                    (self.rest, self.is_math) = (rest, false);
                }
                None => out.push('$'),
            },
            // "~5%" means "about", and "Fig.~1" has a no-break space.
            '~' if self.is_math || out.ends_with(|c: char| c.is_alphanumeric() || c == '.') => {
                out.push(' ')
            }
            '-' if !self.is_math && self.consume("--") => out.push('—'),
            '-' if !self.is_math && !self.rest.starts_with("->") && self.consume("-") => {
                out.push('–')
            }
            _ => out.push(first),
        }
        self.depth -= 1;
    }

    fn render_argument(&mut self) -> String {
        let mut argument = String::new();
        self.rest = self.rest.trim_start();
        self.render_item(&mut argument);
        argument
    }

    fn render_superscript(&mut self, out: &mut String) {
        let superscript = self.render_argument().replace(' ', "");
        if self.is_math {
            out.truncate(out.trim_end().len());
        }
        append_superscript(out, |out| out.push_str(&superscript));
    }

    fn render_command(&mut self, out: &mut String) {
        let letter_count = self.rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        let (name, rest) = self
            .rest
            .split_at(self.rest.ceil_char_boundary(letter_count.max(1).min(self.rest.len())));
        // In text, a space only ends the command's name.
        self.rest = if letter_count > 0 && !self.is_math {
            rest.strip_prefix(' ').unwrap_or(rest)
        } else {
            rest
        };
        if let Some((_, suffix)) = ACCENTS.iter().find(|(accent, _)| *accent == name) {
            let letter = self.render_argument();
            let accented =
                resolve_html5_entity(&format!("{letter}{suffix}")).filter(|_| !letter.is_empty());
            out.push_str(accented.unwrap_or(if letter.is_empty() { name } else { &letter }));
            return;
        }
        match name {
            "frac" | "dfrac" | "tfrac" => {
                let [numerator, denominator] = [(); 2].map(|()| self.render_argument());
                out.extend([&numerator, "/", &denominator]);
            }
            "textsuperscript" => self.render_superscript(out),
            "begin" | "end" | "label" | "hspace" => _ = self.render_argument(),
            "," | ";" | ":" | " " | "\\" => out.push(' '),
            "!" | "-" | "/" | "(" | ")" | "[" | "]" => {}
            _ if letter_count == 0 => out.push_str(name),
            _ if STYLES.contains(&name) => {}
            _ => {
                let symbol =
                    SYMBOLS.iter().find(|(command, _)| *command == name).map(|(_, text)| *text);
                let bare_name = ["text", "up"].iter().find_map(|prefix| name.strip_prefix(prefix));
                let bare_name = bare_name.filter(|name| !STYLES.contains(name));
                let entity =
                    || resolve_html5_entity(name).or_else(|| resolve_html5_entity(bare_name?));
                // Any other command sets the style of an argument, which follows as a group.
                out.push_str(symbol.or_else(entity).unwrap_or_default());
            }
        }
    }
}

/// Splits the `text` after a dollar sign at the one that ends a formula. "$5 and $10" has none.
fn split_formula(text: &str) -> Option<(&str, &str)> {
    let end = text.bytes().take(MAX_FORMULA_BYTES).position(|byte| byte == b'$')?;
    let formula = &text[..end];
    (formula.contains(['\\', '^', '_', '=', '<', '>'])
        || !formula.contains(' ') && !formula.ends_with('-'))
    .then(|| (formula, &text[end + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn renders_formulas() {
        for (tex, expected) in [
            (r"$$P = 3 \times 10^{-8}$$", "P = 3 × 10^-8"),
            (r"\(p\,{<}\,5\times {10}^{- 8}\)", "p < 5× 10^-8"),
            (r"\mathrm{OR}_{\text{adj}} \geq \frac{1}{2}", "ORadj ≥ 1/2"),
            (r"\upchi^2 \textit{x} {\it y}", "χ2 x  y"),
        ] {
            assert_eq!(render_formula(tex), expected);
        }
    }

    #[test]
    fn renders_text() {
        for (tex, expected) in [
            (r#"Sj{\"o}gren, Beh\c{c}et and M\'eni\`ere"#, "Sjögren, Behçet and Ménière"),
            (
                r"\textit{{MLH1}} c.350C{\textgreater}T, c.12\_14del, c.1_2dup",
                "MLH1 c.350C>T, c.12_14del, c.1_2dup",
            ),
            (
                r"TGF-$\beta$1 in ~5\% of 10--20, for $5 and $10",
                "TGF-β1 in ~5% of 10–20, for $5 and $10",
            ),
            (r"10$^{-4}$, BRAF\textsuperscript{V600E}, G-->A", "10^-4, BRAF V600E, G-->A"),
        ] {
            assert_eq!(render_text(tex), expected);
        }
    }
}
