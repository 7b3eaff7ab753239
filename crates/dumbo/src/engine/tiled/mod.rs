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
//! Wrapped edges are only more mail. A vector holds cells that lie side by side, so a front costs
//! visits only in the rows that it touches: this engine is for long cascades.

mod folded;
mod layout;
mod light;
mod mail;
mod row;
mod step;
mod tile;

use fearless_simd::{Level, dispatch};
pub(super) use folded::suits as folds;
use layout::Layout;
use mail::Mailbox;
use row::{Row, WIDTH};
use step::Step;
use tile::Tile;

use super::bits::bias;
use super::bytes::{Span, View, Word};
use super::plane::Stored;
use super::specialize::specialized;
use crate::grid::Shape;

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
    /// For a grid that stays on tiles.
    pub fn new(view: View, levels: &[u8]) -> Self {
        if !folded::suits(view.shape) {
            return Self::unfolded(view, levels);
        }
        let layout = Layout::folded(view.shape);
        let mut tile = Tile::new((WIDTH, layout.tile_height), [None; 8]);
        folded::read(view, levels, &mut tile.rows);
        Self { tiles: vec![tile], mailboxes: Vec::new(), layout, level: view.level }
    }

    fn unfolded(view: View, levels: &[u8]) -> Self {
        let mut tiled = Self::blank(view.shape, view.level);
        view.cover(|span| tiled.write(span, view.read(levels, span)));
        tiled
    }

    /// Tiles whose every cell is yet to be [written](Self::write).
    pub fn blank(shape: Shape, level: Level) -> Self {
        let layout = Layout::new(shape);
        let tiles = (0..layout.tiles()).map(|at| Tile::new(layout.size(at), layout.around(at)));
        let mailboxes = vec![Mailbox::default(); layout.tiles()];
        Self { tiles: tiles.collect(), mailboxes, layout, level }
    }

    /// Sets cells that are blank, or already have these values.
    #[inline]
    pub fn write(&mut self, span: Span, [a, b, c, d]: Word) {
        let used = u64::MAX >> (64 - span.len);
        let shift = span.column % 64;
        let words = [a, b, c, d, !(a | b | c | d)].map(|word| word & used);
        let mut add = |column: usize, [a, b, c, d, ready]: [u64; 5]| {
            let (tile, row, bit) = self.layout.locate(span.row, column);
            let row = &mut self.tiles[tile].rows[row];
            let at = bit / 64 % 4;
            row.stored.0.iter_mut().zip([a, b, c, d]).for_each(|(plane, word)| plane.0[at] |= word);
            row.flashed.0[at] |= ready;
        };
        add(span.column, words.map(|word| word << shift));
        if shift + span.len > 64 {
            add(span.column + 64, words.map(|word| word >> (64 - shift)));
        }
    }

    /// The values of some cells. The bits after them are arbitrary.
    #[inline(always)]
    pub fn read(&self, span: Span) -> Word {
        let word = |column: usize| {
            let (tile, row, bit) = self.layout.locate(span.row, column);
            self.tiles[tile].rows[row].stored.0.each_ref().map(|plane| plane.0[bit / 64 % 4])
        };
        let first = word(span.column);
        let last = if span.column % 64 + span.len > 64 { word(span.column + 64) } else { first };
        std::array::from_fn(|plane| span.joined(first[plane], last[plane]))
    }

    pub fn write_levels(&self, view: View, levels: &mut [u8]) {
        if self.layout.folded {
            return folded::write(view, &self.tiles[0].rows, levels);
        }
        dispatch!(view.level, simd => view.cover(
            #[inline(always)]
            |span| view.write(simd, levels, span, self.read(span)),
        ));
    }

    /// Takes a step and returns its flashes.
    pub fn step(&mut self) -> u64 {
        let level = self.level;
        let shape = self.layout.shape;
        if self.layout.folded {
            let rows = &mut self.tiles[0].rows;
            let flashes = specialized!(level, shape.rule, simd, DIAGONAL => folded::step::<_, DIAGONAL>(simd, rows, shape));
            return flashes.unwrap_or_else(|| self.step_unfolded());
        }
        let step =
            Step { level, rule: shape.rule, mail: &self.mailboxes, lag: self.layout.across + 1 };
        // Left-over mail would give the last step's energy to this one.
        debug_assert!(!self.mailboxes.iter().any(Mailbox::has_mail));
        let tiles = &mut self.tiles;
        if shape.cells() >= PARALLEL_CELLS && rayon::current_num_threads() > 1 {
            // Entering the pool once spares each pass a hand-over between threads.
            rayon::scope(|_| step.in_parallel(tiles))
        } else {
            step.alone(tiles)
        }
    }

    /// Takes a step of a folded grid on plain tiles, which follow a long line instead of sweeping.
    #[cold]
    fn step_unfolded(&mut self) -> u64 {
        let view = View::new(self.layout.shape, false, self.level);
        let mut levels = vec![0; view.shape.cells()];
        self.write_levels(view, &mut levels);
        let mut unfolded = Self::unfolded(view, &levels);
        let flashes = unfolded.step();
        unfolded.write_levels(view, &mut levels);
        *self = Self::new(view, &levels);
        flashes
    }

    /// The work since the last call.
    pub fn take_work(&mut self) -> u64 {
        self.tiles.iter_mut().map(|tile| std::mem::take(&mut tile.work)).sum()
    }

    pub fn same_levels(&self, other: &Self) -> bool {
        self.rows().zip(other.rows()).all(|(ours, theirs)| ours.stored == theirs.stored)
    }

    fn rows(&self) -> impl Iterator<Item = &Row> {
        self.tiles.iter().flat_map(|tile| &tile.rows)
    }

    pub fn flashed(&self, set: &mut Vec<u64>) {
        let rested = Stored::splat(bias(self.layout.shape.rule.threshold));
        // Cells beyond the grid hold less than any bias, so they never count as rested.
        self.gather(set, |_, _, row| row.stored.equal(&rested).0);
    }

    pub fn differing(&self, other: &Self, set: &mut Vec<u64>) {
        self.gather(set, |tile, at, row| row.stored.unequal(&other.tiles[tile].rows[at].stored).0);
    }

    /// Fills an empty set. Unless the grid is folded, that is in reading order, with each row
    /// padded to whole tiles.
    fn gather(&self, set: &mut Vec<u64>, plane: impl Fn(usize, usize, &Row) -> [u64; 4]) {
        let across = self.layout.across;
        set.reserve(4 * self.layout.tile_height * self.tiles.len());
        for (band, tiles) in self.tiles.chunks(across).enumerate() {
            for at in 0..tiles[0].rows.len() {
                for (number, tile) in (band * across..).zip(tiles) {
                    set.extend(plane(number, at, &tile.rows[at]));
                }
            }
        }
    }

    /// The row and column that a bit of such a set stands for.
    pub fn place(&self, bit: usize) -> (usize, usize) {
        if self.layout.folded {
            return folded::place(self.layout.shape, bit);
        }
        let width = self.layout.across * WIDTH;
        (bit / width, bit % width)
    }
}
