//! What crosses for a program: its files, what each run is given, and what came of it.

use dumbo_kit::check;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A program, and how it is to be tried.
#[derive(Deserialize, Tsify)]
pub struct Entry {
    /// Each name, with its text.
    pub files: Vec<(String, String)>,
    pub args: Vec<String>,
    /// The name of the file for which `{}` stands.
    pub path: String,
    pub part: Option<u8>,
    pub any_size: bool,
    pub is_python: bool,
}

/// What the next run of a program is given.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    pub input: String,
    pub args: Vec<String>,
    /// Each name, with the text that it has in this run.
    pub replaced: Vec<(String, String)>,
    pub enough_lines: Option<usize>,
    pub watch: Option<WatchOrder>,
    pub max_output: usize,
    /// How far the trial has come, in words.
    pub progress: String,
    /// The same, from 0 to 1.
    pub share: f64,
}

/// The order for the watching script, and each of its files with its text.
#[derive(Serialize, Tsify)]
pub struct WatchOrder {
    pub order: String,
    pub script: Vec<(String, String)>,
}

/// What came of a run, but for what it printed.
#[derive(Deserialize, Tsify)]
pub struct Ran {
    pub failure: Option<Failure>,
    pub reads: Reads,
    pub milliseconds: u64,
    /// What the watching script replied.
    pub replies: String,
}

/// A crash has its status, and a timeout its seconds.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Failure {
    Crash(String),
    Timeout(u64),
    Flood,
}

impl From<Failure> for check::Failure {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Crash(status) => Self::Crash(status),
            Failure::Timeout(seconds) => Self::Timeout(seconds),
            Failure::Flood => Self::Flood,
        }
    }
}

/// What a run read: standard input or `{}`, a file that the learner does not have, and those that they have.
#[derive(Deserialize, Tsify)]
pub struct Reads {
    input: bool,
    made_up: bool,
    files: Vec<String>,
}

impl From<Reads> for check::Reads {
    fn from(Reads { input, made_up, files }: Reads) -> Self {
        Self { input, made_up, files }
    }
}
