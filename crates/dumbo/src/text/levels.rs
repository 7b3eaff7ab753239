//! The levels of some rows: those that are held as text, and those that were folded.

use std::ops::Range;

use super::blocks::SURE_SIDE;
use super::error::{Flaw, ReadErrorKind as Kind};
use super::held::{Fold, within};
use super::page::Page;
use super::rows::Row;
use super::words::words;

#[derive(Default, PartialEq)]
pub(super) struct Levels {
    held: Vec<u8>,
    /// The levels of each fold, and how many held ones come before them.
    folds: Vec<(usize, Range<usize>)>,
    pub width: usize,
    /// The cells in a row of the text, and whether the first of them stands in for a label.
    row: usize,
    has_index: bool,
}

impl Levels {
    pub fn new(page: &Page<'_>, rows: &[Row], has_index: bool) -> Result<Self, Flaw> {
        let mut levels = Self { has_index, row: rows[0].width, ..Self::default() };
        rows.iter().try_for_each(|row| levels.push(page, row))?;
        let span = rows[0].span.start..rows[rows.len() - 1].span.end;
        // A fold between two rows is a great many numbers that are no levels.
        let has_all_folds = levels.folds.len() == within(page.folds, span).len();
        if has_all_folds { Ok(levels) } else { Err(Kind::TooManyLines.into()) }
    }

    fn push(&mut self, page: &Page<'_>, row: &Row) -> Result<(), Flaw> {
        let mut start = row.span.start;
        for Fold { at, levels, .. } in within(page.folds, row.span.clone()) {
            self.hold(page.text, row, start..*at)?;
            self.folds.push((self.held.len(), levels.clone()));
            start = *at;
        }
        self.hold(page.text, row, start..row.span.end)
    }

    fn hold(&mut self, text: &[u8], row: &Row, span: Range<usize>) -> Result<(), Flaw> {
        if row.is_run {
            self.held.extend(text[span].iter().map(|digit| digit - b'0'));
            return Ok(());
        }
        for cell in words(text, span) {
            let is_label = self.has_index && cell.start == row.span.start;
            if cell.len() > 1 && !is_label {
                let digits = text[cell.clone()].iter().take(20).map(|&digit| char::from(digit));
                return Err(Kind::AboveNine { digits: digits.collect() }.at(cell.start));
            }
            self.held.push(text[cell.start] - b'0');
        }
        Ok(())
    }

    pub fn cells(&self) -> usize {
        let all =
            self.held.len() + self.folds.iter().map(|(_, levels)| levels.len()).sum::<usize>();
        all - if self.has_index { all / self.row } else { 0 }
    }

    pub fn is_large(&self) -> bool {
        self.width.min(self.cells() / self.width) >= SURE_SIDE
    }

    /// Those that are held, without labels.
    pub fn known(&self) -> impl Iterator<Item = u8> {
        let is_level = |index: &usize| !self.has_index || !index.is_multiple_of(self.row);
        (0..self.held.len()).filter(is_level).map(|index| self.held[index])
    }

    /// Large grids, of which not all is known, are never the same.
    pub fn are_those_of(&self, other: &Self) -> bool {
        let are_known = self.folds.is_empty() && other.folds.is_empty();
        self == other || are_known && self.width == other.width && self.known().eq(other.known())
    }

    /// Puts the held levels into the room among the folded ones, so that a large grid needs no second
    /// copy. If no other digits were held, the folds are in place already.
    pub fn merged(self, mut levels: Vec<u8>) -> Vec<u8> {
        let mut merged = 0;
        let mut end = 0;
        for (before, fold) in self.folds {
            let held = &self.held[merged..before];
            merged = before;
            levels[end..fold.start][..held.len()].copy_from_slice(held);
            end += held.len();
            if end < fold.start {
                levels.copy_within(fold.clone(), end);
            }
            end += fold.len();
        }
        levels.truncate(end);
        levels.extend(&self.held[merged..]);
        if self.has_index {
            let mut columns = (0..self.row).cycle();
            levels.retain(|_| columns.next() != Some(0));
        }
        levels
    }
}
