//! Reads zygosity, phase and parent of origin from the words around a variant.

use genolit_core::{AlleleOrigin, Attribute, Phase, Zygosity};

use super::words::{Role, Word, Words};

pub(super) fn match_zygosity(word: Word) -> Option<Attribute<Zygosity>> {
    const SPELLINGS: [(&str, &[&str], Zygosity); 3] = [
        ("heterozyg", &["het", "htz", "hetero", "monoallelic"], Zygosity::Heterozygous),
        ("homozyg", &["hom", "hmz", "homo", "homoz"], Zygosity::Homozygous),
        ("hemizyg", &["hem", "hemi"], Zygosity::Hemizygous),
    ];
    if !word.text.starts_with(['h', 'H', 'm', 'M']) {
        return None;
    }
    let entry =
        SPELLINGS.iter().find(|(prefix, short, _)| word.has_prefix(prefix) || word.is(short));
    entry.map(|&(.., zygosity)| Attribute::new(zygosity, word.span))
}

/// Returns the heterozygosity that "autosomal dominant" or "haploinsufficiency" implies for a patient.
pub(super) fn find_dominance(words: &Words) -> Option<Attribute<Zygosity>> {
    let index =
        words.items.iter().position(|word| word.is(&["autosomal", "haploinsufficiency"]))?;
    let last = words.slice(index, index + 3).iter().find(|word| word.has(Role::Dominant))?;
    Some(Attribute::new(Zygosity::Heterozygous, words.get(index).span.cover(last.span)))
}

pub(super) fn find_phase(words: &[Word]) -> Option<Attribute<Phase>> {
    words.array_windows().find_map(|[first, second]| {
        let is_trans = first.is(&["in"]) && second.is(&["trans"])
            || first.is(&["compound", "comp"]) && (second.has_prefix("het") || second.is_dash());
        let is_cis = first.is(&["in"]) && second.is(&["cis"]);
        let phase = is_trans.then_some(Phase::Trans).or(is_cis.then_some(Phase::Cis))?;
        Some(Attribute::new(phase, first.span.cover(second.span)))
    })
}

/// Returns the origin that `words` state, unless they state different ones. `is_cell` also allows
/// the short forms of tables.
pub(super) fn find_origin(words: &[Word], is_cell: bool) -> Option<Attribute<AlleleOrigin>> {
    let is_inherited = is_cell
        || words.iter().any(|word| {
            word.has_prefix("inherit") || word.is(&["derived", "transmitted", "origin", "allele"])
        });
    if !is_inherited && !words.iter().any(|word| word.is(&["novo", "biparental"])) {
        return None;
    }
    let mut origins = words.iter().enumerate().filter_map(|(index, word)| {
        let context = &words[index.saturating_sub(3)..index];
        let is_source = is_cell || context.iter().any(|word| word.is(&["from"]));
        let is_parent = |adjective, noun, short| {
            is_inherited && (word.has_prefix(adjective) || is_source && word.is(&[noun]))
                || is_cell && word.is(&[short])
        };
        let origin = match () {
            () if context.iter().any(|word| word.has(Role::Negation)) => return None,
            () if word.is(&["novo"]) || is_cell && word.is(&["dn"]) => AlleleOrigin::DeNovo,
            () if is_parent("maternal", "mother", "mat") => AlleleOrigin::Maternal,
            () if is_parent("paternal", "father", "pat") => AlleleOrigin::Paternal,
            () if word.is(&["biparental"]) => AlleleOrigin::Biparental,
            () => return None,
        };
        let first = context.last().filter(|previous| previous.is(&["de"])).unwrap_or(word);
        Some(Attribute::new(origin, first.span.cover(word.span)))
    });
    let first = origins.next()?;
    origins.all(|origin| origin.value == first.value).then_some(first)
}
