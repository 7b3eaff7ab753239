//! The energy that a row's flashes give, and what that does to a row.

use fearless_simd::{prelude::*, u64x4};

use super::row::{Plane, Row};
use crate::engine::bits::{add3, add3x2, bias, charge, constant, select};

/// The flashes of a row, and for each cell the sum of its own and those to its left and right. A
/// cell may count its own flash, as that changes nothing.
#[derive(Clone, Copy)]
pub(super) struct Light<S: Simd, const DIAGONAL: bool> {
    pub flashed: u64x4<S>,
    pub across: [u64x4<S>; 2],
}

impl<S: Simd, const DIAGONAL: bool> Light<S, DIAGONAL> {
    /// For words that lie side by side.
    #[inline(always)]
    pub fn of(flashed: u64x4<S>) -> Self {
        let zero = u64x4::splat(flashed.simd, 0);
        let left = flashed << 1 | zero.slide::<3>(flashed) >> 63;
        let right = flashed >> 1 | flashed.slide::<1>(zero) << 63;
        Self { flashed, across: add3(left, flashed, right) }
    }

    /// What the rows above and below receive.
    #[inline(always)]
    pub fn vertical(self) -> [u64x4<S>; 2] {
        if DIAGONAL { self.across } else { [self.flashed, u64x4::splat(self.flashed.simd, 0)] }
    }

    /// The values of this light's row after the tick and all energy so far, and the cells that flash.
    #[inline(always)]
    pub fn charge(self, row: &Row, above: Self, below: Self) -> ([u64x4<S>; 4], u64x4<S>) {
        let simd = self.flashed.simd;
        let energy = add3x2(above.vertical(), below.vertical(), self.across);
        charge(row.load(simd), energy, u64x4::splat(simd, u64::MAX))
    }

    /// Ends the step in this light's row, of which the cells in `used` are in the grid.
    #[inline(always)]
    pub fn finish(self, row: &mut Row, above: Self, below: Self, used: Plane, threshold: u8) {
        let used = u64x4::simd_from(self.flashed.simd, used);
        let [a, b, c, d] = constant(bias(threshold));
        let rested = [used & a, used & b, used & c, used & d];
        row.store(select(self.flashed | !used, rested, self.charge(row, above, below).0));
    }
}
