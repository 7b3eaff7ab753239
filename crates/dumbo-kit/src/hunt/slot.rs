//! The pieces that compete for one place: a corner, or the open sea in a quarter of the window.
//!
//! Periods are counted in laps of the sea here.

use std::collections::BTreeMap;

use super::periods::gain;
use super::site::{Piece, Site};
use super::window::{Cells, bits};

/// A piece that gains less is not worth its room. An empty corner gains 7 by itself.
pub const LEAST_GAIN: u128 = 7;

pub struct Slot<'a> {
    /// The laps that it has if it is left empty.
    pub empty: u32,
    /// The longest first.
    pub groups: Vec<Group<'a>>,
}

/// One piece or more, of the same laps.
pub struct Group<'a> {
    pub laps: u32,
    pub pieces: Vec<&'a Piece<'a>>,
}

impl<'a> Slot<'a> {
    /// One for each of the free `corners`, and for each other place of a piece. The `pieces` must have
    /// the longest first.
    pub fn all(site: &Site, corners: Cells, pieces: &'a [Piece<'a>]) -> Vec<Self> {
        let place = |cells: Cells| {
            let corner = cells & site.corners;
            let first = if corner == 0 { cells } else { corner }.trailing_zeros();
            (corner != 0, site.sea.window.quarter(first as usize))
        };
        let mut slots = BTreeMap::new();
        for bit in bits(corners) {
            // An empty corner flashes every 7 steps in a sea of period 6, so it has 7 laps.
            let empty = u32::from(site.sea.period) + 1;
            slots.insert(place(1 << bit), Self { empty, groups: Vec::new() });
        }
        for piece in pieces {
            let laps = piece.specimen.laps();
            let open = Self { empty: 1, groups: Vec::new() };
            let groups = &mut slots.entry(place(piece.cells)).or_insert(open).groups;
            match groups.last_mut() {
                Some(group) if group.laps == laps => group.pieces.push(piece),
                _ => groups.push(Group { laps, pieces: vec![piece] }),
            }
        }
        slots.into_values().collect()
    }

    pub fn count(&self) -> usize {
        self.groups.iter().map(|group| group.pieces.len()).sum()
    }

    pub fn most_gain(&self, laps: u128) -> u128 {
        let mut most = gain(laps, self.empty);
        for group in &self.groups {
            if u128::from(group.laps) <= most {
                break;
            }
            most = most.max(gain(laps, group.laps));
        }
        most
    }

    /// With only the pieces that gain at least so much, and that `fit`.
    pub fn narrowed(&self, laps: u128, least: u128, mut fit: impl FnMut(&Piece) -> bool) -> Self {
        let least = least.max(LEAST_GAIN);
        let long = self.groups.iter().take_while(|group| u128::from(group.laps) >= least);
        let useful = long.filter(|group| gain(laps, group.laps) >= least);
        let fitting = useful.map(|group| Group {
            laps: group.laps,
            pieces: group.pieces.iter().copied().filter(|piece| fit(piece)).collect(),
        });
        Self { empty: self.empty, groups: fitting.filter(|it| !it.pieces.is_empty()).collect() }
    }
}
