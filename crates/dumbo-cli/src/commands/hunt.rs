//! `dumbo hunt`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use dumbo::Generator;
use serde_json::json;

use crate::draw::{self, Format};
use crate::hunt::{Goal, Hunt, Record};
use crate::input::Reading;
use crate::json::{self, integer};
use crate::options::{RuleFlags, Seed, Threads};
use crate::output::{self, Status};
use crate::values::{Size, count_in};
use crate::words::{counted, grouped};
use crate::{interrupt, progress};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  dumbo hunt 10x10 --seed 1 --seconds 60
  dumbo hunt 10x10 --seed 2 --goal sync --tries 1e6 --start best.txt")]
pub struct Args {
    /// The width and the height
    #[arg(value_name = "WxH")]
    size: Size,
    #[command(flatten)]
    seed: Seed,
    /// What makes a record
    #[arg(long, value_enum, default_value_t)]
    goal: Goal,
    /// Stop after this long [default: 10, unless --tries is given]
    #[arg(long, value_name = "T", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Stop after this many grids; the result is then the same on any number of threads
    #[arg(long, value_name = "N", value_parser = count_in::<u64>(1..=u64::MAX))]
    tries: Option<u64>,
    /// Start from a known grid
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Print one JSON object for each new best; the last is the result
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rule: RuleFlags,
    #[command(flatten)]
    threads: Threads,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .replace('_', "")
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .filter(|seconds| !seconds.is_zero())
        .ok_or("expected a number of seconds above 0, and below 1e19")
}

impl Args {
    pub fn run(self) -> Result<Status> {
        self.threads.apply()?;
        let (Size { width, height }, rule) = (self.size, self.rule.rule());
        let start = self
            .start
            .as_deref()
            .map(|path| Reading::with_width(width).grid(Some(path), rule))
            .transpose()?;
        if let Some(rows) = start.as_ref().map(dumbo::Grid::height) {
            ensure!(rows == height, "the grid to start from is {width}x{rows}, not {}", self.size);
        }
        let seed = self.seed.or_new();
        interrupt::catch()?;
        let started = Instant::now();
        let time = self.seconds.unwrap_or(if self.tries.is_some() {
            Duration::MAX
        } else {
            Duration::from_secs(10)
        });
        let stop = || interrupt::requested() || started.elapsed() >= time;
        let mut hunt = Hunt::new(
            self.goal,
            seed,
            Generator::new(width, height, seed)?.with_rule(rule)?,
            width * height,
            &stop,
        );

        let (mut out, mut best) = (output::stdout(), None);
        let mut records = Vec::from_iter(start.and_then(|grid| hunt.start_from(grid)));
        loop {
            for record in records {
                self.print(&record, &mut out)?;
                best = Some(record);
            }
            let left = self.tries.unwrap_or(u64::MAX) - hunt.tries;
            if left == 0 || stop() {
                break;
            }
            records = hunt.generation(left);
            progress::show(|| {
                format!("{} tries in {} s", grouped(hunt.tries), started.elapsed().as_secs())
            });
        }
        let tries = counted(hunt.tries, "try", "tries");
        match &best {
            Some(_) if self.json => {}
            Some(best) => {
                writeln!(out, "\nBest of {tries}: {}", self.figure(best))?;
                draw::plain(&mut out, best.grid.rows(), Format::Digits)?;
            }
            None => output::note(format_args!("no grid was proved to meet the goal in {tries}")),
        }
        out.flush()?;
        Ok(match best {
            _ if interrupt::requested() => Status::Interrupted,
            Some(_) => Status::Answered,
            None => Status::Undecided,
        })
    }

    fn figure(&self, record: &Record) -> String {
        match (self.goal, record.cycle.synchronizes_at()) {
            (Goal::Sync, Some(step)) => format!("synchronizes at step {step}"),
            _ => format!("period {}", draw::factored(record.cycle.period())),
        }
    }

    /// Prints a record whole and at once, so that no way of ending the hunt loses it.
    fn print(&self, record: &Record, out: &mut impl Write) -> io::Result<()> {
        let Record { grid, cycle, tries } = record;
        if self.json {
            let object = json!({
                "tries": integer(tries),
                "period": integer(cycle.period()),
                "transient": integer(cycle.transient()),
                "part2": cycle.synchronizes_at().map(integer),
                "grid": json::rows(grid.rows()),
            });
            json::write(out, &object)?;
        } else {
            writeln!(
                out,
                "Try {tries}: {}\n  {}",
                self.figure(record),
                grid.to_string().replace('\n', "/")
            )?;
        }
        out.flush()
    }
}
