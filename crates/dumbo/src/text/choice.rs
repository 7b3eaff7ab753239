//! Stage 6: from the blocks of a text to its one grid.

use std::cmp::Reverse;

use super::blocks::{Block, SURE_SIDE};
use super::candidates::{MOST_TABLES, overlap, tables, why_none};
use super::damage::parted;
use super::error::{Flaw, ReadErrorKind as Kind};
use super::levels::Levels;
use super::page::Page;
use super::table::{Options, Table};
use super::words::YEAR;

/// The worked examples of the puzzle. Beside another grid, they are not what the user wants solved.
pub const EXAMPLES: [&str; 2] = [
    "5483143223/2745854711/5264556173/6141336146/6357385478/4167524645/2176841721/6882881134/4846848554/5283751526",
    "11111/19991/19191/19991/11111",
];

pub(super) struct Choice<'a> {
    pub table: Table<'a>,
    pub levels: Levels,
    /// Where a worked example starts that was passed over.
    pub example: Option<usize>,
}

pub(super) fn choose<'a>(
    page: &Page<'_>,
    blocks: &'a [Block],
    options: Options,
) -> Result<Choice<'a>, Flaw> {
    let tables = tables(page, blocks, options);
    let is_crowded = tables.len() > MOST_TABLES;
    let is_likely =
        |table: &&Table<'_>| table.block.is_large() || table.is_square() && table.width() > 1;
    let likely = Vec::from_iter(tables.iter().filter(is_likely).map(Table::span));
    let mut grids = Vec::new();
    for table in tables {
        let levels = table.levels(page, options)?;
        table.is_whole(page, &likely)?;
        grids.push(Choice { table, levels, example: None });
    }
    grids.sort_by_key(|grid| grid.table.span().start);
    if is_crowded {
        return Err(second_grid(page.text, grids[0].table.block, grids[1].table.block));
    }
    let (examples, own): (Vec<_>, Vec<_>) =
        grids.into_iter().partition(|it| is_example(&it.levels));
    let example = examples.first().map(|example| example.table.span().start);
    if let Some(other) = own.iter().find(|other| !other.levels.are_those_of(&own[0].levels)) {
        return Err(second_grid(page.text, own[0].table.block, other.table.block));
    }
    let choice = match own.into_iter().next() {
        Some(own) => Choice { example, ..own },
        None => {
            let largest = examples.into_iter().min_by_key(|example| Reverse(example.levels.width));
            largest.ok_or_else(|| why_none(page, blocks, options))?
        }
    };
    if !choice.table.is_square() {
        has_no_other_part(page.text, &choice.table, blocks)?;
    }
    is_no_accident(page.text, &choice)?;
    Ok(choice)
}

/// Fails if another block could be the rest of an oblong: more rows of it, as after an empty line,
/// or more columns, as pandas prints under a wide table.
fn has_no_other_part(text: &[u8], table: &Table<'_>, blocks: &[Block]) -> Result<(), Flaw> {
    let block = table.block;
    let is_part = |other: &&Block| {
        let has_more_rows = other.width == block.width && (block.width > YEAR || other.is_large());
        let has_more_columns =
            other.height == block.height && block.height > 2 && other.is_alone(text);
        let is_copy = text[other.span()] == text[block.span()];
        let is_grid = other.is_large() && other.width == other.height;
        (has_more_rows || has_more_columns)
            && !is_copy
            && !is_grid
            && !overlap(&table.span(), &other.span())
    };
    match blocks.iter().find(is_part) {
        Some(other) => Err(second_grid(text, block, other)),
        None => Ok(()),
    }
}

/// A grid under 4x4 needs lines of its own: `x = [[1, 2], [3, 4]]` is none. One number, as `1656`, may be
/// an answer, and so must be the whole text. So must a long column, which may be a list of all cells.
fn is_no_accident(text: &[u8], choice: &Choice<'_>) -> Result<(), Flaw> {
    let Choice { table, levels, .. } = choice;
    let is_cut = levels.width != table.width();
    let is_number = table.height() == 1 && table.block.last().is_run && !is_cut;
    let is_list = levels.width == 1 && table.height() >= SURE_SIDE * SURE_SIDE;
    let is_clear = match is_number || is_list {
        true => table.fills(text),
        false => levels.is_large() || is_cut || table.block.is_alone(text),
    };
    if is_clear { Ok(()) } else { Err(Kind::TooSmall.at(table.block.span().start)) }
}

fn is_example(levels: &Levels) -> bool {
    EXAMPLES.iter().any(|example| {
        let digits = example.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0');
        example.find('/') == Some(levels.width) && digits.eq(levels.known())
    })
}

fn second_grid(text: &[u8], a: &Block, b: &Block) -> Flaw {
    parted(text, a.span(), b.span())
}
