//! Stage 5: looks for more rows of a grid above and below its block.
//!
//! A block that has lost a row is seldom square. So a square is refused only beside what is all but a row
//! of it, and an oblong beside anything that could be one.

use std::ops::Range;

use super::blocks::SURE_SIDE;
use super::characters::{digits_in, is_bracket, is_in_word, is_letter};
use super::damage::first_flaw;
use super::error::{Flaw, ReadErrorKind as Kind};
use super::held::within;
use super::side::Side;
use super::words::{YEAR, is_missing, is_worded, value, words};

/// Like `...`, these say that rows were left out: `Show 4 more lines`.
const OMISSIONS: [&str; 4] = ["more", "omitted", "snip", "truncated"];

/// Fails if one more row follows that has another width, as `5283`, or a single typo, as `528375152l`.
pub(super) fn has_no_row(side: &Side<'_>) -> Result<(), Flaw> {
    // The `100` of `solve("...", 100)` is no short row.
    let is_in_line = |slot: &Range<usize>| side.is_joined(slot) || !side.block.last().is_run;
    let Some(slot) = side.slot().filter(is_in_line) else { return Ok(()) };
    let text = &side.page.text[slot.clone()];
    let levels = side.levels(text);
    let cells = side.cells(text).count();
    let is_ragged = side.is_joined(&slot) && first_flaw(side.page, slot.clone()).is_none();
    let has_one_typo = levels + 1 >= cells.max(side.block.width) && cells <= side.block.width + 1;
    // `Step 1` is no row of a 2x2 grid.
    let is_title = levels < 2 && is_worded(text);
    if is_ragged || has_one_typo && !is_title { Err(side.misfit(slot)) } else { Ok(()) }
}

/// Fails if anything near could be a row, however damaged, or says that there are more.
pub(super) fn is_above_suspicion(side: &Side<'_>) -> Result<(), Flaw> {
    let page = side.page;
    // A narrow row cannot be told from the numbers in titles and comments.
    let is_wide = side.block.width >= SURE_SIDE;
    let damaged = || side.slot().filter(|it| is_damaged_row(side, it)).map(|it| side.misfit(it));
    let flaw = dots(side)
        .or_else(damaged)
        .or_else(|| side.labeled_row().filter(|_| is_wide))
        .or_else(|| in_lines(side, page.text))
        .or_else(|| in_lines(side, page.with_comments).filter(|_| is_wide));
    flaw.map_or(Ok(()), Err)
}

/// `...` before the next word, unless each row has that, as after Python's `>>>`.
fn dots(side: &Side<'_>) -> Option<Flaw> {
    let find = |text: &[u8]| memchr::memmem::find(text, b"..");
    let margin = side.margin();
    let at = find(&side.page.text[margin.clone()]).filter(|_| find(side.joint).is_none())?;
    let rows_go_on =
        !side.is_above && side.page.text.get(margin.end).is_some_and(u8::is_ascii_digit);
    Some(Kind::Shortened.at(if rows_go_on { margin.end } else { margin.start + at }))
}

fn in_lines(side: &Side<'_>, text: &[u8]) -> Option<Flaw> {
    let lines = side.lines(text);
    let seen = &text[lines.clone()];
    let has_folds = !within(side.page.folds, lines.clone()).is_empty();
    if !has_folds && !could_be_row(side, seen) && !tells_of_more(side, seen) {
        return None;
    }
    let is_row = |slot: &Range<usize>| side.is_joined(slot) && !is_worded(&text[slot.clone()]);
    match side.slot().filter(is_row) {
        Some(slot) => Some(side.misfit(slot)),
        None => Some(side.page.doubt(lines, side.block)),
    }
}

/// `52837x` is mostly levels, `OOl4` and `x x x x` have a row's cells, `null,null` stands for levels, and
/// a last row `5283Killed` was overwritten.
fn is_damaged_row(side: &Side<'_>, slot: &Range<usize>) -> bool {
    let text = &side.page.text[slot.clone()];
    let width = side.block.width;
    let cells = Vec::from_iter(side.cells(text).take(width + 2));
    let levels = side.levels(text);
    let is_long = 2 * levels > width;
    let is_mostly_levels = 2 * levels > cells.len() && (is_long || side.is_joined(slot));
    let are_plain = cells.iter().copied().flatten().all(|byte| is_in_word(byte) || *byte == b'?');
    // Above cells, `a,b` names two columns.
    let are_names = side.is_above && !side.block.last().is_run && cells.first() != cells.last();
    let has_its_cells = cells.len() == width && are_plain && !is_worded(text) && !are_names;
    let starts_missing = words(text, 0..text.len()).next().is_some_and(|it| is_missing(&text[it]));
    let after_digits = text.iter().find(|byte| !byte.is_ascii_digit());
    let is_overwritten = !side.is_above
        && text[0].is_ascii_digit()
        && after_digits.is_some_and(|byte| is_letter(byte) || *byte == b'?')
        && side.is_joined(slot);
    is_mostly_levels && cells.len() <= width + 1
        || has_its_cells
        || starts_missing
        || is_overwritten
}

/// Whether a line has over half a row's digits, as `<em>5</em>283751526` does, and is no title.
fn could_be_row(side: &Side<'_>, line: &[u8]) -> bool {
    let found = digits_in(line).saturating_sub(digits_in(side.joint));
    // Typos can spell a word, as in `5283abc526`, so no line is a title beside a block such as 10x9.
    let lacks_one = side.block.height + 1 == side.block.width && side.block.width > 2 * YEAR;
    2 * found > side.block.width && (lacks_one || !is_title(line))
}

/// Whether it has words and no more digits than a year, as `print(len(data), 100)`, or only a few short numbers
/// that stand among words, as `AoC 2021, day 11` and `Part 1: 1656`.
fn is_title(line: &[u8]) -> bool {
    let is_prose = |phrase: &[u8]| {
        let lengths = words(phrase, 0..phrase.len()).map(|word| digits_in(&phrase[word]));
        let numbers = Vec::from_iter(lengths.filter(|&length| length > 0));
        numbers.is_empty()
            || is_worded(phrase) && numbers.len() <= 4 && numbers.iter().all(|&it| it <= YEAR)
    };
    let mut phrases = line.split(|byte| is_bracket(byte) || b"\"<>\n".contains(byte));
    is_worded(line) && digits_in(line) <= YEAR || phrases.all(is_prose)
}

/// Whether a line above names the square that the block falls short of, as `int g[10][10]` does, or a line
/// below says that rows were left out.
fn tells_of_more(side: &Side<'_>, line: &[u8]) -> bool {
    if side.is_above {
        let longer = side.block.width.max(side.block.height) as u64;
        let numbers = line.split(|byte| !is_in_word(byte) || *byte == b'x').filter_map(value);
        return numbers.clone().zip(numbers.skip(1)).any(|pair| pair == (longer, longer));
    }
    words(line, 0..line.len()).any(|word| {
        OMISSIONS.iter().any(|it| line[word.clone()].eq_ignore_ascii_case(it.as_bytes()))
    })
}
