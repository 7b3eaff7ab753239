//! Finds the symptom of a failure. Each is told only if runs show it.

use dumbo::{Grid, Neighbors};

use super::counterexample::Counterexample;
use super::lab::{Lab, Wanted};
use crate::check::causes::{Kernel, RIGHT_KERNEL};
use crate::check::grids::{Cell, MARGIN, cells, drawn, is_inner};
use crate::check::symptoms::Kind;
use crate::check::wrong::Wrong;
use crate::region::Size;

/// The places below need a grid of this side.
const SIDE: usize = 10;

/// Two inner places off both diagonals, where swapped coordinates hide, and then one on each.
const PLACES: [Cell; 4] = [(3, 5), (6, 4), (3, 3), (3, 6)];

/// Among more flashes than this, we do not look for those that gave no energy.
const MOST_FLASHES: usize = 8;

/// The cells that most bugs need, and no more: a flash, a flash that sets off an earlier cell, two side
/// by side, two in corners, and a cell that is pushed past 10. Each takes one run, and shrinking twenty.
const SUSPECTS: [&[(Cell, u8)]; 5] = [
    &[((3, 5), 9)],
    &[((3, 5), 8), ((3, 6), 9)],
    &[((3, 5), 9), ((3, 6), 9)],
    &[((0, 0), 9), ((9, 9), 9)],
    &[((3, 5), 9), ((3, 6), 8), ((3, 7), 9)],
];

/// Those as grids of this size, if there is room.
pub fn suspects(like: &Grid) -> Vec<Grid> {
    let grid = |cells: &[(Cell, u8)]| {
        drawn(like, |cell| cells.iter().find(|it| it.0 == cell).map_or(0, |it| it.1))
    };
    if has_room(like) { SUSPECTS.map(grid).into() } else { Vec::new() }
}

fn has_room(grid: &Grid) -> bool {
    grid.width().min(grid.height()) >= SIDE
}

fn lone_nine(like: &Grid, place: Cell, background: u8) -> Grid {
    drawn(like, |cell| if cell == place { 9 } else { background })
}

/// The symptom, and the failure that shows it: this one, or the same away from the edges.
pub fn probe(
    lab: &Lab,
    mut failure: Counterexample,
) -> Result<(Counterexample, Option<Kind>), Wanted> {
    if has_room(&failure.grid) && failure.wrong.step == 1 {
        let mut kind = None;
        if failure.grid == lone_nine(&failure.grid, PLACES[0], 0) {
            kind = of_lone_flash(lab, &failure)?;
        } else if is_only_at_edges(lab, &failure)? {
            kind = Some(Kind::EdgesOnly);
        } else if let Some(inside) = moved(&failure, PLACES[0]) {
            failure = lab.failure(&inside, 1)?.unwrap_or(failure);
        }
        if kind.is_some() {
            return Ok((failure, kind));
        }
    }
    let kind = of_flashes(&failure.wrong).filter(|_| failure.is_exact());
    Ok((failure, kind))
}

/// What one flash does, if it does the same in another place and among other levels.
fn of_lone_flash(lab: &Lab, failure: &Counterexample) -> Result<Option<Kind>, Wanted> {
    let Some(other) = lab.failure(&lone_nine(&failure.grid, PLACES[1], 3), 1)? else {
        return Ok(None);
    };
    let gains = gains(failure, PLACES[0]);
    if gains != self::gains(&other, PLACES[1]) {
        return Ok(None);
    }
    if gains.is_empty() && failure.wrong.theirs(PLACES[0]) > 9 {
        return Ok(Some(Kind::NoFlash));
    }
    let kernel = gains.iter().try_fold(Kernel::default(), |mut kernel, &(down, across, gain)| {
        let row = kernel.get_mut(usize::try_from(down + 1).ok()?)?;
        *row.get_mut(usize::try_from(across + 1).ok()?)? = gain.try_into().ok()?;
        Some(kernel)
    });
    Ok((kernel != Some(RIGHT_KERNEL)).then_some(Kind::Neighbors(kernel)))
}

/// What other cells gain beyond their tick: how far down and across from `place`, and how much.
fn gains(failure: &Counterexample, place: Cell) -> Vec<(isize, isize, isize)> {
    let gain = |cell: Cell| {
        let gain = isize::from(failure.wrong.theirs(cell)) - isize::from(failure.grid[cell]) - 1;
        (cell.0 as isize - place.0 as isize, cell.1 as isize - place.1 as isize, gain)
    };
    cells(&failure.grid).filter(|&cell| cell != place).map(gain).filter(|it| it.2 != 0).collect()
}

/// Whether it fails at an edge, and passes with the same cells inside, and with a great cascade there.
fn is_only_at_edges(lab: &Lab, failure: &Counterexample) -> Result<bool, Wanted> {
    let grid = &failure.grid;
    let is_inner = |cell| is_inner(cell, Size::of(grid));
    let pattern = failure.cells();
    if pattern.is_empty() {
        // It is the tick that is wrong, and that has no place to move.
        return Ok(!failure.wrong.differing().any(is_inner));
    }
    if pattern.into_iter().all(is_inner) {
        return Ok(false);
    }
    // Inner levels from 5 to 9, in no simple pattern.
    let busy =
        drawn(grid, |cell| u8::from(is_inner(cell)) * (9 - (cell.0 * cell.1 + cell.0) as u8 % 5));
    for inside in PLACES.map(|place| moved(failure, place)).into_iter().chain([Some(busy)]) {
        match inside {
            Some(inside) if lab.passes(&inside)? => {}
            _ => return Ok(false),
        }
    }
    Ok(true)
}

/// The cells of a failure with their upper left corner at a place, or as near to it as keeps them inside.
fn moved(failure: &Counterexample, place: Cell) -> Option<Grid> {
    let pattern = failure.cells();
    let shift = |along: fn(&Cell) -> usize| {
        let first = pattern.iter().map(along).min()?;
        let length = pattern.iter().map(along).max()? - first + 1;
        let to = along(&place).min((SIDE - MARGIN).checked_sub(length)?);
        (to >= MARGIN).then_some(first as isize - to as isize)
    };
    let down = shift(|cell| cell.0)?;
    let across = shift(|cell| cell.1)?;
    Some(drawn(&failure.grid, |(row, column)| {
        let from = (row.wrapping_add_signed(down), column.wrapping_add_signed(across));
        if pattern.contains(&from) { failure.grid[from] } else { 0 }
    }))
}

/// The cells that should not flash show which flashes gave their energy. If all did, only the reset is
/// wrong. If just some gave none at all, the cascade stopped there.
fn of_flashes(wrong: &Wrong) -> Option<Kind> {
    let right = &wrong.right;
    let (flashes, quiet): (Vec<_>, Vec<_>) = cells(right).partition(|&cell| right[cell] == 0);
    if wrong.step == 0 || flashes.len() > MOST_FLASHES {
        return None;
    }
    // Each bit of `silent` stands for one of the flashes.
    let fits = |silent: &usize| {
        let is_silent = |cell: &Cell| {
            flashes.iter().position(|it| it == cell).is_some_and(|bit| silent >> bit & 1 == 1)
        };
        quiet.iter().all(|&cell| {
            let lacking = right.neighbors(cell, Neighbors::Eight).filter(is_silent).count();
            usize::from(wrong.theirs(cell)) + lacking == usize::from(right[cell])
        })
    };
    let silent = (0..1 << flashes.len()).find(fits)?;
    Some(if silent == 0 { Kind::Reset } else { Kind::Cascade })
}
