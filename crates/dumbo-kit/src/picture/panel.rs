//! A part of a picture that is drawn freely, and so is held in memory: a caption, a legend, a row of
//! a sheet.

use super::font::Text;
use super::pixel::{Pixel, pixel, tone};
use crate::region::Size;

pub struct Panel {
    pub size: Size,
    pixels: Vec<Pixel>,
}

impl Panel {
    /// All sea.
    pub fn new(size: Size) -> Self {
        Self { size, pixels: vec![0; size.cells()] }
    }

    /// What lies outside the panel is cut off.
    pub fn put(&mut self, [left, y]: [usize; 2], line: &[Pixel]) {
        if let Some(own) = self.pixels.chunks_mut(self.size.width).nth(y) {
            own.iter_mut().skip(left).zip(line).for_each(|(own, new)| *own = *new);
        }
    }

    /// Writes on the sea, in a color of the table.
    pub fn write(&mut self, origin: [usize; 2], text: &Text, color: u32) {
        let Size { width, height } = self.size;
        text.draw(origin, |x, y, share| {
            if x < width && y < height {
                let own = &mut self.pixels[y * width + x];
                *own = pixel(color, tone(share)).max(*own);
            }
        });
    }

    pub fn lines(&self) -> impl Iterator<Item = &[Pixel]> {
        self.pixels.chunks(self.size.width)
    }
}
