//! The rows that the reader finds on one line of a program's output.

use dumbo::internal::{Numbers, blocks, is_around_cells, is_nested};

use crate::region::Size;

/// The rows on one line.
pub struct Rows {
    /// From 0 to 99.
    pub levels: Vec<u8>,
    /// Whether the line has nothing else, or brackets show these to be rows of a longer list.
    pub is_certain: bool,
}

/// The rows of a grid of this size, or all its cells as one. If it is one cell wide, `12` may be a level
/// `by_numbers`.
pub fn rows(line: &str, size: Size, by_numbers: bool) -> Option<Rows> {
    let has_only_numbers = || line.chars().all(|c| c.is_ascii_digit() || is_around_cells(c));
    if by_numbers && size.width == 1 && has_only_numbers() {
        return single_cells(line, size);
    }
    let mut blocks = blocks(line.as_bytes());
    let largest = (0..blocks.len()).max_by_key(|&index| blocks[index].cells.len())?;
    let block = blocks.swap_remove(largest);
    // In `[[1, 2], [3], [4, 5]]`, no part stands for the whole.
    let is_part = blocks.iter().any(|other| are_in_one_list(line, &block, other));
    if is_part || ![size.width, size.cells()].contains(&block.width) {
        return None;
    }
    // `: 5483` follows a label, and `- 5483` is an item of a list.
    let is_certain = block.is_alone && !line.contains([':', '=', '*', '-']) || is_nested(line);
    let levels = block.cells.iter().map(|&(value, _)| (value < 100).then_some(value as u8));
    Some(Rows { levels: levels.collect::<Option<_>>()?, is_certain })
}

/// Rows of one cell each, as `12` or `[[12], [3], [0]]`.
fn single_cells(line: &str, size: Size) -> Option<Rows> {
    let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
    let level = |number: &str| number.parse().ok().filter(|&level| level < 20);
    let levels: Vec<u8> = numbers.map(level).collect::<Option<_>>()?;
    [1, size.cells()].contains(&levels.len()).then_some(Rows { levels, is_certain: true })
}

fn are_in_one_list(line: &str, a: &Numbers, b: &Numbers) -> bool {
    let start = |block: &Numbers| block.cells[0].1.start;
    let end = |block: &Numbers| block.cells[block.cells.len() - 1].1.end;
    let between = line.get(end(a).min(end(b))..start(a).max(start(b)));
    between.is_none_or(|text| text.chars().all(is_around_cells))
}
