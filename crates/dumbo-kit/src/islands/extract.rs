//! A small grid in which an island lives on.
//!
//! An island needs the sea around it to keep time, and a cut disturbs that sea. So a cut is only a
//! guess: it counts if the piece, left to settle, has an island of the same name in its own catalog.

use dumbo::{Grid, Search};

use super::cut::{cut, margins};
use super::{Catalog, Error, Island, Kind};
use crate::progress::{Cancelled, Watch, ask};

/// The cells of sea that are tried around an island, and at most how many islands of the kind.
const MARGINS: [usize; 8] = [4, 6, 8, 12, 16, 24, 40, 64];
const TRIED_ISLANDS: usize = 8;

/// The lines that are then trimmed off a side at a time.
const TRIMS: [usize; 5] = [16, 8, 4, 2, 1];

pub struct Extract {
    /// It has the rule of the grid that it was cut from, and is in its cycle from step 0.
    pub grid: Grid,
    pub kind: Kind,
    pub island: Island,
}

impl Extract {
    /// Cuts out an island of a kind of the `catalog`, which is that of this search. `None` does not
    /// prove that there is no such grid.
    pub fn find(
        name: &str,
        catalog: &Catalog,
        search: &mut Search<'_>,
        watch: &mut Watch<'_>,
    ) -> Result<Option<Self>, Error> {
        let kind = catalog.position(name)?;
        let islands = catalog.islands.iter().filter(|island| island.kind == kind);
        let islands = Vec::from_iter(islands.take(TRIED_ISLANDS));
        let settled = settle(catalog, search, watch)?;
        let max_steps = search.max_steps();
        for margin in MARGINS {
            for island in &islands {
                let piece = cut(&settled, island, [margin; 4]);
                if let Some(extract) = Self::within(piece, name, max_steps, watch)? {
                    return Ok(Some(extract.trimmed(max_steps, watch)?));
                }
            }
        }
        Ok(None)
    }

    /// The proof: the grid once it has settled, if its catalog has the name.
    pub fn within(
        grid: Grid,
        name: &str,
        max_steps: u64,
        watch: &mut Watch<'_>,
    ) -> Result<Option<Self>, Cancelled> {
        let mut search = grid.into_search().with_max_steps(max_steps);
        let Ok(cycle) = ask(&mut search, watch, |search| search.cycle())? else { return Ok(None) };
        let mut catalog =
            match Catalog::find(&cycle, &mut search, watch).and_then(|it| it.only(name)) {
                Ok(catalog) => catalog,
                Err(Error::Cancelled(cancelled)) => return Err(cancelled),
                Err(Error::TooLong | Error::Unknown(_)) => return Ok(None),
            };
        let grid = settle(&catalog, &mut search, watch)?;
        Ok(Some(Self { grid, kind: catalog.kinds.remove(0), island: catalog.islands.remove(0) }))
    }

    /// Takes lines off each side in turn, for as long as the island lives on. A margin of 12 that
    /// must be 7 loses 4 lines and then 1.
    fn trimmed(mut self, max_steps: u64, watch: &mut Watch<'_>) -> Result<Self, Cancelled> {
        for lines in TRIMS {
            let mut failures = 0;
            for side in (0..4).cycle() {
                let smaller = match self.without(side, lines) {
                    Some(piece) => Self::within(piece, &self.kind.name, max_steps, watch)?,
                    None => None,
                };
                failures = if smaller.is_some() { 0 } else { failures + 1 };
                self = smaller.unwrap_or(self);
                if failures == 4 {
                    break;
                }
            }
        }
        Ok(self)
    }

    /// The grid less some lines on one side, if the island leaves room for that.
    fn without(&self, side: usize, lines: usize) -> Option<Grid> {
        let mut margins = margins(&self.grid, &self.island);
        margins[side] = margins[side].checked_sub(lines)?;
        Some(cut(&self.grid, &self.island, margins))
    }
}

/// The grid at the first step of its cycle.
fn settle(
    catalog: &Catalog,
    search: &mut Search<'_>,
    watch: &mut Watch<'_>,
) -> Result<Grid, Cancelled> {
    let grid = ask(search, watch, |search| search.grid_after(catalog.transient))?;
    Ok(grid.expect("the search has its cycle"))
}
