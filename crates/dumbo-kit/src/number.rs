//! Whole numbers, as they are typed and as JSON holds them.

use std::fmt::{self, Display};
use std::str::FromStr;

use dumbo::Period;
use num_bigint::BigUint;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

/// A seed that the user leaves to us is below this, and so is short enough to type again.
pub const NEW_SEEDS: u64 = 1_000_000_000;

/// A whole number from 0, typed `1000000`, `1,000,000`, `1_000_000` or `1e6`.
pub fn count(text: &str) -> Result<u64, String> {
    let text = without_commas(text.trim()).replace('_', "");
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let digits = format!("{whole}{fraction}");
    let zeros = exponent
        .parse::<u32>()
        .ok()
        .and_then(|exponent| exponent.checked_sub(fraction.len() as u32));
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let Some(zeros) = zeros.filter(|_| is_number) else {
        return Err("expected a whole number, not negative, such as 1000, 1,000 or 1e3".into());
    };
    let number = || digits.parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros)?);
    number().ok_or_else(|| format!("the largest number allowed is {}", u64::MAX))
}

/// Drops commas only between groups of three, since `1,5` and `0,500` are fractions to many.
fn without_commas(text: &str) -> String {
    let mut groups = text.split(',');
    let starts_well = groups
        .next()
        .is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'));
    let is_group = |group: &str| group.len() == 3 && group.bytes().all(|it| it.is_ascii_digit());
    if starts_well && groups.all(is_group) { text.replace(',', "") } else { text.into() }
}

/// A whole number that JSON holds as a string above 2^53, where many readers would round it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Exact<T = u64>(pub T);

impl From<&Period> for Exact<BigUint> {
    fn from(period: &Period) -> Self {
        let from_digits = || period.to_string().parse().expect("a period prints as its digits");
        Self(period.to_u128().map_or_else(from_digits, BigUint::from))
    }
}

impl<T: Display> Display for Exact<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: Display> Serialize for Exact<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let digits = self.to_string();
        match digits.parse::<u64>() {
            Ok(number) if number <= 1 << 53 => serializer.serialize_u64(number),
            _ => serializer.serialize_str(&digits),
        }
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Exact<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Far beyond any period. Parsing takes the square of the length.
        const MAX_DIGITS: usize = 100_000;
        let digits = match Value::deserialize(deserializer)? {
            Value::String(digits) => digits,
            other => other.to_string(),
        };
        let is_whole =
            digits.len() <= MAX_DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit());
        match digits.as_bytes() {
            [b'0'] | [b'1'..=b'9', ..] if is_whole => {
                digits.parse().map(Self).map_err(D::Error::custom)
            }
            _ => Err(D::Error::custom("expected a whole number")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_exact_in_every_spelling() {
        for text in
            ["2500000", "2_500_000", "2,500,000", " 2500000 ", "25e5", "2.5e6", "2.50E6", "2.5e+6"]
        {
            assert_eq!(count(text), Ok(2_500_000), "{text}");
        }
        assert_eq!(count("1e18"), Ok(10u64.pow(18)));
        assert_eq!(count("18446744073709551615"), Ok(u64::MAX));
        for text in [
            "",
            "-1",
            "1.5",
            "1e-3",
            "e6",
            "1e",
            "1e20",
            "18446744073709551616",
            "1,5",
            "0,500",
            "1000,000",
            "1,000,",
            "1 000",
            "0x10",
        ] {
            assert!(count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn json_keeps_every_digit() {
        let json = |number: u64| serde_json::to_string(&Exact(number)).unwrap();
        assert_eq!(
            [json(1 << 53), json((1 << 53) + 1)],
            ["9007199254740992", "\"9007199254740993\""]
        );
        let huge = format!("\"{}\"", "9".repeat(50));
        let read: Exact<BigUint> = serde_json::from_str(&huge).unwrap();
        assert_eq!(serde_json::to_string(&read).unwrap(), huge);
        for text in [&huge, "-1", "1.0", "\"01\"", "null"] {
            assert!(serde_json::from_str::<Exact>(text).is_err(), "{text}");
        }
    }
}
