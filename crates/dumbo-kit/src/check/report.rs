//! What a check found.

use dumbo::{Grid, Search};
use serde::Serialize;

use super::answers::{Answer, Verdict};
use super::causes::{Cause, Claim, Kernel};
use super::comparison::Comparison;
use super::experiments::Counterexample;
use super::form::Misfit;
use super::judged::Judged;
use super::output::{Failure, Output};
use super::part::Part;
use super::remark::Remark;
use super::symptoms::{Kind, Symptom};
use crate::progress::{Cancelled, Watch};
use crate::results::rows;

/// If a pasted trace is right up to this step, its steps are taken to be right.
const ENOUGH_RIGHT_STEPS: u64 = 10;

pub struct Report {
    pub basis: Basis,
    /// The user's grid, or the simplest of ours on which their program fails.
    pub grid: Option<Grid>,
    pub answers: Vec<Judged>,
    /// What their program printed for that grid.
    pub output: Option<Output>,
    pub trace: Option<Comparison>,
    pub counterexample: Option<Counterexample>,
    pub misfit: Option<Misfit>,
    pub symptoms: Vec<Symptom>,
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The user gave answers, printed grids or both.
    Given,
    /// Their program ran on their grid.
    Ran,
    /// It ran on so many of ours.
    Tried { grids: usize },
    /// Their function took steps from so many of ours, and may have counted the flashes.
    Called { grids: usize, has_counted: bool },
}

#[derive(Serialize)]
struct Fields<C> {
    correct: Option<bool>,
    mistakes: Vec<&'static str>,
    symptoms: Vec<&'static str>,
    kernel: Option<Kernel>,
    first_wrong_step: Option<u64>,
    grid: Option<Vec<String>>,
    part1: Option<PartFields>,
    part2: Option<PartFields>,
    compared_steps: Option<Vec<u64>>,
    failure: Option<&'static str>,
    counterexample: Option<C>,
}

#[derive(Serialize)]
struct PartFields {
    given: Answer,
    verdict: Verdict,
    answer: Option<Answer>,
}

impl Report {
    pub(super) fn new(basis: Basis) -> Self {
        Self {
            basis,
            grid: None,
            answers: Vec::new(),
            output: None,
            trace: None,
            counterexample: None,
            misfit: None,
            symptoms: Vec::new(),
            remarks: Vec::new(),
        }
    }

    /// Judges what a user gives for the grid of `search`: answers, compared grids, or both.
    pub fn of_results(
        search: &mut Search<'_>,
        (part1, part2): (Option<u64>, Option<Answer>),
        trace: Option<Comparison>,
        watch: &mut Watch<'_>,
    ) -> Result<Self, Cancelled> {
        let given = [(Part::One, part1.map(Answer::Number)), (Part::Two, part2)].into_iter();
        let answers =
            given.filter_map(|(part, given)| Some(Judged::find(part, given?, search, watch)));
        let answers: Vec<_> = answers.collect::<Result<_, _>>()?;
        let is_part_2_right = answers.iter().any(|answer| {
            answer.part == Part::Two
                && answer.verdict == Verdict::Right
                && answer.given != Answer::Never
        });
        let last_right = trace.as_ref().and_then(|trace| trace.right_steps.iter().max());
        let are_grids_right = last_right >= Some(&ENOUGH_RIGHT_STEPS);
        let symptoms = trace.as_ref().map_or(vec![], |trace| trace.symptoms.clone());
        let grid = Some(search.grid().clone());
        let mut report = Self { grid, answers, trace, symptoms, ..Self::new(Basis::Given) };
        report.weigh(are_grids_right, is_part_2_right);
        Ok(report)
    }

    /// Drops the causes of an answer that another finding rules out, and blames the count if the steps
    /// are right.
    ///
    /// Say that part 1 is what a rule without diagonals gives, but part 2 is right, and that rule would
    /// have changed it. Then the rule is no cause, and the flashes were miscounted.
    pub(super) fn weigh(&mut self, are_grids_right: bool, is_part_2_right: bool) {
        let Some(grid) = &self.grid else { return };
        let has_wrong_grid = self.has_wrong_grid();
        let of_grids = self.causes_of_grids().to_vec();
        let part2 = self.answers.iter().find(|answer| answer.part == Part::Two && is_part_2_right);
        let part2 = part2.map(|it| Claim { grid, truth: it.truth, given: it.given.number() });
        for answer in &mut self.answers {
            let is_sure = answer.is_sure();
            answer.causes.retain(|cause| match cause.wrong_rules() {
                // Grids tell two rules apart that give the same answers.
                Some(_) if has_wrong_grid && !of_grids.is_empty() => of_grids.contains(cause),
                _ if is_sure => true,
                _ if has_wrong_grid => false,
                Some(rules) => {
                    !are_grids_right && part2.iter().all(|it| it.follows(Part::Two, rules))
                }
                None => true,
            });
        }
        let is_miscounted = self
            .wrong_answers()
            .any(|answer| answer.part == Part::One && !answer.blames_the_steps());
        let are_steps_right = !has_wrong_grid && (are_grids_right || is_part_2_right);
        if is_miscounted && are_steps_right && self.symptoms.is_empty() {
            self.symptoms.push(Symptom::of(Kind::Tally));
        }
    }

    pub(super) fn wrong_answers(&self) -> impl Iterator<Item = &Judged> {
        self.answers.iter().filter(|answer| answer.verdict.is_fault())
    }

    pub(super) fn has_wrong_grid(&self) -> bool {
        self.counterexample.is_some() || self.trace.as_ref().is_some_and(|it| it.wrong.is_some())
    }

    /// Whether it says what is wrong with the steps.
    pub(super) fn blames_the_steps(&self) -> bool {
        self.has_wrong_grid()
            || self.answers.iter().any(Judged::blames_the_steps)
            || self.symptoms.iter().any(|symptom| symptom.kind != Kind::Tally)
    }

    /// The mistakes that give the program's grids, or the counts between them.
    fn causes_of_grids(&self) -> &[Cause] {
        let of_trace = self.trace.as_ref().map_or(&[][..], |trace| &trace.causes);
        self.counterexample.as_ref().map_or(of_trace, |it| &it.causes)
    }

    /// Whether all that was checked is right. `None` if there is no fault, but part 2 is undecided.
    pub fn correct(&self) -> Option<bool> {
        let mut verdicts = self.answers.iter().map(|answer| answer.verdict);
        if self.trace.as_ref().is_some_and(Comparison::is_fault)
            || self.counterexample.is_some()
            || matches!(self.basis, Basis::Called { .. }) && self.grid.is_some()
            || self.misfit.is_some()
            || self.failure().is_some()
            || verdicts.clone().any(Verdict::is_fault)
        {
            return Some(false);
        }
        verdicts.all(|verdict| verdict == Verdict::Right).then_some(true)
    }

    /// The mistakes that were found, each once.
    pub fn causes(&self) -> Vec<Cause> {
        let of_answers = self.answers.iter().flat_map(|answer| &answer.causes);
        let mut causes = Vec::<Cause>::new();
        for &cause in of_answers.chain(self.causes_of_grids()) {
            if !causes.contains(&cause) {
                causes.push(cause);
            }
        }
        causes
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.output.as_ref()?.failure.as_ref()
    }

    /// The report for JSON. It holds the right answers only if it is to `reveal` them.
    pub fn fields(&self, reveal: bool) -> impl Serialize + use<> {
        let part = |part: Part| {
            let &Judged { given, verdict, truth, .. } =
                self.answers.iter().find(|answer| answer.part == part)?;
            Some(PartFields { given, verdict, answer: truth.answer().filter(|_| reveal) })
        };
        let trace = self.trace.as_ref();
        let of_misfit = self.misfit.iter().flat_map(Misfit::mistakes).map(|(name, _)| name);
        Fields {
            correct: self.correct(),
            mistakes: self.causes().into_iter().map(Cause::name).chain(of_misfit).collect(),
            symptoms: self.symptoms.iter().map(Symptom::name).collect(),
            kernel: self.symptoms.iter().find_map(Symptom::kernel),
            first_wrong_step: trace.and_then(|trace| Some(trace.wrong.as_ref()?.step)),
            grid: self.grid.as_ref().map(|grid| rows(grid.rows())),
            part1: part(Part::One),
            part2: part(Part::Two),
            compared_steps: trace.map(Comparison::steps),
            failure: self.failure().map(|failure| match failure {
                Failure::Crash(_) => "crash",
                Failure::Timeout(_) => "timeout",
                Failure::Flood => "flood",
            }),
            counterexample: self.counterexample.as_ref().map(Counterexample::fields),
        }
    }
}
