//! Says what is wrong with a stretch of text that should be a row. It only words a refusal.

use std::ops::Range;

use super::characters::{
    DELIMITERS, SEPARATORS, are_digits, digits, first_char, is_in_word, is_letter,
};
use super::error::{Flaw, ReadErrorKind as Kind};
use super::page::Page;
use super::rows::is_separator;
use super::words::words;

/// The first thing in a span of the plain text that is neither a number nor a separator, as the `x` in
/// `5,4,x`, or the second comma in `5,,4`.
pub(super) fn first_flaw(page: &Page<'_>, span: Range<usize>) -> Option<Flaw> {
    let Page { text, original, .. } = *page;
    let mut end = span.start;
    let mut has_semicolons = None;
    for word in words(text, span.clone()) {
        let gap = end..word.start;
        let has_semicolon = text[gap.clone()].contains(&b';');
        let is_mixed =
            end > span.start && *has_semicolons.get_or_insert(has_semicolon) != has_semicolon;
        let flaw = in_gap(text, original, gap).or_else(|| in_word(text, original, &word));
        if flaw.is_some() {
            return flaw;
        }
        if is_mixed {
            return Some(Kind::MixedSeparators.at(word.start));
        }
        end = word.end;
    }
    in_gap(text, original, end..span.end)
}

fn not_a_level(original: &[u8], offset: usize) -> Flaw {
    Kind::NotALevel(first_char(&original[offset..]).0).at(offset)
}

fn in_gap(text: &[u8], original: &[u8], gap: Range<usize>) -> Option<Flaw> {
    match gap.clone().find(|&at| !SEPARATORS.contains(&text[at])) {
        Some(at) if text[at..].starts_with(b"..") => Some(Kind::Shortened.at(at)),
        Some(at) => Some(not_a_level(original, at)),
        None if is_separator(&text[gap.clone()], false) => None,
        None => {
            gap.filter(|&at| DELIMITERS.contains(&text[at])).nth(1).map(|at| Kind::EmptyCell.at(at))
        }
    }
}

fn in_word(text: &[u8], original: &[u8], span: &Range<usize>) -> Option<Flaw> {
    let word = &text[span.clone()];
    let written = str::from_utf8(word).unwrap_or_default();
    let value = written.parse::<f64>().ok().filter(|value| value.is_finite());
    let has_exponent = written.to_ascii_lowercase().contains("e+");
    let kind = match value {
        _ if are_digits(word) => return None,
        Some(value) if value.is_sign_negative() => Kind::Negative,
        Some(value) if value >= 100.0 && has_exponent => Kind::Rounded,
        Some(value) if value.fract() != 0.0 && (has_exponent || !word.iter().any(is_letter)) => {
            Kind::Fraction { value }
        }
        _ => return Some(not_a_level(original, span.start + digits(word))),
    };
    Some(kind.at(span.start))
}

/// Why two spans of rows are not one grid: `[]` is an empty row between them, and `...` stands for more.
pub(super) fn parted(text: &[u8], a: Range<usize>, b: Range<usize>) -> Flaw {
    let start = a.start.max(b.start);
    let gap = a.end.min(b.end)..start;
    let has_words = text[gap.clone()].iter().any(is_in_word);
    match memchr::memmem::find(&text[gap.clone()], b"[]") {
        Some(at) if !has_words => Kind::EmptyCell.at(gap.start + at + 1),
        _ if !has_words && text[gap].contains(&b'.') => Kind::Shortened.at(start),
        _ => Flaw { earlier: Some(a.start.min(b.start)), ..Kind::SecondGrid.at(start) },
    }
}
