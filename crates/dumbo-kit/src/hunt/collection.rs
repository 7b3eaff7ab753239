//! The islands that a hunt has seen: for each period, the kinds that take the least room.

use std::collections::BTreeMap;
use std::sync::Arc;

use dumbo::Grid;

use super::chart::Chart;
use super::specimen::{MOST_CELLS, Specimen};

/// An island and its shore may take this many cells more than they deserve.
const SPARE_CELLS: usize = 4;

/// A shelf for each period, with the smallest first. None is empty.
#[derive(Default)]
pub struct Collection(BTreeMap<u32, Vec<Specimen>>);

impl Collection {
    /// Takes the rare islands of a grid that are worth their room. One of a known kind replaces
    /// that, so that the sea around it keeps changing.
    pub fn gather(&mut self, grid: &Grid, chart: &Arc<Chart>) {
        // A shelf holds 163 grids of 10x10.
        let room = MOST_CELLS / grid.levels().len();
        for (at, island) in chart.islands.iter().enumerate().filter(|it| chart.is_rare(it.1)) {
            let most_cells = deserved_cells(chart.laps(island)) + SPARE_CELLS;
            if island.cells.len() + chart.shore(grid, &island.cells).len() > most_cells {
                continue;
            }
            let Some(new) = Specimen::new(grid, chart, at) else { return };
            let shelf = self.0.entry(new.period()).or_default();
            shelf.retain(|held| held.kind != new.kind);
            shelf.insert(shelf.partition_point(|held| held.spots.len() < new.spots.len()), new);
            shelf.truncate(room);
        }
    }

    pub fn shelves(&self) -> impl Iterator<Item = &[Specimen]> {
        self.0.values().map(Vec::as_slice)
    }
}

/// The periods of islands multiply, and their cells add up. So twice the period deserves five more
/// cells: 20 for 17 laps of the sea, and 32 for 93.
pub fn deserved_cells(laps: u32) -> usize {
    u128::from(laps).saturating_pow(5).ilog2() as usize
}

/// They keep their order.
impl FromIterator<Specimen> for Collection {
    fn from_iter<I: IntoIterator<Item = Specimen>>(specimens: I) -> Self {
        let mut shelves = BTreeMap::<_, Vec<_>>::new();
        for specimen in specimens {
            shelves.entry(specimen.period()).or_default().push(specimen);
        }
        Self(shelves)
    }
}
