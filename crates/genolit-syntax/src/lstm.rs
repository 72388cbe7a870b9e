//! A long short-term memory whose input gate is the complement of its forget gate.

use multiversion::multiversion;

use crate::linear::{Linear, to_input};

/// Each unit has a forget gate, a candidate value and an output gate, laid out in that order.
pub(crate) const GATES: usize = 3;

/// A Padé approximation, within 0.002.
#[inline(always)]
pub(crate) fn tanh(value: f32) -> f32 {
    let value = value.clamp(-3.6, 3.6);
    let square = value * value;
    value * (945.0 + square * (105.0 + square)) / (945.0 + square * (420.0 + square * 15.0))
}

#[inline(always)]
fn sigmoid(value: f32) -> f32 {
    0.5 + 0.5 * tanh(0.5 * value)
}

/// Turns `gates` from sums into activations, moves `cells` on by one word, and writes `hidden`.
#[inline(always)]
pub(crate) fn step(gates: &mut [f32], cells: &mut [f32], hidden: &mut [f32]) {
    let width = cells.len();
    let (forget, rest) = gates.split_at_mut(width);
    let (candidate, output) = rest.split_at_mut(width);
    // Short loops let the processor overlap the divisions of many units.
    forget.iter_mut().for_each(|gate| *gate = sigmoid(*gate));
    candidate.iter_mut().for_each(|gate| *gate = tanh(*gate));
    output.iter_mut().for_each(|gate| *gate = sigmoid(*gate));
    for ((cell, forget), candidate) in cells.iter_mut().zip(&*forget).zip(&*candidate) {
        *cell = candidate + forget * (*cell - candidate);
    }
    for ((hidden, output), &cell) in hidden.iter_mut().zip(&*output).zip(&*cells) {
        *hidden = output * tanh(cell);
    }
}

/// Buffers for [`read`].
#[derive(Debug, Default)]
pub(crate) struct Scratch([Direction; 2]);

/// The state of one direction.
#[derive(Debug, Default)]
struct Direction {
    gates: Vec<f32>,
    cells: Vec<f32>,
    hidden: Vec<f32>,
    rounded: Vec<i16>,
}

/// Reads a sentence forwards and backwards, and adds what it finds to `states`.
///
/// A word's row of `sums` holds its input to the gates of both directions. Its row of `states`
/// likewise has two halves.
#[multiversion(targets("x86_64+avx2"))]
pub(crate) fn read(
    recurrent: &[Linear; 2],
    sums: &[f32],
    states: &mut [i16],
    scratch: &mut Scratch,
) {
    let (width, gate_count) = recurrent[0].shape();
    let len = states.len() / (2 * width);
    for Direction { cells, hidden, rounded, .. } in &mut scratch.0 {
        reset(cells, width);
        reset(hidden, width);
        reset(rounded, width);
    }
    // Each step waits for the one before it, so the directions take turns and overlap.
    for time in 0..len {
        for (layer, Direction { gates, rounded, .. }) in recurrent.iter().zip(&mut scratch.0) {
            layer.apply(rounded, gates);
        }
        for (direction, Direction { gates, cells, hidden, rounded }) in (0..).zip(&mut scratch.0) {
            let half_row = 2 * word_at(time, direction, len) + direction;
            for (gate, sum) in gates.iter_mut().zip(&sums[half_row * gate_count..]) {
                *gate += sum;
            }
            step(gates, cells, hidden);
            let states = &mut states[half_row * width..];
            for ((rounded, state), &hidden) in rounded.iter_mut().zip(states).zip(hidden.iter()) {
                *rounded = to_input(hidden);
                *state = state.wrapping_add(*rounded);
            }
        }
    }
}

/// The word that a direction reads at this time, of `len` words.
#[inline]
pub(crate) fn word_at(time: usize, direction: usize, len: usize) -> usize {
    if direction == 0 { time } else { len - 1 - time }
}

/// Makes `buffer` hold `len` zeros.
#[inline]
pub(crate) fn reset<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) {
    buffer.clear();
    buffer.resize(len, T::default());
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_approximation_is_close_and_bounded() {
        for value in (-1000..1000).map(|step| step as f32 / 100.0) {
            let found = super::tanh(value);
            assert!((found - value.tanh()).abs() < 0.002 && found.abs() < 1.0, "{value}");
        }
    }
}
