//! Step by step. NumPy allocates the arrays that are filled here, so that a lack of memory is its error.

use std::sync::{Mutex, PoisonError};

use dumbo_kit::play::{Avalanche, Trace, Waves};
use dumbo_kit::progress::Progress;
use dumbo_kit::region::Region;
use numpy::{PyArray1, PyReadwriteArray1, PyReadwriteArray2, PyReadwriteArray3};
use pyo3::prelude::*;

use crate::error::Result;
use crate::grid::{Grid, limited};
use crate::work::{self, Need};

/// A step of so few cells takes less time than getting the GIL back may.
const QUICK_CELLS: usize = 1 << 14;

/// The watch reads a clock, so it is told only after about so many cells have stepped.
const CELLS_A_REPORT: usize = 1 << 16;

#[pyclass(frozen, module = "dumbo._core")]
pub struct Steps {
    steps: Mutex<dumbo::Steps>,
    is_quick: bool,
}

impl Steps {
    /// Threads take turns. None asks for the GIL during its turn, so none can wait for another forever.
    fn in_turn<T: Send>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(&mut dumbo::Steps) -> T + Send,
    ) -> Result<T> {
        let turn = || Ok(job(&mut self.steps.lock().unwrap_or_else(PoisonError::into_inner)));
        if self.is_quick { turn() } else { work::run(py, |_| turn()) }
    }
}

#[pymethods]
impl Steps {
    #[new]
    fn new(py: Python<'_>, grid: &Grid) -> Result<Self> {
        let is_quick = grid.0.levels().len() <= QUICK_CELLS;
        grid.work(py, Need::Stepping, |_| Ok(Self { steps: grid.0.steps().into(), is_quick }))
    }

    fn next(&self, py: Python<'_>) -> Result<u64> {
        self.in_turn(py, |steps| steps.next().unwrap_or(0))
    }

    fn step(&self, py: Python<'_>) -> Result<u64> {
        self.in_turn(py, |steps| steps.step())
    }

    fn grid(&self, py: Python<'_>) -> Result<Grid> {
        self.in_turn(py, |steps| Grid(steps.grid()))
    }
}

#[pyfunction]
pub fn flashes(py: Python<'_>, grid: &Grid, mut out: PyReadwriteArray1<'_, i64>) -> Result<()> {
    let out = out.as_slice_mut()?;
    let stride = CELLS_A_REPORT.div_ceil(grid.0.levels().len());
    grid.work(py, Need::Stepping, |watch| {
        let mut steps = grid.0.steps();
        for counts in out.chunks_mut(stride) {
            counts.iter_mut().zip(&mut steps).for_each(|(count, flashes)| *count = flashes as i64);
            Progress::Step(steps.step()).tell(watch)?;
        }
        Ok(())
    })
}

#[pyfunction]
pub fn history(
    py: Python<'_>,
    grid: &Grid,
    every: u64,
    max_steps: Option<u64>,
    mut out: PyReadwriteArray3<'_, u8>,
) -> Result<()> {
    let frames = out.as_slice_mut()?.chunks_mut(grid.0.levels().len());
    grid.work(py, Need::Stepping, |watch| {
        let mut trace = Trace::new(limited(grid.0.search(), max_steps), every, false);
        for (number, levels) in frames.enumerate() {
            let step = number as u64 * every;
            trace.skip_to(step, watch)?;
            levels.copy_from_slice(trace.head.grid().levels());
            Progress::Step(step).tell(watch)?;
        }
        Ok(())
    })
}

/// Gives each cell that flashes in the next step the number of its wave.
#[pyfunction]
pub fn waves(py: Python<'_>, grid: &Grid, mut out: PyReadwriteArray2<'_, i32>) -> Result<()> {
    let mut out = out.as_array_mut();
    grid.work(py, Need::Waves, |watch| {
        for wave in Waves::after(&grid.0) {
            wave.cells.into_iter().for_each(|cell| out[cell] = wave.number as i32);
            Progress::Busy.tell(watch)?;
        }
        Ok(())
    })
}

/// Six numbers for each avalanche: its step, size, waves, row, column and triggers.
#[pyfunction]
pub fn avalanches<'py>(
    py: Python<'py>,
    grid: &Grid,
    steps: u64,
) -> Result<Bound<'py, PyArray1<i64>>> {
    let table = grid.work(py, Need::Waves, |watch| {
        let mut table = Vec::new();
        let mut run = grid.0.steps();
        for step in 1..=steps {
            for avalanche in Avalanche::all_after(&run.grid(), Region::whole(&grid.0)) {
                let Avalanche { size, waves, row, column, triggers } = avalanche;
                let line = [step as usize, size, waves as usize, row, column, triggers];
                table.try_reserve(line.len())?;
                table.extend(line.map(|number| number as i64));
            }
            run.next();
            Progress::Step(step).tell(watch)?;
        }
        Ok(table)
    })?;
    Ok(PyArray1::from_vec(py, table))
}
