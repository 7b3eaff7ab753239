//! Every so many steps of a grid.

use dumbo::{Grid, MidStep, Search};
use serde::{Serialize, Serializer};

use super::{Avalanche, Playhead, Waves};
use crate::number::Exact;
use crate::progress::{Halt, Progress, Watch, ask};
use crate::region::Region;
use crate::results::rows;

/// Steps further apart than this are reached by a search, which can jump.
const FAR: u64 = 5000;

/// It stands at one step, and serializes as that.
pub struct Trace<'a> {
    search: Search<'a>,
    every: u64,
    pub head: Playhead,
    /// Whether waves or avalanches are wanted.
    pub with_waves: bool,
    /// The cells that are shown, which must lie in the grid. Flashes are counted in all of it.
    pub region: Region,
    /// The grid one step earlier, if waves are wanted.
    before: Option<Grid>,
}

impl<'a> Trace<'a> {
    /// Starts at step 0, and shows the whole grid.
    pub fn new(search: Search<'a>, every: u64, with_waves: bool) -> Self {
        let head = Playhead::start(search.grid());
        let region = Region::whole(search.grid());
        Self { head, search, every, with_waves, region, before: None }
    }

    /// Goes on to the next step, unless that is beyond `last`.
    pub fn advance(&mut self, last: u64, watch: &mut Watch<'_>) -> Result<bool, Halt> {
        let next = self.head.step.checked_add(self.every).filter(|&step| step <= last);
        next.map_or(Ok(false), |step| self.skip_to(step, watch).map(|()| true))
    }

    /// Goes to a step, unless it is there or beyond already.
    pub fn skip_to(&mut self, step: u64, watch: &mut Watch<'_>) -> Result<(), Halt> {
        match step.saturating_sub(self.head.step) {
            0 => return Ok(()),
            1..=FAR => {}
            _ => self.head = Playhead::at(step - 1, &mut self.search, watch)?,
        }
        while self.head.step < step - 1 {
            self.head.advance();
            Progress::Step(self.head.step).tell(watch)?;
        }
        self.before = self.with_waves.then(|| self.head.grid());
        self.head.advance();
        Ok(())
    }

    /// Makes sure that no step up to `last` will turn out to be undecided.
    pub(crate) fn scout(&mut self, last: u64, watch: &mut Watch<'_>) -> Result<(), Halt> {
        if self.every > FAR {
            ask(&mut self.search, watch, |search| search.flashes(last))??;
        }
        Ok(())
    }

    /// The waves of this step, if they are wanted and it is not step 0.
    pub fn waves(&self) -> Option<Waves> {
        self.before.as_ref().map(Waves::after)
    }

    /// Likewise its avalanches: those that reach into the region.
    pub fn avalanches(&self) -> Vec<Avalanche> {
        self.before.as_ref().map_or(Vec::new(), |before| Avalanche::all_after(before, self.region))
    }
}

#[derive(Serialize)]
struct Frame {
    step: Exact,
    flashes: u64,
    total_flashes: Exact<u128>,
    grid: Vec<String>,
    #[serde(flatten)]
    phases: Option<Phases>,
}

#[derive(Default, Serialize)]
struct Phases {
    tick: Option<Vec<Vec<u8>>>,
    waves: Vec<Phase>,
}

#[derive(Serialize)]
struct Phase {
    cells: Vec<(usize, usize)>,
    levels: Vec<Vec<u8>>,
}

impl Phases {
    fn of(mut waves: Waves, region: Region) -> Self {
        let levels = |now: &MidStep| region.of(now.rows()).map(<[u8]>::to_vec).collect();
        let tick = Some(levels(waves.now()));
        let phase = || {
            let cells = waves.next()?.cells.into_iter().filter(|&cell| region.contains(cell));
            Some(Phase { cells: cells.collect(), levels: levels(waves.now()) })
        };
        Self { tick, waves: std::iter::from_fn(phase).collect() }
    }
}

impl Serialize for Trace<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Playhead { step, flashes, total, .. } = self.head;
        let grid = rows(self.region.of(self.head.grid().rows()));
        let phases = || self.waves().map(|waves| Phases::of(waves, self.region));
        let phases = self.with_waves.then(|| phases().unwrap_or_default());
        Frame { step: Exact(step), flashes, total_flashes: Exact(total), grid, phases }
            .serialize(serializer)
    }
}
