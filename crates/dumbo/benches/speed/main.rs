//! The library's speed, as ratios to `baseline.rs` within one run, with the answers checked.
//!
//! `cargo bench` runs all groups; `cargo bench -- large cycle` runs those two.

#[allow(clippy::needless_range_loop, reason = "the yardstick is not to be tuned")]
mod baseline;
#[path = "../../tests/library/drand48.rs"]
mod drand48;
mod large;
mod small;
mod table;
mod timing;

/// The vector level in use, such as `AVX2`.
fn level() {
    let level = format!("{:?}", fearless_simd::Level::new()).to_uppercase();
    println!("{}", level.split('(').next().unwrap());
}

fn main() {
    timing::run_groups(&[
        ("level", level),
        ("puzzle", small::puzzle),
        ("medium", large::medium_sizes),
        ("large", large::large_sizes),
        ("rules", large::rules),
        ("long", large::long_runs),
        ("snake", large::snakes),
        ("threads", large::threads),
        ("text", large::text),
        ("cycle", large::cycles),
        ("census", small::census),
        ("sizes", small::census_sizes),
    ]);
}
