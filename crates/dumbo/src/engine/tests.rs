//! One suite that holds the engines, at every vector level, to the reference.

use std::ops::ControlFlow::Continue;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::batch::{self, Verdict};
use super::{Run, members};
use crate::grid::Shape;
use crate::testing::{flashes, generators, levels, remember_every_state, seeded};
use crate::{Generator, Grid, Rule};

fn agrees_with_the_reference(grid: &Grid, steps: usize) {
    agrees_when_changing_engines(grid, steps, 0);
}

/// Besides its own changes, each run makes one before the steps that have a bit in `changes`. Each
/// level reads those bits from another place, so that runs meet on different engines.
fn agrees_when_changing_engines(grid: &Grid, steps: usize, changes: u64) {
    agrees_at_one_width(grid, steps, changes, false);
    if grid.levels().len() >= super::lanes::MIN_CELLS {
        agrees_at_one_width(grid, steps, changes, true);
    }
}

fn agrees_at_one_width(grid: &Grid, steps: usize, changes: u64, is_wide: bool) {
    let run_at = |level| Run::at_level(grid, level, is_wide);
    let mut runs = Vec::from_iter(levels().into_iter().map(run_at));
    let start = runs[0].clone();
    let mut expected = grid.clone();
    for step in 1..=steps {
        expected = expected.tick().reset();
        for (number, run) in runs.iter_mut().enumerate() {
            if changes.rotate_right((step + 16 * number) as u32) & 1 == 1 {
                run.change_engines();
            }
            assert_eq!(run.step_once(), flashes(&expected), "step {step}");
            assert!(run.grid() == expected, "step {step}");
        }
        assert!(runs.iter().all(|run| run.same_levels(&runs[0])), "step {step}");
    }
    let before = grid.levels();
    let after = expected.levels();
    let mut changed = runs[0].clone();
    changed.change_engines();
    for run in runs.iter().chain([&changed]) {
        let mut flashed = Vec::new();
        let mut differing = Vec::new();
        run.flashed(&mut flashed);
        run.differing(&start, &mut differing);
        // Another run reads the sets, since all must share one order.
        let selected = |set: Vec<u64>| {
            let mut cells: Vec<usize> = members(set).map(|bit| start.cell(bit)).collect();
            cells.sort_unstable();
            cells.into_iter()
        };
        assert!(run.grid() == expected);
        assert!(selected(flashed).eq((0..after.len()).filter(|&cell| after[cell] == 0)));
        assert!(
            selected(differing).eq((0..after.len()).filter(|&cell| after[cell] != before[cell]))
        );
        assert_eq!(run.same_levels(&start), *grid == expected);
    }
}

fn on_threads(threads: usize, test: impl FnOnce() + Send) {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(test);
}

/// No forced change of engines, or one in every few steps.
fn changes() -> impl Strategy<Value = u64> {
    prop_oneof![Just(0), any::<[u64; 2]>().prop_map(|[a, b]| a & b)]
}

/// Sizes on both sides of each word, vector and tile boundary.
fn edges() -> impl Strategy<Value = usize> {
    select(
        &[
            1, 2, 3, 12, 13, 16, 17, 33, 61, 62, 63, 64, 65, 124, 125, 128, 129, 192, 193, 255,
            256, 257, 512, 513,
        ][..],
    )
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn small_grids_agree_with_the_reference(generator in generators(1..=18usize, 1..=18usize)) {
        agrees_with_the_reference(&generator.grid(0), 60);
    }

    #[test]
    fn many_steps_at_once_equal_single_steps(generator in generators(1..=18usize, 1..=18usize)) {
        let grid = generator.grid(0);
        let mut single = Run::new(&grid);
        (0..300).for_each(|_| _ = single.step_once());
        for level in levels() {
            let mut run = Run::at_level(&grid, level, false);
            while run.step < 300 {
                run.advance(300, None);
            }
            prop_assert_eq!(run.grid(), single.grid());
            prop_assert_eq!((run.flashes, run.synchronized), (single.flashes, single.synchronized));
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn large_grids_agree_on_any_number_of_threads(
        generator in generators(edges(), edges()),
        threads in 1..=4usize,
        changes in changes(),
    ) {
        on_threads(threads, || agrees_when_changing_engines(&generator.grid(0), 12, changes));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn pieces_overlap_at_any_size(
        generator in generators(40..=400usize, 40..=400usize),
        threads in 1..=3usize,
        changes in changes(),
    ) {
        on_threads(threads, || agrees_when_changing_engines(&generator.grid(0), 16, changes));
    }

    /// Pieces of every shape up to 5x5, full or padded, and grids that are too thin to fold.
    #[test]
    fn folded_grids_agree_with_the_reference(
        generator in prop_oneof![
            generators(13..=70usize, 13..=70usize).boxed(),
            generators(1..=260usize, 1..=19usize).boxed(),
            generators(1..=19usize, 1..=260usize).boxed(),
        ],
    ) {
        agrees_with_the_reference(&generator.grid(0), 30);
    }

    /// Upright lines of cells that need one flash cross several tiles, and set fire to what is
    /// beside them here and there.
    #[test]
    fn fuses_light_what_lies_beside_them(
        generator in generators(257..=300usize, 70..=200usize),
        threads in 1..=3usize,
    ) {
        let noise = generator.grid(0);
        let Shape { width, rule, .. } = noise.shape();
        let level = |(cell, &noise): (usize, &u8)| match (cell % width % 5, cell % 997) {
            (0, 0) => rule.threshold,
            (0, _) => rule.threshold - 1,
            _ => noise.min(rule.threshold.saturating_sub(2)),
        };
        let grid = Grid::new(noise.shape(), noise.levels().iter().enumerate().map(level).collect());
        on_threads(threads, || agrees_when_changing_engines(&grid, 3, 0x0002_0002_0002_0002));
    }

    /// Up to all pieces side by side, and beyond, where there are only tiles.
    #[test]
    fn thin_grids_agree_with_the_reference(
        generator in prop_oneof![
            generators(1000..=34_000usize, 1..=9usize).boxed(),
            generators(1..=9usize, 1000..=34_000usize).boxed(),
        ],
        changes in changes(),
    ) {
        agrees_when_changing_engines(&generator.grid(0), 8, changes);
    }

    #[test]
    fn one_cell_tells_runs_apart_on_any_engines(
        generator in generators(65..=200usize, 65..=200usize),
        cell in any::<Index>(),
        changes in any::<[bool; 2]>(),
    ) {
        let grid = generator.grid(0);
        let mut other = generator.grid(0);
        let cell = cell.index(grid.levels().len());
        other.set(grid.shape().place(cell), u8::from(grid.levels()[cell] == 0)).unwrap();
        let mut runs = [&grid, &other].map(Run::new);
        runs.iter_mut().zip(changes).filter(|(_, change)| *change).for_each(|(run, _)| run.change_engines());
        let mut set = Vec::new();
        runs[0].differing(&runs[1], &mut set);
        prop_assert!(members(set).map(|bit| runs[1].cell(bit)).eq([cell]));
        prop_assert!(!runs[0].same_levels(&runs[1]));
    }
}

/// Long fronts make the lanes give up in the middle of a step, and try again after the tiles' term.
#[test]
fn a_run_changes_engines_by_itself() {
    for (wrap, threads) in [(false, 1), (true, 2)] {
        let rule = Rule::CLASSIC.with_threshold(7).with_wrap(wrap);
        let grid = Generator::new(350, 330, 1).unwrap().with_rule(rule).unwrap().grid(0);
        on_threads(threads, || agrees_with_the_reference(&grid, 100));
    }
}

#[test]
fn a_grid_too_wide_for_the_lanes_is_turned() {
    agrees_with_the_reference(&Generator::new(16_385, 256, 1).unwrap().grid(0), 1);
}

#[test]
fn many_bands_and_tiles_trade_borders_in_parallel() {
    for wrap in [false, true] {
        let generator = Generator::new(1300, 500, 3).unwrap();
        let grid = generator.with_rule(Rule::CLASSIC.with_wrap(wrap)).unwrap().grid(0);
        on_threads(3, || agrees_when_changing_engines(&grid, 12, 0x0ff0_0000_0040));
    }
}

#[test]
fn a_snake_burns_in_one_step() {
    // The smaller one is folded, and too long for that.
    for (side, transposed) in [(61, false), (61, true), (601, false), (601, true)] {
        let level = |along: usize, across: usize| match (along, across % 4) {
            _ if (along, across) == (0, 0) => 9,
            (_, 0 | 2) | (0, 3) => 8,
            (_, 1) if along == side - 1 => 8,
            _ => 0,
        };
        let cell = |row, column| if transposed { level(row, column) } else { level(column, row) };
        let rows =
            (0..side).map(|row| (0..side).map(|column| cell(row, column)).collect::<Vec<_>>());
        let grid = Grid::from_rows(rows).unwrap();
        assert_eq!(grid.steps().next(), Some((side.div_ceil(2) * side + side / 2) as u64));
        for threads in [1, 2] {
            on_threads(threads, || agrees_with_the_reference(&grid, 2));
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_batch_agrees_with_remembering_every_state(generator in generators(1..=6usize, 1..=6usize)) {
        let grids: Vec<Grid> = (0..700).map(|index| generator.grid(index)).collect();
        let cells = grids[0].levels().len() as u64;
        let fate = |grid: &Grid| {
            let (states, transient) = remember_every_state(grid, 5000)?;
            let mut stepped = states[1..].iter().chain([&states[transient]]);
            let step = stepped.position(|grid| flashes(grid) == cells).map(|at| at as u64 + 1);
            Some(step.ok_or((states.len() - transient) as u64))
        };
        let expected: Vec<_> = grids.iter().map(fate).collect();
        for level in levels() {
            let mut reports = vec![0; grids.len()];
            let mut decided = 0;
            let _ = batch::run_at_level(level, &mut grids.iter().cloned(), u64::MAX, &mut |report| {
                let Some((position, fate)) = report else { return Continue(()) };
                reports[position] += 1;
                match fate {
                    Verdict::Synchronizes(step) => assert_eq!(expected[position], Some(Ok(step))),
                    Verdict::Repeats(period) => assert_eq!(expected[position], Some(Err(period))),
                    Verdict::Open(ref grid) => assert_eq!(*grid, grids[position]),
                }
                decided += usize::from(!matches!(fate, Verdict::Open(_)));
                Continue(())
            });
            prop_assert!(reports.iter().all(|&reports| reports == 1));
            prop_assert!(decided > 350);
        }
    }
}
