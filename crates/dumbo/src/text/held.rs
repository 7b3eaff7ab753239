//! Stage 1: holds a text in memory, but for its repeats, of which only the levels are kept.
//!
//! A large file is one row written over and over with other digits. The first and the last of these are
//! held, and those between them are a [`Fold`]. So the other stages see a short text, whatever its size.

use std::io::Read;
use std::ops::Range;

use super::characters::{SEPARATORS, are_digits, count, digits, digits_in, leading};
use super::error::{Place, ReadError, ReadErrorKind as Kind};
use super::window::Window;
use crate::grid::Grid;

/// This much of the start may have the labels of a table, which look like repeats: `1000,1001,1002`.
const HEAD: usize = 1 << 20;

/// In that start, only whole lines are folded, and only this many. Fewer could be `0,5,4` to `9,2,7`,
/// whose first cells are labels.
const FEWEST_LINES: usize = 16;

/// A text that ends within this is simply held.
const SHORT: usize = 1 << 12;

/// The limit on held text that is not cells.
const MAX_OTHER: usize = 1 << 24;

const ROW_ENDS: &[u8] = b"\n\r])}/\\";

#[derive(Default)]
pub(super) struct HeldText {
    pub text: Vec<u8>,
    pub folds: Vec<Fold>,
    /// The levels of all folds. Before each is room for the digits that are held before it.
    pub levels: Vec<u8>,
    /// That room, in all.
    room: usize,
    pub had_colors: bool,
}

/// Copies of a row or a cell, which stood between two that are held.
pub(super) struct Fold {
    /// Where the later of those starts.
    pub at: usize,
    pub levels: Range<usize>,
    /// The line ends that it hides or, without any, the characters.
    lines: usize,
    columns: usize,
}

impl HeldText {
    pub fn read(reader: &mut dyn Read) -> Result<Self, ReadError> {
        let mut window = Window::new(reader);
        let mut held = Self::default();
        let mut other = 0;
        let length = window.ahead()?.len();
        if length < SHORT {
            held.text.extend(window.take(length));
        }
        while let ahead @ [_, ..] = window.ahead()? {
            let length = next_row(ahead);
            let are_many_lines = || {
                let enough = &ahead[..ahead.len().min(FEWEST_LINES * length)];
                ahead[length - 1] == b'\n' && copies(&ahead[..length], enough) == FEWEST_LINES
            };
            let unit = match held.text.len() < HEAD {
                true => {
                    are_many_lines().then(|| repeated(ahead)).flatten().filter(|&it| it == length)
                }
                false => repeated(ahead),
            };
            if let Some(unit) = unit {
                held.fold(&mut window, unit)?;
            } else {
                let piece = window.take(length);
                other += if are_cells(piece) { 1 } else { piece.len() };
                held.text.extend(piece);
            }
            if other > MAX_OTHER {
                return Err(Kind::TooManyLines.anywhere());
            }
        }
        Ok(Self { had_colors: window.colored > 0, ..held })
    }

    /// Holds the next `length` bytes, and folds all their copies but the last.
    fn fold(&mut self, window: &mut Window<'_>, length: usize) -> Result<(), ReadError> {
        let unit = window.take(length).to_vec();
        let places: Vec<usize> = (0..length).filter(|&at| unit[at].is_ascii_digit()).collect();
        let run = digits(&unit);
        let is_run = run == places.len();
        self.text.extend(&unit);
        let held = digits_in(&self.text[self.folds.last().map_or(0, |fold| fold.at)..]);
        self.levels.resize(self.levels.len() + held, 0);
        self.room += held;
        let start = self.levels.len();
        let mut folded = 0;
        while let found @ 2.. = copies(&unit, window.ahead()?) {
            for copy in window.take((found - 1) * length).chunks(length) {
                match is_run {
                    true => self.levels.extend(copy[..run].iter().map(|digit| digit - b'0')),
                    false => self.levels.extend(places.iter().map(|&at| copy[at] - b'0')),
                }
            }
            folded += found - 1;
            if self.levels.len() - self.room > Grid::MAX_CELLS {
                return Err(Kind::TooManyCells.anywhere());
            }
        }
        let lines = folded * line_ends(&unit);
        let columns = if lines == 0 { folded * characters(&unit) } else { 0 };
        let levels = start..self.levels.len();
        self.folds.push(Fold { at: self.text.len(), levels, lines, columns });
        Ok(())
    }

    pub fn line(&self, offset: usize) -> usize {
        let hidden = within(&self.folds, 0..offset + 1).iter().map(|fold| fold.lines);
        1 + line_ends(&self.text[..offset]) + hidden.sum::<usize>()
    }

    pub fn place(&self, offset: usize) -> Place {
        let start = memchr::memrchr2(b'\n', b'\r', &self.text[..offset]).map_or(0, |end| end + 1);
        let hidden = within(&self.folds, start..offset + 1).iter().map(|fold| fold.columns);
        let hidden = hidden.sum::<usize>();
        let column = 1 + characters(&self.text[start..offset]) + hidden;
        let line = (hidden == 0).then(|| &self.text[start..]);
        Place::new(self.line(offset), column, line)
    }
}

/// The folds in a span of the text.
pub(super) fn within(folds: &[Fold], span: Range<usize>) -> &[Fold] {
    let before = |offset: usize| folds.partition_point(|fold| fold.at < offset);
    &folds[before(span.start)..before(span.end)]
}

fn line_ends(text: &[u8]) -> usize {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text);
    ends.filter(|&at| !text[at..].starts_with(b"\r\n")).count()
}

fn characters(text: &[u8]) -> usize {
    count(text, |byte| byte & 0xc0 != 0x80)
}

/// How often `text` starts with `unit`, in which any digit may stand for another.
fn copies(unit: &[u8], text: &[u8]) -> usize {
    let matches = |(a, b): (&u8, &u8)| (a == b) | (a.is_ascii_digit() & b.is_ascii_digit());
    // Most large files are rows of digits, which are the quickest to check.
    let run = digits(unit);
    let is_copy = |copy: &&[u8]| {
        let rest = unit[run..].iter().zip(&copy[run..]);
        rest.fold(are_digits(&copy[..run]), |all, pair| all & matches(pair))
    };
    text.chunks_exact(unit.len()).take_while(is_copy).count()
}

/// The length of the row that `text` repeats, as `5,4,8\n`, or else of the cell, as `5,`.
fn repeated(text: &[u8]) -> Option<usize> {
    let is_worth_it = |&length: &usize| {
        let enough = length * (256 / length).max(4);
        text.get(..enough).is_some_and(|start| copies(&text[..length], start) * length == enough)
    };
    let first = to_next_number(text);
    let units = match digits(text) {
        0 => return None,
        1 if !ends_row(&text[..first]) => {
            let before_last = copies(&text[..first], text) * first;
            let last = &text[before_last..][..to_next_number(&text[before_last..])];
            let are_cells = text[1..first].iter().all(|byte| SEPARATORS.contains(byte));
            let is_row = are_cells && digits(last) == 1 && ends_row(last);
            [if is_row { before_last + last.len() } else { first }, first]
        }
        _ => [first, 1],
    };
    units.into_iter().find(is_worth_it)
}

fn ends_row(text: &[u8]) -> bool {
    text.iter().any(|byte| ROW_ENDS.contains(byte))
}

fn to_next_number(text: &[u8]) -> usize {
    let end = digits(text);
    end + leading(&text[end..], |byte| !byte.is_ascii_digit())
}

/// Where the next row starts or, in a long one, some later number.
fn next_row(text: &[u8]) -> usize {
    let near = &text[..text.len().min(1 << 12)];
    let far = &text[..text.len().min(1 << 15)];
    let end = memchr::memchr(b'\n', near)
        .or_else(|| near.iter().position(|byte| ROW_ENDS.contains(byte) || *byte == b'"'))
        .or_else(|| memchr::memchr(b'\n', far))
        .unwrap_or(near.len());
    end + to_next_number(&text[end..])
}

/// Whether it has numbers and no words, as `5.0e+00, 4.0e+00`.
fn are_cells(text: &[u8]) -> bool {
    let has_words = || text.iter().any(|byte| byte.is_ascii_alphabetic() && !b"eE".contains(byte));
    are_digits(text) || 32 * digits_in(text) >= text.len() && !has_words()
}
