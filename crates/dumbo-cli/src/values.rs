//! The values that flags take: counts, sizes and regions.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Result, ensure};
use dumbo::Grid;

/// A whole number from 0, typed `1000000`, `1_000_000` or `1e6`.
pub fn count(text: &str) -> Result<u64, String> {
    let text = text.replace('_', "");
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let digits = format!("{whole}{fraction}");
    let zeros = exponent
        .parse::<u32>()
        .ok()
        .and_then(|exponent| exponent.checked_sub(fraction.len() as u32));
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let Some(zeros) = zeros.filter(|_| is_number) else {
        return Err("expected a whole number, not negative, such as 1000, 1_000 or 1e3".into());
    };
    let number = || digits.parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros)?);
    number().ok_or_else(|| format!("the largest number allowed is {}", u64::MAX))
}

/// A parser of counts within a range.
pub fn count_in<T: TryFrom<u64>>(
    range: RangeInclusive<u64>,
) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| {
        let number = Some(count(text)?).filter(|number| range.contains(number));
        number.and_then(|number| number.try_into().ok()).ok_or_else(|| {
            match range.clone().into_inner() {
                (least, u64::MAX) => format!("expected {least} or more"),
                (least, most) => format!("expected a number from {least} to {most}"),
            }
        })
    }
}

/// The size of a grid, typed `WxH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (width, height) =
            text.split_once(['x', 'X']).ok_or("expected WIDTHxHEIGHT, such as 10x10")?;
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

/// A range of levels, typed `1-8`, or `5` for one level.
pub fn levels(text: &str) -> Result<RangeInclusive<u8>, String> {
    let (lowest, highest) = text.split_once('-').unwrap_or((text, text));
    match (lowest.parse(), highest.parse()) {
        (Ok(lowest), Ok(highest @ ..=9)) if lowest <= highest => Ok(lowest..=highest),
        _ => Err("expected LOW-HIGH, with levels from 0 to 9, such as 1-8".into()),
    }
}

/// A rectangle of cells, typed `ROW,COL,WxH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub row: usize,
    pub column: usize,
    pub size: Size,
}

impl Region {
    /// The region that was asked for, if it lies in the grid, or else the whole grid.
    pub fn within(region: Option<Self>, grid: &Grid) -> Result<Self> {
        let whole = Size { width: grid.width(), height: grid.height() };
        let Self { row, column, size } = region.unwrap_or(Self { row: 0, column: 0, size: whole });
        ensure!(
            row + size.height <= whole.height && column + size.width <= whole.width,
            "--region {row},{column},{size} reaches outside the {whole} grid (rows and columns count from 0)"
        );
        Ok(Self { row, column, size })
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
        let [row, column, size] = text.split(',').map(str::trim).collect::<Vec<_>>()[..] else {
            return Err("expected ROW,COL,WxH, such as 0,5,10x10".into());
        };
        let position = count_in(0..=Grid::MAX_CELLS as u64);
        Ok(Self { row: position(row)?, column: position(column)?, size: size.parse()? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_exact_in_every_spelling() {
        for text in ["2500000", "2_500_000", "25e5", "2.5e6", "2.50E6", "2.5e+6"] {
            assert_eq!(count(text), Ok(2_500_000), "{text}");
        }
        assert_eq!(count("1e18"), Ok(10u64.pow(18)));
        assert_eq!(count("18446744073709551615"), Ok(u64::MAX));
        for text in
            ["", "-1", "1.5", "1e-3", "e6", "1e", "1e20", "18446744073709551616", "1,000", "0x10"]
        {
            assert!(count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_past_the_limit_are_refused() {
        assert_eq!("16384x16384".parse(), Ok(Size { width: 16384, height: 16384 }));
        for text in ["16385x16384", "0x5", "5x0", "4294967296x4294967296", "10", "-1x5"] {
            assert!(text.parse::<Size>().is_err(), "{text}");
        }
    }
}
