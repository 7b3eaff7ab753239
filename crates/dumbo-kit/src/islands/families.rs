//! Kinds that look alike, and a choice of them that shows a catalog's variety.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Catalog, Kind};

/// Kinds with the same period, number of cells and flashes per cell.
pub struct Family<'a> {
    /// The commonest of them.
    pub kind: &'a Kind,
    /// The islands of them all.
    pub count: usize,
}

impl Catalog {
    /// The commonest first.
    pub fn families(&self) -> Vec<Family<'_>> {
        let mut families = Vec::new();
        let mut positions = BTreeMap::new();
        for kind in &self.kinds {
            let mut rates = kind.flash_rates.clone();
            rates.sort_unstable();
            let at = *positions.entry((&kind.period, rates)).or_insert(families.len());
            if at == families.len() {
                families.push(Family { kind, count: 0 });
            }
            families[at].count += kind.count;
        }
        families.sort_by_key(|family| Reverse(family.count));
        families
    }
}

/// At most `most` of a catalog's families, by period and cells. A quarter are the commonest. For the
/// rest the periods take turns, from the longest, each giving its commonest family that is left.
///
/// Of families with the periods 18, 18, 18, 24 and 936, a choice of four leaves out the third.
pub fn varied(families: Vec<Family<'_>>, most: usize) -> Vec<Family<'_>> {
    let mut seen = BTreeMap::new();
    let mut turns = Vec::new();
    for (rank, family) in families.into_iter().enumerate() {
        let kind = family.kind;
        let of_period = seen.entry(&kind.period).or_insert(0);
        *of_period += 1;
        let turn = if rank < most / 4 { 0 } else { *of_period };
        turns.push((turn, family));
    }
    turns.sort_by_key(|(turn, family)| (*turn, Reverse(&family.kind.period)));
    let mut chosen = Vec::from_iter(turns.into_iter().take(most).map(|(_, family)| family));
    chosen.sort_by_key(|family| (&family.kind.period, family.kind.cells));
    chosen
}
