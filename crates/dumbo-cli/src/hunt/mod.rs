//! A directed search for record grids.
//!
//! A long period comes from islands of cells whose short periods share no factor, and a late
//! synchronization from such islands meeting in a way that ends them. Both are inherited with the
//! part of the grid that holds an island. So the hunt keeps pools of good grids, and breeds new ones
//! from their parts.
//!
//! Tries come in generations. Each is a function of the seed, its number and the pools at the start
//! of its generation, so threads do not change the outcome.

mod breed;
mod estimate;
mod pool;

use std::ops::ControlFlow;

use dumbo::{Cycle, Generator, Grid, Part2, Search};
use rayon::prelude::*;

use breed::Dice;
use pool::Pool;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Goal {
    /// The longest period
    #[default]
    Period,
    /// The latest synchronization
    Sync,
}

/// A new best, with its proved cycle.
pub struct Record {
    pub grid: Grid,
    pub cycle: Cycle,
    /// The tries that it took.
    pub tries: u64,
}

/// What became of one try.
#[derive(Default)]
struct Tried {
    /// Its estimated period, and the grid once it has settled.
    looping: Option<(u128, Grid)>,
    /// The step at which it synchronizes, if that is the goal, and the grid.
    late: Option<(u128, Grid)>,
}

pub struct Hunt<'a> {
    goal: Goal,
    seed: u64,
    generator: Generator,
    cells: usize,
    /// Says whether the hunt is to end now.
    stop: &'a (dyn Fn() -> bool + Sync),
    pub tries: u64,
    looping: Pool,
    late: Pool,
    best: u128,
}

impl<'a> Hunt<'a> {
    pub fn new(
        goal: Goal,
        seed: u64,
        generator: Generator,
        stop: &'a (dyn Fn() -> bool + Sync),
    ) -> Self {
        let (cells, (looping, late)) = (generator.grid(0).levels().len(), Default::default());
        Self { goal, seed, generator, cells, stop, tries: 0, looping, late, best: 0 }
    }

    fn search<'g>(&'g self, grid: &'g Grid) -> Search<'g> {
        grid.search().on_progress(|_| {
            if (self.stop)() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }

    /// Takes a known grid into the pools.
    pub fn start_from(&mut self, grid: Grid) -> Option<Record> {
        let cycle = self.search(&grid).cycle().ok()?;
        let period = cycle.period().to_u128().unwrap_or(u128::MAX);
        let late = cycle.synchronizes_at().filter(|_| self.goal == Goal::Sync);
        self.admit(Tried {
            late: late.map(|step| (step.into(), grid.clone())),
            looping: Some((period, grid)),
        })
    }

    /// Makes up to `most` more tries, and returns the new bests among them.
    pub fn generation(&mut self, most: u64) -> Vec<Record> {
        let size = (25_600 / self.cells as u64).clamp(8, 256).min(most);
        let (looping, late) = (self.looping.ranked(), self.late.ranked());
        let attempt = |number: u64| {
            let dice = &mut Dice::new(self.seed, number);
            let ranked = if !late.is_empty() && dice.percent(50) { &late } else { &looping };
            (!(self.stop)())
                .then(|| self.try_grid(breed::child(ranked, || self.generator.grid(number), dice)))
        };
        let tried: Vec<_> =
            (self.tries..self.tries + size).into_par_iter().filter_map(attempt).collect();
        let mut records = Vec::new();
        for tried in tried {
            self.tries += 1;
            records.extend(self.admit(tried));
        }
        self.looping.trim(((1 << 27) / self.cells).clamp(2, 2048));
        self.late.trim(((1 << 27) / self.cells).clamp(2, 256));
        records
    }

    fn try_grid(&self, grid: Grid) -> Tried {
        let part2 = (self.goal == Goal::Sync).then(|| self.search(&grid).part2());
        match part2 {
            Some(Part2::Step(step)) => Tried { late: Some((step.into(), grid)), looping: None },
            _ => Tried { looping: estimate::period(&grid, self.stop), late: None },
        }
    }

    /// Offers a grid to the pools. A score that would be a record counts only as far as it is proved.
    fn admit(&mut self, Tried { mut looping, mut late }: Tried) -> Option<Record> {
        let candidate = if self.goal == Goal::Sync { &mut late } else { &mut looping };
        let mut record = None;
        if let Some((score, grid)) = candidate.as_mut().filter(|(score, _)| *score > self.best) {
            let cycle = self.search(grid).cycle().ok()?;
            *score = match self.goal {
                Goal::Period => cycle.period().to_u128().unwrap_or(u128::MAX),
                Goal::Sync => cycle.synchronizes_at()?.into(),
            };
            if *score > self.best {
                self.best = *score;
                record = Some(Record { grid: grid.clone(), cycle, tries: self.tries });
            }
        }
        if let Some((period, grid)) = looping {
            self.looping.offer(rare_factors(period), period, grid);
        }
        if let Some((step, grid)) = late {
            self.late.offer(step, step, grid);
        }
        record
    }
}

/// A period without its factors 2, 3, 5 and 7. What is left tells the rare islands that a grid has.
fn rare_factors(mut period: u128) -> u128 {
    for prime in [2, 3, 5, 7] {
        while period.is_multiple_of(prime) {
            period /= prime;
        }
    }
    period
}
