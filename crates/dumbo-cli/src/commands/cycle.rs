//! `dumbo cycle`

use std::path::PathBuf;

use anyhow::Result;
use dumbo_kit::picture::map::Map;
use dumbo_kit::region::Region;
use dumbo_kit::results::CycleReport;

use crate::flags::input::Input;
use crate::flags::options::Setup;
use crate::flags::values::{count_in, png_file};
use crate::system::output::{self, Status};
use crate::system::progress::watch;
use crate::text::{self, picture_error};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  dumbo cycle input.txt
  dumbo generate 1000x1000 --seed 1 | dumbo cycle --json
  dumbo cycle big.txt --map islands.png --legend --region 0,0,200x100")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Draw each cell in the color of its period, and print the colors
    #[arg(long, value_name = "OUT.png")]
    map: Option<PathBuf>,
    /// Put a legend under the map
    #[arg(long, requires = "map")]
    legend: bool,
    /// Map only this part of the grid
    #[arg(long, value_name = "ROW,COL,WxH", requires = "map")]
    region: Option<Region>,
    /// The side of a cell of the map in pixels, 1 to 256 [default: to suit the grid]
    #[arg(long, value_name = "PIXELS", requires = "map", value_parser = count_in::<usize>(dumbo_kit::picture::SCALES))]
    scale: Option<usize>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    setup: Setup,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let file = self.map.as_deref().map(|path| png_file("--map", path)).transpose()?;
        let grid = self.setup.grid(&self.input)?;
        let map = || Map::new(&grid, self.region, self.scale, self.legend).map_err(picture_error);
        let map = file.map(|file| map().map(|map| (file, map))).transpose()?;
        let mut report = CycleReport::find(&mut self.setup.limit.search(&grid), &mut watch)?;
        match (map, &report.cycle) {
            (Some((file, map)), Ok(cycle)) => {
                let draw = |out: &mut _| map.write(out, cycle, &mut watch).map_err(picture_error);
                file.claim()?.replace(draw)?;
                report.is_mapped = true;
            }
            (Some(_), Err(_)) => output::note("no map is written without a proved cycle"),
            (None, _) => {}
        }
        if self.json
            && let Err(undecided) = &report.cycle
        {
            output::note(text::undecided(*undecided));
        }
        output::print(|out| {
            if self.json { output::json(out, &report) } else { text::cycle::write(&report, out) }
        })?;
        Ok(if report.cycle.is_ok() { Status::Answered } else { Status::Undecided })
    }
}
