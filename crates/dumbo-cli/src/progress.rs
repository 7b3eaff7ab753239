//! The one line of progress on a terminal's standard error.

use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use crate::interrupt;

/// Work that is over sooner shows nothing.
const QUIET: Duration = Duration::from_millis(400);

enum Line {
    Idle,
    Waiting(Instant),
    Shown(ProgressBar),
}

static LINE: Mutex<Line> = Mutex::new(Line::Idle);

/// Shows a message, once the work has gone on for a moment.
pub fn show(message: impl FnOnce() -> String) {
    let Ok(mut line) = LINE.lock() else { return };
    match &*line {
        Line::Idle => *line = Line::Waiting(Instant::now()),
        Line::Waiting(since) if since.elapsed() >= QUIET && std::io::stderr().is_terminal() => {
            let style = ProgressStyle::with_template("{spinner} {wide_msg}")
                .expect("the template is valid");
            *line = Line::Shown(ProgressBar::new_spinner().with_style(style));
        }
        _ => {}
    }
    if let Line::Shown(bar) = &*line {
        bar.set_message(message());
    }
}

/// Takes the line away, before something else is printed.
pub fn clear() {
    if let Ok(mut line) = LINE.lock()
        && let Line::Shown(bar) = std::mem::replace(&mut *line, Line::Idle)
    {
        bar.finish_and_clear();
    }
}

/// Shows the step that a search has reached, and cancels it if an interrupt was caught.
pub fn watcher() -> impl FnMut(u64) -> ControlFlow<()> + Send {
    |step| {
        show(|| format!("step {}", HumanCount(step)));
        if interrupt::requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
