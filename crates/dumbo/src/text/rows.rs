//! Stage 3: finds the rows of a plain text. A row is a run of digits, or cells between separators.

use std::ops::Range;

use super::characters::{
    CLOSING, DELIMITERS, OPENING, SEPARATORS, are_digits, count, leading, trailing,
};
use super::held::{Fold, within};
use super::words::words;

pub(super) const MAX_ROWS: usize = 1 << 21;

/// Side by side, shorter numbers are cells: `10 11 12`.
const SHORTEST_RUN: usize = 3;

/// A list of so many lines has them as its rows, even if the first stands beside the bracket.
const LINES_OF_A_GRID: usize = 4;

#[derive(Clone)]
pub(super) struct Row {
    pub span: Range<usize>,
    pub width: usize,
    /// Itself, and its copies that were folded.
    pub height: usize,
    pub is_run: bool,
}

impl Row {
    fn new(span: Range<usize>, cells: usize, folds: &[Fold]) -> Self {
        let folded = |span| within(folds, span).iter().map(|fold| fold.levels.len()).sum::<usize>();
        let is_run = cells == 1;
        let width = if is_run { span.len() } else { cells } + folded(span.start + 1..span.end);
        let height = 1 + folded(span.start..span.start + 1) / width;
        Self { span, width, height, is_run }
    }

    /// The digits of each cell that is held.
    pub fn cells<'a>(
        &self,
        text: &'a [u8],
    ) -> impl Iterator<Item = Range<usize>> + Clone + use<'a> {
        let is_run = self.is_run;
        words(text, self.span.clone()).flat_map(move |number| {
            let length = if is_run { 1 } else { number.len() };
            number.step_by(length).map(move |start| start..start + length)
        })
    }
}

/// The rows of a text, up to one more than [`MAX_ROWS`]. A list that spans lines is one row.
pub(super) fn rows(text: &[u8], folds: &[Fold]) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut numbers =
        words(text, 0..text.len()).filter(|it| are_digits(&text[it.clone()])).peekable();
    while rows.len() <= MAX_ROWS
        && let Some(first) = numbers.next()
    {
        let is_list = first.len() == 1 && starts_list(text, first.start);
        let mut last = first.clone();
        let mut last_gap = None;
        let mut cells = 1;
        let mut has_levels = false;
        let mut has_runs = first.len() >= SHORTEST_RUN;
        while let Some(next) = numbers.next_if(|next| {
            let gap = &text[last.end..next.start];
            is_separator(gap, is_list) && last_gap.is_none_or(|earlier| continues(earlier, gap))
        }) {
            last_gap = Some(&text[last.end..next.start]);
            cells += 1;
            has_levels |= last.len() == 1 && next.len() == 1;
            has_runs |= next.len() >= SHORTEST_RUN;
            last = next;
        }
        let span = first.start..last.end;
        // `1 5483143223` is a line number and a row, but `1 2 345` has a cell that is too high.
        match has_runs && !has_levels {
            true => {
                rows.extend(words(text, span).take(MAX_ROWS + 1).map(|it| Row::new(it, 1, folds)))
            }
            false => rows.push(Row::new(span, cells, folds)),
        }
    }
    rows
}

/// Whether two cells may stand around it. A tab beside a comma, or on a new line, is only padding.
pub(super) fn is_separator(gap: &[u8], is_list: bool) -> bool {
    let delimiters = match gap.iter().any(|byte| b",;\n".contains(byte)) {
        true => count(gap, |byte| b",;".contains(byte)),
        false => count(gap, |byte| DELIMITERS.contains(byte)),
    };
    delimiters <= 1 && gap.iter().all(|byte| SEPARATORS.contains(byte) || is_list && *byte == b'\n')
}

/// A row ends where its separator changes to or from `;`, as in `1 2; 3 4`, or gains a quote: `"1 2" "3 4"`.
fn continues(earlier: &[u8], gap: &[u8]) -> bool {
    let gains_quote = || gap.contains(&b'"') && !earlier.contains(&b'"');
    earlier == gap || earlier.contains(&b';') == gap.contains(&b';') && !gains_quote()
}

fn is_padding(byte: &u8) -> bool {
    b" \t\n\"|".contains(byte)
}

pub(super) fn follows_bracket(text: &[u8], offset: usize) -> bool {
    let before = &text[..offset - trailing(&text[..offset], is_padding)];
    before.last().is_some_and(|byte| OPENING.contains(byte))
}

/// Whether a pair of brackets holds nothing but the numbers from here on, as `[5, 4,\n 8]` does.
fn starts_list(text: &[u8], offset: usize) -> bool {
    let is_in_list =
        |byte: &u8| byte.is_ascii_digit() || SEPARATORS.contains(byte) || *byte == b'\n';
    let end = || offset + leading(&text[offset..], is_in_list);
    follows_bracket(text, offset) && text.get(end()).is_some_and(|byte| CLOSING.contains(byte))
}

/// The same rows, but a whole grid in one list, as C and Julia write it, has a row for each line.
pub(super) fn by_lines(text: &[u8], folds: &[Fold], rows: &[Row]) -> Vec<Row> {
    let are_siblings = |pair: &[Row]| {
        pair[0].width == pair[1].width
            && !text[pair[0].span.end..pair[1].span.start].contains(&b'=')
    };
    let mut parted = Vec::with_capacity(rows.len());
    for (index, row) in rows.iter().enumerate() {
        let around = &rows[index.saturating_sub(1)..rows.len().min(index + 2)];
        match !row.is_run && !around.windows(2).any(are_siblings) {
            true => parted.extend(lines(text, folds, row).unwrap_or_else(|| vec![row.clone()])),
            false => parted.push(row.clone()),
        }
    }
    parted
}

/// The lines of a list, unless it has one cell a line or has merely been wrapped, as `[1, 2,\n 3, 4]`.
fn lines(text: &[u8], folds: &[Fold], list: &Row) -> Option<Vec<Row>> {
    let mut lines = Vec::new();
    let mut start = list.span.start;
    for line in text[list.span.clone()].split_inclusive(|&byte| byte == b'\n').take(MAX_ROWS + 1) {
        let cells = words(text, start..start + line.len());
        if let (Some(first), Some(last)) = (cells.clone().next(), cells.clone().last()) {
            lines.push(Row::new(first.start..last.end, cells.count(), folds));
        }
        start += line.len();
    }
    let before = &text[..list.span.start];
    let has_own_line = before[before.len() - trailing(before, is_padding)..].contains(&b'\n');
    let has_rows = lines.iter().any(|line| !line.is_run);
    (has_rows && (has_own_line || lines.len() >= LINES_OF_A_GRID)).then_some(lines)
}
