//! Why a cell has its level.

use std::fmt;

use dumbo::Grid;

use super::Waves;
use crate::progress::{Cancelled, Progress, Watch};
use crate::words::counted;

/// One step, with the wave in which each cell flashed.
pub struct Cascade {
    before: Grid,
    /// Row by row. A cell that did not flash has 0.
    waves: Vec<u32>,
}

/// What one step has done to a cell. It prints as a sentence.
pub struct Reason {
    before: u8,
    threshold: u8,
    /// The neighbors whose flashes raised it, up to its own flash. One that reaches it from two
    /// directions is there twice.
    pub givers: Vec<(usize, usize)>,
    /// The wave of its own flash.
    flash: Option<usize>,
    /// What it got from its own wave on.
    surplus: usize,
    /// The wave that is about to flash, if the step is still going on.
    ready: Option<usize>,
}

impl Cascade {
    /// The step after this grid.
    pub fn after(before: Grid, watch: &mut Watch<'_>) -> Result<Self, Cancelled> {
        let mut waves = vec![0; before.levels().len()];
        for wave in Waves::after(&before) {
            Progress::Busy.tell(watch)?;
            for (row, column) in wave.cells {
                waves[row * before.width() + column] = wave.number as u32;
            }
        }
        Ok(Self { before, waves })
    }

    /// For a cell of the grid, when wave `ready` is about to flash, or else at the end of the step.
    pub fn reason(&self, cell: (usize, usize), ready: Option<usize>) -> Reason {
        let rule = self.before.rule();
        let now = ready.unwrap_or(usize::MAX);
        let wave = |(row, column)| self.waves[row * self.before.width() + column] as usize;
        let flash = Some(wave(cell)).filter(|wave| (1..=now).contains(wave));
        let (givers, late): (Vec<_>, Vec<_>) = (self.before.neighbors(cell, rule.neighbors))
            .filter(|&neighbor| (1..now).contains(&wave(neighbor)))
            .partition(|&neighbor| flash.is_none_or(|own| wave(neighbor) < own));
        let before = self.before[cell];
        let threshold = rule.threshold;
        Reason { before, threshold, givers, flash, surplus: late.len(), ready }
    }
}

impl Reason {
    /// Its level before any flash of its own.
    fn reached(&self) -> usize {
        usize::from(self.before) + 1 + self.givers.len()
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "It was {}, and gained 1 for the step", self.before)?;
        if !self.givers.is_empty() {
            let flashes = counted(self.givers.len(), "neighbor's flash", "neighbors' flashes");
            write!(f, " and {} from {flashes}", self.givers.len())?;
        }
        let reached = self.reached();
        let Some(wave) = self.flash else { return write!(f, ", which makes {reached}.") };
        write!(f, ". {reached} is above {}, so it ", self.threshold)?;
        match (self.ready, self.surplus) {
            (None, _) => write!(f, "flashed in wave {wave} and went back to 0."),
            (Some(ready), _) if ready == wave => write!(f, "flashes in this wave."),
            (Some(_), 0) => write!(f, "flashed in wave {wave}."),
            (Some(_), more) => write!(f, "flashed in wave {wave}. It has gained {more} since."),
        }
    }
}

#[cfg(test)]
mod tests {
    use dumbo::{Generator, Neighbors, Rule};

    use super::*;
    use crate::progress::unwatched;

    #[test]
    fn each_case_has_its_sentence() {
        let ring = "11111/19991/19191/19991/11111".parse().unwrap();
        let cascade = Cascade::after(ring, &mut unwatched).unwrap();
        let says = |cell, ready| cascade.reason(cell, ready).to_string();
        assert_eq!(says((0, 0), Some(1)), "It was 1, and gained 1 for the step, which makes 2.");
        assert_eq!(
            says((0, 0), None),
            "It was 1, and gained 1 for the step and 1 from 1 neighbor's flash, which makes 3."
        );
        assert_eq!(
            says((2, 2), None),
            "It was 1, and gained 1 for the step and 8 from 8 neighbors' flashes. 10 is above 9, \
             so it flashed in wave 2 and went back to 0."
        );
        assert!(says((2, 2), Some(2)).ends_with("so it flashes in this wave."));
        assert!(says((2, 1), Some(2)).ends_with("flashed in wave 1. It has gained 4 since."));
    }

    #[test]
    fn reasons_add_up_to_the_levels_in_every_wave() {
        let wrapped = Rule::CLASSIC.with_wrap(true);
        let rules =
            [Rule::CLASSIC, wrapped, wrapped.with_neighbors(Neighbors::Four).with_threshold(3)];
        for (rule, (width, height)) in rules.into_iter().flat_map(|r| [(r, (9, 7)), (r, (2, 1))]) {
            let generator = Generator::new(width, height, 1).unwrap().with_rule(rule).unwrap();
            for grid in (0..20).map(|index| generator.grid(index)) {
                let cascade = Cascade::after(grid.clone(), &mut unwatched).unwrap();
                let mut waves = Waves::after(&grid);
                let after = grid.tick().reset();
                loop {
                    for cell in (0..width * height).map(|at| (at / width, at % width)) {
                        let reason = cascade.reason(cell, waves.ready());
                        assert_eq!(
                            reason.reached() + reason.surplus,
                            usize::from(waves.now()[cell])
                        );
                        assert_eq!(
                            reason.flash.is_some(),
                            reason.reached() > rule.threshold.into()
                        );
                        assert_eq!(cascade.reason(cell, None).flash.is_some(), after[cell] == 0);
                    }
                    if waves.next().is_none() {
                        break;
                    }
                }
            }
        }
    }
}
