//! Replacing a corner of one grid with that of another.

use dumbo::Grid;

use super::cells::put;
use super::dice::Dice;
use super::turn::Turn;

/// The usual period of a sea.
const PHASES: usize = 6;

/// A corner of the donor, whose sides are from 2 cells to 2 more than half of the grid's, goes where
/// `turn` takes it. To keep them `in_phase`, the donor is taken at the step at which its levels are nearest
/// to the parent's along the cut.
pub fn graft(mut parent: Grid, donor: &Grid, turn: Turn, in_phase: bool, dice: &mut Dice) -> Grid {
    let [(rows, cut_row), (columns, cut_column)] = [donor.height(), donor.width()].map(|whole| {
        let side = (2 + dice.below(whole / 2 + 1)).min(whole);
        if dice.percent(50) { (0..side, side - 1) } else { (whole - side..whole, whole - side) }
    });
    let target = |row, column| turn.cell([row, column]).expect("it has no shift");
    let misfit = |donor: &Grid| -> usize {
        let across = columns.clone().map(|column| (cut_row, column));
        let down = rows.clone().map(|row| (row, cut_column));
        let gap =
            |(row, column)| donor[(row, column)].abs_diff(parent.levels()[target(row, column)]);
        across.chain(down).map(|place| usize::from(gap(place).min(3))).sum()
    };
    let mut steps = donor.steps();
    let phases = std::iter::from_fn(|| steps.next().map(|_| steps.grid()));
    let nearest = phases.take(if in_phase { PHASES } else { 0 }).min_by_key(misfit);
    let donor = nearest.as_ref().unwrap_or(donor);
    for row in rows {
        for column in columns.clone() {
            put(&mut parent, target(row, column), donor[(row, column)]);
        }
    }
    parent
}
