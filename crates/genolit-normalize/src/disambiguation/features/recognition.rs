//! Features for whether the recognizer found a real mention. Append-only.

use genolit_core::Mention;
use genolit_maxent::Features;

use crate::features::MAX_SAMPLED_MENTIONS;
use crate::names::Name;

/// Adds the complements of the scores of the first mentions of `name`.
pub(super) fn add_uncertainty_features(
    name: &Name,
    mentions: &[Mention],
    is_labelled_family: bool,
    out: &mut Features,
) {
    let sample = name.select_mentions(mentions).take(MAX_SAMPLED_MENTIONS);
    let weight = 1.0 / sample.len() as f32;
    let uncertainties = sample.map(|mention| 1.0 - mention.score.unwrap_or(1.0));
    let min_uncertainty = uncertainties.clone().fold(1.0, f32::min);
    let root = min_uncertainty.max(0.0).sqrt();
    out.add_real("recognizer's doubt", is_labelled_family, min_uncertainty);
    out.add_real("recognizer's doubt, root", (), root);
    out.add_real(
        "recognizer's mean doubt",
        is_labelled_family,
        uncertainties.sum::<f32>() * weight,
    );
    out.add("recognizer's doubt, mentions", ((root * 5.0) as u8, name.mention_count().min(3)));
}
