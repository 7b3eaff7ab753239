//! Moves through a grid's steps and waves, forward and back, in bounded memory.
//!
//! A step cannot be undone, so going back replays from a saved step. Where none is near, the
//! library's search jumps to a little before the goal.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use dumbo::{Grid, MidStep, Search, Undecided};

use crate::picture::scene::Scene;
use crate::playhead::Playhead;
use crate::values::{Region, Size};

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

/// Why a move was not made.
pub enum Halt {
    Cancelled,
    Undecided(Undecided),
}

/// All that the screen shows of one point in time.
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
    grid: &'a Grid,
    search: Search<'a>,
    cancel: &'a AtomicBool,
    trail: Trail,
    /// The wave that is ready in the step after the trail's, and its number.
    wave: Option<(MidStep, usize)>,
    saved: VecDeque<Trail>,
}

impl<'a> Timeline<'a> {
    /// Starts at step 0. A move gives up soon after `cancel` is set.
    pub fn new(grid: &'a Grid, search: Search<'a>, cancel: &'a AtomicBool) -> Self {
        let search = cancellable(search, cancel);
        let trail = Trail { head: Playhead::start(grid), recent: VecDeque::new() };
        Self { grid, search, cancel, trail, wave: None, saved: VecDeque::new() }
    }

    /// Takes over a search that has gone further, so that jumps need not repeat its work.
    pub fn adopt(&mut self, search: Search<'a>) {
        self.search = cancellable(search, self.cancel);
    }

    /// Makes a move, or stays where it was.
    pub fn make(&mut self, movement: Move) -> Result<Moment, Halt> {
        let step = self.trail.head.step;
        match (movement, self.wave.as_ref().map(|&(_, wave)| wave)) {
            (Move::To(goal), _) => self.go_to(goal)?,
            (Move::NextStep | Move::NextWave, _) if step == u64::MAX => {}
            (Move::NextStep, _) => self.go_to(step + 1)?,
            (Move::NextWave, _) => self.next_wave()?,
            (Move::PreviousStep, Some(_)) | (Move::PreviousWave, Some(1)) => self.wave = None,
            (Move::PreviousStep | Move::PreviousWave, None) if step == 0 => {}
            (Move::PreviousStep, None) => self.go_to(step - 1)?,
            (Move::PreviousWave, Some(wave)) => {
                self.wave = Some(self.replay(&self.trail, wave - 1)?);
            }
            (Move::PreviousWave, None) => {
                let trail = self.trail_to(step - 1)?;
                let waves = self.replay(&trail, usize::MAX)?.1 - 1;
                self.wave = (waves > 0).then(|| self.replay(&trail, waves)).transpose()?;
                self.trail = trail;
            }
        }
        Ok(self.moment())
    }

    pub fn moment(&self) -> Moment {
        let Trail { head, recent } = &self.trail;
        let size = Size { width: self.grid.width(), height: self.grid.height() };
        let (whole, recent) = (Region { row: 0, column: 0, size }, recent.clone().into());
        let &Playhead { step, flashes, total, .. } = head;
        let Some((now, wave)) = &self.wave else {
            let scene = Scene::after(step, &head.grid(), whole);
            return Moment { step, wave: None, flashes, total, recent, scene };
        };
        let threshold = self.grid.rule().threshold;
        let flashes = now.levels().iter().filter(|&&level| level > threshold).count() as u64;
        let (total, scene) = (total + u128::from(flashes), Scene::during(now, threshold, whole));
        Moment { step: step + 1, wave: Some(*wave), flashes, total, recent, scene }
    }

    fn go_to(&mut self, goal: u64) -> Result<(), Halt> {
        (self.trail, self.wave) = (self.trail_to(goal)?, None);
        Ok(())
    }

    fn next_wave(&mut self) -> Result<(), Halt> {
        let (now, wave) = match self.wave.clone() {
            Some((mut now, wave)) => {
                now.wave();
                (now, wave + 1)
            }
            None => (self.trail.head.grid().tick(), 1),
        };
        if now.ready().len() == 0 {
            return self.go_to(self.trail.head.step + 1);
        }
        self.wave = Some((now, wave));
        Ok(())
    }

    /// Runs the step after a trail until wave `goal` is ready, or to one past its last wave.
    fn replay(&self, trail: &Trail, goal: usize) -> Result<(MidStep, usize), Halt> {
        let (mut now, mut wave) = (trail.head.grid().tick(), 1);
        while wave < goal && now.wave() > 0 {
            self.check()?;
            wave += 1;
        }
        Ok((now, wave))
    }

    fn trail_to(&mut self, goal: u64) -> Result<Trail, Halt> {
        let is_near =
            |trail: &&Trail| (goal.saturating_sub(NEAR)..=goal).contains(&trail.head.step);
        let known = self.saved.iter().chain([&self.trail]);
        let mut trail = match known.filter(is_near).max_by_key(|trail| trail.head.step) {
            Some(trail) => trail.clone(),
            None => {
                // Early enough to fill the sparkline, and then to save steps for going back.
                let start = goal.saturating_sub(RECENT as u64 + 4 * SAVE_EVERY);
                let head = Playhead::at(start, &mut self.search);
                self.check()?;
                Trail { head: head.map_err(Halt::Undecided)?, recent: VecDeque::new() }
            }
        };
        while trail.head.step < goal {
            self.check()?;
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
            if self.saved.len() >= (SAVED_CELLS / self.grid.levels().len()).clamp(1, MAX_SAVES) {
                self.saved.pop_front();
            }
            self.saved.push_back(trail.clone());
        }
    }

    fn check(&self) -> Result<(), Halt> {
        if self.cancel.load(Ordering::Relaxed) { Err(Halt::Cancelled) } else { Ok(()) }
    }
}

fn cancellable<'a>(search: Search<'a>, cancel: &'a AtomicBool) -> Search<'a> {
    search.on_progress(|_| match cancel.load(Ordering::Relaxed) {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    })
}
