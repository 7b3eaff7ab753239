//! Finds the grids in a program's output, and the step numbers that head them.
//!
//! The size of the grids is known, so a line is some rows if the library's reader finds rows of
//! that width in it, and a grid ends when it has all its rows. Other lines are passed over, unless
//! they look like a damaged grid: to skip a grid in silence would put the rest out of step.

use std::io::Read;
use std::ops::Range;

use dumbo::internal::{decoded, is_around_cells, unwrapped_lines};

use super::counts::{self, Count};
use super::error::{MAX_BYTES, MAX_GRIDS, TraceError};
use super::line;
use crate::progress::{Cancelled, Progress, Watch};
use crate::region::Size;

/// With more counts than this between two grids, the rest are passed over.
const MOST_COUNTS: usize = 64;

/// A grid as it was printed.
#[derive(Clone, Debug, Default)]
pub struct Printed {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// The last step number named since the grid before.
    pub heading: Option<u64>,
    /// The levels, row by row. They may be as high as 99.
    pub levels: Vec<u8>,
    /// The counts of flashes that are named since the grid before.
    pub(super) counts: Vec<Count>,
}

impl Printed {
    /// Whether it has levels above 9 and no zeros, as between the last flash and the reset.
    pub fn is_unreset(&self) -> bool {
        self.has_high() && !self.levels.contains(&0)
    }

    pub(super) fn has_high(&self) -> bool {
        self.levels.iter().any(|&level| level > 9)
    }

    /// The levels at the end of its step, if all that it lacks is the reset.
    pub fn settled(&self) -> Vec<u8> {
        let is_unreset = self.is_unreset();
        self.levels.iter().map(|&level| if is_unreset && level > 9 { 0 } else { level }).collect()
    }

    /// Whether it shows a step that ends with these levels.
    pub(super) fn is(&self, levels: &[u8]) -> bool {
        self.levels == levels || self.settled() == levels
    }
}

/// All of an output, as [`plain_text`].
pub fn text(source: impl Read) -> Result<String, TraceError> {
    let mut bytes = Vec::new();
    if source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_BYTES {
        return Err(TraceError::TooLong);
    }
    let text = plain_text(&bytes);
    if ["step,flashes", "step,size"].iter().any(|header| text.starts_with(header)) {
        Err(TraceError::OnlyCounts)
    } else {
        Ok(text)
    }
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub size: Size,
    /// Whether digits that stand together are one level, where they could be several.
    pub by_numbers: bool,
}

impl Layout {
    /// The grids of a text, up to what is wrong with it. If that is nothing, there is one or more.
    pub fn read(
        self,
        text: &str,
        watch: &mut Watch<'_>,
    ) -> Result<(Vec<Printed>, Option<TraceError>), Cancelled> {
        let Self { size, by_numbers } = self;
        let mut finder = Finder {
            size,
            by_numbers,
            grids: Vec::new(),
            next: Printed::default(),
            after_blank: false,
            double_spaced: None,
            damaged: 0,
        };
        for (number, line) in unwrapped_lines(text) {
            Progress::Busy.tell(watch)?;
            if let Err(damage) = finder.take(number, line) {
                return Ok((finder.grids, Some(damage)));
            }
        }
        let damage = match finder.next.levels.is_empty() {
            true => finder.grids.is_empty().then_some(TraceError::NoGrid(size)),
            false => Some(finder.incomplete()),
        };
        Ok((finder.grids, damage))
    }
}

/// Decodes output as a grid's file is, drops color codes, and ends lines with LF.
pub fn plain_text(bytes: &[u8]) -> String {
    let mut text = Vec::new();
    decoded(bytes).read_to_end(&mut text).expect("memory can be read");
    let text: String = anstream::adapter::strip_str(&String::from_utf8_lossy(&text)).collect();
    text.replace("\r\n", "\n").replace('\r', "\n")
}

struct Finder {
    size: Size,
    by_numbers: bool,
    grids: Vec<Printed>,
    /// The grid in progress.
    next: Printed,
    after_blank: bool,
    /// Whether blank lines stand between the rows of that grid.
    double_spaced: Option<bool>,
    /// How many lines in a row have looked like rows, but were not.
    damaged: usize,
}

impl Finder {
    fn take(&mut self, number: usize, mut line: String) -> Result<(), TraceError> {
        if line.is_empty() {
            self.after_blank = true;
            return Ok(());
        }
        let started = !self.next.levels.is_empty();
        let mut heading = None;
        if let Some((place, step)) = step_number(&line) {
            line.replace_range(place, ":");
            heading = Some(step);
        }
        let rows = self.rows(&line);
        if rows.is_none() && self.is_negative(&line) {
            return Err(TraceError::Negative { line: number });
        }
        if rows.is_none() && self.is_damaged_grid(&line) {
            return Err(TraceError::Incomplete { line: number, size: self.size });
        }
        let damaged = rows.is_none() && self.looks_like_a_row(&line);
        if started && (damaged || heading.is_some()) {
            return Err(self.incomplete());
        }
        self.next.heading = heading.or(self.next.heading);
        if !started && self.next.counts.len() < MOST_COUNTS {
            self.next.counts.extend(counts::on_line(number, &line, heading.is_some()));
        }
        self.damaged = if damaged { self.damaged + 1 } else { 0 };
        if self.damaged >= self.size.height.max(3) {
            self.next.line = number + 1 - self.damaged;
            return Err(self.incomplete());
        }
        let Some(rows) = rows else { return Ok(()) };
        let blank = std::mem::take(&mut self.after_blank);
        if !started {
            self.next.line = number;
            self.double_spaced = None;
        } else if *self.double_spaced.get_or_insert(blank) != blank {
            return Err(self.incomplete());
        }
        self.next.levels.extend(rows);
        if self.next.levels.len() > self.size.cells() {
            return Err(self.incomplete());
        }
        if self.next.levels.len() == self.size.cells() {
            self.grids.push(std::mem::take(&mut self.next));
        }
        if self.grids.len() > MAX_GRIDS {
            return Err(TraceError::TooManyGrids);
        }
        Ok(())
    }

    /// The levels of the rows on a line. Among words, only a whole grid counts, or its first or last
    /// row with two brackets, as in `array([[1, 2],`.
    fn rows(&self, line: &str) -> Option<Vec<u8>> {
        // A smaller grid cannot be told from a number in a sentence.
        const FEWEST_AMONG_WORDS: usize = 16;
        let cells = self.size.cells();
        // Our own JSON names its grid: `{"step":3,"grid":["54","27"]}`.
        let keyed = line.split_once("\"grid\":[\"").and_then(|(_, rest)| rest.split_once("\"]"));
        let keyed = keyed.map(|(rows, _)| rows.replace("\",\"", "/"));
        let rows = line::rows(keyed.as_deref().unwrap_or(line), self.size, self.by_numbers)?;
        let is_whole = rows.levels.len() == cells && cells >= FEWEST_AMONG_WORDS;
        // The cells that flash, as in `2 flashes at (0,0) (1,0)`, look like a grid that is 2 wide.
        let is_list = self.size.width == 2 && keyed.is_none() && line.contains("flash");
        (rows.is_certain && !is_list || is_whole).then_some(rows.levels)
    }

    /// Whether a line would be rows but for minus signs: `5 -1 8 3`. In a narrow grid it may be a list of
    /// offsets, as `(-1, 0)`.
    fn is_negative(&self, line: &str) -> bool {
        let is_sign = |(at, _)| {
            !line[..at].ends_with(char::is_alphanumeric)
                && line[at + 1..].starts_with(|c: char| c.is_ascii_digit())
        };
        self.size.width > 3
            && line.match_indices('-').any(is_sign)
            && self.rows(&line.replace('-', " ")).is_some()
    }

    /// Whether a line has a list of the grid's shape, mostly of levels, but with something else too:
    /// `[[5, 4, None, 3], ...]`.
    fn is_damaged_grid(&self, line: &str) -> bool {
        let Some(list) = line.find("[[").map(|start| &line[start..]) else { return false };
        let is_in_cell = |c: char| c.is_alphanumeric() || ".+-".contains(c);
        let cells = || list.split(|c| !is_in_cell(c)).filter(|cell| !cell.is_empty());
        let rows = list.split(']').filter(|row| row.contains(is_in_cell)).count();
        let is_level = |cell: &&str| cell.len() <= 2 && cell.parse::<u8>().is_ok();
        self.size.width > 3
            && (rows, cells().count()) == (self.size.height, self.size.cells())
            && 2 * cells().filter(is_level).count() > self.size.cells()
    }

    /// Whether it is as long as a row and mostly digits, as `54831*3223` is and `time: 1639180800` is not.
    fn looks_like_a_row(&self, line: &str) -> bool {
        let count = |test: fn(char) -> bool| line.chars().filter(|&c| test(c)).count();
        let marks = count(|c| !is_around_cells(c));
        marks >= self.size.width
            && count(|c| c.is_ascii_digit()) > count(char::is_alphabetic)
            && !line.contains(':')
    }

    fn incomplete(&self) -> TraceError {
        TraceError::Incomplete { line: self.next.line, size: self.size }
    }
}

/// The number in `step 3`, `Step:3`, `"step": 3` or `after 3 steps`, and its place.
fn step_number(line: &str) -> Option<(Range<usize>, u64)> {
    const WORDS: [&str; 7] = ["step", "iteration", "iter", "round", "turn", "generation", "gen"];
    let line = line.to_ascii_lowercase();
    let mut end = 0;
    // A heading comes early, and this bounds the work on a long line of levels.
    for _ in 0..8 {
        let from = end;
        let start = from + line[from..].find(|c: char| c.is_ascii_digit())?;
        end = start + line[start..].bytes().take_while(u8::is_ascii_digit).count();
        let before = line[from..start].trim_end_matches([' ', '\t', ':', '=', '#', '"', '\'']);
        let mut words = before.rsplit(|c: char| !c.is_alphabetic());
        let word = words.next()?;
        // As in `flashes this step: 45`.
        let is_count = matches!(words.next(), Some("this" | "that" | "last" | "per" | "the"));
        let counts_steps = || WORDS.iter().any(|word| line[end..].trim_start().starts_with(word));
        if WORDS.contains(&word) && !is_count || word == "after" && counts_steps() {
            return Some((start..end, line[start..end].parse().unwrap_or(u64::MAX)));
        }
    }
    None
}
