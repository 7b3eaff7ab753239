//! Judging answers, printed grids, and a function that takes a step.

use std::time::Instant;

use dumbo::Rule;
use dumbo_kit::check::{Answer, Block, Comparison, Difference, Hints, Report, StepTrial, Voice};
use dumbo_kit::picture::palette::Shade;
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::error::{Result, invalid};
use crate::grid::{Grid, limited};
use crate::json::json;
use crate::work;

/// Programs are tried by the command, so the hints on that are the command's.
const HINTS: Hints =
    Hints { reveal: "reveal=True", trace: "dumbo.check(grid, trace=arrays)", ..dumbo_cli::HINTS };

/// A report as JSON, in words, and as JSON of the blocks of its picture.
type Told = (String, String, String);

#[pyfunction]
pub fn check(
    py: Python<'_>,
    grid: &Grid,
    given: (Option<u64>, Option<u64>, bool),
    trace: Option<&[u8]>,
    reveal: bool,
    max_steps: Option<u64>,
) -> Result<Told> {
    let grid = classic(grid)?;
    let (part1, step, is_never) = given;
    let part2 = step.map(Answer::Number).or(is_never.then_some(Answer::Never));
    work::run(py, |watch| {
        let trace = trace.map(|output| Comparison::find(grid, output, watch)).transpose()?;
        let search = &mut limited(grid.search(), max_steps);
        Ok(told(&Report::of_results(search, (part1, part2), trace, watch)?, reveal))
    })
}

/// `answer` takes an order for the watching script, and gives its reply.
#[pyfunction]
pub fn check_step(
    py: Python<'_>,
    grid: Option<&Grid>,
    answer: &Bound<'_, PyAny>,
    reveal: bool,
) -> Result<Told> {
    let mut trial = StepTrial::new(grid.map(classic).transpose()?).map_err(invalid)?;
    loop {
        let started = Instant::now();
        let reply: String = answer.call1((trial.order(),))?.extract()?;
        let took = started.elapsed();
        if let Some(report) = work::run(py, |watch| Ok(trial.record(&reply, took, watch)?))? {
            return Ok(told(&report, reveal));
        }
    }
}

/// The files of that script.
#[pyfunction]
pub fn watcher() -> Vec<(&'static str, &'static str)> {
    dumbo_kit::check::WATCHER.into()
}

fn classic(grid: &Grid) -> Result<&dumbo::Grid> {
    match grid.0.rule() == Rule::CLASSIC {
        true => Ok(&grid.0),
        false => Err(invalid("only a grid with the puzzle's own rule can be checked")),
    }
}

fn told(report: &Report, reveal: bool) -> Told {
    let voice = Voice { hints: &HINTS, reveal, highlight: ("", "") };
    let text = |block: &Block<'_>| voice.text(std::slice::from_ref(block));
    let block = |block: &Block<'_>| match block {
        Block::Line(text) | Block::Paragraph(text) => json!({ "kind": "words", "text": text }),
        Block::Difference(lead, shown) => {
            json!({ "kind": "grids", "text": lead, "grids": grids(shown) })
        }
        Block::Test(grids) => {
            let grids = grids.each_ref().map(|(lead, grid)| (lead, grid.to_string()));
            json!({ "kind": "test", "grids": grids })
        }
        Block::Cause(_) => json!({ "kind": "words", "text": text(block) }),
        Block::Symptom(_, symptom) if symptom.kernel().is_none() => {
            json!({ "kind": "words", "text": text(block) })
        }
        _ => json!({ "kind": "listing", "text": text(block) }),
    };
    let blocks = Vec::from_iter(voice.sections(report).iter().flatten().map(block));
    (json(&report.fields(reveal)), voice.report(report), json(&blocks))
}

/// The grid before the step, theirs and the right one, each with its title and its cells.
fn grids(shown: &Difference<'_>) -> Vec<Value> {
    let wrong = shown.wrong;
    let grid = |title: &str, level: &dyn Fn((usize, usize)) -> u8, is_after: bool| {
        let cells = shown.cells().map(|cell| {
            let shade = if is_after { shown.shade(level(cell)) } else { Shade(level(cell)) };
            let ink = if shade.is_lit() { Shade::BACKGROUND } else { Shade::FRONT };
            json!({
                "row": cell.0,
                "column": cell.1,
                "level": level(cell),
                "color": shade.rgb().to_string(),
                "ink": ink.rgb().to_string(),
                "differs": is_after && wrong.differs(cell),
                "is_told": cell == wrong.cell_to_explain(),
            })
        });
        json!({ "title": title, "cells": Vec::from_iter(cells) })
    };
    let before = wrong.before.as_ref().map(|before| grid("Before", &|cell| before[cell], false));
    let yours = grid("Yours", &|cell| wrong.theirs(cell), true);
    let right = grid("Right", &|cell| wrong.right[cell], true);
    before.into_iter().chain([yours, right]).collect()
}
