//! Where a grid's cells lie in the tiles.

use super::folded;
use super::row::WIDTH;
use super::tile::MAX_HEIGHT;
use crate::grid::Shape;
use crate::rule::Neighbors;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub shape: Shape,
    /// Whether it is one [folded] tile.
    pub folded: bool,
    pub tile_height: usize,
    /// The tiles side by side, and one above another.
    pub across: usize,
    down: usize,
}

impl Layout {
    pub fn new(shape: Shape) -> Self {
        let Shape { width, height, .. } = shape;
        let tile_height = height.div_ceil(height.div_ceil(MAX_HEIGHT));
        let (across, down) = (width.div_ceil(WIDTH), height.div_ceil(tile_height));
        Self { shape, folded: false, tile_height, across, down }
    }

    pub fn folded(shape: Shape) -> Self {
        Self { shape, folded: true, tile_height: folded::rows(shape), across: 1, down: 1 }
    }

    pub fn tiles(self) -> usize {
        self.across * self.down
    }

    /// A tile's width and height.
    pub fn size(self, tile: usize) -> (usize, usize) {
        let (row, column) = (tile / self.across * self.tile_height, tile % self.across * WIDTH);
        (WIDTH.min(self.shape.width - column), self.tile_height.min(self.shape.height - row))
    }

    /// A cell's tile, the row in it and the bit in that.
    #[inline]
    pub fn locate(self, row: usize, column: usize) -> (usize, usize, usize) {
        debug_assert!(!self.folded, "a folded tile has no spans");
        let band = row / self.tile_height;
        let row = row % self.tile_height;
        (band * self.across + column / WIDTH, row, column % WIDTH)
    }

    /// The tiles around one, in reading order.
    pub fn around(self, tile: usize) -> [Option<u32>; 8] {
        let rule = self.shape.rule;
        std::array::from_fn(|direction| {
            let (down, right) = Neighbors::Eight.offsets()[direction];
            let row = rule.beside(tile / self.across, down, self.down)?;
            Some((row * self.across + rule.beside(tile % self.across, right, self.across)?) as u32)
        })
    }
}
