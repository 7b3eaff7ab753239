//! The reader's promise, on every form: what is written reads back, and a part is never taken for the whole.

use std::collections::BTreeMap;

use dumbo::{Generator, Grid, Reader};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::forms::{FORMS, Form, written};

/// The forms whose first or last line could be a damaged row of some oblongs, or names another size.
const DOUBTFUL: [&str; 10] = [
    "[[u8; 10]; 10]",
    "[10][10]",
    "10×10",
    "[,1] [,2] [,3]",
    "aoc/2021/11",
    "2021-12-11",
    "Advent of Code 2021\n",
    "Part 1: 1656",
    "@@ -0,0 +1,10 @@",
    "dtype=float32",
];

const MARKUP: [(&str, &str); 9] = [
    ("<em>", "</em>"),
    ("<span class=\"lit\">", "</span>"),
    ("**", "**"),
    ("_", "_"),
    ("`", "`"),
    ("[", "]"),
    ("(", ")"),
    ("\\textbf{", "}"),
    ("^[[1;33m", "^[[0m"),
];

fn generated(width: usize, height: usize, seed: u64) -> Grid {
    Generator::new(width, height, seed).unwrap().grid(0)
}

fn read(text: &str) -> Option<String> {
    Reader::new().read(text.as_bytes()).ok().map(|(grid, _)| grid.to_string())
}

/// Damage is easiest to miss at the edges.
fn index(length: usize) -> impl Strategy<Value = usize> {
    prop_oneof![Just(0), Just(length - 1), 0..length]
}

/// What stands for up to four cells of a row: nothing or any character, or else whole words.
fn typos() -> impl Strategy<Value = BTreeMap<usize, String>> {
    let of = |typo: &'static str| prop::collection::btree_map(0..10usize, typo, 1..=4);
    prop_oneof![of("|[ -/:-~\\t\\n]|[a-zA-Z]"), of("|[ -/:-~]|None|nan|é|…")]
}

fn is_doubtful(form: Form) -> bool {
    DOUBTFUL.iter().any(|line| form[0].contains(line) || form[5].contains(line))
}

proptest! {
    #![proptest_config(Config { cases: 10_000, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_square_reads_back(side in 4..24usize, seed: u64, form in select(FORMS)) {
        let grid = generated(side, side, seed);
        let text = written(&grid, form, |_, level| level.to_string());
        prop_assert_eq!(read(&text), Some(grid.to_string()), "\n{}", text);
    }

    #[test]
    fn an_oblong_reads_back_unless_a_line_beside_it_is_in_doubt(
        width in 4..13usize,
        height in 4..20usize,
        seed: u64,
        form in select(FORMS),
    ) {
        let grid = generated(width, height, seed);
        let text = written(&grid, form, |_, level| level.to_string());
        match text.parse::<Grid>() {
            Ok(found) => prop_assert_eq!(found, grid, "\n{}", text),
            Err(error) => prop_assert!(is_doubtful(form), "\n{}\n{}", text, error),
        }
    }

    #[test]
    fn one_typo_is_refused_at_any_size(
        (width, height, row, column) in (4..13usize, 4..20usize).prop_flat_map(|(w, h)| (Just(w), Just(h), index(h), index(w))),
        seed: u64,
        form in select(FORMS),
        typo in select(&["", "", "O", "l", "x", "e", "n"][..]),
    ) {
        let grid = generated(width, height, seed);
        let cell = |index, level: u8| if index == row * width + column { typo.into() } else { level.to_string() };
        let text = written(&grid, form, cell);
        prop_assert_eq!(read(&text), None, "\n{}", text);
    }

    #[test]
    fn typos_in_a_row_give_no_other_grid(
        seed: u64,
        form in select(FORMS),
        row in index(10),
        typos in typos(),
    ) {
        let grid = generated(10, 10, seed);
        let cell = |index: usize, level: u8| {
            typos.get(&(index % 10)).filter(|_| index / 10 == row).cloned().unwrap_or(level.to_string())
        };
        let text = written(&grid, form, cell);
        prop_assert!(read(&text).is_none_or(|found| found == grid.to_string()), "\n{}", text);
    }

    #[test]
    fn markup_in_a_row_gives_no_other_grid(
        seed: u64,
        form in select(FORMS),
        row in index(10),
        columns in prop::collection::btree_set(index(10), 1..=10),
        (before, after) in select(&MARKUP[..]),
    ) {
        let grid = generated(10, 10, seed);
        let cell = |index: usize, level: u8| match index / 10 == row && columns.contains(&(index % 10)) {
            true => format!("{before}{level}{after}"),
            false => level.to_string(),
        };
        let text = written(&grid, form, cell);
        prop_assert!(read(&text).is_none_or(|found| found == grid.to_string()), "\n{}", text);
    }
}

#[test]
fn a_grid_too_large_to_hold_reads_back_in_every_form() {
    for (width, height) in [(1100, 1100), (9, 20_000), (5000, 40), (300_000, 4)] {
        let grid = generated(width, height, 1);
        // Forms that number their rows, or that have a word for each cell, are held whole.
        let is_uniform = |form: &&Form| !form.concat().contains("#N") && form[2].len() < 4;
        for form in FORMS.iter().filter(is_uniform).filter(|form| !is_doubtful(**form)).step_by(5) {
            let text = written(&grid, *form, |_, level| level.to_string());
            let found = text.parse::<Grid>().map_err(|error| error.to_string());
            assert!(found.as_ref() == Ok(&grid), "{width}x{height} {form:?} {:?}", found.err());
        }
    }
}
