//! The text above or below a block, and the place in it where one more row would stand.

use std::collections::BTreeSet;
use std::ops::Range;

use super::blocks::{Block, has_label};
use super::characters::{
    DELIMITERS, SEPARATORS, WALL, are_digits, is_bracket, is_in_word, leading, trailing,
};
use super::damage::{first_flaw, parted};
use super::error::{Flaw, ReadErrorKind as Kind};
use super::held::within;
use super::joint::are_alike;
use super::page::Page;
use super::words::{is_on_line, set_of, words};

pub(super) struct Side<'a> {
    pub page: &'a Page<'a>,
    pub block: &'a Block,
    /// The block's joint. For a single row it is a line end, or else the marks up to the next word.
    pub joint: &'a [u8],
    pub is_above: bool,
    span: Range<usize>,
}

impl<'a> Side<'a> {
    pub fn new(page: &'a Page<'a>, block: &'a Block, span: Range<usize>) -> Self {
        let is_above = span.end <= block.span().start;
        let mut side = Self { page, block, joint: b"", is_above, span };
        side.span = side.reach(page.text, |byte| *byte != WALL);
        let to_next_word = &page.text[side.margin()];
        let first_joint = if to_next_word.contains(&b'\n') { b"\n" } else { to_next_word };
        side.joint = if block.rows.len() > 1 { block.joint(page.text) } else { first_joint };
        side
    }

    /// The text outward from the block, as long as it passes a test.
    fn reach(&self, text: &[u8], mut is_taken: impl FnMut(&u8) -> bool) -> Range<usize> {
        let Range { start, end } = self.span;
        let bytes = text[start..end].iter();
        match self.is_above {
            true => end - bytes.rev().take_while(|byte| is_taken(byte)).count()..end,
            false => start..start + bytes.take_while(|byte| is_taken(byte)).count(),
        }
    }

    /// The marks between the block and the next word.
    pub fn margin(&self) -> Range<usize> {
        self.reach(self.page.text, |byte| !is_in_word(byte))
    }

    /// The rest of the block's own line, and the next line that has a word. If that is shorter than a row with its
    /// joint, further lines make up for it.
    pub fn lines(&self, text: &[u8]) -> Range<usize> {
        let mut has_left_own_line = false;
        let mut length = 0;
        self.reach(text, |byte| {
            has_left_own_line |= !is_on_line(byte);
            length += usize::from(length > 0 || has_left_own_line && is_in_word(byte));
            length < self.joint.len() + self.block.last().span.len() || is_on_line(byte)
        })
    }

    /// Where one more row would stand: around the first word past the joint, up to what ends a row.
    /// After the block in `[5,4],[2,7],[x,1]`, it is `x,1`.
    pub fn slot(&self) -> Option<Range<usize>> {
        let text = self.page.text;
        let is_mark = |byte: &u8| !is_in_word(byte) && *byte != b'?';
        let starts_word =
            |&at: &usize| !is_mark(&text[at]) && text[..at].last().is_none_or(is_mark);
        let mut starts = self.span.clone().filter(starts_word);
        let in_joint = self.joint.split(is_mark).filter(|word| !word.is_empty()).count();
        let anchor =
            if self.is_above { starts.nth_back(in_joint)? } else { starts.nth(in_joint)? };
        let row = self.block.last().span.clone();
        let marks = set_of(self.joint.iter().copied().filter(|it| !is_in_word(it)));
        let mut ends = if marks.contains(&b'\n') { BTreeSet::new() } else { marks.clone() };
        // A string or a tag may open the first row.
        ends.extend(if self.is_above { &b"\">"[..] } else { b"\"<" });
        ends.retain(|byte| !text[row.clone()].contains(byte));
        let is_inside = |byte: &u8| is_on_line(byte) && !is_bracket(byte) && !ends.contains(byte);
        let mut start = anchor - trailing(&text[self.span.start..anchor], is_inside);
        let mut end = anchor + leading(&text[anchor..self.span.end], is_inside);
        // What every row has around it, such as its line number, is no part of it.
        if self.block.rows.len() > 1 {
            let before =
                words(text, row.start - trailing(&text[..row.start], is_inside)..row.start);
            let skipped = words(text, start..end).take(before.count()).last();
            start = skipped.map_or(start, |word| word.end);
        }
        start += leading(&text[start..end], |byte| *byte == b' ' || marks.contains(byte));
        end -= trailing(&text[start..end], |byte| *byte == b' ' || marks.contains(byte));
        (start < end).then_some(start..end)
    }

    /// Whether a slot is joined to the block as the rows are to each other.
    pub fn is_joined(&self, slot: &Range<usize>) -> bool {
        let gap = if self.is_above { slot.end..self.span.end } else { self.span.start..slot.start };
        are_alike(&self.page.text[gap], self.joint)
    }

    /// Beside runs each character is a cell, and beside separated cells each word.
    pub fn cells<'t>(&self, text: &'t [u8]) -> impl Iterator<Item = &'t [u8]> + use<'t> {
        let length = if self.block.last().is_run { 1 } else { usize::MAX };
        let parts =
            text.split(|byte| SEPARATORS.contains(byte) || is_bracket(byte) || *byte == b'\n');
        parts.flat_map(move |part| part.chunks(length))
    }

    pub fn levels(&self, text: &[u8]) -> usize {
        self.cells(text).filter(|cell| matches!(cell, [b'0'..=b'9'])).count()
    }

    /// The refusal for a number after a label that could be the first row: `input: 5483143223`.
    pub fn labeled_row(&self) -> Option<Flaw> {
        let text = self.page.text;
        let row = words(text, self.slot().filter(|_| self.is_above)?).last()?;
        let is_row = row.len() == self.block.width && are_digits(&text[row.clone()]);
        (is_row && has_label(text, &row)).then(|| Kind::Labeled.at(row.start))
    }

    /// Why a slot holds no row of the block.
    pub fn misfit(&self, slot: Range<usize>) -> Flaw {
        let text = self.page.text;
        let width = self.block.width;
        if let Some(flaw) = first_flaw(self.page, slot.clone()) {
            return flaw;
        }
        let folds = within(self.page.folds, slot.start + 1..slot.end);
        let found = self.cells(&text[slot.clone()]).count()
            + folds.iter().map(|it| it.levels.len()).sum::<usize>();
        if found == width {
            return parted(text, slot, self.block.span());
        }
        let is_short = found < width;
        if is_short && DELIMITERS.contains(&text[slot.start]) {
            return Kind::EmptyCell.at(slot.start);
        }
        let is_last = !text[slot.end..].iter().any(u8::is_ascii_digit);
        Kind::Ragged { found, width, cut_off: is_last && is_short }.at(slot.start)
    }
}
