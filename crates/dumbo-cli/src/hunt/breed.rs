//! New grids from the parts of good ones.

use dumbo::Grid;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// The random choices of one try.
pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64, number: u64) -> Self {
        // The key differs from the generator's, whose streams make the fresh grids.
        let mut key = [1; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut stream = ChaCha8Rng::from_seed(key);
        stream.set_stream(number);
        Self(stream)
    }

    fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    /// One of the ranked grids, a few steps on. Each extra draw favors the first ones more.
    fn parent(&mut self, ranked: &[&Grid], draws: usize) -> Grid {
        let rank = (0..draws).fold(ranked.len(), |bound, _| self.below(bound) + 1) - 1;
        let mut steps = ranked[rank].steps();
        steps.by_ref().take(self.below(24)).for_each(drop);
        steps.grid()
    }

    /// The length of one side of a corner: from 2 cells to two thirds of the grid's.
    fn side(&mut self, whole: usize) -> usize {
        (2 + self.below(whole / 2 + 1)).min(whole)
    }
}

/// A grid to try, given a pool from best to worst and a source of random grids.
pub fn child(ranked: &[&Grid], fresh: impl Fn() -> Grid, dice: &mut Dice) -> Grid {
    if ranked.is_empty() || dice.percent(2) {
        return fresh();
    }
    let parent = dice.parent(ranked, 2);
    let (width, height) = (parent.width(), parent.height());
    let mut rows: Vec<Vec<u8>> = parent.rows().map(<[u8]>::to_vec).collect();
    if dice.percent(10) {
        for _ in 0..=dice.below(3) {
            rows[dice.below(height)][dice.below(width)] =
                dice.below(usize::from(parent.rule().threshold) + 1) as u8;
        }
    } else {
        // Any corner of the donor, turned or mirrored, replaces any corner of the parent.
        let donor = if dice.percent(20) { fresh() } else { dice.parent(ranked, 1) };
        let [from_bottom, from_right, turn, bottom, right] = [(); 5].map(|()| dice.percent(50));
        let mirrored = |at: usize, len: usize, mirror: bool| if mirror { len - 1 - at } else { at };
        let (tall, wide) = (dice.side(height), dice.side(width));
        for (row, column) in (0..tall).flat_map(|row| (0..wide).map(move |column| (row, column))) {
            let (down, across) =
                if turn && width == height { (column, row) } else { (row, column) };
            let level =
                donor[(mirrored(down, height, from_bottom), mirrored(across, width, from_right))];
            rows[mirrored(row, height, bottom)][mirrored(column, width, right)] = level;
        }
    }
    Grid::from_rows(rows)
        .and_then(|grid| grid.with_rule(parent.rule()))
        .expect("the levels fit the parent's rule")
}
