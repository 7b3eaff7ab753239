//! Home folders, which hold far more than a project, and are never taken for one.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// The real path of the user's own.
pub static HOME: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| dunce::canonicalize(std::env::home_dir()?).ok());

/// Whether a real path is the user's home or above it, or is the home of another, as under `sudo`.
pub fn is_home(folder: &Path) -> bool {
    HOME.as_ref().is_some_and(|home| home.starts_with(folder))
        || folder.parent().is_none_or(holds_homes)
        || folder.join(".ssh").is_dir()
}

/// True of `/home`, `/Users` and `C:\Users`.
fn holds_homes(folder: &Path) -> bool {
    let is_at_the_top = folder.ancestors().count() == 2;
    is_at_the_top && (folder.ends_with("home") || folder.ends_with("Users"))
}
