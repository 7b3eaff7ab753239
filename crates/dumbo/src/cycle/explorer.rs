//! Steps a grid until its orbit is known.

use super::guesser::Guesser;
use super::loops::Loops;
use super::meter::{Meter, Undecided};
use super::orbit::{Form, Orbit};
use crate::engine::Run;
use crate::grid::Grid;

/// Up to this step, stepping is cheaper than any search.
const ALWAYS_STEPPED: u64 = 1000;

const FIRST_WINDOW: u64 = 16;

/// So that the period of a whole repeat fits in 32 bits.
const LONGEST_WINDOW: u64 = 1 << 30;

/// All that a search has found out about its grid.
pub(super) struct Explorer {
    run: Run,
    orbit: Option<Orbit>,
    /// The highest limit that was reached without an orbit.
    exhausted: Option<u64>,
}

impl Explorer {
    pub fn new(grid: &Grid) -> Self {
        Self { run: Run::new(grid), orbit: None, exhausted: None }
    }

    pub fn synchronized(&self) -> Option<u64> {
        self.run.synchronized
    }

    pub fn orbit(
        &mut self,
        grid: &Grid,
        max_steps: u64,
        meter: &mut Meter<'_>,
    ) -> Result<&Orbit, Undecided> {
        self.explore(u64::MAX, grid, max_steps, meter)?;
        self.orbit.as_ref().ok_or(Undecided::at(self.run.step))
    }

    /// Returns a run at step `goal`, or an earlier one with the loops that it follows.
    pub fn reach(
        &mut self,
        goal: u64,
        grid: &Grid,
        max_steps: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(&Run, Option<&Loops>), Undecided> {
        if self.run.step > goal {
            self.run = Run::new(grid);
        }
        if goal > ALWAYS_STEPPED {
            self.explore(goal, grid, max_steps, meter)?;
        }
        match self.orbit.as_ref().filter(|orbit| orbit.base.step <= goal && self.run.step < goal) {
            Some(Orbit { base, form: Form::Loops { loops, .. }, .. }) => {
                return Ok((base, Some(loops)));
            }
            Some(&Orbit { ref base, form: Form::Repeat { period, flashes }, .. }) => {
                let turns = (goal - base.step) / u64::from(period);
                self.run = base.clone();
                self.run.step += turns * u64::from(period);
                self.run.flashes += u128::from(turns) * flashes;
            }
            None => {}
        }
        meter.run_to(&mut self.run, goal)?;
        Ok((&self.run, None))
    }

    /// Steps until the orbit is known or step `goal` is reached, in windows that double in length.
    fn explore(
        &mut self,
        goal: u64,
        grid: &Grid,
        max_steps: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), Undecided> {
        let is_open =
            self.orbit.is_none() && self.run.synchronized.is_none() && self.run.step < goal;
        if is_open && goal > max_steps {
            if self.exhausted >= Some(max_steps) {
                return Err(Undecided::at(max_steps));
            }
            if self.run.step > max_steps / 4 {
                // Earlier questions have used up too much of the limit to leave room for a window.
                self.run = Run::new(grid);
            }
        }
        if self.orbit.is_some() || self.run.step >= goal {
            return Ok(());
        }
        let mut guesser = Guesser::new(&self.run, goal, max_steps);
        let mut marks = Vec::new();
        while self.run.step < goal {
            let form = if self.run.synchronized.is_some() {
                // All cells are level now, and flash together for ever.
                let period = u32::from(self.run.shape.rule.threshold) + 1;
                Some(Form::Repeat { period, flashes: self.run.shape.cells() as u128 })
            } else if self.run.step >= max_steps {
                self.exhausted = Some(max_steps);
                return Err(Undecided::at(self.run.step));
            } else {
                marks.drain(..marks.len().saturating_sub(1));
                let mark = self.run.clone();
                let end = window_end(mark.step, max_steps).min(goal);
                let form = self.window(&mark, end, &mut guesser, meter)?;
                marks.push(mark);
                form
            };
            if let Some(form) = form {
                self.orbit = Some(Orbit { base: self.run.clone(), form, marks });
                break;
            }
        }
        Ok(())
    }

    /// Steps to the end of a window, comparing each grid with its first (Brent's method).
    fn window(
        &mut self,
        mark: &Run,
        end: u64,
        guesser: &mut Guesser,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Form>, Undecided> {
        while self.run.step < end {
            let stop = guesser.next_step(&self.run).min(end);
            meter.advance(&mut self.run, stop, Some(mark))?;
            if self.run.synchronized.is_some() {
                break;
            }
            if self.run.same_levels(mark) {
                let period = (self.run.step - mark.step) as u32;
                let flashes = self.run.flashes - mark.flashes;
                return Ok(Some(Form::Repeat { period, flashes }));
            }
            if let Some(form) = guesser.observe(&self.run, meter)? {
                // Loops are taken to mean "never synchronizes". In a cycle that does, all cells are
                // level at every step, and a level grid would have flashed as a whole by step 10.
                debug_assert!(self.run.step >= 10);
                debug_assert!(matches!(&form, Form::Loops { loops, .. } if loops.table.len() > 1));
                return Ok(Some(form));
            }
        }
        Ok(None)
    }
}

fn window_end(start: u64, max_steps: u64) -> u64 {
    let end = (start + 1).max(FIRST_WINDOW).next_power_of_two().min(start + LONGEST_WINDOW);
    // A stub of a last window would find nothing, so it joins the one before.
    if max_steps < end + (end - start) { max_steps } else { end }
}
