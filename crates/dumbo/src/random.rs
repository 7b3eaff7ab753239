//! The seeded generator.

use std::ops::RangeInclusive;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::grid::{Grid, GridError, Shape};
use crate::rule::Rule;

/// Makes random grids that are the same on every platform and in every release. The manual
/// gives the algorithm, under the command `generate`.
///
/// ```
/// let generator = dumbo::Generator::new(4, 2, 7)?.with_levels(1..=8)?;
/// assert_eq!(generator.grid(1_000_000), generator.grid(1_000_000));
/// assert!(generator.grid(0).levels().iter().all(|level| (1..=8).contains(level)));
/// # Ok::<(), dumbo::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator {
    shape: Shape,
    seed: u64,
    /// `None` is every level that the rule allows.
    levels: Option<RangeInclusive<u8>>,
}

impl Generator {
    /// A generator of grids under the classic rule, with levels from 0 to 9. Fails if no grid can
    /// have this size.
    pub fn new(width: usize, height: usize, seed: u64) -> Result<Self, GridError> {
        Ok(Self { shape: Shape::new(width, height, Rule::CLASSIC)?, seed, levels: None })
    }

    /// Gives the grids this rule. Unless they are narrowed, levels run from 0 to its threshold.
    pub fn with_rule(self, rule: Rule) -> Result<Self, GridError> {
        Self { shape: Shape::new(self.shape.width, self.shape.height, rule)?, ..self }.checked()
    }

    /// Narrows the levels. Real puzzle inputs have `1..=8`.
    pub fn with_levels(self, levels: RangeInclusive<u8>) -> Result<Self, GridError> {
        Self { levels: Some(levels), ..self }.checked()
    }

    fn checked(self) -> Result<Self, GridError> {
        let threshold = self.shape.rule.threshold;
        match &self.levels {
            Some(levels) if levels.is_empty() || *levels.end() > threshold => {
                Err(GridError::LevelRange { threshold })
            }
            _ => Ok(self),
        }
    }

    /// The grid with this index. It costs the same for any index.
    pub fn grid(&self, index: u64) -> Grid {
        self.stream(index).grid()
    }

    /// A practice input like the puzzle's: of the 10x10 grids with levels 1 to 8 that follow one
    /// another in this index's stream, the first to synchronize at a step from 200 to 800.
    ///
    /// ```
    /// let grid = dumbo::Generator::puzzle(1, 0);
    /// assert!(matches!(grid.solve().part2, dumbo::Part2::Step(200..=800)));
    /// ```
    pub fn puzzle(seed: u64, index: u64) -> Grid {
        let shape = Shape { width: 10, height: 10, rule: Rule::CLASSIC };
        let mut stream = Self { shape, seed, levels: Some(1..=8) }.stream(index);
        loop {
            let grid = stream.grid();
            let quiet = grid.steps().take(800).take_while(|&flashes| flashes < 100).count();
            if (200..=800).contains(&(quiet + 1)) {
                return grid;
            }
        }
    }

    fn stream(&self, index: u64) -> Stream {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        let mut bytes = ChaCha8Rng::from_seed(key);
        bytes.set_stream(index);
        let levels = self.levels.clone().unwrap_or(0..=self.shape.rule.threshold);
        let lowest = *levels.start();
        let choices = levels.len() as u16;
        Stream { shape: self.shape, bytes, lowest, choices, spare: Vec::new() }
    }
}

/// The grids of one index, one after another.
struct Stream {
    shape: Shape,
    bytes: ChaCha8Rng,
    lowest: u8,
    choices: u16,
    /// Levels drawn beyond the end of the last grid.
    spare: Vec<u8>,
}

impl Stream {
    const BLOCK: usize = 64;

    fn grid(&mut self) -> Grid {
        let cells = self.shape.cells();
        let choices = self.choices;
        let highest = (255 - 256 % choices) as u8;
        let reciprocal = (1u32 << 16).div_ceil(choices.into());
        let mut levels = Vec::with_capacity(cells + Self::BLOCK);
        levels.append(&mut self.spare);
        while levels.len() < cells {
            let mut bytes = [0; Self::BLOCK];
            self.bytes.fill_bytes(&mut bytes);
            // `byte % choices` without a division, so that it runs as vector code.
            let mut block = bytes.map(|byte| {
                let quotient = ((u32::from(byte) * reciprocal) >> 16) as u16;
                (u16::from(byte) - quotient * choices) as u8 + self.lowest
            });
            let mut kept = 0;
            for (at, byte) in bytes.into_iter().enumerate() {
                block[kept % Self::BLOCK] = block[at];
                kept += usize::from(byte <= highest);
            }
            levels.extend_from_slice(&block[..kept]);
        }
        self.spare = levels.split_off(cells);
        Grid::new(self.shape, levels)
    }
}
