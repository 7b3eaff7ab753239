//! The animation of an extracted island: one period, with a line around its cells.

use std::io::Write;

use super::frame::Frame;
use super::gif::Animation;
use super::{Contents, Error, Format};
use crate::islands::Extract;
use crate::play::{DEFAULT_FPS, Trace};
use crate::progress::Watch;

/// In all frames together. It is enough for 1,200 of the largest that have digits.
const MOST_PIXELS: u64 = 500_000_000;

pub fn island(
    out: impl Write,
    extract: &Extract,
    watch: &mut Watch<'_>,
) -> Result<Contents, Error> {
    limited(out, extract, MOST_PIXELS, watch)
}

fn limited(
    out: impl Write,
    extract: &Extract,
    most_pixels: u64,
    watch: &mut Watch<'_>,
) -> Result<Contents, Error> {
    let Extract { grid, kind, island } = extract;
    let period = u64::try_from(&kind.period.0).unwrap_or(u64::MAX);
    let frame = Frame::small(Format::Gif, grid)?;
    let cap = (most_pixels / frame.pixels().cells() as u64).max(2);
    let frame = frame.captioned(period.min(cap), None)?;
    let pixels = frame.pixels();
    let marks = frame.outline(&island.cells);
    let mut trace = Trace::new(grid.search(), 1, false);
    // Step 0 shows no flashes, which would make a jolt in the loop.
    trace.skip_to(1, watch)?;
    let animation = Animation { frame, trace, last: period, cap, fps: DEFAULT_FPS, marks };
    let (last, frames) = animation.write(out, watch)?;
    let is_capped = last < period;
    Ok(Contents { first: Some(1), last, frames: Some(frames), pixels: Some(pixels), is_capped })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::unwatched;

    #[test]
    fn a_period_that_is_too_long_is_cut_short() {
        let rows =
            "26444611111/48544711111/33755821118/33488042117/34600004217/46000000428/70000000024";
        let found =
            Extract::within(rows.parse().unwrap(), "p24-9-e370eb9298", 1000, &mut unwatched);
        let extract = found.unwrap().unwrap();
        let play = |frames: u64| {
            let drawn =
                limited(std::io::sink(), &extract, frames * 308 * 196, &mut unwatched).unwrap();
            (drawn.frames, drawn.is_capped)
        };
        assert_eq!(play(5), (Some(5), true));
        assert_eq!(play(24), (Some(24), false));
    }
}
