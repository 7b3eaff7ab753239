//! One step around one cell, wave by wave, with the learner's grid beside it.

use dumbo::{Grid, Rule};
use dumbo_kit::check::{self, Change, Difference};
use dumbo_kit::picture::palette::Shade;
use dumbo_kit::picture::scene::Scene;
use dumbo_kit::play::{Cascade, Waves};
use dumbo_kit::region::Region;
use serde::Serialize;
use tsify::Tsify;

use crate::crossing::{self, Answer, watch};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Replay {
    step: u64,
    /// The row and the column of the cell that is followed.
    cell: (usize, usize),
    region: crossing::Region,
    /// The start, each of their lines that changes the cell, each right wave, and the end.
    frames: Vec<ReplayFrame>,
    theirs: Sight,
    differs: Vec<bool>,
    /// Whether the first frame stays in sight beside the two grids.
    shows_before: bool,
}

#[derive(Clone, Serialize, Tsify)]
struct ReplayFrame {
    title: String,
    sight: Sight,
    /// What has become of the cell.
    text: String,
    /// The neighbors that have raised it.
    givers: Vec<(usize, usize)>,
    yours: Option<AfterLine>,
}

/// Their grid just after one of their lines.
#[derive(Clone, Serialize, Tsify)]
struct AfterLine {
    at: Line,
    sight: Sight,
}

/// A line of one of their files, from 1.
#[derive(Clone, Serialize, Tsify)]
pub struct Line {
    file: String,
    line: u32,
}

impl From<&check::Line> for Line {
    fn from(at: &check::Line) -> Self {
        Self { file: at.file.clone(), line: at.line }
    }
}

/// The cells of a region, row by row.
#[derive(Clone, Serialize, Tsify)]
struct Sight {
    levels: Vec<Option<i32>>,
    shades: Vec<u8>,
}

type Cell = (usize, usize);

pub fn of(shown: &Difference<'_>) -> Answer<Replay> {
    let &Difference { wrong, region, is_smallest, changes } = shown;
    let cell = wrong.cell_to_explain();
    let theirs = shown.cells().map(|cell| wrong.theirs(cell)).map(|it| (it, shown.shade(it)));
    let mut frames = frames(wrong.step, wrong.before.as_ref(), &wrong.right, cell, region)?;
    // Their lines come first, while the right grid waits.
    let lines = Vec::from_iter(changes.iter().filter_map(|it| of_change(it, shown, &frames[0])));
    frames.splice(1..1, lines);
    Ok(Replay {
        step: wrong.step,
        cell,
        region: region.into(),
        frames,
        theirs: sight(theirs),
        differs: shown.cells().map(|cell| wrong.differs(cell)).collect(),
        shows_before: is_smallest && wrong.before.is_some(),
    })
}

fn of_change(change: &Change, shown: &Difference<'_>, start: &ReplayFrame) -> Option<ReplayFrame> {
    let grid = change.grid.as_ref()?;
    let width = shown.wrong.right.width();
    let level = |(row, column): Cell| i32::try_from((*grid.get(row * width + column)?)?).ok();
    let levels = Vec::from_iter(shown.cells().map(level));
    // In mid-step a 0 need not have flashed.
    let shade = |level: &Option<i32>| match *level {
        Some(level @ 0..=9) => Shade::level(level as u8, Rule::CLASSIC.threshold).0,
        _ => Shade::FLASH.0,
    };
    let sight = Sight { shades: levels.iter().map(shade).collect(), levels };
    Some(ReplayFrame {
        text: format!("Line {} of {} makes it {}.", change.at.line, change.at.file, change.level),
        yours: Some(AfterLine { at: (&change.at).into(), sight }),
        ..start.clone()
    })
}

fn frames(
    step: u64,
    before: Option<&Grid>,
    after: &Grid,
    cell: Cell,
    region: Region,
) -> Answer<Vec<ReplayFrame>> {
    let frame = |title: String, scene: Scene, text: String, givers: &[Cell]| ReplayFrame {
        title,
        sight: sight(scene.cells()),
        text,
        givers: givers.into(),
        yours: None,
    };
    let start = |grid: &Grid, title| {
        frame(title, Scene::after(0, grid, region), format!("It starts at {}.", grid[cell]), &[])
    };
    Ok(match before {
        None => vec![start(after, "at the start".into())],
        Some(before) => {
            let cascade = Cascade::after(before.clone(), &mut watch)?;
            let mut waves = Waves::after(before);
            let explained = |title, scene, wave| {
                let reason = cascade.reason(cell, wave);
                frame(title, scene, reason.to_string(), &reason.givers)
            };
            let mut frames = vec![start(before, format!("before step {step}"))];
            while let Some(wave) = waves.ready() {
                let scene = Scene::during(waves.now(), before.rule().threshold, region);
                // A large grid has many waves that flash only out of sight.
                if scene.cells().any(|(_, shade)| shade == Shade::FRONT) {
                    frames.push(explained(format!("wave {wave}"), scene, Some(wave)));
                }
                waves.next();
            }
            let end = Scene::after(step, after, region);
            frames.push(explained(format!("after step {step}"), end, None));
            frames
        }
    })
}

fn sight(cells: impl Iterator<Item = (u8, Shade)>) -> Sight {
    let (levels, shades) = cells.map(|(level, shade)| (Some(i32::from(level)), shade.0)).unzip();
    Sight { levels, shades }
}
