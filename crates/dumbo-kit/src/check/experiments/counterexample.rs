//! A grid on which a program was seen to take a wrong step.

use dumbo::Grid;
use serde::Serialize;

use crate::check::causes::Cause;
use crate::check::code::Change;
use crate::check::grids::{Cell, cells};
use crate::check::wrong::Wrong;
use crate::region::{Region, Size};
use crate::results::rows;

#[derive(Clone)]
pub struct Counterexample {
    /// The whole input, as the program was given it.
    pub grid: Grid,
    /// Its first wrong grid, with the step counted from that input.
    pub wrong: Wrong,
    /// The steps that were seen before that one.
    pub right_steps: Vec<u64>,
    /// Whether the program takes this very step right if it starts just before it.
    pub has_memory: bool,
    /// The mistakes that give this grid, and every other that was seen.
    pub causes: Vec<Cause>,
    /// What the program's lines do to the cell to explain in that step, if they were watched.
    pub changes: Option<Vec<Change>>,
}

#[derive(Serialize)]
struct Fields {
    grid: Vec<String>,
    step: u64,
    yours: Vec<Vec<u8>>,
    right: Vec<Vec<u8>>,
    cell: Cell,
    changes: Vec<ChangeFields>,
}

#[derive(Serialize)]
struct ChangeFields {
    file: String,
    line: u32,
    level: i64,
}

impl Counterexample {
    /// The cells of the input that are not 0.
    pub fn cells(&self) -> Vec<Cell> {
        cells(&self.grid).filter(|&cell| self.grid[cell] != 0).collect()
    }

    /// Whether the fault is in this step, and cannot be in an earlier one that was not seen.
    pub fn is_exact(&self) -> bool {
        self.wrong.step <= 1 || self.right_steps.last() == Some(&(self.wrong.step - 1))
    }

    /// The cells that matter, with one more on each side.
    pub fn region(&self) -> Region {
        let all = Vec::from_iter(self.cells().into_iter().chain(self.wrong.differing()));
        let span = |along: fn(&Cell) -> usize, length: usize| {
            let first = all.iter().map(along).min().unwrap_or(0).saturating_sub(1);
            let end = all.iter().map(along).max().unwrap_or(0) + 2;
            (first, end.min(length) - first)
        };
        let (row, height) = span(|cell| cell.0, self.grid.height());
        let (column, width) = span(|cell| cell.1, self.grid.width());
        let window = self.wrong.window();
        let fits = width <= window.size.width && height <= window.size.height;
        if fits { Region { row, column, size: Size { width, height } } } else { window }
    }

    /// For JSON.
    pub fn fields(&self) -> impl Serialize + use<> {
        let lists = |levels: &[u8]| levels.chunks(self.grid.width()).map(<[u8]>::to_vec).collect();
        let change = |it: &Change| ChangeFields {
            file: it.at.file.clone(),
            line: it.at.line,
            level: it.level,
        };
        Fields {
            grid: rows(self.grid.rows()),
            step: self.wrong.step,
            yours: lists(&self.wrong.theirs),
            right: lists(self.wrong.right.levels()),
            cell: self.wrong.cell_to_explain(),
            changes: self.changes.iter().flatten().map(change).collect(),
        }
    }
}
