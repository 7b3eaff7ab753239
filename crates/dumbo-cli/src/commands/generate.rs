//! `dumbo generate`

use std::io::Write;
use std::ops::RangeInclusive;

use anyhow::Result;
use dumbo::Generator;
use dumbo_kit::number::count;
use dumbo_kit::region::Size;

use crate::flags::options::{RuleFlags, Seed};
use crate::flags::values;
use crate::system::output::{self, Status};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  dumbo generate 1000x1000 --seed 1 > big.txt
  dumbo generate --puzzle --seed 7")]
pub struct Args {
    /// The width and the height
    #[arg(value_name = "WxH", required_unless_present = "puzzle")]
    size: Option<Size>,
    #[command(flatten)]
    seed: Seed,
    /// Which of the seed's grids to print
    #[arg(long, value_name = "I", default_value = "0", value_parser = count)]
    index: u64,
    /// The levels to draw from [default: 0 to the threshold]
    #[arg(long, value_name = "LOW-HIGH", value_parser = values::levels)]
    levels: Option<RangeInclusive<u8>>,
    /// A practice input: 10x10, levels 1 to 8, synchronizing at a step from 200 to 800
    #[arg(long, conflicts_with_all = ["size", "levels", "wrap", "neighbors", "threshold"])]
    puzzle: bool,
    #[command(flatten)]
    rule: RuleFlags,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let rule = self.rule.rule();
        let seed = self.seed.or_new();
        let grid = match self.size {
            Some(size) => Generator::new(size.width, size.height, seed)?
                .with_rule(rule)?
                .with_levels(self.levels.unwrap_or(0..=rule.threshold))?
                .grid(self.index),
            None => Generator::puzzle(seed, self.index),
        };
        let mut out = output::stdout();
        writeln!(out, "{grid}")?;
        out.flush()?;
        Ok(Status::Answered)
    }
}
