//! `dumbo run`

use std::io::Write;

use anyhow::Result;
use serde_json::json;

use crate::draw::{self, Format};
use crate::input::Input;
use crate::json::{self, integer};
use crate::options::{Limit, RuleFlags, Threads};
use crate::output::{self, Status};
use crate::values::{Region, count};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  dumbo run input.txt --steps 100
  dumbo run big.txt --steps 1e18 --region 500,500,20x10 --format spaced")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The steps to take
    #[arg(long, value_name = "N", value_parser = count)]
    steps: u64,
    /// Print only this part of the grid
    #[arg(long, value_name = "ROW,COL,WxH")]
    region: Option<Region>,
    /// How to print a row
    #[arg(long, value_enum, default_value_t, conflicts_with = "json")]
    format: Format,
    /// Print a JSON object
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
        let grid = self.input.grid(self.rule.rule())?;
        let region = Region::within(self.region, &grid)?;
        let mut search = self.limit.search(&grid);
        let after =
            search.grid_after(self.steps).and_then(|grid| Ok((grid, search.flashes(self.steps)?)));
        let after = after.inspect_err(|&undecided| output::note(output::undecided(undecided))).ok();
        let mut out = output::stdout();
        if self.json {
            let object = json!({
                "steps": integer(self.steps),
                "total_flashes": after.as_ref().map(|(_, flashes)| integer(flashes)),
                "grid": after.as_ref().map(|(grid, _)| json::rows(region.of(grid.rows()))),
            });
            json::write(&mut out, &object)?;
        } else if let Some((grid, _)) = &after {
            draw::plain(&mut out, region.of(grid.rows()), self.format)?;
        }
        out.flush()?;
        Ok(if after.is_some() { Status::Answered } else { Status::Undecided })
    }
}
