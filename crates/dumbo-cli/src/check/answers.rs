//! Judges an answer to one part.

use std::cmp::Ordering;
use std::fmt;

use dumbo::{Grid, Part2};

use super::mistakes::{self, Mistake, Question};
use super::simulation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Number(u64),
    /// The grid does not synchronize.
    Never,
}

impl Answer {
    pub fn number(self) -> Option<u64> {
        match self {
            Self::Number(number) => Some(number),
            Self::Never => None,
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Never => f.write_str("never"),
        }
    }
}

/// What is known of the right answer to one part.
#[derive(Clone, Copy)]
pub enum Truth {
    Known(Answer),
    /// The grid does not synchronize within this many steps.
    Beyond(u64),
}

impl Truth {
    pub fn part1(grid: &Grid) -> Self {
        Self::Known(Answer::Number(grid.steps().take(100).sum()))
    }

    pub fn part2(found: &Part2) -> Self {
        match found {
            Part2::Step(step) => Self::Known(Answer::Number(*step)),
            Part2::Never(_) => Self::Known(Answer::Never),
            Part2::Undecided(undecided) => Self::Beyond(undecided.steps),
            _ => Self::Beyond(0),
        }
    }

    pub fn answer(self) -> Option<Answer> {
        match self {
            Self::Known(answer) => Some(answer),
            Self::Beyond(_) => None,
        }
    }

    pub fn number(self) -> Option<u64> {
        self.answer()?.number()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Right,
    TooHigh,
    TooLow,
    /// A step was given for a grid that never synchronizes, or the other way around.
    Wrong,
    Undecided,
}

impl Verdict {
    pub fn is_fault(self) -> bool {
        !matches!(self, Self::Right | Self::Undecided)
    }
}

pub struct Judged {
    pub part: u8,
    pub given: Answer,
    pub truth: Truth,
    pub verdict: Verdict,
    pub mistakes: Vec<&'static Mistake>,
    /// Whether wrong rules could be followed as far as this answer needs.
    pub within_reach: bool,
}

pub fn judge(grid: &Grid, part: u8, given: Answer, truth: Truth) -> Judged {
    use Answer::Number;
    let verdict = match (given, truth) {
        (Number(given), Truth::Known(Number(right))) => match given.cmp(&right) {
            Ordering::Less => Verdict::TooLow,
            Ordering::Equal => Verdict::Right,
            Ordering::Greater => Verdict::TooHigh,
        },
        (_, Truth::Known(right)) if given == right => Verdict::Right,
        (_, Truth::Known(_)) => Verdict::Wrong,
        (Number(given), Truth::Beyond(searched)) if given <= searched => Verdict::TooLow,
        (_, Truth::Beyond(_)) => Verdict::Undecided,
    };
    let question = Question { grid, part, right: truth.number() };
    let wrong = given.number().filter(|_| verdict.is_fault());
    let mistakes = wrong.map_or(vec![], |given| mistakes::giving_answer(&question, given));
    let steps = if part == 1 { 100 } else { given.number().unwrap_or(0) };
    Judged { part, given, truth, verdict, mistakes, within_reach: steps <= simulation::reach(grid) }
}
