//! A large grid cut into 256 or 512 pieces, one in each bit of a vector, as if they were a batch of grids.
//!
//! A cell's neighbors are then the same bit of the vectors around it, and only the border of a piece
//! needs a shift. So one sweep carries a flash across a whole piece, where a tile moves it sideways
//! by one cell a visit. But a vector holds cells from all over the grid, so a lone front costs a
//! visit for each of its cells: this engine is for short cascades.
//!
//! ```text
//!   the grid               the vectors
//! +----+----+--
//! | ab | ab |              a  b       lane 0 of each is from piece 0,
//! | cd | cd |              c  d       lane 1 from piece 1, and so on
//! +----+----+--
//! ```

mod axis;
mod band;
mod border;
mod layout;
mod step;

use std::sync::Arc;

use band::Band;
#[cfg(test)]
pub(super) use layout::MIN_CELLS;
pub(super) use layout::{Layout, MAX_WIDTH};
use layout::{Square, blank};

use super::bits::bias;
use super::bytes::{Span, Word};
use super::plane::{AnyPlane, Plane, Stored};

/// The size of a band: small enough that a grid of a few million cells has many to share out.
const BAND_VECTORS: usize = if cfg!(test) { 64 } else { 1024 };

#[derive(Clone)]
pub(super) struct Lanes<P> {
    /// Of `n` bands, number `b` starts at row `b * height / n` of the pieces.
    bands: Vec<Band<P>>,
    layout: Arc<Layout<P>>,
}

impl<P: AnyPlane> Lanes<P> {
    /// Work is counted in vectors of 256 bits.
    const WEIGHT: u64 = (P::BITS / Plane::BITS) as u64;

    /// `read` gives the values of some cells, and may give anything in the bits after them.
    pub fn new(layout: Arc<Layout<P>>, read: impl Fn(Span) -> Word) -> Self {
        let width = layout.across.len;
        let height = layout.down.len;
        // An even split of at least 4 rows each leaves no band with fewer than the 2 that it needs.
        let count = height.div_ceil((BAND_VECTORS / width).clamp(4, band::MAX_HEIGHT));
        let mut squares = [blank(); 4];
        let bands = (0..count).map(|band| {
            let rows = band * height / count..(band + 1) * height / count;
            let mut stored = Vec::with_capacity(width * rows.len());
            for y in rows {
                layout.gather(y, &mut squares, &read);
                stored.extend((0..width).map(|x| column(&squares, x)));
            }
            Band::new(stored, &layout, band + 1 == count)
        });
        Self { bands: bands.collect(), layout }
    }

    fn rows(&self) -> impl Iterator<Item = &[Stored<P>]> {
        self.bands.iter().flat_map(|band| band.stored.chunks(self.layout.across.len))
    }

    /// Hands out the values of all cells, some twice. The bits after a span's are arbitrary.
    #[inline(always)]
    pub fn write_to(&self, mut write: impl FnMut(Span, Word)) {
        let mut squares = [blank(); 4];
        for (y, row) in self.rows().enumerate() {
            for (x, stored) in row.iter().enumerate() {
                squares.iter_mut().zip(stored.0).for_each(|(square, plane)| square[x] = plane);
            }
            squares.iter_mut().for_each(|square| self.layout.transpose(square));
            for lane in 0..P::BITS {
                let word = squares.each_ref().map(|square| square[lane % 64].words()[lane / 64]);
                write(self.layout.span(y, lane), word);
            }
        }
    }

    /// Takes a step and returns its flashes. Gives up, with no level changed, once its work is over
    /// `limit`.
    pub fn step(&mut self, limit: u64) -> Option<u64> {
        step::step(&self.layout, &mut self.bands, limit / Self::WEIGHT)
    }

    /// The work since the last call.
    pub fn take_work(&mut self) -> u64 {
        let work: u64 = self.bands.iter_mut().map(|band| std::mem::take(&mut band.work)).sum();
        work * Self::WEIGHT
    }

    pub fn same_levels(&self, other: &Self) -> bool {
        self.bands.iter().zip(&other.bands).all(|(ours, theirs)| ours.stored == theirs.stored)
    }

    /// Whether the cells have the values that `read` gives. It stops at the first row that differs.
    pub fn holds(&self, read: impl Fn(Span) -> Word) -> bool {
        let mut squares = [blank(); 4];
        self.rows().enumerate().all(|(y, row)| {
            self.layout.gather(y, &mut squares, &read);
            row.iter().enumerate().all(|(x, stored)| *stored == column(&squares, x))
        })
    }

    pub fn flashed(&self, set: &mut Vec<u64>) {
        let rested = Stored::splat(bias(self.layout.shape.rule.threshold));
        set.reserve(P::WORDS * self.layout.vectors());
        for stored in self.bands.iter().flat_map(|band| &band.stored) {
            set.extend(stored.equal(&rested).words());
        }
        self.layout.drop_copies(set);
    }

    pub fn differing(&self, other: &Self, set: &mut Vec<u64>) {
        set.reserve(P::WORDS * self.layout.vectors());
        for (ours, theirs) in self.bands.iter().zip(&other.bands) {
            for (ours, theirs) in ours.stored.iter().zip(&theirs.stored) {
                set.extend(ours.unequal(theirs).words());
            }
        }
        self.layout.drop_copies(set);
    }
}

#[inline(always)]
fn column<P: AnyPlane>([a, b, c, d]: &[Square<P>; 4], x: usize) -> Stored<P> {
    Stored([a[x], b[x], c[x], d[x]])
}
