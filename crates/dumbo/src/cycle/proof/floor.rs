//! A head start for the ground: one real step shows that most cells with a common beat really flash.
//!
//! The *floor* of a beat is a grid. A cell with that beat has the lowest level from which it is guessed
//! to flash, and any other cell has 0. At every time of the beat, the guessed grid is nowhere below the
//! floor, and more energy never prevents a flash. So a cell that flashes in a step of the floor really
//! flashes at all those times.

use super::balance::Balanced;
use crate::cycle::budget::{Budget, Failure, cost};
use crate::engine::Run;
use crate::grid::Grid;

/// A beat is worth a step of the whole grid if one cell in so many has it: 313 cells of 100x100.
const COMMON: usize = 32;

/// For each cell, whether a floor shows that all its guessed flashes are real.
pub(in crate::cycle) fn sure_cells(
    guess: &Balanced,
    budget: &mut Budget<'_, '_>,
) -> Result<Vec<bool>, Failure> {
    let cells = guess.shape.cells();
    let mut sure = vec![false; cells];
    for beat in common_beats(guess) {
        budget.spend(cost::FLOOR * cells)?;
        let floor = floor(guess, beat);
        let mut run = Run::new(&floor);
        run.step_once();
        let next = run.grid();
        for ((sure, &before), &after) in sure.iter_mut().zip(floor.levels()).zip(next.levels()) {
            // A cell that starts at 0 may flash too, but need not have this beat.
            *sure |= (before > 0) & (after == 0);
        }
    }
    Ok(sure)
}

fn common_beats(guess: &Balanced) -> impl Iterator<Item = u32> {
    let mut cells = vec![0; guess.beats.len()];
    for &id in &guess.loops.ids {
        cells[guess.beat_ids[id as usize] as usize] += 1;
    }
    let enough = guess.shape.cells().div_ceil(COMMON);
    (0..).zip(cells).filter_map(move |(beat, cells)| (cells >= enough).then_some(beat))
}

fn floor(guess: &Balanced, beat: u32) -> Grid {
    let Balanced { shape, loops, beat_ids, .. } = guess;
    let loops_and_beats = loops.table.iter().zip(beat_ids);
    let of_loop = Vec::from_iter(
        loops_and_beats.map(|(levels, &own)| if own == beat { lowest_to_flash(levels) } else { 0 }),
    );
    Grid::new(*shape, loops.ids.iter().map(|&id| of_loop[id as usize]).collect())
}

/// The lowest level of a loop that is followed by a flash: 6 for `0 3 8 0 2 6`.
fn lowest_to_flash(levels: &[u8]) -> u8 {
    let steps = levels.iter().zip(levels.iter().cycle().skip(1));
    steps.filter(|(_, next)| **next == 0).map(|(&level, _)| level).min().unwrap_or(0)
}
