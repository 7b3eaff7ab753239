//! The catalog against its definition, followed word for word.

use std::collections::{BTreeMap, BTreeSet};

use dumbo::{Generator, Grid, Neighbors, Rule};

use super::{Catalog, Extract, varied};
use crate::progress::unwatched;
use crate::region::Region;

type Place = (usize, usize);

fn catalog(grid: &Grid) -> Option<Catalog> {
    let mut search = grid.search().with_max_steps(20_000);
    Some(Catalog::find(&search.cycle().ok()?, &mut search, &mut unwatched).unwrap())
}

fn grids() -> impl Iterator<Item = Grid> {
    let four = Rule::CLASSIC.with_neighbors(Neighbors::Four);
    let rules = [Rule::CLASSIC, four, four.with_threshold(5), Rule::CLASSIC.with_threshold(8)];
    let rules = rules.into_iter().flat_map(|rule| [rule, rule.with_wrap(true)]);
    rules.flat_map(|rule| {
        [(1, 9), (30, 2), (40, 4), (7, 7), (12, 12), (31, 26)].into_iter().flat_map(move |size| {
            let generator = Generator::new(size.0, size.1, 1).unwrap().with_rule(rule).unwrap();
            (0..6).map(move |index| generator.grid(index))
        })
    })
}

/// Each island's cells, with its period.
fn plain_islands(grid: &Grid) -> Vec<(BTreeSet<Place>, u64)> {
    let cycle = grid.cycle().unwrap();
    let counts = cycle.cells_by_period();
    let sea = *counts.iter().find(|(_, cells)| Some(*cells) == counts.values().max()).unwrap().0;
    let places = (0..).map(|cell| (cell / grid.width(), cell % grid.width()));
    let mut land: BTreeMap<Place, u64> =
        places.zip(cycle.cell_periods()).filter(|(_, period)| sea % period != 0).collect();
    let mut islands = Vec::new();
    while let Some(first) = land.pop_first() {
        let mut open = vec![first];
        let mut cells = BTreeSet::new();
        let mut period = 1;
        while let Some((cell, own)) = open.pop() {
            cells.insert(cell);
            period = num_integer::lcm(period, own);
            let around = grid.neighbors(cell, grid.rule().neighbors);
            open.extend(around.filter_map(|next| land.remove_entry(&next)));
        }
        islands.push((cells, period));
    }
    islands
}

#[test]
fn islands_are_as_defined() {
    let mut total = 0;
    for (grid, catalog) in grids().filter_map(|grid| catalog(&grid).map(|found| (grid, found))) {
        let plain = plain_islands(&grid);
        assert_eq!(catalog.islands.len(), plain.len(), "{grid}");
        for (island, (cells, period)) in catalog.islands.iter().zip(plain) {
            let kind = &catalog.kinds[island.kind];
            let region = island.region;
            let indices = cells.iter().map(|(row, column)| (row * grid.width() + column) as u32);
            assert!(indices.eq(island.cells.iter().copied()));
            assert_eq!((&kind.period.0, kind.cells), (&period.into(), cells.len()));
            assert!(kind.name.starts_with(&format!("p{period}-{}-", cells.len())));
            let rows = BTreeSet::from_iter(cells.iter().map(|cell| cell.0));
            let columns = BTreeSet::from_iter(cells.iter().map(|cell| cell.1));
            let ends = |set: BTreeSet<usize>| (*set.first().unwrap(), set.last().unwrap() + 1);
            assert_eq!(ends(rows), (region.row, region.row + region.size.height));
            assert_eq!(ends(columns), (region.column, region.column + region.size.width));
            total += 1;
        }
        assert!(catalog.kinds.is_sorted_by(|a, b| a.count >= b.count));
        assert_eq!(
            catalog.kinds.iter().map(|kind| kind.count).sum::<usize>(),
            catalog.islands.len()
        );
    }
    assert!(total > 300, "{total}");
}

/// The least of an island's films, over every turn, mirroring and first step.
fn plain_form(cells: &BTreeSet<Place>, frames: &[Grid]) -> Vec<(i64, i64, Vec<u8>)> {
    let film = |turn: usize, start: usize| {
        let turned = |&(row, column): &Place| {
            let (row, column) = if turn & 1 == 0 { (row, column) } else { (column, row) };
            let sign = |bit| if turn & bit == 0 { 1 } else { -1 };
            (row as i64 * sign(2), column as i64 * sign(4))
        };
        let top = cells.iter().map(|cell| turned(cell).0).min().unwrap();
        let left = cells.iter().map(|cell| turned(cell).1).min().unwrap();
        let mut film = Vec::from_iter(cells.iter().map(|cell| {
            let levels = frames[start..].iter().chain(&frames[..start]).map(|grid| grid[*cell]);
            (turned(cell).0 - top, turned(cell).1 - left, levels.collect())
        }));
        film.sort();
        film
    };
    (0..8 * frames.len()).map(|choice| film(choice % 8, choice / 8)).min().unwrap()
}

#[test]
fn two_islands_have_one_name_just_if_their_films_are_the_same() {
    let mut by_name = BTreeMap::new();
    let mut by_form = BTreeMap::new();
    let mut total = 0;
    let large = (0..3).map(|index| Generator::new(90, 70, 2).unwrap().grid(index));
    for grid in grids().filter(|grid| !grid.rule().wrap).chain(large) {
        let Some(catalog) = catalog(&grid) else { continue };
        let settled = grid.search().grid_after(catalog.transient).unwrap();
        let frames = std::iter::successors(Some(settled), |grid| Some(grid.tick().reset()));
        let frames: Vec<_> = frames.take(130).collect();
        for (island, (cells, period)) in catalog.islands.iter().zip(plain_islands(&grid)) {
            let Some(frames) = frames.get(..period as usize) else { continue };
            let name = &catalog.kinds[island.kind].name;
            let form = plain_form(&cells, frames);
            assert_eq!(by_name.entry(name.clone()).or_insert(form.clone()), &form);
            assert_eq!(by_form.entry(form).or_insert(name.clone()), name);
            total += 1;
        }
    }
    assert!(by_name.len() > 50 && total > by_name.len() + 50, "{total} of {}", by_name.len());
}

fn names(grid: &Grid) -> Option<Vec<(String, usize)>> {
    Some(catalog(grid)?.kinds.into_iter().map(|kind| (kind.name, kind.count)).collect())
}

fn remade(grid: &Grid, (width, height): Place, source: impl Fn(Place) -> Place) -> Grid {
    let levels = (0..width * height).map(|cell| grid[source((cell / width, cell % width))]);
    Grid::from_levels(width, height, Vec::from_iter(levels))
        .unwrap()
        .with_rule(grid.rule())
        .unwrap()
}

#[test]
fn names_outlast_turns_time_and_moves_around_a_wrapped_grid() {
    let mut rings = 0;
    for grid in grids() {
        let (width, height) = (grid.width(), grid.height());
        let Some(expected) = names(&grid) else { continue };
        let turned = remade(&grid, (height, width), |(row, column)| (height - 1 - column, row));
        let mirrored = remade(&grid, (width, height), |(row, column)| (row, width - 1 - column));
        let mut others = vec![turned, mirrored, grid.search().grid_after(777).unwrap()];
        if grid.rule().wrap {
            let moved = |(row, column)| ((row + 3) % height, (column + 5) % width);
            others.push(remade(&grid, (width, height), moved));
            let islands = catalog(&grid).unwrap().islands;
            rings += islands.iter().filter(|island| island.region.size.height == height).count();
        }
        for other in others {
            assert_eq!(names(&other).as_ref(), Some(&expected), "{grid}");
        }
    }
    assert!(rings > 10, "{rings}");
}

#[test]
fn a_ring_that_repeats_itself_has_one_name_and_takes_few_tries() {
    let is_ring = |grid: &Grid| {
        let doubled = remade(grid, (40, 8), |(row, column)| (row % 4, column));
        let count = |grid| catalog(grid).map(|catalog| catalog.islands.len());
        count(grid) == Some(1) && count(&doubled) == Some(1)
    };
    let mut strips = grids().filter(|grid| grid.rule().wrap && grid.height() == 4);
    let strip = strips.find(is_ring).unwrap();
    let tall = |by| remade(&strip, (40, 2000), |(row, column)| ((row + by) % 4, column));
    assert_eq!(names(&tall(0)).unwrap(), names(&tall(3)).unwrap());
    let mut search = tall(0).into_search();
    let mut reports = 0;
    let mut watch = |_: crate::progress::Progress| {
        reports += 1;
        std::ops::ControlFlow::Continue(())
    };
    Catalog::find(&search.cycle().unwrap(), &mut search, &mut watch).unwrap();
    assert!(reports < 2000 + search.grid().levels().len() / 2, "{reports}");
}

#[test]
fn an_extracted_island_plays_the_same_film_under_the_same_rule() {
    let film = |grid: &Grid, cells: &[u32], period: usize| {
        let settled = grid.search().grid_after(grid.cycle().unwrap().transient()).unwrap();
        let frames = std::iter::successors(Some(settled), |grid| Some(grid.tick().reset()));
        let place = |&cell: &u32| (cell as usize / grid.width(), cell as usize % grid.width());
        plain_form(&cells.iter().map(place).collect(), &Vec::from_iter(frames.take(period)))
    };
    let mut smaller = [0; 2];
    for grid in grids() {
        let Some(whole) = catalog(&grid) else { continue };
        let Some(island) = whole.islands.first() else { continue };
        let kind = &whole.kinds[island.kind];
        let mut search = grid.search().with_max_steps(20_000);
        // These grids are so small that the widest margin takes in all of them.
        let extract =
            Extract::find(&kind.name, &whole, &mut search, &mut unwatched).unwrap().unwrap();
        let again = catalog(&extract.grid).unwrap().only(&kind.name).unwrap();
        assert_eq!((again.transient, extract.grid.rule()), (0, grid.rule()));
        assert_eq!(again.islands[0].cells, extract.island.cells);
        if !grid.rule().wrap
            && let Ok(period @ ..130) = usize::try_from(&kind.period.0)
        {
            let own = film(&extract.grid, &extract.island.cells, period);
            assert_eq!(own, film(&grid, &island.cells, period));
        }
        let is_smaller = extract.grid.levels().len() < grid.levels().len();
        smaller[usize::from(grid.rule().wrap)] += usize::from(is_smaller);
    }
    assert!(smaller.iter().all(|&count| count > 10), "{smaller:?}");
}

#[test]
fn a_cut_goes_around_wrapped_edges_and_stops_at_walls() {
    let walled: Grid = "01234/12345/23456/34567/45678".parse().unwrap();
    let wrapped = walled.clone().with_rule(Rule::CLASSIC.with_wrap(true)).unwrap();
    let cut = |grid: &Grid, cells: &[u32], margins| {
        let island = super::Island { kind: 0, region: Region::whole(grid), cells: cells.into() };
        super::cut::cut(grid, &island, margins).to_string().replace('\n', "/")
    };
    assert_eq!(cut(&walled, &[6], [9, 0, 0, 2]), "123/234");
    assert_eq!(cut(&wrapped, &[0, 4], [1, 1, 1, 1]), "7845/3401/4512");
}

#[test]
fn families_are_as_defined_and_the_choice_of_them_has_both_ends() {
    let grid = Generator::new(150, 150, 1).unwrap().grid(0);
    let catalog = catalog(&grid).unwrap();
    let mut frames = vec![grid.search().grid_after(catalog.transient).unwrap()];
    let longest = &catalog.longest().unwrap().period;
    while frames.len() < usize::try_from(&longest.0).unwrap() {
        frames.push(frames[frames.len() - 1].tick().reset());
    }
    let mut plain = BTreeMap::<_, usize>::new();
    for (cells, period) in plain_islands(&grid) {
        let film = &frames[..period as usize];
        let flashes = |&cell: &Place| film.iter().filter(|grid| grid[cell] == 0).count();
        let mut flashes = Vec::from_iter(cells.iter().map(flashes));
        flashes.sort();
        *plain.entry((period, flashes)).or_default() += 1;
    }
    let mut counts = Vec::from_iter(plain.into_values());
    counts.sort_by(|a, b| b.cmp(a));
    assert_eq!(Vec::from_iter(catalog.families().iter().map(|family| family.count)), counts);
    assert!(counts.len() > 8 && counts.len() < catalog.kinds.len());

    let chosen = varied(catalog.families(), 8);
    assert_eq!((chosen.len(), &chosen[7].kind.period), (8, longest));
    assert!(chosen.iter().any(|family| family.count == counts[0]));
    assert_eq!(varied(catalog.families(), 1000).len(), counts.len());
}
