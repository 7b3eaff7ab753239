//! Cuts a line of output into labels and numbers. The words around a number may make it an aside (a
//! duration, "100 steps", "day 11"), which is an answer only if it is right.

use crate::check::part::Part;

/// A number of this many digits is a row of a grid, or a time.
const GRID_ROW: usize = 10;

/// Words that make a label when 1, 2, one, two, a or b follows.
const LABELS: [&str; 10] =
    ["part", "pt", "p", "star", "puzzle", "task", "problem", "answer", "solution", "result"];

pub const UNITS: [&str; 17] = [
    "ns",
    "us",
    "\u{b5}s",
    "\u{3bc}s",
    "ms",
    "s",
    "sec",
    "secs",
    "msec",
    "msecs",
    "second",
    "seconds",
    "millis",
    "micros",
    "milliseconds",
    "microseconds",
    "nanoseconds",
];

/// Words after which a number is a duration, as in `took 12`, but not in `sync time: 203`.
const TIMING: [&str; 5] = ["time", "elapsed", "took", "duration", "runtime"];

/// The starts of words before which a number is a count, even after "in".
const COUNTED: [&str; 7] = ["step", "flash", "turn", "round", "iter", "gen", "cycle"];

/// The starts of words for what part 2 waits for.
const EVENTS: [&str; 3] = ["sync", "simult", "flash"];

/// Words after which 11 or 2021 names the puzzle.
const TITLES: [&str; 4] = ["day", "year", "aoc", "code"];

/// Words on a line that is about another grid.
const TESTS: [&str; 4] = ["test", "example", "sample", "demo"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Label(Part),
    Number(u64),
    /// A duration may be no whole number.
    Duration(Option<u64>),
    Aside(u64),
}

/// Cuts a line into words and numbers, each with the punctuation before it. A number takes in the
/// marks between its digits, as in `1,656`, `0.25` and `12:30:05`.
pub fn words(mut line: &str) -> Vec<(&str, &str)> {
    let mut words = Vec::new();
    while let Some(start) = line.find(|c: char| c.is_alphabetic() || c.is_ascii_digit()) {
        let (gap, rest) = line.split_at(start);
        let mut end = rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len());
        let digits = |from: usize| rest[from..].bytes().take_while(u8::is_ascii_digit).count();
        if end == 0 {
            end = digits(0);
            let groups = end <= 3;
            let is_label = matches!(&rest[..end], "1" | "2");
            while let Some(mark @ (b'.' | b',' | b':' | b'-')) = rest.as_bytes().get(end) {
                match (mark, digits(end + 1)) {
                    (b',', 3) if groups => end += 4,
                    (b':' | b'-', 2) if !(is_label && end == 1) => end += 3,
                    (b'.', count @ 1..) => end += 1 + count,
                    _ => break,
                }
            }
        }
        words.push((gap, &rest[..end]));
        line = &rest[end..];
    }
    words
}

/// The tokens of a line in lowercase.
pub fn tokens(line: &str) -> Vec<Token> {
    let words = words(line);
    (0..words.len()).filter_map(|at| Context::new(&words, at).token()).collect()
}

/// A word among its neighbors, with the punctuation on each side. A neighbor that is not there is empty.
struct Context<'a> {
    earlier: &'a str,
    before: &'a str,
    gap: &'a str,
    word: &'a str,
    next_gap: &'a str,
    after: &'a str,
    /// Whether the line goes on beyond the word `after`.
    goes_on: bool,
}

impl<'a> Context<'a> {
    fn new(words: &[(&'a str, &'a str)], at: usize) -> Self {
        let back = |by: usize| at.checked_sub(by).map_or("", |at| words[at].1);
        let (gap, word) = words[at];
        let (next_gap, after) = words.get(at + 1).copied().unwrap_or((" ", ""));
        let goes_on = at + 2 < words.len();
        Self { earlier: back(2), before: back(1), gap, word, next_gap, after, goes_on }
    }

    fn token(&self) -> Option<Token> {
        if let Some(part) = self.label() {
            Some(Token::Label(part))
        } else if self.is_duration() {
            Some(Token::Duration(self.number()))
        } else if self.is_aside() {
            self.number().map(Token::Aside)
        } else {
            self.number().map(Token::Number)
        }
    }

    /// The last word of `part 1`, `p2`, `star #1` or `part_two`.
    fn label(&self) -> Option<Part> {
        if !LABELS.contains(&self.before) || !matches!(self.gap, "" | " " | "_" | "-" | " #") {
            return None;
        }
        match self.word {
            "1" | "01" | "one" | "a" | "i" => Some(Part::One),
            "2" | "02" | "two" | "b" | "ii" => Some(Part::Two),
            _ => None,
        }
    }

    /// `1656`, `1,656` and `1656.0` are numbers. `-1` and the row `5483143223` are not.
    fn number(&self) -> Option<u64> {
        let digits = self.word.strip_suffix(".0").unwrap_or(self.word).replace(',', "");
        digits.parse().ok().filter(|_| self.word.len() < GRID_ROW && !self.gap.ends_with('-'))
    }

    /// As in `195 steps`.
    fn is_counted(&self) -> bool {
        COUNTED.iter().any(|start| self.after.starts_with(start))
    }

    fn is_duration(&self) -> bool {
        let Self { earlier, before, word, after, .. } = *self;
        // `at time 195`, `sync time: 195`
        let is_of_an_event = earlier == "at" || EVENTS.iter().any(|it| earlier.starts_with(it));
        // `took 12`
        let follows_timing = TIMING.contains(&before) && !is_of_an_event;
        // `time (ms): 12`
        let follows_unit = TIMING.contains(&earlier) && UNITS.contains(&before);
        // `done in 12 ticks`
        let follows_in = before == "in" && !after.is_empty();
        let is_timed = follows_timing || follows_unit || follows_in;
        word.starts_with(|c: char| c.is_ascii_digit())
            && (UNITS.contains(&after) || is_timed && !self.is_counted())
    }

    fn is_aside(&self) -> bool {
        let Self { before, gap, word, next_gap, after, .. } = *self;
        // `int64`, but not `step195`
        let ends_a_word = gap.is_empty() && !before.is_empty() && before != "step";
        // `10x10`, but not `195th`
        let starts_a_word = next_gap.is_empty() && !matches!(after, "st" | "nd" | "rd" | "th");
        // `100 steps` and `100 flashes at step 195`, but not `part 1: 100 flashes`
        let is_in_a_phrase = !after.is_empty() && (after != "flashes" || self.goes_on);
        let is_fixed = match word {
            // `day 11`, but not `day: 11`
            "11" | "21" => TITLES.contains(&before) && gap.trim().is_empty(),
            // `aoc 2021`, `2021 day 11`
            "2021" => after == "day" || TITLES.contains(&before),
            // `step 0`, `after 0 steps`
            "0" => before == "step" || before == "after" && self.is_counted(),
            // `part 1 of 2`, `part 1/2`
            "2" => before == "of" || gap == "/",
            // `after 100`, `(100)`
            "100" => before == "after" || gap.ends_with('(') || is_in_a_phrase,
            _ => false,
        };
        ends_a_word || starts_a_word || is_fixed
    }
}

/// Whether a number follows a label at once, as in `Part 1: 0`, on a line that speaks of no test.
pub fn is_plain_answer(line: &str) -> bool {
    let words = Vec::from_iter(words(line).into_iter().map(|(_, word)| word));
    let is_answer = |three: &[&str]| {
        LABELS.contains(&three[0]) && three[2].starts_with(|c: char| c.is_ascii_digit())
    };
    words.windows(3).any(is_answer) && !TESTS.iter().any(|word| line.contains(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_words_around_a_number_tell_what_it_is() {
        for line in ["12", "12.0", "at time 12", "sync time: 12", "in 12 steps", "step12", "12th"] {
            assert!(tokens(line) == [Token::Number(12)], "{line}");
        }
        for line in ["12 ms", "took 12", "time (ms): 12", "done in 12 ticks"] {
            assert!(tokens(line) == [Token::Duration(Some(12))], "{line}");
        }
        for line in ["int64", "10x", "day 11", "aoc 2021", "after 0 steps", "of 2", "100 steps"] {
            assert!(matches!(tokens(line)[..], [Token::Aside(_)]), "{line}");
        }
        for line in ["-1", "5483143223", "0.25"] {
            assert!(tokens(line).is_empty(), "{line}");
        }
    }
}
