//! What a hunt has found.

use std::fmt;

use dumbo::{Cycle, Grid, Period, Search};
use serde::{Serialize, Serializer};

use super::goal::Goal;
use crate::number::Exact;
use crate::progress::{Cancelled, Watch, ask};
use crate::results::{PART_1_STEPS, rows};
use crate::saved_rule::SavedRule;
use crate::words::factored;

/// One grid that defies proof must not hold up a hunt. So a period must be proved in this many steps.
const PROOF_STEPS: u64 = 1 << 24;

/// The score of a grid that fills an order.
pub const FILLED: u128 = u128::MAX;

/// A new best, with its proved cycle. It prints as the figures that make it one.
pub struct Record {
    pub goal: Goal,
    pub grid: Grid,
    pub part1: u128,
    pub cycle: Cycle,
    /// The tries that it took.
    pub tries: u64,
}

impl Record {
    /// `None` if the cycle is undecided.
    pub(super) fn prove(
        goal: Goal,
        grid: Grid,
        tries: u64,
        watch: &mut Watch<'_>,
    ) -> Result<Option<Self>, Cancelled> {
        let mut search = grid.search();
        if goal == Goal::Period && tries > 0 {
            let limit = search.max_steps().min(PROOF_STEPS);
            search = search.with_max_steps(limit);
        }
        let both = |search: &mut Search<'_>| Ok((search.flashes(PART_1_STEPS)?, search.cycle()?));
        let proved = ask(&mut search, watch, both)?;
        drop(search);
        Ok(proved.ok().map(|(part1, cycle)| Self { goal, grid, part1, cycle, tries }))
    }

    pub(super) fn score(&self) -> u128 {
        let part2 = self.cycle.synchronizes_at();
        match self.goal {
            Goal::Period => self.cycle.period().to_u128().unwrap_or(u128::MAX),
            Goal::Sync => part2.map_or(0, u128::from),
            Goal::Order { part1: flashes, part2: step } => {
                let has_part1 = flashes.is_none_or(|flashes| self.part1 == flashes.0.into());
                let has_part2 = step.is_none_or(|step| part2 == Some(step.0));
                if has_part1 && has_part2 { FILLED } else { 0 }
            }
        }
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part1 = self.part1;
        match (self.goal, self.cycle.synchronizes_at()) {
            (Goal::Order { .. }, Some(step)) => {
                write!(f, "part 1 is {part1}, and part 2 is {step}")
            }
            (Goal::Order { .. }, None) => write!(f, "part 1 is {part1}, and it never synchronizes"),
            (Goal::Sync, Some(step)) => write!(f, "synchronizes at step {step}"),
            _ => write!(f, "period {}", factored(self.cycle.period())),
        }
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            tries: Exact,
            period: Exact<&'a Period>,
            transient: Exact,
            part1: Exact<u128>,
            part2: Option<Exact>,
            rule: SavedRule,
            grid: Vec<String>,
        }
        let fields = Fields {
            tries: Exact(self.tries),
            period: Exact(self.cycle.period()),
            transient: Exact(self.cycle.transient()),
            part1: Exact(self.part1),
            part2: self.cycle.synchronizes_at().map(Exact),
            rule: self.grid.rule().into(),
            grid: rows(self.grid.rows()),
        };
        fields.serialize(serializer)
    }
}
