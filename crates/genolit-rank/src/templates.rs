//! Patterns of the sentences that tie a gene to a disease.

#[cfg(feature = "train")]
mod generate;

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

#[cfg(feature = "train")]
pub use generate::DEFAULT_SIMILARITY;
use genolit_maxent::Feature;
use serde::{Deserialize, Serialize};

use crate::{Error, words};

const GENE: &str = "<gene>";
const DISEASE: &str = "<disease>";
const WILDCARD: &str = "*";
/// The most tokens that a wildcard stands for.
const MAX_WILDCARD: usize = 6;
/// A template sees this many tokens on each side of the pair, and this many between.
const MAX_BESIDE: usize = 10;
const MAX_BETWEEN: usize = 40;

/// A list of templates, such as `<gene> * is associated with * <disease>`.
///
/// As text it has one template on each line, with spaces between its tokens; `#` starts a comment
/// line. `*` stands for up to six tokens and `0` for any number. Case does not matter.
///
/// ```
/// let templates: genolit_rank::Templates = "Mutations in <gene> * cause <disease>".parse()?;
/// assert_eq!(templates.to_string(), "mutations in <gene> * cause <disease>\n");
/// assert!("<gene> causes cancer".parse::<genolit_rank::Templates>().is_err());
/// # Ok::<(), genolit_rank::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Templates(Vec<Template>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Template {
    text: String,
    /// `None` is a wildcard.
    slots: Vec<Option<Feature>>,
    signature: Signature,
}

/// One bit for each word, so that most templates are ruled out by one comparison.
type Signature = u128;

fn signature(words: impl IntoIterator<Item = Feature>) -> Signature {
    words.into_iter().fold(0, |bits, word| bits | 1 << (word.bits() % u64::from(Signature::BITS)))
}

impl Template {
    fn new(line: &str) -> Option<Self> {
        let fold = |token| words::fold(token, &mut String::new()).to_owned();
        let tokens: Vec<_> = line.split_whitespace().map(fold).collect();
        let is_once = |slot| tokens.iter().filter(|&token| token == slot).count() == 1;
        let slots: Vec<_> =
            tokens.iter().map(|token| (token != WILDCARD).then(|| Feature::new(token))).collect();
        let signature = signature(slots.iter().flatten().copied());
        (is_once(GENE) && is_once(DISEASE)).then(|| Self {
            text: tokens.join(" "),
            slots,
            signature,
        })
    }

    /// Follows every way of matching at once: bit `i` says that one has reached word `i`.
    fn matches(&self, window: &[Feature]) -> bool {
        let step = |reached: u64, slot: &Option<Feature>| match slot {
            None => (0..MAX_WILDCARD).fold(reached, |reached, _| reached | reached << 1),
            Some(wanted) => {
                let places = window.iter().rev();
                (reached & places.fold(0, |bits, word| bits << 1 | u64::from(word == wanted))) << 1
            }
        };
        let advance = |reached, slot| Some(step(reached, slot)).filter(|&reached| reached != 0);
        self.slots.iter().try_fold(u64::MAX, advance).is_some()
    }
}

impl Templates {
    /// The number of templates.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether any template matches the hashes of a [`window`].
    pub(crate) fn match_any(&self, window: &[Feature]) -> bool {
        let absent = !signature(window.iter().copied());
        self.0.iter().any(|template| template.signature & absent == 0 && template.matches(window))
    }
}

/// The words around a pair in a sentence, with `slot` of each mention's placeholder in its stead.
/// There are fewer than 64, and none if the mentions overlap or lie far apart.
pub(crate) fn window<T: Copy>(
    words: &[T],
    gene: Range<usize>,
    disease: Range<usize>,
    slot: impl Fn(&'static str) -> T,
    out: &mut Vec<T>,
) {
    let mut sides = [(gene, GENE), (disease, DISEASE)];
    sides.sort_by_key(|(words, _)| words.start);
    let [(first, first_slot), (second, second_slot)] = sides;
    out.clear();
    if let Some(between) = words.get(first.end..second.start).filter(|it| it.len() <= MAX_BETWEEN) {
        out.extend(&words[first.start.saturating_sub(MAX_BESIDE)..first.start]);
        out.push(slot(first_slot));
        out.extend(between);
        out.push(slot(second_slot));
        out.extend(words.iter().skip(second.end).take(MAX_BESIDE));
    }
}

impl FromStr for Templates {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let expected = "one <gene> and one <disease>, with spaces around them";
        let parse = |(line, text)| Template::new(text).ok_or(Error::BadLine { line, expected });
        genolit_core::word_list::numbered_lines(text).map(parse).collect::<Result<_, _>>().map(Self)
    }
}

impl fmt::Display for Templates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|template| writeln!(f, "{}", template.text))
    }
}

impl TryFrom<String> for Templates {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Templates> for String {
    fn from(templates: Templates) -> Self {
        templates.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_backtracking(slots: &[Option<Feature>], words: &[Feature]) -> bool {
        match slots {
            [] => true,
            [Some(word), rest @ ..] => {
                words.first() == Some(word) && by_backtracking(rest, &words[1..])
            }
            [None, rest @ ..] => (0..=MAX_WILDCARD.min(words.len()))
                .any(|skipped| by_backtracking(rest, &words[skipped..])),
        }
    }

    #[test]
    fn matches_what_backtracking_matches() {
        let (mut rng, mut matched) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..3000 {
            let mut run = |most, choices: &[&'static str]| -> Vec<_> {
                (0..rng.usize(..=most)).map(|_| choices[rng.usize(..choices.len())]).collect()
            };
            let [before, between, after] = [2, 3, 2].map(|it| run(it, &["a", "b", "*"]).join(" "));
            let templates: Templates =
                format!("{before} {GENE} {between} {DISEASE} {after}").parse().unwrap();
            let words: Vec<_> = run(70, &["a", "b"]).into_iter().map(Feature::new).collect();
            let gene = rng.usize(..=words.len());
            let disease = rng.usize(gene..=words.len().min(gene + 12));
            let mut seen = Vec::new();
            window(&words, gene..gene, disease..disease, Feature::new, &mut seen);

            let slots = &templates.0[0].slots;
            let expected = (0..seen.len()).any(|start| by_backtracking(slots, &seen[start..]));
            assert_eq!(templates.match_any(&seen), expected, "{templates}");
            matched += usize::from(expected);
        }
        assert!(matched > 100);
    }
}
