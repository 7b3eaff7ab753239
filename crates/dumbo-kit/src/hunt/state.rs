//! A hunt, from one generation to the next.

use std::collections::BTreeMap;

use dumbo::{Generator, Grid, GridError, Rule};

use super::breed::Breeder;
use super::collection::Collection;
use super::dice::Dice;
use super::goal::Goal;
use super::pool::{Member, Pool};
use super::record::{FILLED, Record};
use super::score::{Scored, score};
use super::specimen::MOST_CELLS;
use crate::crew;
use crate::progress::{Cancelled, Progress, Watch};
use crate::region::Size;

/// Each thread takes about this share of a generation at a time.
const HELPINGS: u64 = 32;

/// The pool holds at most this many grids, and this many cells in all.
const POOL_GRIDS: usize = 4096;
const POOL_CELLS: usize = 1 << 26;

/// One grid that defies proof must not hold up a hunt. So a try has this many steps to synchronize,
/// or eight times those of the latest so far.
const SYNC_STEPS: u64 = 1 << 18;

/// Everything that decides the course of a hunt.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub goal: Goal,
    pub size: Size,
    pub seed: u64,
    pub rule: Rule,
    /// Try number 0.
    pub start: Option<Grid>,
}

#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error(transparent)]
    Grid(#[from] GridError),
    #[error("the grid to start from is {0}, not {1}")]
    OtherSize(Size, Size),
    #[error("the grid to start from has another rule than the hunt")]
    OtherRule,
}

pub struct Hunt {
    pub(super) settings: Settings,
    generator: Generator,
    pub tries: u64,
    pub best: Option<Record>,
    pub(super) pool: Pool,
    pub(super) collection: Collection,
    /// The tries of the generation at hand, which are offered to those two at its end.
    pub(super) newcomers: Vec<Member>,
    /// The tries that are finished and have yet to be taken, by their numbers.
    scored: BTreeMap<u64, Option<Scored>>,
}

impl Hunt {
    pub fn new(settings: Settings) -> Result<Self, SettingsError> {
        let Settings { size, seed, rule, ref start, .. } = settings;
        match start {
            Some(grid) if Size::of(grid) != size => {
                return Err(SettingsError::OtherSize(Size::of(grid), size));
            }
            Some(grid) if grid.rule() != rule => return Err(SettingsError::OtherRule),
            _ => {}
        }
        Ok(Self {
            settings,
            generator: Generator::new(size.width, size.height, seed)?.with_rule(rule)?,
            tries: 0,
            best: None,
            pool: Pool::default(),
            collection: Collection::default(),
            newcomers: Vec::new(),
            scored: BTreeMap::new(),
        })
    }

    /// Goes on to the next record, or until it has made `most` tries in all. Tries that are finished
    /// are taken even beyond that. After it is cancelled, it can go on as if it had not been.
    pub fn next_record(
        &mut self,
        most: u64,
        watch: &mut Watch<'_>,
    ) -> Result<Option<&Record>, Cancelled> {
        if self.try_start(watch)? {
            return Ok(self.best.as_ref());
        }
        while !self.is_done() {
            let shown = Progress::Tries(self.tries);
            let watch = &mut |_: Progress| watch(shown);
            while let Some((&number, scored)) = self.scored.first_key_value()
                && number - 1 == self.tries
            {
                let admitted = scored.clone().map(|scored| self.admit(number, scored, watch));
                let is_record = admitted.transpose()? == Some(true);
                self.scored.pop_first();
                self.tries = number;
                if number.is_multiple_of(self.generation_size()) {
                    self.end_generation();
                }
                if is_record {
                    return Ok(self.best.as_ref());
                }
            }
            if self.tries >= most {
                break;
            }
            self.generation(most.min(self.generation_end()), watch)?;
        }
        Ok(None)
    }

    /// Only an order is ever done.
    pub(super) fn is_done(&self) -> bool {
        self.settings.goal.is_order() && self.best.is_some()
    }

    /// Makes try 0, unless there is a trace of any. Says whether it is a record.
    fn try_start(&mut self, watch: &mut Watch<'_>) -> Result<bool, Cancelled> {
        let is_untried = self.tries == 0 && self.pool.members().next().is_none();
        let Some(start) = self.settings.start.clone().filter(|_| is_untried) else {
            return Ok(false);
        };
        let goal = self.settings.goal;
        let scored = score(goal, vec![start.clone()], u64::MAX, watch)?.remove(0);
        let mut scored = scored.unwrap_or_else(|| Member::unsettled(0, start.clone()).into());
        if goal == Goal::Period {
            // So high a score is put to the proof, whatever the estimate.
            scored.member.score = u128::MAX;
            scored.grid = start;
        }
        let is_record = self.admit(0, scored, watch)?;
        self.end_generation();
        Ok(is_record)
    }

    /// The last try of the generation at hand. Stopping there, to save the hunt, wastes no work.
    pub(super) fn generation_end(&self) -> u64 {
        let size = self.generation_size();
        (self.tries / size + 1).saturating_mul(size)
    }

    /// Tiny grids are tested for synchronization a thousand at a time.
    fn is_batched(&self) -> bool {
        self.settings.goal.needs_sync() && self.settings.size.cells() <= 144
    }

    /// Larger grids take longer each, so a generation has about the cells of 256 of 10x10.
    fn generation_size(&self) -> u64 {
        let cells = self.settings.size.cells();
        if self.is_batched() {
            return 1 << 13;
        }
        let usual = (25_600 / cells as u64).clamp(8, 256);
        if self.settings.goal != Goal::Period || cells > MOST_CELLS {
            return usual;
        }
        // A fitting takes as long as hundreds of other tries. To keep all threads busy meanwhile,
        // a generation grows with the hunt: from 256 tries at first to 4,096 from try 65,536 on.
        usual << (self.tries / (16 * usual)).clamp(1, 16).ilog2()
    }

    /// The grids that a generation breeds from.
    fn parents(&self) -> usize {
        (self.generation_size() as usize / 4).min(32)
    }

    /// Scores the tries up to number `last`.
    fn generation(&mut self, last: u64, watch: &mut Watch<'_>) -> Result<(), Cancelled> {
        let Settings { goal, seed, .. } = self.settings;
        let breeder = Breeder::new(goal, &self.pool, self.parents(), &self.collection);
        let child = |&number: &u64| {
            breeder.child(&mut Dice::new(seed, number - 1), || self.generator.grid(number - 1))
        };
        let patience = self.patience();
        let attempt = |numbers: &[u64], watch: &mut Watch<'_>| {
            let scores = score(goal, numbers.iter().map(child).collect(), patience, watch)?;
            Ok(Vec::from_iter(numbers.iter().copied().zip(scores)))
        };
        let open = (self.tries + 1..=last).filter(|number| !self.scored.contains_key(number));
        let open = Vec::from_iter(open);
        let helping =
            if self.is_batched() { 1 << 10 } else { self.generation_size().div_ceil(HELPINGS) };
        let mut scored = Vec::new();
        let ended = crew::run(open.chunks(helping as usize), attempt, |done| {
            scored.extend(done.into_iter().flatten());
            watch(Progress::Busy)
        });
        self.scored.extend(scored);
        ended
    }

    fn patience(&self) -> u64 {
        let latest = match self.settings.goal {
            Goal::Order { part2: Some(step), .. } => step.0,
            // The best may change within a generation, and a resumed hunt would then be more patient.
            Goal::Sync => self.pool.best_score() as u64,
            _ => 0,
        };
        latest.saturating_mul(8).max(SYNC_STEPS)
    }

    /// Adds a newcomer, and says whether it is a record. A score that would be one counts only as far
    /// as it is proved.
    fn admit(
        &mut self,
        tries: u64,
        scored: Scored,
        watch: &mut Watch<'_>,
    ) -> Result<bool, Cancelled> {
        let Scored { mut member, grid } = scored;
        let bar = match self.settings.goal {
            Goal::Order { .. } => FILLED - 1,
            _ => self.best.as_ref().map_or(0, Record::score),
        };
        if member.score > bar {
            let Some(record) = Record::prove(self.settings.goal, grid, tries, watch)? else {
                return Ok(false);
            };
            member.score = record.score();
            if member.score > bar {
                self.best = Some(record);
            }
        }
        let is_record = member.score > bar;
        self.newcomers.push(member);
        Ok(is_record)
    }

    fn end_generation(&mut self) {
        self.pool.age(self.parents());
        for member in self.newcomers.drain(..) {
            if let (Goal::Period, Some(chart)) = (self.settings.goal, &member.chart) {
                self.collection.gather(&member.grid, chart);
            }
            self.pool.offer(member);
        }
        self.pool.trim((POOL_CELLS / self.settings.size.cells()).clamp(2, POOL_GRIDS));
    }
}
