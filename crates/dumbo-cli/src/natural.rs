//! Whole numbers of any size, as far as ranking and storing them goes.

use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

/// A whole number for JSON. Above 2^53 it is a string, since many readers would round it in silence.
pub fn integer(number: impl fmt::Display) -> Value {
    let digits = number.to_string();
    match digits.parse::<u64>() {
        Ok(number) if number <= 1 << 53 => number.into(),
        _ => digits.into(),
    }
}

/// A number kept as its decimal digits. In JSON it follows [`integer`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Natural {
    /// First, so that the derived order is that of the numbers.
    length: usize,
    digits: String,
}

impl Natural {
    /// From an unsigned integer or a period.
    pub fn of(number: impl fmt::Display) -> Self {
        let digits = number.to_string();
        Self { length: digits.len(), digits }
    }

    pub fn length(&self) -> usize {
        self.length
    }
}

impl fmt::Display for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.digits)
    }
}

impl Serialize for Natural {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        integer(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Natural {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let digits = match Value::deserialize(deserializer)? {
            Value::String(digits) => digits,
            other => other.to_string(),
        };
        match digits.as_bytes() {
            [b'0'] | [b'1'..=b'9', ..] if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                Ok(Self::of(digits))
            }
            _ => Err(D::Error::custom("expected a whole number")),
        }
    }
}

/// A `u64` that follows [`integer`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "Natural", try_from = "Natural")]
pub struct Whole(pub u64);

impl From<Whole> for Natural {
    fn from(Whole(number): Whole) -> Self {
        Self::of(number)
    }
}

impl TryFrom<Natural> for Whole {
    type Error = std::num::ParseIntError;

    fn try_from(number: Natural) -> Result<Self, Self::Error> {
        number.digits.parse().map(Self)
    }
}
