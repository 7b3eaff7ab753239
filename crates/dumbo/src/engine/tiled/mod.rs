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
//! Wrapped edges are only more mail. A tall, narrow grid is stored transposed, to fill the vectors.

mod mail;
mod row;
mod tile;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::bits::{bias, ones};
use crate::grid::{Grid, Shape};
use crate::rule::Neighbors;
use mail::Mailbox;
use row::{Row, WIDTH};
use tile::{MAX_HEIGHT, Scratch, Tile};

/// With fewer cells, waking other threads costs more than it saves.
const PARALLEL_CELLS: usize = if cfg!(test) { 20_000 } else { 750_000 };

#[derive(Clone)]
pub(super) struct Tiled {
    tiles: Vec<Tile>,
    mailboxes: Vec<Mailbox>,
    layout: Layout,
    level: Level,
}

/// Where the grid's cells lie in the tiles.
#[derive(Clone, Copy)]
struct Layout {
    /// The grid as it is stored.
    stored: Shape,
    transposed: bool,
    tile_height: usize,
    /// The tiles side by side, and one above another.
    across: usize,
    down: usize,
}

impl Layout {
    fn new(shape: Shape) -> Self {
        let vectors = |width: usize, height: usize| width.div_ceil(WIDTH) * height;
        let (width, height) = (shape.width, shape.height);
        let transposed = 4 * vectors(height, width) < 3 * vectors(width, height);
        let stored =
            if transposed { Shape { width: height, height: width, ..shape } } else { shape };
        let tile_height = stored.height.div_ceil(stored.height.div_ceil(MAX_HEIGHT));
        let (across, down) = (stored.width.div_ceil(WIDTH), stored.height.div_ceil(tile_height));
        Self { stored, transposed, tile_height, across, down }
    }

    /// The index in the grid of the first cell of a tile's row.
    fn start(self, tile: usize, row: usize) -> usize {
        let (row, column) =
            (tile / self.across * self.tile_height + row, tile % self.across * WIDTH);
        if self.transposed {
            column * self.stored.height + row
        } else {
            row * self.stored.width + column
        }
    }

    /// The distance in the grid between two cells that lie side by side in a tile.
    fn stride(self) -> usize {
        if self.transposed { self.stored.height } else { 1 }
    }

    /// The tiles around one, in the order of [`Neighbors::offsets`] for all eight.
    fn around(self, tile: usize) -> [Option<u32>; 8] {
        let rule = self.stored.rule;
        std::array::from_fn(|direction| {
            let (down, right) = Neighbors::Eight.offsets()[direction];
            let row = rule.beside(tile / self.across, down, self.down)?;
            Some((row * self.across + rule.beside(tile % self.across, right, self.across)?) as u32)
        })
    }
}

/// Calls a method of a tile with the vector level and the neighbors as generic arguments.
macro_rules! specialized {
    ($level:expr, $rule:expr, $tile:ident.$method:ident($($argument:expr),*)) => {
        match $rule.neighbors {
            Neighbors::Eight => dispatch!($level, simd => $tile.$method::<_, true>(simd, $($argument),*)),
            Neighbors::Four => dispatch!($level, simd => $tile.$method::<_, false>(simd, $($argument),*)),
        }
    };
}

impl Tiled {
    pub fn new(grid: &Grid, level: Level) -> Self {
        let layout = Layout::new(grid.shape());
        let Layout { stored, across, down, tile_height, .. } = layout;
        let bias = bias(stored.rule.threshold);
        let tile = |index: usize| {
            let width = WIDTH.min(stored.width - index % across * WIDTH);
            let height = tile_height.min(stored.height - index / across * tile_height);
            let rows = (0..height).map(|row| {
                let levels = &grid.levels()[layout.start(index, row)..];
                let mut bytes = [0; WIDTH];
                match layout.stride() {
                    1 => bytes[..width].copy_from_slice(&levels[..width]),
                    stride => (0..width).for_each(|at| bytes[at] = levels[at * stride]),
                }
                bytes[..width].iter_mut().for_each(|byte| *byte += bias);
                dispatch!(level, simd => Row::pack(simd, &bytes))
            });
            Tile::new(rows.collect(), width, layout.around(index))
        };
        let tiles: Vec<Tile> = (0..across * down).map(tile).collect();
        Self { mailboxes: vec![Mailbox::default(); tiles.len()], tiles, layout, level }
    }

    /// Takes a step and returns its flashes.
    pub fn step(&mut self) -> u64 {
        if self.layout.stored.cells() >= PARALLEL_CELLS && rayon::current_num_threads() > 1 {
            // Entering the pool once spares each pass a hand-over between threads.
            return rayon::scope(|_| self.step_in_parallel());
        }
        let (level, rule, mail) = (self.level, self.layout.stored.rule, &self.mailboxes[..]);
        let scratch = &mut Scratch::default();
        for (tile, own) in self.tiles.iter_mut().zip(mail) {
            specialized!(level, rule, tile.burn(true, own, mail, scratch));
        }
        self.deliver_the_rest(scratch);
        let finish = |tile: &mut Tile| specialized!(level, rule, tile.finish(rule.threshold));
        self.tiles.iter_mut().map(finish).sum()
    }

    fn step_in_parallel(&mut self) -> u64 {
        let (level, rule, mail) = (self.level, self.layout.stored.rule, &self.mailboxes[..]);
        let mut first = true;
        while first || mail.iter().filter(|own| own.has_mail()).count() > 8 + mail.len() / 32 {
            let due =
                self.tiles.par_iter_mut().zip(mail).filter(|(_, own)| first || own.has_mail());
            due.for_each_init(Scratch::default, |scratch, (tile, own)| {
                specialized!(level, rule, tile.burn(first, own, mail, scratch));
            });
            first = false;
        }
        self.deliver_the_rest(&mut Scratch::default());
        let finish = |tile: &mut Tile| specialized!(level, rule, tile.finish(rule.threshold));
        self.tiles.par_iter_mut().map(finish).sum()
    }

    /// Follows the mail from tile to tile on one thread, so that a long, thin cascade costs what
    /// it touches and no more.
    fn deliver_the_rest(&mut self, scratch: &mut Scratch) {
        let (level, rule, mail) = (self.level, self.layout.stored.rule, &self.mailboxes[..]);
        let mut due = Vec::new();
        for start in 0..mail.len() {
            let mut next = Some(start);
            while let Some(index) = next {
                let (tile, own) = (&mut self.tiles[index], &mail[index]);
                if own.has_mail() {
                    let posted = specialized!(level, rule, tile.burn(false, own, mail, scratch));
                    // The outer loop will come to the later tiles anyway.
                    due.extend(tile.neighbors(posted).filter(|&other| other <= start));
                }
                next = due.pop();
            }
        }
    }

    pub fn same_levels(&self, other: &Self) -> bool {
        self.rows().zip(other.rows()).all(|(ours, theirs)| ours.planes == theirs.planes)
    }

    fn rows(&self) -> impl Iterator<Item = &Row> {
        self.tiles.iter().flat_map(|tile| &tile.rows)
    }

    pub fn differences(&self, other: &Self, mut found: impl FnMut(usize)) {
        let stride = self.layout.stride();
        for (index, (ours, theirs)) in self.tiles.iter().zip(&other.tiles).enumerate() {
            for (row, (ours, theirs)) in ours.rows.iter().zip(&theirs.rows).enumerate() {
                let changed = ours.differences(theirs);
                if changed != [0; 4] {
                    let start = self.layout.start(index, row);
                    for (lane, word) in changed.into_iter().enumerate() {
                        ones(word).for_each(|bit| found(start + (64 * lane + bit) * stride));
                    }
                }
            }
        }
    }

    pub fn level(&self, cell: u32) -> u8 {
        let Layout { stored, transposed, tile_height, across, .. } = self.layout;
        let (row, column) = match transposed {
            true => (cell % stored.height as u32, cell / stored.height as u32),
            false => (cell / stored.width as u32, cell % stored.width as u32),
        };
        let (band, row) = (row / tile_height as u32, row % tile_height as u32);
        let tile = &self.tiles[band as usize * across + column as usize / WIDTH];
        tile.rows[row as usize].get(column as usize % WIDTH) - bias(stored.rule.threshold)
    }

    pub fn levels(&self) -> Vec<u8> {
        let mut levels = vec![0; self.layout.stored.cells()];
        let bias = bias(self.layout.stored.rule.threshold);
        for (index, tile) in self.tiles.iter().enumerate() {
            for (at, row) in tile.rows.iter().enumerate() {
                let bytes = dispatch!(self.level, simd => row.unpack(simd, bias));
                let levels = &mut levels[self.layout.start(index, at)..];
                match self.layout.stride() {
                    1 => levels[..tile.width].copy_from_slice(&bytes[..tile.width]),
                    stride => (0..tile.width).for_each(|at| levels[at * stride] = bytes[at]),
                }
            }
        }
        levels
    }
}
