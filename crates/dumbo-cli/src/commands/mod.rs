//! One file for each command: its flags, and its `run`.

pub mod cycle;
pub mod generate;
pub mod manual;
pub mod run;
pub mod solve;
pub mod trace;
