//! `dumbo merge`

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use dumbo_kit::census::{Census, Error, Shard};

use super::census_file::{load, print, save};
use crate::system::out_file::OutFile;
use crate::system::output::{self, Status};
use crate::system::wildcards;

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
        let files = wildcards::expand(self.files)?;
        let file = self.out.as_deref().map(OutFile::check).transpose()?;
        let mut sum = Census { shard: Shard::WHOLE, ..load(&files[0])? };
        for path in &files[1..] {
            match sum.merge(load(path)?) {
                Err(ref error @ Error::Mixed(ref settings)) => bail!(
                    "{error}:\n  {}: {}\n  {}: {}",
                    output::name(&files[0]),
                    sum.settings.command(),
                    output::name(path),
                    settings.command()
                ),
                merged => merged.context(output::name(path))?,
            }
        }
        let file = file.map(OutFile::claim).transpose()?;
        if let Some(path) = self.out.as_deref().filter(|path| path.exists()) {
            let name = output::name(path);
            ensure!(
                sum.covers(&load(path)?),
                "{name} holds results that this sum lacks, and was left as it is"
            );
        }
        save(&sum, file.as_ref())?;
        print(&sum, self.json)
    }
}
