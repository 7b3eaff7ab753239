//! A grid of up to 12x12 cells, held in three vector registers.
//!
//! A cell has five bits and stores `level + 16 - threshold`, so its top bit says "flashes". A wave
//! adds to each cell the new flashes in its 3x3 block, which needs only shifts and additions. A row
//! is one 64-bit lane. Rows are dealt out from the middle, so most vertical neighbors share a lane
//! number, and the others are a quick move of half a vector away:
//!
//! ```text
//!             lane 0   lane 1   lane 2   lane 3
//! vector 0    row 5    row 6    row 2    row 9
//! vector 1    row 4    row 7    row 1    row 10
//! vector 2    row 3    row 8    row 0    row 11
//! ```

use fearless_simd::{Level, prelude::*, u64x4};

use super::specialize::specialized;
use crate::grid::{Grid, Shape};

const SIDE: usize = 12;

/// The vector and the lane of each row.
const PLACES: [(usize, usize); SIDE] = [
    (2, 2),
    (1, 2),
    (0, 2),
    (2, 0),
    (1, 0),
    (0, 0),
    (0, 1),
    (1, 1),
    (2, 1),
    (0, 3),
    (1, 3),
    (2, 3),
];

/// The bits of a cell, and the position of the one that says "flashes".
const BITS: u32 = 5;
const TOP: u32 = BITS - 1;

/// A test for the end of a cascade is often mispredicted, and costs more than a needless wave. A
/// wrapped wave takes twice as long.
const WAVES_PER_TEST: usize = 4;
const WRAPPED_WAVES_PER_TEST: usize = 2;

type Words = [[u64; 4]; 3];

/// The array of an expression for each of the three vectors. A closure might not be inlined, and
/// would then be compiled without the CPU's features.
macro_rules! each {
    (|$i:ident| $value:expr) => {
        [each!(0, $i, $value), each!(1, $i, $value), each!(2, $i, $value)]
    };
    ($n:literal, $i:ident, $value:expr) => {{
        let $i = $n;
        $value
    }};
}

#[derive(Clone)]
pub(super) struct Small {
    stored: Words,
    /// A 1 in each cell of the grid.
    cells: Words,
    shape: Shape,
    level: Level,
}

impl Small {
    /// `None` if the grid does not suit this engine.
    pub fn new(grid: &Grid, level: Level) -> Option<Self> {
        let shape = grid.shape();
        if shape.width > SIDE || shape.height > SIDE {
            return None;
        }
        let pack = |word: u64, &level: &u8| word << BITS | u64::from(level);
        let full_row = [1; SIDE][..shape.width].iter().fold(0, pack);
        let mut small = Self { stored: [[0; 4]; 3], cells: [[0; 4]; 3], shape, level };
        for ((vector, lane), levels) in PLACES.into_iter().zip(grid.rows()) {
            small.cells[vector][lane] = full_row;
            small.stored[vector][lane] = levels.iter().rfold(0, pack) + full_row * small.bias();
        }
        Some(small)
    }

    fn bias(&self) -> u64 {
        (1 << TOP) - u64::from(self.shape.rule.threshold)
    }

    /// Takes 1 to `steps` steps, stopping after one in which all cells flash or the levels become
    /// those of `mark`. Returns the steps taken, their flashes, and whether all flashed in the last.
    pub fn advance(&mut self, steps: u64, mark: Option<&Self>) -> (u64, u64, bool) {
        // No grid is stored as all zeros, so those stand for "no mark".
        let mark = mark.map_or(&[[0; 4]; 3], |mark| &mark.stored);
        let level = self.level;
        let rule = self.shape.rule;
        match rule.wrap {
            true => {
                specialized!(level, rule, simd, DIAGONAL => self.run::<_, DIAGONAL, true>(simd, steps, mark))
            }
            false => {
                specialized!(level, rule, simd, DIAGONAL => self.run::<_, DIAGONAL, false>(simd, steps, mark))
            }
        }
    }

    #[inline(always)]
    fn run<S: Simd, const DIAGONAL: bool, const WRAP: bool>(
        &mut self,
        simd: S,
        steps: u64,
        mark: &Words,
    ) -> (u64, u64, bool) {
        let zero = u64x4::splat(simd, 0);
        let mark = each!(|i| u64x4::simd_from(simd, mark[i]));
        let one = each!(|i| u64x4::simd_from(simd, self.cells[i]));
        let top = each!(|i| one[i] << TOP);
        let rested = each!(|i| one[i] * self.bias());
        let mut stored = each!(|i| u64x4::simd_from(simd, self.stored[i]));
        // For wrapping: the shift from the first cell of a row to the last, and where those rows are.
        let far = BITS * (self.shape.width as u32 - 1);
        let (last_vector, last_lane) = PLACES[self.shape.height - 1];
        let mut last_row = [[0; 4]; 3];
        last_row[last_vector][last_lane] = u64::MAX;
        let last_row = each!(|i| u64x4::simd_from(simd, last_row[i]));
        let first_row = u64x4::simd_from(simd, [0, 0, u64::MAX, 0]);
        let mut taken = 0;
        let mut flashes = 0;
        let mut flashing = each!(|i| stored[i] & top[i]);
        loop {
            let mut dark = top;
            loop {
                for _ in 0..if WRAP { WRAPPED_WAVES_PER_TEST } else { WAVES_PER_TEST } {
                    // The flashes in each cell and in those above and below it.
                    let [a, b, c] = flashing;
                    let (rows_5_6, _) = a.split();
                    let (rows_3_8, _) = c.split();
                    let mut column = [
                        a + b + rows_5_6.reverse().combine(rows_3_8),
                        a + b + c,
                        c + b + a.slide::<2>(zero),
                    ];
                    if WRAP {
                        column = each!(|i| column[i] + (last_row[i] & c[2]));
                        column[2] += first_row & flashing[last_vector % 3][last_lane % 4];
                    }
                    // A sum of top bits goes to the cell after, to its own and to the one before.
                    // A cell that counts its own flash has flashed anyway. It stores at most 16 and
                    // gains at most 9, so no sum spills into the next cell.
                    let sent = if DIAGONAL { column } else { flashing };
                    stored = each!(|i| (stored[i] + (sent[i] << (BITS - TOP)))
                        + ((column[i] >> TOP) + (sent[i] >> (TOP + BITS))));
                    if WRAP {
                        // What else lands beyond the last cell is never read, and carries only upward.
                        let own = each!(|i| sent[i] >> TOP);
                        stored = each!(|i| stored[i] + (own[i] >> far) + (own[i] << far));
                    }
                    dark = each!(|i| dark[i] ^ flashing[i]);
                    flashing = each!(|i| stored[i] & dark[i]);
                }
                if equal(flashing, [zero; 3]) {
                    break;
                }
            }
            // The dark cells gain the tick now; the bias stood in for it.
            let ticked = each!(|i| stored[i] + one[i]);
            flashing = each!(|i| ticked[i] & dark[i]);
            stored = each!(|i| {
                // All five bits of the dark cells.
                let kept = (dark[i] << 1) - (dark[i] >> TOP);
                ((ticked[i] - rested[i]) & kept) + rested[i]
            });
            // Only top bits are set, so the three vectors fit into one for counting.
            let merged = dark[0] | dark[1] >> 1 | dark[2] >> 2;
            let dark_cells: u32 = merged.iter().map(|word| word.count_ones()).sum();
            flashes += self.shape.cells() as u64 - u64::from(dark_cells);
            taken += 1;
            let synchronized = dark_cells == 0;
            if synchronized || taken >= steps || equal(stored, mark) {
                self.stored = each!(|i| stored[i].to_array());
                return (taken, flashes, synchronized);
            }
        }
    }

    pub fn same_levels(&self, other: &Self) -> bool {
        self.stored == other.stored
    }

    pub fn flashed(&self, set: &mut Vec<u64>) {
        let rested = self.cells.map(|words| words.map(|one| one * self.bias()));
        set.extend(self.unequal(&rested).map(|(unequal, all)| all ^ unequal));
    }

    pub fn differing(&self, other: &Self, set: &mut Vec<u64>) {
        set.extend(self.unequal(&other.stored).map(|(unequal, _)| unequal));
    }

    /// For each row, the top bits of the cells that differ from `other`, and those of all cells.
    fn unequal(&self, other: &Words) -> impl Iterator<Item = (u64, u64)> {
        PLACES[..self.shape.height].iter().map(|&(vector, lane)| {
            let [ours, theirs, one] = [&self.stored, other, &self.cells].map(|w| w[vector][lane]);
            // Levels span less than 16, so the bits below the top tell them apart. Adding those
            // to all ones carries into the top bit unless they are 0.
            let top = one << TOP;
            let low = top - one;
            ((((ours ^ theirs) & low) + low) & top, top)
        })
    }

    pub fn cell(&self, bit: usize) -> usize {
        bit / 64 * self.shape.width + bit % 64 / BITS as usize
    }

    /// The levels row by row, followed by padding.
    pub fn levels(&self) -> [u8; SIDE * SIDE + 4] {
        // Moves eight fields of five bits into a byte each.
        let widen = |word: u64| {
            let word = (word & 0xf_ffff) | (word & 0xff_fff0_0000) << 12;
            let word = (word & 0x3ff_0000_03ff) | (word & 0xf_fc00_000f_fc00) << 6;
            (word & 0x1f_001f_001f_001f) | (word & 0x3e0_03e0_03e0_03e0) << 3
        };
        let mut levels = [0; SIDE * SIDE + 4];
        for (row, &(vector, lane)) in PLACES[..self.shape.height].iter().enumerate() {
            let word = self.stored[vector][lane] - self.cells[vector][lane] * self.bias();
            let bytes = &mut levels[row * self.shape.width..][..16];
            bytes[..8].copy_from_slice(&widen(word).to_le_bytes());
            bytes[8..].copy_from_slice(&widen(word >> 40).to_le_bytes());
        }
        levels
    }
}

#[inline(always)]
fn equal<S: Simd>(a: [u64x4<S>; 3], b: [u64x4<S>; 3]) -> bool {
    ((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2])).simd_eq(0).all_true()
}
