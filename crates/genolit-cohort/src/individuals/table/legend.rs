//! Expands the abbreviations of a table by its legend, by the paper's definitions and by custom.

use genolit_core::{Document, Passage};
use rustc_hash::FxHashMap;

const MAX_SHORT_FORM_BYTES: usize = 8;
const MAX_LONG_FORM_BYTES: usize = 80;
/// Abbreviations that have one customary meaning in a patient table, and others elsewhere.
const CUSTOMARY_FORMS: [(&str, &str); 6] = [
    ("ID", "intellectual disability"),
    ("DD", "developmental delay"),
    ("MR", "mitral regurgitation"),
    ("PS", "pulmonic stenosis"),
    ("CHD", "congenital heart defect"),
    ("ACC", "agenesis of corpus callosum"),
];
/// "ASD" and the cardiac forms above are expanded only beside one of these.
const CARDIAC_CUES: [&str; 7] = ["card", "heart", "echo", "vsd", "pfo", "pda", "chd"];
const BEHAVIORAL_CUES: [&str; 4] = ["behav", "autis", "adhd", "psych"];

pub(super) struct Legend<'a> {
    long_forms: FxHashMap<&'a str, &'a str>,
}

impl<'a> Legend<'a> {
    /// Reads entries such as "PS, pulmonic stenosis;" and "PS = pulmonic stenosis," in `passages`.
    pub(super) fn new(doc: &'a Document, passages: &[Passage]) -> Self {
        let text = doc.text();
        let defined =
            doc.abbreviations().iter().map(|defined| (&text[defined.short], &text[defined.long]));
        let mut long_forms = FxHashMap::from_iter(defined);
        for note in passages.iter().map(|passage| &text[passage.span]) {
            let separator = if note.contains(';') { ';' } else { ',' };
            let entries = Vec::from_iter(note.split(separator).filter_map(parse_entry));
            // One pair may be a cell's list of findings.
            if entries.len() > 2 || note.to_lowercase().starts_with("abbreviation") {
                long_forms.extend(entries);
            }
        }
        Self { long_forms }
    }

    /// Returns `text` with its abbreviations spelled out, or `None` if it has none. `header`
    /// disambiguates them.
    pub(super) fn expand(&self, text: &str, header: &str) -> Option<String> {
        let has_cue = |cues: &[&str]| {
            let context = format!("{header} {text}").to_lowercase();
            cues.iter().any(|cue| context.contains(cue))
        };
        let find_long_form = |word: &str| match word {
            _ if !word.contains(char::is_uppercase) => None,
            _ if let Some(&long_form) = self.long_forms.get(word) => Some(long_form),
            "ASD" if has_cue(&CARDIAC_CUES) => Some("atrial septal defect"),
            "ASD" if has_cue(&BEHAVIORAL_CUES) => Some("autistic behavior"),
            "MR" | "PS" if !has_cue(&CARDIAC_CUES) => None,
            _ => CUSTOMARY_FORMS.iter().find(|(short, _)| *short == word).map(|&(_, long)| long),
        };
        let parts = text.split_inclusive(|character: char| !character.is_alphanumeric());
        let expanded = String::from_iter(parts.flat_map(|part| {
            let word = part.trim_end_matches(|character: char| !character.is_alphanumeric());
            [find_long_form(word).unwrap_or(word), &part[word.len()..]]
        }));
        (expanded != text).then_some(expanded)
    }
}

/// Parses "PS, pulmonic stenosis", "PS: …" or "PS = …", after any introduction.
fn parse_entry(entry: &str) -> Option<(&str, &str)> {
    let (before, long_form) = entry.rsplit_once([',', ':', '='])?;
    let short_form = before.trim_end().rsplit([' ', '\n']).next()?;
    let long_form = long_form.trim().trim_end_matches('.');
    let is_entry = short_form.len() <= MAX_SHORT_FORM_BYTES
        && short_form.contains(char::is_uppercase)
        && (short_form.len() + 2..=MAX_LONG_FORM_BYTES).contains(&long_form.len())
        && long_form.chars().next()?.eq_ignore_ascii_case(&short_form.chars().next()?);
    is_entry.then_some((short_form, long_form))
}
