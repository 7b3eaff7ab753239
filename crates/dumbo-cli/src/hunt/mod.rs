//! A directed search for record grids.
//!
//! A long period comes from islands of cells whose short periods share no factor, and a late
//! synchronization from such islands meeting in a way that ends them. Both are inherited with the
//! part of the grid that holds an island. So the hunt keeps a pool of good grids, and breeds new ones
//! from their parts.
//!
//! Tries come in generations. Each is a function of the seed, its number and the pool at the start
//! of its generation, so threads do not change the outcome.

mod breed;
mod estimate;
mod pool;

use std::ops::ControlFlow;

use dumbo::{Classifier, Cycle, Generator, Grid, Part2, Search};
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

/// A grid with its score, which for a period is only an estimate.
type Scored = (u128, Grid);

pub struct Hunt<'a> {
    goal: Goal,
    seed: u64,
    generator: Generator,
    cells: usize,
    /// Says whether the hunt is to end now.
    stop: &'a (dyn Fn() -> bool + Sync),
    pub tries: u64,
    pool: Pool,
    best: u128,
}

impl<'a> Hunt<'a> {
    pub fn new(
        goal: Goal,
        seed: u64,
        generator: Generator,
        cells: usize,
        stop: &'a (dyn Fn() -> bool + Sync),
    ) -> Self {
        Self { goal, seed, generator, cells, stop, tries: 0, pool: Pool::default(), best: 0 }
    }

    fn search<'g>(&'g self, grid: &'g Grid) -> Search<'g> {
        grid.search().on_progress(|_| {
            if (self.stop)() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }

    /// Takes a known grid into the pool.
    pub fn start_from(&mut self, grid: Grid) -> Option<Record> {
        self.admit((u128::MAX, grid))
    }

    /// Makes up to `most` more tries, and returns the new bests among them.
    pub fn generation(&mut self, most: u64) -> Vec<Record> {
        // Tiny grids are tested for synchronization thousands at a time.
        let (helpings, helping) = match self.goal {
            Goal::Sync if self.cells <= 144 => (8, 4096),
            _ => ((25_600 / self.cells as u64).clamp(8, 256), 1),
        };
        let (ranked, first, end) =
            (self.pool.ranked(), self.tries, self.tries + most.min(helpings * helping));
        let child = |number: u64| {
            let (fresh, dice) = (|| self.generator.grid(number), &mut Dice::new(self.seed, number));
            match self.goal {
                Goal::Period => breed::child(&ranked, fresh, dice),
                Goal::Sync => breed::late_child(&ranked, fresh, dice),
            }
        };
        let attempt = |start: u64| {
            let numbers = (start..end.min(start + helping)).take_while(|_| !(self.stop)());
            self.score(numbers.map(child).collect())
        };
        let scored: Vec<_> = (0..helpings)
            .into_par_iter()
            .flat_map_iter(|at| attempt(first + at * helping))
            .collect();
        let mut records = Vec::new();
        for scored in scored {
            self.tries += 1;
            records.extend(scored.and_then(|scored| self.admit(scored)));
        }
        let size = if self.goal == Goal::Sync { 1024 } else { 2048 };
        self.pool.trim(((1 << 27) / self.cells).clamp(2, size));
        records
    }

    fn score(&self, grids: Vec<Grid>) -> Vec<Option<Scored>> {
        if self.goal == Goal::Period {
            return grids.iter().map(|grid| estimate::period(grid, self.stop)).collect();
        }
        let mut steps = vec![None; grids.len()];
        let mut found = |at: usize, part2| {
            if let Part2::Step(step) = part2 {
                steps[at] = Some(u128::from(step));
            }
        };
        match &grids[..] {
            [grid] => found(0, self.search(grid).part2()),
            _ => Classifier::new()
                .classify(grids.iter().take_while(|_| !(self.stop)()).cloned(), found),
        }
        steps.into_iter().zip(grids).map(|(step, grid)| Some((step?, grid))).collect()
    }

    /// Offers a grid to the pool. A score that would be a record counts only as far as it is proved.
    fn admit(&mut self, (mut score, grid): Scored) -> Option<Record> {
        let mut record = None;
        if score > self.best {
            let cycle = self.search(&grid).cycle().ok()?;
            score = match self.goal {
                Goal::Period => cycle.period().to_u128().unwrap_or(u128::MAX),
                Goal::Sync => cycle.synchronizes_at().map_or(0, u128::from),
            };
            if score > self.best {
                self.best = score;
                record = Some(Record { grid: grid.clone(), cycle, tries: self.tries });
            }
        }
        let niche = if self.goal == Goal::Sync { score } else { rare_factors(score) };
        self.pool.offer(niche, score, grid);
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
