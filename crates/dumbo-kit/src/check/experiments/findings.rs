//! All experiments on one program, in their order, and what comes of them.

use dumbo::Grid;

use super::counterexample::Counterexample;
use super::lab::{Lab, MOST_RUNS, Wanted};
use super::probes::{probe, suspects};
use super::shrink::shrink;
use crate::check::causes;
use crate::check::grids::after;
use crate::check::remark::Remark;
use crate::check::symptoms::Symptom;
use crate::progress::{Cancelled, Watch};
use crate::region::Size;

/// If shrinking leaves more cells than this, it is tried again from another start.
const FEW_CELLS: usize = 4;
const MOST_STARTS: usize = 3;

#[derive(Clone, Default)]
pub struct Findings {
    pub counterexample: Option<Counterexample>,
    pub symptom: Option<Symptom>,
    /// The first of the given starts from which a wrong grid was seen, before any shrinking.
    pub origin: Option<Counterexample>,
    /// Whether each of the steps in question was seen, and is right.
    pub are_steps_right: bool,
    /// Where a watched program crashes or hangs.
    pub stop: Option<Remark>,
    /// Whether it took the step of the counterexample in another way when it was run again.
    pub is_unsteady: bool,
}

/// Looks for a wrong step from these starts, and from the first of them in all of its first `steps` steps.
pub fn investigate(lab: &Lab, starts: &[Grid], steps: u64) -> Result<Findings, Wanted> {
    let mut failures = Vec::new();
    for start in starts {
        failures.extend(lab.failure(start, u64::MAX)?);
    }
    let origin = failures.first().cloned();
    if failures.is_empty() {
        match walk(lab, &starts[0], steps)? {
            Walk::Right => return Ok(Findings { are_steps_right: true, ..Findings::default() }),
            Walk::Unseen => return Ok(Findings::default()),
            Walk::Wrong(failure) => failures.push(*failure),
        }
    }
    let (counterexample, kind) = probe(lab, smallest(lab, failures)?)?;
    Ok(Findings {
        counterexample: Some(counterexample),
        symptom: kind.map(Symptom::of),
        origin,
        ..Findings::default()
    })
}

/// What a walk through a program's steps comes to.
enum Walk {
    Right,
    /// No step is wrong, but not all were seen.
    Unseen,
    Wrong(Box<Counterexample>),
}

/// A program may show only its first steps, say 10. Started again from step 10, it shows 11 to 20.
fn walk(lab: &Lab, start: &Grid, steps: u64) -> Result<Walk, Wanted> {
    let mut step = 0;
    // Half of the runs are kept for shrinking.
    for _ in 0..MOST_RUNS / 2 {
        let grid = after(start, step);
        if let Some(failure) = lab.failure(&grid, steps - step)? {
            return Ok(Walk::Wrong(failure.into()));
        }
        match lab.see(&grid, steps - step)?.and_then(|run| run.right_steps.last()) {
            Some(last @ 1..) if step + last >= steps => return Ok(Walk::Right),
            Some(last @ 1..) => step += last,
            _ => break,
        }
    }
    Ok(Walk::Unseen)
}

/// Shrinks one failure after another, until one gets small.
fn smallest(lab: &Lab, mut failures: Vec<Counterexample>) -> Result<Counterexample, Wanted> {
    for suspect in suspects(&failures[0].grid) {
        if let Some(failure) = lab.failure(&suspect, 1)? {
            failures.insert(0, failure);
            break;
        }
    }
    let mut best = shrink(lab, failures[0].clone())?;
    for index in 1..MOST_STARTS {
        if best.cells().len() <= FEW_CELLS {
            break;
        }
        // With no other start, it goes on from beyond the last failure.
        if let Some(last) = failures.last().filter(|_| index == failures.len()) {
            failures.extend(lab.failure(&last.wrong.right, u64::MAX)?);
        }
        let Some(failure) = failures.get(index) else { break };
        let size = |it: &Counterexample| (it.wrong.step > 1, it.cells().len());
        best = std::cmp::min_by_key(best, shrink(lab, failure.clone())?, size);
    }
    Ok(best)
}

impl Findings {
    /// Looks all that the lab has seen up among the wrong rules. One that gives it all has its own
    /// symptom, which stands in if the runs showed none.
    pub fn look_up(&mut self, lab: &Lab, watch: &mut Watch<'_>) -> Result<(), Cancelled> {
        let Some(failure) = &mut self.counterexample else { return Ok(()) };
        failure.causes = causes::of_rules(|rules| lab.follows(rules), watch)?;
        if self.symptom.is_none() {
            let rules = causes::rules_of(&failure.causes, |rules| lab.follows(rules), watch)?;
            self.symptom =
                rules.and_then(|rules| Symptom::of_rules(rules, Size::of(&failure.grid)));
        }
        Ok(())
    }
}
