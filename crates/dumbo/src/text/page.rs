//! A text as the later stages see it.

use std::ops::Range;

use super::blocks::Block;
use super::characters::{digits_in, printable};
use super::error::{Flaw, ReadErrorKind as Kind};
use super::held::Fold;
use super::json::Object;

/// Its three texts have the same length, and an offset is the same place in each.
#[derive(Clone, Copy)]
pub(super) struct Page<'a> {
    /// The plain text that is searched.
    pub text: &'a [u8],
    pub with_comments: &'a [u8],
    pub original: &'a [u8],
    pub folds: &'a [Fold],
    pub json: Option<Object>,
}

impl Page<'_> {
    /// The refusal for a span that could be more of a block. It quotes the line of that with the most digits.
    pub fn doubt(&self, span: Range<usize>, block: &Block) -> Flaw {
        const LONGEST: usize = 40;
        let text = self.with_comments;
        let mut end = span.start;
        let lines = text[span].split_inclusive(|&byte| byte == b'\n').map(|line| {
            end += line.len();
            end - line.trim_ascii_start().len()..end
        });
        let weight = |line: &Range<usize>| (digits_in(&text[line.clone()]), line.len());
        let Range { start, end } = lines.max_by_key(weight).unwrap_or_default();
        let seen = String::from_utf8_lossy(&self.original[start..end]);
        let text = seen.trim().chars().take(LONGEST).map(printable).collect();
        Kind::Partial { text, width: block.width, height: block.height }.at(start)
    }
}
