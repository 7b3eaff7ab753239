//! Where a grid's cells lie in the lanes, and the way in and out.
//!
//! A row of a piece is at most a word. So the same row of all pieces is four or eight squares of 64x64
//! bits, and transposing those side by side turns words of cells into vectors of lanes, or back.

use fearless_simd::{Level, dispatch, prelude::*};

use super::axis::Axis;
use crate::engine::bytes::Span;
use crate::engine::plane::{AnyPlane, Plane};
use crate::grid::Shape;

/// A word has a bit for each column of a piece.
const MAX_PIECE_WIDTH: usize = 64;

/// In a smaller grid, so many cells of a piece are on its border that the lanes gain too little to
/// pay for the way in and out.
/// The smallest square in lanes is 182x182.
pub(in crate::engine) const MIN_CELLS: usize = if cfg!(test) { 5000 } else { 1 << 15 };

/// The ends of a piece's row, and those of its column, cost about as much as this many more vectors.
const ROW_ENDS: usize = 8;
const COLUMN_ENDS: usize = 2;

/// The widest grid that has a layout on every CPU.
pub(in crate::engine) const MAX_WIDTH: usize = Plane::BITS * MAX_PIECE_WIDTH;

/// One plane of one row of all pieces: a vector for each column, and padding.
pub(super) type Square<P> = [P; MAX_PIECE_WIDTH];

pub(super) fn blank<P: AnyPlane>() -> Square<P> {
    [P::default(); MAX_PIECE_WIDTH]
}

pub(in crate::engine) struct Layout<P> {
    pub(super) shape: Shape,
    pub(super) across: Axis<P>,
    pub(super) down: Axis<P>,
    pub(super) level: Level,
    /// The row and column at which each lane's piece starts.
    corners: Vec<(usize, usize)>,
}

impl<P: AnyPlane> Layout<P> {
    /// The cheapest cut: in 256 lanes, 1024x1024 becomes 16x16 pieces of 64x64 cells, not 32x8 of 32x128.
    /// `None` if the grid is too small, too thin or too wide.
    pub fn new(shape: Shape, level: Level) -> Option<Self> {
        let Shape { width, height, rule } = shape;
        if width * height < MIN_CELLS {
            return None;
        }
        let piece = |across: usize| (width.div_ceil(across), height.div_ceil(P::BITS / across));
        let fits = |&across: &usize| {
            let (width, height) = piece(across);
            (2..=MAX_PIECE_WIDTH).contains(&width) && height >= 2
        };
        let cost = |&across: &usize| (piece(across).0 + ROW_ENDS) * (piece(across).1 + COLUMN_ENDS);
        let across = (0..=P::BITS.ilog2()).map(|power| 1 << power).filter(fits).min_by_key(cost)?;
        let down = P::BITS / across;
        // The axis with fewer pieces runs within a word.
        let strides = if across <= down { (1, across) } else { (down, 1) };
        let across = Axis::new(width, across, strides.0, rule.wrap);
        let down = Axis::new(height, down, strides.1, rule.wrap);
        let corners = (0..P::BITS).map(|lane| (down.start(lane), across.start(lane))).collect();
        Some(Self { shape, across, down, level, corners })
    }

    /// The vectors in a plane.
    pub fn vectors(&self) -> usize {
        self.across.len * self.down.len
    }

    /// The bits of all those: the cells, and the copies where pieces overlap.
    pub fn bits(&self) -> usize {
        self.vectors() * P::BITS
    }

    /// Row `y` of the piece in a lane.
    #[inline(always)]
    pub(super) fn span(&self, y: usize, lane: usize) -> Span {
        let (top, column) = self.corners[lane];
        Span { row: top + y, column, len: self.across.len }
    }

    /// Reads `N` planes of row `y` of all pieces.
    #[inline]
    pub(super) fn gather<const N: usize>(
        &self,
        y: usize,
        squares: &mut [Square<P>; N],
        read: impl Fn(Span) -> [u64; N],
    ) {
        for word in 0..P::WORDS {
            for bit in 0..64 {
                for (square, bits) in squares.iter_mut().zip(read(self.span(y, 64 * word + bit))) {
                    square[bit].words_mut()[word] = bits;
                }
            }
        }
        squares.iter_mut().for_each(|square| self.transpose(square));
    }

    /// Turns a word for each lane into a vector for each column, or back.
    pub(super) fn transpose(&self, square: &mut Square<P>) {
        dispatch!(self.level, simd => {
            swap_blocks::<_, P, 8>(simd, square);
            swap_blocks::<_, P, 1>(simd, square);
        });
    }

    /// Fills an empty set from one in reading order, whose rows are padded to whole words.
    pub fn reorder(&self, rows: &[u64], set: &mut Vec<u64>) {
        let words = rows.len() / self.shape.height;
        let mut square = [blank()];
        set.reserve(P::WORDS * self.vectors());
        for y in 0..self.down.len {
            self.gather(y, &mut square, |span| {
                let at = span.row * words + span.column / 64;
                [span.joined(rows[at], rows.get(at + 1).copied().unwrap_or(0))]
            });
            square[0][..self.across.len].iter().for_each(|plane| set.extend(plane.words()));
        }
        self.drop_copies(set);
    }

    /// Leaves a set with one bit for a cell in which pieces overlap.
    pub(super) fn drop_copies(&self, set: &mut [u64]) {
        let clear = |words: &mut [u64], lanes: &P| {
            words.iter_mut().zip(lanes.words()).for_each(|(word, lanes)| *word &= !lanes);
        };
        let row = self.across.len * P::WORDS;
        for words in set.chunks_exact_mut(row) {
            clear(&mut words[row - P::WORDS..], &self.across.overlaps);
        }
        for words in set.rchunks_exact_mut(P::WORDS).take(self.across.len) {
            clear(words, &self.down.overlaps);
        }
    }

    /// The row and column that a bit of a set stands for.
    pub fn place(&self, bit: usize) -> (usize, usize) {
        let vector = bit / P::BITS;
        let width = self.across.len;
        let span = self.span(vector / width, bit % P::BITS);
        (span.row, span.column + vector % width)
    }
}

/// Half of a transposition: swaps the off-diagonal blocks of `4 * UNIT`, `2 * UNIT` and `UNIT` bits.
/// These three rounds stay among eight vectors, and so in registers.
#[inline(always)]
fn swap_blocks<S: Simd, P: AnyPlane, const UNIT: usize>(simd: S, square: &mut Square<P>) {
    for group in 0..8 {
        let first = if UNIT == 1 { 8 * group } else { group };
        let mut vectors = [square[first].load(simd); 8];
        for at in 1..8 {
            vectors[at] = square[first + at * UNIT].load(simd);
        }
        for apart in [4, 2, 1] {
            let bits = (apart * UNIT) as u32;
            let low_blocks = u64::MAX / ((1 << bits) + 1);
            for at in 0..8 {
                if at & apart == 0 {
                    let swapped = (vectors[at] >> bits ^ vectors[at + apart]) & low_blocks;
                    vectors[at] ^= swapped << bits;
                    vectors[at + apart] ^= swapped;
                }
            }
        }
        for at in 0..8 {
            square[first + at * UNIT] = P::of(vectors[at]);
        }
    }
}
