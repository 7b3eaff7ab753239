//! The words of a plain text, and the lines that they are on. A number is a word of digits alone.

use std::collections::BTreeSet;
use std::ops::Range;

use super::characters::{WALL, digits, is_in_word, is_letter, leading, trailing};

/// The digits of a year. A number that is no longer may be in a title: `Advent of Code 2021`.
pub(super) const YEAR: usize = 4;

/// What stands this far from a row says nothing about it. It bounds the work on an endless line.
const NEAR: usize = 256;

/// What programs write for a cell that has no value.
const MISSING: [&str; 7] = ["none", "null", "nan", "na", "nil", "undefined", "missing"];

pub(super) fn words(text: &[u8], span: Range<usize>) -> impl Iterator<Item = Range<usize>> + Clone {
    let text = &text[..span.end];
    let mut end = span.start;
    std::iter::from_fn(move || {
        let mut start = end + text[end..].iter().position(is_in_word)?;
        let previous = end;
        end = start + length(&text[start..]);
        // A sign or a point belongs to a short number: `-5`, `.5`. Before a row it is a bullet.
        let is_signed = matches!(
            text[previous..start],
            [.., b'-'] | [b'.'] | [.., b' ' | b'\t' | b'\n' | b',' | b';' | b'[', b'.']
        );
        if is_signed && (1..YEAR).contains(&digits(&text[start..end])) {
            start -= 1;
        }
        Some(start..end)
    })
}

/// The length of the word that `text` starts with. Dates, times and fractions are one word each:
/// `2021-12-11`, `06:00:01`, `0.5`.
fn length(text: &[u8]) -> usize {
    let mut end = digits(text);
    // A row may run into a word, where a file has no last line end: `5283751526bash-5.2$`.
    let name = leading(&text[end..], is_letter);
    if end >= YEAR && name > 1 && digits(&text[end + name..]) == 0 {
        return end;
    }
    loop {
        end += leading(&text[end..], is_in_word);
        match (text[end - 1], &text[end..]) {
            (b'0'..=b'9' | b'e' | b'E', [b'-' | b'+' | b'.', b'0'..=b'9', ..]) => end += 1,
            (b'0'..=b'9', [b':', rest @ ..])
                if digits(rest) == 2 && leading(rest, is_in_word) == 2 =>
            {
                end += 1
            }
            _ => return end,
        }
    }
}

pub(super) fn value(number: &[u8]) -> Option<u64> {
    str::from_utf8(number).ok()?.parse().ok()
}

pub(super) fn is_missing(word: &[u8]) -> bool {
    MISSING.iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes()))
}

/// Whether it has three different letters, as `Day 11` does and `OOl4` does not.
pub(super) fn is_worded(text: &[u8]) -> bool {
    set_of(text.iter().copied().filter(is_letter).take(NEAR)).len() >= 3
}

/// `collect` would sort them first, with code that adds some kilobytes to the page.
pub(super) fn set_of(bytes: impl Iterator<Item = u8>) -> BTreeSet<u8> {
    let mut set = BTreeSet::new();
    set.extend(bytes);
    set
}

pub(super) fn is_on_line(byte: &u8) -> bool {
    ![b'\n', WALL].contains(byte)
}

/// What stands before an offset on its line.
pub(super) fn head(text: &[u8], offset: usize) -> Range<usize> {
    offset - trailing(&text[offset.saturating_sub(NEAR)..offset], is_on_line)..offset
}

/// What stands after an offset on its line.
pub(super) fn tail(text: &[u8], offset: usize) -> Range<usize> {
    offset..offset + leading(&text[offset..text.len().min(offset + NEAR)], is_on_line)
}
