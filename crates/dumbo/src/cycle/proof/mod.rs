//! Proves that a grid follows guessed flashes for ever. It trusts nothing about the guess.
//!
//! The proof is an induction over time. The levels that follow from the guess are the real ones at
//! time 0, and one step of the guess is one real step because of two facts:
//!
//! - [`balance`]: without a guessed flash, no cell gets above the threshold. So no real flash is
//!   missing from the guess.
//! - [`ground`]: each guessed flash follows from flashes that are already known to be real. So no
//!   group of guessed flashes merely supports itself.
//!
//! Each check reads one cell and its neighbors, and so repeats with the lcm of a few short periods.

mod around;
mod balance;
mod floor;
mod ground;

pub(super) use balance::balance;
#[cfg(test)]
pub(super) use floor::sure_cells;
pub(super) use ground::ground;
