//! Fitting known islands together, as in a jigsaw.
//!
//! An island lives on wherever its shore keeps its beats. So list each way in which a known island
//! fits a site. Choose one, keep of the others those that agree with it, and go on while the longest
//! that are left could still beat the bar. At the end, look for a sea that joins all shores.

use dumbo::Grid;

use super::chart::Chart;
use super::dice::Dice;
use super::periods::{gain, lcm};
use super::pool::{Member, Pool};
use super::sea::Plan;
use super::site::{Piece, Site};
use super::slot::{LEAST_GAIN, Slot};
use super::specimen::Specimen;
use crate::progress::unwatched;

/// Once its pieces are listed, a fitting ends after this much work, which takes some 50 ms. One unit compares two plans.
const MOST_WORK: usize = 5_000_000;
const WORK_TO_JOIN: usize = 50;
const WORK_TO_CHART_A_CELL: usize = 200;

/// A 10x10 grid with one island has room for some 30,000 pieces. Of more, the shortest are left out.
const MOST_PIECES: usize = 100_000;

/// The seas that are tried between one set of shores, and the guesses that each may take.
const SEAS: usize = 8;
const GUESSES: usize = 300;

/// The grid with the longest period that is found, if that is above the `bar` and new to the pool.
pub fn fit(
    site: &Site,
    shelves: &[&[Specimen]],
    pool: &Pool,
    bar: u128,
    dice: &mut Dice,
) -> Option<Grid> {
    let mut plan = site.plan;
    let mut laps = site.laps;
    let mut corners = site.corners;
    let mut chosen = Vec::new();
    // In an empty site everything fits, which is too much to search. So one piece is left to chance.
    let is_empty = plan.decided == corners;
    let firsts = if is_empty { site.pieces(dice.any::<&[_]>(shelves), &plan) } else { Vec::new() };
    if !firsts.is_empty() {
        let first = dice.any(&firsts);
        plan = first.plan;
        laps = first.specimen.laps().into();
        corners &= !first.cells;
        chosen.push(first);
    }
    let useful = shelves.iter().rev().filter(|shelf| gain(laps, shelf[0].laps()) >= LEAST_GAIN);
    let pieces =
        Vec::from_iter(useful.flat_map(|shelf| site.pieces(shelf, &plan)).take(MOST_PIECES));
    let bar = bar / u128::from(site.sea.period);
    let mut fitting = Fitting { site, pool, dice, bar, best: None, chosen, work: 0 };
    fitting.fill(&plan, laps, Slot::all(site, corners, &pieces));
    fitting.best
}

struct Fitting<'a> {
    site: &'a Site<'a>,
    pool: &'a Pool,
    dice: &'a mut Dice,
    /// The laps to beat. They rise to those of the `best`.
    bar: u128,
    best: Option<Grid>,
    chosen: Vec<&'a Piece<'a>>,
    work: usize,
}

impl<'a> Fitting<'a> {
    /// Tries each piece of the slot that has the fewest, and then none.
    fn fill(&mut self, plan: &Plan, laps: u128, mut slots: Vec<Slot<'a>>) {
        let Some(fewest) = (0..slots.len()).min_by_key(|&at| slots[at].count()) else {
            return self.finish(plan, laps);
        };
        let slot = slots.swap_remove(fewest);
        let hope = slots.iter().map(|slot| slot.most_gain(laps)).fold(1, u128::saturating_mul);
        for group in &slot.groups {
            let longer = lcm(laps, group.laps);
            // The work may run out, so start anywhere.
            let (before, after) = group.pieces.split_at(self.dice.below(group.pieces.len()));
            for &piece in after.iter().chain(before) {
                if longer.saturating_mul(hope) <= self.bar || self.work > MOST_WORK {
                    break;
                }
                self.work += WORK_TO_JOIN;
                let Some(joined) = self.site.sea.join(plan, &piece.plan) else { continue };
                let Some(rest) = self.narrowed(&slots, &joined, longer) else { continue };
                self.chosen.push(piece);
                self.fill(&joined, longer, rest);
                self.chosen.pop();
            }
        }
        let laps = lcm(laps, slot.empty);
        if laps.saturating_mul(hope) > self.bar {
            self.fill(plan, laps, slots);
        }
    }

    /// The slots with only the pieces that agree with a plan and could beat the bar, if any could.
    fn narrowed(&mut self, slots: &[Slot<'a>], plan: &Plan, laps: u128) -> Option<Vec<Slot<'a>>> {
        let mut gains = Vec::from_iter(slots.iter().map(|slot| slot.most_gain(laps)));
        let mut narrowed = Vec::new();
        for (at, slot) in slots.iter().enumerate() {
            gains[at] = 1;
            let without_it = gains.iter().copied().fold(laps, u128::saturating_mul);
            let least = (self.bar / without_it).saturating_add(1);
            let slot = slot.narrowed(laps, least, |piece| {
                self.work += 1;
                plan.agrees(&piece.plan)
            });
            gains[at] = slot.most_gain(laps);
            if gains[at] < least {
                return None;
            }
            narrowed.push(slot);
        }
        Some(narrowed)
    }

    /// A sea that is not too early may still flash too late, so each is put to the test.
    fn finish(&mut self, plan: &Plan, laps: u128) {
        let sea = &self.site.sea;
        let period = laps.saturating_mul(sea.period.into());
        if laps <= self.bar || self.pool.has(Member::niche_of(period)) {
            return;
        }
        for _ in 0..SEAS {
            if self.work > MOST_WORK {
                return;
            }
            let mut guesses = GUESSES;
            let plan = sea.complete(*plan, &mut guesses, self.dice);
            self.work += WORK_TO_JOIN * (GUESSES - guesses);
            let Some(plan) = plan else { return };
            let grid = self.site.build(&plan, &self.chosen);
            self.work += WORK_TO_CHART_A_CELL * grid.levels().len();
            if let Ok(Some((_, chart))) = Chart::find(&grid, &mut unwatched)
                && chart.period() >= period
            {
                self.bar = chart.period() / u128::from(sea.period);
                self.best = Some(grid);
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use dumbo::Generator;

    use super::*;
    use crate::hunt::collection::Collection;

    const RECORD: &str = "7891879892/0311165007/0411115557/0811174339/4561174339/\
                          3346116444/3334711770/9334732140/9434002180/0439892880";

    fn charted(grid: &Grid) -> Option<(Grid, Chart)> {
        Chart::find(grid, &mut unwatched).unwrap()
    }

    fn proved_period(grid: &Grid) -> u128 {
        grid.cycle().unwrap().period().to_u128().unwrap()
    }

    /// The proved periods of a few fittings of a grid with the islands of others.
    fn periods(grid: &Grid, donors: &[Grid]) -> Vec<u128> {
        let mut collection = Collection::default();
        for (donor, chart) in donors.iter().filter_map(charted) {
            collection.gather(&donor, &Arc::new(chart));
        }
        let shelves = Vec::from_iter(collection.shelves());
        let (grid, chart) = charted(grid).unwrap();
        let fitted = (0..40).filter_map(|number| {
            let dice = &mut Dice::new(1, number);
            let site = Site::clear(&grid, &chart, dice)?;
            fit(&site, &shelves, &Pool::default(), chart.period(), dice)
        });
        fitted.map(|grid| proved_period(&grid)).collect()
    }

    #[test]
    fn the_islands_of_a_record_are_put_together_again() {
        let other = "6240000053/6700000005/5807700004/5844470004/7333354005/\
                     3333348800/9333375570/8454854569/9280855739/2233355002";
        let periods = periods(&other.parse().unwrap(), &[RECORD.parse().unwrap()]);
        assert!(periods.contains(&76_362_300), "{periods:?}");
    }

    #[test]
    fn a_grid_larger_than_a_window_gets_a_longer_period() {
        let generator = Generator::new(17, 14, 1).unwrap();
        let donors = Vec::from_iter((0..300).map(|index| generator.grid(index)));
        let grid = donors.iter().find(|grid| proved_period(grid) == 42).unwrap();
        let periods = periods(grid, &donors);
        assert!(periods.iter().all(|&period| period > 42), "{periods:?}");
        assert!(periods.iter().any(|&period| period > 1000), "{periods:?}");
    }
}
