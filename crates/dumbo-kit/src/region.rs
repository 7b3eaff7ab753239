//! Sizes of grids, and rectangles within them.

use std::fmt;
use std::str::FromStr;

use dumbo::Grid;
use serde::{Serialize, Serializer};

use crate::number::count;

/// The size of a grid, typed `WxH` or `W x H`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    pub fn of(grid: &Grid) -> Self {
        Self { width: grid.width(), height: grid.height() }
    }

    pub fn cells(self) -> usize {
        self.width * self.height
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (width, height) =
            text.split_once(['x', 'X', '×']).ok_or("expected WIDTHxHEIGHT, such as 10x10")?;
        match (count(width)?, count(height)?) {
            (0, _) | (_, 0) => Err(dumbo::GridError::Empty.to_string()),
            (width, height) if width.saturating_mul(height) > Grid::MAX_CELLS as u64 => {
                Err(dumbo::GridError::TooLarge.to_string())
            }
            (width, height) => Ok(Self { width: width as usize, height: height as usize }),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A rectangle of cells, typed `ROW,COL,WxH`, which is also how JSON holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub row: usize,
    pub column: usize,
    pub size: Size,
}

#[derive(Debug, thiserror::Error)]
#[error("{0} reaches outside the {1} grid (rows and columns count from 0)")]
pub struct Outside(Region, Size);

impl Region {
    pub fn whole(grid: &Grid) -> Self {
        Self { row: 0, column: 0, size: Size::of(grid) }
    }

    /// The region that was asked for, if it lies in the grid, or else the whole grid.
    pub fn within(region: Option<Self>, grid: &Grid) -> Result<Self, Outside> {
        let region @ Self { row, column, size } = region.unwrap_or(Self::whole(grid));
        if row + size.height > grid.height() || column + size.width > grid.width() {
            return Err(Outside(region, Size::of(grid)));
        }
        Ok(region)
    }

    pub fn contains(self, (row, column): (usize, usize)) -> bool {
        row.wrapping_sub(self.row) < self.size.height
            && column.wrapping_sub(self.column) < self.size.width
    }

    /// The parts of some rows that lie in the region.
    pub fn of<'a>(self, rows: impl Iterator<Item = &'a [u8]>) -> impl Iterator<Item = &'a [u8]> {
        rows.skip(self.row)
            .take(self.size.height)
            .map(move |row| &row[self.column..][..self.size.width])
    }
}

impl FromStr for Region {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = Vec::from_iter(text.split(',').map(str::trim));
        let is_compact = parts.iter().all(|part| part.bytes().all(|byte| byte.is_ascii_graphic()));
        let [row, column, size] = match parts[..] {
            [row, column, size] if is_compact => [row, column, size],
            _ => return Err("expected ROW,COL,WxH, such as 0,5,10x10".into()),
        };
        let position = |text| match count(text)? {
            at if at <= Grid::MAX_CELLS as u64 => Ok(at as usize),
            _ => Err(format!("expected a number from 0 to {}", Grid::MAX_CELLS)),
        };
        Ok(Self { row: position(row)?, column: position(column)?, size: size.parse()? })
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.row, self.column, self.size)
    }
}

impl Serialize for Region {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_may_have_spaces_and_commas_but_a_region_may_not() {
        assert_eq!("1,000 x 10".parse(), Ok(Size { width: 1000, height: 10 }));
        assert_eq!("10×5".parse(), Ok(Size { width: 10, height: 5 }));
        assert_eq!("1,200,3x4".parse::<Region>().map(|it| (it.row, it.column)), Ok((1, 200)));
        assert!("0,0,3 x 4".parse::<Region>().is_err() && "0,0,1,000x4".parse::<Region>().is_err());
    }

    #[test]
    fn sizes_past_the_limit_are_refused() {
        assert_eq!("16384x16384".parse(), Ok(Size { width: 16384, height: 16384 }));
        for text in ["16385x16384", "0x5", "5x0", "4294967296x4294967296", "10", "-1x5"] {
            assert!(text.parse::<Size>().is_err(), "{text}");
        }
    }
}
