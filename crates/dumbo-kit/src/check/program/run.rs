//! A run that a trial asks for.

use dumbo::Grid;

#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub grid: &'a Grid,
    /// Its number from 1, and the most that there will be. Experiments are counted by themselves.
    pub number: usize,
    pub most: usize,
    /// In an experiment on printed grids, the program is to be ended after so many lines, since the grid
    /// may never synchronize. That is no failure.
    pub enough_lines: Option<usize>,
    /// In an experiment that is watched, the order for the script.
    pub order: Option<&'a str>,
}

impl Run<'_> {
    pub fn is_experiment(&self) -> bool {
        self.enough_lines.is_some() || self.order.is_some()
    }

    /// How far the trial has come, in a few words.
    pub fn progress(&self) -> String {
        match self.is_experiment() {
            true => format!("looking for the smallest grid that fails, run {}", self.number),
            false => format!("grid {} of {}", self.number, self.most),
        }
    }
}
