//! Lists what is to be copied, within limits, and finds the grids in it.

use std::collections::{HashSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use dumbo_kit::check::Template;

use super::home::is_home;
use super::{interrupt, scratch};

/// The most files and folders that are listed, and the most bytes in them.
pub const MOST_ENTRIES: usize = 20_000;
pub const MOST_BYTES: u64 = 256 << 20;

/// No larger file is searched.
pub const MOST_SEARCHED: u64 = 1 << 20;

/// No larger file is listed.
pub const MOST_FILE_BYTES: u64 = 32 << 20;

/// Folders that may hold sources, or what was built from them. They are listed last.
const BUILDS: [&str; 8] =
    ["bin", "build", "_build", "dist", "dist-newstyle", "obj", "out", "target"];

/// What a program never needs, or what would stand in for a changed source.
const LEFT_OUT: [&str; 7] =
    [".git", ".hg", "__pycache__", ".cache", ".zig-cache", "zig-cache", ".gradle"];

pub enum Kind {
    Folder,
    File,
    /// A link to this place in the copy.
    Link(PathBuf),
    /// What is used where it is, as installed packages are.
    Shared,
}

#[derive(Default)]
pub struct Listing {
    /// The folders that are listed whole, and the files that are listed alone.
    pub tops: Vec<PathBuf>,
    /// Each folder comes before what is in it.
    pub entries: Vec<(PathBuf, Kind)>,
    /// The files that hold a grid.
    pub sources: Vec<(PathBuf, Vec<u8>)>,
    /// Whether a limit left something out.
    pub is_cut: bool,
    /// The real paths of the folders that were listed.
    seen: HashSet<PathBuf>,
    builds: VecDeque<PathBuf>,
    bytes: u64,
}

impl Listing {
    /// Lists all of a folder. What is nearest to `start` comes first, so that a limit cuts off other
    /// days and years.
    pub fn add_whole(&mut self, top: &Path, start: &Path) -> Result<()> {
        self.tops.push(top.into());
        for folder in start.ancestors().take_while(|folder| folder.starts_with(top)) {
            self.walk(folder.into())?;
        }
        while let Some(build) = self.builds.pop_front() {
            self.walk(build)?;
        }
        Ok(())
    }

    /// Lists a folder that is no project. Only what is `wanted` or holds a grid is to be copied.
    /// What is hidden is left out, and the rest is shared.
    pub fn add_sparingly(&mut self, folder: &Path, wanted: &[&Path]) -> Result<()> {
        self.entries.push((folder.into(), Kind::Folder));
        for path in children(folder) {
            interrupt::check()?;
            let leads_to_wanted = wanted.iter().any(|it| it.starts_with(&path));
            let is_passed_over = is_hidden(&path) || is_named(&path, &LEFT_OUT);
            if self.tops.contains(&path) || is_passed_over && !leads_to_wanted {
                continue;
            }
            if let Some(target) = self.inner_link(&path) {
                self.entries.push((path, Kind::Link(target)));
            } else if is_named(&path, &["node_modules"]) {
                self.add_packages(&path);
            } else if path.is_file() && (leads_to_wanted || source(&path).is_some()) {
                self.add_lone_file(&path);
            } else if leads_to_wanted && !is_environment(&path) {
                self.add_sparingly(&path, wanted)?;
            } else {
                self.entries.push((path, Kind::Shared));
            }
        }
        Ok(())
    }

    pub fn add_lone_file(&mut self, path: &Path) {
        if self.add_file(path.into()) {
            self.tops.push(path.into());
        }
    }

    /// Lists the links in a folder that lead to what is listed.
    pub fn add_links(&mut self, folder: &Path) {
        for path in children(folder) {
            if let Some(target) = self.inner_link(&path) {
                self.entries.push((path, Kind::Link(target)));
            }
        }
    }

    /// Tools cache what they build in `node_modules`, so only the packages in it are shared. Those of
    /// a workspace, as in `@aoc/grid -> ../../packages/grid`, are part of the project.
    pub fn add_packages(&mut self, folder: &Path) {
        if !folder.is_dir() || !self.seen.insert(folder.into()) {
            return;
        }
        self.entries.push((folder.into(), Kind::Folder));
        for path in children(folder) {
            let is_group = name(&path).starts_with('@') || is_named(&path, &[".bin"]);
            if let Some(target) = self.inner_link(&path) {
                self.entries.push((path, Kind::Link(target)));
            } else if is_group {
                self.add_packages(&path);
            } else if !is_named(&path, &[".cache", ".vite"]) {
                self.entries.push((path, Kind::Shared));
            }
        }
    }

    pub fn covers(&self, path: &Path) -> bool {
        self.tops.iter().any(|top| path.starts_with(top))
    }

    /// Where a link leads, if that is among what is listed.
    fn inner_link(&self, path: &Path) -> Option<PathBuf> {
        let target = path.is_symlink().then(|| dunce::canonicalize(path).ok())??;
        self.covers(&target).then_some(target)
    }

    /// Lists a folder, level by level. What cannot be read is passed over.
    fn walk(&mut self, top: PathBuf) -> Result<()> {
        let mut folders = VecDeque::from([top]);
        while let Some(folder) = folders.pop_front() {
            if !dunce::canonicalize(&folder)
                .is_ok_and(|real| !is_home(&real) && self.seen.insert(real))
            {
                continue;
            }
            let paths = children(&folder);
            self.entries.push((folder, Kind::Folder));
            for path in paths.into_iter().filter(|path| !is_named(path, &LEFT_OUT)) {
                interrupt::check()?;
                if self.entries.len() + folders.len() >= MOST_ENTRIES {
                    self.is_cut = true;
                    return Ok(());
                }
                folders.extend(self.take(path));
            }
        }
        Ok(())
    }

    /// Lists one path, or returns it if it is a folder to go into now.
    fn take(&mut self, path: PathBuf) -> Option<PathBuf> {
        if let Some(target) = self.inner_link(&path) {
            self.entries.push((path, Kind::Link(target)));
        } else if path.is_file() {
            self.add_file(path);
        } else if !path.is_dir() || name(&path).starts_with(scratch::PREFIX) {
        } else if is_named(&path, &["node_modules"]) {
            self.add_packages(&path);
        } else if is_environment(&path) {
            self.entries.push((path, Kind::Shared));
        } else if path.join("CACHEDIR.TAG").exists() {
        } else if is_named(&path, &BUILDS) || is_hidden(&path) {
            self.builds.push_back(path);
        } else {
            return Some(path);
        }
        None
    }

    /// Tells whether it was within the limits.
    fn add_file(&mut self, path: PathBuf) -> bool {
        let length = length(&path);
        if length > MOST_FILE_BYTES || self.bytes + length > MOST_BYTES {
            self.is_cut = true;
            return false;
        }
        self.bytes += length;
        self.sources.extend(source(&path).map(|source| (path.clone(), source)));
        self.entries.push((path, Kind::File));
        true
    }
}

/// What is in a file, if it holds a grid.
pub fn source(path: &Path) -> Option<Vec<u8>> {
    // A grid has 100 digits. Files of the kernel, which may never end, have the length 0.
    let is_searched = (100..=MOST_SEARCHED).contains(&length(path));
    let bytes = is_searched.then(|| fs::read(path).ok())??;
    Template::new(bytes.clone()).and(Some(bytes))
}

fn length(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |about| about.len())
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(MOST_ENTRIES);
    let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
    paths.sort();
    paths
}

fn name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

pub fn is_named(path: &Path, names: &[&str]) -> bool {
    names.contains(&name(path))
}

fn is_hidden(path: &Path) -> bool {
    name(path).starts_with('.')
}

/// Whether it is a virtual environment of Python's or of conda's.
fn is_environment(path: &Path) -> bool {
    path.join("pyvenv.cfg").exists() || path.join("conda-meta").exists()
}
