//! Output files, which are checked before long work and replaced in one rename.

use std::fs::{self, File, Metadata};
use std::io::{BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::lock::Lock;
use super::{interrupt, output};

/// How often long work that can be resumed is saved.
pub const CHECKPOINT_EVERY: Duration = Duration::from_secs(2);

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// A path at which a file could be written a moment ago.
pub struct OutFile {
    path: PathBuf,
    failure: String,
}

/// The right to replace a file, which no other `dumbo` has meanwhile.
pub struct Claim {
    file: OutFile,
    /// Its name is the same in every run, so the next run removes what a killed one left.
    temporary: PathBuf,
    _lock: Lock,
}

impl OutFile {
    pub fn check(path: &Path) -> Result<Self> {
        // Through a link, it is the target that is replaced, whether or not that exists yet.
        let target = |link: &PathBuf| Some(link.with_file_name("").join(fs::read_link(link).ok()?));
        let targets = std::iter::successors(Some(path.into()), target).take(1 + MAX_LINKS);
        let failure = format!("cannot write {}", output::name(path));
        let file = Self { path: targets.last().unwrap_or_default(), failure };
        let probe = || anyhow::Ok((file.existing()?, tempfile::tempfile_in(file.folder())?));
        probe().context(file.failure.clone())?;
        Ok(file)
    }

    /// From here on interrupts are caught, so that nothing is left behind.
    pub fn claim(self) -> Result<Claim> {
        interrupt::catch()?;
        // The name itself may leave no room for more.
        let name = crc32fast::hash(self.path.file_name().unwrap_or_default().as_encoded_bytes());
        let beside = |ending: &str| self.folder().join(format!(".dumbo-{name:08x}.{ending}"));
        let lock = Lock::take(beside("lock")).context(self.failure.clone())?;
        let temporary = beside("new");
        let _ = fs::remove_file(&temporary);
        Ok(Claim { file: self, temporary, _lock: lock })
    }

    fn folder(&self) -> &Path {
        self.path.parent().filter(|&folder| folder != "").unwrap_or(Path::new("."))
    }

    /// The file that is to be replaced, if there is one. Fails if it may not be.
    fn existing(&self) -> Result<Option<Metadata>> {
        ensure!(self.folder().is_dir(), "there is no folder {}", output::name(self.folder()));
        let names_a_folder = self.path.to_string_lossy().ends_with(std::path::is_separator);
        ensure!(self.path.file_name().is_some() && !names_a_folder, "it is not the name of a file");
        let existing = match fs::metadata(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            existing => existing?,
        };
        ensure!(existing.is_file(), "it is not an ordinary file");
        ensure!(!existing.permissions().readonly(), "it is read-only");
        Ok(Some(existing))
    }
}

impl Claim {
    /// Replaces the file with what `write` writes. After a failure it is as it was.
    pub fn replace<T>(&self, write: impl FnOnce(&mut BufWriter<File>) -> Result<T>) -> Result<T> {
        let replace = || {
            let existing = self.file.existing()?;
            let mut out = BufWriter::new(File::create_new(&self.temporary)?);
            if let Some(existing) = existing {
                out.get_ref().set_permissions(existing.permissions())?;
            }
            let result = write(&mut out)?;
            out.flush()?;
            out.get_ref().sync_all()?;
            fs::rename(&self.temporary, &self.file.path)?;
            anyhow::Ok(result)
        };
        replace()
            .inspect_err(|_| _ = fs::remove_file(&self.temporary))
            .context(self.file.failure.clone())
    }
}
