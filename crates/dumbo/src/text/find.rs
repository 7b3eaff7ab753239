//! Takes a text through the stages, and notes where its grid was.

use std::ops::{Range, RangeInclusive};

use super::blocks::{blocks, has_label};
use super::characters::is_letter;
use super::choice::{Choice, choose};
use super::comments::{self, comments};
use super::error::{Flaw, ReadErrorKind as Kind};
use super::held::HeldText;
use super::joint::are_alike;
use super::labels::{Sides, has_margin};
use super::levels::Levels;
use super::note::{Finding, Note, Remark};
use super::page::Page;
use super::plain::plain;
use super::rows::{MAX_ROWS, by_lines, rows};
use super::table::Options;
use super::{json, known};
use crate::grid::Grid;

pub(super) struct Found {
    pub levels: Levels,
    pub notes: Vec<Note>,
    lines: RangeInclusive<usize>,
    /// Whether it is square, and its first row has a label.
    needs_label: bool,
}

/// Finds the grid outside comments or, if there is none, with them.
pub(super) fn find(held: &HeldText, options: Options) -> Result<Found, Flaw> {
    known::text(&held.text)?;
    let mut plain = plain(&held.text);
    let json = json::cut(&held.text, &mut plain)?;
    let comments = if json.is_some() { Vec::new() } else { comments(&plain) };
    let code = comments::without(&plain, &comments);
    let page =
        Page { text: &code, with_comments: &plain, original: &held.text, folds: &held.folds, json };
    let flaw = match search(held, &page, options) {
        Ok(mut found) => {
            found.notes.extend(lost_row(held, &plain, &comments, &found.lines));
            return Ok(found);
        }
        Err(flaw) if comments.is_empty() => return Err(flaw),
        Err(flaw) => flaw,
    };
    let has_nothing = matches!(flaw.kind, Kind::NoGrid | Kind::TooSmall);
    match search(held, &Page { text: &plain, ..page }, options) {
        // `// input: 5483143223` starts a grid, but `// 5483143223` was meant to be left out.
        Ok(found) if has_nothing || found.needs_label => Ok(found),
        Err(other) if has_nothing && !matches!(other.kind, Kind::NoGrid) => Err(other),
        _ => Err(flaw),
    }
}

fn search(held: &HeldText, page: &Page<'_>, options: Options) -> Result<Found, Flaw> {
    let mut rows = rows(page.text, page.folds);
    if options.width.is_none() && page.json.is_none_or(|json| json.width.is_none()) {
        rows = by_lines(page.text, page.folds, &rows);
    }
    if rows.len() > MAX_ROWS {
        return Err(Kind::TooManyLines.into());
    }
    let blocks = blocks(page.text, rows);
    let Choice { table, levels, example } = choose(page, &blocks, options)?;
    if levels.cells() > Grid::MAX_CELLS {
        return Err(Kind::TooManyCells.into());
    }
    let block = table.block;
    let lines = held.line(table.rows()[0].span.start)..=held.line(block.span().end);
    let dropped = Sides {
        header: table.labels.dropped.header || table.labels.heading.is_some(),
        index: table.labels.dropped.index || has_margin(page.text, block),
    };
    let joint = block.joint(page.text);
    let is_even = block.gaps().all(|gap| are_alike(&page.text[gap], joint));
    let is_clean = table.fills(page.text)
        && is_even
        && !held.had_colors
        && page.json.is_none_or(|json| json.has_grid);
    let doubtful = table.labels.doubtful;
    let note = Note(Remark::Found(Finding {
        width: levels.width,
        height: levels.cells() / levels.width,
        lines: lines.clone(),
        example: example.map(|offset| held.line(offset)),
        dropped,
        doubtful,
    }));
    let notes = if is_clean && !dropped.any() && !doubtful.any() { Vec::new() } else { vec![note] };
    let needs_label = table.is_square() && has_label(page.text, &block.first().span);
    Ok(Found { levels, notes, lines, needs_label })
}

/// Within two lines of the grid, a comment without words may be a lost row: `#5483143223`.
fn lost_row(
    held: &HeldText,
    text: &[u8],
    comments: &[Range<usize>],
    lines: &RangeInclusive<usize>,
) -> Option<Note> {
    let is_wordless = |comment: &&Range<usize>| {
        comment.len() > 2
            && comments::fills_line(text, comment)
            && !text[(*comment).clone()].iter().any(is_letter)
    };
    let near = comments.partition_point(|comment| held.line(comment.start) + 2 < *lines.start());
    let place = held.place(comments[near..].iter().find(is_wordless)?.start);
    let text = place.excerpt.unwrap_or_default().0;
    (place.line <= lines.end() + 2).then_some(Note(Remark::Comment { line: place.line, text }))
}
