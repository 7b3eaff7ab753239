//! An animation, written frame by frame.

use std::io::{self, Write};

use super::Error;
use super::frame::Frame;
use super::palette::Shade;
use super::pixel::{TONES, pixel};
use super::scene::Scene;
use crate::play::Trace;
use crate::progress::{Progress, Watch};

/// The steps of a trace, from the one at which it stands to step `last`, in at most `cap` frames.
/// If it has waves, those of each step but the first come before that step's end.
pub struct Animation<'a> {
    pub frame: Frame,
    pub trace: Trace<'a>,
    pub last: u64,
    pub cap: u64,
    pub fps: u16,
    /// Pixels that are white in every frame.
    pub marks: Vec<usize>,
}

impl Animation<'_> {
    /// Writes an endless loop. Returns its last step, and the number of its frames.
    pub fn write(self, out: impl Write, watch: &mut Watch<'_>) -> Result<(u64, u64), Error> {
        let Self { frame, mut trace, last, cap, fps, marks } = self;
        // The frame was made for this format, so its sides fit, and its table has under 256 colors.
        let (width, height) = (frame.pixels().width as u16, frame.pixels().height as u16);
        let table: Vec<u8> = frame.table().iter().flat_map(|color| color.0).collect();
        // In hundredths of a second.
        let delay = (100 + fps / 2) / fps;
        let mut encoder = gif::Encoder::new(out, width, height, &table).map_err(plain)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(plain)?;
        let region = trace.region;
        let threshold = trace.head.grid().rule().threshold;
        let white = pixel(Shade::FRONT.0.into(), TONES) as u8;
        let mut pixels = Vec::new();
        let mut waves = None::<crate::play::Waves>;
        let mut frames = 0;
        loop {
            let step = trace.head.step;
            let wave = waves.as_ref().and_then(|waves| waves.ready());
            Progress::Drawing { step, last }.tell(watch)?;
            let scene = match waves.as_ref().filter(|_| wave.is_some()) {
                Some(waves) => Scene::during(waves.now(), threshold, region),
                None => Scene::after(step, &trace.head.grid(), region),
            };
            pixels.clear();
            let mut keep = |line: &[u32]| {
                pixels.extend(line.iter().map(|&pixel| pixel as u8));
                Ok(())
            };
            frame.paint(&scene, (step, wave), &mut keep, watch)?;
            marks.iter().for_each(|&at| pixels[at] = white);
            let buffer = pixels.as_slice().into();
            let drawn = gif::Frame { width, height, delay, buffer, ..Default::default() };
            encoder.write_frame(&drawn).map_err(plain)?;
            frames += 1;
            if frames < cap && wave.is_some() {
                waves.as_mut().and_then(Iterator::next);
            } else if frames < cap
                && trace.advance(last, &mut |_| watch(Progress::Drawing { step, last }))?
            {
                waves = trace.waves();
            } else {
                encoder.into_inner().map_err(plain)?;
                return Ok((step, frames));
            }
        }
    }
}

/// The error's message is that of its source, which would otherwise be printed twice.
fn plain(error: gif::EncodingError) -> io::Error {
    io::Error::other(error.to_string())
}
