//! A specimen, moved to a place and a time.

use super::chart::ISLAND;
use super::specimen::{Specimen, Spot};
use super::turn::Turn;

pub struct Placing<'a> {
    pub specimen: &'a Specimen,
    pub turn: Turn,
    /// The steps that its grid takes first.
    pub delay: u8,
}

impl Placing<'_> {
    /// Each spot, with the cell that it goes to.
    pub fn spots(&self) -> impl Iterator<Item = (usize, &Spot)> {
        let spots = self.specimen.spots.iter();
        spots.filter_map(|spot| Some((self.turn.cell(spot.place())?, spot)))
    }

    /// A beat of its chart, after the delay. In a sea of period 6, two steps turn beat 1 into 5.
    pub fn delayed(&self, beat: u8) -> u8 {
        match beat {
            ISLAND => ISLAND,
            _ if beat < self.delay => beat + self.specimen.chart.sea - self.delay,
            _ => beat - self.delay,
        }
    }
}
