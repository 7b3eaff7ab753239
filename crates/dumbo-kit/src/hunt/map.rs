//! Which cells touch. A cell is its number in reading order.

use dumbo::Grid;

/// The neighbors of each cell, for all grids of one size and rule.
pub struct Map(Vec<Vec<usize>>);

impl Map {
    pub fn new(grid: &Grid) -> Self {
        Self((0..grid.levels().len()).map(|cell| neighbors(grid, cell).collect()).collect())
    }

    pub fn around(&self, cell: usize) -> &[usize] {
        &self.0[cell]
    }
}

/// The same without a table, which a huge grid has no room for.
pub fn neighbors(grid: &Grid, cell: usize) -> impl Iterator<Item = usize> {
    let width = grid.width();
    let places = grid.neighbors((cell / width, cell % width), grid.rule().neighbors);
    places.map(move |(row, column)| row * width + column)
}
