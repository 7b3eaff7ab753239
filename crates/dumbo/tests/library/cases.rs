//! Figures that other programs computed.

use std::ops::ControlFlow;

use dumbo::{Grid, Neighbors, Part2, Rule};
use serde_json::Value;

use crate::drand48;

const FAR: u64 = 10u64.pow(18);

fn check_case(line: &str) {
    let case: Value = serde_json::from_str(line).unwrap();
    let number = |key: &str| case[key].as_u64();
    let rule = Rule::CLASSIC
        .with_wrap(case["wrap"] == true)
        .with_neighbors(if case["neighbors"] == 4 { Neighbors::Four } else { Neighbors::Eight })
        .with_threshold(number("threshold").unwrap_or(9) as u8);
    let read =
        |key: &str| case[key].as_str().unwrap().parse::<Grid>().unwrap().with_rule(rule).unwrap();
    let grid = read("grid");

    let mut steps = grid.steps();
    assert_eq!(Some(steps.by_ref().take(100).sum()), number("part1"), "{line}");
    assert_eq!(steps.grid(), read("after100"), "{line}");

    let cycle = grid.cycle().unwrap();
    assert_eq!(Some(cycle.transient()), number("transient"), "{line}");
    assert_eq!(cycle.period().to_string(), case["period"].to_string(), "{line}");
    assert_eq!(
        cycle.flashes_per_cycle().to_string(),
        case["flashes_per_cycle"].to_string(),
        "{line}"
    );
    assert_eq!(cycle.synchronizes_at(), number("part2"), "{line}");

    let answers = grid.solve();
    assert_eq!(Some(answers.part1), number("part1").map(u128::from), "{line}");
    assert_eq!(
        answers.part2,
        number("part2").map_or(Part2::Never(cycle.period().clone()), Part2::Step)
    );

    // This figure may be too large for a `Value`.
    let far = format!("\"flashes_1e18\": {}}}", grid.search().flashes(FAR).unwrap());
    assert!(line.ends_with(&far), "{far} in {line}");
}

#[test]
fn the_classic_cases() {
    include_str!("../data/classic.jsonl").lines().for_each(check_case);
}

#[test]
fn the_cases_under_other_rules() {
    include_str!("../data/rules.jsonl").lines().for_each(check_case);
}

fn check_large(wanted: impl Fn(usize) -> bool) {
    for line in include_str!("../data/large.tsv").lines().skip(1) {
        let fields: Vec<&str> = line.split('\t').collect();
        let [seed, width, height] = [0, 1, 2].map(|at| fields[at].parse::<usize>().unwrap());
        let rule = match fields[3] {
            _ if !wanted(width) => continue,
            "classic" => Rule::CLASSIC,
            "--wrap" => Rule::CLASSIC.with_wrap(true),
            "--neighbors 4" => Rule::CLASSIC.with_neighbors(Neighbors::Four),
            other => panic!("unknown rule {other}"),
        };
        let grid = drand48::grid(seed as u64, width, height).with_rule(rule).unwrap();
        let mut search = grid.search();
        let part1 = search.flashes(100).unwrap();
        let cycle = search.cycle().unwrap();
        let figures = [
            part1.to_string(),
            cycle.transient().to_string(),
            cycle.period().to_string(),
            cycle.flashes_per_cycle().to_string(),
            search.flashes(FAR).unwrap().to_string(),
        ];
        assert_eq!(figures, fields[4..], "{line}");
    }
}

#[test]
fn large_grids_have_their_known_cycles() {
    check_large(|width| width <= 1000);
}

#[test]
#[ignore = "takes about a minute"]
fn the_largest_grid_has_its_known_cycle() {
    check_large(|width| width > 1000);
}

fn check_slow(wanted: impl Fn(u64) -> bool) {
    for line in include_str!("../data/slow.tsv").lines().skip(1) {
        let fields: Vec<&str> = line.split('\t').collect();
        let pattern = |level: fn(usize, usize) -> usize| {
            let levels = (0..200 * 200).map(|cell| level(cell / 200, cell % 200) as u8);
            let grid = Grid::from_levels(200, 200, Vec::from_iter(levels)).unwrap();
            grid.with_rule(Rule::CLASSIC.with_neighbors(Neighbors::Four)).unwrap()
        };
        let grid = match fields[0] {
            _ if !wanted(fields[2].parse().unwrap()) => continue,
            "200x200, 5 * (column mod 2)" => pattern(|_, column| 5 * (column % 2)),
            "200x200, 5 * ((row + column) mod 2)" => {
                pattern(|row, column| 5 * ((row + column) % 2))
            }
            command => {
                let seed = command.strip_prefix("generate 500x500 --levels 1-8 --seed ").unwrap();
                let generator = dumbo::Generator::new(500, 500, seed.parse().unwrap()).unwrap();
                generator.with_levels(1..=8).unwrap().grid(0)
            }
        };
        // The proof must come well before a whole repeat, or a second doubling, could.
        let cycle =
            grid.search().with_max_steps(2 * fields[2].parse::<u64>().unwrap()).cycle().unwrap();
        assert_eq!(
            [cycle.transient().to_string(), cycle.period().to_string()],
            fields[2..4],
            "{line}"
        );
        assert_eq!(cycle.synchronizes_at(), None);
    }
}

#[test]
fn grids_that_settle_late_have_their_known_cycles() {
    check_slow(|transient| transient < 10_000);
}

#[test]
#[ignore = "takes about a minute"]
fn the_grids_that_settle_latest_have_their_known_cycles() {
    check_slow(|transient| transient >= 10_000);
}

#[test]
fn a_period_of_a_million_is_proved_in_a_few_thousand_steps() {
    let rows = "3865681882/3098911130/4854571130/1854458122/1164447111/\
                1174446111/1185445811/1237544711/2400755811/7000055111";
    let grid: Grid = rows.parse().unwrap();
    let cycle = grid.search().with_max_steps(10_000).cycle().unwrap();
    assert_eq!((cycle.transient(), cycle.period().to_u128()), (0, Some(1_096_200)));
    let mut steps = grid.steps();
    assert_eq!(
        Some(steps.by_ref().take(1_096_200).sum::<u64>().into()),
        cycle.flashes_per_cycle().to_u128()
    );
    assert_eq!(steps.grid(), grid);
}

#[test]
fn classify_gives_the_answers_of_single_searches_under_any_limit() {
    let square = dumbo::Generator::new(10, 10, 3).unwrap();
    let other = dumbo::Generator::new(7, 3, 3).unwrap();
    let grids: Vec<Grid> =
        (0..2000).map(|index| if index % 50 == 9 { &other } else { &square }.grid(index)).collect();
    for max_steps in [0, 100, 300, 700, 1500, 1 << 20] {
        let mut answers = vec![None; grids.len()];
        dumbo::Classifier::new()
            .with_max_steps(max_steps)
            .classify(grids.clone(), |position, part2| answers[position] = Some(part2));
        for (grid, answer) in grids.iter().zip(answers) {
            assert_eq!(answer, Some(grid.search().with_max_steps(max_steps).part2()), "{grid}");
        }
    }
}

#[test]
fn classify_can_be_cancelled_within_one_grid() {
    let grid = dumbo::Generator::new(300, 300, 1).unwrap().grid(0);
    let mut calls = 0;
    let watcher = |_| {
        calls += 1;
        if calls < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let found = |_, part2| panic!("a cancelled grid got the answer {part2:?}");
    assert!(dumbo::Classifier::new().classify_with_progress([grid], found, watcher).is_break());
    assert_eq!(calls, 3);
}
