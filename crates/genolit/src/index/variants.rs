//! Resolves a variant query to the ids of all its spellings.

use genolit_core::Kind;
use genolit_index::{ConceptFilter, Index};
use genolit_rank::{Error as NameError, Focus, Suggestion};
use genolit_variant::{Identity, QueryError, Reference, Variant, parse};

use super::request::ResolveError;

const MAX_CANDIDATES: usize = 20;
const MAX_LISTED_ALIASES: usize = 6;

/// Resolves `query`. A change without a gene takes the one gene in `genes`, or else the gene that
/// it is well known in, or else the only gene that `index` has it in.
pub(super) fn resolve_variant(
    query: &str,
    genes: &[Focus],
    reference: &Reference,
    index: &Index,
    find_gene: impl Fn(&str) -> Result<Focus, ResolveError>,
) -> Result<ConceptFilter, ResolveError> {
    let query = query.trim();
    let variant = parse(query).or_else(|| parse(&query.to_uppercase()));
    let bare_change = variant.as_ref().filter(|variant| {
        matches!(variant, Variant::Nucleotide(_) | Variant::Protein(_)) && !query.contains(':')
    });
    let full_query = match (bare_change, genes) {
        (Some(_), [gene]) => format!("{} {query}", gene.id()),
        _ => query.to_owned(),
    };
    let mut gene_error = None;
    let link_gene = |name: &str| {
        find_gene(name)
            .map(|gene| gene.id().to_owned())
            .map_err(|error| gene_error = Some(error))
            .ok()
    };
    match (reference.resolve_query_with(&full_query, link_gene), bare_change) {
        (Ok(identities), _) => {
            let is_rs_number = matches!(variant, Some(Variant::RsNumber(_)));
            Ok(create_filter(&identities, is_rs_number))
        }
        (Err(error @ QueryError::MissingGene(_)), Some(change)) => {
            let concepts = index.find_concepts_by_suffix(Kind::Variant, &format!(":{change}"))?;
            match &concepts[..] {
                [] => Err(ResolveError::InvalidQuery(error.to_string())),
                [concept] => Ok(match reference.resolve_query(&concept.id) {
                    Ok(identities) => create_filter(&identities, false).with_ids([&concept.id]),
                    Err(_) => ConceptFilter::new(Kind::Variant, &concept.id),
                }),
                _ => {
                    let meanings =
                        concepts.iter().take(MAX_CANDIDATES).map(Suggestion::from).collect();
                    Err(NameError::Ambiguous { query: query.to_owned(), meanings }.into())
                }
            }
        }
        (Err(error), _) => Err(gene_error.unwrap_or(ResolveError::InvalidQuery(error.to_string()))),
    }
}

/// Only a query for an rs number matches the mentions that are linked to it, since they include
/// the other alleles at its position.
fn create_filter(identities: &[Identity], is_rs_number: bool) -> ConceptFilter {
    let ids = identities.iter().flat_map(|identity| identity.aliases.iter().chain([&identity.id]));
    let rs_numbers = identities.iter().filter_map(|identity| identity.rs_number.as_ref());
    let links = rs_numbers.filter(|_| is_rs_number).map(|rs_number| format!("dbSNP:{rs_number}"));
    let describe_identity = |Identity { id, aliases, .. }: &Identity| {
        let mut aliases = aliases.clone();
        aliases.sort_by_key(|alias| (!alias.starts_with("rs"), !alias.contains(":c.")));
        match aliases.len() {
            0 => id.clone(),
            1..=MAX_LISTED_ALIASES => format!("{id} ({})", aliases.join(", ")),
            _ => format!("{id} ({}, …)", aliases[..MAX_LISTED_ALIASES].join(", ")),
        }
    };
    ConceptFilter::new(Kind::Variant, identities.first().map_or("", |identity| &identity.id))
        .with_ids(ids.cloned().chain(links))
        .with_description(Vec::from_iter(identities.iter().map(describe_identity)).join(" or "))
}
