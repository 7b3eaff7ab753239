//! Finds the 10x10 grids in any file, code too, and puts another grid in their place.
//!
//! It takes the reader's blocks, but not its doubts: a file may hold several grids, and anything else.

use std::ops::Range;
use std::sync::LazyLock;

use dumbo::Grid;
use dumbo::internal::{Numbers, blocks};

use crate::check::grids::example;
use crate::check::output::Intake;
use crate::check::trace::plain_text;

const SIDE: usize = 10;
const CELLS: usize = SIDE * SIDE;

/// With fewer different levels, digits are a mask or a table: `0101010101`.
const FEWEST_LEVELS: usize = 4;

/// A longer list of rows is other data.
const MOST_IN_A_LIST: usize = 2;

/// The example, and the grids that follow it, which people compare with in tests.
static OF_EXAMPLE: LazyLock<Vec<Grid>> = LazyLock::new(|| {
    let example = example();
    let mut steps = example.steps();
    let later = (0..200).filter_map(|_| steps.next().map(|_| steps.grid()));
    std::iter::once(example.clone()).chain(later).collect()
});

/// A file, and the grids in it.
pub struct Template {
    bytes: Vec<u8>,
    /// Each grid, and the offset of each of its digits.
    slots: Vec<(Grid, Vec<usize>)>,
}

impl Template {
    /// `None` if this is not text, or holds no grid.
    pub fn new(bytes: Vec<u8>) -> Option<Self> {
        // UTF-16 has no two zero bytes together, outside rare scripts. A compiled file has many.
        if bytes.windows(4).any(|four| four == [0; 4]) {
            return None;
        }
        let slot = |offsets: Vec<usize>| {
            let digits = String::from_iter(offsets.iter().map(|&at| char::from(bytes[at])));
            let levels = ('0'..='9').filter(|&digit| digits.contains(digit)).count();
            let rows = Vec::from_iter((0..SIDE).map(|row| &digits[row * SIDE..][..SIDE]));
            let grid: Grid = rows.join("\n").parse().ok()?;
            (levels >= FEWEST_LEVELS && !OF_EXAMPLE[1..].contains(&grid)).then_some((grid, offsets))
        };
        let slots = Vec::from_iter(grids(&bytes).into_iter().filter_map(slot));
        (!slots.is_empty()).then_some(Self { bytes, slots })
    }

    pub fn grids(&self) -> impl Iterator<Item = &Grid> {
        self.slots.iter().map(|(grid, _)| grid)
    }

    /// Whether it has a grid that is not the puzzle's example.
    pub fn has_input(&self) -> bool {
        self.grids().any(|grid| *grid != OF_EXAMPLE[0])
    }

    /// What it means that a program reads this. A file without words can only be read for its grid.
    pub fn intake(&self) -> Intake {
        match plain_text(&self.bytes).contains(char::is_alphabetic) {
            true => Intake::Code,
            false => Intake::Data,
        }
    }

    /// The file with this grid in the place of each of its own, or of the example if it has no other.
    pub fn with(&self, grid: &Grid) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut done = 0;
        let is_spared = |own: &Grid| *own == OF_EXAMPLE[0] && self.has_input();
        for (_, offsets) in self.slots.iter().filter(|(own, _)| !is_spared(own)) {
            let before = |cell: usize| &self.bytes[offsets[cell - 1] + 1..offsets[cell]];
            bytes.extend(&self.bytes[done..offsets[0]]);
            for (cell, level) in grid.levels().iter().enumerate() {
                bytes.extend(match cell {
                    0 => &[],
                    _ if (grid.width(), grid.height()) == (SIDE, SIDE) => before(cell),
                    _ if cell % grid.width() == 0 => before(SIDE),
                    _ => before(1),
                });
                bytes.push(b'0' + level);
            }
            done = offsets[CELLS - 1] + 1;
        }
        [&bytes, &self.bytes[done..]].concat()
    }
}

/// The offsets of the digits of each grid, in the order of the file.
fn grids(bytes: &[u8]) -> Vec<Vec<usize>> {
    // Zero bytes are passed over, so that UTF-16 is read as ASCII is.
    let offsets = Vec::from_iter((0..bytes.len()).filter(|&at| bytes[at] != 0));
    let text = Vec::from_iter(offsets.iter().map(|&at| bytes[at]));
    let is_level = |(value, digits): &(u64, Range<usize>)| {
        *value <= 9 && text[digits.clone()] == [b'0' + *value as u8]
    };
    let is_grids = |block: &Numbers| {
        [SIDE, CELLS].contains(&block.width)
            && block.cells.len().is_multiple_of(CELLS)
            && block.cells.len() <= MOST_IN_A_LIST * CELLS
            && block.cells.iter().all(is_level)
    };
    let cells = blocks(&text).into_iter().filter(is_grids).flat_map(|block| block.cells);
    let cells = Vec::from_iter(cells.map(|(_, digits)| offsets[digits.start]));
    cells.chunks(CELLS).map(<[usize]>::to_vec).collect()
}

#[cfg(test)]
mod tests {
    use dumbo::Generator;

    use super::*;

    fn join(grid: &Grid, cells: &str, rows: &str) -> String {
        let row = |row: &[u8]| Vec::from_iter(row.iter().map(u8::to_string)).join(cells);
        Vec::from_iter(grid.rows().map(row)).join(rows)
    }

    const FORMS: [fn(&Grid) -> String; 11] = [
        |grid| join(grid, "", "\n"),
        |grid| join(grid, "", "\r\n") + "\r\n",
        |grid| join(grid, "", "\n").chars().flat_map(|c| [c, '\0']).collect(),
        |grid| format!("day 1\n{}\n1656\n", join(grid, " ", "\n")),
        |grid| format!("s = \"{}\"; n = 10", join(grid, "", "\\n")),
        |grid| format!("s = '{}'", join(grid, "", "")),
        |grid| format!("let g: [[u8; 10]; 10] = [\n  [{}],\n];", join(grid, ", ", "],\n  [")),
        |grid| format!("int g2[] = {{{}}};", join(grid, ",", ",\n")),
        |grid| format!("t = 1639180800\nrows = [\"{}\"]", join(grid, "", "\",\n \"")),
        |grid| format!("x = ['{}']", join(grid, "', '", "'], ['")),
        |grid| format!("{}\n\n{}", join(&OF_EXAMPLE[0], "", "\n"), join(grid, "", "\n")),
    ];

    #[test]
    fn only_the_digits_of_the_grid_change() {
        let own = Generator::puzzle(1, 0);
        let ours = Generator::puzzle(1, 1);
        let small = Generator::new(4, 3, 1).unwrap().grid(0);
        for form in FORMS {
            let template =
                Template::new(form(&own).into()).unwrap_or_else(|| panic!("{}", form(&own)));
            for grid in [&ours, &small] {
                assert_eq!(String::from_utf8(template.with(grid)).unwrap(), form(grid));
            }
        }
    }

    #[test]
    fn the_example_is_replaced_only_if_it_is_alone() {
        let file = |start| format!("a = '{}'\nb = '{}'", join(start, "", "\n"), OF_EXAMPLE[10]);
        let template = Template::new(file(&OF_EXAMPLE[0]).into()).unwrap();
        let ours = Generator::puzzle(1, 1);
        assert!(!template.has_input() && template.intake() == Intake::Code);
        assert_eq!(template.with(&ours), file(&ours).as_bytes());
    }

    #[test]
    fn other_digits_are_no_grid() {
        let random = |width, height| Generator::new(width, height, 1).unwrap().grid(0).to_string();
        let binary = [random(10, 10), "\0".repeat(8)].concat();
        let mask = "0101010101\n".repeat(10);
        for text in
            [random(100, 100), random(10, 9), random(10, 1000), random(11, 10), binary, mask]
        {
            assert!(Template::new(text.into()).is_none());
        }
    }
}
