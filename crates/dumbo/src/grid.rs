//! A rectangle of levels between two steps, with its rule.

use std::ops::Index;

use crate::rule::{Neighbors, Rule};

/// A rectangle of energy levels between two steps, and the [`Rule`] that it follows.
///
/// Parse one from text in any form that [`Reader`](crate::Reader) takes. It prints as rows of
/// digits, with no final line end. Two grids are equal if their levels and their rules are.
///
/// ```
/// let grid: dumbo::Grid = "[[1, 2, 3], [4, 5, 6]]".parse()?;
/// assert_eq!((grid.width(), grid.height()), (3, 2));
/// assert_eq!(grid[(1, 0)], 4);
/// assert_eq!(grid.to_string(), "123\n456");
/// # Ok::<(), dumbo::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    shape: Shape,
    levels: Vec<u8>,
}

/// Why levels, a size or a rule make no [`Grid`].
///
/// ```
/// let error = dumbo::Grid::from_rows([[1, 12]]).unwrap_err();
/// assert_eq!(error.to_string(), "the cell at row 0, column 1 has level 12, above the threshold 9");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// There is no cell.
    #[error("a grid needs at least one row and one column")]
    Empty,
    /// There are more than [`Grid::MAX_CELLS`] cells.
    #[error("a grid may have at most 2^28 (268,435,456) cells")]
    TooLarge,
    /// A row is longer or shorter than the first.
    #[error("row {row} has {found} levels, not {width}")]
    #[non_exhaustive]
    Ragged {
        /// The row, from 0.
        row: usize,
        /// Its length.
        found: usize,
        /// The length of the first row.
        width: usize,
    },
    /// A flat list has more or fewer levels than the grid has cells.
    #[error("there are {found} levels for {cells} cells")]
    #[non_exhaustive]
    Length {
        /// The levels given.
        found: usize,
        /// The width times the height.
        cells: usize,
    },
    /// A cell is not in the grid.
    #[error("row {row}, column {column} is outside the grid")]
    #[non_exhaustive]
    Outside {
        /// The row asked for, from 0.
        row: usize,
        /// The column asked for, from 0.
        column: usize,
    },
    /// A level is above the rule's threshold.
    #[error(
        "the cell at row {row}, column {column} has level {level}, above the threshold {threshold}"
    )]
    #[non_exhaustive]
    Level {
        /// The cell's row, from 0.
        row: usize,
        /// The cell's column, from 0.
        column: usize,
        /// The cell's level.
        level: u8,
        /// The highest level allowed.
        threshold: u8,
    },
    /// The rule's threshold is not from 1 to 9.
    #[error("the threshold must be from 1 to 9, not {threshold}")]
    #[non_exhaustive]
    Threshold {
        /// The threshold asked for.
        threshold: u8,
    },
    /// The levels asked of a [`Generator`](crate::Generator) are none, or go above the threshold.
    #[error("the levels must run upward, and no higher than the threshold {threshold}")]
    #[non_exhaustive]
    LevelRange {
        /// The highest level allowed.
        threshold: u8,
    },
}

impl Grid {
    /// The most cells that a grid may have: 2^28, as in 16384x16384.
    pub const MAX_CELLS: usize = 1 << 28;

    /// Makes a grid under the classic rule from equally long rows of levels from 0 to 9.
    ///
    /// ```
    /// let grid = dumbo::Grid::from_rows([[1, 2], [3, 4]])?;
    /// assert_eq!(grid.to_string(), "12\n34");
    /// # Ok::<(), dumbo::GridError>(())
    /// ```
    pub fn from_rows(rows: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<Self, GridError> {
        let mut levels = Vec::new();
        let mut shape = None;
        for (row, cells) in rows.into_iter().enumerate() {
            let found = cells.as_ref().len();
            let width = shape.map_or(found, |shape: Shape| shape.width);
            if found != width {
                return Err(GridError::Ragged { row, found, width });
            }
            shape = Some(Shape::new(width, row + 1, Rule::CLASSIC)?);
            levels.extend_from_slice(cells.as_ref());
        }
        Self { shape: shape.ok_or(GridError::Empty)?, levels }.with_rule(Rule::CLASSIC)
    }

    /// Makes a grid under the classic rule from its levels, row by row.
    ///
    /// ```
    /// let grid = dumbo::Grid::from_levels(3, 2, [1, 2, 3, 4, 5, 6])?;
    /// assert_eq!(grid.to_string(), "123\n456");
    /// # Ok::<(), dumbo::GridError>(())
    /// ```
    pub fn from_levels(
        width: usize,
        height: usize,
        levels: impl Into<Vec<u8>>,
    ) -> Result<Self, GridError> {
        let shape = Shape::new(width, height, Rule::CLASSIC)?;
        let levels = levels.into();
        if levels.len() != shape.cells() {
            return Err(GridError::Length { found: levels.len(), cells: shape.cells() });
        }
        Self { shape, levels }.with_rule(Rule::CLASSIC)
    }

    /// Joins a shape and levels that are known to fit it.
    pub(crate) fn new(shape: Shape, levels: Vec<u8>) -> Self {
        assert_eq!(levels.len(), shape.cells());
        Self { shape, levels }
    }

    /// The same levels under another rule. Fails if a level is above the rule's threshold.
    ///
    /// ```
    /// use dumbo::{Grid, Rule};
    ///
    /// let grid = Grid::from_rows([[1, 5]])?;
    /// assert!(grid.clone().with_rule(Rule::CLASSIC.with_threshold(5)).is_ok());
    /// assert!(grid.with_rule(Rule::CLASSIC.with_threshold(4)).is_err());
    /// # Ok::<(), dumbo::GridError>(())
    /// ```
    pub fn with_rule(self, rule: Rule) -> Result<Self, GridError> {
        let shape = Shape::new(self.width(), self.height(), rule)?;
        let threshold = rule.threshold;
        // The maximum is found at vector speed; the search for the cell runs only after a fault.
        let highest = self.levels.iter().fold(0, |highest, &level| level.max(highest));
        if highest > threshold
            && let Some(cell) = self.levels.iter().position(|&level| level > threshold)
        {
            let (row, column) = shape.place(cell);
            return Err(GridError::Level { row, column, level: self.levels[cell], threshold });
        }
        Ok(Self { shape, ..self })
    }

    /// Sets the level at `(row, column)`. Fails outside the grid, and above the rule's threshold.
    ///
    /// ```
    /// let mut grid = dumbo::Grid::from_rows([[1, 2], [3, 4]])?;
    /// grid.set((1, 0), 9)?;
    /// assert_eq!(grid.to_string(), "12\n94");
    /// # Ok::<(), dumbo::GridError>(())
    /// ```
    pub fn set(&mut self, cell: (usize, usize), level: u8) -> Result<(), GridError> {
        let (row, column) = cell;
        let threshold = self.rule().threshold;
        if !self.shape.contains(cell) {
            return Err(GridError::Outside { row, column });
        }
        if level > threshold {
            return Err(GridError::Level { row, column, level, threshold });
        }
        self.levels[self.shape.index(cell)] = level;
        Ok(())
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.shape.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.shape.height
    }

    /// The rule that the grid follows.
    pub fn rule(&self) -> Rule {
        self.shape.rule
    }

    /// All levels, row by row.
    pub fn levels(&self) -> &[u8] {
        &self.levels
    }

    /// The rows, from the top.
    ///
    /// ```
    /// let grid = dumbo::Grid::from_rows([[1, 2], [3, 4]])?;
    /// assert_eq!(grid.rows().last(), Some(&[3, 4][..]));
    /// # Ok::<(), dumbo::GridError>(())
    /// ```
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> + DoubleEndedIterator {
        self.levels.chunks_exact(self.width())
    }

    /// The four side neighbors of `cell`, or all eight, in reading order. Walls leave fewer; if the
    /// rule wraps, so do they. A cell outside the grid has none.
    ///
    /// ```
    /// use dumbo::{Grid, Neighbors};
    ///
    /// let grid = Grid::from_rows([[0; 3]; 3])?;
    /// assert!(grid.neighbors((0, 0), Neighbors::Four).eq([(0, 1), (1, 0)]));
    /// assert_eq!(grid.neighbors((1, 1), Neighbors::Eight).count(), 8);
    /// # Ok::<(), dumbo::GridError>(())
    /// ```
    pub fn neighbors(
        &self,
        cell: (usize, usize),
        which: Neighbors,
    ) -> impl Iterator<Item = (usize, usize)> + use<> {
        let shape = Shape { rule: self.rule().with_neighbors(which), ..self.shape };
        shape.contains(cell).then(|| shape.around(cell)).into_iter().flatten()
    }

    /// A grid that becomes this one in a step, under the same rule. `None` means that there is none.
    ///
    /// The cells at 0 are those that flashed. Any other cell gained 1, and 1 for each of them beside
    /// it, so its level must be at least that. Where several grids lead here, this is the one in
    /// which each cell that flashes starts at the threshold.
    ///
    /// ```
    /// let grid: dumbo::Grid = "03/45".parse()?;
    /// let before = grid.predecessor().unwrap();
    /// assert_eq!(before.to_string(), "91\n23");
    /// assert_eq!(before.tick().reset(), grid);
    /// // A cell beside a flash has gained at least 2.
    /// assert_eq!("01/45".parse::<dumbo::Grid>()?.predecessor(), None);
    /// # Ok::<(), dumbo::ReadError>(())
    /// ```
    pub fn predecessor(&self) -> Option<Self> {
        let flashed = |cell: usize| self.levels[cell] == 0;
        let level_before = |cell: usize| {
            if flashed(cell) {
                return Some(self.rule().threshold);
            }
            let flashes_beside = self.shape.neighbors(cell).filter(|&next| flashed(next)).count();
            self.levels[cell].checked_sub(1 + flashes_beside as u8)
        };
        let levels = (0..self.levels.len()).map(level_before).collect::<Option<_>>()?;
        Some(Self::new(self.shape, levels))
    }

    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }
}

/// The level at `(row, column)`. Panics outside the grid, as a slice does.
impl Index<(usize, usize)> for Grid {
    type Output = u8;

    fn index(&self, cell: (usize, usize)) -> &u8 {
        &self.levels[self.shape.index(cell)]
    }
}

/// Everything about a grid but its levels. A cell's index counts row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub width: usize,
    pub height: usize,
    pub rule: Rule,
}

impl Shape {
    pub fn new(width: usize, height: usize, rule: Rule) -> Result<Self, GridError> {
        match width.saturating_mul(height) {
            0 => Err(GridError::Empty),
            cells if cells > Grid::MAX_CELLS => Err(GridError::TooLarge),
            _ if !(1..=9).contains(&rule.threshold) => {
                Err(GridError::Threshold { threshold: rule.threshold })
            }
            _ => Ok(Self { width, height, rule }),
        }
    }

    pub fn cells(self) -> usize {
        self.width * self.height
    }

    fn contains(self, (row, column): (usize, usize)) -> bool {
        row < self.height && column < self.width
    }

    pub fn index(self, cell: (usize, usize)) -> usize {
        assert!(self.contains(cell), "{cell:?} is outside a {}x{} grid", self.width, self.height);
        cell.0 * self.width + cell.1
    }

    pub fn place(self, index: usize) -> (usize, usize) {
        (index / self.width, index % self.width)
    }

    fn around(self, (row, column): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
        let Self { width, height, rule } = self;
        rule.neighbors.offsets().iter().filter_map(move |&(down, right)| {
            Some((rule.beside(row, down, height)?, rule.beside(column, right, width)?))
        })
    }

    /// The indices that a flash at `index` reaches, once for each direction that leads there.
    pub fn neighbors(self, index: usize) -> impl Iterator<Item = usize> {
        self.around(self.place(index)).map(move |(row, column)| row * self.width + column)
    }
}
