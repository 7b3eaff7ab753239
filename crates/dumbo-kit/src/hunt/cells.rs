//! Small jobs on a grid. A cell is its number in reading order.

use dumbo::Grid;

pub fn neighbors(grid: &Grid, cell: usize) -> impl Iterator<Item = usize> {
    let width = grid.width();
    let places = grid.neighbors((cell / width, cell % width), grid.rule().neighbors);
    places.map(move |(row, column)| row * width + column)
}

pub fn put(grid: &mut Grid, cell: usize, level: u8) {
    let place = (cell / grid.width(), cell % grid.width());
    grid.set(place, level).expect("all grids of a hunt have one size and rule");
}

pub fn later(grid: &Grid, steps: usize) -> Grid {
    let mut run = grid.steps();
    run.by_ref().take(steps).for_each(drop);
    run.grid()
}
