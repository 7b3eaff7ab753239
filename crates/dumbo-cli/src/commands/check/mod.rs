//! `dumbo check`

mod program;

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Error, Result, ensure};
use dumbo::{Grid, Rule};
use dumbo_kit::check::{Answer, Comparison, Doubt, Hints, Part, Report, Trial, Voice};
use dumbo_kit::number::count;
use program::Program;

use crate::flags::input::{self, Input};
use crate::flags::options::Limit;
use crate::flags::values::count_in;
use crate::system::interrupt;
use crate::system::output::{self, Status};
use crate::system::progress::watch;

const DIFFERENCE: Style = AnsiColor::BrightRed.on_default().bold();

/// What `check` advises, in the terms of the command.
pub const HINTS: Hints = Hints {
    reveal: "--reveal",
    part: "--part",
    timeout: "--timeout",
    trace: "dumbo check FILE --trace OUTPUT",
    program: "dumbo check -- PROGRAM",
    own_file: "If it opens a file of its own, name that with --input-as PATH; if it takes a file name, put \"{}\"\n\
               where the name goes. If its grid is in its source, give a command that builds it too.\n\
               For one run on your own input: `dumbo check FILE -- PROGRAM`.",
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  dumbo check input.txt --part1 1594 --part2 437   judge your answers
  dumbo check input.txt --trace output.txt         find the first wrong grid that you printed
  dumbo check -- python3 day11.py                  try your program, however it gets its input
  dumbo check -- ./day11 \"{}\"                      the same, with the name of a file for each grid
  dumbo check --input-as in/11.txt -- cargo run    the same, if that file is missing
  dumbo check input.txt -- python3 day11.py        run it once, and judge it against that grid

Exit status: 0 all is right, 1 a fault was found, 2 unreadable or ambiguous, 3 undecided")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Your answer to part 1
    #[arg(long, value_name = "N", value_parser = count)]
    part1: Option<u64>,
    /// Your answer to part 2: a step, or `never`
    #[arg(long, value_name = "N")]
    part2: Option<Answer>,
    /// A file with the grids that your program printed; - is standard input
    #[arg(long, value_name = "OUTPUT")]
    trace: Option<PathBuf>,
    /// Show the right answers too
    #[arg(long)]
    reveal: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Your program and its arguments; "{}" stands for a file that holds the grid
    #[arg(last = true, value_name = "PROGRAM", conflicts_with_all = ["part1", "part2", "trace"])]
    program: Vec<OsString>,
    /// Judge only this part
    #[arg(long, value_name = "1|2", value_parser = count_in::<u8>(1..=2), help_heading = "Program")]
    #[arg(conflicts_with_all = ["part1", "part2", "trace"])]
    part: Option<u8>,
    /// Also try grids that are not 10x10
    #[arg(long, conflicts_with_all = ["file", "part1", "part2", "trace"], help_heading = "Program")]
    any_size: bool,
    /// Put each grid in this file, in a scratch copy of the project; it need not exist
    #[arg(long, value_name = "PATH", requires = "program", help_heading = "Program")]
    #[arg(conflicts_with_all = ["part1", "part2", "trace"])]
    input_as: Option<PathBuf>,
    /// Stop a run after this long; the first has more, to build
    #[arg(long, value_name = "SECONDS", default_value = "10", help_heading = "Program")]
    #[arg(value_parser = count_in::<u64>(1..=u64::MAX), conflicts_with_all = ["part1", "part2", "trace"])]
    timeout: u64,
    #[command(flatten)]
    limit: Limit,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let style = output::if_colored(DIFFERENCE);
        let highlight = (&*format!("{style}"), &*format!("{style:#}"));
        let voice = Voice { hints: &HINTS, reveal: self.reveal, highlight };
        let report = match self.program.is_empty() {
            true => self.check_results()?,
            false => self.check_program(&voice)?,
        };
        output::print(|out| match self.json {
            true => output::json(out, &report.fields(self.reveal)),
            false => write!(out, "{}", voice.report(&report)),
        })?;
        voice.notes(&report).for_each(output::note);
        Ok(match report.correct() {
            Some(true) => Status::Answered,
            Some(false) => Status::Fault,
            None => Status::Undecided,
        })
    }

    fn check_results(&self) -> Result<Report> {
        ensure!(
            self.part1.is_some() || self.part2.is_some() || self.trace.is_some(),
            "there is nothing to check\n\n\
             Usage: dumbo check FILE --part1 N --part2 M\n       \
             dumbo check FILE --trace OUTPUT\n       \
             dumbo check [FILE] -- PROGRAM...\n\n`--help` shows more."
        );
        ensure!(
            self.trace.as_ref().is_none_or(|trace| trace != "-")
                || self.input.file.as_ref().is_some_and(|file| file != "-"),
            "the grid and the trace cannot both come from standard input; name the grid's file"
        );
        let grid = self.input.grid(Rule::CLASSIC)?;
        let trace = self.trace.as_deref().map(|path| {
            let name = if path == "-" { "standard input".into() } else { output::name(path) };
            compare(&grid, path).context(name)
        });
        let given = (self.part1, self.part2);
        let trace = trace.transpose()?;
        Ok(Report::of_results(&mut self.limit.search(&grid), given, trace, &mut watch)?)
    }

    fn check_program(&self, voice: &Voice<'_>) -> Result<Report> {
        let parts = Part::chosen(self.part);
        let doubt = |doubt: Doubt| Error::msg(voice.doubt(&doubt));
        let grid = self.input.file.as_ref().map(|_| self.input.grid(Rule::CLASSIC)).transpose()?;
        let program = Program {
            words: &self.program,
            seconds: self.timeout,
            input_as: self.input_as.as_deref(),
            file: self.input.file.as_deref().filter(|&file| file != "-"),
        };
        interrupt::catch()?;
        let trial = match &grid {
            Some(grid) => {
                Trial::on_grid(parts, &mut self.limit.search(grid), &mut watch).map_err(doubt)?
            }
            None => Trial::on_our_grids(parts, self.any_size, &mut watch)?,
        };
        program.judge(trial.watching())?.map_err(doubt)
    }
}

fn compare(grid: &Grid, path: &Path) -> Result<Comparison> {
    let source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(input::open(path)?) };
    Ok(Comparison::find(grid, source, &mut watch)?)
}
