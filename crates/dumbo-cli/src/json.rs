//! The conventions of `--json`.

use std::io::{self, Write};

use serde_json::Value;

use crate::draw;
pub use crate::natural::integer;

/// A grid as a list of row strings.
pub fn rows<'a>(rows: impl Iterator<Item = &'a [u8]>) -> Value {
    rows.map(draw::digits).collect()
}

/// Writes a value on a line of its own.
pub fn write(out: &mut impl Write, value: &Value) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
