//! The library, tested through its public items.

mod cases;
mod drand48;
mod forms;
mod generator;
mod grids;
mod pasting;
mod predecessors;
mod reading;
mod surroundings;
