//! The catalog of a grid's islands.
//!
//! The *sea* is the cells whose periods divide the commonest one. An *island* is a largest joined
//! set of the others. Its `form` is the same wherever it lies, however it is turned and whenever it
//! is seen, so islands with one form are of one *kind*, and a hash of the form names that.

mod cut;
mod extract;
mod families;
mod form;
mod listing;
mod necklace;
mod outline;
mod pieces;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use dumbo::{Cycle, Search};
pub use extract::Extract;
pub use families::{Family, varied};
use form::Form;
pub use listing::{ExtractListing, Listing};
use necklace::Necklaces;
use num_bigint::BigUint;
use outline::Outline;
pub use pieces::pieces;
use serde::Serialize;

use crate::number::Exact;
use crate::progress::{Cancelled, Progress, Watch, ask};
use crate::region::Region;

pub struct Catalog {
    /// The step from which the islands are there.
    pub transient: u64,
    /// The commonest cell period; the smaller, in a tie.
    pub sea: u64,
    /// In the reading order of their first cells.
    pub islands: Vec<Island>,
    /// The commonest first; then by period, cells and name.
    pub kinds: Vec<Kind>,
    pub(crate) threshold: u8,
}

pub struct Island {
    /// Its kind's position in the catalog.
    pub kind: usize,
    /// The smallest rectangle of the grid that holds it.
    pub region: Region,
    /// Each as `row * width + column`, in reading order.
    pub cells: Vec<u32>,
}

#[derive(Serialize)]
pub struct Kind {
    pub name: String,
    pub period: Exact<BigUint>,
    /// The cells of one island.
    pub cells: usize,
    pub count: usize,
    /// That of the first island, of those that the edges of a wrapped grid part least.
    pub region: Region,
    /// The row, column and level of each cell, as the form has them.
    #[serde(skip)]
    pub(crate) portrait: Vec<(usize, usize, u8)>,
    /// How often each cell flashes.
    #[serde(skip)]
    flash_rates: Vec<(usize, usize)>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error("the islands are too long to name: their cells' periods add up to more than 2^30")]
    TooLong,
    #[error("this grid has no island of the kind {0:?}")]
    Unknown(String),
}

impl Catalog {
    /// The islands of a `cycle` that this search has proved.
    pub fn find(
        cycle: &Cycle,
        search: &mut Search<'_>,
        watch: &mut Watch<'_>,
    ) -> Result<Self, Error> {
        let periods = cycle.cells_by_period();
        let commonest = periods.iter().min_by_key(|(_, cells)| Reverse(**cells));
        let sea = *commonest.expect("a grid has a cell").0;
        let is_land = |period| period != sea && !sea.is_multiple_of(period);
        let loops = ask(search, watch, |search| dumbo::internal::loops(search, cycle, is_land))?;
        let loops = loops.expect("the search has its cycle").ok_or(Error::TooLong)?;
        let mut land: Vec<bool> = cycle.cell_periods().map(is_land).collect();
        let necklaces = Necklaces::new(&loops, &land, watch)?;

        let mut islands = Vec::new();
        let mut forms = BTreeMap::<Form, Vec<usize>>::new();
        for first in 0..land.len() {
            if land[first] {
                let outline = Outline::take(first, &mut land, search.grid(), watch)?;
                forms
                    .entry(Form::of(&outline, &necklaces, watch)?)
                    .or_default()
                    .push(islands.len());
                islands.push(Island { kind: 0, region: outline.region, cells: outline.indices() });
            }
        }
        let mut kinds = Vec::new();
        for (form, members) in forms {
            Progress::Busy.tell(watch)?;
            let regions = members.iter().map(|&island| islands[island].region);
            let region = regions.min_by_key(|region| region.size.cells());
            let period = Exact(form.period(&necklaces));
            let portrait = form.portrait(&necklaces);
            let flash_rates = form.flash_rates(&necklaces);
            let cells = portrait.len();
            let count = members.len();
            let name = format!("p{period}-{cells}-{:010x}", form.hash(&necklaces));
            let region = region.expect("a kind has an island");
            kinds.push((
                Kind { name, period, cells, count, region, portrait, flash_rates },
                members,
            ));
        }
        kinds.sort_by_cached_key(|(kind, _)| {
            (Reverse(kind.count), kind.period.clone(), kind.cells, kind.name.clone())
        });
        for (kind, (_, members)) in kinds.iter().enumerate() {
            members.iter().for_each(|&island| islands[island].kind = kind);
        }
        let kinds = kinds.into_iter().map(|(kind, _)| kind).collect();
        let threshold = search.grid().rule().threshold;
        Ok(Self { transient: cycle.transient(), sea, islands, kinds, threshold })
    }

    /// The catalog of one kind.
    pub fn only(mut self, name: &str) -> Result<Self, Error> {
        let kind = self.position(name)?;
        self.kinds = vec![self.kinds.swap_remove(kind)];
        self.islands.retain(|island| island.kind == kind);
        self.islands.iter_mut().for_each(|island| island.kind = 0);
        Ok(self)
    }

    fn position(&self, name: &str) -> Result<usize, Error> {
        let found = self.kinds.iter().position(|kind| kind.name == name);
        found.ok_or_else(|| Error::Unknown(name.into()))
    }

    /// The kind with the longest period. The commoner, in a tie.
    pub fn longest(&self) -> Option<&Kind> {
        self.kinds.iter().min_by_key(|kind| Reverse(&kind.period))
    }
}
