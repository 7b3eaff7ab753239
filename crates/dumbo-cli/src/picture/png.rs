//! A still picture, written line by line.

use std::io::Write;

use anyhow::Result;

use super::canvas::Canvas;
use super::palette::Rgb;

/// Writes cells that are given, row by row, as positions in `palette`.
pub fn write(
    out: impl Write,
    canvas: &Canvas,
    palette: impl Iterator<Item = Rgb>,
    cells: impl Iterator<Item = u8>,
) -> Result<()> {
    let size = canvas.pixels();
    let mut encoder = png::Encoder::new(out, size.width.try_into()?, size.height.try_into()?);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(Canvas::table(palette));
    // Differences between indices mean nothing, so a filter would only make the file larger.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    let mut lines = writer.stream_writer()?;
    canvas.paint(cells, |line| Ok(lines.write_all(line)?))?;
    lines.finish()?;
    Ok(writer.finish()?)
}
