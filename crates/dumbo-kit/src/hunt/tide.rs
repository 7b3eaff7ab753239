//! Levels for a sea of which only the beats are known.

use dumbo::Grid;

use super::cells::{later, put};
use super::chart::ISLAND;

/// The grid one period of the sea later, if the sea is made to keep these beats meanwhile. Each of its
/// cells has then flashed, and has the level that its neighbors have given it since.
pub fn flood(mut grid: Grid, beats: &[u8], period: u8) -> Grid {
    let top = grid.rule().threshold;
    let sea = || beats.iter().copied().enumerate().filter(|&(_, beat)| beat != ISLAND);
    let mut levels = vec![0; beats.len()];
    for now in (1..period).chain([0]) {
        for (cell, beat) in sea() {
            put(&mut grid, cell, if beat == now { top } else { 0 });
        }
        grid = later(&grid, 1);
        for (level, &gain) in levels.iter_mut().zip(grid.levels()) {
            *level = if gain == 0 { 0 } else { top.min(*level + gain) };
        }
    }
    for (cell, _) in sea() {
        put(&mut grid, cell, levels[cell]);
    }
    grid
}
