//! What a picture is asked to show.

use std::ops::RangeInclusive;

use super::{Error, Format, Setting, Theme};
use crate::region::Region;

/// The most frames of an animation, and steps of a plot. They bound the time that a typing error costs.
const MOST_FRAMES: u64 = 100_000;
const MOST_PLOTTED: u64 = 10_000_000;

/// The sides of a cell, in pixels, and the frames a second that may be asked for.
pub const SCALES: RangeInclusive<u64> = 1..=256;
pub const FPS: RangeInclusive<u64> = 1..=50;

/// What is `None` gets a default that suits the grid.
#[derive(Clone, Copy)]
pub struct Request {
    pub format: Format,
    pub from: Option<u64>,
    pub last: Option<u64>,
    pub region: Option<Region>,
    /// The side of a cell in pixels, from 1.
    pub scale: Option<usize>,
    pub waves: bool,
    /// From 1.
    pub fps: Option<u16>,
    /// The steps from one frame to the next, from 1.
    pub every: Option<u64>,
    /// Whether cells show their levels, and a caption the step.
    pub digits: bool,
    pub theme: Option<Theme>,
}

impl Request {
    /// With every default.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            from: None,
            last: None,
            region: None,
            scale: None,
            waves: false,
            fps: None,
            every: None,
            digits: false,
            theme: None,
        }
    }

    pub(super) fn stride(&self) -> u64 {
        self.every.unwrap_or(1).max(1)
    }

    pub fn first(&self) -> u64 {
        self.from.unwrap_or(0)
    }

    /// Finds the faults that do not depend on the grid.
    pub fn check(&self) -> Result<(), Error> {
        let format = self.format;
        for (setting, given) in [
            (Setting::From, self.from.is_some()),
            (Setting::Region, self.region.is_some()),
            (Setting::Scale, self.scale.is_some()),
            (Setting::Waves, self.waves),
            (Setting::Fps, self.fps.is_some()),
            (Setting::Every, self.every.is_some()),
            (Setting::Digits, self.digits),
            (Setting::Theme, self.theme.is_some()),
        ] {
            if given && setting.formats().all(|taker| taker != format) {
                return Err(Error::Needless(setting));
            }
        }
        let most = match format {
            Format::Gif => self.stride().saturating_mul(MOST_FRAMES),
            Format::Png => u64::MAX,
            Format::Svg => MOST_PLOTTED,
        };
        match (self.first(), self.last) {
            (first, Some(last)) if first > last => Err(Error::Backward { first, last }),
            (first, Some(last)) if last - first > most => Err(Error::TooManySteps { format, most }),
            _ => Ok(()),
        }
    }
}
