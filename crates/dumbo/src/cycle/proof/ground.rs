//! No flash is invented: runs the cascades of all times at once.
//!
//! Each cell has a set of times at which its guessed flash is known to be real, at first none, or
//! all if a `floor` shows them. A time joins the set if the cell's level, plus 1, plus its
//! neighbors that are known to flash then, is above the threshold. The guess holds if every set grows
//! to its cell's whole beat.
//!
//! The order of the visits is free, and decides only the cost. A partial set may have the lcm of all
//! the periods around it, and hands that on. So short periods spread first, and most long ones never
//! arise: by the time that they are allowed, the cell's set is whole.

use std::collections::VecDeque;

use super::around::around;
use super::balance::{Balanced, MAX_SPAN};
use super::floor::sure_cells;
use crate::cycle::budget::{Budget, Failure, cost, require};
use crate::cycle::guess::SILENT;
use crate::cycle::loops::{Loops, level};
use crate::cycle::times::{Times, lcm};
use crate::engine::{members, ones};

/// In place of a lack: the cell's set is whole.
const WHOLE: u8 = u8::MAX;

/// The loops of the guess, which are proved if all its flashes are real.
pub(in crate::cycle) fn ground(
    mut guess: Balanced,
    budget: &mut Budget<'_, '_>,
) -> Result<Loops, Failure> {
    let cells = guess.shape.cells();
    let sure = sure_cells(&guess, budget)?;
    let lacks =
        Vec::from_iter(sure.into_iter().map(|sure| if sure { WHOLE } else { 0 }).chain([WHOLE]));
    let first_set = |(&lack, &id)| if lack == WHOLE { guess.beat_ids[id as usize] } else { SILENT };
    let known = lacks.iter().zip(&guess.loops.ids).map(first_set).chain([SILENT]).collect();
    let sets = std::mem::take(&mut guess.beats);
    let mut ground = Ground {
        guess: &guess,
        first_partial: sets.len() as u32,
        sets,
        free: Vec::new(),
        bytes: 0,
        known,
        lacks,
        due: VecDeque::new(),
        longest: 0,
        waiting: vec![0; cells.div_ceil(64)],
        words: Vec::new(),
    };
    for cell in 0..cells {
        if ground.lacks[cell] == 0 {
            ground.due.push_back(cell as u32);
            ground.spread(budget)?;
        }
    }
    while ground.waiting.iter().any(|&word| word != 0) {
        budget.spend(cells / 8)?;
        ground.longest = (2 * ground.longest).max(8);
        for cell in members(ground.waiting.iter_mut().map(std::mem::take)) {
            if ground.lacks[cell] != WHOLE {
                ground.lacks[cell] = 0;
                ground.due.push_back(cell as u32);
            }
        }
        ground.spread(budget)?;
    }
    require(ground.lacks.iter().all(|&lack| lack == WHOLE))?;
    Ok(guess.loops)
}

struct Ground<'a> {
    guess: &'a Balanced,
    /// The beats, and then the partial sets, each of which belongs to one cell or is `free`.
    sets: Vec<Times>,
    first_partial: u32,
    free: Vec<u32>,
    bytes: usize,
    /// For each cell, the index of its set. Like `lacks`, it has one more entry for the walls.
    known: Vec<u32>,
    /// How many sets around a cell must grow before its own can: 0 if it is due for a visit.
    lacks: Vec<u8>,
    due: VecDeque<u32>,
    /// The longest period of a partial set that is allowed yet, and the cells that wait for more.
    longest: usize,
    waiting: Vec<u64>,
    words: Vec<u64>,
}

impl Ground<'_> {
    fn spread(&mut self, budget: &mut Budget<'_, '_>) -> Result<(), Failure> {
        while let Some(cell) = self.due.pop_front() {
            let near = around(self.guess.shape, cell as usize);
            if self.visit(cell as usize, near, budget)? {
                // Which neighbors fall due is unpredictable, so this has no branch.
                let mut fell_due = 0;
                for (place, &near) in near.iter().enumerate() {
                    let lack = &mut self.lacks[near];
                    fell_due |= u64::from(*lack == 1) << place;
                    *lack -= u8::from((1..WHOLE).contains(lack));
                }
                ones(fell_due).for_each(|place| self.due.push_back(near[place] as u32));
            }
        }
        Ok(())
    }

    /// Adds to a cell's set the times that follow from the sets `near` it. Returns whether it grew.
    #[inline(always)]
    fn visit(
        &mut self,
        cell: usize,
        near: [usize; 8],
        budget: &mut Budget<'_, '_>,
    ) -> Result<bool, Failure> {
        let Balanced { shape, loops, beat_ids, .. } = self.guess;
        let levels = loops.of(cell);
        let beat_id = beat_ids[loops.ids[cell] as usize];
        let set = |cell: usize| &self.sets[self.known[cell] as usize];
        let beat = &self.sets[beat_id as usize];
        let own = set(cell);
        let near = near.map(set);
        // The beat's period divides that of the levels, so all that is read here repeats with `span`.
        let span = lcm(levels.len(), [own.period()], MAX_SPAN);
        let Some(span) = span.and_then(|span| lcm(span, near.map(Times::period), MAX_SPAN)) else {
            self.lacks[cell] = 1;
            return Ok(false);
        };
        budget.spend(cost::VISIT + 16 * span)?;
        let mut lack = WHOLE;
        let mut grew = false;
        self.words.clear();
        for start in (0..span).step_by(64) {
            let mut real = own.from(start);
            let lit = near.map(|set| set.from(start));
            let within_span = u64::MAX >> (start + 64).saturating_sub(span);
            for bit in ones(beat.from(start) & !real & within_span) {
                let received = lit.iter().map(|word| word >> bit & 1).sum::<u64>() as u8;
                match shape
                    .rule
                    .threshold
                    .saturating_sub(level(levels, (start + bit) as u64) + received)
                {
                    0 => {
                        real |= 1 << bit;
                        grew = true;
                    }
                    more => lack = lack.min(more),
                }
            }
            self.words.push(real);
        }
        self.lacks[cell] = lack;
        if lack == WHOLE {
            self.replace(cell, beat_id);
            return Ok(true);
        }
        Ok(grew && self.grow(cell, span, budget)?)
    }

    /// Makes `words` a cell's partial set, unless it must wait.
    fn grow(
        &mut self,
        cell: usize,
        span: usize,
        budget: &mut Budget<'_, '_>,
    ) -> Result<bool, Failure> {
        budget.spend(cost::ALLOCATE)?;
        let set = Times::repeating(&self.words, span);
        let beat = &self.sets[self.guess.beat_ids[self.guess.loops.ids[cell] as usize] as usize];
        // A period that the cell has anyway costs nothing more.
        let is_free = self.longest > 0 && beat.period().is_multiple_of(set.period());
        if set.period() > self.longest && !is_free {
            self.waiting[cell / 64] |= 1 << (cell % 64);
            self.lacks[cell] = 1;
            return Ok(false);
        }
        self.bytes += set.bytes();
        let index = self.free.pop().unwrap_or(self.sets.len() as u32);
        match self.sets.get_mut(index as usize) {
            Some(free) => self.bytes -= std::mem::replace(free, set).bytes(),
            None => self.sets.push(set),
        }
        self.replace(cell, index);
        budget.fit(self.bytes)?;
        Ok(true)
    }

    #[inline(always)]
    fn replace(&mut self, cell: usize, index: u32) {
        let old = std::mem::replace(&mut self.known[cell], index);
        if old >= self.first_partial {
            self.free.push(old);
        }
    }
}
