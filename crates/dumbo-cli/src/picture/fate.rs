//! How a grid settles, as far as a picture tells it.

use std::fmt;

use dumbo::{Part2, Period, Search, Undecided};

/// A proved outcome.
#[derive(Clone, Debug)]
pub enum Fate {
    Synchronizes(u64),
    Cycles { transient: u64, period: Period },
}

impl Fate {
    pub fn find(search: &mut Search<'_>) -> Result<Self, Undecided> {
        match search.part2() {
            Part2::Step(step) => Ok(Self::Synchronizes(step)),
            Part2::Undecided(undecided) => Err(undecided),
            _ => search.cycle().map(|cycle| Self::Cycles {
                transient: cycle.transient(),
                period: cycle.period().clone(),
            }),
        }
    }

    /// The step at which the grid synchronizes, or else starts to cycle.
    pub fn step(&self) -> u64 {
        let (Self::Synchronizes(step) | Self::Cycles { transient: step, .. }) = self;
        *step
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Synchronizes(step) => write!(f, "Synchronizes at step {step}"),
            Self::Cycles { transient, period } => {
                write!(f, "Never synchronizes: period {period} from step {transient}")
            }
        }
    }
}
