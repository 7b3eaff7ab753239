//! A walled grid of modest size, folded into one tile.
//!
//! Such a grid would leave most of each row of a tile empty. So it is cut into 16x16 pieces, and a
//! row of the tile holds the same cell of all of them. That leaves so few rows that sweeping them all
//! beats keeping track of any. As in the lanes, a cell's neighbors are the same bit of other rows,
//! and only the border of a piece needs a shift.
//!
//! ```text
//!   a grid of 32x32        the tile's rows
//! +----+----+--            .  .             a copy of c and d, moved down by a piece
//! | ab | ab |              a  b
//! | cd | cd |              c  d
//! +----+----+--            .  .             a copy of a and b, moved up
//! ```

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*, u16x16, u64x4};

use super::row::{Row, WIDTH};
use crate::engine::bits::bias;
use crate::engine::bytes::{View, pack, unpack};
use crate::engine::kernel::{Block, rested};
use crate::engine::plane::{AnyPlane, Plane};
use crate::grid::Shape;

/// The pieces across, and down.
const PIECES: usize = 16;

/// A sweep of this many rows costs less than keeping track of any.
const FEW_ROWS: usize = 4;

/// A step that needs more sweeps is one long line, such as 8s that wind through 61x61 cells of 0s.
/// Unfolding the grid costs about half as many.
const MOST_SWEEPS: usize = 256;

/// What cells beyond the grid store: too little to flash, and less than any cell of the grid but 0.
const PADDING: u8 = 1;

/// Whether the grid has walls, and folding adds no rows: 100x100 folds to 49, but 250x10 to 16.
/// Such a grid is no wider than a tile.
pub(in crate::engine) fn suits(shape: Shape) -> bool {
    let (width, height) = piece(shape);
    width * height <= shape.width.min(shape.height).max(FEW_ROWS) && !shape.rule.wrap
}

/// The width and the height of a piece.
#[inline(always)]
fn piece(shape: Shape) -> (usize, usize) {
    (shape.width.div_ceil(PIECES), shape.height.div_ceil(PIECES))
}

/// The rows of the tile, with the copies.
pub(super) fn rows(shape: Shape) -> usize {
    let (width, height) = piece(shape);
    width * (height + 2)
}

/// The row and column of the grid that a bit of the tile stands for.
pub(super) fn place(shape: Shape, bit: usize) -> (usize, usize) {
    let (width, height) = piece(shape);
    let at = bit / WIDTH - width;
    let lane = bit % WIDTH;
    (lane / PIECES * height + at / width, lane % PIECES * width + at % width)
}

/// Where a row of the grid has column `x` of its pieces, in a byte for each bit of the tile's rows
/// that are no copies.
fn bytes_of(shape: Shape, row: usize, x: usize) -> Range<usize> {
    let (width, height) = piece(shape);
    let start = (row % height * width + x) * WIDTH + row / height * PIECES;
    start..start + PIECES
}

pub(super) fn read(View { shape, level, .. }: View, levels: &[u8], rows: &mut [Row]) {
    let (width, height) = piece(shape);
    let threshold = shape.rule.threshold;
    let mut dealt = vec![threshold + PADDING; width * height * WIDTH];
    let mut line = [threshold + PADDING; WIDTH];
    for (row, levels) in levels.chunks(shape.width).enumerate() {
        line[..shape.width].copy_from_slice(levels);
        for x in 0..width {
            for (piece, level) in dealt[bytes_of(shape, row, x)].iter_mut().enumerate() {
                *level = line[(piece * width + x) % WIDTH];
            }
        }
    }
    for (at, levels) in dealt.as_chunks().0.iter().enumerate() {
        let word = dispatch!(level, simd => pack(simd, levels, bias(threshold)));
        for (plane, bits) in rows[width + at / 4].stored.0.iter_mut().zip(word) {
            plane.0[at % 4] = bits;
        }
    }
}

pub(super) fn write(View { shape, level, .. }: View, rows: &[Row], levels: &mut [u8]) {
    let (width, height) = piece(shape);
    let mut dealt = Vec::with_capacity(width * height * WIDTH);
    dispatch!(level, simd => for at in 0..4 * width * height {
        let word = rows[width + at / 4].stored.0.map(|plane| plane.0[at % 4]);
        dealt.extend(unpack(simd, word, bias(shape.rule.threshold)));
    });
    let mut line = [0; WIDTH];
    for (row, levels) in levels.chunks_mut(shape.width).enumerate() {
        for x in 0..width {
            for (piece, &level) in dealt[bytes_of(shape, row, x)].iter().enumerate() {
                line[(piece * width + x) % WIDTH] = level;
            }
        }
        levels.copy_from_slice(&line[..shape.width]);
    }
}

/// Takes a step and returns its flashes. Gives up on a very long cascade, with no level changed.
#[inline(always)]
pub(super) fn step<S: Simd, const DIAGONAL: bool>(
    simd: S,
    rows: &mut [Row],
    shape: Shape,
) -> Option<u64> {
    let threshold = shape.rule.threshold;
    match piece(shape) {
        // With a constant size, the loops unroll and the flashes stay in registers. For the page that
        // is not worth the download.
        #[cfg(not(target_family = "wasm"))]
        (1, 1) => burn::<S, DIAGONAL>(simd, rows, (1, 1), threshold),
        #[cfg(not(target_family = "wasm"))]
        (2, 2) => burn::<S, DIAGONAL>(simd, rows, (2, 2), threshold),
        size => burn::<S, DIAGONAL>(simd, rows, size, threshold),
    }
}

#[inline(always)]
fn burn<S: Simd, const DIAGONAL: bool>(
    simd: S,
    rows: &mut [Row],
    size @ (width, height): (usize, usize),
    threshold: u8,
) -> Option<u64> {
    let rows = &mut rows[..width * (height + 2)];
    for row in &mut rows[width..][..width * height] {
        let [a, b, c, d] = row.stored.load(simd);
        row.flashed = Plane(*!(a | b | c | d));
    }
    for _ in 0..MOST_SWEEPS {
        if sweep::<S, DIAGONAL, false>(simd, rows, size, threshold).simd_eq(0).all_true() {
            return Some(sweep::<S, DIAGONAL, true>(simd, rows, size, threshold).reduce_sum());
        }
    }
    None
}

/// Visits each cell of the pieces, and returns the lanes in which any began to flash; or ends the
/// step, and returns the flashes of each word.
#[inline(always)]
fn sweep<S: Simd, const DIAGONAL: bool, const FINISH: bool>(
    simd: S,
    rows: &mut [Row],
    (width, height): (usize, usize),
    threshold: u8,
) -> u64x4<S> {
    let wall = u16x16::splat(simd, 0);
    let mut sum = u64x4::splat(simd, 0);
    for x in 0..width {
        let moved_down = wall.slide::<{ PIECES - 1 }>(flashed(simd, &rows[height * width + x]));
        rows[x].flashed = Plane(*moved_down.bitcast::<u64x4<S>>());
    }
    // Rows 0, 2, 4 and then 1, 3. None waits for the one before it, so the CPU works on several at once.
    let evens = height.div_ceil(2);
    for turn in 0..height {
        let y = if turn < evens { 2 * turn } else { 2 * (turn - evens) + 1 };
        // As late as can be, so that the copy has this sweep's flashes.
        if y + 1 == height {
            for x in 0..width {
                let moved_up = flashed(simd, &rows[width + x]).slide::<1>(wall);
                rows[(height + 1) * width + x].flashed = Plane(*moved_up.bitcast::<u64x4<S>>());
            }
        }
        let (above, rest) = rows[y * width..].split_at_mut(width);
        let (own, below) = rest.split_at_mut(width);
        let below = &below[..width];
        let mut block = Block::<S, _, DIAGONAL>::new(u64x4::splat(simd, 0));
        // A piece lies between the last column of the piece before and the first of the next.
        let last = column(simd, [above, own, below], width - 1);
        let first = column(simd, [above, own, below], 0);
        shift(&mut block, [last[0] << 1, last[1] << 1, last[2] << 1]);
        shift(&mut block, first);
        for x in 1..width {
            shift(&mut block, column(simd, [above, own, below], x));
            visit::<S, DIAGONAL, FINISH>(&mut block, &mut own[x - 1], threshold, &mut sum);
        }
        shift(&mut block, [first[0] >> 1, first[1] >> 1, first[2] >> 1]);
        visit::<S, DIAGONAL, FINISH>(&mut block, &mut own[width - 1], threshold, &mut sum);
    }
    sum
}

/// The part of a [sweep] that falls to the center of a block.
#[inline(always)]
fn visit<S: Simd, const DIAGONAL: bool, const FINISH: bool>(
    block: &mut Block<S, u64x4<S>, DIAGONAL>,
    row: &mut Row,
    threshold: u8,
    sum: &mut u64x4<S>,
) {
    let before = block.center();
    let stored = row.stored.load(before.simd);
    if FINISH {
        let rested = rested(u64x4::splat(before.simd, 0), threshold);
        let ([a, b, c, d], _) = block.energy().finish(stored, before, rested);
        // A cell of the grid that has not flashed stores 7 or more. The others go back to `PADDING`.
        let used = before | stored[2] | stored[3];
        row.stored.store([a | !used, b & used, c & used, d & used]);
        *sum += before.count_ones();
    } else {
        let after = block.visit(stored);
        row.flashed = Plane(*after);
        *sum |= after & !before;
    }
}

/// A row's flashes, with an element for each 16 pieces that lie side by side.
#[inline(always)]
fn flashed<S: Simd>(simd: S, row: &Row) -> u16x16<S> {
    row.flashed.load(simd).bitcast()
}

#[inline(always)]
fn column<S: Simd>(simd: S, [above, own, below]: [&[Row]; 3], x: usize) -> [u16x16<S>; 3] {
    [flashed(simd, &above[x]), flashed(simd, &own[x]), flashed(simd, &below[x])]
}

#[inline(always)]
fn shift<S: Simd, const DIAGONAL: bool>(
    block: &mut Block<S, u64x4<S>, DIAGONAL>,
    [above, own, below]: [u16x16<S>; 3],
) {
    block.shift(above.bitcast(), own.bitcast(), below.bitcast());
}
