//! Gets a grid from a file or from standard input.

use std::fs::File;
use std::io::{ErrorKind, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use dumbo::{Grid, Labels, ReadErrorKind, Reader, Rule};
use dumbo_kit::input::{self, InputError};

use super::values::count_in;
use crate::system::output;

// The one grid that a command works on. A doc comment here would replace each command's own.
#[derive(clap::Args)]
pub struct Input {
    /// The grid; none, or -, is standard input
    pub file: Option<PathBuf>,
    #[command(flatten)]
    flags: ReadFlags,
}

impl Input {
    pub fn grid(&self, rule: Rule) -> Result<Grid> {
        self.flags.grid(self.file.as_deref(), rule)
    }
}

#[derive(clap::Args)]
pub struct ReadFlags {
    /// Cut a grid that is given as a single row into rows this long
    #[arg(long, value_name = "W", value_parser = count_in::<usize>(1..=Grid::MAX_CELLS as u64))]
    width: Option<usize>,
    /// Which of a table's first row (header) and first column (index) are labels
    #[arg(long, value_name = "WHICH", value_parser = labels())]
    labels: Option<Labels>,
    #[arg(skip)]
    best_of_hunt: bool,
}

pub fn labels() -> impl TypedValueParser<Value = Labels> {
    PossibleValuesParser::new(input::LABELS).map(|name| input::labels(&name))
}

impl ReadFlags {
    /// For the grid that a hunt starts from.
    pub fn for_hunt(width: usize, labels: Option<Labels>) -> Self {
        Self { width: Some(width), labels, best_of_hunt: true }
    }

    pub fn grid(&self, path: Option<&Path>, rule: Rule) -> Result<Grid> {
        ensure!(
            path.is_some() || !std::io::stdin().is_terminal(),
            "no grid was given\n\nUsage: dumbo [COMMAND] [OPTIONS] FILE\n\nName a file, pipe a grid in, \
             or give - and type one. `--help` shows more."
        );
        let path = path.filter(|&path| path != "-");
        let name = path.map_or_else(|| "standard input".into(), output::name);
        self.read(path, &name, rule).context(name)
    }

    fn read(&self, path: Option<&Path>, name: &str, rule: Rule) -> Result<Grid> {
        let reader = self.width.into_iter().fold(Reader::new(), Reader::with_width);
        let reader = self.labels.into_iter().fold(reader, Reader::with_labels);
        let source: Box<dyn Read> = match path {
            Some(path) => Box::new(open(path)?),
            None => Box::new(std::io::stdin().lock()),
        };
        let read = if self.best_of_hunt { input::Input::read_best } else { input::Input::read };
        let input = read(source, &reader, rule).map_err(explained)?;
        for note in &input.notes {
            let hint = if note.doubts_labels() {
                " (say which with --labels none|header|index|both)"
            } else {
                ""
            };
            output::note(format_args!("{name}: {note}{hint}"));
        }
        if let Some(saved) = input.other_rule {
            let flags = Vec::from_iter(saved.flags()).join(" ");
            let flags = if flags.is_empty() { "no flag for the rule" } else { &flags };
            output::note(format_args!(
                "{name}: it was saved under another rule; for that one, give {flags}"
            ));
        }
        Ok(input.grid)
    }
}

/// The error, with the flags that mend it.
fn explained(error: InputError) -> anyhow::Error {
    if let InputError::Read(cause) = &error
        && let ReadErrorKind::Ambiguous { side, .. } = cause.kind()
    {
        let cells = side * side;
        return anyhow!(
            "{error}\nSay which with --width {side} (a square) or --width {cells} (one row)."
        );
    }
    error.into()
}

/// Opens a file to read, with plain words for the usual failures.
pub fn open(path: &Path) -> Result<File> {
    ensure!(!path.is_dir(), "this is a folder, not a file");
    match File::open(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename) => {
            bail!("no such file")
        }
        opened => opened.context("cannot open the file"),
    }
}
