//! The command line as a whole: which command was asked for.

use std::ffi::OsString;
use std::io::{IsTerminal, Write};
use std::path::Path;

use anyhow::{Result, bail};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::commands::{
    census, check, completions, cycle, generate, hunt, islands, man, merge, render, run, solve,
    trace, watch,
};
use crate::system::output::{self, Status};

/// Solve, explain, draw and explore the Dumbo Octopus automaton (Advent of Code 2021, day 11)
#[derive(Parser)]
#[command(
    name = "dumbo",
    version,
    args_conflicts_with_subcommands = true,
    max_term_width = 100,
    after_help = "Examples:
  dumbo input.txt                   both answers; the same as `dumbo solve input.txt`
  dumbo generate --puzzle | dumbo   the answers for a practice input

Exit status: 0 answered, 1 `check` found a fault, 2 bad usage, input or output, 3 undecided"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Args,
}

// Deferred, so that a run builds the flags of one command only.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Print the flashes in 100 steps, and the first step in which all cells flash
    Solve(solve::Args),
    /// Print the grid after some steps, however many
    Run(run::Args),
    /// Print the grid step by step, or wave by wave
    Trace(trace::Args),
    /// Prove what a grid does for ever
    Cycle(cycle::Args),
    /// Catalog the islands that a grid settles into, by kind
    Islands(islands::Args),
    /// Find out why your own solution is wrong, without being told the answer
    Check(check::Args),
    /// Play a grid in the terminal
    Watch(watch::Args),
    /// Draw an animation (.gif), one step (.png) or a plot of the flashes (.svg)
    Render(render::Args),
    /// Print a random grid that can be made again, on any machine and in any release
    Generate(generate::Args),
    /// Count how many random grids synchronize, how late, and what periods the others have
    Census(census::Args),
    /// Add up the results of census shards
    Merge(merge::Args),
    /// Breed grids with given answers, record periods, or record steps to synchronize
    Hunt(hunt::Args),
    /// Print a script that completes commands and flags in a shell
    Completions(completions::Args),
    /// Print the manual page of dumbo, or of one command
    Man(man::Args),
}

/// Reads the arguments and runs the command.
pub fn run(arguments: Vec<OsString>) -> Result<Status> {
    match arguments.get(1..).unwrap_or_default() {
        [] if std::io::stdin().is_terminal() => {
            anstream::eprint!("{}", definition().render_help().ansi());
            return Ok(Status::Failed);
        }
        [first, ..] => refuse_a_mistyped_command(Path::new(first))?,
        [] => {}
    }
    let cli = match definition()
        .try_get_matches_from(arguments)
        .and_then(|matches| Cli::from_arg_matches(&matches))
    {
        Ok(cli) => cli,
        Err(usage) => return show(&usage),
    };
    match cli.command.unwrap_or(Command::Solve(cli.solve)) {
        Command::Solve(args) => args.run(),
        Command::Run(args) => args.run(),
        Command::Trace(args) => args.run(),
        Command::Cycle(args) => args.run(),
        Command::Islands(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Watch(args) => args.run(),
        Command::Render(args) => args.run(),
        Command::Generate(args) => args.run(),
        Command::Census(args) => args.run(),
        Command::Merge(args) => args.run(),
        Command::Hunt(args) => args.run(),
        Command::Completions(args) => args.run(definition()),
        Command::Man(args) => args.run(definition()),
    }
}

fn definition() -> clap::Command {
    // So that `--steps -1` is a bad number, not an unknown flag.
    let negative = |command: clap::Command| command.allow_negative_numbers(true);
    negative(Cli::command()).mut_subcommands(negative)
}

/// Prints help, the version or a usage error.
fn show(usage: &clap::Error) -> Result<Status> {
    if usage.use_stderr() {
        let _ = usage.print();
        return Ok(Status::Failed);
    }
    let mut out = anstream::AutoStream::new(
        Box::new(output::stdout()) as Box<dyn Write>,
        output::color_choice(),
    );
    write!(out, "{}", usage.render().ansi())?;
    out.flush()?;
    Ok(Status::Answered)
}

/// Without this, `dumbo tarce` would be taken for a missing file.
fn refuse_a_mistyped_command(first: &Path) -> Result<()> {
    let Some(word) = first.to_str().filter(|word| word.chars().all(char::is_alphabetic)) else {
        return Ok(());
    };
    if Command::has_subcommand(word) || word == "help" || first.exists() {
        return Ok(());
    }
    let definition = definition();
    let distance = |name: &&str| strsim::osa_distance(&word.to_lowercase(), name);
    let names = definition.get_subcommands().map(clap::Command::get_name).chain(["help"]);
    match names
        .filter(|name| {
            distance(name) <= 1 + name.len() / 5 || word.len() > 2 && name.starts_with(word)
        })
        .min_by_key(distance)
    {
        Some(name) => {
            bail!("there is no command or file named '{word}'; did you mean `dumbo {name}`?")
        }
        None => Ok(()),
    }
}
