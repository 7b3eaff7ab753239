//! What stands between two rows. In one grid that is always the same, whatever the language.

use super::characters::{
    CLOSING, SEPARATORS, WALL, digits_in, is_bracket, is_in_word, is_punctuation, leading,
};

/// Whether two rows of one grid may stand around it. It has punctuation, no whole line of words or dots, and is not one
/// more item of their list, as `, 4567, ` and `],[],[` are.
pub(super) fn is_joint(gap: &[u8]) -> bool {
    let has_line =
        whole_lines(gap).iter().any(|byte| is_in_word(byte) || [b'?', b'.', WALL].contains(byte));
    let is_number = gap.iter().any(u8::is_ascii_digit)
        && gap.iter().all(|byte| byte.is_ascii_digit() || SEPARATORS.contains(byte));
    let is_empty_row = gap.windows(2).any(|pair| pair == b"[]") && !gap.iter().any(is_in_word);
    !has_line && !is_number && !is_empty_row && gap.iter().any(is_punctuation)
}

/// Whether it has a line such as `|---|---|`.
pub(super) fn is_ruled(gap: &[u8]) -> bool {
    whole_lines(gap).iter().any(|byte| b"-=".contains(byte))
}

/// Whether they have the same frame, and neither has a longer number that could be a damaged row.
/// `\n9: ` and `\n10: ` are similar, and `\n` and `],\n[` are not.
pub(super) fn are_similar(a: &[u8], b: &[u8]) -> bool {
    a == b || frame(a) == frame(b) && digits_in(a).abs_diff(digits_in(b)) < 3
}

/// Whether they have the same marks, in the same layout. `\n` and `\n\n` are similar, but not alike.
pub(super) fn are_alike(a: &[u8], b: &[u8]) -> bool {
    a == b || marks(a) == marks(b) && layout(a) == layout(b)
}

fn whole_lines(gap: &[u8]) -> &[u8] {
    let first = gap.iter().position(|&byte| byte == b'\n').unwrap_or(0);
    let last = gap.iter().rposition(|&byte| byte == b'\n').unwrap_or(0);
    &gap[first..last]
}

/// What ends the first line, what follows there if that is a remark such as `<- here`, and the last line.
fn parts(gap: &[u8]) -> [&[u8]; 3] {
    let Some(last) = gap.iter().rposition(|&byte| byte == b'\n') else { return [gap, b"", b""] };
    let line = &gap[..leading(gap, |&byte| byte != b'\n')];
    let (end, remark) = line.split_at(leading(line, is_punctuation));
    match remark.iter().any(|byte| byte.is_ascii_digit() || is_bracket(byte) || *byte == b'"') {
        true => [line, b"", &gap[last..]],
        false => [end, remark, &gap[last..]],
    }
}

/// `],\n  12: vec![` has the marks `]w:w![`, where `w` is any words and numbers.
fn marks(gap: &[u8]) -> Vec<u8> {
    let [end, _, start] = parts(gap);
    let brackets = whole_lines(gap).iter().filter(|byte| is_bracket(byte));
    let all = end.iter().chain(brackets).chain(start).filter(|byte| !b" \t\n,;".contains(byte));
    let mut marks = Vec::from_iter(all.map(|byte| if is_in_word(byte) { b'w' } else { *byte }));
    marks.dedup_by(|a, b| a == b && *a == b'w');
    marks
}

/// The marks that say where a row belongs.
#[derive(PartialEq)]
struct Frame {
    /// Its brackets, quotes and slashes.
    marks: Vec<u8>,
    /// That of a diff, as in `\n+`.
    sign: Option<u8>,
    /// A word outside brackets, as in `\nrow 3: `.
    has_label: bool,
}

fn frame(gap: &[u8]) -> Frame {
    let mut marks = marks(gap);
    let has_label = marks.contains(&b'w') && !marks.iter().any(is_bracket);
    marks.retain(|mark| is_bracket(mark) || b"\"/".contains(mark));
    let [.., start] = parts(gap);
    let sign = start.trim_ascii_start().first().copied().filter(|mark| b"+-<>!".contains(mark));
    Frame { marks, sign, has_label }
}

#[derive(PartialEq)]
struct Layout {
    has_empty_line: bool,
    is_ruled: bool,
    /// Words after a row. Those after a closing bracket, as in `], <- here`, do not count.
    has_remark: bool,
    /// Only where nothing else parts the rows does a line end matter.
    is_only_spaces: bool,
}

fn layout(gap: &[u8]) -> Layout {
    let [end, remark, _] = parts(gap);
    let mut lines = whole_lines(gap).split(|&byte| byte == b'\n').skip(1);
    Layout {
        has_empty_line: lines.any(|line| !line.iter().any(is_bracket)),
        is_ruled: is_ruled(gap),
        has_remark: !remark.is_empty() && !end.iter().any(|byte| CLOSING.contains(byte)),
        is_only_spaces: marks(gap).is_empty() && !gap.contains(&b'\n') && !gap.ends_with(b", "),
    }
}
