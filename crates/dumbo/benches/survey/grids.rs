//! The grids of the survey: each kind under many rules, in many sizes.

use dumbo::{Generator, Grid, Neighbors, Rule};

/// Smaller sides come more often, so that the survey takes minutes.
const SIDES: [usize; 11] = [50, 200, 100, 500, 64, 300, 150, 1000, 81, 250, 125];

/// Grids up to this side are four in five, and take a small part of the time.
const SMALL: usize = 300;

/// The level at a row and a column of a square of some side, where `top` is the threshold.
type Pattern = fn(row: usize, column: usize, side: usize, top: usize) -> usize;

const PATTERNS: [(&str, Pattern); 9] = [
    ("stripes", |_, column, _, top| top.div_ceil(2) * (column % 2)),
    ("checkerboard", |row, column, _, top| top.div_ceil(2) * ((row + column) % 2)),
    ("diagonal-ramp", |row, column, _, top| (row + column) % (top + 1)),
    ("ramp", |_, column, _, top| column % (top + 1)),
    ("rings", |row, column, side, top| {
        (row.abs_diff(side / 2).pow(2) + column.abs_diff(side / 3).pow(2)).isqrt() % (top + 1)
    }),
    ("xor", |row, column, _, top| (row ^ column) % (top + 1)),
    ("blocks", |row, column, _, top| {
        (row / 7 * 5 + (column / 7).pow(2) + row / 7 * (column / 7)) % (top + 1)
    }),
    (
        "halves",
        |row, column, side, top| {
            if 2 * row < side { top } else { top / 3 * usize::from(2 * column < side) }
        },
    ),
    ("snake", |row, column, side, top| match row % 4 {
        _ if row + column == 0 => top,
        0 | 2 => top - 1,
        turn => (top - 1) * usize::from(column == if turn == 1 { side - 1 } else { 0 }),
    }),
];

fn random(side: usize, rule: Rule, (low, high): (u8, u8), seed: u64) -> (String, Grid) {
    let generator = Generator::new(side, side, seed)
        .and_then(|all| all.with_rule(rule)?.with_levels(low..=high));
    named(&format!("levels-{low}-{high} seed-{seed}"), generator.unwrap().grid(0))
}

fn drawn(side: usize, rule: Rule, (name, pattern): (&str, Pattern)) -> (String, Grid) {
    let level = |cell| pattern(cell / side, cell % side, side, rule.threshold.into()) as u8;
    let grid = Grid::from_levels(side, side, Vec::from_iter((0..side * side).map(level)));
    named(name, grid.unwrap().with_rule(rule).unwrap())
}

fn named(kind: &str, grid: Grid) -> (String, Grid) {
    let side = grid.width();
    let rule = grid.rule();
    let size = if side <= SMALL { "small" } else { "large" };
    let neighbors = if rule.neighbors == Neighbors::Four { 4 } else { 8 };
    let edges = if rule.wrap { "wrap" } else { "walls" };
    (
        format!(
            "{size} {side}x{side} threshold-{} neighbors-{neighbors} {edges} {kind}",
            rule.threshold
        ),
        grid,
    )
}

/// Every grid, with a name whose words say how it is made.
pub fn all() -> Vec<(String, Grid)> {
    let mut grids = Vec::new();
    let mut sides = SIDES.into_iter().cycle();
    let mut side = || sides.next().unwrap();
    // The puzzle's own levels and rule, and patterns that settle late.
    grids.extend((1..=6).map(|seed| random(500, Rule::CLASSIC, (1, 8), seed)));
    grids.push(random(1000, Rule::CLASSIC, (1, 8), 1));
    for rule in [Rule::CLASSIC, Rule::CLASSIC.with_neighbors(Neighbors::Four)] {
        grids.extend(PATTERNS.map(|pattern| drawn(500, rule, pattern)));
    }
    grids.push(drawn(500, Rule::CLASSIC.with_threshold(8).with_wrap(true), PATTERNS[2]));
    for top in (1..=9u8).rev() {
        for (neighbors, wrap) in
            [Neighbors::Eight, Neighbors::Four].into_iter().flat_map(|n| [(n, false), (n, true)])
        {
            let rule = Rule::CLASSIC.with_threshold(top).with_neighbors(neighbors).with_wrap(wrap);
            let mut ranges = vec![
                (0, top),
                (1, top),
                (1, top - 1),
                (2, top - 1),
                (0, top - 2.min(top)),
                (0, top / 2),
                (top / 3, top - top / 3),
            ];
            ranges.retain(|(low, high)| low < high);
            ranges.sort_unstable();
            ranges.dedup();
            // Where the neighbors alone can nearly fill a cell, every grid settles at once.
            let rounds =
                if top + 1 >= if neighbors == Neighbors::Four { 6 } else { 8 } { 3 } else { 1 };
            for _ in 0..rounds {
                for &range in &ranges {
                    grids.push(random(side(), rule, range, grids.len() as u64));
                }
                grids.extend(PATTERNS.map(|pattern| drawn(side(), rule, pattern)));
            }
        }
    }
    grids
}
