//! The blocks of a text that could be its grid, or why none could.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::blocks::{Block, SURE_SIDE};
use super::characters::{is_bracket, is_punctuation, leading, trailing};
use super::damage::first_flaw;
use super::error::{Flaw, ReadErrorKind as Kind};
use super::page::Page;
use super::rows::follows_bracket;
use super::table::{Options, Table};
use super::words::{is_on_line, is_worded, words};

/// Checking a table takes time, so the search ends once there are more than this.
pub(super) const MOST_TABLES: usize = 200;

/// The likeliest come first.
pub(super) fn tables<'a>(page: &Page<'_>, blocks: &'a [Block], options: Options) -> Vec<Table<'a>> {
    let text = page.text;
    let largest = blocks.iter().filter(|block| block.is_large()).max_by_key(|block| block.cells());
    // One number or list in a JSON object is a setting: `{"steps": 100}`.
    let is_alone = |block: &Block| {
        block.is_alone(text) && (block.height > 1 || page.json.is_none_or(|json| json.has_grid))
    };
    let among_words = blocks.iter().filter(|it| it.width.min(it.height) > 1 && !it.is_alone(text));
    let most_among_words = among_words.map(Block::cells).max().unwrap_or(0);
    // Beside a larger block, a small list in a program, such as `[[0, 1], [1, 0]]`, is no grid.
    let is_candidate = |block: &&Block| match largest {
        _ if block.is_large() => true,
        Some(largest) if block.width == largest.width => is_alone(block),
        Some(_) => {
            block.width > 2
                && block.height > 1
                && is_alone(block)
                && !follows_bracket(text, block.span().start)
        }
        None => is_alone(block) && block.cells() >= most_among_words,
    };
    let mut candidates = Vec::from_iter(blocks.iter().filter(is_candidate));
    if candidates.is_empty() {
        // A flat list in a program, as `g = [5, 4, 8, ...]`, will do if its width can be told.
        let has_width = page.json.is_some_and(|json| json.width.is_some());
        let least = if has_width { SURE_SIDE } else { SURE_SIDE * SURE_SIDE };
        candidates.extend(blocks.iter().filter(|block| block.height == 1 && block.width >= least));
    }
    let mut tables = Vec::<Table<'_>>::new();
    for block in likeliest_first(candidates) {
        // Line numbers, and a heading, belong to the grid that they stand in.
        if tables.len() <= MOST_TABLES
            && !tables.iter().any(|table| overlap(&table.span(), &block.span()))
        {
            let table = Table::new(page, block, options);
            tables.retain(|other| !overlap(&table.span(), &other.span()));
            tables.push(table);
        }
    }
    tables
}

/// Large blocks by their size, and then the others by how many rows have their width.
fn likeliest_first(mut blocks: Vec<&Block>) -> Vec<&Block> {
    let mut heights = BTreeMap::<usize, usize>::new();
    for block in &blocks {
        *heights.entry(block.width).or_default() += block.height;
    }
    blocks.sort_by_key(|block| {
        Reverse((block.is_large().then_some(block.cells()), heights[&block.width]))
    });
    blocks
}

pub(super) fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

/// Why a text has no grid: what is wrong on the line of its likeliest block, or beside that.
pub(super) fn why_none(page: &Page<'_>, blocks: &[Block], options: Options) -> Flaw {
    let text = page.text;
    // NumPy leaves out columns too, so that no block remains: `[5 4 ... 2 3]\n ...\n`.
    let row_starts = blocks.iter().flat_map(|it| &it.rows).map(|row| row.span.start);
    if let Some(dots) = memchr::memmem::find(text, b" ...\n")
        && let Some(next) = row_starts.filter(|&at| at > dots).min()
    {
        return Kind::Shortened.at(next);
    }
    let likeliest = likeliest_first(blocks.iter().filter(|block| block.width > 1).collect());
    let block = likeliest.first().copied();
    let number = || {
        words(text, 0..text.len()).find(|word| text[word.clone()].iter().any(u8::is_ascii_digit))
    };
    let in_line = block.map(Block::span).or_else(number).and_then(|span| {
        let is_inside = |byte: &u8| is_on_line(byte) && !is_bracket(byte) && *byte != b'/';
        let start = span.start - trailing(&text[..span.start], is_inside);
        let line = start..span.start + leading(&text[span.start..], is_inside);
        first_flaw(page, line.clone()).filter(|_| !is_worded(&text[line]))
    });
    let beside = || Table::new(page, block?, options).is_whole(page, &[]).err();
    let too_small =
        block.filter(|block| block.height > 1).map(|it| Kind::TooSmall.at(it.span().start));
    let other = text.iter().position(|byte| !byte.is_ascii_digit() && !is_punctuation(byte));
    let no_grid = other.map_or(Kind::NoGrid.into(), |offset| Kind::NoGrid.at(offset));
    in_line.or_else(beside).or(too_small).unwrap_or(no_grid)
}
