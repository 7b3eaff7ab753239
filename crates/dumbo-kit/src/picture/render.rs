//! A picture's defaults. All that can be refused is, before a byte is written.

use std::fmt;
use std::io::Write;

use dumbo::{Search, Undecided};

use super::frame::Frame;
use super::gif::Animation;
use super::scene::Scene;
use super::svg::Plot;
use super::{Error, Format, Request, png};
use crate::play::{DEFAULT_FPS, Playhead, Trace};
use crate::progress::{Halt, Watch, ask};
use crate::region::{Region, Size};
use crate::results::Fate;
use crate::words::counted;

/// Without a last step, a picture goes on for this many steps, or strides, after the grid has settled.
const TAIL: u64 = 20;

// Where it stops if the grid has not settled by then.
const GIF_CAP_FRAMES: u64 = 1000;
const GIF_CAP_CELLS: u64 = 500_000_000;
const SVG_CAP_STEPS: u64 = 10_000;

/// Only a mark within a plot is needed, so one that ends by this step gets a short search.
const SHORT_PLOT: u64 = 1024;

pub struct Picture<'a> {
    drawing: Drawing<'a>,
    first: u64,
    /// The last step, before any cap.
    wanted: u64,
    /// Why the last step does not follow from the grid's fate, although none was given.
    pub undecided: Option<Undecided>,
}

enum Drawing<'a> {
    Animation(Box<Animation<'a>>),
    Still(Frame, Box<Scene>),
    Plot(Plot, Size, Option<Fate>),
}

/// What a picture turned out to hold.
pub struct Contents {
    /// The first step, if there are several.
    pub(super) first: Option<u64>,
    pub(super) last: u64,
    pub(super) frames: Option<u64>,
    pub(super) pixels: Option<Size>,
    /// Whether it stops short of the default last step.
    pub is_capped: bool,
}

impl<'a> Picture<'a> {
    pub fn new(
        request: Request,
        search: &'a mut Search<'_>,
        watch: &mut Watch<'_>,
    ) -> Result<Self, Error> {
        request.check()?;
        let Request { format, last, waves, fps, digits, theme, .. } = request;
        let first = request.first();
        let region = Region::within(request.region, search.grid())?;
        let frame = || Frame::new(&request, region.size);
        let stride = request.stride();
        let after = |fate: Result<&Fate, _>| {
            let tail = TAIL.saturating_mul(stride);
            fate.map_or(u64::MAX, |fate| fate.step().max(first).saturating_add(tail))
        };
        // The last step up to this one on which a stride lands.
        let landing = |step: u64| step - (step - first) % stride;
        let (drawing, wanted, fate) = match format {
            Format::Png => {
                let frame = frame()?;
                let step = last.unwrap_or(0);
                let frame = if digits { frame.captioned(step, None)? } else { frame };
                let grid =
                    ask(search, watch, |search| search.grid_after(step))?.map_err(Halt::from)?;
                (Drawing::Still(frame, Scene::after(step, &grid, region).into()), step, None)
            }
            Format::Gif => {
                let frame = frame()?;
                let (last, cap, fate) = match last {
                    Some(last) => (landing(last), u64::MAX, None),
                    None => {
                        let fate = Fate::find(search, watch)?;
                        let cap =
                            (GIF_CAP_CELLS / region.size.cells() as u64).clamp(2, GIF_CAP_FRAMES);
                        (landing(after(fate.as_ref().map_err(drop))), cap, Some(fate))
                    }
                };
                let farthest = last.min(first.saturating_add(stride.saturating_mul(cap - 1)));
                // Each wave has a cell of its own.
                let most_waves = waves.then(|| search.grid().levels().len());
                let frame = if digits { frame.captioned(farthest, most_waves)? } else { frame };
                let mut trace = Trace::new(search.by_ref(), stride, waves);
                trace.region = region;
                trace.skip_to(first, watch)?;
                if farthest > first {
                    trace.scout(farthest, watch)?;
                }
                let fps = fps.unwrap_or(DEFAULT_FPS);
                let animation = Animation { frame, trace, last, cap, fps, marks: Vec::new() };
                (Drawing::Animation(animation.into()), last, fate)
            }
            Format::Svg => {
                let head = Playhead::at(first, search, watch)?;
                let short =
                    last.filter(|&last| last <= SHORT_PLOT).map_or(u64::MAX, |last| 8 * last);
                let max_steps = search.max_steps().min(short);
                let fate = Fate::find(&mut search.by_ref().with_max_steps(max_steps), watch)?;
                let wanted = last.unwrap_or(after(fate.as_ref().map_err(drop)));
                let last = last.unwrap_or(wanted.min(first.saturating_add(SVG_CAP_STEPS)));
                let plot = Plot::measure(head, last, theme.unwrap_or_default(), watch)?;
                (Drawing::Plot(plot, region.size, fate.clone().ok()), wanted, Some(fate))
            }
        };
        let undecided = fate.and_then(Result::err).filter(|_| last.is_none());
        Ok(Self { drawing, first, wanted, undecided })
    }

    pub fn write(self, mut out: impl Write, watch: &mut Watch<'_>) -> Result<Contents, Error> {
        let (first, last, frames, pixels) = match self.drawing {
            Drawing::Animation(animation) => {
                let pixels = animation.frame.pixels();
                let (last, frames) = animation.write(out, watch)?;
                (Some(self.first), last, Some(frames), Some(pixels))
            }
            Drawing::Still(frame, scene) => {
                png::write(out, frame.pixels(), &frame.table(), |sink| {
                    frame.paint(&scene, (self.wanted, None), sink, watch)
                })?;
                (None, self.wanted, None, Some(frame.pixels()))
            }
            Drawing::Plot(plot, size, fate) => {
                plot.write(&mut out, size, fate.as_ref())?;
                (Some(self.first), plot.last, None, None)
            }
        };
        Ok(Contents { first, last, frames, pixels, is_capped: last < self.wanted })
    }
}

impl fmt::Display for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.first {
            Some(first) => write!(f, "steps {first} to {}", self.last)?,
            None => write!(f, "step {}", self.last)?,
        }
        let frames = self.frames.map(|frames| counted(frames, "frame", "frames") + " of ");
        self.pixels
            .map_or(Ok(()), |pixels| write!(f, ", {}{pixels} pixels", frames.unwrap_or_default()))
    }
}
