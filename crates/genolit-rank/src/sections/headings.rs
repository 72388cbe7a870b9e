//! What a heading says about the text below it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use genolit_core::Section;
use genolit_maxent::Feature;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::ROLES;
use crate::{Error, words};

static PARTS: LazyLock<FxHashMap<Feature, &str>> =
    LazyLock::new(|| words::classes(include_str!("../words/parts.txt")));

/// A longer heading that holds a word such as "methods" is a subsection's, unless it is listed.
const MAX_PART_WORDS: usize = 3;

/// A main part of a paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    /// All its sentences have this role.
    Role(Section),
    /// An abstract, whose sentences may have any role.
    Open,
    /// Front or back matter, such as references.
    Outside,
}

/// Headings with their roles. Case, numbering and punctuation do not matter.
///
/// ```
/// use genolit_core::Section;
///
/// let mut headings = genolit_rank::Headings::default();
/// headings.add_list("DESIGN AND SETTING|METHODS")?;
/// assert_eq!(headings.role("2. Design & setting:"), Some(Section::Methods));
/// assert_eq!(headings.role("Our results"), Some(Section::Results));
/// # Ok::<(), genolit_rank::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Headings {
    /// Indices into [`ROLES`].
    roles: BTreeMap<Feature, u8>,
}

impl Headings {
    /// Adds lines of the form `HEADING|ROLE`, as in the US National Library of Medicine's list of
    /// structured abstracts' labels. Further columns are ignored.
    pub fn add_list(&mut self, text: &str) -> Result<(), Error> {
        for (line, content) in genolit_core::word_list::numbered_lines(text) {
            let mut cells = content.split(['|', '\t']).map(str::trim);
            let (heading, role) = (cells.next().unwrap_or_default(), cells.next().and_then(named));
            let expected =
                "a heading, | and background, objective, methods, results or conclusions";
            self.roles.insert(key(heading), role.ok_or(Error::BadLine { line, expected })? as u8);
        }
        Ok(())
    }

    /// The role of an abstract's section that has this heading.
    pub fn role(&self, heading: &str) -> Option<Section> {
        self.listed(heading).or_else(|| match self.part(heading)? {
            Part::Role(role) => Some(role),
            Part::Open | Part::Outside => None,
        })
    }

    pub(super) fn listed(&self, heading: &str) -> Option<Section> {
        ROLES.get(usize::from(*self.roles.get(&key(heading))?)).copied()
    }

    /// The main part that a heading opens, if it is not that of a subsection.
    pub(super) fn part(&self, heading: &str) -> Option<Part> {
        let name = *hashes(heading).find_map(|word| PARTS.get(&word))?;
        let is_main = hashes(heading).count() <= MAX_PART_WORDS || self.listed(heading).is_some();
        is_main.then(|| match named(name) {
            Some(role) => Part::Role(ROLES[role]),
            None if name == "open" => Part::Open,
            None => Part::Outside,
        })
    }
}

/// The index of the role of this name.
fn named(name: &str) -> Option<usize> {
    ROLES.iter().position(|role| role.name().eq_ignore_ascii_case(name))
}

fn hashes(heading: &str) -> impl Iterator<Item = Feature> {
    let words = heading.split(|letter: char| !letter.is_alphabetic());
    let mut buffer = String::new();
    words
        .filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("and"))
        .map(move |word| Feature::new(words::fold(word, &mut buffer)))
}

fn key(heading: &str) -> Feature {
    hashes(heading).fold(Feature::default(), Feature::with)
}
