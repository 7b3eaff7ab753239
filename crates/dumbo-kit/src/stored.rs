//! What the stored formats share: one JSON object with a `format`, a `version` and a checksum.

use std::io::Read;

use serde::Serialize;
use serde_json::Value;

/// Why a file is refused. Each has the name of the format that was expected.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("this is too long to be a {0} file")]
    TooLong(&'static str),
    #[error("this is not a {0} file, or a damaged one: {1}")]
    NotJson(&'static str, serde_json::Error),
    #[error("this is not a {0} file")]
    Foreign(&'static str),
    #[error("this {0} file has the newer format version {1}; update dumbo to read it")]
    Newer(&'static str, u64),
    #[error("this {0} file is damaged: {1}")]
    Damaged(&'static str, String),
}

pub(crate) struct Schema {
    pub name: &'static str,
    pub version: u64,
    pub max_bytes: u64,
}

impl Schema {
    /// The value of the key `format`.
    pub fn tag(&self) -> String {
        format!("dumbo-{}", self.name)
    }

    /// The object of a file that has this format, in this version or an earlier one.
    pub fn read(&self, source: impl Read) -> Result<Value, Fault> {
        let (mut text, mut bytes) =
            (dumbo::internal::decoded(source).take(self.max_bytes + 1), Vec::new());
        if text.read_to_end(&mut bytes)? as u64 > self.max_bytes {
            return Err(Fault::TooLong(self.name));
        }
        let object: Value =
            serde_json::from_slice(&bytes).map_err(|cause| Fault::NotJson(self.name, cause))?;
        match object["version"].as_u64() {
            _ if object["format"] != self.tag() => Err(Fault::Foreign(self.name)),
            Some(version) if (1..=self.version).contains(&version) => Ok(object),
            Some(newer) if newer > self.version => Err(Fault::Newer(self.name, newer)),
            _ => Err(self.damaged("it has no valid version")),
        }
    }

    /// Fails unless what was read from an object is consistent, and is what its checksum was taken of.
    pub fn verify(
        &self,
        object: &Value,
        read: &impl Serialize,
        is_consistent: bool,
    ) -> Result<(), Fault> {
        if !is_consistent {
            Err(self.damaged("its figures do not add up"))
        } else if object["crc32"] != checksum(read) {
            Err(self.damaged("its checksum is wrong"))
        } else {
            Ok(())
        }
    }

    pub fn damaged(&self, cause: impl ToString) -> Fault {
        Fault::Damaged(self.name, cause.to_string())
    }
}

pub(crate) fn checksum(contents: &impl Serialize) -> u32 {
    crc32fast::hash(&serde_json::to_vec(contents).expect("every key is a number or a string"))
}
