//! Where grids come from: arrays, text and seeds.

use std::io;

use dumbo::{Generator, GridError, ReadErrorKind, Reader, Rule};
use dumbo_kit::input::{self, Input, InputError};
use dumbo_kit::region::Size;
use dumbo_kit::saved_rule::SavedRule;
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::error::{Result, invalid, one_of, within};
use crate::grid::{self, Grid, RuleParts};
use crate::work::{self, Need};

pub fn grid_of(
    size: Size,
    levels: &[u8],
    rule: Rule,
) -> std::result::Result<dumbo::Grid, GridError> {
    dumbo::Grid::from_levels(size.width, size.height, levels)?.with_rule(rule)
}

/// Fails if no grid has this size, so that an array is refused before it is converted.
#[pyfunction]
pub fn check_size(width: usize, height: usize) -> Result<()> {
    Ok(Generator::new(width, height, 0).map(drop)?)
}

#[pyfunction]
pub fn from_levels(levels: PyReadonlyArray2<'_, u8>, rule: RuleParts) -> Result<Grid> {
    let size = Size { width: levels.shape()[1], height: levels.shape()[0] };
    work::make_room(size.cells(), Need::Stepping)?;
    Ok(Grid(grid_of(size, levels.as_slice()?, grid::rule(rule)?)?))
}

/// A binary file of Python's. An exception from it ends the reading, and is kept.
struct File(Py<PyAny>, PyResult<()>);

impl io::Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = |py: Python<'_>| {
            py.check_signals()?;
            let bytes = self.0.call_method1(py, "read", (buffer.len(),))?;
            Ok(bytes.extract::<&[u8]>(py)?.read(buffer)?)
        };
        Python::attach(read).map_err(|raised| {
            self.1 = Err(raised);
            io::ErrorKind::Other.into()
        })
    }
}

/// The grid in a file, and the reader's notes.
#[pyfunction]
pub fn read(
    py: Python<'_>,
    file: Py<PyAny>,
    rule: RuleParts,
    width: Option<u64>,
    labels: Option<&str>,
) -> Result<(Grid, Vec<String>)> {
    let mut reader = Reader::new();
    let rule = grid::rule(rule)?;
    if let Some(width) = width {
        reader = reader.with_width(within("width", width, 1..=dumbo::Grid::MAX_CELLS as u64)?);
    }
    if let Some(labels) = labels {
        let all = input::LABELS.map(|name| (name, input::labels(name)));
        reader = reader.with_labels(one_of("labels", labels, &all)?);
    }
    let mut file = File(file, Ok(()));
    // Each piece takes the GIL, so they are large.
    let pieces = io::BufReader::with_capacity(1 << 18, &mut file);
    let input = py.detach(|| Input::read(pieces, &reader, rule));
    file.1?;
    let input = input.map_err(|error| invalid(explained(&error)))?;
    let notes = input.notes.iter().map(|note| match note.doubts_labels() {
        true => format!(r#"{note} (say which with labels="none", "header", "index" or "both")"#),
        false => note.to_string(),
    });
    let other_rule = input.other_rule.map(|SavedRule { threshold, neighbors, wrap }| {
        let wrap = if wrap { "True" } else { "False" };
        format!(
            "it was saved under another rule; for that one, give threshold={threshold}, \
             neighbors={neighbors}, wrap={wrap}"
        )
    });
    Ok((Grid(input.grid), notes.chain(other_rule).collect()))
}

/// The error, with the arguments that mend it.
fn explained(error: &InputError) -> String {
    if let InputError::Read(cause) = error
        && let ReadErrorKind::Ambiguous { side, .. } = cause.kind()
    {
        let cells = side * side;
        return format!(
            "{error}\nSay which with width={side} (a square) or width={cells} (one row)."
        );
    }
    error.to_string()
}

#[pyfunction]
pub fn generate(
    py: Python<'_>,
    width: usize,
    height: usize,
    seed: u64,
    index: u64,
    levels: Option<(u8, u8)>,
    rule: RuleParts,
) -> Result<Grid> {
    let mut generator = Generator::new(width, height, seed)?.with_rule(grid::rule(rule)?)?;
    if let Some((low, high)) = levels {
        generator = generator.with_levels(low..=high)?;
    }
    work::make_room(width * height, Need::Stepping)?;
    work::run(py, |_| Ok(Grid(generator.grid(index))))
}

#[pyfunction]
pub fn puzzle(seed: u64, index: u64) -> Grid {
    Grid(Generator::puzzle(seed, index))
}
