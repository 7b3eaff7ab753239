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
        Self::numbered(grid, dice.below(8))
    }

    fn numbered(grid: &Grid, choice: usize) -> Self {
        let mirrors = [choice & 1 != 0, choice & 2 != 0];
        let swaps = choice & 4 != 0 && grid.height() == grid.width();
        Self { mirrors, swaps, ..Self::none(grid) }
    }

    /// All that take the cell `from` to one of these rows and columns, by a shift within the ranges.
    pub fn all(
        grid: &Grid,
        from: [usize; 2],
        shifts: &[RangeInclusive<isize>; 2],
        lines: &[Vec<usize>; 2],
    ) -> Vec<Self> {
        let mut all = Vec::new();
        let choices = if grid.height() == grid.width() { 8 } else { 4 };
        for turn in (0..choices).map(|choice| Self::numbered(grid, choice)) {
            let shifts = |axis: usize| {
                let lines = lines[axis ^ usize::from(turn.swaps)].iter();
                let shift = move |&line| turn.mirrored(axis, line) as isize - from[axis] as isize;
                lines.map(shift).filter(move |shift| shifts[axis].contains(shift))
            };
            for down in shifts(0) {
                all.extend(shifts(1).map(|across| Self { shift: [down, across], ..turn }));
            }
        }
        all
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
        Some(self.mirrored(axis, at))
    }

    #[inline]
    fn mirrored(&self, axis: usize, line: usize) -> usize {
        if self.mirrors[axis] { self.sides[axis] - 1 - line } else { line }
    }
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
            let around = crate::hunt::cells::neighbors(&wrapped, turn.cell([4, 2]).unwrap());
            assert!(Vec::from_iter(around).contains(&turn.cell([3, 3]).unwrap()));
        }
    }
}
