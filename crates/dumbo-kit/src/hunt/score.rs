//! How near a grid comes to the goal.

use dumbo::{Classifier, Grid, Part2};

use super::chart::Chart;
use super::goal::Goal;
use super::pool::Member;
use super::record::FILLED;
use crate::number::Exact;
use crate::progress::{Cancelled, Progress, Watch, ask};
use crate::results::PART_1_STEPS;

/// A grid that synchronizes by this step has no time to form islands.
const EARLY: u64 = 600;

/// The outcome of a try.
#[derive(Clone)]
pub struct Scored {
    pub member: Member,
    /// The grid that has the score. The member may be that at a later step.
    pub grid: Grid,
}

impl From<Member> for Scored {
    fn from(member: Member) -> Self {
        Self { grid: member.grid.clone(), member }
    }
}

/// `None` for a grid that is of no use. Each has `patience` steps in which to synchronize.
pub fn score(
    goal: Goal,
    grids: Vec<Grid>,
    patience: u64,
    watch: &mut Watch<'_>,
) -> Result<Vec<Option<Scored>>, Cancelled> {
    let mut steps = vec![None; grids.len()];
    if goal.needs_sync() {
        let found = |at: usize, part2| {
            if let Part2::Step(step) = part2 {
                steps[at] = Some(step);
            }
        };
        let classifier =
            Classifier::new().with_max_steps(patience.min(grids[0].search().max_steps()));
        let ended =
            classifier.classify_with_progress(grids.clone(), found, |_| watch(Progress::Busy));
        ended.continue_value().ok_or(Cancelled)?;
    }
    let one = |(grid, step): (Grid, Option<u64>)| match (goal, step) {
        (Goal::Period, _) => by_period(&grid, watch),
        (Goal::Order { part1, part2: None }, _) => by_part1(grid, part1, 1, watch),
        (Goal::Order { part1, part2: Some(Exact(wanted)) }, Some(step)) if step >= wanted => {
            // One that synchronizes at step 2500 does so at 2021, once it has taken 479 steps.
            match ask(&mut grid.search(), watch, |search| search.grid_after(step - wanted))? {
                Ok(later) => by_part1(later, part1, wanted.into(), watch),
                Err(_) => Ok(None),
            }
        }
        (_, Some(step)) => by_sync(grid, step, watch).map(Some),
        (_, None) => Ok(None),
    };
    grids.into_iter().zip(steps).map(one).collect()
}

fn by_period(grid: &Grid, watch: &mut Watch<'_>) -> Result<Option<Scored>, Cancelled> {
    let settled = Chart::find(grid, watch)?;
    Ok(settled.map(|(grid, chart)| Member::settled(chart.period(), grid, chart).into()))
}

fn by_sync(grid: Grid, step: u64, watch: &mut Watch<'_>) -> Result<Scored, Cancelled> {
    let settled = if step > EARLY { Chart::find(&grid, watch)? } else { None };
    let member = match settled.filter(|(_, chart)| !chart.islands.is_empty()) {
        Some((later, chart)) => Member::settled(step.into(), later, chart),
        None => Member::unsettled(step.into(), grid.clone()),
    };
    Ok(Scored { member, grid })
}

/// Each value of part 1 is a niche. Its score is above `floor`, and halves as its miss doubles.
fn by_part1(
    grid: Grid,
    wanted: Option<Exact>,
    floor: u128,
    watch: &mut Watch<'_>,
) -> Result<Option<Scored>, Cancelled> {
    let Ok(flashes) = ask(&mut grid.search(), watch, |search| search.flashes(PART_1_STEPS))? else {
        return Ok(None);
    };
    let miss = wanted.map_or(0, |wanted| flashes.abs_diff(wanted.0.into()));
    let score = (floor << 32).checked_div(miss).map_or(FILLED, |nearness| floor + nearness);
    Ok(Some(Member { niche: u128::MAX - flashes, score, bred: 0, grid, chart: None }.into()))
}
