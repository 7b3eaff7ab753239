//! The way between a grid's bytes and bit planes, 64 cells at a time: one compare gives a plane.

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x64};

use super::bits::bias;
use crate::grid::Shape;

/// The stored values of up to 64 cells, as four planes.
pub(super) type Word = [u64; 4];

/// From 1 to 64 cells side by side.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub row: usize,
    pub column: usize,
    pub len: usize,
}

impl Span {
    /// Its bits, from the aligned words that hold its first and its last cell.
    #[inline(always)]
    pub fn joined(self, first: u64, last: u64) -> u64 {
        ((u128::from(last) << 64 | u128::from(first)) >> (self.column % 64)) as u64
    }
}

/// A grid as the engines see it, which may be with rows and columns swapped. The rule is the same
/// either way.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub shape: Shape,
    transposed: bool,
    pub level: Level,
}

impl View {
    pub fn new(grid: Shape, transposed: bool, level: Level) -> Self {
        let swapped = Shape { width: grid.height, height: grid.width, ..grid };
        Self { shape: if transposed { swapped } else { grid }, transposed, level }
    }

    /// The index in the grid of a row and column of the view.
    pub fn cell(&self, (row, column): (usize, usize)) -> usize {
        if self.transposed {
            column * self.shape.height + row
        } else {
            row * self.shape.width + column
        }
    }

    /// Hands out spans that cover the view.
    #[inline(always)]
    pub fn cover(&self, mut take: impl FnMut(Span)) {
        let Shape { width, height, .. } = self.shape;
        // Down the columns in blocks, so that a transposed grid's bytes are still in the cache.
        for top in (0..height).step_by(64) {
            for column in (0..width).step_by(64) {
                for row in top..height.min(top + 64) {
                    take(Span { row, column, len: 64.min(width - column) });
                }
            }
        }
    }

    /// The values of some cells. The bits after them are arbitrary.
    #[inline]
    pub fn read(&self, levels: &[u8], span: Span) -> Word {
        let levels = &levels[self.cell((span.row, span.column))..];
        let mut gathered = [0; 64];
        let bytes = levels.first_chunk().filter(|_| !self.transposed).unwrap_or_else(|| {
            let stride = self.cell((0, 1));
            (0..span.len).for_each(|at| gathered[at] = levels[at * stride]);
            &gathered
        });
        let bias = bias(self.shape.rule.threshold);
        dispatch!(self.level, simd => pack(simd, bytes, bias))
    }

    #[inline(always)]
    pub fn write<S: Simd>(&self, simd: S, levels: &mut [u8], span: Span, word: Word) {
        let bias = bias(self.shape.rule.threshold);
        let bytes = unpack(simd, word, bias);
        let levels = &mut levels[self.cell((span.row, span.column))..];
        match self.cell((0, 1)) {
            1 if span.len == 64 => levels[..64].copy_from_slice(&bytes),
            1 => levels[..span.len].copy_from_slice(&bytes[..span.len]),
            stride => (0..span.len).for_each(|at| levels[at * stride] = bytes[at]),
        }
    }
}

#[inline(always)]
pub(super) fn pack<S: Simd>(simd: S, levels: &[u8; 64], bias: u8) -> Word {
    let values = u8x64::simd_from(simd, *levels) + bias;
    let mut word = [0; 4];
    for (bit, plane) in word.iter_mut().enumerate() {
        *plane = (values & (1 << bit)).simd_eq(1 << bit).to_bitmask();
    }
    word
}

#[inline(always)]
pub(super) fn unpack<S: Simd>(simd: S, word: Word, bias: u8) -> [u8; 64] {
    let mut levels = u8x64::splat(simd, bias.wrapping_neg());
    for (bit, plane) in word.into_iter().enumerate() {
        levels = mask8x64::from_bitmask(simd, plane).select(levels + (1 << bit), levels);
    }
    *(levels & 15)
}
