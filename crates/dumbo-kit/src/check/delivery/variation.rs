//! Tries a grid on which a program failed in the other forms. If one does better, the first is tried
//! again, since a run may fail once for any reason.

use dumbo::Grid;

use crate::check::form::Form;
use crate::check::output::Output;
use crate::check::program::Flaws;

/// A run on one form of a grid.
pub struct Sample {
    pub form: Form,
    pub output: Output,
    pub flaws: Flaws,
}

impl Sample {
    /// A hang that ends says nothing while the answers stay wrong: under a wrong rule, a misread
    /// grid may well synchronize.
    fn is_better_than(&self, other: &Self) -> bool {
        let is_crash_gone = other.output.crashed() && self.output.failure.is_none();
        self.flaws < other.flaws
            && (self.flaws.missing < other.flaws.missing
                || self.flaws == Flaws::NONE
                || is_crash_gone)
    }
}

pub struct Variation {
    pub grid: Grid,
    /// The file of the user's whose form the first run had.
    pub file: Option<String>,
    first: Sample,
    better: Option<Sample>,
    /// The forms still to be tried.
    left: Vec<Form>,
}

impl Variation {
    pub fn new(grid: Grid, file: Option<String>, first: Sample) -> Self {
        Self { grid, file, left: first.form.others().into(), first, better: None }
    }

    /// The form to try next, unless it is over.
    pub fn next(&self) -> Option<Form> {
        self.left.first().copied()
    }

    pub fn record(&mut self, output: Output, flaws: Flaws) {
        let sample = Sample { form: self.left.remove(0), output, flaws };
        if sample.form == self.first.form {
            self.better.take_if(|better| !better.is_better_than(&sample));
            self.first = sample;
            return;
        }
        if sample.is_better_than(self.best()) {
            self.better = Some(sample);
        }
        if self.better.is_some() && (flaws == Flaws::NONE || self.left.is_empty()) {
            self.left = vec![self.first.form];
        }
    }

    pub fn best(&self) -> &Sample {
        self.better.as_ref().unwrap_or(&self.first)
    }

    /// The run in the first form, and a form that was seen to do better.
    pub fn finding(&self) -> Option<(&Sample, Form)> {
        let better = self.better.as_ref().filter(|_| self.left.is_empty())?;
        Some((&self.first, better.form))
    }
}
