//! From the visits of a line to a program's steps, and which of several lines to believe.

use std::cmp::Reverse;

use dumbo::Grid;

use crate::check::code::Levels;
use crate::check::grids::example;
use crate::check::seen::{Seen, Sighting};

/// A line is a place only if so many visits in a row were of one run.
const SURE_VISITS: u64 = 3;

/// The steps that these visits show for sure.
pub fn seen(start: &Grid, visits: &[Option<Levels>]) -> Seen {
    let example = example();
    let grids = (0..visits.len()).map_while(|at| Some((at as u64, settled(visits, at)?)));
    let grids = grids.take_while(|(_, levels)| levels.len() == start.levels().len());
    // The line may go on to serve part 2, or a self-test.
    let is_another_run = |levels: &[u8]| levels == start.levels() || levels == example.levels();
    Seen(
        grids.take_while(|(step, levels)| *step < SURE_VISITS || !is_another_run(levels)).collect(),
    )
}

/// The grid at one visit, if all of its cells have levels.
///
/// A program may reset a flash only as the next step begins. So a cell that is 10 here and 1 at the
/// next visit counts as 0, and one that is 10 and then 11 does not.
pub fn settled(visits: &[Option<Levels>], at: usize) -> Option<Vec<u8>> {
    let level = |(cell, &level): (usize, &Option<i64>)| {
        if is_digit(level) {
            return level?.try_into().ok();
        }
        match visits.get(at + 1)?.as_ref()?.get(cell)? {
            Some(1..=9) => Some(0),
            _ => level?.try_into().ok(),
        }
    };
    visits.get(at)?.as_ref()?.iter().enumerate().map(level).collect()
}

/// How many steps were begun since the grid was last the start.
pub fn begun(visits: &[Option<Levels>]) -> u64 {
    let since = visits.iter().rev().position(|grid| Some(grid) == visits.first());
    since.map_or(0, |steps| steps as u64 + 1)
}

/// The index of the place at which the program looks best: one that shows only right steps, or else
/// the most. So a line in mid-step, or one that some steps pass by, is not held against it. Of equals,
/// it is the first that comes after the reset.
pub fn best(start: &Grid, places: &[Vec<Option<Levels>>]) -> Option<usize> {
    let most = places.iter().map(Vec::len).max()?;
    let merit = |&index: &usize| {
        let visits = &places[index];
        let run = Sighting::new(start.clone(), seen(start, visits));
        // It may lack the last visit, and the one before may wait for its reset.
        let is_right = run.wrong.is_none() && run.right_steps.len() + 2 >= most;
        let is_reset = |grid: &&Option<Levels>| grid.iter().flatten().all(|&it| is_digit(it));
        let reset = visits.iter().take_while(is_reset).count();
        (is_right, run.right_steps.len().min(reset), reset, Reverse(index))
    };
    (0..places.len()).max_by_key(merit)
}

fn is_digit(level: Option<i64>) -> bool {
    matches!(level, Some(0..=9))
}
