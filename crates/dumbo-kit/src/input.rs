//! Reads a grid under a rule, with what the library's reader does not know of our own output.

use std::fmt;
use std::io::{self, Read};

use dumbo::internal::{decoded, read_decoded};
use dumbo::{Grid, GridError, Labels, Note, ReadError, Reader, Rule};
use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

use crate::hunt::Saved;
use crate::saved_rule::SavedRule;
use crate::stored::Fault;

/// The rule is looked for within this much of a file, and a hunt's best within this much of its output.
const RULE_WITHIN: u64 = 1 << 16;
const HUNT_WITHIN: u64 = 1 << 26;

/// The ways to say which sides of a table are labels.
pub const LABELS: [&str; 4] = ["none", "header", "index", "both"];

/// The sides that one of [`LABELS`] names.
pub fn labels(name: &str) -> Labels {
    match name {
        "header" => Labels::Header,
        "index" => Labels::Index,
        "both" => Labels::Both,
        _ => Labels::None,
    }
}

pub struct Input {
    pub grid: Grid,
    pub notes: Vec<Note>,
    /// The rule that the text names, if that is another.
    pub other_rule: Option<SavedRule>,
}

#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error("{0:#}")]
    Read(ReadError),
    #[error(transparent)]
    Rule(#[from] GridError),
    #[error(transparent)]
    Saved(#[from] Fault),
    #[error("the rule that is saved with the grid is invalid: {0}")]
    InvalidRule(String),
    #[error("this hunt has no best grid yet")]
    NoBest,
}

impl From<io::Error> for InputError {
    fn from(error: io::Error) -> Self {
        Self::Read(error.into())
    }
}

impl Input {
    /// Of a saved hunt, it takes the best.
    pub fn read(source: impl Read, reader: &Reader, rule: Rule) -> Result<Self, InputError> {
        let (start, rest) = split(source, RULE_WITHIN)?;
        let keys = Keys::of(&start);
        if keys.is_saved_hunt() {
            let saved = Saved::read(start.chain(rest))?;
            let other_rule = Some(saved.settings().rule).filter(|&saved| saved != rule);
            let grid = saved.best().ok_or(InputError::NoBest)?.clone().with_rule(rule)?;
            return Ok(Self { grid, notes: Vec::new(), other_rule: other_rule.map(Into::into) });
        }
        let (grid, notes) = read_decoded(reader, start.chain(rest)).map_err(InputError::Read)?;
        let saved = SavedRule::of(&keys.rule).map_err(InputError::InvalidRule)?;
        let other_rule = saved.filter(|&saved| saved != rule.into());
        Ok(Self { grid: grid.with_rule(rule)?, notes, other_rule })
    }

    /// The same, but of a hunt's whole output it takes the last record, which is the best.
    /// That is the last line that starts with `{"tries"`, or the grid under the last line that starts
    /// with `Try ` or `Best of `.
    pub fn read_best(source: impl Read, reader: &Reader, rule: Rule) -> Result<Self, InputError> {
        let (mut start, rest) = split(source, HUNT_WITHIN)?;
        if Keys::of(&start).is_saved_hunt() {
            return Self::read(start.chain(rest), reader, rule);
        }
        let mut offset = 0;
        let mut best = 0;
        for line in start.split_inclusive(|&byte| byte == b'\n') {
            if line.starts_with(b"{\"tries\"") {
                best = offset;
            }
            offset += line.len();
            if (line.starts_with(b"Try ") || line.starts_with(b"Best of ")) && offset < start.len()
            {
                best = offset;
            }
        }
        // Only the line ends before it stay, so that an error names the right line.
        let line_ends = Vec::from_iter(start[..best].iter().copied().filter(|&byte| byte == b'\n'));
        start.splice(..best, line_ends);
        Self::read(start.chain(rest), reader, rule)
    }
}

/// What a JSON object says of itself, in its own keys and not in those of its values.
#[derive(Default)]
struct Keys {
    format: Value,
    rule: Value,
}

impl Keys {
    /// The text may be any, and may be cut off: what stands before its first fault counts. So
    /// `{"format":"dumbo-hunt","set` is a hunt, and `{"from":{"format":"dumbo-hunt"}}` is none.
    fn of(start: &[u8]) -> Self {
        let mut keys = Self::default();
        let _fault = serde_json::Deserializer::from_slice(start).deserialize_map(&mut keys);
        keys
    }

    fn is_saved_hunt(&self) -> bool {
        self.format == "dumbo-hunt"
    }
}

impl<'de> Visitor<'de> for &mut Keys {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        while let Some(key) = object.next_key::<String>()? {
            match &*key {
                "format" => self.format = object.next_value()?,
                "rule" => self.rule = object.next_value()?,
                _ => _ = object.next_value::<IgnoredAny>()?,
            }
        }
        Ok(())
    }
}

/// The first bytes of a text, decoded, and the rest.
fn split(source: impl Read, bytes: u64) -> io::Result<(Vec<u8>, impl Read)> {
    let mut text = decoded(source);
    let mut start = Vec::new();
    let has_more = text.by_ref().take(bytes).read_to_end(&mut start)? as u64 == bytes;
    Ok((start, text.take(if has_more { u64::MAX } else { 0 })))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(keys: &str) -> Result<Option<SavedRule>, String> {
        let text = format!(r#"{{{keys},"grid":["12","34"]}}"#);
        let input = Input::read(text.as_bytes(), &Reader::new(), Rule::CLASSIC);
        input.map(|input| input.other_rule).map_err(|error| error.to_string())
    }

    #[test]
    fn an_invalid_rule_is_refused() {
        for (rule, cause) in [
            (r#"{"threshold":9,"neighbors":5,"wrap":false}"#, "4 or 8 neighbors, not 5"),
            (r#"{"threshold":12,"neighbors":8,"wrap":false}"#, "threshold"),
            (r#"{"wrap":"yes"}"#, "expected a boolean"),
        ] {
            let error = read(&format!(r#""rule":{rule}"#)).unwrap_err();
            assert!(error.contains("is invalid") && error.contains(cause), "{error}");
        }
        let wrapped = Rule::CLASSIC.with_wrap(true).into();
        assert_eq!(read(r#""rule":{"wrap":true}"#), Ok(Some(wrapped)));
        assert_eq!(read(r#""rule":"B3/S23""#), Ok(None));
    }

    #[test]
    fn only_its_own_format_makes_an_object_a_hunt_file() {
        assert_eq!(read(r#""note":"dumbo-hunt""#), Ok(None));
        assert_eq!(read(r#""from":{"format":"dumbo-hunt"}"#), Ok(None));
        assert!(read(r#""format":"dumbo-hunt""#).unwrap_err().contains("hunt file is damaged"));
    }
}
