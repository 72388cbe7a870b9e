//! Tells variants from cell lines, figure panels and catalogue numbers that are written alike.

use std::collections::HashSet;

use super::site::{Site, is_known, is_short};
use super::{Context, Judged, bracket_prefix};
use crate::Form;
use crate::grammar::MOST_LISTED;

impl Context<'_> {
    pub(super) fn is_variant(&self, index: usize) -> bool {
        let found = &self.matches[index];
        let site = self.site(found.span);
        match found.form {
            // "pS6K" is the phosphorylated kinase.
            Form::Prefixed => {
                !site.written.strip_prefix('p').is_some_and(is_known) || site.is_called_change()
            }
            Form::RsNumber | Form::Protein | Form::StarAllele => true,
            Form::Described | Form::Indel | Form::Vague | Form::Repeat => true,
            Form::Nucleotide => !site.is_label(),
            Form::Letters => {
                bracket_prefix(site.before).is_some()
                    || !site.is_label() && self.are_letters_a_variant(index, &site)
            }
            Form::Attached => self.is_attached_to_name(&site),
            Form::Listed => self.does_list_stand(index),
            Form::Pair => {
                !site.is_label()
                    && !site.names_class()
                    && (site.is_near_cue() || site.previous().starts_with("rs"))
            }
            Form::Exchange => !site.is_label() && self.is_about_variants(),
            Form::Allele => {
                site.is_called_allele() || site.is_unusual_allele() && self.is_about_variants()
            }
        }
    }

    /// A name that is a variant in one place is one in the others, except as a label.
    pub(super) fn treat_alike(&self, judged: &mut [Judged]) {
        let is_name = |form| matches!(form, Form::Letters | Form::Attached | Form::Allele);
        let accepted =
            judged.iter().filter(|judged| judged.is_variant && is_name(judged.found.form));
        let names: HashSet<_> = accepted.map(|judged| &self.text[judged.found.span]).collect();
        for judged in judged.iter_mut().filter(|judged| !judged.is_variant) {
            let site = self.site(judged.found.span);
            judged.is_variant = names.contains(site.written) && !site.is_label();
        }
    }

    fn are_letters_a_variant(&self, index: usize, site: &Site) -> bool {
        if is_known(site.written) {
            return !is_short(site.written) && site.is_called_change();
        }
        if self.has_long_neighbour(index) && !site.next().starts_with("cell") {
            return true;
        }
        if is_short(site.written) {
            site.is_confirmed()
                || site.is_near_mutant()
                || site.follows_symbol() && site.is_near_cue()
        } else if site.next().starts_with("cell") {
            site.follows_symbol() || site.is_near_cue()
        } else {
            site.follows_symbol() || self.is_about_variants()
        }
    }

    /// Whether it stands in a list with a match that is harder to write by chance.
    fn has_long_neighbour(&self, index: usize) -> bool {
        const WIDEST_GAP: usize = ", and ".len();
        let span = self.matches[index].span;
        let neighbours = [index.wrapping_sub(1), index + 1].map(|other| self.matches.get(other));
        neighbours.into_iter().flatten().any(|other| {
            let gap = span.cover(other.span).len() - span.len() - other.span.len();
            let written = &self.text[other.span];
            other.form.is_notation()
                && gap <= WIDEST_GAP
                && !is_short(written)
                && !is_known(written)
        })
    }

    /// The "V" of "G12D/V" is a variant only if "G12D" is.
    fn does_list_stand(&self, index: usize) -> bool {
        let form = |index: usize| self.matches[index].form;
        let head =
            (0..index).rev().take(MOST_LISTED).find(|&earlier| form(earlier) != Form::Listed);
        let is_letter = matches!(self.text[self.matches[index].span].as_bytes(), [b'A'..=b'Z']);
        !is_letter || head.is_some_and(|head| self.is_variant(head))
    }

    /// True for "KrasG12D", and for "BRAFV600E" beside "BRAF"; false for "TMEM106A".
    fn is_attached_to_name(&self, site: &Site) -> bool {
        if is_short(site.written) || is_known(site.written) {
            return false;
        }
        let name = site.previous();
        let is_symbol = name.len() > "rt".len();
        let is_set_off =
            name.ends_with(char::is_lowercase) && (is_symbol || self.is_about_variants());
        let follows_number = name.ends_with(|last: char| last.is_ascii_digit())
            && (name.contains(char::is_lowercase)
                || site.is_called_change()
                || site.is_near_mutant());
        is_set_off
            || follows_number
            || matches!(name, "H3" | "H4")
            || self.has_word(site.written)
            || is_symbol && self.has_word(name)
    }
}
