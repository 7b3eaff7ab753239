//! A step back, against a step forward.

use std::collections::HashSet;

use dumbo::{Generator, Grid, Neighbors, Rule};

fn all_rules() -> impl Iterator<Item = Rule> {
    let thresholds = (1..=9).map(|threshold| Rule::CLASSIC.with_threshold(threshold));
    thresholds
        .flat_map(|rule| [rule, rule.with_neighbors(Neighbors::Four)])
        .flat_map(|rule| [rule, rule.with_wrap(true)])
}

/// Every grid of a size, unless there are too many to try.
fn all_grids(width: usize, height: usize, rule: Rule) -> Vec<Grid> {
    let base = u64::from(rule.threshold) + 1;
    let cells = (width * height) as u32;
    let grid = |number: u64| {
        let levels = Vec::from_iter((0..cells).map(|cell| (number / base.pow(cell) % base) as u8));
        Grid::from_levels(width, height, levels).unwrap().with_rule(rule).unwrap()
    };
    let count = base.pow(cells);
    if count > 20_000 { Vec::new() } else { (0..count).map(grid).collect() }
}

#[test]
fn a_tiny_grid_has_one_exactly_if_some_grid_steps_to_it() {
    let mut without = 0;
    for rule in all_rules() {
        for (width, height) in [(1, 1), (2, 1), (1, 2), (1, 3), (2, 2), (3, 2), (2, 3), (3, 3)] {
            let grids = all_grids(width, height, rule);
            let reached: HashSet<_> = grids.iter().map(|grid| grid.tick().reset()).collect();
            for grid in &grids {
                let again = grid.predecessor().map(|before| before.tick().reset());
                assert_eq!(again.as_ref(), reached.get(grid), "{grid:?}");
            }
            without += grids.len() - reached.len();
        }
    }
    assert!(without > 100_000, "{without}");
}

#[test]
fn a_grid_that_was_stepped_to_has_one() {
    for (seed, rule) in (0..).zip(all_rules()) {
        let mut steps =
            Generator::new(13, 9, seed).unwrap().with_rule(rule).unwrap().grid(0).steps();
        for _ in 0..20 {
            steps.next();
            let grid = steps.grid();
            assert_eq!(grid.predecessor().map(|before| before.tick().reset()), Some(grid));
        }
    }
}
