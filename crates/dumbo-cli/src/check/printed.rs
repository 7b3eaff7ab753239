//! Finds the grids in a program's output, and the step numbers that head them.
//!
//! The size of the grids is known, so a line is some rows if the library's reader finds rows of
//! that width in it, and a grid ends when it has all its rows. Other lines are passed over, unless
//! they look like a damaged grid: to skip a grid in silence would put the rest out of step.

use std::ops::Range;

use dumbo::Grid;

/// The longest output that is read.
pub const MAX_BYTES: usize = 32 << 20;

/// The most grids that are read.
pub const MAX_GRIDS: usize = 100_000;

/// A grid as it was printed.
#[derive(Clone, Debug, Default)]
pub struct Printed {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// The last step number named since the grid before.
    pub heading: Option<u64>,
    /// The levels, row by row. They may be as high as 99.
    pub levels: Vec<u8>,
}

/// Reads all the grids of this size, of which there must be one or more. An error quotes no input.
pub fn read(bytes: &[u8], width: usize, height: usize) -> Result<Vec<Printed>, String> {
    if bytes.len() > MAX_BYTES {
        return Err(format!("this is longer than the limit of {} MiB", MAX_BYTES >> 20));
    }
    let text = plain_text(bytes);
    let mut finder = Finder { width, height, ..Finder::default() };
    let mut lines = (1..).zip(text.lines().map(str::trim)).peekable();
    while let Some((number, line)) = lines.next() {
        // Between innermost brackets, cells make one row however many lines they span.
        let (mut line, mut open) = (line.to_owned(), ends_open(line));
        while open == Some(true)
            && let Some((_, next)) = lines.next_if(|(_, next)| next.chars().all(is_data))
        {
            line.extend([" ", next]);
            open = ends_open(next).or(open);
        }
        finder.take(number, line)?;
    }
    if !finder.next.levels.is_empty() {
        return Err(finder.incomplete());
    }
    if finder.grids.is_empty() {
        return Err(format!("there is no {width}x{height} grid in it"));
    }
    Ok(finder.grids)
}

/// Decodes UTF-8 or UTF-16, drops color codes and invisible marks, and ends all lines with LF.
pub fn plain_text(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    let text: String = anstream::adapter::strip_str(&text).collect();
    let invisible = |c| matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}');
    text.replace(invisible, "").replace("\r\n", "\n").replace('\r', "\n")
}

#[derive(Default)]
struct Finder {
    width: usize,
    height: usize,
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
    fn take(&mut self, number: usize, line: String) -> Result<(), String> {
        if line.is_empty() {
            self.after_blank = true;
            return Ok(());
        }
        let mut line = line.replace("\\n", "/").replace("\\r", "");
        let (started, mut heading) = (!self.next.levels.is_empty(), None);
        if let Some((place, step)) = step_number(&line) {
            line.replace_range(place, ":");
            heading = Some(step);
        }
        let rows = self.rows(&line);
        let damaged = rows.is_none() && self.looks_like_a_row(&line);
        if started && (damaged || heading.is_some()) {
            return Err(self.incomplete());
        }
        self.next.heading = heading.or(self.next.heading);
        self.damaged = if damaged { self.damaged + 1 } else { 0 };
        if self.damaged >= self.height.max(3) {
            self.next.line = number + 1 - self.damaged;
            return Err(self.incomplete());
        }
        let Some(rows) = rows else { return Ok(()) };
        let blank = std::mem::take(&mut self.after_blank);
        if !started {
            (self.next.line, self.double_spaced) = (number, None);
        } else if *self.double_spaced.get_or_insert(blank) != blank {
            return Err(self.incomplete());
        }
        self.next.levels.extend(rows);
        if self.next.levels.len() > self.cells() {
            return Err(self.incomplete());
        }
        if self.next.levels.len() == self.cells() {
            self.grids.push(std::mem::take(&mut self.next));
        }
        if self.grids.len() > MAX_GRIDS {
            return Err(format!("it holds more than the limit of {MAX_GRIDS} grids"));
        }
        Ok(())
    }

    fn cells(&self) -> usize {
        self.width.saturating_mul(self.height)
    }

    /// The levels of the rows on a line. Among words, only a whole grid counts, or its first or last
    /// row with two brackets, as in `array([[1, 2],`.
    fn rows(&self, line: &str) -> Option<Vec<u8>> {
        let data = line.split(|c| !is_data(c)).max_by_key(|data| digits(data))?;
        let levels = self.levels(data)?;
        let count = |brackets: [char; 3]| data.matches(brackets).count();
        let nested = count(OPENING) > 1 || count(CLOSING) > 1;
        // A tiny grid cannot be told from a number in a sentence.
        let whole = levels.len() == self.cells() && levels.len() >= 16;
        (data == line || nested || whole).then_some(levels)
    }

    fn levels(&self, data: &str) -> Option<Vec<u8>> {
        let read = |data: &str| {
            let grid: Grid = format!("[{data}]").parse().ok()?;
            (grid.width() == self.width || grid.width() == self.cells()).then_some(grid)
        };
        let data = data.trim_matches(|c: char| !c.is_ascii_digit());
        if let Some(grid) = read(data) {
            return Some(grid.levels().to_vec());
        }
        // The reader refuses levels above 9, so it is shown one digit of each to check the shape.
        let numbers = data.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
        let level = |run: &str| run.parse().ok().filter(|_| run.len() <= 2);
        let levels: Vec<u8> = numbers.map(level).collect::<Option<_>>()?;
        let (mut shape, mut in_number) = (data.to_owned(), false);
        shape.retain(|c| !(std::mem::replace(&mut in_number, c.is_ascii_digit()) && in_number));
        read(&shape).filter(|_| levels.len() > 1).map(|_| levels)
    }

    fn looks_like_a_row(&self, line: &str) -> bool {
        let marks = line.chars().filter(|&c| c.is_ascii_digit() || !is_data(c)).count();
        let letters = line.chars().filter(|c| c.is_alphabetic()).count();
        marks >= self.width && digits(line) > letters && !line.contains(':')
    }

    fn incomplete(&self) -> String {
        format!(
            "line {}: the rows from here on make no {}x{} grid; print each in full, with only its \
             levels, and with spaces between them if any is above 9",
            self.next.line, self.width, self.height
        )
    }
}

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

/// Whether a character may stand in a row.
fn is_data(c: char) -> bool {
    c.is_ascii_digit()
        || c.is_whitespace()
        || "[({})],;/#|`\"'\u{2018}\u{2019}\u{201c}\u{201d}".contains(c)
}

fn digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

/// Whether the last bracket on a line is an opening one. `None` if there is no bracket.
fn ends_open(line: &str) -> Option<bool> {
    let is_bracket = |c: &char| OPENING.contains(c) || CLOSING.contains(c);
    line.chars().rev().find(is_bracket).map(|c| OPENING.contains(&c))
}

/// The number in `step 3`, `Step:3`, `"step": 3` or `after 3 steps`, and its place.
fn step_number(line: &str) -> Option<(Range<usize>, u64)> {
    const WORDS: [&str; 7] = ["step", "iteration", "iter", "round", "turn", "generation", "gen"];
    let (line, mut end) = (line.to_ascii_lowercase(), 0);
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
