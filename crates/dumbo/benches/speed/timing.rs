//! Timing on a noisy machine: contestants take turns, and each keeps its best time.

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

pub fn time<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (black_box(work()), start.elapsed())
}

/// The best times of contestants that must all give the same answer.
pub fn race<T: PartialEq + Debug, const N: usize>(
    rounds: usize,
    contestants: [&dyn Fn() -> T; N],
) -> [Duration; N] {
    let mut best = [Duration::MAX; N];
    let mut expected = None;
    for _ in 0..rounds {
        for (contestant, best) in contestants.iter().zip(&mut best) {
            let (answer, time) = time(contestant);
            *best = time.min(*best);
            assert!(
                expected.as_ref().is_none_or(|expected| *expected == answer),
                "the answers differ"
            );
            expected = Some(answer);
        }
    }
    best
}

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// Runs the groups that the command line names, or else all, on one thread.
pub fn run_groups(groups: &[(&str, fn())]) {
    let asked = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    for (name, group) in groups {
        if asked.is_empty() || asked.iter().any(|word| word == name) {
            on_threads(1, group);
        }
    }
}
