//! Every long call ends at the report that cancels it, on one thread and on several.

use std::ops::ControlFlow::{Break, Continue};

use dumbo::{Generator, Grid, Rule};
use dumbo_kit::census::{Census, Settings, Shard};
use dumbo_kit::check::{Comparison, Report};
use dumbo_kit::hunt::{self, Goal, Hunt};
use dumbo_kit::islands::{Catalog, Extract};
use dumbo_kit::picture::{Format, Picture, Request};
use dumbo_kit::play::{Move, Timeline, Trace};
use dumbo_kit::progress::{Progress, Watch, unwatched};
use dumbo_kit::region::{Region, Size};
use dumbo_kit::results::{After, CycleReport, Outcome};

const SIZE: Size = Size { width: 10, height: 10 };

fn grid() -> Grid {
    Generator::new(300, 300, 1).unwrap().grid(0)
}

/// Runs work that is cancelled at report number `last`, and says whether it got that far.
fn cancel_at(last: usize, work: impl FnOnce(&mut Watch<'_>) -> bool) -> bool {
    let mut reports = 0;
    let failed = work(&mut |_: Progress| {
        reports += 1;
        if reports < last { Continue(()) } else { Break(()) }
    });
    assert_eq!((failed, reports <= last), (reports == last, true));
    failed
}

#[test]
fn questions_about_one_grid() {
    let grid = grid();
    let trace = format!("Step 50\n{}", grid.search().grid_after(50).unwrap());
    let draw = |format, watch: &mut Watch<'_>| {
        let request = Request { last: Some(900), ..Request::new(format) };
        let mut search = grid.search();
        let picture = Picture::new(request, &mut search, watch);
        picture.and_then(|picture| picture.write(std::io::sink(), watch)).is_err()
    };
    let proved = std::cell::RefCell::new(grid.search());
    let cycle = proved.borrow_mut().cycle().unwrap();
    let catalog = Catalog::find(&cycle, &mut proved.borrow_mut(), &mut unwatched).unwrap();
    let name = &catalog.kinds[0].name;
    let calls: [&dyn Fn(&mut Watch<'_>) -> bool; 12] = [
        &|watch| Extract::find(name, &catalog, &mut proved.borrow_mut(), watch).is_err(),
        &|watch| Catalog::find(&cycle, &mut proved.borrow_mut(), watch).is_err(),
        &|watch| Outcome::find(&mut grid.search(), watch).is_err(),
        &|watch| CycleReport::find(&mut grid.search(), watch).is_err(),
        &|watch| After::find(u64::MAX, Region::whole(&grid), &mut grid.search(), watch).is_err(),
        &|watch| Trace::new(grid.search(), 100, false).advance(100, watch).is_err(),
        &|watch| Timeline::new(grid.search()).make(Move::To(u64::MAX), watch).is_err(),
        &|watch| Report::of_results(&mut grid.search(), (Some(1), None), None, watch).is_err(),
        &|watch| Comparison::find(&grid, trace.as_bytes(), watch).is_err(),
        &|watch| draw(Format::Gif, watch),
        &|watch| draw(Format::Png, watch),
        &|watch| draw(Format::Svg, watch),
    ];
    for (number, call) in calls.into_iter().enumerate() {
        assert!(cancel_at(1, call) && cancel_at(15, call), "call {number}");
    }
}

fn on_any_threads(test: impl Fn() + Sync) {
    for threads in [1, 3] {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(&test);
    }
}

#[test]
fn a_census_goes_on_to_the_same_result() {
    let settings = Settings::new(SIZE, 1, 60_000, None, Rule::CLASSIC, None).unwrap();
    let mut straight = Census::new(settings.clone(), Shard::WHOLE);
    straight.run(&mut unwatched).unwrap();
    on_any_threads(|| {
        let mut census = Census::new(settings.clone(), Shard::WHOLE);
        let cancelled =
            (0..).take_while(|&turn| cancel_at(1 << turn, |watch| census.run(watch).is_err()));
        assert!(cancelled.count() > 5);
        assert_eq!(census, straight);
    });
}

#[test]
fn a_hunt_goes_on_to_the_same_result() {
    let settings = hunt::Settings {
        goal: Goal::Period,
        size: SIZE,
        seed: 1,
        rule: Rule::CLASSIC,
        start: None,
    };
    let best = |patience: usize| {
        let mut hunt = Hunt::new(settings.clone()).unwrap();
        while hunt.tries < 1000 {
            cancel_at(patience, |watch| hunt.next_record(1000, watch).is_err());
        }
        serde_json::to_string(&hunt.file()).unwrap()
    };
    let straight = best(usize::MAX);
    on_any_threads(|| assert_eq!(best(25), straight));
}
