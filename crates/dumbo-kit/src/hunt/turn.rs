//! Moving cells from one grid of a hunt into another. All have one size and rule.

use std::ops::RangeInclusive;

use dumbo::Grid;

use super::dice::Dice;

/// Shifts, then mirrors rows and columns, and then swaps them.
#[derive(Clone, Copy)]
pub struct Turn {
    /// The height and the width of the grid.
    sides: [usize; 2],
    wraps: bool,
    shift: [isize; 2],
    mirrors: [bool; 2],
    swaps: bool,
}

impl Turn {
    /// It leaves each cell where it is.
    pub fn none(grid: &Grid) -> Self {
        let sides = [grid.height(), grid.width()];
        Self { sides, wraps: grid.rule().wrap, shift: [0; 2], mirrors: [false; 2], swaps: false }
    }

    /// Any that keeps the shape of the grid, without a shift.
    pub fn any(grid: &Grid, dice: &mut Dice) -> Self {
        let choice = dice.below(8);
        let mirrors = [choice & 1 != 0, choice & 2 != 0];
        let swaps = choice & 4 != 0 && grid.height() == grid.width();
        Self { mirrors, swaps, ..Self::none(grid) }
    }

    /// Any that takes the cell `from` near to `to`, by a shift within the ranges. An island in a
    /// corner cannot be shifted, so it is mirrored into the nearest corner.
    pub fn toward(
        grid: &Grid,
        from: [usize; 2],
        mut to: [usize; 2],
        shifts: &[RangeInclusive<isize>; 2],
        dice: &mut Dice,
    ) -> Self {
        let mut turn = Self::any(grid, dice);
        if turn.swaps {
            to.reverse();
        }
        for (axis, range) in shifts.iter().enumerate() {
            let side = turn.sides[axis];
            if range.start() == range.end() {
                turn.mirrors[axis] = (2 * from[axis] < side) != (2 * to[axis] < side);
                continue;
            }
            let to = if turn.mirrors[axis] { side - 1 - to[axis] } else { to[axis] };
            let shift = to as isize - from[axis] as isize + dice.below(5) as isize - 2;
            turn.shift[axis] = shift.clamp(*range.start(), *range.end());
        }
        turn
    }

    /// The cell at which a row and a column end up, unless that is beyond a wall.
    #[inline]
    pub fn cell(&self, [row, column]: [usize; 2]) -> Option<usize> {
        let row = self.along(0, row)?;
        let column = self.along(1, column)?;
        let width = self.sides[1];
        Some(if self.swaps { column * width + row } else { row * width + column })
    }

    #[inline]
    fn along(&self, axis: usize, at: usize) -> Option<usize> {
        let side = self.sides[axis];
        let mut at = at.wrapping_add_signed(self.shift[axis]);
        if at >= side {
            at = self.wraps.then(|| at.wrapping_add(side) % side)?;
        }
        Some(if self.mirrors[axis] { side - 1 - at } else { at })
    }
}

pub fn later(grid: &Grid, steps: usize) -> Grid {
    let mut run = grid.steps();
    run.by_ref().take(steps).for_each(drop);
    run.grid()
}

/// Sets a cell, by its number in reading order.
pub fn put(grid: &mut Grid, cell: usize, level: u8) {
    let place = (cell / grid.width(), cell % grid.width());
    grid.set(place, level).expect("all grids of a hunt have one size and rule");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_keeps_neighbors_and_loses_only_what_crosses_a_wall() {
        let walled = Grid::from_levels(5, 5, vec![0; 25]).unwrap();
        let wrapped = walled.clone().with_rule(walled.rule().with_wrap(true)).unwrap();
        for number in 0..50 {
            let mut turn = Turn::any(&walled, &mut Dice::new(1, number));
            turn.shift = [1, 0];
            assert_eq!(turn.cell([4, 2]), None);
            assert_eq!(turn.cell([1, 2]), Some(12));
            turn.wraps = true;
            let around = crate::hunt::map::neighbors(&wrapped, turn.cell([4, 2]).unwrap());
            assert!(Vec::from_iter(around).contains(&turn.cell([3, 3]).unwrap()));
        }
    }
}
