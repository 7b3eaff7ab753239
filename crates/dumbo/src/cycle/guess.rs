//! Guesses each cell's loop by watching a window of steps. A wrong guess does no harm, since the
//! proof decides.
//!
//! Most cells share one short period, so the first few grids of the window describe them. Only the
//! *odd* cells, which break that period, get a history, and a history that repeats is kept once.

use super::loops::Loops;
use crate::engine::Run;

/// The longest common period tried. Each step of it costs one copy of the engine's grid.
const MAX_COMMON: usize = 12;

pub(super) struct Guess {
    pub common: usize,
    /// The first `common` grids of the window.
    frames: Vec<Run>,
    /// The number of grids seen.
    seen: usize,
    is_odd: Vec<bool>,
    odd: Vec<u32>,
    histories: Vec<History>,
    sample: Vec<u8>,
}

impl Guess {
    /// Opens a window at the run's current step.
    pub fn new(run: &Run) -> Self {
        let is_odd = vec![false; run.shape.cells()];
        let (odd, histories, sample) = Default::default();
        Self {
            common: common_period(run),
            frames: vec![run.clone()],
            seen: 1,
            is_odd,
            odd,
            histories,
            sample,
        }
    }

    /// The most bytes that the histories may take: 256 MiB, or 4 for each cell if that is more.
    fn memory_limit(&self) -> usize {
        (4 * self.is_odd.len()).max(256 << 20)
    }

    /// Takes in the next grid. Returns false if the histories have outgrown their memory.
    pub fn observe(&mut self, run: &Run) -> bool {
        let time = self.seen;
        self.seen += 1;
        if time < self.common {
            self.frames.push(run.clone());
            return true;
        }
        let (known, most) = (self.odd.len(), self.memory_limit() / History::OVERHEAD);
        run.differences(&self.frames[time % self.common], |cell| {
            if !std::mem::replace(&mut self.is_odd[cell], true) && self.odd.len() <= most {
                self.odd.push(cell as u32);
            }
        });
        if self.odd.len() > most {
            return false;
        }
        if self.odd.len() > known {
            let fresh = History::Repeating { levels: Vec::new(), next: time % self.common };
            self.histories.resize(self.odd.len(), fresh);
            for frame in &self.frames {
                frame.sample(&self.odd[known..], &mut self.sample);
                let fresh = self.histories[known..].iter_mut();
                fresh.zip(&self.sample).for_each(|(history, &level)| history.levels().push(level));
            }
        }
        run.sample(&self.odd, &mut self.sample);
        let (mut bytes, limit) = (0, self.memory_limit());
        self.histories.iter_mut().zip(&self.sample).all(|(history, &level)| {
            history.push(level, time);
            bytes += History::OVERHEAD + history.levels().capacity();
            bytes <= limit
        })
    }

    /// Closes the window. `None` if some cell has not begun to repeat.
    pub fn finish(mut self) -> Option<Loops> {
        for history in &mut self.histories {
            history.fold();
            if 4 * history.levels().len() > 3 * self.seen {
                return None;
            }
        }
        drop(self.is_odd);
        let mut loops = common_loops(self.frames);
        for (cell, mut history) in self.odd.into_iter().zip(self.histories) {
            loops.ids[cell as usize] = loops.table.len() as u32;
            loops.table.push(std::mem::take(history.levels()).into());
        }
        Some(loops)
    }
}

/// The shortest lag at which nearly as many cells recur as at any, judged from a sample of them.
fn common_period(run: &Run) -> usize {
    let cells = run.shape.cells() as u64;
    // A prime stride, so that the sample does not line up in a column.
    let cells: Vec<u32> =
        (0..cells.min(1000)).map(|n| (n * 1_000_000_007 % cells) as u32).collect();
    let (mut run, mut start, mut now) = (run.clone(), Vec::new(), Vec::new());
    run.sample(&cells, &mut start);
    let recurring = [(); MAX_COMMON].map(|()| {
        run.step_once();
        run.sample(&cells, &mut now);
        start.iter().zip(&now).filter(|(start, now)| start == now).count()
    });
    let most = recurring.into_iter().max().unwrap_or(0);
    1 + recurring.into_iter().take_while(|&count| 10 * count < 9 * most).count()
}

/// The loops of cells that repeat these frames. Cells with the same levels so far share an entry,
/// and each frame splits the entries further.
fn common_loops(frames: Vec<Run>) -> Loops {
    const NONE: u32 = u32::MAX;
    let mut ids = vec![0; frames[0].shape.cells()];
    let mut table = vec![Vec::new()];
    for frame in frames {
        let (mut longer, mut successors) = (Vec::new(), vec![[NONE; 10]; table.len()]);
        for (id, &level) in ids.iter_mut().zip(frame.grid().levels()) {
            let successor = &mut successors[*id as usize][usize::from(level)];
            if *successor == NONE {
                *successor = longer.len() as u32;
                longer.push([&table[*id as usize][..], &[level]].concat());
            }
            *id = *successor;
        }
        table = longer;
    }
    let shortest = |levels: Vec<u8>| {
        let period = shortest_period(&levels.repeat(2));
        levels[..period].into()
    };
    Loops { table: table.into_iter().map(shortest).collect(), ids }
}

/// The levels of one cell since the window opened.
#[derive(Clone)]
enum History {
    /// They are these, over and over; `next` is the one due.
    Repeating { levels: Vec<u8>, next: usize },
    /// They are exactly these. Looking for a period again only at length `until` keeps the work
    /// linear.
    Recording { levels: Vec<u8>, until: usize },
}

impl History {
    /// About what a history costs beside its levels.
    const OVERHEAD: usize = 64;

    fn levels(&mut self) -> &mut Vec<u8> {
        let (Self::Repeating { levels, .. } | Self::Recording { levels, .. }) = self;
        levels
    }

    #[inline]
    fn push(&mut self, level: u8, time: usize) {
        match self {
            Self::Repeating { levels, next } if levels[*next] == level => {
                *next = if *next + 1 == levels.len() { 0 } else { *next + 1 };
            }
            Self::Repeating { levels, .. } => {
                let until = 2 * time + 32;
                let mut all = Vec::with_capacity(until);
                all.extend(levels.iter().cycle().take(time).chain([&level]));
                *self = Self::Recording { levels: all, until };
            }
            Self::Recording { levels, until } => {
                levels.push(level);
                if levels.len() == *until {
                    self.fold();
                }
            }
        }
    }

    fn fold(&mut self) {
        if let Self::Recording { levels, .. } = self {
            let period = shortest_period(levels);
            *self =
                Self::Repeating { next: levels.len() % period, levels: levels[..period].to_vec() };
        }
    }
}

/// The least shift under which a sequence matches itself, by the Knuth-Morris-Pratt method.
fn shortest_period(levels: &[u8]) -> usize {
    let mut borders = vec![0; levels.len()];
    let mut border = 0;
    for (at, &level) in levels.iter().enumerate().skip(1) {
        while border > 0 && levels[border] != level {
            border = borders[border - 1];
        }
        border += usize::from(levels[border] == level);
        borders[at] = border;
    }
    levels.len() - border
}
