//! The story of one cell, in the lines of the learner's own code.

use super::difference::coordinates;
use super::layout::{Block, Noted};
use crate::check::code::Change;
use crate::check::wrong::Wrong;
use crate::words::counted;

/// Of more changes than this, only the first 7 and the last 7 are shown.
const MOST_CHANGES: usize = 14;

/// What the program does to the cell to explain, and what it must do.
pub fn story(wrong: &Wrong, changes: &[Change]) -> Option<Vec<Block<'static>>> {
    let cell @ (row, column) = wrong.cell_to_explain();
    let level = wrong.before.as_ref()?[cell];
    let lead = format!("Row {row}, column {column} (counted from 0) starts the step at {level}.");
    let lines = |changes: &[Change]| {
        let noted = |it: &Change| Noted::new(&it.at, format!("makes it {}", it.level));
        Block::Code(changes.iter().map(noted).collect())
    };
    let mut blocks = vec![Block::Line(lead)];
    match changes.len() {
        0 => blocks.push(Block::Line("No line changes it.".into())),
        1..=MOST_CHANGES => blocks.push(lines(changes)),
        count => blocks.extend([
            lines(&changes[..MOST_CHANGES / 2]),
            Block::Line(format!("After {}:", counted(count - MOST_CHANGES, "more", "more"))),
            lines(&changes[count - MOST_CHANGES / 2..]),
        ]),
    }
    blocks.push(Block::Paragraph(by_the_rule(wrong, level)));
    Some(blocks)
}

/// What must become of the cell, which starts the step at this level.
fn by_the_rule(wrong: &Wrong, level: u8) -> String {
    let cell = wrong.cell_to_explain();
    let givers = Vec::from_iter(wrong.flashes_beside(cell).map(coordinates));
    let gains = match givers.len() {
        0 => "By the rule, no neighbor flashes, and the tick takes".into(),
        1 => format!("By the rule, the tick and the flash at {} take", givers[0]),
        _ => format!("By the rule, the tick and the flashes at {} take", givers.join(" ")),
    };
    let peak = usize::from(level) + 1 + givers.len();
    match wrong.right[cell] {
        0 => format!("{gains} it to {peak}. It flashes, so it must end the step at 0."),
        _ => {
            format!("{gains} it to {peak}. It does not flash, so it must end the step at {peak}.")
        }
    }
}
