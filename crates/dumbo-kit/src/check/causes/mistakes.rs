//! The catalog of known mistakes. To add one, add an entry to [`MISTAKES`].

use super::question::Question;
use super::rules::{Charge, Count, Edge, Missed, Order, RIGHT, Reset, Rules};
use crate::check::part::Part;

#[derive(Debug)]
pub struct Mistake {
    /// Its name in JSON, which never changes.
    pub name: &'static str,
    /// The cause and the fix, with `{}` for the number of the variant. It names no number from
    /// which an answer could be read.
    pub(super) advice: &'static str,
    pub(super) effect: Effect,
}

/// The variants of a mistake. One and the same must explain all that a program does.
#[derive(Debug)]
pub(super) enum Effect {
    /// Steps are taken by one of these rules.
    Steps(&'static [Rules]),
    /// The steps are right, and this gives the answer of each variant, where it has one.
    Answer(fn(&Question<'_>) -> Vec<Option<u64>>),
}

const AT_FLASH: Rules = Rules { reset: Reset::AtFlash, ..RIGHT };
const ONE_SWEEP: Rules = Rules { order: Order::Sweeps, rounds: 1, ..RIGHT };
const LATE_RECURSION: Rules = Rules { ticks_late: true, order: Order::Recursion, ..AT_FLASH };
const LATE_SWEEP: Rules =
    Rules { ticks_late: true, reset: Reset::AtFlash, missed: Missed::Kept, ..ONE_SWEEP };
const WITH_ITSELF: Rules = Rules { kernel: [[1; 3]; 3], ..AT_FLASH };
const ONLY_ONCE: Rules =
    Rules { reset: Reset::Never, or_above: false, order: Order::Queue, ..RIGHT };
const UNCLEARED: Rules = Rules { clears: false, ..RIGHT };
const QUEUED: Rules = Rules { count: Count::Queued, marks_late: true, ..RIGHT };
const NEGATIVE: Rules = Rules { edges: [Edge::NegativeStays; 2], ..RIGHT };
const NEGATIVE_IN_A_SET: Rules = Rules { marks_indexes: true, rounds: 1, ..NEGATIVE };
const NEGATIVE_BY_COLUMNS: Rules = Rules { by_columns: true, ..NEGATIVE };

/// The rules with no energy in one direction of the kernel.
const fn without(row: usize, column: usize) -> Rules {
    let mut rules = RIGHT;
    rules.kernel[row][column] = 0;
    rules
}

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "regains-energy",
        advice: "A cell is reset to 0 as it flashes, and its neighbors then charge it again in the \
                 same step. Reset the cells that flashed only when the step is over.",
        effect: Effect::Steps(&[
            Rules { order: Order::Sweeps, ..AT_FLASH },
            Rules { order: Order::Stack, ..AT_FLASH },
            Rules { order: Order::Queue, ..AT_FLASH },
            Rules { order: Order::Recursion, ..AT_FLASH },
            AT_FLASH,
            // Each cell is caught at exactly 10, so this equals `subtracts-ten`, in any order.
            Rules { reset: Reset::WhenListed, order: Order::Queue, ..RIGHT },
            Rules { reset: Reset::WhenListed, ..RIGHT },
            Rules { reset: Reset::AfterWave, ..RIGHT },
        ]),
    },
    Mistake {
        name: "subtracts-ten",
        advice: "A cell that flashes loses 10 and keeps the rest. Set it to 0 when the step is \
                 over, however high it went.",
        effect: Effect::Steps(&[Rules { reset: Reset::SubtractTen, ..RIGHT }]),
    },
    Mistake {
        name: "flashes-at-nine",
        advice: "Cells flash on reaching 9. They must go above it: test `> 9`, not `>= 9`.",
        effect: Effect::Steps(&[Rules { level: 9, ..RIGHT }]),
    },
    Mistake {
        name: "four-neighbors",
        advice: "A flash reaches only the four cells that share a side with it. Add the diagonals.",
        effect: Effect::Steps(&[Rules { kernel: [[0, 1, 0], [1, 0, 1], [0, 1, 0]], ..RIGHT }]),
    },
    Mistake {
        name: "missing-neighbor",
        advice: "A flash reaches seven of its eight neighbors. Look for a slip in your offsets.",
        effect: Effect::Steps(&[
            without(0, 0),
            without(0, 1),
            without(0, 2),
            without(1, 0),
            without(1, 2),
            without(2, 0),
            without(2, 1),
            without(2, 2),
        ]),
    },
    Mistake {
        name: "no-cascade",
        advice: "A cell that a flash pushes above 9 does not always pass energy on. Repeat the \
                 search for cells to flash until it finds no new one.",
        effect: Effect::Steps(&[
            Rules { rounds: 1, ..RIGHT },
            Rules { rounds: 1, missed: Missed::Uncounted, ..RIGHT },
            Rules { rounds: 1, missed: Missed::Kept, ..RIGHT },
            ONE_SWEEP,
            Rules { missed: Missed::Uncounted, ..ONE_SWEEP },
            Rules { missed: Missed::Kept, ..ONE_SWEEP },
            Rules { rounds: 2, ..RIGHT },
        ]),
    },
    Mistake {
        name: "misses-overshoot",
        advice: "Only a level of exactly 10 flashes, so a cell that is pushed past it never does. \
                 Test `> 9`, and keep a record of the cells that have flashed.",
        effect: Effect::Steps(&[
            Rules { or_above: false, ..RIGHT },
            Rules { or_above: false, missed: Missed::Uncounted, ..RIGHT },
            Rules { or_above: false, missed: Missed::Kept, ..RIGHT },
            Rules { or_above: false, order: Order::Sweeps, ..RIGHT },
            Rules { or_above: false, order: Order::Sweeps, missed: Missed::Uncounted, ..RIGHT },
            Rules { or_above: false, order: Order::Sweeps, missed: Missed::Kept, ..RIGHT },
        ]),
    },
    Mistake {
        name: "negative-index-wraps",
        advice: "Index -1 reaches the far edge, as it does in Python and Ruby, and raises no \
                 error. Check that the row and the column are at least 0.",
        effect: Effect::Steps(&[
            Rules { edges: [Edge::NegativeWraps; 2], ..RIGHT },
            // Where a cell keeps the index by which it was reached, the order matters.
            Rules { order: Order::Stack, ..NEGATIVE },
            Rules { order: Order::Queue, ..NEGATIVE },
            Rules { order: Order::Recursion, ..NEGATIVE },
            Rules { order: Order::Stack, marks_late: true, ..NEGATIVE },
            Rules { order: Order::Recursion, ticks_late: true, ..NEGATIVE },
            Rules { order: Order::Stack, ..NEGATIVE_BY_COLUMNS },
            Rules { order: Order::Queue, ..NEGATIVE_BY_COLUMNS },
            Rules { order: Order::Recursion, ..NEGATIVE_BY_COLUMNS },
            Rules { order: Order::Stack, ..NEGATIVE_IN_A_SET },
            Rules { order: Order::Queue, ..NEGATIVE_IN_A_SET },
            Rules { order: Order::Recursion, ..NEGATIVE_IN_A_SET },
            Rules { order: Order::Stack, marks_late: true, ..NEGATIVE_IN_A_SET },
            Rules { order: Order::Stack, count: Count::AboveNine, ..NEGATIVE_IN_A_SET },
            Rules { order: Order::Queue, count: Count::AboveNine, ..NEGATIVE_IN_A_SET },
        ]),
    },
    Mistake {
        name: "wraps",
        advice: "Flashes cross the edges and come in on the other side. Skip the neighbors that \
                 lie outside the grid.",
        effect: Effect::Steps(&[Rules { edges: [Edge::Wraps; 2], ..RIGHT }]),
    },
    Mistake {
        name: "rows-run-together",
        advice: "In a flat array, a flash at the end of a row reaches the start of the next. \
                 Check the column, not only the index.",
        effect: Effect::Steps(&[Rules { edges: [Edge::Flat; 2], ..RIGHT }]),
    },
    Mistake {
        name: "tight-bounds",
        advice: "Flashes never reach the first or the last row and column. An index is inside the \
                 grid if `0 <= index` and `index < size`.",
        effect: Effect::Steps(&[
            Rules { edges: [Edge::Inset(1, 0); 2], ..RIGHT },
            Rules { edges: [Edge::Inset(0, 1); 2], ..RIGHT },
        ]),
    },
    Mistake {
        name: "one-sweep",
        advice: "The tick and the flashes share one sweep, so a cell can be reached by a flash \
                 before its tick. Add 1 to every cell first, and only then look for flashes.",
        effect: Effect::Steps(&[
            LATE_RECURSION,
            Rules { charge: Charge::NotFlashed, ..LATE_RECURSION },
            Rules { charge: Charge::NotZero, ..LATE_RECURSION },
            LATE_SWEEP,
            Rules { charge: Charge::NotFlashed, ..LATE_SWEEP },
            Rules { charge: Charge::NotZero, ..LATE_SWEEP },
            Rules { charge: Charge::NotZero, rounds: usize::MAX, ..LATE_SWEEP },
            // With the reset at the end, these equal variants of `no-cascade`.
            Rules { ticks_late: true, ..ONE_SWEEP },
            Rules { ticks_late: true, missed: Missed::Uncounted, ..ONE_SWEEP },
            Rules { reset: Reset::AtEnd, ..LATE_SWEEP },
        ]),
    },
    Mistake {
        name: "charges-itself",
        advice: "A flash charges its own cell, just after that is reset. Skip the offset (0, 0), \
                 and reset the cells that flashed only when the step is over.",
        effect: Effect::Steps(&[
            Rules { charge: Charge::NotFlashed, order: Order::Sweeps, ..WITH_ITSELF },
            WITH_ITSELF,
            Rules { order: Order::Sweeps, ..WITH_ITSELF },
            Rules { order: Order::Stack, ..WITH_ITSELF },
            Rules { order: Order::Queue, ..WITH_ITSELF },
            Rules { order: Order::Recursion, ..WITH_ITSELF },
            Rules { reset: Reset::SubtractTen, ..WITH_ITSELF },
        ]),
    },
    Mistake {
        name: "never-reset",
        advice: "Cells that flashed keep their level. Set them to 0 when the step is over, in the \
                 grid itself and not in a copy or a loop variable.",
        effect: Effect::Steps(&[
            Rules { reset: Reset::Never, ..RIGHT },
            Rules { missed: Missed::Kept, ..ONLY_ONCE },
            Rules { count: Count::AboveNine, ..ONLY_ONCE },
        ]),
    },
    Mistake {
        name: "capped-at-nine",
        advice: "A flash never lifts a neighbor above 9, so no flash sets off another. Add 1 to \
                 each neighbor, whatever its level.",
        effect: Effect::Steps(&[
            Rules { charge: Charge::BelowNine, ..RIGHT },
            Rules { charge: Charge::AtMostNine, order: Order::Sweeps, ..RIGHT },
        ]),
    },
    Mistake {
        name: "flashed-never-cleared",
        advice: "The record of the cells that flashed lasts from step to step, so each flashes \
                 only once. Start every step with an empty one.",
        effect: Effect::Steps(&[
            UNCLEARED,
            Rules { count: Count::Record, ..UNCLEARED },
            Rules { reset: Reset::AboveNine, ..UNCLEARED },
            Rules { reset: Reset::AboveNine, count: Count::AboveNine, ..UNCLEARED },
            Rules { reset: Reset::AtFlash, charge: Charge::NotFlashed, ..UNCLEARED },
        ]),
    },
    Mistake {
        name: "last-row-dropped",
        advice: "The last row of the input is lost. A file may end without a line end: drop only \
                 empty lines, and see where your loops over the rows stop.",
        effect: Effect::Steps(&[Rules { lost: [(0, 1), (0, 0)], ..RIGHT }]),
    },
    Mistake {
        name: "counted-when-queued",
        advice: "A cell is counted each time it joins the queue, and it can join several times in \
                 a step. Count it once, when it flashes.",
        effect: Effect::Steps(&[
            Rules { order: Order::Queue, ..QUEUED },
            Rules { order: Order::Stack, ..QUEUED },
            Rules { count: Count::QueuedAlways, order: Order::Queue, ..QUEUED },
        ]),
    },
    Mistake {
        name: "off-by-one",
        advice: "The steps are miscounted. Look at where your loop starts and ends, and at the \
                 number that it gives to the first step.",
        effect: Effect::Answer(|question| match question.part {
            Part::One => vec![question.total(99), question.total(101)],
            Part::Two => question.with_step(|step| vec![Some(step - 1), Some(step + 1)]),
        }),
    },
    Mistake {
        name: "ten-steps",
        advice: "Part 1 stops after 10 steps, as a first test might. Take them all.",
        effect: Effect::Answer(|question| vec![question.total(10)]),
    },
    Mistake {
        name: "runs-to-sync",
        advice: "The total of part 1 runs on until the grid synchronizes. Keep the total as it is \
                 after step 100.",
        effect: Effect::Answer(|question| {
            question.with_step(|step| vec![question.total(step), question.total(step - 1)])
        }),
    },
    Mistake {
        name: "other-steps",
        advice: "This is the total after {} steps. Part 1 is the total after 100.",
        effect: Effect::Answer(|question| {
            // One number in 16 is the total of some step. So a single answer must be that of a round
            // one: of 200 steps, but not of 137.
            let is_likely = |steps| {
                !matches!(steps, 0 | 10 | 99..=101)
                    && (!question.is_alone || steps % 10 == 0 && Some(steps) != question.step)
            };
            let steps = 0..question.totals.len() as u64;
            steps.map(|steps| question.total(steps).filter(|_| is_likely(steps))).collect()
        }),
    },
    Mistake {
        name: "last-step-only",
        advice: "Only the flashes of the last step are counted. Add each step's to the total, \
                 and set that to 0 only before the first.",
        effect: Effect::Answer(|question| {
            vec![question.total(100).zip(question.total(99)).map(|(all, before)| all - before)]
        }),
    },
    Mistake {
        name: "example-in-counter",
        advice: "The count for the puzzle's example is still in the counter. Set it to 0 before \
                 each grid.",
        effect: Effect::Answer(|question| {
            vec![question.right().map(|right| right + question.example())]
        }),
    },
    Mistake {
        name: "continues-from-part1",
        advice: "Part 2 starts from the grid that part 1 left behind. Read the input again, or \
                 give part 1 a deep copy.",
        effect: Effect::Answer(|question| match (question.part, question.step) {
            (Part::Two, Some(step @ 101..)) => vec![Some(step - 100)],
            // Once in step, all cells flash in every tenth.
            (Part::Two, Some(step)) => vec![Some((step - 1) % 10 + 1), Some((step - 1) % 10 + 101)],
            _ => vec![],
        }),
    },
    Mistake {
        name: "other-part",
        advice: "This is the right answer to the other part. Exchange the two.",
        effect: Effect::Answer(|question| {
            vec![if question.part == Part::One {
                question.step
            } else {
                Some(question.totals[100])
            }]
        }),
    },
    Mistake {
        name: "swapped-digits",
        advice: "Two digits have changed places. Copy and paste what your program prints.",
        effect: Effect::Answer(|question| {
            question.right().filter(|_| question.is_typed).map_or(vec![], with_digits_swapped)
        }),
    },
    Mistake {
        name: "example-answer",
        advice: "This is the answer for the puzzle's example. Run your program on your own input.",
        effect: Effect::Answer(|question| vec![Some(question.example())]),
    },
];

/// Each variant of a wrong rule, with the name of its mistake.
#[cfg(test)]
pub fn all_rules() -> impl Iterator<Item = (&'static str, Rules)> {
    MISTAKES.iter().flat_map(|mistake| {
        let variants = if let Effect::Steps(variants) = mistake.effect { variants } else { &[] };
        variants.iter().map(|&rules| (mistake.name, rules))
    })
}

fn with_digits_swapped(number: u64) -> Vec<Option<u64>> {
    let digits: Vec<char> = number.to_string().chars().collect();
    let swapped = |at: usize| {
        let mut digits = digits.clone();
        digits.swap(at - 1, at);
        String::from_iter(digits).parse().ok()
    };
    (1..digits.len()).map(swapped).collect()
}
