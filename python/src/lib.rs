//! `dumbo._core`, which converts and calls. The package around it gives the results their shape.

mod check;
mod cycle;
mod error;
mod explore;
mod grid;
mod json;
mod pictures;
mod source;
mod steps;
mod work;

use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;

/// At its first array the `numpy` crate runs Python code, and panics if that raises, as Ctrl-C makes
/// it do. Here the code runs in a call that can fail, and the rest of the set-up follows.
fn set_up_numpy(py: Python<'_>) -> PyResult<()> {
    numpy::get_array_module(py)?;
    PyArray1::<u8>::zeros(py, 0, false).try_readonly()?;
    Ok(())
}

#[pymodule]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        check::{check, check_step, watcher},
        cycle::{Catalog, Cycle, island_gif},
        error::Undecided,
        explore::{census, classify, hunt, share},
        grid::{Grid, classic_rule},
        pictures::{portrait, render},
        source::{check_size, from_levels, generate, puzzle, read},
        steps::{Steps, avalanches, flashes, history, waves},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const NEW_SEEDS: u64 = dumbo_kit::number::NEW_SEEDS;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        super::work::note_the_process();
        super::set_up_numpy(module.py())
    }

    /// Runs the command, and returns its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<std::ffi::OsString>) -> u8 {
        py.detach(|| dumbo_cli::main(arguments))
    }
}
