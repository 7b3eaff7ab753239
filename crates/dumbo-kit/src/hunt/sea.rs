//! Finding beats for the sea between islands.
//!
//! In a sea of period 6, a cell has level 5 after five steps, plus 1 for each neighbor that has
//! another beat. So it can bear four such *strangers*, and with more would flash too soon. A shore has
//! to keep its beat, so some of its strangers must take that, which may in turn crowd others.

use super::chart::ISLAND;
use super::dice::Dice;
use super::map::Map;

/// A cell of a plan for the sea.
#[derive(Clone, Copy)]
pub struct Water {
    pub beat: u8,
    pub is_fixed: bool,
    /// The strangers that it can bear.
    pub limit: u8,
}

/// Changes beats that are not fixed, each at most once, until no cell has too many strangers. At first
/// only the `doubtful` ones may. It follows one chain of choices, so it may miss a way.
pub fn calm(plan: &mut [Water], doubtful: &mut Vec<usize>, map: &Map, dice: &mut Dice) -> bool {
    while let Some(cell) = doubtful.pop() {
        let Water { beat, is_fixed, limit } = plan[cell];
        let around = map.around(cell);
        let is_calm = match beat {
            ISLAND => is_fixed,
            _ => around.iter().filter(|&&next| plan[next].beat != beat).count() <= limit.into(),
        };
        if is_calm {
            continue;
        }
        let (before, after) = around.split_at(dice.below(around.len()));
        let mut strangers = after.iter().chain(before).filter(|&&next| plan[next].beat != beat);
        let change = match is_fixed {
            true => strangers.find(|&&next| !plan[next].is_fixed).map(|&next| (next, beat)),
            false => strangers.map(|&next| (cell, plan[next].beat)).find(|it| it.1 != ISLAND),
        };
        let Some((changed, beat)) = change else { return false };
        plan[changed].beat = beat;
        plan[changed].is_fixed = true;
        doubtful.extend(map.around(changed));
        doubtful.push(changed);
    }
    true
}

/// The level that the steps since its flash, and the sea around it, have given a cell.
pub fn level(beats: &[u8], sea: u8, cell: usize, map: &Map) -> i8 {
    let age = |cell: usize| (sea - beats[cell]) % sea;
    let has_flashed_since = |&&next: &&usize| beats[next] != ISLAND && age(next) < age(cell);
    (usize::from(age(cell)) + map.around(cell).iter().filter(has_flashed_since).count()) as i8
}
