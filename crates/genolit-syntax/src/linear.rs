//! Linear layers in 16-bit integers, which are twice as quick as floats and half the size.

#[cfg(target_arch = "x86_64")]
mod x86;

use serde::{Deserialize, Serialize, Serializer};
use wide::{i16x8, i32x4};

use crate::matrix::Matrix;

/// Inputs are whole multiples of this.
pub(crate) const INPUT_UNIT: f32 = 1.0 / 512.0;
/// The number of outputs whose sums stay in registers, and whose weights in the first-level cache.
const BLOCK: usize = 48;

/// An implementation of [`Linear::apply`] for one instruction set. All give the same bits.
type Kernel = fn(&Linear, &[i16], &mut [f32]);

/// The weights from two neighbouring inputs to a block of outputs.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct PairWeights([[i16; 2]; BLOCK]);

/// An affine map from an even number of inputs.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "(Matrix, Vec<f32>)")]
pub(crate) struct Linear {
    weights: Matrix,
    bias: Vec<f32>,
    inputs: usize,
    blocks: Vec<Vec<PairWeights>>,
    kernel: Kernel,
}

impl Linear {
    /// The `weights` fill an even number of rows, one per input, and have a column per bias.
    pub(crate) fn new(weights: Matrix, bias: Vec<f32>) -> Self {
        let inputs = weights.values.len() / bias.len();
        let empty_block = vec![PairWeights([[0; 2]; BLOCK]); inputs / 2];
        let mut blocks = vec![empty_block; bias.len().div_ceil(BLOCK)];
        for (input, row) in weights.values.chunks(bias.len()).enumerate() {
            for (output, &weight) in row.iter().enumerate() {
                blocks[output / BLOCK][input / 2].0[output % BLOCK][input % 2] = weight;
            }
        }
        let kernel = list_kernels().next().expect("the portable kernel is always listed");
        Self { weights, bias, inputs, blocks, kernel }
    }

    /// The numbers of inputs and outputs.
    pub(crate) fn shape(&self) -> (usize, usize) {
        (self.inputs, self.bias.len())
    }

    /// Maps each row of `inputs` to a row of `outputs`.
    pub(crate) fn apply(&self, inputs: &[i16], outputs: &mut Vec<f32>) {
        outputs.resize(inputs.len() / self.inputs * self.bias.len(), 0.0);
        (self.kernel)(self, inputs, outputs);
    }

    #[inline(always)]
    fn apply_with(
        &self,
        multiply: impl Fn(&[PairWeights], &[[i16; 2]]) -> [i32; BLOCK],
        inputs: &[i16],
        outputs: &mut [f32],
    ) {
        let unit = self.weights.unit * INPUT_UNIT;
        let rows = inputs.len() / self.inputs;
        for (index, (block, bias)) in self.blocks.iter().zip(self.bias.chunks(BLOCK)).enumerate() {
            for row in 0..rows {
                let sums = multiply(block, inputs[row * self.inputs..].as_chunks().0);
                let outputs = &mut outputs[row * self.bias.len() + index * BLOCK..];
                // A whole block's length is known to the compiler, which then unrolls the loop.
                match (outputs.first_chunk_mut::<BLOCK>(), bias.first_chunk::<BLOCK>()) {
                    (Some(outputs), Some(bias)) => rescale(&sums, unit, bias, outputs),
                    _ => rescale(&sums, unit, bias, outputs),
                }
            }
        }
    }
}

#[inline(always)]
fn rescale(sums: &[i32], unit: f32, bias: &[f32], outputs: &mut [f32]) {
    for ((output, &sum), bias) in outputs.iter_mut().zip(sums).zip(bias) {
        *output = sum as f32 * unit + bias;
    }
}

/// Returns the kernels that the processor supports, fastest first.
fn list_kernels() -> impl Iterator<Item = Kernel> {
    let portable: Kernel = |layer, inputs, outputs| layer.apply_with(multiply, inputs, outputs);
    let kernels = std::iter::once(portable);
    #[cfg(target_arch = "x86_64")]
    let kernels = x86::list_kernels().chain(kernels);
    kernels
}

/// Uses the 128-bit vectors that every processor of the target has: NEON on Arm, and SSE2 on x86.
#[inline]
fn multiply(block: &[PairWeights], inputs: &[[i16; 2]]) -> [i32; BLOCK] {
    let mut sums = [i32x4::ZERO; BLOCK / 4];
    for (weights, pair) in block.iter().zip(inputs) {
        let pairs = i16x8::from_array(std::array::from_fn(|lane| pair[lane % 2]));
        for (sum, &weights) in sums.iter_mut().zip(weights.0.as_flattened().as_chunks().0) {
            *sum += i16x8::from_array(weights).dot(pairs);
        }
    }
    std::array::from_fn(|output| sums[output / 4].to_array()[output % 4])
}

/// The nearest input to `value`.
#[inline(always)]
pub(crate) fn to_input(value: f32) -> i16 {
    // Adding this leaves the rounded number in the low bits. Unlike a cast, it is vectorized.
    const ROUNDER: f32 = (3 << 22) as f32;
    let steps = (value / INPUT_UNIT).clamp(i16::MIN.into(), i16::MAX.into());
    (steps + ROUNDER).to_bits() as i16
}

impl TryFrom<(Matrix, Vec<f32>)> for Linear {
    type Error = &'static str;

    fn try_from((weights, bias): (Matrix, Vec<f32>)) -> Result<Self, Self::Error> {
        let has_pairs = weights.rows().is_some_and(|rows| rows > 0 && rows % 2 == 0);
        let fits = has_pairs && weights.columns == bias.len();
        fits.then(|| Self::new(weights, bias)).ok_or("a layer's weights do not fit its size")
    }
}

impl Serialize for Linear {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.weights, &self.bias).serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn multiply_scalars(block: &[PairWeights], inputs: &[[i16; 2]]) -> [i32; BLOCK] {
        std::array::from_fn(|output| {
            let terms =
                block.iter().zip(inputs).flat_map(|(it, pair)| it.0[output].iter().zip(pair));
            terms.map(|(&weight, &input)| i32::from(weight) * i32::from(input)).sum()
        })
    }

    #[test]
    fn every_kernel_gives_the_product_of_floats() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (inputs, outputs) in [(2, 1), (10, BLOCK), (64, 2 * BLOCK + 5)] {
            let mut random = |len| (0..len).map(|_| rng.f32() * 2.0 - 1.0).collect::<Vec<_>>();
            let (weights, bias, rows) =
                (random(inputs * outputs), random(outputs), random(3 * inputs));
            let layer = Linear::new(Matrix::quantize(&weights, outputs, 4095), bias.clone());
            let rounded: Vec<i16> = rows.iter().copied().map(to_input).collect();
            let mut expected = vec![0.0; 3 * outputs];
            layer.apply_with(multiply_scalars, &rounded, &mut expected);
            for kernel in list_kernels() {
                let mut actual = vec![0.0; 3 * outputs];
                kernel(&layer, &rounded, &mut actual);
                assert_eq!(actual, expected);
            }
            for (index, found) in expected.iter().enumerate() {
                let (row, column) = (&rows[index / outputs * inputs..], index % outputs);
                let sum: f32 = (0..inputs).map(|at| row[at] * weights[at * outputs + column]).sum();
                assert!((sum + bias[column] - found).abs() < 0.02);
            }
        }
    }

    #[test]
    fn inputs_are_rounded_and_saturate() {
        assert_eq!([0.0, 1.0, -0.003, 1e9, -1e9].map(to_input), [0, 512, -2, i16::MAX, i16::MIN]);
    }
}
