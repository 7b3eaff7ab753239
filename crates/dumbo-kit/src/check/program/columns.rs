//! Follows each place in a program's output through all of its runs.

use std::collections::HashMap;

use super::attempt::Attempt;
use super::scrape::{Place, Series, Tie};
use crate::check::part::Part;

/// The flashes of the example's first 10 steps, which people print as a test.
const OF_TEN_STEPS: u64 = 204;

/// On so many grids, a difference that stays the same is no chance.
const RUNS_FOR_OFFSET: usize = 3;

/// A number, or none, for each run.
pub type Values = Vec<Option<u64>>;

pub struct Column<'a> {
    pub place: &'a Place,
    pub label: Option<(Part, Tie)>,
    /// How many places are seen before it.
    pub order: usize,
    pub values: Values,
    /// For each part, in how many runs it holds the right answer.
    pub hits: [usize; 2],
    /// For each part, whether it is off by the same amount in every run.
    pub has_offset: [bool; 2],
    /// Whether it is within a third of part 1 in every run, as 1729 is of 1656. Most wrong rules give
    /// such a total, and part 2 is far lower.
    pub is_near_part_1: bool,
}

impl<'a> Column<'a> {
    fn new(place: &'a Place, order: usize, values: Values, runs: &[Attempt]) -> Self {
        let errors = Part::BOTH.map(|part| {
            let pairs =
                values.iter().zip(runs).filter_map(|(value, run)| value.zip(run.right(part)));
            Vec::from_iter(pairs.map(|(value, right)| i128::from(value) - i128::from(right)))
        });
        let hits =
            errors.each_ref().map(|errors| errors.iter().filter(|&&error| error == 0).count());
        let has_offset = errors.map(|all| {
            all.len() >= RUNS_FOR_OFFSET && all.iter().all(|&it| it == all[0] && it != 0)
        });
        let is_near = |(value, run): (&Option<u64>, &Attempt)| {
            value
                .zip(run.right(Part::One))
                .is_some_and(|(value, right)| value.abs_diff(right) < right / 3)
        };
        let is_near_part_1 =
            values.iter().min() != values.iter().max() && values.iter().zip(runs).all(is_near);
        Self { place, label: place.shape.label, order, values, hits, has_offset, is_near_part_1 }
    }

    fn all(&self) -> impl Iterator<Item = u64> {
        self.values.iter().flatten().copied()
    }

    fn varies(&self) -> bool {
        self.all().min() != self.all().max()
    }

    pub fn is_zero(&self) -> bool {
        self.all().all(|value| value == 0)
    }

    /// Whether it only ever holds a figure of the puzzle's example.
    pub fn is_example(&self) -> bool {
        let is_known =
            |value| Part::BOTH.map(Part::of_example).contains(&value) || value == OF_TEN_STEPS;
        self.hits == [0, 0] && !self.varies() && self.all().all(is_known)
    }

    /// Whether it is known not to depend on the grid.
    pub fn is_steady(&self) -> bool {
        !self.varies() && self.all().count() > 1 || self.is_example()
    }

    /// Whether it holds the answer to a part. Two hits are no chance, even if a bug spoils other runs.
    /// The first of a series such as 195, 205, 215 can only be part 2.
    pub fn holds(&self, part: Part) -> bool {
        self.hits[part] >= self.all().count().min(2)
            && (part == Part::Two || self.place.series != Some(Series::First))
    }

    /// Whether it may be right by chance, as in `took 195 ms`, or on the way, as in a last `step 195`.
    pub fn is_in_passing(&self) -> bool {
        self.place.shape.is_aside || self.is_progress()
    }

    pub fn is_progress(&self) -> bool {
        self.place.series == Some(Series::Last)
    }

    /// Whether nothing about it says what it is.
    pub fn is_bare(&self) -> bool {
        self.label.is_none_or(|(_, tie)| tie == Tie::Under)
            && !self.place.shape.is_aside
            && self.place.series.is_none()
    }

    pub fn suits_an_answer(&self) -> bool {
        !self.is_in_passing() && (self.varies() || self.place.shape.suits_an_answer())
    }
}

/// The places of all runs, in the order in which they are first seen.
pub fn columns(runs: &[Attempt]) -> Vec<Column<'_>> {
    let mut places = Vec::new();
    let mut indexes = HashMap::new();
    for (run, attempt) in runs.iter().enumerate() {
        for (place, value) in &attempt.scraped.numbers {
            let index = *indexes.entry(place).or_insert_with(|| {
                places.push((place, vec![None; runs.len()]));
                places.len() - 1
            });
            places[index].1[run] = Some(*value);
        }
    }
    let column = |(order, (place, values))| Column::new(place, order, values, runs);
    let mut columns = Vec::from_iter(places.into_iter().enumerate().map(column));
    mend_labels(&mut columns);
    columns
}

fn mend_labels(columns: &mut [Column<'_>]) {
    // A program for part 2 is often a copy of that for part 1, label and all: `Part 1: 195`.
    if !columns.iter().any(|it| matches!(it.label, Some((Part::Two, _)))) {
        columns.iter_mut().filter(|it| it.holds(Part::Two)).for_each(|it| it.label = None);
    }
    // After `Flashes: 1656` in a self-test, one more line of those words is about part 1 too.
    for part in Part::BOTH {
        let is_test =
            |it: &&Column<'_>| it.is_example() && it.all().all(|value| value == part.of_example());
        let Some(test) = columns.iter().find(is_test).map(|it| it.place) else { continue };
        let is_alike =
            |it: &&mut Column<'_>| it.place.shape == test.shape && it.place.column == test.column;
        if let [_, real] = &mut Vec::from_iter(columns.iter_mut().filter(is_alike))[..]
            && real.is_bare()
            && real.varies()
            && !test.shape.words.is_empty()
        {
            real.label = Some((part, Tie::Beside));
        }
    }
}
