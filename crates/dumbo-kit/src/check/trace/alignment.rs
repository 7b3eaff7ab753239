//! Tells which step each printed grid shows, as far as the grids are right.

use dumbo::{Grid, Steps};

use super::printed::Printed;
use crate::check::comparison::Method;
use crate::check::grids::is_uniform;
use crate::progress::{Cancelled, Progress, Watch};

/// How many steps ahead a grid without a heading is looked for.
const LOOK_AHEAD: u64 = 1000;

/// The right grids that are kept have at most this many cells in all, and this many steps.
const MAX_CELLS: u64 = 1 << 27;
const MAX_STEP: u64 = 100_000;

/// A grid this soon after a heading may belong to it.
const UNDER_HEADING: usize = 3;

/// The trace as one method reads it, up to the first grid that fits no step.
pub struct Alignment {
    pub method: Method,
    pub steps: Vec<u64>,
    /// The index of the grid for each of those steps.
    indexes: Vec<usize>,
    pub skipped: usize,
    pub stop: Option<Stop>,
}

/// The first printed grid that fits no step.
#[derive(Clone, Copy)]
pub struct Stop {
    pub index: usize,
    /// The step that its heading names.
    pub named: Option<u64>,
}

/// A printed grid, and the step that it is taken to show.
#[derive(Clone, Copy)]
pub struct Shown {
    pub index: usize,
    pub step: u64,
}

impl Alignment {
    pub fn is_complete(&self) -> bool {
        self.stop.is_none()
    }

    /// The right grids.
    pub fn shown(&self) -> Vec<Shown> {
        self.indexes.iter().zip(&self.steps).map(|(&index, &step)| Shown { index, step }).collect()
    }
}

/// The right grids, kept as they are needed.
pub struct RightGrids {
    steps: Steps,
    grids: Vec<Grid>,
    pub last_step: u64,
}

impl RightGrids {
    fn new(start: &Grid) -> Self {
        let last_step = (MAX_CELLS / start.levels().len() as u64).clamp(1, MAX_STEP);
        Self { steps: start.steps(), grids: vec![start.clone()], last_step }
    }

    pub fn at(&mut self, step: u64, watch: &mut Watch<'_>) -> Result<Option<&Grid>, Cancelled> {
        while (self.grids.len() as u64..=self.last_step).contains(&step) {
            Progress::Step(self.steps.step()).tell(watch)?;
            self.steps.next();
            self.grids.push(self.steps.grid());
        }
        Ok(usize::try_from(step).ok().and_then(|step| self.grids.get(step)))
    }
}

pub struct Aligner<'a, 'w> {
    pub printed: &'a [Printed],
    /// The levels of each printed grid after the reset.
    pub levels: Vec<Vec<u8>>,
    pub right: RightGrids,
    pub watch: &'a mut Watch<'w>,
}

impl<'a, 'w> Aligner<'a, 'w> {
    pub fn new(start: &Grid, printed: &'a [Printed], watch: &'a mut Watch<'w>) -> Self {
        Self {
            printed,
            levels: printed.iter().map(Printed::settled).collect(),
            right: RightGrids::new(start),
            watch,
        }
    }

    pub fn align(&mut self, method: Method) -> Result<Alignment, Cancelled> {
        let mut steps = Vec::new();
        let mut indexes = Vec::new();
        let mut skipped = 0;
        let mut index = 0;
        while let Some(grid) = self.printed.get(index) {
            Progress::Busy.tell(self.watch)?;
            let named = match (method, grid.heading) {
                (Method::Headings(offset), Some(step)) => Some(step.saturating_add_signed(offset)),
                _ => None,
            };
            let found = match named {
                Some(step) => self.first_match([Shown { index, step }])?,
                None => self.look_up(index, &steps)?,
            };
            if let Some(Shown { step, .. }) = found {
                steps.push(step);
                indexes.push(index);
                index += 1;
                continue;
            }
            let count = match self.is_extra(index, method, named)? {
                true => 1,
                false => {
                    self.mid_step_grids(index, named, steps.last().map_or(1, |last| last + 1))?
                }
            };
            if count == 0 {
                let stop = Some(Stop { index, named });
                return Ok(Alignment { method, steps, indexes, skipped, stop });
            }
            skipped += count;
            index += count;
        }
        Ok(Alignment { method, steps, indexes, skipped, stop: None })
    }

    /// The first of these guesses in which the grid is the right one for the step.
    fn first_match(
        &mut self,
        guesses: impl IntoIterator<Item = Shown>,
    ) -> Result<Option<Shown>, Cancelled> {
        for guess in guesses {
            let right = self.right.at(guess.step, self.watch)?;
            if right.is_some_and(|grid| grid.levels() == self.levels[guess.index]) {
                return Ok(Some(guess));
            }
        }
        Ok(None)
    }

    /// The step that a grid shows: the expected one, a later one, or one in a fresh run.
    fn look_up(&mut self, index: usize, steps: &[u64]) -> Result<Option<Shown>, Cancelled> {
        let last = steps.last().copied().unwrap_or(0);
        // A grid of one level recurs for ever, and wrong rules reach it too.
        let may_jump = !is_uniform(&self.levels[index]);
        let ahead = if may_jump { LOOK_AHEAD } else { 1 };
        let later = next_in_rhythm(steps).into_iter().chain(last..=last + ahead);
        let afresh = (0..last.min(LOOK_AHEAD)).filter(|_| may_jump);
        self.first_match(later.chain(afresh).map(|step| Shown { index, step }))
    }

    /// Under one heading there may be more than the grid: its tick, or a map of its flashes.
    fn is_extra(
        &mut self,
        index: usize,
        method: Method,
        named: Option<u64>,
    ) -> Result<bool, Cancelled> {
        let printed = self.printed;
        let Some(step) = named else {
            let mut just_before = printed[..index].iter().rev().take(UNDER_HEADING);
            return Ok(method != Method::Content && just_before.any(|grid| grid.heading.is_some()));
        };
        let unheaded = (index + 1..printed.len()).take_while(|&at| printed[at].heading.is_none());
        Ok(self.first_match(unheaded.map(|index| Shown { index, step }))?.is_some())
    }

    /// How many grids from this one on are only on the way to a step: the named one, or else `next`.
    fn mid_step_grids(
        &mut self,
        index: usize,
        named: Option<u64>,
        next: u64,
    ) -> Result<usize, Cancelled> {
        let printed = self.printed;
        let after = self.printed.get(index + 1);
        // `Step 3` heads the next grid too, or this is the grid of zeros that ends the output.
        let is_spare = match named {
            Some(_) => after.is_some_and(|after| after.heading == printed[index].heading),
            None => after.is_none() && is_uniform(&printed[index].levels),
        };
        if is_spare {
            return Ok(1);
        }
        // Grids from the middle of a step, if its right end follows.
        let ends = (index..printed.len() - 1)
            .take_while(|&at| printed[at].has_high())
            .map(|at| Shown { index: at + 1, step: named.unwrap_or(next) });
        Ok(self.first_match(ends)?.map_or(0, |end| end.index - index))
    }
}

/// The step that follows these if the last gap is kept: 30, after 10 and 20.
pub fn next_in_rhythm(steps: &[u64]) -> Option<u64> {
    let &[earlier, last] = steps.last_chunk()?;
    (last > earlier).then(|| last + (last - earlier))
}
