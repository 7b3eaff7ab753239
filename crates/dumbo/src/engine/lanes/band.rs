//! The cascade in a few rows of all pieces, which one thread can burn on its own.
//!
//! Sweeps work in place, so a flash runs with the sweep as far as it can. After the first few, most
//! vectors are done, and a word for each row says which are *due*: next to a flash that they have
//! not yet seen.

use fearless_simd::{dispatch, prelude::*};

use super::axis::Axis;
use super::layout::Layout;
use crate::engine::bits::{differ, widened};
use crate::engine::kernel::{Block, rested};
use crate::engine::plane::{AnyPlane, Stored};

/// A word has a bit for each row, and one for each of the rows above and below.
pub(super) const MAX_HEIGHT: usize = 62;

/// The unit of [work](crate::engine::ledger) is a visit in a sweep along a whole row. These are the
/// prices of a visit on its own, of coming to a row or a band at all, and of ending the step in a vector.
const LONE_VISIT: u64 = 2;
const ROW: u64 = 6;
const BAND: u64 = 4;
const FINISH: u64 = 2;

/// Rows count from 1: rows 0 and `height + 1` are the border. Columns count from 0 in words of
/// columns, and from 1 in `flashed`.
#[derive(Clone)]
pub(super) struct Band<P> {
    pub stored: Vec<Stored<P>>,
    /// Flashes that are certain in this step, with a border of copies from the pieces and bands
    /// around. The border's columns are always up to date, and its rows may lag.
    pub flashed: Vec<P>,
    pub width: usize,
    pub height: usize,
    /// For each row, the columns that are due. A vector that is not has no cell that would flash.
    due: [u64; MAX_HEIGHT + 2],
    /// The rows in which any may be.
    due_rows: u64,
    /// For the top and the bottom, the columns that have changed in the two outermost rows since
    /// they were last sent.
    pub unsent: [u64; 2],
    /// Whether it has the last row of the pieces.
    is_last: bool,
    pub work: u64,
}

impl<P: AnyPlane> Band<P> {
    pub fn new(stored: Vec<Stored<P>>, layout: &Layout<P>, is_last: bool) -> Self {
        let width = layout.across.len;
        let height = stored.len() / width;
        debug_assert!((2..=MAX_HEIGHT).contains(&height), "an edge is read from two rows");
        let mut flashed = vec![P::default(); (width + 2) * (height + 2)];
        for (flashed, stored) in flashed.chunks_mut(width + 2).skip(1).zip(stored.chunks(width)) {
            for (flashed, stored) in flashed[1..].iter_mut().zip(stored) {
                *flashed = stored.equal(&Stored::default());
            }
        }
        let due = [0; MAX_HEIGHT + 2];
        let mut band = Self {
            stored,
            flashed,
            width,
            height,
            due,
            due_rows: 0,
            unsent: [0; 2],
            is_last,
            work: 0,
        };
        dispatch!(layout.level, simd => band.begin(simd, &layout.across));
        band
    }

    fn columns(&self) -> u64 {
        u64::MAX >> (64 - self.width)
    }

    fn rows(&self) -> u64 {
        ((1 << self.height) - 1) << 1
    }

    pub fn rows_due(&self) -> u32 {
        self.due_rows.count_ones()
    }

    #[inline(always)]
    pub fn row(&mut self, y: usize) -> &mut [P] {
        &mut self.flashed[y * (self.width + 2)..][..self.width + 2]
    }

    /// Opens a step, once the rows hold the flashes of its tick.
    #[inline(always)]
    fn begin<S: Simd>(&mut self, simd: S, across: &Axis<P>) {
        self.row(0).fill(P::default());
        self.row(self.height + 1).fill(P::default());
        for y in 1..=self.height {
            self.renew_sides(simd, y, across);
            self.due[y] = self.columns();
        }
        self.due_rows = self.rows();
        self.unsent = [self.columns(); 2];
    }

    /// Brings the border at both ends of a row up to date. Returns the columns beside any change.
    #[inline(always)]
    fn renew_sides<S: Simd>(&mut self, simd: S, y: usize, across: &Axis<P>) -> u64 {
        let width = self.width;
        let row = self.row(y);
        let left = across.before(simd, &row[width - 1], &row[width]);
        let right = across.after(simd, &row[1], &row[2]);
        let changed = [differ(left, row[0].load(simd)), differ(right, row[width + 1].load(simd))];
        row[0] = P::of(left);
        row[width + 1] = P::of(right);
        u64::from(changed[0]) | u64::from(changed[1]) << (width - 1)
    }

    /// Takes note that some columns of the top or the bottom border have changed.
    #[inline(always)]
    pub fn border_changed<S: Simd>(&mut self, simd: S, across: &Axis<P>, y: usize, columns: u64) {
        let inside = y.clamp(1, self.height);
        self.due[inside] |= widened(columns) | self.renew_sides(simd, y, across);
        self.due_rows |= 1 << inside;
    }

    /// Visits the vectors that are due, in one of four directions.
    #[inline(always)]
    pub fn sweep<S: Simd, const DIAGONAL: bool>(
        &mut self,
        simd: S,
        across: &Axis<P>,
        upward: bool,
        leftward: bool,
    ) {
        let columns = self.columns();
        let rows = self.rows();
        let mut ahead = self.due_rows;
        self.work += BAND;
        while ahead != 0 {
            let y = if upward { ahead.ilog2() } else { ahead.trailing_zeros() } as usize;
            let due = self.due[y] & columns;
            let (changed, unseen) = match leftward {
                true => self.visit::<S, DIAGONAL, true>(simd, y, due),
                false => self.visit::<S, DIAGONAL, false>(simd, y, due),
            };
            self.due[y] = 0;
            self.due_rows &= !(1 << y);
            if changed != 0 {
                let sides = self.renew_sides(simd, y, across);
                let around = if DIAGONAL { widened(changed) | sides } else { changed };
                self.due[y - 1] |= around;
                self.due[y + 1] |= around;
                self.due[y] = (unseen | sides) & columns;
                self.due_rows |= (0b101 << (y - 1) | u64::from(self.due[y] != 0) << y) & rows;
                self.unsent[0] |= if y <= 2 { changed } else { 0 };
                self.unsent[1] |= if y + 1 >= self.height { changed } else { 0 };
            }
            ahead = self.due_rows & if upward { (1 << y) - 1 } else { u64::MAX << (y + 1) };
        }
    }

    /// Visits at least the `due` columns of a row. Returns those in which a cell began to flash, and
    /// those beside them that have not seen it.
    #[inline(always)]
    fn visit<S: Simd, const DIAGONAL: bool, const LEFTWARD: bool>(
        &mut self,
        simd: S,
        y: usize,
        due: u64,
    ) -> (u64, u64) {
        let width = self.width;
        let (above, rest) = self.flashed[(y - 1) * (width + 2)..].split_at_mut(width + 2);
        let (own, below) = rest.split_at_mut(width + 2);
        let below = &below[..width + 2];
        let stored = &self.stored[(y - 1) * width..][..width];
        let mut block = Block::<S, _, DIAGONAL>::new(P::Vector::splat(simd, 0));
        let order = if LEFTWARD { [2, 1, 0] } else { [0, 1, 2] };
        // Closures might not be inlined, and would then be compiled without the CPU's features.
        macro_rules! shift {
            ($at:expr) => {
                block.shift(above[$at].load(simd), own[$at].load(simd), below[$at].load(simd))
            };
        }
        macro_rules! visit {
            ($x:expr) => {{
                shift!($x + order[2]);
                let before = block.center();
                let flashed = block.visit(stored[$x].load(simd));
                own[$x + 1] = P::of(flashed);
                // Flashes only grow, and this is one instruction less than comparing them.
                u64::from((flashed & !before).simd_eq(0).any_false())
            }};
        }
        let mut changed = 0;
        let mut visited = due;
        let lone = LONE_VISIT * u64::from(due.count_ones());
        if lone > width as u64 {
            let start = if LEFTWARD { width - 1 } else { 0 };
            shift!(start + order[0]);
            shift!(start + order[1]);
            if LEFTWARD {
                for x in (0..width).rev() {
                    changed = 2 * changed + visit!(x);
                }
            } else {
                for x in 0..width {
                    changed = 2 * changed + visit!(x);
                }
                changed = changed.reverse_bits() >> (64 - width);
            }
            visited = u64::MAX;
            self.work += ROW + width as u64;
        } else {
            let mut left = due;
            while left != 0 {
                let x = if LEFTWARD { left.ilog2() } else { left.trailing_zeros() } as usize;
                left ^= 1 << x;
                assert!(x < width, "one check, which spares those of all the indices");
                shift!(x + order[0]);
                shift!(x + order[1]);
                changed |= visit!(x) << x;
            }
            self.work += ROW + lone;
        }
        let (behind, ahead) =
            if LEFTWARD { (changed << 1, changed >> 1) } else { (changed >> 1, changed << 1) };
        (changed, behind | (ahead & !visited))
    }

    /// Ends a step whose cascade is over in all bands, and opens the next. Returns its flashes.
    #[inline(always)]
    pub fn finish<S: Simd, const DIAGONAL: bool>(&mut self, simd: S, layout: &Layout<P>) -> u64 {
        let width = self.width;
        let zero = P::Vector::splat(simd, 0);
        let rested = rested(zero, layout.shape.rule.threshold);
        let mut flashes = zero;
        // A row's next flashes replace its old ones, which the row below still needs. So those move
        // to the top border, which stands in for the row above throughout.
        let (above, rows) = self.flashed.split_at_mut(width + 2);
        for (y, stored) in self.stored.chunks_exact_mut(width).enumerate() {
            let (own, below) = rows[y * (width + 2)..].split_at_mut(width + 2);
            let below = &below[..width + 2];
            let stored = &mut stored[..width];
            // Where pieces overlap, only the first cell of the later one counts.
            let is_last = self.is_last && y + 1 == self.height;
            let counted = if is_last { !layout.down.overlaps.load(simd) } else { !zero };
            flashes -=
                (own[width].load(simd) & layout.across.overlaps.load(simd) & counted).count_ones();
            for flashed in &own[1..=width] {
                flashes += (flashed.load(simd) & counted).count_ones();
            }
            let mut block = Block::<S, _, DIAGONAL>::new(zero);
            for at in 0..2 {
                block.shift(above[at].load(simd), own[at].load(simd), below[at].load(simd));
                above[at] = own[at];
            }
            for x in 0..width {
                block.shift(
                    above[x + 2].load(simd),
                    own[x + 2].load(simd),
                    below[x + 2].load(simd),
                );
                above[x + 2] = own[x + 2];
                let (next, ready) =
                    block.energy().finish(stored[x].load(simd), block.center(), rested);
                stored[x].store(next);
                own[x + 1] = P::of(ready);
            }
        }
        self.work += FINISH * self.stored.len() as u64;
        self.begin(simd, &layout.across);
        flashes.reduce_sum()
    }
}
