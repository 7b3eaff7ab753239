//! The experiments on a program that is not right. It is watched if it is Python, and if that
//! settles nothing, the grids that it prints are read.

use std::ops::ControlFlow::{self, Break, Continue};

use super::attempt::Attempt;
use super::printed_runs::PrintedRuns;
use super::run::Run;
use super::trial_grids::complexity;
use crate::check::experiments::{Findings, MOST_RUNS, is_of_a_fit_size};
use crate::check::output::Output;
use crate::check::part::Part;
use crate::check::remark::Remark;
use crate::check::watching::{Brief, Reply, WatchedRuns};
use crate::progress::{Cancelled, Watch};
use crate::region::Size;
use crate::results::PART_1_STEPS;

/// At least one of the two ways is left.
#[derive(Clone)]
pub struct Investigation {
    watched: Option<WatchedRuns>,
    printed: Option<PrintedRuns>,
    /// Where the watched runs saw it crash or hang.
    stop: Option<Remark>,
}

impl Investigation {
    /// The worst of the runs is the first. `None` if there is no way to see its grids.
    pub fn begin(
        runs: &[&Attempt],
        may_be_python: bool,
        watch: &mut Watch<'_>,
    ) -> Result<Option<Self>, Cancelled> {
        let worst = runs[0];
        if !is_of_a_fit_size(Size::of(&worst.grid)) {
            return Ok(None);
        }
        let has_part_1 = worst.parts.contains(&Part::One);
        let is_part_1_right = has_part_1 && worst.given[Part::One] == worst.right(Part::One);
        let sync = worst.right(Part::Two);
        let steps = sync.filter(|_| is_part_1_right || !has_part_1).unwrap_or(PART_1_STEPS);
        // The worst may be so plain that several wrong rules give the same steps from it.
        let same_size = runs.iter().filter(|run| Size::of(&run.grid) == Size::of(&worst.grid));
        let mut starts = vec![worst.grid.clone()];
        starts.extend(same_size.map(|run| run.grid.clone()).max_by_key(complexity));
        starts.dedup();
        let watched = may_be_python.then(|| {
            WatchedRuns::new(Brief {
                starts,
                // A program ends within the step in which all cells flash, and begins no other.
                steps: steps.min(sync.map_or(u64::MAX, |sync| sync - 1)),
                sync,
                is_part_1_right,
                failure: worst.output.failure.clone(),
            })
        });
        let printed = PrintedRuns::begin(runs, steps, watch)?;
        Ok((watched.is_some() || printed.is_some()).then_some(Self {
            watched,
            printed,
            stop: None,
        }))
    }

    pub fn next_run(&self) -> Option<Run<'_>> {
        let watched = self.watched.as_ref().map(|watched| Run {
            grid: watched.grid(),
            number: watched.runs() + 1,
            most: MOST_RUNS,
            enough_lines: None,
            order: Some(watched.order()),
        });
        watched.or_else(|| self.printed.as_ref().map(PrintedRuns::next_run))
    }

    /// Takes the output of that run. It ends with no findings if nothing was seen for sure.
    pub fn record(
        &mut self,
        output: &Output,
        watch: &mut Watch<'_>,
    ) -> Result<ControlFlow<Option<Findings>>, Cancelled> {
        let mut found = None;
        if let Some(watched) = &mut self.watched {
            let reply = Reply::of(&output.replies);
            let Break(findings) = watched.record(&reply, output.took, watch)? else {
                return Ok(Continue(()));
            };
            if findings.are_steps_right
                || findings.counterexample.is_some() && !findings.is_unsteady
            {
                return Ok(Break(Some(findings)));
            }
            self.watched = None;
            self.stop = findings.stop;
            if self.printed.is_some() {
                return Ok(Continue(()));
            }
        } else if let Some(printed) = &mut self.printed {
            let Break(findings) = printed.record(output, watch)? else { return Ok(Continue(())) };
            found = findings;
        }
        if let Some(stop) = self.stop.take() {
            found.get_or_insert_default().stop = Some(stop);
        }
        Ok(Break(found))
    }
}
