//! Draws a wrong grid beside the right one, and follows one cell through the step.

use crate::check::code::Change;
use crate::check::grids::Cell;
use crate::check::wrong::Wrong;
use crate::picture::palette::Shade;
use crate::region::{Region, Size};

/// Beside two grids of more columns, a third has no room in a line.
const COLUMNS_OF_THREE: usize = 7;

/// The part of a wrong grid that is shown.
pub struct Difference<'a> {
    pub wrong: &'a Wrong,
    pub region: Region,
    /// Whether it is the smallest that fails. Then the grid before the step is shown too.
    pub is_smallest: bool,
    /// What the program's lines do to the cell to explain.
    pub changes: &'a [Change],
}

/// A title, and the text of each cell, which takes three columns.
type Panel<'a> = (&'a str, &'a dyn Fn(Cell) -> String);

pub fn coordinates((row, column): Cell) -> String {
    format!("({row},{column})")
}

impl Difference<'_> {
    /// The cells that are shown, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let Region { row, column, size } = self.region;
        (0..size.cells()).map(move |at| (row + at / size.width, column + at % size.width))
    }

    /// The color of a level after the step, in a picture.
    pub fn shade(&self, level: u8) -> Shade {
        let has_flashed = level > 9 || level == 0 && self.wrong.step > 0;
        if has_flashed { Shade::FLASH } else { Shade::level(level, 9) }
    }

    /// The grids, with a star on the cells that differ, and those between `on` and `off`.
    pub(super) fn drawn(&self, (on, off): (&str, &str)) -> String {
        let wrong = self.wrong;
        let marked = |cell, level: u8| match wrong.differs(cell) {
            true => format!("{on}{level:2}*{off}"),
            false => format!("{level:2} "),
        };
        let yours: Panel<'_> = ("Yours", &|cell| marked(cell, wrong.theirs(cell)));
        let right: Panel<'_> = ("Right", &|cell| marked(cell, wrong.right[cell]));
        let Region { row, column, size } = self.region;
        let mut text = match wrong.before.as_ref().filter(|_| self.is_smallest) {
            None => self.side_by_side(&[yours, right]),
            Some(grid) => {
                let before: Panel<'_> = ("Before", &|cell| format!("{:2} ", grid[cell]));
                match size.width <= COLUMNS_OF_THREE {
                    true => self.side_by_side(&[before, yours, right]),
                    false => {
                        self.side_by_side(&[before]) + "\n" + &self.side_by_side(&[yours, right])
                    }
                }
            }
        };
        if size != Size::of(&wrong.right) {
            let bottom = row + size.height - 1;
            let last = column + size.width - 1;
            text += &format!("  (rows {row} to {bottom}, columns {column} to {last})\n");
        }
        text
    }

    fn side_by_side(&self, panels: &[Panel<'_>]) -> String {
        let Region { row, column, size } = self.region;
        let width = (3 * size.width).max(6) + 4;
        let pad = " ".repeat(width - 3 * size.width);
        let titles = String::from_iter(panels.iter().map(|(title, _)| format!("{title:width$}")));
        let rows = (row..row + size.height).map(|row| {
            let cells = |(_, draw): &Panel<'_>| {
                String::from_iter((column..column + size.width).map(|column| draw((row, column))))
                    + &pad
            };
            format!(" {}\n", String::from_iter(panels.iter().map(cells)).trim_end())
        });
        format!("  {}\n{}", titles.trim_end(), String::from_iter(rows))
    }

    /// What happens to one of the differing cells in this step.
    pub(super) fn explanation(&self) -> String {
        let wrong = self.wrong;
        let Some(before) = &wrong.before else {
            return "That is the starting grid: your program misreads its input, or was given \
                    another."
                .into();
        };
        let cell @ (row, column) = wrong.cell_to_explain();
        let flashed = Vec::from_iter(wrong.flashes_beside(cell).map(coordinates));
        let level = before[cell];
        let ticked = usize::from(level) + 1;
        let neighbors = match flashed.len() {
            0 => "No neighbor flashes".into(),
            1 => format!("One neighbor flashes, at {}, which makes it {}", flashed[0], ticked + 1),
            count => format!(
                "{count} neighbors flash, at {}, which makes it {}",
                flashed.join(" "),
                ticked + count
            ),
        };
        let end = match wrong.right[cell] {
            0 => "It is above 9, so it flashes and ends at 0".into(),
            level => format!("It is not above 9, so it ends at {level}"),
        };
        format!(
            "The cell at row {row}, column {column} (counted from 0) starts the step at {level}. The \
             tick makes it {ticked}. {neighbors}. {end}. Yours has {}.",
            wrong.theirs(cell)
        )
    }
}
