//! Makes one corpus of two annotators' work, by the rules of Verspoor et al. (2013).

use std::collections::{BTreeMap, BTreeSet};

use genolit_core::{Argument, Assertion, Document, Evidence, Label, Mention, Relation, Span};

use crate::agreement::{Boundaries, shared_numbers, unordered};
use crate::scores::paired;

/// A body part's name has at most this many words.
const MAX_PART_WORDS: usize = 4;

/// The mention types that the merging rules single out.
#[derive(Clone, Debug, Default)]
pub struct MergeRules {
    /// Types that mean nothing outside a relation, such as sizes and characteristics. The rule
    /// holds only for those that the annotators relate somewhere.
    pub dependent: BTreeSet<Label>,
    /// An inner and an outer type, such as body part and disease. Words that are marked as the
    /// inner type anywhere are marked, and related, within every outer mention that has none.
    pub nested: Vec<[Label; 2]>,
}

/// A merged corpus, and what the rules did beyond joining.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Merged {
    /// The documents, with the first annotator's ids, attributes and notes.
    pub documents: Vec<Document>,
    /// How many mentions took a wider span from the other annotator.
    pub widened: usize,
    /// How many dependent mentions had no relation.
    pub dropped: usize,
    /// How many inner mentions both had left out.
    pub added: usize,
}

/// Merges two annotators' copies of the same documents, in the same order.
///
/// It keeps each mention and relation that either has. Of two overlapping mentions of one type it
/// takes the longer, and the relations of both. Then it applies the `rules`.
///
/// # Panics
///
/// If the two lists differ in length, or two copies in their text.
pub fn merge(first: &[Document], second: &[Document], rules: &MergeRules) -> Merged {
    let mut merged = Merged::default();
    let join = |(_, (first, second))| Draft::join([first, second], &mut merged.widened);
    let mut drafts: Vec<_> = paired(first, second).map(join).collect();
    let related =
        drafts.iter().flat_map(|draft| draft.related().map(|at| &draft.mentions[at].label));
    let dependent = related.filter(|it| rules.dependent.contains(*it)).cloned().collect();
    for types in &rules.nested {
        if let Some(nesting) = Nesting::learn(&drafts, types) {
            merged.added += drafts.iter_mut().map(|draft| nesting.complete(draft)).sum::<usize>();
        }
    }
    for draft in drafts {
        let before = draft.mentions.len();
        let doc = draft.finish(&dependent);
        merged.dropped += before - doc.mentions().len();
        merged.documents.push(doc);
    }
    merged
}

/// A merged document in the making. Each relation has one pair of mentions, and an empty argument
/// wherever its mention tells the concept.
struct Draft<'a> {
    doc: &'a Document,
    mentions: Vec<Mention>,
    relations: Vec<Relation>,
}

fn sides(relation: &Relation) -> [usize; 2] {
    [relation.evidence[0].subject, relation.evidence[0].object]
}

/// A relation's side, if its mention names other concepts too, as "BRCA1/2" does.
fn one_of_several<'a>(side: &'a Argument, mention: &Mention) -> Option<&'a Argument> {
    (mention.links.len() > 1 && mention.links.iter().any(|link| link.id == side.id)).then_some(side)
}

impl<'a> Draft<'a> {
    fn join(docs: [&'a Document; 2], widened: &mut usize) -> Self {
        assert_eq!(docs[0].text(), docs[1].text(), "both annotators need the same text");
        let mut draft = Self { doc: docs[0], mentions: Vec::new(), relations: Vec::new() };
        let (mut index_of, mut known) = (BTreeMap::new(), BTreeSet::new());
        for (side, numbers) in shared_numbers(docs, Boundaries::Relaxed).into_iter().enumerate() {
            // The second annotator's ids would clash with the first's.
            let keeps_markup = side == 0;
            for (mention, &number) in docs[side].mentions().iter().zip(&numbers) {
                let index = *index_of.entry(number).or_insert(draft.mentions.len());
                if let Some(kept) = draft.mentions.get_mut(index) {
                    *widened += usize::from(kept.span != mention.span);
                    absorb(kept, mention);
                } else {
                    let markup = mention.markup.clone().filter(|_| keeps_markup);
                    draft.mentions.push(mention.clone());
                    draft.mentions[index].markup = markup;
                }
            }
            for relation in docs[side].relations() {
                for pair in &relation.evidence {
                    let ends = [(&relation.subject, pair.subject), (&relation.object, pair.object)];
                    let concepts =
                        ends.map(|(it, at)| one_of_several(it, &docs[side].mentions()[at]));
                    let pair = ends.map(|(_, at)| index_of[&numbers[at]]);
                    let key =
                        unordered([0, 1].map(|end| (pair[end], concepts[end].map(|it| &it.id))));
                    if known.insert((
                        &relation.label,
                        relation.assertion == Assertion::Negated,
                        key,
                    )) {
                        let kept = draft.relate(&relation.label, pair);
                        [kept.subject, kept.object] =
                            concepts.map(|it| it.cloned().unwrap_or_default());
                        (kept.assertion, kept.novel) = (relation.assertion, relation.novel);
                        kept.statistics = relation.statistics;
                        kept.markup = relation.markup.clone().filter(|_| keeps_markup);
                    }
                }
            }
        }
        draft
    }

    fn relate(&mut self, label: &Label, [subject, object]: [usize; 2]) -> &mut Relation {
        let evidence = vec![Evidence::new(subject, object)];
        self.relations.push_mut(Relation::new(
            label.clone(),
            Argument::default(),
            Argument::default(),
            evidence,
        ))
    }

    fn related(&self) -> impl Iterator<Item = usize> {
        self.relations.iter().flat_map(sides)
    }

    fn finish(self, dependent: &BTreeSet<Label>) -> Document {
        let related: BTreeSet<_> = self.related().collect();
        let (mut kept, mut new_index) = (Vec::new(), Vec::new());
        for (index, mention) in self.mentions.into_iter().enumerate() {
            new_index.push(kept.len());
            if related.contains(&index) || !dependent.contains(&mention.label) {
                kept.push(mention);
            }
        }
        let mut doc = self.doc.clone();
        doc.set_mentions(kept).expect("the mentions come from this text");
        let mut relations = self.relations;
        for relation in &mut relations {
            let [subject, object] = sides(relation).map(|at| new_index[at]);
            relation.evidence[0] = Evidence::new(subject, object);
            for (side, at) in [(&mut relation.subject, subject), (&mut relation.object, object)] {
                if side.id.is_empty() {
                    side.clone_from(&doc.concepts()[doc.concept_of(at)].argument);
                }
            }
        }
        doc.set_relations(relations).expect("related mentions are kept");
        doc
    }
}

fn absorb(kept: &mut Mention, other: &Mention) {
    if other.span.len() > kept.span.len() {
        (kept.span, kept.fragments) = (other.span, other.fragments.clone());
    }
    for link in &other.links {
        if !kept.links.iter().any(|own| own.id == link.id) {
            kept.links.push(link.clone());
        }
    }
}

/// How a corpus marks one type within another.
struct Nesting<'a> {
    types: &'a [Label; 2],
    /// The inner type's names in lower case.
    names: BTreeSet<String>,
    /// The commonest relation between the two types, and whether the inner one is its subject.
    relation: (Label, bool),
}

impl<'a> Nesting<'a> {
    /// `None` if the corpus never relates the two types.
    fn learn(drafts: &[Draft], types: &'a [Label; 2]) -> Option<Self> {
        let (mut names, mut relations) = (BTreeSet::new(), BTreeMap::new());
        for Draft { doc, mentions, relations: own } in drafts {
            let inner = mentions.iter().filter(|mention| mention.label == types[0]);
            names.extend(inner.map(|mention| doc.text()[mention.span].to_lowercase()));
            for relation in own {
                let labels = sides(relation).map(|at| &mentions[at].label);
                if unordered(labels) == unordered(types.each_ref()) {
                    *relations.entry((&relation.label, *labels[0] == types[0])).or_insert(0) += 1;
                }
            }
        }
        let ((label, is_subject), _) = relations.into_iter().max_by_key(|&(_, count)| count)?;
        Some(Self { types, names, relation: (label.clone(), is_subject) })
    }

    /// Returns how many mentions it added.
    fn complete(&self, draft: &mut Draft) -> usize {
        let inner = draft.mentions.iter().filter(|mention| mention.label == self.types[0]);
        let mut marked: BTreeSet<usize> = inner.flat_map(|mention| mention.span.range()).collect();
        let count = draft.mentions.len();
        for outer in 0..count {
            let Mention { span, ref label, .. } = draft.mentions[outer];
            if *label == self.types[1]
                && marked.range(span.range()).next().is_none()
                && let Some(name) = self.name_within(draft.doc.text(), span)
            {
                marked.extend(name.range());
                let inner = draft.mentions.len();
                draft.mentions.push(Mention::new(name, self.types[0].clone()));
                let (label, is_subject) = &self.relation;
                draft.relate(label, if *is_subject { [inner, outer] } else { [outer, inner] });
            }
        }
        draft.mentions.len() - count
    }

    /// The first run of whole words that is a known name, as long as possible.
    fn name_within(&self, text: &str, span: Span) -> Option<Span> {
        let (mut words, mut start) = (Vec::new(), span.start);
        for piece in text[span].split_inclusive(|c: char| !c.is_alphanumeric()) {
            let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
            words.push(Span::new(start, start + word.len()));
            start += piece.len();
        }
        let runs = (0..words.len()).flat_map(|first| {
            let words = &words[first..words.len().min(first + MAX_PART_WORDS)];
            words.iter().rev().map(|last| words[0].cover(*last))
        });
        runs.into_iter().find(|&run| self.names.contains(&text[run].to_lowercase()))
    }
}
