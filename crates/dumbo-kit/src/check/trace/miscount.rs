//! Compares the counts of flashes that stand between right grids.
//!
//! A count may be of one step, of all so far or of those since the last grid, and may belong to the
//! grid before it or after it. It is wrong only if no such meaning fits it from start to end.

use std::collections::BTreeMap;

use dumbo::Grid;

use super::alignment::Shown;
use super::counts::Count;
use super::printed::Printed;
use crate::check::causes::{self, Cause};
use crate::check::comparison::Miscount;
use crate::progress::{Cancelled, Watch};

/// A count that stands between the grids of two steps.
struct Between<'a> {
    earlier: u64,
    step: u64,
    count: &'a Count,
}

/// The first wrong count before these right grids, and the mistakes that give all the counts at its place.
pub fn compare(
    start: &Grid,
    printed: &[Printed],
    shown: &[Shown],
    watch: &mut Watch<'_>,
) -> Result<Option<(Miscount, Vec<Cause>)>, Cancelled> {
    // After a fresh start, a total may or may not start afresh.
    let rising = shown.chunk_by(|a, b| a.step <= b.step).next().unwrap_or_default();
    let mut places = BTreeMap::<_, Vec<_>>::new();
    let mut earlier = 0;
    let mut grids = 0;
    for &Shown { index, step } in rising.chunk_by(|a, b| a.step == b.step).filter_map(<[_]>::last) {
        let counts = &printed[index].counts;
        let is_single =
            |count: &&Count| counts.iter().filter(|it| it.place == count.place).count() == 1;
        for count in counts.iter().filter(is_single).filter(|_| step > 0) {
            places.entry(&count.place).or_default().push(Between { earlier, step, count });
        }
        earlier = step;
        grids += usize::from(step > 0);
    }
    // A count that stands at under half of the grids, as a last `Total flashes: 1656` does, is passed over.
    places.retain(|_, counts| 2 * counts.len() >= grids);
    if places.is_empty() {
        return Ok(None);
    }
    let totals = causes::totals(start, earlier + 1, watch)?;
    let between = |from: u64, to: u64| totals[to as usize] - totals[from as usize];
    let of_step = |step: u64| between(step.saturating_sub(1), step);
    let meanings: [&dyn Fn(u64, u64) -> u64; 8] = [
        &|_, step| of_step(step),
        &|_, step| between(0, step),
        &|earlier, step| between(earlier, step),
        &|earlier, _| of_step(earlier),
        &|earlier, _| between(0, earlier),
        &|_, step| between(0, step - 1),
        &|_, step| of_step(step + 1),
        &|_, step| between(0, step + 1),
    ];
    for counts in places.values() {
        let fitting = meanings.map(|meaning| {
            counts.iter().take_while(|it| it.count.value == meaning(it.earlier, it.step)).count()
        });
        if fitting.contains(&counts.len()) {
            continue;
        }
        // A meaning that is off by a step fits the quiet first steps by chance, so only the two plain
        // ones say where the counts go wrong.
        let Between { step, count, .. } = counts[fitting[0].max(fitting[1])];
        let steps = Vec::from_iter(counts.iter().map(|it| it.step));
        let mut found = Vec::new();
        for is_total in [false, true] {
            let accept = |at: usize, state: causes::State<'_>| {
                counts[at].count.value == if is_total { state.total } else { state.flashes }
            };
            found.extend(causes::of_steps(start, &steps, accept, watch)?);
        }
        found.retain(|cause| cause.wrong_rules().is_none());
        found.dedup_by_key(|cause| cause.name());
        return Ok(Some((Miscount { step, line: count.line, given: count.value }, found)));
    }
    Ok(None)
}
