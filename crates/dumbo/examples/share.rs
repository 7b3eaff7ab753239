//! Plots the share of random square grids that synchronize, by their side.
//!
//! `cargo run --release -p dumbo --example share > share.svg` also lists the counts on stderr.

use dumbo::{Classifier, Generator, GridError, Part2};

const GRIDS: u64 = 10_000;

/// Counts as `dumbo census --seed 1` does.
fn percent(side: usize) -> Result<f64, GridError> {
    let generator = Generator::new(side, side, 1)?;
    let grids = (0..GRIDS).map(|index| generator.grid(index));
    let mut synchronize = 0;
    let mut never = 0;
    Classifier::new().classify(grids.clone(), |_, part2| {
        synchronize += u64::from(matches!(part2, Part2::Step(_)));
        never += u64::from(matches!(part2, Part2::Never(_)));
    });
    let undecided = GRIDS - synchronize - never;
    let unreached = grids.filter(|grid| grid.predecessor().is_none()).count();
    eprintln!(
        "{side}x{side}: {synchronize} synchronize, {never} never, {undecided} undecided; \
         {unreached} have no predecessor"
    );
    Ok(100.0 * synchronize as f64 / GRIDS as f64)
}

fn main() -> Result<(), GridError> {
    let x = |side: usize| 24 * side + 50;
    let y = |percent: f64| 300.0 - 2.5 * percent;
    println!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="800" height="350" role="img" font-family="system-ui, sans-serif" font-size="13" fill="#51617a" text-anchor="middle">
<title>The share of random square grids that synchronize</title>
<rect width="800" height="350" rx="10" fill="white"/>
<text x="420" y="28" font-size="18" font-weight="bold" fill="#0a1428">Random grids that synchronize</text>
<text x="420" y="340" fill="#0a1428">Side of the grid</text>"##
    );
    for percent in (0..=100).step_by(20) {
        let y = y(percent.into());
        println!(r##"<path d="M58 {y}H786" stroke="#dde4ee"/>"##);
        println!(r#"<text x="52" y="{y}" dy="4" text-anchor="end">{percent}%</text>"#);
    }
    let mut points = Vec::new();
    for side in 1..=30 {
        let (x, y) = (x(side), y(percent(side)?));
        println!(r#"<text x="{x}" y="320">{side}</text>"#);
        println!(r##"<circle cx="{x}" cy="{y:.1}" r="4" fill="#106397"/>"##);
        points.push(format!("{x},{y:.1}"));
    }
    let points = points.join(" ");
    println!(r##"<polyline points="{points}" fill="none" stroke="#106397" stroke-width="2"/>"##);
    println!("</svg>");
    Ok(())
}
