//! `dumbo trace`

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use dumbo_kit::number::{Exact, count};
use dumbo_kit::play::{Avalanche, Playhead, Trace};
use dumbo_kit::progress::Halt;
use dumbo_kit::region::Region;
use serde::Serialize;

use crate::flags::input::Input;
use crate::flags::options::Setup;
use crate::flags::values::count_in;
use crate::system::output::{self, Status};
use crate::system::progress::watch;
use crate::text;

/// Lines wait in the buffer no longer than this.
const FLUSH_AFTER: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  dumbo trace input.txt --steps 100 --every 10
  dumbo trace input.txt --steps 2 --waves
  dumbo trace input.txt --steps 500 --counts > flashes.csv
  dumbo trace big.txt --from 1000 --steps 1100 --avalanches > avalanches.csv")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The first step
    #[arg(long, value_name = "N", default_value = "0", value_parser = count)]
    from: u64,
    /// The last step [default: 10 after the first]
    #[arg(long, value_name = "N", value_parser = count)]
    steps: Option<u64>,
    /// Print only every Kth step, starting with the first
    #[arg(long, value_name = "K", default_value = "1", value_parser = count_in::<u64>(1..=u64::MAX))]
    every: u64,
    /// Print only this part of the grid, or the avalanches that reach into it
    #[arg(long, value_name = "ROW,COL,WxH", conflicts_with = "counts")]
    region: Option<Region>,
    /// Print CSV of each avalanche (flashes that touch): its step, size, last wave and first cell,
    /// and no grids; --json adds how many of its cells flash in the first wave
    #[arg(long, conflicts_with_all = ["counts", "waves"])]
    avalanches: bool,
    /// Print CSV of the step, its flashes and their running total, and no grids
    #[arg(long, conflicts_with_all = ["waves", "json"])]
    counts: bool,
    /// Show the tick, each wave and the reset
    #[arg(long)]
    waves: bool,
    /// Print one JSON object for each step, or for each avalanche
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    setup: Setup,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let first = self.from;
        let last = self.steps.unwrap_or(first.saturating_add(10));
        ensure!(first <= last, "--from {first} is after --steps {last}, which is the last step");
        let grid = self.setup.grid(&self.input)?;
        let mut out = output::stdout();
        let style = output::if_colored(text::grid::FLASH);
        let with_waves = self.waves || self.avalanches;
        let mut trace = Trace::new(self.setup.limit.search(&grid), self.every, with_waves);
        trace.region =
            Region::within(self.region, &grid).map_err(|error| anyhow!("--region {error}"))?;
        if self.counts {
            writeln!(out, "step,flashes,total_flashes")?;
        } else if self.avalanches && !self.json {
            writeln!(out, "step,size,waves,row,column")?;
        }
        let mut flush_at = Instant::now();
        let mut ended = trace.skip_to(first, &mut watch).map(|()| true);
        while ended == Ok(true) {
            match trace.head {
                Playhead { step, flashes, total, .. } if self.counts => {
                    writeln!(out, "{step},{flashes},{total}")?
                }
                Playhead { step, .. } if self.avalanches && self.json => {
                    for avalanche in trace.avalanches() {
                        output::json(&mut out, &DatedAvalanche { step: Exact(step), avalanche })?;
                    }
                }
                _ if self.avalanches => text::trace::avalanches(&trace, &mut out)?,
                _ if self.json => output::json(&mut out, &trace)?,
                Playhead { step, .. } => {
                    text::trace::write(&trace, step == first, style, &mut out)?
                }
            }
            if Instant::now() >= flush_at {
                out.flush()?;
                flush_at = Instant::now() + FLUSH_AFTER;
            }
            ended = trace.advance(last, &mut watch);
        }
        output::print(|_| out.flush())?;
        if let Err(Halt::Undecided(undecided)) = ended {
            output::note(text::undecided(undecided));
            return Ok(Status::Undecided);
        }
        Ok(ended.map(|_| Status::Answered)?)
    }
}

#[derive(Serialize)]
struct DatedAvalanche {
    step: Exact,
    #[serde(flatten)]
    avalanche: Avalanche,
}
