//! The `dumbo` command.

mod args;
mod census;
mod check;
mod commands;
mod draw;
mod hunt;
mod input;
mod interrupt;
mod json;
mod natural;
mod options;
mod out_file;
mod output;
mod picture;
mod playhead;
mod progress;
mod values;
mod viewer;
mod words;

use std::process::ExitCode;

use output::Status;

fn main() -> ExitCode {
    let status = args::run().unwrap_or_else(|error| {
        if output::is_closed_pipe(&error) {
            return Status::Answered;
        }
        output::error(&error);
        if interrupt::requested() { Status::Interrupted } else { Status::Failed }
    });
    progress::clear();
    status.into()
}
