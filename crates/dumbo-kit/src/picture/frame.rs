//! The frame of an animation or a still: a scene, and with digits a caption that says when it is.

use dumbo::Grid;

use super::canvas::{Canvas, Sink, TILES_FROM};
use super::font::Text;
use super::palette::{Rgb, Shade};
use super::panel::Panel;
use super::scene::Scene;
use super::{Error, Format, Request};
use crate::progress::Watch;
use crate::region::Size;

/// The longer side that a small frame aims at, and that of its largest cell, in pixels.
const SMALL_SIDE: usize = 600;
const SMALL_CELL: usize = 28;

pub struct Frame {
    canvas: Canvas,
    digits: bool,
    caption: Option<Size>,
}

impl Frame {
    /// Fails if the picture would be too large, or its cells too small for digits.
    pub fn new(request: &Request, cells: Size) -> Result<Self, Error> {
        let canvas = Canvas::new(request.format, cells, request.scale)?;
        Ok(Self {
            canvas: if request.digits { canvas.with_digits()? } else { canvas },
            digits: request.digits,
            caption: None,
        })
    }

    /// A small one for a whole grid, with digits where they fit: in 50x50, but not in 51x51.
    pub fn small(format: Format, grid: &Grid) -> Result<Self, Error> {
        let scale = (SMALL_SIDE / grid.width().max(grid.height())).clamp(1, SMALL_CELL);
        let digits = scale >= TILES_FROM;
        Self::new(&Request { scale: Some(scale), digits, ..Request::new(format) }, Size::of(grid))
    }

    /// Makes room for the caption of any step up to `last`, and any wave up to `waves`.
    pub fn captioned(self, last: u64, waves: Option<usize>) -> Result<Self, Error> {
        let width = self.canvas.pixels().width;
        let unit = (width / 32).clamp(11, 40);
        let width = Text::new(&caption(last, waves), unit).width + 2 * unit;
        let size = Size { width, height: 3 * unit };
        Ok(Self { canvas: self.canvas.with_footer(size)?, caption: Some(size), ..self })
    }

    pub fn pixels(&self) -> Size {
        self.canvas.pixels()
    }

    pub fn outline(&self, cells: &[u32]) -> Vec<usize> {
        self.canvas.outline(cells)
    }

    pub fn table(&self) -> Vec<Rgb> {
        Canvas::shades(self.digits)
    }

    pub fn paint(
        &self,
        scene: &Scene,
        (step, wave): (u64, Option<usize>),
        sink: &mut Sink<'_>,
        watch: &mut Watch<'_>,
    ) -> Result<(), Error> {
        let caption = self.caption.map(|size| {
            let mut panel = Panel::new(size);
            let unit = size.height / 3;
            panel.write([unit, unit], &Text::new(&caption(step, wave), unit), Shade::TEXT.0.into());
            panel
        });
        let cells = scene.cells().map(|(level, shade)| (level, shade.0.into()));
        self.canvas.paint(cells, caption.as_ref(), sink, watch)
    }
}

fn caption(step: u64, wave: Option<usize>) -> String {
    wave.map_or(format!("step {step}"), |wave| format!("step {step}, wave {wave}"))
}
