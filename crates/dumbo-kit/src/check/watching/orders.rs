//! What crosses to the script and back.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::check::code::{Change, Levels, Line};
use crate::check::grids::Cell;

macro_rules! files {
    ($($path:literal),*) => { [$(($path, include_str!(concat!("script/", $path)))),*] };
}

/// The script's files, each with its path, and after those that it imports.
pub const WATCHER: [(&str, &str); 7] = files![
    "dumbo_watcher/reading.py",
    "dumbo_watcher/tracing.py",
    "dumbo_watcher/finding.py",
    "dumbo_watcher/following.py",
    "dumbo_watcher/calling.py",
    "dumbo_watcher/__init__.py",
    "sitecustomize.py"
];

#[derive(Serialize)]
pub struct Order<'a> {
    /// The grid that the program is given.
    pub levels: &'a [u8],
    pub width: usize,
    #[serde(flatten)]
    pub task: Task<'a>,
}

#[derive(Serialize)]
#[serde(tag = "task", rename_all = "lowercase")]
pub enum Task<'a> {
    /// The places of the first loop that takes steps from that grid, or of the last.
    Find { last_loop: bool },
    /// The grids at these places, by their keys, for so many steps.
    Follow { places: Vec<&'a Value>, steps: u64, story: Option<Story<'a>> },
}

/// The changes to a cell in one step are wanted too.
#[derive(Serialize)]
pub struct Story<'a> {
    pub step: u64,
    pub cell: Cell,
    pub holders: &'a Value,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Reply {
    /// The earliest first.
    pub places: Vec<Place>,
    /// The variables in which a step is made. Only the script reads this.
    pub holders: Value,
    /// For each place, the grid at each visit from the start on, unless it could not be read.
    pub grids: Vec<Vec<Option<Levels>>>,
    /// The index of the place that was visited last.
    pub last_place: usize,
    pub changes: Option<Vec<Change>>,
    pub stop: Option<Stop>,
    /// The flashes that a function returned at each step.
    pub counts: Vec<i64>,
}

/// A line at which a step may begin.
#[derive(Clone, Deserialize)]
pub struct Place {
    pub at: Line,
    /// How the script finds it and its grid again.
    pub key: Value,
}

/// Where a program crashed with an `error`, or the head of the loop that it did not leave.
#[derive(Clone, Deserialize)]
pub struct Stop {
    pub at: Line,
    pub error: Option<String>,
}

impl Reply {
    /// Each Python of a run may write a line, and the last counts. With none, nothing was seen.
    pub fn of(lines: &str) -> Self {
        lines.lines().last().and_then(|line| serde_json::from_str(line).ok()).unwrap_or_default()
    }

    /// The grids at the first place.
    pub fn visits(&self) -> &[Option<Levels>] {
        self.grids.first().map_or(&[], Vec::as_slice)
    }
}
