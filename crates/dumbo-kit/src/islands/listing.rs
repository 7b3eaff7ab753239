//! A catalog and an extract as JSON holds them.

use num_bigint::BigUint;
use serde::Serialize;

use super::{Catalog, Extract, Kind};
use crate::number::Exact;
use crate::region::Region;
use crate::results::rows;
use crate::saved_rule::SavedRule;

/// The default is that of a grid whose cycle is undecided.
#[derive(Default, Serialize)]
pub struct Listing<'a> {
    transient: Option<Exact>,
    sea_period: Option<u64>,
    islands: Option<usize>,
    longest: Option<&'a Kind>,
    kinds: Option<&'a [Kind]>,
    all: Option<Vec<Entry<'a>>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    period: &'a Exact<BigUint>,
    cells: usize,
    region: Region,
}

impl Catalog {
    /// The kinds, and with `all` every island too.
    pub fn listing(&self, all: bool) -> Listing<'_> {
        let entries = self.islands.iter().map(|island| {
            let Kind { name, period, cells, .. } = &self.kinds[island.kind];
            Entry { name, period, cells: *cells, region: island.region }
        });
        Listing {
            transient: Some(Exact(self.transient)),
            sea_period: Some(self.sea),
            islands: Some(self.islands.len()),
            longest: self.longest(),
            kinds: Some(&self.kinds),
            all: all.then(|| entries.collect()),
        }
    }
}

/// The default is that of a search that found none. The reader takes its `grid` with its `rule`.
#[derive(Default, Serialize)]
pub struct ExtractListing<'a> {
    island: Option<Entry<'a>>,
    rule: Option<SavedRule>,
    grid: Option<Vec<String>>,
}

impl Extract {
    pub fn listing(&self) -> ExtractListing<'_> {
        let Kind { name, period, cells, .. } = &self.kind;
        ExtractListing {
            island: Some(Entry { name, period, cells: *cells, region: self.island.region }),
            rule: Some(self.grid.rule().into()),
            grid: Some(rows(self.grid.rows())),
        }
    }
}
