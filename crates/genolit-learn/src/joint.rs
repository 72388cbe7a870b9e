//! Scores one example with several MaxEnt classifiers, by one look-up for each of its features.

use genolit_maxent::{Directory, FeatureIndex, Features, MaxEnt, softmax};

use crate::vector::add_rows;

/// The weights of several classifiers, side by side in rows of `WIDTH` columns.
///
/// Each classifier's scores are bit for bit those that it gives alone.
#[derive(Clone, Debug)]
pub struct JointMaxEnt<const WIDTH: usize> {
    directory: Directory,
    rows: Vec<[f32; WIDTH]>,
    intercepts: [f32; WIDTH],
    /// For each classifier, its first column and its number of columns.
    columns: Vec<(usize, usize)>,
}

impl<const WIDTH: usize> JointMaxEnt<WIDTH> {
    /// Returns `None` if `classifiers` need more than `WIDTH` columns. One of two classes needs one
    /// column, and any other needs one for each class.
    pub fn new(classifiers: &[&MaxEnt]) -> Option<Self> {
        let (mut index, mut rows) = (FeatureIndex::default(), Vec::new());
        let (mut intercepts, mut columns, mut start) = ([0.0; WIDTH], Vec::new(), 0);
        for classifier in classifiers {
            let weights = classifier.weights();
            let range = start..start + weights.width();
            let own_intercepts = intercepts.get_mut(range.clone())?;
            if let Some(values) = classifier.intercepts() {
                own_intercepts.copy_from_slice(values);
            }
            for &feature in weights.features() {
                let row_index = index.insert(feature);
                rows.resize(rows.len().max(row_index + 1), [0.0; WIDTH]);
                rows[row_index][range.clone()].copy_from_slice(weights.row(feature)?);
            }
            columns.push((start, range.len()));
            start = range.end;
        }
        let directory = Directory::new(index.features().iter().map(|feature| feature.bits()));
        Some(Self { directory, rows, intercepts, columns })
    }

    /// Returns the scores of an example without features.
    pub fn intercepts(&self) -> [f32; WIDTH] {
        self.intercepts
    }

    /// Returns `scores` plus the weights of `features`. Examples that share some features can start
    /// from the same partial scores.
    pub fn add_scores(&self, features: &Features, scores: [f32; WIDTH]) -> [f32; WIDTH] {
        add_rows(&self.directory, &self.rows, features, scores)
    }

    /// Returns the probability of each class of the classifier at `classifier_index`, given `scores`.
    ///
    /// # Panics
    ///
    /// Panics if there is no such classifier, or if it has more than `CLASS_COUNT` columns.
    /// `CLASS_COUNT` must be its number of classes.
    pub fn compute_probabilities<const CLASS_COUNT: usize>(
        &self,
        classifier_index: usize,
        scores: &[f32; WIDTH],
    ) -> [f32; CLASS_COUNT] {
        let (start, width) = self.columns[classifier_index];
        let mut probabilities = [0.0; CLASS_COUNT];
        probabilities[CLASS_COUNT - width..].copy_from_slice(&scores[start..start + width]);
        softmax(&mut probabilities);
        probabilities
    }
}

#[cfg(all(test, feature = "train"))]
mod tests {
    use genolit_maxent::{Examples, Trainer};

    use super::*;

    fn generate_features(rng: &mut fastrand::Rng) -> Features {
        let mut features = Features::new();
        (0..5).for_each(|_| features.add_real("input", rng.u8(..40), rng.f32()));
        features
    }

    #[test]
    fn probabilities_equal_those_of_each_classifier() {
        let mut rng = fastrand::Rng::with_seed(1);
        let [ternary, binary] = [3, 2].map(|class_count| {
            let mut examples = Examples::new(class_count);
            for _ in 0..20 {
                examples.push(&generate_features(&mut rng), rng.usize(..class_count));
            }
            Trainer::default().fit(&examples, |_| {}).unwrap()
        });
        assert!(JointMaxEnt::<3>::new(&[&ternary, &binary]).is_none());
        let joint = JointMaxEnt::<8>::new(&[&ternary, &binary]).unwrap();
        for _ in 0..50 {
            let features = generate_features(&mut rng);
            let scores = joint.add_scores(&features, joint.intercepts());
            assert_eq!(
                ternary.probabilities(&features),
                joint.compute_probabilities::<3>(0, &scores)
            );
            assert_eq!(
                binary.probabilities(&features),
                joint.compute_probabilities::<2>(1, &scores)
            );
        }
    }
}
