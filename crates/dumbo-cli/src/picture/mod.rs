//! Pictures of a grid: what they share, and one file for each format.

pub mod canvas;
pub mod fate;
pub mod gif;
pub mod map;
pub mod palette;
pub mod png;
pub mod scene;
pub mod svg;

use std::path::Path;

use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Gif,
    Png,
    Svg,
}

impl Format {
    /// The format that a file's extension names, in either case.
    pub fn of(path: &Path) -> Option<Self> {
        Self::from_str(path.extension()?.to_str()?, true).ok()
    }
}
