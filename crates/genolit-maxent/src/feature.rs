//! Features are stable 64-bit hashes, so that nothing is allocated to make one.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

/// The identity of a feature. Stored models hold these, so the hash never changes.
///
/// ```
/// use genolit_maxent::Feature;
///
/// const SUFFIX: Feature = Feature::new("suffix");
/// assert_ne!(SUFFIX.with("ase"), SUFFIX.with("in"));
/// assert_eq!(SUFFIX.with(("ase", 3)), SUFFIX.with("ase").with(3));
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Feature(u64);

impl Feature {
    /// The hash of a name or word.
    #[inline]
    pub const fn new(name: &str) -> Self {
        let mut rest = name.as_bytes();
        let mut hash = Self(0x243F_6A88_85A3_08D3 ^ rest.len() as u64);
        while let Some((chunk, tail)) = rest.split_first_chunk::<8>() {
            hash = hash.mix(u64::from_le_bytes(*chunk));
            rest = tail;
        }
        // The last bytes are read as overlapping pieces, which is quicker than a loop.
        let last = match (rest.first_chunk::<4>(), rest.last_chunk::<4>(), rest) {
            (Some(low), Some(high), _) => {
                u32::from_le_bytes(*low) as u64 | (u32::from_le_bytes(*high) as u64) << 32
            }
            (_, _, [first, .., last]) => {
                *first as u64 | (rest[1] as u64) << 8 | (*last as u64) << 16
            }
            (_, _, [only]) => *only as u64,
            _ => 0,
        };
        hash.mix(0).mix(last)
    }

    /// This feature narrowed by a value.
    #[inline]
    pub fn with(self, value: impl Value) -> Self {
        value.hash_into(self)
    }

    /// The hash itself, whose bits are all well mixed.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    #[inline]
    const fn mix(self, value: u64) -> Self {
        let product = (self.0.rotate_left(23) ^ value) as u128 * 0x9E37_79B9_7F4A_7C15;
        Self(product as u64 ^ (product >> 64) as u64)
    }
}

/// Something that narrows a feature: a string, a number, a flag, or a tuple or slice of those.
pub trait Value {
    /// Folds the value into `feature`.
    fn hash_into(&self, feature: Feature) -> Feature;

    /// Appends the value to a feature's name, after a space.
    fn describe(&self, name: &mut String);
}

macro_rules! impl_value {
    ($($type:ty),+ => |$value:ident| $bits:expr, $shown:expr) => {$(
        impl Value for $type {
            #[inline]
            fn hash_into(&self, feature: Feature) -> Feature {
                let $value = self;
                feature.mix($bits)
            }

            fn describe(&self, name: &mut String) {
                let $value = self;
                // Writing to a string cannot fail.
                let _ = write!(name, " {}", $shown);
            }
        }
    )+};
}

impl_value!(bool, char, u8, u16, u32, usize, i32, isize => |value| *value as u64, value);
impl_value!(u64 => |value| *value, value);
impl_value!(str, String => |text| Feature::new(text).0, text);
impl_value!(Feature => |feature| feature.0, format_args!("#{:x}", feature.0));

macro_rules! impl_value_for_tuple {
    ($($part:ident . $index:tt),*) => {
        #[allow(unused_variables, reason = "the empty tuple adds nothing")]
        impl<$($part: Value),*> Value for ($($part,)*) {
            #[inline]
            fn hash_into(&self, feature: Feature) -> Feature {
                feature $(.with(&self.$index))*
            }

            fn describe(&self, name: &mut String) {
                $(self.$index.describe(name);)*
            }
        }
    };
}

impl_value_for_tuple!();
impl_value_for_tuple!(A.0, B.1);
impl_value_for_tuple!(A.0, B.1, C.2);
impl_value_for_tuple!(A.0, B.1, C.2, D.3);
impl_value_for_tuple!(A.0, B.1, C.2, D.3, E.4);

impl<T: Value> Value for [T] {
    fn hash_into(&self, feature: Feature) -> Feature {
        self.iter().fold(feature, Feature::with)
    }

    fn describe(&self, name: &mut String) {
        self.iter().for_each(|value| value.describe(name));
    }
}

impl<T: Value + ?Sized> Value for &T {
    #[inline]
    fn hash_into(&self, feature: Feature) -> Feature {
        (**self).hash_into(feature)
    }

    fn describe(&self, name: &mut String) {
        (**self).describe(name);
    }
}

/// A reusable buffer for the features of one example.
///
/// The same code fills it for scoring and for explaining: only a buffer made by
/// [`Features::named`] spends anything on names.
///
/// ```
/// use genolit_maxent::Features;
///
/// let mut features = Features::named();
/// features.add("word pair", ("causes", "cancer"));
/// features.add_real("length", (), 0.3);
/// assert_eq!(features.names(), ["word pair: causes cancer", "length"]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Features {
    entries: Vec<(Feature, f32)>,
    names: Option<Vec<String>>,
}

impl Features {
    /// An empty buffer that keeps no names.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty buffer that also keeps each feature's name.
    pub fn named() -> Self {
        Self { entries: Vec::new(), names: Some(Vec::new()) }
    }

    /// Adds a feature with strength 1. Adding it twice doubles its strength.
    #[inline(always)]
    pub fn add(&mut self, template: &str, value: impl Value) {
        self.add_real(template, value, 1.0);
    }

    /// Adds a feature with a real-valued strength.
    // Inlined, a template's hash is a constant.
    #[inline(always)]
    pub fn add_real(&mut self, template: &str, value: impl Value, strength: f32) {
        self.entries.push((Feature::new(template).with(&value), strength));
        if let Some(names) = &mut self.names {
            names.push(name(template, &value));
        }
    }

    /// Empties the buffer and keeps its capacity.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.names.iter_mut().for_each(Vec::clear);
    }

    /// Each feature with its strength.
    pub fn entries(&self) -> &[(Feature, f32)] {
        &self.entries
    }

    /// The name of each entry; empty unless the buffer keeps names.
    pub fn names(&self) -> &[String] {
        self.names.as_deref().unwrap_or_default()
    }
}

#[cold]
fn name(template: &str, value: &dyn Value) -> String {
    let mut values = String::new();
    value.describe(&mut values);
    if values.is_empty() { template.to_owned() } else { format!("{template}:{values}") }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn similar_words_and_their_pairs_do_not_collide() {
        let words: Vec<String> =
            (0..300).flat_map(|n| [format!("{n}"), format!("interleukin{n}")]).collect();
        let pairs = words.iter().flat_map(|a| words.iter().map(move |b| Feature::new(a).with(b)));
        assert_eq!(pairs.collect::<HashSet<_>>().len(), words.len() * words.len());
    }
}
