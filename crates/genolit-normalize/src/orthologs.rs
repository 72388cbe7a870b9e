//! Ortholog groups: a human gene with the genes of other species that correspond to it.

use genolit_core::Orthology;
use genolit_lexicon::{Entry, Lexicon, Role};

use crate::ids::{HUMAN, MOUSE, RAT, find_gene, is_default_taxon, is_distant_taxon};
use crate::text::stems::StemSet;

/// Returns the gene that represents the group of `gene`: its human ortholog, or else its mouse
/// ortholog, or else itself.
pub(crate) fn find_representative<'a>(lexicon: &'a Lexicon, gene: Entry<'a>) -> Entry<'a> {
    let find_mouse_ortholog =
        || find_by_symbol(lexicon, gene, MOUSE).filter(|_| gene.taxon() == Some(RAT));
    match gene.taxon() {
        None | Some(HUMAN) => gene,
        _ => find_human_ortholog(lexicon, gene)
            .or_else(|| find_mouse_ortholog().map(|mouse| find_representative(lexicon, mouse)))
            .unwrap_or(gene),
    }
}

/// Returns the only gene of `taxon` in the group of `representative`.
pub(crate) fn find_member<'a>(
    lexicon: &'a Lexicon,
    representative: Entry<'a>,
    taxon: u32,
) -> Option<Entry<'a>> {
    if representative.taxon().is_none_or(|own| own == taxon) {
        return Some(representative);
    }
    let listed = representative.orthologs().filter(|_| representative.taxon() == Some(HUMAN));
    let listed = listed.filter_map(|number| find_gene(lexicon, number));
    let mut listed = listed.filter(|gene| gene.taxon() == Some(taxon));
    match (listed.next(), listed.next()) {
        (Some(gene), None) => Some(gene),
        (Some(_), Some(_)) => None,
        (None, _) => find_by_symbol(lexicon, representative, taxon)
            .filter(|&gene| find_representative(lexicon, gene).place() == representative.place()),
    }
}

/// Returns the species and human ortholog of `gene`, unless it is human or has no species.
pub(crate) fn describe_orthology(lexicon: &Lexicon, gene: Entry) -> Option<Box<Orthology>> {
    let taxon = gene.taxon().filter(|&taxon| taxon != HUMAN)?;
    let human = Some(find_representative(lexicon, gene)).filter(|it| it.taxon() == Some(HUMAN));
    Some(Box::new(Orthology {
        taxon: format!("NCBITaxon:{taxon}"),
        human_id: human.map(Entry::id),
        human_name: human.map(|human| human.name().to_owned()),
    }))
}

/// The ortholog table decides. Without a row there, a vertebrate's gene is the ortholog of the human
/// gene with its symbol; the symbols of flies and yeasts coincide with human ones by chance. In a
/// user's species the descriptions must agree too, since it may be a bacterium.
fn find_human_ortholog<'a>(lexicon: &'a Lexicon, gene: Entry<'a>) -> Option<Entry<'a>> {
    // A user's copy of a built-in gene has no orthologs of its own.
    let find_copy = || {
        let mut hits = lexicon.lookup(gene.name()).into_iter().map(|hit| hit.entry);
        hits.find(|other| other.local_id() == gene.local_id() && other.orthologs().next().is_some())
    };
    let original = gene.orthologs().next().is_none().then(find_copy).flatten();
    let mut listed = original.unwrap_or(gene).orthologs();
    match (listed.next(), listed.next()) {
        (Some(number), None) => find_gene(lexicon, number).filter(|it| it.taxon() == Some(HUMAN)),
        (None, _) if !gene.taxon().is_some_and(is_distant_taxon) => {
            find_by_symbol(lexicon, gene, HUMAN).filter(|human| {
                gene.taxon().is_some_and(is_default_taxon)
                    || [gene, *human].iter().any(|gene| gene.description().is_empty())
                    || StemSet::from_name(human.description()).contains_any_of(gene.description())
            })
        }
        _ => None,
    }
}

/// Returns the gene of `taxon` whose official symbol equals that of `gene`, ignoring case.
fn find_by_symbol<'a>(lexicon: &'a Lexicon, gene: Entry, taxon: u32) -> Option<Entry<'a>> {
    let hits = lexicon.lookup(gene.name()).into_iter();
    let official = hits.filter(|hit| hit.role == Role::Preferred).map(|hit| hit.entry);
    official.into_iter().find(|other| {
        other.taxon() == Some(taxon) && other.name().eq_ignore_ascii_case(gene.name())
    })
}
