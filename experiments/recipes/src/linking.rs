//! The linker, which learns from what the recognizers find in the linked corpora.

mod current_ids;
mod evaluation;
mod examples;
mod priors;
mod unseen;

use anyhow::Result;
use genolit::lexicon::Lexicon;
use genolit::normalize::{Citations, Lesson, LinkModel, LinkPriors};
use genolit::stages::linking::{LINKER_FILE, extend_lexicon, lexicon};

use self::current_ids::CurrentIds;
use crate::workshop::Workshop;

/// The arguments of [`LinkModel::train_with_priors`], and the corpus of each example.
struct TrainingData {
    lexicon: Lexicon,
    examples: Vec<Lesson>,
    corpora: Vec<&'static str>,
    priors: LinkPriors,
    citations: Citations,
}

pub fn build(workshop: &Workshop) -> Result<()> {
    let TrainingData { lexicon, examples, mut corpora, priors, citations } = read_data(workshop)?;
    let model = LinkModel::train_with_priors(&lexicon, &examples, &priors, &citations)?;
    corpora.dedup();
    let provenance = format!("{}; PubTator's names; unlabelled abstracts", corpora.join(", "));
    workshop.save("linking", LINKER_FILE, &model, &provenance)
}

/// Prints the linker's cross-validated scores, and writes no model.
pub fn cross_validate(workshop: &Workshop) -> Result<()> {
    let TrainingData { lexicon, examples, corpora, priors, citations } = read_data(workshop)?;
    let predictions = LinkModel::cross_validate(&lexicon, &examples, &priors, &citations)?;
    evaluation::print_scores(&corpora, &examples, &predictions);
    Ok(())
}

fn read_data(workshop: &Workshop) -> Result<TrainingData> {
    let models = workshop.models()?;
    let lexicon = extend_lexicon(lexicon(&models)?, &models)?;
    let current_ids = CurrentIds::read(workshop, &lexicon)?;
    let (citations, _) = Citations::read(workshop.open("vocabularies/human.gene2pubmed.gz")?)?;
    let (corpora, examples) = examples::read_examples(workshop, &current_ids)?;

    let name_counts = priors::read_name_counts(workshop, &current_ids)?;
    let disease_names = priors::list_heading_names(workshop, &name_counts)?;
    let papers = priors::read_papers(workshop, &models, &examples)?;
    let priors = LinkPriors::default()
        .with_papers(&lexicon, papers.iter(), &citations)?
        .with_name_counts(&lexicon, &name_counts)?
        .with_disease_names(&disease_names);
    Ok(TrainingData { lexicon, examples, corpora, priors, citations })
}
