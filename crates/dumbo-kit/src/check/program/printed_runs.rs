//! The experiments on a program that prints its grids: the first tells how it prints them, and the
//! others are those that the lab wants.

use std::ops::ControlFlow;

use dumbo::Grid;

use super::attempt::Attempt;
use super::run::Run;
use super::trial_grids::complexity;
use crate::check::experiments::{Findings, Lab, MOST_RUNS, Wanted, investigate};
use crate::check::output::Output;
use crate::check::trace::{Habit, Printout, clock};
use crate::progress::{Cancelled, Watch};
use crate::region::Size;

/// An experiment is ended after so many grids.
const GRIDS: usize = 40;
/// The first must get past a self-test on both parts, which may print 100 and then 195 grids.
const GRIDS_AT_FIRST: usize = 500;

#[derive(Clone)]
pub struct PrintedRuns {
    /// What the runs for answers printed, the worst first.
    printouts: Vec<Printout>,
    /// How many steps the worst run took for what went wrong.
    steps: u64,
    habit: Option<Habit>,
    lab: Lab,
    wanted: Grid,
    enough_lines: usize,
}

impl PrintedRuns {
    /// `None` if the worst of these runs, which is the first, printed no grid.
    pub fn begin(
        runs: &[&Attempt],
        steps: u64,
        watch: &mut Watch<'_>,
    ) -> Result<Option<Self>, Cancelled> {
        let size = Size::of(&runs[0].grid);
        let mut printouts = Vec::new();
        for run in runs.iter().filter(|run| Size::of(&run.grid) == size) {
            printouts.push(Printout::new(&run.grid, run.output.whole_lines(), watch)?);
        }
        if printouts[0].is_empty() {
            return Ok(None);
        }
        Ok(Some(Self {
            steps,
            habit: None,
            lab: Lab::default(),
            wanted: clock(size),
            enough_lines: enough_lines(&printouts, GRIDS_AT_FIRST),
            printouts,
        }))
    }

    pub fn next_run(&self) -> Run<'_> {
        Run {
            grid: &self.wanted,
            number: self.lab.runs() + 1,
            most: MOST_RUNS,
            enough_lines: Some(self.enough_lines),
            order: None,
        }
    }

    /// Takes the output of that run. It ends with no findings if the steps of the grids cannot be told.
    pub fn record(
        &mut self,
        output: &Output,
        watch: &mut Watch<'_>,
    ) -> Result<ControlFlow<Option<Findings>>, Cancelled> {
        self.lab.spend(output.took);
        let printout = Printout::new(&self.wanted, output.whole_lines(), watch)?;
        let Some(habit) = self.habit.or_else(|| self.learn(&printout, watch)) else {
            return Ok(ControlFlow::Break(None));
        };
        self.lab.record(self.wanted.clone(), habit.read(&printout));
        let starts = Vec::from_iter(self.printouts.iter().map(|run| run.start.clone()));
        match investigate(&self.lab, &starts, self.steps) {
            Err(Wanted { grid, .. }) => {
                self.wanted = grid;
                Ok(ControlFlow::Continue(()))
            }
            Ok(mut findings) => {
                findings.look_up(&self.lab, watch)?;
                Ok(ControlFlow::Break(Some(findings)))
            }
        }
    }

    /// Learns the program's habit from its run on the clock, and by that reads the runs for answers.
    fn learn(&mut self, on_clock: &Printout, watch: &mut Watch<'_>) -> Option<Habit> {
        let fullest = self.printouts.iter().max_by_key(|run| complexity(&run.start))?;
        let habit = Habit::learn(on_clock, fullest, watch)?;
        for run in &self.printouts {
            self.lab.record(run.start.clone(), habit.read(run));
        }
        self.enough_lines = enough_lines(&self.printouts, habit.skipped + GRIDS);
        self.habit = Some(habit);
        self.habit
    }
}

fn enough_lines(runs: &[Printout], grids: usize) -> usize {
    runs.iter().map(|run| run.lines(grids)).max().unwrap_or(0)
}
