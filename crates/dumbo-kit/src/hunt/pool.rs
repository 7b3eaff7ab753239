//! The grids that a hunt breeds from.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use dumbo::Grid;

use super::chart::Chart;

#[derive(Clone)]
pub struct Member {
    pub niche: u128,
    /// For a period, this is only an estimate.
    pub score: u128,
    /// The generations in which its niche has been bred from at this score.
    pub bred: u64,
    pub grid: Grid,
    /// If the grid has settled.
    pub chart: Option<Arc<Chart>>,
}

impl Member {
    /// Its niche is the period that it seems to have, for ever or until it synchronizes.
    pub fn settled(score: u128, grid: Grid, chart: Chart) -> Self {
        let niche = Self::niche_of(chart.period());
        Self { niche, score, bred: 0, grid, chart: Some(Arc::new(chart)) }
    }

    /// Its niche is an odd one, for the first three bits of its score: 40 to 47 share one.
    pub fn unsettled(score: u128, grid: Grid) -> Self {
        let dropped = score.max(1).ilog2().saturating_sub(2);
        let niche = u128::from(dropped) << 4 | (score >> dropped) << 1 | 1;
        Self { niche, score, bred: 0, grid, chart: None }
    }

    pub fn niche_of(period: u128) -> u128 {
        period.saturating_mul(2)
    }

    /// One that has long been bred from has little left to give, however good it is.
    fn promise(&self) -> f64 {
        self.score as f64 / (self.bred as f64 + 2.0)
    }
}

/// The best grid of each niche. Without niches, one good grid's offspring would crowd out all others.
#[derive(Default)]
pub struct Pool(BTreeMap<u128, Member>);

impl Pool {
    /// A grid as good as the one in its niche replaces it, so that the pool drifts even on a plateau.
    pub fn offer(&mut self, mut member: Member) {
        match self.0.get(&member.niche) {
            Some(held) if held.score > member.score => return,
            Some(held) if held.score == member.score => member.bred = held.bred,
            _ => {}
        }
        self.0.insert(member.niche, member);
    }

    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.0.values()
    }

    pub fn has(&self, niche: u128) -> bool {
        self.0.contains_key(&niche)
    }

    pub fn best_score(&self) -> u128 {
        self.members().map(|member| member.score).max().unwrap_or(0)
    }

    /// Drops the worst grids beyond a number.
    pub fn trim(&mut self, size: usize) {
        if self.0.len() > size {
            let mut niches = Vec::from_iter(self.members().map(|at| (Reverse(at.score), at.niche)));
            niches.select_nth_unstable(size);
            niches[size..].iter().for_each(|(_, niche)| _ = self.0.remove(niche));
        }
    }

    /// The most promising grids, best first.
    pub fn parents(&self, most: usize) -> Vec<&Member> {
        let mut all = Vec::from_iter(self.members().map(|member| (member.promise(), member)));
        let order = |a: &(f64, &Member), b: &(f64, &Member)| {
            b.0.total_cmp(&a.0).then_with(|| a.1.niche.cmp(&b.1.niche))
        };
        if all.len() > most {
            all.select_nth_unstable_by(most, order);
            all.truncate(most);
        }
        all.sort_unstable_by(order);
        all.into_iter().map(|(_, member)| member).collect()
    }

    /// Counts one more generation for each of the most promising grids.
    pub fn age(&mut self, parents: usize) {
        let niches = Vec::from_iter(self.parents(parents).iter().map(|member| member.niche));
        for niche in niches {
            self.0.entry(niche).and_modify(|member| member.bred = member.bred.saturating_add(1));
        }
    }
}
