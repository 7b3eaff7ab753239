//! The cells of one island, laid flat.

use std::collections::BTreeMap;

use dumbo::{Grid, Neighbors};

use crate::progress::{Cancelled, Progress, Watch};
use crate::region::{Region, Size};

pub struct Outline {
    /// Each cell's index, and its row and column. Across a wrapped edge, those count on.
    pub cells: Vec<(u32, [i32; 2])>,
    /// The grid's height, if the island runs all the way around it; and likewise its width.
    pub rings: [Option<i32>; 2],
    pub region: Region,
}

impl Outline {
    /// Takes the island with the cell `first` out of the `land`.
    pub fn take(
        first: usize,
        land: &mut [bool],
        grid: &Grid,
        watch: &mut Watch<'_>,
    ) -> Result<Self, Cancelled> {
        let rule = grid.rule();
        let sides = [grid.height() as i32, grid.width() as i32];
        let steps = [[-1, 0], [0, -1], [0, 1], [1, 0], [-1, -1], [-1, 1], [1, -1], [1, 1]];
        let steps = &steps[..if rule.neighbors == Neighbors::Four { 4 } else { 8 }];
        let start = [first as i32 / sides[1], first as i32 % sides[1]];
        let mut cells = vec![(first as u32, start)];
        let mut rings = [None; 2];
        let (mut low, mut high) = (start, start);
        // Where the cells of a wrapped grid were laid. A ring meets one of them at another place.
        let mut laid = BTreeMap::new();
        laid.insert(first, start);
        land[first] = false;
        let mut done = 0;
        while let Some(&(_, from)) = cells.get(done) {
            if done % 4096 == 0 {
                Progress::Busy.tell(watch)?;
            }
            done += 1;
            for step in steps {
                let place = [0, 1].map(|axis| from[axis] + step[axis]);
                let inside = [0, 1].iter().all(|&axis| (0..sides[axis]).contains(&place[axis]));
                let at = match inside {
                    true => place,
                    false if rule.wrap => [0, 1].map(|axis| place[axis].rem_euclid(sides[axis])),
                    false => continue,
                };
                let cell = (at[0] * sides[1] + at[1]) as usize;
                if std::mem::take(&mut land[cell]) {
                    cells.push((cell as u32, place));
                    low = [0, 1].map(|axis| low[axis].min(at[axis]));
                    high = [0, 1].map(|axis| high[axis].max(at[axis]));
                    laid.extend(rule.wrap.then_some((cell, place)));
                } else if let Some(other) = laid.get(&cell) {
                    for axis in (0..2).filter(|&axis| other[axis] != place[axis]) {
                        rings[axis] = Some(sides[axis]);
                    }
                }
            }
        }
        let [height, width] = [0, 1].map(|axis| (high[axis] - low[axis] + 1) as usize);
        let (row, column) = (low[0] as usize, low[1] as usize);
        Ok(Self { cells, rings, region: Region { row, column, size: Size { width, height } } })
    }

    /// The cells in reading order.
    pub fn indices(&self) -> Vec<u32> {
        let mut indices: Vec<_> = self.cells.iter().map(|&(cell, _)| cell).collect();
        indices.sort_unstable();
        indices
    }
}
