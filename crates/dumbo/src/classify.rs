//! Part 2 for many grids at once.

use crate::count::Period;
use crate::cycle::Part2;
use crate::engine::batch::{self, Fate};
use crate::grid::Grid;

/// Finds part 2 for many grids, on one thread unless they are huge. Thousands of small grids of one
/// size and rule are stepped together, several times faster than one by one.
///
/// ```
/// let generator = dumbo::Generator::new(10, 10, 1)?;
/// let mut synchronized = 0;
/// dumbo::Classifier::new().classify((0..1000).map(|index| generator.grid(index)), |_, part2| {
///     synchronized += u32::from(matches!(part2, dumbo::Part2::Step(_)));
/// });
/// assert!((400..600).contains(&synchronized));
/// # Ok::<(), dumbo::GridError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Classifier {
    max_steps: Option<u64>,
}

impl Classifier {
    /// A classifier with the default limit of [`Grid::search`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Bounds the steps for each grid, as [`Search::with_max_steps`](crate::Search::with_max_steps) does.
    #[must_use]
    pub fn with_max_steps(self, max_steps: u64) -> Self {
        Self { max_steps: Some(max_steps) }
    }

    /// Calls `found` with each grid's position in `grids` and its answer, in no fixed order. The
    /// answer is that of [`Search::part2`](crate::Search::part2).
    ///
    /// Grids are drawn as they are needed, at most 512 ahead. To stop early, end the iterator.
    pub fn classify(
        &self,
        grids: impl IntoIterator<Item = Grid>,
        mut found: impl FnMut(usize, Part2),
    ) {
        // What the batch finds within a quarter of the limit, a single search finds within the limit.
        // So no answer depends on which of the two gave it.
        let patience = self.max_steps.map_or(u64::MAX, |max_steps| max_steps / 4);
        batch::run(&mut grids.into_iter(), patience, &mut |position, fate| {
            let part2 = match (fate, self.max_steps) {
                (Fate::Synchronizes(step), _) => Part2::Step(step),
                (Fate::Repeats(period), _) => Part2::Never(Period::of([period])),
                (Fate::Open(grid), None) => grid.search().part2(),
                (Fate::Open(grid), Some(max_steps)) => {
                    grid.search().with_max_steps(max_steps).part2()
                }
            };
            found(position, part2);
        });
    }
}
