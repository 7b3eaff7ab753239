//! Stage 4: stacks rows of one width, with like joints between them, into blocks.

use std::ops::Range;

use super::characters::{DELIMITERS, OPENING, is_in_word, is_letter};
use super::joint::{are_alike, are_similar, is_joint, is_ruled};
use super::rows::Row;
use super::words::{YEAR, head, tail};

/// A block that is this wide and high is no accident, whatever surrounds it.
pub(super) const SURE_SIDE: usize = 4;

/// The most other numbers that stand between two rows, as those of a time and a line do.
const MOST_BETWEEN: usize = 16;

/// One row or more.
pub(super) struct Block {
    pub rows: Vec<Row>,
    pub width: usize,
    pub height: usize,
    /// The shortest of its gaps. It is empty if there is only one row.
    joint: Range<usize>,
}

impl Block {
    pub fn new(rows: &[Row]) -> Self {
        let joint = rows.windows(2).map(between).min_by_key(Range::len).unwrap_or_default();
        Self { rows: rows.to_vec(), width: rows[0].width, height: height(rows), joint }
    }

    pub fn first(&self) -> &Row {
        &self.rows[0]
    }

    pub fn last(&self) -> &Row {
        &self.rows[self.rows.len() - 1]
    }

    pub fn span(&self) -> Range<usize> {
        self.first().span.start..self.last().span.end
    }

    pub fn cells(&self) -> usize {
        self.width * self.height
    }

    pub fn is_large(&self) -> bool {
        self.width.min(self.height) >= SURE_SIDE
    }

    pub fn gaps(&self) -> impl Iterator<Item = Range<usize>> {
        self.rows.windows(2).map(between)
    }

    /// The shortest text between two of its rows, as `],[`. It is empty if there is only one row.
    pub fn joint<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        &text[self.joint.clone()]
    }

    /// Whether its lines have no word and no other number, but for names in a first column: `a,5,4`.
    pub fn is_alone(&self, text: &[u8]) -> bool {
        let is_bare = |text: &[u8]| !text.iter().any(is_in_word);
        let before = &text[head(text, self.span().start)];
        let joint = self.joint(text);
        let mark = before.iter().rfind(|byte| !b" \"".contains(byte));
        let has_names = !self.last().is_run
            && joint.iter().any(is_letter)
            && mark.is_some_and(|mark| DELIMITERS.contains(mark));
        is_bare(&text[tail(text, self.span().end)])
            && (has_names || is_bare(before) && is_bare(joint))
    }
}

/// Every row is in one of them. They are in the order of the text.
pub(super) fn blocks(text: &[u8], rows: Vec<Row>) -> Vec<Block> {
    let mut numbered = Vec::from_iter(rows.into_iter().enumerate());
    numbered.sort_by_key(|(_, row)| row.width);
    let may_stack = |(above, a): &(usize, Row), (below, b): &(usize, Row)| {
        a.width == b.width
            && below - above <= MOST_BETWEEN
            && is_joint(&text[a.span.end..b.span.start])
    };
    let mut blocks = Vec::new();
    for stack in numbered.chunk_by(may_stack) {
        let stack = Vec::from_iter(stack.iter().map(|(_, row)| row.clone()));
        for similar in series(text, &stack, are_similar) {
            for rows in without_titles(text, similar) {
                blocks.extend(by_layout(text, rows).into_iter().map(Block::new));
            }
        }
    }
    blocks.sort_by_key(|block| block.span().start);
    blocks
}

fn height(rows: &[Row]) -> usize {
    rows.iter().map(|row| row.height).sum()
}

fn is_square(rows: &[Row]) -> bool {
    height(rows) == rows[0].width
}

fn between(pair: &[Row]) -> Range<usize> {
    pair[0].span.end..pair[1].span.start
}

fn gap<'a>(text: &'a [u8], pair: &[Row]) -> &'a [u8] {
    &text[between(pair)]
}

/// Cuts rows where their joint changes, as where the rows of a diff go from `-5483` to `+5483`.
fn series<'r>(
    text: &[u8],
    mut rows: &'r [Row],
    matches: fn(&[u8], &[u8]) -> bool,
) -> Vec<&'r [Row]> {
    let length = |rows: &[Row]| {
        let same = rows.windows(3).take_while(|it| matches(gap(text, it), gap(text, &it[1..])));
        rows.len().min(2) + same.count()
    };
    let mut series = Vec::new();
    while !rows.is_empty() {
        let mut end = length(rows);
        // In `2021:\n5483\n2745`, the second row belongs to the third.
        let is_closer = || gap(text, &rows[1..]).len() < gap(text, rows).len();
        if end == 2 && rows.len() > 2 && (length(&rows[1..]) > 2 || is_closer()) {
            end = 1;
        }
        series.push(&rows[..end]);
        rows = &rows[end..];
    }
    series
}

/// Cuts rows where their layout changes, as at an empty line, unless they are square only together.
fn by_layout<'r>(text: &[u8], rows: &'r [Row]) -> Vec<&'r [Row]> {
    if is_square(rows) {
        return vec![rows];
    }
    // A Markdown table has a rule under its first row alone.
    let has_rule = rows.len() > 1 && !rows[0].is_run && is_ruled(gap(text, rows));
    let start = usize::from(has_rule);
    let mut parts = series(text, &rows[start..], are_alike);
    parts[0] = &rows[..start + parts[0].len()];
    parts
}

/// Whether a word or a number leads up to it, with no quote, bracket or tag: `Part 1: 1656`.
pub(super) fn has_label(text: &[u8], row: &Range<usize>) -> bool {
    let before = text[head(text, row.start)].trim_ascii_end();
    let is_opened = match before {
        [.., letter, b'>'] => is_letter(letter),
        [.., mark] => *mark == b'"' || OPENING.contains(mark),
        [] => false,
    };
    before.iter().any(is_in_word) && !is_opened
}

/// Whether words follow it, as in `1656 flashes`.
fn has_unit(text: &[u8], row: &Range<usize>) -> bool {
    let after = &text[tail(text, row.end)];
    matches!(after, [b' ' | b':', ..]) && after.iter().any(is_in_word)
}

/// Sets a first or last row apart if it alone has a label or a unit, as `Part 1: 1656` under rows of
/// four digits, unless a square of 5x5 or more needs it.
fn without_titles<'r>(text: &[u8], rows: &'r [Row]) -> Vec<&'r [Row]> {
    let is_needed = is_square(rows) && rows[0].width > YEAR;
    if rows.len() < 2 || is_needed || !gap(text, rows).contains(&b'\n') {
        return vec![rows];
    }
    let is_title = |row: &Row, next: &Row| {
        row.is_run
            && [has_label, has_unit]
                .iter()
                .any(|has| has(text, &row.span) && !has(text, &next.span))
    };
    let last = rows.len() - 1;
    let start = usize::from(is_title(&rows[0], &rows[1]));
    let end = last + usize::from(!is_title(&rows[last], &rows[last - 1]));
    let parts = [&rows[..start], &rows[start..end], &rows[end..]];
    parts.into_iter().filter(|part| !part.is_empty()).collect()
}
