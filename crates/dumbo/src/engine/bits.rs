//! Arithmetic on bit planes, where one operation works on every bit of a vector at once.
//!
//! A cell is stored in four planes as `level + 15 - threshold`. So 15 means "flashes at the next
//! tick", and a carry out of the top plane is a flash under any threshold.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A vector of independent bits.
pub(super) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<B> Bits for B where
    B: Copy + BitAnd<Output = B> + BitOr<Output = B> + BitXor<Output = B> + Not<Output = B>
{
}

/// What is stored for level 0.
pub(super) fn bias(threshold: u8) -> u8 {
    15 - threshold
}

/// The planes of `value` in every bit of a word.
pub(super) fn constant(value: u8) -> [u64; 4] {
    [0, 1, 2, 3].map(|plane| u64::from(value >> plane & 1).wrapping_neg())
}

/// The sum of three bits, in two planes.
#[inline(always)]
pub(super) fn add3<B: Bits>(a: B, b: B, c: B) -> [B; 2] {
    [a ^ b ^ c, (a & b) | (c & (a ^ b))]
}

/// The sum of three numbers of two planes, in four.
#[inline(always)]
pub(super) fn add3x2<B: Bits>(a: [B; 2], b: [B; 2], c: [B; 2]) -> [B; 4] {
    let [ones, twos] = add3(a[0], b[0], c[0]);
    let [more_twos, fours] = add3(a[1], b[1], c[1]);
    let more_fours = twos & more_twos;
    [ones, twos ^ more_twos, fours ^ more_fours, fours & more_fours]
}

/// `stored + energy + tick`, and the carry out of it: the cells that flash.
#[inline(always)]
pub(super) fn charge<B: Bits>(stored: [B; 4], energy: [B; 4], tick: B) -> ([B; 4], B) {
    let [ones, carry] = add3(stored[0], energy[0], tick);
    let [twos, carry] = add3(stored[1], energy[1], carry);
    let [fours, carry] = add3(stored[2], energy[2], carry);
    let [eights, carry] = add3(stored[3], energy[3], carry);
    ([ones, twos, fours, eights], carry)
}

/// `yes` where `mask` is set, and `no` elsewhere.
#[inline(always)]
pub(super) fn select<B: Bits>(mask: B, yes: [B; 4], no: [B; 4]) -> [B; 4] {
    [
        (mask & yes[0]) | (!mask & no[0]),
        (mask & yes[1]) | (!mask & no[1]),
        (mask & yes[2]) | (!mask & no[2]),
        (mask & yes[3]) | (!mask & no[3]),
    ]
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        position
    })
}
