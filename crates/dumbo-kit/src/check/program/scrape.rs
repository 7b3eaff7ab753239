//! Finds the numbers in one output that may be answers, each at a place that another run has too.

use std::collections::HashMap;

use super::tokens::{Token, UNITS, is_plain_answer, tokens, words};
use crate::check::part::Part;
use crate::progress::{Cancelled, Progress, Watch};

/// So many lines of one shape are progress lines. Three are, if a number in them rises evenly.
const SERIES: usize = 7;

/// A line with so many numbers is data.
const DATA: usize = 8;

/// An output with more numbers than this outside any series is a log, where only labels count.
const MOST_NUMBERS: usize = 1000;

/// Parts of the words with which people present an answer.
const HINTS: [&str; 10] =
    ["flash", "step", "sync", "simul", "answer", "result", "solution", "total", "count", "all"];

/// How closely a number is tied to the name of a part. A later variant is closer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Hash)]
pub enum Tie {
    /// It stands under a heading such as `--- Part 1 ---`.
    Under,
    /// `Part 1 has 10 rows`
    Beside,
    /// `Part 1: 1656`
    Plain,
}

/// What lines have in common that differ only in their numbers, as `step 1: 0` and `step 2: 35` do.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Shape {
    pub label: Option<(Part, Tie)>,
    /// Whether the words around these numbers make them unlikely answers: `3 ms`, `day 11`.
    pub is_aside: bool,
    pub words: String,
    /// How many numbers a line without words has, which tells an answer from a row of a small grid.
    bare: usize,
}

impl Shape {
    /// Whether its words, if it has any, are those of an answer.
    pub fn suits_an_answer(&self) -> bool {
        self.words.is_empty() || HINTS.iter().any(|hint| self.words.contains(hint))
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Place {
    pub shape: Shape,
    /// Which line of that shape it is in, and which number of that line.
    line: usize,
    pub column: usize,
    pub series: Option<Series>,
}

/// Of many lines of one shape, only two can hold an answer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Series {
    /// Later lines add 10 each, as when a search for part 2 does not stop at the first.
    First,
    /// The loop ends here: `step 195: 100 flashes`.
    Last,
}

#[derive(Clone, Default)]
pub struct Scraped {
    /// In the order of the output.
    pub numbers: Vec<(Place, u64)>,
    /// Whether the output ends with a word for "not found".
    pub gave_up: bool,
}

/// Some numbers of one line.
struct Group {
    /// How many groups of the output come before it.
    order: usize,
    numbers: Vec<u64>,
}

impl Scraped {
    pub fn new(text: &str, watch: &mut Watch<'_>) -> Result<Self, Cancelled> {
        let mut found = Vec::new();
        for (shape, lines) in lines_by_shape(text, watch)? {
            let strides: [_; DATA] = std::array::from_fn(|column| stride(&lines, column));
            let is_series = lines.len() >= SERIES || strides.iter().any(Option::is_some);
            let last = lines.len() - 1;
            for (line, Group { order, numbers }) in lines.into_iter().enumerate() {
                for (column, value) in numbers.into_iter().enumerate() {
                    let series = match line {
                        _ if !is_series => None,
                        0 if strides[column] == Some(10) => Some(Series::First),
                        _ if line == last => Some(Series::Last),
                        _ => continue,
                    };
                    let line = if is_series { 0 } else { line };
                    let place = Place { shape: shape.clone(), line, column, series };
                    found.push((order, place, value));
                }
            }
        }
        if found.len() > MOST_NUMBERS {
            found
                .retain(|(_, place, _)| place.shape.label.is_some_and(|(_, tie)| tie > Tie::Under));
        }
        found.sort_by_key(|(order, place, _)| (*order, place.column));
        let numbers = found.into_iter().map(|(_, place, value)| (place, value));
        let last = text.split_whitespace().next_back().unwrap_or("").to_lowercase();
        Ok(Self {
            numbers: numbers.take(MOST_NUMBERS).collect(),
            gave_up: ["-1", "none", "null", "nil", "undefined", "never"].contains(&&*last),
        })
    }
}

fn lines_by_shape(
    text: &str,
    watch: &mut Watch<'_>,
) -> Result<HashMap<Shape, Vec<Group>>, Cancelled> {
    let mut shapes = HashMap::<_, Vec<_>>::new();
    let mut section = None;
    let mut has_bare = false;
    let mut order = 0;
    for line in text.lines().map(str::to_lowercase) {
        Progress::Busy.tell(watch)?;
        let mut keep = |label, is_aside, numbers: &Vec<u64>| {
            if (1..DATA).contains(&numbers.len()) {
                let words = wording(&line);
                let bare = if words.is_empty() { numbers.len() } else { 0 };
                let shape = Shape { label, is_aside, words, bare };
                shapes.entry(shape).or_default().push(Group { order, numbers: numbers.clone() });
                order += 1;
            }
        };
        let tokens = tokens(&line);
        let label = |token: &Token| if let Token::Label(part) = *token { Some(part) } else { None };
        let labels: Vec<Part> = tokens.iter().filter_map(label).collect();
        let groups: Vec<_> = tokens.split(|token| label(token).is_some()).map(numbers).collect();
        keep(None, true, &asides(&tokens));
        if labels.is_empty() {
            keep(section.map(|part| (part, Tie::Under)), false, &groups[0]);
            has_bare = section.is_none() && (has_bare || !groups[0].is_empty());
        } else if groups.iter().all(Vec::is_empty) {
            // After a number of its own, a label is a footer such as `Part 1 done`, unless it has a colon.
            let is_footer = has_bare && !line.trim_end().ends_with(':');
            let is_timed = tokens.iter().any(|token| matches!(token, Token::Duration(_)));
            let is_heading = labels.len() == 1 && !is_timed && !is_footer;
            section = is_heading.then_some(labels[0]);
        } else {
            let filled = |groups: &[Vec<u64>]| groups.iter().all(|group| !group.is_empty());
            let after = &groups[1..];
            let before = &groups[..labels.len()];
            // The numbers come after their labels, except as in `1656 (part 1) 195 (part 2)`.
            let groups = if !filled(after) && filled(before) { before } else { after };
            let tie = if is_plain_answer(&line) { Tie::Plain } else { Tie::Beside };
            for (&part, group) in labels.iter().zip(groups) {
                keep(Some((part, tie)), false, group);
            }
            section = None;
        }
    }
    Ok(shapes)
}

/// The words of a line, but for what changes with its numbers: units, plurals and ordinals. So
/// `1 flash` and `2 flashes` have the same wording.
fn wording(line: &str) -> String {
    let is_steady = |word: &&str| {
        word.starts_with(char::is_alphabetic)
            && !UNITS.contains(word)
            && !["st", "nd", "rd", "th"].contains(word)
    };
    let steady = words(line).into_iter().map(|(_, word)| word).filter(is_steady);
    steady.map(|word| word.trim_end_matches(['e', 's'])).collect()
}

/// By how much one number rises from line to line, if there are three and it is always the same.
fn stride(lines: &[Group], column: usize) -> Option<u64> {
    let rise =
        |two: &[Group]| two[1].numbers.get(column)?.checked_sub(*two[0].numbers.get(column)?);
    let mut rises = lines.windows(2).map(rise);
    let first = rises.next()??;
    (first > 0 && lines.len() > 2 && rises.all(|rise| rise == Some(first))).then_some(first)
}

fn asides(tokens: &[Token]) -> Vec<u64> {
    let aside = |token: &Token| match *token {
        Token::Aside(number) => Some(number),
        Token::Duration(number) => number,
        _ => None,
    };
    tokens.iter().filter_map(aside).collect()
}

/// The numbers among some tokens. Beside another, 100 is the count of steps or of cells: `100: 1656`.
fn numbers(tokens: &[Token]) -> Vec<u64> {
    let number =
        |token: &Token| if let Token::Number(number) = *token { Some(number) } else { None };
    let mut numbers: Vec<u64> = tokens.iter().filter_map(number).collect();
    if numbers.iter().any(|&number| number != 100) {
        numbers.retain(|&number| number != 100);
    }
    numbers
}
