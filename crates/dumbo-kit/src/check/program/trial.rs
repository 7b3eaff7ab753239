//! Tries a program: it gives a grid, and takes the program's output for it. So a front end can run
//! the program in its own way and time. First come the runs for its answers, and if it is not right,
//! the experiments on its steps.

use std::ops::ControlFlow;

use dumbo::{Grid, Search};

use super::attempt::Attempt;
use super::conclusion::Case;
use super::investigation::Investigation;
use super::run::Run;
use super::runs::{Runs, read_answers};
use super::trial_grids;
use crate::check::doubt::Doubt;
use crate::check::output::{Intake, Output};
use crate::check::part::Part;
use crate::check::remark::Remark;
use crate::check::report::Report;
use crate::progress::{Cancelled, Watch};

/// So many runs tell the answers from other numbers, and a mistake from chance.
const ENOUGH: usize = 4;

/// No more runs are made once so many had to be stopped; or one fewer, if its answers vary.
const MOST_ENDLESS: usize = 3;

/// What is wrong with one run. The lesser of two is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub struct Flaws {
    /// How many right answers it lacks.
    pub missing: usize,
    has_failed: bool,
}

impl Flaws {
    pub const NONE: Self = Self { missing: 0, has_failed: false };
}

#[derive(Clone)]
pub struct Trial {
    /// The first `made` of them have their output.
    attempts: Vec<Attempt>,
    made: usize,
    is_on_our_grids: bool,
    /// What is to be said beside any report.
    remarks: Vec<Remark>,
    own_grids: Vec<(String, Grid)>,
    own_run: Option<Output>,
    /// The experiments, once they have begun.
    investigation: Option<Investigation>,
    may_be_python: bool,
}

impl Trial {
    /// On grids of our own, to find the simplest on which it fails.
    pub fn on_our_grids(
        parts: &[Part],
        any_size: bool,
        watch: &mut Watch<'_>,
    ) -> Result<Self, Cancelled> {
        let grids = trial_grids::grids(any_size).into_iter();
        let attempts = grids.map(|grid| Attempt::new(&mut grid.into_search(), parts, watch));
        Ok(Self::new(attempts.collect::<Result<_, _>>()?, true))
    }

    /// Once, on the grid of `search`.
    pub fn on_grid(
        parts: &[Part],
        search: &mut Search<'_>,
        watch: &mut Watch<'_>,
    ) -> Result<Self, Doubt> {
        let mut attempt = Attempt::new(search, parts, watch)?;
        let has_no_step = attempt.right(Part::Two).is_none();
        let is_endless = attempt.parts.pop_if(|part| *part == Part::Two && has_no_step).is_some();
        if attempt.parts.is_empty() {
            return Err(Doubt::Endless);
        }
        let remarks = Vec::from_iter(is_endless.then_some(Remark::Endless));
        Ok(Self { remarks, ..Self::new(vec![attempt], false) })
    }

    fn new(attempts: Vec<Attempt>, is_on_our_grids: bool) -> Self {
        Self {
            attempts,
            made: 0,
            is_on_our_grids,
            remarks: Vec::new(),
            own_grids: Vec::new(),
            own_run: None,
            investigation: None,
            may_be_python: false,
        }
    }

    /// Lets it ask for runs that are watched. A program that is not Python is then run once in vain.
    pub fn watching(self) -> Self {
        Self { may_be_python: true, ..self }
    }

    /// Tells of the grids that the program could find by itself, each with the name of its file, and
    /// of a run in which none of them was replaced.
    pub fn with_own(self, own_grids: Vec<(String, Grid)>, own_run: Option<Output>) -> Self {
        Self { own_grids, own_run, ..self }
    }

    pub(crate) fn is_on_our_grids(&self) -> bool {
        self.is_on_our_grids
    }

    /// The flaws of an output for the next grid, which is not recorded.
    pub(crate) fn flaws(&self, output: &Output, watch: &mut Watch<'_>) -> Result<Flaws, Cancelled> {
        let mut trial = self.clone();
        trial.record_answers(output.clone(), watch)?;
        let run = &trial.attempts[self.made];
        let right = run.answers().iter().filter(|answer| !answer.verdict.is_fault()).count();
        Ok(Flaws { missing: run.parts.len() - right, has_failed: run.output.failure.is_some() })
    }

    pub fn next_run(&self) -> Run<'_> {
        if let Some(run) = self.investigation.as_ref().and_then(Investigation::next_run) {
            return run;
        }
        let grid = &self.attempts[self.made].grid;
        Run {
            grid,
            number: self.made + 1,
            most: self.attempts.len(),
            enough_lines: None,
            order: None,
        }
    }

    /// Takes the output for that grid. A report or a doubt ends the trial; `None` asks for more.
    pub fn record(
        &mut self,
        output: Output,
        watch: &mut Watch<'_>,
    ) -> Result<Option<Report>, Doubt> {
        let findings = match &mut self.investigation {
            Some(investigation) => match investigation.record(&output, watch)? {
                ControlFlow::Continue(()) => return Ok(None),
                ControlFlow::Break(findings) => findings,
            },
            None => {
                self.record_answers(output, watch)?;
                if self.is_on_our_grids && self.needs_more() {
                    return Ok(None);
                }
                // A log that floods may be that of a loop with no end.
                let is_amiss =
                    |run: &Attempt| run.is_fault() || run.is_endless() && run.unread().is_some();
                if self.runs().is_unanswered() || self.runs().count(is_amiss) > 0 {
                    let runs = self.runs().worst_first();
                    self.investigation = Investigation::begin(&runs, self.may_be_python, watch)?;
                }
                if self.investigation.is_some() {
                    return Ok(None);
                }
                None
            }
        };
        let case = Case {
            runs: self.runs(),
            is_on_our_grids: self.is_on_our_grids,
            own_grids: &self.own_grids,
            own_run: self.own_run.as_ref(),
        };
        let mut report = case.conclude(findings.as_ref(), watch)?;
        report.remarks.append(&mut self.remarks);
        Ok(Some(report))
    }

    fn record_answers(&mut self, output: Output, watch: &mut Watch<'_>) -> Result<(), Cancelled> {
        self.attempts[self.made].record(output, watch)?;
        self.made += 1;
        read_answers(&mut self.attempts[..self.made]);
        let run = &mut self.attempts[0];
        if self.remarks.contains(&Remark::Endless) && run.unread().is_none() {
            // With no part 2, a right solution may search for ever, or give up in any way.
            run.output.failure = None;
        }
        Ok(())
    }

    /// Whether the runs so far leave it possible that the program answers for the grids given.
    pub fn may_follow(&self) -> bool {
        let holds_an_answer = |run: &Attempt| {
            let mut numbers = run.scraped.numbers.iter().map(|(_, number)| Some(*number));
            numbers.any(|number| number == run.right(Part::One) || number == run.right(Part::Two))
        };
        match self.runs().0 {
            [first] => self.runs().intake() != Intake::Unseen || holds_an_answer(first),
            runs => runs.len() < ENOUGH && !self.is_slow() || self.runs().varies(),
        }
    }

    fn runs(&self) -> Runs<'_> {
        Runs(&self.attempts[..self.made])
    }

    fn is_slow(&self) -> bool {
        self.runs().count(Attempt::is_endless) >= MOST_ENDLESS - usize::from(self.runs().varies())
    }

    fn needs_more(&self) -> bool {
        let first = &self.attempts[0];
        // It hangs with no answer, and was not seen to read its grid.
        let is_lost = first.is_endless() && first.answers().is_empty() && !self.may_follow();
        // The grids after the first come simplest first, so no later one would be shown.
        let is_settled = !self.runs().varies()
            || self.runs().count(Attempt::is_fault) >= 2
            || self.runs().count(|run| run.unread().is_some() && !run.is_fault()) == self.made;
        let is_over = is_lost || self.is_slow() || self.made >= ENOUGH && is_settled;
        !is_over && self.made < self.attempts.len()
    }
}
