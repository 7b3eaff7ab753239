//! `dumbo solve`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use dumbo::{Grid, Part2};
use serde_json::json;

use crate::input::Reading;
use crate::json::{self, integer};
use crate::options::{Limit, RuleFlags, Threads};
use crate::output::{self, Status};
use crate::values::{count, count_in};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  dumbo solve input.txt
  dumbo solve --part 1 --steps 1e18 --json a.txt b.txt")]
pub struct Args {
    /// The grids; none, or -, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    /// The steps that part 1 counts
    #[arg(long, value_name = "N", default_value = "100", value_parser = count)]
    steps: u64,
    /// Solve only this part
    #[arg(long, value_name = "1|2", value_parser = count_in::<u8>(1..=2))]
    part: Option<u8>,
    /// Print one JSON object for each grid
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rule: RuleFlags,
    #[command(flatten)]
    limit: Limit,
    #[command(flatten)]
    threads: Threads,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        self.threads.apply()?;
        let (mut out, mut status) = (output::stdout(), Status::Answered);
        let files = self.files.iter().map(|file| Some(file.as_path()));
        for file in files.chain(self.files.is_empty().then_some(None)) {
            status = status.max(match self.reading.grid(file, self.rule.rule()) {
                Ok(grid) => self.solve(&grid, file.unwrap_or(Path::new("-")), &mut out)?,
                Err(error) => {
                    output::error(&error);
                    Status::Failed
                }
            });
            out.flush()?;
        }
        Ok(status)
    }

    fn solve(&self, grid: &Grid, file: &Path, out: &mut impl Write) -> io::Result<Status> {
        let indent = if self.files.len() > 1 { "  " } else { "" };
        if self.files.len() > 1 && !self.json {
            writeln!(out, "{}:", output::name(file))?;
        }
        let mut print = |part: u8, answer: String| match self.json {
            true => Ok(()),
            false => writeln!(out, "{indent}Part {part}: {answer}").and_then(|()| out.flush()),
        };
        let mut search = self.limit.search(grid);
        let part1 = (self.part != Some(2)).then(|| search.flashes(self.steps));
        if let Some(flashes) = part1 {
            print(1, flashes.map_or_else(output::undecided, |flashes| flashes.to_string()))?;
        }
        let part2 = (self.part != Some(1)).then(|| search.part2());
        let (outcome, step, period) = match &part2 {
            None => (matches!(part1, Some(Err(_))).then_some("undecided"), None, None),
            Some(Part2::Step(step)) => {
                print(2, step.to_string())?;
                (
                    Some("synchronizes"),
                    Some(integer(step)),
                    Some(integer(grid.rule().threshold + 1)),
                )
            }
            Some(Part2::Never(period)) => {
                print(2, format!("never (the grid repeats with period {period})"))?;
                (Some("never"), None, Some(integer(period)))
            }
            Some(Part2::Undecided(undecided)) => {
                print(2, output::undecided(*undecided))?;
                (Some("undecided"), None, None)
            }
            Some(other) => unreachable!("the library of this release has no {other:?}"),
        };
        let undecided = outcome == Some("undecided") || matches!(part1, Some(Err(_)));
        if self.json {
            let object = json!({
                "file": file.to_string_lossy(),
                "width": grid.width(),
                "height": grid.height(),
                "steps": part1.map(|_| integer(self.steps)),
                "part1": part1.and_then(Result::ok).map(integer),
                "part2": step,
                "outcome": outcome,
                "period": period,
            });
            json::write(out, &object)?;
            if undecided {
                output::note(format_args!(
                    "{}: undecided; raise --max-steps to go further",
                    output::name(file)
                ));
            }
        }
        Ok(if undecided { Status::Undecided } else { Status::Answered })
    }
}
