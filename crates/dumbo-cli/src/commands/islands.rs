//! `dumbo islands`

use std::io::Seek;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use dumbo::Search;
use dumbo_kit::islands::{Catalog, Extract, ExtractListing, Listing};
use dumbo_kit::picture::{self, Error, Format, sheet};
use dumbo_kit::region::Size;
use dumbo_kit::results::CycleReport;
use dumbo_kit::saved_rule::SavedRule;
use dumbo_kit::words::bytes;

use crate::flags::input::Input;
use crate::flags::options::Setup;
use crate::flags::values::{count_in, format_of};
use crate::system::out_file::OutFile;
use crate::system::output::{self, Status};
use crate::system::progress::watch;
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  dumbo generate 300x300 --seed 1 | dumbo islands -o kinds.png
  dumbo islands big.txt --all --json
  dumbo islands big.txt --kind p936-38-d3f75ba096 --extract -o island.gif > island.txt

An island is a largest joined set of cells whose periods do not divide the commonest one.")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// List every island too
    #[arg(long)]
    all: bool,
    /// List only this kind, and each of its islands
    #[arg(long, value_name = "NAME")]
    kind: Option<String>,
    /// Print a small grid in which an island of that kind lives on
    #[arg(long, requires = "kind", conflicts_with_all = ["all", "kinds"])]
    extract: bool,
    /// Draw a sheet of the families (.png), or with --extract a period of the island (.gif)
    #[arg(short, long, value_name = "OUT")]
    out: Option<PathBuf>,
    /// Draw the N commonest kinds on the sheet instead
    #[arg(long, value_name = "N", requires = "out", value_parser = count_in::<usize>(1..=u64::MAX))]
    kinds: Option<usize>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    setup: Setup,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let file = self.out.as_deref().map(|path| self.check(path)).transpose()?;
        let grid = self.setup.grid(&self.input)?;
        let mut search = self.setup.limit.search(&grid);
        let catalog = match CycleReport::find(&mut search, &mut watch)?.cycle {
            Ok(cycle) => Catalog::find(&cycle, &mut search, &mut watch)?,
            Err(undecided) => return self.give_up(text::undecided(undecided)),
        };
        let catalog = match &self.kind {
            Some(name) => catalog
                .only(name)
                .map_err(|error| anyhow!("--kind: {error}; without --kind, all are listed"))?,
            None => catalog,
        };
        let file = file.zip(self.out.as_deref().map(output::name));
        match self.extract {
            true => self.print_extract(&catalog, &mut search, file),
            false => self.print_catalog(&catalog, file),
        }
    }

    fn check(&self, path: &Path) -> Result<OutFile> {
        let (format, fault) = match self.extract {
            true => {
                (Format::Gif, "with --extract, --out writes a GIF, so its file must end in .gif")
            }
            false => (
                Format::Png,
                "--out writes a PNG, so its file must end in .png; a GIF needs --extract",
            ),
        };
        ensure!(format_of(path) == Some(format), fault);
        OutFile::check(path)
    }

    fn print_catalog(&self, catalog: &Catalog, file: Option<(OutFile, String)>) -> Result<Status> {
        if let Some((file, name)) = file {
            let drawn = file.claim()?.replace(|out| {
                sheet::write(out, catalog, self.kinds, &mut watch).map_err(|error| match error {
                    Error::Halt(_) | Error::Io(_) => anyhow!("{error}"),
                    _ => anyhow!("{error}; lower --kinds"),
                })
            })?;
            output::note(format_args!("wrote {name}: {drawn}"));
        }
        let all = self.all || self.kind.is_some();
        output::print(|out| match self.json {
            true => output::json(out, &catalog.listing(all)),
            false => text::islands::write(catalog, all, out),
        })?;
        Ok(Status::Answered)
    }

    /// The `catalog` has just one kind.
    fn print_extract(
        &self,
        catalog: &Catalog,
        search: &mut Search<'_>,
        file: Option<(OutFile, String)>,
    ) -> Result<Status> {
        let kind = &catalog.kinds[0];
        let rule = SavedRule::from(search.grid().rule());
        let found = Extract::find(&kind.name, catalog, search, &mut watch)?;
        output::note(match &found {
            Some(Extract { grid, island, .. }) => {
                let flags = String::from_iter(rule.flags().map(|flag| format!(" {flag}")));
                let under = if flags.is_empty() { flags } else { format!(", with{flags}") };
                let size = Size::of(grid);
                format!("{} lives on at {} of this {size} grid{under}", kind.name, island.region)
            }
            None => format!("found no small grid in which {} lives on", kind.name),
        });
        if let Some((extract, (file, name))) = found.as_ref().zip(file) {
            let (contents, size) = file.claim()?.replace(|out| {
                let drawn = picture::island(&mut *out, extract, &mut watch);
                Ok((drawn.map_err(|error| anyhow!("{error}"))?, bytes(out.stream_position()?)))
            })?;
            let cap = if contents.is_capped { " (a whole period would be too long)" } else { "" };
            output::note(format_args!("wrote {name}: {contents}, {size}{cap}"));
        }
        output::print(|out| match &found {
            _ if self.json => {
                output::json(out, &found.as_ref().map(Extract::listing).unwrap_or_default())
            }
            Some(extract) => writeln!(out, "{}", extract.grid),
            None => Ok(()),
        })?;
        Ok(if found.is_some() { Status::Answered } else { Status::Undecided })
    }

    fn give_up(&self, undecided: String) -> Result<Status> {
        if self.out.is_some() {
            output::note("no picture is written without a proved cycle");
        }
        if self.json || self.extract {
            output::note(&undecided);
        }
        output::print(|out| match (self.json, self.extract) {
            (true, true) => output::json(out, &ExtractListing::default()),
            (true, false) => output::json(out, &Listing::default()),
            (false, true) => Ok(()),
            (false, false) => writeln!(out, "Islands: {undecided}"),
        })?;
        Ok(Status::Undecided)
    }
}
