//! Stage 5 too: looks for what is missing at the ends of a block's rows, and between them.

use std::ops::Range;

use super::blocks::{Block, SURE_SIDE};
use super::characters::{
    CLOSING, OPENING, are_digits, count, digits_in, is_bracket, is_in_word, is_punctuation, leading,
};
use super::damage::first_flaw;
use super::error::{Flaw, ReadErrorKind as Kind};
use super::page::Page;
use super::rows::{Row, follows_bracket};
use super::words::{YEAR, head, is_missing, is_worded, tail, value, words};

/// Fails if each row has one more cell at the same end, as in `5,4,x`, unless that is a label. A square
/// fails only if that cell is a word such as `null`.
pub(super) fn has_no_column(page: &Page<'_>, block: &Block, is_square: bool) -> Result<(), Flaw> {
    let text = page.text;
    let all = |cell: fn(&[u8], &Row) -> Option<Range<usize>>| -> Vec<Range<usize>> {
        Option::from_iter(block.rows.iter().map(|row| cell(text, row))).unwrap_or_default()
    };
    let before = all(cell_before);
    let after = all(cell_after);
    // Names differ, and line numbers count up.
    let odd_label = before.windows(2).find(|pair| {
        let [above, below] = [0, 1].map(|index| &text[pair[index].clone()]);
        value(above).map_or(above == below, |number| value(below) != number.checked_add(1))
    });
    let missing = before.iter().chain(&after).find(|cell| is_missing(&text[(*cell).clone()]));
    let other = odd_label.map(|pair| &pair[1]).or(after.first());
    match missing.or(other.filter(|_| !is_square && block.height > 1)) {
        Some(cell) => {
            Err(first_flaw(page, cell.clone()).unwrap_or_else(|| page.doubt(cell.clone(), block)))
        }
        None => Ok(()),
    }
}

fn cell_before(text: &[u8], row: &Row) -> Option<Range<usize>> {
    let head = head(text, row.span.start);
    let word = words(text, head.clone()).last()?;
    is_cell(text, row, &text[word.clone()], &text[word.end..head.end]).then_some(word)
}

/// At this end a mark may be a cell too, as in `548?`, `548...` and `5,4,-`.
fn cell_after(text: &[u8], row: &Row) -> Option<Range<usize>> {
    let tail = tail(text, row.span.end);
    let start =
        tail.start + leading(&text[tail.clone()], |byte| is_punctuation(byte) || *byte == b'<');
    let word = words(text, start..tail.end).next().filter(|word| word.start == start);
    let cell = word.unwrap_or(start..tail.end.min(start + 2));
    (!cell.is_empty() && is_cell(text, row, &text[cell.clone()], &text[tail.start..start]))
        .then_some(cell)
}

/// Whether it is joined to a row as the cells are, as in `5,4,x` and `#REF!,5,4`, or is a number that nothing sets apart, as
/// in `5,4,,8` and `54831432 23`.
fn is_cell(text: &[u8], row: &Row, word: &[u8], gap: &[u8]) -> bool {
    let marks =
        |gap: &[u8]| Vec::from_iter(gap.iter().copied().filter(|it| !b" \"#!?".contains(it)));
    let is_apart = gap.iter().any(|byte| is_bracket(byte) || b"\":=/;".contains(byte));
    let first_two = Vec::from_iter(row.cells(text).take(2));
    match word {
        b".." => !is_apart,
        _ if are_digits(word) => word.len() < row.width && !is_apart,
        _ if row.is_run => gap.is_empty(),
        _ => marks(gap) == marks(&text[first_two[0].end..first_two[1].start]) && !is_apart,
    }
}

/// Fails if the numbers before the rows mostly count up, but skip one: `8: 4846`, `10: 5283`.
pub(super) fn skips_no_row(page: &Page<'_>, block: &Block) -> Result<(), Flaw> {
    let number = |row: &Row| {
        let before = &page.text[head(page.text, row.span.start)];
        before.rsplit(|byte| !byte.is_ascii_digit()).find_map(value)
    };
    let rises = |pair: &[Row]| number(&pair[1])?.checked_sub(number(&pair[0])?);
    let pairs = block.rows.windows(2);
    let counts_up =
        2 * pairs.clone().filter(|pair| rises(pair) == Some(1)).count() > block.rows.len();
    match pairs.clone().find(|pair| rises(pair) > Some(1)).filter(|_| counts_up) {
        Some(pair) => Err(page.doubt(head(page.text, pair[1].span.start), block)),
        None => Ok(()),
    }
}

/// Fails if a table has a heading with more cells than its rows, or would be square with an empty row or
/// column: `,,,` or `5,4,8,`.
pub(super) fn has_all_cells(page: &Page<'_>, block: &Block) -> Result<(), Flaw> {
    let text = page.text;
    let Range { start, end } = block.span();
    if block.last().is_run || block.height < 2 || follows_bracket(text, start) {
        return Ok(());
    }
    let is_delimiter = |byte: &u8| b",;".contains(byte);
    let delimiters = |span: Range<usize>| count(&text[span], is_delimiter);
    let ends = [head(text, start), tail(text, end)];
    let above = head(text, ends[0].start.saturating_sub(1));
    let below = tail(text, text.len().min(ends[1].end + 1));
    let in_a_line = delimiters(ends[0].start..tail(text, block.first().span.end).end);
    if in_a_line + 1 >= SURE_SIDE && delimiters(above.clone()) > in_a_line {
        return Err(page.doubt(above, block));
    }
    let sides = match block.height as isize - block.width as isize {
        1 => ends,
        -1 => [above, below],
        _ => return Ok(()),
    };
    let is_empty = |span: &Range<usize>| {
        let cells = text[span.clone()].trim_ascii();
        !cells.is_empty() && cells.iter().all(is_delimiter)
    };
    sides.into_iter().find(is_empty).map_or(Ok(()), |side| Err(Kind::EmptyCell.at(side.start)))
}

/// Fails if a comment among the rows has over half a row's digits: `#357385478`.
pub(super) fn has_no_hidden_row(page: &Page<'_>, block: &Block) -> Result<(), Flaw> {
    let hides_row = |gap: &Range<usize>| {
        let comments = &page.with_comments[gap.clone()];
        let hidden = digits_in(comments) - digits_in(&page.text[gap.clone()]);
        block.width >= SURE_SIDE
            && 2 * hidden > block.width
            && (hidden > YEAR || !is_worded(comments))
    };
    block.gaps().find(hides_row).map_or(Ok(()), |gap| Err(page.doubt(gap, block)))
}

/// Fails if the text ends after the block, within the list of its rows: `[[1,2],\n [3,4],`.
pub(super) fn is_closed(text: &[u8], block: &Block) -> Result<(), Flaw> {
    let closed = |text: &[u8]| count(text, |byte| CLOSING.contains(byte));
    let opened = |text: &[u8]| count(text, |byte| OPENING.contains(byte));
    let before = &text[..block.span().start];
    let after = &text[block.span().end..];
    let is_at_the_end = !after.iter().any(|byte| is_in_word(byte) || *byte == b';');
    let closes_one_row = || closed(after) <= closed(block.joint(text));
    match is_at_the_end && closes_one_row() && opened(before) > closed(before) + closed(after) {
        true => Err(Kind::Unclosed.at(block.last().span.start)),
        false => Ok(()),
    }
}
