//! The Dumbo Octopus automaton, from [day 11 of Advent of Code 2021](https://adventofcode.com/2021/day/11).
//!
//! A grid holds energy levels from 0 to 9. In each step every cell gains 1. A cell above 9 flashes,
//! once a step, and gives 1 to its eight neighbors, which may flash in turn. Cells that flashed end
//! at 0.
//!
//! ```
//! use dumbo::{Grid, Part2};
//!
//! let grid: Grid = "11111/19991/19191/19991/11111".parse()?;
//! assert_eq!(grid.steps().take(100).sum::<u64>(), 259);
//!
//! let answers = grid.solve();
//! assert_eq!((answers.part1, answers.part2), (259, Part2::Step(6)));
//! # Ok::<(), dumbo::ReadError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | get a grid | [`str::parse`], [`Reader`], [`Grid::from_rows`], [`Grid::from_levels`], [`Generator`] |
//! | change the rule | [`Grid::with_rule`] |
//! | take steps | [`Grid::steps`], or [`Grid::tick`] for one phase at a time |
//! | take a step back | [`Grid::predecessor`] |
//! | answer the puzzle | [`Grid::solve`], or [`Classifier`] for many grids |
//! | know the whole future | [`Grid::cycle`], or [`Grid::search`] for jumps, limits and progress |
//!
//! Steps count from 1, and a cell is `(row, column)`, from 0. The engine is chosen from the grid and
//! the CPU. Grids of about a million cells or more may be stepped on the current
//! [rayon](https://docs.rs/rayon) thread pool; no result depends on its size.

#![forbid(unsafe_code)]

mod classify;
mod count;
mod cycle;
mod engine;
mod grid;
mod random;
mod rule;
mod solve;
mod steps;
#[cfg(test)]
mod testing;
mod text;

pub use classify::Classifier;
pub use count::{Count, Period};
pub use cycle::{Cycle, Part2, Search, Undecided};
pub use engine::MidStep;
pub use grid::{Grid, GridError};
pub use random::Generator;
pub use rule::{Neighbors, Rule};
pub use solve::Answers;
pub use steps::Steps;
pub use text::{Labels, Note, ReadError, ReadErrorKind, Reader};

/// What `dumbo-kit` needs of the reader, the engines and the prover. It is no part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::cycle::{Loops, loops};
    pub use crate::steps::write_levels;
    /// The browser has decoded all that reaches the page, whose download the decoder's tables would swell.
    #[cfg(target_family = "wasm")]
    pub use std::convert::identity as decoded;

    #[cfg(not(target_family = "wasm"))]
    pub use crate::text::characters::decoded;
    pub use crate::text::characters::printable;
    pub use crate::text::choice::EXAMPLES;
    pub use crate::text::reader::read_decoded;
    pub use crate::text::survey::{Numbers, blocks, is_around_cells, is_nested, unwrapped_lines};
}

/// Runs the README's example with the tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
