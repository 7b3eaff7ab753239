//! Classifies the grids that a census lacks, on all threads.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Census, Tally};
use crate::crew;
use crate::progress::{Cancelled, Progress, Watch};

/// The first helping of grids has about this many cells.
const FIRST_CELLS: u64 = 1 << 20;

/// Helpings double until one reports progress this often, which takes some tenths of a second. The
/// end of a batch is slow, but a cancelled helping is lost.
const REPORTS: u32 = 1000;

impl Census {
    /// What was done before the watch cancels is kept.
    ///
    /// # Panics
    ///
    /// If the settings make no generator. Those of a file that was read always do.
    pub fn run(&mut self, watch: &mut Watch<'_>) -> Result<(), Cancelled> {
        let all = self.tally.grids.0 + self.missing().count();
        self.run_shown(|census| watch(Progress::Classifying { done: census.tally.grids.0, all }))
    }

    /// The same, for a caller that is shown the census as it grows, and may save it.
    pub fn run_shown(
        &mut self,
        mut show: impl FnMut(&Self) -> ControlFlow<()> + Send,
    ) -> Result<(), Cancelled> {
        let generator = self.settings.generator().expect("the settings were checked");
        let max_steps = self.settings.limit();
        let least = (FIRST_CELLS / (self.settings.width * self.settings.height) as u64).max(1);
        let size = &AtomicU64::new(least);
        let threads = rayon::current_num_threads() as u64;
        let mut to_do: Vec<_> = self.missing().iter().rev().collect();
        let helpings = std::iter::from_fn(move || {
            let Range { start, end } = to_do.pop()?;
            // Smaller helpings toward the end, so that all threads finish together.
            let fair = ((end - start) / threads).max(least);
            let count = size.load(Relaxed).min(fair).min(end - start);
            to_do.extend(Some(start + count..end).filter(|rest| !rest.is_empty()));
            Some(start..start + count)
        });
        let classify = |indices: Range<u64>, watch: &mut Watch<'_>| {
            let mut reports = 0;
            let tally = Tally::of(&generator, indices.clone(), max_steps, &mut |progress| {
                reports += 1;
                watch(progress)
            })?;
            size.store(tally.grids.0 * if reports < REPORTS { 2 } else { 1 }, Relaxed);
            Ok((indices, tally))
        };
        crew::run(helpings, classify, |done| {
            if let Some((indices, tally)) = done {
                let twice = self.done.add(&indices.into());
                debug_assert_eq!(twice, None, "each index is handed out once");
                self.tally.add(tally);
            }
            show(self)
        })
    }
}
