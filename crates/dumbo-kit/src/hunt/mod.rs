//! A directed search for record grids, and for grids with given answers.
//!
//! A long period comes from islands of cells whose short periods share few factors, and a late
//! synchronization from such islands meeting in a way that ends them. Both are inherited with the
//! part of the grid that holds an island. So the hunt keeps a pool of good grids and a collection of
//! islands, and breeds new grids from them.
//!
//! Tries come in generations. Each is a function of the seed, its number, and what was kept at the
//! start of its generation, and they are taken in order. So neither threads nor a pause change the outcome.

mod breed;
mod cells;
mod chart;
mod collection;
mod dice;
mod file;
mod fit;
mod goal;
mod graft;
mod limits;
mod periods;
mod pool;
mod record;
mod score;
mod sea;
mod site;
mod slot;
mod specimen;
mod state;
mod tide;
mod turn;
mod window;

pub use file::{ResumeError, Saved};
pub use goal::Goal;
pub use limits::Limits;
pub use record::Record;
pub use state::{Hunt, Settings, SettingsError};
