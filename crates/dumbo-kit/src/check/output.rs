//! What came of running a program once.

use std::time::Duration;

use super::trace::plain_text;

/// The most bytes that a run may print, on each of its two streams.
pub const MAX_OUTPUT: usize = 8 << 20;

#[derive(Clone, Debug, Default)]
pub struct Output {
    pub stdout: String,
    pub stderr: String,
    pub failure: Option<Failure>,
    pub intake: Intake,
    /// How long the run took, by the front end's clock. It bounds the experiments.
    pub took: Duration,
    /// What the watching script wrote, if the run had an order for it.
    pub replies: String,
}

impl Output {
    pub fn new(stdout: &[u8], stderr: &[u8], failure: Option<Failure>, intake: Intake) -> Self {
        Self {
            stdout: plain_text(stdout),
            stderr: plain_text(stderr),
            failure,
            intake,
            took: Duration::ZERO,
            replies: String::new(),
        }
    }

    pub(super) fn crashed(&self) -> bool {
        matches!(self.failure, Some(Failure::Crash(_)))
    }

    /// Whether it was stopped at a limit.
    pub(super) fn was_stopped(&self) -> bool {
        matches!(self.failure, Some(Failure::Timeout(_) | Failure::Flood))
    }

    /// Standard output, but for a line that a flood left cut off.
    pub(super) fn whole_lines(&self) -> &str {
        match self.failure {
            Some(Failure::Flood) => self.stdout.rsplit_once('\n').map_or("", |(lines, _)| lines),
            _ => &self.stdout,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Failure {
    /// It ended with this status.
    Crash(String),
    /// It ran for this many seconds.
    Timeout(u64),
    /// It printed more than [`MAX_OUTPUT`].
    Flood,
}

/// Whether a program was seen to read the grid that it was given. A later variant is surer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Intake {
    #[default]
    Unseen,
    /// It read code that holds the grid, and may not use it.
    Code,
    /// It read a file or a stream that holds only the grid.
    Data,
}
