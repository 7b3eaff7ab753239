//! A grid that is too large for registers, on whichever of two engines suits its cascades now.
//!
//! Both store a cell alike, so changing over only moves bits, and costs a few steps. Nothing outside
//! can tell: sets of cells are in the order of the lanes even while the tiles run.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::bytes::View;
use super::lanes::{self, Lanes, Layout};
use super::ledger::Ledger;
use super::plane::{AnyPlane, Plane};
use super::tiled::{self, Tiled};
use crate::grid::{Grid, Shape};

#[derive(Clone)]
pub(super) struct Large<P> {
    engine: Engine<P>,
    view: View,
    /// `None` if the grid does not suit the lanes, and so is on tiles for good.
    layout: Option<Arc<Layout<P>>>,
    ledger: Ledger,
    /// The flashes of the last step, which are the cells at level 0.
    flashes: Option<u64>,
}

#[derive(Clone)]
enum Engine<P> {
    Lanes(Lanes<P>),
    Tiled(Tiled),
}

/// Whether to swap a grid's rows and columns.
fn transposes(shape: Shape) -> bool {
    let Shape { width, height, .. } = shape;
    let vectors = |width: usize, height: usize| width.div_ceil(Plane::BITS) * height;
    // A tall, narrow grid would leave the tiles empty. Transposing slows the way in and out, so it
    // must save a quarter of their vectors.
    let narrow = 4 * vectors(height, width) < 3 * vectors(width, height) && !tiled::folds(shape);
    narrow || width > lanes::MAX_WIDTH && height >= Plane::BITS
}

impl<P: AnyPlane> Large<P> {
    pub fn new(grid: &Grid, level: Level) -> Self {
        let view = View::new(grid.shape(), transposes(grid.shape()), level);
        let layout = Layout::new(view.shape, level).map(Arc::new);
        let read = |span| view.read(grid.levels(), span);
        let engine = match &layout {
            Some(layout) => Engine::Lanes(Lanes::new(layout.clone(), read)),
            None => Engine::Tiled(Tiled::new(view, grid.levels())),
        };
        let ledger = Ledger::new(layout.as_ref().map_or(0, |layout| layout.bits() / Plane::BITS));
        Self { engine, view, layout, ledger, flashes: None }
    }

    /// Takes a step and returns its flashes.
    pub fn step(&mut self) -> u64 {
        let flashes = match &mut self.engine {
            Engine::Lanes(lanes) => {
                let Some(flashes) = lanes.step(self.ledger.limit()) else {
                    self.ledger.lanes_gave_up();
                    self.change_engines();
                    return self.step();
                };
                self.ledger.lanes_stepped(lanes.take_work());
                flashes
            }
            Engine::Tiled(tiled) => {
                let flashes = tiled.step();
                if self.layout.is_some() && self.ledger.tiles_stepped(tiled.take_work()) {
                    self.change_engines();
                }
                flashes
            }
        };
        *self.flashes.insert(flashes)
    }

    /// Does nothing if the grid is on tiles for good.
    pub fn change_engines(&mut self) {
        self.engine = match &self.engine {
            _ if self.layout.is_none() => return,
            Engine::Tiled(tiled) => Engine::Lanes(self.lanes_of(tiled)),
            Engine::Lanes(lanes) => {
                let mut tiled = Tiled::blank(self.view.shape, self.view.level);
                lanes.write_to(|span, word| tiled.write(span, word));
                Engine::Tiled(tiled)
            }
        };
    }

    fn lanes_of(&self, tiled: &Tiled) -> Lanes<P> {
        let layout = self.layout.clone().expect("the grid suits the lanes");
        Lanes::new(layout, |span| tiled.read(span))
    }

    pub fn same_levels(&self, other: &Self) -> bool {
        if self.flashes.zip(other.flashes).is_some_and(|(ours, theirs)| ours != theirs) {
            return false;
        }
        match (&self.engine, &other.engine) {
            (Engine::Lanes(ours), Engine::Lanes(theirs)) => ours.same_levels(theirs),
            (Engine::Tiled(ours), Engine::Tiled(theirs)) => ours.same_levels(theirs),
            (Engine::Lanes(lanes), Engine::Tiled(tiled))
            | (Engine::Tiled(tiled), Engine::Lanes(lanes)) => lanes.holds(|span| tiled.read(span)),
        }
    }

    pub fn flashed(&self, set: &mut Vec<u64>) {
        match &self.engine {
            Engine::Lanes(lanes) => lanes.flashed(set),
            Engine::Tiled(tiled) => self.in_order(set, |set| tiled.flashed(set)),
        }
    }

    pub fn differing(&self, other: &Self, set: &mut Vec<u64>) {
        match (&self.engine, &other.engine) {
            (Engine::Lanes(ours), Engine::Lanes(theirs)) => ours.differing(theirs, set),
            (Engine::Tiled(ours), Engine::Tiled(theirs)) => {
                self.in_order(set, |set| ours.differing(theirs, set))
            }
            (Engine::Lanes(lanes), Engine::Tiled(tiled))
            | (Engine::Tiled(tiled), Engine::Lanes(lanes)) => {
                lanes.differing(&self.lanes_of(tiled), set)
            }
        }
    }

    /// Fills an empty set from the tiles, in the order that all runs of the grid share.
    fn in_order(&self, set: &mut Vec<u64>, fill: impl FnOnce(&mut Vec<u64>)) {
        let Some(layout) = &self.layout else { return fill(set) };
        let mut rows = Vec::new();
        fill(&mut rows);
        layout.reorder(&rows, set);
    }

    pub fn cell(&self, bit: usize) -> usize {
        self.view.cell(match (&self.layout, &self.engine) {
            (Some(layout), _) => layout.place(bit),
            (None, Engine::Tiled(tiled)) => tiled.place(bit),
            (None, Engine::Lanes(_)) => unreachable!("lanes have a layout"),
        })
    }

    pub fn write_levels(&self, levels: &mut [u8]) {
        let view = self.view;
        match &self.engine {
            Engine::Lanes(lanes) => dispatch!(view.level, simd => lanes.write_to(
                #[inline(always)]
                |span, word| view.write(simd, levels, span, word),
            )),
            Engine::Tiled(tiled) => tiled.write_levels(view, levels),
        }
    }
}
