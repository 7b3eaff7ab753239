//! The engines. `reference` defines a step. [`Run`] takes steps on the fastest engine for one grid,
//! and [`batch`] takes them on hundreds of small grids at once. All that work on bit planes share
//! one `kernel`.

pub(crate) mod batch;
mod bits;
mod bytes;
mod kernel;
mod lanes;
mod large;
mod ledger;
mod plane;
mod reference;
mod run;
mod small;
mod specialize;
#[cfg(test)]
mod tests;
mod tiled;

pub(crate) use bits::{members, ones};
pub use reference::MidStep;
pub(crate) use run::Run;
