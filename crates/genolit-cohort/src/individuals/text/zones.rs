//! Tracks the part of a paper that a sentence is in, from headings in markup or in plain text.

use crate::individuals::words::{Role, Word, Words};

/// The maximum number of words in a heading that is a sentence or a line of its own.
const MAX_HEADING_WORDS: usize = 6;

/// Extracted text may lack the heading that ends a zone. These are the maximum sentence counts of an
/// introduction, and of a conclusion or note before the body of a paper.
const MAX_INTRODUCTION_LENGTH: usize = 40;
const MAX_NOTE_LENGTH: usize = 12;

const ZONES: [(Role, Zone); 5] = [
    (Role::Introduction, Zone::Introduction),
    (Role::Results, Zone::Description),
    (Role::Methods, Zone::Methods),
    (Role::Discussion, Zone::Discussion),
    (Role::Back, Zone::Back),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Zone {
    /// Text that may describe a patient without naming one: the abstract, cases and results.
    #[default]
    Description,
    Introduction,
    Methods,
    Discussion,
    /// References and acknowledgements.
    Back,
}

#[derive(Default)]
pub(super) struct ZoneTracker {
    zone: Zone,
    /// Whether the zone is the paper's discussion, and not the conclusion of its abstract.
    is_main_discussion: bool,
    passage_heading: String,
    /// The number of sentences since the last heading.
    length: usize,
    /// Whether the zone started in the first part of the text, where no paper ends.
    is_early: bool,
    /// Whether the introduction has said what the paper reports, which its last paragraph does.
    has_summary: bool,
}

impl ZoneTracker {
    pub(super) fn get_zone(&self) -> Zone {
        self.zone
    }

    /// Moves to the next sentence, and ends a zone that cannot go on. `is_early` tells that it may
    /// precede the body of the paper.
    pub(super) fn advance(&mut self, starts_paragraph: bool, is_early: bool) {
        self.is_early = if self.length == 0 { is_early } else { self.is_early };
        self.length += 1;
        let has_ended = match self.zone {
            Zone::Introduction => {
                self.length > MAX_INTRODUCTION_LENGTH || self.has_summary && starts_paragraph
            }
            Zone::Discussion | Zone::Back => self.is_early && self.length > MAX_NOTE_LENGTH,
            Zone::Description | Zone::Methods => false,
        };
        if has_ended {
            (self.zone, self.is_main_discussion) = (Zone::Description, false);
        }
    }

    /// Notes a sentence such as "Here we report…".
    pub(super) fn mark_summary(&mut self) {
        self.has_summary = true;
    }

    /// Reads the headings of a sentence. `is_heading` tells that the markup makes it one.
    pub(super) fn read_headings(&mut self, words: &Words, is_heading: bool) {
        let Some((word, zone)) =
            match_heading(words, is_heading).or_else(|| find_heading_line(words))
        else {
            return;
        };
        // A discussion has subheadings such as "Clinical features".
        if self.is_main_discussion && word.is(&["family", "clinical", "findings"]) {
            return;
        }
        self.is_main_discussion =
            word.is(&["discussion"]) || self.is_main_discussion && zone == Zone::Discussion;
        (self.zone, self.length, self.has_summary) = (zone, 0, false);
    }

    /// Reads the heading that the markup gives a passage, unless the previous one had it too.
    pub(super) fn read_passage_heading(&mut self, heading: &str) {
        if self.passage_heading != heading {
            heading.clone_into(&mut self.passage_heading);
            self.read_headings(&Words::from_text(heading), true);
        }
    }

    /// Notes a sentence that may open a case description without a heading. `is_early` tells that
    /// it may follow the abstract and the notes of a first page.
    pub(super) fn start_case(&mut self, is_early: bool) {
        if self.zone == Zone::Introduction || is_early && !self.is_main_discussion {
            self.zone = Zone::Description;
        }
    }
}

fn get_heading_zone(word: Word) -> Option<Zone> {
    let (_, zone) = ZONES.into_iter().find(|&(role, _)| word.has(role))?;
    word.text.starts_with(char::is_uppercase).then_some(zone)
}

/// Returns the first word of the heading at the start of `words`, and the zone that it opens.
fn match_heading<'a>(words: &Words<'a>, is_heading: bool) -> Option<(Word<'a>, Zone)> {
    let start =
        words.slice(0, 5).iter().position(|word| word.text.starts_with(char::is_alphabetic))?;
    let (first, next) = (words.get(start), words.get(start + 1));
    let zone = get_heading_zone(first)?;
    let is_short = words.len() <= MAX_HEADING_WORDS && words.items.last()?.text != ".";
    // Plain text joins a heading to the sentence after it.
    let is_run_in =
        next.is(&[":", "", "presentation", "presentations", "description", "descriptions"])
            || next.is(&["report", "reports"])
                && first.is(&["case", "clinical"])
                && !words.get(start + 2).has(Role::Function)
            || next.text.starts_with(char::is_uppercase)
            || next.is(&["and"]) && ZONES.iter().any(|&(role, _)| words.get(start + 2).has(role));
    let is_person = first.has(Role::Patient) && !first.is(&["case"]) || first.is(&["family"]);
    (is_heading || is_short || is_run_in && !is_person).then_some((first, zone))
}

/// Finds a heading that is a line inside the sentence, as after a table or a page footer.
fn find_heading_line<'a>(words: &Words<'a>) -> Option<(Word<'a>, Zone)> {
    let is_same_line =
        |left: &Word, right: &Word| !words.text[left.span.end..right.span.start].contains('\n');
    if !words.text[words.get_span()].contains('\n') {
        return None;
    }
    words.items.chunk_by(is_same_line).skip(1).find_map(|line| {
        let first = *line.iter().find(|word| word.text.starts_with(char::is_alphabetic))?;
        let is_title = line.iter().all(|word| {
            !word.text.starts_with(char::is_lowercase)
                || word.is(&["and", "report", "presentation", "description"])
        });
        let is_person =
            first.has(Role::Patient) && !first.is(&["case"]) || first.has(Role::Patients);
        let is_heading = line.len() <= MAX_HEADING_WORDS && is_title && !is_person;
        Some((first, get_heading_zone(first).filter(|_| is_heading && !first.is(&["family"]))?))
    })
}
