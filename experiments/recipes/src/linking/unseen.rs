//! The built-in recognizer is trained on the linked corpora. The linker must learn from the errors
//! that it makes on new papers, so each example is annotated by a recognizer that lacks its fold.

use std::collections::HashSet;

use anyhow::Result;
use genolit::maxent::Feature;
use genolit::ner::CrfRecognizer;
use genolit::normalize::Lesson;
use genolit::variant::VariantNormalizer;
use genolit::{Layer, Pipeline};
use rayon::prelude::*;

use crate::mentions::MentionData;
use crate::workshop::Workshop;

const FOLD_COUNT: u64 = 3;

/// Sets the `found` mentions of each of `examples`.
pub fn find_mentions(workshop: &Workshop, examples: &mut [Lesson]) -> Result<()> {
    let data = MentionData::read(workshop)?;
    let get_fold = |example: &Lesson| Feature::new(example.gold.id()).bits() % FOLD_COUNT;
    for fold in 0..FOLD_COUNT {
        let mut held_out = Vec::from_iter(examples.iter_mut().filter(|it| get_fold(it) == fold));
        let model =
            data.train_model(&HashSet::from_iter(held_out.iter().map(|it| it.gold.id())))?;
        let recognizer = CrfRecognizer::new(model, data.lexicon.clone());
        let builder = Pipeline::builder().models(workshop.models()?).stop_after(Layer::Mentions);
        let builder = builder.remove_stage("sections").remove_stage("cohort-mentions");
        let builder = builder.replace_stage("ner", recognizer).add_stage("hgvs", VariantNormalizer);
        let finder = builder.build()?;
        held_out.par_iter_mut().try_for_each(|example| {
            let mut document = example.gold.clone();
            finder.annotate(&mut document)?;
            example.found = document.take_mentions();
            anyhow::Ok(())
        })?;
    }
    Ok(())
}
