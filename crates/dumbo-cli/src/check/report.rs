//! What `check` found, as text or as JSON. Neither holds a right answer unless it is asked for.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use dumbo::Grid;
use serde_json::{Value, json};

use super::answers::{Answer, Judged, Truth, Verdict};
use super::matching::{Comparison, Method, Wrong};
use super::mistakes::Mistake;
use super::program::{Failure, excerpt};
use super::simulation;
use crate::json::{self, integer};
use crate::output::Status;
use crate::words::counted;

pub const DIFFERENCE: Style = AnsiColor::BrightRed.on_default().bold();

const LINE_WIDTH: usize = 80;

#[derive(Default)]
pub struct Report {
    /// The grid that was judged. There is none if a program passed on all of ours.
    pub grid: Option<Grid>,
    pub answers: Vec<Judged>,
    pub trace: Option<Comparison>,
    /// On how many grids of our own a program was tried.
    pub tried: Option<usize>,
    pub failure: Option<Failure>,
    pub stderr: String,
    pub note: Option<&'static str>,
}

impl Report {
    fn wrong(&self) -> Option<&Wrong> {
        self.trace.as_ref()?.wrong.as_ref()
    }

    pub fn status(&self) -> Status {
        let mut verdicts = self.answers.iter().map(|answer| answer.verdict);
        if self.wrong().is_some()
            || self.failure.is_some()
            || verdicts.clone().any(Verdict::is_fault)
        {
            Status::Fault
        } else if verdicts.any(|verdict| verdict == Verdict::Undecided) {
            Status::Undecided
        } else {
            Status::Answered
        }
    }

    pub fn json(&self, reveal: bool) -> Value {
        let of_answers = self.answers.iter().flat_map(|answer| &answer.mistakes);
        let mut names = Vec::new();
        for mistake in of_answers.chain(self.wrong().iter().flat_map(|wrong| &wrong.mistakes)) {
            if !names.contains(&mistake.name) {
                names.push(mistake.name);
            }
        }
        let value = |answer: Answer| answer.number().map_or_else(|| "never".into(), integer);
        let part = |part| {
            let answer = self.answers.iter().find(|answer| answer.part == part)?;
            Some(json!({
                "given": value(answer.given),
                "verdict": words(answer.verdict).replace(' ', "-"),
                "answer": answer.truth.answer().filter(|_| reveal).map(value),
            }))
        };
        json!({
            "correct": (self.status() != Status::Undecided).then(|| self.status() == Status::Answered),
            "mistakes": names,
            "first_wrong_step": self.wrong().map(|wrong| wrong.step),
            "grid": self.grid.as_ref().map(|grid| json::rows(grid.rows())),
            "part1": part(1),
            "part2": part(2),
            "compared_steps": self.trace.as_ref().map(compared),
            "failure": self.failure.as_ref().map(|failure| match failure {
                Failure::Crash(_) => "crash",
                Failure::Timeout(_) => "timeout",
                Failure::Flood => "flood",
            }),
        })
    }

    /// What the program said as it failed, for standard error.
    pub fn last_words(&self) -> Option<String> {
        let text = excerpt("the program's standard error", &self.stderr);
        (self.failure.is_some() && !text.is_empty()).then(|| text.trim_start().into())
    }

    pub fn write(&self, out: &mut impl Write, reveal: bool, style: Style) -> io::Result<()> {
        let Some(grid) = &self.grid else {
            return writeln!(out, "The program is right on all {} grids.", self.tried.unwrap_or(0));
        };
        if self.tried.is_some() {
            let (width, height) = (grid.width(), grid.height());
            writeln!(
                out,
                "The simplest grid on which the program was seen to fail ({width}x{height}):"
            )?;
            writeln!(out, "\n{grid}\n")?;
        }
        self.answers.iter().try_for_each(|answer| write_answer(out, answer, reveal))?;
        if let Some(failure) = &self.failure {
            writeln!(out, "The program {failure}.")?;
        }
        let unexplained = |answer: &Judged| answer.verdict.is_fault() && answer.mistakes.is_empty();
        if let Some(trace) = &self.trace {
            write!(out, "{}", if self.answers.is_empty() { "" } else { "\n" })?;
            write_trace(out, grid, trace, reveal, style)?;
        } else if self.answers.iter().any(unexplained) {
            writeln!(out, "\nTo find the cause, print your grid after each step, and compare:")?;
            writeln!(out, "  dumbo check FILE --trace OUTPUT")?;
            if self.tried.is_none() {
                writeln!(
                    out,
                    "Or have your program tried on other grids:\n  dumbo check -- PROGRAM"
                )?;
            }
        }
        Ok(())
    }
}

fn words(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Right => "right",
        Verdict::TooHigh => "too high",
        Verdict::TooLow => "too low",
        Verdict::Wrong => "wrong",
        Verdict::Undecided => "undecided",
    }
}

fn write_answer(out: &mut impl Write, answer: &Judged, reveal: bool) -> io::Result<()> {
    let Judged { part, given, truth, verdict, .. } = *answer;
    let more = match (verdict, truth) {
        (Verdict::Right, _) => String::new(),
        (_, Truth::Beyond(steps)) => {
            format!(" The grid does not synchronize within {steps} steps.")
        }
        (_, Truth::Known(Answer::Never)) => " This grid never synchronizes.".into(),
        (_, Truth::Known(right)) if reveal => format!(" The answer is {right}."),
        _ => String::new(),
    };
    writeln!(out, "Part {part}: {given} is {}.{more}", words(verdict))?;
    if verdict.is_fault() {
        write_mistakes(out, "  ", "It", &answer.mistakes, answer.within_reach)?;
    }
    Ok(())
}

fn write_mistakes(
    out: &mut impl Write,
    indent: &str,
    subject: &str,
    mistakes: &[&Mistake],
    within_reach: bool,
) -> io::Result<()> {
    if mistakes.is_empty() {
        let limit = if within_reach { "" } else { " (wrong rules are not simulated this far)" };
        writeln!(out, "{indent}{subject} matches no known mistake{limit}.")?;
    }
    mistakes.iter().try_for_each(|Mistake { name, advice, .. }| {
        paragraph(out, indent, &format!("{subject} matches {name}: {advice}"))
    })
}

fn write_trace(
    out: &mut impl Write,
    start: &Grid,
    trace: &Comparison,
    reveal: bool,
    style: Style,
) -> io::Result<()> {
    let method = match trace.method {
        Method::Headings(0) => "by their headings",
        Method::Headings(1..) => "by their headings, taking step 0 there as step 1",
        Method::Headings(_) => "by their headings, taking step 1 there as the starting grid",
        Method::Content => "by their order and their levels",
    };
    let skipped = match trace.skipped {
        0 => String::new(),
        count => format!(
            " Left out {} from mid-step or of no certain step.",
            counted(count, "grid", "grids")
        ),
    };
    let steps = list(&compared(trace));
    paragraph(
        out,
        "",
        &format!("Compared {steps}. Grids were matched to steps {method}.{skipped}"),
    )?;
    let Some(wrong) = &trace.wrong else { return writeln!(out, "Every grid compared is right.") };
    let (step, line) = (wrong.step, wrong.theirs.line);
    write!(out, "\nThe first wrong grid is that of step {step}, at line {line}. ")?;
    if wrong.is_spoiler && !reveal {
        writeln!(
            out,
            "The right one is not\nshown, since it would hint at part 2; --reveal shows it."
        )?;
    } else {
        writeln!(
            out,
            "{} (*):",
            counted(wrong.differing().count(), "cell differs", "cells differ")
        )?;
        writeln!(out, "\n{}", wrong.side_by_side(style))?;
        paragraph(out, "", &wrong.explanation())?;
    }
    if step > 1 && !trace.right_steps.contains(&(step - 1)) {
        writeln!(out, "The fault may be in an earlier step: print them all to find it.")?;
    }
    if step > 0 {
        writeln!(out)?;
        write_mistakes(out, "", "Your grid", &wrong.mistakes, step <= simulation::reach(start))?;
    }
    Ok(())
}

/// The steps that were compared, each once and in order.
fn compared(trace: &Comparison) -> Vec<u64> {
    let mut steps = trace.right_steps.clone();
    steps.extend(trace.wrong.as_ref().map(|wrong| wrong.step));
    steps.sort_unstable();
    steps.dedup();
    steps
}

/// Rising steps in few words: `steps 0 to 10, 20 to 100 (every 10), 195`.
fn list(steps: &[u64]) -> String {
    let (mut items, mut rest) = (Vec::new(), steps);
    while let [first, others @ ..] = rest {
        let gap = others.first().map_or(1, |second| second - first);
        let run = rest.windows(2).take_while(|pair| pair[1] - pair[0] == gap).count();
        let (item, used) = match (run, gap) {
            (0 | 1, _) => (first.to_string(), 1),
            (_, 1) => (format!("{first} to {}", rest[run]), run + 1),
            _ => (format!("{first} to {} (every {gap})", rest[run]), run + 1),
        };
        items.push(item);
        rest = &rest[used..];
    }
    format!("{} {}", if steps.len() == 1 { "step" } else { "steps" }, items.join(", "))
}

/// Writes text, broken into lines between words.
fn paragraph(out: &mut impl Write, indent: &str, text: &str) -> io::Result<()> {
    let mut line = indent.to_owned();
    for word in text.split(' ') {
        if line.len() + word.len() > LINE_WIDTH {
            writeln!(out, "{}", line.trim_end())?;
            line.truncate(indent.len());
        }
        line.extend([word, " "]);
    }
    writeln!(out, "{}", line.trim_end())
}
