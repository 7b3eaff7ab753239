//! Counts what all grids of the smallest sizes do, and prints a table in Markdown.
//!
//! `cargo run --release -p dumbo --example tiny`
//!
//! A grid is a number, whose digits are its levels. Turning or mirroring it changes nothing that is
//! counted here, so only the lowest number among its images is run, and counts for them all.

use std::cmp::Reverse;

use dumbo::{Classifier, Grid, Part2};
use rayon::prelude::*;

/// The numbers that a thread takes at a time.
const BLOCK: usize = 1_000_000;

#[derive(Clone, Copy)]
struct Size {
    width: usize,
    height: usize,
}

impl Size {
    fn grids(self) -> usize {
        10usize.pow((self.width * self.height) as u32)
    }

    fn levels(self, mut number: usize) -> [u8; 9] {
        let mut levels = [0; 9];
        for level in levels[..self.width * self.height].iter_mut().rev() {
            *level = (number % 10) as u8;
            number /= 10;
        }
        levels
    }

    fn grid(self, number: usize) -> Grid {
        let levels = &self.levels(number)[..self.width * self.height];
        Grid::from_levels(self.width, self.height, levels).expect("digits are levels")
    }

    /// For each way to turn or mirror a grid onto itself, the cells in their new order.
    fn symmetries(self) -> Vec<Vec<usize>> {
        let Self { width, height } = self;
        let ways = if width == height { 8 } else { 4 };
        let moved = |way: usize, cell: usize| {
            let row = if way & 1 == 0 { cell / width } else { height - 1 - cell / width };
            let column = if way & 2 == 0 { cell % width } else { width - 1 - cell % width };
            if way & 4 == 0 { row * width + column } else { column * width + row }
        };
        (0..ways).map(|way| (0..width * height).map(|cell| moved(way, cell)).collect()).collect()
    }
}

/// How many different images a grid has, unless one of them has a lower number.
fn images(number: usize, size: Size, symmetries: &[Vec<usize>]) -> Option<usize> {
    let levels = size.levels(number);
    let mut unchanged = 0;
    for cells in symmetries {
        let image = cells.iter().fold(0, |image, &cell| 10 * image + usize::from(levels[cell]));
        if image < number {
            return None;
        }
        unchanged += usize::from(image == number);
    }
    Some(symmetries.len() / unchanged)
}

/// A figure, and the lowest number of a grid that has it.
type Record = (u64, Reverse<usize>);

#[derive(Debug, Default, PartialEq)]
struct Tally {
    grids: usize,
    synchronized: usize,
    without_predecessor: usize,
    latest: Option<Record>,
    longest: Option<Record>,
}

impl Tally {
    /// Of some grids, each given as its number and how many it counts for.
    fn of(size: Size, numbers: &[(usize, usize)]) -> Self {
        let mut tally = Self::default();
        let grids = numbers.iter().map(|&(number, weight)| {
            let grid = size.grid(number);
            tally.grids += weight;
            tally.without_predecessor += weight * usize::from(grid.predecessor().is_none());
            grid
        });
        Classifier::new().classify(grids, |position, part2| {
            let (number, weight) = numbers[position];
            match part2 {
                Part2::Step(step) => {
                    tally.synchronized += weight;
                    tally.latest = tally.latest.max(Some((step, Reverse(number))));
                }
                Part2::Never(period) => {
                    let period = period.to_u128().expect("there are fewer grids than that") as u64;
                    tally.longest = tally.longest.max(Some((period, Reverse(number))));
                }
                _ => panic!("{:?} is undecided", size.grid(number)),
            }
        });
        tally
    }

    fn of_all(size: Size) -> Self {
        let symmetries = size.symmetries();
        let weighed = |number| Some((number, images(number, size, &symmetries)?));
        let block = |first| Vec::from_iter((first..size.grids()).take(BLOCK).filter_map(weighed));
        let firsts = (0..size.grids()).into_par_iter().step_by(BLOCK);
        firsts.map(|first| Self::of(size, &block(first))).reduce(Self::default, Self::plus)
    }

    fn plus(self, other: Self) -> Self {
        Self {
            grids: self.grids + other.grids,
            synchronized: self.synchronized + other.synchronized,
            without_predecessor: self.without_predecessor + other.without_predecessor,
            latest: self.latest.max(other.latest),
            longest: self.longest.max(other.longest),
        }
    }
}

fn main() {
    println!(
        "| Size | Grids | Synchronize | Latest step | Longest other period | No predecessor |"
    );
    println!("|---|---|---|---|---|---|");
    for (width, height) in [(1, 1), (2, 2), (2, 3), (3, 3)] {
        let size = Size { width, height };
        let tally = Tally::of_all(size);
        let share = |grids| format!("{grids} ({:.2}%)", 100.0 * grids as f64 / tally.grids as f64);
        let record = |record: Option<Record>| match record {
            Some((figure, Reverse(number))) => {
                format!("{figure}: `{}`", size.grid(number).to_string().replace('\n', "/"))
            }
            None => "none".into(),
        };
        println!(
            "| {width}x{height} | {} | {} | {} | {} | {} |",
            tally.grids,
            share(tally.synchronized),
            record(tally.latest),
            record(tally.longest),
            share(tally.without_predecessor),
        );
    }
}

#[test]
fn one_grid_counts_for_its_images() {
    for (width, height) in [(1, 1), (3, 1), (2, 2), (2, 3)] {
        let size = Size { width, height };
        let each_for_itself = Vec::from_iter((0..size.grids()).map(|number| (number, 1)));
        assert_eq!(Tally::of_all(size), Tally::of(size, &each_for_itself));
    }
}
