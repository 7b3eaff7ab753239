//! The colors of every picture.
//!
//! Levels are blues that only get brighter, and a flash is far brighter than any of them. So the
//! order holds in gray, and for every kind of color blindness.

use std::fmt;

/// Red, green and blue. It prints as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub(super) const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    /// The color that lies `share` of the way from this one to `other`.
    pub fn toward(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// A color of the palette. Those from 0 to 9 are the levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shade(pub u8);

/// Each shade in full color, and the number that stands for it on a terminal with 256 colors.
const SHADES: [(u32, u8); 15] = [
    (0x0a1428, 233),
    (0x0c1e3c, 17),
    (0x0e2950, 18),
    (0x103564, 19),
    (0x114377, 24),
    (0x115288, 25),
    (0x106397, 26),
    (0x0f75a4, 31),
    (0x1489af, 32),
    (0x259eb9, 38),
    (0xffd75f, 221),
    (0xffffff, 231),
    (0x050a16, 232),
    (0xdce8f5, 254),
    (0x8499b5, 103),
];

impl Shade {
    /// A cell that has flashed in this step.
    pub const FLASH: Self = Self(10);
    /// A cell that flashes in this very wave.
    pub const FRONT: Self = Self(11);
    /// The background.
    pub const BACKGROUND: Self = Self(12);
    pub const TEXT: Self = Self(13);
    pub const FAINT: Self = Self(14);

    /// The shade of a level. Under any rule, the threshold is the brightest.
    pub fn level(level: u8, threshold: u8) -> Self {
        Self(level * 9 / threshold)
    }

    pub fn is_lit(self) -> bool {
        self == Self::FLASH || self == Self::FRONT
    }

    pub fn rgb(self) -> Rgb {
        Rgb::hex(SHADES[usize::from(self.0)].0)
    }

    pub fn ansi(self) -> u8 {
        SHADES[usize::from(self.0)].1
    }
}

/// The colors of all shades, in order.
pub fn shades() -> impl Iterator<Item = Rgb> {
    (0..SHADES.len() as u8).map(|shade| Shade(shade).rgb())
}

/// The colors of the periods that seas have, which are dark, and of those that most islands have: in
/// a sea of period 6, its multiples. Any two of the islands' are far apart to the eye.
#[rustfmt::skip]
const PERIODS: [(u64, u32); 54] = [
    (1, 0x26262b), (2, 0x3a2140), (3, 0x1c3320), (4, 0x40291a), (5, 0x39465e),
    (6, 0x0c1e3c), (7, 0x17524f), (8, 0x3f2c70), (9, 0x64233c), (10, 0x544c1e),
    (12, 0x7f7ff5), (14, 0x9fe8d8), (15, 0x9898ba), (18, 0xffd75f), (21, 0xff9f8a),
    (24, 0x56c8f5), (28, 0xc9a7ff), (30, 0x2fc495), (35, 0x7643ed), (36, 0xf2703a),
    (42, 0xf5f5f5), (48, 0xb5e04a), (54, 0xd873c0), (60, 0xb08a5a), (66, 0x328721),
    (72, 0xe03a5c), (78, 0xa910cb), (84, 0x875487), (90, 0x1054fe), (96, 0x438798),
    (102, 0xa95410), (108, 0xdca910), (114, 0x87a910), (120, 0xcb54fe), (126, 0xed10a9),
    (132, 0x4365ba), (138, 0xbaba98), (144, 0xba1087), (150, 0xedcbfe), (156, 0x767643),
    (162, 0xfe76fe), (168, 0xcbfea9), (174, 0x10a9cb), (180, 0xfecba9), (186, 0x987687),
    (192, 0xfe6587), (198, 0x1087dc), (204, 0x107665), (210, 0xa954ba), (216, 0xfe98cb),
    (222, 0x43eda9), (228, 0x659865), (234, 0xa94354), (240, 0xcb1010),
];

/// The color of a period, in every map. One without a color of its own gets a bright one, whose hue,
/// paleness and darkness each go around at a pace that no other divides.
pub fn period(period: u64) -> Rgb {
    if let Some(&(_, color)) = PERIODS.iter().find(|(known, _)| *known == period) {
        return Rgb::hex(color);
    }
    let turn = |pace: u32| (period as u32).wrapping_mul(pace) as f32 / u32::MAX as f32;
    let [hue, pale, dark] = [0x9e37_79b9, 0x6a09_e667, 0xbb67_ae85].map(turn);
    let channel = |peak: f32| {
        2.0 - (6.0 * hue - peak)
            .abs()
            .min((6.0 * hue - peak - 6.0).abs())
            .min(6.0 * hue - peak + 6.0)
    };
    let pure = Rgb([0.0, 2.0, 4.0].map(|peak| (255.0 * channel(peak).clamp(0.0, 1.0)) as u8));
    pure.toward(Shade::FRONT.rgb(), 0.25 + 0.35 * pale).toward(Shade::BACKGROUND.rgb(), 0.25 * dark)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn luminance(color: Rgb) -> f32 {
        let [red, green, blue] = color.0.map(|channel| (f32::from(channel) / 255.0).powf(2.2));
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    #[test]
    fn brightness_alone_orders_the_levels_and_sets_flashes_apart() {
        let light: Vec<f32> = shades().map(luminance).collect();
        assert!(light[..=usize::from(Shade::FRONT.0)].is_sorted_by(|dim, bright| dim < bright));
        assert!(luminance(Shade::FLASH.rgb()) > 2.0 * light[9]);
    }

    /// The color in Oklab, where distance is difference to the eye.
    fn oklab(color: Rgb) -> [f32; 3] {
        let times = |matrix: [[f32; 3]; 3], vector: [f32; 3]| {
            matrix.map(|row| row.iter().zip(vector).map(|(a, b)| a * b).sum::<f32>())
        };
        let to_cones = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.63]];
        let to_lab =
            [[0.2105, 0.7936, -0.0041], [1.978, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]];
        let light = color.0.map(|channel| (f32::from(channel) / 255.0).powf(2.2));
        times(to_lab, times(to_cones, light).map(f32::cbrt))
    }

    #[test]
    fn the_common_periods_of_islands_look_different() {
        let common = (12..=240).step_by(6).chain([14, 15, 21, 28, 35]);
        let colors = Vec::from_iter(common.map(|at| (at, oklab(period(at)))));
        for (at, (first, one)) in colors.iter().enumerate() {
            for (second, other) in &colors[..at] {
                let squares = one.iter().zip(other).map(|(a, b)| (a - b).powi(2));
                assert!(squares.sum::<f32>().sqrt() > 0.09, "{first} and {second}");
            }
        }
    }

    #[test]
    fn no_two_short_periods_have_one_color_and_islands_outshine_seas() {
        let colors: std::collections::BTreeSet<_> = (1..=1000).map(|at| period(at).0).collect();
        assert_eq!(colors.len(), 1000);
        let light = |at| luminance(period(at));
        let sea = (1..=10).map(light).fold(0.0, f32::max);
        assert!((11..=1000).all(|island| light(island) > sea));
    }
}
