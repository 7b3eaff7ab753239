//! The rule: when a cell flashes, and which cells its flash reaches.

/// Which cells a flash reaches.
///
/// ```
/// use dumbo::{Neighbors, Rule};
/// assert_eq!(Rule::CLASSIC.neighbors, Neighbors::Eight);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Neighbors {
    /// The cells above, below, left and right.
    Four,
    /// Those four and the diagonal ones.
    Eight,
}

impl Neighbors {
    /// The offsets in rows and columns, in reading order.
    pub(crate) fn offsets(self) -> &'static [(isize, isize)] {
        match self {
            Self::Four => &[(-1, 0), (0, -1), (0, 1), (1, 0)],
            Self::Eight => &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)],
        }
    }
}

/// A variant of the automaton. Start from [`Rule::CLASSIC`], and give the result to
/// [`Grid::with_rule`](crate::Grid::with_rule), which checks it.
///
/// ```
/// use dumbo::{Grid, Neighbors, Rule};
///
/// let rule = Rule::CLASSIC.with_threshold(3).with_neighbors(Neighbors::Four).with_wrap(true);
/// let grid = Grid::from_rows([[0, 2], [0, 3]])?.with_rule(rule)?;
/// assert_eq!(grid.rule().threshold, 3);
/// # Ok::<(), dumbo::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rule {
    /// A cell flashes when its level is above this: 1 to 9.
    pub threshold: u8,
    /// The cells that a flash reaches.
    pub neighbors: Neighbors,
    /// Whether opposite edges touch. On a wrapped grid 1 or 2 cells across, a flash gives 1 in each
    /// direction, even where two directions reach one cell.
    pub wrap: bool,
}

impl Rule {
    /// The puzzle's rule: threshold 9, eight neighbors, and walls at the edges.
    pub const CLASSIC: Self = Self { threshold: 9, neighbors: Neighbors::Eight, wrap: false };

    /// This rule with another threshold.
    #[must_use]
    pub const fn with_threshold(self, threshold: u8) -> Self {
        Self { threshold, ..self }
    }

    /// This rule with other neighbors.
    #[must_use]
    pub const fn with_neighbors(self, neighbors: Neighbors) -> Self {
        Self { neighbors, ..self }
    }

    /// This rule with edges that wrap, or with walls.
    #[must_use]
    pub const fn with_wrap(self, wrap: bool) -> Self {
        Self { wrap, ..self }
    }

    /// The position next to `at` on an axis of `len` cells, unless a wall is in the way.
    pub(crate) fn beside(self, at: usize, offset: isize, len: usize) -> Option<usize> {
        match at.checked_add_signed(offset) {
            Some(next) if next < len => Some(next),
            Some(_) => self.wrap.then_some(0),
            None => self.wrap.then_some(len - 1),
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::CLASSIC
    }
}
