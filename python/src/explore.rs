//! Many grids: a stack of them, a census, or a hunt.

use std::time::{Duration, Instant};

use dumbo::Classifier;
use dumbo_kit::census::{self as kit_census, Census, Shard, Share};
use dumbo_kit::hunt::{self as kit_hunt, Goal, Hunt, Limits};
use dumbo_kit::progress::Progress;
use dumbo_kit::region::Size;
use dumbo_kit::results;
use numpy::{PyReadonlyArray3, PyReadwriteArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::error::{Result, invalid, one_of};
use crate::grid::{self, Grid, RuleParts};
use crate::json::json;
use crate::source::grid_of;
use crate::work;

/// Writes three numbers for each grid: the index of its outcome, part 2 and its period, or 0 for
/// none. Returns the periods that do not fit, in decimal, each with the index of its grid.
#[pyfunction]
pub fn classify(
    py: Python<'_>,
    stack: PyReadonlyArray3<'_, u8>,
    rule: RuleParts,
    max_steps: Option<u64>,
    mut out: PyReadwriteArray2<'_, u64>,
) -> Result<Vec<(usize, String)>> {
    let all = stack.shape()[0];
    let rule = grid::rule(rule)?;
    let size = Size { width: stack.shape()[2], height: stack.shape()[1] };
    let stack = stack.as_slice()?;
    let (out, _) = out.as_slice_mut()?.as_chunks_mut();
    let levels = |index: usize| &stack[index * size.cells()..][..size.cells()];
    let classifier = max_steps.into_iter().fold(Classifier::new(), Classifier::with_max_steps);
    work::run(py, |watch| {
        // Whether any of the grids is refused depends only on their size and their highest level.
        let highest = stack.iter().fold(0, |highest, &level| level.max(highest));
        if grid_of(size, &vec![highest; size.cells()], rule).is_err() {
            for index in 0..all {
                grid_of(size, levels(index), rule)
                    .map_err(|e| invalid(format!("grid {index}: {e}")))?;
                Progress::Busy.tell(watch)?;
            }
        }
        let mut large = Vec::new();
        let grid = |index| grid_of(size, levels(index), rule).expect("it was checked");
        let found = |index: usize, outcome: results::Outcome| {
            let period = outcome.period(rule.threshold).unwrap_or_default();
            let small =
                u64::try_from(&period).inspect_err(|_| large.push((index, period.to_string())));
            out[index] = [outcome.kind() as u64, outcome.step().unwrap_or(0), small.unwrap_or(0)];
        };
        results::classify(all, grid, &classifier, found, watch)?;
        Ok(large)
    })
}

#[pyfunction]
pub fn census(
    py: Python<'_>,
    size: (usize, usize),
    seed: u64,
    count: u64,
    levels: Option<(u8, u8)>,
    rule: RuleParts,
    max_steps: Option<u64>,
) -> Result<String> {
    let size = Size { width: size.0, height: size.1 };
    let rule = grid::rule(rule)?;
    let levels = levels.map(|(low, high)| low..=high);
    let settings = kit_census::Settings::new(size, seed, count, levels, rule, max_steps)?;
    let mut census = Census::new(settings, Shard::WHOLE);
    work::run(py, |watch| Ok(census.run(watch)?))?;
    Ok(json(&census))
}

/// A share of some grids, and its interval.
#[pyfunction]
pub fn share(hits: u64, grids: u64) -> (f64, (f64, f64)) {
    let Share { seen, low, high } = Share::of(hits, grids);
    (seen, (low, high))
}

/// Returns the tries that were made, and each new best.
#[pyfunction]
pub fn hunt(
    py: Python<'_>,
    size: (usize, usize),
    seed: u64,
    wanted: (&str, Option<u64>, Option<u64>),
    start: Option<&Grid>,
    rule: RuleParts,
    limits: (Option<u64>, Option<f64>),
) -> Result<(u64, Vec<String>)> {
    let size = Size { width: size.0, height: size.1 };
    let rule = grid::rule(rule)?;
    let (goal, part1, part2) = wanted;
    let goal = one_of("goal", goal, &[("period", Goal::Period), ("sync", Goal::Sync)])?;
    let goal = Goal::order(part1, part2).unwrap_or(goal);
    let start = start.map(|grid| grid.0.clone());
    let mut hunt =
        Hunt::new(kit_hunt::Settings { goal, size, seed, rule, start }).map_err(invalid)?;
    let time =
        limits.1.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    let limits = Limits { tries: limits.0, time };
    let started = Instant::now();
    let mut records = Vec::new();
    let keep = |hunt: &Hunt, is_record| {
        records.extend(hunt.best.iter().filter(|_| is_record).map(json));
        Ok(())
    };
    work::run(py, |watch| hunt.run(limits, || started.elapsed(), keep, watch))?;
    Ok((hunt.tries, records))
}
