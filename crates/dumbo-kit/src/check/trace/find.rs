//! Tries the ways in which a text may hold grids, and compares those that it does hold.

use std::io::Read;

use dumbo::Grid;

use super::error::TraceError;
use super::printed::{self, Layout};
use super::{matching, resized};
use crate::check::comparison::Comparison;
use crate::progress::Watch;
use crate::region::Size;

/// In a grid this narrow, a row such as `10` may be one level or two.
const NARROW: usize = 2;

impl Comparison {
    /// Compares the grids in a program's output with those that follow `start`.
    pub fn find(
        start: &Grid,
        output: impl Read,
        watch: &mut Watch<'_>,
    ) -> Result<Self, TraceError> {
        let text = printed::text(output)?;
        let by_digits = Self::read(start, &text, false, watch);
        let rank = |found: &Result<Self, _>| {
            found.as_ref().ok().map(|found| (!found.is_fault(), found.right_steps.len()))
        };
        if start.width() > NARROW || matches!(by_digits, Err(TraceError::Cancelled(_))) {
            return by_digits;
        }
        let by_numbers = Self::read(start, &text, true, watch);
        let is_cancelled = matches!(by_numbers, Err(TraceError::Cancelled(_)));
        if is_cancelled || rank(&by_numbers) > rank(&by_digits) { by_numbers } else { by_digits }
    }

    fn read(
        start: &Grid,
        text: &str,
        by_numbers: bool,
        watch: &mut Watch<'_>,
    ) -> Result<Self, TraceError> {
        let (grids, damage) = Layout { size: Size::of(start), by_numbers }.read(text, watch)?;
        let Some(damage) = damage else { return matching::compare(start, &grids, watch) };
        if let Some(resized) = resized::compare(start, text, watch)? {
            return Ok(resized);
        }
        // Unless it stands under a heading, a wrong grid may be put together from two damaged ones.
        let is_headed = |line| grids.iter().any(|it| it.line == line && it.heading.is_some());
        let is_certain = |found: &Self| {
            let line = found.wrong.as_ref().and_then(|wrong| wrong.line);
            line.is_some_and(|line| is_headed(line) || !found.causes.is_empty())
        };
        match matching::compare(start, &grids, watch) {
            Ok(found) if is_certain(&found) => Ok(found),
            cancelled @ Err(TraceError::Cancelled(_)) => cancelled,
            _ => Err(damage),
        }
    }
}
