//! A census: which of a seed's grids have been classified, and what they came to.

mod combine;
mod error;
mod file;
mod ranges;
mod run;
mod settings;
mod share;
mod tally;

use std::ops::Range;

pub use error::Error;
pub use ranges::{Ranges, Shard};
use serde::{Deserialize, Serialize};
pub use settings::Settings;
pub use share::Share;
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

    /// Whether this has every result of `other`, and so may take its place.
    pub fn covers(&self, other: &Self) -> bool {
        let has = |old: Range<u64>| {
            self.done.iter().any(|new| new.start <= old.start && old.end <= new.end)
        };
        other.settings == self.settings && other.done.iter().all(has)
    }
}
