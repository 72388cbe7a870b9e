//! Chooses a sentence's tree from the scores of its arcs.

use crate::arcs::best_of;
use crate::eisner::Chart;

/// Buffers that are reused from sentence to sentence.
#[derive(Debug, Default)]
pub(crate) struct TreeFinder {
    chart: Chart,
    /// For each word, how many of its dependents are not yet attached.
    waiting: Vec<usize>,
    stack: Vec<usize>,
}

impl TreeFinder {
    /// As [`Chart::decode`]. Each word's best head often makes a tree already, which spares the
    /// cubic search.
    pub(crate) fn find(&mut self, scores: &[f32], heads: &mut Vec<usize>) {
        heads.clear();
        heads.extend(scores.chunks_exact(scores.len().isqrt()).map(best_of));
        if !self.is_projective_tree(heads) {
            self.chart.decode(scores, heads);
        }
    }

    /// Whether shifting and reducing leaves only a root.
    fn is_projective_tree(&mut self, heads: &[usize]) -> bool {
        let Self { waiting, stack, .. } = self;
        waiting.clear();
        waiting.resize(heads.len(), 0);
        heads.iter().for_each(|&head| waiting[head] += 1);
        stack.clear();
        for word in 0..heads.len() {
            stack.push(word);
            while let [.., left, right] = stack[..] {
                let is_ready =
                    |dependent: usize, head| heads[dependent] == head && waiting[dependent] == 0;
                let head = match (is_ready(left, right), is_ready(right, left)) {
                    (true, _) => right,
                    (_, true) => left,
                    _ => break,
                };
                waiting[head] -= 1;
                stack.truncate(stack.len() - 2);
                stack.push(head);
            }
        }
        matches!(stack[..], [root] if heads[root] == root)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eisner::tests::is_projective_tree;

    #[test]
    fn knows_every_small_projective_tree() {
        let mut finder = TreeFinder::default();
        for len in 1..=5_usize {
            for code in 0..len.pow(len as u32) {
                let heads: Vec<_> = (0..len).map(|at| code / len.pow(at as u32) % len).collect();
                assert_eq!(
                    finder.is_projective_tree(&heads),
                    is_projective_tree(&heads),
                    "{heads:?}"
                );
            }
        }
    }
}
