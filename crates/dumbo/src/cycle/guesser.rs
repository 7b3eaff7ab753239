//! When a search records, when it tries a proof, and what both may cost.

use std::ops::RangeInclusive;

use super::budget::{Budget, Failure, require};
use super::guess::Guess;
use super::meter::{Meter, Undecided, step_work};
use super::orbit::Form;
use super::proof::{balance, ground};
use super::recording::{CHUNK, Recording};
use crate::engine::Run;

/// Random grids have mostly settled by this step.
const FIRST_STEP: u64 = 256;

/// Grids of up to this many cells are stepped far faster than they are recorded, so they get until
/// `FIRST_TINY_STEP` to repeat as a whole.
const TINY: usize = 144;
const FIRST_TINY_STEP: u64 = 2048;

/// From this step on, a grid that still changes is recorded only now and then.
const LATE_STEP: u64 = 2048;

/// A usual proof takes as long as this many steps.
const PROOF_STEPS: u64 = 1000;

/// Where stepping alone gets to the goal, guesses may add one part in so many to its work.
const JUMP_SHARE: u64 = 6;

/// The work that one proof may take. A guess that balances is nearly always right, so it is worth several
/// times the stepping so far, and about half a second at least.
fn work_for_a_proof(run: &Run) -> u64 {
    let step = step_work(run.shape);
    run.step.saturating_mul(8 * step).max(1 << 32).saturating_add(4 * PROOF_STEPS * step)
}

/// The bytes for each table. Grids that settle later have more classes and longer loops.
/// 4096x4096 gets 32 MiB at first, and 128 MiB from step 8,192.
fn bytes_for_a_table(run: &Run) -> usize {
    (run.shape.cells() * (run.step / 1024).clamp(2, 8) as usize).max(12 << 20)
}

/// Whether a grid has changed for so long that the recording, which costs as much as stepping or more,
/// is lost. Even in a settled grid classes split for a while, and the longer the later it settles.
/// So 256 restless steps are too many at step 2,048, but at step 16,384 only 1,152 are.
fn is_still_changing(run: &Run, recording: &Recording) -> bool {
    run.step >= LATE_STEP && recording.restless >= 128 + run.step / 16
}

/// Where the transient lies, if the guess is true. A grid with a flash off its beat is not yet in the
/// cycle. After the last such, a cell's level is right from its next flash on.
fn transient_bounds(run: &Run, recording: &Recording, guess: &Guess) -> RangeInclusive<u64> {
    let on_beat_from = run.step - guess.held + 1;
    let earliest = if guess.held < recording.steps { on_beat_from } else { 0 };
    let all_have_flashed = on_beat_from + u64::from(run.shape.rule.threshold);
    earliest..=all_have_flashed.min(run.step)
}

pub(super) struct Guesser {
    recording: Option<Recording>,
    /// The step at which a recording starts or, if there is one, is next looked at.
    due: u64,
    /// The search ends at this step. Chunks are laid out so that one ends there too.
    last: u64,
    /// The work that is left in all, and that which was lost on wrong guesses.
    work: u64,
    lost: u64,
}

impl Guesser {
    pub fn new(run: &Run, goal: u64, max_steps: u64) -> Self {
        let steps = if goal <= max_steps { (goal - run.step) / JUMP_SHARE } else { u64::MAX };
        let work = steps.saturating_mul(step_work(run.shape));
        let mut guesser =
            Self { recording: None, due: 0, last: goal.min(max_steps), work, lost: 0 };
        let first = if run.shape.cells() <= TINY { FIRST_TINY_STEP } else { FIRST_STEP };
        guesser.pause(run, first.saturating_sub(run.step));
        guesser
    }

    /// The next step that [`observe`](Self::observe) must see.
    pub fn next_step(&self, run: &Run) -> u64 {
        if self.recording.is_some() { run.step + 1 } else { self.due }
    }

    /// Drops the recording. The next starts after some steps, or half of those that are left.
    fn pause(&mut self, run: &Run, steps: u64) {
        let left = self.last.saturating_sub(run.step);
        let recorded =
            (left - steps.min(left / 2)).div_ceil(CHUNK).min(left.saturating_sub(1) / CHUNK);
        let can_pay = self.work / step_work(run.shape) >= PROOF_STEPS;
        self.due = if can_pay && recorded > 0 { self.last - recorded * CHUNK } else { u64::MAX };
        self.recording = None;
    }

    /// Takes in a step. Returns the loops that the grid follows from there on, once they are proved.
    pub fn observe(&mut self, run: &Run, meter: &mut Meter<'_>) -> Result<Option<Form>, Undecided> {
        let stepped = run.step.saturating_mul(step_work(run.shape));
        let work = self.work.min(work_for_a_proof(run));
        let mut budget = Budget { meter, work, bytes: bytes_for_a_table(run) };
        let outcome = self.follow(run, stepped, &mut budget);
        self.work -= work - budget.work;
        match outcome {
            Ok(form) => Ok(form),
            Err(Failure::Cancelled(cancelled)) => Err(cancelled),
            Err(Failure::Unproved) => {
                self.pause(
                    run,
                    (run.step / 4).max(2 * (work - budget.work) / step_work(run.shape)),
                );
                Ok(None)
            }
        }
    }

    /// Fails if the recording is of no more use.
    fn follow(
        &mut self,
        run: &Run,
        stepped: u64,
        budget: &mut Budget<'_, '_>,
    ) -> Result<Option<Form>, Failure> {
        let Some(recording) = &mut self.recording else {
            self.recording = (run.step == self.due).then(Recording::new);
            return Ok(None);
        };
        if !recording.record(run, budget)? {
            return Ok(None);
        }
        let is_last = run.step == self.last;
        require(is_last || !is_still_changing(run, recording))?;
        if !is_last && (recording.restless > 0 || run.step < self.due || self.lost > stepped / 2) {
            return Ok(None);
        }
        // Looks grow rarer as the recording grows, so that all together cost a few times the last.
        self.due = run.step + recording.steps / 8;
        let quiet = (recording.steps / 4).max(16) as usize;
        let before = budget.work;
        if let Some(guess) = Guess::new(recording, run, quiet, budget)? {
            let transient = transient_bounds(run, recording, &guess);
            match balance(&run.grid(), guess, budget) {
                Ok(balanced) => {
                    self.recording = None;
                    return Ok(Some(Form::Loops { loops: ground(balanced, budget)?, transient }));
                }
                Err(Failure::Unproved) => {}
                Err(cancelled) => return Err(cancelled),
            }
        }
        self.lost += before - budget.work;
        Ok(None)
    }
}
