//! `dumbo cycle`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use dumbo::Cycle;
use serde_json::{Map, Value, json};

use crate::input::Input;
use crate::json::{self, integer};
use crate::options::{Limit, RuleFlags, Threads};
use crate::out_file::OutFile;
use crate::output::{self, Status};
use crate::picture::Format;
use crate::picture::canvas::Canvas;
use crate::picture::map::{self, Legend};
use crate::values::Region;
use crate::words::counted;
use crate::{draw, interrupt};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  dumbo cycle input.txt
  dumbo generate 1000x1000 --seed 1 | dumbo cycle --json
  dumbo cycle big.txt --map islands.png")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Draw each cell in the color of its period, and print the colors
    #[arg(long, value_name = "OUT.png")]
    map: Option<PathBuf>,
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
        let file = self.map.as_deref().map(map_file).transpose()?;
        self.threads.apply()?;
        let grid = self.input.grid(self.rule.rule())?;
        let cycle = self.limit.search(&grid).cycle();
        match (&file, &cycle) {
            (Some(file), Ok(cycle)) => {
                let canvas = Canvas::new(Region::within(None, &grid)?.size, None)?;
                interrupt::catch()?;
                file.replace(|out| map::write(out, &canvas, cycle))?;
            }
            (Some(_), Err(_)) => output::note("no map is written without a proved cycle"),
            (None, _) => {}
        }
        let legend = file.and(cycle.as_ref().ok()).map(Legend::of);
        let mut out = output::stdout();
        match (&cycle, self.json) {
            (Ok(cycle), true) => json::write(&mut out, &object(Some(cycle), legend.as_ref()))?,
            (Ok(cycle), false) => print(cycle, legend.as_ref(), &mut out)?,
            (Err(undecided), true) => {
                output::note(output::undecided(*undecided));
                json::write(&mut out, &object(None, None))?;
            }
            (Err(undecided), false) => writeln!(out, "Cycle: {}", output::undecided(*undecided))?,
        }
        out.flush()?;
        Ok(if cycle.is_ok() { Status::Answered } else { Status::Undecided })
    }
}

fn map_file(path: &Path) -> Result<OutFile> {
    ensure!(
        Format::of(path) == Some(Format::Png),
        "--map writes a PNG, so its file must end in .png"
    );
    OutFile::check(path)
}

fn object(cycle: Option<&Cycle>, legend: Option<&Legend>) -> Value {
    let cells = |cycle: &Cycle| -> Map<_, _> {
        cycle
            .cells_by_period()
            .into_iter()
            .map(|(period, cells)| (period.to_string(), cells.into()))
            .collect()
    };
    let mut object = json!({
        "transient": cycle.map(|cycle| integer(cycle.transient())),
        "period": cycle.map(|cycle| integer(cycle.period())),
        "flashes_per_cycle": cycle.map(|cycle| integer(cycle.flashes_per_cycle())),
        "outcome": cycle.map_or("undecided", |cycle| cycle.synchronizes_at().map_or("never", |_| "synchronizes")),
        "part2": cycle.and_then(Cycle::synchronizes_at).map(integer),
        "period_factors": cycle.map(|cycle| cycle.period().factors()),
        "cell_periods": cycle.map(cells),
    });
    if let (Some(cycle), Some(legend)) = (cycle, legend) {
        let color = |period: u64| (period.to_string(), legend.color(period).to_string());
        object["map_colors"] = cycle.cells_by_period().into_keys().map(color).collect();
    }
    object
}

fn print(cycle: &Cycle, legend: Option<&Legend>, out: &mut impl Write) -> io::Result<()> {
    let synchronizes =
        cycle.synchronizes_at().map_or("never".into(), |step| format!("at step {step}"));
    writeln!(out, "Transient: {}", counted(cycle.transient(), "step", "steps"))?;
    writeln!(out, "Period: {}", draw::factored(cycle.period()))?;
    writeln!(out, "Flashes per cycle: {}", cycle.flashes_per_cycle())?;
    writeln!(out, "Synchronizes: {synchronizes}")?;
    writeln!(out, "\nCell period      Cells     Share{}", legend.map_or("", |_| "  Color"))?;
    for (period, cells) in cycle.cells_by_period() {
        let share = 100.0 * cells as f64 / cycle.cell_periods().len() as f64;
        write!(out, "{period:>11} {cells:>10} {share:>8.4}%")?;
        if let Some(color) = legend.map(|legend| legend.color(period)) {
            write!(out, "  {color}{}", map::swatch(color))?;
        }
        writeln!(out)?;
    }
    Ok(())
}
