//! The filters of a search.

use std::collections::BTreeSet;
use std::fmt;

use genolit_core::Kind;
use genolit_formats::sanitize_text;
use genolit_rank::Focus;

use crate::Error;
use crate::database::encode_list;

/// The longest text that a filter is parsed from.
pub const MAX_QUERY_BYTES: usize = 1000;

/// Fails if the `text` of a filter is longer than [`MAX_QUERY_BYTES`].
pub fn check_query_length(text: &str) -> Result<(), Error> {
    match text.len() {
        ..=MAX_QUERY_BYTES => Ok(()),
        length => Err(Error::InvalidQuery(format!(
            "the query has {length} bytes, and the limit is {MAX_QUERY_BYTES}"
        ))),
    }
}

/// Filters that a paper must all match.
#[derive(Clone, Debug, Default)]
pub struct Query {
    pub(crate) concepts: Vec<ConceptFilter>,
    pub(crate) text: Option<TextFilter>,
}

impl Query {
    /// Adds a concept that a paper must mention.
    #[must_use]
    pub fn with_concept(mut self, filter: ConceptFilter) -> Self {
        self.concepts.push(filter);
        self
    }

    /// Adds words and phrases that a paper must contain.
    #[must_use]
    pub fn with_text(mut self, filter: TextFilter) -> Self {
        self.text.get_or_insert(TextFilter { phrases: Vec::new() }).phrases.extend(filter.phrases);
        self
    }

    /// Returns one line for each filter, which says what it matches.
    pub fn describe_filters(&self) -> Vec<String> {
        let concepts = self.concepts.iter().map(ToString::to_string);
        concepts.chain(self.text.iter().map(ToString::to_string)).collect()
    }
}

/// Matches the papers that mention a concept under any of several ids.
///
/// The id of a human gene also matches its non-human orthologs.
#[derive(Clone, Debug)]
pub struct ConceptFilter {
    pub(crate) kind: Kind,
    description: String,
    ids: BTreeSet<String>,
}

impl ConceptFilter {
    /// Creates a filter for the concept of this `kind` and `id`.
    pub fn new(kind: Kind, id: impl Into<String>) -> Self {
        let id = id.into();
        Self { kind, description: id.clone(), ids: BTreeSet::from([id]) }
    }

    /// Also matches `ids`, such as those of subtypes and other spellings.
    #[must_use]
    pub fn with_ids(mut self, ids: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.ids.extend(ids.into_iter().map(Into::into));
        self
    }

    /// Sets the text that tells a user what it matches.
    #[must_use]
    pub fn with_description(self, description: impl Into<String>) -> Self {
        Self { description: description.into(), ..self }
    }

    /// The name of its kind in lower case, such as `gene`.
    pub(crate) fn format_name(&self) -> String {
        self.kind.name().to_ascii_lowercase()
    }

    /// Encodes its ids and its concept types as two SQL parameters.
    pub(crate) fn encode_parameters(&self) -> [String; 2] {
        [encode_list(&Vec::from_iter(&self.ids)), encode_list(&self.list_types())]
    }

    /// Corpora label one concept now as a disease and now as a phenotype.
    fn list_types(&self) -> [&'static str; 2] {
        match self.kind {
            Kind::Disease | Kind::Phenotype => [Kind::Disease.name(), Kind::Phenotype.name()],
            kind => [kind.name(); 2],
        }
    }
}

impl From<&Focus> for ConceptFilter {
    fn from(focus: &Focus) -> Self {
        Self::new(focus.kind(), focus.id()).with_ids(focus.iter_ids()).with_description(format!(
            "{} ({})",
            focus.name(),
            focus.id()
        ))
    }
}

impl fmt::Display for ConceptFilter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.format_name(), sanitize_text(&self.description))
    }
}

/// Matches the papers that contain all of some words and phrases, ignoring case, diacritics,
/// punctuation and English inflection.
#[derive(Clone, Debug)]
pub struct TextFilter {
    /// None contains a double quote or a control character.
    phrases: Vec<String>,
}

impl TextFilter {
    /// Splits `text` into words, and phrases in double quotes. No other character is an operator.
    pub fn parse(text: &str) -> Result<Self, Error> {
        check_query_length(text)?;
        let mut phrases = Vec::new();
        for (index, part) in sanitize_text(text).split(['"', '“', '”']).enumerate() {
            match index % 2 {
                0 => phrases.extend(part.split(' ').map(str::to_owned)),
                _ => phrases.push(part.trim().to_owned()),
            }
        }
        phrases.retain(|phrase| phrase.contains(char::is_alphanumeric));
        if phrases.is_empty() {
            return Err(Error::InvalidQuery("the text query has no letter or digit".to_owned()));
        }
        Ok(Self { phrases })
    }

    /// Returns an FTS5 expression in which each phrase is a string literal.
    pub(crate) fn format_expression(&self) -> String {
        Vec::from_iter(self.phrases.iter().map(|phrase| format!("\"{phrase}\""))).join(" AND ")
    }
}

impl fmt::Display for TextFilter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "text: {}", self.format_expression())
    }
}
