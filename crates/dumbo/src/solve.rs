//! The puzzle's two parts, for one grid or for many.

use crate::count::Period;
use crate::cycle::Part2;
use crate::engine::batch::{self, Fate};
use crate::grid::Grid;

/// Both parts of the puzzle, from [`Grid::solve`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Answers {
    /// The flashes in 100 steps.
    pub part1: u128,
    /// The first step in which every cell flashes.
    pub part2: Part2,
}

impl Grid {
    /// Both parts in one pass. It always returns: the search for part 2 has the default limit of
    /// [`Grid::search`].
    ///
    /// ```
    /// let answers = "28/43".parse::<dumbo::Grid>()?.solve();
    /// assert_eq!((answers.part1, answers.part2), (41, dumbo::Part2::Step(23)));
    /// # Ok::<(), dumbo::ReadError>(())
    /// ```
    pub fn solve(&self) -> Answers {
        let mut search = self.search();
        let part1 = search.flashes(100).expect("100 steps are simulated whatever the limit");
        Answers { part1, part2: search.part2() }
    }
}

/// Finds part 2 for many grids, on one thread unless they are huge. Thousands of small grids of one
/// size and rule are stepped together, several times faster than one by one.
///
/// `found` gets each grid's position in `grids` and its answer, in no fixed order. The answer is that
/// of [`Search::part2`](crate::Search::part2), with `max_steps` as the limit if it is given.
///
/// ```
/// let generator = dumbo::Generator::new(10, 10, 1)?;
/// let mut synchronized = 0;
/// dumbo::classify((0..1000).map(|index| generator.grid(index)), None, |_, part2| {
///     synchronized += u32::from(matches!(part2, dumbo::Part2::Step(_)));
/// });
/// assert!((400..600).contains(&synchronized));
/// # Ok::<(), dumbo::GridError>(())
/// ```
pub fn classify(
    grids: impl IntoIterator<Item = Grid>,
    max_steps: Option<u64>,
    mut found: impl FnMut(usize, Part2),
) {
    // What the batch finds within a quarter of the limit, a single search finds within the limit.
    // So no answer depends on which of the two gave it.
    let patience = max_steps.map_or(u64::MAX, |max_steps| max_steps / 4);
    batch::run(&mut grids.into_iter(), patience, &mut |position, fate| {
        let part2 = match (fate, max_steps) {
            (Fate::Synchronizes(step), _) => Part2::Step(step),
            (Fate::Repeats(period), _) => Part2::Never(Period::of([period])),
            (Fate::Open(grid), None) => grid.search().part2(),
            (Fate::Open(grid), Some(max_steps)) => grid.search().max_steps(max_steps).part2(),
        };
        found(position, part2);
    });
}
