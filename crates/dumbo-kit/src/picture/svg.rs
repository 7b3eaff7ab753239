//! A plot of the flashes in each step.

use std::io::{self, Write};

use super::palette::Rgb;
use super::theme::{Inks, Theme};
use crate::play::Playhead;
use crate::progress::{Cancelled, Progress, Watch};
use crate::region::Size;
use crate::results::Fate;

const WIDTH: f64 = 900.0;
const HEIGHT: f64 = 420.0;

// The edges of the area that the bars fill.
const LEFT: f64 = 100.0;
const RIGHT: f64 = 870.0;
const TOP: f64 = 90.0;
const BOTTOM: f64 = 356.0;

/// With more steps than this, each bar stands for several.
const MAX_BARS: u64 = 1000;

/// About the width of a digit in a label.
const DIGIT: f64 = 8.5;

pub struct Plot {
    first: u64,
    pub last: u64,
    steps_per_bar: u64,
    bars: Vec<Bar>,
    inks: Inks,
}

#[derive(Clone, Default)]
struct Bar {
    steps: u64,
    flashes: u64,
    most: u64,
}

impl Plot {
    /// Takes the steps from the playhead's to step `last`.
    pub fn measure(
        mut head: Playhead,
        last: u64,
        theme: Theme,
        watch: &mut Watch<'_>,
    ) -> Result<Self, Cancelled> {
        let first = head.step;
        // A bar of fewer than ten steps could fall between the flashes of a synchronized grid.
        let steps_per_bar = match (last - first).div_ceil(MAX_BARS) {
            ..=1 => 1,
            least => round_up(least).max(10),
        };
        let mut bars = vec![Bar::default(); ((last - first) / steps_per_bar + 1) as usize];
        loop {
            let bar = &mut bars[((head.step - first) / steps_per_bar) as usize];
            bar.steps += 1;
            bar.flashes += head.flashes;
            bar.most = bar.most.max(head.flashes);
            if head.step == last {
                return Ok(Self { first, last, steps_per_bar, bars, inks: theme.inks() });
            }
            Progress::Plotting { step: head.step, last }.tell(watch)?;
            head.advance();
        }
    }

    pub fn write(&self, out: &mut impl Write, grid: Size, fate: Option<&Fate>) -> io::Result<()> {
        let Inks { paper, text, faint, bar: plain, peak, flash, .. } = self.inks;
        let about = fate.map_or(format!("{grid} grid"), |fate| format!("{grid} grid. {fate}."));
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="{faint}">
<title>Flashes per step: {about}</title>
<rect width="{WIDTH}" height="{HEIGHT}" rx="10" fill="{paper}"/>
<text x="{LEFT}" y="34" font-size="18" font-weight="bold" fill="{text}">Flashes per step</text>
<text x="{LEFT}" y="55">{about}</text>"#
        )?;
        let most = self.bars.iter().map(|bar| bar.most).fold(1, u64::max);
        let spacing = round_up(most.div_ceil(5));
        let top = most.next_multiple_of(spacing);
        let y = |flashes: f64| BOTTOM - (BOTTOM - TOP) * flashes / top as f64;
        self.write_axes(out, (0..=top / spacing).map(|n| (n * spacing, y((n * spacing) as f64))))?;
        let cells = grid.cells() as u64;
        let most = |bar: &Bar| bar.most as f64;
        let mean = |bar: &Bar| bar.flashes as f64 / bar.steps as f64;
        if self.steps_per_bar > 1 {
            self.write_bars(out, peak, |bar| Some(y(most(bar))))?;
        }
        let all_flash = |bar: &Bar| bar.flashes == cells * bar.steps;
        self.write_bars(out, plain, |bar| (!all_flash(bar)).then(|| y(mean(bar))))?;
        self.write_bars(out, flash, |bar| all_flash(bar).then(|| y(mean(bar))))?;
        if let Some(fate) = fate.filter(|fate| (self.first..=self.last).contains(&fate.step())) {
            self.write_mark(out, fate)?;
        }
        writeln!(out, "</svg>")
    }

    /// The width of one step.
    fn pitch(&self) -> f64 {
        (RIGHT - LEFT) / (self.last - self.first + 1) as f64
    }

    /// The middle of a step.
    fn x(&self, step: u64) -> f64 {
        LEFT + self.pitch() * ((step - self.first) as f64 + 0.5)
    }

    fn write_axes(
        &self,
        out: &mut impl Write,
        levels: impl Iterator<Item = (u64, f64)>,
    ) -> io::Result<()> {
        let Inks { rule, text, faint, names: [mean, peak], .. } = self.inks;
        for (flashes, y) in levels {
            writeln!(out, r#"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="{rule}"/>"#)?;
            let x = LEFT - 8.0;
            writeln!(out, r#"<text x="{x}" y="{y:.1}" dy="4" text-anchor="end">{flashes}</text>"#)?;
        }
        let label = self.last.to_string().len() as f64 * DIGIT;
        let spacing = round_up(((label + 36.0) / self.pitch()).ceil() as u64);
        for step in (self.first.div_ceil(spacing)..=self.last / spacing).map(|n| n * spacing) {
            let x = self.x(step);
            writeln!(out, r#"<path d="M{x:.1} {BOTTOM}v5" stroke="{faint}"/>"#)?;
            if x + label / 2.0 < WIDTH {
                let y = BOTTOM + 20.0;
                writeln!(out, r#"<text x="{x:.1}" y="{y}" text-anchor="middle">{step}</text>"#)?;
            }
        }
        let steps = match self.steps_per_bar {
            1 => "Step".into(),
            steps => format!("Step ({steps} to a bar: {mean} is their mean, {peak} their highest)"),
        };
        let x = (LEFT + RIGHT) / 2.0;
        let y = (TOP + BOTTOM) / 2.0;
        let low = HEIGHT - 18.0;
        writeln!(
            out,
            r#"<text x="{x}" y="{low}" text-anchor="middle" fill="{text}">{steps}</text>
<text transform="translate(22 {y}) rotate(-90)" text-anchor="middle" fill="{text}">Flashes</text>"#
        )
    }

    /// One path, with each bar for which `top` gives a height.
    fn write_bars(
        &self,
        out: &mut impl Write,
        color: Rgb,
        top: impl Fn(&Bar) -> Option<f64>,
    ) -> io::Result<()> {
        let pitch = self.pitch();
        let gap = if pitch < 6.0 { 0.0 } else { pitch / 10.0 };
        write!(out, r#"<path fill="{color}" d=""#)?;
        let mut edge = LEFT;
        for bar in &self.bars {
            let left = edge + gap;
            edge += pitch * bar.steps as f64;
            if let Some(top) = top(bar).filter(|_| bar.most > 0) {
                write!(out, "M{left:.2} {BOTTOM}V{top:.1}H{:.2}V{BOTTOM}z", edge - gap)?;
            }
        }
        writeln!(out, r#""/>"#)
    }

    fn write_mark(&self, out: &mut impl Write, fate: &Fate) -> io::Result<()> {
        let x = self.x(fate.step());
        let y = TOP - 10.0;
        let flash = self.inks.flash;
        let (anchor, shift) = if x > WIDTH / 2.0 { ("end", -7) } else { ("start", 7) };
        let label = match fate {
            Fate::Synchronizes(_) => fate.to_string(),
            Fate::Cycles { transient, .. } => format!("The cycle starts at step {transient}"),
        };
        writeln!(
            out,
            r#"<path d="M{x:.1} {BOTTOM}V{}" stroke="{flash}" stroke-dasharray="4 3"/>
<text x="{x:.1}" y="{y}" dx="{shift}" text-anchor="{anchor}" fill="{flash}">{label}</text>"#,
            y - 12.0
        )
    }
}

/// The first of 1, 2, 5, 10, 20, 50 and so on that is at least `least`.
fn round_up(least: u64) -> u64 {
    let power = 10u64.pow(least.max(1).ilog10());
    [1, 2, 5]
        .map(|digit| digit * power)
        .into_iter()
        .find(|&round| round >= least)
        .unwrap_or(10 * power)
}
