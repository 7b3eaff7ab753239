//! The list of a cycle's islands, and a grid for one of them.

use std::cmp::Reverse;

use dumbo_kit::islands::{self, Extract};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::World;
use crate::crossing::{Answer, Region, crossed, watch};

/// How many islands there are, of how many kinds.
#[derive(Serialize, Tsify)]
pub struct Catalog {
    count: usize,
    kinds: usize,
    /// An `Island` as JSON on each line, so that the page parses only those that it lists.
    lines: String,
}

#[derive(Serialize, Tsify)]
pub struct Island {
    name: String,
    period: String,
    cells: usize,
    /// One, unless the edges of a wrapped grid part it. The largest is first.
    #[tsify(type = "[Region, ...Region[]]")]
    pieces: Vec<Region>,
}

#[wasm_bindgen]
impl World {
    /// Longest period first.
    pub fn islands(&mut self) -> Answer<Ts<Catalog>> {
        let cycle = self.proved()?;
        let search = &mut self.timeline.search;
        let catalog = self.catalog.insert(islands::Catalog::find(&cycle, search, &mut watch)?);
        let kinds = &catalog.kinds;
        let mut islands = Vec::from_iter(&catalog.islands);
        islands.sort_by_key(|island| (Reverse(&kinds[island.kind].period), island.kind));
        let line = |island: &&islands::Island| {
            let kind = &kinds[island.kind];
            let pieces = islands::pieces(&island.cells, search.grid().width());
            serde_json::to_string(&Island {
                name: kind.name.clone(),
                period: kind.period.to_string(),
                cells: kind.cells,
                pieces: pieces.into_iter().map(Region::from).collect(),
            })
        };
        let lines: Vec<String> = islands.iter().map(line).collect::<Result<_, _>>()?;
        crossed(Catalog { count: islands.len(), kinds: kinds.len(), lines: lines.join("\n") })
    }

    /// The rows of a small grid in which an island of this kind lives on, if one is found.
    pub fn extract(&mut self, name: &str) -> Answer<Option<String>> {
        if self.catalog.is_none() {
            self.islands()?;
        }
        let catalog = self.catalog.as_ref().expect("it has been found");
        let found = Extract::find(name, catalog, &mut self.timeline.search, &mut watch)?;
        Ok(found.map(|extract| extract.grid.to_string()))
    }
}
