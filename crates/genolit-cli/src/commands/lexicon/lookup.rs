//! `genolit lexicon lookup`.

use std::io::{self, Write};

use anyhow::Result;
use genolit::Kind;
use genolit::formats::sanitize_text;
use genolit::lexicon::Lexicon;
use genolit::normalize::{Choice, Explanation};
use genolit::stages::linking::{extend_lexicon, lexicon, linker};

use super::EntityType;
use crate::args::linking::VocabularyArgs;
use crate::args::pipeline::ModelArgs;

const KINDS: [Kind; 5] = [Kind::Gene, Kind::Disease, Kind::Chemical, Kind::Species, Kind::CellLine];

const EXAMPLES: &str = "\
Examples:
  genolit lexicon lookup p21 'Lynch syndrome'
  genolit lexicon lookup Akt --context mouse
  genolit lexicon lookup shha --lexicon zebrafish.lexicon";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The names to link
    #[arg(required = true, value_name = "NAME")]
    names: Vec<String>,
    /// What the names are [default: try every type]
    #[arg(long = "type", value_name = "TYPE", ignore_case = true)]
    kind: Option<EntityType>,
    /// The text that the name comes from, or words about it such as its species
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    context: String,
    /// How many of the ranker's reasons to show for each candidate
    #[arg(long, value_name = "N", default_value_t = 3)]
    reasons: usize,
    #[command(flatten)]
    vocabulary: VocabularyArgs,
    #[command(flatten)]
    models: ModelArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let (models, options) = (args.models.load_models()?, args.vocabulary.load_options()?);
    let (linker, lexicon) =
        (linker(&models, &options)?, extend_lexicon(lexicon(&models)?, &models)?);
    let kinds = args.kind.map_or(KINDS.to_vec(), |kind| vec![kind.into()]);
    let mut output = io::stdout().lock();
    for name in &args.names {
        let explain = |&kind| {
            linker
                .explain(name, kind, &args.context)
                .into_iter()
                .map(move |explanation| (kind, explanation))
        };
        let mut explanations = Vec::from_iter(kinds.iter().flat_map(explain));
        // Once one type is linked, the candidates of the other types are noise.
        let is_linked =
            |explanation: &Explanation| explanation.choices.iter().any(|choice| choice.is_linked);
        let linked_kinds = Vec::from_iter(
            explanations
                .iter()
                .filter(|(_, explanation)| is_linked(explanation))
                .map(|&(kind, _)| kind),
        );
        explanations.retain(|(kind, explanation)| {
            !explanation.choices.is_empty()
                && (linked_kinds.is_empty() || linked_kinds.contains(kind))
        });
        if explanations.is_empty() {
            writeln!(output, "{}: no candidates", sanitize_text(name))?;
        }
        for (kind, explanation) in &explanations {
            for line in format_explanation(*kind, explanation, &lexicon, args.reasons) {
                writeln!(output, "{line}")?;
            }
        }
    }
    Ok(())
}

fn format_explanation(
    kind: Kind,
    explanation: &Explanation,
    lexicon: &Lexicon,
    reason_count: usize,
) -> Vec<String> {
    let get_species_name = |taxon| match lexicon.find(&format!("NCBITaxon:{taxon}")) {
        Some(entry) => entry.name().to_owned(),
        None if taxon == 0 => "another species".to_owned(),
        None => format!("taxon {taxon}"),
    };
    let species = explanation
        .species
        .map(|(taxon, confidence)| format!(" of {} ({confidence:.2})", get_species_name(taxon)));
    let mut lines = vec![format!(
        "{} as {}{}",
        sanitize_text(&explanation.name),
        kind.name(),
        species.unwrap_or_default()
    )];
    for choice in &explanation.choices {
        let Choice { link, description, matched, .. } = choice;
        let is_other_species = explanation
            .species
            .zip(choice.taxon)
            .is_some_and(|((taxon, _), candidate_taxon)| taxon != candidate_taxon);
        let outcome = if choice.is_linked { "linked" } else { "lost" };
        let probability =
            choice.probability.map_or(String::new(), |probability| format!("{probability:.2}"));
        let ids =
            Vec::from_iter([&link.id].into_iter().chain(&link.equivalents).cloned()).join(" ");
        let ids = sanitize_text(&ids);
        let name = sanitize_text(link.name.as_deref().unwrap_or_default());
        let description = sanitize_text(description);
        lines.push(
            format!("  {outcome:6} {probability:4}  {ids}  {name}  {description}")
                .trim_end()
                .into(),
        );
        match choice.taxon.filter(|_| is_other_species) {
            Some(taxon) => lines.push(format!("{:15}a gene of {}", "", get_species_name(taxon))),
            None => lines.push(format!("{:15}matched: {matched}", "")),
        }
        let top_reasons = choice.reasons.iter().take(reason_count);
        lines.extend(top_reasons.map(|reason| {
            format!("{:15}{:+.1} {}", "", reason.weight, sanitize_text(&reason.feature))
        }));
    }
    lines.extend(explanation.rule.map(|rule| format!("  Decided by rule: {rule}.")));
    lines
}
