//! `dumbo census`

use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, bail};
use dumbo_kit::census::{Census, Error, Settings, Shard};
use dumbo_kit::progress::Progress;
use dumbo_kit::region::Size;

use super::census_file::{load, print, save};
use crate::flags::options::{Seed, Setup};
use crate::flags::values::{self, count_in};
use crate::system::out_file::{CHECKPOINT_EVERY, Claim, OutFile};
use crate::system::output::{self, Status};
use crate::system::{interrupt, progress};
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  dumbo census 10x10 --seed 1 --count 1e6
  dumbo census 10x10 --seed 1 --count 1e9 --shard 3/16 --out shard-3.json")]
pub struct Args {
    /// The width and the height
    #[arg(value_name = "WxH")]
    size: Size,
    #[command(flatten)]
    seed: Seed,
    /// Classify the grids 0 to N-1 of `dumbo generate`
    #[arg(long, value_name = "N", value_parser = count_in::<u64>(1..=u64::MAX))]
    count: u64,
    /// The levels to draw from [default: 0 to the threshold]
    #[arg(long, value_name = "LOW-HIGH", value_parser = values::levels)]
    levels: Option<RangeInclusive<u8>>,
    /// Do only part I of K, counting from 0
    #[arg(long, value_name = "I/K", requires = "seed")]
    shard: Option<Shard>,
    /// Save the result here as it grows, and resume it if it is there already; without
    /// --shard, also with a larger --count
    #[arg(short, long, value_name = "FILE", requires = "seed")]
    out: Option<PathBuf>,
    /// Print the result as a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    setup: Setup,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        self.setup.threads.apply()?;
        let seed = self.seed.or_new();
        let levels = self.levels.clone();
        let rule = self.setup.rule.rule();
        let settings =
            Settings::new(self.size, seed, self.count, levels, rule, self.setup.limit.max_steps)?;
        let file = self.out.as_deref().map(|path| OutFile::check(path)?.claim()).transpose()?;
        let mut census = self.resume(Census::new(settings, self.shard.unwrap_or(Shard::WHOLE)))?;
        interrupt::catch()?;
        run_and_save(&mut census, file.as_ref())?;
        let status = print(&census, self.json)?;
        if census.missing().is_empty() {
            return Ok(status);
        }
        if file.is_some() {
            output::note("interrupted and saved; the same command goes on from here");
        }
        Ok(Status::Interrupted)
    }

    /// The census in the output file, if there is one, and otherwise the fresh one.
    fn resume(&self, fresh: Census) -> Result<Census> {
        let Some(path) = self.out.as_deref().filter(|path| path.exists()) else { return Ok(fresh) };
        let name = output::name(path);
        let census = match fresh.resume(load(path)?) {
            Err(Error::NotResumable(saved)) => bail!(
                "{name} is from other settings, and was left as it is. It belongs to:\n  {} --shard {}",
                saved.settings.command(),
                String::from(saved.shard)
            ),
            resumed => resumed?,
        };
        output::note(format_args!(
            "resuming {name}, with {} grids to go",
            census.missing().count()
        ));
        Ok(census)
    }
}

/// Runs the census to its end or to an interrupt, with checkpoints on the way.
fn run_and_save(census: &mut Census, file: Option<&Claim>) -> Result<()> {
    let started = Instant::now();
    let resumed = census.tally.grids.0;
    let mut last_save = started;
    let mut saved = Ok(());
    // The caller sees an interrupt from the grids that are still missing.
    let _ = census.run_shown(|census| {
        progress::show(|| {
            text::census::progress(census, census.tally.grids.0 - resumed, started.elapsed())
        });
        if last_save.elapsed() >= CHECKPOINT_EVERY {
            saved = save(census, file);
            last_save = Instant::now();
        }
        if saved.is_ok() { progress::watch(Progress::Busy) } else { ControlFlow::Break(()) }
    });
    saved.and_then(|()| save(census, file))
}
