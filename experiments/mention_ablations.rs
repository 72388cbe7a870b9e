//! Measures what each group of features, and stacking, is worth to a recognizer.
//!
//! ```text
//! cargo run --release -p genolit-experiments --example mention_ablations -- TRAIN DEV
//! ```

use anyhow::{Result, bail};
use genolit::ner::{Corpus, CrfRecognizer, FeatureGroup, MentionModel, Trainer};
use genolit::stages::linking::lexicon;
use genolit::stages::mentions::GENERAL_FILE;
use genolit::stages::syntax::CLUSTERS;
use genolit::tokenize::BiomedicalTokenizer;
use genolit::{Document, Models, Tokenizer};

const SCORE_BINS: usize = 10;

fn main() -> Result<()> {
    let paths: Vec<_> = std::env::args().skip(1).collect();
    let [train, dev] = &paths[..] else { bail!("give a training file and a development file") };
    let (train, dev, models) = (read(train)?, read(dev)?, Models::built_in());
    let (lexicon, clusters) = (lexicon(&models)?, models.load(CLUSTERS)?);
    let general_model: MentionModel = models.load(GENERAL_FILE)?;

    let usual = || Trainer::new(&lexicon, &clusters).gazetteer(general_model.gazetteer());
    let mut trials = vec![("default".to_owned(), usual()), ("stacked".into(), usual().stack(true))];
    trials.extend(FeatureGroup::ALL.map(|it| (format!("without {it:?}"), usual().without(it))));
    trials.push(("without gazetteer".into(), usual().gazetteer(None)));
    println!("{:20}{:>6}{:>19}", "", "F", "calibration error");
    for (name, trainer) in trials {
        let model = trainer.fit(&[Corpus::new(&train)], |_| {})?;
        let (recognizer, mut found) = (CrfRecognizer::new(model, lexicon.clone()), dev.clone());
        found.iter_mut().try_for_each(|doc| doc.set_mentions(recognizer.find(doc)))?;
        let f = genolit::eval::mentions(&dev, &found).total().f1();
        println!("{name:20}{:6.1}{:19.3}", 100.0 * f, calibration_error(&dev, &found));
    }
    Ok(())
}

fn read(path: &str) -> Result<Vec<Document>> {
    let mut documents = genolit::formats::read_all(path)?;
    for doc in &mut documents {
        doc.set_segmentation(BiomedicalTokenizer.segment(doc))?;
    }
    Ok(documents)
}

/// The mean gap between a mention's score and the precision of the mentions that score alike.
fn calibration_error(gold: &[Document], found: &[Document]) -> f32 {
    let (mut gaps, mut count) = ([0.0; SCORE_BINS], 0.0);
    for (gold, found) in gold.iter().zip(found) {
        for mention in found.mentions() {
            let score = mention.score.unwrap_or(1.0);
            let mut marked = gold.mentions().iter();
            let is_right = marked.any(|it| it.span == mention.span && it.label == mention.label);
            let bin = ((score * SCORE_BINS as f32) as usize).min(SCORE_BINS - 1);
            gaps[bin] += score - f32::from(is_right);
            count += 1.0;
        }
    }
    gaps.iter().map(|gap| gap.abs()).sum::<f32>() / count
}
