//! No flash is missing: works out each cell's levels from the guessed flashes, and checks them.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use indexmap::IndexSet;

use super::around::around;
use crate::cycle::budget::{Budget, Failure, cost, require};
use crate::cycle::guess::{Guess, SILENT};
use crate::cycle::loops::{Loops, shortest_loop};
use crate::cycle::times::{Times, lcm};
use crate::engine::members;
use crate::grid::{Grid, Shape};

/// No check runs over more times than this.
pub(super) const MAX_SPAN: usize = 1 << 24;

/// A guess that has passed [`balance`].
pub(in crate::cycle) struct Balanced {
    pub(super) shape: Shape,
    pub(super) loops: Loops,
    pub(super) beats: Vec<Times>,
    /// For each loop, the index of its beat.
    pub(super) beat_ids: Vec<u32>,
}

/// The most neighborhoods whose loops are remembered.
const REMEMBERED: usize = 50_000;

/// A *tally* counts neighbors in 4 bits for each of this many beats, the commonest, and in the bits
/// above for all others together.
const TALLIED: usize = 15;
const UNTALLIED: u64 = 1 << (4 * TALLIED);

/// Holds if the levels that follow from `guess` start as `grid`, and never pass the threshold.
pub(in crate::cycle) fn balance(
    grid: &Grid,
    Guess { beats, mut ids, .. }: Guess,
    budget: &mut Budget<'_, '_>,
) -> Result<Balanced, Failure> {
    let shape = grid.shape();
    let first_loop = beats.len() as u32;
    require(beats[SILENT as usize] == Times::never())?;
    // To save memory, the id of a cell's loop replaces that of its beat. Either leads to the beat.
    let mut beat_ids = Vec::from_iter(0..first_loop);
    let mut tallies = tallies(beats.len(), &ids);
    ids.push(SILENT);
    let mut table = IndexSet::<Box<[u8]>, foldhash::fast::RandomState>::default();
    let mut common = HashMap::default();
    let mut rare = HashMap::default();
    let mut levels = Vec::new();
    let mut bytes = 0;
    for (cell, &level) in grid.levels().iter().enumerate() {
        budget.spend(cost::VISIT / 2)?;
        // A loop follows from the cell's beat and those around it, in whatever order.
        let own = ids[cell];
        let near = around(shape, cell).map(|near| ids[near] as usize);
        let tally: u64 = near.iter().map(|&id| tallies[id]).sum();
        let (index, first) = match common.get(&(own, tally)) {
            Some(&known) => known,
            None => {
                let mut near = near.map(|id| beat_ids[id]);
                near.sort_unstable();
                if rare.len() == REMEMBERED {
                    common = HashMap::default();
                    rare = HashMap::default();
                }
                let known = match rare.entry((own, near)) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(unknown) => {
                        let beat = |id: u32| &beats[id as usize];
                        derive(beat(own), near.map(beat), &mut levels, budget)?;
                        require(levels.iter().all(|&level| level <= shape.rule.threshold))?;
                        let (index, is_new) = table.insert_full(shortest_loop(&levels).into());
                        if is_new {
                            // A loop's zeros are its beat, so equal loops have equal beats.
                            beat_ids.push(own);
                            tallies.push(tallies[own as usize]);
                            bytes += table[index].len() + 64;
                            budget.fit(bytes)?;
                        }
                        *unknown.insert((index as u32, levels[0]))
                    }
                };
                if tally < UNTALLIED {
                    common.insert((own, tally), known);
                }
                known
            }
        };
        require(first == level)?;
        ids[cell] = first_loop + index;
    }
    ids.pop();
    ids.iter_mut().for_each(|id| *id -= first_loop);
    let loops = Loops { table: table.into_iter().collect(), ids };
    Ok(Balanced { shape, loops, beats, beat_ids: beat_ids.split_off(first_loop as usize) })
}

/// What a neighbor with each beat adds to a tally.
fn tallies(beats: usize, ids: &[u32]) -> Vec<u64> {
    let mut cells = Vec::from_iter((0..beats).map(|beat| (0, beat)));
    ids.iter().for_each(|&id| cells[id as usize].0 += 1u32);
    cells.sort_unstable();
    let mut tallies = vec![UNTALLIED; beats];
    for (place, &(_, beat)) in cells.iter().rev().take(TALLIED).enumerate() {
        tallies[beat] = 1 << (4 * place);
    }
    tallies[SILENT as usize] = 0;
    tallies
}

/// Sets `levels` to those of a cell at each time, up to one at which all beats start again. A flash
/// leaves 0, and any other step adds 1 and the flashes of the neighbors.
fn derive(
    own: &Times,
    near: [&Times; 8],
    levels: &mut Vec<u8>,
    budget: &mut Budget<'_, '_>,
) -> Result<(), Failure> {
    let span = lcm(own.period(), near.map(Times::period), MAX_SPAN).ok_or(Failure::Unproved)?;
    budget.spend(2 * cost::ALLOCATE + 2 * cost::LOOK_UP * span)?;
    let within = |beat: &Times, each: &mut dyn FnMut(usize)| {
        let words = (0..span).step_by(64).map(|time| beat.from(time));
        members(words).take_while(|&time| time < span).for_each(each);
    };
    // First, what each step adds, or 0 for a flash.
    levels.clear();
    levels.resize(span, 1);
    near.iter().for_each(|beat| within(beat, &mut |time| levels[time] += 1));
    within(own, &mut |time| levels[time] = 0);
    // A cell that never flashes would rise without end.
    let flash = levels.iter().position(|&gain| gain == 0).ok_or(Failure::Unproved)?;
    let (until, after) = levels.split_at_mut(flash + 1);
    let mut level = 0u8;
    for gain in after.iter_mut().chain(until) {
        let next = if *gain == 0 { 0 } else { level.saturating_add(*gain) };
        *gain = std::mem::replace(&mut level, next);
    }
    Ok(())
}
