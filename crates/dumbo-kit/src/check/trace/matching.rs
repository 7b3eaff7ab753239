//! Matches printed grids to steps, and finds the first that is wrong.
//!
//! Headings may count in several ways, so each is tried, and the one that fits longest is taken. A
//! grid without a heading is looked for among the right grids. If it is none of them, its step
//! follows from the steps around it, from a known mistake that gives it, or from a close likeness.
//! Otherwise its step is uncertain, and no fault is reported for it.

use dumbo::Grid;

use super::alignment::{Aligner, Alignment, Shown, next_in_rhythm};
use super::change::{is_alike, is_growth, keeps_high, may_be_one_step};
use super::error::TraceError;
use super::miscount;
use super::printed::Printed;
use super::sequel::Sequel;
use crate::check::causes;
use crate::check::comparison::{Comparison, Method};
use crate::check::grids::{comes_within, is_uniform};
use crate::check::symptoms::{Kind, Symptom};
use crate::check::wrong::Wrong;
use crate::progress::{Cancelled, Watch};

/// A grid may be printed after its step, before the next one, and once more at the end.
const MOST_REPEATS: usize = 3;

/// How far apart people print their grids.
const USUAL_GAPS: [u64; 3] = [1, 10, 100];

/// The most steps between the first two grids of a trace that is of another input.
const FIRST_GAP: usize = 10;

pub fn compare(
    start: &Grid,
    printed: &[Printed],
    watch: &mut Watch<'_>,
) -> Result<Comparison, TraceError> {
    let mut matcher = Matcher { start, aligner: Aligner::new(start, printed, watch) };
    let by_headings =
        [0, 1, -1].into_iter().map(|offset| matcher.aligner.align(Method::Headings(offset)));
    let mut by_headings = by_headings.collect::<Result<Vec<_>, _>>()?;
    let complete = by_headings.iter().position(Alignment::is_complete);
    let headed = printed.iter().filter(|grid| grid.heading.is_some()).count();
    match complete {
        // A step that is named here and there, as in `all flashed in step 195`, is likely no heading.
        _ if 2 * headed < printed.len() => {
            matcher.without_headings(headed > 1 && complete.is_some())
        }
        Some(at) => matcher.passed(by_headings.swap_remove(at)),
        None => matcher.despite_headings(by_headings),
    }
}

/// The reasons to think that a wrong grid is meant for some step. They are compared in this order.
#[derive(PartialEq, PartialOrd)]
struct Evidence {
    known_mistake: bool,
    /// A heading is trusted once right grids show how it counts.
    is_trusted: bool,
    is_alike: bool,
    is_due: bool,
    equal_cells: usize,
}

struct Matcher<'a, 'w> {
    start: &'a Grid,
    aligner: Aligner<'a, 'w>,
}

impl Matcher<'_, '_> {
    /// Every grid fits a step. That is a pass if they show the program at work, and its counts fit too.
    fn passed(&mut self, alignment: Alignment) -> Result<Comparison, TraceError> {
        let shown = alignment.shown();
        let printed = self.aligner.printed;
        let Alignment { method, steps, skipped, .. } = alignment;
        let stuck = steps.chunk_by(u64::eq).find(|same| same.len() > MOST_REPEATS);
        if steps.iter().all(|&step| step == 0) {
            return Err(TraceError::NoStep);
        } else if let Some(same) = stuck.filter(|_| method == Method::Content) {
            return Err(TraceError::Stuck { step: same[0], times: same.len() });
        }
        if let Some(at) = shown.iter().position(|it| printed[it.index].is_unreset()) {
            let Shown { index, step } = shown[at];
            let shows_reset =
                |later: &Shown| later.step != step || !printed[later.index].is_unreset();
            if !shown[at..].iter().any(shows_reset) {
                return Err(TraceError::Unreset { line: printed[index].line });
            }
        }
        let (miscount, causes) =
            miscount::compare(self.start, printed, &shown, self.aligner.watch)?.unzip();
        let symptoms = Vec::from_iter(miscount.is_some().then(|| Symptom::of(Kind::Tally)));
        let causes = causes.unwrap_or_default();
        Ok(Comparison {
            method,
            right_steps: steps,
            skipped,
            wrong: None,
            miscount,
            causes,
            symptoms,
        })
    }

    /// Most grids have no heading. Those that have one may all be right, and then the others may
    /// be debug output, so no fault is reported.
    fn without_headings(&mut self, headings_fit: bool) -> Result<Comparison, TraceError> {
        match self.aligner.align(Method::Content)? {
            by_content if by_content.is_complete() => self.passed(by_content),
            _ if headings_fit => Err(TraceError::Strays),
            by_content => self.blame(&[by_content]),
        }
    }

    /// No way of counting fits all grids. Either a grid is wrong, or the headings mean something else.
    fn despite_headings(
        &mut self,
        mut alignments: Vec<Alignment>,
    ) -> Result<Comparison, TraceError> {
        let by_content = self.aligner.align(Method::Content)?;
        let steps = &by_content.steps;
        if by_content.is_complete() && by_content.skipped == 0 {
            let in_order = |pair: &[u64]| pair[1] == pair[0] + 1 || pair[1] <= 1 && pair[0] > 1;
            return match steps.len() > 1 && steps.windows(2).all(in_order) {
                true => self.passed(by_content),
                false => Err(TraceError::WrongHeading {
                    line: self.aligner.printed[furthest(&alignments)].line,
                }),
            };
        }
        // Headings are given up only if the levels alone fit at least two grids more.
        if alignments.iter().all(|alignment| alignment.steps.len() + 1 < steps.len()) {
            alignments.push(by_content);
        }
        self.blame(&alignments)
    }

    /// Decides which step the first wrong grid is meant to show.
    fn blame(&mut self, alignments: &[Alignment]) -> Result<Comparison, TraceError> {
        let index = furthest(alignments);
        let printed = self.aligner.printed;
        let line = printed[index].line;
        let most = self.aligner.right.last_step;
        let mut best: Option<(Evidence, &Alignment, Wrong)> = None;
        for alignment in alignments {
            let Some(stop) = alignment.stop.filter(|stop| stop.index == index) else { continue };
            let named = stop.named;
            let mut due = due_step(&alignment.steps, named);
            if index == 0 && alignment.method == Method::Headings(0) && !self.follows_another() {
                due = named.filter(|&step| step > 0);
            }
            let last = alignment.steps.last().copied().unwrap_or(0);
            if named.is_none() {
                due = self.due_by_levels(due, last, index)?;
            }
            for step in possible_steps(&alignment.steps, named) {
                let wrong = match self.wrong(index, step)? {
                    Some(wrong) => wrong,
                    None if named.is_some() => return Err(TraceError::TooLate { line, most }),
                    None => continue,
                };
                let equal_cells = wrong.size.cells() - wrong.differing().count();
                let known_mistake = self.has_known_mistake(index, last, step)?;
                let is_due = due == Some(step);
                let is_alike = is_alike(&self.aligner.levels[index], wrong.right.levels());
                let is_trusted = is_due && index > 0;
                let evidence =
                    Evidence { known_mistake, is_trusted, is_alike, is_due, equal_cells };
                if (known_mistake || is_due || is_alike)
                    && best.as_ref().is_none_or(|(best, ..)| evidence > *best)
                {
                    best = Some((evidence, alignment, wrong));
                }
            }
        }
        let (_, alignment, wrong) = best.ok_or(TraceError::UnknownStep { line })?;
        let is_tick =
            wrong.before.as_ref().is_some_and(|grid| grid.tick().levels() == wrong.theirs);
        if is_tick && !keeps_high(printed[index..].iter().take(2)) {
            return Err(TraceError::OnlyTick { line });
        }
        Ok(self.with_causes(alignment, index, wrong)?)
    }

    /// The comparison that ends at this wrong grid, or at an earlier one that was never reset.
    fn with_causes(
        &mut self,
        alignment: &Alignment,
        mut index: usize,
        mut wrong: Wrong,
    ) -> Result<Comparison, Cancelled> {
        let mut shown = alignment.shown();
        let printed = self.aligner.printed;
        // A cell that flashed cannot pass 9 in the next step. If none falls, none was ever reset:
        // a 10 is then an 11.
        let rises = |before: &Printed, after: &Printed| {
            before.is_unreset() && before.levels.iter().zip(&after.levels).all(|(a, b)| a < b)
        };
        let mut is_unreset =
            printed[index].is_unreset() && keeps_high(printed[index..].iter().take(2));
        while let Some(earlier) = shown.pop_if(|last| rises(&printed[last.index], &printed[index]))
        {
            wrong = self.wrong(earlier.index, earlier.step)?.expect("its right grid was seen");
            index = earlier.index;
            is_unreset = true;
        }
        wrong.is_before_reset &= !is_unreset;
        let first_wrong = Shown { index, step: wrong.step };
        let sequel = Sequel::new(self.start, printed, alignment.method, &shown, first_wrong);
        let (causes, symptoms) = match wrong.step {
            0 => Default::default(),
            _ => sequel.diagnose(self.start, is_unreset, self.aligner.watch)?,
        };
        Ok(Comparison {
            method: alignment.method,
            right_steps: shown.into_iter().map(|it| it.step).collect(),
            skipped: alignment.skipped,
            wrong: Some(wrong),
            miscount: None,
            causes,
            symptoms,
        })
    }

    /// Whether a known mistake gives a grid at this step. Many a rule comes to a grid of one level at
    /// some step or other, so such a grid counts only with the next two, at the same gap from `last`.
    fn has_known_mistake(&mut self, index: usize, last: u64, step: u64) -> Result<bool, Cancelled> {
        let printed = &self.aligner.printed[index..];
        let count = if is_uniform(&printed[0].levels) { 3 } else { 1 };
        let steps = Vec::from_iter((0..count).map(|at| step + at * step.saturating_sub(last)));
        let accept = |at: usize, state: causes::State<'_>| {
            printed.get(at).is_some_and(|it| it.is(state.levels))
        };
        Ok(!causes::of_steps(self.start, &steps, accept, self.aligner.watch)?.is_empty())
    }

    /// The step that is due for a grid without a heading, after the right one of step `last`.
    fn due_by_levels(
        &mut self,
        by_rhythm: Option<u64>,
        last: u64,
        index: usize,
    ) -> Result<Option<u64>, Cancelled> {
        let Aligner { levels, right, watch, .. } = &mut self.aligner;
        let Some(before) = right.at(last, watch)?.map(Grid::levels) else { return Ok(None) };
        let theirs = &levels[index];
        // A late grid may look like growth by chance, as step 100 does after a start of low levels.
        let goes_on = levels
            .get(index + 1)
            .is_some_and(|next| next != theirs && may_be_one_step(theirs, next));
        Ok(match by_rhythm {
            Some(step) => (step > last + 1 || may_be_one_step(before, theirs)).then_some(step),
            None => (is_growth(before, theirs) && goes_on).then_some(last + 1),
        })
    }

    /// Whether the first grid leads to the second by the right rule, and so comes of another input.
    fn follows_another(&self) -> bool {
        let [first, second, ..] = &self.aligner.levels[..] else { return false };
        let rows = first.chunks(self.start.width());
        Grid::from_rows(rows).is_ok_and(|grid| comes_within(FIRST_GAP, &grid, second))
    }

    /// A printed grid beside the right one of this step, unless that step is too late to compare.
    fn wrong(&mut self, index: usize, step: u64) -> Result<Option<Wrong>, Cancelled> {
        let Aligner { printed, right: grids, watch, .. } = &mut self.aligner;
        let Some(right) = grids.at(step, watch)?.cloned() else { return Ok(None) };
        let before = grids.at(step.saturating_sub(1), watch)?.filter(|_| step > 0).cloned();
        let soon = grids.at(Wrong::soon_after(step).min(grids.last_step), watch)?;
        let theirs = &printed[index];
        Ok(Some(Wrong {
            line: Some(theirs.line),
            is_before_reset: theirs.is_unreset(),
            before,
            is_spoiler: step > 0 && soon.is_some_and(|grid| is_uniform(grid.levels())),
            ..Wrong::new(step, theirs.levels.clone(), right)
        }))
    }
}

/// The index of the last grid at which any of them stops.
fn furthest(alignments: &[Alignment]) -> usize {
    alignments.iter().filter_map(|alignment| Some(alignment.stop?.index)).max().unwrap_or(0)
}

/// The step that is plainly due after right grids for these `steps`: the one that its heading names, or
/// else 40 after 10, 20 and 30.
fn due_step(steps: &[u64], named: Option<u64>) -> Option<u64> {
    match steps {
        [] => None,
        [.., a, b, c] if named.is_none() && a + c == 2 * b => next_in_rhythm(steps),
        _ => named,
    }
}

/// All steps that the next grid may be meant for. Without a heading, after 2 and 4: 6, 5, 14 and 104.
fn possible_steps(steps: &[u64], named: Option<u64>) -> Vec<u64> {
    let mut possible = Vec::from_iter(named);
    if named.is_none() {
        possible.extend(next_in_rhythm(steps));
        possible.extend(USUAL_GAPS.map(|gap| steps.last().unwrap_or(&0) + gap));
        possible.extend(steps.is_empty().then_some(0));
    }
    // A step that was shown right is not blamed for another grid under its heading.
    possible.retain(|step| !steps.contains(step));
    possible
}
