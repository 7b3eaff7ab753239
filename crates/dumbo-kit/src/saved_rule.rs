//! The rule in our own JSON.

use dumbo::{Grid, Neighbors, Rule};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A rule as JSON holds it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedRule {
    pub threshold: u8,
    pub neighbors: u8,
    pub wrap: bool,
}

impl From<Rule> for SavedRule {
    fn from(rule: Rule) -> Self {
        let neighbors = if rule.neighbors == Neighbors::Four { 4 } else { 8 };
        Self { threshold: rule.threshold, neighbors, wrap: rule.wrap }
    }
}

impl From<SavedRule> for Rule {
    fn from(rule: SavedRule) -> Self {
        let neighbors = if rule.neighbors == 4 { Neighbors::Four } else { Neighbors::Eight };
        Self::CLASSIC.with_threshold(rule.threshold).with_neighbors(neighbors).with_wrap(rule.wrap)
    }
}

impl SavedRule {
    /// The flags that give it, as a census file spells them.
    pub fn flags(self) -> impl Iterator<Item = String> {
        let Self { threshold, neighbors, wrap } = self;
        let classic = Self::from(Rule::CLASSIC);
        let flags = [
            wrap.then(|| "--wrap".into()),
            (neighbors != classic.neighbors).then(|| format!("--neighbors {neighbors}")),
            (threshold != classic.threshold).then(|| format!("--threshold {threshold}")),
        ];
        flags.into_iter().flatten()
    }

    /// The value of a key `rule`, if it has any field of ours. Those that it lacks are the puzzle's.
    pub(crate) fn of(value: &Value) -> Result<Option<Self>, String> {
        let mut fields = serde_json::json!(Self::from(Rule::CLASSIC));
        let is_ours = |(key, _): &(&String, &Value)| fields.get(key).is_some();
        let given = Vec::from_iter(value.as_object().into_iter().flatten().filter(is_ours));
        if given.is_empty() {
            return Ok(None);
        }
        given.into_iter().for_each(|(key, value)| fields[key] = value.clone());
        let rule = Self::deserialize(fields).map_err(|cause| cause.to_string())?;
        if !matches!(rule.neighbors, 4 | 8) {
            return Err(format!("a cell has 4 or 8 neighbors, not {}", rule.neighbors));
        }
        let zeros = Grid::from_levels(3, 3, vec![0; 9]).and_then(|it| it.with_rule(rule.into()));
        zeros.map(|_| Some(rule)).map_err(|cause| cause.to_string())
    }
}
