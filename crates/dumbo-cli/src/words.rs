//! Numbers as people read them.

use std::fmt::Display;

/// A count with its noun: `1 flash`, `2 flashes`.
pub fn counted(count: impl Display, one: &str, many: &str) -> String {
    let count = count.to_string();
    format!("{count} {}", if count == "1" { one } else { many })
}

/// A count in groups of three digits: `1,234,567`.
pub fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// A time in a unit that suits it: `90 seconds`, `3 hours`.
pub fn roughly(seconds: u64) -> String {
    let units = [("days", 86_400), ("hours", 3600), ("minutes", 60)];
    match units.into_iter().find(|(_, length)| seconds >= 2 * length) {
        Some((unit, length)) => format!("{} {unit}", seconds / length),
        None => counted(seconds, "second", "seconds"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!([0, 999, 1000, 12_005_067].map(grouped), ["0", "999", "1,000", "12,005,067"]);
        assert_eq!(
            [1, 119, 120, 200_000].map(roughly),
            ["1 second", "119 seconds", "2 minutes", "2 days"]
        );
    }
}
