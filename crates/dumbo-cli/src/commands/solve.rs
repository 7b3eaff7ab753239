//! `dumbo solve`

use std::path::{Path, PathBuf};

use anyhow::Result;
use dumbo::Grid;
use dumbo_kit::number::count;
use dumbo_kit::results::{Outcome, Solution};
use serde::Serialize;

use crate::flags::input::ReadFlags;
use crate::flags::options::Setup;
use crate::flags::values::count_in;
use crate::system::output::{self, Status};
use crate::system::progress::watch;
use crate::system::wildcards;
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  dumbo solve input.txt
  dumbo solve --part 1 --steps 1e18 --json a.txt b.txt")]
pub struct Args {
    /// The grids; none, or -, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    read: ReadFlags,
    /// The steps that part 1 counts
    #[arg(long, value_name = "N", default_value_t = dumbo_kit::results::PART_1_STEPS, value_parser = count)]
    steps: u64,
    /// Solve only this part
    #[arg(long, value_name = "1|2", value_parser = count_in::<u8>(1..=2))]
    part: Option<u8>,
    /// Print one JSON object for each grid
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    setup: Setup,
}

impl Args {
    pub fn run(mut self) -> Result<Status> {
        self.files = wildcards::expand(self.files)?;
        self.setup.threads.apply()?;
        let mut status = Status::Answered;
        let files = self.files.iter().map(|file| Some(file.as_path()));
        for file in files.chain(self.files.is_empty().then_some(None)) {
            status = status.max(match self.read.grid(file, self.setup.rule.rule()) {
                Ok(grid) => self.solve(&grid, file.unwrap_or(Path::new("-")))?,
                Err(error) => {
                    output::error(&error);
                    Status::Failed
                }
            });
        }
        Ok(status)
    }

    fn solve(&self, grid: &Grid, file: &Path) -> Result<Status> {
        let say = |line: String| {
            output::print(|out| if self.json { Ok(()) } else { writeln!(out, "{line}") })
        };
        let indent = if self.files.len() > 1 { "  " } else { "" };
        if self.files.len() > 1 {
            say(format!("{}:", output::name(file)))?;
        }
        let search = &mut self.setup.limit.search(grid);
        let mut solution = Solution::new(grid);
        if self.part != Some(2) {
            let flashes = solution.find_part1(self.steps, search, &mut watch)?;
            say(format!(
                "{indent}Part 1: {}",
                flashes.map_or_else(text::undecided, |all| all.to_string())
            ))?;
        }
        if self.part != Some(1) {
            let answer = match solution.find_part2(search, &mut watch)? {
                Outcome::Synchronizes(step) => step.to_string(),
                Outcome::Never(period) => format!("never (the grid repeats with period {period})"),
                Outcome::Undecided(undecided) => text::undecided(*undecided),
            };
            say(format!("{indent}Part 2: {answer}"))?;
        }
        if self.json {
            let named = Named { file: &file.to_string_lossy(), solution: &solution };
            output::print(|out| output::json(out, &named))?;
            if solution.is_undecided() {
                output::note(format_args!(
                    "{}: undecided; raise --max-steps to go further",
                    output::name(file)
                ));
            }
        }
        Ok(if solution.is_undecided() { Status::Undecided } else { Status::Answered })
    }
}

#[derive(Serialize)]
struct Named<'a> {
    file: &'a str,
    #[serde(flatten)]
    solution: &'a Solution,
}
