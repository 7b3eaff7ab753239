//! Judges each step of a pasted trace by itself: its zeros are its flashes, and every other cell should
//! have gained 1, and 1 more for each of those beside it.

use std::collections::BTreeSet;

use super::kernel::{self, Equation};
use super::symptom::{Kind, Spot, Symptom};
use crate::check::causes::{Kernel, RIGHT_KERNEL};
use crate::check::grids::is_inner;
use crate::region::Size;

/// Most cells of a small grid are near an edge, and a cascade often ends there. So a cell that is left
/// waiting points to the edges only if that is where the rule breaks in so many steps.
const STEPS_AT_EDGES: usize = 8;

/// The levels of a program's grid before and after one of its steps.
pub struct Step<'a> {
    pub step: u64,
    pub before: &'a [u8],
    pub after: &'a [u8],
}

/// One cell in one step.
struct Sight {
    spot: Spot,
    equation: Equation,
    is_inner: bool,
    /// How many neighbors are left above 9.
    high: i32,
    /// How many flash with no other flash beside them.
    lone: i32,
}

impl Sight {
    /// It ends below 9 and has not fallen, so all the energy that it got is plain to see: a 3 that
    /// becomes a 6 had its tick and two flashes.
    fn is_quiet(&self) -> bool {
        (self.spot.before.max(1)..9).contains(&self.spot.after)
    }

    fn is_due(&self, kernel: Kernel) -> bool {
        i32::from(self.spot.before) + 1 + self.equation.under(kernel) > 9
    }

    fn fits(&self, kernel: Kernel) -> bool {
        match self.spot.after {
            0 => self.is_due(kernel),
            1..=9 => self.equation.gained == self.equation.under(kernel),
            _ => false,
        }
    }
}

/// The symptoms of some steps.
pub fn observe(size: Size, steps: &[Step<'_>]) -> Vec<Symptom> {
    let sights = Sights(steps.iter().flat_map(|step| sights(size, step)).collect());
    let equations = Vec::from_iter(sights.inner().map(|sight| sight.equation));
    let best = kernel::solve(&equations);
    let exact = best.filter(|&kernel| sights.inner().all(|sight| sight.fits(kernel)));
    let has_no_zeros = steps.iter().all(|step| !step.after.contains(&0));

    let high = sights.first(|sight| sight.spot.after > 9);
    // A 9 that becomes a 2 was reset, and then charged again.
    let fallen = sights.first(|sight| (1..sight.spot.before.min(10)).contains(&sight.spot.after));
    let reset = fallen.or(high.filter(|_| has_no_zeros || sights.have_high_cells_flashed()));
    let cascade = match exact {
        Some(kernel) => high.or_else(|| sights.held_at_nine(kernel)),
        None => high.or_else(|| sights.short_of_energy().filter(|_| best.is_some())),
    };

    let of_energy = exact.and_then(|kernel| sights.of_energy(kernel, cascade.is_some()));
    // Without its reset a flash cannot be seen, and so nothing is known of the cascade.
    let reset = reset.map(|spot| Symptom::at(Kind::Reset, spot));
    let of_flashes = reset.or(cascade.map(|spot| Symptom::at(Kind::Cascade, spot)));
    of_energy.into_iter().chain(of_flashes).collect()
}

/// All cells in all steps.
struct Sights(Vec<Sight>);

impl Sights {
    fn first(&self, test: impl Fn(&Sight) -> bool) -> Option<Spot> {
        self.0.iter().find(|sight| test(sight)).map(|sight| sight.spot)
    }

    /// The quiet ones away from the edges.
    fn inner(&self) -> impl Iterator<Item = &Sight> {
        self.0.iter().filter(|sight| sight.is_inner && sight.is_quiet())
    }

    /// Whether the cells that are left above 9 mostly gave their energy. Beside a 10 and no other flash,
    /// a 3 becomes a 5 if that has flashed, and a 4 if it waits.
    fn have_high_cells_flashed(&self) -> bool {
        let votes = |given: fn(&Sight) -> i32| {
            let beside = self.0.iter().filter(|sight| sight.is_quiet() && sight.high > 0);
            beside.filter(|it| it.equation.gained == it.spot.flashes as i32 + given(it)).count()
        };
        votes(|sight| sight.high) > votes(|_| 0)
    }

    /// A cell that should pass 9 and ends there, as an 8 beside a flash that becomes a 9.
    fn held_at_nine(&self, kernel: Kernel) -> Option<Spot> {
        self.first(|sight| sight.is_inner && sight.spot.after == 9 && sight.is_due(kernel))
    }

    /// A cell that gains too little, if a flash gives its energy when it is alone, but not always in a
    /// cascade: a 3 beside two such flashes that becomes a 5.
    fn short_of_energy(&self) -> Option<Spot> {
        let is_within =
            |it: &Sight| (it.lone..=it.spot.flashes as i32).contains(&it.equation.gained);
        let short = self.inner().find(|sight| !sight.fits(RIGHT_KERNEL))?;
        self.inner().all(is_within).then_some(short.spot)
    }

    /// What is wrong with the energy of a flash, if it has this kernel away from the edges.
    fn of_energy(&self, kernel: Kernel, is_cascade_wrong: bool) -> Option<Symptom> {
        if kernel != RIGHT_KERNEL {
            let spot =
                self.first(|it| it.is_quiet() && it.fits(kernel) && !it.fits(RIGHT_KERNEL))?;
            return Some(Symptom::at(Kind::Neighbors(Some(kernel)), spot));
        }
        let broken = || self.0.iter().filter(|sight| !sight.fits(RIGHT_KERNEL));
        let broken_steps = BTreeSet::from_iter(broken().map(|sight| sight.spot.step)).len();
        let has_inner_flash = self.0.iter().any(|sight| sight.is_inner && sight.spot.after == 0);
        let is_right_inside = has_inner_flash && !broken().any(|sight| sight.is_inner);
        let is_at_edges = is_right_inside && (!is_cascade_wrong || broken_steps >= STEPS_AT_EDGES);
        broken()
            .next()
            .filter(|_| is_at_edges)
            .map(|sight| Symptom::at(Kind::EdgesOnly, sight.spot))
    }
}

fn sights(size: Size, &Step { step, before, after }: &Step<'_>) -> Vec<Sight> {
    // The cells from which a flash comes to this one, in the directions of the kernel.
    let sources = |at: usize| -> [Option<usize>; 9] {
        std::array::from_fn(|place| {
            let row = (at / size.width + 1).checked_sub(place / 3)?;
            let column = (at % size.width + 1).checked_sub(place % 3)?;
            (place != 4 && row < size.height && column < size.width)
                .then_some(row * size.width + column)
        })
    };
    let count = |at: usize, test: &dyn Fn(usize) -> bool| {
        sources(at).into_iter().flatten().filter(|&source| test(source)).count()
    };
    let flashed = |at: usize| after[at] == 0;
    let sight = |at: usize| {
        let cell = (at / size.width, at % size.width);
        let flashes = count(at, &flashed);
        let gained = i32::from(after[at]) - i32::from(before[at]);
        Sight {
            spot: Spot { step, cell, before: before[at], after: after[at], flashes },
            equation: Equation {
                reached: sources(at).map(|source| source.is_some_and(flashed)),
                gained: gained - 1,
            },
            is_inner: is_inner(cell, size),
            high: count(at, &|source| after[source] > 9) as i32,
            lone: count(at, &|source| flashed(source) && count(source, &flashed) == 0) as i32,
        }
    };
    (0..size.cells()).map(sight).collect()
}
