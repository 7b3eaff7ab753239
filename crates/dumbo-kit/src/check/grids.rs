//! Small facts about grids that several parts of the check need.

use dumbo::Grid;
use dumbo::internal::EXAMPLES;

use crate::region::Size;

/// A row and a column, from 0.
pub type Cell = (usize, usize);

/// Cells nearer to an edge than this may be touched by a fault at that edge.
pub const MARGIN: usize = 2;

/// The puzzle's 10x10 example.
pub fn example() -> Grid {
    EXAMPLES[0].parse().expect("the example is a grid")
}

/// All cells of a grid, row by row.
pub fn cells(grid: &Grid) -> impl Iterator<Item = Cell> + use<> {
    let width = grid.width();
    (0..grid.levels().len()).map(move |at| (at / width, at % width))
}

/// Whether a cell is out of the [`MARGIN`]: in a 10x10 grid, in rows and columns 2 to 7.
pub fn is_inner((row, column): Cell, size: Size) -> bool {
    let is_within = |at: usize, length: usize| at >= MARGIN && at + MARGIN < length;
    is_within(row, size.height) && is_within(column, size.width)
}

pub fn is_uniform(levels: &[u8]) -> bool {
    levels.iter().all(|&level| level == levels[0])
}

/// A grid of the size of another, with the level that a function gives for each cell.
pub fn drawn(like: &Grid, level: impl Fn(Cell) -> u8) -> Grid {
    let levels = Vec::from_iter(cells(like).map(level));
    Grid::from_levels(like.width(), like.height(), levels).expect("the levels are digits")
}

/// The right grid after some steps.
pub fn after(start: &Grid, step: u64) -> Grid {
    let mut steps = start.steps();
    steps.by_ref().take(step as usize).for_each(drop);
    steps.grid()
}

/// Whether these are the right levels after one of the next so many steps.
pub fn comes_within(most: usize, start: &Grid, levels: &[u8]) -> bool {
    let mut steps = start.steps();
    (0..most).any(|_| steps.next().is_some() && steps.grid().levels() == levels)
}
