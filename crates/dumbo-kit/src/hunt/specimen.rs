//! An island, ready to be moved.

use std::ops::RangeInclusive;
use std::sync::Arc;

use dumbo::Grid;

use super::chart::Chart;

/// The most cells of a grid whose islands are moved: 128x128.
pub const MOST_CELLS: usize = 1 << 14;

pub struct Specimen {
    /// A grid in which it lives.
    pub grid: Grid,
    pub chart: Arc<Chart>,
    /// Its number in the chart.
    pub island: usize,
    /// Its cells, and then those of its shore.
    pub spots: Vec<Spot>,
    /// How far it can be moved down and across. One that leans on a wall must stay there.
    pub shifts: [RangeInclusive<isize>; 2],
    /// The same for islands of one shape and shore, wherever and whenever they are seen.
    pub kind: u64,
}

#[derive(Clone, Copy)]
pub struct Spot {
    pub row: u16,
    pub column: u16,
    pub beat: u8,
}

impl Spot {
    pub fn place(self) -> [usize; 2] {
        [self.row.into(), self.column.into()]
    }
}

impl Specimen {
    /// `None` if there is no such island, or if its grid is too large.
    pub fn new(grid: &Grid, chart: &Arc<Chart>, island: usize) -> Option<Self> {
        let own = &chart.islands.get(island)?.cells;
        if grid.levels().len() > MOST_CELLS {
            return None;
        }
        let cells = [own.as_slice(), &chart.shore(grid, own)].concat();
        let spot = |cell: usize| Spot {
            row: (cell / grid.width()) as u16,
            column: (cell % grid.width()) as u16,
            beat: chart.beats[cell],
        };
        let spots = Vec::from_iter(cells.into_iter().map(spot));
        let shifts = [0, 1].map(|axis| shifts(grid, &spots[..own.len()], axis));
        let kind = kind(&spots, own.len(), chart.sea);
        Some(Self { grid: grid.clone(), chart: chart.clone(), island, spots, shifts, kind })
    }

    pub fn period(&self) -> u32 {
        self.chart.islands[self.island].period
    }

    pub fn laps(&self) -> u32 {
        self.chart.laps(&self.chart.islands[self.island])
    }
}

fn shifts(grid: &Grid, island: &[Spot], axis: usize) -> RangeInclusive<isize> {
    let last_line = [grid.height(), grid.width()][axis] as isize - 1;
    let lines = || island.iter().map(|spot| spot.place()[axis] as isize);
    let before = lines().min().unwrap_or(0);
    let after = last_line - lines().max().unwrap_or(0);
    match grid.rule().wrap {
        true => -last_line..=last_line,
        false if before == 0 || after == 0 => 0..=0,
        false => 1 - before..=after - 1,
    }
}

/// A sum over all pairs of the shore's cells, of a hash of how far they are apart in space and in
/// time. No move, turn or delay changes that.
fn kind(spots: &[Spot], own: usize, sea: u8) -> u64 {
    let shore = &spots[own..];
    let pairs = shore.iter().flat_map(|a| shore.iter().map(move |b| (a, b)));
    let hash = |(a, b): (&Spot, &Spot)| {
        let square = |one: u16, other: u16| u64::from(one.abs_diff(other)).pow(2);
        let space = square(a.row, b.row) + square(a.column, b.column);
        let both = 16 * space + u64::from((a.beat + sea - b.beat) % sea);
        both.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29).wrapping_mul(both)
    };
    pairs.map(hash).fold(own as u64, u64::wrapping_add)
}
