//! Grids beyond 10x10.

use std::time::Duration;

use dumbo::{Generator, Grid, Neighbors, Reader, Rule};

use crate::baseline::Baseline;
use crate::drand48;
use crate::table::{compared, duration, head, number};
use crate::timing::{on_threads, race, time};

const STEPS: usize = 200;

const AS_FAST: &str = "Times as fast as the baseline";

fn random(width: usize, height: usize, index: u64) -> Grid {
    Generator::new(width, height, 1).unwrap().grid(index)
}

fn baseline(text: &str, steps: usize) -> u64 {
    let mut baseline = Baseline::new(text);
    (0..steps).map(|_| baseline.step()).sum()
}

fn ours(grid: &Grid) -> u64 {
    grid.steps().take(STEPS).sum()
}

/// Prints the row for random grids of a size, setting up included. Returns its ratio.
fn size(width: usize, height: usize) -> f64 {
    let cells = width * height;
    let count = (100_000 / cells).clamp(1, 40);
    let rounds = (10_000_000 / cells).clamp(2, 9);
    let grids = Vec::from_iter((0..count as u64).map(|index| random(width, height, index)));
    let texts = Vec::from_iter(grids.iter().map(Grid::to_string));
    let all_theirs = || texts.iter().map(|text| baseline(text, STEPS)).sum::<u64>();
    let all_ours = || grids.iter().map(ours).sum();
    let [theirs, ours] = race(rounds, [&all_theirs, &all_ours]).map(|time| time / count as u32);
    compared(&format!("{width}x{height}"), [theirs, ours]);
    theirs.div_duration_f64(ours)
}

pub fn medium_sizes() {
    head(&["200 steps of a medium grid", "Time", AS_FAST]);
    let sides = [13, 16, 20, 24, 32, 40, 50, 64, 80, 100, 128, 150, 181];
    let product: f64 = sides.into_iter().map(|side| size(side, side)).product();
    println!("| Geometric mean | | {} |", number(product.powf(1.0 / sides.len() as f64)));
}

pub fn large_sizes() {
    head(&["200 steps of a large grid", "Time", AS_FAST]);
    for (width, height) in [(20, 5000), (5000, 20), (1024, 1024), (1531, 1277), (4096, 4096)] {
        size(width, height);
    }
}

/// The baseline knows only the classic rule, so it is timed on that.
pub fn rules() {
    let text = random(1024, 1024, 0).to_string();
    let [classic] = race(3, [&|| baseline(&text, STEPS)]);
    let four = Rule::CLASSIC.with_neighbors(Neighbors::Four);
    head(&["200 steps of 1024x1024 with", "Time", AS_FAST]);
    for (name, rule) in [
        ("`--wrap`", Rule::CLASSIC.with_wrap(true)),
        ("`--neighbors 4`", four),
        ("`--threshold 5`", Rule::CLASSIC.with_threshold(5)),
        ("`--threshold 7`", Rule::CLASSIC.with_threshold(7)),
        ("`--wrap --neighbors 4 --threshold 3`", four.with_wrap(true).with_threshold(3)),
    ] {
        let grid = Generator::new(1024, 1024, 1).unwrap().with_rule(rule).unwrap().grid(0);
        let reference = (0..STEPS).fold(grid.clone(), |grid, _| grid.tick().reset());
        let [time] =
            race(5, [&|| assert!(grid.search().grid_after(STEPS as u64).unwrap() == reference)]);
        compared(name, [classic, time]);
    }
}

/// Long runs of a grid whose cascades stay short, and of grids that form pinwheels with long fronts.
pub fn long_runs() {
    head(&["Long run", "Time", AS_FAST]);
    for (side, lowest, highest, steps) in
        [(1024, 0, 9, 1000), (500, 1, 8, 5000), (1000, 1, 8, 2000)]
    {
        let generator = Generator::new(side, side, 1).unwrap();
        let grid = generator.with_levels(lowest..=highest).unwrap().grid(0);
        let text = grid.to_string();
        let times = race(2, [&|| baseline(&text, steps), &|| grid.steps().take(steps).sum()]);
        compared(&format!("{steps} steps of {side}x{side}, levels {lowest} to {highest}"), times);
    }
}

/// One step in which a line of 8s that winds through a field of 0s burns from end to end.
pub fn snakes() {
    head(&["Snake", "Time", AS_FAST]);
    for (side, along) in
        [181, 1024, 2048].into_iter().flat_map(|side| [(side, "rows"), (side, "columns")])
    {
        let level = |line: usize, at: usize| match line % 4 {
            _ if line + at == 0 => 9,
            0 | 2 => 8,
            turn => 8 * u8::from(at == if turn == 1 { side - 1 } else { 0 }),
        };
        let cell =
            |row, column| if along == "rows" { level(row, column) } else { level(column, row) };
        let rows =
            (0..side).map(|row| (0..side).map(|column| cell(row, column)).collect::<Vec<_>>());
        let grid = Grid::from_rows(rows).unwrap();
        let text = grid.to_string();
        let mut best = [Duration::MAX; 2];
        for _ in 0..7 {
            let mut baseline = Baseline::new(&text);
            let mut steps = grid.steps();
            let theirs = time(|| baseline.step());
            let ours = time(|| steps.next());
            assert!(Some(theirs.0) == ours.0 && theirs.0 as usize > side * side / 2);
            best = [best[0].min(theirs.1), best[1].min(ours.1)];
        }
        compared(&format!("{side}x{side}, along {along}"), best);
    }
}

pub fn threads() {
    let grid = random(4096, 4096, 0);
    let alone = || on_threads(1, || ours(&grid));
    let side_by_side = || std::thread::scope(|scope| (scope.spawn(alone), alone()).1);
    let [one, two, both] = race(5, [&alone, &|| on_threads(2, || ours(&grid)), &side_by_side]);
    head(&["200 steps of 4096x4096", "Time for a run", "Times as fast as one thread"]);
    compared("Two threads", [one, two]);
    compared("Two separate runs at once", [one, both / 2]);
}

pub fn text() {
    head(&["Text in memory", "MB a second"]);
    let rate = |name: &str, text: &str, work: &dyn Fn() -> bool| {
        let [time] = race(5, [&|| assert!(work())]);
        println!("| {name} | {} |", number(text.len() as f64 / 1e6 / time.as_secs_f64()));
    };
    let read = |text: &str| Reader::new().read(text.as_bytes()).unwrap().0;

    let grid = random(4096, 4096, 0);
    let text = grid.to_string();
    rate("Reading 4096x4096, as rows of digits", &text, &|| read(&text) == grid);
    rate("Writing the same", &text, &|| grid.to_string() == text);

    let grid = random(1024, 1024, 0);
    let separated = |row: &str| Vec::from_iter(row.chars().map(String::from)).join(",") + "\n";
    let text = String::from_iter(grid.to_string().lines().map(separated));
    rate("Reading 1024x1024, with commas", &text, &|| read(&text) == grid);
}

/// Whole cycles, also in the time of steps of the baseline on the same grid.
pub fn cycles() {
    const BASELINE_STEPS: usize = 400;
    let rows = "3865681882/3098911130/4854571130/1854458122/1164447111/\
                1174446111/1185445811/1237544711/2400755811/7000055111";
    head(&["Cycle of", "Period", "Time", "As long as so many steps of the baseline"]);
    for (grid, period) in [
        (rows.parse().unwrap(), "1,096,200"),
        (drand48::grid(12345, 100, 100), "143,640"),
        (drand48::grid(1, 1000, 1000), "73,513,440"),
    ] {
        let text = grid.to_string();
        let step = || _ = std::hint::black_box(baseline(&text, BASELINE_STEPS));
        let cycle =
            || assert_eq!(grid.cycle().unwrap().period().to_string(), period.replace(',', ""));
        let [theirs, ours] = race(5, [&step, &cycle]);
        let steps = BASELINE_STEPS as f64 * ours.div_duration_f64(theirs);
        let side = grid.width();
        println!("| {side}x{side} | {period} | {} | {steps:.0} |", duration(ours));
    }
}
