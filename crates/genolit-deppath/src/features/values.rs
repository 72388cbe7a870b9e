//! Feature values that hash without building a string, and read well when named.

use std::fmt::Display;

use genolit_maxent::{Feature, Value};

use crate::{Constituent, ConstituentPath, Form, Step};

pub(super) const NONE: Form<'_> = Form::NONE;

/// Values in a row.
pub(super) struct Sequence<I>(pub(super) I);

impl<I: Iterator<Item: Value> + Clone> Value for Sequence<I> {
    fn hash_into(&self, feature: Feature) -> Feature {
        self.0.clone().fold(feature, Feature::with)
    }

    fn describe(&self, name: &mut String) {
        self.0.clone().for_each(|value| value.describe(name));
    }
}

fn describe(value: impl Display, name: &mut String) {
    value.to_string().describe(name);
}

impl Value for Step {
    #[inline]
    fn hash_into(&self, feature: Feature) -> Feature {
        feature.with((self.edge.hash, self.up))
    }

    fn describe(&self, name: &mut String) {
        describe(self, name);
    }
}

impl Value for ConstituentPath<'_> {
    fn hash_into(&self, feature: Feature) -> Feature {
        let name = |phrase: &Constituent| phrase.category.name();
        let branch = |word, other| Sequence(self.phrases.branch(word, other).map(name));
        feature.with((branch(self.from, self.to), name(self.top), '↓', branch(self.to, self.from)))
    }

    fn describe(&self, name: &mut String) {
        describe(self, name);
    }
}

/// A count, exact while it is small.
pub(super) fn bucket(count: usize) -> &'static str {
    match count {
        0..=5 => ["0", "1", "2", "3", "4", "5"][count],
        6..=7 => "6-7",
        8..=10 => "8-10",
        11..=15 => "11-15",
        16..=25 => "16-25",
        _ => "over 25",
    }
}
