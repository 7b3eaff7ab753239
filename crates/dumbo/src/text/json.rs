//! Cuts a JSON object down to the values that may be its grid. Every byte stays in its place.

use std::ops::Range;

use super::characters::WALL;
use super::error::{Flaw, ReadErrorKind as Kind};

/// What an object says beside its values.
#[derive(Clone, Copy)]
pub(super) struct Object {
    pub has_grid: bool,
    pub width: Option<usize>,
}

struct Member<'a> {
    key: &'a [u8],
    value: Range<usize>,
    /// Where the strings end that are its value, or the items of that.
    string_ends: Vec<usize>,
}

/// If `text` is an object, or several, leaves in `plain` only the value of `grid`, or else all values.
pub(super) fn cut(text: &[u8], plain: &mut [u8]) -> Result<Option<Object>, Flaw> {
    let start = text.trim_ascii_start().strip_prefix(b"{").unwrap_or_default().trim_ascii_start();
    let after_key = start.get(string_length(start)..).unwrap_or_default();
    if !start.starts_with(b"\"") || !after_key.trim_ascii_start().starts_with(b":") {
        return Ok(None);
    }
    let members = members(text)?;
    let has_grid = members.iter().any(|member| member.key == b"\"grid\"");
    // Numbered rows are no values of their own: `{"0": [5, 4], "1": [2, 7]}`.
    if !has_grid && members.iter().all(|member| member.key.get(1).is_some_and(u8::is_ascii_digit)) {
        return Ok(None);
    }
    let mut end = 0;
    for member in members.iter().filter(|member| !has_grid || member.key == b"\"grid\"") {
        wall(&mut plain[end..member.value.start]);
        end = member.value.end;
        // A string is a whole row, however short: `["1", "2"]`.
        member.string_ends.iter().for_each(|&at| plain[at] = b'/');
        // However an inner object is laid out, its values stand among its keys: `{"a": [5, 4]}`.
        let value = &mut plain[member.value.clone()];
        if memchr::memchr(b'{', value).is_some() {
            value.iter_mut().filter(|byte| **byte == b'\n').for_each(|byte| *byte = b' ');
        }
    }
    wall(&mut plain[end..]);
    let width = members.iter().find(|member| member.key == b"\"width\"").and_then(|member| {
        let value = str::from_utf8(&text[member.value.clone()]).ok()?;
        value.trim().trim_matches('"').parse().ok()
    });
    Ok(Some(Object { has_grid, width }))
}

fn wall(between: &mut [u8]) {
    between.fill(b'\n');
    if let Some(byte) = between.get_mut(1) {
        *byte = WALL;
    }
}

/// The length of the string that `text` starts with. One that is never closed is longer than the text.
fn string_length(text: &[u8]) -> usize {
    let mut end = 1;
    while let Some(found) = text.get(end..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
        if text[end + found] == b'"' {
            return end + found + 1;
        }
        end += found + 2;
    }
    text.len() + 1
}

fn members(text: &[u8]) -> Result<Vec<Member<'_>>, Flaw> {
    let mut members = Vec::new();
    let mut open: Option<Member<'_>> = None;
    let mut key: &[u8] = b"";
    let mut depth = 0usize;
    let mut at = 0;
    while let Some(byte) = text.get(at) {
        let length = if *byte == b'"' { string_length(&text[at..]) } else { 1 };
        let Some(token) = text.get(at..at + length) else { break };
        match (byte, &mut open) {
            (b'"', None) => key = token,
            (b'"', Some(member)) if depth <= 2 => member.string_ends.push(at + length - 1),
            (b':', None) if depth == 1 => {
                open = Some(Member { key, value: at + 1..at + 1, string_ends: Vec::new() });
            }
            (b',' | b'}', Some(member)) if depth == 1 => {
                member.value.end = at;
                members.extend(open.take());
            }
            _ => {}
        }
        depth += usize::from(b"[{".contains(byte));
        depth = depth.saturating_sub(b"]}".contains(byte).into());
        at += length;
    }
    if depth > 0 { Err(Kind::Unclosed.at(text.len())) } else { Ok(members) }
}
