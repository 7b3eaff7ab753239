//! Counts that add up to the same in any order.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use dumbo::{Classifier, Generator, Part2};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::number::Exact;
use crate::progress::{Cancelled, Progress, Watch};
use crate::results::Outcome;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub grids: Exact,
    pub synchronized: Exact,
    pub never: Exact,
    pub undecided: Exact,
    /// How many grids synchronize at each step.
    pub steps: BTreeMap<Exact, Exact>,
    /// How many of the grids that never do have each period.
    pub periods: BTreeMap<Exact<BigUint>, Exact>,
    pub latest: Option<Latest>,
    pub longest: Option<Longest>,
    pub first_undecided: Option<Exact>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Latest {
    pub step: Exact,
    pub index: Exact,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Longest {
    pub period: Exact<BigUint>,
    pub index: Exact,
}

/// How many grids have some value, and the lowest index among them.
struct Bin {
    grids: u64,
    first: u64,
}

impl Tally {
    /// Classifies some of a generator's grids.
    pub fn of(
        generator: &Generator,
        indices: Range<u64>,
        max_steps: u64,
        watch: &mut Watch<'_>,
    ) -> Result<Self, Cancelled> {
        fn put<K: Ord>(bins: &mut BTreeMap<K, Bin>, key: K, index: u64) {
            let bin = bins.entry(key).or_insert(Bin { grids: 0, first: index });
            bin.grids += 1;
            bin.first = bin.first.min(index);
        }
        let mut steps = BTreeMap::new();
        let mut periods = BTreeMap::new();
        let mut undecided = BTreeMap::new();
        let classifier = Classifier::new().with_max_steps(max_steps);
        let found = |position, part2: Part2| {
            let index = indices.start + position as u64;
            match part2.into() {
                Outcome::Synchronizes(step) => put(&mut steps, step, index),
                Outcome::Never(period) => put(&mut periods, period, index),
                Outcome::Undecided(_) => put(&mut undecided, (), index),
            }
        };
        let grids = indices.clone().map(|index| generator.grid(index));
        if classifier.classify_with_progress(grids, found, |_| watch(Progress::Busy)).is_break() {
            return Err(Cancelled);
        }
        Ok(Self {
            grids: Exact(indices.end - indices.start),
            synchronized: Exact(steps.values().map(|bin| bin.grids).sum()),
            never: Exact(periods.values().map(|bin| bin.grids).sum()),
            undecided: Exact(undecided.values().map(|bin| bin.grids).sum()),
            steps: steps.iter().map(|(&step, bin)| (Exact(step), Exact(bin.grids))).collect(),
            periods: periods
                .iter()
                .map(|(period, bin)| (period.into(), Exact(bin.grids)))
                .collect(),
            latest: steps
                .pop_last()
                .map(|(step, bin)| Latest { step: Exact(step), index: Exact(bin.first) }),
            longest: periods
                .pop_last()
                .map(|(period, bin)| Longest { period: (&period).into(), index: Exact(bin.first) }),
            first_undecided: undecided.pop_last().map(|((), bin)| Exact(bin.first)),
        })
    }

    /// Adds the tally of other grids. Among equal records the lowest index wins.
    pub fn add(&mut self, other: Self) {
        self.grids.0 += other.grids.0;
        self.synchronized.0 += other.synchronized.0;
        self.never.0 += other.never.0;
        self.undecided.0 += other.undecided.0;
        other
            .steps
            .into_iter()
            .for_each(|(step, grids)| self.steps.entry(step).or_default().0 += grids.0);
        other
            .periods
            .into_iter()
            .for_each(|(period, grids)| self.periods.entry(period).or_default().0 += grids.0);
        let latest = self.latest.take().into_iter().chain(other.latest);
        self.latest = latest.max_by_key(|record| (record.step, Reverse(record.index)));
        let longest = self.longest.take().into_iter().chain(other.longest);
        self.longest = longest.max_by_key(|record| (record.period.clone(), Reverse(record.index)));
        self.first_undecided = self.first_undecided.into_iter().chain(other.first_undecided).min();
    }

    /// Whether the figures from a file agree with one another.
    pub fn adds_up(&self) -> bool {
        fn sum<'a>(mut counts: impl Iterator<Item = &'a Exact>) -> Option<Exact> {
            counts.try_fold(0u64, |sum, count| sum.checked_add(count.0)).map(Exact)
        }
        sum([&self.synchronized, &self.never, &self.undecided].into_iter()) == Some(self.grids)
            && sum(self.steps.values()) == Some(self.synchronized)
            && sum(self.periods.values()) == Some(self.never)
            && self.steps.values().chain(self.periods.values()).all(|count| count.0 > 0)
            && self.steps.keys().last() == self.latest.as_ref().map(|record| &record.step)
            && self.periods.keys().last() == self.longest.as_ref().map(|record| &record.period)
            && self.first_undecided.is_some() == (self.undecided.0 > 0)
    }

    /// The indices of the grids that it names.
    pub fn named(&self) -> impl Iterator<Item = Exact> {
        let latest = self.latest.as_ref();
        let longest = self.longest.as_ref();
        [
            latest.map(|record| record.index),
            longest.map(|record| record.index),
            self.first_undecided,
        ]
        .into_iter()
        .flatten()
    }
}
