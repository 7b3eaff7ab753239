//! A step of a trace as text.

use std::io::{self, Write};

use anstyle::Style;
use dumbo_kit::play::{Avalanche, Playhead, Trace, Wave, Waves};
use dumbo_kit::region::Region;
use dumbo_kit::words::counted;

use super::grid::{self, RowStyle};

/// Columns this far apart have room for the levels above 9 within a step.
const WAVE_PITCH: usize = 3;

/// Writes the step just taken, with `style` on the cells that flash.
pub fn write(
    trace: &Trace<'_>,
    is_first: bool,
    style: Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Playhead { step, flashes, total, .. } = &trace.head;
    let region = trace.region;
    let summary = format!("{}, {total} in all", counted(flashes, "flash", "flashes"));
    if !is_first {
        writeln!(out)?;
    }
    match trace.waves() {
        _ if *step == 0 => writeln!(out, "Step 0: the starting grid")?,
        None => writeln!(out, "Step {step}: {summary}")?,
        Some(waves) => {
            write_waves(*step, waves, region, style, out)?;
            writeln!(out, "\nStep {step}, reset: {summary}")?;
        }
    }
    let now = trace.head.grid();
    let pitch = if trace.with_waves { WAVE_PITCH } else { 1 };
    if style.is_plain() && !trace.with_waves {
        return grid::plain(out, region.of(now.rows()), RowStyle::Digits);
    }
    grid::styled(out, region.of(now.rows()), pitch, style, |(row, column)| {
        *step > 0 && now[(region.row + row, region.column + column)] == 0
    })
}

/// A wave that changes nothing in the region is left out.
fn write_waves(
    step: u64,
    mut waves: Waves,
    region: Region,
    style: Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    let seen = |waves: &Waves| Vec::from_iter(region.of(waves.now().rows()).flatten().copied());
    writeln!(out, "Step {step}, tick:")?;
    grid::styled(out, region.of(waves.now().rows()), WAVE_PITCH, style, |_| false)?;
    let mut before = seen(&waves);
    while let Some(Wave { number, mut cells }) = waves.next() {
        cells.retain(|&cell| region.contains(cell));
        if std::mem::replace(&mut before, seen(&waves)) == before && cells.is_empty() {
            continue;
        }
        let flashes = counted(cells.len(), "flash", "flashes");
        let at = if cells.is_empty() { "here" } else { "at" };
        write!(out, "\nStep {step}, wave {number}: {flashes} {at}")?;
        cells.iter().try_for_each(|(row, column)| write!(out, " ({row},{column})"))?;
        writeln!(out)?;
        grid::styled(out, region.of(waves.now().rows()), WAVE_PITCH, style, |(row, column)| {
            cells.binary_search(&(region.row + row, region.column + column)).is_ok()
        })?;
    }
    Ok(())
}

/// A line of CSV for each avalanche of the step just taken.
pub fn avalanches(trace: &Trace<'_>, out: &mut impl Write) -> io::Result<()> {
    let step = trace.head.step;
    trace.avalanches().into_iter().try_for_each(|Avalanche { size, waves, row, column, .. }| {
        writeln!(out, "{step},{size},{waves},{row},{column}")
    })
}
