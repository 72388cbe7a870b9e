//! Merges and retags the chunks that may describe people.

use genolit_core::Span;

use crate::labels::{is_patient_number, match_label};
use crate::text::chunks::{Chunk, ChunkedSentence};
use crate::text::cues::{CUES, PeopleClass, Tag};
use crate::text::gazetteer::Gazetteer;
use crate::text::quantities;

/// The maximum length of each part of a label such as "II-3".
const MAX_LABEL_BYTES: usize = 3;

/// Merges ages, counts and ethnicities into single chunks, and retags nouns for people that are
/// only modifiers.
pub(crate) fn merge_chunks(sentence: &mut ChunkedSentence, gazetteer: &Gazetteer) {
    merge_geographic_names(sentence, gazetteer);
    if sentence.has_tag(|tag| matches!(tag, Tag::Ethnicity | Tag::Colour)) {
        sentence.merge_matches(Tag::Ethnicity, match_ethnicity);
    }
    let has_number = sentence.has_tag(|tag| matches!(tag, Tag::Number | Tag::NonePronoun));
    if has_number {
        sentence.merge_matches(Tag::Number, quantities::match_number);
        sentence.merge_matches(Tag::StatedAge, quantities::match_age);
    }
    merge_person_labels(sentence);
    merge_patient_number(sentence);
    if has_number {
        sentence.merge_matches(Tag::Size, quantities::match_size);
    }
    for index in 0..sentence.len() {
        if is_predicate(sentence, index) {
            (sentence.chunks[index].tag, sentence.chunks[index + 1].tag) =
                (Tag::Having, Tag::Filler);
        } else if let Tag::People(people_class, sex) = sentence.tag(index)
            && is_modifier(sentence, index, people_class)
        {
            sentence.chunks[index].tag = sex
                .filter(|_| {
                    people_class != PeopleClass::Relative && !is_possessive(sentence, index)
                })
                .map_or(Tag::Other, Tag::Sex);
        }
    }
}

fn is_capitalized(text: &str) -> bool {
    text.starts_with(char::is_uppercase)
}

fn merge_geographic_names(sentence: &mut ChunkedSentence, gazetteer: &Gazetteer) {
    for index in 0..sentence.len() {
        if sentence.tag(index) == Tag::Ethnicity && !is_capitalized(sentence.text(index)) {
            sentence.chunks[index].tag = Tag::Other;
        }
    }
    sentence.merge_matches(Tag::Ethnicity, |sentence, index| {
        let is_name =
            sentence.chunks[index].mention.is_none() && is_capitalized(sentence.text(index));
        let words = (index..sentence.len()).map(|index| sentence.text(index));
        let (tag, token_count) = is_name.then(|| gazetteer.phrases.find_longest(words))??;
        (tag == Tag::Ethnicity).then_some(index + token_count)
    });
}

/// Matches "Han Chinese", "French-Canadian", "southern Italy" or "white".
fn match_ethnicity(sentence: &ChunkedSentence, index: usize) -> Option<usize> {
    if sentence.tag(index) == Tag::Colour {
        return sentence.tag(index + 1).is_people().then_some(index + 1);
    }
    let mut end =
        sentence.match_tag(sentence.skip_tags(index, &[Tag::Direction]), Tag::Ethnicity)?;
    while let Some(next_end) =
        sentence.match_tag(sentence.skip_tags(end, &[Tag::Dash]), Tag::Ethnicity)
    {
        end = next_end;
    }
    Some(end)
}

/// Extends the head's chunk over the label in "patient 3", "family B" and "individual II-1".
fn merge_person_labels(sentence: &mut ChunkedSentence) {
    for index in 0..sentence.len() {
        let tag = sentence.tag(index);
        let is_singular_head =
            matches!(tag, Tag::People(PeopleClass::Person | PeopleClass::Family, None));
        if !is_singular_head || sentence.text(index).ends_with('s') {
            continue;
        }
        let is_part = |index: usize| {
            let text = sentence.text(index);
            (1..=MAX_LABEL_BYTES).contains(&text.len())
                && text.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase())
                && sentence.chunks[index].mention.is_none()
        };
        if is_part(index + 1) {
            let has_second = sentence.is_adjacent(index + 2)
                && sentence.is_adjacent(index + 3)
                && is_part(index + 3);
            let label = index + 1..index + if has_second { 4 } else { 2 };
            sentence.chunks[index].span.end = sentence.chunks[label.end - 1].span.end;
            sentence.chunks[label].iter_mut().for_each(|chunk| chunk.tag = Tag::Filler);
        }
    }
}

/// Tags the "P1" of a sentence that starts with "In P1," or "P1 carried" as a person.
fn merge_patient_number(sentence: &mut ChunkedSentence) {
    let start = usize::from(sentence.tag(0) == Tag::In);
    let Some(offset) = sentence.chunks.get(start).map(|chunk| chunk.span.start) else { return };
    let label =
        match_label(&sentence.doc.text()[offset..]).filter(|label| is_patient_number(label));
    let Some(span) = label.map(|label| Span::new(offset, offset + label.len())) else { return };
    let end = sentence.chunks.partition_point(|chunk| chunk.span.end <= span.end);
    let has_variant = sentence.has_tag(|tag| tag == Tag::Variant);
    if end > start && has_variant && matches!(sentence.tag(end), Tag::Comma | Tag::Have) {
        let chunk = Chunk { tag: Tag::People(PeopleClass::Person, None), span, mention: None };
        sentence.chunks.splice(start..end, [chunk]);
    }
}

/// Whether the noun is predicative, as in "were heterozygous carriers of", and so introduces no new
/// people.
fn is_predicate(sentence: &ChunkedSentence, index: usize) -> bool {
    let mut preceding_tags = sentence.indices_before(index).map(|index| sentence.tag(index));
    sentence.tag(index) == Tag::People(PeopleClass::Carriers, None)
        && sentence.tag(index + 1) == Tag::Of
        && matches!(
            preceding_tags.find(|tag| !matches!(tag, Tag::A | Tag::Zygosity)),
            Some(Tag::Be | Tag::Are)
        )
}

/// Whether the noun is a modifier, as in "female patients", "patient-derived cells" and "kinase
/// family".
fn is_modifier(sentence: &ChunkedSentence, index: usize, people_class: PeopleClass) -> bool {
    let (text, next_tag) = (sentence.text(index), sentence.tag(index + 1));
    let is_sex = text.eq_ignore_ascii_case("male") || text.eq_ignore_ascii_case("female");
    let head = sentence.skip_tags(index + 1, &[Tag::Ethnicity, Tag::Disease, Tag::Characteristic]);
    let is_singular = !text.ends_with('s') && people_class != PeopleClass::Pronoun;
    let follows_molecule = matches!(sentence.tag_before(index), Tag::Gene | Tag::Molecule);
    is_possessive(sentence, index)
        || next_tag.is_people()
        || next_tag == Tag::Dash && sentence.is_adjacent(index + 1)
        || is_sex && sentence.tag(head).is_people()
        || is_singular && matches!(next_tag, Tag::Compound | Tag::Molecule | Tag::Disease)
        || follows_molecule && matches!(people_class, PeopleClass::Family | PeopleClass::Controls)
}

fn is_possessive(sentence: &ChunkedSentence, index: usize) -> bool {
    sentence.is_adjacent(index + 1) && sentence.text(index + 1).starts_with(['\'', '’'])
}

/// Returns the first body part inside the name of `disease`, or after it as in "cancer of the
/// lung".
pub(crate) fn find_body_part(
    sentence: &ChunkedSentence,
    disease: usize,
    gazetteer: &Gazetteer,
) -> Option<Span> {
    let doc = sentence.doc;
    let match_from = |token: usize, end: usize| {
        let words = (token..end).map(|token| doc.token_text(token));
        let matches =
            [&gazetteer.phrases, &CUES].map(|phrases| phrases.find_longest(words.clone()));
        let parts = matches.into_iter().flatten().filter(|(tag, _)| *tag == Tag::BodyPart);
        let token_count = parts.map(|(_, token_count)| token_count).max()?;
        Some(doc.tokens()[token].cover(doc.tokens()[token + token_count - 1]))
    };
    let token_range = doc.tokens_in(sentence.chunks[disease].span);
    token_range.clone().find_map(|token| match_from(token, token_range.end)).or_else(|| {
        let noun = sentence.match_tag(sentence.match_tag(disease + 1, Tag::Of)?, Tag::The)?;
        let rest =
            doc.tokens_in(sentence.chunks.get(noun)?.span.cover(sentence.chunks.last()?.span));
        match_from(rest.start, rest.end)
    })
}
