//! Sees the grids of a Python program that prints none, and the lines that change them.
//!
//! A front end runs the program with the files of `script/` and an order, and hands back the reply.
//! The script finds and reports. All judging is done here.
//!
//! ```text
//! watched_runs  which order next, and what follows from the replies
//! places        which of the lines that may begin a step to believe
//! orders        what crosses to the script and back
//! ```

mod orders;
mod places;
#[cfg(test)]
mod tests;
mod watched_runs;

pub use orders::{Reply, WATCHER};
pub use places::settled;
pub use watched_runs::{Brief, WatchedRuns};
