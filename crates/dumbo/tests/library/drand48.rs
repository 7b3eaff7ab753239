//! The grids of `large.tsv`: what Perl makes with `srand(seed)` and `int(rand(10))`.

use dumbo::Grid;

pub fn grid(seed: u64, width: usize, height: usize) -> Grid {
    let mut x = seed << 16 | 0x330e;
    let mut level = || {
        x = x.wrapping_mul(0x5_deec_e66d).wrapping_add(11) % (1 << 48);
        ((x * 10) >> 48) as u8
    };
    Grid::from_rows((0..height).map(|_| (0..width).map(|_| level()).collect::<Vec<_>>())).unwrap()
}
