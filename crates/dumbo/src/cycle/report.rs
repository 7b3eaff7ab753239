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
    pub(super) cell_periods: Vec<u32>,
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
        self.cell_periods.iter().map(|&period| period.into())
    }

    /// How many cells have each period.
    pub fn cells_by_period(&self) -> BTreeMap<u64, usize> {
        let mut cells = BTreeMap::new();
        for stretch in self.cell_periods.chunk_by(u32::eq) {
            *cells.entry(stretch[0].into()).or_default() += stretch.len();
        }
        cells
    }
}
