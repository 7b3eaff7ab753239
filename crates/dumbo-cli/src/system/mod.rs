//! Files, streams, signals and processes.

pub mod child;
mod deadline;
mod family;
mod home;
pub mod interrupt;
pub mod listing;
mod lock;
pub mod mirror;
pub mod out_file;
pub mod output;
pub mod progress;
pub mod project;
mod redirect;
pub mod scratch;
pub mod watcher;
pub mod wildcards;
