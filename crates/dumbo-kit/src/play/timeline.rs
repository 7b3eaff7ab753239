//! Moves through a grid's steps and waves, forward and back, in bounded memory.
//!
//! A step cannot be undone, so going back replays from a saved step. Where none is near, the
//! library's search jumps to a little before the goal.

use std::collections::VecDeque;

use dumbo::{Grid, Search};

use super::{Playhead, Waves};
use crate::picture::scene::Scene;
use crate::progress::{Cancelled, Halt, Progress, Watch};
use crate::region::Region;

/// The steps whose flashes are kept for the sparkline.
const RECENT: usize = 256;

/// A goal further ahead than this is reached by a jump.
const NEAR: u64 = 1000;

const SAVE_EVERY: u64 = 32;

/// Saved steps hold about this many cells in all, and there are at most `MAX_SAVES` of them.
const SAVED_CELLS: usize = 1 << 26;
const MAX_SAVES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    To(u64),
    NextStep,
    PreviousStep,
    NextWave,
    PreviousWave,
}

/// All that a screen shows of one point in time.
pub struct Moment {
    pub step: u64,
    /// The wave, from 1, if the step is still going on.
    pub wave: Option<usize>,
    /// The step's flashes so far.
    pub flashes: u64,
    pub total: u128,
    /// The flashes of the last finished steps, oldest first.
    pub recent: Vec<u64>,
    pub scene: Scene,
}

/// A finished step, with the flashes that led up to it.
#[derive(Clone)]
struct Trail {
    head: Playhead,
    recent: VecDeque<u64>,
}

pub struct Timeline<'a> {
    /// It may be replaced by one for the same grid that has gone further.
    pub search: Search<'a>,
    trail: Trail,
    /// The step after the trail's, if it is going on. A wave is then ready.
    waves: Option<Waves>,
    saved: VecDeque<Trail>,
}

impl<'a> Timeline<'a> {
    /// Starts at step 0.
    pub fn new(search: Search<'a>) -> Self {
        let trail = Trail { head: Playhead::start(search.grid()), recent: VecDeque::new() };
        Self { search, trail, waves: None, saved: VecDeque::new() }
    }

    /// Makes a move, or stays where it was.
    pub fn make(&mut self, movement: Move, watch: &mut Watch<'_>) -> Result<Moment, Halt> {
        let step = self.trail.head.step;
        match (movement, self.waves.as_ref().and_then(Waves::ready)) {
            (Move::To(goal), _) => self.go_to(goal, watch)?,
            (Move::NextStep | Move::NextWave, _) if step == u64::MAX => {}
            (Move::NextStep, _) => self.go_to(step + 1, watch)?,
            (Move::NextWave, _) => self.next_wave(watch)?,
            (Move::PreviousStep, Some(_)) | (Move::PreviousWave, Some(1)) => self.waves = None,
            (Move::PreviousStep | Move::PreviousWave, None) if step == 0 => {}
            (Move::PreviousStep, None) => self.go_to(step - 1, watch)?,
            (Move::PreviousWave, Some(wave)) => {
                self.waves = Some(self.trail.replay(wave - 2, watch)?.0);
            }
            (Move::PreviousWave, None) => {
                let trail = self.trail_to(step - 1, watch)?;
                let but_last = trail.replay(usize::MAX, watch)?.1.checked_sub(1);
                let replayed = but_last.map(|count| trail.replay(count, watch)).transpose()?;
                self.trail = trail;
                self.waves = replayed.map(|(waves, _)| waves);
            }
        }
        Ok(self.moment())
    }

    pub fn moment(&self) -> Moment {
        let Trail { head, recent } = &self.trail;
        let grid = self.search.grid();
        let whole = Region::whole(grid);
        let recent = recent.clone().into();
        let &Playhead { step, flashes, total, .. } = head;
        let Some(waves) = &self.waves else {
            let scene = Scene::after(step, &head.grid(), whole);
            return Moment { step, wave: None, flashes, total, recent, scene };
        };
        let now = waves.now();
        let threshold = grid.rule().threshold;
        let flashes = now.levels().iter().filter(|&&level| level > threshold).count() as u64;
        let total = total + u128::from(flashes);
        let scene = Scene::during(now, threshold, whole);
        Moment { step: step + 1, wave: waves.ready(), flashes, total, recent, scene }
    }

    /// The grid after any step. The timeline stays where it is.
    pub fn grid_after(&mut self, step: u64, watch: &mut Watch<'_>) -> Result<Grid, Halt> {
        Ok(self.trail_to(step, watch)?.head.grid())
    }

    fn go_to(&mut self, goal: u64, watch: &mut Watch<'_>) -> Result<(), Halt> {
        self.trail = self.trail_to(goal, watch)?;
        self.waves = None;
        Ok(())
    }

    fn next_wave(&mut self, watch: &mut Watch<'_>) -> Result<(), Halt> {
        let waves = match self.waves.clone() {
            Some(mut waves) => {
                waves.next();
                waves
            }
            None => Waves::after(&self.trail.head.grid()),
        };
        if waves.ready().is_none() {
            return self.go_to(self.trail.head.step + 1, watch);
        }
        self.waves = Some(waves);
        Ok(())
    }

    fn trail_to(&mut self, goal: u64, watch: &mut Watch<'_>) -> Result<Trail, Halt> {
        let is_near =
            |trail: &&Trail| (goal.saturating_sub(NEAR)..=goal).contains(&trail.head.step);
        let known = self.saved.iter().chain([&self.trail]);
        let mut trail = match known.filter(is_near).max_by_key(|trail| trail.head.step) {
            Some(trail) => trail.clone(),
            None => {
                // Early enough to fill the sparkline, and then to save steps for going back.
                let start = goal.saturating_sub(RECENT as u64 + 4 * SAVE_EVERY);
                Trail {
                    head: Playhead::at(start, &mut self.search, watch)?,
                    recent: VecDeque::new(),
                }
            }
        };
        while trail.head.step < goal {
            Progress::Step(trail.head.step).tell(watch)?;
            self.save(&trail);
            trail.head.advance();
            if trail.recent.len() == RECENT {
                trail.recent.pop_front();
            }
            trail.recent.push_back(trail.head.flashes);
        }
        Ok(trail)
    }

    fn save(&mut self, trail: &Trail) {
        let step = trail.head.step;
        // A trail that has just come from a jump lacks part of its sparkline.
        let is_whole = trail.recent.len() as u64 == step.min(RECENT as u64);
        let is_new = || self.saved.iter().all(|saved| saved.head.step != step);
        if step.is_multiple_of(SAVE_EVERY) && is_whole && is_new() {
            if self.saved.len()
                >= (SAVED_CELLS / self.search.grid().levels().len()).clamp(1, MAX_SAVES)
            {
                self.saved.pop_front();
            }
            self.saved.push_back(trail.clone());
        }
    }
}

impl Trail {
    /// Runs up to `most` waves of the next step, and says how many there were.
    fn replay(&self, most: usize, watch: &mut Watch<'_>) -> Result<(Waves, usize), Cancelled> {
        let mut waves = Waves::after(&self.head.grid());
        let count = (waves.by_ref().take(most))
            .try_fold(0, |_, wave| Progress::Busy.tell(watch).map(|()| wave.number))?;
        Ok((waves, count))
    }
}
