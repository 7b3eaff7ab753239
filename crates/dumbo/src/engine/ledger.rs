//! When a run changes between lanes and tiles.
//!
//! Both count their *work* in one unit: the time that a sweep of the lanes takes for a vector of 256
//! bits. One of 512 counts as two. So the choice needs no clock.
//!
//! For each step the lanes earn what the tiles would need, and pay their own work; they give up in the
//! middle of a step that they cannot pay for. The tiles, whose worst case is mild, then keep the grid
//! for a fixed term, which doubles each time that the lanes soon fail again.
//!
//! Say that the tiles need 24 for each vector and step. The lanes then return with a credit of 96, and
//! if they need 30, they give up after about 16 steps.

/// The work of the tiles for each vector and step of a random grid: the estimate until they have run.
const USUAL: f64 = 24.0;

/// The estimate sinks by this share each step, so that it is measured again now and then. It stops
/// at a work at which the lanes have too little to lose.
const SINKING: f64 = 1.0 / 1024.0;
const LEAST: f64 = 16.0;

/// Credit, in steps of the tiles: what the lanes return with, and the most that they can save. That
/// covers the one heavy step in a period.
const ADVANCE: f64 = 4.0;
const MOST_CREDIT: f64 = 16.0;

/// The steps of a term.
const SHORTEST_TERM: u32 = 64;
const LONGEST_TERM: u32 = 1024;

#[derive(Clone)]
pub(super) struct Ledger {
    vectors: f64,
    /// The work of a step on tiles.
    estimate: f64,
    credit: f64,
    term: u32,
    /// The steps since the last change of engines.
    steps: u32,
}

impl Ledger {
    /// For a run that starts in lanes. It has no credit, so a first step that is one long cascade
    /// loses little there.
    pub fn new(vectors: usize) -> Self {
        let vectors = vectors as f64;
        Self { vectors, estimate: USUAL * vectors, credit: 0.0, term: 0, steps: 0 }
    }

    /// The work that the lanes may put into the next step.
    pub fn limit(&self) -> u64 {
        (self.credit + self.estimate) as u64
    }

    pub fn lanes_stepped(&mut self, work: u64) {
        self.steps = self.steps.saturating_add(1);
        self.credit = (self.credit + self.estimate - work as f64).min(MOST_CREDIT * self.estimate);
        if self.estimate > LEAST * self.vectors {
            self.estimate -= SINKING * self.estimate;
        }
    }

    pub fn lanes_gave_up(&mut self) {
        let term = if self.steps < SHORTEST_TERM { 2 * self.term } else { self.term / 2 };
        self.term = term.clamp(SHORTEST_TERM, LONGEST_TERM);
        self.steps = 0;
    }

    /// Returns whether their term is over.
    pub fn tiles_stepped(&mut self, work: u64) -> bool {
        self.steps += 1;
        // The mean of the term, or of about its last steps if it is long.
        self.estimate += (work as f64 - self.estimate) / f64::from(self.steps.min(SHORTEST_TERM));
        let is_over = self.steps >= self.term;
        if is_over {
            self.credit = ADVANCE * self.estimate;
            self.steps = 0;
        }
        is_over
    }
}
