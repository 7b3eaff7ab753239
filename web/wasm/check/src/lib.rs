//! `dumbo check`: of answers and printed grids, and of a program that the page runs.
//!
//! It is a module of its own, so that the first answer does not wait for it.

#![cfg(target_family = "wasm")]

#[path = "../../src/crossing.rs"]
mod crossing;
mod replay;
mod run;
mod verdict;

use std::time::Duration;

use crossing::{Answer, crossed, setting, watch};
use dumbo::Grid;
use dumbo_kit::check::{self, Comparison, Intake, MAX_OUTPUT, Output, WATCHER};
use dumbo_kit::check::{Courier, GridFile, Part, Report, Setting, Trial, before_path};
use dumbo_kit::number::count;
use run::{Entry, Ran, Task, WatchOrder};
use tsify::Ts;
use verdict::{Verdict, of_doubt, of_report, voice};
use wasm_bindgen::prelude::*;

fn classic(width: usize, levels: Vec<u8>) -> Answer<Grid> {
    Ok(Grid::from_levels(width, levels.len() / width.max(1), levels)?)
}

/// As `dumbo check FILE` with `--part1`, `--part2` and `--trace`.
#[wasm_bindgen]
pub fn check(
    width: usize,
    levels: Vec<u8>,
    part1: Option<String>,
    part2: Option<String>,
    printed: Option<String>,
) -> Answer<Ts<Verdict>> {
    let grid = classic(width, levels)?;
    let part1 = part1.map(|text| setting("your part 1", &text, count)).transpose()?;
    let part2 = part2.map(|text| setting("your part 2", &text, str::parse::<check::Answer>));
    let trace = printed.map(|text| Comparison::find(&grid, text.as_bytes(), &mut watch));
    let given = (part1, part2.transpose()?);
    let trace = trace.transpose().map_err(|error| format!("your output: {error}"))?;
    let report = Report::of_results(&mut grid.into_search(), given, trace, &mut watch)?;
    crossed(of_report(&report, &[])?)
}

/// As `dumbo check -- PROGRAM`.
#[wasm_bindgen]
pub struct Examination {
    courier: Courier,
    /// The program's arguments, and the name that `{}` stands for in them.
    arguments: Vec<String>,
    path: String,
}

#[wasm_bindgen]
impl Examination {
    /// On our grids, unless it is given one.
    #[wasm_bindgen(constructor)]
    pub fn new(entry: Ts<Entry>, width: usize, levels: Option<Vec<u8>>) -> Answer<Self> {
        let Entry { files, args, path, part, any_size, is_python } = entry.to_rust()?;
        let parts = Part::chosen(part);
        let trial = match levels {
            None => Trial::on_our_grids(parts, any_size, &mut watch)?,
            Some(levels) => {
                Trial::on_grid(parts, &mut classic(width, levels)?.into_search(), &mut watch)
                    .map_err(|doubt| voice(false).doubt(&doubt))?
            }
        };
        let trial = if is_python { trial.watching() } else { trial };
        let file = |(name, text): (String, String)| GridFile::new(name, text.into());
        let setting = Setting {
            files: files.into_iter().filter_map(file).collect(),
            has_braces: args.iter().any(|word| before_path(word).is_some()),
            ..Setting::default()
        };
        Ok(Self { courier: Courier::new(trial, setting), arguments: args, path })
    }

    /// What the next run is given. Each runs among fresh files, of which any that it lacks is made up.
    pub fn task(&self) -> Answer<Ts<Task>> {
        let task = self.courier.task();
        let run = self.courier.next_run();
        let filled = |word: &String| match before_path(word) {
            Some(before) => format!("{before}{}", self.path),
            None => word.clone(),
        };
        let added = task.adds_argument.then(|| self.path.clone());
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        crossed(Task {
            input: text(&task.input),
            args: self.arguments.iter().map(filled).chain(added).collect(),
            replaced: task.replaced.iter().map(|it| (it.name.clone(), text(&it.bytes))).collect(),
            enough_lines: task.enough_lines,
            watch: task.order.map(|order| WatchOrder {
                order,
                script: WATCHER.map(|(path, text)| (path.into(), text.into())).into(),
            }),
            max_output: MAX_OUTPUT,
            progress: run.progress(),
            share: run.number as f64 / run.most as f64,
        })
    }

    /// Takes that run. It gives the verdict, or nothing if it needs another.
    pub fn record(
        &mut self,
        stdout: &[u8],
        stderr: &[u8],
        ran: Ts<Ran>,
    ) -> Answer<Option<Ts<Verdict>>> {
        let Ran { failure, reads, milliseconds, replies } = ran.to_rust()?;
        let took = Duration::from_millis(milliseconds);
        let failure = failure.map(Into::into);
        let output =
            Output { took, replies, ..Output::new(stdout, stderr, failure, Intake::Unseen) };
        let end = self.courier.record(output, &reads.into(), &mut watch);
        let notes = self.courier.notes();
        let verdict = match end {
            Ok(None) => return Ok(None),
            Ok(Some(report)) => of_report(&report, &notes)?,
            Err(doubt) => of_doubt(&doubt, &notes)?,
        };
        crossed(verdict).map(Some)
    }
}
