//! The experiments, on programs that are only a function.

use std::cell::RefCell;
use std::time::Duration;

use dumbo::{Generator, Grid};

use super::counterexample::Counterexample;
use super::findings::{Findings, investigate};
use super::lab::{Lab, Wanted};
use crate::check::causes::{RIGHT, Rules, all_rules};
use crate::check::grids::{Cell, after};
use crate::check::seen::Seen;
use crate::check::symptoms::{Kind, Symptom};
use crate::progress::unwatched;
use crate::region::Size;

/// What is found, and in how many runs, if each takes so many seconds.
fn examine(seed: u64, seconds: u64, program: impl Fn(&Grid) -> Seen) -> (Findings, Lab) {
    let starts = Vec::from_iter((0..4).map(|index| Generator::puzzle(seed, index)));
    let mut lab = Lab::default();
    starts.iter().for_each(|start| lab.record(start.clone(), program(start)));
    loop {
        match investigate(&lab, &starts, 100) {
            Ok(findings) => return (findings, lab),
            Err(Wanted { grid, .. }) => {
                lab.spend(Duration::from_secs(seconds));
                lab.record(grid.clone(), program(&grid));
            }
        }
    }
}

/// A program that shows its first so many steps.
fn following(rules: Rules, steps: u64) -> impl Fn(&Grid) -> Seen {
    move |start| {
        let grids = RefCell::new(Vec::new());
        rules.gives(start, &Vec::from_iter(1..=steps), |at, state| {
            grids.borrow_mut().push((at as u64 + 1, state.levels.to_vec()));
            true
        });
        Seen(grids.take())
    }
}

/// A program whose flash at a cell charges the cells that `aims` gives for each neighbor.
fn aiming(aims: fn(Cell, Cell) -> Option<Cell>) -> impl Fn(&Grid) -> Seen {
    move |start| {
        let mut levels = Vec::from_iter(start.levels().iter().map(|level| level + 1));
        let mut flashed = Vec::new();
        while let Some(at) = (0..100).find(|at| levels[*at] > 9 && !flashed.contains(at)) {
            flashed.push(at);
            let from = (at / 10, at % 10);
            let around = start.neighbors(from, dumbo::Neighbors::Eight);
            around
                .filter_map(|to| aims(from, to))
                .for_each(|(row, column)| levels[row * 10 + column] += 1);
        }
        flashed.iter().for_each(|&at| levels[at] = 0);
        Seen(vec![(1, levels)])
    }
}

#[track_caller]
fn assert_true(failure: &Counterexample, program: impl Fn(&Grid) -> Seen) {
    let wrong = &failure.wrong;
    assert!(program(&failure.grid).0.contains(&(wrong.step, wrong.theirs.clone())));
    assert_eq!(wrong.right, after(&failure.grid, wrong.step));
    assert!(wrong.differs(wrong.cell_to_explain()));
}

#[test]
fn every_known_wrong_rule_shrinks_to_a_few_cells_and_is_named() {
    let right = Size { width: 10, height: 10 };
    for (name, rules) in all_rules().filter(|(_, it)| !it.keeps_grids() && it.lost == RIGHT.lost) {
        let (mut findings, lab) = examine(1, 0, following(rules, 30));
        let probed = findings.symptom.map(|it| it.kind);
        findings.look_up(&lab, &mut unwatched).unwrap();
        let failure = findings.counterexample.unwrap();
        assert!(lab.runs() < 70, "{rules:?}");
        assert_true(&failure, following(rules, 30));
        assert!(failure.cells().len() <= 4, "{rules:?}\n{}", failure.grid);
        assert_eq!(failure.has_memory, !rules.clears, "{rules:?}");
        assert_eq!(failure.wrong.step > 1, !rules.clears, "{rules:?}");
        assert!(failure.causes.iter().any(|cause| cause.name() == name), "{rules:?}");
        // The tick of a late sweep breaks more than one rule.
        if probed.is_some() && !rules.ticks_late {
            assert_eq!(probed, Symptom::of_rules(rules, right).map(|it| it.kind), "{rules:?}");
        }
    }
}

#[test]
fn a_lone_flash_shows_the_kernel_however_far_it_reaches() {
    let kind = |aims| examine(2, 0, aiming(aims)).0.symptom.map(|it| it.kind);
    let upward = Kind::Neighbors(Some([[1, 1, 1], [0, 0, 0], [0, 0, 0]]));
    assert_eq!(kind(|from, to| (to.0 < from.0).then_some(to)), Some(upward));
    let far =
        kind(|from, to| if to.1 < from.1 { Some((to.0, to.1.checked_sub(1)?)) } else { Some(to) });
    assert_eq!(far, Some(Kind::Neighbors(None)));
}

#[test]
fn the_edges_are_blamed_only_if_the_inside_is_right() {
    let found = |aims| examine(3, 0, aiming(aims)).0;
    assert_eq!(found(|_, to| (to.1 < 9).then_some(to)).symptom.unwrap().kind, Kind::EdgesOnly);
    let swapped = found(|_, (row, column)| Some((column, row)));
    let on_a_diagonal = found(|from, to| (from.0 != from.1 || to.0 != from.0).then_some(to));
    for findings in [swapped, on_a_diagonal] {
        assert_eq!(findings.counterexample.unwrap().cells().len(), 1);
        assert!(findings.symptom.is_none());
    }
}

#[test]
fn steps_that_a_program_does_not_show_are_reached_by_starting_later() {
    assert!(examine(4, 0, following(RIGHT, 5)).0.are_steps_right);
    assert!(!examine(4, 0, |_| Seen::default()).0.are_steps_right);
    let rare = Rules { rounds: 12, ..RIGHT };
    let (findings, _) = examine(4, 0, following(rare, 3));
    assert!(findings.origin.is_none() && !findings.are_steps_right);
    assert_true(&findings.counterexample.unwrap(), following(rare, 3));
}

#[test]
fn a_slow_program_gets_the_best_that_was_found_in_time() {
    // None of the suspects shows this.
    let rules = Rules { rounds: 3, ..RIGHT };
    let cells = |seconds| {
        let (findings, lab) = examine(5, seconds, following(rules, 30));
        let failure = findings.counterexample.unwrap();
        assert_true(&failure, following(rules, 30));
        assert!(lab.runs() as u64 * seconds <= 20);
        failure.cells().len()
    };
    assert!(cells(20) > cells(2) && cells(2) > cells(0));
}
