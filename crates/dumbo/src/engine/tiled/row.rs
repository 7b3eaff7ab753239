//! A row of 256 cells as bit planes, and its conversion from and to bytes.

use fearless_simd::{mask8x64, prelude::*, u8x64};

/// The cells in a row. Column `c` is bit `c % 64` of word `c / 64`.
pub(super) const WIDTH: usize = 256;

/// One bit for each cell of a row.
pub(super) type Plane = [u64; 4];

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Row {
    /// The stored values, lowest bit first. Columns beyond the grid hold 0, too little to flash.
    pub planes: [Plane; 4],
    /// The cells that have flashed in this step.
    pub flashed: Plane,
}

impl Row {
    #[inline(always)]
    pub fn pack<S: Simd>(simd: S, stored: &[u8; WIDTH]) -> Self {
        let mut row = Self::default();
        for (word, bytes) in stored.chunks_exact(64).enumerate() {
            let bytes = u8x64::from_slice(simd, bytes);
            for (bit, plane) in row.planes.iter_mut().enumerate() {
                plane[word] = (bytes & (1 << bit)).simd_eq(1 << bit).to_bitmask();
            }
        }
        row
    }

    /// The stored values less `bias`.
    #[inline(always)]
    pub fn unpack<S: Simd>(&self, simd: S, bias: u8) -> [u8; WIDTH] {
        let mut levels = [0; WIDTH];
        for (word, levels) in levels.chunks_exact_mut(64).enumerate() {
            let mut bytes = u8x64::splat(simd, bias.wrapping_neg());
            for (bit, plane) in self.planes.iter().enumerate() {
                bytes = mask8x64::from_bitmask(simd, plane[word]).select(bytes + (1 << bit), bytes);
            }
            bytes.store_slice(levels);
        }
        levels
    }

    pub fn get(&self, column: usize) -> u8 {
        self.planes.iter().rfold(0, |value, plane| value << 1 | bit(plane, column) as u8)
    }

    pub fn differences(&self, other: &Self) -> Plane {
        let planes = || self.planes.iter().zip(&other.planes);
        std::array::from_fn(|word| planes().fold(0, |any, (a, b)| any | (a[word] ^ b[word])))
    }
}

#[inline(always)]
pub(super) fn bit(plane: &Plane, column: usize) -> u64 {
    plane[column / 64 % 4] >> (column % 64) & 1
}

/// The plane of the first `columns` cells.
pub(super) fn first(columns: usize) -> Plane {
    std::array::from_fn(|word| !u64::MAX.unbounded_shl(columns.saturating_sub(64 * word) as u32))
}
