//! The energy that a row's flashes give, and what that does to a row.

use fearless_simd::{prelude::*, u64x4};

use super::row::Row;
use crate::engine::bits::{add3, differ};
use crate::engine::kernel::Energy;
use crate::engine::plane::Plane;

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
        let [left, right] = beside(flashed);
        Self { flashed, across: add3(left, flashed, right) }
    }

    /// What the rows above and below receive.
    #[inline(always)]
    pub fn vertical(self) -> [u64x4<S>; 2] {
        if DIAGONAL { self.across } else { [self.flashed, u64x4::splat(self.flashed.simd, 0)] }
    }

    /// What this light's row has received so far.
    #[inline(always)]
    pub fn energy(self, above: Self, below: Self) -> Energy<S, u64x4<S>> {
        // Only dark cells matter, so `across` is at most 2: one flash, and perhaps another.
        let one = self.across[0] | self.across[1];
        let another = self.across[1];
        let (above, below) = (above.vertical(), below.vertical());
        let [ones, carry] = add3(above[0], below[0], one);
        let [twos, fours] =
            if DIAGONAL { add3(above[1], below[1], carry) } else { [carry, above[1]] };
        Energy::new([ones, twos, fours], another)
    }

    /// The flashes of a row once a cascade has run along it to its end, and the waves that took.
    /// The rows around it stand still meanwhile, so their energy is added only once.
    #[inline(always)]
    pub fn burn_out(mut flashed: u64x4<S>, row: &Row, above: Self, below: Self) -> (u64x4<S>, u64) {
        let zero = u64x4::splat(flashed.simd, 0);
        let energy = Self { flashed: zero, across: [zero; 2] }.energy(above, below);
        let ([a, b, c, d], over) = energy.added_to(row.stored.load(flashed.simd));
        let needs_one = a & b & c & d;
        let needs_two = b & c & d;
        let mut waves = 1;
        flashed |= over;
        loop {
            let [left, right] = beside(flashed);
            let more = flashed | (needs_one & (left | right)) | (needs_two & left & right);
            if !differ(more, flashed) {
                return (flashed, waves);
            }
            flashed = more;
            waves += 1;
        }
    }

    /// Ends the step in this light's row, of which the cells in `used` are in the grid.
    #[inline(always)]
    pub fn finish(
        self,
        row: &mut Row,
        above: Self,
        below: Self,
        used: u64x4<S>,
        rested: [u64x4<S>; 4],
    ) {
        let stored = row.stored.load(used.simd);
        let ([a, b, c, d], ready) = self.energy(above, below).finish(stored, self.flashed, rested);
        row.stored.store([a & used, b & used, c & used, d & used]);
        row.flashed = Plane(*ready);
    }
}

/// For each cell, the flashes to its left and to its right.
#[inline(always)]
fn beside<S: Simd>(flashed: u64x4<S>) -> [u64x4<S>; 2] {
    let zero = u64x4::splat(flashed.simd, 0);
    [flashed << 1 | zero.slide::<3>(flashed) >> 63, flashed >> 1 | flashed.slide::<1>(zero) << 63]
}
