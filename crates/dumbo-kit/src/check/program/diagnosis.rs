//! Looks for the cause of a program's fault in all of its runs.

use dumbo::Grid;

use super::attempt::Attempt;
use crate::check::causes::{self, Claim};
use crate::check::comparison::Comparison;
use crate::check::experiments::{Counterexample, Findings};
use crate::check::judged::Judged;
use crate::check::part::Part;
use crate::check::remark::Remark;
use crate::check::report::{Basis, Report};
use crate::check::symptoms::{Kind, Symptom};
use crate::check::trace::TraceError;
use crate::progress::{Cancelled, Watch};
use crate::region::Size;

/// There are hundreds of unnamed rules, so one must give so many answers, and two wrong ones.
const FEWEST_ANSWERS: usize = 3;

/// The answers of the run that is `shown`, with the mistakes that give them in all runs.
pub fn of_answers(
    runs: &[Attempt],
    shown: &Attempt,
    basis: Basis,
    watch: &mut Watch<'_>,
) -> Result<Report, Cancelled> {
    let mut answers = shown.answers();
    for answer in answers.iter_mut().filter(|answer| answer.verdict.is_fault()) {
        answer.explain(&claims(runs, answer.part), false, watch)?;
    }
    // One program has one rule. If part 1 shows that this is wrong, part 2 can only confirm it.
    if let [one, two] = &mut answers[..]
        && one.verdict.is_fault()
        && (one.blames_the_steps() || one.causes.is_empty())
    {
        let is_sure = two.is_sure();
        two.causes.retain(|cause| one.causes.contains(cause) || is_sure && one.causes.is_empty());
    }
    Ok(Report {
        grid: Some(shown.grid.clone()),
        answers,
        output: Some(shown.output.clone()),
        ..Report::new(basis)
    })
}

/// The whole report on that run.
pub fn report(
    runs: &[Attempt],
    shown: &Attempt,
    basis: Basis,
    findings: Option<&Findings>,
    watch: &mut Watch<'_>,
) -> Result<Report, Cancelled> {
    let mut report = of_answers(runs, shown, basis, watch)?;
    if shown.is_right() {
        return Ok(report);
    }
    let are_grids_right = findings.is_some_and(|it| it.are_steps_right);
    // If only right steps can give its answers, wrong grids are a matter of how it prints them.
    let may_blame_grids = !needs_right_steps(&report);
    match findings.filter(|it| it.counterexample.is_some() && may_blame_grids) {
        Some(findings) => add_findings(&mut report, &shown.grid, findings),
        None => {
            // On a nearly uniform grid, even a right one that is printed by columns looks like a wrong one.
            let mut is_confirmed =
                || as_pasted(&runs[0], watch).map(|it| it.is_some_and(|it| it.wrong.is_some()));
            let may_blame_grids = may_blame_grids && findings.is_none() && is_confirmed()?;
            add_trace(&mut report, shown, may_blame_grids, watch)?;
        }
    }
    report.weigh(are_grids_right, is_only_the_count_wrong(runs));
    if report.symptoms.is_empty() && !report.has_wrong_grid() {
        report.symptoms.extend(symptom_of_answers(runs, &report, watch)?);
    }
    let is_other_size = Size::of(&shown.grid) != Size::of(&runs[0].grid);
    report.remarks.extend((is_other_size && runs[0].is_right()).then_some(Remark::BySize));
    if !report.blames_the_steps() {
        let first_wrong = report.wrong_answers().next();
        let pattern =
            first_wrong.filter(|it| it.causes.is_empty()).and_then(|it| pattern(runs, it.part));
        let told = step_cap(runs).or(pattern);
        let is_untold = report.causes().is_empty() && told.is_none();
        // The symptom `tally` already says that the steps are right.
        if report.symptoms.is_empty() {
            report.remarks.extend(findings.and_then(|it| right_steps(it, is_untold)));
        }
        report.remarks.extend(told);
    }
    report.remarks.extend(stop(shown, findings));
    Ok(report)
}

/// That the steps are right, unless the program stops in one.
pub fn right_steps(findings: &Findings, with_advice: bool) -> Option<Remark> {
    let is_stopped = matches!(findings.stop, Some(Remark::Stopped { .. }));
    (findings.are_steps_right && !is_stopped).then_some(Remark::RightSteps { with_advice })
}

/// Where the run crashes or hangs.
pub fn stop(shown: &Attempt, findings: Option<&Findings>) -> Option<Remark> {
    findings?.stop.clone().filter(|_| shown.output.failure.is_some())
}

/// Whether mistakes in counting give all of its wrong answers, on several grids.
fn needs_right_steps(report: &Report) -> bool {
    let mut wrong = report.wrong_answers().peekable();
    let is_counting = |it: &Judged| it.is_sure() && !it.causes.is_empty() && !it.blames_the_steps();
    wrong.peek().is_some() && wrong.all(is_counting)
}

/// Whether part 2 is right on every grid, and part 1 wrong on most. A rare wrong step may heal.
fn is_only_the_count_wrong(runs: &[Attempt]) -> bool {
    let is_right =
        |run: &Attempt, part: Part| run.given[part].is_some() && run.given[part] == run.right(part);
    let miscounted = runs.iter().filter(|run| !is_right(run, Part::One)).count();
    runs.iter().all(|run| is_right(run, Part::Two)) && 2 * miscounted > runs.len()
}

pub fn add_findings(report: &mut Report, shown: &Grid, findings: &Findings) {
    let causes = findings.counterexample.iter().flat_map(|it| it.causes.clone()).collect();
    report.trace = findings.origin.clone().filter(|it| it.grid == *shown).map(|it| Comparison {
        right_steps: it.right_steps,
        wrong: Some(it.wrong),
        causes,
        ..Comparison::default()
    });
    // If their own grid could not be shrunk at all, it may show when that synchronizes.
    let spoils = |it: &Counterexample| {
        report.basis == Basis::Ran && it.grid == *shown && it.wrong.is_spoiler
    };
    report.counterexample = findings.counterexample.clone().filter(|it| !spoils(it));
    report.symptoms.extend(findings.symptom);
}

/// Reads the output as a pasted trace, for wrong counts, and for wrong grids if it `may_blame_grids`.
fn add_trace(
    report: &mut Report,
    shown: &Attempt,
    may_blame_grids: bool,
    watch: &mut Watch<'_>,
) -> Result<(), Cancelled> {
    let is_told = |it: &Comparison| match &it.wrong {
        // Many a program prints the grid of zeros at which it stops.
        Some(wrong) => may_blame_grids && wrong.theirs.iter().any(|&level| level != 0),
        None => it.miscount.is_some() && shown.is_fault(),
    };
    let Some(mut trace) = as_pasted(shown, watch)?.filter(is_told) else { return Ok(()) };
    if let Some(wrong) = &mut trace.wrong {
        wrong.is_spoiler &= report.basis == Basis::Ran;
    }
    // These are seen at once. Any other would be inferred, and no run has confirmed it.
    let is_plain = |it: &&Symptom| matches!(it.kind, Kind::Tally | Kind::Size { .. });
    let of_rule = || Symptom::of_rules(trace.causes.first()?.wrong_rules()?, Size::of(&shown.grid));
    report.symptoms.extend(trace.symptoms.iter().find(is_plain).copied().or_else(of_rule));
    report.trace = Some(trace);
    Ok(())
}

fn as_pasted(run: &Attempt, watch: &mut Watch<'_>) -> Result<Option<Comparison>, Cancelled> {
    match Comparison::find(&run.grid, run.output.whole_lines().as_bytes(), watch) {
        Err(TraceError::Cancelled(cancelled)) => Err(cancelled),
        found => Ok(found.ok()),
    }
}

/// The symptom of a rule, named or not, that gives the program's answers on several grids.
fn symptom_of_answers(
    runs: &[Attempt],
    report: &Report,
    watch: &mut Watch<'_>,
) -> Result<Option<Symptom>, Cancelled> {
    let sure = report.answers.iter().filter(|answer| answer.is_sure());
    let mut rules = sure.flat_map(|answer| &answer.causes).find_map(|cause| cause.wrong_rules());
    let first_wrong = report.wrong_answers().next();
    if let Some(&Judged { part, .. }) =
        first_wrong.filter(|it| rules.is_none() && it.causes.is_empty())
    {
        let claims = claims(runs, part);
        if claims.len() >= FEWEST_ANSWERS && claims.iter().filter(|it| it.is_wrong()).count() >= 2 {
            rules =
                causes::unnamed(|rules| claims.iter().all(|it| it.follows(part, rules)), watch)?;
        }
    }
    Ok(rules
        .zip(report.grid.as_ref())
        .and_then(|(rules, grid)| Symptom::of_rules(rules, Size::of(grid))))
}

/// What each run says of a part. One that was stopped after part 1 says that part 2 has no end.
fn claims(runs: &[Attempt], part: Part) -> Vec<Claim<'_>> {
    let speaking = runs.iter().filter(|run| {
        run.given[part].is_some()
            || part == Part::Two && run.is_endless() && run.given[Part::One].is_some()
    });
    speaking
        .filter_map(|run| {
            Some(Claim { grid: &run.grid, truth: run.truths[part]?, given: run.given[part] })
        })
        .collect()
}

/// Whether part 2 is found on just the grids that synchronize soonest, and the others end without it,
/// as under `for step in range(500)`.
pub fn step_cap(runs: &[Attempt]) -> Option<Remark> {
    let (found, lost): (Vec<_>, Vec<_>) =
        runs.iter().partition(|run| run.given[Part::Two] == run.right(Part::Two));
    let found_by = found.iter().filter_map(|run| run.right(Part::Two)).max()?;
    let lost_at = lost.iter().filter_map(|run| run.right(Part::Two)).min()?;
    let is_cap = found.len() > 1
        && found_by < lost_at
        && runs[0].parts.contains(&Part::Two)
        && lost.iter().all(|run| !run.is_endless() && run.given[Part::Two] < run.right(Part::Two));
    is_cap.then_some(Remark::StepCap { found_by, lost_at })
}

/// How the wrong answers to a part stand to the right ones, if that is the same on every grid:
/// always 0, always 100 too high, or always twice as much.
fn pattern(runs: &[Attempt], part: Part) -> Option<Remark> {
    let claims = claims(runs, part);
    let pairs = claims.iter().filter_map(|claim| claim.given.zip(claim.truth.number()));
    let pairs = Vec::from_iter(pairs.map(|(given, right)| (i128::from(given), i128::from(right))));
    let &(given, right) = pairs.first().filter(|_| pairs.len() >= FEWEST_ANSWERS)?;
    let by = given - right;
    let times = given.checked_div(right)?;
    let always =
        |expected: &dyn Fn(i128) -> i128| pairs.iter().all(|pair| pair.0 == expected(pair.1));
    if always(&|_| given) {
        Some(Remark::Constant { part })
    } else if always(&|right| right + by) {
        Some(Remark::Offset { part, by })
    } else {
        always(&|right| right * times).then_some(Remark::Factor { part, times })
    }
}
