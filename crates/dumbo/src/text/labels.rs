//! Tells the labels of a table from its levels.
//!
//! Names are words, and so were never cells. What is left is a first row or column that counts up.

use super::blocks::Block;
use super::characters::{DELIMITERS, is_in_word, trailing};
use super::rows::follows_bracket;
use super::words::{head, is_on_line, value, words};

/// `0,1,2,3,4` could be levels, but so many that count up may be dropped as labels. One fewer get a note.
const FEWEST_LABELS: usize = 5;

/// Which of a table's first row and column are labels, for [`Reader::with_labels`](crate::Reader::with_labels).
///
/// ```
/// let reader = dumbo::Reader::new().with_labels(dumbo::Labels::Header);
/// assert_eq!(reader.read(&b"0,1\n5,4\n2,7"[..])?.0.to_string(), "54\n27");
/// # Ok::<(), dumbo::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Labels {
    /// Both are levels.
    None,
    /// The first row.
    Header,
    /// The first column.
    Index,
    /// The first row and the first column.
    Both,
}

/// Something about the first row, and about the first column.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Sides {
    pub header: bool,
    pub index: bool,
}

impl Sides {
    pub fn any(self) -> bool {
        self.header || self.index
    }

    pub fn without(self, other: Self) -> Self {
        Self { header: self.header && !other.header, index: self.index && !other.index }
    }
}

/// What becomes of the first row and column of a block.
#[derive(Clone, Copy, Default)]
pub(super) struct Decision {
    pub dropped: Sides,
    /// What counts up, and could be levels as well.
    pub doubtful: Sides,
    /// Where a line starts that is above the block and numbers its columns, as `,0,1,2` or `V1 V2 V3`.
    pub heading: Option<usize>,
}

impl Decision {
    /// What may be labels, and stays.
    pub fn kept(&self) -> Sides {
        self.doubtful.without(self.dropped)
    }
}

/// The nearest line with a word above those of a block, which may be its heading.
struct LineAbove<'a> {
    start: usize,
    text: &'a [u8],
    /// How many numbers it has, if they count up: 3 in `,0,1,2` and in `V1 V2 V3`.
    numbered: Option<usize>,
}

impl<'a> LineAbove<'a> {
    fn new(text: &'a [u8], block: &Block) -> Self {
        let before = &text[..head(text, block.span().start).start];
        let end = before.len() - trailing(before, |byte| !is_in_word(byte));
        let start = end - trailing(&text[..end], is_on_line);
        let text = &text[start..end];
        let numbers = text.split(|byte| !byte.is_ascii_digit()).filter_map(value);
        let ends_with_number = text.last().is_some_and(u8::is_ascii_digit);
        let numbered = (ends_with_number && counts(numbers.clone())).then(|| numbers.count());
        Self { start, text, numbered }
    }

    fn words(&self) -> usize {
        words(self.text, 0..self.text.len()).count()
    }

    /// Whether its first cell is empty, as in `,a,b`.
    fn starts_empty(&self) -> bool {
        let first = self.text.iter().find(|byte| !b" \"".contains(byte));
        first.is_some_and(|byte| DELIMITERS.contains(byte))
    }
}

/// Drops what the user names. Words such as `a,b,c` were never in the block, so no row goes for them.
pub(super) fn given(text: &[u8], block: &Block, labels: Labels) -> Decision {
    let above = LineAbove::new(text, block);
    let is_headed = above.words() + 1 >= block.width.max(2) && !counts(row(text, block, 0));
    let wants_header = matches!(labels, Labels::Header | Labels::Both);
    let wants_index = matches!(labels, Labels::Index | Labels::Both);
    let is_indexed = has_name(text, block, block.rows.len() - 1) || has_margin(text, block);
    let dropped = Sides { header: wants_header && !is_headed, index: wants_index && !is_indexed };
    let heading = (wants_header && is_headed && above.numbered.is_some()).then_some(above.start);
    Decision { dropped, doubtful: Sides::default(), heading }
}

/// Drops what cannot be levels and, if it `may_guess`, what is far more likely to be labels.
pub(super) fn found(text: &[u8], block: &Block, may_guess: bool) -> Decision {
    let last = block.rows.len() - 1;
    // `  01234` above `0 54831`, or `,0,1,2` above `a,5,4,8`.
    let is_above_names = has_name(text, block, last) && !has_name(text, block, 0);
    if block.last().is_run && !is_above_names {
        return Decision::default();
    }
    let top = || row(text, block, 0);
    let side = || column(text, block, 0);
    let above = LineAbove::new(text, block);
    // `,0,1` or `,a,b` above `0,5,4` and `1,2,7`.
    let has_corner = above.numbered == Some(block.width - 1) || above.starts_empty();
    let is_indexed = !block.last().is_run && has_corner && counts(side());
    let is_headed = above.numbered == Some(block.width - usize::from(is_indexed));
    let dropped = Sides {
        header: last > 0 && (is_above_names && counts(top()) || counts_past_nine(top())),
        index: is_indexed || !block.last().is_run && counts_past_nine(side()),
    };
    let decision =
        Decision { dropped, heading: is_headed.then_some(above.start), ..Decision::default() };
    with_doubts(text, block, decision, may_guess && !follows_bracket(text, block.span().start))
}

/// Adds a first row or column that counts up within 0 to 9, as `0,1,2,3,4` does.
fn with_doubts(text: &[u8], block: &Block, mut decision: Decision, may_guess: bool) -> Decision {
    let Sides { header, index } = decision.dropped;
    let row = |number| row(text, block, number).skip(index.into());
    let column = |number| column(text, block, number).skip(header.into());
    let width = block.width - usize::from(index);
    let height = block.height - usize::from(header);
    // The corner between two sides of labels may hold anything.
    let are_both = !header && !index && counts(row(0).skip(1)) && counts(column(0).skip(1));
    let may_be = |length: usize, is_counting: bool| {
        length + 1 >= FEWEST_LABELS && block.height > 1 && (is_counting || are_both)
    };
    let doubtful = Sides {
        header: !header && decision.heading.is_none() && may_be(width, counts(row(0))),
        index: !index && !block.last().is_run && may_be(height, counts(column(0))),
    };
    if may_guess && width.min(height) >= FEWEST_LABELS {
        decision.dropped.header |= doubtful.header && height == width + 1 && !climbs(row(1));
        decision.dropped.index |= doubtful.index && width == height + 1 && !climbs(column(1));
    }
    Decision { doubtful, ..decision }
}

fn row(text: &[u8], block: &Block, number: usize) -> impl Iterator<Item = u64> + Clone {
    block.rows[number].cells(text).map(|cell| value(&text[cell]).unwrap_or(u64::MAX))
}

fn column(text: &[u8], block: &Block, number: usize) -> impl Iterator<Item = u64> + Clone {
    (0..block.rows.len()).filter_map(move |index| row(text, block, index).nth(number))
}

/// Whether two or more count up by one from 0 or 1.
fn counts(cells: impl Iterator<Item = u64> + Clone) -> bool {
    let Some(second @ 1..=2) = cells.clone().nth(1) else { return false };
    cells.zip(second - 1..).all(|(cell, count)| cell == count)
}

/// The same, with or without a corner, and so far that they are no levels: `1,2,...,10`.
fn counts_past_nine(cells: impl Iterator<Item = u64> + Clone) -> bool {
    let is_counting = counts(cells.clone()) || counts(cells.clone().skip(1));
    is_counting && cells.last().is_some_and(|last| last > 9)
}

/// Whether they count up by one from anywhere, with 0 after 9, as `8,9,0,1` does.
fn climbs(cells: impl Iterator<Item = u64> + Clone) -> bool {
    cells.clone().zip(cells.skip(1)).all(|(cell, next)| (cell % 10 + 1) % 10 == next)
}

/// Whether a word stands before a row, as `a` does in `a,5,4`.
fn has_name(text: &[u8], block: &Block, number: usize) -> bool {
    let start = block.rows[number].span.start;
    let previous = number.checked_sub(1).map_or(0, |above| block.rows[above].span.end);
    text[head(text, start).start.max(previous)..start].iter().any(is_in_word)
}

/// Whether each row starts with an empty cell: `,5,4,8`.
pub(super) fn has_margin(text: &[u8], block: &Block) -> bool {
    let is_empty = |start| {
        matches!(
            text[head(text, start)].trim_ascii(),
            [b',' | b';', .., b',' | b';'] | [b',' | b';']
        )
    };
    block.rows.iter().all(|row| !row.is_run && is_empty(row.span.start))
}
