//! What a hunt looks for.

use serde::{Deserialize, Serialize};

use crate::number::Exact;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// The longest period.
    Period,
    /// The latest synchronization.
    Sync,
    /// Exactly these answers. The first such grid ends the hunt.
    Order { part1: Option<Exact>, part2: Option<Exact> },
}

impl Goal {
    /// `None` if neither answer is given.
    pub fn order(part1: Option<u64>, part2: Option<u64>) -> Option<Self> {
        let order = Self::Order { part1: part1.map(Exact), part2: part2.map(Exact) };
        part1.or(part2).map(|_| order)
    }

    pub fn is_order(self) -> bool {
        matches!(self, Self::Order { .. })
    }

    /// Whether a grid counts only if it synchronizes.
    pub(super) fn needs_sync(self) -> bool {
        matches!(self, Self::Sync | Self::Order { part2: Some(_), .. })
    }
}
