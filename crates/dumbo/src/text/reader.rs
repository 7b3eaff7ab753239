//! The reader's front: its options, and the way from bytes to a grid with its notes.

use std::io::Read;
use std::str::FromStr;

use super::characters::{are_digits, decoded};
use super::error::ReadError;
use super::find::{Found, find};
use super::held::HeldText;
use super::known;
use super::labels::Labels;
use super::note::Note;
use super::table::Options;
use crate::grid::{Grid, Shape};
use crate::rule::Rule;

/// The bytes that tell what kind of file it is. A puzzle input ends within them.
const START: usize = 256;

/// Reads a grid from a stream, in any of the forms that people save one in.
///
/// The grid is the one rectangular block of rows in the text: rows of digits, cells between separators,
/// or lists in brackets. Code, prompts, titles and borders around it are passed over, as are the labels
/// of a table. The text is UTF-8, or UTF-16 with a byte order mark. A block that may be only a part of the
/// grid is refused, as are a second grid, and more than 1 GiB of text or [`Grid::MAX_CELLS`] levels.
///
/// [`str::parse`] reads the same forms. It has no notes, and so takes whatever can be levels as levels,
/// and never doubts a single row.
///
/// ```
/// let text = "Example:\n1, 2, 3\n4, 5, 6\n";
/// let (grid, notes) = dumbo::Reader::new().read(text.as_bytes())?;
/// assert_eq!((grid.to_string().as_str(), notes.len()), ("123\n456", 1));
/// # Ok::<(), dumbo::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    width: Option<usize>,
    labels: Option<Labels>,
}

impl Reader {
    /// A reader that takes the width from the input. It refuses a single row of `n * n` levels, for
    /// `n` of 5 or more, since that may be a square that lost its line ends.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the width. A single row is cut into rows this long; several rows must be this long.
    ///
    /// ```
    /// let (grid, _) = dumbo::Reader::new().with_width(2).read(&b"123456"[..])?;
    /// assert_eq!(grid.to_string(), "12\n34\n56");
    /// # Ok::<(), dumbo::ReadError>(())
    /// ```
    #[must_use]
    pub fn with_width(self, width: usize) -> Self {
        Self { width: Some(width), ..self }
    }

    /// Says which labels a table has. Otherwise the reader drops those that it is sure of, and has a
    /// [`Note`] where it is not.
    #[must_use]
    pub fn with_labels(self, labels: Labels) -> Self {
        Self { labels: Some(labels), ..self }
    }

    /// Reads a source to its end. Returns the grid, and notes on where it was found.
    pub fn read(&self, source: impl Read) -> Result<(Grid, Vec<Note>), ReadError> {
        self.read_text(&mut decoded(source), true)
    }

    fn read_text(
        &self,
        text: &mut dyn Read,
        has_notes: bool,
    ) -> Result<(Grid, Vec<Note>), ReadError> {
        let mut start = Vec::with_capacity(START);
        (&mut *text).take(START as u64).read_to_end(&mut start)?;
        let has_options = self.width.is_some() || self.labels.is_some();
        if !has_options && let Some(grid) = clean(&start) {
            return Ok((grid, Vec::new()));
        }
        if let Some(kind) = known::file(&start) {
            return Err(kind.anywhere());
        }
        // A terminal that has had its end of input would wait for another.
        let rest = text.take(if start.len() < START { 0 } else { u64::MAX });
        let held = HeldText::read(&mut start.chain(rest))?;
        let options = Options { width: self.width, labels: self.labels, has_notes };
        let Found { levels, notes, .. } = find(&held, options).map_err(|flaw| {
            let place = flaw.offset.map(|offset| held.place(offset));
            ReadError::new(flaw.kind, place, flaw.earlier.map(|offset| held.line(offset)))
        })?;
        let width = levels.width;
        Ok((grid_of(levels.merged(held.levels), width), notes))
    }
}

/// As [`Reader::read`], for text that is UTF-8 without a byte order mark.
pub fn read_decoded(reader: &Reader, mut text: impl Read) -> Result<(Grid, Vec<Note>), ReadError> {
    reader.read_text(&mut text, true)
}

impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut text = text.trim_start_matches('\u{feff}').as_bytes();
        Reader::new().read_text(&mut text, false).map(|(grid, _)| grid)
    }
}

fn grid_of(levels: Vec<u8>, width: usize) -> Grid {
    Grid::new(Shape { width, height: levels.len() / width, rule: Rule::CLASSIC }, levels)
}

/// A short file of nothing but rows of digits, such as a puzzle input, for which a search would take a
/// tenth as long as solving it.
fn clean(text: &[u8]) -> Option<Grid> {
    let width = memchr::memchr(b'\n', text).filter(|&width| width > 0 && text.len() < START)?;
    let mut levels = Vec::with_capacity(text.len());
    for line in text.chunks(width + 1) {
        let row = line.strip_suffix(b"\n").unwrap_or(line);
        if row.len() != width || !are_digits(row) {
            return None;
        }
        levels.extend(row.iter().map(|digit| digit - b'0'));
    }
    (levels.len() > width).then(|| grid_of(levels, width))
}
