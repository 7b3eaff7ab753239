//! Proves that a grid follows guessed loops for ever. It trusts nothing about the guess.
//!
//! The proof is an induction over time. The guess equals the real grid at time 0, and one step of
//! the guess is one real step because of two facts:
//!
//! - **Balance.** Where no flash is guessed, the next level is the level, plus 1, plus the guessed
//!   flashes around it, and not above the threshold. So no real flash is missing from the guess.
//! - **Ground.** Each guessed flash follows from flashes that are already known to be real. So no
//!   group of guessed flashes merely supports itself.
//!
//! Each check involves a few cells only, and so repeats with the lcm of a few short periods.

use num_integer::gcd;

use super::loops::{Loops, flashes, level};
use crate::grid::{Grid, Shape};

/// The sizes of the patches that are tried where single cells cannot be grounded.
const PATCH_SIZES: [usize; 5] = [4, 16, 48, 144, 400];

/// No check runs over more times than this.
const MAX_SPAN: u64 = 1 << 26;

/// Whether `grid` is proved to follow `loops`. Any `common` period gives a sound proof; the one that
/// most cells have gives a quick one. `afford` is told the cost of each part, and may end the attempt.
pub(super) fn prove(
    grid: &Grid,
    loops: &Loops,
    common: u64,
    afford: &mut dyn FnMut(u64) -> bool,
) -> bool {
    let shape = grid.shape();
    let starts_right = loops.map(|levels| levels[0]).eq(grid.levels().iter().copied());
    if !starts_right || loops.table.iter().flatten().any(|&level| level > shape.rule.threshold) {
        return false;
    }
    let mut proof = Proof::new(shape, loops, common, afford);
    let mut unsteady = (0..shape.cells()).filter(|&cell| !proof.steady[cell]).collect::<Vec<_>>();
    // A wrong guess most likely fails at a long loop.
    unsteady.sort_by_key(|&cell| std::cmp::Reverse(loops.of(cell).len()));
    unsteady.iter().all(|&cell| proof.is_balanced(cell))
        && (0..common).all(|phase| proof.holds_in(phase, &unsteady))
}

/// What is known of a cell's guessed flashes in one phase: at the times `phase + k * common`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    /// There are none.
    Dark,
    /// They are not yet shown to be real.
    Open,
    /// All of them are real.
    Grounded,
}

struct Proof<'a> {
    shape: Shape,
    loops: &'a Loops,
    common: u64,
    afford: &'a mut dyn FnMut(u64) -> bool,
    /// The cells away from the edges whose whole block repeats with the common period. All times of
    /// a phase are alike for them, so one counter, `energy`, does for both checks.
    steady: Vec<bool>,
    phase: u64,
    status: Vec<Status>,
    /// A steady cell's level, plus 1, plus its grounded neighbors.
    energy: Vec<u8>,
    /// Grounded cells whose neighbors have not been told.
    news: Vec<u32>,
}

impl<'a> Proof<'a> {
    fn new(
        shape: Shape,
        loops: &'a Loops,
        common: u64,
        afford: &'a mut dyn FnMut(u64) -> bool,
    ) -> Self {
        let mut steady = vec![false; shape.cells()];
        for row in steady.chunks_exact_mut(shape.width).take(shape.height - 1).skip(1) {
            row.iter_mut().take(shape.width - 1).skip(1).for_each(|steady| *steady = true);
        }
        let odd = loops.map(|levels| !common.is_multiple_of(levels.len() as u64));
        for (cell, _) in odd.enumerate().filter(|(_, odd)| *odd) {
            shape.neighbors(cell).chain([cell]).for_each(|near| steady[near] = false);
        }
        let (status, energy, news) = Default::default();
        Self { shape, loops, common, afford, steady, phase: 0, status, energy, news }
    }

    /// The lcm of `unit` and the periods of some loops, if a check over it can be afforded.
    fn span<'l>(&mut self, unit: u64, mut loops: impl Iterator<Item = &'l [u8]>) -> Option<u64> {
        let mut count = 0;
        let span = loops.try_fold(unit, |span, levels| {
            count += 1;
            let len = levels.len() as u64;
            let span = if span.is_multiple_of(len) { span } else { span / gcd(span, len) * len };
            (span <= MAX_SPAN).then_some(span)
        })?;
        (self.afford)(span / unit * count).then_some(span)
    }

    /// Checks the balance of one cell at all times.
    fn is_balanced(&mut self, cell: usize) -> bool {
        let own = self.loops.of(cell);
        let around: Vec<&[u8]> =
            self.shape.neighbors(cell).map(|near| self.loops.of(near)).collect();
        let Some(span) = self.span(1, around.iter().copied().chain([own])) else { return false };
        (0..span).all(|time| {
            let received = around.iter().filter(|levels| flashes(levels, time)).count() as u8;
            flashes(own, time) || level(own, time + 1) == level(own, time) + 1 + received
        })
    }

    /// Grounds every flash of a phase, and checks the balance of the steady cells in it.
    fn holds_in(&mut self, phase: u64, unsteady: &[usize]) -> bool {
        let (loops, common, threshold) = (self.loops, self.common, self.shape.rule.threshold);
        if !(self.afford)(self.shape.cells() as u64) {
            return false;
        }
        self.phase = phase;
        self.status.clear();
        self.status.extend(loops.map(|levels| {
            let mut times = (0..levels.len() as u64).map(|turn| phase + turn * common);
            if times.any(|time| flashes(levels, time)) { Status::Open } else { Status::Dark }
        }));
        self.energy.clear();
        self.energy.extend(loops.map(|levels| level(levels, phase) + 1));

        for cell in 0..self.shape.cells() {
            if self.status[cell] == Status::Open
                && (self.energy[cell] > threshold || !self.steady[cell])
            {
                self.try_cell(cell);
                self.spread();
            }
        }
        self.ground_by_patches(unsteady);

        // With every flash grounded, `energy` has counted all the guessed flashes around a cell.
        let next = loops.map(|levels| level(levels, phase + 1));
        let mut cells = next.zip(&self.energy).zip(&self.steady);
        !self.status.contains(&Status::Open)
            && cells.all(|((next, &energy), &steady)| !steady | (next == 0) | (next == energy))
    }

    #[inline]
    fn try_cell(&mut self, cell: usize) {
        if !self.steady[cell] {
            self.try_patch(&[cell]);
        } else if self.energy[cell] > self.shape.rule.threshold {
            self.ground(cell);
        }
    }

    fn ground(&mut self, cell: usize) {
        self.status[cell] = Status::Grounded;
        self.news.push(cell as u32);
    }

    /// Tells the neighbors of newly grounded cells, which may be grounded in turn.
    fn spread(&mut self) {
        let shape = self.shape;
        while let Some(cell) = self.news.pop() {
            let (cell, steady) = (cell as usize, self.steady[cell as usize]);
            let mut tell = |near: usize| {
                self.energy[near] += 1;
                if self.status[near] == Status::Open {
                    self.try_cell(near);
                }
            };
            if steady {
                for &(down, right) in shape.rule.neighbors.offsets() {
                    tell(cell.wrapping_add_signed(down * shape.width as isize + right));
                }
            } else {
                shape.neighbors(cell).for_each(tell);
            }
        }
    }

    /// Where one cell lights another at one time and is lit by it at the next, neither can be
    /// grounded alone. Patches of such cells can, the smaller the cheaper.
    fn ground_by_patches(&mut self, unsteady: &[usize]) {
        let mut open = unsteady.to_vec();
        let mut size = 0;
        open.retain(|&cell| self.status[cell] == Status::Open);
        while size < PATCH_SIZES.len() && !open.is_empty() {
            for &cell in &open {
                if self.status[cell] == Status::Open {
                    self.try_patch(&self.patch_around(cell, PATCH_SIZES[size]));
                    self.spread();
                }
            }
            let before = open.len();
            open.retain(|&cell| self.status[cell] == Status::Open);
            size = if open.len() < before { 0 } else { size + 1 };
        }
    }

    /// A cell, and the open cells nearest to it that are joined to it by open cells.
    fn patch_around(&self, cell: usize, size: usize) -> Vec<usize> {
        let (mut patch, mut done) = (vec![cell], 0);
        while done < patch.len() {
            for near in self.shape.neighbors(patch[done]) {
                if patch.len() < size && self.status[near] == Status::Open && !patch.contains(&near)
                {
                    patch.push(near);
                }
            }
            done += 1;
        }
        patch
    }

    /// Runs the cascade on a patch of open cells, at every time of the phase. From outside the patch
    /// only grounded cells give energy, so whatever flashes here flashes in the real step. A cell
    /// that does so whenever the guess says is grounded. Gives up as soon as the first cell fails.
    fn try_patch(&mut self, patch: &[usize]) {
        let (loops, threshold) = (self.loops, self.shape.rule.threshold);
        // Who gives energy to whom: grounded loops to members, and members to members.
        let (mut outside, mut inside) = (Vec::new(), Vec::new());
        for (member, &cell) in patch.iter().enumerate() {
            for near in self.shape.neighbors(cell) {
                if self.status[near] == Status::Grounded {
                    outside.push((loops.of(near), member));
                } else if let Some(other) = patch.iter().position(|&cell| cell == near) {
                    inside.push((member, other));
                }
            }
        }
        let own = || patch.iter().map(|&cell| loops.of(cell));
        let involved = own().chain(outside.iter().map(|&(levels, _)| levels));
        let Some(span) = self.span(self.common, involved) else { return };

        let (mut energy, mut lit) = (Vec::new(), Vec::new());
        let mut failed = vec![false; patch.len()];
        for time in (self.phase..span).step_by(self.common as usize) {
            if !own().any(|levels| flashes(levels, time)) {
                continue;
            }
            energy.clear();
            energy.extend(own().map(|levels| level(levels, time) + 1));
            for &(levels, member) in &outside {
                energy[member] += u8::from(flashes(levels, time));
            }
            lit.extend((0..patch.len()).filter(|&member| energy[member] > threshold));
            while let Some(member) = lit.pop() {
                let links = &inside[inside.partition_point(|&(from, _)| from < member)..];
                for &(_, other) in links.iter().take_while(|&&(from, _)| from == member) {
                    energy[other] += 1;
                    if energy[other] == threshold + 1 {
                        lit.push(other);
                    }
                }
            }
            for (member, levels) in own().enumerate() {
                failed[member] |= energy[member] <= threshold && flashes(levels, time);
            }
            if failed[0] {
                return;
            }
        }
        patch
            .iter()
            .zip(failed)
            .filter(|(_, failed)| !failed)
            .for_each(|(&cell, _)| self.ground(cell));
    }
}
