//! A pixel is an index into a color table: 0 is the sea, and each color has three entries, from
//! faint to full, which smooth letters and the rounded corners of large cells.

pub const TONES: u8 = 3;

pub type Pixel = u32;

pub fn pixel(color: u32, tone: u8) -> Pixel {
    if tone == 0 { 0 } else { color * u32::from(TONES) + u32::from(tone) }
}

/// The tone of a pixel of which this share is covered.
pub fn tone(share: f32) -> u8 {
    (share.clamp(0.0, 1.0) * f32::from(TONES) + 0.5) as u8
}
