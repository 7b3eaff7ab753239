//! A cell's loop of levels, as a necklace and a phase.
//!
//! A *necklace* is a loop turned so that it sorts first. No loop repeats within itself, so just one
//! turn does that. Time then changes only a cell's phase: its position on the necklace.

use dumbo::internal::Loops;
use num_integer::Integer;

use crate::progress::{Cancelled, Progress, Watch};

pub struct Necklaces<'a> {
    /// In ascending order, so that numbers compare as the necklaces do, in any grid.
    sorted: Vec<Vec<u8>>,
    flash_rates: Vec<(usize, usize)>,
    /// The number of each loop's necklace, and its phase at time 0.
    places: Vec<(u32, u32)>,
    loops: &'a Loops,
}

impl<'a> Necklaces<'a> {
    /// Those of the cells that are `land`.
    pub fn new(loops: &'a Loops, land: &[bool], watch: &mut Watch<'_>) -> Result<Self, Cancelled> {
        let mut used = vec![false; loops.table.len()];
        let ids = loops.ids.iter().zip(land).filter(|(_, is_land)| **is_land);
        ids.for_each(|(&id, _)| used[id as usize] = true);
        let mut turned = Vec::new();
        for (id, levels) in loops.table.iter().enumerate().filter(|&(id, _)| used[id]) {
            Progress::Busy.tell(watch)?;
            let start = least_turn(levels);
            let phase = (levels.len() - start) % levels.len();
            turned.push(([&levels[start..], &levels[..start]].concat(), id, phase as u32));
        }
        turned.sort_unstable();
        let mut sorted = Vec::new();
        let mut places = vec![(0, 0); used.len()];
        for (necklace, id, phase) in turned {
            if sorted.last() != Some(&necklace) {
                sorted.push(necklace);
            }
            places[id] = (sorted.len() as u32 - 1, phase);
        }
        let flash_rates = sorted.iter().map(|levels| flash_rate(levels)).collect();
        Ok(Self { sorted, flash_rates, places, loops })
    }

    /// The number of a cell's necklace, and its phase.
    pub fn of(&self, cell: u32) -> (u32, u32) {
        self.places[self.loops.ids[cell as usize] as usize]
    }

    pub fn levels(&self, necklace: u32) -> &[u8] {
        &self.sorted[necklace as usize]
    }

    pub fn flash_rate(&self, necklace: u32) -> (usize, usize) {
        self.flash_rates[necklace as usize]
    }
}

/// A loop's flashes and steps, in lowest terms: 4 flashes in 24 steps are `(1, 6)`.
fn flash_rate(levels: &[u8]) -> (usize, usize) {
    let flashes = levels.iter().filter(|&&level| level == 0).count();
    let common = flashes.gcd(&levels.len());
    (flashes / common, levels.len() / common)
}

/// The start from which a loop sorts first. Of two starts that agree for a while, the loser takes
/// all starts within that stretch with it.
fn least_turn(levels: &[u8]) -> usize {
    let len = levels.len();
    let mut best = 0;
    let mut rival = 1;
    let mut agreed = 0;
    while rival < len && agreed < len {
        match levels[(best + agreed) % len].cmp(&levels[(rival + agreed) % len]) {
            std::cmp::Ordering::Equal => agreed += 1,
            std::cmp::Ordering::Less => {
                rival += agreed + 1;
                agreed = 0;
            }
            std::cmp::Ordering::Greater => {
                best = (best + agreed + 1).max(rival);
                rival = best + 1;
                agreed = 0;
            }
        }
    }
    best
}
