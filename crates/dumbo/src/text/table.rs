//! A block without its labels: its size, and its levels.

use std::ops::Range;

use super::blocks::Block;
use super::characters::{is_bracket, is_punctuation};
use super::error::{Flaw, ReadErrorKind as Kind};
use super::labels::{self, Decision, Labels};
use super::levels::Levels;
use super::page::Page;
use super::rows::{Row, follows_bracket};
use super::side::Side;
use super::{beside, edges};

/// One row of 25, 36 or 100 levels may be a square that lost its line ends. One of 16 is a row.
const DOUBTFUL_SIDE: usize = 5;

#[derive(Clone, Copy)]
pub(super) struct Options {
    pub width: Option<usize>,
    pub labels: Option<Labels>,
    /// Whether there is a user to tell. If not, nothing is guessed or doubted.
    pub has_notes: bool,
}

pub(super) struct Table<'a> {
    pub block: &'a Block,
    pub labels: Decision,
}

impl<'a> Table<'a> {
    pub fn new(page: &Page<'_>, block: &'a Block, options: Options) -> Self {
        let labels = match options.labels {
            // A row that stands for many is no heading.
            _ if block.first().height > 1 => Decision::default(),
            Some(labels) => labels::given(page.text, block, labels),
            None => labels::found(page.text, block, options.has_notes && page.json.is_none()),
        };
        Self { block, labels }
    }

    /// With all its labels.
    pub fn span(&self) -> Range<usize> {
        let span = self.block.span();
        self.labels.heading.unwrap_or(span.start)..span.end
    }

    pub fn rows(&self) -> &'a [Row] {
        &self.block.rows[self.labels.dropped.header.into()..]
    }

    pub fn width(&self) -> usize {
        self.block.width - usize::from(self.labels.dropped.index)
    }

    pub fn height(&self) -> usize {
        self.block.height - usize::from(self.labels.dropped.header)
    }

    /// Whether it is square, and has no first row or column that may be labels, as `0,1,2,3,4` may.
    pub fn is_square(&self) -> bool {
        self.width() == self.height() && !self.labels.kept().any()
    }

    /// Whether the text has nothing else but punctuation.
    pub fn fills(&self, text: &[u8]) -> bool {
        let Range { start, end } = self.span();
        let others = self.block.gaps().chain([0..start, end..text.len()]);
        others.flat_map(|span| &text[span]).all(is_punctuation)
    }

    /// Fails if something is missing from it. The text that is looked at ends at any of the `others`.
    pub fn is_whole(&self, page: &Page<'_>, others: &[Range<usize>]) -> Result<(), Flaw> {
        let Range { start, end } = self.span();
        let above = others.iter().map(|other| other.end).filter(|&at| at <= start).max();
        let below = others.iter().map(|other| other.start).filter(|&at| at >= end).min();
        let spans = [above.unwrap_or(0)..start, end..below.unwrap_or(page.text.len())];
        let sides = spans.map(|span| Side::new(page, self.block, span));
        // Nothing above a heading is a row.
        let sides = &sides[self.labels.heading.is_some().into()..];
        edges::has_no_column(page, self.block, self.is_square())?;
        sides.iter().try_for_each(beside::has_no_row)?;
        if !self.is_square() {
            sides.iter().try_for_each(beside::is_above_suspicion)?;
            edges::has_all_cells(page, self.block)?;
            edges::skips_no_row(page, self.block)?;
            edges::has_no_hidden_row(page, self.block)?;
        }
        edges::is_closed(page.text, self.block)
    }

    pub fn levels(&self, page: &Page<'_>, options: Options) -> Result<Levels, Flaw> {
        if self.width() == 0 || self.height() == 0 {
            return Err(Kind::NoGrid.at(self.block.span().start));
        }
        let mut levels = Levels::new(page, self.rows(), self.labels.dropped.index)?;
        levels.width = self.final_width(page, options)?;
        Ok(levels)
    }

    /// The width that is asked for, if the rows can have it. Only a single row can have another.
    fn final_width(&self, page: &Page<'_>, options: Options) -> Result<usize, Flaw> {
        let start = self.rows()[0].span.start;
        let found = self.width();
        let cells = found * self.height();
        let side = cells.isqrt();
        let is_flat = self.height() == 1;
        // A string in JSON is a row, which is how we write one.
        let is_our_row = page.json.is_some() && self.block.last().is_run;
        let may_be_square = side >= DOUBTFUL_SIDE && side * side == cells && side != found;
        let is_ambiguous = || may_be_square && (is_flat && !is_our_row || self.is_one_list(page));
        let width_in_json = page.json.and_then(|json| json.width).filter(|_| is_flat);
        match options.width.or(width_in_json) {
            Some(width) if width == found || is_flat && found.is_multiple_of(width) => Ok(width),
            Some(width) => Err(Kind::Width { found, width }.at(start)),
            None if options.has_notes && is_ambiguous() => Err(Kind::Ambiguous { side }.at(start)),
            None => Ok(found),
        }
    }

    /// Whether its rows are only the lines of a list, which may have been wrapped at any width:
    /// `[5, 4, 8,\n 3, 1, 4]`.
    fn is_one_list(&self, page: &Page<'_>) -> bool {
        let is_line_end =
            |joint: &[u8]| !joint.iter().any(|byte| is_bracket(byte) || b";\"/".contains(byte));
        !self.block.last().is_run
            && follows_bracket(page.text, self.block.span().start)
            && self.block.rows.len() > 1
            && is_line_end(self.block.joint(page.text))
    }
}
