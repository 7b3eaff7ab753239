//! A program's grids from one start, however they were come by.

use dumbo::Grid;

use super::causes::Rules;
use super::grids::{after, is_uniform};
use super::wrong::Wrong;

/// So many grids from the first wrong one on tell one rule from those like it.
const MOST_WRONG_GRIDS: usize = 30;

/// Each grid as its step and its levels, row by row. The steps are certain, and rise. Step 0 is the start.
#[derive(Clone, Default)]
pub struct Seen(pub Vec<(u64, Vec<u8>)>);

/// Those grids, held against the right ones.
#[derive(Clone)]
pub struct Sighting {
    pub start: Grid,
    seen: Seen,
    /// The steps before the first wrong one.
    pub right_steps: Vec<u64>,
    pub wrong: Option<Wrong>,
}

impl Sighting {
    pub fn new(start: Grid, mut seen: Seen) -> Self {
        let mut right_steps = Vec::new();
        let mut wrong = None;
        let mut right = start.steps();
        for (step, levels) in &seen.0 {
            while right.step() < *step {
                right.next();
            }
            if right.grid().levels() != levels {
                let soon = after(&start, Wrong::soon_after(*step));
                wrong = Some(Wrong {
                    before: step.checked_sub(1).map(|step| after(&start, step)),
                    is_spoiler: *step > 0 && is_uniform(soon.levels()),
                    ..Wrong::new(*step, levels.clone(), right.grid())
                });
                break;
            }
            right_steps.push(*step);
        }
        seen.0.truncate(right_steps.len() + MOST_WRONG_GRIDS);
        Self { start, seen, right_steps, wrong }
    }

    /// Whether these rules give every grid.
    pub fn follows(&self, rules: Rules) -> bool {
        let steps = Vec::from_iter(self.seen.0.iter().map(|(step, _)| *step));
        steps.is_empty()
            || rules.gives(&self.start, &steps, |at, state| state.levels == self.seen.0[at].1)
    }
}
