//! All blocks of a text, for those who look for grids of a known size in a program or in its output.

use std::ops::Range;

use super::blocks::{self, Block};
use super::characters::{CLOSING, OPENING, SEPARATORS, is_bracket};
use super::plain::plain;
use super::rows::rows;
use super::words::value;

/// Rows of one width, with the same text between them.
pub struct Numbers {
    /// The cells in a row.
    pub width: usize,
    /// The value of each cell, which may be above 9, and where its digits stand in the text.
    pub cells: Vec<(u64, Range<usize>)>,
    /// Whether its lines have no word and no other number.
    pub is_alone: bool,
}

/// The blocks of a text, in order. Comments are text like any other, and a list is one row.
pub fn blocks(text: &[u8]) -> Vec<Numbers> {
    let text = plain(text);
    let numbers = |block: Block| {
        let cells = block.rows.iter().flat_map(|row| row.cells(&text));
        let cells = cells.map(|cell| (value(&text[cell.clone()]).unwrap_or(u64::MAX), cell));
        Numbers { width: block.width, cells: cells.collect(), is_alone: block.is_alone(&text) }
    };
    blocks::blocks(&text, rows(&text, &[])).into_iter().map(numbers).collect()
}

/// Whether it may stand between the cells or around the rows of a text that is not yet plain, as all but
/// the digits of `['5.', '4.']` do.
pub fn is_around_cells(c: char) -> bool {
    let is_mark = |byte| SEPARATORS.contains(&byte) || is_bracket(&byte) || b"./'".contains(&byte);
    c.is_whitespace() || u8::try_from(c).is_ok_and(is_mark)
}

/// Whether a line opens two lists or closes two, as `array([[5, 4],` does.
pub fn is_nested(line: &str) -> bool {
    [OPENING, CLOSING]
        .iter()
        .any(|kind| line.bytes().filter(|byte| kind.contains(byte)).count() > 1)
}

/// The lines of a text, numbered from 1 and trimmed. A wrapped list, as `[5, 4,\n 8, 3]`, is one line.
///
/// Unlike a row, that list may start with a level above 9, and may never be closed.
pub fn unwrapped_lines(text: &str) -> impl Iterator<Item = (usize, String)> {
    let ends_open = |line: &str| line.bytes().rfind(is_bracket).map(|last| OPENING.contains(&last));
    let is_in_list = |c: char| c.is_ascii_digit() || is_around_cells(c) || "e+".contains(c);
    let mut lines = (1..).zip(text.lines().map(str::trim)).peekable();
    std::iter::from_fn(move || {
        let (number, first) = lines.next()?;
        let mut line = first.to_owned();
        let mut is_open = ends_open(first) == Some(true);
        while is_open
            && let Some((_, next)) = lines.next_if(|(_, next)| next.chars().all(is_in_list))
        {
            line.extend([" ", next]);
            is_open = ends_open(next).unwrap_or(true);
        }
        Some((number, line))
    })
}
