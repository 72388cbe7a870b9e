//! Collects a document's names and generates their candidates.

use std::sync::Arc;

use genolit_core::{Document, Kind, Label, Mention};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::abbreviations::LongForms;
use super::enumeration::expand_enumeration;
use super::name::{Name, get_linkable_kind};
use crate::candidates::{CandidateGenerator, CandidateSet, MAX_NAME_BYTES};

/// The names in one mention: one, unless it is an enumeration.
type NameIndices = SmallVec<usize, 2>;

/// Returns the names of the `mentions` that have no link yet.
pub(crate) fn collect_names(
    doc: &Document,
    mentions: &[Mention],
    generator: CandidateGenerator,
) -> Vec<Name> {
    let long_forms = match generator.stages.spelling_variants {
        true => LongForms::new(doc, mentions),
        false => LongForms::default(),
    };
    let mut collector =
        NameCollector { generator, long_forms, names: Vec::new(), indices: FxHashMap::default() };
    collector.names.reserve(mentions.len() / 2);
    collector.indices.reserve(mentions.len() / 2);
    let mut indices_by_text: FxHashMap<(Kind, &str), NameIndices> = FxHashMap::default();
    indices_by_text.reserve(mentions.len());
    let mut previous_gene = None;
    let unlinked = mentions.iter().enumerate().filter(|(_, mention)| mention.links.is_empty());
    for (mention_index, mention) in unlinked {
        let text = doc.text().get(mention.span.range());
        let Some((kind, text)) = get_linkable_kind(mention).zip(text) else { continue };
        let name_indices =
            indices_by_text.entry((kind, text)).or_insert_with(|| collector.add_text(kind, text));
        let names = &mut collector.names;
        name_indices.iter().for_each(|&index| names[index].mention_indices.push(mention_index));
        if let (Kind::Gene, &[index]) = (kind, &name_indices[..])
            && let Some((end, previous_index)) = previous_gene.replace((mention.span.end, index))
            && previous_index != index
            && doc.text().get(end..mention.span.start).is_some_and(is_apposition)
        {
            names[index].appositive.get_or_insert(previous_index);
            names[previous_index].appositive.get_or_insert(index);
        }
    }
    collector.names
}

struct NameCollector<'a> {
    generator: CandidateGenerator<'a>,
    long_forms: LongForms<'a>,
    names: Vec<Name>,
    /// The index in `names` by entity type, key, and whether the spelling is a rodent symbol's.
    indices: FxHashMap<(Kind, Label, bool), usize>,
}

impl NameCollector<'_> {
    /// Adds the names in a mention's `text`, several for an enumeration, and returns their indices.
    fn add_text(&mut self, kind: Kind, text: &str) -> NameIndices {
        let CandidateGenerator { vocabularies, is_extended, .. } = self.generator;
        if let Some(long_form) = self.long_forms.get(text) {
            // A long form may contain another short form, as in "familial ALS (FALS)".
            let is_known = self.generator.get_candidates(kind, long_form).has_full_match();
            let is_known_member = |member: &str| vocabularies.contains_name(kind, member);
            if !is_known
                && is_extended
                && let Some(members) = expand_enumeration(long_form, is_known_member)
            {
                return self.add_members(kind, &members);
            }
            let expanded = if is_known || !is_extended {
                None
            } else {
                self.long_forms.expand_within(long_form)
            };
            return NameIndices::from([self.add_name(
                kind,
                expanded.as_deref().unwrap_or(long_form),
                Some(text),
            )]);
        }
        let set = self.generator.get_candidates(kind, text);
        if is_extended && text.len() <= MAX_NAME_BYTES && !set.has_exact_match() {
            let is_known = |member: &str| vocabularies.contains_name(kind, member);
            if let Some(members) = expand_enumeration(text, is_known) {
                return self.add_members(kind, &members);
            }
            if let Some(long_form) = self.long_forms.expand_within(text) {
                return NameIndices::from([self.add_name(kind, &long_form, Some(text))]);
            }
        }
        NameIndices::from([self.insert_name(kind, text, None, set)])
    }

    fn add_members(&mut self, kind: Kind, members: &[String]) -> NameIndices {
        let mut indices =
            NameIndices::from_iter(members.iter().map(
                |member| match self.long_forms.get(member) {
                    Some(long_form) => self.add_name(kind, long_form, Some(member)),
                    None => self.add_name(kind, member, None),
                },
            ));
        indices.dedup();
        indices.iter().for_each(|&index| self.names[index].is_in_enumeration = true);
        indices
    }

    fn add_name(&mut self, kind: Kind, text: &str, short_form: Option<&str>) -> usize {
        let candidate_set = self.generator.get_candidates(kind, text);
        self.insert_name(kind, text, short_form, candidate_set)
    }

    /// Returns the index of the name with the key of `candidate_set`, which is added if it is new.
    fn insert_name(
        &mut self,
        kind: Kind,
        text: &str,
        short_form: Option<&str>,
        candidate_set: Arc<CandidateSet>,
    ) -> usize {
        // "Brca1" and "BRCA1" in one paper are the mouse gene and the human gene.
        let identity =
            (kind, candidate_set.key.clone(), kind == Kind::Gene && is_rodent_symbol(text));
        let index = *self.indices.entry(identity).or_insert_with(|| {
            self.names.push(Name {
                kind,
                text: text.into(),
                short_form: None,
                mention_indices: SmallVec::new(),
                is_long_form_mentioned: false,
                is_in_enumeration: false,
                appositive: None,
                candidate_set,
                short_form_set: None,
            });
            self.names.len() - 1
        });
        let name = &mut self.names[index];
        name.is_long_form_mentioned |= short_form.is_none();
        if let (None, Some(short_form)) = (&name.short_form, short_form) {
            name.short_form = Some(short_form.into());
            name.short_form_set = Some(self.generator.get_candidates(kind, short_form));
        }
        index
    }
}

/// Whether `symbol` is capitalized and has a digit, like "Brca1".
fn is_rodent_symbol(symbol: &str) -> bool {
    matches!(symbol.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', rest @ ..]
        if rest.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
            && rest.iter().any(u8::is_ascii_digit))
}

/// Whether the `gap` between two gene names marks them as coreferent. A feature input.
fn is_apposition(gap: &str) -> bool {
    const ENDINGS: [&str; 7] = [" (", ", a ", ", an ", "known as ", "called ", "termed ", "named "];
    const MAX_GAP_BYTES: usize = 20;
    gap == " " || gap.len() <= MAX_GAP_BYTES && ENDINGS.iter().any(|ending| gap.ends_with(ending))
}
