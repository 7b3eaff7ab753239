//! How one side of a grid is cut into pieces of equal length, whatever its own.
//!
//! Where it does not divide evenly, the first few pieces *overlap* the next by one cell. Both copies
//! of such a cell see copies of all its neighbors, so they flash alike. There is no padding to keep
//! dark, and the far edge of the grid is the far edge of a piece, so wrapping is only a rotation.
//!
//! ```text
//! cell      0 1 2 3 4 5 6 7 8 9
//! piece 0   a b c d
//! piece 1         a b c d           10 cells in 3 pieces of 4, of which 2 overlap
//! piece 2               a b c d
//! ```

use fearless_simd::prelude::*;

use crate::engine::bits::blend;
use crate::engine::plane::AnyPlane;

pub(super) struct Axis<P> {
    /// A power of two.
    pieces: usize,
    /// The cells of a piece: at least 2.
    pub len: usize,
    /// The pieces whose last cell is the first of the next. The last piece is never one of them.
    overlapping: usize,
    /// The distance in lanes from a piece to the next: a power of two below 64.
    stride: usize,
    /// Whether pieces run through the whole vector, and not around within a word.
    spans_words: bool,
    /// The lanes of the overlapping pieces, and of the pieces that those overlap.
    pub overlaps: P,
    overlapped: P,
    /// For a move forward and one backward, the lanes that get a near bit and those that get a bit
    /// from `far` places the other way. A lane at a wall is in neither.
    masks: [[P; 2]; 2],
    far: u32,
}

impl<P: AnyPlane> Axis<P> {
    pub fn new(cells: usize, pieces: usize, stride: usize, wrap: bool) -> Self {
        let len = cells.div_ceil(pieces);
        let overlapping = pieces * len - cells;
        let spans_words = pieces * stride == P::BITS;
        let piece = |lane: usize| lane >> stride.ilog2() & (pieces - 1);
        // Lanes move within groups of this many bits, and those that drop out take the far way.
        let group = if spans_words { 64 } else { pieces * stride };
        let masks = [(0, 0), (pieces - 1, group - stride)].map(|(at_wall, first_far)| {
            let is_far = |lane: usize| lane & (group - stride) == first_far;
            [false, true].map(|far| {
                P::from_fn(|lane| is_far(lane) == far && (wrap || piece(lane) != at_wall))
            })
        });
        Self {
            pieces,
            len,
            overlapping,
            stride,
            spans_words,
            overlaps: P::from_fn(|lane| piece(lane) < overlapping),
            overlapped: P::from_fn(|lane| (1..=overlapping).contains(&piece(lane))),
            masks,
            far: (group - stride) as u32,
        }
    }

    /// The first cell of the piece in a lane.
    pub fn start(&self, lane: usize) -> usize {
        let piece = lane >> self.stride.trailing_zeros() & (self.pieces - 1);
        piece * self.len - piece.min(self.overlapping)
    }

    /// The cell before each piece, from the last two cells of all pieces.
    #[inline(always)]
    pub fn before<S: Simd>(&self, simd: S, second_last: &P, last: &P) -> P::Vector<S> {
        let cells = blend(self.overlaps.load(simd), second_last.load(simd), last.load(simd));
        let around = if self.spans_words { cells.rotate_elements_right::<1>() } else { cells };
        let [near, far] = &self.masks[0];
        (cells << (self.stride as u32) & near.load(simd)) | (around >> self.far & far.load(simd))
    }

    /// The cell after each piece, from the first two cells of all pieces.
    #[inline(always)]
    pub fn after<S: Simd>(&self, simd: S, first: &P, second: &P) -> P::Vector<S> {
        let cells = blend(self.overlapped.load(simd), second.load(simd), first.load(simd));
        let around = if self.spans_words { cells.rotate_elements_left::<1>() } else { cells };
        let [near, far] = &self.masks[1];
        (cells >> (self.stride as u32) & near.load(simd)) | (around << self.far & far.load(simd))
    }
}
