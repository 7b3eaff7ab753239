//! `dumbo trace`

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anstyle::Style;
use anyhow::Result;
use dumbo::{Grid, MidStep};
use serde_json::{Value, json};

use crate::draw::{self, Format};
use crate::input::Input;
use crate::json::{self, integer};
use crate::options::{Limit, RuleFlags, Threads};
use crate::output::{self, Status};
use crate::playhead::Playhead;
use crate::progress;
use crate::values::{count, count_in};
use crate::words::counted;

/// Steps further apart than this are reached by a search, which can jump.
const FAR: u64 = 5000;

/// Lines wait in the buffer no longer than this.
const FLUSH_AFTER: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  dumbo trace input.txt --steps 100 --every 10
  dumbo trace input.txt --steps 2 --waves
  dumbo trace input.txt --steps 500 --counts > flashes.csv")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The last step
    #[arg(long, value_name = "N", default_value = "10", value_parser = count)]
    steps: u64,
    /// Print only the steps 0, K, 2K and so on
    #[arg(long, value_name = "K", default_value = "1", value_parser = count_in::<u64>(1..=u64::MAX))]
    every: u64,
    /// Print CSV of the step, its flashes and their running total, and no grids
    #[arg(long, conflicts_with_all = ["waves", "json"])]
    counts: bool,
    /// Show the tick, each wave and the reset
    #[arg(long)]
    waves: bool,
    /// Print one JSON object for each step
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
        let (mut out, style) = (output::stdout(), output::if_colored(draw::FLASH));
        let mut search = (self.every > FAR).then(|| self.limit.search(&grid));
        let (mut head, mut flushed) = (Playhead::start(&grid), Instant::now());
        if self.counts {
            writeln!(out, "step,flashes,total_flashes")?;
        }
        self.print(&head, None, style, &mut out)?;
        out.flush()?;
        for step in (1..=self.steps / self.every).map(|turn| turn * self.every) {
            if let Some(search) = &mut search {
                match Playhead::at(step - 1, search) {
                    Ok(before) => head = before,
                    Err(undecided) => {
                        out.flush()?;
                        output::note(output::undecided(undecided));
                        return Ok(Status::Undecided);
                    }
                }
            }
            while head.step < step - 1 {
                head.advance();
                progress::show(|| format!("step {}", head.step));
            }
            let tick = self.waves.then(|| head.grid().tick());
            head.advance();
            self.print(&head, tick, style, &mut out)?;
            if flushed.elapsed() > FLUSH_AFTER {
                out.flush()?;
                flushed = Instant::now();
            }
        }
        out.flush()?;
        Ok(Status::Answered)
    }

    /// Prints the step just taken, with its waves if its `tick` is given.
    fn print(
        &self,
        head: &Playhead,
        tick: Option<MidStep>,
        style: Style,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let &Playhead { step, flashes, total, .. } = head;
        if self.counts {
            return writeln!(out, "{step},{flashes},{total}");
        }
        let grid = head.grid();
        if self.json {
            let mut object = json!({
                "step": integer(step),
                "flashes": flashes,
                "total_flashes": integer(total),
                "grid": json::rows(grid.rows()),
            });
            if self.waves {
                object["tick"] = tick.as_ref().map(levels).into();
                object["waves"] = tick.map_or_else(Vec::new, waves).into();
            }
            return json::write(out, &object);
        }
        let summary = format!("{}, {total} in all", counted(flashes, "flash", "flashes"));
        match tick {
            _ if step == 0 => writeln!(out, "Step 0: the starting grid")?,
            None => writeln!(out, "\nStep {step}: {summary}")?,
            Some(tick) => {
                print_waves(step, tick, style, out)?;
                writeln!(out, "\nStep {step}, reset: {summary}")?;
            }
        }
        self.print_grid(&grid, if step == 0 { Style::new() } else { style }, out)
    }

    fn print_grid(&self, grid: &Grid, style: Style, out: &mut impl Write) -> io::Result<()> {
        if style.is_plain() && !self.waves {
            return draw::plain(out, grid.rows(), Format::Digits);
        }
        draw::styled(out, grid.rows(), if self.waves { 3 } else { 1 }, style, |cell| {
            grid[cell] == 0
        })
    }
}

fn print_waves(step: u64, mut now: MidStep, style: Style, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "\nStep {step}, tick:")?;
    draw::styled(out, now.rows(), 3, style, |_| false)?;
    for wave in 1.. {
        let cells: Vec<_> = now.ready().collect();
        if now.wave() == 0 {
            break;
        }
        write!(out, "\nStep {step}, wave {wave}: {} at", counted(cells.len(), "flash", "flashes"))?;
        cells.iter().try_for_each(|(row, column)| write!(out, " ({row},{column})"))?;
        writeln!(out)?;
        draw::styled(out, now.rows(), 3, style, |cell| cells.binary_search(&cell).is_ok())?;
    }
    Ok(())
}

fn levels(now: &MidStep) -> Value {
    now.rows().collect()
}

fn waves(mut now: MidStep) -> Vec<Value> {
    let wave = || {
        let cells: Vec<_> = now.ready().collect();
        (now.wave() > 0).then(|| json!({ "cells": cells, "levels": levels(&now) }))
    };
    std::iter::from_fn(wave).collect()
}
