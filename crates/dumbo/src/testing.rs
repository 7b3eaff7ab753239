//! What the unit tests share: the oracle, random grids, and one seeded configuration.

use std::collections::HashMap;

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{Generator, Grid, Neighbors, Rule};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..Config::default() }
}

/// Every vector level that this CPU has.
pub fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let levels = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
        best.as_avx512().map(Level::Avx512),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let levels = [Some(best)];
    levels.into_iter().flatten().collect()
}

pub fn rules() -> impl Strategy<Value = Rule> {
    let neighbors = prop_oneof![Just(Neighbors::Eight), Just(Neighbors::Four)];
    (prop_oneof![Just(9), 1..=9u8], neighbors, any::<bool>())
        .prop_map(|(threshold, neighbors, wrap)| Rule { threshold, neighbors, wrap })
}

/// Generators of the given sizes under any rule. Half favor high levels, for long cascades.
pub fn generators<S: Strategy<Value = usize>>(
    widths: S,
    heights: S,
) -> impl Strategy<Value = Generator> {
    (widths, heights, rules(), any::<u64>(), any::<bool>()).prop_map(
        |(width, height, rule, seed, high)| {
            let lowest = if high { rule.threshold / 2 } else { 0 };
            let generator = Generator::new(width, height, seed).unwrap().with_rule(rule).unwrap();
            generator.with_levels(lowest..=rule.threshold).unwrap()
        },
    )
}

pub fn flashes(grid: &Grid) -> u64 {
    grid.levels().iter().filter(|&&level| level == 0).count() as u64
}

/// Every grid that the reference engine passes through before the first repeat, and the transient.
pub fn remember_every_state(grid: &Grid, limit: usize) -> Option<(Vec<Grid>, usize)> {
    let mut seen = HashMap::new();
    let mut states = Vec::new();
    let mut grid = grid.clone();
    while states.len() < limit {
        if let Some(transient) = seen.insert(grid.clone(), states.len()) {
            return Some((states, transient));
        }
        states.push(grid.clone());
        grid = grid.tick().reset();
    }
    None
}
