//! `dumbo census`

use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use dumbo::{Generator, Neighbors};

use super::census_files::{load, print, save};
use crate::census::{Census, Ranges, Settings, Shard, Tally};
use crate::natural::Whole;
use crate::options::{Limit, RuleFlags, Seed, Threads};
use crate::out_file::OutFile;
use crate::output::{self, Status};
use crate::values::{self, Size, count_in};
use crate::words::{grouped, roughly};
use crate::{interrupt, progress};

const CHECKPOINT_EVERY: Duration = Duration::from_secs(2);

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
    /// Save the result here as it grows, and resume it if it is there already
    #[arg(short, long, value_name = "FILE", requires = "seed")]
    out: Option<PathBuf>,
    /// Print the result as a JSON object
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
        let fresh = Census::new(self.settings(), self.shard.unwrap_or(Shard::WHOLE));
        let generator = fresh.settings.generator()?;
        let file = self.out.as_deref().map(OutFile::check).transpose()?;
        let mut census = self.resume(fresh)?;
        interrupt::catch()?;

        let tallies = start(generator, &census);
        let (started, resumed, mut saved) = (Instant::now(), census.tally.grids.0, Instant::now());
        while !interrupt::requested() {
            match tallies.recv_timeout(Duration::from_millis(50)) {
                Ok((range, tally)) => census.add(&Ranges::from(range), tally)?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            progress::show(|| progress(&census, census.tally.grids.0 - resumed, started.elapsed()));
            if saved.elapsed() >= CHECKPOINT_EVERY {
                save(&census, file.as_ref())?;
                saved = Instant::now();
            }
        }
        save(&census, file.as_ref())?;
        let status = print(&census, self.json)?;
        if census.missing().is_empty() {
            return Ok(status);
        }
        if file.is_some() {
            output::note("interrupted and saved; the same command goes on from here");
        }
        Ok(Status::Interrupted)
    }

    fn settings(&self) -> Settings {
        let rule = self.rule.rule();
        Settings {
            width: self.size.width,
            height: self.size.height,
            seed: Whole(self.seed.or_new()),
            count: Whole(self.count),
            levels: self.levels.clone().map_or((0, rule.threshold), RangeInclusive::into_inner),
            threshold: rule.threshold,
            neighbors: if rule.neighbors == Neighbors::Four { 4 } else { 8 },
            wrap: rule.wrap,
            max_steps: self.limit.max_steps.map(Whole),
        }
    }

    /// The census in the output file, if there is one, and otherwise the fresh one.
    fn resume(&self, fresh: Census) -> Result<Census> {
        let Some(path) = self.out.as_deref().filter(|path| path.exists()) else { return Ok(fresh) };
        let (saved, name) = (load(path)?, output::name(path));
        ensure!(
            (&saved.settings, saved.shard) == (&fresh.settings, fresh.shard),
            "{name} is from other settings, and was left as it is. It belongs to:\n  {} --shard {}",
            saved.settings.command(),
            String::from(saved.shard)
        );
        output::note(format_args!("resuming {name}, with {} grids to go", saved.missing().count()));
        Ok(saved)
    }
}

/// Sets every thread to classifying the missing grids, a fraction of a second's worth at a time.
/// The threads are not waited for, so that an interrupt is answered at once.
fn start(generator: Generator, census: &Census) -> Receiver<(Range<u64>, Tally)> {
    let Settings { width, height, max_steps, .. } = census.settings;
    let first_size = ((1 << 20) / (width * height) as u64).max(1);
    let to_do = Mutex::new(census.missing().iter().rev().collect::<Vec<_>>());
    let (sender, receiver) = mpsc::channel();
    rayon::spawn_broadcast(move |pool| {
        let take = |size: u64| {
            let mut to_do = to_do.lock().ok()?;
            let Range { start, end } = to_do.pop()?;
            // Smaller helpings toward the end, so that all threads finish together.
            let fair = ((end - start) / pool.num_threads() as u64).max(first_size);
            let count = size.min(fair).min(end - start);
            to_do.extend(Some(start + count..end).filter(|rest| !rest.is_empty()));
            Some((start, count))
        };
        let mut size = first_size;
        while let Some((start, count)) = take(size) {
            let started = Instant::now();
            let tally = Tally::of(&generator, start, count, max_steps.map(|steps| steps.0));
            if sender.send((start..start + count, tally)).is_err() {
                return;
            }
            size = if started.elapsed() < Duration::from_millis(250) { 2 * count } else { count };
        }
    });
    receiver
}

fn progress(census: &Census, new: u64, elapsed: Duration) -> String {
    let (done, left) = (census.tally.grids.0, census.missing().count());
    let rate = new as f64 / elapsed.as_secs_f64();
    let time_left = if new == 0 {
        String::new()
    } else {
        format!(", {} left", roughly((left as f64 / rate) as u64))
    };
    format!(
        "{} of {} grids, {} a second{time_left}",
        grouped(done),
        grouped(done + left),
        grouped(rate as u64)
    )
}
