//! Output files, which are checked before long work and replaced in one rename.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use tempfile::NamedTempFile;

use crate::output;

/// A path at which a file could be written a moment ago.
pub struct OutFile {
    path: PathBuf,
    failure: String,
}

impl OutFile {
    pub fn check(path: &Path) -> Result<Self> {
        let failure = format!("cannot write {}", output::name(path));
        // Through a link, it is the target that is replaced.
        let file = Self { path: fs::canonicalize(path).unwrap_or_else(|_| path.into()), failure };
        file.temporary().context(file.failure.clone())?;
        Ok(file)
    }

    /// Replaces the file with what `write` writes. After a failure it is as it was.
    pub fn replace(&self, write: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
        let replace = || {
            let temporary = self.temporary()?;
            let mut writer = BufWriter::new(temporary.as_file());
            write(&mut writer)?;
            writer.flush()?;
            drop(writer);
            temporary.as_file().sync_all()?;
            temporary.persist(&self.path).map(drop).map_err(|failed| anyhow!(failed.error))
        };
        replace().context(self.failure.clone())
    }

    fn temporary(&self) -> Result<NamedTempFile> {
        let folder = self.path.parent().filter(|&folder| folder != "").unwrap_or(Path::new("."));
        ensure!(folder.is_dir(), "there is no folder {}", output::name(folder));
        let names_a_folder = self.path.to_string_lossy().ends_with(std::path::is_separator);
        ensure!(self.path.file_name().is_some() && !names_a_folder, "it is not the name of a file");
        let existing = match fs::metadata(&self.path) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => None,
            existing => Some(existing?),
        };
        // Opened as any new file is, so that it gets the usual permissions.
        let create = |path: &Path| File::create_new(path);
        let temporary = tempfile::Builder::new().prefix(".dumbo-").make_in(folder, create)?;
        if let Some(existing) = existing {
            ensure!(existing.is_file(), "it is not an ordinary file");
            ensure!(!existing.permissions().readonly(), "it is read-only");
            temporary.as_file().set_permissions(existing.permissions())?;
        }
        Ok(temporary)
    }
}
