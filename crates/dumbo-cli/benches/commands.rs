//! Whole commands on one thread, reading and printing included, with their answers checked.
//!
//! `cargo bench -- commands` runs just these.

#[allow(dead_code, clippy::needless_range_loop, reason = "the yardstick is not to be tuned")]
#[path = "../../dumbo/benches/speed/baseline.rs"]
mod baseline;
#[allow(dead_code, reason = "the library's benchmarks use the rest")]
#[path = "../../dumbo/benches/speed/table.rs"]
mod table;
#[allow(dead_code, reason = "the library's benchmarks use the rest")]
#[path = "../../dumbo/benches/speed/timing.rs"]
mod timing;

use std::time::Duration;

use assert_cmd::Command;
use baseline::Baseline;
use serde_json::Value;
use table::{duration, head, number};
use timing::race;

fn dumbo(arguments: &str, grid: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dumbo"));
    command.args(arguments.split(' ')).args(["--threads", "1"]).write_stdin(grid);
    String::from_utf8(command.unwrap().stdout).unwrap()
}

fn row(command: &str, other: &str, [theirs, ours]: [Duration; 2]) {
    let ratio = number(ours.div_duration_f64(theirs));
    println!("| `dumbo {command}` | {} | {ratio} times as long as {other} |", duration(ours));
}

fn islands(grid: &str) {
    let transient = |call| {
        let answer: Value = serde_json::from_str(&dumbo(call, grid)).unwrap();
        answer["transient"].as_u64().unwrap()
    };
    let times = race(5, [&|| transient("cycle --json"), &|| transient("islands --json")]);
    row("islands --json", "`dumbo cycle --json`", times);
}

/// The sizes of the avalanches must add up to the baseline's flashes.
fn avalanches(grid: &str) {
    let command = "trace --steps 100 --avalanches";
    let flashes = || {
        let mut baseline = Baseline::new(grid);
        (0..100).map(|_| baseline.step()).sum::<u64>()
    };
    let sizes = || {
        let size = |line: &str| line.split(',').nth(1).unwrap().parse::<u64>().unwrap();
        dumbo(command, grid).lines().skip(1).map(size).sum()
    };
    row(command, "100 steps of the baseline", race(5, [&flashes, &sizes]));
}

fn commands() {
    let grid = dumbo::Generator::new(1000, 1000, 1).unwrap().grid(0).to_string();
    head(&["Command", "Time", "Compared"]);
    islands(&grid);
    avalanches(&grid);
}

fn main() {
    timing::run_groups(&[("commands", commands)]);
}
