//! Makes a failure as early and as small as it can be. The size of the grid stays, as many programs
//! assume it.

use dumbo::{Grid, Neighbors};

use super::counterexample::Counterexample;
use super::lab::{Lab, Wanted};
use crate::check::grids::{Cell, after, cells, drawn};

/// A program with memory needs some steps to show it, as when a lone 9 flashes again in step 9.
const STEPS_TO_REMEMBER: u64 = 12;

pub fn shrink(lab: &Lab, failure: Counterexample) -> Result<Counterexample, Wanted> {
    let failure = start_later(lab, failure)?;
    let failure = skip_waves(lab, failure)?;
    let mut failure = thin_out(lab, failure)?;
    while let Some(shorter) = shorten(lab, &failure)? {
        failure = thin_out(lab, shorter)?;
    }
    if let Some(before) = failure.wrong.before.as_ref().filter(|_| failure.wrong.step > 1) {
        failure.has_memory = failure.is_exact() && lab.passes(before)?;
    }
    Ok(failure)
}

/// Starts from the last right grid. If that does not fail, it goes back 2 grids, then 4, and so on.
fn start_later(lab: &Lab, failure: Counterexample) -> Result<Counterexample, Wanted> {
    let right_steps = failure.right_steps.iter().rev().filter(|&&step| step > 0);
    for (_, &step) in (1_usize..).zip(right_steps).filter(|(back, _)| back.is_power_of_two()) {
        if let Some(sooner) = lab.failure(&after(&failure.grid, step), failure.wrong.step - step)? {
            return Ok(sooner);
        }
    }
    Ok(failure)
}

/// Sets cells to 0, in halves, quarters and so on, until each one that is left is needed.
fn thin_out(lab: &Lab, mut failure: Counterexample) -> Result<Counterexample, Wanted> {
    let latest = match failure.wrong.step {
        step @ 0..=1 => step,
        step => step.max(STEPS_TO_REMEMBER),
    };
    let mut share = usize::MAX;
    loop {
        let left = failure.cells();
        share = share.min(left.len()).div_ceil(2).max(1);
        for some in left.chunks(share) {
            let grid = &failure.grid;
            let thinner = drawn(grid, |cell| if some.contains(&cell) { 0 } else { grid[cell] });
            failure = lab.failure(&thinner, latest)?.unwrap_or(failure);
        }
        if share == 1 && failure.cells() == left {
            return Ok(failure);
        }
    }
}

/// A long cascade may only lead up to the fault, and yet each link is needed. So this starts at the
/// last wave that still fails, which it finds by halving.
fn skip_waves(lab: &Lab, mut failure: Counterexample) -> Result<Counterexample, Wanted> {
    let next_wave =
        |grid: &Grid| Some(flashed(grid, &nines(grid))).filter(|next| !nines(next).is_empty());
    let waves = Vec::from_iter(std::iter::successors(next_wave(&failure.grid), next_wave));
    let mut open = &waves[..];
    while failure.wrong.step == 1 && !open.is_empty() {
        let middle = open.len() / 2;
        match lab.failure(&open[middle], 1)? {
            Some(later) => {
                failure = later;
                open = &open[middle + 1..];
            }
            None => open = &open[..middle],
        }
    }
    Ok(failure)
}

/// The same for single flashes, among the few cells that are left.
fn shorten(lab: &Lab, failure: &Counterexample) -> Result<Option<Counterexample>, Wanted> {
    for nine in nines(&failure.grid) {
        if let Some(shorter) = lab.failure(&flashed(&failure.grid, &[nine]), failure.wrong.step)? {
            return Ok(Some(shorter));
        }
    }
    Ok(None)
}

fn nines(grid: &Grid) -> Vec<Cell> {
    cells(grid).filter(|&cell| grid[cell] == 9).collect()
}

/// The grid without these cells, whose energy the others have beforehand: 9 8 8 becomes 0 9 8.
fn flashed(grid: &Grid, gone: &[Cell]) -> Grid {
    drawn(grid, |cell| {
        let gain = grid.neighbors(cell, Neighbors::Eight).filter(|it| gone.contains(it)).count();
        if grid[cell] == 0 || gone.contains(&cell) { 0 } else { (grid[cell] + gain as u8).min(9) }
    })
}
