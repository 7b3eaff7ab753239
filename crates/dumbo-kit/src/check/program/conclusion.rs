//! What follows from a trial: a report, or a doubt.
//!
//! On our grids, a program is blamed only once it is seen to read the grid that it is given. Until
//! then, a crash or a wrong number may just mean that it looks for its input somewhere else.

use std::ops::RangeInclusive;

use dumbo::Grid;

use super::attempt::Attempt;
use super::diagnosis;
use super::runs::{Runs, read_answers};
use super::scrape::Scraped;
use crate::check::doubt::{Doubt, Unclear};
use crate::check::experiments::Findings;
use crate::check::output::{Intake, Output};
use crate::check::part::Part;
use crate::check::remark::Remark;
use crate::check::report::{Basis, Report};
use crate::progress::{Cancelled, Watch};

/// Nearly all of the puzzle's inputs have their part 1 in this range.
const USUAL_PART_1: RangeInclusive<u64> = 1400..=1900;

pub struct Case<'a> {
    pub runs: Runs<'a>,
    pub is_on_our_grids: bool,
    /// The grids that the program could find by itself, each with the name of its file, and a run in
    /// which none of them was replaced.
    pub own_grids: &'a [(String, Grid)],
    pub own_run: Option<&'a Output>,
}

impl Case<'_> {
    /// There are `findings` if the steps of the program's grids are known.
    pub fn conclude(
        &self,
        findings: Option<&Findings>,
        watch: &mut Watch<'_>,
    ) -> Result<Report, Doubt> {
        let basis = if self.is_on_our_grids {
            Basis::Tried { grids: self.runs.0.len() }
        } else {
            Basis::Ran
        };
        let first = &self.runs.0[0];
        let worst = self.runs.worst_first()[0];
        if let Some(Findings { counterexample: Some(_), origin, .. }) = findings {
            let is_origin = |run: &&Attempt| origin.as_ref().is_some_and(|it| it.grid == run.grid);
            let origin = self.runs.0.iter().find(is_origin).filter(|_| !worst.is_wrong());
            let shown = origin.unwrap_or(worst);
            return Ok(diagnosis::report(self.runs.0, shown, basis, findings, watch)?);
        }
        if let Some(report) = self.on_another_grid(watch)? {
            return Ok(report);
        }
        if self.is_on_our_grids && worst.is_right() {
            return Ok(Report::new(basis));
        }
        let report = diagnosis::report(self.runs.0, worst, basis, findings, watch)?;
        if self.runs.is_unanswered() {
            // Under a wrong rule a program may never get to its answers, but its grids still tell.
            let is_traced = report.trace.is_some() && worst.output.intake == Intake::Data;
            if is_traced {
                return Ok(report);
            }
        } else if worst.is_fault() || worst.is_right() {
            return Ok(report);
        }
        let stop = diagnosis::stop(worst, findings);
        let is_of_its_grid = stop.is_some() || self.runs.count(Attempt::is_right) > 0;
        let right_steps = findings.and_then(|it| diagnosis::right_steps(it, false));
        let remarks = [right_steps, stop, diagnosis::step_cap(self.runs.0)];
        let shown = if is_of_its_grid { worst } else { first };
        Err(self.unclear(shown, is_of_its_grid, remarks.into_iter().flatten().collect()))
    }

    /// What there is to say of a program that does not work on the grids that it is given.
    fn on_another_grid(&self, watch: &mut Watch<'_>) -> Result<Option<Report>, Doubt> {
        let first = &self.runs.0[0];
        if !self.is_on_our_grids {
            return self.on_a_grid_not_named(watch);
        }
        // As when it ends with `assert part1 == 1729`.
        let clean_run = self.own_run.filter(|output| output.failure.is_none());
        if let Some(output) = clean_run
            && self.runs.count(|run| run.crashed() && !run.is_wrong()) == self.runs.0.len()
        {
            let Some((name, run)) = self.solved_by(output, watch)? else {
                return Err(Doubt::OnlyOwnGrid(first.output.clone().into()));
            };
            let mut report =
                diagnosis::of_answers(std::slice::from_ref(&run), &run, Basis::Ran, watch)?;
            report
                .remarks
                .push(Remark::OnlyOwnGrid { file: name, stderr: first.output.stderr.clone() });
            return Ok(Some(report));
        }
        // It prints the same on every grid, as when its input is in a file that was not replaced.
        if !self.runs.is_unanswered() && !self.runs.varies() && self.runs.intake() != Intake::Data {
            let other = self.solved_by(&first.output, watch)?.map(|(name, _)| name);
            let is_usual =
                first.given[Part::One].is_some_and(|part1| USUAL_PART_1.contains(&part1));
            if other.is_some() || is_usual || self.runs.intake() == Intake::Unseen {
                return Err(Doubt::Constant { other });
            }
        }
        Ok(None)
    }

    /// Whether it solves another grid than the user named: that of `test.txt`, say, for `input.txt`.
    fn on_a_grid_not_named(&self, watch: &mut Watch<'_>) -> Result<Option<Report>, Doubt> {
        let first = &self.runs.0[0];
        if first.is_right() {
            return Ok(None);
        }
        let Some((name, _)) = self.solved_by(&first.output, watch)? else { return Ok(None) };
        if self.runs.is_unanswered() || !first.is_fault() {
            return Err(Doubt::OtherGrid(name));
        }
        let mut report = diagnosis::of_answers(self.runs.0, first, Basis::Ran, watch)?;
        for answer in &mut report.answers {
            answer.causes.retain(|cause| cause.is_other_grid());
        }
        report.remarks.push(Remark::OtherGrid(name));
        Ok(Some(report))
    }

    /// The program's own grid for which this output is right, and its file.
    fn solved_by(
        &self,
        output: &Output,
        watch: &mut Watch<'_>,
    ) -> Result<Option<(String, Attempt)>, Cancelled> {
        let Attempt { parts, grid: given, .. } = &self.runs.0[0];
        let numbers = Scraped::new(&output.stdout, watch)?.numbers;
        for (name, grid) in self.own_grids.iter().filter(|(_, grid)| grid != given) {
            let mut run = [Attempt::new(&mut grid.clone().into_search(), parts, watch)?];
            let right = run[0].right(parts[0]);
            if numbers.iter().any(|(_, number)| Some(*number) == right) {
                run[0].record(output.clone(), watch)?;
                read_answers(&mut run);
                let [run] = run;
                if !run.answers().is_empty() && !run.is_wrong() {
                    return Ok(Some((name.clone(), run)));
                }
            }
        }
        Ok(None)
    }

    fn unclear(&self, run: &Attempt, with_grid: bool, remarks: Vec<Remark>) -> Doubt {
        let solved = run.answers().into_iter().find(|it| !it.verdict.is_fault());
        Doubt::Unclear(Box::new(Unclear {
            output: run.output.clone(),
            unread: run.unread(),
            solved: solved.map(|answer| answer.part),
            grid: with_grid.then(|| run.grid.clone()),
            may_not_read: self.is_on_our_grids && self.runs.intake() != Intake::Data,
            remarks,
        }))
    }
}
