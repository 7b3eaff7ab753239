//! A row of a tile: 256 cells side by side.

use crate::engine::plane::{AnyPlane, Plane, Stored};

/// The cells in a row. Cell `c` is bit `c % 64` of word `c / 64`.
pub(super) const WIDTH: usize = Plane::BITS;

#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    /// Cells beyond the grid hold 0 between steps, or 1 in a folded tile: too little to flash.
    pub stored: Stored,
    /// The cells that have flashed in this step. Between steps, unless the tile is folded, those that
    /// flash from the tick alone.
    pub flashed: Plane,
}

/// The words of the first `cells` cells.
#[inline]
pub(super) fn first(cells: usize) -> [u64; 4] {
    std::array::from_fn(|word| !u64::MAX.unbounded_shl(cells.saturating_sub(64 * word) as u32))
}

/// The bit of one cell.
#[inline]
pub(super) fn only(cell: usize) -> Plane {
    Plane(std::array::from_fn(|word| u64::from(word == cell / 64) << (cell % 64)))
}
