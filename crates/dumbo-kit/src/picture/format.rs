//! The formats of a picture, and the settings that each takes.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Gif,
    Png,
    Svg,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Gif, Self::Png, Self::Svg];

    pub fn extension(self) -> &'static str {
        ["gif", "png", "svg"][self as usize]
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["GIF", "PNG", "plot"][*self as usize])
    }
}

/// A field of a request that only some formats take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    From,
    Region,
    Scale,
    Waves,
    Fps,
    Every,
    Digits,
    Theme,
}

impl Setting {
    pub fn formats(self) -> impl Iterator<Item = Format> {
        Format::ALL.into_iter().filter(move |&format| match self {
            Self::From => format != Format::Png,
            Self::Region | Self::Scale | Self::Digits => format != Format::Svg,
            Self::Waves | Self::Fps | Self::Every => format == Format::Gif,
            Self::Theme => format == Format::Svg,
        })
    }
}
