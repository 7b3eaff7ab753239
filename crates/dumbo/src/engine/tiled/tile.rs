//! The cascade within one tile.
//!
//! A visit to a row adds up the flashes around each of its 256 cells and finds those that now
//! flash. One word holds a bit for each row that needs a visit. Even and odd rows take turns, so
//! that the visits of a turn do not wait for one another, and none of them branches.

use fearless_simd::{prelude::*, u64x4};

use super::mail::{Border, Mailbox};
use super::row::{Plane, Row, bit, first};
use crate::engine::bits::{add3, add3x2, bias, charge, constant, ones, select};

/// A word has a bit for each row, and one for each of the rows above and below.
pub(super) const MAX_HEIGHT: usize = 62;

#[derive(Clone)]
pub(super) struct Tile {
    pub rows: Vec<Row>,
    pub width: usize,
    /// The columns in use, and the last of them alone.
    columns: Plane,
    last_column: Plane,
    around: [Option<u32>; 8],
    /// The flashes of this step that the tiles around have been told of.
    sent: Border,
}

/// The light of each row of the tile that is burning. Row `r` is at `r + 1`.
#[repr(align(64))]
pub(super) struct Scratch([[Plane; 3]; MAX_HEIGHT + 2]);

impl Default for Scratch {
    fn default() -> Self {
        Self([[[0; 4]; 3]; MAX_HEIGHT + 2])
    }
}

/// The flashes of a row, and for each cell the sum of its own and those to its left and right. A
/// cell may count its own flash, as that changes nothing.
#[derive(Clone, Copy)]
struct Light<S: Simd, const DIAGONAL: bool> {
    flashed: u64x4<S>,
    across: [u64x4<S>; 2],
}

impl<S: Simd, const DIAGONAL: bool> Light<S, DIAGONAL> {
    #[inline(always)]
    fn of(flashed: u64x4<S>) -> Self {
        let zero = u64x4::splat(flashed.simd, 0);
        let left = flashed << 1 | zero.slide::<3>(flashed) >> 63;
        let right = flashed >> 1 | flashed.slide::<1>(zero) << 63;
        Self { flashed, across: add3(left, flashed, right) }
    }

    /// What the rows above and below receive.
    #[inline(always)]
    fn vertical(self) -> [u64x4<S>; 2] {
        if DIAGONAL { self.across } else { [self.flashed, u64x4::splat(self.flashed.simd, 0)] }
    }

    /// What this row receives in all.
    #[inline(always)]
    fn energy(self, above: Self, below: Self) -> [u64x4<S>; 4] {
        add3x2(above.vertical(), self.across, below.vertical())
    }

    #[inline(always)]
    fn load(simd: S, [low, high, flashed]: &[Plane; 3]) -> Self {
        let across = [(*low).simd_into(simd), (*high).simd_into(simd)];
        Self { flashed: (*flashed).simd_into(simd), across }
    }

    #[inline(always)]
    fn store(self, [low, high, flashed]: &mut [Plane; 3]) {
        (*low, *high) = (*self.across[0], *self.across[1]);
        if !DIAGONAL {
            *flashed = *self.flashed;
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, [a, b, c, d]: &[Plane; 4]) -> [u64x4<S>; 4] {
    [(*a).simd_into(simd), (*b).simd_into(simd), (*c).simd_into(simd), (*d).simd_into(simd)]
}

#[inline(always)]
fn store<S: Simd>([a, b, c, d]: [u64x4<S>; 4]) -> [Plane; 4] {
    [*a, *b, *c, *d]
}

/// Rows, and the rows next to them.
fn widened(rows: u64) -> u64 {
    rows << 1 | rows | rows >> 1
}

impl Tile {
    pub fn new(rows: Vec<Row>, width: usize, around: [Option<u32>; 8]) -> Self {
        let (columns, but_last) = (first(width), first(width - 1));
        let last_column = std::array::from_fn(|word| columns[word] ^ but_last[word]);
        Self { rows, width, columns, last_column, around, sent: Border::default() }
    }

    /// The tiles that `burn` said it had posted to.
    pub fn neighbors(&self, posted: u8) -> impl Iterator<Item = usize> {
        ones(posted.into()).filter_map(|direction| Some(self.around[direction]? as usize))
    }

    fn all_rows(&self) -> u64 {
        ((1 << self.rows.len()) - 1) << 1
    }

    /// Takes in the tile's mail, runs its cascade to the end, and posts the new flashes on its
    /// border. `tick` marks the first call of a step. Returns a bit for each neighbor posted to.
    #[inline(always)]
    pub fn burn<S: Simd, const DIAGONAL: bool>(
        &mut self,
        simd: S,
        tick: bool,
        own: &Mailbox,
        mail: &[Mailbox],
        Scratch(lights): &mut Scratch,
    ) -> u8 {
        let mut touched = if tick { self.all_rows() } else { 0 };
        if let Some(border) = own.take() {
            touched |= self.receive::<S, DIAGONAL>(simd, border);
        }
        for (row, light) in self.rows.iter_mut().zip(&mut lights[1..]) {
            let mut flashed = u64x4::simd_from(simd, row.flashed);
            if tick {
                let [a, b, c, d] = load(simd, &row.planes);
                flashed |= a & b & c & d;
                row.flashed = *flashed;
            }
            Light::<S, DIAGONAL>::of(flashed).store(light);
        }
        lights[self.rows.len() + 1] = Default::default();

        let all_rows = self.all_rows();
        let mut due = widened(touched) & all_rows;
        let mut turn = 0x5555_5555_5555_5555;
        while due != 0 {
            let mut changed = 0;
            for at in ones(due & turn) {
                let row = &mut self.rows[at - 1];
                let above = Light::<S, DIAGONAL>::load(simd, &lights[(at - 1) % 64]);
                let below = Light::load(simd, &lights[(at + 1) % 64]);
                let energy = Light::load(simd, &lights[at % 64]).energy(above, below);
                let before = u64x4::simd_from(simd, row.flashed);
                let flashed =
                    before | charge(load(simd, &row.planes), energy, !u64x4::splat(simd, 0)).1;
                row.flashed = *flashed;
                Light::<S, DIAGONAL>::of(flashed).store(&mut lights[at % 64]);
                changed |= u64::from(flashed.simd_eq(before).any_false()) << at;
            }
            due = (due & !turn | widened(changed)) & all_rows;
            touched |= changed;
            turn = !turn;
        }
        if self.around == [None; 8] { 0 } else { self.send(touched, mail) }
    }

    /// Adds the energy of flashes outside the tile to its cells. Returns the rows that got any.
    #[inline(always)]
    fn receive<S: Simd, const DIAGONAL: bool>(&mut self, simd: S, border: Border) -> u64 {
        let (height, zero) = (self.rows.len(), u64x4::splat(simd, 0));
        let mut touched = 0;
        for (flashed, at) in [(border.top, 1), (border.bottom, height)] {
            if flashed != [0; 4] {
                let energy = Light::<S, DIAGONAL>::of(flashed.simd_into(simd)).vertical();
                self.add(at, energy);
                touched |= 1 << at;
            }
        }
        for (side, column) in [(border.left, first(1)), (border.right, self.last_column)] {
            let side = side & !(1 << 63) | (side >> 63) << (height + 1);
            let [low, high] = if DIAGONAL { add3(side << 1, side, side >> 1) } else { [side, 0] };
            let column = u64x4::simd_from(simd, column);
            let rows = (low | high) & self.all_rows();
            for at in ones(rows) {
                self.add(
                    at,
                    [(zero - (low >> at & 1)) & column, (zero - (high >> at & 1)) & column],
                );
            }
            touched |= rows;
        }
        touched
    }

    #[inline(always)]
    fn add<S: Simd>(&mut self, at: usize, [low, high]: [u64x4<S>; 2]) {
        let (row, zero) = (&mut self.rows[at - 1], u64x4::splat(low.simd, 0));
        let (planes, flashed) = charge(load(low.simd, &row.planes), [low, high, zero, zero], zero);
        row.planes = store(planes);
        row.flashed = *(flashed | u64x4::simd_from(low.simd, row.flashed));
    }

    /// Posts the border's flashes that are new. Only the `touched` rows can have any.
    #[inline(always)]
    fn send(&mut self, touched: u64, mail: &[Mailbox]) -> u8 {
        let height = self.rows.len();
        let (top, bottom) = (self.rows[0].flashed, self.rows[height - 1].flashed);
        let (mut now, sent) = (Border { top, bottom, ..self.sent }, self.sent);
        for at in ones(touched) {
            let flashed = &self.rows[at - 1].flashed;
            now.left |= bit(flashed, 0) << at;
            now.right |= bit(flashed, self.width - 1) << at;
        }
        self.sent = now;
        let new = Border {
            top: std::array::from_fn(|word| top[word] ^ sent.top[word]),
            bottom: std::array::from_fn(|word| bottom[word] ^ sent.bottom[word]),
            left: now.left ^ sent.left,
            right: now.right ^ sent.right,
        };
        new.post(height, &self.around, mail)
    }

    /// Ends the step, and returns the tile's flashes.
    #[inline(always)]
    pub fn finish<S: Simd, const DIAGONAL: bool>(&mut self, simd: S, threshold: u8) -> u64 {
        let zero = u64x4::splat(simd, 0);
        let columns = u64x4::simd_from(simd, self.columns);
        let [a, b, c, d] = constant(bias(threshold));
        let rested = [columns & a, columns & b, columns & c, columns & d];
        let mut above = Light::<S, DIAGONAL>::of(zero);
        let mut light = Light::of(self.rows[0].flashed.simd_into(simd));
        let mut flashes = zero;
        for at in 0..self.rows.len() {
            let below = self.rows.get(at + 1).map_or([0; 4], |row| row.flashed);
            let below = Light::of(below.simd_into(simd));
            let row = &mut self.rows[at];
            let (charged, _) = charge(load(simd, &row.planes), light.energy(above, below), !zero);
            row.planes = store(select(light.flashed | !columns, rested, charged));
            row.flashed = [0; 4];
            flashes += light.flashed.count_ones();
            (above, light) = (light, below);
        }
        self.sent = Border::default();
        flashes.reduce_sum()
    }
}
