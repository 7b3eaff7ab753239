//! The census file format, which `docs/census.md` describes.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Census;

const FORMAT: &str = "dumbo-census";
const VERSION: u64 = 1;

impl Census {
    /// The most bytes that a file may have.
    pub const MAX_BYTES: u64 = 1 << 28;

    pub fn to_json(&self) -> Result<Value> {
        let mut object = json!({ "format": FORMAT, "version": VERSION });
        for (key, value) in serde_json::to_value(self)?.as_object_mut().into_iter().flatten() {
            object[key] = value.take();
        }
        object["crc32"] = self.checksum()?.into();
        // These follow from the rest. They are there for readers, and are not read back.
        let generate =
            |index: Option<_>| Value::from(index.map(|index| self.settings.generate(index)));
        object["missing"] = serde_json::to_value(self.missing())?;
        object["latest_command"] = generate(self.tally.latest.as_ref().map(|record| record.index));
        object["longest_command"] =
            generate(self.tally.longest.as_ref().map(|record| record.index));
        Ok(object)
    }

    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        const DAMAGED: &str = "this census file is damaged";
        let object: Value =
            serde_json::from_slice(bytes).context("this is not a census file, or a damaged one")?;
        ensure!(object["format"] == FORMAT, "this is not a census file");
        match object["version"].as_u64() {
            Some(VERSION) => {}
            Some(newer @ VERSION..) => bail!(
                "this census file has the newer format version {newer}; update dumbo to read it"
            ),
            _ => bail!("{DAMAGED}: it has no valid version"),
        }
        let census = Self::deserialize(&object).context(DAMAGED)?;
        let Self { settings, done, tally, .. } = &census;
        settings.generator().context(DAMAGED)?;
        let is_consistent = matches!(settings.neighbors, 4 | 8)
            && done.fit(census.planned())
            && done.count() == tally.grids.0
            && tally.adds_up()
            && tally.named().all(|index| done.contains(index.0));
        ensure!(is_consistent, "{DAMAGED}: its figures do not add up");
        ensure!(object["crc32"] == census.checksum()?, "{DAMAGED}: its checksum is wrong");
        Ok(census)
    }

    fn checksum(&self) -> Result<u32> {
        Ok(crc32fast::hash(&serde_json::to_vec(self)?))
    }
}
