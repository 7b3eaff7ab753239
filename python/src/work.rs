//! Long work: without the GIL, open to Ctrl-C, and with its progress shown.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use dumbo_kit::progress::{Progress, Watch};
use pyo3::prelude::*;

use crate::error::{Result, invalid};

/// Taking the GIL from a busy thread can cost 5 ms, so signals are looked for only this often.
const LOOK: Duration = Duration::from_millis(40);

/// Work that is over sooner shows nothing.
const QUIET: Duration = Duration::from_millis(400);

/// The process that imported the module.
static HOME: OnceLock<u32> = OnceLock::new();

pub fn note_the_process() {
    HOME.get_or_init(std::process::id);
}

/// A forked child has its parent's pool but none of the threads, and would wait on them for ever. So
/// there each calling thread becomes a pool of one.
fn leave_a_dead_pool() -> Result<()> {
    if HOME.get() != Some(&std::process::id()) && rayon::current_thread_index().is_none() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build();
        std::mem::forget(pool.map_err(invalid)?);
    }
    Ok(())
}

/// About the bytes that each kind of work takes for a cell.
#[derive(Clone, Copy)]
pub enum Need {
    Stepping = 2,
    Proving = 16,
    Waves = 24,
}

/// Fails if the memory for some work is not to be had. Within the work, that would abort the process.
pub fn make_room(cells: usize, need: Need) -> Result<()> {
    let mut room = Vec::<u8>::new();
    room.try_reserve_exact(cells.saturating_mul(need as usize))?;
    std::hint::black_box(room);
    Ok(())
}

/// Does a job. An exception from a signal handler cancels it, and is raised in place of its result.
pub fn run<T: Send>(
    py: Python<'_>,
    job: impl FnOnce(&mut Watch<'_>) -> Result<T> + Send,
) -> Result<T> {
    leave_a_dead_pool()?;
    let started = Instant::now();
    let mut due = started + LOOK;
    let mut line = None;
    let mut looked = Ok(());
    let mut watch = |progress: Progress| {
        let now = Instant::now();
        if looked.is_ok() && now >= due {
            let is_shown = now >= started + QUIET;
            // There is no attaching while the interpreter shuts down.
            looked = Python::try_attach(|py| {
                py.check_signals()?;
                if is_shown { show(py, &mut line, progress) } else { Ok(()) }
            })
            .unwrap_or(Ok(()));
            due = Instant::now() + LOOK;
        }
        if looked.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let result = py.detach(|| job(&mut watch));
    let cleared = line.map(|line| line.call_method0(py, "clear")).transpose();
    looked.and(cleared)?;
    result
}

fn show(py: Python<'_>, line: &mut Option<Py<PyAny>>, progress: Progress) -> PyResult<()> {
    let line = match line {
        Some(line) => line,
        None => line.insert(py.import("dumbo._progress")?.call_method0("StatusLine")?.unbind()),
    };
    line.call_method1(py, "show", (progress.to_string(),)).map(drop)
}
