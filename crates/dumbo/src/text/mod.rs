//! Text to grid and back. Reading is lenient and streams; writing has one form.
//!
//! The reader is six stages, each of which imports only earlier ones. `docs/input.md` has their rules.
//!
//! | Stage | Gives |
//! |---|---|
//! | `held` | The text in memory, with the repeats of a large file folded away |
//! | `plain`, `json`, `comments` | The same text in one spelling, with blanks for what cannot be the grid |
//! | `rows` | Runs of digits, and cells between separators |
//! | `blocks` | Rows of one width with the same `joint` between them |
//! | `table`, `beside`, `edges` | A block without its `labels`, unless the text around it could be more of it |
//! | `candidates`, `choice` | The one grid |

mod beside;
mod blocks;
mod candidates;
pub(crate) mod characters;
pub(crate) mod choice;
mod comments;
mod damage;
mod edges;
mod error;
mod find;
mod held;
mod joint;
mod json;
mod known;
mod labels;
mod levels;
mod note;
mod page;
mod plain;
pub(crate) mod reader;
mod rows;
mod side;
pub(crate) mod survey;
mod table;
mod window;
mod words;

use std::fmt;

pub use error::{ReadError, ReadErrorKind};
pub use labels::Labels;
pub use note::Note;
pub use reader::Reader;

use crate::grid::Grid;

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const CHUNK: usize = 1 << 14;
        let mut text = Vec::new();
        let mut flush = |text: &mut Vec<u8>| {
            f.write_str(str::from_utf8(text).map_err(|_| fmt::Error)?)?;
            text.clear();
            Ok(())
        };
        for (row, levels) in self.rows().enumerate() {
            if row > 0 {
                text.push(b'\n');
            }
            for chunk in levels.chunks(CHUNK) {
                text.extend(chunk.iter().map(|level| b'0' + level));
                if text.len() >= CHUNK {
                    flush(&mut text)?;
                }
            }
        }
        flush(&mut text)
    }
}
