//! Steps a grid the way a program would that has some of the rules wrong.
//!
//! A program knows a cell by a name. That is the cell's number, plus the number of cells if it has a
//! negative row, and plus twice that number if it has a negative column. In a 10x10 grid, row 9,
//! column 3 is 93, and the same cell as row -1 is 193.

use std::collections::VecDeque;

use dumbo::Grid;

use super::rules::{Charge, Count, Edge, Missed, Order, Reset, Rules};
use crate::region::Size;

/// No wrong rule is followed for more steps than this, divided by the number of cells.
const CELL_STEPS: u64 = 1_000_000;

/// The most steps for which wrong rules are followed on this grid.
pub fn reach(grid: &Grid) -> u64 {
    (CELL_STEPS / grid.levels().len() as u64).min(10_000)
}

/// The flashes of each step under some rules, within the grid's [`reach`].
pub struct Simulation {
    rules: Rules,
    /// For each name, the names that its flash aims at.
    neighbors: Vec<Vec<usize>>,
    pub levels: Vec<u8>,
    /// The cells or names that have been listed to flash in this step. None is listed twice, so a step ends.
    listed: Vec<bool>,
    /// How many were listed in this step.
    flashes: u64,
    /// How many more entries a queue got.
    repeats: u64,
    steps_left: u64,
}

impl Rules {
    /// `None` if `steps` steps are beyond the grid's [`reach`], or nothing is left of the grid.
    pub fn simulate(self, grid: &Grid, steps: u64) -> Option<Simulation> {
        let [(top, bottom), (left, right)] = self.lost;
        let width = grid.width().checked_sub(left + right)?;
        let size = Size { width, height: grid.height().checked_sub(top + bottom)? };
        let rows = grid.rows().skip(top).take(size.height);
        let names = size.cells() * if self.edges.contains(&Edge::NegativeStays) { 4 } else { 1 };
        (steps.max(1) <= reach(grid) && size.cells() > 0).then(|| Simulation {
            rules: self,
            neighbors: (0..names).map(|name| self.neighbors(size, name)).collect(),
            levels: rows.flat_map(|row| &row[left..left + width]).copied().collect(),
            listed: vec![false; names],
            flashes: 0,
            repeats: 0,
            steps_left: steps,
        })
    }

    /// The names that a flash aims at, each once for every unit of energy.
    fn neighbors(self, size: Size, name: usize) -> Vec<usize> {
        let [width, height, name] = [size.width, size.height, name].map(|it| it as isize);
        let cells = width * height;
        let along = |edge: Edge, at: isize, length: isize| match edge {
            Edge::Inset(start, end) => (start..length - end).contains(&at).then_some(at),
            Edge::NegativeWraps => (at < length).then(|| at.rem_euclid(length)),
            Edge::NegativeStays => (-length..length).contains(&at).then_some(at),
            Edge::Wraps => Some(at.rem_euclid(length)),
            Edge::Clamps => Some(at.clamp(0, length - 1)),
            Edge::Flat => Some(at),
        };
        let name_of = |row: isize, column: isize| match self.edges[0] {
            Edge::Flat => Some(row * width + column).filter(|cell| (0..cells).contains(cell)),
            _ => {
                let signs = isize::from(row < 0) + 2 * isize::from(column < 0);
                Some(signs * cells + row.rem_euclid(height) * width + column.rem_euclid(width))
            }
        };
        let signs = name / cells;
        let row = name % cells / width - signs % 2 * height;
        let column = name % width - signs / 2 * width;
        let offsets =
            (0..9).map(|at| if self.by_columns { (at % 3, at / 3) } else { (at / 3, at % 3) });
        offsets
            .flat_map(|(y, x)| std::iter::repeat_n((y, x), self.kernel[y][x].into()))
            .filter_map(|(y, x)| {
                let row = along(self.edges[0], row + y as isize - 1, height)?;
                let column = along(self.edges[1], column + x as isize - 1, width)?;
                Some(name_of(row, column)? as usize)
            })
            .collect()
    }
}

impl Simulation {
    /// The first step in which all cells flash, by their count or by their levels.
    pub fn synchronization(mut self) -> Option<u64> {
        let mut step = 0;
        loop {
            let flashes = self.next()?;
            step += 1;
            let by_count = flashes == self.levels.len() as u64 && !self.rules.keeps_grids();
            if by_count || self.levels.iter().all(|&level| level == 0) {
                return Some(step);
            }
        }
    }

    /// Whether a cell is to flash, and is not listed yet.
    fn is_due(&self, name: usize) -> bool {
        let cell = name % self.levels.len();
        let level = self.levels[cell];
        let is_ready = level == self.rules.level || level > self.rules.level && self.rules.or_above;
        is_ready && !self.listed[if self.rules.marks_indexes { name } else { cell }]
    }

    /// Lists a cell to flash, if it is due.
    fn list(&mut self, name: usize) -> bool {
        if !self.is_due(name) {
            return false;
        }
        let cell = name % self.levels.len();
        self.listed[if self.rules.marks_indexes { name } else { cell }] = true;
        self.flashes += 1;
        if self.rules.reset == Reset::WhenListed {
            self.levels[cell] = 0;
        }
        true
    }

    /// Flashes a listed cell. `charged` is called for each neighbor as it gains its energy.
    fn flash(&mut self, name: usize, mut charged: impl FnMut(&mut Self, usize)) {
        let cell = name % self.levels.len();
        match self.rules.reset {
            Reset::AtFlash => self.levels[cell] = 0,
            Reset::SubtractTen => self.levels[cell] = self.levels[cell].saturating_sub(10),
            _ => {}
        }
        for at in 0..self.neighbors[name].len() {
            let aim = self.neighbors[name][at];
            let neighbor = aim % self.levels.len();
            let level = self.levels[neighbor];
            self.levels[neighbor] = match self.rules.charge {
                Charge::NotFlashed if self.listed[neighbor] && neighbor != cell => level,
                Charge::NotZero if level == 0 => level,
                Charge::BelowNine if level >= 9 => level,
                Charge::AtMostNine if level >= 9 => 9,
                _ => level.saturating_add(1),
            };
            charged(self, aim);
        }
    }

    /// Flashes a cell if it is ready, and depth first all that follow. `depth` bounds the stack.
    fn recurse(&mut self, name: usize, depth: usize) {
        if depth > 0 && self.list(name) {
            self.flash(name, |this, neighbor| this.recurse(neighbor, depth - 1));
        }
    }

    /// One pass over the grid, which `ticks` as it goes. Returns whether a cell flashed.
    fn round(&mut self, ticks: bool) -> bool {
        // This bounds the stack. What it leaves waiting flashes in a later round.
        const DEEPEST: usize = 500;
        let cells = 0..self.levels.len();
        let before = self.flashes;
        match self.rules.order {
            order @ (Order::Sweeps | Order::Recursion) => {
                for cell in cells {
                    self.levels[cell] = self.levels[cell].saturating_add(ticks.into());
                    self.recurse(cell, if order == Order::Sweeps { 1 } else { DEEPEST });
                }
            }
            Order::Waves => {
                let wave: Vec<_> = cells.filter(|&cell| self.list(cell)).collect();
                wave.iter().for_each(|&cell| self.flash(cell, |_, _| {}));
                if self.rules.reset == Reset::AfterWave {
                    wave.iter().for_each(|&cell| self.levels[cell] = 0);
                }
            }
            Order::Stack => self.work_off(VecDeque::pop_back),
            Order::Queue => self.work_off(VecDeque::pop_front),
        }
        self.flashes > before
    }

    fn work_off(&mut self, pop: fn(&mut VecDeque<usize>) -> Option<usize>) {
        let Rules { count, marks_late, .. } = self.rules;
        let joins =
            |this: &mut Self, name| if marks_late { this.is_due(name) } else { this.list(name) };
        let mut due: VecDeque<_> = (0..self.levels.len()).filter(|&at| joins(self, at)).collect();
        while let Some(name) = pop(&mut due) {
            if marks_late && !self.list(name) {
                self.repeats += u64::from(count != Count::Flashes);
                continue;
            }
            self.flash(name, |this, next| {
                this.repeats += u64::from(count == Count::QueuedAlways && this.listed[next]);
                due.extend(joins(this, next).then_some(next));
            });
        }
    }
}

impl Iterator for Simulation {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let rules = self.rules;
        if !rules.ticks_late {
            self.levels.iter_mut().for_each(|level| *level = level.saturating_add(1));
        }
        if rules.clears {
            self.listed.fill(false);
        }
        self.flashes = 0;
        self.repeats = 0;
        for round in 0..rules.rounds {
            if !self.round(rules.ticks_late && round == 0) {
                break;
            }
        }
        let mut count = match rules.count {
            Count::Record | Count::AboveNine => 0,
            _ => self.flashes + self.repeats,
        };
        let cells = self.levels.len();
        for (cell, level) in self.levels.iter_mut().enumerate() {
            let flashed = self.listed[cell..].iter().step_by(cells).any(|&is_listed| is_listed);
            let is_high = *level >= rules.level;
            count += u64::from(match rules.count {
                Count::Record => flashed,
                Count::AboveNine => is_high,
                _ => is_high && !flashed && rules.missed == Missed::Counted,
            });
            let is_reset = match rules.reset {
                Reset::Never => false,
                Reset::AboveNine => is_high,
                reset if flashed => reset == Reset::AtEnd,
                _ => is_high && rules.missed != Missed::Kept,
            };
            if is_reset {
                *level = 0;
            }
        }
        Some(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::causes::rules::RIGHT;

    #[test]
    fn the_right_rules_agree_with_the_library_in_every_order() {
        let grid = dumbo::Generator::new(9, 6, 1).unwrap().grid(0);
        for order in [Order::Waves, Order::Sweeps, Order::Stack, Order::Queue, Order::Recursion] {
            let simulation = Rules { order, ..RIGHT }.simulate(&grid, 100).unwrap();
            assert!(simulation.eq(grid.steps().take(100)));
        }
    }
}
