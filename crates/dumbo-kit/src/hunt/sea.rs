//! Finding beats for the sea between islands.
//!
//! In a sea of period 6, a cell has level 5 after five steps, plus 1 for each neighbor that has
//! another beat. So it can bear four such *strangers*, and with more would flash too soon. Once it has
//! four, all its other neighbors must take its beat, which may in turn decide those of others.

use super::chart::ISLAND;
use super::dice::Dice;
use super::window::{Cells, Window, bits};

/// The longest period of a sea that can be planned. With four neighbors it is 8.
pub const BEATS: usize = 8;

/// The beats that are decided, in a window.
#[derive(Clone, Copy, Default)]
pub struct Plan {
    /// The cells on each beat.
    beats: [Cells; BEATS],
    pub islands: Cells,
    /// All of those.
    pub decided: Cells,
}

impl Plan {
    pub fn decide(&mut self, cells: Cells, beat: u8) {
        *self.beats.get_mut(usize::from(beat)).unwrap_or(&mut self.islands) |= cells;
        self.decided |= cells;
    }

    pub fn beat(&self, bit: usize) -> u8 {
        let beat = self.beats.iter().position(|cells| cells >> bit & 1 == 1);
        beat.map_or(ISLAND, |beat| beat as u8)
    }

    /// The same, one step later. In a sea of period 6, beat 0 becomes 5.
    pub fn later(mut self, period: u8) -> Self {
        self.beats[..period.into()].rotate_left(1);
        self
    }

    /// Whether they agree on each cell that both have decided.
    pub fn agrees(&self, other: &Self) -> bool {
        let pairs = self.beats.iter().zip(&other.beats);
        let alike = pairs.fold(self.islands & other.islands, |alike, (a, b)| alike | a & b);
        alike == self.decided & other.decided
    }
}

/// What a plan must keep to.
pub struct Sea {
    pub window: Window,
    pub period: u8,
    /// For each bit, the strangers in the window that it can bear.
    pub bearable: Vec<u32>,
}

impl Sea {
    /// The plan with all that follows from it, unless some cell then has too many strangers.
    /// Only `doubtful` cells can have more than when it was last checked.
    pub fn check(&self, mut plan: Plan, mut doubtful: Cells) -> Option<Plan> {
        let around = &self.window.around;
        while doubtful != 0 {
            let due = std::mem::take(&mut doubtful);
            for beat in 0..self.period {
                for bit in bits(due & plan.beats[usize::from(beat)]) {
                    let others = plan.decided & !plan.beats[usize::from(beat)];
                    let room =
                        self.bearable[bit].checked_sub((around[bit] & others).count_ones())?;
                    let forced = if room == 0 { around[bit] & !plan.decided } else { 0 };
                    plan.decide(forced, beat);
                    doubtful |= self.with_neighbors(forced);
                }
            }
        }
        Some(plan)
    }

    /// Both plans in one, checked.
    pub fn join(&self, one: &Plan, other: &Plan) -> Option<Plan> {
        if !one.agrees(other) {
            return None;
        }
        let both = Plan {
            beats: std::array::from_fn(|beat| one.beats[beat] | other.beats[beat]),
            islands: one.islands | other.islands,
            decided: one.decided | other.decided,
        };
        self.check(both, self.with_neighbors(other.decided & !one.decided))
    }

    /// Gives each open cell a beat, mostly that of its neighbors, within so many `guesses`.
    pub fn complete(&self, plan: Plan, guesses: &mut usize, dice: &mut Dice) -> Option<Plan> {
        let around = &self.window.around;
        let open = bits(self.window.all() & !plan.decided);
        let Some(bit) = open.max_by_key(|&bit| (around[bit] & plan.decided).count_ones()) else {
            return Some(plan);
        };
        let mut beats = Vec::from_iter(0..self.period);
        // Even a beat that no neighbor has may come first. Patches along a wall need that.
        beats.sort_by_cached_key(|&beat| {
            let friends = around[bit] & plan.beats[usize::from(beat)];
            dice.below(100 * friends.count_ones() as usize + 60)
        });
        beats.into_iter().rev().find_map(|beat| {
            *guesses = guesses.checked_sub(1)?;
            let mut next = plan;
            next.decide(1 << bit, beat);
            self.complete(self.check(next, self.with_neighbors(1 << bit))?, guesses, dice)
        })
    }

    fn with_neighbors(&self, cells: Cells) -> Cells {
        bits(cells).fold(cells, |all, bit| all | self.window.around[bit])
    }
}
