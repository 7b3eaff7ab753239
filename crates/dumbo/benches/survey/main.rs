//! Decides hundreds of grids, and holds the cost of each to that of plain stepping, on one thread.
//!
//! `cargo bench --bench survey` takes all. Words after `--`, such as `small wrap`, pick the grids whose
//! names have them all.
//! It fails on an undecided grid, on answers that disagree, and on too much memory. Times are only printed.

mod grids;

use std::hint::black_box;
use std::time::Instant;

use dumbo::{Grid, Part2};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// The bounds on time hold for a transient of this many steps or more.
const LATE: u64 = 2000;

/// What each question may cost, in seconds, beside its multiple of the stepping.
const SLACK: f64 = 0.2;

/// The columns that compare a cost with its bound: above 1 is a miss.
const BOUNDS: [&str; 4] = ["solve", "cycle", "run", "memory"];

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (black_box(work()), start.elapsed().as_secs_f64())
}

/// A grid that settles late, with its share of each bound.
struct Late {
    transient: u64,
    shares: [f64; 4],
}

/// Prints a grid's row.
fn survey(name: &str, grid: &Grid) -> Option<Late> {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage() - grid.levels().len();
    let mut search = grid.search();
    let (part2, solve) = timed(|| search.part2());
    let (cycle, rest) = timed(|| search.cycle());
    let cycle = cycle.unwrap_or_else(|ended| panic!("{name}: {ended}"));
    let bytes = HEAP.peak_usage() - before;
    let allowed = (32 << 20) + 32 * grid.levels().len();
    assert!(bytes <= allowed, "{name}: {bytes} bytes");
    assert_eq!(
        part2,
        cycle.synchronizes_at().map_or(Part2::Never(cycle.period().clone()), Part2::Step)
    );
    let transient = cycle.transient();
    let longest = cycle.cell_periods().max().unwrap();
    print!(
        "{name}\t{transient}\t{longest}\t{:.3}\t{:.1}",
        solve + rest,
        bytes as f64 / f64::from(1 << 20)
    );
    if transient < LATE {
        println!();
        return None;
    }
    // Up to the transient every guess is wrong, so this is the worst goal for a jump.
    let (total, stepping) = timed(|| grid.steps().take(transient as usize).sum::<u64>());
    let (flashes, run) = timed(|| grid.search().flashes(transient));
    assert_eq!(flashes, Ok(total.into()));
    let shares = [
        solve / (3.0 * stepping + SLACK),
        (solve + rest) / (4.0 * stepping + SLACK),
        run / (1.5 * stepping),
        bytes as f64 / allowed as f64,
    ];
    println!("\t{stepping:.3}\t{}", shares.map(|share| format!("{share:.2}")).join("\t"));
    Some(Late { transient, shares })
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().unwrap();
    let asked = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    let mut grids = grids::all();
    grids.retain(|(name, _)| asked.iter().all(|word| name.split(' ').any(|part| part == word)));
    assert!(!grids.is_empty(), "no grid has the words {asked:?} in its name");
    println!("grid\ttransient\tlongest loop\tcycle, s\tMiB\tstepping, s\t{}", BOUNDS.join("\t"));
    let mut late = Vec::new();
    for (name, grid) in &grids {
        late.extend(survey(name, grid));
    }
    summarize(grids.len(), &late);
}

fn summarize(grids: usize, late: &[Late]) {
    println!("\n| Survey | Result |\n|---|---|");
    println!("| Grids, all decided | {grids} |");
    println!("| Those that settle at step {LATE} or later | {} |", late.len());
    let Some(latest) = late.iter().map(|late| late.transient).max() else { return };
    println!("| The latest step at which one settles | {latest} |");
    for (column, bound) in BOUNDS.iter().enumerate() {
        let worst = late.iter().map(|late| late.shares[column]).fold(0.0, f64::max);
        println!("| The worst one's share of the bound for {bound} | {worst:.2} |");
    }
}
