//! The sea and the islands of a settled grid, by watching it. That is many times cheaper than a
//! proof, and good enough to rank grids by.
//!
//! A cell of the sea flashes once in each of the sea's periods, always on the same *beat*. The other
//! cells form islands. This is a corner of a sea of period 6, with a dot for each cell of an island:
//!
//! ```text
//! . 5 5 1
//! 0 . 1 1
//! 0 . 1 1
//! 3 3 3 1
//! ```
//!
//! All that an island feels is the beats of its shore. So once its own levels are back, it repeats.

use dumbo::internal::write_levels;
use dumbo::{Grid, Steps};

use super::cells::neighbors;
use super::periods::lcm;
use crate::progress::{Cancelled, Progress, Watch};

/// The beat of a cell that has none.
pub const ISLAND: u8 = u8::MAX;

/// The rounds of each attempt. One round is 16 periods of the sea, so in a sea of period 6 an island
/// may take up to 2,592 steps to repeat.
const ROUNDS: [usize; 4] = [1, 3, 9, 27];

pub struct Chart {
    /// The sea's period.
    pub sea: u8,
    /// For each cell, the remainder by that period of the steps in which it flashes.
    pub beats: Vec<u8>,
    pub islands: Vec<Island>,
}

pub struct Island {
    /// A multiple of the sea's.
    pub period: u32,
    pub cells: Vec<usize>,
}

impl Chart {
    /// The grid at a step from which it seems to repeat, and its chart.
    pub fn find(grid: &Grid, watch: &mut Watch<'_>) -> Result<Option<(Grid, Self)>, Cancelled> {
        let cells = grid.levels().len();
        let mut film = Film { steps: grid.steps(), levels: vec![0; cells], watch };
        // Larger grids take longer to settle: 36 steps for 10x10, and 288 for 100x100.
        for _ in 0..36 * cells.ilog2().saturating_sub(5).max(1) {
            film.step()?;
        }
        for rounds in ROUNDS {
            let start = film.steps.grid();
            if let Some(chart) = Self::attempt(&start, rounds, &mut film)? {
                return Ok(Some((start, chart)));
            }
        }
        Ok(None)
    }

    /// `None` if the levels of some island do not come back to those of `start`, where the film is.
    fn attempt(start: &Grid, rounds: usize, film: &mut Film) -> Result<Option<Self>, Cancelled> {
        let (sea, mut beats) = first_beats(start);
        // For each round and cell, a bit for each period of the sea: is its level that of the start?
        let mut returns = Vec::new();
        for _ in 0..rounds {
            let mut is_back = vec![0u16; beats.len()];
            for bit in 0..u16::BITS {
                for now in (1..sea).chain([0]) {
                    for (beat, &level) in beats.iter_mut().zip(film.step()?) {
                        *beat |= if is_on_beat(level, *beat, now) { 0 } else { ISLAND };
                    }
                }
                let levels = film.levels.iter().zip(start.levels());
                for (is_back, (level, first)) in is_back.iter_mut().zip(levels) {
                    *is_back |= u16::from(level == first) << bit;
                }
            }
            returns.push(is_back);
            let island = |cells: Vec<usize>| {
                Some(Island { period: first_return(&returns, &cells)? * u32::from(sea), cells })
            };
            if let Some(islands) = islands(start, &beats).into_iter().map(island).collect() {
                return Ok(Some(Self { sea, beats, islands }));
            }
            // The whole sea has changed its beat, so the start is not on the cycle. Or the grid is
            // too small for a sea, as 3x3 is; then the last attempt finds its period.
            if rounds != ROUNDS[ROUNDS.len() - 1] && beats.iter().all(|&beat| beat == ISLAND) {
                break;
            }
        }
        Ok(None)
    }

    pub fn period(&self) -> u128 {
        self.islands.iter().fold(self.sea.into(), |all, island| lcm(all, island.period))
    }

    /// An island's period, counted in *laps*: periods of the sea.
    pub fn laps(&self, island: &Island) -> u32 {
        island.period / u32::from(self.sea)
    }

    /// Shorter periods come by themselves, as 42 does in a corner of a sea of 6.
    pub fn is_rare(&self, island: &Island) -> bool {
        self.laps(island) >= 10
    }

    /// The cells of the sea that touch some of these.
    pub fn shore(&self, grid: &Grid, cells: &[usize]) -> Vec<usize> {
        let around = cells.iter().flat_map(|&cell| neighbors(grid, cell));
        let mut shore = Vec::from_iter(around.filter(|&cell| self.beats[cell] != ISLAND));
        shore.sort_unstable();
        shore.dedup();
        shore
    }

    /// How many of the cells around one have another beat.
    pub fn strangers(&self, cell: usize, around: impl Iterator<Item = usize>) -> u8 {
        around.filter(|&next| self.beats[next] != self.beats[cell]).count() as u8
    }
}

/// Whether a cell that ends a step at this level keeps its beat. The step has the beat `now`.
fn is_on_beat(level: u8, beat: u8, now: u8) -> bool {
    (level == 0) == (beat == now)
}

/// A run, and its levels.
struct Film<'a, 'b> {
    steps: Steps,
    levels: Vec<u8>,
    watch: &'a mut Watch<'b>,
}

impl Film<'_, '_> {
    fn step(&mut self) -> Result<&[u8], Cancelled> {
        // The steps of a small grid are too short to report each.
        if self.levels.len() >= 2_000 {
            Progress::Busy.tell(self.watch)?;
        }
        self.steps.next();
        write_levels(&self.steps, &mut self.levels);
        Ok(&self.levels)
    }
}

/// The number of steps after which the most cells have their level again, and the beat of each
/// cell's first flash. No cell can stay dark for longer than the threshold.
fn first_beats(start: &Grid) -> (u8, Vec<u8>) {
    let mut steps = start.steps();
    let mut levels = start.levels().to_vec();
    let mut first_flashes = vec![u8::MAX; levels.len()];
    let mut most_back = 0;
    let mut sea = 1;
    for step in 1..=start.rule().threshold + 1 {
        steps.next();
        write_levels(&steps, &mut levels);
        for (first, &level) in first_flashes.iter_mut().zip(&levels) {
            *first = (*first).min(if level == 0 { step } else { u8::MAX });
        }
        let back: u32 = levels.iter().zip(start.levels()).map(|(a, b)| u32::from(a == b)).sum();
        if back > most_back {
            most_back = back;
            sea = step;
        }
    }
    (sea, first_flashes.iter().map(|&step| if step < sea { step } else { 0 }).collect())
}

/// After how many periods of the sea all these cells are back at once.
fn first_return(returns: &[Vec<u16>], cells: &[usize]) -> Option<u32> {
    returns.iter().zip(0..).find_map(|(is_back, round)| {
        let all_back = cells.iter().fold(u16::MAX, |all, &cell| all & is_back[cell]);
        (all_back != 0).then(|| round * u16::BITS + all_back.trailing_zeros() + 1)
    })
}

/// The cells of each island, in the reading order of the first.
pub fn islands(grid: &Grid, beats: &[u8]) -> Vec<Vec<usize>> {
    let mut is_open = Vec::from_iter(beats.iter().map(|&beat| beat == ISLAND));
    let mut islands = Vec::new();
    for first in 0..beats.len() {
        if !std::mem::take(&mut is_open[first]) {
            continue;
        }
        let mut cells = vec![first];
        let mut done = 0;
        while let Some(&cell) = cells.get(done) {
            cells.extend(neighbors(grid, cell).filter(|&next| std::mem::take(&mut is_open[next])));
            done += 1;
        }
        islands.push(cells);
    }
    islands
}

#[cfg(test)]
mod tests {
    use dumbo::{Generator, Neighbors, Rule};

    use super::*;
    use crate::progress::unwatched;

    fn chart(grid: &Grid) -> Option<Chart> {
        Chart::find(grid, &mut unwatched).unwrap().map(|(_, chart)| chart)
    }

    #[test]
    fn each_island_has_its_period() {
        let rows = "7891879892/0311165007/0411115557/0811174339/4561174339/\
                    3346116444/3334711770/9334732140/9434002180/0439892880";
        let chart = chart(&rows.parse().unwrap()).unwrap();
        let periods = Vec::from_iter(chart.islands.iter().map(|island| island.period));
        assert_eq!(periods, [150, 558, 102, 276, 42]);
        assert_eq!((chart.sea, chart.period()), (6, 76_362_300));
    }

    #[test]
    fn nearly_every_chart_has_the_proved_period() {
        let classic = Rule::CLASSIC;
        let four = classic.with_neighbors(Neighbors::Four);
        for rule in [classic, classic.with_wrap(true), classic.with_threshold(8), four] {
            for side in [3, 10, 15] {
                let grids = Generator::new(side, side, 1).unwrap().with_rule(rule).unwrap();
                let is_right = |grid: &Grid| {
                    let period = grid.cycle().unwrap().period().to_u128();
                    chart(grid).map(|chart| chart.period()) == period
                };
                let right = (0..100).map(|index| grids.grid(index)).filter(is_right).count();
                assert!(right >= 90, "{right} of {side}x{side} under {rule:?}");
            }
        }
    }
}
