//! `dumbo render`

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use dumbo::{Grid, Search, Undecided};

use crate::input::Input;
use crate::interrupt;
use crate::options::{Limit, RuleFlags, Threads};
use crate::out_file::OutFile;
use crate::output::{self, Status};
use crate::picture::canvas::Canvas;
use crate::picture::fate::Fate;
use crate::picture::gif::{self, Animation};
use crate::picture::scene::Scene;
use crate::picture::svg::Plot;
use crate::picture::{Format, palette, png};
use crate::playhead::Playhead;
use crate::values::{Region, count, count_in};
use crate::words::counted;

/// Without `--steps`, a picture goes on for this many steps after the grid has settled.
const TAIL: u64 = 20;

// Where a picture stops without `--steps`, if the grid has not settled by then.
const GIF_CAP_FRAMES: u64 = 1000;
const GIF_CAP_CELLS: u64 = 500_000_000;
const SVG_CAP_STEPS: u64 = 10_000;

// The most steps from `--from` to `--steps`.
const GIF_MAX_STEPS: u64 = 100_000;
const SVG_MAX_STEPS: u64 = 10_000_000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  dumbo render input.txt -o run.gif
  dumbo render input.txt -o waves.gif --steps 3 --waves
  dumbo render big.txt -o far.png --steps 1e18 --region 0,0,200x100
  dumbo render input.txt -o flashes.svg

Without --steps, a GIF stops after at most 1000 frames (fewer above 500,000 cells), and a plot
after at most 10,000 steps.")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The file to write: .gif, .png or .svg
    #[arg(short, long, value_name = "OUT")]
    out: PathBuf,
    /// The first step (.gif, .svg) [default: 0]
    #[arg(long, value_name = "N", value_parser = count)]
    from: Option<u64>,
    /// The last step [default: 20 after the grid synchronizes or starts to cycle; 0 for .png]
    #[arg(long, value_name = "N", value_parser = count)]
    steps: Option<u64>,
    /// Draw only this part of the grid (.gif, .png)
    #[arg(long, value_name = "ROW,COL,WxH")]
    region: Option<Region>,
    /// The side of a cell in pixels, 1 to 256 (.gif, .png) [default: to suit the grid]
    #[arg(long, value_name = "PIXELS", value_parser = count_in::<usize>(1..=256))]
    scale: Option<usize>,
    /// Give each wave a frame of its own (.gif)
    #[arg(long)]
    waves: bool,
    /// Frames a second, 1 to 50; above 5, the picture may flash more than three times a second
    /// (.gif) [default: 5]
    #[arg(long, value_name = "N", value_parser = count_in::<u16>(1..=50))]
    fps: Option<u16>,
    #[command(flatten)]
    rule: RuleFlags,
    #[command(flatten)]
    limit: Limit,
    #[command(flatten)]
    threads: Threads,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let name = output::name(&self.out);
        let format = Format::of(&self.out).with_context(|| {
            format!("cannot tell the format of {name}; end it in .gif, .png or .svg")
        })?;
        self.check_flags(format)?;
        let file = OutFile::check(&self.out)?;
        self.threads.apply()?;
        let grid = self.input.grid(self.rule.rule())?;
        let region = Region::within(self.region, &grid)?;
        interrupt::catch()?;
        let written = match format {
            Format::Gif => self.gif(&grid, region, &file),
            Format::Png => self.png(&grid, region, &file),
            Format::Svg => self.svg(&grid, region, &file),
        };
        match written.map_err(anyhow::Error::downcast::<Undecided>) {
            Ok(contents) => output::note(format_args!("wrote {name}: {contents}")),
            Err(Ok(undecided)) => {
                interrupt::check()?;
                output::note(format_args!(
                    "{name} is not written: {}",
                    output::undecided(undecided)
                ));
                return Ok(Status::Undecided);
            }
            Err(Err(error)) => return Err(error),
        }
        Ok(Status::Answered)
    }

    fn check_flags(&self, format: Format) -> Result<()> {
        use Format::{Gif, Png, Svg};
        for (flag, given, applies, formats) in [
            ("--from", self.from.is_some(), format != Png, ".gif and .svg"),
            ("--region", self.region.is_some(), format != Svg, ".gif and .png"),
            ("--scale", self.scale.is_some(), format != Svg, ".gif and .png"),
            ("--waves", self.waves, format == Gif, ".gif"),
            ("--fps", self.fps.is_some(), format == Gif, ".gif"),
        ] {
            ensure!(applies || !given, "{flag} applies only to {formats}");
        }
        let (first, Some(last)) = (self.first(), self.steps) else { return Ok(()) };
        ensure!(first <= last, "--from {first} is after --steps {last}, which is the last step");
        let (picture, most) = match format {
            Gif => ("GIF", GIF_MAX_STEPS),
            Svg => ("plot", SVG_MAX_STEPS),
            Png => return Ok(()),
        };
        if last - first > most {
            bail!("a {picture} covers at most {most} steps; lower --steps, or raise --from");
        }
        Ok(())
    }

    fn first(&self) -> u64 {
        self.from.unwrap_or(0)
    }

    /// The default of `--steps`, before any cap. There is no end for a grid that is undecided.
    fn default_last(&self, fate: Option<&Fate>) -> u64 {
        fate.map_or(u64::MAX, |fate| fate.step().max(self.first()).saturating_add(TAIL))
    }

    fn gif(&self, grid: &Grid, region: Region, file: &OutFile) -> Result<String> {
        let canvas = Canvas::new(region.size, self.scale)?;
        let pixels = canvas.pixels();
        let animation = Animation::new(canvas, self.fps.unwrap_or(gif::DEFAULT_FPS))?;
        let mut search = self.limit.search(grid);
        let head = Playhead::at(self.first(), &mut search)?;
        let cap = GIF_CAP_CELLS / (region.size.width * region.size.height) as u64;
        let (last, cap) = match self.steps {
            Some(last) => (last, usize::MAX),
            None => {
                let last = self.default_last(self.fate(search)?.as_ref());
                (last, cap.clamp(2, GIF_CAP_FRAMES) as usize)
            }
        };
        let (mut frames, mut reached) = (0, 0);
        let scenes = gif::scenes(head, last, region, self.waves).take(cap).map(|(step, scene)| {
            (frames, reached) = (frames + 1, step);
            scene
        });
        file.replace(|out| animation.write(out, scenes))?;
        let frames = counted(frames, "frame", "frames");
        Ok(format!("{}, {frames} of {pixels} pixels{}", self.span(reached), capped(reached, last)))
    }

    fn png(&self, grid: &Grid, region: Region, file: &OutFile) -> Result<String> {
        let canvas = Canvas::new(region.size, self.scale)?;
        let step = self.steps.unwrap_or(0);
        let scene = Scene::after(step, &self.limit.search(grid).grid_after(step)?, region);
        file.replace(|out| png::write(out, &canvas, palette::shades(), scene.shades()))?;
        Ok(format!("step {step}, {} pixels", canvas.pixels()))
    }

    fn svg(&self, grid: &Grid, region: Region, file: &OutFile) -> Result<String> {
        let mut search = self.limit.search(grid);
        let head = Playhead::at(self.first(), &mut search)?;
        if let Some(last @ ..=1024) = self.steps {
            // Only a mark within the plot is needed, so a short plot gets a short search.
            search =
                search.with_max_steps((8 * last).min(self.limit.max_steps.unwrap_or(u64::MAX)));
        }
        let fate = self.fate(search)?;
        let wanted = self.steps.unwrap_or(self.default_last(fate.as_ref()));
        let last = self.steps.unwrap_or(wanted.min(self.first().saturating_add(SVG_CAP_STEPS)));
        let plot = Plot::measure(head, last)?;
        file.replace(|out| Ok(plot.write(out, region.size, fate.as_ref())?))?;
        Ok(format!("{}{}", self.span(last), capped(last, wanted)))
    }

    /// How the grid settles, if the search can tell. A picture can do without.
    fn fate(&self, mut search: Search<'_>) -> Result<Option<Fate>> {
        let fate = Fate::find(&mut search);
        interrupt::check()?;
        if let (Err(undecided), None) = (&fate, self.steps) {
            output::note(format_args!("the cycle is {}", output::undecided(*undecided)));
        }
        Ok(fate.ok())
    }

    fn span(&self, last: u64) -> String {
        format!("steps {} to {last}", self.first())
    }
}

fn capped(reached: u64, wanted: u64) -> &'static str {
    if reached < wanted { " (the default cap; --steps goes further)" } else { "" }
}
