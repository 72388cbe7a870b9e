//! The one place with `unsafe`: compilers do not find the multiply-and-add of pairs by themselves.
#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, __m512i, _mm256_add_epi32, _mm256_madd_epi16, _mm256_set1_epi32, _mm256_setzero_si256,
    _mm512_add_epi32, _mm512_dpwssd_epi32, _mm512_set1_epi32, _mm512_setzero_si512,
};
use std::mem::transmute;

use super::{BLOCK, Kernel, Linear, PairWeights};

const AVX2_REGISTERS: usize = size_of::<PairWeights>() / size_of::<__m256i>();
const AVX512_REGISTERS: usize = size_of::<PairWeights>() / size_of::<__m512i>();
/// A VNNI addition must wait for the one before it, so this many sums are kept for each output.
const VNNI_CHAINS: usize = 4;

/// Returns the kernels that the processor supports, widest first.
pub(super) fn list_kernels() -> impl Iterator<Item = Kernel> {
    let has_vnni = is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vnni");
    // SAFETY: each kernel is listed only if the processor has the features that it is compiled for.
    let vnni: Kernel = |layer, inputs, outputs| unsafe { apply_vnni(layer, inputs, outputs) };
    // SAFETY: as above.
    let avx2: Kernel = |layer, inputs, outputs| unsafe { apply_avx2(layer, inputs, outputs) };
    has_vnni.then_some(vnni).into_iter().chain(is_x86_feature_detected!("avx2").then_some(avx2))
}

#[target_feature(enable = "avx2")]
fn apply_avx2(layer: &Linear, inputs: &[i16], outputs: &mut [f32]) {
    layer.apply_with(|block, inputs| multiply_avx2(block, inputs), inputs, outputs);
}

#[target_feature(enable = "avx512f,avx512vnni")]
fn apply_vnni(layer: &Linear, inputs: &[i16], outputs: &mut [f32]) {
    layer.apply_with(|block, inputs| multiply_vnni(block, inputs), inputs, outputs);
}

#[inline]
#[target_feature(enable = "avx2")]
fn multiply_avx2(block: &[PairWeights], inputs: &[[i16; 2]]) -> [i32; BLOCK] {
    let mut sums = [_mm256_setzero_si256(); AVX2_REGISTERS];
    for (weights, pair) in block.iter().zip(inputs) {
        // SAFETY: each cast is between plain integers of one size, which any bits are valid for.
        let (weights, pair) = unsafe {
            let weights = transmute::<PairWeights, [__m256i; AVX2_REGISTERS]>(*weights);
            (weights, _mm256_set1_epi32(transmute::<[i16; 2], i32>(*pair)))
        };
        for (sum, weights) in sums.iter_mut().zip(weights) {
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(weights, pair));
        }
    }
    // SAFETY: as above.
    unsafe { transmute(sums) }
}

#[inline]
#[target_feature(enable = "avx512f,avx512vnni")]
fn multiply_vnni(block: &[PairWeights], inputs: &[[i16; 2]]) -> [i32; BLOCK] {
    let add_pair = |sums: &mut [__m512i; AVX512_REGISTERS], weights: &PairWeights, pair| {
        // SAFETY: each cast is between plain integers of one size, which any bits are valid for.
        let (weights, pair) = unsafe {
            let weights = transmute::<PairWeights, [__m512i; AVX512_REGISTERS]>(*weights);
            (weights, _mm512_set1_epi32(transmute::<[i16; 2], i32>(pair)))
        };
        for (sum, weights) in sums.iter_mut().zip(weights) {
            *sum = _mm512_dpwssd_epi32(*sum, weights, pair);
        }
    };
    let mut chains = [[_mm512_setzero_si512(); AVX512_REGISTERS]; VNNI_CHAINS];
    let (groups, rest) = block.as_chunks::<VNNI_CHAINS>();
    for (group, pairs) in groups.iter().zip(inputs.as_chunks::<VNNI_CHAINS>().0) {
        for index in 0..VNNI_CHAINS {
            add_pair(&mut chains[index], &group[index], pairs[index]);
        }
    }
    let [mut sums, others @ ..] = chains;
    for (weights, &pair) in rest.iter().zip(&inputs[block.len() - rest.len()..]) {
        add_pair(&mut sums, weights, pair);
    }
    for other in others {
        sums.iter_mut().zip(other).for_each(|(sum, other)| *sum = _mm512_add_epi32(*sum, other));
    }
    // SAFETY: as above.
    unsafe { transmute(sums) }
}
