//! The search for a grid's orbit, and the questions that it answers.

use std::fmt;
use std::ops::ControlFlow;

use super::guess::Guess;
use super::loops::{Loops, level};
use super::meter::{Meter, Undecided};
use super::orbit::{Form, Orbit};
use super::proof::prove;
use super::report::Cycle;
use crate::count::Period;
use crate::engine::Run;
use crate::grid::Grid;

/// Up to this step, stepping is cheaper than any search.
const ALWAYS_STEPPED: u64 = 1000;

/// The answer to part 2: the first step in which every cell flashes.
///
/// ```
/// use dumbo::{Grid, Part2};
///
/// match "09".parse::<Grid>()?.solve().part2 {
///     Part2::Never(period) => assert_eq!(period.to_string(), "9"),
///     other => panic!("{other:?}"),
/// }
/// # Ok::<(), dumbo::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part2 {
    /// The grid synchronizes at this step.
    Step(u64),
    /// It is proved never to: it enters a cycle of this period without such a step.
    Never(Period),
    /// The search ended without either.
    Undecided(Undecided),
}

impl Grid {
    /// Starts a search into the grid's future. It takes no step until it is asked something.
    pub fn search(&self) -> Search<'_> {
        let max_steps = ((1 << 36) / (self.levels().len() as u64 + 1000)).max(8192);
        Search { grid: self, run: Run::new(self), max_steps, meter: Meter::default(), orbit: None }
    }

    /// The grid's whole future, as far as the default limit of [`Grid::search`] allows.
    pub fn cycle(&self) -> Result<Cycle, Undecided> {
        self.search().cycle()
    }
}

/// Answers questions about any step of a grid, from [`Grid::search`]. Each answer goes on from the
/// work done for the last, and is exact or [`Undecided`].
///
/// ```
/// let grid: dumbo::Grid = "11111/19991/19191/19991/11111".parse()?;
/// let mut search = grid.search().with_max_steps(1_000_000);
/// assert_eq!(search.flashes(100)?, 259);
/// assert_eq!(search.flashes(10u64.pow(18))?, 2_500_000_000_000_000_009);
/// assert_eq!(search.grid_after(10u64.pow(18))?[(0, 0)], 4);
/// assert_eq!(search.cycle()?.transient(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a search does nothing until it is asked something"]
pub struct Search<'a> {
    grid: &'a Grid,
    run: Run,
    max_steps: u64,
    meter: Meter<'a>,
    orbit: Option<Orbit>,
}

impl<'a> Search<'a> {
    /// Bounds the steps simulated in search of a repeat. The default is `2^36 / (cells + 1000)`, and
    /// at least 8,192: 62 million for 10x10, and 68,650 for 1000x1000.
    pub fn with_max_steps(self, max_steps: u64) -> Self {
        Self { max_steps, ..self }
    }

    /// Calls `watcher` with the current step every few milliseconds of work (after each step of a
    /// huge grid). It may cancel the question at hand by returning `Break`.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let grid = dumbo::Generator::new(500, 500, 1)?.grid(0);
    /// let mut search = grid.search().on_progress(|_step| ControlFlow::Break(()));
    /// assert!(search.cycle().unwrap_err().cancelled);
    /// # Ok::<(), dumbo::GridError>(())
    /// ```
    pub fn on_progress(mut self, watcher: impl FnMut(u64) -> ControlFlow<()> + Send + 'a) -> Self {
        self.meter.watcher = Some(Box::new(watcher));
        self
    }

    /// The flashes of the first `steps` steps. A far step is reached by a jump, at about the cost of
    /// [`cycle`](Self::cycle). The first 1,000 are simulated whatever the limit.
    pub fn flashes(&mut self, steps: u64) -> Result<u128, Undecided> {
        Ok(match self.reach(steps)? {
            (base, Some(loops)) => base.flashes + loops.flashes_in(steps - base.step),
            (run, None) => run.flashes,
        })
    }

    /// The grid after `steps` steps, found as for [`flashes`](Self::flashes).
    pub fn grid_after(&mut self, steps: u64) -> Result<Grid, Undecided> {
        Ok(match self.reach(steps)? {
            (base, Some(loops)) => Grid::new(
                base.shape,
                loops.map(|levels| level(levels, steps - base.step)).collect(),
            ),
            (run, None) => run.grid(),
        })
    }

    /// Whether and when the grid synchronizes.
    pub fn part2(&mut self) -> Part2 {
        if let Some(step) = self.run.synchronized {
            return Part2::Step(step);
        }
        match self.orbit() {
            Ok((orbit, _)) => {
                orbit.base.synchronized.map_or_else(|| Part2::Never(orbit.period()), Part2::Step)
            }
            Err(undecided) => Part2::Undecided(undecided),
        }
    }

    /// The grid's whole future.
    pub fn cycle(&mut self) -> Result<Cycle, Undecided> {
        let grid = self.grid;
        let (orbit, meter) = self.orbit()?;
        orbit.describe(grid, meter)
    }

    fn orbit(&mut self) -> Result<(&Orbit, &mut Meter<'a>), Undecided> {
        self.explore(u64::MAX)?;
        let orbit =
            self.orbit.as_ref().ok_or(Undecided { steps: self.run.step, cancelled: false })?;
        Ok((orbit, &mut self.meter))
    }

    /// Returns a run at step `goal`, or an earlier one with the loops that it follows.
    fn reach(&mut self, goal: u64) -> Result<(&Run, Option<&Loops>), Undecided> {
        if self.run.step > goal {
            self.run = Run::new(self.grid);
        }
        if goal > ALWAYS_STEPPED {
            self.explore(goal)?;
        }
        match self.orbit.as_ref().filter(|orbit| orbit.base.step <= goal && self.run.step < goal) {
            Some(Orbit { base, form: Form::Loops(loops), .. }) => return Ok((base, Some(loops))),
            Some(&Orbit { ref base, form: Form::Repeat { period, flashes }, .. }) => {
                let turns = (goal - base.step) / u64::from(period);
                self.run = base.clone();
                self.run.step += turns * u64::from(period);
                self.run.flashes += u128::from(turns) * flashes;
            }
            None => {}
        }
        self.meter.run_to(&mut self.run, goal)?;
        Ok((&self.run, None))
    }

    /// Steps until the orbit is known or step `goal` is reached, in windows that double in length.
    fn explore(&mut self, goal: u64) -> Result<(), Undecided> {
        let unwatched =
            self.orbit.is_none() && self.run.synchronized.is_none() && self.run.step < goal;
        if unwatched && goal > self.max_steps && self.run.step > self.max_steps / 4 {
            // Earlier questions have used up too much of the limit to leave room for a whole window.
            self.run = Run::new(self.grid);
        }
        let mut earlier = None;
        while self.orbit.is_none() && self.run.step < goal {
            if self.run.synchronized.is_some() {
                // All cells are level now, and flash together for ever.
                let period = u32::from(self.run.shape.rule.threshold) + 1;
                let form = Form::Repeat { period, flashes: self.run.shape.cells() as u128 };
                self.orbit = Some(Orbit { base: self.run.clone(), form, earlier: None });
            } else if self.run.step >= self.max_steps {
                return Err(Undecided { steps: self.run.step, cancelled: false });
            } else {
                let base = self.run.clone();
                match self.window(&base, Window::after(&base, goal, self.max_steps))? {
                    Some(form) => self.orbit = Some(Orbit { base, form, earlier: earlier.take() }),
                    None => earlier = Some(base),
                }
            }
        }
        Ok(())
    }

    /// Steps through one window, comparing each grid with its first (Brent's method).
    fn window(
        &mut self,
        base: &Run,
        Window { end, guess_until }: Window,
    ) -> Result<Option<Form>, Undecided> {
        let mut guess = (guess_until > base.step).then(|| Guess::new(base));
        while self.run.step < end {
            let stop = if guess.is_some() { self.run.step + 1 } else { end };
            self.meter.advance(&mut self.run, stop, Some(base))?;
            if self.run.synchronized.is_some() {
                break;
            }
            if self.run.same_levels(base) {
                let (period, flashes) =
                    ((self.run.step - base.step) as u32, self.run.flashes - base.flashes);
                return Ok(Some(Form::Repeat { period, flashes }));
            }
            guess.take_if(|guess| !guess.observe(&self.run));
            if let Some(guess) = guess.take_if(|_| self.run.step == guess_until)
                && let Some(loops) = self.proved(guess, base)?
            {
                return Ok(Some(Form::Loops(loops)));
            }
        }
        Ok(None)
    }

    fn proved(&mut self, guess: Guess<'_>, base: &Run) -> Result<Option<Loops>, Undecided> {
        let (common, step) = (guess.common as u64, self.run.step);
        let Some(loops) = guess.finish() else { return Ok(None) };
        // A proof may cost more the longer the search has run, but never without bound.
        let mut budget = (step.clamp(1 << 12, 1 << 18) << 14) + 1000 * base.shape.cells() as u64;
        let mut outcome = Ok(());
        let proved = prove(&base.grid(), &loops, common, &mut |work| {
            budget = budget.saturating_sub(work);
            outcome = outcome.and_then(|()| self.meter.spend(work, step));
            budget > 0 && outcome.is_ok()
        });
        outcome.map(|()| proved.then_some(loops))
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("max_steps", &self.max_steps).finish_non_exhaustive()
    }
}

/// A stretch of steps, and the part of it in which loops are guessed.
struct Window {
    end: u64,
    guess_until: u64,
}

impl Window {
    fn after(run: &Run, goal: u64, max_steps: u64) -> Self {
        let start = run.step;
        let end = (start + 1).max(16).next_power_of_two().min(start + (1 << 30));
        // A stub of a last window would find nothing, so it joins the one before.
        let is_last = max_steps < end + (end - start);
        let end = if is_last { max_steps } else { end }.min(goal);
        // Random grids settle within some 500 steps. A tiny one is stepped so much faster than it
        // is watched that a whole repeat gets longer to show itself.
        let (first, share) = if run.shape.cells() <= 144 { (2048, 8) } else { (512, 1) };
        let watched = match end - start {
            _ if goal <= max_steps && goal / 4 <= end => 0,
            steps if is_last && steps >= 32 => steps,
            steps if start >= first && steps / share >= 32 => steps / share,
            _ => 0,
        };
        Self { end, guess_until: start + watched.min(1 << 16) }
    }
}
