//! Matches printed grids to steps, and finds the first that is wrong.
//!
//! Headings may count in several ways, so each is tried, and the one that fits longest is taken. A
//! grid without a heading is looked for among the right grids. If it is none of them, its step
//! follows from the steps before it, from a known mistake that gives it, or from a close likeness.

use anyhow::{Result, bail, ensure};
use dumbo::{Grid, Steps};

use super::mistakes::{self, Mistake};
use super::printed::Printed;

/// How many steps ahead a grid without a heading is looked for.
const LOOK_AHEAD: u64 = 1000;

/// How the steps of the grids were decided.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// A heading's number, plus this, is the step.
    Headings(i64),
    Content,
}

pub struct Comparison {
    pub method: Method,
    /// The steps of the grids that are right, up to the first that is not.
    pub right_steps: Vec<u64>,
    /// How many grids were not compared, since they show no certain step at its end.
    pub skipped: usize,
    pub wrong: Option<Wrong>,
}

pub struct Wrong {
    pub step: u64,
    pub theirs: Printed,
    pub right: Grid,
    /// The right grid one step earlier, unless the step is 0.
    pub before: Option<Grid>,
    /// Whether the right grid is so near to synchronizing that it would give part 2 away.
    pub is_spoiler: bool,
    pub mistakes: Vec<&'static Mistake>,
}

/// A level above 9 stands for a cell that has flashed and is not reset yet.
pub fn after_reset(level: u8) -> u8 {
    if level > 9 { 0 } else { level }
}

fn is_uniform(levels: &[u8]) -> bool {
    levels.iter().all(|&level| level == levels[0])
}

/// The right grids, kept as they are needed.
struct History {
    steps: Steps,
    grids: Vec<Grid>,
    last_step: u64,
}

impl History {
    fn new(start: &Grid) -> Self {
        let last_step = ((1 << 27) / start.levels().len() as u64).clamp(1, 100_000);
        Self { steps: start.steps(), grids: vec![start.clone()], last_step }
    }

    fn at(&mut self, step: u64) -> Option<&Grid> {
        while (self.grids.len() as u64..=self.last_step).contains(&step) {
            self.steps.next();
            self.grids.push(self.steps.grid());
        }
        self.grids.get(usize::try_from(step).ok()?)
    }

    fn shows(&mut self, step: u64, levels: &[u8]) -> bool {
        self.at(step).is_some_and(|grid| grid.levels() == levels)
    }
}

/// The trace as one method reads it, up to the first grid that fits no step.
struct Reading {
    method: Method,
    steps: Vec<u64>,
    skipped: usize,
    /// That grid's index, and the step that its heading names.
    stop: Option<(usize, Option<u64>)>,
}

struct Matcher<'a> {
    start: &'a Grid,
    printed: &'a [Printed],
    /// The levels of each printed grid after the reset.
    levels: Vec<Vec<u8>>,
    history: History,
}

pub fn compare(start: &Grid, printed: &[Printed]) -> Result<Comparison> {
    let reset = |grid: &Printed| grid.levels.iter().copied().map(after_reset).collect();
    let levels = printed.iter().map(reset).collect();
    let mut matcher = Matcher { start, printed, levels, history: History::new(start) };
    let mut readings = Vec::new();
    // A step that is named here and there is more likely part of a log than a heading.
    let headed = printed.iter().filter(|grid| grid.heading.is_some()).count();
    let by_headings = [0, 1, -1].map(|offset| matcher.read(Method::Headings(offset)));
    let headings_fit = headed > 1 && by_headings.iter().any(|reading| reading.stop.is_none());
    if 2 * headed >= printed.len() {
        readings.extend(by_headings);
    }
    if let Some(at) = readings.iter().position(|reading| reading.stop.is_none()) {
        return passed(readings.swap_remove(at));
    }
    let by_content = matcher.read(Method::Content);
    let all_right = by_content.stop.is_none();
    if readings.is_empty() && all_right {
        return passed(by_content);
    } else if readings.is_empty() {
        ensure!(
            !headings_fit,
            "the grids under headings are right, but most have no heading and some of those fit no step; print one grid a step"
        );
        readings.push(by_content);
    } else if all_right && by_content.skipped == 0 {
        let in_order = |pair: &[u64]| pair[1] == pair[0] + 1 || pair[1] <= 1 && pair[0] > 1;
        let stop = readings.iter().filter_map(|reading| reading.stop).max().unwrap_or_default();
        ensure!(
            by_content.steps.len() > 1 && by_content.steps.windows(2).all(in_order),
            "line {}: this is a right grid, but not for the step that heads it; either the heading \
             is wrong, or the program loses or repeats a step",
            printed[stop.0].line
        );
        return passed(by_content);
    } else if readings.iter().all(|reading| reading.steps.len() + 1 < by_content.steps.len()) {
        readings.push(by_content);
    }
    matcher.blame(readings)
}

fn passed(reading: Reading) -> Result<Comparison> {
    let Reading { method, steps, skipped, .. } = reading;
    ensure!(
        steps.iter().any(|&step| step > 0),
        "no grid in it can be told to follow a step; print the grid after each step, under a \
         heading such as `Step 3`"
    );
    // A grid may be printed after its step, before the next one, and once more at the end.
    if let Some(stuck) =
        steps.chunk_by(u64::eq).find(|same| same.len() > 3 && method == Method::Content)
    {
        bail!(
            "the grid of step {} is printed {} times in a row; either the program does not advance, or the grids need headings such as `Step 3`",
            stuck[0],
            stuck.len()
        );
    }
    Ok(Comparison { method, right_steps: steps, skipped, wrong: None })
}

/// The step that follows these if the last gap is kept.
fn next_in_rhythm(steps: &[u64]) -> Option<u64> {
    let &[earlier, last] = steps.last_chunk()?;
    (last > earlier).then(|| last + (last - earlier))
}

impl Matcher<'_> {
    fn read(&mut self, method: Method) -> Reading {
        let mut reading = Reading { method, steps: Vec::new(), skipped: 0, stop: None };
        let mut index = 0;
        while let Some(grid) = self.printed.get(index) {
            let named = match (method, grid.heading) {
                (Method::Headings(offset), Some(step)) => Some(step.saturating_add_signed(offset)),
                _ => None,
            };
            let found = match named {
                Some(step) => self.history.shows(step, &self.levels[index]).then_some(step),
                None => self.look_up(index, &reading.steps),
            };
            let next = named.unwrap_or(reading.steps.last().map_or(1, |last| last + 1));
            // Under one heading there may be more than the grid: its tick, or a map of its flashes.
            let is_extra = match named {
                Some(step) => {
                    let mut unheaded = (index + 1..self.printed.len())
                        .take_while(|&at| self.printed[at].heading.is_none());
                    found.is_none() && unheaded.any(|at| self.history.shows(step, &self.levels[at]))
                }
                None => {
                    method != Method::Content
                        && self.printed[..index]
                            .iter()
                            .rev()
                            .take(3)
                            .any(|grid| grid.heading.is_some())
                }
            };
            if let Some(step) = found {
                reading.steps.push(step);
                index += 1;
            } else if is_extra {
                reading.skipped += 1;
                index += 1;
            } else if let Some(count) = self.skippable(index, named.is_some(), next) {
                reading.skipped += count;
                index += count;
            } else {
                reading.stop = Some((index, named));
                break;
            }
        }
        reading
    }

    /// The step that a grid shows: the expected one, a later one, or one in a fresh run.
    fn look_up(&mut self, index: usize, steps: &[u64]) -> Option<u64> {
        let (levels, last) = (&self.levels[index], steps.last().copied().unwrap_or(0));
        // A grid of one level recurs for ever, and wrong rules reach it too.
        let (ahead, afresh) = if is_uniform(levels) { (1, 0) } else { (LOOK_AHEAD, last) };
        let later = next_in_rhythm(steps).into_iter().chain(last..=last + ahead);
        later.chain(0..afresh.min(LOOK_AHEAD)).find(|&step| self.history.shows(step, levels))
    }

    /// How many grids to pass over from one that fits no step, when step `next` is due.
    fn skippable(&mut self, index: usize, named: bool, next: u64) -> Option<usize> {
        let (grid, rest) = self.printed[index..].split_first()?;
        let is_last_of_step = rest.first().is_none_or(|after| after.heading != grid.heading);
        if named && !is_last_of_step || !named && rest.is_empty() && is_uniform(&self.levels[index])
        {
            return Some(1);
        }
        // Grids from the middle of a step, if its right end follows.
        let unreset = (index..self.printed.len() - 1)
            .take_while(|&at| self.printed[at].levels != self.levels[at]);
        let end =
            unreset.map(|at| at + 1).find(|&at| self.history.shows(next, &self.levels[at]))?;
        Some(end - index)
    }

    /// Decides which step the first wrong grid is meant to show.
    fn blame(&mut self, readings: Vec<Reading>) -> Result<Comparison> {
        let furthest = readings.iter().filter_map(|reading| reading.stop).max();
        let (index, _) = furthest.unwrap_or_default();
        let (line, last_step) = (self.printed[index].line, self.history.last_step);
        let mut best = None;
        for reading in &readings {
            let Some((_, named)) = reading.stop.filter(|stop| stop.0 == index) else { continue };
            let (steps, last) = (&reading.steps[..], reading.steps.last().copied());
            let due = match steps {
                [] => None,
                [.., a, b, c] if named.is_none() && a + c == 2 * b => next_in_rhythm(steps),
                _ => named,
            };
            let guesses = [1, 10, 100].map(|gap| last.unwrap_or(0) + gap);
            let candidates: Vec<u64> = match named {
                Some(step) => vec![step],
                None => (next_in_rhythm(steps).into_iter().chain(guesses))
                    .chain(last.is_none().then_some(0))
                    .collect(),
            };
            // A step that was shown right is not blamed for another grid under its heading.
            for step in candidates.into_iter().filter(|step| !steps.contains(step)) {
                let Some(wrong) = self.wrong(index, step) else {
                    ensure!(named.is_none(), "line {line}: only {last_step} steps can be compared");
                    continue;
                };
                let same = wrong.right.levels().iter().zip(&self.levels[index]);
                let same = same.filter(|(right, theirs)| right == theirs).count();
                let alike = same * 5 >= self.levels[index].len() * 2;
                let evidence = (!wrong.mistakes.is_empty(), due == Some(step), alike, same);
                let enough = evidence.0 || evidence.1 || evidence.2;
                if enough && best.as_ref().is_none_or(|(best, _, _)| evidence > *best) {
                    best = Some((evidence, reading, wrong));
                }
            }
        }
        let Some((_, reading, wrong)) = best else {
            bail!(
                "line {line}: cannot tell which step this grid is meant to show; use the same input \
                 for both, and print the starting grid and then one grid a step, under headings \
                 such as `Step 3`"
            );
        };
        ensure!(
            wrong.before.as_ref().is_none_or(|grid| grid.tick().levels() != wrong.theirs.levels),
            "line {line}: this grid shows the tick but no flashes; print it when the step is over"
        );
        let Reading { method, skipped, .. } = *reading;
        Ok(Comparison { method, right_steps: reading.steps.clone(), skipped, wrong: Some(wrong) })
    }

    /// The case against a grid, if it is meant to show this step.
    fn wrong(&mut self, index: usize, step: u64) -> Option<Wrong> {
        let right = self.history.at(step)?.clone();
        let before = step.checked_sub(1).and_then(|step| self.history.at(step)).cloned();
        let soon = self.history.at((step + step / 16).min(self.history.last_step))?;
        let is_spoiler = step > 0 && is_uniform(soon.levels());
        let is_theirs = |levels: &[u8]| {
            levels.iter().map(|&level| after_reset(level)).eq(self.levels[index].iter().copied())
        };
        let mistakes = mistakes::giving_grid(self.start, step, is_theirs);
        Some(Wrong {
            step,
            theirs: self.printed[index].clone(),
            right,
            before,
            is_spoiler,
            mistakes,
        })
    }
}
