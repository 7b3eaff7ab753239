//! Everything that decides the result of a census.

use dumbo::{Generator, GridError, Neighbors, Rule};
use serde::{Deserialize, Serialize};

use crate::natural::Whole;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub width: usize,
    pub height: usize,
    pub seed: Whole,
    pub count: Whole,
    /// The lowest and the highest.
    pub levels: (u8, u8),
    pub threshold: u8,
    pub neighbors: u8,
    pub wrap: bool,
    pub max_steps: Option<Whole>,
}

impl Settings {
    pub fn generator(&self) -> Result<Generator, GridError> {
        let neighbors = if self.neighbors == 4 { Neighbors::Four } else { Neighbors::Eight };
        let rule = Rule::CLASSIC
            .with_threshold(self.threshold)
            .with_neighbors(neighbors)
            .with_wrap(self.wrap);
        Generator::new(self.width, self.height, self.seed.0)?
            .with_rule(rule)?
            .with_levels(self.levels.0..=self.levels.1)
    }

    /// The size and the flags that say which grids these are, leaving out defaults.
    pub fn grids(&self) -> String {
        let &Self { width, height, seed: Whole(seed), levels, threshold, neighbors, wrap, .. } =
            self;
        let flags = [
            Some(format!("{width}x{height} --seed {seed}")),
            (levels != (0, threshold)).then(|| format!("--levels {}-{}", levels.0, levels.1)),
            wrap.then(|| "--wrap".into()),
            (neighbors != 8).then(|| format!("--neighbors {neighbors}")),
            (threshold != 9).then(|| format!("--threshold {threshold}")),
        ];
        flags.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// The command that makes one of the grids.
    pub fn generate(&self, Whole(index): Whole) -> String {
        format!("dumbo generate {} --index {index}", self.grids())
    }

    /// The command that takes the whole census.
    pub fn command(&self) -> String {
        let limit =
            self.max_steps.map(|Whole(steps)| format!(" --max-steps {steps}")).unwrap_or_default();
        format!("dumbo census {} --count {}{limit}", self.grids(), self.count.0)
    }
}
