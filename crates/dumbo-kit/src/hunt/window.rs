//! A part of a grid so small that a set of its cells is one number.

use dumbo::Grid;

use super::cells::neighbors;
use super::dice::Dice;

/// A bit for each cell of a window, in reading order.
pub type Cells = u128;

const WINDOW_CELLS: usize = Cells::BITS as usize;

pub struct Window {
    /// The grid's rows and columns that it covers.
    pub lines: [Vec<usize>; 2],
    /// The grid's cell for each bit.
    pub cells: Vec<usize>,
    /// For each cell of the grid, the set of just that cell. It is empty outside the window.
    sets: Vec<Cells>,
    /// For each bit, its neighbors in the window.
    pub around: Vec<Cells>,
}

impl Window {
    /// All of a 10x10 grid, any 11x11 cells of 30x30, or any 42x3 of 200x3.
    pub fn any(grid: &Grid, dice: &mut Dice) -> Self {
        let height = grid.height().min((WINDOW_CELLS / grid.width()).max(WINDOW_CELLS.isqrt()));
        let width = grid.width().min(WINDOW_CELLS / height);
        let mut lines = |whole: usize, part: usize| {
            let middle = dice.below(whole);
            let first = match grid.rule().wrap {
                true => middle,
                false => middle.saturating_sub(part / 2).min(whole - part),
            };
            Vec::from_iter((first..first + part).map(|line| line % whole))
        };
        let rows = lines(grid.height(), height);
        let columns = lines(grid.width(), width);
        let row_of_cells = |row| columns.iter().map(move |column| row * grid.width() + column);
        let cells = Vec::from_iter(rows.iter().copied().flat_map(row_of_cells));
        let mut sets = vec![0; grid.levels().len()];
        for (bit, &cell) in cells.iter().enumerate() {
            sets[cell] = 1 << bit;
        }
        let around = |&cell: &usize| neighbors(grid, cell).fold(0, |all, next| all | sets[next]);
        let around = cells.iter().map(around).collect();
        Self { lines: [rows, columns], cells, sets, around }
    }

    pub fn set_of(&self, cell: usize) -> Cells {
        self.sets[cell]
    }

    pub fn all(&self) -> Cells {
        Cells::MAX >> (WINDOW_CELLS - self.cells.len())
    }

    /// 0 to 3, in reading order.
    pub fn quarter(&self, bit: usize) -> usize {
        let [height, width] = self.lines.each_ref().map(Vec::len);
        2 * usize::from(2 * (bit / width) >= height) + usize::from(2 * (bit % width) >= width)
    }
}

pub fn bits(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (cells != 0).then(|| cells.trailing_zeros())?;
        cells &= cells - 1;
        Some(bit as usize)
    })
}
