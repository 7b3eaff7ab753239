//! Judges a program by what it prints.
//!
//! A program is blamed only once it is seen to answer for the grid that it is given. Until then, a
//! crash or a wrong number may just mean that it looks for its input somewhere else.

use std::fmt;

use anyhow::{Error, Result, anyhow, bail, ensure};
use dumbo::Grid;

use super::answers::{Answer, Judged, Truth, judge};
use super::report::Report;
use super::scrape::Scraped;
use super::trials;
use crate::progress;

/// The most bytes that a run may print, on each of its two streams.
pub const MAX_OUTPUT: usize = 8 << 20;

const OWN_FILE: &str = "\nIf it opens an input file of its own, name that file: `dumbo check FILE -- \
                        PROGRAM`.\nIf it takes a file name, put {} where the name goes.";

/// One run of a program.
pub struct Ran {
    pub stdout: String,
    pub stderr: String,
    pub failure: Option<Failure>,
}

pub enum Failure {
    /// It ended with this status.
    Crash(String),
    /// It ran for this many seconds.
    Timeout(u64),
    Flood,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crash(status) => write!(f, "crashed ({status})"),
            Self::Timeout(seconds) => {
                write!(f, "was stopped at the limit of {seconds} s (--timeout)")
            }
            Self::Flood => {
                write!(f, "was stopped at the limit of {} MiB of output", MAX_OUTPUT >> 20)
            }
        }
    }
}

/// The last lines of a stream under a title, safe to print. Nothing if the stream is empty.
pub fn excerpt(title: &str, text: &str) -> String {
    let safe = |c: char| if c.is_control() { ' ' } else { c };
    let quote =
        |line: &str| format!("\n  | {}", String::from_iter(line.chars().take(200).map(safe)));
    let mut lines: Vec<String> = text.trim_end().lines().rev().take(20).map(quote).collect();
    lines.reverse();
    if lines.is_empty() { String::new() } else { format!("\n{title} ends with:{}", lines.concat()) }
}

/// A run, and what it says of one grid.
struct Attempt {
    grid: Grid,
    ran: Ran,
    /// The answers that could be read.
    answers: Vec<Judged>,
    /// The first part whose answer could not be.
    unread: Option<u8>,
}

impl Attempt {
    fn new(grid: Grid, parts: &[(u8, Truth)], ran: Ran) -> Self {
        // A flood may be cut off in the middle of a number.
        let text = match ran.failure {
            Some(Failure::Flood) => ran.stdout.rsplit_once('\n').map_or("", |(lines, _)| lines),
            _ => &ran.stdout,
        };
        let (scraped, mut answers, mut unread) = (Scraped::new(text), Vec::new(), None);
        for &(part, truth) in parts {
            let alone = parts.len() == 1 || part == 1 && ran.failure.is_some();
            match scraped.answer(part, alone, truth.number()) {
                Some(given) => answers.push(judge(&grid, part, Answer::Number(given), truth)),
                None => unread = unread.or(Some(part)),
            }
        }
        // The right part 1 in the place of part 2: the number before it is something else.
        if let [(_, part1), _] = parts
            && let Some(part1) = part1.number().map(Answer::Number)
            && answers.iter().all(|answer| answer.verdict.is_fault())
            && answers.last().is_some_and(|answer| answer.given == part1)
        {
            (answers, unread) = (Vec::new(), Some(1));
        }
        Self { grid, ran, answers, unread }
    }

    fn given(&self) -> Vec<Answer> {
        self.answers.iter().map(|answer| answer.given).collect()
    }

    /// A flood alone is no fault: it may be the log of a right solution.
    fn is_fault(&self) -> bool {
        self.answers.iter().any(|answer| answer.verdict.is_fault())
            || self.unread.is_some()
                && matches!(self.ran.failure, Some(Failure::Crash(_) | Failure::Timeout(_)))
    }

    fn is_right(&self) -> bool {
        !self.is_fault() && self.unread.is_none() && self.ran.failure.is_none()
    }

    /// Whether the run shows nothing about the program's solution, good or bad.
    fn is_unclear(&self) -> bool {
        self.answers.is_empty() || !self.is_right() && !self.is_fault()
    }

    /// Why that is so. `advice` is for a crash.
    fn doubt(&self, advice: &str) -> Error {
        let stdout = excerpt("Its output", &self.ran.stdout);
        let stderr = excerpt("Its standard error", &self.ran.stderr);
        match (&self.ran.failure, self.unread) {
            (Some(failure), None) => {
                anyhow!("the program answered right, but then {failure}{stderr}")
            }
            (Some(failure @ Failure::Crash(_)), _) => {
                anyhow!("the program {failure} without an answer{stdout}{stderr}{advice}")
            }
            (Some(failure), Some(part)) => anyhow!(
                "the program {failure} without an answer to part {part}{stdout}{stderr}\n\
                 Under a wrong rule, part 2 may never end: print part 1 and flush it first."
            ),
            (None, part) => anyhow!(
                "cannot find the answer to part {part} in the program's output{stdout}{stderr}\n\
                 Print it once, as `Part {part}: N`. If the program solves one part, say which \
                 with --part.",
                part = part.unwrap_or(1)
            ),
        }
    }

    fn report(self, tried: Option<usize>) -> Report {
        let Self { grid, ran, answers, .. } = self;
        let (failure, stderr) = (ran.failure, ran.stderr);
        Report { grid: Some(grid), answers, failure, stderr, tried, ..Report::default() }
    }
}

/// Judges one run against the grid that the user named. Part 2 is judged only if it has a number.
pub fn on_file(
    grid: Grid,
    mut parts: Vec<(u8, Truth)>,
    run: impl Fn(&Grid) -> Result<Ran>,
) -> Result<Report> {
    const ENDLESS: &str =
        "no step is found at which this grid synchronizes, so part 2 cannot be judged";
    let endless = parts.pop_if(|(_, truth)| truth.number().is_none()).is_some();
    ensure!(!parts.is_empty(), ENDLESS);
    let ran = run(&grid)?;
    let mut attempt = Attempt::new(grid, &parts, ran);
    if endless && !attempt.answers.is_empty() {
        // A right solution may search for ever, or give up in any way.
        attempt.ran.failure = None;
    }
    if attempt.is_unclear() {
        return Err(attempt.doubt(""));
    }
    Ok(Report { note: endless.then_some(ENDLESS), ..attempt.report(None) })
}

/// Tries the program on grids of our own, and reports the simplest on which it fails.
pub fn on_trials(
    parts: &[u8],
    any_size: bool,
    run: impl Fn(&Grid) -> Result<Ran>,
) -> Result<Report> {
    let grids = trials::grids(any_size);
    let mut attempts: Vec<Attempt> = Vec::new();
    let varies = |all: &[Attempt]| all.iter().any(|attempt| attempt.given() != all[0].given());
    for grid in &grids {
        progress::show(|| format!("grid {} of {}", attempts.len() + 1, grids.len()));
        let truth = |part| match part {
            1 => Truth::part1(grid),
            _ => Truth::part2(&grid.search().part2()),
        };
        let parts: Vec<_> = parts.iter().map(|&part| (part, truth(part))).collect();
        attempts.push(Attempt::new(grid.clone(), &parts, run(grid)?));
        let (first, is_constant) = (&attempts[0], attempts.len() == 4 && !varies(&attempts));
        // A crash may depend on the grid, and is quick to try again.
        let crashed =
            first.answers.is_empty() && matches!(first.ran.failure, Some(Failure::Crash(_)));
        if first.is_unclear() && (is_constant || !crashed) {
            return Err(first.doubt(OWN_FILE));
        }
        if is_constant {
            bail!(
                "the program prints the same for every grid, so it may not be reading them{OWN_FILE}"
            );
        }
        // The grids after the first come simplest first.
        if varies(&attempts) && attempts[1..].iter().any(Attempt::is_fault) {
            break;
        }
    }
    let (tried, handles_puzzle) = (Some(attempts.len()), attempts[0].is_right());
    attempts.retain(|attempt| !attempt.is_right());
    attempts.sort_by_key(|attempt| (!attempt.is_fault(), trials::complexity(&attempt.grid)));
    match attempts.into_iter().next() {
        None => Ok(Report { tried, ..Report::default() }),
        Some(attempt) if attempt.is_fault() => {
            let other_size = (attempt.grid.width(), attempt.grid.height()) != (10, 10);
            let note = (handles_puzzle && other_size).then_some(
                "the program is right on a 10x10 grid, so look for swapped rows and columns, or for \
                 a size of 10 or 100 written into it",
            );
            Ok(Report { note, ..attempt.report(tried) })
        }
        Some(attempt) => {
            bail!("{}\nThe grid was:\n{}", attempt.doubt(""), attempt.grid)
        }
    }
}
