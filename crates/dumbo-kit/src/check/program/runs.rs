//! The runs for answers that were made, taken together.

use super::attempt::Attempt;
use super::locate::locate;
use super::trial_grids;
use crate::check::output::Intake;

/// The first is on the user's grid, or on one like a real input.
#[derive(Clone, Copy)]
pub struct Runs<'a>(pub &'a [Attempt]);

impl<'a> Runs<'a> {
    pub fn count(self, test: fn(&Attempt) -> bool) -> usize {
        self.0.iter().filter(|run| test(run)).count()
    }

    pub fn intake(self) -> Intake {
        self.0.iter().map(|run| run.output.intake).max().unwrap_or_default()
    }

    pub fn varies(self) -> bool {
        self.0.windows(2).any(|two| two[0].given != two[1].given)
    }

    pub fn is_unanswered(self) -> bool {
        self.0.iter().all(|run| run.answers().is_empty())
    }

    /// The runs, with the plainest fault on the simplest grid first.
    pub fn worst_first(self) -> Vec<&'a Attempt> {
        let mut runs = Vec::from_iter(self.0);
        runs.sort_by_key(|run| {
            (run.is_right(), !run.is_wrong(), !run.is_fault(), trial_grids::complexity(&run.grid))
        });
        runs
    }
}

/// Each run may change how all are read.
pub fn read_answers(runs: &mut [Attempt]) {
    let answers = locate(runs, &runs[0].parts);
    runs.iter_mut().zip(answers).for_each(|(run, given)| run.given = given);
}
