//! A census: which of a seed's grids have been classified, and what they came to.

mod file;
mod ranges;
pub mod report;
mod settings;
mod tally;

use std::ops::Range;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

pub use ranges::{Ranges, Shard};
pub use settings::Settings;
pub use tally::Tally;

/// The order of the fields here and in their types is part of the file format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Census {
    pub settings: Settings,
    pub shard: Shard,
    /// The indices of the grids that have been classified.
    pub done: Ranges,
    #[serde(flatten)]
    pub tally: Tally,
}

impl Census {
    pub fn new(settings: Settings, shard: Shard) -> Self {
        Self { settings, shard, done: Ranges::default(), tally: Tally::default() }
    }

    /// The indices that this census is to classify.
    pub fn planned(&self) -> Range<u64> {
        self.shard.of(self.settings.count.0)
    }

    /// Those of them that it has not.
    pub fn missing(&self) -> Ranges {
        self.done.gaps_in(self.planned())
    }

    /// Adds the tally of the grids in `ranges`, unless some are counted already.
    pub fn add(&mut self, ranges: &Ranges, tally: Tally) -> Result<()> {
        if let Some(twice) = self.done.add(ranges) {
            bail!("the results overlap: grids {twice} would be counted twice");
        }
        self.tally.add(tally);
        Ok(())
    }
}
