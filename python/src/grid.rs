//! A grid, and the questions that a search answers about it.

use dumbo::{Neighbors, Rule, Search};
use dumbo_kit::progress::{Watch, ask};
use dumbo_kit::results::{PART_1_STEPS, Solution};
use dumbo_kit::saved_rule::SavedRule;
use pyo3::prelude::*;

use crate::error::{Result, one_of, within};
use crate::json::json;
use crate::work::{self, Need};

/// The threshold, the neighbors, and whether the edges wrap.
pub type RuleParts = (u64, u64, bool);

pub fn rule((threshold, neighbors, wrap): RuleParts) -> Result<Rule> {
    let choices = [(4, Neighbors::Four), (8, Neighbors::Eight)];
    let rule = Rule::CLASSIC.with_neighbors(one_of("neighbors", neighbors, &choices)?);
    Ok(rule.with_threshold(within("threshold", threshold, 1..=9)?).with_wrap(wrap))
}

fn rule_parts(rule: Rule) -> RuleParts {
    let SavedRule { threshold, neighbors, wrap } = rule.into();
    (threshold.into(), neighbors.into(), wrap)
}

#[pyfunction]
pub fn classic_rule() -> RuleParts {
    rule_parts(Rule::CLASSIC)
}

pub fn limited(search: Search<'_>, max_steps: Option<u64>) -> Search<'_> {
    max_steps.into_iter().fold(search, Search::with_max_steps)
}

#[pyclass(frozen, eq, hash, module = "dumbo._core")]
#[derive(PartialEq, Hash)]
pub struct Grid(pub dumbo::Grid);

impl Grid {
    /// Does a job on this grid, if there is memory for it.
    pub fn work<T: Send>(
        &self,
        py: Python<'_>,
        need: Need,
        job: impl FnOnce(&mut Watch<'_>) -> Result<T> + Send,
    ) -> Result<T> {
        work::make_room(self.0.levels().len(), need)?;
        work::run(py, job)
    }
}

#[pymethods]
impl Grid {
    fn shape(&self) -> (usize, usize) {
        (self.0.height(), self.0.width())
    }

    fn rule(&self) -> RuleParts {
        rule_parts(self.0.rule())
    }

    fn levels(&self) -> &[u8] {
        self.0.levels()
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn with_cell(&self, row: usize, column: usize, level: u8) -> Result<Self> {
        let mut grid = self.0.clone();
        grid.set((row, column), level)?;
        Ok(Self(grid))
    }

    fn predecessor(&self, py: Python<'_>) -> Result<Option<Self>> {
        self.work(py, Need::Stepping, |_| Ok(self.0.predecessor().map(Self)))
    }

    fn solve(&self, py: Python<'_>, steps: Option<u64>, max_steps: Option<u64>) -> Result<String> {
        self.work(py, Need::Proving, |watch| {
            let mut search = limited(self.0.search(), max_steps);
            let mut solution = Solution::new(&self.0);
            solution.find_part1(steps.unwrap_or(PART_1_STEPS), &mut search, watch)??;
            solution.find_part2(&mut search, watch)?;
            Ok(json(&solution))
        })
    }

    fn after(&self, py: Python<'_>, steps: u64, max_steps: Option<u64>) -> Result<Self> {
        self.work(py, Need::Stepping, |watch| {
            let search = &mut limited(self.0.search(), max_steps);
            Ok(Self(ask(search, watch, |search| search.grid_after(steps))??))
        })
    }

    fn total_flashes(&self, py: Python<'_>, steps: u64, max_steps: Option<u64>) -> Result<u128> {
        self.work(py, Need::Stepping, |watch| {
            let search = &mut limited(self.0.search(), max_steps);
            Ok(ask(search, watch, |search| search.flashes(steps))??)
        })
    }
}
