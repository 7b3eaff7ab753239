//! The period map: each cell in the color of its own period.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::Write;

use anstyle::{Ansi256Color, RgbColor};
use anyhow::Result;
use dumbo::Cycle;
use ratatui::crossterm::style::available_color_count;

use super::canvas::Canvas;
use super::palette::{self, Rgb};
use super::png;
use crate::output;

/// The color of each period, and its position in the palette.
pub struct Legend(BTreeMap<u64, (u8, Rgb)>);

impl Legend {
    /// Commoner periods get the earlier colors. If those run out, the rarest share the last.
    pub fn of(cycle: &Cycle) -> Self {
        let mut periods: Vec<_> = cycle.cells_by_period().into_iter().collect();
        periods.sort_by_key(|&(_, cells)| Reverse(cells));
        let colors: Vec<_> = (0..).zip(palette::periods()).collect();
        let color = |rank: usize| colors[rank.min(colors.len() - 1)];
        Self(periods.iter().enumerate().map(|(rank, &(period, _))| (period, color(rank))).collect())
    }

    pub fn color(&self, period: u64) -> Rgb {
        self.0[&period].1
    }
}

/// A patch of a color to print beside its name, if standard output takes color.
pub fn swatch(Rgb(color): Rgb) -> String {
    let style = output::if_colored(if available_color_count() == u16::MAX {
        RgbColor(color[0], color[1], color[2]).on_default()
    } else {
        // Of 256 colors, 216 form a cube whose sides run 0, 95, 135, 175, 215, 255.
        let [red, green, blue] = color.map(|channel| channel.saturating_sub(35) / 40);
        Ansi256Color(16 + 36 * red + 6 * green + blue).on_default()
    });
    if style.is_plain() { String::new() } else { format!(" {style}████{style:#}") }
}

pub fn write(out: impl Write, canvas: &Canvas, cycle: &Cycle) -> Result<()> {
    let Legend(colors) = Legend::of(cycle);
    let cells = cycle.cell_periods().map(|period| colors[&period].0);
    png::write(out, canvas, palette::periods(), cells)
}
