//! Lets a JSON object be read for its `grid`, by blanking out all the rest as it streams past.
//! Every line and column stays where it was.

use std::io::{self, Read};

/// Whether the text starts as an object with a named key does, and not as a list in braces.
pub(super) fn is_object(start: &[u8]) -> bool {
    let Some(rest) = start.trim_ascii_start().strip_prefix(b"{") else { return false };
    matches!(rest.trim_ascii_start(), [b'"', letter, ..] if letter.is_ascii_alphabetic())
}

pub(super) struct GridValue<R> {
    source: R,
    depth: u64,
    in_string: bool,
    escaped: bool,
    /// The last bytes of the last string.
    string: u64,
    in_grid: bool,
}

impl<R> GridValue<R> {
    pub fn new(source: R) -> Self {
        Self { source, depth: 0, in_string: false, escaped: false, string: 0, in_grid: false }
    }

    fn filter(&mut self, byte: u8) -> u8 {
        const GRID: u64 = u64::from_be_bytes(*b"\0\0\0\0grid");
        let mut shown = self.in_grid.then_some(byte);
        match byte {
            b'\n' | b'\r' => return byte,
            _ if std::mem::take(&mut self.escaped) => {}
            b'\\' if self.in_string => self.escaped = true,
            b'"' => {
                self.in_string = !self.in_string;
                if self.in_string {
                    self.string = 0;
                } else if self.depth <= 2 {
                    // A string in the list is a whole row, however short.
                    shown = shown.and(Some(b'/'));
                }
            }
            _ if self.in_string => self.string = self.string << 8 | u64::from(byte),
            // The value is put in brackets, so that a second object is seen as a second grid.
            b':' if self.depth == 1 && self.string == GRID => {
                (self.in_grid, shown) = (true, Some(b'('))
            }
            b',' | b'}' if self.depth == 1 => {
                self.depth -= u64::from(byte == b'}');
                shown = std::mem::take(&mut self.in_grid).then_some(b')');
            }
            b',' if self.string != 0 && self.depth == 2 => (self.string, shown) = (0, None),
            b'[' | b'{' => (self.depth, self.string) = (self.depth + 1, 0),
            b']' | b'}' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        shown.unwrap_or(b' ')
    }
}

impl<R: Read> Read for GridValue<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        buffer[..count].iter_mut().for_each(|byte| *byte = self.filter(*byte));
        Ok(count)
    }
}
