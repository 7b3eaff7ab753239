//! A report as one account: what fails, then its cause, then the answers.

use super::layout::{Block, Names, no_mistake};
use super::voice::{Hints, Voice};
use crate::check::answers::{Answer, Truth, Verdict};
use crate::check::comparison::Comparison;
use crate::check::experiments::Counterexample;
use crate::check::judged::Judged;
use crate::check::part::Part;
use crate::check::remark::Remark;
use crate::check::report::{Basis, Report};
use crate::check::symptoms::Kind;
use crate::region::Size;
use crate::words::counted;

impl Voice<'_> {
    pub fn report(&self, report: &Report) -> String {
        Vec::from_iter(self.sections(report).iter().map(|blocks| self.text(blocks))).join("\n")
    }

    /// What is worth telling beside the report.
    pub fn notes(&self, report: &Report) -> impl Iterator<Item = String> + use<> {
        let notes = self.asides(report).into_iter().map(|note| self.message(&[note]));
        Vec::from_iter(notes).into_iter()
    }

    /// The report, before it is laid out.
    pub fn sections<'a>(&self, report: &'a Report) -> Vec<Vec<Block<'a>>> {
        let mut sections = match (&report.misfit, &report.counterexample) {
            (Some(misfit), _) => self.of_misfit(report, misfit),
            (None, Some(failure)) => self.of_counterexample(report, failure),
            (None, None) => self.of_results(report),
        };
        let findings = report.remarks.iter().filter(|remark| remark.is_finding());
        sections.extend(findings.map(|remark| self.finding(remark)));
        sections.push(self.next_steps(report));
        sections.retain(|section| !section.is_empty());
        sections
    }

    fn of_counterexample<'a>(
        &self,
        report: &'a Report,
        failure: &'a Counterexample,
    ) -> Vec<Vec<Block<'a>>> {
        let mut names = Names::default();
        let mut sections = self.smallest(failure);
        sections.push(
            names.of("Your grids match", &failure.causes).into_iter().map(Block::Cause).collect(),
        );
        sections.extend(symptoms(report));
        sections.push(vec![self.as_a_test(failure)]);
        let mut results = self.answers(report, &mut names);
        let grid = if report.basis == Basis::Ran { "your grid" } else { "a full grid" };
        let lead = match report.trace.as_ref().and_then(|trace| trace.wrong.as_ref()) {
            Some(wrong) => {
                Some(format!("On {grid}, the first wrong grid is that of step {}.", wrong.step))
            }
            None => results.first().map(|_| format!("On {grid}:")),
        };
        results.splice(..0, lead.map(Block::Line));
        sections.push(results);
        sections
    }

    fn of_results<'a>(&self, report: &'a Report) -> Vec<Vec<Block<'a>>> {
        let mut sections = match (report.basis, &report.grid) {
            (Basis::Tried { grids }, None) => {
                vec![vec![Block::Line(format!("The program is right on all {grids} grids."))]]
            }
            (Basis::Called { grids, has_counted }, None) => {
                let count = if has_counted { ", and so is its count" } else { "" };
                vec![vec![Block::Line(format!(
                    "The step is right on {}{count}.",
                    counted(grids, "grid", "grids")
                ))]]
            }
            (Basis::Tried { grids }, Some(_)) if is_about_counting(report) => {
                let grids = counted(grids, "grid", "grids");
                vec![vec![Block::Line(format!(
                    "The program was tried on {grids}. On one of them:"
                ))]]
            }
            (Basis::Tried { .. } | Basis::Called { .. }, Some(grid)) => {
                let size = Size::of(grid);
                let lead =
                    format!("The simplest grid on which the program was seen to fail ({size}):");
                vec![vec![Block::Line(lead)], vec![Block::Grid(grid)]]
            }
            (Basis::Given | Basis::Ran, _) => Vec::new(),
        };
        let mut names = Names::default();
        sections.push(self.answers(report, &mut names));
        sections.extend(report.trace.iter().flat_map(|trace| self.trace(trace, &mut names)));
        sections.extend(symptoms(report));
        sections
    }

    /// The verdict on each answer, and how the run ended.
    fn answers(&self, report: &Report, names: &mut Names) -> Vec<Block<'static>> {
        let answers = report.answers.iter().map(|answer| {
            let lead =
                if answer.is_sure() { "On every grid tried, it matches" } else { "It may be" };
            let mut causes = names.of(lead, &answer.causes);
            causes.retain(|cause| cause.advice.is_some() || report.counterexample.is_none());
            Block::Answer {
                verdict: answer.verdict,
                sentence: self.verdict(answer),
                causes,
                loss: (answer.is_unexplained() && is_at_a_loss(report))
                    .then(|| no_mistake("It", answer.within_reach)),
            }
        });
        let failure = report.failure().map(|it| format!("The program {}.", self.failure(it)));
        answers.chain(failure.map(Block::Line)).collect()
    }

    /// The notes, before they are laid out.
    pub fn asides(&self, report: &Report) -> Vec<Block<'static>> {
        let failed = report.output.iter().filter(|output| output.failure.is_some());
        let errors =
            failed.filter_map(|it| Block::quote("the program's standard error", &it.stderr));
        let remarks = report.remarks.iter().filter(|remark| !remark.is_finding());
        errors.chain(remarks.map(|remark| Block::Line(self.remark(remark)))).collect()
    }

    /// The sentence on one answer, without its causes.
    fn verdict(&self, answer: &Judged) -> String {
        let Judged { part, given, truth, verdict, .. } = *answer;
        let words = match verdict {
            Verdict::Right => "right",
            Verdict::TooHigh => "too high",
            Verdict::TooLow => "too low",
            Verdict::Wrong => "wrong",
            Verdict::Undecided => "undecided",
        };
        let more = match (verdict, truth) {
            (Verdict::Right, _) => String::new(),
            (_, Truth::Beyond(steps)) => {
                format!(" The grid does not synchronize within {steps} steps.")
            }
            (_, Truth::Known(Answer::Never)) => " This grid never synchronizes.".into(),
            (_, Truth::Known(right)) if self.reveal => format!(" The answer is {right}."),
            _ => String::new(),
        };
        format!("Part {part}: {given} is {words}.{more}")
    }

    /// How to find a cause, or to confirm one.
    fn next_steps(&self, report: &Report) -> Vec<Block<'static>> {
        let is_guess = report.answers.iter().any(|it| !it.causes.is_empty() && !it.is_sure());
        let is_lost = report.answers.iter().any(Judged::is_unexplained) && is_at_a_loss(report);
        let is_traced =
            report.has_wrong_grid() || report.trace.as_ref().is_some_and(Comparison::is_fault);
        let is_other_grid = report.remarks.iter().any(|it| matches!(it, Remark::OtherGrid(_)));
        // A program for part 2 often prints its total too.
        if report.basis != Basis::Given
            && report.causes().iter().any(|it| it.name() == "runs-to-sync")
        {
            let part = self.hints.part;
            return vec![Block::Line(format!("If the program solves only part 2, give {part} 2."))];
        }
        if !is_guess && !is_lost || is_traced || is_other_grid {
            return Vec::new();
        }
        let Hints { trace, program, .. } = self.hints;
        let aim = if is_guess {
            "One number can match by chance. To confirm it"
        } else {
            "To find the cause"
        };
        if let Basis::Tried { .. } = report.basis {
            // Right steps have no grid that fails.
            let is_tally = report.symptoms.iter().any(|it| it.kind == Kind::Tally);
            if is_tally || report.remarks.iter().any(|it| matches!(it, Remark::RightSteps { .. })) {
                return Vec::new();
            }
            return vec![Block::Paragraph(format!(
                "{aim}, print your grid after each step, with spaces between the levels, and check \
                 the program again. That gives the smallest grid that fails."
            ))];
        }
        let tried = Block::Line(format!("{aim}, have your program tried on other grids:"));
        let mut blocks = vec![tried, Block::Hint(program)];
        if report.trace.is_none() {
            let compared = Block::Line("Or print your grid after each step, and compare:".into());
            blocks.extend([compared, Block::Hint(trace)]);
        }
        blocks
    }
}

fn symptoms(report: &Report) -> impl Iterator<Item = Vec<Block<'_>>> {
    // Beside a mistake or a pattern, which has its own advice, a symptom only says what is seen.
    let has_advice = !report.causes().is_empty() || report.remarks.iter().any(Remark::is_finding);
    report
        .symptoms
        .iter()
        .map(move |symptom| vec![Block::Symptom(symptom.sentences(!has_advice), symptom)])
}

/// Whether nothing in the report says what is wrong.
fn is_at_a_loss(report: &Report) -> bool {
    !report.blames_the_steps()
        && report.symptoms.is_empty()
        && !report.remarks.iter().any(Remark::is_finding)
}

/// Whether each wrong answer comes of right steps, so that no grid shows the fault better than another.
fn is_about_counting(report: &Report) -> bool {
    let is_counted = |answer: &Judged| {
        let is_pattern = |remark: &Remark| match remark {
            Remark::Offset { part, .. } | Remark::Factor { part, .. } => *part == answer.part,
            _ => false,
        };
        !answer.causes.is_empty()
            || answer.part == Part::One && report.symptoms.iter().any(|it| it.kind == Kind::Tally)
            || report.remarks.iter().any(is_pattern)
    };
    let mut wrong = report.wrong_answers().peekable();
    !report.blames_the_steps() && wrong.peek().is_some() && wrong.all(is_counted)
}
