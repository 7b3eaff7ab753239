//! A proved future, and what follows from it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::budget::cost;
use super::loops::{Loops, level};
use super::meter::{Meter, Undecided};
use super::report::{CellPeriods, Cycle};
use crate::count::{Count, Period};
use crate::engine::{Run, members};
use crate::grid::Grid;

/// The most levels of single cells that are recorded in all.
const MAX_LEVELS: u64 = 1 << 30;

/// All that a grid does from step `base.step` on, where it is known to be in its cycle.
pub(super) struct Orbit {
    pub base: Run,
    pub form: Form,
    /// Earlier steps, in order, from which the search for the transient may be able to start.
    pub marks: Vec<Run>,
}

pub(super) enum Form {
    /// The whole grid repeats after `period` steps and no sooner, with this many flashes.
    Repeat { period: u32, flashes: u128 },
    /// Each cell follows its loop; time 0 is the base. The transient is known to lie in a range.
    Loops { loops: Loops, transient: RangeInclusive<u64> },
}

impl Orbit {
    /// Loops that are right for each cell whose period is `wanted`. If the proof gave none, they are
    /// recorded, unless they are too long.
    pub fn loops(
        &self,
        cycle: &Cycle,
        wanted: impl Fn(u64) -> bool,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Loops>, Undecided> {
        if let Form::Loops { loops, .. } = &self.form {
            return Ok(Some(loops.clone()));
        }
        let mut cells: Vec<_> =
            cycle.cell_periods().enumerate().filter(|&(_, period)| wanted(period)).collect();
        if cells.iter().map(|(_, period)| period).sum::<u64>() > MAX_LEVELS {
            return Ok(None);
        }
        // The longest first, so that those which are still being recorded are a prefix.
        cells.sort_by_key(|&(_, period)| Reverse(period));
        let mut table: Vec<Box<[u8]>> =
            cells.iter().map(|&(_, period)| vec![0; period as usize].into()).collect();
        let mut run = self.base.clone();
        let mut levels = vec![0; self.base.shape.cells()];
        for time in 0..table.first().map_or(0, |longest| longest.len()) {
            run.write_levels(&mut levels);
            let open = table.iter_mut().take_while(|history| time < history.len());
            open.zip(&cells).for_each(|(history, &(cell, _))| history[time] = levels[cell]);
            meter.step(&mut run)?;
        }
        let mut ids = vec![0; levels.len()];
        cells.iter().zip(0..).for_each(|(&(cell, _), id)| ids[cell] = id);
        Ok(Some(Loops { table, ids }))
    }

    pub fn period(&self) -> Period {
        match &self.form {
            Form::Repeat { period, .. } => Period::of([u64::from(*period)]),
            Form::Loops { loops, .. } => Period::of(flashes_by_period(loops).into_keys()),
        }
    }

    /// Describes the cycle of `grid`, whose orbit this is.
    pub fn describe(&self, grid: &Grid, meter: &mut Meter<'_>) -> Result<Cycle, Undecided> {
        let period = self.period();
        let (transient, flashes, cell_periods) = match &self.form {
            Form::Repeat { period: steps, flashes } => (
                self.first_repeat(grid, (*steps).into(), meter)?,
                BigUint::from(*flashes),
                self.cell_periods(&period, *steps, meter)?,
            ),
            Form::Loops { loops, transient } => {
                let by_period = flashes_by_period(loops);
                let periods = Vec::from_iter(by_period.keys().copied());
                let cells = loops.map(|levels| index_in(&periods, levels.len() as u64)).collect();
                (
                    self.first_agreement(grid, loops, transient, meter)?,
                    by_period.into_iter().map(|(len, sum)| &period.0 / len * sum).sum(),
                    CellPeriods { periods, cells },
                )
            }
        };
        let synchronized = self.base.synchronized;
        Ok(Cycle { transient, period, flashes: Count(flashes), synchronized, cell_periods })
    }

    /// The first step at which every cell agrees with its loop, run backward from the base.
    fn first_agreement(
        &self,
        grid: &Grid,
        loops: &Loops,
        within: &RangeInclusive<u64>,
        meter: &mut Meter<'_>,
    ) -> Result<u64, Undecided> {
        let agrees = |run: &Run, meter: &mut Meter<'_>| {
            meter.spend((cost::RECORD * run.shape.cells()) as u64)?;
            let back = self.base.step - run.step;
            let expected =
                loops.map(|levels| level(levels, levels.len() as u64 - back % levels.len() as u64));
            Ok(expected.eq(run.grid().levels().iter().copied()))
        };
        // Once a grid agrees it always does, so the step is found by bisection.
        let mut early = None;
        let mut late = *within.end();
        for mark in self.marks.iter().rev().filter(|mark| mark.step < *within.end()) {
            if mark.step < *within.start() || !agrees(mark, meter)? {
                early = Some(mark.clone());
                break;
            }
            late = mark.step;
        }
        let mut early = early.unwrap_or_else(|| Run::new(grid));
        meter.run_to(&mut early, within.start().saturating_sub(1))?;
        if early.step == 0 && agrees(&early, meter)? {
            return Ok(0);
        }
        while early.step + 1 < late {
            let mut middle = early.clone();
            meter.run_to(&mut middle, early.step.midpoint(late))?;
            if agrees(&middle, meter)? { late = middle.step } else { early = middle }
        }
        Ok(late)
    }

    /// The first step after which the grid is the same as `period` steps later.
    fn first_repeat(
        &self,
        grid: &Grid,
        period: u64,
        meter: &mut Meter<'_>,
    ) -> Result<u64, Undecided> {
        let mut marks = self.marks.iter().rev().filter(|mark| period < mark.step);
        let mut pair = loop {
            let pair =
                Pair::new(marks.next().map_or_else(|| Run::new(grid), Run::clone), period, meter)?;
            if pair.behind.step == 0 || !pair.behind.same_levels(&pair.ahead) {
                break pair;
            }
        };
        while !pair.behind.same_levels(&pair.ahead) {
            pair.step(meter)?;
        }
        Ok(pair.behind.step)
    }

    /// Each cell's shortest period, where the whole grid's is `steps`. For each prime `p`, a cell's
    /// period has one factor `p` for each lag `steps / p^k` at which the cell does not repeat.
    fn cell_periods(
        &self,
        period: &Period,
        steps: u32,
        meter: &mut Meter<'_>,
    ) -> Result<CellPeriods, Undecided> {
        let mut cells = vec![1u32; self.base.shape.cells()];
        for (prime, exponent) in period.factors() {
            for lag in (1..=exponent).map(|k| u64::from(steps) / prime.pow(k)) {
                let mut pair = Pair::new(self.base.clone(), lag, meter)?;
                let mut now = Vec::new();
                let mut ever = Vec::new();
                for _ in 0..steps {
                    pair.behind.differing(&pair.ahead, &mut now);
                    ever.resize(now.len(), 0);
                    ever.iter_mut().zip(&now).for_each(|(ever, now)| *ever |= now);
                    pair.step(meter)?;
                }
                members(ever).for_each(|bit| cells[self.base.cell(bit)] *= prime as u32);
            }
        }
        let stretches = cells.chunk_by(u32::eq).map(|stretch| u64::from(stretch[0]));
        let periods = Vec::from_iter(BTreeSet::from_iter(stretches));
        let cells = cells.into_iter().map(|period| index_in(&periods, period.into())).collect();
        Ok(CellPeriods { periods, cells })
    }
}

fn index_in(periods: &[u64], period: u64) -> u16 {
    periods.partition_point(|&shorter| shorter < period) as u16
}

/// For each period, the flashes of all cells that have it in one turn of their loops.
fn flashes_by_period(loops: &Loops) -> BTreeMap<u64, u64> {
    let mut flashes = BTreeMap::new();
    for (levels, cells) in loops.census() {
        let zeros = levels.iter().filter(|&&level| level == 0).count() as u64;
        *flashes.entry(levels.len() as u64).or_default() += zeros * cells;
    }
    flashes
}

/// Two runs of one grid, a fixed number of steps apart.
struct Pair {
    behind: Run,
    ahead: Run,
}

impl Pair {
    fn new(behind: Run, lag: u64, meter: &mut Meter<'_>) -> Result<Self, Undecided> {
        let mut ahead = behind.clone();
        meter.run_to(&mut ahead, behind.step + lag)?;
        Ok(Self { behind, ahead })
    }

    fn step(&mut self, meter: &mut Meter<'_>) -> Result<(), Undecided> {
        self.ahead.step_once();
        meter.step(&mut self.behind)
    }
}
