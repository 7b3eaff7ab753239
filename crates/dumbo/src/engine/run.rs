//! The one interface to the engines that step a single grid.

use fearless_simd::{Level, dispatch, prelude::*};

use super::large::Large;
use super::plane::{Plane, WidePlane};
use super::small::Small;
use crate::grid::{Grid, Shape};

/// The most steps in one call of [`Run::advance`]: a few milliseconds of them.
const LONGEST_BURST: u64 = 1 << 16;

/// A grid on its way through the steps.
#[derive(Clone)]
pub(crate) struct Run {
    engine: Engine,
    pub shape: Shape,
    /// The steps taken.
    pub step: u64,
    /// The flashes of those steps.
    pub flashes: u128,
    /// The first of them in which every cell flashed.
    pub synchronized: Option<u64>,
}

#[derive(Clone)]
enum Engine {
    Small(Small),
    Large(Large<Plane>),
    /// The same with vectors of 512 bits, where the CPU has those.
    Wide(Large<WidePlane>),
}

fn has_wide_vectors(level: Level) -> bool {
    dispatch!(level, simd => words(simd) == 8)
}

fn words<S: Simd>(_: S) -> usize {
    S::u64s::LEN
}

impl Run {
    pub fn new(grid: &Grid) -> Self {
        let level = Level::new();
        Self::at_level(grid, level, has_wide_vectors(level))
    }

    pub(super) fn at_level(grid: &Grid, level: Level, is_wide: bool) -> Self {
        let engine = match Small::new(grid, level) {
            Some(small) => Engine::Small(small),
            None if is_wide => Engine::Wide(Large::new(grid, level)),
            None => Engine::Large(Large::new(grid, level)),
        };
        Self { engine, shape: grid.shape(), step: 0, flashes: 0, synchronized: None }
    }

    /// Takes a step and returns its flashes.
    pub fn step_once(&mut self) -> u64 {
        let flashes = match &mut self.engine {
            Engine::Small(small) => small.advance(1, None).1,
            Engine::Large(large) => large.step(),
            Engine::Wide(large) => large.step(),
        };
        self.step += 1;
        self.flashes += u128::from(flashes);
        if flashes == self.shape.cells() as u64 {
            self.synchronized.get_or_insert(self.step);
        }
        flashes
    }

    /// Steps toward step `end`: always at least once, if that lies ahead. It may stop early, and
    /// does so when the grid first synchronizes or its levels are those of `mark`.
    pub fn advance(&mut self, end: u64, mark: Option<&Self>) {
        if self.step >= end {
            return;
        }
        let Engine::Small(small) = &mut self.engine else {
            self.step_once();
            return;
        };
        let mark = mark.and_then(|mark| match &mark.engine {
            Engine::Small(mark) => Some(mark),
            _ => None,
        });
        let (steps, flashes, synchronized) =
            small.advance((end - self.step).min(LONGEST_BURST), mark);
        self.step += steps;
        self.flashes += u128::from(flashes);
        if synchronized {
            self.synchronized.get_or_insert(self.step);
        }
    }

    /// Moves a large grid to its other engine, if it has one.
    #[cfg(test)]
    pub(super) fn change_engines(&mut self) {
        match &mut self.engine {
            Engine::Small(_) => {}
            Engine::Large(large) => large.change_engines(),
            Engine::Wide(large) => large.change_engines(),
        }
    }

    /// Whether two runs of one grid have the same levels now.
    pub fn same_levels(&self, other: &Self) -> bool {
        match (&self.engine, &other.engine) {
            (Engine::Small(ours), Engine::Small(theirs)) => ours.same_levels(theirs),
            (Engine::Large(ours), Engine::Large(theirs)) => ours.same_levels(theirs),
            (Engine::Wide(ours), Engine::Wide(theirs)) => ours.same_levels(theirs),
            _ => unreachable!("runs of one grid have one size"),
        }
    }

    /// Replaces `set` with the cells that have just flashed: a bit for each, in an order that all
    /// runs of the grid share at all steps.
    pub fn flashed(&self, set: &mut Vec<u64>) {
        set.clear();
        match &self.engine {
            Engine::Small(small) => small.flashed(set),
            Engine::Large(large) => large.flashed(set),
            Engine::Wide(large) => large.flashed(set),
        }
    }

    /// Replaces `set` with the cells in which `other`, a run of the same grid, has another level.
    pub fn differing(&self, other: &Self, set: &mut Vec<u64>) {
        set.clear();
        match (&self.engine, &other.engine) {
            (Engine::Small(ours), Engine::Small(theirs)) => ours.differing(theirs, set),
            (Engine::Large(ours), Engine::Large(theirs)) => ours.differing(theirs, set),
            (Engine::Wide(ours), Engine::Wide(theirs)) => ours.differing(theirs, set),
            _ => unreachable!("runs of one grid have one size"),
        }
    }

    /// The cell that a bit of such a set stands for.
    pub fn cell(&self, bit: usize) -> usize {
        match &self.engine {
            Engine::Small(small) => small.cell(bit),
            Engine::Large(large) => large.cell(bit),
            Engine::Wide(large) => large.cell(bit),
        }
    }

    pub fn write_levels(&self, levels: &mut [u8]) {
        match &self.engine {
            Engine::Small(small) => levels.copy_from_slice(&small.levels()[..levels.len()]),
            Engine::Large(large) => large.write_levels(levels),
            Engine::Wide(large) => large.write_levels(levels),
        }
    }

    pub fn grid(&self) -> Grid {
        let mut levels = vec![0; self.shape.cells()];
        self.write_levels(&mut levels);
        Grid::new(self.shape, levels)
    }
}
