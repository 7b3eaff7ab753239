//! Jobs on all threads of the current rayon pool, under one watch.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, mpsc};

use crate::progress::{Cancelled, Watch};

/// Does all `jobs`. On the calling thread, `take` gets each result as it comes, and `None` whenever
/// a job reports progress. If it breaks, the jobs at hand are cancelled and their work is lost.
pub fn run<J, T: Send>(
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(J, &mut Watch<'_>) -> Result<T, Cancelled> + Sync,
    mut take: impl FnMut(Option<T>) -> ControlFlow<()> + Send,
) -> Result<(), Cancelled> {
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let toil = |report: &mut (dyn FnMut(Option<T>) -> ControlFlow<()> + Send)| {
        std::iter::from_fn(next).try_for_each(|job| {
            let result = work(job, &mut |_| report(None))?;
            report(Some(result)).continue_value().ok_or(Cancelled)
        })
    };
    // WebAssembly has no thread to spare for listening.
    if rayon::current_num_threads() == 1 {
        return toil(&mut take);
    }
    let (sender, reports) = mpsc::channel();
    let stop = &AtomicBool::new(false);
    rayon::in_place_scope(|scope| {
        for sender in std::iter::repeat_n(sender, rayon::current_num_threads()) {
            let mut report = move |result| match stop.load(Relaxed) || sender.send(result).is_err()
            {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            };
            scope.spawn(move |_| _ = toil(&mut report));
        }
        let ended = reports.iter().try_for_each(&mut take);
        stop.store(true, Relaxed);
        ended.continue_value().ok_or(Cancelled)
    })
}
