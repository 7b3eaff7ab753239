//! Tells which of a program's printed grids show which step.
//!
//! The program is run on a [`clock`]: a grid so low that nothing flashes for some steps. Whatever is
//! wrong with its flashes, it then prints that grid plus 1, plus 2 and so on.

use std::collections::VecDeque;

use dumbo::{Generator, Grid};

use crate::check::grids::comes_within;
use crate::check::trace::change::{is_alike, may_be_one_step, percent};
use crate::check::trace::printed::Printed;
use crate::region::Size;

/// The steps that pass on a clock before any level reaches 9.
const QUIET: u64 = 5;

/// No later step is read.
const LAST_STEP: u64 = 1000;

/// People skip ahead by no more steps, as from step 10 to step 100.
const LONGEST_SKIP: usize = 100;

/// A grid of this size with levels from 1 to 3.
pub fn clock(Size { width, height }: Size) -> Grid {
    let generator = Generator::new(width, height, 11).and_then(|it| it.with_levels(1..=3));
    generator.expect("another grid has this size").grid(0)
}

/// A start, and what was printed for it.
type Run<'a> = (&'a Grid, &'a [Printed]);

#[derive(Clone, Copy)]
pub enum Numbering {
    /// It prints every step, at least up to this one.
    InOrder { until: u64 },
    /// A heading's number, plus this, is the step.
    Headings(i64),
}

impl Numbering {
    /// The numbering under which the run on a clock shows its quiet steps.
    pub fn by_clock((clock, on_clock): Run<'_>, (full, on_full): Run<'_>) -> Option<Self> {
        let shows = |&(step, grid): &(u64, &Printed)| {
            let is_due = |start, level| u64::from(start) + step == u64::from(level);
            percent(clock.levels(), &grid.levels, is_due) > 50
        };
        let fits = |headings: &Self| {
            let mut steps = headings.steps(clock, on_clock);
            steps.retain(|(step, _)| *step <= QUIET);
            steps.iter().any(|(step, _)| *step > 0) && steps.iter().all(shows)
        };
        let by_headings = [0, 1, -1].map(Self::Headings).into_iter().find(fits);
        match in_order(clock, on_clock, QUIET).into_iter().take_while(shows).last() {
            // Where it starts to skip steps shows best on a full grid, which changes most.
            Some((QUIET, _)) => {
                let until = in_order(full, on_full, LAST_STEP).last().map_or(0, |(step, _)| *step);
                Some(Self::InOrder { until: until.max(QUIET) })
            }
            Some((until @ 1.., _)) => by_headings.or(Some(Self::InOrder { until })),
            _ => by_headings,
        }
    }

    /// The grids whose steps are certain.
    pub fn steps<'a>(self, start: &Grid, grids: &'a [Printed]) -> Vec<(u64, &'a Printed)> {
        match self {
            Self::InOrder { until } => in_order(start, grids, until),
            Self::Headings(offset) => by_headings(grids, offset),
        }
    }
}

/// The grids of steps 1, 2, 3 and so on, until the program skips ahead or starts again.
fn in_order<'a>(start: &Grid, grids: &'a [Printed], until: u64) -> Vec<(u64, &'a Printed)> {
    let mut ends = VecDeque::from_iter(step_ends(grids));
    let is_start = |grid: &mut &Printed| percent(start.levels(), &grid.levels, |a, b| a == b) > 50;
    let mut steps = Vec::from_iter(ends.pop_front_if(is_start).map(|grid| (0, grid)));
    let mut right = start.steps();
    let mut has_erred = false;
    for step in 1..=until {
        right.next();
        let right = right.grid();
        // A wave that changes most cells looks like a step, unless the right end of this step follows it.
        let end = ends.iter().position(|grid| has_erred || !grid.has_high());
        ends.drain(..end.filter(|&end| ends[end].levels == right.levels()).unwrap_or(0));
        let Some(grid) = ends.pop_front() else { break };
        let theirs = grid.settled();
        let is_right = theirs == right.levels();
        let is_next = match steps.last() {
            Some(_) if is_right || step <= QUIET => true,
            Some((_, last)) if is_headed_next(last, grid) => true,
            // It starts again, as for part 2.
            Some(_) if steps.iter().take(2).any(|(_, first)| first.levels == grid.levels) => false,
            Some((_, last)) if has_erred => may_be_one_step(&last.levels, &grid.levels),
            _ if step == 1 => true,
            // The first wrong grid must be like the right one, and not be that of step 20 after step 10.
            _ => is_alike(&theirs, right.levels()) && !comes_within(LONGEST_SKIP, &right, &theirs),
        };
        if !is_next {
            break;
        }
        steps.push((step, grid));
        has_erred |= !is_right;
        if grid.levels.iter().all(|&level| level == 0) {
            break;
        }
    }
    steps
}

/// As `Step 8` is after `Step 7`.
fn is_headed_next(before: &Printed, after: &Printed) -> bool {
    before.heading.is_some_and(|number| number.checked_add(1) == after.heading)
}

/// The grids under rising headings, and of several under one heading the last.
fn by_headings(grids: &[Printed], offset: i64) -> Vec<(u64, &Printed)> {
    let mut steps = Vec::new();
    for (index, grid) in grids.iter().enumerate() {
        let Some(step) = grid.heading.and_then(|number| number.checked_add_signed(offset)) else {
            continue;
        };
        if step > LAST_STEP || steps.last().is_some_and(|&(last, _)| step < last) {
            break;
        }
        steps.pop_if(|(last, _)| *last == step);
        steps.extend(step_ends(&grids[index..]).next().map(|end| (step, end)));
    }
    steps
}

/// The last grid of each step.
pub fn step_ends(grids: &[Printed]) -> impl Iterator<Item = &Printed> {
    grids.chunk_by(is_mid_step).filter_map(<[_]>::last)
}

/// Whether two grids are of one step. A step raises every cell, and a wave or the reset leaves most as
/// they are. Zeros do not count, since some mistakes hold them at 0. So `10 4 2 2` and `0 5 2 2` are of
/// one step, and `0 5 2 2` and `1 6 3 3` are not.
pub fn is_mid_step(before: &Printed, after: &Printed) -> bool {
    let share = |test: fn(u8, u8) -> bool| percent(&before.levels, &after.levels, test);
    let stays = share(|before, after| before > 0 && before == after || before > 9 && after == 0);
    before.levels == after.levels || 2 * stays > share(|before, _| before > 0)
}
