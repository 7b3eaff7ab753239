//! Looks wrong answers and wrong grids up among the known `mistakes`.

use dumbo::Grid;

use super::mistakes::{Effect, MISTAKES, Mistake};
use super::question::Question;
use super::rules::Rules;
use super::simulation::reach;
use crate::check::answers::Truth;
use crate::check::part::Part;
use crate::progress::{Cancelled, Progress, Watch};
use crate::results::PART_1_STEPS;

/// A wrong rule explains a search for part 2 that does not end, if it goes on this long.
const ENDLESS: u64 = 1000;

/// A mistake, in the first of its variants that fits.
#[derive(Clone, Copy, Debug)]
pub struct Cause {
    mistake: &'static Mistake,
    variant: usize,
}

/// Two variants of a mistake are one cause.
impl PartialEq for Cause {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Cause {
    pub fn name(self) -> &'static str {
        self.mistake.name
    }

    pub fn advice(self) -> String {
        self.mistake.advice.replace("{}", &self.variant.to_string())
    }

    /// Whether it says that the program solved another grid.
    pub(in crate::check) fn is_other_grid(self) -> bool {
        self.name() == "example-answer"
    }

    /// The rules of its steps, if its grids are wrong.
    pub(in crate::check) fn wrong_rules(self) -> Option<Rules> {
        let Effect::Steps(variants) = self.mistake.effect else { return None };
        Some(variants[self.variant]).filter(|rules| !rules.keeps_grids())
    }
}

/// What a solution says of one part, for one grid.
pub struct Claim<'a> {
    pub grid: &'a Grid,
    pub truth: Truth,
    /// `None` if it searched for ever.
    pub given: Option<u64>,
}

impl Claim<'_> {
    pub fn is_wrong(&self) -> bool {
        self.given.is_some() && self.given != self.truth.number()
    }

    pub fn follows(&self, part: Part, rules: Rules) -> bool {
        let steps = if part == Part::One { PART_1_STEPS } else { self.given.unwrap_or(ENDLESS) };
        let Some(run) = rules.simulate(self.grid, steps) else { return false };
        let answer = if part == Part::One { Some(run.sum()) } else { run.synchronization() };
        answer == self.given
    }
}

/// The right flashes of 0 to `last` steps.
pub fn totals(grid: &Grid, last: u64, watch: &mut Watch<'_>) -> Result<Vec<u64>, Cancelled> {
    let mut totals = vec![0];
    for (step, flashes) in (0..last).zip(grid.steps()) {
        Progress::Step(step).tell(watch)?;
        totals.push(totals[step as usize] + flashes);
    }
    Ok(totals)
}

/// The mistakes that give all of these answers to a part, the right ones too.
pub fn of_answers(
    part: Part,
    claims: &[Claim<'_>],
    is_typed: bool,
    watch: &mut Watch<'_>,
) -> Result<Vec<Cause>, Cancelled> {
    let all = claims.iter().map(|claim| totals(claim.grid, reach(claim.grid).max(101), watch));
    let all = all.collect::<Result<Vec<_>, _>>()?;
    let questions = claims.iter().zip(&all).map(|(claim, totals)| {
        let cells = claim.grid.levels().len() as u64;
        let step = match part {
            Part::One => (1..)
                .zip(totals.windows(2))
                .find_map(|(step, two)| (two[1] - two[0] == cells).then_some(step)),
            Part::Two => claim.truth.number(),
        };
        Question { part, totals, step, is_alone: claims.len() == 1, is_typed }
    });
    let questions = Vec::from_iter(questions);
    let by_answers = |answers: fn(&Question<'_>) -> Vec<Option<u64>>| {
        let all = Vec::from_iter(questions.iter().map(answers));
        let fitting = (0..all[0].len()).filter(|&variant| {
            let fits = |(claim, answers): (&Claim<'_>, &Vec<_>)| {
                claim.given.is_some() && answers.get(variant) == Some(&claim.given)
            };
            claims.iter().zip(&all).all(fits)
        });
        // Once the grids are in step, 994 steps may have the total of 1000. The round number is meant.
        fitting.min_by_key(|variant| variant % 10 != 0)
    };
    matching(|rules| claims.iter().all(|claim| claim.follows(part, rules)), by_answers, watch)
}

/// The wrong rule of the first of these causes or, if there is none, one without a name that `fits`.
pub fn rules_of(
    causes: &[Cause],
    fits: impl Fn(Rules) -> bool,
    watch: &mut Watch<'_>,
) -> Result<Option<Rules>, Cancelled> {
    match causes.first() {
        Some(cause) => Ok(cause.wrong_rules()),
        None => unnamed(fits, watch),
    }
}

/// The first rule that has no name and `fits`.
pub fn unnamed(
    fits: impl Fn(Rules) -> bool,
    watch: &mut Watch<'_>,
) -> Result<Option<Rules>, Cancelled> {
    Ok(first_fitting(Rules::unnamed(), fits, watch)?.map(|(_, rules)| rules))
}

/// The first of these rules that `fits`, and its index.
fn first_fitting(
    all: impl Iterator<Item = Rules>,
    fits: impl Fn(Rules) -> bool,
    watch: &mut Watch<'_>,
) -> Result<Option<(usize, Rules)>, Cancelled> {
    for (index, rules) in all.enumerate() {
        Progress::Busy.tell(watch)?;
        if fits(rules) {
            return Ok(Some((index, rules)));
        }
    }
    Ok(None)
}

/// What a wrong rule has made by some step.
pub struct State<'a> {
    pub levels: &'a [u8],
    pub flashes: u64,
    pub total: u64,
}

impl Rules {
    /// Whether the state at each of these rising steps is one that `accept` takes for its index.
    pub fn gives(
        self,
        start: &Grid,
        steps: &[u64],
        accept: impl Fn(usize, State<'_>) -> bool,
    ) -> bool {
        let Some(mut run) = steps.last().and_then(|&last| self.simulate(start, last)) else {
            return false;
        };
        let mut now = 0;
        let mut flashes = 0;
        let mut total = 0;
        steps.iter().enumerate().all(|(index, &step)| {
            for count in run.by_ref().take((step - now) as usize) {
                flashes = count;
                total += count;
            }
            now = step;
            accept(index, State { levels: &run.levels, flashes, total })
        })
    }
}

/// The mistakes that [give](Rules::gives) these steps.
pub fn of_steps(
    start: &Grid,
    steps: &[u64],
    accept: impl Fn(usize, State<'_>) -> bool,
    watch: &mut Watch<'_>,
) -> Result<Vec<Cause>, Cancelled> {
    of_rules(|rules| rules.gives(start, steps, &accept), watch)
}

/// The mistakes whose rule `fits`.
pub fn of_rules(
    fits: impl Fn(Rules) -> bool,
    watch: &mut Watch<'_>,
) -> Result<Vec<Cause>, Cancelled> {
    matching(fits, |_| None, watch)
}

fn matching(
    by_rules: impl Fn(Rules) -> bool,
    by_answers: impl Fn(fn(&Question<'_>) -> Vec<Option<u64>>) -> Option<usize>,
    watch: &mut Watch<'_>,
) -> Result<Vec<Cause>, Cancelled> {
    let mut found = Vec::new();
    for mistake in MISTAKES {
        let fitting = match mistake.effect {
            Effect::Steps(variants) => first_fitting(variants.iter().copied(), &by_rules, watch)?
                .map(|(variant, _)| variant),
            Effect::Answer(answers) => by_answers(answers),
        };
        found.extend(fitting.map(|variant| Cause { mistake, variant }));
    }
    Ok(found)
}
