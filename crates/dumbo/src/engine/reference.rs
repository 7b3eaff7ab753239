//! The reference engine: a step, phase by phase. It is the specification of all the others.

use std::ops::Index;

use crate::grid::{Grid, Shape};

impl Grid {
    /// Starts a step: every cell gains 1. See [`MidStep`] for the other phases.
    pub fn tick(&self) -> MidStep {
        let shape = self.shape();
        let levels: Vec<u8> = self.levels().iter().map(|level| level + 1).collect();
        let ready = (0..levels.len()).filter(|&cell| levels[cell] > shape.rule.threshold).collect();
        MidStep { shape, levels, ready }
    }
}

/// A grid in the middle of a step, from [`Grid::tick`]. Its levels may be above 9.
///
/// ```
/// let grid: dumbo::Grid = "11111/19991/19191/19991/11111".parse()?;
/// let mut step = grid.tick();
/// assert_eq!(step.rows().nth(2).unwrap(), [2, 10, 2, 10, 2]);
/// assert_eq!(step.wave(), 8);
/// assert_eq!(step.rows().nth(2).unwrap(), [5, 14, 10, 14, 5]);
/// assert!(step.ready().eq([(2, 2)]));
/// assert_eq!(step.wave(), 1);
/// assert_eq!(step[(2, 1)], 15);
/// assert_eq!(step.reset().rows().nth(2).unwrap(), [5, 0, 0, 0, 5]);
/// # Ok::<(), dumbo::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MidStep {
    shape: Shape,
    levels: Vec<u8>,
    ready: Vec<usize>,
}

impl MidStep {
    /// The cells above the threshold that have not flashed yet, in reading order.
    pub fn ready(&self) -> impl ExactSizeIterator<Item = (usize, usize)> {
        self.ready.iter().map(|&cell| self.shape.place(cell))
    }

    /// The ready cells flash together, each giving 1 to its neighbors. Returns how many flashed.
    pub fn wave(&mut self) -> usize {
        let flashing = std::mem::take(&mut self.ready);
        for neighbor in flashing.iter().flat_map(|&cell| self.shape.neighbors(cell)) {
            self.levels[neighbor] += 1;
            if self.levels[neighbor] == self.shape.rule.threshold + 1 {
                self.ready.push(neighbor);
            }
        }
        self.ready.sort_unstable();
        flashing.len()
    }

    /// Ends the step: any waves that are left run, and the cells that flashed become 0.
    #[must_use]
    pub fn reset(mut self) -> Grid {
        while self.wave() > 0 {}
        for level in &mut self.levels {
            if *level > self.shape.rule.threshold {
                *level = 0;
            }
        }
        Grid::new(self.shape, self.levels)
    }

    /// All levels, row by row.
    pub fn levels(&self) -> &[u8] {
        &self.levels
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> + DoubleEndedIterator {
        self.levels.chunks_exact(self.shape.width)
    }
}

/// The level at `(row, column)`. Panics outside the grid, as a slice does.
impl Index<(usize, usize)> for MidStep {
    type Output = u8;

    fn index(&self, cell: (usize, usize)) -> &u8 {
        &self.levels[self.shape.index(cell)]
    }
}
