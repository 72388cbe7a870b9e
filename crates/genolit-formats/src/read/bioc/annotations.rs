//! Converts BioC annotations to mentions.

use genolit_core::{Link, Mention, Orthology, Span, VariantDetails};

use crate::common::bioc::{self, Annotation, Infons};
use crate::common::concept_ids;
use crate::common::enum_names::parse_name;
use crate::common::offsets::{OffsetResolver, OffsetUnit, QuotedSpan};
use crate::common::text::validate_score;

/// A passage or sentence that contributes text to the document.
pub(super) struct Segment {
    /// The span of its text in the document.
    pub(super) span: Span,
    /// Its offset according to the file.
    pub(super) offset: usize,
}

/// The element that contains an annotation or relation. Ids are unique only within that element.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Scope {
    /// `None` at document level.
    pub(super) passage_index: Option<usize>,
    /// `None` at document or passage level.
    pub(super) sentence_index: Option<usize>,
}

impl Scope {
    /// Iterates over this scope and those that enclose it, innermost first.
    pub(super) fn iter_outward(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |&scope| match scope {
            Self { sentence_index: Some(_), .. } => Some(Self { sentence_index: None, ..scope }),
            Self { passage_index: Some(_), .. } => Some(Self::default()),
            _ => None,
        })
    }
}

pub(super) struct ScopedAnnotation<'a> {
    pub(super) annotation: &'a Annotation,
    pub(super) scope: Scope,
    /// The index of the segment that contains it in the file.
    pub(super) segment_index: Option<usize>,
}

/// Returns a mention for each annotation, or `None` with a warning if it is outside `text`.
pub(super) fn convert_annotations(
    text: &str,
    segments: &[Segment],
    annotations: &[ScopedAnnotation],
    mut warn: impl FnMut(String),
) -> Vec<Option<Mention>> {
    let (resolver, quotes) = translate_with_best_unit(text, segments, annotations);
    let convert = |(scoped, quote): (&ScopedAnnotation, &QuotedSpan)| {
        let spans = resolver.resolve_quote(quote, &mut warn);
        let mut mention = build_mention(spans.first()?.cover(*spans.last()?), scoped.annotation);
        mention.fragments = if spans.len() > 1 { spans } else { Vec::new() };
        Some(mention)
    };
    annotations.iter().zip(&quotes).map(convert).collect()
}

/// Translates offsets with the unit that matches the most annotations. The specification says
/// bytes, but most tools count characters.
fn translate_with_best_unit<'a>(
    text: &'a str,
    segments: &[Segment],
    annotations: &[ScopedAnnotation],
) -> (OffsetResolver<'a>, Vec<QuotedSpan>) {
    let translate = |unit| {
        let resolver = OffsetResolver::with_unit(text, unit);
        let quotes = annotations.iter().map(|item| translate_locations(item, segments, &resolver));
        let quotes: Vec<QuotedSpan> = quotes.collect();
        (resolver, quotes)
    };
    let count_mismatches =
        |(resolver, quotes): &(OffsetResolver, Vec<QuotedSpan>)| resolver.count_mismatches(quotes);
    let mut best = translate(OffsetUnit::CodePoint);
    for unit in [OffsetUnit::Byte, OffsetUnit::Utf16] {
        if !text.is_ascii() && count_mismatches(&best) > 0 {
            best = std::cmp::min_by_key(best, translate(unit), count_mismatches);
        }
    }
    best
}

/// Translates the locations of an annotation from file offsets to offsets into the joined text.
fn translate_locations(
    scoped: &ScopedAnnotation,
    segments: &[Segment],
    resolver: &OffsetResolver,
) -> QuotedSpan {
    let translate_offset = |offset: usize| {
        let contains_offset = |segment: &&Segment| {
            let length = resolver.byte_to_offset(segment.span.end)
                - resolver.byte_to_offset(segment.span.start);
            offset.checked_sub(segment.offset).is_some_and(|relative| relative < length)
        };
        let find_by_offset =
            || segments[..segments.partition_point(|segment| segment.offset <= offset)].last();
        let parent = scoped.segment_index.map(|index| &segments[index]);
        let segment = parent.filter(contains_offset).or_else(find_by_offset)?;
        resolver.byte_to_offset(segment.span.start).checked_add(offset.checked_sub(segment.offset)?)
    };
    let ranges = scoped.annotation.locations.iter().map(|&bioc::Location { offset, length }| {
        let last_offset = offset.checked_add(length.checked_sub(1)?)?;
        Some([translate_offset(offset)?, translate_offset(last_offset)?.checked_add(1)?])
    });
    let ranges = ranges.collect::<Option<_>>().unwrap_or_default();
    QuotedSpan { ranges, text: scoped.annotation.text.clone() }
}

/// Returns the concept ids of an annotation, from the first infon that tools use for them.
pub(super) fn get_identifier(infons: &Infons) -> Option<&str> {
    #[rustfmt::skip]
    const KEYS: &[&str] = &[
        "identifier", "Identifier", "NCBI Gene", "NCBI GENE", "NCBI Taxonomy", "MESH", "concept_id",
    ];
    KEYS.iter().find_map(|key| infons.get(key))
}

fn build_mention(span: Span, Annotation { id, infons, .. }: &Annotation) -> Mention {
    let mut mention = Mention::new(span, infons.get("type").unwrap_or("Entity"));
    let identifier = get_identifier(infons).unwrap_or_default();
    let local_id = infons.get("local_id");
    // An editor may have replaced the key with a database id.
    if local_id
        .is_some_and(|key| identifier.is_empty() || identifier == concept_ids::escape(key).trim())
    {
        // `#N` is the implicit key of mention N, whose index may differ after reading.
        mention.local_id = local_id.filter(|key| key.strip_prefix('#') != Some(id)).map(Into::into);
    } else {
        mention.links = build_links(identifier, infons);
    }
    mention.negated = infons.get_flag("negated");
    mention.score = infons.get_score();
    let mut variant = VariantDetails::default();
    for (key, value) in bioc::list_variant_infons(&mut variant) {
        *value = infons.get(key).map(Into::into);
    }
    variant.id_source = infons.get(bioc::ID_SOURCE).and_then(parse_name);
    variant.reference = infons.get(bioc::REFERENCE_CHECK).and_then(parse_name);
    mention.variant = (variant != VariantDetails::default()).then(|| Box::new(variant));
    mention
}

fn build_links(identifier: &str, infons: &Infons) -> Vec<Link> {
    let concept_ids = concept_ids::split(identifier);
    let build_link = |(index, &id): (usize, &&str)| {
        let get_infon = |name| infons.get(&bioc::format_link_key(name, index, concept_ids.len()));
        let equivalents = get_infon("equivalents").into_iter().flat_map(|list| list.split(','));
        Link {
            id: id.to_owned(),
            name: get_infon("name").map(Into::into),
            equivalents: equivalents.map(Into::into).collect(),
            score: get_infon("link_score").and_then(|score| validate_score(score.parse().ok()?)),
            orthology: get_infon("taxon").map(|taxon| {
                let [human_id, human_name] = ["human_ortholog", "human_ortholog_name"]
                    .map(|name| get_infon(name).map(Into::into));
                Box::new(Orthology { taxon: taxon.into(), human_id, human_name })
            }),
        }
    };
    concept_ids.iter().enumerate().map(build_link).collect()
}
