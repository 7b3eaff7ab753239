//! The time and the memory that guessing and proving may take.

use super::meter::{Meter, Undecided};

/// What each kind of work costs, in cells stepped by the fastest engine: about 0.1 ns each. Work is
/// counted and not timed, so that a search ends at the same step on every machine.
pub(super) mod cost {
    /// One cell's chunk of history, with the reading of its flashes.
    pub const RECORD: usize = 48;
    /// One cell of a grid that is built, stepped once and read.
    pub const FLOOR: usize = 16;
    /// One look-up in a table.
    pub const LOOK_UP: usize = 40;
    /// Gathering what is known of a cell's neighbors.
    pub const VISIT: usize = 200;
    /// Building a small thing on the heap.
    pub const ALLOCATE: usize = 1000;
}

/// Why there is no proof.
#[derive(Debug, PartialEq)]
pub(super) enum Failure {
    /// A check did not hold, or a limit was met. The search goes on.
    Unproved,
    Cancelled(Undecided),
}

pub(super) struct Budget<'m, 'w> {
    pub meter: &'m mut Meter<'w>,
    /// The work that is left.
    pub work: u64,
    /// The most bytes for tables, beside a fixed few for each cell.
    pub bytes: usize,
}

impl Budget<'_, '_> {
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Failure> {
        self.work = self.work.saturating_sub(work as u64);
        self.meter.spend(work as u64).map_err(Failure::Cancelled)?;
        require(self.work > 0)
    }

    pub fn fit(&self, bytes: usize) -> Result<(), Failure> {
        require(bytes <= self.bytes)
    }
}

#[inline]
pub(super) fn require(holds: bool) -> Result<(), Failure> {
    if holds { Ok(()) } else { Err(Failure::Unproved) }
}
