//! The generator's output is a promise. These grids come from a separate implementation of the
//! documented algorithm, and must never change.

use dumbo::{Generator, Grid, GridError, Rule};

fn rows(grid: Grid) -> String {
    grid.to_string().replace('\n', "/")
}

#[test]
fn grids_are_the_same_in_every_release() -> Result<(), GridError> {
    assert_eq!(
        rows(Generator::new(10, 8, 1)?.grid(0)),
        "7430349725/3741858441/8904899264/7407440749/6581821506/0759176489/6700305716/3880759978"
    );
    let narrowed = Generator::new(8, 2, u64::MAX)?.with_levels(1..=8)?;
    assert_eq!(rows(narrowed.grid((1 << 63) + 5)), "64714324/87221454");
    let low = Generator::new(12, 2, 7)?.with_rule(Rule::CLASSIC.with_threshold(2))?;
    assert_eq!(rows(low.grid(3)), "121121112021/112011201012");
    assert_eq!(
        rows(Generator::puzzle(1, 2)),
        "1613334571/7663716473/4678323652/6874275114/8346872154/5686161328/1857332157/8544672276/3671462233/5338885555"
    );
    Ok(())
}

#[test]
fn every_range_of_levels_is_drawn_evenly() -> Result<(), GridError> {
    for lowest in 0..=9 {
        let grid = Generator::new(300, 300, 1)?.with_levels(lowest..=9)?.grid(0);
        for level in lowest..=9 {
            let cells = grid.levels().iter().filter(|&&other| other == level).count();
            assert!(
                (cells * usize::from(10 - lowest)).abs_diff(90_000) < 3000,
                "{level} of {lowest}-9"
            );
        }
    }
    Ok(())
}

#[test]
fn impossible_sizes_and_levels_are_refused() -> Result<(), GridError> {
    assert_eq!(Generator::new(0, 5, 1), Err(GridError::Empty));
    assert_eq!(Generator::new(usize::MAX, 2, 1), Err(GridError::TooLarge));
    let high = Generator::new(2, 2, 1)?.with_levels(1..=8)?;
    assert!(matches!(
        high.with_rule(Rule::CLASSIC.with_threshold(7)),
        Err(GridError::LevelRange { threshold: 7, .. })
    ));
    Ok(())
}
