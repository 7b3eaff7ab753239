//! A wrong grid beside the right one.

use std::cmp::Reverse;

use dumbo::{Grid, Neighbors};

use super::grids::{Cell, cells};
use crate::play::Waves;
use crate::region::{Region, Size};

/// The most columns and rows that are drawn.
const WINDOW: Size = Size { width: 12, height: 20 };

#[derive(Clone)]
pub struct Wrong {
    pub step: u64,
    /// Their levels, row by row. They may be above 9.
    pub theirs: Vec<u8>,
    /// The line of a trace on which they start.
    pub line: Option<usize>,
    /// The size of their grid. If it is not that of the right one, no cells are compared.
    pub size: Size,
    /// Whether their levels above 9 are taken as flashes that are still to be reset.
    pub is_before_reset: bool,
    pub right: Grid,
    /// The right grid one step earlier, unless the step is 0.
    pub before: Option<Grid>,
    /// Whether the right grid is so near to synchronizing that it would give part 2 away.
    pub is_spoiler: bool,
}

impl Wrong {
    pub(super) fn new(step: u64, theirs: Vec<u8>, right: Grid) -> Self {
        let size = Size::of(&right);
        Self {
            step,
            theirs,
            line: None,
            size,
            is_before_reset: false,
            right,
            before: None,
            is_spoiler: false,
        }
    }

    /// In the last sixteenth of the way to synchronizing, a grid is so even that it shows it. So a step
    /// is a spoiler if the grid has one level by this later step: for step 160, by step 170.
    pub(super) fn soon_after(step: u64) -> u64 {
        step + step / 16
    }

    pub fn is_resized(&self) -> bool {
        self.size != Size::of(&self.right)
    }

    pub fn theirs(&self, (row, column): Cell) -> u8 {
        self.theirs[row * self.right.width() + column]
    }

    pub fn differs(&self, cell: Cell) -> bool {
        let level = self.theirs(cell);
        self.right[cell] != if self.is_before_reset && level > 9 { 0 } else { level }
    }

    pub fn differing(&self) -> impl Iterator<Item = Cell> {
        cells(&self.right).filter(|&cell| !self.is_resized() && self.differs(cell))
    }

    /// The neighbors of a cell that flash in the right step.
    pub(super) fn flashes_beside(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.right.neighbors(cell, Neighbors::Eight).filter(|&neighbor| self.right[neighbor] == 0)
    }

    /// The differing cell that should flash first, or else the first to flash that should not, since
    /// others may differ only because of it.
    pub fn cell_to_explain(&self) -> Cell {
        let mut flashing = self.before.iter().flat_map(Waves::after).flat_map(|wave| wave.cells);
        let flashed = self.differing().filter(|&cell| !(1..=9).contains(&self.theirs(cell)));
        flashing
            .find(|&cell| !self.is_resized() && self.differs(cell))
            .or(flashed.min_by_key(|&cell| Reverse(self.before.as_ref().map(|it| it[cell]))))
            .or(self.differing().next())
            .unwrap_or_default()
    }

    /// The cells that are drawn: as many as fit, around the cell to explain.
    pub fn window(&self) -> Region {
        let Size { width, height } = Size::of(&self.right);
        let size = Size { width: width.min(WINDOW.width), height: height.min(WINDOW.height) };
        let start = |center: usize, most: usize, room| center.saturating_sub(most / 2).min(room);
        let (row, column) = self.cell_to_explain();
        Region {
            row: start(row, WINDOW.height, height - size.height),
            column: start(column, WINDOW.width, width - size.width),
            size,
        }
    }
}
