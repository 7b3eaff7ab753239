//! The questions that can be asked of a grid's future.

use std::borrow::Cow;
use std::fmt;
use std::ops::ControlFlow;

use super::explorer::Explorer;
use super::loops::{Loops, level};
use super::meter::{Meter, Undecided};
use super::orbit::Orbit;
use super::report::Cycle;
use crate::count::Period;
use crate::engine::Run;
use crate::grid::Grid;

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
        Search::new(Cow::Borrowed(self))
    }

    /// The same as [`search`](Self::search), but the search owns the grid, and so can be kept.
    ///
    /// ```
    /// let mut search: dumbo::Search<'static> = "28/43".parse::<dumbo::Grid>()?.into_search();
    /// assert_eq!((search.grid().width(), search.flashes(100)), (2, Ok(41)));
    /// # Ok::<(), dumbo::ReadError>(())
    /// ```
    pub fn into_search(self) -> Search<'static> {
        Search::new(Cow::Owned(self))
    }

    /// The grid's whole future, as far as the default [limit](Search::max_steps) allows.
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
    grid: Cow<'a, Grid>,
    explorer: Held<'a>,
    max_steps: u64,
    meter: Meter<'a>,
}

impl<'a> Search<'a> {
    fn new(grid: Cow<'a, Grid>) -> Self {
        // About the same time for any size: a step has an overhead of some 1000 cells.
        let max_steps = ((1 << 40) / (grid.levels().len() as u64 + 1000)).max(1 << 16);
        let explorer = Held::Own(Box::new(Explorer::new(&grid)));
        Self { grid, explorer, max_steps, meter: Meter::default() }
    }

    /// The grid at step 0.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Borrows the search, to give it another limit or watcher for a while. What the borrower finds
    /// out is kept. It starts with the same limit, and no watcher.
    ///
    /// ```
    /// let mut search = dumbo::Generator::puzzle(1, 0).into_search();
    /// assert!(search.by_ref().with_max_steps(20).cycle().is_err());
    /// assert!(search.cycle().is_ok());
    /// ```
    pub fn by_ref(&mut self) -> Search<'_> {
        let grid = Cow::Borrowed(&*self.grid);
        let explorer = Held::Lent(self.explorer.get());
        Search { grid, explorer, max_steps: self.max_steps, meter: Meter::default() }
    }

    /// The most steps that it simulates in search of a repeat. The default falls as the grid grows.
    pub fn max_steps(&self) -> u64 {
        self.max_steps
    }

    /// Bounds the steps simulated in search of a repeat.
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
        if let Some(step) = self.explorer.get().synchronized() {
            return Part2::Step(step);
        }
        match self.orbit() {
            Ok(orbit) => {
                orbit.base.synchronized.map_or_else(|| Part2::Never(orbit.period()), Part2::Step)
            }
            Err(undecided) => Part2::Undecided(undecided),
        }
    }

    /// The grid's whole future.
    pub fn cycle(&mut self) -> Result<Cycle, Undecided> {
        let orbit = self.explorer.get().orbit(&self.grid, self.max_steps, &mut self.meter)?;
        orbit.describe(&self.grid, &mut self.meter)
    }

    fn orbit(&mut self) -> Result<&Orbit, Undecided> {
        self.explorer.get().orbit(&self.grid, self.max_steps, &mut self.meter)
    }

    fn reach(&mut self, goal: u64) -> Result<(&Run, Option<&Loops>), Undecided> {
        self.explorer.get().reach(goal, &self.grid, self.max_steps, &mut self.meter)
    }
}

/// The loops of the cells whose periods are `wanted`, in the cycle that a search has found. `None` if
/// they are too long to hold.
pub fn loops(
    search: &mut Search<'_>,
    cycle: &Cycle,
    wanted: impl Fn(u64) -> bool,
) -> Result<Option<Loops>, Undecided> {
    let Search { grid, explorer, max_steps, meter } = search;
    explorer.get().orbit(grid, *max_steps, meter)?.loops(cycle, wanted, meter)
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("max_steps", &self.max_steps).finish_non_exhaustive()
    }
}

/// A search's own explorer, or that of the search which it borrows.
enum Held<'a> {
    Own(Box<Explorer>),
    Lent(&'a mut Explorer),
}

impl Held<'_> {
    fn get(&mut self) -> &mut Explorer {
        match self {
            Self::Own(explorer) => explorer,
            Self::Lent(explorer) => explorer,
        }
    }
}
