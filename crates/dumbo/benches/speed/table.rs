//! Figures as the Markdown tables of `docs/performance.md`.

use std::time::Duration;

/// Starts a table. No other has the same columns, since `.ci/figures` finds it by them.
pub fn head(columns: &[&str]) {
    println!("\n| {} |", columns.join(" | "));
    println!("|{}", "---|".repeat(columns.len()));
}

/// A row with our time, and how many times as fast that is as theirs.
pub fn compared(name: &str, [theirs, ours]: [Duration; 2]) {
    println!("| {name} | {} | {} |", duration(ours), number(theirs.div_duration_f64(ours)));
}

/// Three digits or more: `0.98`, `12.9`, `305`.
pub fn number(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}

pub fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..1e-3 => format!("{} µs", number(seconds * 1e6)),
        seconds @ ..1.0 => format!("{} ms", number(seconds * 1e3)),
        seconds => format!("{} s", number(seconds)),
    }
}
