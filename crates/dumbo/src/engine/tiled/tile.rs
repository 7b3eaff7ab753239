//! The cascade within one tile.
//!
//! A visit to a row adds up the flashes around each of its 256 cells and finds those that now
//! flash. One word holds a bit for each row that needs a visit. While many do, even and odd rows
//! take turns, so that the visits of a turn do not wait for one another and none of them branches.
//! A thin line is followed at its tip instead, and where it is upright it burns as a [fuse].

use fearless_simd::{prelude::*, u64x4};

use super::light::Light;
use super::mail::{Border, Mailbox};
use super::row::{Row, first, only};
use crate::engine::bits::{differ, ones, widened};
use crate::engine::kernel::{Energy, rested};
use crate::engine::plane::{AnyPlane, Plane};

/// A word has a bit for each row, and one for each of the rows above and below.
pub(super) const MAX_HEIGHT: usize = 62;

/// With no more rows due than this, the cascade is a thin line, and is followed row by row.
/// A line of 8s that burns through a field of 0s is one.
const FEW_ROWS: u32 = 6;

/// The work, in the [ledger's](crate::engine::ledger) unit, of finding a row's light, of a visit to
/// it, of each more wave in that visit, and of ending the step in it.
const LIGHT: u64 = 1;
const VISIT: u64 = 2;
const WAVE: u64 = 1;
const FINISH: u64 = 2;

const EVEN_ROWS: u64 = 0x5555_5555_5555_5555;

#[derive(Clone)]
pub(super) struct Tile {
    pub rows: Vec<Row>,
    width: usize,
    around: [Option<u32>; 8],
    /// The flashes of this step that the tiles around have been told of.
    sent: Border,
    /// Rows that are due since a [fuse] ran through them. They wait for a burn without mail, since
    /// the line may well come back through them first.
    put_off: u64,
    pub work: u64,
}

/// The light of each row of the tile that is burning. Here and in words, row `r` is at `r + 1`.
#[repr(align(64))]
pub(super) struct Scratch {
    across: [[Plane; 2]; MAX_HEIGHT + 2],
    flashed: [Plane; MAX_HEIGHT + 2],
}

impl Default for Scratch {
    fn default() -> Self {
        let dark = Plane::default();
        Self { across: [[dark; 2]; MAX_HEIGHT + 2], flashed: [dark; MAX_HEIGHT + 2] }
    }
}

impl Scratch {
    #[inline(always)]
    fn get<S: Simd, const DIAGONAL: bool>(&self, simd: S, at: usize) -> Light<S, DIAGONAL> {
        let [low, high] = self.across[at % 64];
        let flashed = self.flashed[at % 64];
        Light { flashed: flashed.load(simd), across: [low.load(simd), high.load(simd)] }
    }

    #[inline(always)]
    fn set<S: Simd, const DIAGONAL: bool>(&mut self, at: usize, light: Light<S, DIAGONAL>) {
        self.across[at % 64] = [Plane(*light.across[0]), Plane(*light.across[1])];
        if !DIAGONAL {
            self.flashed[at % 64] = Plane(*light.flashed);
        }
    }
}

/// Runs one wave in a row, or waves `until_quiet`. Returns whether a cell began to flash.
#[inline(always)]
fn visit<S: Simd, const DIAGONAL: bool>(
    simd: S,
    row: &mut Row,
    at: usize,
    lights: &mut Scratch,
    until_quiet: bool,
    work: &mut u64,
) -> bool {
    let (above, below) = (lights.get::<S, DIAGONAL>(simd, at - 1), lights.get(simd, at + 1));
    let before = row.flashed.load(simd);
    let (flashed, waves) = if until_quiet {
        Light::burn_out(before, row, above, below)
    } else {
        let light = Light { flashed: before, ..lights.get(simd, at) };
        (light.energy(above, below).flashes(row.stored.load(simd), before), 1)
    };
    *work += VISIT + WAVE * (waves - 1);
    let changed = differ(flashed, before);
    // A branch pays only on a thin line, where the next visit would have to wait for this one.
    if changed || !until_quiet {
        row.flashed = Plane(*flashed);
        lights.set(at, Light::<S, DIAGONAL>::of(flashed));
    }
    changed
}

/// Lets the `new` flashes of row `at` run straight up or down, through cells that need only one.
/// Returns the last row that they reach. This is no visit: other cells of those rows may be due.
#[inline(always)]
fn fuse<S: Simd>(mut new: u64x4<S>, rows: &mut [Row], mut at: usize, upward: bool) -> usize {
    loop {
        let next = if upward { at - 1 } else { at + 1 };
        let Some(row) = rows.get_mut(next.wrapping_sub(1)) else { return at };
        let [a, b, c, d] = row.stored.load(new.simd);
        let before = row.flashed.load(new.simd);
        new &= a & b & c & d & !before;
        if new.simd_eq(0).all_true() {
            return at;
        }
        row.flashed = Plane(*(before | new));
        at = next;
    }
}

impl Tile {
    pub fn new((width, height): (usize, usize), around: [Option<u32>; 8]) -> Self {
        let rows = vec![Row::default(); height];
        Self { rows, width, around, sent: Border::default(), put_off: 0, work: 0 }
    }

    /// Whether it needs another burn, even if no mail comes.
    pub fn smolders(&self) -> bool {
        self.put_off != 0
    }

    /// The tiles that `burn` said it had posted to.
    pub fn neighbors(&self, posted: u8) -> impl Iterator<Item = usize> {
        ones(posted.into()).filter_map(|direction| Some(self.around[direction]? as usize))
    }

    fn all_rows(&self) -> u64 {
        debug_assert!(self.rows.len() <= MAX_HEIGHT, "a word has a bit for each row");
        ((1 << self.rows.len()) - 1) << 1
    }

    /// Takes in the tile's mail, runs its cascade until it is out or only smolders, and posts the
    /// new flashes on its border. `tick` marks the first call of a step. Returns a bit for each
    /// neighbor posted to.
    #[inline(always)]
    pub fn burn<S: Simd, const DIAGONAL: bool>(
        &mut self,
        simd: S,
        tick: bool,
        own: &Mailbox,
        mail: &[Mailbox],
        lights: &mut Scratch,
    ) -> u8 {
        let all_rows = self.all_rows();
        let mut touched = if tick { all_rows } else { 0 };
        let mut due = touched;
        if let Some(border) = own.take() {
            let (charged, lit) = self.receive::<S, DIAGONAL>(simd, border);
            touched |= lit;
            due |= (charged | widened(lit)) & all_rows;
        } else {
            due |= std::mem::take(&mut self.put_off);
        }
        let zero = u64x4::splat(simd, 0);
        lights.set(self.rows.len() + 1, Light::<S, DIAGONAL>::of(zero));

        let rows = &mut self.rows[..];
        let mut turn = EVEN_ROWS;
        let mut upward = false;
        let mut tip = 0;
        let mut work = 0;
        // The rows whose light is not in the scratch yet. Mail often needs only a few.
        let mut unlit = all_rows;
        // A row that is neither due nor put off has no cell that would flash on a visit.
        while due != 0 {
            for at in ones(widened(due) & unlit) {
                lights.set(at, Light::<S, DIAGONAL>::of(rows[at - 1].flashed.load(simd)));
                work += LIGHT;
            }
            unlit &= !widened(due);
            if due.count_ones() <= FEW_ROWS {
                // The rows behind its tip go first, so that they do not pile up.
                let at = if upward { due.ilog2() } else { due.trailing_zeros() } as usize;
                due ^= 1 << at;
                let before = rows[at - 1].flashed.load(simd);
                if visit::<S, DIAGONAL>(simd, &mut rows[at - 1], at, lights, true, &mut work) {
                    // The row itself is quiet now, so only the two beside it are due.
                    due |= 0b101 << (at - 1) & all_rows;
                    touched |= 1 << at;
                    let runs_on = at.abs_diff(tip) == 1;
                    upward = at < tip;
                    let new = rows[at - 1].flashed.load(simd) & !before;
                    tip = if runs_on { fuse(new, rows, at, upward) } else { at };
                    if tip != at {
                        let burned = (2 << at.max(tip)) - (1 << at.min(tip));
                        let sides = only(0).load(simd) | only(self.width - 1).load(simd);
                        touched |= if differ(new & sides, zero) { burned } else { 0 };
                        unlit |= burned;
                        due |= (1 << at | widened(1 << tip)) & all_rows;
                        self.put_off |= burned & !due;
                        work += LIGHT * at.abs_diff(tip) as u64;
                    }
                }
                continue;
            }
            let mut changed = 0;
            for at in ones(due & turn) {
                changed |= u64::from(visit::<S, DIAGONAL>(
                    simd,
                    &mut rows[at - 1],
                    at,
                    lights,
                    false,
                    &mut work,
                )) << at;
            }
            due = (due & !turn | widened(changed)) & all_rows;
            touched |= changed;
            turn = !turn;
        }
        self.work += work;
        self.send(touched, mail)
    }

    /// Adds the energy of flashes outside the tile to its cells. Returns the rows that got any, and
    /// those in which that alone made a cell flash.
    #[inline(always)]
    fn receive<S: Simd, const DIAGONAL: bool>(&mut self, simd: S, border: Border) -> (u64, u64) {
        let height = self.rows.len();
        let zero = u64x4::splat(simd, 0);
        let mut charged = 0;
        let mut lit = 0;
        for (flashed, at) in [(border.top, 1), (border.bottom, height)] {
            if flashed != [0; 4] {
                lit |= self.add(at, Light::<S, DIAGONAL>::of(flashed.simd_into(simd)).vertical());
                charged |= 1 << at;
            }
        }
        for (side, column) in [(border.left, 0), (border.right, self.width - 1)] {
            // The corner below comes as bit 63, since its sender does not know this tile's height.
            let side = side & !(1 << 63) | (side >> 63) << (height + 1);
            let (up, down) = if DIAGONAL { (side << 1, side >> 1) } else { (0, 0) };
            let (low, high) = (side ^ up ^ down, (up & down) | (side & (up | down)));
            let column = only(column).load(simd);
            let rows = (low | high) & self.all_rows();
            for at in ones(rows) {
                lit |= self.add(
                    at,
                    [(zero - (low >> at & 1)) & column, (zero - (high >> at & 1)) & column],
                );
            }
            charged |= rows;
        }
        (charged, lit)
    }

    /// Adds energy to a row. Returns the row's bit if a cell began to flash.
    #[inline(always)]
    fn add<S: Simd>(&mut self, at: usize, [low, high]: [u64x4<S>; 2]) -> u64 {
        let row = &mut self.rows[at - 1];
        let zero = u64x4::splat(low.simd, 0);
        let energy = Energy::new([low, high, zero], zero);
        let (charged, overflow) = energy.added_to(row.stored.load(low.simd));
        let before = row.flashed.load(low.simd);
        row.stored.store(charged);
        row.flashed = Plane(*(before | overflow));
        u64::from(differ(before | overflow, before)) << at
    }

    /// Posts the border's flashes that are new. On its sides, only the `touched` rows can have any.
    #[inline(always)]
    fn send(&mut self, touched: u64, mail: &[Mailbox]) -> u8 {
        let height = self.rows.len();
        let (top, bottom) = (self.rows[0].flashed.0, self.rows[height - 1].flashed.0);
        let mut now = Border { top, bottom, ..self.sent };
        let sent = self.sent;
        for at in ones(touched) {
            let flashed = &self.rows[at - 1].flashed;
            now.left |= flashed.bit(0) << at;
            now.right |= flashed.bit(self.width - 1) << at;
        }
        self.sent = now;
        // Each flash is posted once only, since its receiver adds it to the stored values.
        debug_assert!(sent.left & !now.left == 0 && sent.right & !now.right == 0);
        let new = Border {
            top: std::array::from_fn(|word| top[word] ^ sent.top[word]),
            bottom: std::array::from_fn(|word| bottom[word] ^ sent.bottom[word]),
            left: now.left ^ sent.left,
            right: now.right ^ sent.right,
        };
        new.post(height, &self.around, mail)
    }

    /// Ends the step, and returns the tile's flashes.
    #[inline(always)]
    pub fn finish<S: Simd, const DIAGONAL: bool>(&mut self, simd: S, threshold: u8) -> u64 {
        let zero = u64x4::splat(simd, 0);
        let columns = first(self.width).simd_into(simd);
        let rested = rested(zero, threshold);
        let mut above = Light::<S, DIAGONAL>::of(zero);
        let mut own = Light::of(self.rows[0].flashed.load(simd));
        let mut flashes = zero;
        for at in 0..self.rows.len() {
            let below = self.rows.get(at + 1).map_or(Plane::default(), |row| row.flashed);
            let below = Light::of(below.load(simd));
            own.finish(&mut self.rows[at], above, below, columns, rested);
            flashes += own.flashed.count_ones();
            (above, own) = (own, below);
        }
        self.sent = Border::default();
        self.work += FINISH * self.rows.len() as u64;
        flashes.reduce_sum()
    }
}
