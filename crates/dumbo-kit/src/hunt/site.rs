//! A grid with room for islands, and the ways to put one there.

use dumbo::Grid;

use super::cells::{later, neighbors, put};
use super::chart::{Chart, ISLAND, Island};
use super::dice::Dice;
use super::periods::lcm;
use super::sea::{BEATS, Plan, Sea};
use super::specimen::Specimen;
use super::tide;
use super::turn::Turn;
use super::window::{Cells, Window, bits};

pub struct Site<'a> {
    grid: &'a Grid,
    chart: &'a Chart,
    pub sea: Sea,
    /// What stays as it is.
    pub plan: Plan,
    /// The laps of the sea after which the islands that stay repeat.
    pub laps: u128,
    /// With its three neighbors, a corner cannot keep up with a sea of period 6. So it is always
    /// part of an island. These are the corners whose islands have gone.
    pub corners: Cells,
}

/// A specimen, moved to a place and a time.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub specimen: &'a Specimen,
    /// Its island and its shore, and all that follows from those.
    pub plan: Plan,
    /// Just its island.
    pub cells: Cells,
    turn: Turn,
    /// The steps that its grid takes first.
    delay: u8,
}

impl<'a> Site<'a> {
    /// Empties a window, but for its rim, the islands that reach that, and at times a few others.
    pub fn clear(grid: &'a Grid, chart: &'a Chart, dice: &mut Dice) -> Option<Self> {
        if usize::from(chart.sea) > BEATS {
            return None;
        }
        let window = Window::any(grid, dice);
        let is_outside = |cell: usize| window.set_of(cell) == 0;
        let is_fixed = |&cell: &usize| is_outside(cell) || neighbors(grid, cell).any(is_outside);
        let share = *dice.any(&[0, 40]);
        let stays = |island: &&Island| {
            island.cells.iter().any(is_fixed) || (chart.is_rare(island) && dice.percent(share))
        };
        let mut staying = Vec::from_iter(window.cells.iter().copied().filter(is_fixed));
        let mut laps = 1;
        for island in chart.islands.iter().filter(stays) {
            staying.extend(&island.cells);
            staying.extend(chart.shore(grid, &island.cells));
            laps = lcm(laps, chart.laps(island));
        }
        let mut plan = Plan::default();
        for cell in staying {
            plan.decide(window.set_of(cell), chart.beats[cell]);
        }

        // The strangers that any cell can bear: 4 in the puzzle's sea of period 6.
        let usual = (grid.rule().threshold + 1).saturating_sub(chart.sea);
        let bears = |(bit, &cell): (usize, &usize)| {
            let stays = plan.decided >> bit & 1 == 1;
            let borne = if stays { chart.strangers(cell, neighbors(grid, cell)) } else { 0 };
            let outside = neighbors(grid, cell).filter(|&next| is_outside(next));
            u32::from(usual.max(borne) - chart.strangers(cell, outside))
        };
        let bearable = window.cells.iter().enumerate().map(bears).collect();

        let is_lonely = |&bit: &usize| window.around[bit].count_ones() < usual.into();
        let corners =
            bits(window.all() & !plan.decided).filter(is_lonely).map(|bit| 1 << bit).sum();
        plan.decide(corners, ISLAND);

        let sea = Sea { window, period: chart.sea, bearable };
        let plan = sea.check(plan, plan.decided)?;
        Some(Self { grid, chart, sea, plan, laps, corners })
    }

    /// Each way in which one of these fits a plan.
    pub fn pieces<'b>(&self, shelf: &'b [Specimen], plan: &Plan) -> Vec<Piece<'b>> {
        let period = self.sea.period;
        let mut pieces = Vec::new();
        for specimen in shelf.iter().filter(|specimen| specimen.chart.sea == period) {
            let from = specimen.spots[0].place();
            for turn in Turn::all(self.grid, from, &specimen.shifts, &self.sea.window.lines) {
                let Some(mut piece) = self.placed(specimen, turn, plan) else { continue };
                while piece.delay < period {
                    if self.sea.join(plan, &piece.plan).is_some() {
                        pieces.push(piece);
                    }
                    piece.plan = piece.plan.later(period);
                    piece.delay += 1;
                }
            }
        }
        pieces
    }

    /// `None` unless it is in the window, its island on open cells, and its shore on no island.
    fn placed<'b>(&self, specimen: &'b Specimen, turn: Turn, plan: &Plan) -> Option<Piece<'b>> {
        let mut own = Plan::default();
        for spot in &specimen.spots {
            let cell = self.sea.window.set_of(turn.cell(spot.place())?);
            let taken = match spot.beat {
                ISLAND => plan.decided & !self.corners,
                _ => plan.islands,
            };
            if cell & !taken == 0 {
                return None;
            }
            own.decide(cell, spot.beat);
        }
        let cells = own.islands;
        own.decide(self.corners, ISLAND);
        Some(Piece { specimen, plan: self.sea.check(own, own.decided)?, cells, turn, delay: 0 })
    }

    /// The grid with these pieces, in a plan that is complete.
    pub fn build(&self, plan: &Plan, pieces: &[&Piece]) -> Grid {
        let mut grid = self.grid.clone();
        for piece in pieces {
            let home = later(&piece.specimen.grid, piece.delay.into());
            for spot in &piece.specimen.spots {
                let [row, column] = spot.place();
                let cell = piece.turn.cell([row, column]).expect("it has been placed");
                put(&mut grid, cell, home[(row, column)]);
            }
        }
        let mut beats = self.chart.beats.clone();
        for (bit, &cell) in self.sea.window.cells.iter().enumerate() {
            beats[cell] = plan.beat(bit);
        }
        tide::flood(grid, &beats, self.sea.period)
    }
}
