//! Grids of 10x10.

use std::hint::black_box;

use dumbo::{Generator, Grid, Part2};

use crate::baseline::Baseline;
use crate::timing::{race, report};

/// Parsing and both parts. One grid over and over would be learned by the branch predictor.
pub fn puzzle() {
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
    report("parse and both parts", times.map(|time| time / GRIDS as u32));
}

/// Generating and classifying random grids.
pub fn census() {
    const GRIDS: u64 = 100_000;
    let generator = Generator::new(10, 10, 1).unwrap();
    let grids = || (0..GRIDS).map(|index| generator.grid(index));
    let number = |part2| match part2 {
        Part2::Step(step) => Ok(step),
        Part2::Never(period) => Err(period.to_u128().unwrap() as u64),
        other => panic!("{other:?}"),
    };
    let batch = || {
        let mut answers = vec![Ok(0); GRIDS as usize];
        dumbo::Classifier::new()
            .classify(grids(), |position, part2| answers[position] = number(part2));
        answers
    };
    let single = || grids().map(|grid| number(grid.search().part2())).collect();
    let [baseline, single, batch] =
        race(2, [&|| grids().map(plain_fate).collect(), &single, &batch]);
    report("a loop over single grids", [baseline, single].map(|time| time / GRIDS as u32));
    report("classify", [baseline, batch].map(|time| time / GRIDS as u32));
    let (rate, ratio) = (GRIDS as f64 / batch.as_secs_f64(), single.div_duration_f64(batch));
    println!("  classify does {rate:.0} grids a second, {ratio:.1} times the loop");
}

/// The baseline with Brent's repeat check: the step that synchronizes, or else the period.
fn plain_fate(grid: Grid) -> Result<u64, u64> {
    let mut baseline = Baseline::new(&grid.to_string());
    let (mut mark, mut marked, mut step) = (baseline.levels().to_vec(), 0, 0u64);
    loop {
        step += 1;
        if baseline.step() == 100 {
            return Ok(step);
        } else if baseline.levels() == mark {
            return Err(step - marked);
        } else if step.is_power_of_two() {
            (mark, marked) = (baseline.levels().to_vec(), step);
        }
    }
}
