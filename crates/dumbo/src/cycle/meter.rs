//! The one way in which long work reports progress and is cancelled.

use std::fmt;
use std::ops::ControlFlow;

use crate::engine::Run;

/// A search ended before it had an answer: it reached its limit, or was cancelled.
///
/// ```
/// let grid = dumbo::Generator::new(40, 40, 1)?.grid(0);
/// let undecided = grid.search().with_max_steps(20).cycle().unwrap_err();
/// assert_eq!((undecided.steps, undecided.cancelled), (20, false));
/// # Ok::<(), dumbo::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Undecided {
    /// The step that the search had reached.
    pub steps: u64,
    /// Whether the function given to [`Search::on_progress`](crate::Search::on_progress) stopped it.
    pub cancelled: bool,
}

impl fmt::Display for Undecided {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = if self.cancelled { "cancelled" } else { "undecided" };
        write!(f, "{word} after {} steps", self.steps)
    }
}

impl std::error::Error for Undecided {}

pub(super) type Watcher<'a> = Box<dyn FnMut(u64) -> ControlFlow<()> + Send + 'a>;

/// Counts work, in cells stepped or checked, and calls the watcher every few milliseconds of it.
#[derive(Default)]
pub(super) struct Meter<'a> {
    pub watcher: Option<Watcher<'a>>,
    work: u64,
}

impl Meter<'_> {
    const WORK_PER_CALL: u64 = 1 << 22;

    /// Records work that was done at step `steps`.
    pub fn spend(&mut self, work: u64, steps: u64) -> Result<(), Undecided> {
        let Some(watcher) = &mut self.watcher else { return Ok(()) };
        self.work += work;
        if self.work >= Self::WORK_PER_CALL {
            self.work = 0;
            if watcher(steps).is_break() {
                return Err(Undecided { steps, cancelled: true });
            }
        }
        Ok(())
    }

    /// [`Run::advance`], on the meter.
    pub fn advance(
        &mut self,
        run: &mut Run,
        end: u64,
        mark: Option<&Run>,
    ) -> Result<(), Undecided> {
        let start = run.step;
        run.advance(end, mark);
        // Even the smallest grid fills a few vectors.
        self.spend((run.step - start) * (run.shape.cells() as u64 + 100), run.step)
    }

    /// Steps all the way to step `end`.
    pub fn run_to(&mut self, run: &mut Run, end: u64) -> Result<(), Undecided> {
        while run.step < end {
            self.advance(run, end, None)?;
        }
        Ok(())
    }
}
