//! The yardstick for every speed ratio: a padded byte grid and an explicit stack.
//! It runs about as fast as the best scalar solutions in public. Do not tune or slow it.

/// A grid with a border of zeros. During a step, zero means "outside, or already flashed".
pub struct Baseline {
    levels: Vec<u8>,
    width: usize,
    height: usize,
    stack: Vec<usize>,
}

impl Baseline {
    /// Reads clean rows of digits.
    pub fn new(text: &str) -> Self {
        let rows: Vec<&str> = text.lines().collect();
        let (width, height) = (rows[0].len(), rows.len());
        let mut levels = vec![0; (width + 2) * (height + 2)];
        for (y, row) in rows.iter().enumerate() {
            for (x, digit) in row.bytes().enumerate() {
                levels[(y + 1) * (width + 2) + x + 1] = digit - b'0';
            }
        }
        Self { levels, width, height, stack: Vec::with_capacity(width * height) }
    }

    /// The levels, with their border.
    pub fn levels(&self) -> &[u8] {
        &self.levels
    }

    /// Takes one step and returns its flashes.
    pub fn step(&mut self) -> u64 {
        let levels = &mut self.levels[..];
        let stack = &mut self.stack;
        let stride = self.width + 2;
        for y in 1..=self.height {
            for cell in y * stride + 1..y * stride + 1 + self.width {
                levels[cell] += 1;
                if levels[cell] > 9 {
                    levels[cell] = 0;
                    stack.push(cell);
                }
            }
        }
        let mut flashes = 0;
        while let Some(cell) = stack.pop() {
            flashes += 1;
            let (up, down) = (cell - stride, cell + stride);
            for next in [up - 1, up, up + 1, cell - 1, cell + 1, down - 1, down, down + 1] {
                if levels[next] != 0 {
                    levels[next] += 1;
                    if levels[next] > 9 {
                        levels[next] = 0;
                        stack.push(next);
                    }
                }
            }
        }
        flashes
    }

    /// Both parts in one pass. Never returns for a grid that never synchronizes.
    pub fn solve(mut self) -> (u64, u64) {
        let mut part1 = 0;
        let mut part2 = 0;
        let mut step = 0;
        while step < 100 || part2 == 0 {
            step += 1;
            let flashes = self.step();
            if step <= 100 {
                part1 += flashes;
            }
            if part2 == 0 && flashes == (self.width * self.height) as u64 {
                part2 = step;
            }
        }
        (part1, part2)
    }
}
