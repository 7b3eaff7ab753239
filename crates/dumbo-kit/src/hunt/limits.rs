//! When a hunt ends. The front end has the clock.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use super::state::Hunt;
use crate::progress::{Progress, Watch};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// The time, after the end, for proving the records among the last tries.
const LAST_PROOFS: Duration = Duration::from_millis(50);

/// With neither, a hunt has a default time.
#[derive(Clone, Copy)]
pub struct Limits {
    /// In all, with those of earlier runs.
    pub tries: Option<u64>,
    pub time: Option<Duration>,
}

impl Hunt {
    /// Goes on until a limit is met, an order is filled, or it is cancelled. It calls `pause` after each generation, when
    /// saving wastes no work, and with `true` after each new best.
    pub fn run<E>(
        &mut self,
        limits: Limits,
        elapsed: impl Fn() -> Duration + Sync,
        mut pause: impl FnMut(&Self, bool) -> Result<(), E>,
        watch: &mut Watch<'_>,
    ) -> Result<(), E> {
        let default = if limits.tries.is_some() { Duration::MAX } else { DEFAULT_TIME };
        let most = limits.tries.unwrap_or(u64::MAX);
        let time = limits.time.unwrap_or(default);
        let mut in_time =
            |progress: Progress| if elapsed() < time { watch(progress) } else { Break(()) };
        while let Ok(record) = self.next_record(most.min(self.generation_end()), &mut in_time) {
            let is_record = record.is_some();
            if !is_record && (self.tries >= most || self.is_done()) {
                break;
            }
            pause(self, is_record)?;
        }
        let end = elapsed() + LAST_PROOFS;
        let mut briefly = |_: Progress| if elapsed() < end { Continue(()) } else { Break(()) };
        while let Ok(Some(_)) = self.next_record(0, &mut briefly) {
            pause(self, true)?;
        }
        Ok(())
    }
}
