//! The logic of `dumbo check`. Only `child` touches files or processes.
//!
//! ```text
//! program -> child -> scrape -> answers ----------------> report
//!            trace -> printed -> matching -> difference -> report
//! ```
//!
//! `answers` and `matching` look a wrong result up in `mistakes`, whose rules `simulation` runs.

pub mod answers;
pub mod child;
mod difference;
pub mod matching;
mod mistakes;
pub mod printed;
pub mod program;
pub mod report;
mod scrape;
mod simulation;
mod trials;
