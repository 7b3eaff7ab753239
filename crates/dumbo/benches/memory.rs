//! The most heap that work on a large grid holds at once, the grid included.
//!
//! This is a program of its own because counting slows every allocation.

#[path = "../tests/library/drand48.rs"]
mod drand48;
#[allow(dead_code, reason = "the other benchmarks use the rest")]
#[path = "speed/table.rs"]
mod table;
#[allow(dead_code, reason = "the other benchmarks use the rest")]
#[path = "speed/timing.rs"]
mod timing;

use dumbo::{Generator, Grid, Rule};
use table::{duration, head, number};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

fn measure<T>(name: &str, grid: Grid, work: impl FnOnce(&Grid) -> T) {
    HEAP.reset_peak_usage();
    let (_, time) = timing::time(|| work(&grid));
    let bytes = HEAP.peak_usage() as f64;
    let mebibytes = bytes / f64::from(1 << 20);
    let for_a_cell = bytes / grid.levels().len() as f64;
    println!("| {name} | {} | {mebibytes:.0} MiB | {} |", duration(time), number(for_a_cell));
}

fn memory() {
    let random =
        |side, rule| Generator::new(side, side, 1).unwrap().with_rule(rule).unwrap().grid(0);
    let steps = |grid: &Grid| grid.steps().take(100).sum::<u64>();
    head(&["Work", "Time", "Peak heap", "Bytes a cell"]);
    measure("100 steps of 16384x16384", random(16384, Rule::CLASSIC), steps);
    measure(
        "100 steps of 2048x2048 with `--threshold 7`, which changes engines",
        random(2048, Rule::CLASSIC.with_threshold(7)),
        steps,
    );
    measure(
        "The cycle of 4096x4096, with period 400,603,404,801,600",
        drand48::grid(7, 4096, 4096),
        |grid| assert_eq!(grid.cycle().unwrap().period().to_u128(), Some(400_603_404_801_600)),
    );
}

fn main() {
    timing::run_groups(&[("memory", memory)]);
}
