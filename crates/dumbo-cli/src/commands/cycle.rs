//! `dumbo cycle`

use std::io::{self, Write};

use anyhow::Result;
use dumbo::Cycle;
use serde_json::{Map, Value, json};

use crate::draw;
use crate::input::Input;
use crate::json::{self, integer};
use crate::options::{Limit, RuleFlags, Threads};
use crate::output::{self, Status, counted};

/// Prove what a grid does for ever
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dumbo cycle input.txt
  dumbo generate 1000x1000 --seed 1 | dumbo cycle --json")]
pub struct Args {
    #[command(flatten)]
    input: Input,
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
        let cycle = self.limit.search(&grid).cycle();
        let mut out = output::stdout();
        match (&cycle, self.json) {
            (Ok(cycle), true) => json::write(&mut out, &object(Some(cycle)))?,
            (Ok(cycle), false) => print(cycle, &mut out)?,
            (Err(undecided), true) => {
                output::note(output::undecided(*undecided));
                json::write(&mut out, &object(None))?;
            }
            (Err(undecided), false) => writeln!(out, "Cycle: {}", output::undecided(*undecided))?,
        }
        out.flush()?;
        Ok(if cycle.is_ok() { Status::Answered } else { Status::Undecided })
    }
}

fn object(cycle: Option<&Cycle>) -> Value {
    let cells = |cycle: &Cycle| -> Map<_, _> {
        cycle
            .cells_by_period()
            .into_iter()
            .map(|(period, cells)| (period.to_string(), cells.into()))
            .collect()
    };
    json!({
        "transient": cycle.map(|cycle| integer(cycle.transient())),
        "period": cycle.map(|cycle| integer(cycle.period())),
        "flashes_per_cycle": cycle.map(|cycle| integer(cycle.flashes_per_cycle())),
        "outcome": cycle.map_or("undecided", |cycle| cycle.synchronizes_at().map_or("never", |_| "synchronizes")),
        "part2": cycle.and_then(Cycle::synchronizes_at).map(integer),
        "period_factors": cycle.map(|cycle| cycle.period().factors()),
        "cell_periods": cycle.map(cells),
    })
}

fn print(cycle: &Cycle, out: &mut impl Write) -> io::Result<()> {
    let synchronizes =
        cycle.synchronizes_at().map_or("never".into(), |step| format!("at step {step}"));
    writeln!(out, "Transient: {}", counted(cycle.transient(), "step", "steps"))?;
    writeln!(out, "Period: {}", draw::factored(cycle.period()))?;
    writeln!(out, "Flashes per cycle: {}", cycle.flashes_per_cycle())?;
    writeln!(out, "Synchronizes: {synchronizes}")?;
    writeln!(out, "\nCell period      Cells     Share")?;
    for (period, cells) in cycle.cells_by_period() {
        let share = 100.0 * cells as f64 / cycle.cell_periods().len() as f64;
        writeln!(out, "{period:>11} {cells:>10} {share:>8.4}%")?;
    }
    Ok(())
}
