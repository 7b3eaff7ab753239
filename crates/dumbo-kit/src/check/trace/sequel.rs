//! Reads on after the first wrong grid. One step may fit a wrong guess, and thirty do not.

use dumbo::Grid;

use super::alignment::Shown;
use super::change::may_be_one_step;
use super::printed::Printed;
use crate::check::causes::{self, Cause, State};
use crate::check::comparison::Method;
use crate::check::symptoms::{Step, Symptom, observe};
use crate::progress::{Cancelled, Watch};
use crate::region::Size;

/// The most grids that are read from the first wrong one on, and the most before it.
const MOST_GRIDS: usize = 100;

/// So many wrong grids tell one rule from those like it.
const FEWEST_WRONG_GRIDS: usize = 3;

/// A program's grids with their steps, which rise.
pub struct Sequel<'a> {
    grids: Vec<(u64, &'a Printed)>,
    first_wrong: u64,
}

impl<'a> Sequel<'a> {
    /// `shown` are the right grids, and the wrong one is the next.
    pub fn new(
        start: &Grid,
        printed: &'a [Printed],
        method: Method,
        shown: &[Shown],
        Shown { index, step }: Shown,
    ) -> Self {
        let reach = causes::reach(start);
        let most = MOST_GRIDS.min(reach as usize).max(1);
        let earlier = shown.iter().filter(|it| it.step < step);
        let mut grids = Vec::from_iter(earlier.map(|it| (it.step, &printed[it.index])));
        grids.sort_by_key(|(step, _)| *step);
        grids.dedup_by_key(|(step, _)| *step);
        grids.drain(..grids.len().saturating_sub(most));
        let is_every_step = grids.last().map_or(0, |last| last.0) + 1 == step;
        let end = grids.len() + most;
        grids.push((step, &printed[index]));
        for grid in &printed[index + 1..] {
            let (last, before) = grids[grids.len() - 1];
            let next = match (method, grid.heading) {
                (Method::Headings(offset), Some(named)) => named.saturating_add_signed(offset),
                (Method::Headings(_), None) => continue,
                _ if grid.levels == before.levels => continue,
                _ if is_every_step && may_be_one_step(&before.levels, &grid.levels) => last + 1,
                _ => break,
            };
            if next < last || next > reach.max(step) || grids.len() == end {
                break;
            }
            if next == last {
                // The last grid under a heading is the end of its step.
                grids.pop();
            }
            grids.push((next, grid));
        }
        Self { grids, first_wrong: step }
    }

    /// The mistakes that give all of these grids, and the symptoms. `is_unreset` says that levels
    /// above 9 stay, and are not just printed before their reset.
    pub fn diagnose(
        &self,
        start: &Grid,
        is_unreset: bool,
        watch: &mut Watch<'_>,
    ) -> Result<(Vec<Cause>, Vec<Symptom>), Cancelled> {
        let steps = Vec::from_iter(self.grids.iter().map(|(step, _)| *step));
        let accept = |at: usize, state: State<'_>| self.grids[at].1.is(state.levels);
        let found = causes::of_steps(start, &steps, accept, watch)?;
        let levels = |grid: &Printed| if is_unreset { grid.levels.clone() } else { grid.settled() };
        let mut grids = Vec::from_iter(self.grids.iter().map(|(step, grid)| (*step, levels(grid))));
        if steps[0] > 0 {
            grids.insert(0, (0, start.levels().to_vec()));
        }
        let pairs = grids.windows(2).filter(|two| two[0].0 + 1 == two[1].0);
        let pairs = pairs.map(|two| Step { step: two[1].0, before: &two[0].1, after: &two[1].1 });
        let mut symptoms = observe(Size::of(start), &Vec::from_iter(pairs));
        // Where the steps show too little, a rule that gives all of their grids shows more.
        if symptoms.is_empty()
            && steps.iter().filter(|&&step| step >= self.first_wrong).count() >= FEWEST_WRONG_GRIDS
        {
            let rules =
                causes::rules_of(&found, |rules| rules.gives(start, &steps, accept), watch)?;
            symptoms.extend(rules.and_then(|rules| Symptom::of_rules(rules, Size::of(start))));
        }
        Ok((found, symptoms))
    }
}
