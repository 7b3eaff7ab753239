//! Tries a function that takes one step. Its caller answers the same orders as a watched program does.

use std::ops::ControlFlow;
use std::time::Duration;

use dumbo::Grid;

use super::diagnosis::add_findings;
use super::trial_grids::{complexity, grids};
use crate::check::experiments::{Findings, is_of_a_fit_size, suspects};
use crate::check::remark::Remark;
use crate::check::report::{Basis, Report};
use crate::check::symptoms::{Kind, Symptom};
use crate::check::watching::{Brief, Reply, WatchedRuns, settled};
use crate::progress::{Cancelled, Watch};
use crate::region::Size;
use crate::results::PART_1_STEPS;

pub struct StepTrial {
    watched: WatchedRuns,
    /// The starts that have not run yet. A very slow function never gets to them all.
    untried: Vec<Grid>,
    grids: usize,
    has_counted: bool,
    /// What went wrong in each run, other than a wrong grid.
    mishaps: Vec<(Grid, Remark)>,
}

impl StepTrial {
    /// On the user's grid, or else on ours.
    pub fn new(theirs: Option<&Grid>) -> Result<Self, String> {
        let mut starts = theirs.map_or_else(|| grids(false), |grid| vec![grid.clone()]);
        let size = Size::of(&starts[0]);
        if !is_of_a_fit_size(size) {
            return Err(format!(
                "a step is tried on grids with sides from 3 to 100, not on {size}"
            ));
        }
        // They are the simplest for a crash or a miscount too.
        starts.extend(suspects(&starts[0]));
        let untried = starts.clone();
        let brief = Brief {
            starts,
            steps: PART_1_STEPS,
            sync: None,
            is_part_1_right: false,
            failure: None,
        };
        Ok(Self {
            watched: WatchedRuns::new(brief),
            untried,
            grids: 0,
            has_counted: false,
            mishaps: Vec::new(),
        })
    }

    /// For the next run, as JSON.
    pub fn order(&self) -> &str {
        self.watched.order()
    }

    /// Takes the reply to that order. `None` asks for more.
    pub fn record(
        &mut self,
        reply: &str,
        took: Duration,
        watch: &mut Watch<'_>,
    ) -> Result<Option<Report>, Cancelled> {
        let reply = Reply::of(reply);
        let start = self.watched.grid();
        self.grids += self.untried.extract_if(.., |grid| grid == start).count();
        self.has_counted |= !reply.counts.is_empty();
        self.mishaps.extend(mishap(start, &reply).map(|remark| (start.clone(), remark)));
        Ok(match self.watched.record(&reply, took, watch)? {
            ControlFlow::Continue(()) => None,
            ControlFlow::Break(findings) => Some(self.conclude(&findings)),
        })
    }

    fn conclude(&self, findings: &Findings) -> Report {
        let basis = Basis::Called { grids: self.grids, has_counted: self.has_counted };
        let mut report = Report::new(basis);
        let is_miscount = |remark: &Remark| matches!(remark, Remark::Miscount { .. });
        let rank = |(grid, remark): &&(Grid, Remark)| match remark {
            // Only steps that are all right leave the count to blame.
            Remark::Miscount { step, .. } => (true, *step, complexity(grid)),
            Remark::NoGrid { step } | Remark::Stopped { step: Some(step), .. } => {
                (false, *step, complexity(grid))
            }
            _ => (false, u64::MAX, complexity(grid)),
        };
        let simplest = self.mishaps.iter().min_by_key(rank);
        if let Some(failure) = &findings.counterexample {
            let shown = &findings.origin.as_ref().unwrap_or(failure).grid;
            report.grid = Some(shown.clone());
            add_findings(&mut report, shown, findings);
            report.remarks.extend(findings.is_unsteady.then_some(Remark::Unsteady));
        } else if let Some((grid, remark)) = simplest {
            report.grid = Some(grid.clone());
            report.symptoms.extend(is_miscount(remark).then(|| Symptom::of(Kind::Tally)));
            report.remarks.push(remark.clone());
        }
        report
    }
}

fn mishap(start: &Grid, reply: &Reply) -> Option<Remark> {
    let visits = reply.visits();
    // The last grid may still wait for its reset.
    let is_lost = |&at: &usize| {
        visits[at].is_none() || at + 1 < visits.len() && settled(visits, at).is_none()
    };
    let lost = (0..visits.len()).find(is_lost).map(|step| Remark::NoGrid { step: step as u64 });
    let stopped = reply.stop.clone().map(|stop| Remark::Stopped {
        step: Some(visits.len() as u64),
        at: stop.at,
        error: stop.error,
    });
    lost.or(stopped).or(miscount(start, &reply.counts))
}

/// A function may also give the flashes of all steps so far: 0, 35, 80 in place of 0, 35, 45.
fn miscount(start: &Grid, counts: &[i64]) -> Option<Remark> {
    let flashes = || start.steps().map(|flashes| flashes as i64);
    let totals = flashes().scan(0, |total, flashes| {
        *total += flashes;
        Some(*total)
    });
    if totals.zip(counts).all(|(right, &given)| right == given) {
        return None;
    }
    let mut steps = (1..).zip(flashes().zip(counts));
    let (step, (right, &given)) = steps.find(|(_, (right, given))| right != *given)?;
    Some(Remark::Miscount { step, given, right })
}
