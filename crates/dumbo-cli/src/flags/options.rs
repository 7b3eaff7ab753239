//! The flags for the rule, the limits and the seed.

use std::hash::BuildHasher;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use dumbo::{Grid, Neighbors, Rule, Search};
use dumbo_kit::number::{NEW_SEEDS, count};

use super::input::Input;
use super::values::count_in;
use crate::system::output;

// All that a command takes which searches a grid's future.
#[derive(clap::Args)]
pub struct Setup {
    #[command(flatten)]
    pub rule: RuleFlags,
    #[command(flatten)]
    pub limit: Limit,
    #[command(flatten)]
    pub threads: Threads,
}

impl Setup {
    pub fn grid(&self, input: &Input) -> Result<Grid> {
        self.threads.apply()?;
        input.grid(self.rule.rule())
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rule")]
pub struct RuleFlags {
    /// Opposite edges touch
    #[arg(long)]
    wrap: bool,
    /// The cells that a flash reaches [default: 8]
    #[arg(long, value_name = "N", value_parser = neighbors())]
    neighbors: Option<Neighbors>,
    /// A cell flashes above this level, 1 to 9 [default: 9]
    #[arg(long, value_name = "T", value_parser = count_in::<u8>(1..=9))]
    threshold: Option<u8>,
}

fn neighbors() -> impl TypedValueParser<Value = Neighbors> {
    PossibleValuesParser::new(["4", "8"])
        .map(|count| if count == "4" { Neighbors::Four } else { Neighbors::Eight })
}

impl RuleFlags {
    pub fn rule(&self) -> Rule {
        let classic = Rule::CLASSIC;
        classic
            .with_wrap(self.wrap)
            .with_neighbors(self.neighbors.unwrap_or(classic.neighbors))
            .with_threshold(self.threshold.unwrap_or(classic.threshold))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Threads {
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = count_in::<usize>(1..=1024))]
    threads: Option<usize>,
}

impl Threads {
    /// Without the flag, no thread starts until there is work for it.
    pub fn apply(&self) -> Result<()> {
        let Some(threads) = self.threads else { return Ok(()) };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        pool.build_global().with_context(|| format!("cannot start {threads} threads"))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limit {
    /// The most steps to simulate in search of a repeat [default: by the size of the grid]
    #[arg(long, value_name = "N", value_parser = count)]
    pub max_steps: Option<u64>,
}

impl Limit {
    pub fn search<'a>(&self, grid: &'a Grid) -> Search<'a> {
        self.max_steps.into_iter().fold(grid.search(), Search::with_max_steps)
    }
}

#[derive(clap::Args)]
pub struct Seed {
    /// The seed of the random grids [default: a new one, named on standard error]
    #[arg(long, value_name = "S", value_parser = count)]
    pub seed: Option<u64>,
}

impl Seed {
    pub fn or_new(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = std::hash::RandomState::new().hash_one(()) % NEW_SEEDS;
            output::note(format_args!("using --seed {seed}"));
            seed
        })
    }
}
