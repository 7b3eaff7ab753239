//! Guesses each cell's loop by watching a window of steps. A wrong guess does no harm, since the
//! proof decides.
//!
//! Most cells flash with one short period, so the first few grids of the window describe them. Only
//! the *odd* cells, which break that period, get a history of their flashes. The levels of those and
//! of their neighbors then follow from the flashes.

use std::collections::HashMap;

use super::history::History;
use super::loops::{Loops, add_beats, beat, lcm, shortest_loop};
use crate::engine::{Aspect, Run};

/// The longest common period tried. Each step of it costs one copy of the engine's grid.
const MAX_COMMON: usize = 12;

/// The longest loop of one cell.
const MAX_LOOP: u64 = 1 << 20;

pub(super) struct Guess {
    pub common: usize,
    /// The first `common` grids of the window.
    frames: Vec<Run>,
    /// The number of grids seen.
    seen: usize,
    /// The odd cells, as the engine keeps a set, and as a list.
    known: Vec<u64>,
    odd: Vec<u32>,
    histories: Vec<History>,
    sample: Vec<u8>,
}

impl Guess {
    /// Opens a window at the run's current step.
    pub fn new(run: &Run) -> Self {
        let (known, odd, histories, sample) = Default::default();
        Self {
            common: common_period(run),
            frames: vec![run.clone()],
            seen: 1,
            known,
            odd,
            histories,
            sample,
        }
    }

    /// The most bytes that the histories, or the loops, may take: 256 MiB, or 4 for each cell if that is more.
    fn memory_limit(&self) -> usize {
        (4 * self.frames[0].shape.cells()).max(256 << 20)
    }

    /// Takes in the next grid. Returns false if the histories have outgrown their memory.
    pub fn observe(&mut self, run: &Run) -> bool {
        let time = self.seen;
        self.seen += 1;
        if time < self.common {
            self.frames.push(run.clone());
            return true;
        }
        let (before, most) = (self.odd.len(), self.memory_limit() / History::OVERHEAD);
        run.differences(
            &self.frames[time % self.common],
            Aspect::Flashes,
            &mut self.known,
            |cell| {
                if self.odd.len() <= most {
                    self.odd.push(cell as u32);
                }
            },
        );
        if self.odd.len() > most {
            return false;
        }
        if self.odd.len() > before {
            let fresh = History::Repeating { bytes: Vec::new(), next: time % self.common };
            self.histories.resize(self.odd.len(), fresh);
            for frame in &self.frames {
                frame.sample(&self.odd[before..], &mut self.sample);
                let fresh = self.histories[before..].iter_mut();
                fresh
                    .zip(&self.sample)
                    .for_each(|(history, &level)| history.bytes().push(level.min(1)));
            }
        }
        run.sample(&self.odd, &mut self.sample);
        let (mut bytes, limit) = (0, self.memory_limit());
        self.histories.iter_mut().zip(&self.sample).all(|(history, &level)| {
            history.push(level.min(1), time);
            bytes += History::OVERHEAD + history.bytes().capacity();
            bytes <= limit
        })
    }

    /// Closes the window. `None` if some cell has not begun to repeat, or the loops are too long.
    pub fn finish(mut self) -> Option<Loops> {
        for history in &mut self.histories {
            history.fold();
            if 4 * history.bytes().len() > 3 * self.seen {
                return None;
            }
        }
        let (shape, mut room) = (self.frames[0].shape, self.memory_limit());
        let (mut loops, mut near_odd) = (common_loops(self.frames), vec![false; shape.cells()]);
        // For now an odd cell's loop has only its first level, and its beat stands beside it.
        let mut beats: Vec<Box<[u8]>> = loops.table.iter().map(|levels| beat(levels)).collect();
        for (&cell, mut history) in self.odd.iter().zip(self.histories) {
            let first = loops.of(cell as usize)[0];
            loops.ids[cell as usize] = loops.table.len() as u32;
            loops.table.push([first].into());
            beats.push(beat(history.bytes()));
            shape
                .neighbors(cell as usize)
                .chain([cell as usize])
                .for_each(|near| near_odd[near] = true);
        }
        let (mut known, mut received, mut levels) =
            (HashMap::<Box<[u8]>, u32>::new(), Vec::new(), Vec::new());
        let mut changes = Vec::new();
        for cell in (0..shape.cells()).filter(|&cell| near_odd[cell]) {
            let of = |cell: usize| &*beats[loops.ids[cell] as usize];
            let around = || shape.neighbors(cell).map(of);
            let span = lcm(of(cell).len() as u64, around().map(<[u8]>::len), MAX_LOOP)?;
            add_beats(around(), span, &mut received);
            let mut level = loops.of(cell)[0];
            levels.clear();
            levels.extend(of(cell).iter().cycle().zip(&received).map(|(&flashes, received)| {
                let next = if flashes == 1 { 0 } else { level.saturating_add(1 + received) };
                std::mem::replace(&mut level, next)
            }));
            let (levels, next_id) =
                (shortest_loop(&levels), (loops.table.len() + known.len()) as u32);
            if !known.contains_key(levels) {
                room = room.checked_sub(History::OVERHEAD + levels.len())?;
                known.insert(levels.into(), next_id);
            }
            changes.push((cell as u32, known[levels]));
        }
        changes.into_iter().for_each(|(cell, id)| loops.ids[cell as usize] = id);
        loops.table.resize(loops.table.len() + known.len(), Box::default());
        known.into_iter().for_each(|(levels, id)| loops.table[id as usize] = levels);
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
    Loops { table: table.iter().map(|levels| shortest_loop(levels).into()).collect(), ids }
}
