//! The two ways to compare grids.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aspect {
    Levels,
    /// Only whether a cell has just flashed: whether its level is 0.
    Flashes,
}
