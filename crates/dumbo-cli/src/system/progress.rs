//! The one line of progress on a terminal's standard error.
//!
//! It is drawn here, not by a crate, since those link the math library, which would slow the start
//! of every command by a fifth.

use std::io::{IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use dumbo_kit::progress::Progress;

use super::interrupt;

/// Work that is over sooner shows nothing.
const QUIET: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);

struct StatusLine {
    due: Instant,
    /// The characters on the screen.
    length: usize,
}

static LINE: Mutex<Option<StatusLine>> = Mutex::new(None);

/// Shows a short message, once the work has gone on for a moment.
pub fn show(message: impl FnOnce() -> String) {
    let Ok(mut line) = LINE.lock() else { return };
    let now = Instant::now();
    let line = line.get_or_insert(StatusLine { due: now + QUIET, length: 0 });
    if now >= line.due {
        line.due = now + REDRAW;
        if std::io::stderr().is_terminal() {
            let text = format!("\r{:1$}", message(), line.length);
            line.length = text.len() - 1;
            let _ = std::io::stderr().write_all(text.as_bytes());
        }
    }
}

/// Takes the line away, before something else is printed.
pub fn clear() {
    if let Ok(Some(StatusLine { length: length @ 1.., .. })) =
        LINE.lock().map(|mut line| line.take())
    {
        let _ = write!(std::io::stderr(), "\r{}\r", " ".repeat(length));
    }
}

/// The watch on all long work: it shows the progress, and cancels if an interrupt was caught.
pub fn watch(progress: Progress) -> ControlFlow<()> {
    // The command for a hunt knows the time too, and shows its own.
    if !matches!(progress, Progress::Tries(_) | Progress::Busy) {
        show(|| progress.to_string());
    }
    if interrupt::requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}
