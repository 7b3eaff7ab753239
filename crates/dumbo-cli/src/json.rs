//! The conventions of `--json`.

use std::fmt::Display;
use std::io::{self, Write};

use serde_json::Value;

use crate::draw;

/// A whole number. Above 2^53 it is a string, since many readers would round it in silence.
pub fn integer(number: impl Display) -> Value {
    let digits = number.to_string();
    match digits.parse::<u64>() {
        Ok(number) if number <= 1 << 53 => number.into(),
        _ => digits.into(),
    }
}

/// A grid as a list of row strings.
pub fn rows<'a>(rows: impl Iterator<Item = &'a [u8]>) -> Value {
    rows.map(draw::digits).collect()
}

/// Writes a value on a line of its own.
pub fn write(out: &mut impl Write, value: &Value) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
