//! New grids from the parts of good ones.

use dumbo::Grid;

use super::chart::lcm;
use super::collection::Collection;
use super::dice::Dice;
use super::fit::Site;
use super::goal::Goal;
use super::graft::graft;
use super::map::{Map, neighbors};
use super::pool::{Member, Pool};
use super::specimen::Specimen;
use super::turn::{Turn, later, put};

/// Makes the grids of one generation.
pub struct Breeder<'a> {
    goal: Goal,
    pool: &'a Pool,
    members: Vec<&'a Member>,
    parents: Vec<&'a Member>,
    shelves: Vec<&'a [Specimen]>,
    /// If there is any shelf.
    map: Option<Map>,
}

impl<'a> Breeder<'a> {
    pub fn new(goal: Goal, pool: &'a Pool, parents: usize, collection: &'a Collection) -> Self {
        let members = pool.members().collect();
        let shelves = Vec::from_iter(collection.shelves());
        let map = shelves.first().map(|shelf| Map::new(&shelf[0].grid));
        Self { goal, pool, members, parents: pool.parents(parents), shelves, map }
    }

    /// `fresh` is a source of random grids.
    pub fn child(&self, dice: &mut Dice, fresh: impl Fn() -> Grid) -> Grid {
        if self.parents.is_empty() || dice.percent(2) {
            return fresh();
        }
        if !self.shelves.is_empty() && dice.percent(40) {
            return self.relative(dice);
        }
        let parent = *dice.any(&self.parents);
        if let Some(child) = self.fitted(parent, dice) {
            return child;
        }
        let grid = stepped(&parent.grid, dice);
        // A late synchronization comes when islands meet in one rare way. Splicing a grid with
        // itself at another time moves that meeting.
        if self.goal.needs_sync() && dice.percent(20) {
            let donor = later(&grid, dice.below(240));
            return graft(grid, &donor, Turn::none(&donor), true, dice);
        }
        // Once there are islands to fit, changing a few cells of a parent gains nothing.
        if self.shelves.is_empty() && dice.percent(30) {
            let cell = dice.below(grid.levels().len());
            return changed(grid, cell, dice);
        }
        let is_fresh = dice.percent(20);
        let donor = if is_fresh { fresh() } else { stepped(&dice.any(&self.members).grid, dice) };
        graft(grid, &donor, Turn::any(&donor, dice), !is_fresh, dice)
    }

    /// The parent with a known island, for a period that is not much shorter, and mostly a new one.
    fn fitted(&self, parent: &Member, dice: &mut Dice) -> Option<Grid> {
        let chart = parent.chart.as_deref()?;
        let site = Site::clear(&parent.grid, chart, self.map.as_ref()?, dice);
        let least = chart.period() / (1 + dice.below(4)) as u128;
        let may_be_known = dice.percent(10);
        let is_wanted = |shelf: &&[Specimen]| {
            let period = lcm(site.period, shelf[0].period());
            period >= least && (may_be_known || !self.pool.has(Member::niche_of(period)))
        };
        site.fill(&Vec::from_iter(self.shelves.iter().copied().filter(is_wanted)), dice)
    }

    /// New islands are found near known ones, and each period gets the same share of the search.
    fn relative(&self, dice: &mut Dice) -> Grid {
        let specimen = self.specimen(dice);
        let grid = stepped(&specimen.grid, dice);
        if dice.percent(40) {
            let [row, column] = dice.any(&specimen.spots).place();
            let cell = row * grid.width() + column;
            return changed(grid, cell, dice);
        }
        let donor = stepped(&self.specimen(dice).grid, dice);
        graft(grid, &donor, Turn::any(&donor, dice), true, dice)
    }

    fn specimen(&self, dice: &mut Dice) -> &'a Specimen {
        let shelf = *dice.any(&self.shelves);
        dice.early(shelf)
    }
}

fn stepped(grid: &Grid, dice: &mut Dice) -> Grid {
    later(grid, dice.below(24))
}

/// Gives one level to a cell, and to none, some or most of its neighbors.
fn changed(mut grid: Grid, cell: usize, dice: &mut Dice) -> Grid {
    let level = dice.below(usize::from(grid.rule().threshold) + 1) as u8;
    let share = *dice.any(&[0, 30, 60]);
    let around = Vec::from_iter(neighbors(&grid, cell).filter(|_| dice.percent(share)));
    around.into_iter().chain([cell]).for_each(|cell| put(&mut grid, cell, level));
    grid
}
