//! Which part of the grid is on the screen, and how large.

use dumbo_kit::region::{Region, Size};

/// From near to far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Zoom {
    /// A digit on a tile of 4x2 characters.
    Tiles,
    /// A digit in two characters.
    Digits,
    /// Half a character for each square of cells with this side.
    Blocks(usize),
}

impl Zoom {
    /// The cells that fit in an area of characters.
    fn cells_in(self, Size { width, height }: Size) -> Size {
        match self {
            Self::Tiles => Size { width: width / 4, height: height / 2 },
            Self::Digits => Size { width: width / 2, height },
            Self::Blocks(side) => Size { width: width * side, height: 2 * height * side },
        }
    }

    /// The characters that some cells take.
    pub fn characters(self, Size { width, height }: Size) -> Size {
        match self {
            Self::Tiles => Size { width: 4 * width, height: 2 * height },
            Self::Digits => Size { width: 2 * width, height },
            Self::Blocks(side) => {
                Size { width: width.div_ceil(side), height: height.div_ceil(2 * side) }
            }
        }
    }
}

pub struct Camera {
    grid: Size,
    /// The characters that there are for the grid.
    pub area: Size,
    /// None is whichever shows the whole grid.
    chosen: Option<Zoom>,
    /// The row and column in the middle of the view, as far as the edges allow.
    center: (usize, usize),
}

impl Camera {
    pub fn new(grid: Size) -> Self {
        let area = Size { width: 0, height: 0 };
        Self { grid, area, chosen: None, center: (grid.height / 2, grid.width / 2) }
    }

    pub fn zoom(&self) -> Zoom {
        let whole = self.whole();
        self.chosen.map_or(whole, |chosen| chosen.min(whole))
    }

    /// The nearest zoom that shows every cell.
    fn whole(&self) -> Zoom {
        let grid = self.grid;
        let area = self.area;
        let fits = |zoom: &Zoom| {
            let cells = zoom.cells_in(area);
            cells.width >= grid.width && cells.height >= grid.height
        };
        [Zoom::Tiles, Zoom::Digits].into_iter().find(fits).unwrap_or_else(|| {
            let across = grid.width.div_ceil(area.width.max(1));
            Zoom::Blocks(across.max(grid.height.div_ceil(2 * area.height.max(1))))
        })
    }

    /// The cells in view. There are none if the area is too small for one.
    pub fn view(&self) -> Region {
        let room = self.zoom().cells_in(self.area);
        let size = Size {
            width: room.width.min(self.grid.width),
            height: room.height.min(self.grid.height),
        };
        let start = |center: usize, seen, all| center.saturating_sub(seen / 2).min(all - seen);
        let row = start(self.center.0, size.height, self.grid.height);
        Region { row, column: start(self.center.1, size.width, self.grid.width), size }
    }

    pub fn zoom_in(&mut self) {
        self.chosen = Some(match self.zoom() {
            Zoom::Tiles | Zoom::Digits => Zoom::Tiles,
            Zoom::Blocks(1) => Zoom::Digits,
            Zoom::Blocks(side) => Zoom::Blocks(side.next_power_of_two() / 2),
        });
    }

    pub fn zoom_out(&mut self) {
        let further = match self.zoom() {
            Zoom::Tiles => Zoom::Digits,
            Zoom::Digits => Zoom::Blocks(1),
            Zoom::Blocks(side) => Zoom::Blocks(2 * side),
        };
        self.chosen = (further < self.whole()).then_some(further);
    }

    pub fn fit(&mut self) {
        *self = Self { area: self.area, ..Self::new(self.grid) };
    }

    /// Moves by quarters of the view.
    pub fn pan(&mut self, down: isize, right: isize) {
        let Region { row, column, size } = self.view();
        let moved = |start: usize, seen: usize, quarters: isize| {
            (start + seen / 2).saturating_add_signed(quarters * seen.div_ceil(4) as isize)
        };
        self.center = (moved(row, size.height, down), moved(column, size.width, right));
    }
}
