//! A temporary folder that no write can leave, and that knows which of its files were read.

use std::fs::{self, File, FileTimes};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use tempfile::TempDir;

pub const PREFIX: &str = "dumbo-check-";

/// A file is given this time of access, and any read moves it.
const UNREAD: Duration = Duration::from_secs(1 << 29);

pub struct Scratch {
    pub path: PathBuf,
    /// Whether the file system keeps times of access.
    pub sees_reads: bool,
    _folder: TempDir,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let new = || {
            let mut builder = tempfile::Builder::new();
            // The project may be private.
            #[cfg(unix)]
            builder.permissions(private());
            let folder = builder.prefix(PREFIX).tempdir()?;
            let mut scratch =
                Self { path: dunce::canonicalize(&folder)?, sees_reads: false, _folder: folder };
            let probe = scratch.path.join("probe");
            scratch.write(&probe, b"0")?;
            fs::read(&probe)?;
            scratch.sees_reads = was_read(&probe);
            io::Result::Ok(scratch)
        };
        new().context("cannot make a temporary folder")
    }

    /// Makes a folder and those above it. A link on the way may lead only to somewhere inside.
    pub fn make_folder(&self, folder: &Path) -> io::Result<()> {
        let nearest = folder.ancestors().find(|path| path.symlink_metadata().is_ok());
        if !nearest
            .map(dunce::canonicalize)
            .transpose()?
            .is_some_and(|real| real.starts_with(&self.path))
        {
            return Err(io::Error::other("it is in a folder that is linked, and not copied"));
        }
        fs::create_dir_all(folder)
    }

    /// Puts a new file at a path, and so never writes through a link that was there.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<File> {
        self.make_folder(path.parent().unwrap_or(path))?;
        let _ = fs::remove_file(path);
        let mut file = File::create_new(path)?;
        file.write_all(bytes)?;
        // The kernel's own stamp is coarse, and might not be later than that of the last build.
        let times = FileTimes::new().set_modified(SystemTime::now());
        file.set_times(times.set_accessed(SystemTime::UNIX_EPOCH + UNREAD))?;
        Ok(file)
    }
}

impl Drop for Scratch {
    /// Nothing can be removed from a read-only folder, such as those of Go's module cache.
    fn drop(&mut self) {
        let mut paths = vec![self.path.clone()];
        while let Some(path) = paths.pop() {
            if path.symlink_metadata().is_ok_and(|about| about.is_dir()) {
                #[cfg(unix)]
                let _ = fs::set_permissions(&path, private());
                paths
                    .extend(fs::read_dir(path).into_iter().flatten().flatten().map(|it| it.path()));
            }
        }
    }
}

#[cfg(unix)]
fn private() -> fs::Permissions {
    std::os::unix::fs::PermissionsExt::from_mode(0o700)
}

/// Whether a file was read since [`Scratch::write`] made it.
pub fn was_read(path: &Path) -> bool {
    let accessed = fs::metadata(path).and_then(|about| about.accessed());
    accessed.is_ok_and(|time| time > SystemTime::UNIX_EPOCH + 2 * UNREAD)
}
