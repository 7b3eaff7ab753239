//! A census as text.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Duration;

use dumbo_kit::census::{Census, Shard, Share, Tally};
use dumbo_kit::number::Exact;
use dumbo_kit::words::{counted, grouped, roughly};

pub fn write(census: &Census, out: &mut dyn Write) -> io::Result<()> {
    let Census { settings, shard, tally, .. } = census;
    let part = if *shard == Shard::WHOLE {
        String::new()
    } else {
        format!(", shard {}", String::from(*shard))
    };
    let state = if census.missing().is_empty() { "" } else { ", incomplete" };
    writeln!(
        out,
        "{} of {}{part}{state}",
        counted(tally.grids.0, "grid", "grids"),
        settings.grids()
    )?;
    if tally.grids.0 == 0 {
        return Ok(());
    }
    writeln!(out, "\n{:<12}{:>13}{:>10}   95% interval", "", "grids", "share")?;
    for (name, Exact(grids)) in [
        ("synchronize", tally.synchronized),
        ("never", tally.never),
        ("undecided", tally.undecided),
    ] {
        let Share { seen, low, high } = Share::of(grids, tally.grids.0);
        let [share, low, high] = [seen, low, high].map(|share| 100.0 * share);
        writeln!(out, "{name:<12}{grids:>13}{share:>9.3}%   {low:.3}% to {high:.3}%")?;
    }
    histogram("Step of synchronization", &step_bins(tally), out)?;
    histogram("Period of those that never synchronize", &period_bins(tally), out)?;
    writeln!(out)?;
    if let Some(record) = &tally.latest {
        writeln!(out, "Latest: step {}\n  {}", record.step.0, settings.generate(record.index))?;
    }
    if let Some(record) = &tally.longest {
        writeln!(out, "Longest: period {}\n  {}", record.period, settings.generate(record.index))?;
    }
    if let Some(index) = tally.first_undecided {
        writeln!(
            out,
            "First undecided (raise --max-steps to go further):\n  {}",
            settings.generate(index)
        )?;
    }
    Ok(())
}

/// A line of progress, when `new` grids have taken this long.
pub fn progress(census: &Census, new: u64, elapsed: Duration) -> String {
    let done = census.tally.grids.0;
    let left = census.missing().count();
    let rate = new as f64 / elapsed.as_secs_f64();
    let time_left = if new == 0 {
        String::new()
    } else {
        format!(", {} left", roughly((left as f64 / rate) as u64))
    };
    format!(
        "{} of {} grids, {} a second{time_left}",
        grouped(done),
        grouped(done + left),
        grouped(rate as u64)
    )
}

/// About a dozen bins of a round width that hold 99% of the grids, and one for the rest.
/// If 99% synchronize by step 480, those are `450 to 499`, the bins before it, and `500 or later`.
fn step_bins(tally: &Tally) -> Vec<(String, u64)> {
    const BINS: u64 = 14;
    let mut later = tally.synchronized.0;
    let bulk = tally.steps.iter().find(|(_, grids)| {
        later -= grids.0;
        later <= tally.synchronized.0 / 100
    });
    let Some((&Exact(bulk), _)) = bulk else { return Vec::new() };
    let widths = (0..19).flat_map(|zeros| [1, 2, 5].map(|digit| digit * 10u64.pow(zeros)));
    let width = widths.into_iter().find(|width| bulk / width < BINS).unwrap_or(u64::MAX);
    let last = bulk / width + 1;
    let mut bins = vec![0; last as usize + 1];
    tally.steps.iter().for_each(|(step, grids)| bins[last.min(step.0 / width) as usize] += grids.0);
    let label = |bin: u64| match bin.saturating_mul(width) {
        start if bin == last => format!("{start} or later"),
        start if width == 1 => start.to_string(),
        start => format!("{} to {}", start.max(1), start.saturating_add(width - 1)),
    };
    let bins = (0..).zip(bins).skip_while(|&(_, grids)| grids == 0);
    bins.filter(|&(bin, grids)| bin < last || grids > 0)
        .map(|(bin, grids)| (label(bin), grids))
        .collect()
}

/// The most common periods, and the others by their number of digits.
fn period_bins(tally: &Tally) -> Vec<(String, u64)> {
    let mut periods: Vec<_> = tally.periods.iter().collect();
    periods.sort_by_key(|&(_, &grids)| Reverse(grids));
    let mut others = BTreeMap::new();
    for (period, grids) in periods.split_off(periods.len().min(8)) {
        *others.entry(period.to_string().len()).or_default() += grids.0;
    }
    periods.sort();
    let others = others
        .into_iter()
        .map(|(digits, grids)| (format!("other, {}", counted(digits, "digit", "digits")), grids));
    periods.into_iter().map(|(period, grids)| (period.to_string(), grids.0)).chain(others).collect()
}

fn histogram(title: &str, bins: &[(String, u64)], out: &mut dyn Write) -> io::Result<()> {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let Some(most) = bins.iter().map(|&(_, grids)| grids).max() else { return Ok(()) };
    writeln!(out, "\n{title}")?;
    for (label, grids) in bins {
        let eighths = (u128::from(*grids) * 8 * 40).div_ceil(most.into()) as usize;
        let line =
            format!("{label:>17}{grids:>13} {}{}", "█".repeat(eighths / 8), EIGHTHS[eighths % 8]);
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
