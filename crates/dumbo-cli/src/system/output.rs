//! Standard output, standard error and the exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use serde::Serialize;

use super::progress;

/// How a command ended. Of two, the greater is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Answered,
    /// `check` found a fault.
    Fault,
    Undecided,
    Failed,
    Interrupted,
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::Fault => 1,
            Self::Failed => 2,
            Self::Undecided => 3,
            Self::Interrupted => 130,
        }
    }
}

/// Prints a result. A reader that has seen enough is no error here, so that the command goes on to
/// its true status.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = stdout();
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        printed => printed,
    }
}

/// Writes a value as JSON, on a line of its own.
pub fn json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// Buffered standard output, for a stream that is to end when its reader does. It must be flushed,
/// so that a failure is reported.
pub fn stdout() -> impl Write {
    BufWriter::with_capacity(1 << 16, Stdout(io::stdout()))
}

/// Clears the progress line before it writes, and says in its errors where they came from.
struct Stdout(io::Stdout);

fn in_stdout(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write to standard output: {error}"))
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        progress::clear();
        self.0.write(bytes).map_err(in_stdout)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(in_stdout)
    }
}

/// Whether standard output takes color: a terminal does, unless `NO_COLOR` is set.
pub fn color_choice() -> ColorChoice {
    let choice = AutoStream::choice(&io::stdout());
    // A console prints escape codes as text until they are turned on, which `supports_ansi` does.
    #[cfg(windows)]
    if choice != ColorChoice::Never
        && io::IsTerminal::is_terminal(&io::stdout())
        && !ratatui::crossterm::ansi_support::supports_ansi()
    {
        return ColorChoice::Never;
    }
    choice
}

/// The style if standard output takes color, and otherwise one that prints as nothing.
pub fn if_colored(style: Style) -> Style {
    if color_choice() == ColorChoice::Never { Style::new() } else { style }
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

pub fn error(error: &anyhow::Error) {
    tell(AnsiColor::Red, "error", format_args!("{error:#}"));
}

pub fn note(text: impl Display) {
    tell(AnsiColor::Cyan, "note", text);
}

fn tell(color: AnsiColor, label: &str, text: impl Display) {
    let style = color.on_default().bold();
    progress::clear();
    // There is nowhere to report a failure to report.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {text}");
}

/// A file name that is safe to print.
pub fn name(path: &Path) -> String {
    dumbo_kit::words::safe(&path.to_string_lossy())
}
