//! Scores held-out links by the set of ids in each document.

use std::collections::{BTreeMap, BTreeSet};

use genolit::normalize::Lesson;
use genolit::{Kind, Mention};

use super::examples::get_id_prefix;

const CALIBRATION_BIN_COUNT: usize = 5;

/// Prints precision, recall and F for each corpus and entity type, and how often the ids in each
/// range of scores are correct.
pub fn print_scores(corpora: &[&str], examples: &[Lesson], predictions: &[Vec<Mention>]) {
    // The numbers of correct, predicted and gold ids.
    let mut totals: BTreeMap<(Kind, &str), [f64; 3]> = BTreeMap::new();
    // The number of ids, the sum of their scores and the number of correct ones.
    let mut bins = [[0.0; 3]; CALIBRATION_BIN_COUNT];
    for ((corpus, example), predicted) in corpora.iter().zip(examples).zip(predictions) {
        for &kind in example.kinds.iter().filter(|&&kind| kind != Kind::GeneFamily) {
            let gold = BTreeSet::from_iter(list_ids(example.gold.mentions(), kind).into_keys());
            let actual = list_ids(predicted, kind);
            let corpus = corpus.split('/').next().unwrap_or_default();
            let total = totals.entry((kind, corpus)).or_default();
            total[2] += gold.len() as f64;
            for (id, score) in actual {
                let is_correct = f64::from(gold.contains(id));
                (total[0], total[1]) = (total[0] + is_correct, total[1] + 1.0);
                let index = (score * CALIBRATION_BIN_COUNT as f64) as usize;
                let bin = &mut bins[index.min(CALIBRATION_BIN_COUNT - 1)];
                *bin = [bin[0] + 1.0, bin[1] + score, bin[2] + is_correct];
            }
        }
    }
    println!("type\tcorpus\tP\tR\tF");
    for ((kind, corpus), [correct, predicted, gold]) in totals {
        let scores = [correct / predicted, correct / gold, 2.0 * correct / (predicted + gold)];
        println!(
            "{}\t{corpus}\t{}",
            kind.name(),
            scores.map(|it| format!("{:.1}", 100.0 * it)).join("\t")
        );
    }
    println!("\nids\tmean score\tcorrect");
    for [count, score_sum, correct] in bins {
        println!("{count}\t{:.2}\t{:.2}", score_sum / count, correct / count);
    }
}

/// Returns the ids of the `mentions` of type `kind` that corpora use, with their highest scores.
fn list_ids(mentions: &[Mention], kind: Kind) -> BTreeMap<&str, f64> {
    let (mut ids, prefix) = (BTreeMap::new(), get_id_prefix(kind).unwrap_or_default());
    for link in mentions.iter().filter(|mention| mention.is(kind)).flat_map(|it| &it.links) {
        let all = std::iter::once(&link.id).chain(&link.equivalents);
        for id in all.filter(|id| id.starts_with(prefix)) {
            let score: &mut f64 = ids.entry(id.as_str()).or_default();
            *score = score.max(link.score.unwrap_or(1.0).into());
        }
    }
    ids
}
