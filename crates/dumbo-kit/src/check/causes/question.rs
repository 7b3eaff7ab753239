//! The right figures of a grid, from which a mistake in counting makes its wrong answer.

use crate::check::part::Part;

pub struct Question<'a> {
    pub part: Part,
    /// The flashes of 0 steps, of 1, and so on to 101 or more.
    pub totals: &'a [u64],
    /// The step at which the grid synchronizes, if that is known.
    pub step: Option<u64>,
    /// Whether this is the only answer to explain.
    pub is_alone: bool,
    /// Whether a person copied it.
    pub is_typed: bool,
}

impl Question<'_> {
    /// The total of so many steps, as an answer to part 1.
    pub fn total(&self, steps: u64) -> Option<u64> {
        self.totals.get(usize::try_from(steps).ok()?).copied().filter(|_| self.part == Part::One)
    }

    pub fn with_step(&self, answers: impl Fn(u64) -> Vec<Option<u64>>) -> Vec<Option<u64>> {
        self.step.map_or(vec![], answers)
    }

    pub fn right(&self) -> Option<u64> {
        if self.part == Part::One { self.total(100) } else { self.step }
    }

    pub fn example(&self) -> u64 {
        self.part.of_example()
    }
}
