//! `dumbo hunt`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use dumbo::Grid;
use dumbo_kit::hunt::{Goal, Hunt, Limits, Record, Saved, Settings};
use dumbo_kit::number::count;
use dumbo_kit::progress::Progress;
use dumbo_kit::region::Size;
use dumbo_kit::saved_rule::SavedRule;
use dumbo_kit::words::{counted, grouped};

use crate::flags::input::{self, ReadFlags, labels};
use crate::flags::options::{RuleFlags, Seed, Threads};
use crate::flags::values::count_in;
use crate::system::out_file::{CHECKPOINT_EVERY, Claim, OutFile};
use crate::system::output::{self, Status};
use crate::system::{interrupt, progress};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  dumbo hunt 10x10 --seed 1 --seconds 60
  dumbo hunt 10x10 --seed 1 --tries 1e8 --out hunt.json
  dumbo hunt 10x10 --seed 2 --goal sync --tries 1e6 --start best.txt
  dumbo hunt 10x10 --part2 2021 > input.txt")]
pub struct Args {
    /// The width and the height
    #[arg(value_name = "WxH")]
    size: Size,
    #[command(flatten)]
    seed: Seed,
    /// What makes a record
    #[arg(long, default_value = "period", value_parser = goal())]
    goal: Goal,
    /// Instead of records, print a grid with exactly this many flashes in 100 steps, and stop
    #[arg(long, value_name = "N", value_parser = count, conflicts_with = "goal")]
    part1: Option<u64>,
    /// Likewise, or also, with this first step in which all cells flash
    #[arg(long, value_name = "N", value_parser = count_in::<u64>(1..=u64::MAX), conflicts_with = "goal")]
    part2: Option<u64>,
    /// Stop after this long [default: 10, unless --tries is given]
    #[arg(long, value_name = "T", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Stop after this many grids in all; the result is then the same on any number of threads
    #[arg(long, value_name = "N", value_parser = count_in::<u64>(1..=u64::MAX))]
    tries: Option<u64>,
    /// Start from a known grid, or from the best in the output or the file of a hunt
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Which of that grid's first row (header) and first column (index) are labels
    #[arg(long, value_name = "WHICH", value_parser = labels(), requires = "start")]
    labels: Option<dumbo::Labels>,
    /// Save the hunt here as it goes, and resume it if it is there already
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print one JSON object for each new best; the last is the result
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rule: RuleFlags,
    #[command(flatten)]
    threads: Threads,
}

fn goal() -> impl TypedValueParser<Value = Goal> {
    let names = [("period", "The longest period"), ("sync", "The latest synchronization")];
    PossibleValuesParser::new(names.map(|(name, help)| PossibleValue::new(name).help(help)))
        .map(|name| if name == "sync" { Goal::Sync } else { Goal::Period })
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
        let file = self.out.as_deref().map(OutFile::check).transpose()?;
        let start = self.start()?;
        let file = file.map(OutFile::claim).transpose()?;
        let mut hunt = self.resume(start)?;
        interrupt::catch()?;
        let hunted = self.hunt(&mut hunt, file.as_ref());
        // Even a closed pipe loses no work.
        save(&hunt, file.as_ref()).and(hunted)?;
        if interrupt::requested() && file.is_some() {
            output::note("interrupted and saved; the same command goes on from here");
        }
        let tries = counted(hunt.tries, "try", "tries");
        match &hunt.best {
            Some(_) if self.json => {}
            Some(best) if best.goal.is_order() => {
                output::note(format_args!("{best}; found in {tries}"));
                output::print(|out| writeln!(out, "{}", best.grid))?
            }
            Some(best) => {
                output::print(|out| writeln!(out, "\nBest of {tries}: {best}\n{}", best.grid))?
            }
            None if self.goal().is_order() => {
                let is_out_of_tries = self.tries.is_some_and(|most| hunt.tries >= most);
                let limit = if is_out_of_tries { "--tries" } else { "--seconds" };
                output::note(format_args!(
                    "found no grid with these answers in {tries}; one may still exist (raise {limit} to look longer)"
                ))
            }
            None => output::note(format_args!("no grid was proved to meet the goal in {tries}")),
        }
        Ok(match hunt.best {
            _ if interrupt::requested() => Status::Interrupted,
            Some(_) => Status::Answered,
            None => Status::Undecided,
        })
    }

    fn goal(&self) -> Goal {
        Goal::order(self.part1, self.part2).unwrap_or(self.goal)
    }

    fn start(&self) -> Result<Option<Grid>> {
        let flags = ReadFlags::for_hunt(self.size.width, self.labels);
        self.start.as_deref().map(|path| flags.grid(Some(path), self.rule.rule())).transpose()
    }

    /// The hunt in the output file, if there is one, and otherwise a fresh one. The file supplies a
    /// seed or a start that is not given.
    fn resume(&self, start: Option<Grid>) -> Result<Hunt> {
        let goal = self.goal();
        let size = self.size;
        let rule = self.rule.rule();
        let Some(path) = self.out.as_deref().filter(|path| path.exists()) else {
            return Ok(Hunt::new(Settings { goal, size, seed: self.seed.or_new(), rule, start })?);
        };
        let name = output::name(path);
        let saved =
            input::open(path).and_then(|file| Ok(Saved::read(file)?)).context(name.clone())?;
        let theirs = saved.settings();
        let seed = self.seed.seed.unwrap_or(theirs.seed);
        let start = start.or(theirs.start.clone());
        let other = if start == theirs.start { "other settings" } else { "another --start" };
        ensure!(
            *theirs == Settings { goal, size, seed, rule, start },
            "{name} is from {other}, and was left as it is. This goes on with it:\n  {} --out {name}",
            command(theirs)
        );
        let hunt = saved.resume(&mut progress::watch).context(name.clone())?;
        output::note(format_args!(
            "resuming {name}, after {}",
            counted(hunt.tries, "try", "tries")
        ));
        Ok(hunt)
    }

    /// Prints the best so far and each new one, until the tries or the time are up.
    fn hunt(&self, hunt: &mut Hunt, file: Option<&Claim>) -> Result<()> {
        hunt.best.iter().try_for_each(|record| self.print(record))?;
        let started = Instant::now();
        let mut last_save = started;
        let mut watch = |progress: Progress| {
            if let Progress::Tries(tries) = progress {
                progress::show(|| {
                    format!("{} tries in {} s", grouped(tries), started.elapsed().as_secs())
                });
            }
            progress::watch(progress)
        };
        let pause = |hunt: &Hunt, is_record| {
            hunt.best.iter().filter(|_| is_record).try_for_each(|record| self.print(record))?;
            if last_save.elapsed() >= CHECKPOINT_EVERY {
                save(hunt, file)?;
                last_save = Instant::now();
            }
            Ok(())
        };
        let limits = Limits { tries: self.tries, time: self.seconds };
        hunt.run(limits, || started.elapsed(), pause, &mut watch)
    }

    /// Prints a record whole and at once, so that no way of ending the hunt loses it.
    fn print(&self, record: &Record) -> io::Result<()> {
        let mut out = output::stdout();
        if self.json {
            output::json(&mut out, record)?;
        } else if !record.goal.is_order() {
            let grid = record.grid.to_string().replace('\n', "/");
            writeln!(out, "Try {}: {record}\n  {grid}", record.tries)?;
        }
        out.flush()
    }
}

fn save(hunt: &Hunt, file: Option<&Claim>) -> Result<()> {
    file.map_or(Ok(()), |file| file.replace(|out| Ok(output::json(out, &hunt.file())?)))
}

fn command(&Settings { goal, size, seed, rule, .. }: &Settings) -> String {
    let goal = match goal {
        Goal::Period => vec![],
        Goal::Sync => vec!["--goal sync".into()],
        Goal::Order { part1, part2 } => {
            let parts = [part1, part2].into_iter().zip(1..);
            parts.filter_map(|(answer, part)| Some(format!("--part{part} {}", answer?))).collect()
        }
    };
    let flags = goal.into_iter().chain(SavedRule::from(rule).flags());
    flags.fold(format!("dumbo hunt {size} --seed {seed}"), |command, flag| command + " " + &flag)
}
