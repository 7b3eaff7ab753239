//! Any grid under any rule, as tiles of bit planes that are stepped on all cores.
//!
//! A cascade only ever adds flashes, so its parts may run in any order. Each tile burns as if it
//! had walls, and posts the flashes on its border to the tiles around it. Those add the energy to
//! their own cells and burn on, until no mail is left. Only then does each tile end the step.
//!
//! ```text
//!   <- 256 cells ->
//! +----------------+----------------+--------+
//! |     tile 0    <->    tile 1    <-> tile 2|  up to 62 rows
//! +-------^--------+-------^--------+---^----+
//! |     tile 3    <->    tile 4    <-> tile 5|
//! +----------------+----------------+--------+
//! ```
//!
//! Wrapped edges are only more mail.

mod folded;
mod layout;
mod light;
mod mail;
mod row;
mod step;
mod tile;

use fearless_simd::{Level, dispatch, prelude::*, u64x4};

use super::aspect::Aspect;
use super::bits::{bias, ones};
use super::specialize::specialized;
use crate::grid::Grid;
use layout::{Layout, Word};
use mail::Mailbox;
use row::{Plane, Row};
use step::Step;
use tile::Tile;

/// With fewer cells, waking other threads costs more than it saves.
const PARALLEL_CELLS: usize = if cfg!(test) { 20_000 } else { 750_000 };

#[derive(Clone)]
pub(super) struct Tiled {
    tiles: Vec<Tile>,
    mailboxes: Vec<Mailbox>,
    layout: Layout,
    level: Level,
}

impl Tiled {
    pub fn new(grid: &Grid, level: Level) -> Self {
        let (layout, bias) = (Layout::new(grid.shape()), bias(grid.rule().threshold));
        let tile = |index: usize| {
            let ((width, height), words) = (layout.size(index), layout.words(index));
            let mut rows = vec![Row::default(); height];
            for (row, word) in (0..height).flat_map(|row| (0..4).map(move |word| (row, word))) {
                let (Word { start, stride, len }, mut bytes) = (words(row, word), [0; 64]);
                let levels = &grid.levels()[start..];
                match stride {
                    1 => bytes
                        .iter_mut()
                        .zip(&levels[..len])
                        .for_each(|(byte, level)| *byte = level + bias),
                    _ => (0..len).for_each(|at| bytes[at] = levels[at * stride] + bias),
                }
                dispatch!(level, simd => rows[row].pack(simd, word, bytes));
            }
            Tile::new(rows, width, layout.around(index))
        };
        let tiles = (0..layout.tiles()).map(tile).collect();
        Self { tiles, mailboxes: vec![Mailbox::default(); layout.tiles()], layout, level }
    }

    /// Takes a step and returns its flashes.
    pub fn step(&mut self) -> u64 {
        let (level, shape) = (self.level, self.layout.stored);
        if self.layout.folded {
            let rows = &mut self.tiles[0].rows;
            return specialized!(level, shape.rule, simd, DIAGONAL => folded::step::<_, DIAGONAL>(simd, rows, shape));
        }
        let step =
            Step { level, rule: shape.rule, mail: &self.mailboxes, lag: self.layout.across + 1 };
        let tiles = &mut self.tiles;
        if shape.cells() >= PARALLEL_CELLS && rayon::current_num_threads() > 1 {
            // Entering the pool once spares each pass a hand-over between threads.
            rayon::scope(|_| step.in_parallel(tiles))
        } else {
            step.alone(tiles)
        }
    }

    pub fn same_levels(&self, other: &Self) -> bool {
        self.rows().zip(other.rows()).all(|(ours, theirs)| ours.planes == theirs.planes)
    }

    fn rows(&self) -> impl Iterator<Item = &Row> {
        self.tiles.iter().flat_map(|tile| &tile.rows)
    }

    pub fn differences(
        &self,
        other: &Self,
        of: Aspect,
        known: &mut Vec<u64>,
        mut found: impl FnMut(usize),
    ) {
        let flashed = (of == Aspect::Flashes).then(|| bias(self.layout.stored.rule.threshold));
        known.resize(4 * self.tiles.iter().map(|tile| tile.rows.len()).sum::<usize>(), 0);
        let mut known = known.as_chunks_mut().0.iter_mut();
        for (index, (ours, theirs)) in self.tiles.iter().zip(&other.tiles).enumerate() {
            let words = self.layout.words(index);
            let mut report = |row: usize, new: Plane| {
                for (word, bits) in new.into_iter().enumerate() {
                    let Word { start, stride, .. } = words(row, word);
                    ones(bits).for_each(|bit| found(start + bit * stride));
                }
            };
            dispatch!(self.level, simd => {
                for (row, ((ours, theirs), known)) in ours.rows.iter().zip(&theirs.rows).zip(&mut known).enumerate() {
                    let new = ours.differences(simd, theirs, flashed) & !u64x4::simd_from(simd, *known);
                    if new.simd_eq(0).any_false() {
                        *known = *(new | u64x4::simd_from(simd, *known));
                        report(row, *new);
                    }
                }
            });
        }
    }

    pub fn level(&self, cell: usize) -> u8 {
        let (tile, row, bit) = self.layout.locate(cell);
        self.tiles[tile].rows[row].get(bit) - bias(self.layout.stored.rule.threshold)
    }

    pub fn levels(&self) -> Vec<u8> {
        let mut levels = vec![0; self.layout.stored.cells()];
        let bias = bias(self.layout.stored.rule.threshold);
        for (index, Tile { rows, .. }) in self.tiles.iter().enumerate() {
            let words = self.layout.words(index);
            for (row, word) in (0..rows.len()).flat_map(|row| (0..4).map(move |word| (row, word))) {
                let Word { start, stride, len } = words(row, word);
                let bytes = dispatch!(self.level, simd => rows[row].unpack(simd, word, bias));
                match stride {
                    1 => levels[start..][..len].copy_from_slice(&bytes[..len]),
                    _ => (0..len).for_each(|at| levels[start + at * stride] = bytes[at]),
                }
            }
        }
        levels
    }
}
