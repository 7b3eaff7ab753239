//! Arithmetic on bit planes, where one operation works on every bit of a vector at once.
//!
//! A cell is stored in four planes as `level + 16 - threshold`, modulo 16: its next tick is already
//! in. So a carry out of the top plane is a flash under any threshold, and a cell that stores 0
//! flashes from the tick alone.

use fearless_simd::prelude::*;

/// A vector of independent bits.
pub(super) trait Bits<S: Simd>: SimdInt<S, Element = u64> {}

impl<S: Simd, B: SimdInt<S, Element = u64>> Bits<S> for B {}

/// What is stored for level 0.
pub(super) fn bias(threshold: u8) -> u8 {
    16 - threshold
}

/// The planes of `value` in every bit of a word.
pub(super) fn constant(value: u8) -> [u64; 4] {
    [0, 1, 2, 3].map(|plane| u64::from(value >> plane & 1).wrapping_neg())
}

/// The sum of three bits, in two planes.
#[inline(always)]
pub(super) fn add3<S: Simd, B: Bits<S>>(a: B, b: B, c: B) -> [B; 2] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = a.token().level().as_avx512() {
        // One instruction for each plane. Left to itself, the compiler takes two.
        let words = ternary_add3(avx512, a.as_slice(), b.as_slice(), c.as_slice());
        return [
            B::from_slice(a.token(), &words[0][..B::LEN]),
            B::from_slice(a.token(), &words[1][..B::LEN]),
        ];
    }
    [a ^ b ^ c, (a & b) | (c & (a ^ b))]
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// [`add3`] on four words or eight.
    #[inline(always)]
    fn ternary_add3(avx512: Avx512, a: &[u64], b: &[u64], c: &[u64]) -> [[u64; 8]; 2] {
        use std::arch::x86_64::{
            _mm256_ternarylogic_epi64 as narrow, _mm512_ternarylogic_epi64 as wide,
        };

        use fearless_simd::{u64x4, u64x8};

        const ODD: i32 = 0x96;
        const MAJORITY: i32 = 0xe8;
        if a.len() == 4 {
            let [a, b, c] = [a, b, c].map(|words| u64x4::from_slice(avx512, words).into());
            let planes = [narrow::<ODD>(a, b, c), narrow::<MAJORITY>(a, b, c)];
            planes.map(|plane| *u64x4::simd_from(avx512, plane).combine(0))
        } else {
            let [a, b, c] = [a, b, c].map(|words| u64x8::from_slice(avx512, words).into());
            [wide::<ODD>(a, b, c), wide::<MAJORITY>(a, b, c)]
                .map(|plane| *u64x8::simd_from(avx512, plane))
        }
    }
);

/// `yes` where `mask` is set, and `no` elsewhere.
#[inline(always)]
pub(super) fn blend<S: Simd, B: Bits<S>>(mask: B, yes: B, no: B) -> B {
    (mask & yes) | (!mask & no)
}

/// [`blend`] on each of four planes.
#[inline(always)]
pub(super) fn select<S: Simd, B: Bits<S>>(mask: B, yes: [B; 4], no: [B; 4]) -> [B; 4] {
    [
        blend(mask, yes[0], no[0]),
        blend(mask, yes[1], no[1]),
        blend(mask, yes[2], no[2]),
        blend(mask, yes[3], no[3]),
    ]
}

#[inline(always)]
pub(super) fn differ<S: Simd, B: Bits<S>>(a: B, b: B) -> bool {
    a.simd_eq(b).any_false()
}

/// The set bits, and those next to them.
#[inline(always)]
pub(super) fn widened(word: u64) -> u64 {
    word << 1 | word | word >> 1
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        position
    })
}

/// The positions of the set bits in a sequence of words.
pub(crate) fn members(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.into_iter().enumerate().flat_map(|(at, word)| ones(word).map(move |bit| 64 * at + bit))
}
