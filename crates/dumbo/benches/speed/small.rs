//! Grids of 10x10, and censuses.

use std::hint::black_box;

use dumbo::{Generator, Grid, Part2, Rule};

use crate::baseline::Baseline;
use crate::table::{compared, duration, head};
use crate::timing::race;

pub fn puzzle() {
    head(&["10x10", "Time", "Times as fast"]);
    both_parts();
    wrap();
}

/// Parsing and both parts. One grid over and over would be learned by the branch predictor.
fn both_parts() {
    const GRIDS: usize = 200;
    let grids = (0..).map(|index| Generator::puzzle(1, index));
    let grids = grids.filter(|grid| matches!(grid.solve().part2, Part2::Step(..=500)));
    let texts: Vec<String> = grids.take(GRIDS).map(|grid| format!("{grid}\n")).collect();
    let all = |solve: fn(&str) -> (u64, u64)| {
        texts.iter().map(|text| solve(black_box(text))).collect::<Vec<_>>()
    };
    let solve = |text: &str| {
        let answers = text.parse::<Grid>().unwrap().solve();
        let Part2::Step(step) = answers.part2 else { panic!("{answers:?}") };
        (answers.part1 as u64, step)
    };
    let times = race(40, [&|| all(|text| Baseline::new(text).solve()), &|| all(solve)]);
    compared("Parsing and both parts, against the baseline", times.map(|time| time / GRIDS as u32));
}

/// The same grids with walls and wrapped, over 100 steps: most have not synchronized by then.
fn wrap() {
    const GRIDS: u32 = 1000;
    let [walled, wrapped] = [false, true].map(|wrap| {
        let generator =
            Generator::new(10, 10, 1).unwrap().with_rule(Rule::CLASSIC.with_wrap(wrap)).unwrap();
        (0..GRIDS).map(|index| generator.grid(index.into())).collect::<Vec<_>>()
    });
    let all =
        |grids: &[Grid]| grids.iter().for_each(|grid| _ = black_box(grid.search().flashes(100)));
    let times = race(40, [&|| all(&walled), &|| all(&wrapped)]);
    compared(
        "100 steps with `--wrap`, against the same with walls",
        times.map(|time| time / GRIDS),
    );
}

/// Censuses of about as many cells at each size.
pub fn census_sizes() {
    const CELLS: usize = 1_500_000;
    head(&["Census of", "Time for a grid"]);
    for side in [11, 12, 16, 20, 30, 40] {
        let generator = Generator::new(side, side, 1).unwrap();
        let count = CELLS / (side * side);
        let classify = || {
            let grids = (0..count as u64).map(|index| generator.grid(index));
            dumbo::Classifier::new().classify(grids, |_, part2| _ = black_box(part2));
        };
        let [time] = race(3, [&classify]);
        println!("| {side}x{side} | {} |", duration(time / count as u32));
    }
}

/// Generating and classifying random grids.
pub fn census() {
    const GRIDS: u64 = 50_000;
    let generator = Generator::new(10, 10, 1).unwrap();
    let grids = || (0..GRIDS).map(|index| generator.grid(index));
    let fate = |part2| match part2 {
        Part2::Step(step) => Ok(step),
        Part2::Never(period) => Err(period.to_u128().unwrap() as u64),
        other => panic!("{other:?}"),
    };
    let batch = || {
        let mut answers = vec![Ok(0); GRIDS as usize];
        dumbo::Classifier::new()
            .classify(grids(), |position, part2| answers[position] = fate(part2));
        answers
    };
    let single = || grids().map(|grid| fate(grid.search().part2())).collect();
    let times = race(3, [&|| grids().map(plain_fate).collect(), &single, &batch]);
    let [baseline, single, batch] = times.map(|time| time / GRIDS as u32);
    head(&["Census of 10x10", "Time for a grid", "Times as fast as the baseline"]);
    compared("The batch engine, as `census` uses it", [baseline, batch]);
    compared("A loop over the solver for one grid", [baseline, single]);
}

/// The baseline with Brent's repeat check: the step that synchronizes, or else the period.
fn plain_fate(grid: Grid) -> Result<u64, u64> {
    let mut baseline = Baseline::new(&grid.to_string());
    let mut mark = baseline.levels().to_vec();
    let mut marked = 0;
    let mut step = 0u64;
    loop {
        step += 1;
        if baseline.step() == 100 {
            return Ok(step);
        } else if baseline.levels() == mark {
            return Err(step - marked);
        } else if step.is_power_of_two() {
            mark = baseline.levels().to_vec();
            marked = step;
        }
    }
}
