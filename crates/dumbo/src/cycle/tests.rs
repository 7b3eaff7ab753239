//! The search against remembering every state, and the prover against false guesses.

use std::ops::ControlFlow::{Break, Continue};

use proptest::prelude::*;

use super::budget::{Budget, Failure};
use super::guess::Guess;
use super::meter::Meter;
use super::proof::{balance, ground, sure_cells};
use super::recording::{CHUNK, Recording};
use super::times::Times;
use crate::engine::Run;
use crate::testing::{flashes, generators, remember_every_state, seeded};
use crate::{Generator, Grid, Part2};

fn unlimited<T>(
    work: impl FnOnce(&mut Budget<'_, '_>) -> Result<T, Failure>,
) -> Result<T, Failure> {
    work(&mut Budget { meter: &mut Meter::default(), work: u64::MAX, bytes: usize::MAX })
}

/// Records `chunks` after `start` steps. Returns the grid at the end, and the guess from there.
fn guess(grid: &Grid, start: u64, chunks: u64) -> Option<(Grid, Guess)> {
    let mut run = Run::new(grid);
    let mut recording = Recording::new();
    (0..start).for_each(|_| _ = run.step_once());
    let guess = unlimited(|budget| {
        for _ in 0..chunks * CHUNK {
            run.step_once();
            recording.record(&run, budget)?;
        }
        Guess::new(&mut recording, &run, 12, budget)
    });
    Some((run.grid(), guess.unwrap()?))
}

fn beat(flashes: &[bool]) -> Times {
    let word = |bits: &[bool]| bits.iter().rev().fold(0, |word, &bit| word << 1 | u64::from(bit));
    Times::repeating(&Vec::from_iter(flashes.chunks(64).map(word)), flashes.len())
}

/// The guess that the first grid of `cycle` goes through them all, over and over.
fn guess_of(cycle: &[Grid]) -> Guess {
    let next = || cycle.iter().cycle().skip(1).take(cycle.len());
    let of = |cell: usize| beat(&Vec::from_iter(next().map(|grid| grid.levels()[cell] == 0)));
    let mut beats = indexmap::IndexSet::<_>::from([Times::never()]);
    let ids =
        (0..cycle[0].levels().len()).map(|cell| beats.insert_full(of(cell)).0 as u32).collect();
    Guess { beats: beats.into_iter().collect(), ids, held: 0 }
}

fn foretells(guess: &Guess, time: usize, next: &Grid) -> bool {
    let guessed = guess.ids.iter().map(|&id| guess.beats[id as usize].from(time) & 1 == 1);
    guessed.eq(next.levels().iter().map(|&level| level == 0))
}

fn balances(grid: &Grid, guess: &Guess) -> bool {
    unlimited(|budget| balance(grid, guess.clone(), budget)).is_ok()
}

fn proves(grid: &Grid, guess: &Guess) -> bool {
    unlimited(|budget| ground(balance(grid, guess.clone(), budget)?, budget)).is_ok()
}

/// A false step, in which all cells flash that would if they could count on one another.
fn credulous_step(grid: &Grid) -> Grid {
    let shape = grid.shape();
    let mut lit = vec![true; grid.levels().len()];
    loop {
        let gain = |cell: usize| 1 + shape.neighbors(cell).filter(|&near| lit[near]).count() as u8;
        let energy = Vec::from_iter((0..lit.len()).map(|cell| grid.levels()[cell] + gain(cell)));
        let still = Vec::from_iter(energy.iter().map(|&energy| energy > shape.rule.threshold));
        if still == lit {
            let levels = energy.iter().zip(lit).map(|(&energy, lit)| if lit { 0 } else { energy });
            return Grid::new(shape, levels.collect());
        }
        lit = still;
    }
}

fn shortest_period(cycle: &[Grid], cell: usize) -> u64 {
    let level = |time: usize| cycle[time % cycle.len()].levels()[cell];
    (1..).find(|lag| (0..cycle.len()).all(|time| level(time) == level(time + lag))).unwrap() as u64
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_figure_agrees_with_remembering_every_state(
        generator in generators(1..=16usize, 1..=16usize),
        far in 0..u64::MAX,
        // A low limit makes the last window guess loops, before a whole repeat has time to show.
        max_steps in prop_oneof![Just(1 << 20), 60..1000u64],
    ) {
        let grid = generator.grid(0);
        let Some((states, transient)) = remember_every_state(&grid, 6000) else { return Ok(()) };
        let mut search = grid.search().with_max_steps(max_steps);
        let Ok(cycle) = search.cycle() else {
            prop_assert!(max_steps < 4 * states.len() as u64);
            return Ok(());
        };
        let cells = grid.levels().len();
        let repeating = &states[transient..];
        let period = repeating.len() as u64;
        let index = |step: u64| match step.checked_sub(transient as u64) {
            Some(time) => transient + (time % period) as usize,
            None => step as usize,
        };
        let total = |steps: u64| (1..=steps).map(|step| u128::from(flashes(&states[index(step)]))).sum::<u128>();
        let per_cycle = repeating.iter().map(|grid| u128::from(flashes(grid))).sum::<u128>();
        let synchronized = (1..=states.len() as u64).find(|&step| flashes(&states[index(step)]) == cells as u64);

        prop_assert_eq!(cycle.transient(), transient as u64);
        prop_assert_eq!(cycle.period().to_u128(), Some(period.into()));
        prop_assert_eq!(cycle.flashes_per_cycle().to_u128(), Some(per_cycle));
        prop_assert_eq!(cycle.synchronizes_at(), synchronized);
        prop_assert!(cycle.cell_periods().eq((0..cells).map(|cell| shortest_period(repeating, cell))));
        prop_assert_eq!(search.part2(), synchronized.map_or(Part2::Never(cycle.period().clone()), Part2::Step));
        for step in [far, 0, far % 3000, u64::MAX, 7] {
            let turns = (step - index(step) as u64) / period;
            prop_assert_eq!(search.flashes(step), Ok(total(index(step) as u64) + u128::from(turns) * per_cycle));
            prop_assert_eq!(&search.grid_after(step).unwrap(), &states[index(step)]);
        }
    }

    #[test]
    fn a_guess_is_proved_exactly_when_it_is_true(
        generator in generators(1..=14usize, 1..=14usize),
        start in 0..250u64,
        chunks in 1..5u64,
    ) {
        let Some((base, guess)) = guess(&generator.grid(0), start, chunks) else { return Ok(()) };
        let Some((states, transient)) = remember_every_state(&base, 6000) else { return Ok(()) };
        let is_true = transient == 0
            && guess.beats.iter().all(|beat| states.len() % beat.period() == 0)
            && (0..states.len()).all(|time| foretells(&guess, time, &states[(time + 1) % states.len()]));
        prop_assert_eq!(proves(&base, &guess), is_true);
    }

    /// Such a cycle always balances, so only the ground can tell. Where just some of its steps are
    /// false, cells are left with partial sets.
    #[test]
    fn a_cycle_with_flashes_that_support_themselves_is_rejected(
        generator in generators(1..=9usize, 1..=9usize),
        every in 1..80usize,
    ) {
        let mut states = vec![generator.grid(0)];
        let mut seen = std::collections::HashMap::new();
        let start = loop {
            let time = states.len() - 1;
            let grid = states.last().unwrap();
            if let Some(start) = seen.insert((grid.clone(), time % every), time) {
                break start;
            } else if time > 5000 {
                return Ok(());
            }
            states.push(if time % every == 0 { credulous_step(grid) } else { grid.tick().reset() });
        };
        let is_true = states[start..].windows(2).all(|pair| pair[0].tick().reset() == pair[1]);
        let guess = guess_of(&states[start..states.len() - 1]);
        prop_assert!(balances(&states[start], &guess));
        prop_assert_eq!(proves(&states[start], &guess), is_true);

        let sure = unlimited(|budget| sure_cells(&balance(&states[start], guess, budget)?, budget)).unwrap();
        for pair in states[start..].windows(2) {
            let real = pair[0].tick().reset();
            let is_invented = |cell: usize| pair[1].levels()[cell] == 0 && real.levels()[cell] != 0;
            prop_assert!(!(0..sure.len()).any(|cell| sure[cell] && is_invented(cell)));
        }
    }

    #[test]
    fn a_recording_holds_the_flashes_of_each_cell(generator in generators(1..=90usize, 1..=20usize)) {
        let grid = generator.grid(0);
        let mut run = Run::new(&grid);
        let mut recording = Recording::new();
        let mut grids = Vec::new();
        for _ in 0..3 * CHUNK {
            run.step_once();
            grids.push(run.grid());
            unlimited(|budget| recording.record(&run, budget)).unwrap();
        }
        let mut history = Vec::new();
        let mut cells = 0;
        for (bit, &class) in recording.members.iter().enumerate() {
            recording.backward(class as usize, &mut history);
            if history != [0, 0] {
                let ages = (0..).zip(grids.iter().rev()).filter(|(_, grid)| grid.levels()[run.cell(bit)] == 0);
                prop_assert!(crate::engine::members(history.clone()).eq(ages.map(|(age, _)| age)));
                cells += 1;
            }
        }
        prop_assert_eq!(cells, grid.levels().len());
    }
}

#[test]
fn floors_ground_most_of_a_random_grid() {
    let (base, guess) = guess(&Generator::new(40, 40, 5).unwrap().grid(0), 1000, 16).unwrap();
    let sure = unlimited(|budget| sure_cells(&balance(&base, guess, budget)?, budget)).unwrap();
    assert!(sure.iter().filter(|&&sure| sure).count() > sure.len() * 3 / 4);
}

#[test]
fn a_transient_is_exact_before_within_and_at_the_start_of_a_recording() {
    let generator = Generator::new(24, 24, 1).unwrap();
    let mut compared = 0;
    for grid in (0..40).map(|index| generator.grid(index)) {
        let Some((_, transient)) = remember_every_state(&grid, 3000) else { continue };
        // Under a low limit, the recording starts at about half of it.
        for max_steps in (transient + 32..2 * transient + 100).step_by(3) {
            if let Ok(cycle) = grid.search().with_max_steps(max_steps as u64).cycle() {
                assert_eq!(cycle.transient(), transient as u64, "{grid} under {max_steps}");
                compared += 1;
            }
        }
    }
    assert!(compared > 500, "only {compared} searches were decided");
}

#[test]
fn one_wrong_flash_or_level_is_rejected_wherever_it_is() {
    let (base, guess) = guess(&Generator::new(40, 40, 5).unwrap().grid(0), 1000, 16).unwrap();
    assert!(proves(&base, &guess));
    assert!(guess.beats.iter().any(|beat| beat.period() > 6), "it has islands");
    for cell in 0..base.levels().len() {
        // The fault may lie far beyond the cell's own period.
        let mut wrong = guess.clone();
        let right = &guess.beats[guess.ids[cell] as usize];
        let span = right.period() * (1 + cell % 23);
        let flashes = (0..span).map(|time| (right.from(time) & 1 == 1) != (time == cell % span));
        wrong.ids[cell] = wrong.beats.len() as u32;
        wrong.beats.push(beat(&Vec::from_iter(flashes)));
        assert!(!proves(&base, &wrong), "cell {cell}");

        let mut other = base.clone();
        other
            .set(base.shape().place(cell), (base.levels()[cell] + 1 + (cell % 9) as u8) % 10)
            .unwrap();
        assert!(!proves(&other, &guess), "cell {cell}");
    }
}

#[test]
fn a_guess_from_just_before_a_late_disturbance_is_rejected() {
    // A grid may look settled for dozens of steps, until its loops meet in a new way.
    let generator = Generator::new(10, 10, 1).unwrap();
    let mut deceptive = 0;
    for grid in (0..1500).map(|index| generator.grid(index)) {
        let Some((states, transient)) = remember_every_state(&grid, 2000) else { continue };
        for end in (100..transient).step_by(4) {
            let Some((base, guess)) = guess(&grid, end as u64 - CHUNK, 1) else { continue };
            let held = states[end + 1..].iter().enumerate();
            let held = held.take_while(|(time, next)| foretells(&guess, *time, next)).count();
            assert!(!proves(&base, &guess));
            deceptive += usize::from(held > 12);
        }
    }
    assert!(deceptive >= 3, "only {deceptive} guesses held for a while");
}

#[test]
fn flashes_that_only_support_one_another_are_rejected() {
    // At level 6, each cell of a 2x2 grid would pass 9 if the other three flashed. All sums balance.
    for side in [2, 8] {
        let level = |level: u8| Grid::from_levels(side, side, vec![level; side * side]).unwrap();
        let climbs = |tops: &[u8]| {
            guess_of(&Vec::from_iter(tops.iter().flat_map(|&top| 0..=top).map(level)))
        };
        assert!(proves(&level(0), &climbs(&[9])));
        for tops in [&[6][..], &[9, 6], &[9, 9, 9, 9, 9, 9, 9, 8, 9]] {
            assert!(balances(&level(0), &climbs(tops)) && !proves(&level(0), &climbs(tops)));
        }
    }
}

#[test]
fn a_search_goes_on_after_it_was_cancelled() {
    let grid = Generator::new(60, 60, 2).unwrap().grid(0);
    let mut calls = 0;
    let mut search = grid.search().on_progress(|_| {
        calls += 1;
        if calls == 1 { Break(()) } else { Continue(()) }
    });
    assert!(search.cycle().unwrap_err().cancelled);
    assert_eq!(search.cycle(), grid.cycle());
}

#[test]
fn a_search_ends_at_whichever_call_cancels_it() {
    let grid = Generator::new(150, 150, 2).unwrap().grid(0);
    for last in 1.. {
        let mut calls = 0;
        let watcher = |_| {
            calls += 1;
            if calls < last { Continue(()) } else { Break(()) }
        };
        let Err(ended) = grid.search().on_progress(watcher).cycle() else {
            return assert!(last > 9);
        };
        assert_eq!((ended.cancelled, calls), (true, last));
    }
}

#[test]
fn an_undecided_search_is_not_run_again() {
    let mut search = Generator::new(300, 300, 1).unwrap().grid(0).into_search().with_max_steps(100);
    let undecided = search.cycle().unwrap_err();
    let mut idle = search.by_ref().on_progress(|_| panic!("it took more steps"));
    assert_eq!(idle.part2(), Part2::Undecided(undecided));
    assert_eq!(idle.flashes(u64::MAX), Err(undecided));
    drop(idle);
    assert!(search.with_max_steps(5000).cycle().is_ok());
}
