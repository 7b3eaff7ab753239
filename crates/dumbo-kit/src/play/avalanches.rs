//! The avalanches of one step: the largest joined sets of the cells that flash in it.
//!
//! The engines do not know waves, so the step is taken again on a byte for each cell. Whether a
//! neighbor flashes is a coin toss, so nothing branches on it: each neighbor is written to the end of
//! a list, which grows only if it does.

use dumbo::{Grid, Neighbors};
use serde::Serialize;

use super::patches::Patches;
use crate::region::Region;

/// Marks the byte of a cell on the edge, whose neighbors are not at fixed distances.
const EDGE: u8 = 0x80;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Avalanche {
    pub size: usize,
    /// The number of its last wave.
    pub waves: u32,
    /// Of its first cell in reading order.
    pub row: usize,
    pub column: usize,
    /// Its cells that flash in the first wave, with no help from another.
    pub triggers: usize,
}

impl Avalanche {
    /// Those of the step after this grid that have a cell in the region, each whole, in the reading
    /// order of their first cells.
    pub fn all_after(grid: &Grid, region: Region) -> Vec<Self> {
        let width = grid.width();
        let is_whole = region == Region::whole(grid);
        let (flashed, ends) = cascade(grid);
        let patches = Patches::of(&flashed, grid);
        let blank = |first: &usize| {
            let (row, column) = (first / width, first % width);
            (Self { size: 0, waves: 0, row, column, triggers: 0 }, is_whole)
        };
        let mut all = Vec::from_iter(patches.firsts.iter().map(blank));
        for (wave, ends) in (1..).zip(ends.windows(2)) {
            for cell in flashed[ends[0]..ends[1]].iter().map(|&cell| cell as usize) {
                let (avalanche, is_seen) = &mut all[patches.with(cell)];
                avalanche.size += 1;
                avalanche.waves = wave;
                avalanche.triggers += usize::from(wave == 1);
                *is_seen = *is_seen || region.contains((cell / width, cell % width));
            }
        }
        all.into_iter().filter_map(|(avalanche, is_seen)| is_seen.then_some(avalanche)).collect()
    }
}

/// The cells that flash in the next step, wave by wave, and their number after 0, 1, 2... waves.
fn cascade(grid: &Grid) -> (Vec<u32>, Vec<usize>) {
    let width = grid.width();
    let full = grid.rule().threshold + 1;
    let mut levels: Vec<u8> = grid.levels().iter().map(|level| level + 1).collect();
    let cells = levels.len();
    let mut list = vec![0; cells + 1];
    let mut len = 0;
    let mut ends = vec![0];
    for (cell, &level) in (0..).zip(&levels) {
        list[len] = cell;
        len += usize::from(level == full);
    }
    let sides = (0..cells).step_by(width).flat_map(|start| [start, start + width - 1]);
    (0..width).chain(cells - width..cells).chain(sides).for_each(|cell| levels[cell] |= EDGE);
    let mut done = 0;
    while done < len {
        ends.push(len);
        let wave = done..len;
        done = len;
        for at in wave {
            around(grid, list[at] as usize, &mut levels, |next, level| {
                *level += 1;
                list[len] = next;
                len += usize::from(*level & !EDGE == full);
            });
        }
    }
    list.truncate(len);
    (list, ends)
}

/// Visits each neighbor of a cell, with its byte.
#[inline(always)]
fn around(grid: &Grid, cell: usize, levels: &mut [u8], mut visit: impl FnMut(u32, &mut u8)) {
    let width = grid.width();
    let neighbors = grid.rule().neighbors;
    let is_edge = levels[cell] >= EDGE;
    let mut visit = |next: usize| visit(next as u32, &mut levels[next]);
    if is_edge {
        for (row, column) in grid.neighbors((cell / width, cell % width), neighbors) {
            visit(row * width + column);
        }
        return;
    }
    let (up, down) = (cell - width, cell + width);
    for next in [up, cell - 1, cell + 1, down] {
        visit(next);
    }
    if neighbors != Neighbors::Four {
        for next in [up - 1, up + 1, down - 1, down + 1] {
            visit(next);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use dumbo::{Generator, Rule};

    use super::*;
    use crate::play::Waves;

    /// From the reference engine's waves.
    fn plain(grid: &Grid, region: Region) -> Vec<Avalanche> {
        let numbered = |wave: crate::play::Wave| {
            wave.cells.into_iter().map(move |cell| (cell, wave.number as u32))
        };
        let mut flashed: BTreeMap<_, _> = Waves::after(grid).flat_map(numbered).collect();
        let mut all = Vec::new();
        while let Some(first @ ((row, column), _)) = flashed.pop_first() {
            let mut avalanche = Avalanche { size: 0, waves: 0, row, column, triggers: 0 };
            let mut is_seen = false;
            let mut open = vec![first];
            while let Some((cell, wave)) = open.pop() {
                avalanche.size += 1;
                avalanche.waves = avalanche.waves.max(wave);
                avalanche.triggers += usize::from(grid[cell] == grid.rule().threshold);
                is_seen |= region.contains(cell);
                let around = grid.neighbors(cell, grid.rule().neighbors);
                open.extend(around.filter_map(|next| flashed.remove_entry(&next)));
            }
            all.extend(is_seen.then_some(avalanche));
        }
        all
    }

    #[test]
    fn avalanches_are_the_joined_flashes_of_the_reference_under_any_rule() {
        let mut total = 0;
        for seed in 0..360 {
            let rule = Rule::CLASSIC
                .with_threshold(9 - (seed / 4 % 9) as u8)
                .with_wrap(seed & 1 == 1)
                .with_neighbors([Neighbors::Eight, Neighbors::Four][seed / 2 % 2]);
            let (width, height) = (1 + seed % 23, 1 + seed % 13);
            let generator = Generator::new(width, height, seed as u64).unwrap();
            let mut grid = generator.with_rule(rule).unwrap().grid(0);
            let part = format!("{},{},1x1", height / 2, width / 3).parse().unwrap();
            for region in [Region::whole(&grid), part].repeat(6) {
                let found = Avalanche::all_after(&grid, region);
                assert_eq!(found, plain(&grid, region), "{grid:?}");
                total += found.len();
                grid = grid.tick().reset();
            }
        }
        assert!(total > 2000, "{total}");
    }
}
