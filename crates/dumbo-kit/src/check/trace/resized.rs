//! Reads a trace whose grids have a row or a column too many or too few.

use dumbo::Grid;

use super::change::ALIKE_PERCENT;
use super::printed::{Layout, Printed};
use crate::check::causes;
use crate::check::comparison::{Comparison, Method};
use crate::check::symptoms::{Kind, Symptom};
use crate::check::wrong::Wrong;
use crate::progress::{Cancelled, Watch};
use crate::region::Size;

pub fn compare(
    start: &Grid,
    text: &str,
    watch: &mut Watch<'_>,
) -> Result<Option<Comparison>, Cancelled> {
    let right @ Size { width, height } = Size::of(start);
    let sizes =
        [(width, height - 1), (width, height + 1), (width - 1, height), (width + 1, height)];
    // A grid of a few cells is seen in any text.
    for (width, height) in sizes.into_iter().filter(|(width, height)| width.min(height) > &2) {
        let theirs = Size { width, height };
        let (grids, None) = Layout { size: theirs, by_numbers: false }.read(text, watch)? else {
            continue;
        };
        let first = &grids[0];
        let Some(Overlap { step, grid, shift, is_exact }) = overlap(start, first, theirs) else {
            continue;
        };
        let accept = |_, state: causes::State<'_>| first.is(state.levels);
        let causes = causes::of_steps(start, &[step], accept, watch)?;
        // One grid that lacks its last row may just be cut off.
        if grids.len() == 1 && height < right.height && (is_exact || causes.is_empty()) {
            continue;
        }
        let at = |theirs: usize, right: usize| {
            if shift || theirs == right { 0 } else { theirs.min(right) }
        };
        let cell = (at(height, right.height), at(width, right.width));
        let wrong = Wrong {
            size: theirs,
            line: Some(first.line),
            ..Wrong::new(step, first.levels.clone(), grid)
        };
        return Ok(Some(Comparison {
            method: if first.heading == Some(step) { Method::Headings(0) } else { Method::Content },
            wrong: Some(wrong),
            causes,
            symptoms: vec![Symptom::of(Kind::Size { theirs, right, cell })],
            ..Comparison::default()
        }));
    }
    Ok(None)
}

/// The right grid that a grid of another size is most like.
struct Overlap {
    step: u64,
    grid: Grid,
    /// Whether the first row or column is the odd one, and not the last.
    shift: bool,
    is_exact: bool,
}

fn overlap(start: &Grid, printed: &Printed, size: Size) -> Option<Overlap> {
    let rows = size.height.min(start.height());
    let columns = size.width.min(start.width());
    let levels = printed.settled();
    let mut steps = start.steps();
    let mut best = None;
    for step in 0..=causes::reach(start).clamp(1, 10) {
        let grid = steps.grid();
        for shift in [false, true] {
            let skip = |length: usize, shared: usize| if shift { length - shared } else { 0 };
            let theirs = levels.chunks(size.width).skip(skip(size.height, rows));
            let ours = grid.rows().skip(skip(grid.height(), rows));
            let equal_in_row = |(theirs, ours): (&[u8], &[u8])| {
                let theirs = &theirs[skip(size.width, columns)..];
                let ours = &ours[skip(ours.len(), columns)..];
                theirs.iter().zip(ours).filter(|(a, b)| a == b).count()
            };
            let equal: usize = theirs.zip(ours).map(equal_in_row).sum();
            if 100 * equal >= ALIKE_PERCENT * rows * columns
                && best.as_ref().is_none_or(|(most, _)| equal > *most)
            {
                let is_exact = equal == rows * columns;
                best = Some((equal, Overlap { step, grid: grid.clone(), shift, is_exact }));
            }
        }
        steps.next();
    }
    best.map(|(_, overlap)| overlap)
}
