//! The binary, tested as its users run it. One module for each command or concern.

mod support;
