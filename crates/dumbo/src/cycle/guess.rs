//! Guesses each cell's flashes for all time from a recording of them. A wrong guess does no harm,
//! since the proof decides.

use indexmap::IndexSet;

use super::budget::{Budget, Failure, cost};
use super::recording::Recording;
use super::times::{Times, bits_from};
use crate::engine::{Run, members};

/// The beat of no cell, which stands in for what lies beyond a wall.
pub(super) const SILENT: u32 = 0;

/// A *beat* for each cell: the times at which it flashes in the step that follows.
#[derive(Clone)]
pub(super) struct Guess {
    pub beats: Vec<Times>,
    /// For each cell, the index of its beat.
    pub ids: Vec<u32>,
    /// For so many of the latest recorded steps, every cell has kept to its beat.
    pub held: u64,
}

impl Guess {
    /// The guess from the present step of `run` on, if every class has kept to a period for the last
    /// `quiet` steps or more.
    pub fn new(
        recording: &mut Recording,
        run: &Run,
        quiet: usize,
        budget: &mut Budget<'_, '_>,
    ) -> Result<Option<Self>, Failure> {
        let mut beats = IndexSet::<_, foldhash::fast::RandomState>::from_iter([Times::never()]);
        let steps = recording.steps as usize;
        let mut held = steps;
        let mut history = Vec::new();
        let mut bytes = 0;
        let mut of_class = vec![SILENT; recording.classes()];
        // The youngest classes are the likeliest not to have settled.
        for (class, id) in of_class.iter_mut().enumerate().rev() {
            recording.backward(class, &mut history);
            let stretch = last_stretch(&history, steps, quiet);
            let lags = stretch.map_or(steps, |stretch| stretch.period);
            budget.spend(cost::ALLOCATE + steps + cost::LOOK_UP * lags)?;
            let Some(Stretch { period, len }) = stretch else { return Ok(None) };
            held = held.min(len);
            let (index, is_new) = beats.insert_full(next_period(&history, period));
            bytes += if is_new { beats[index].bytes() } else { 0 };
            budget.fit(bytes)?;
            *id = index as u32;
        }
        recording.shrink();
        // The proof adds one more, for the walls.
        let mut ids = Vec::with_capacity(run.shape.cells() + 1);
        ids.resize(run.shape.cells(), SILENT);
        for (word, classes) in recording.members.chunks(64).enumerate() {
            budget.spend(64 * cost::LOOK_UP)?;
            for (bit, &class) in (64 * word..).zip(classes) {
                // Bits that stand for no cell never flash.
                if of_class[class as usize] != SILENT {
                    ids[run.cell(bit)] = of_class[class as usize];
                }
            }
        }
        Ok(Some(Self { beats: beats.into_iter().collect(), ids, held: held as u64 }))
    }
}

/// The latest steps of a history, as far back as they repeat with a period.
#[derive(Clone, Copy)]
struct Stretch {
    period: usize,
    len: usize,
}

/// The stretch whose period has foretold the most of the latest steps of a backward history, if that
/// is at least `quiet` of them. If the last 60 steps repeat with period 6, that has foretold 54.
fn last_stretch(history: &[u64], steps: usize, quiet: usize) -> Option<Stretch> {
    // A cell may seem to have period 6 between two rare beats of a longer one, and so a long lag can
    // beat a short one. But a very long one that does has more likely matched two late disturbances.
    let likely = quiet.max(1024);
    let mut best = None;
    let mut most = quiet - 1;
    let mut lag = 1;
    while lag + most < steps && (best.is_none() || lag <= likely) {
        let differences =
            (0..).step_by(64).map(|age| bits_from(history, age) ^ bits_from(history, age + lag));
        let first = members(differences.take((steps - lag).div_ceil(64))).next();
        let foretold = first.unwrap_or(steps).min(steps - lag);
        if foretold > most {
            best = Some(Stretch { period: lag, len: lag + foretold });
            most = foretold;
            // Any other lag within the stretch that has this period breaks no later than it does.
            lag = lag.max(foretold);
        }
        lag += 1;
    }
    best
}

/// The beat that repeats the last `period` steps of a backward history.
fn next_period(history: &[u64], period: usize) -> Times {
    let word = |time: usize| match period - time {
        left @ 64.. => bits_from(history, left - 64).reverse_bits(),
        left => history[0].reverse_bits() >> (64 - left),
    };
    Times::repeating(&Vec::from_iter((0..period).step_by(64).map(word)), period)
}
