//! How a program prints its grids, learned by experiment.

mod numbering;

use dumbo::Grid;
pub use numbering::clock;
use numbering::{Numbering, is_mid_step, step_ends};

use super::change::keeps_high;
use super::printed::{Layout, Printed};
use crate::check::comparison::{Comparison, Method};
use crate::check::seen::Seen;
use crate::progress::{Cancelled, Watch};
use crate::region::Size;

/// No more of an output is read.
const MOST_BYTES: usize = 1 << 20;

/// The grids that one run printed, up to the first that is damaged.
#[derive(Clone)]
pub struct Printout {
    pub start: Grid,
    text: String,
    grids: Vec<Printed>,
}

impl Printout {
    pub fn new(start: &Grid, text: &str, watch: &mut Watch<'_>) -> Result<Self, Cancelled> {
        let end = text.bytes().take(MOST_BYTES).rposition(|byte| byte == b'\n');
        let text = if text.len() <= MOST_BYTES { text } else { &text[..end.unwrap_or(0)] };
        let (grids, _) = Layout { size: Size::of(start), by_numbers: false }.read(text, watch)?;
        Ok(Self { start: start.clone(), text: text.into(), grids })
    }

    pub fn is_empty(&self) -> bool {
        self.grids.is_empty()
    }

    /// How many lines hold the first so many grids.
    pub fn lines(&self, grids: usize) -> usize {
        self.grids.get(grids).map_or_else(|| self.text.lines().count(), |next| next.line)
    }
}

/// How a program prints its grids.
#[derive(Clone, Copy)]
pub struct Habit {
    /// So many come first, and are the same for every input: those of a self-test.
    pub skipped: usize,
    numbering: Numbering,
    /// Whether it prints within a step too.
    has_waves: bool,
    /// Whether even the last grid of a step comes before the reset, and so shows a flash as 10 or more.
    is_before_reset: bool,
}

impl Habit {
    /// From a run on a clock, and one on a full grid. `None` if the steps of its grids are uncertain.
    pub fn learn(clock: &Printout, full: &Printout, watch: &mut Watch<'_>) -> Option<Self> {
        let pairs = clock.grids.iter().zip(&full.grids);
        let skipped = pairs.take_while(|(one, other)| one.levels == other.levels).count();
        let on_clock = &clock.grids[skipped..];
        let on_full = &full.grids[skipped..];
        let numbering = Numbering::by_clock((&clock.start, on_clock), (&full.start, on_full))
            .or_else(|| on_clock.first().and_then(|_| by_trace(full, watch)))?;
        let ends = Vec::from_iter(step_ends(on_full));
        let has_waves =
            on_full.windows(2).any(|two| is_mid_step(&two[0], &two[1]) && two[0].has_high());
        let may_be_early =
            has_waves || ends.iter().all(|grid| !grid.has_high() || grid.is_unreset());
        let is_early = may_be_early
            && ends.iter().any(|it| it.has_high())
            && !keeps_high(ends.iter().copied());
        // Just after the tick no level is above 10, and no flash has happened.
        let lacks_only_the_reset =
            !has_waves && ends.iter().flat_map(|it| &it.levels).any(|&level| level > 10);
        (!is_early || lacks_only_the_reset).then_some(Self {
            skipped,
            numbering,
            has_waves,
            is_before_reset: is_early,
        })
    }

    /// The grids of a run whose steps are certain.
    pub fn read(&self, run: &Printout) -> Seen {
        let grids = run.grids.get(self.skipped..).unwrap_or_default();
        let levels = |grid: &Printed| {
            if self.is_before_reset { grid.settled() } else { grid.levels.clone() }
        };
        let mut steps = self.numbering.steps(&run.start, grids);
        // The run may have been ended within a step.
        steps.pop_if(|(_, last)| self.has_waves && last.has_high());
        Seen(steps.into_iter().map(|(step, grid)| (step, levels(grid))).collect())
    }
}

/// The clock tells nothing if the tick is wrong, or if only every tenth step is printed. Headings may
/// still show a wrong grid, as in a pasted trace.
fn by_trace(full: &Printout, watch: &mut Watch<'_>) -> Option<Numbering> {
    let trace = Comparison::find(&full.start, full.text.as_bytes(), watch).ok()?;
    let Method::Headings(offset) = trace.method else { return None };
    // Under `Step 1`, a grid that looks like step 2 has had two ticks.
    let counts_from_1 = full.grids.first()?.heading == Some(1);
    let offset = if counts_from_1 { offset.min(0) } else { offset };
    trace.wrong.filter(|wrong| !wrong.is_resized()).map(|_| Numbering::Headings(offset))
}
