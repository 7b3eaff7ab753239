//! Grids and periods as text.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use clap::ValueEnum;

/// How cells that flash are shown on a terminal.
pub const FLASH: Style = AnsiColor::BrightYellow.on_default().bold();

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Format {
    /// 123
    #[default]
    Digits,
    /// 1 2 3
    Spaced,
    /// 1,2,3
    Csv,
}

pub fn digits(levels: &[u8]) -> String {
    levels.iter().map(|level| char::from(b'0' + level)).collect()
}

/// Writes rows of levels from 0 to 9, in a form that reads back.
pub fn plain<'a>(
    out: &mut impl Write,
    rows: impl Iterator<Item = &'a [u8]>,
    format: Format,
) -> io::Result<()> {
    let mut line = Vec::new();
    for levels in rows {
        let digits = levels.iter().map(|level| b'0' + level);
        line.clear();
        match format {
            Format::Digits => line.extend(digits.chain([b' '])),
            Format::Spaced => line.extend(digits.flat_map(|digit| [digit, b' '])),
            Format::Csv => line.extend(digits.flat_map(|digit| [digit, b','])),
        }
        line.pop();
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}

/// Writes rows in columns `pitch` characters apart, with `style` on the cells that `marked` picks.
pub fn styled<'a>(
    out: &mut impl Write,
    rows: impl Iterator<Item = &'a [u8]>,
    pitch: usize,
    style: Style,
    marked: impl Fn((usize, usize)) -> bool,
) -> io::Result<()> {
    for (row, levels) in rows.enumerate() {
        for (column, level) in levels.iter().enumerate() {
            let width = if column == 0 { pitch - 1 } else { pitch };
            let style = if marked((row, column)) { style } else { Style::new() };
            write!(out, "{style}{level:width$}{style:#}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// A period with its prime factors: `12 = 2^2 * 3`.
pub fn factored(period: &dumbo::Period) -> String {
    let power = |&(prime, exponent): &(u64, u32)| match exponent {
        1 => prime.to_string(),
        _ => format!("{prime}^{exponent}"),
    };
    match &period.factors()[..] {
        [] => period.to_string(),
        [(_, 1)] => format!("{period} (a prime)"),
        factors => {
            format!("{period} = {}", factors.iter().map(power).collect::<Vec<_>>().join(" * "))
        }
    }
}
