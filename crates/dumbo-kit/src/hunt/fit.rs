//! Fitting a known island in among those of a grid.
//!
//! An island lives on wherever its shore keeps its beats. So clear a part of the grid, put an island
//! there with its shore, and look for a [sea](super::sea) that joins all shores. At 10x10 about one
//! placing in a hundred has one, and a few steps show whether it holds.

use dumbo::Grid;
use dumbo::internal::write_levels;

use super::chart::{Chart, ISLAND, Island, is_on_beat, lcm};
use super::dice::Dice;
use super::map::Map;
use super::placing::Placing;
use super::sea::{self, Water};
use super::specimen::{Specimen, Spot};
use super::turn::{Turn, later, put};

/// The placings that are weighed for one try.
const PLACINGS: usize = 600;

/// Nearly every shore that loses its beat does so within this many periods of the sea.
const TRIAL_PERIODS: usize = 3;

/// A grid with room for an island.
pub struct Site<'a> {
    grid: &'a Grid,
    chart: &'a Chart,
    map: &'a Map,
    center: [usize; 2],
    /// That of the sea and of the islands that stay.
    pub period: u128,
    /// The cells of the islands that go.
    cleared: Vec<usize>,
    /// The rare islands that stay, and their shores. The others may be overrun.
    is_taken: Vec<bool>,
    shores: Vec<usize>,
    /// A shore may bear one stranger more than it has been seen to.
    leeway: u8,
}

impl<'a> Site<'a> {
    /// Gives up the islands that come within one to three cells of some cell.
    pub fn clear(grid: &'a Grid, chart: &'a Chart, map: &'a Map, dice: &mut Dice) -> Self {
        let width = grid.width();
        let center = [dice.below(grid.height()), dice.below(width)];
        let reach = 1 + dice.below(3);
        let is_near = |&cell: &usize| {
            (cell / width).abs_diff(center[0]).max((cell % width).abs_diff(center[1])) <= reach
        };
        let (going, staying): (Vec<&Island>, Vec<&Island>) =
            chart.islands.iter().partition(|island| island.cells.iter().any(is_near));
        let period = staying.iter().fold(chart.sea.into(), |all, island| lcm(all, island.period));
        let cleared = going.iter().flat_map(|island| &island.cells).copied().collect();

        let rare = staying.into_iter().filter(|island| chart.is_rare(island));
        let kept = Vec::from_iter(rare.flat_map(|island| &island.cells).copied());
        let shores = chart.shore(grid, &kept);
        let mut is_taken = vec![false; chart.beats.len()];
        kept.iter().chain(&shores).for_each(|&cell| is_taken[cell] = true);
        let leeway = u8::from(dice.percent(60));
        Self { grid, chart, map, center, period, cleared, is_taken, shores, leeway }
    }

    /// The grid with an island from one of these shelves, if one is found that fits.
    pub fn fill(&self, shelves: &[&[Specimen]], dice: &mut Dice) -> Option<Grid> {
        if shelves.is_empty() {
            return None;
        }
        let water = Vec::from_iter((0..self.is_taken.len()).map(|cell| self.water(cell)));
        let mut plan = Vec::new();
        let mut doubtful = Vec::new();
        (0..PLACINGS).find_map(|_| {
            let placing = self.place(pick(shelves, dice), dice)?;
            plan.clone_from(&water);
            doubtful.clone_from(&self.cleared);
            for (cell, spot) in placing.spots() {
                let beat = placing.delayed(spot.beat);
                plan[cell] = Water { beat, is_fixed: true, limit: self.shore_limit(cell, spot) };
                doubtful.extend(self.map.around(cell));
            }
            // The new shore is the likeliest to fail, so it is looked at first.
            doubtful.extend(placing.spots().map(|(cell, _)| cell));
            if !sea::calm(&mut plan, &mut doubtful, self.map, dice) {
                return None;
            }
            let beats = Vec::from_iter(plan.iter().map(|water| water.beat));
            let grid = self.build(&placing, &beats);
            self.holds(&grid, &placing, &beats).then_some(grid)
        })
    }

    /// The strangers that any cell can bear: 4 in the puzzle's sea of period 6.
    fn usual_limit(&self) -> u8 {
        (self.grid.rule().threshold + 1).saturating_sub(self.chart.sea)
    }

    /// Nothing is known of a cell on two shores, so that is left to the trial.
    fn shore_limit(&self, cell: usize, spot: &Spot) -> u8 {
        if self.is_taken[cell] {
            u8::MAX
        } else {
            spot.strangers.max(self.usual_limit()) + self.leeway
        }
    }

    fn water(&self, cell: usize) -> Water {
        let around = self.map.around(cell);
        // With its three neighbors, a corner cannot keep up with a sea of period 6.
        let is_lonely = around.len() < self.usual_limit().into();
        let borne = self.chart.strangers(cell, around.iter().copied());
        let leeway = if self.is_taken[cell] { self.leeway } else { 0 };
        Water {
            beat: self.chart.beats[cell],
            is_fixed: self.is_taken[cell] || is_lonely,
            limit: borne.max(self.usual_limit()) + leeway,
        }
    }

    /// Somewhere near the center. Where it meets what is taken, both must be shores, on one beat.
    fn place<'b>(&self, specimen: &'b Specimen, dice: &mut Dice) -> Option<Placing<'b>> {
        let sea = self.chart.sea;
        if specimen.chart.sea != sea {
            return None;
        }
        let from = specimen.spots[0].place();
        let turn = Turn::toward(self.grid, from, self.center, &specimen.shifts, dice);
        let placing = Placing { specimen, turn, delay: 0 };
        let joining_delay = |cell: usize, spot: &Spot| {
            let beat = self.chart.beats[cell];
            (spot.beat != ISLAND && beat != ISLAND).then(|| (spot.beat + sea - beat) % sea)
        };
        let mut needed = None;
        for (cell, spot) in placing.spots().filter(|&(cell, _)| self.is_taken[cell]) {
            let delay = joining_delay(cell, spot)?;
            if *needed.get_or_insert(delay) != delay {
                return None;
            }
        }
        // Otherwise the likeliest delays put some of the shore on the beat of the sea that is there.
        let mut likely = (0..2).filter_map(|_| {
            let spot = dice.any(&specimen.spots);
            joining_delay(turn.cell(spot.place())?, spot)
        });
        let delay = needed.or_else(|| likely.next());
        Some(Placing { delay: delay.unwrap_or_else(|| dice.below(sea.into()) as u8), ..placing })
    }

    /// The levels that go with the beats.
    fn build(&self, placing: &Placing, beats: &[u8]) -> Grid {
        let level = |beats: &[u8], cell| sea::level(beats, self.chart.sea, cell, self.map);
        // A shore also keeps what its island has given it.
        let mut gifts = vec![0; beats.len()];
        for &cell in &self.shores {
            gifts[cell] = self.grid.levels()[cell] as i8 - level(&self.chart.beats, cell);
        }
        let mut grid = self.grid.clone();
        let home = later(&placing.specimen.grid, placing.delay.into());
        let home_beats = placing.specimen.chart.beats.iter().map(|&beat| placing.delayed(beat));
        let home_beats = Vec::from_iter(home_beats);
        for (cell, spot) in placing.spots() {
            let [row, column] = spot.place();
            let at = row * home.width() + column;
            match spot.beat {
                ISLAND => put(&mut grid, cell, home.levels()[at]),
                _ => gifts[cell] += home.levels()[at] as i8 - level(&home_beats, at),
            }
        }
        let top = grid.rule().threshold as i8;
        for cell in (0..beats.len()).filter(|&cell| beats[cell] != ISLAND) {
            put(&mut grid, cell, (level(beats, cell) + gifts[cell]).clamp(0, top) as u8);
        }
        grid
    }

    /// Whether all shores keep their beats for a while.
    fn holds(&self, grid: &Grid, placing: &Placing, beats: &[u8]) -> bool {
        let sea = self.chart.sea;
        let mut shores = self.shores.clone();
        shores
            .extend(placing.spots().filter(|(_, spot)| spot.beat != ISLAND).map(|(cell, _)| cell));
        let mut steps = grid.steps();
        let mut levels = vec![0; beats.len()];
        (1..sea).chain([0]).cycle().take(TRIAL_PERIODS * usize::from(sea)).all(|now| {
            steps.next();
            write_levels(&steps, &mut levels);
            shores.iter().all(|&cell| is_on_beat(levels[cell], beats[cell], now))
        })
    }
}

/// Each period gets the same share, but for those whose few placings would only be tried over and over:
/// four islands in a corner have 48, and sixty in the open have tens of thousands.
fn pick<'a>(shelves: &[&'a [Specimen]], dice: &mut Dice) -> &'a Specimen {
    const AMPLE: usize = 24;
    loop {
        let shelf = *dice.any(shelves);
        let Some(specimen) = shelf.get(dice.below(shelf.len().max(AMPLE))) else { continue };
        let is_in_a_corner = specimen.shifts.iter().all(|range| range.start() == range.end());
        if !is_in_a_corner || dice.percent(30) {
            return specimen;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::progress::unwatched;

    fn charted(rows: &str) -> (Grid, Chart) {
        Chart::find(&rows.parse().unwrap(), &mut unwatched).unwrap().unwrap()
    }

    #[test]
    fn an_island_of_one_grid_lives_on_among_those_of_another() {
        let (home, chart) = charted(
            "7891879892/0311165007/0411115557/0811174339/4561174339/\
             3346116444/3334711770/9334732140/9434002180/0439892880",
        );
        let shelf = [Specimen::new(&home, &Arc::new(chart), 0).unwrap()];
        let (grid, chart) = charted(
            "6240000053/6700000005/5807700004/5844470004/7333354005/\
             3333348800/9333375570/8454854569/9280855739/2233355002",
        );
        // Only the island of period 150 has the factor 25.
        assert_eq!((shelf[0].period(), chart.period()), (150, 496_944));
        let map = Map::new(&grid);
        let periods = (0..40).filter_map(|number| {
            let dice = &mut Dice::new(1, number);
            let site = Site::clear(&grid, &chart, &map, dice);
            let child = site.fill(&[&shelf], dice)?;
            Some(child.cycle().unwrap().period().to_u128().unwrap())
        });
        assert!(Vec::from_iter(periods).iter().any(|period| period % (150 * 29) == 0));
    }
}
