//! The order in which tiles burn, on one thread or on many.

use std::collections::VecDeque;

use fearless_simd::Level;
use rayon::prelude::*;

use super::mail::Mailbox;
use super::tile::{Scratch, Tile};
use crate::engine::specialize::specialized;
use crate::rule::Rule;

pub(super) struct Step<'a> {
    pub level: Level,
    pub rule: Rule,
    pub mail: &'a [Mailbox],
    /// A tile has had its first mail from all sides once this many later tiles have burned.
    pub lag: usize,
}

impl Step<'_> {
    pub fn alone(&self, tiles: &mut [Tile]) -> u64 {
        self.settle(tiles, 0, true);
        tiles.iter_mut().map(|tile| self.finish(tile)).sum()
    }

    pub fn in_parallel(&self, tiles: &mut [Tile]) -> u64 {
        const STRIPS_PER_THREAD: usize = 4;
        let strip = tiles.len().div_ceil(STRIPS_PER_THREAD * rayon::current_num_threads());
        // With no more tiles to burn than this, another round on all threads does not pay.
        let few = 8 + tiles.len() / 64;
        let mut tick = true;
        while tick || self.mail.iter().filter(|own| own.has_mail()).count() > few {
            let strips = tiles.par_chunks_mut(strip).enumerate();
            strips.for_each(|(number, tiles)| self.settle(tiles, number * strip, tick));
            tick = false;
        }
        // A long, thin cascade would cross between strips once a round, so one thread takes the rest.
        self.settle(tiles, 0, false);
        tiles.par_iter_mut().map(|tile| self.finish(tile)).sum()
    }

    /// Burns a strip of tiles, which starts with tile number `first`, until none of them smolders or
    /// has mail from another. Mail is followed close behind the first burn, while the tiles are in the cache.
    fn settle(&self, tiles: &mut [Tile], first: usize, tick: bool) {
        let scratch = &mut Scratch::default();
        let mail = &self.mail[first..];
        let count = tiles.len();
        let lag = if tick { self.lag.min(count) } else { 0 };
        let mut due = VecDeque::new();
        for ahead in 0..count + lag {
            let mut burn = |index: usize, tick: bool, due: &mut VecDeque<usize>| {
                let tile = &mut tiles[index];
                if !(tick || tile.smolders() || mail[index].has_mail()) {
                    return;
                }
                let posted = self.burn(tile, tick, &mail[index], scratch);
                // The outer loop will come to the later tiles anyway.
                let behind = |&other: &usize| other + lag <= ahead;
                if tile.smolders() && behind(&index) {
                    // All mail goes first.
                    due.push_front(index);
                }
                let neighbors = tile.neighbors(posted).filter_map(|other| other.checked_sub(first));
                due.extend(neighbors.filter(behind));
            };
            if tick && ahead < count {
                burn(ahead, true, &mut due);
            }
            let mut next = ahead.checked_sub(lag);
            while let Some(index) = next {
                burn(index, false, &mut due);
                next = due.pop_back();
            }
        }
    }

    fn burn(&self, tile: &mut Tile, tick: bool, own: &Mailbox, scratch: &mut Scratch) -> u8 {
        specialized!(self.level, self.rule, simd, DIAGONAL => tile.burn::<_, DIAGONAL>(simd, tick, own, self.mail, scratch))
    }

    fn finish(&self, tile: &mut Tile) -> u64 {
        specialized!(self.level, self.rule, simd, DIAGONAL => tile.finish::<_, DIAGONAL>(simd, self.rule.threshold))
    }
}
