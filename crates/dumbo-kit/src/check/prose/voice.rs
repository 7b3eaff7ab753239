//! What differs between front ends in a report: their hints, and their way to mark a cell.

use super::layout::Block;

/// How a front end's user does what the text advises.
pub struct Hints {
    /// The names of three settings.
    pub reveal: &'static str,
    pub part: &'static str,
    pub timeout: &'static str,
    /// How to compare printed grids, and how to have a program tried.
    pub trace: &'static str,
    pub program: &'static str,
    /// What to do about a program that does not read the grid that it is given.
    pub own_file: &'static str,
}

pub struct Voice<'a> {
    pub hints: &'a Hints,
    pub reveal: bool,
    /// What stands before and after a cell that differs.
    pub highlight: (&'a str, &'a str),
}

impl Voice<'_> {
    /// Whole lines.
    pub fn text(&self, blocks: &[Block<'_>]) -> String {
        blocks.iter().map(|block| block.text(self.highlight)).collect()
    }

    pub(super) fn message(&self, blocks: &[Block<'_>]) -> String {
        self.text(blocks).trim_end_matches('\n').into()
    }
}
