//! Proves that a grid follows guessed flashes for ever. It trusts nothing about the guess.
//!
//! The proof is an induction over time. The levels that follow from the guess are the real ones at
//! time 0, and one step of the guess is one real step because of two facts:
//!
//! - [`balance`]: without a guessed flash, no cell gets above the threshold. So no real flash is
//!   missing from the guess.
//! - [`ground`]: each guessed flash follows from flashes that are already known to be real. So no
//!   group of guessed flashes merely supports itself.
//!
//! Each check reads one cell and its neighbors, and so repeats with the lcm of a few short periods.

mod balance;
mod floor;
mod ground;

pub(super) use balance::balance;
#[cfg(test)]
pub(super) use floor::sure_cells;
pub(super) use ground::ground;

use super::loops::Loops;
use super::times::Times;
use crate::grid::Shape;

/// No check runs over more times than this.
const MAX_SPAN: usize = 1 << 24;

/// A guess that has passed [`balance`].
pub(super) struct Balanced {
    shape: Shape,
    loops: Loops,
    beats: Vec<Times>,
    /// For each loop, the index of its beat.
    beat_ids: Vec<u32>,
}

/// [`Shape::neighbors`] in a fixed length. The index past the last cell fills the places left over.
#[inline(always)]
fn around(shape: Shape, cell: usize) -> [usize; 8] {
    let (width, none) = (shape.width, shape.cells());
    let column = (cell as u32 % width as u32) as usize;
    if cell < width || cell + width >= none || column == 0 || column + 1 == width {
        return at_an_edge(shape, cell);
    }
    let (up, down) = (cell - width, cell + width);
    match shape.rule.neighbors {
        crate::Neighbors::Four => [up, cell - 1, cell + 1, down, none, none, none, none],
        crate::Neighbors::Eight => {
            [up - 1, up, up + 1, cell - 1, cell + 1, down - 1, down, down + 1]
        }
    }
}

#[cold]
fn at_an_edge(shape: Shape, cell: usize) -> [usize; 8] {
    let mut neighbors = shape.neighbors(cell);
    std::array::from_fn(|_| neighbors.next().unwrap_or(shape.cells()))
}
