//! Turns cells into pixels, for the formats that have them.

use std::io;

use super::font::Text;
use super::palette::{self, Rgb, Shade};
use super::panel::Panel;
use super::pixel::{Pixel, TONES, pixel, tone};
use super::{Error, Format};
use crate::progress::{Progress, Watch};
use crate::region::Size;

/// From this scale on, cells are drawn apart, as rounded tiles, and have room for digits.
pub const TILES_FROM: usize = 12;

/// By default libpng, and so most programs, refuse a longer side.
const MAX_PNG_SIDE: usize = 1_000_000;

/// Enough for the largest grid at one pixel a cell.
const MAX_PIXELS: u64 = 1 << 28;

/// Within a step, a level can reach the highest threshold, the tick and eight flashes.
const HIGHEST_LEVEL: u8 = 18;

/// Takes a picture's lines of pixels, from the top.
pub type Sink<'a> = dyn FnMut(&[Pixel]) -> io::Result<()> + 'a;

impl Format {
    /// Fails if a picture of so many pixels is too large.
    pub(super) fn fit(self, width: u64, height: u64) -> Result<(), Error> {
        if width.saturating_mul(height) > MAX_PIXELS {
            return Err(Error::TooManyPixels { width, height, most: MAX_PIXELS });
        }
        let pixels = Size { width: width as usize, height: height as usize };
        let most = if self == Self::Gif { u16::MAX.into() } else { MAX_PNG_SIDE };
        if pixels.width.max(pixels.height) > most {
            return Err(Error::TooLong { format: self, pixels, most });
        }
        Ok(())
    }
}

pub struct Canvas {
    format: Format,
    cells: Size,
    scale: usize,
    /// The tone of each pixel of a cell's square.
    stamp: Vec<u8>,
    /// The same for the ink of each level, if cells have digits.
    digits: Vec<Vec<u8>>,
    /// The room for a panel under the cells.
    footer: Size,
}

impl Canvas {
    /// A level that has no digits.
    pub const BLANK: u8 = u8::MAX;

    /// Fails if the picture would be too large.
    pub fn new(format: Format, cells: Size, scale: Option<usize>) -> Result<Self, Error> {
        let scale = scale.unwrap_or_else(|| default_scale(cells));
        format.fit(cells.width as u64 * scale as u64, cells.height as u64 * scale as u64)?;
        let stamp = (0..scale * scale).map(|at| coverage(at % scale, at / scale, scale)).collect();
        let footer = Size { width: 0, height: 0 };
        Ok(Self { format, cells, scale, stamp, digits: Vec::new(), footer })
    }

    pub fn with_footer(self, footer: Size) -> Result<Self, Error> {
        let canvas = Self { footer, ..self };
        let Size { width, height } = canvas.pixels();
        canvas.format.fit(width as u64, height as u64).map(|()| canvas)
    }

    /// Its colors must then be shades.
    pub fn with_digits(self) -> Result<Self, Error> {
        let scale = self.scale;
        if scale < TILES_FROM {
            return Err(Error::TooSmall { scale, least: TILES_FROM });
        }
        let ink = |level: u8| {
            // The height leaves as much room above as below.
            let height = scale - 2 * (scale * if level < 10 { 30 } else { 34 } / 100);
            let text = Text::new(&level.to_string(), height);
            let mut ink = vec![0; scale * scale];
            text.draw([(scale - text.width) / 2, (scale - height) / 2], |x, y, share| {
                if x < scale && y < scale {
                    ink[y * scale + x] = tone(share).max(ink[y * scale + x]);
                }
            });
            ink
        };
        Ok(Self { digits: (0..=HIGHEST_LEVEL).map(ink).collect(), ..self })
    }

    pub fn pixels(&self) -> Size {
        Size {
            width: (self.cells.width * self.scale).max(self.footer.width),
            height: self.cells.height * self.scale + self.footer.height,
        }
    }

    /// The pixels of a line just inside the edge of some cells. Cells are given in ascending order,
    /// and like pixels as `row * width + column`.
    pub fn outline(&self, cells: &[u32]) -> Vec<usize> {
        let scale = self.scale;
        let pen = (scale / 10).max(1);
        let has = |x: usize, y: usize| {
            let is_inside = x / scale < self.cells.width && y / scale < self.cells.height;
            let cell = || (y / scale * self.cells.width + x / scale) as u32;
            is_inside && cells.binary_search(&cell()).is_ok()
        };
        let around = |at: usize| [at.wrapping_sub(pen), at, at + pen];
        let is_deep = |x, y| around(x).iter().all(|&x| around(y).iter().all(|&y| has(x, y)));
        let width = self.pixels().width;
        let left = (width - self.cells.width * scale) / 2;
        let mut line = Vec::new();
        for y in 0..self.cells.height * scale {
            let on_line = (0..self.cells.width * scale).filter(|&x| has(x, y) && !is_deep(x, y));
            line.extend(on_line.map(|x| y * width + left + x));
        }
        line
    }

    /// The color table for some colors on the sea.
    pub fn table(colors: impl Iterator<Item = Rgb>) -> Vec<Rgb> {
        let sea = Shade::BACKGROUND.rgb();
        std::iter::once(sea).chain(colors.flat_map(|color| tones(sea, color))).collect()
    }

    /// The color table for all shades. With digits, the ink on each of them follows.
    pub fn shades(with_digits: bool) -> Vec<Rgb> {
        let inks =
            (0..).zip(palette::shades()).filter(|_| with_digits).flat_map(|(shade, color)| {
                tones(
                    color,
                    if Shade(shade).is_lit() { Shade::BACKGROUND } else { Shade::FRONT }.rgb(),
                )
            });
        Self::table(palette::shades()).into_iter().chain(inks).collect()
    }

    /// Gives each line of pixels, for cells that have these levels and these colors of the table.
    /// The narrower of the cells and the footer is centered.
    pub fn paint(
        &self,
        mut cells: impl Iterator<Item = (u8, u32)>,
        footer: Option<&Panel>,
        sink: &mut Sink<'_>,
        watch: &mut Watch<'_>,
    ) -> Result<(), Error> {
        let scale = self.scale;
        let width = self.pixels().width;
        let left = (width - self.cells.width * scale) / 2;
        let inks = palette::shades().count() as u32;
        let mut row = Vec::new();
        let mut line = vec![0; width];
        for _ in 0..self.cells.height {
            row.clear();
            row.extend(cells.by_ref().take(self.cells.width));
            for (y, tones) in self.stamp.chunks(scale).enumerate() {
                for (pixels, &(level, color)) in line[left..].chunks_mut(scale).zip(&row) {
                    pixels.iter_mut().zip(tones).for_each(|(own, &tone)| *own = pixel(color, tone));
                    if let Some(ink) = self.digits.get(usize::from(level)) {
                        let inked = pixels.iter_mut().zip(&ink[y * scale..]);
                        inked.for_each(|(own, &tone)| *own = pixel(inks + color, tone).max(*own));
                    }
                }
                sink(&line)?;
                Progress::Busy.tell(watch)?;
            }
        }
        line.fill(0);
        for own in footer.into_iter().flat_map(Panel::lines) {
            line[(width - own.len()) / 2..][..own.len()].copy_from_slice(own);
            sink(&line)?;
        }
        Ok(())
    }
}

fn tones(under: Rgb, color: Rgb) -> impl Iterator<Item = Rgb> {
    (1..=TONES).map(move |tone| under.toward(color, f32::from(tone) / f32::from(TONES)))
}

/// As large as fits in the area of 800x800 pixels and in 1600 a side, from 1 to 48 pixels a cell:
/// 48 for 10x10, 8 for 100x100, and 1 for 4000x10.
fn default_scale(Size { width, height }: Size) -> usize {
    (800 * 800 / (width * height)).isqrt().min(1600 / width.max(height)).clamp(1, 48)
}

fn coverage(x: usize, y: usize, scale: usize) -> u8 {
    if scale < TILES_FROM {
        return TONES;
    }
    let half = scale as f32 / 2.0;
    let margin = (scale / 20).max(1) as f32;
    let radius = scale as f32 / 5.0;
    // A rounded square is all that lies within `radius` of a smaller square.
    let beyond = |at: usize| ((at as f32 + 0.5 - half).abs() - (half - margin - radius)).max(0.0);
    let inside = radius + 0.5 - (beyond(x).powi(2) + beyond(y).powi(2)).sqrt();
    tone(inside)
}
