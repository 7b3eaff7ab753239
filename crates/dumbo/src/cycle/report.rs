//! The description of a grid's cycle.

use std::collections::BTreeMap;

use crate::count::{Count, Period};

/// What a grid does for ever, from [`Grid::cycle`](crate::Grid::cycle). Every figure is proved.
///
/// ```
/// let cycle = "333/333/333".parse::<dumbo::Grid>()?.cycle()?;
/// assert_eq!((cycle.transient(), cycle.synchronizes_at()), (0, Some(7)));
/// assert_eq!(cycle.period().to_u128(), Some(10));
/// assert_eq!(cycle.flashes_per_cycle().to_u128(), Some(9));
/// assert_eq!(cycle.cells_by_period()[&10], 9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub(super) transient: u64,
    pub(super) period: Period,
    pub(super) flashes: Count,
    pub(super) synchronized: Option<u64>,
    pub(super) cell_periods: CellPeriods,
}

/// A period for each cell, in two bytes: there are far fewer than 2^16 different ones, since they
/// are the lengths of loops that fit in 1 GiB, or the divisors of a number below 2^32.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct CellPeriods {
    /// In ascending order.
    pub periods: Vec<u64>,
    /// For each cell, the index of its period.
    pub cells: Vec<u16>,
}

impl Cycle {
    /// The fewest steps after which the grid is one that recurs.
    pub fn transient(&self) -> u64 {
        self.transient
    }

    /// The fewest steps in which such a grid recurs.
    pub fn period(&self) -> &Period {
        &self.period
    }

    /// The flashes in one period.
    pub fn flashes_per_cycle(&self) -> &Count {
        &self.flashes
    }

    /// The first step in which every cell flashes, or `None` if there never is one.
    pub fn synchronizes_at(&self) -> Option<u64> {
        self.synchronized
    }

    /// The shortest period of each cell's own levels, row by row. The grid's period is their lcm.
    pub fn cell_periods(&self) -> impl ExactSizeIterator<Item = u64> {
        let CellPeriods { periods, cells } = &self.cell_periods;
        cells.iter().map(|&index| periods[usize::from(index)])
    }

    /// How many cells have each period.
    pub fn cells_by_period(&self) -> BTreeMap<u64, usize> {
        let CellPeriods { periods, cells } = &self.cell_periods;
        let mut counts = vec![0; periods.len()];
        cells.iter().for_each(|&index| counts[usize::from(index)] += 1);
        periods.iter().copied().zip(counts).collect()
    }
}
