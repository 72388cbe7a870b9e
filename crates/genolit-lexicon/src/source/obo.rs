//! The OBO flat file format, versions 1.2 and 1.4.

use genolit_core::Kind;

use super::{NOT_UTF8, Parsed, UNDECODED, lines};
use crate::{Record, Role};

/// A `[Term]` stanza.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// Its id, such as `HP:0001250`.
    pub id: String,
    /// Its name. Only an obsolete term may lack one.
    pub name: String,
    /// Its definition, or an empty string.
    pub definition: String,
    /// Its other names.
    pub synonyms: Vec<Synonym>,
    /// The ids of its parents.
    pub is_a: Vec<String>,
    /// Ids that were merged into it.
    pub alt_ids: Vec<String>,
    /// Its ids in other vocabularies, without those that Mondo marks as related, broader or narrower.
    pub xrefs: Vec<String>,
    /// Whether it is no longer to be used.
    pub is_obsolete: bool,
    /// What to use in place of an obsolete term.
    pub replaced_by: Vec<String>,
}

/// Another name of a term.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Synonym {
    /// The name.
    pub text: String,
    /// How close its meaning is.
    pub scope: Scope,
    /// The ontology's own type for it, such as `abbreviation` or `layperson`.
    pub category: Option<String>,
}

/// How a synonym's meaning compares with its term's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    /// The same.
    Exact,
    /// Wider.
    Broad,
    /// Narrower.
    Narrow,
    /// Near, or not stated.
    Related,
}

impl Term {
    /// The term as a lexicon's record.
    pub fn to_record(&self, kind: Kind) -> Record {
        let role = |scope| if scope == Scope::Exact { Role::Synonym } else { Role::Related };
        Record {
            synonyms: self.synonyms.iter().map(|it| (it.text.clone(), role(it.scope))).collect(),
            xrefs: self.xrefs.clone(),
            parents: self.is_a.clone(),
            ..Record::new(&self.id, kind, &self.name)
        }
    }

    fn add(&mut self, line: &str) -> Result<(), &'static str> {
        let (tag, value) = line.split_once(':').ok_or("expected a tag, a colon and a value")?;
        let id = || {
            let id = value.split(['{', '!']).next().unwrap_or_default().split_whitespace().next();
            id.map(str::to_owned).ok_or("expected an id")
        };
        match tag.trim_end() {
            "name" | "synonym" if value.contains(UNDECODED) => return Err(NOT_UTF8),
            "id" => self.id = id()?,
            "name" => self.name = unescape(strip_modifiers(value), '!').0.trim().to_owned(),
            "def" => {
                let quoted = value.trim_start().strip_prefix('"').unwrap_or_default();
                self.definition = unescape(quoted, '"').0;
            }
            "synonym" => self.synonyms.push(synonym(value.trim_start())?),
            "is_a" => self.is_a.push(id()?),
            "alt_id" => self.alt_ids.push(id()?),
            "xref" if is_inexact_xref(value) => {}
            "xref" => self.xrefs.push(id()?),
            "replaced_by" => self.replaced_by.push(id()?),
            "is_obsolete" => self.is_obsolete = value.trim_start().starts_with("true"),
            _ => {}
        }
        Ok(())
    }
}

/// Reads the terms of an ontology, obsolete ones included.
pub fn read_obo(text: &str) -> Parsed<Term> {
    let mut parsed = Parsed::default();
    let mut open: Option<(usize, Term)> = None;
    for (number, line) in lines(text).map(|(number, line)| (number, line.trim())) {
        if line.starts_with('[') {
            close(open.take(), &mut parsed);
            open = (line == "[Term]").then(|| (number, Term::default()));
        } else if let Some((_, term)) = open.as_mut().filter(|_| !line.starts_with('!')) {
            if line.starts_with("id:") && !term.id.is_empty() {
                // A lost "[Term]" must not give one term the names of two.
                close(open.replace((number, Term::default())), &mut parsed);
            }
            if let Some(Err(reason)) = open.as_mut().map(|(_, term)| term.add(line)) {
                parsed.skip(number, reason);
            }
        }
    }
    close(open, &mut parsed);
    parsed
}

fn close(stanza: Option<(usize, Term)>, parsed: &mut Parsed<Term>) {
    match stanza {
        Some((line, term)) if term.id.is_empty() => parsed.skip(line, "the term has no id"),
        Some((line, term)) if term.name.is_empty() && !term.is_obsolete => {
            parsed.skip(line, format!("{} has no name", term.id));
        }
        Some((_, term)) => parsed.items.push(term),
        None => {}
    }
}

/// Cuts `value` before trailing modifiers such as `{source="x"}`. Braces without a `name=` are part
/// of a chemical's name.
fn strip_modifiers(value: &str) -> &str {
    let starts_modifiers = |&(index, _): &(usize, &str)| {
        let is_name = |name: &str| {
            name.chars().all(|letter| letter.is_alphanumeric() || " _-:/.#".contains(letter))
        };
        let mut parts = value[index + 1..].split_inclusive(['=', '{']);
        !value[..index].ends_with('\\')
            && parts.next().and_then(|part| part.strip_suffix('=')).is_some_and(is_name)
    };
    value.match_indices('{').find(starts_modifiers).map_or(value, |(index, _)| &value[..index])
}

/// Whether Mondo's modifiers say that a cross-reference denotes another concept than its term.
fn is_inexact_xref(value: &str) -> bool {
    const INEXACT_SOURCES: [&str; 3] =
        ["mondo:relatedto", "mondo:mondoisnarrowerthansource", "mondo:mondoisbroaderthansource"];
    let modifiers = value[strip_modifiers(value).len()..].to_ascii_lowercase();
    INEXACT_SOURCES.iter().any(|source| modifiers.contains(source))
        && !modifiers.contains("mondo:equivalentto")
}

fn synonym(value: &str) -> Result<Synonym, &'static str> {
    const UNQUOTED: &str = "expected a synonym in double quotes";
    let (text, rest) = unescape(value.strip_prefix('"').ok_or(UNQUOTED)?, '"');
    let mut words =
        rest.ok_or(UNQUOTED)?.split(['[', '{', '!']).next().unwrap_or("").split_whitespace();
    let scope = match words.next() {
        Some("EXACT") => Scope::Exact,
        Some("BROAD") => Scope::Broad,
        Some("NARROW") => Scope::Narrow,
        _ => Scope::Related,
    };
    Ok(Synonym { text, scope, category: words.next().map(str::to_owned) })
}

/// The text up to the first unescaped `end`, and what follows if there is one.
fn unescape(value: &str, end: char) -> (String, Option<&str>) {
    let (mut text, mut letters) = (String::new(), value.chars());
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => text.extend(letters.next().map(|it| if "ntW".contains(it) { ' ' } else { it })),
            _ if letter == end => return (text, Some(letters.as_str())),
            _ => text.push(letter),
        }
    }
    (text, None)
}
