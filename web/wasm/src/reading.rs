//! Gets a grid from text, from a seed or from levels.

use dumbo::{Generator, Grid, ReadErrorKind, Reader};
use dumbo_kit::input::{self, Input, InputError};
use dumbo_kit::levels::levels;
use dumbo_kit::number::count;
use dumbo_kit::region::Size;
use dumbo_kit::words::grouped;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::crossing::{Answer, Palette, Refusal, crossed, setting};
use crate::rule::Rule;

/// The side of the largest square. Several workers each hold a copy, and a phone must hold them all.
const MAX_SIDE: usize = 2048;

/// A grid, with the reader's notes.
#[wasm_bindgen]
pub struct Reading(Input);

/// What the reader says of a grid.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct About {
    width: usize,
    height: usize,
    palette: Palette,
    notes: Vec<String>,
    doubts_labels: bool,
    /// The rule that the text names, if that is another.
    other_rule: Option<Rule>,
}

#[wasm_bindgen]
impl Reading {
    /// As the commands read a file.
    pub fn read(
        text: &[u8],
        width: Option<usize>,
        labels: Option<String>,
        rule: Ts<Rule>,
    ) -> Answer<Self> {
        let labels = labels.as_deref().map(input::labels);
        let reader = width.into_iter().fold(Reader::new(), Reader::with_width);
        let reader = labels.into_iter().fold(reader, Reader::with_labels);
        let input = Input::read(text, &reader, rule.to_rust()?.into()).map_err(placed)?;
        fit(Size::of(&input.grid))?;
        Ok(Self(input))
    }

    /// As `dumbo generate`. Without a size, it is a practice input.
    pub fn generate(
        size: Option<String>,
        seed: &str,
        index: &str,
        range: Option<String>,
        rule: Ts<Rule>,
    ) -> Answer<Self> {
        let seed = setting("seed", seed, count)?;
        let index = setting("index", index, count)?;
        let rule = dumbo::Rule::from(rule.to_rust()?);
        let Some(size) = size else {
            return Ok(Self::of(Generator::puzzle(seed, index).with_rule(rule)?));
        };
        let Size { width, height } = fit(setting("size", &size, str::parse)?)?;
        let mut generator = Generator::new(width, height, seed)?.with_rule(rule)?;
        if let Some(range) = range {
            generator = generator.with_levels(setting("levels", &range, levels)?)?;
        }
        Ok(Self::of(generator.grid(index)))
    }

    /// From levels, row by row.
    pub fn painted(width: usize, levels: Vec<u8>, rule: Ts<Rule>) -> Answer<Self> {
        rule.to_rust()?.grid(width, levels).map(Self::of)
    }

    /// Its size, and the notes.
    pub fn about(&self) -> Answer<Ts<About>> {
        let Input { grid, notes, other_rule } = &self.0;
        crossed(About {
            width: grid.width(),
            height: grid.height(),
            palette: Palette::new(grid.rule().threshold),
            notes: notes.iter().map(ToString::to_string).collect(),
            doubts_labels: notes.iter().any(dumbo::Note::doubts_labels),
            other_rule: other_rule.map(Rule::from),
        })
    }

    /// Row by row.
    pub fn levels(&self) -> Vec<u8> {
        self.0.grid.levels().into()
    }

    /// As the commands write it.
    pub fn text(&self) -> String {
        self.0.grid.to_string()
    }

    fn of(grid: Grid) -> Self {
        Self(Input { grid, notes: Vec::new(), other_rule: None })
    }
}

/// Fails, in the reader's words, if a file is empty or no text.
#[wasm_bindgen]
pub fn screen(file: &str) -> Answer<()> {
    if file.trim().is_empty() || file.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        Input::read(file.as_bytes(), &Reader::new(), dumbo::Rule::CLASSIC)?;
    }
    Ok(())
}

fn fit(size: Size) -> Answer<Size> {
    if size.cells() > MAX_SIDE * MAX_SIDE {
        let most = grouped((MAX_SIDE * MAX_SIDE) as u64);
        Err(format!(
            "a {size} grid is too large: the page takes at most {most} cells, as in \
             {MAX_SIDE}x{MAX_SIDE}. The dumbo command takes more."
        ))?;
    }
    Ok(size)
}

/// The error, with what the page needs to point at it or to mend it.
fn placed(error: InputError) -> Refusal {
    let InputError::Read(cause) = &error else { return error.into() };
    let side = match cause.kind() {
        ReadErrorKind::Ambiguous { side, .. } => Some(*side),
        _ => None,
    };
    Refusal { message: error.to_string(), place: cause.place(), side }
}
