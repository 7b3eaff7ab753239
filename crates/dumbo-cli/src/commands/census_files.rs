//! What `census` and `merge` both do with a result: load it, save it and print it.

use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::census::{Census, report};
use crate::out_file::OutFile;
use crate::output::{self, Status};
use crate::{input, json};

pub fn load(path: &Path) -> Result<Census> {
    let load = || {
        let mut bytes = Vec::new();
        input::open(path)?.take(Census::MAX_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= Census::MAX_BYTES, "this is too long to be a census file");
        Census::from_json(&bytes)
    };
    load().context(output::name(path))
}

pub fn save(census: &Census, file: Option<&OutFile>) -> Result<()> {
    file.map_or(Ok(()), |file| file.replace(|out| Ok(json::write(out, &census.to_json()?)?)))
}

pub fn print(census: &Census, json: bool) -> Result<Status> {
    let mut out = output::stdout();
    if json {
        json::write(&mut out, &census.to_json()?)?;
    } else {
        report::write(census, &mut out)?;
    }
    out.flush()?;
    let missing = census.missing();
    if !missing.is_empty() {
        output::note(format_args!("the census is incomplete: grids {missing} are missing"));
    }
    Ok(if census.tally.undecided.0 > 0 { Status::Undecided } else { Status::Answered })
}
