//! Records when each cell flashes, at about the cost of stepping.
//!
//! Cells that have flashed at the same steps so far form a *class*, and a history is stored once for
//! each class. A settled grid has few classes, however large it is. In one that has not settled they
//! keep splitting, which is the cheapest way to tell.

use foldhash::HashMap;

use super::budget::{Budget, Failure, cost};
use crate::engine::Run;

/// The steps that are taken in at once: one `u32` of history for each class.
pub(super) const CHUNK: u64 = 32;

/// The words of a frame that are transposed together: one cache line.
const LINE: usize = 8;

pub(super) struct Recording {
    /// The flashes of the steps since the last chunk, as sets of [`Run::flashed`].
    frames: [Vec<u64>; CHUNK as usize],
    pub steps: u64,
    /// For so many of the latest steps, every chunk has split a class.
    pub restless: u64,
    /// The class of each bit of such a set.
    pub members: Vec<u32>,
    /// For each class, the older one that it split from. Its history before that is the parent's.
    parents: Vec<u32>,
    /// For each chunk, the flashes of the classes that there were, the earliest in the lowest bit.
    chunks: Vec<Vec<u32>>,
    bytes: usize,
}

impl Recording {
    pub fn new() -> Self {
        Self {
            frames: Default::default(),
            steps: 0,
            restless: 0,
            members: Vec::new(),
            parents: vec![0],
            chunks: Vec::new(),
            bytes: 0,
        }
    }

    pub fn classes(&self) -> usize {
        self.parents.len()
    }

    /// Takes in the step that `run` has just taken. Returns whether that ended a chunk.
    pub fn record(&mut self, run: &Run, budget: &mut Budget<'_, '_>) -> Result<bool, Failure> {
        run.flashed(&mut self.frames[(self.steps % CHUNK) as usize]);
        self.steps += 1;
        if !self.steps.is_multiple_of(CHUNK) {
            return Ok(false);
        }
        self.split_classes(budget)?;
        let is_splitting =
            self.chunks.iter().nth_back(1).is_none_or(|before| before.len() < self.classes());
        self.restless = if is_splitting { self.restless + CHUNK } else { 0 };
        Ok(true)
    }

    /// Gives back the memory of the frames, which hold nothing at the end of a chunk.
    pub fn shrink(&mut self) {
        debug_assert!(self.steps.is_multiple_of(CHUNK));
        self.frames = Default::default();
    }

    /// The first cell of a class to be looked at keeps the class. Others that differ from it leave.
    fn split_classes(&mut self, budget: &mut Budget<'_, '_>) -> Result<(), Failure> {
        const BYTES_PER_SPLIT: usize = 64;
        self.members.resize(64 * self.frames[0].len(), 0);
        let mut kept = vec![None; self.classes()];
        let mut splits = HashMap::default();
        let mut born = Vec::new();
        for (line, members) in self.members.chunks_mut(64 * LINE).enumerate() {
            let histories = transposed(&self.frames, line * LINE);
            let mut left = 0;
            for (class, flashes) in members.iter_mut().zip(histories) {
                if *kept[*class as usize].get_or_insert(flashes) != flashes {
                    left += 1;
                    *class = *splits
                        .entry(u64::from(*class) << 32 | u64::from(flashes))
                        .or_insert_with(|| {
                            self.parents.push(*class);
                            born.push(flashes);
                            self.parents.len() as u32 - 1
                        });
                }
            }
            budget.spend(cost::RECORD * members.len() + cost::LOOK_UP * left)?;
            budget.fit(self.bytes + 16 * kept.len() + BYTES_PER_SPLIT * born.len())?;
        }
        let mut chunk = Vec::with_capacity(self.classes());
        chunk.extend(kept.into_iter().map(|flashes| flashes.unwrap_or(0)).chain(born));
        self.bytes += size_of_val(&*chunk) + 2 * size_of_val(&chunk);
        self.chunks.push(chunk);
        Ok(())
    }

    /// Replaces `words` with a bit for each step of a class's history, the *latest* in the lowest.
    pub fn backward(&self, mut class: usize, words: &mut Vec<u64>) {
        words.clear();
        words.resize(self.chunks.len().div_ceil(2), 0);
        for (age, chunk) in self.chunks.iter().rev().enumerate() {
            while class >= chunk.len() {
                class = self.parents[class] as usize;
            }
            words[age / 2] |= u64::from(chunk[class].reverse_bits()) << (age % 2 * 32);
        }
    }
}

/// For each bit of a line of words, that bit of all frames.
fn transposed(frames: &[Vec<u64>; 32], start: usize) -> [u32; 64 * LINE] {
    let mut rows = [[0u64; LINE]; 32];
    for (row, frame) in rows.iter_mut().zip(frames) {
        match frame[start..].first_chunk() {
            Some(line) => *row = *line,
            None => row[..frame.len() - start].copy_from_slice(&frame[start..]),
        }
    }
    // Each half of a word is a square of 32x32 bits, in which ever smaller corners change places.
    swap_corners::<16>(&mut rows);
    swap_corners::<8>(&mut rows);
    swap_corners::<4>(&mut rows);
    swap_corners::<2>(&mut rows);
    swap_corners::<1>(&mut rows);
    let mut histories = [0; 64 * LINE];
    for (bit, row) in rows.iter().enumerate() {
        for (at, word) in row.iter().enumerate() {
            histories[64 * at + bit] = *word as u32;
            histories[64 * at + bit + 32] = (word >> 32) as u32;
        }
    }
    histories
}

#[inline(always)]
fn swap_corners<const SIDE: usize>(rows: &mut [[u64; LINE]; 32]) {
    // `SIDE` ones and `SIDE` zeros, over and over.
    let low = u64::MAX / ((1 << SIDE) + 1);
    for square in rows.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = square.split_at_mut(SIDE);
        for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut()) {
            let swap = (*upper >> SIDE ^ *lower) & low;
            *upper ^= swap << SIDE;
            *lower ^= swap;
        }
    }
}
