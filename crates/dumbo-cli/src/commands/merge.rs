//! `dumbo merge`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::census_files::{load, print, save};
use crate::census::{Census, Shard};
use crate::out_file::OutFile;
use crate::output::{self, Status};

#[derive(clap::Args)]
#[command(after_help = "Example:
  dumbo merge shard-*.json --out census.json")]
pub struct Args {
    /// Results of `dumbo census --out` or of an earlier merge
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Save the sum here
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print the result as a JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let file = self.out.as_deref().map(OutFile::check).transpose()?;
        let mut sum = Census { shard: Shard::WHOLE, ..load(&self.files[0])? };
        for path in &self.files[1..] {
            let part = load(path)?;
            ensure!(
                part.settings == sum.settings,
                "the files are from different settings:\n  {}: {}\n  {}: {}",
                output::name(&self.files[0]),
                sum.settings.command(),
                output::name(path),
                part.settings.command()
            );
            sum.add(&part.done, part.tally).context(output::name(path))?;
        }
        if let Some(path) = self.out.as_deref().filter(|path| path.exists()) {
            let old = load(path)?;
            let is_covered = old
                .done
                .iter()
                .all(|old| sum.done.iter().any(|new| new.start <= old.start && old.end <= new.end));
            ensure!(
                old.settings == sum.settings && is_covered,
                "{} holds results that this sum lacks, and was left as it is",
                output::name(path)
            );
        }
        save(&sum, file.as_ref())?;
        print(&sum, self.json)
    }
}
