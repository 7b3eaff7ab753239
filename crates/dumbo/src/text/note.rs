//! What the reader did that its user may want to hear of.

use std::fmt;
use std::ops::RangeInclusive;

use super::labels::Sides;

/// Where [`Reader`](crate::Reader) found the grid, or what it left out of it. A clean file gets none.
///
/// ```
/// let (_, notes) = dumbo::Reader::new().read(&b"My input\n123\n456"[..])?;
/// assert_eq!(notes[0].to_string(), "found a 3x2 grid on lines 2 to 3");
/// # Ok::<(), dumbo::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Note(pub(super) Remark);

#[derive(Clone, Debug)]
pub(super) enum Remark {
    Found(Finding),
    Comment { line: usize, text: String },
}

/// Where the grid was, and what was left out of it.
#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub width: usize,
    pub height: usize,
    pub lines: RangeInclusive<usize>,
    /// The line of a worked example that was passed over.
    pub example: Option<usize>,
    pub dropped: Sides,
    pub doubtful: Sides,
}

impl Note {
    /// Whether it tells of a row or column that may be labels or levels, which
    /// [`Reader::with_labels`](crate::Reader::with_labels) settles.
    pub fn doubts_labels(&self) -> bool {
        matches!(&self.0, Remark::Found(finding) if finding.doubtful.any())
    }
}

fn named(sides: Sides) -> &'static str {
    match (sides.header, sides.index) {
        (true, true) => "row and column",
        (true, false) => "row",
        _ => "column",
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Remark::Found(finding) => finding.fmt(f),
            Remark::Comment { line, text } => {
                write!(f, "skipped line {line}, which is a comment: {}", text.trim())
            }
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height, ref lines, example, dropped, doubtful } = *self;
        // An 8x8 grid, an 11x3 one, an 18000x2 one, but a 110x3 one.
        let digits = width.to_string();
        let is_vowel =
            digits.starts_with('8') || digits.len() % 3 == 2 && matches!(&digits[..2], "11" | "18");
        write!(f, "found {} {width}x{height} grid on ", if is_vowel { "an" } else { "a" })?;
        if lines.start() == lines.end() {
            write!(f, "line {}", lines.start())?;
        } else {
            write!(f, "lines {} to {}", lines.start(), lines.end())?;
        }
        if let Some(line) = example {
            write!(f, ", and took it over the puzzle's example on line {line}")?;
        }
        if dropped.any() {
            write!(f, "; dropped the first {} as labels", named(dropped))?;
        }
        let kept = doubtful.without(dropped);
        if kept.any() {
            write!(f, "; kept the first {}, which may be labels", named(kept))?;
        }
        Ok(())
    }
}
