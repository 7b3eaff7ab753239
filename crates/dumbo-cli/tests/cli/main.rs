//! The binary, tested as its users run it. One module for each command or concern.

mod census;
mod check;
#[cfg(unix)]
mod completions;
#[cfg(unix)]
mod docs;
mod hard_use;
mod hunt;
mod islands;
mod man;
mod pictures;
#[cfg(unix)]
mod pty;
mod solving;
mod support;
#[cfg(unix)]
mod watch;
#[cfg(windows)]
mod windows;
