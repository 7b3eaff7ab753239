//! The piece of a grid around an island.

use dumbo::Grid;

use super::Island;

/// Lines of sea at the top, the bottom, the left and the right.
pub type Margins = [usize; 4];

/// All the sea that a grid has around an island.
pub fn margins(grid: &Grid, island: &Island) -> Margins {
    let [rows, columns] = Span::both(grid, island);
    [rows.before, rows.after, columns.before, columns.after]
}

/// The island with these margins, or as much of them as the grid has. It keeps the rule.
pub fn cut(grid: &Grid, island: &Island, [top, bottom, left, right]: Margins) -> Grid {
    let [rows, columns] = Span::both(grid, island);
    let rows = rows.with_margins(top, bottom);
    let columns = columns.with_margins(left, right);
    let cells = rows.iter().flat_map(|&row| columns.iter().map(move |&column| grid[(row, column)]));
    let piece = Grid::from_levels(columns.len(), rows.len(), Vec::from_iter(cells));
    piece.and_then(|piece| piece.with_rule(grid.rule())).expect("it is part of a grid")
}

/// An island's rows, or its columns, with the lines of sea before and after them.
struct Span {
    first: usize,
    len: usize,
    before: usize,
    after: usize,
}

impl Span {
    fn both(grid: &Grid, island: &Island) -> [Self; 2] {
        let mut rows = vec![false; grid.height()];
        let mut columns = vec![false; grid.width()];
        for &cell in &island.cells {
            rows[cell as usize / grid.width()] = true;
            columns[cell as usize % grid.width()] = true;
        }
        [rows, columns].map(|is_land| Self::of(&is_land, grid.rule().wrap))
    }

    /// Lines 0, 1 and 9 of 10 wrapped ones start at 9, and have half of the others on either side.
    fn of(is_land: &[bool], wrap: bool) -> Self {
        let side = is_land.len();
        let follows_sea = |line: usize| !is_land[(line + side - 1) % side];
        let first = (0..side).find(|&line| is_land[line] && follows_sea(line)).unwrap_or(0);
        let len = is_land.iter().filter(|&&is_land| is_land).count();
        let before = if wrap { (side - len) / 2 } else { first };
        Self { first, len, before, after: side - len - before }
    }

    fn with_margins(&self, before: usize, after: usize) -> Vec<usize> {
        let side = self.before + self.len + self.after;
        let start = side + self.first - before.min(self.before);
        let end = side + self.first + self.len + after.min(self.after);
        (start..end).map(|line| line % side).collect()
    }
}
