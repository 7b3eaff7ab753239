//! A proved cycle, and its islands.

use std::sync::{Mutex, PoisonError};

use dumbo::Search;
use dumbo_kit::islands::{self, Extract};
use dumbo_kit::picture::map::Map;
use dumbo_kit::picture::{self, sheet};
use dumbo_kit::results::CycleReport;
use numpy::PyReadwriteArray2;
use pyo3::prelude::*;

use crate::error::{Result, invalid, within};
use crate::grid::{Grid, limited};
use crate::json::json;
use crate::pictures::{self, Bytes};
use crate::work::{self, Need};

#[pyclass(frozen, module = "dumbo._core")]
pub struct Cycle {
    /// It holds the loops of the cells, from which the islands are named.
    search: Mutex<Search<'static>>,
    cycle: dumbo::Cycle,
    #[pyo3(get)]
    json: String,
}

#[pymethods]
impl Cycle {
    #[new]
    fn new(py: Python<'_>, grid: &Grid, max_steps: Option<u64>) -> Result<Self> {
        grid.work(py, Need::Proving, |watch| {
            let mut search = limited(grid.0.clone().into_search(), max_steps);
            let report = CycleReport::find(&mut search, watch)?;
            Ok(Self { search: search.into(), json: json(&report), cycle: report.cycle? })
        })
    }

    fn cell_periods(&self, py: Python<'_>, mut out: PyReadwriteArray2<'_, i64>) -> Result<()> {
        let cells = out.as_slice_mut()?;
        let periods = || self.cycle.cell_periods().map(|period| period as i64);
        py.detach(|| cells.iter_mut().zip(periods()).for_each(|(cell, period)| *cell = period));
        Ok(())
    }

    fn islands(&self, py: Python<'_>) -> Result<Catalog> {
        work::run(py, |watch| {
            let mut search = self.search.lock().unwrap_or_else(PoisonError::into_inner);
            Ok(Catalog(islands::Catalog::find(&self.cycle, &mut search, watch)?))
        })
    }

    /// The small grid, and the JSON that says where the island is.
    fn extract(
        &self,
        py: Python<'_>,
        catalog: &Catalog,
        name: &str,
    ) -> Result<Option<(Grid, String)>> {
        work::run(py, |watch| {
            let mut search = self.search.lock().unwrap_or_else(PoisonError::into_inner);
            let found = Extract::find(name, &catalog.0, &mut search, watch)?;
            Ok(found.map(|extract| (Grid(extract.grid.clone()), json(&extract.listing()))))
        })
    }

    fn map(
        &self,
        py: Python<'_>,
        grid: &Grid,
        region: Option<&str>,
        scale: Option<u64>,
        legend: bool,
    ) -> Result<Vec<u8>> {
        let map = Map::new(&grid.0, pictures::region(region)?, pictures::scale(scale)?, legend)?;
        Bytes::drawn(py, |out, watch| map.write(out, &self.cycle, watch))
    }
}

#[pyclass(frozen, module = "dumbo._core")]
pub struct Catalog(islands::Catalog);

#[pymethods]
impl Catalog {
    fn json(&self, py: Python<'_>) -> String {
        py.detach(|| json(&self.0.listing(true)))
    }

    /// Gives the cells of each island its number, from 1.
    fn labels(&self, mut out: PyReadwriteArray2<'_, i32>) -> Result<()> {
        let labels = out.as_slice_mut()?;
        for (number, island) in (1..).zip(&self.0.islands) {
            island.cells.iter().for_each(|&cell| labels[cell as usize] = number);
        }
        Ok(())
    }

    fn sheet(&self, py: Python<'_>, kinds: Option<u64>) -> Result<Vec<u8>> {
        let kinds = kinds.map(|kinds| within("kinds", kinds, 1..=u64::MAX)).transpose()?;
        Bytes::drawn(py, |out, watch| sheet::write(out, &self.0, kinds, watch))
    }
}

/// The animation of an island in a grid that was extracted for it.
#[pyfunction]
pub fn island_gif(py: Python<'_>, grid: &Grid, name: &str) -> Result<Vec<u8>> {
    let max_steps = grid.0.search().max_steps();
    let found =
        work::run(py, |watch| Ok(Extract::within(grid.0.clone(), name, max_steps, watch)?))?;
    let extract = found.ok_or_else(|| invalid(format!("found no island {name:?} in the grid")))?;
    Bytes::drawn(py, |out, watch| picture::island(out, &extract, watch))
}
