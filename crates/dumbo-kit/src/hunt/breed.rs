//! New grids from the parts of good ones.

use std::cmp::Reverse;

use dumbo::Grid;

use super::cells::{later, neighbors, put};
use super::collection::{Collection, deserved_cells};
use super::dice::Dice;
use super::fit::fit;
use super::goal::Goal;
use super::graft::graft;
use super::pool::{Member, Pool};
use super::site::Site;
use super::specimen::Specimen;
use super::turn::Turn;

/// Makes the grids of one generation.
pub struct Breeder<'a> {
    goal: Goal,
    pool: &'a Pool,
    members: Vec<&'a Member>,
    parents: Vec<&'a Member>,
    /// The shortest period first.
    shelves: Vec<&'a [Specimen]>,
    /// The same, with those first whose islands give the most for their room.
    thriftiest: Vec<&'a [Specimen]>,
}

impl<'a> Breeder<'a> {
    pub fn new(goal: Goal, pool: &'a Pool, parents: usize, collection: &'a Collection) -> Self {
        let members = pool.members().collect();
        let shelves = Vec::from_iter(collection.shelves());
        let mut thriftiest = shelves.clone();
        let thrift =
            |smallest: &Specimen| 100 * deserved_cells(smallest.laps()) / smallest.spots.len();
        thriftiest.sort_by_key(|shelf| Reverse(thrift(&shelf[0])));
        Self { goal, pool, members, parents: pool.parents(parents), shelves, thriftiest }
    }

    /// `fresh` is a source of random grids.
    pub fn child(&self, dice: &mut Dice, fresh: impl Fn() -> Grid) -> Grid {
        if self.parents.is_empty() || dice.percent(2) {
            return fresh();
        }
        let parent = *dice.any(&self.parents);
        if let Some(child) = self.fitted(parent, dice) {
            return child;
        }
        if !self.shelves.is_empty() && dice.percent(80) {
            return self.relative(dice);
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

    /// Now and then, the parent with known islands, for a new period that is nearly the best or better.
    fn fitted(&self, parent: &Member, dice: &mut Dice) -> Option<Grid> {
        // A fitting takes longer with more islands, and other tries with more cells. These odds give
        // it about a third of the time: at 10x10, with 3,000 islands, one try in a thousand.
        let islands: usize = self.shelves.iter().map(|shelf| shelf.len()).sum();
        let cells = parent.grid.levels().len();
        if islands == 0 || dice.below(33 * islands + 4 * cells) >= cells {
            return None;
        }
        let site = Site::clear(&parent.grid, parent.chart.as_deref()?, dice)?;
        let percent = 70 + dice.below(30) as u128;
        fit(&site, &self.shelves, self.pool, self.pool.best_score() / 100 * percent, dice)
    }

    /// New islands are found near known ones.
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
        let shelf = *dice.early(&self.thriftiest);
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
