//! The watched runs of one program, in their order.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use dumbo::Grid;
use serde_json::Value;

use super::orders::{Order, Place, Reply, Story, Task};
use super::places::{begun, best, seen};
use crate::check::experiments::{Findings, Lab, Wanted, investigate};
use crate::check::output::Failure;
use crate::check::remark::Remark;
use crate::check::trace::clock;
use crate::progress::{Cancelled, Watch};
use crate::region::Size;
use crate::results::PART_1_STEPS;

/// So many steps are watched in a search for any wrong one.
const SOME_STEPS: u64 = 30;

/// A loop for part 1 shows no more than this, and the step after it.
const MOST_STEPS: u64 = PART_1_STEPS - 2;

/// A program that takes so many more steps than both parts need has missed its end.
const STEPS_TOO_MANY: u64 = 10;

/// What is known of a program before it is watched.
#[derive(Clone)]
pub struct Brief {
    /// The rest is about the first of these.
    pub starts: Vec<Grid>,
    /// How many steps it took for what went wrong.
    pub steps: u64,
    /// The step at which the grid synchronizes.
    pub sync: Option<u64>,
    /// Whether only part 2 is in doubt, which may have its own loop and its own step.
    pub is_part_1_right: bool,
    pub failure: Option<Failure>,
}

/// What the next run is for.
#[derive(Clone, Copy)]
enum Stage {
    /// To find the places, on a grid in which nothing flashes at first.
    Find,
    /// To choose one of them.
    Choose,
    /// To show the lab so many steps.
    Experiment(u64),
    /// To see the smallest failure again, line by line.
    Tell,
    /// To see where it crashes or hangs.
    Stop,
}

#[derive(Clone)]
pub struct WatchedRuns {
    brief: Brief,
    stage: Stage,
    /// For the next run.
    grid: Grid,
    order: String,
    places: Vec<Place>,
    chosen: usize,
    holders: Value,
    lab: Lab,
    findings: Findings,
}

impl WatchedRuns {
    pub fn new(brief: Brief) -> Self {
        let grid = clock(Size::of(&brief.starts[0]));
        let mut watched = Self {
            brief,
            stage: Stage::Find,
            grid: grid.clone(),
            order: String::new(),
            places: Vec::new(),
            chosen: 0,
            holders: Value::Null,
            lab: Lab::default(),
            findings: Findings::default(),
        };
        watched.ask(Stage::Find, grid);
        watched
    }

    /// The grid for the next run.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The order for that run, as JSON.
    pub fn order(&self) -> &str {
        &self.order
    }

    pub fn runs(&self) -> usize {
        self.lab.runs()
    }

    /// Takes the reply to that order. The findings are empty if no step was found.
    pub fn record(
        &mut self,
        reply: &Reply,
        took: Duration,
        watch: &mut Watch<'_>,
    ) -> Result<ControlFlow<Findings>, Cancelled> {
        self.lab.spend(took);
        let next = match self.stage {
            Stage::Find => {
                self.places = reply.places.clone();
                self.holders = reply.holders.clone();
                (!self.places.is_empty()).then(|| (Stage::Choose, self.brief.starts[0].clone()))
            }
            Stage::Choose if reply.grids.len() != self.places.len() => None,
            Stage::Choose => {
                self.chosen = best(&self.grid, &reply.grids).unwrap_or(0);
                self.findings.stop = self.stop(reply);
                self.lab.record(self.grid.clone(), seen(&self.grid, &reply.grids[self.chosen]));
                self.experiment(watch)?
            }
            Stage::Experiment(steps) => {
                let wanted = Wanted { grid: self.grid.clone(), steps };
                self.lab.supply(wanted, seen(&self.grid, reply.visits()));
                self.experiment(watch)?
            }
            Stage::Tell => {
                self.tell(reply);
                self.last_run()
            }
            Stage::Stop => {
                self.findings.stop = self.stop(reply).or(self.overrun(reply));
                None
            }
        };
        let Some((stage, grid)) = next else { return Ok(Break(self.findings.clone())) };
        self.ask(stage, grid);
        Ok(Continue(()))
    }

    fn ask(&mut self, stage: Stage, grid: Grid) {
        let all = &self.places[..];
        let chosen = all.get(self.chosen..=self.chosen).unwrap_or_default();
        let follow = |places, steps, story| Task::Follow { places: keys(places), steps, story };
        // One step more shows whether a level above 9 stays.
        let task = match (stage, &self.findings.counterexample) {
            (Stage::Find, _) => Task::Find { last_loop: self.brief.is_part_1_right },
            (Stage::Choose, _) => follow(all, SOME_STEPS + 1, None),
            (Stage::Experiment(u64::MAX), _) => follow(chosen, SOME_STEPS + 1, None),
            (Stage::Experiment(steps), _) => follow(chosen, steps.min(MOST_STEPS) + 1, None),
            (Stage::Tell, Some(failure)) => {
                let step = failure.wrong.step;
                let cell = failure.wrong.cell_to_explain();
                follow(chosen, step + 1, Some(Story { step, cell, holders: &self.holders }))
            }
            (Stage::Tell | Stage::Stop, _) => follow(all, self.steps_to_the_end(), None),
        };
        let order = Order { levels: grid.levels(), width: grid.width(), task };
        self.order = serde_json::to_string(&order).expect("every key is a string");
        self.stage = stage;
        self.grid = grid;
    }

    fn steps_to_the_end(&self) -> u64 {
        PART_1_STEPS + self.brief.sync.unwrap_or(0) + STEPS_TOO_MANY
    }

    /// The run that the lab wants, or the one that follows its findings.
    fn experiment(&mut self, watch: &mut Watch<'_>) -> Result<Option<(Stage, Grid)>, Cancelled> {
        match investigate(&self.lab, &self.brief.starts, self.brief.steps) {
            Err(Wanted { grid, steps }) => Ok(Some((Stage::Experiment(steps), grid))),
            Ok(findings) => {
                self.findings = Findings { stop: self.findings.stop.take(), ..findings };
                self.findings.look_up(&self.lab, watch)?;
                let failure = self.findings.counterexample.as_ref();
                Ok(failure.map(|it| (Stage::Tell, it.grid.clone())).or(self.last_run()))
            }
        }
    }

    /// Only a failure that comes again has its `changes`, and only if they end at the wrong level.
    fn tell(&mut self, reply: &Reply) {
        let Some(failure) = &mut self.findings.counterexample else { return };
        let wrong = &failure.wrong;
        self.findings.is_unsteady =
            !seen(&self.grid, reply.visits()).0.contains(&(wrong.step, wrong.theirs.clone()));
        let (row, column) = wrong.cell_to_explain();
        let level_after = |step: u64| {
            *reply.visits().get(step as usize)?.as_ref()?.get(row * self.grid.width() + column)?
        };
        failure.changes = reply.changes.clone().filter(|changes| {
            let last =
                changes.last().map(|it| it.level).or(level_after(wrong.step.saturating_sub(1)));
            !self.findings.is_unsteady && last == level_after(wrong.step)
        });
    }

    /// A wrong step explains a part 2 that has no end, but not a crash.
    fn last_run(&self) -> Option<(Stage, Grid)> {
        let is_untold = match self.brief.failure.as_ref()? {
            Failure::Crash(_) => true,
            Failure::Timeout(_) | Failure::Flood => self.findings.counterexample.is_none(),
        };
        (is_untold && self.findings.stop.is_none())
            .then(|| (Stage::Stop, self.brief.starts[0].clone()))
    }

    /// Where it stopped, if that is how it failed when it was not watched.
    fn stop(&self, reply: &Reply) -> Option<Remark> {
        let stop = reply.stop.clone()?;
        let has_crashed = matches!(self.brief.failure.as_ref()?, Failure::Crash(_));
        let step = begun(reply.grids.get(reply.last_place)?);
        let is_at_sync = self.brief.sync.is_some_and(|sync| (sync..=sync + 1).contains(&step));
        (has_crashed == stop.error.is_some()).then_some(Remark::Stopped {
            step: (!is_at_sync).then_some(step),
            at: stop.at,
            error: stop.error,
        })
    }

    /// Whether its steps are right, and go on after all cells have flashed.
    fn overrun(&self, reply: &Reply) -> Option<Remark> {
        let visits = reply.grids.get(reply.last_place)?;
        let is_cut_short = reply.grids.iter().any(|it| it.len() as u64 > self.steps_to_the_end());
        let is_past = begun(visits) > self.brief.sync? + 1;
        let at = self.places.get(reply.last_place)?.at.clone();
        (self.findings.are_steps_right && is_cut_short && is_past).then_some(Remark::Overrun { at })
    }
}

fn keys(places: &[Place]) -> Vec<&Value> {
    places.iter().map(|place| &place.key).collect()
}
