//! Vectors at rest. A vector proper belongs to one CPU level, which a stored grid does not.

use fearless_simd::{prelude::*, u64x4};

use super::bits::{Bits, constant};

/// A [`Plane`] or a [`WidePlane`].
pub(super) trait AnyPlane: Copy + Default + Eq + Send + Sync {
    type Vector<S: Simd>: Bits<S>;

    const WORDS: usize = size_of::<Self>() / 8;
    const BITS: usize = 64 * Self::WORDS;

    fn words(&self) -> &[u64];

    fn words_mut(&mut self) -> &mut [u64];

    #[inline(always)]
    fn from_words(mut word: impl FnMut(usize) -> u64) -> Self {
        let mut plane = Self::default();
        (0..Self::WORDS).for_each(|at| plane.words_mut()[at] = word(at));
        plane
    }

    fn from_fn(mut bit: impl FnMut(usize) -> bool) -> Self {
        Self::from_words(|word| (0..64).map(|at| u64::from(bit(64 * word + at)) << at).sum())
    }

    #[inline(always)]
    fn of<S: Simd>(vector: Self::Vector<S>) -> Self {
        let mut plane = Self::default();
        vector.store_slice(plane.words_mut());
        plane
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> Self::Vector<S> {
        Self::Vector::from_slice(simd, self.words())
    }
}

/// 256 bits.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Plane(pub [u64; 4]);

impl Plane {
    #[inline(always)]
    pub fn bit(&self, at: usize) -> u64 {
        self.0[at / 64 % 4] >> (at % 64) & 1
    }
}

impl AnyPlane for Plane {
    type Vector<S: Simd> = u64x4<S>;

    #[inline(always)]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

/// 512 bits.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct WidePlane([u64; 8]);

/// Only x86-64 gets the wide engine, so no other build carries a second copy of the code.
#[cfg(not(target_arch = "x86_64"))]
pub(super) type WidePlane = Plane;

#[cfg(target_arch = "x86_64")]
impl AnyPlane for WidePlane {
    type Vector<S: Simd> = fearless_simd::u64x8<S>;

    #[inline(always)]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

/// The stored values of as many cells as a plane has bits, lowest bit first.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Stored<P = Plane>(pub [P; 4]);

impl<P: AnyPlane> Stored<P> {
    /// Cells that all store `value`.
    pub fn splat(value: u8) -> Self {
        Self(constant(value).map(|word| P::from_words(|_| word)))
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> [P::Vector<S>; 4] {
        let [a, b, c, d] = &self.0;
        [a.load(simd), b.load(simd), c.load(simd), d.load(simd)]
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, [a, b, c, d]: [P::Vector<S>; 4]) {
        self.0 = [P::of(a), P::of(b), P::of(c), P::of(d)];
    }

    /// The cells whose values differ.
    #[inline(always)]
    pub fn unequal(&self, other: &Self) -> P {
        let pairs = || self.0.iter().zip(&other.0);
        P::from_words(|at| pairs().fold(0, |any, (a, b)| any | (a.words()[at] ^ b.words()[at])))
    }

    /// The cells that store what those of `other` do.
    #[inline(always)]
    pub fn equal(&self, other: &Self) -> P {
        let unequal = self.unequal(other);
        P::from_words(|at| !unequal.words()[at])
    }
}
