//! Hundreds of small grids at once, one in each bit of a vector.
//!
//! A cell is four planes, and its neighbors are simply the next vectors in memory: nothing is ever
//! shifted. A round sweeps the cascade back and forth. Each *lane* whose cascade has gone quiet
//! then ends its step, while the others burn on, so no grid waits for the slowest. Every few rounds
//! the lanes that have synchronized or repeated are given new grids.
//!
//! ```text
//!            lane 0   lane 1   ...  lane 511
//! cell 0     grid A   grid B        grid Z      x 4 planes, + flashed, + 4 for the mark
//! cell 1     grid A   grid B        grid Z
//! ```

use std::ops::ControlFlow::{self, Continue};

use fearless_simd::{Level, prelude::*};

use super::bits::{bias, ones, select};
use super::kernel::{Block, rested};
use super::specialize::specialized;
use crate::grid::{Grid, Shape};

/// Larger grids take so long to repeat as a whole that proving their loops one by one is as fast.
const MAX_CELLS: usize = 1600;

/// A grid that is still open at this step is better served by a single search.
const PATIENCE: u64 = 30_000;

const ROUNDS_PER_SERVICE: u64 = 31;

/// The planes of the counter of steps since the last service.
const COUNTER: usize = 5;

// A round ends at most one step.
const _: () = assert!(ROUNDS_PER_SERVICE < 1 << COUNTER);

pub(crate) enum Verdict {
    Synchronizes(u64),
    /// The grid repeats with this shortest period, and never synchronizes.
    Repeats(u64),
    /// The batch gives the grid back.
    Open(Grid),
}

/// Takes a grid's position and its verdict, or `None` as a sign of life. It may end the batch.
type Found<'a> = &'a mut dyn FnMut(Option<(usize, Verdict)>) -> ControlFlow<()>;

/// Reports the verdict on each grid, by its position. None is decided later than step `patience`.
pub(crate) fn run(
    grids: &mut dyn Iterator<Item = Grid>,
    patience: u64,
    found: Found<'_>,
) -> ControlFlow<()> {
    run_at_level(Level::new(), grids, patience, found)
}

pub(super) fn run_at_level(
    level: Level,
    grids: &mut dyn Iterator<Item = Grid>,
    patience: u64,
    found: Found<'_>,
) -> ControlFlow<()> {
    let grids = &mut grids.enumerate().fuse().peekable();
    let Some(shape) = grids.peek().map(|(_, grid)| grid.shape()) else { return Continue(()) };
    let patience = patience.min(PATIENCE);
    if shape.cells() > MAX_CELLS || patience < 2 * ROUNDS_PER_SERVICE {
        return grids.try_for_each(|(position, grid)| found(Some((position, Verdict::Open(grid)))));
    }
    specialized!(level, shape.rule, simd, DIAGONAL => Batch::<_, DIAGONAL>::new(simd, shape).run(grids, patience, found))
}

/// The step from which a mark is due again. Most grids soon repeat with a short period, so early
/// marks are close together. A grid that is left after that has a long period, and needs room for it.
fn next_mark(marked: u64) -> u64 {
    const EARLY: u64 = 512;
    const SHORT_PERIOD: u64 = 12;
    if marked < EARLY { marked + (marked / 3).max(SHORT_PERIOD) } else { 4 * marked }
}

/// The grid in one lane.
struct Lane {
    position: usize,
    grid: Grid,
    step: u64,
    /// The step at which the mark was taken.
    marked: u64,
}

struct Batch<S: Simd, const DIAGONAL: bool> {
    simd: S,
    shape: Shape,
    stored: Vec<[S::u64s; 4]>,
    /// An earlier grid of each lane, to find a repeat by.
    mark: Vec<[S::u64s; 4]>,
    /// The flashes so far in this step, with a border of one cell.
    flashed: Vec<S::u64s>,
    /// Pairs of a border cell and the cell that it mirrors, if edges wrap.
    mirrors: Vec<(usize, usize)>,
    running: S::u64s,
    synchronized: S::u64s,
    steps: [S::u64s; COUNTER],
    lanes: Vec<Option<Lane>>,
}

impl<S: Simd, const DIAGONAL: bool> Batch<S, DIAGONAL> {
    #[inline(always)]
    fn new(simd: S, shape: Shape) -> Self {
        let zero = S::u64s::splat(simd, 0);
        let Shape { width, height, rule } = shape;
        let padded = |row: usize, column: usize| row * (width + 2) + column;
        let inner = |at: usize, len: usize| (at + len - 1) % len + 1;
        let cells = (0..height + 2).flat_map(|row| (0..width + 2).map(move |column| (row, column)));
        let mirrors = cells
            .map(|(row, column)| {
                (padded(row, column), padded(inner(row, height), inner(column, width)))
            })
            .filter(|(border, cell)| rule.wrap && border != cell);
        Self {
            simd,
            shape,
            stored: vec![[zero; 4]; shape.cells()],
            mark: vec![[zero; 4]; shape.cells()],
            flashed: vec![zero; (width + 2) * (height + 2)],
            mirrors: mirrors.collect(),
            running: zero,
            synchronized: zero,
            steps: [zero; COUNTER],
            lanes: (0..64 * S::u64s::LEN).map(|_| None).collect(),
        }
    }

    #[inline(always)]
    fn run(
        mut self,
        grids: &mut dyn Iterator<Item = (usize, Grid)>,
        patience: u64,
        found: Found<'_>,
    ) -> ControlFlow<()> {
        // Once the grids run out, the last few are not worth whole vectors.
        while self.service(grids, patience, found)? > self.lanes.len() / 8 {
            found(None)?;
            for _ in 0..ROUNDS_PER_SERVICE {
                self.sweep::<true>();
                let changed = self.sweep::<false>();
                // A lane that a whole sweep leaves as it was has reached the end of its cascade.
                self.end_steps(self.running & !changed);
            }
        }
        self.lanes
            .into_iter()
            .flatten()
            .try_for_each(|lane| found(Some((lane.position, Verdict::Open(lane.grid)))))
    }

    /// Visits each cell once, in place. Returns the lanes in which a cell began to flash.
    #[inline(always)]
    fn sweep<const BACKWARD: bool>(&mut self) -> S::u64s {
        let zero = S::u64s::splat(self.simd, 0);
        let Shape { width, height, .. } = self.shape;
        let mut changed = zero;
        for &(border, cell) in &self.mirrors {
            self.flashed[border] = self.flashed[cell];
        }
        for row in 0..height {
            let row = if BACKWARD { height - 1 - row } else { row };
            let (above, rest) = self.flashed[row * (width + 2)..].split_at_mut(width + 2);
            let (own, below) = rest[..2 * (width + 2)].split_at_mut(width + 2);
            let stored = &self.stored[row * width..][..width];
            let mut block = Block::<S, _, DIAGONAL>::new(zero);
            let start = if BACKWARD { [width + 1, width] } else { [0, 1] };
            for at in start {
                block.shift(above[at], own[at], below[at]);
            }
            for column in 0..width {
                let (column, ahead) = if BACKWARD {
                    (width - 1 - column, width - 1 - column)
                } else {
                    (column, column + 2)
                };
                block.shift(above[ahead], own[ahead], below[ahead]);
                let before = block.center();
                let flashed = block.visit(stored[column]);
                changed |= flashed ^ before;
                own[column + 1] = flashed;
            }
        }
        changed
    }

    /// Ends the step in the `quiet` lanes, and stops those that synchronize or meet their mark.
    #[inline(always)]
    fn end_steps(&mut self, quiet: S::u64s) {
        let zero = S::u64s::splat(self.simd, 0);
        let Shape { width, height, rule } = self.shape;
        let rested = rested(zero, rule.threshold);
        let mut all_flashed = !zero;
        let mut differs = zero;
        for row in 0..height {
            let (above, rest) = self.flashed[row * (width + 2)..].split_at_mut(width + 2);
            let (own, below) = rest[..2 * (width + 2)].split_at_mut(width + 2);
            let stored = &mut self.stored[row * width..][..width];
            let mark = &self.mark[row * width..][..width];
            let mut block = Block::<S, _, DIAGONAL>::new(zero);
            for at in [0, 1] {
                block.shift(above[at], own[at], below[at]);
            }
            for column in 0..width {
                block.shift(above[column + 2], own[column + 2], below[column + 2]);
                // For the lanes that still burn, this is one more sweep.
                let flashed = block.visit(stored[column]);
                let (next, _) = block.energy().finish(stored[column], flashed, rested);
                let next = select(quiet, next, stored[column]);
                stored[column] = next;
                own[column + 1] = flashed;
                all_flashed &= flashed;
                for (next, mark) in next.into_iter().zip(mark[column]) {
                    differs |= next ^ mark;
                }
            }
        }
        self.begin_steps(quiet);
        let mut carry = quiet;
        for plane in &mut self.steps {
            (*plane, carry) = (*plane ^ carry, *plane & carry);
        }
        self.synchronized |= quiet & all_flashed;
        self.running &= !(quiet & (all_flashed | !differs));
    }

    /// Leaves some lanes with the flashes of the tick alone.
    #[inline(always)]
    fn begin_steps(&mut self, lanes: S::u64s) {
        let width = self.shape.width;
        for (row, stored) in self.stored.chunks_exact(width).enumerate() {
            for (flashed, &[a, b, c, d]) in
                self.flashed[(row + 1) * (width + 2) + 1..].iter_mut().zip(stored)
            {
                *flashed = (*flashed & !lanes) | !(a | b | c | d);
            }
        }
    }

    /// Reports and refills the lanes that are done, and renews marks. Returns the lanes in use.
    #[inline(always)]
    fn service(
        &mut self,
        grids: &mut dyn Iterator<Item = (usize, Grid)>,
        patience: u64,
        found: Found<'_>,
    ) -> ControlFlow<(), usize> {
        let zero = S::u64s::splat(self.simd, 0);
        let mut remark = zero;
        let mut in_use = 0;
        let mut fresh = zero;
        for word in 0..S::u64s::LEN {
            for bit in 0..64 {
                let slot = &mut self.lanes[64 * word + bit];
                let has = |plane: &S::u64s| plane[word] >> bit & 1;
                if let Some(lane) = slot {
                    lane.step += self.steps.iter().rfold(0, |steps, plane| steps << 1 | has(plane));
                    let due = lane.step >= next_mark(lane.marked);
                    if has(&self.running) == 1 && lane.step + ROUNDS_PER_SERVICE <= patience {
                        lane.marked = if due { lane.step } else { lane.marked };
                        remark[word] |= u64::from(due) << bit;
                        in_use += 1;
                        continue;
                    }
                }
                if let Some(Lane { position, grid, step, marked }) = slot.take() {
                    let verdict = match (has(&self.running), has(&self.synchronized)) {
                        (1, _) => Verdict::Open(grid),
                        (_, 1) => Verdict::Synchronizes(step),
                        _ => Verdict::Repeats(step - marked),
                    };
                    found(Some((position, verdict)))?;
                }
                self.running[word] &= !(1 << bit);
                for (position, grid) in &mut *grids {
                    if grid.shape() == self.shape {
                        *slot = Some(Lane { position, grid, step: 0, marked: 0 });
                        fresh[word] |= 1 << bit;
                        in_use += 1;
                        break;
                    }
                    found(Some((position, Verdict::Open(grid))))?;
                }
            }
            self.load(word, fresh[word]);
        }
        for (mark, stored) in self.mark.iter_mut().zip(&self.stored) {
            *mark = select(remark | fresh, *stored, *mark);
        }
        self.begin_steps(fresh);
        self.running |= fresh;
        self.synchronized = zero;
        self.steps = [zero; COUNTER];
        Continue(in_use)
    }

    /// Puts the grids of the `fresh` lanes of one word into the planes.
    #[inline(always)]
    fn load(&mut self, word: usize, fresh: u64) {
        let bias = bias(self.shape.rule.threshold);
        if fresh == 0 {
            return;
        }
        let mut planes = [(); 4].map(|()| vec![0u64; self.shape.cells()]);
        for bit in ones(fresh) {
            let Some(lane) = &self.lanes[64 * word + bit] else { continue };
            for (plane, words) in planes.iter_mut().enumerate() {
                for (word, level) in words.iter_mut().zip(lane.grid.levels()) {
                    *word |= u64::from((level + bias) >> plane & 1) << bit;
                }
            }
        }
        for (cell, stored) in self.stored.iter_mut().enumerate() {
            for (stored, plane) in stored.iter_mut().zip(&planes) {
                stored[word] = stored[word] & !fresh | plane[cell];
            }
        }
    }
}
