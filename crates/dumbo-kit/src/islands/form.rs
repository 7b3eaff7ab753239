//! The one way to write an island down, of all its moves, turns, mirrorings and shifts in time.
//!
//! Names are promised to last, so nothing here may change what a form is or how it is hashed.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigUint;
use num_integer::Integer;

use super::necklace::Necklaces;
use super::outline::Outline;
use crate::progress::{Cancelled, Progress, Watch};

/// The cells in reading order. An island's form is the least of all that it can be given.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Form(Vec<Cell>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cell {
    place: [i32; 2],
    necklace: u32,
    phase: u32,
}

impl Form {
    pub fn of(
        outline: &Outline,
        necklaces: &Necklaces<'_>,
        watch: &mut Watch<'_>,
    ) -> Result<Self, Cancelled> {
        let mut forms = Vec::new();
        for turn in 0..8 {
            let axes = [turn & 1, !turn & 1];
            let signs = [2, 4].map(|bit| 1 - 2 * i32::from(turn & bit != 0));
            let cells = outline.cells.iter().map(|&(cell, place)| {
                let (necklace, phase) = necklaces.of(cell);
                Cell { place: [0, 1].map(|axis| place[axes[axis]] * signs[axis]), necklace, phase }
            });
            let rings = axes.map(|axis| outline.rings[axis]);
            forms.push(Self::least_move(cells.collect(), rings, necklaces, watch)?);
        }
        Ok(forms.into_iter().min().expect("there are eight"))
    }

    /// An island is moved up to row 0 and column 0. Along a ring there is no first row or column, so
    /// each cell with the rarest necklace is tried as that.
    fn least_move(
        cells: Vec<Cell>,
        rings: [Option<i32>; 2],
        necklaces: &Necklaces<'_>,
        watch: &mut Watch<'_>,
    ) -> Result<Self, Cancelled> {
        let low = [0, 1].map(|axis| cells.iter().map(|cell| cell.place[axis]).min().unwrap_or(0));
        let wrapped = |place: [i32; 2]| {
            [0, 1].map(|axis| rings[axis].map_or(place[axis], |len| place[axis].rem_euclid(len)))
        };
        let minus = |a: [i32; 2], b: [i32; 2]| wrapped([a[0] - b[0], a[1] - b[1]]);
        let mut seen_from = |origin: [i32; 2]| {
            Progress::Busy.tell(watch)?;
            let moved = cells.iter().map(|cell| Cell { place: minus(cell.place, origin), ..*cell });
            Ok(Self::least_time(moved.collect(), necklaces))
        };
        if rings == [None; 2] {
            return seen_from(low);
        }
        let mut origins = BTreeMap::<u32, Vec<_>>::new();
        for cell in &cells {
            let origin = [0, 1].map(|axis| rings[axis].map_or(low[axis], |_| cell.place[axis]));
            origins.entry(cell.necklace).or_default().push(wrapped(origin));
        }
        let origins = origins.into_values().min_by_key(Vec::len).expect("an island has a cell");
        let mut best = (seen_from(origins[0])?, origins[0]);
        let mut tried = BTreeSet::new();
        tried.insert(origins[0]);
        for origin in origins {
            if !tried.insert(origin) {
                continue;
            }
            let form = seen_from(origin)?;
            if form == best.0 {
                // The island repeats itself under this move, which so leads to no new form.
                let back = minus(origin, best.1);
                let mut known = Vec::from_iter(tried.clone());
                while let Some(next) = known.pop().map(|origin| minus(origin, back)) {
                    known.extend(tried.insert(next).then_some(next));
                }
            }
            best = best.min((form, origin));
        }
        Ok(best.0)
    }

    /// The shift in time that gives the first cell its least phase, then the second, and so on. Only
    /// the first cell of each period has a say: after it, the shift is fixed modulo that period.
    fn least_time(mut cells: Vec<Cell>, necklaces: &Necklaces<'_>) -> Self {
        cells.sort_unstable_by_key(|cell| cell.place);
        // Any multiple of `stride` may still be added to `shift`.
        let mut shift = BigUint::ZERO;
        let mut stride = BigUint::from(1u8);
        let mut fixed = BTreeMap::new();
        for cell in &mut cells {
            let period = necklaces.levels(cell.necklace).len() as u64;
            let phase = u64::from(cell.phase);
            let own = *fixed.entry(period).or_insert_with(|| {
                let rest =
                    |number: &BigUint| u64::try_from(number % period).expect("it is smaller");
                let start = rest(&shift);
                let step = rest(&stride);
                let choices = period / step.gcd(&period);
                let strides = (0..choices).min_by_key(|n| (phase + start + n * step) % period);
                shift += &stride * strides.unwrap_or(0);
                stride *= choices;
                rest(&shift)
            });
            cell.phase = ((phase + own) % period) as u32;
        }
        Self(cells)
    }

    pub fn period(&self, necklaces: &Necklaces<'_>) -> BigUint {
        let mut periods = BTreeSet::new();
        periods.extend(self.0.iter().map(|cell| necklaces.levels(cell.necklace).len()));
        periods.into_iter().fold(1u8.into(), |all, period| all.lcm(&period.into()))
    }

    /// Each cell's row, column and first level.
    pub fn portrait(&self, necklaces: &Necklaces<'_>) -> Vec<(usize, usize, u8)> {
        let level = |cell: &Cell| necklaces.levels(cell.necklace)[cell.phase as usize];
        let drawn = |cell: &Cell| (cell.place[0] as usize, cell.place[1] as usize, level(cell));
        self.0.iter().map(drawn).collect()
    }

    pub fn flash_rates(&self, necklaces: &Necklaces<'_>) -> Vec<(usize, usize)> {
        self.0.iter().map(|cell| necklaces.flash_rate(cell.necklace)).collect()
    }

    /// The top 40 bits of the 64-bit FNV-1a of each cell's necklace, and then its row, column,
    /// period and phase as little-endian 32-bit numbers.
    pub fn hash(&self, necklaces: &Necklaces<'_>) -> u64 {
        let bytes = self.0.iter().flat_map(|&Cell { place: [row, column], necklace, phase }| {
            let levels = necklaces.levels(necklace);
            let numbers = [row as u32, column as u32, levels.len() as u32, phase];
            levels.iter().copied().chain(numbers.into_iter().flat_map(u32::to_le_bytes))
        });
        let fnv = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        bytes.fold(0xcbf2_9ce4_8422_2325, fnv) >> 24
    }
}
