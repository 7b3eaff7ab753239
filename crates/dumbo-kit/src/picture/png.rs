//! A still picture, written line by line.

use std::io::{self, Write};

use super::Error;
use super::canvas::Sink;
use super::palette::Rgb;
use crate::region::Size;

/// Writes the lines that `paint` gives. A table too long for a PNG's palette is looked up here.
pub fn write(
    out: impl Write,
    size: Size,
    table: &[Rgb],
    paint: impl FnOnce(&mut Sink<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut encoder = png::Encoder::new(out, size.width as u32, size.height as u32);
    let is_indexed = table.len() <= 256;
    if is_indexed {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(Vec::from_iter(table.iter().flat_map(|color| color.0)));
        // Differences between indices mean nothing, so a filter would only make the file larger.
        encoder.set_filter(png::Filter::NoFilter);
    } else {
        encoder.set_color(png::ColorType::Rgb);
    }
    let mut writer = encoder.write_header().map_err(io::Error::from)?;
    let mut lines = writer.stream_writer().map_err(io::Error::from)?;
    let mut bytes = Vec::new();
    paint(&mut |line| {
        bytes.clear();
        match is_indexed {
            true => bytes.extend(line.iter().map(|&pixel| pixel as u8)),
            false => bytes.extend(line.iter().flat_map(|&pixel| table[pixel as usize].0)),
        }
        lines.write_all(&bytes)
    })?;
    lines.finish().map_err(io::Error::from)?;
    Ok(writer.finish().map_err(io::Error::from)?)
}
