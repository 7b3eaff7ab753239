//! One run of a program on one grid.

use dumbo::{Grid, Search};

use super::scrape::Scraped;
use crate::check::answers::{Answer, Truth};
use crate::check::judged::Judged;
use crate::check::output::{Failure, Output};
use crate::check::part::Part;
use crate::progress::{Cancelled, Watch};

/// On a grid this small both answers are found, so that one is not mistaken for the other.
const QUICK_CELLS: usize = 400;

#[derive(Clone)]
pub struct Attempt {
    pub grid: Grid,
    pub truths: [Option<Truth>; 2],
    /// The parts on which it is judged.
    pub parts: Vec<Part>,
    pub output: Output,
    pub scraped: Scraped,
    /// Its answers, as far as they can be read with the help of the other runs.
    pub given: [Option<u64>; 2],
}

impl Attempt {
    /// A run that is still to be made.
    pub fn new(
        search: &mut Search<'_>,
        parts: &[Part],
        watch: &mut Watch<'_>,
    ) -> Result<Self, Cancelled> {
        let grid = search.grid().clone();
        let mut truth = |part| {
            let is_wanted = parts.contains(&part) || grid.levels().len() <= QUICK_CELLS;
            is_wanted.then(|| Truth::find(part, search, watch)).transpose()
        };
        let truths = [truth(Part::One)?, truth(Part::Two)?];
        Ok(Self {
            grid,
            truths,
            parts: parts.into(),
            output: Output::default(),
            scraped: Scraped::default(),
            given: [None; 2],
        })
    }

    pub fn record(&mut self, output: Output, watch: &mut Watch<'_>) -> Result<(), Cancelled> {
        self.scraped = Scraped::new(output.whole_lines(), watch)?;
        if self.scraped.numbers.is_empty() && output.stderr.contains(".rs:") {
            self.scraped = Scraped::new(&debug_lines(&output.stderr), watch)?;
        }
        self.output = output;
        Ok(())
    }

    pub fn right(&self, part: Part) -> Option<u64> {
        self.truths[part]?.number()
    }

    pub fn answer(&self, part: Part) -> Option<Judged> {
        Some(Judged::against(self.truths[part]?, part, Answer::Number(self.given[part]?)))
    }

    pub fn answers(&self) -> Vec<Judged> {
        self.parts.iter().filter_map(|&part| self.answer(part)).collect()
    }

    /// The first part whose answer cannot be read.
    pub fn unread(&self) -> Option<Part> {
        self.parts.iter().copied().find(|&part| self.answer(part).is_none())
    }

    pub fn is_wrong(&self) -> bool {
        self.answers().iter().any(|answer| answer.verdict.is_fault())
    }

    pub fn crashed(&self) -> bool {
        self.output.crashed()
    }

    /// Whether it was stopped at a limit.
    pub fn is_endless(&self) -> bool {
        self.output.was_stopped()
    }

    /// A flood alone is no fault: it may be the log of a right solution.
    pub fn is_fault(&self) -> bool {
        self.is_wrong()
            || self.unread().is_some()
                && matches!(self.output.failure, Some(Failure::Crash(_) | Failure::Timeout(_)))
    }

    pub fn is_right(&self) -> bool {
        !self.is_wrong() && self.unread().is_none() && self.output.failure.is_none()
    }
}

/// What Rust's `dbg!` wrote: `[src/main.rs:9:5] total = 1656`. The rest of standard error is never
/// read, since a compiler's has numbers too.
fn debug_lines(stderr: &str) -> String {
    let values = stderr.lines().filter_map(|line| line.strip_prefix('[')?.split_once("] "));
    values.filter(|(at, _)| at.contains(".rs:")).flat_map(|(_, value)| [value, "\n"]).collect()
}
