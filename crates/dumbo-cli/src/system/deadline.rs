//! How long a run of someone's program may take. It is told the time, and reads no clock.

use std::time::Duration;

/// A first run may take so many times the limit until it reads its grid, and so many from then on,
/// since a compiler may be the reader. Once it prints a number, it has the limit.
const TO_BUILD: u32 = 12;
const TO_FINISH: u32 = 3;

/// Tracing is slow, and ends an endless loop by itself. So a short limit is raised to this.
const TO_WATCH: Duration = Duration::from_secs(10);

/// All times count from the start of the run.
pub struct Deadline {
    limit: Duration,
    pub allowed: Duration,
}

impl Deadline {
    pub fn new(limit: Duration, may_build: bool) -> Self {
        let times = if may_build { TO_BUILD } else { 1 };
        Self { limit, allowed: limit.saturating_mul(times) }
    }

    pub fn note_read(&mut self, now: Duration) {
        self.leave_at_most(TO_FINISH, now);
    }

    pub fn note_number(&mut self, now: Duration) {
        self.leave_at_most(1, now);
    }

    pub fn allow_watching(&mut self) {
        self.allowed = self.allowed.max(TO_WATCH);
    }

    fn leave_at_most(&mut self, times: u32, now: Duration) {
        let end = now.saturating_add(self.limit.saturating_mul(times));
        self.allowed = self.allowed.min(end);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds(count: u64) -> Duration {
        Duration::from_secs(count)
    }

    #[test]
    fn a_first_run_has_time_to_build_until_it_reads_and_answers() {
        let mut deadline = Deadline::new(seconds(2), true);
        assert_eq!(deadline.allowed, seconds(24));
        deadline.note_read(seconds(5));
        assert_eq!(deadline.allowed, seconds(11));
        deadline.note_number(seconds(6));
        assert_eq!(deadline.allowed, seconds(8));
    }

    #[test]
    fn a_late_read_gains_no_time() {
        let mut deadline = Deadline::new(seconds(2), true);
        deadline.note_read(seconds(23));
        assert_eq!(deadline.allowed, seconds(24));
    }

    #[test]
    fn a_later_run_has_the_limit_unless_that_is_too_short_to_watch() {
        for (limit, watched) in [(2, 10), (30, 30)] {
            let mut deadline = Deadline::new(seconds(limit), false);
            assert_eq!(deadline.allowed, seconds(limit));
            deadline.allow_watching();
            assert_eq!(deadline.allowed, seconds(watched));
        }
    }
}
