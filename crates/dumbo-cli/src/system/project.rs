//! The project that a program belongs to, and what else its command names.

use std::env;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};

use super::home::is_home;
use super::listing::{self, Listing};

/// What parts the paths in an argument, as in `sh -c './a.out <in >../out'` or `--in=../11.txt`.
/// On Windows a colon is within a path, as in `C:\aoc`.
fn is_between_paths(c: char) -> bool {
    " ;&|\"'=<>".contains(c) || c == ':' && !cfg!(windows)
}

pub struct Project {
    /// The git work tree, or else the current folder. A home folder has none.
    pub root: Option<PathBuf>,
    pub here: PathBuf,
    /// The files and folders that the command names.
    pub named: Vec<PathBuf>,
    pub listing: Listing,
}

impl Project {
    /// `words` are those of the command that may name files.
    pub fn search(words: &[OsString]) -> Result<Self> {
        let here = dunce::canonicalize(".").context("cannot find the current folder")?;
        let folders = Vec::from_iter(here.ancestors().take_while(|folder| !is_home(folder)));
        let work_tree = folders.iter().find(|folder| folder.join(".git").exists());
        let root = work_tree.or(folders.first()).map(PathBuf::from);
        let mut project = Self { root, here, named: vec![], listing: Listing::default() };
        if let Some(root) = &project.root {
            project.listing.add_whole(root, &project.here)?;
        }
        project.add_named(words)?;
        if let Some(parent) = project.root.as_deref().and_then(Path::parent) {
            project.listing.add_links(parent);
        }
        for folder in project.here.ancestors() {
            project.listing.add_packages(&folder.join("node_modules"));
        }
        Ok(project)
    }

    /// The absolute path for one that the user wrote. It need not exist. If it reaches the project
    /// through a link, it is the project's own.
    pub fn resolve(&self, written: &Path) -> PathBuf {
        let path = plain(&self.here.join(written));
        let through_link = path.ancestors().find_map(|folder| {
            let real = dunce::canonicalize(folder).ok().filter(|real| self.listing.covers(real))?;
            Some(plain(&real.join(path.strip_prefix(folder).ok()?)))
        });
        through_link.filter(|_| !self.listing.covers(&path) && !is_stream(&path)).unwrap_or(path)
    }

    /// The same, but a link to a file with a grid is that file.
    pub fn real_file(&self, written: &Path) -> PathBuf {
        let path = self.resolve(written);
        let has_grid = |real: &PathBuf| self.listing.sources.iter().any(|(path, _)| path == real);
        dunce::canonicalize(&path).ok().filter(has_grid).unwrap_or(path)
    }

    /// A file's path as the user would write it here.
    pub fn name(&self, path: &Path) -> String {
        let mut ancestors = self.here.ancestors().enumerate();
        let below =
            ancestors.find_map(|(ups, folder)| Some((ups, path.strip_prefix(folder).ok()?)));
        let name = below.map(|(ups, rest)| PathBuf::from_iter(vec![".."; ups]).join(rest));
        name.as_deref().unwrap_or(path).to_string_lossy().into_owned()
    }

    /// Lists what the words name outside the project, so that a run in the copy neither misses it
    /// nor writes to it. A path such as `/usr/lib/x.jar` is taken only if it holds a grid.
    fn add_named(&mut self, words: &[OsString]) -> Result<()> {
        let imports = env::var_os("PYTHONPATH");
        let texts = words.iter().chain(&imports).filter_map(|word| word.to_str());
        let mut near = Vec::new();
        for written in texts.flat_map(|text| text.split(is_between_paths).chain([text])) {
            let path = self.resolve(written.as_ref());
            if !path.exists() || is_stream(&path) {
                continue;
            }
            self.named.push(path.clone());
            if self.listing.covers(&path) {
                continue;
            }
            if !Path::new(written).has_root() || path.starts_with(&self.here) {
                near.push(path);
            } else if listing::source(&path).is_some() {
                self.listing.add_lone_file(&path);
            }
        }
        for path in &near {
            let is_apart = !self.here.starts_with(path) && !self.listing.covers(path);
            if path.is_dir() && is_apart && !is_home(path) {
                self.listing.add_whole(path, path)?;
            }
        }
        if near.is_empty() && self.root.is_some() {
            return Ok(());
        }
        let wanted = Vec::from_iter(near.iter().chain([&self.here]).map(PathBuf::as_path));
        let holds_all = |folder: &&Path| wanted.iter().all(|path| path.starts_with(folder));
        let top = self.here.ancestors().find(holds_all).unwrap_or(&self.here);
        self.listing.add_sparingly(top, &wanted)
    }
}

/// Whether it is a path such as `/dev/stdin`, which leads elsewhere for each process.
pub fn is_stream(path: &Path) -> bool {
    path.starts_with("/dev/fd")
        || path.starts_with("/proc")
        || path.parent() == Some("/dev".as_ref())
}

/// An absolute path without `.` and `..`. It need not exist.
fn plain(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut plain, component| {
        match component {
            Component::ParentDir => _ = plain.pop(),
            other => plain.push(other),
        }
        plain
    })
}
