//! `dumbo check`

use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};
use dumbo::{Grid, Rule};

use crate::check::answers::{Answer, Truth, judge};
use crate::check::matching::{self, Comparison};
use crate::check::report::{self, Report};
use crate::check::{child, printed, program};
use crate::input::{self, Input};
use crate::options::Limit;
use crate::output::{self, Status};
use crate::values::{count, count_in};
use crate::{interrupt, json};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  dumbo check input.txt --part1 1594 --part2 437   judge your answers
  dumbo check input.txt --trace output.txt         find the first wrong grid that you printed
  dumbo check -- python3 day11.py                  try your program, with grids on standard input
  dumbo check -- ./day11 {}                        the same, with each grid in a file
  dumbo check input.txt -- python3 day11.py        run it once, if it opens input.txt itself

Exit status: 0 all is right, 1 a fault was found, 2 unreadable or ambiguous, 3 undecided")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Your answer to part 1
    #[arg(long, value_name = "N", value_parser = count)]
    part1: Option<u64>,
    /// Your answer to part 2: a step, or `never`
    #[arg(long, value_name = "N", value_parser = step_or_never)]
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
    /// Your program and its arguments; {} stands for a file that holds the grid
    #[arg(last = true, value_name = "PROGRAM", conflicts_with_all = ["part1", "part2", "trace"])]
    program: Vec<OsString>,
    /// Judge only this part
    #[arg(long, value_name = "1|2", value_parser = count_in::<u8>(1..=2), help_heading = "Program")]
    #[arg(conflicts_with_all = ["part1", "part2", "trace"])]
    part: Option<u8>,
    /// Also try grids that are not 10x10
    #[arg(long, conflicts_with_all = ["file", "part1", "part2", "trace"], help_heading = "Program")]
    any_size: bool,
    /// Stop a run after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", help_heading = "Program")]
    #[arg(value_parser = count_in::<u64>(1..=u64::MAX), conflicts_with_all = ["part1", "part2", "trace"])]
    timeout: u64,
    #[command(flatten)]
    limit: Limit,
}

fn step_or_never(text: &str) -> Result<Answer, String> {
    if text == "never" { Ok(Answer::Never) } else { count(text).map(Answer::Number) }
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let report = match self.program.split_first() {
            Some((program, arguments)) => self.check_program(program, arguments)?,
            None => self.check_results()?,
        };
        match self.print(&report) {
            // A reader that has seen enough must not turn a fault into a pass.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
            printed => printed?,
        }
        report.last_words().into_iter().chain(report.note.map(Into::into)).for_each(output::note);
        Ok(report.status())
    }

    fn print(&self, report: &Report) -> io::Result<()> {
        let mut out = output::stdout();
        match self.json {
            true => json::write(&mut out, &report.json(self.reveal))?,
            false => report.write(&mut out, self.reveal, output::if_colored(report::DIFFERENCE))?,
        }
        out.flush()
    }

    fn truth(&self, grid: &Grid, part: u8) -> Truth {
        if part == 1 { Truth::part1(grid) } else { Truth::part2(&self.limit.search(grid).part2()) }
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
        let trace = trace.transpose()?;
        let answers = [(1, self.part1.map(Answer::Number)), (2, self.part2)]
            .into_iter()
            .filter_map(|(part, given)| Some(judge(&grid, part, given?, self.truth(&grid, part))))
            .collect();
        Ok(Report { grid: Some(grid), answers, trace, ..Report::default() })
    }

    fn check_program(&self, program: &OsStr, arguments: &[OsString]) -> Result<Report> {
        let parts = self.part.map_or(vec![1, 2], |part| vec![part]);
        let run = |grid: &Grid| child::run(program, arguments, grid, self.timeout);
        if self.input.file.is_none() {
            interrupt::catch()?;
            return program::on_trials(&parts, self.any_size, run);
        }
        let grid = self.input.grid(Rule::CLASSIC)?;
        let parts = parts.into_iter().map(|part| (part, self.truth(&grid, part))).collect();
        interrupt::catch()?;
        program::on_file(grid, parts, run)
    }
}

fn compare(grid: &Grid, path: &Path) -> Result<Comparison> {
    let source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(input::open(path)?) };
    let mut bytes = Vec::new();
    source.take(printed::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    let grids = printed::read(&bytes, grid.width(), grid.height()).map_err(Error::msg)?;
    matching::compare(grid, &grids)
}
