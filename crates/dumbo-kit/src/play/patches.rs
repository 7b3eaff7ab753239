//! The largest joined parts of a set of cells.
//!
//! The unit is a *run*: cells side by side in one row. Of two runs that touch, the one that starts
//! later does so with its first cell. So only those cells are looked at, and the rest are bits.

use dumbo::{Grid, Neighbors};

pub struct Patches {
    /// For each 64 cells, those that start a run, and the number of runs before them.
    starts: Vec<(u64, u32)>,
    /// The patch of each run. While they are being joined: an earlier run of it, or the run itself.
    patches: Vec<u32>,
    /// The first cell of each patch, in reading order.
    pub firsts: Vec<usize>,
}

impl Patches {
    /// Cells are given as `row * width + column`, and joined through the rule's neighbors.
    pub fn of(cells: &[u32], grid: &Grid) -> Self {
        let width = grid.width();
        let total = grid.levels().len();
        let rule = grid.rule();
        let set = bits(total, cells.iter().map(|&cell| cell as usize));
        let has = |cell: usize| set.get(cell / 64).is_some_and(|word| word >> (cell % 64) & 1 == 1);
        let row_starts = bits(total, (0..total).step_by(width));
        let mut runs = 0;
        let mut carry = 0;
        let starts = set.iter().zip(row_starts).map(|(&word, row_starts)| {
            let starts = word & (!(word << 1 | carry) | row_starts);
            carry = word >> 63;
            runs += starts.count_ones();
            (starts, runs - starts.count_ones())
        });
        let starts: Vec<_> = starts.collect();
        let heads = ones(starts.iter().map(|(word, _)| *word));
        let mut found = Self { starts, patches: (0..runs).collect(), firsts: Vec::new() };

        let mut row_start = 0;
        for (run, &head) in heads.iter().enumerate() {
            while head >= row_start + width {
                row_start += width;
            }
            let reach = usize::from(rule.neighbors != Neighbors::Four && head > row_start);
            for level in [head.wrapping_sub(width), head + width] {
                // If both are in the set, they are of one run.
                let next = if has(level) { level } else { level.wrapping_sub(reach) };
                if has(next) {
                    found.join(run, found.run(next));
                }
            }
        }
        if rule.wrap {
            for cell in (0..width).chain((0..total).step_by(width)).filter(|&cell| has(cell)) {
                let around = grid.neighbors((cell / width, cell % width), rule.neighbors);
                for next in around.map(|(row, column)| row * width + column).filter(|&at| has(at)) {
                    found.join(found.run(cell), found.run(next));
                }
            }
        }
        for (run, head) in heads.into_iter().enumerate() {
            found.patches[run] = match found.patches[run] as usize {
                earlier if earlier < run => found.patches[earlier],
                _ => {
                    found.firsts.push(head);
                    found.firsts.len() as u32 - 1
                }
            };
        }
        found
    }

    /// The number of the patch that has this cell of the set.
    pub fn with(&self, cell: usize) -> usize {
        self.patches[self.run(cell)] as usize
    }

    fn run(&self, cell: usize) -> usize {
        let (starts, before) = self.starts[cell / 64];
        (before + (starts << (63 - cell % 64)).count_ones()) as usize - 1
    }

    fn join(&mut self, one: usize, other: usize) {
        let [one, other] = [one, other].map(|mut run| {
            while self.patches[run] as usize != run {
                self.patches[run] = self.patches[self.patches[run] as usize];
                run = self.patches[run] as usize;
            }
            run
        });
        self.patches[one.max(other)] = one.min(other) as u32;
    }
}

fn bits(len: usize, ones: impl Iterator<Item = usize>) -> Vec<u64> {
    let mut words = vec![0; len.div_ceil(64)];
    ones.for_each(|one| words[one / 64] |= 1 << (one % 64));
    words
}

fn ones(words: impl Iterator<Item = u64>) -> Vec<usize> {
    let mut ones = Vec::new();
    for (at, mut word) in words.enumerate() {
        while word != 0 {
            ones.push(64 * at + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
    ones
}
