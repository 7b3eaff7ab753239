//! An animation, written frame by frame.

use std::io::Write;

use anyhow::{Result, anyhow, bail};
use dumbo::MidStep;

use super::canvas::Canvas;
use super::palette;
use super::scene::Scene;
use crate::playhead::Playhead;
use crate::progress;
use crate::values::Region;

/// Frames last 200 ms, so that whatever they show flashes fewer than three times a second.
pub const DEFAULT_FPS: u16 = 5;

pub struct Animation {
    canvas: Canvas,
    width: u16,
    height: u16,
    /// In hundredths of a second.
    delay: u16,
}

impl Animation {
    /// Fails if the format cannot hold the canvas.
    pub fn new(canvas: Canvas, fps: u16) -> Result<Self> {
        let size = canvas.pixels();
        let (Ok(width), Ok(height)) = (size.width.try_into(), size.height.try_into()) else {
            bail!(
                "the picture would be {size} pixels, and a GIF has at most 65535 a side; \
                 lower --scale, pick a --region, or write a .png"
            );
        };
        Ok(Self { canvas, width, height, delay: (100 + fps / 2) / fps })
    }

    /// Writes a frame for each scene, in an endless loop.
    pub fn write(&self, out: impl Write, scenes: impl Iterator<Item = Scene>) -> Result<()> {
        let &Self { width, height, delay, .. } = self;
        let mut encoder = gif::Encoder::new(out, width, height, &Canvas::table(palette::shades()))?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let mut pixels = Vec::new();
        for scene in scenes {
            pixels.clear();
            self.canvas.paint(scene.shades(), |line| Ok(pixels.write_all(line)?))?;
            let buffer = pixels.as_slice().into();
            let frame = gif::Frame { width, height, delay, buffer, ..Default::default() };
            encoder.write_frame(&frame).map_err(without_source)?;
        }
        encoder.into_inner().map_err(without_source)?;
        Ok(())
    }
}

/// The error's message is that of its source, which would otherwise be printed twice.
fn without_source(error: gif::EncodingError) -> anyhow::Error {
    anyhow!("{error}")
}

/// The scenes from the playhead's step to step `last`, each with the number of its step. With
/// `waves`, the waves of each step come before its end.
pub fn scenes(
    mut head: Playhead,
    last: u64,
    region: Region,
    waves: bool,
) -> impl Iterator<Item = (u64, Scene)> {
    let first = head.grid();
    let threshold = first.rule().threshold;
    let mut now: Option<MidStep> = waves.then(|| first.tick());
    let opening = (head.step, Scene::after(head.step, &first, region));
    std::iter::once(opening).chain(std::iter::from_fn(move || {
        let step = head.step.checked_add(1).filter(|&step| step <= last)?;
        progress::show(|| format!("drawing step {step} of {last}"));
        if let Some(now) = now.as_mut().filter(|now| now.ready().len() > 0) {
            let scene = Scene::during(now, threshold, region);
            now.wave();
            return Some((step, scene));
        }
        head.advance();
        let grid = head.grid();
        now = waves.then(|| grid.tick());
        Some((step, Scene::after(step, &grid, region)))
    }))
}
