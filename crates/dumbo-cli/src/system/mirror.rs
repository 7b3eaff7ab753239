//! A copy of a project in a scratch folder, and commands that run in it.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::io::ErrorKind::{AlreadyExists, NotFound, PermissionDenied};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use anyhow::{Context, Result};

use super::listing::{Kind, MOST_SEARCHED, is_named};
use super::project::Project;
use super::redirect::Redirect;
use super::scratch::Scratch;
use super::{interrupt, output};

/// A folder with one of these may be installed by `pip install -e`.
const PYTHON_PROJECTS: [&str; 3] = ["pyproject.toml", "setup.py", "setup.cfg"];

pub struct Mirror {
    scratch: Scratch,
    pub paths: Redirect,
    /// The current folder, in the copy.
    here: PathBuf,
    /// The folders from which an editable install may import, in the copy.
    imports: Vec<PathBuf>,
}

impl Mirror {
    /// Copies the project. `input` is one more path that is to lead into the copy.
    pub fn new(project: &Project, input: Option<&Path>) -> Result<Self> {
        let scratch = Scratch::new()?;
        let mut moved = project.listing.tops.clone();
        moved.extend(input.map(PathBuf::from));
        let paths = Redirect { top: scratch.path.join("copy"), moved };
        let here = paths.of(&project.here);
        let imports = Vec::from_iter(import_folders(project).iter().map(|it| paths.of(it)));
        let mirror = Self { scratch, paths, here, imports };
        for (path, kind) in &project.listing.entries {
            mirror.copy(path, kind)?;
        }
        // A file that the command names is needed, even from a folder that is left out.
        for path in project.named.iter().filter(|path| project.listing.covers(path)) {
            if path.is_file() && !mirror.paths.of(path).exists() {
                mirror.copy(path, &Kind::File)?;
            }
        }
        if let Some(root) = project.root.as_ref().filter(|root| root.join(".git").exists()) {
            // Some programs find their root by it, or by asking git.
            let git = mirror.paths.of(root).join(".git");
            mirror.scratch.write(&git.join("HEAD"), b"ref: refs/heads/main\n")?;
            ["objects", "refs"].iter().try_for_each(|name| fs::create_dir(git.join(name)))?;
        }
        Ok(mirror)
    }

    /// Gives the copy of a file other contents, in which paths lead into the copy.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<fs::File> {
        match str::from_utf8(bytes) {
            Ok(text) if path.extension().is_some_and(|it| it == "py") => {
                self.write_as_is(path, self.paths.forth_in_python(text).as_bytes())
            }
            Ok(text) => self.write_as_is(path, self.paths.forth(text).as_bytes()),
            Err(_) => self.write_as_is(path, bytes),
        }
    }

    pub fn write_as_is(&self, path: &Path, bytes: &[u8]) -> io::Result<fs::File> {
        let file = self.scratch.write(&self.paths.of(path), bytes)?;
        #[cfg(unix)]
        if let Ok(about) = fs::metadata(path) {
            use std::os::unix::fs::PermissionsExt;
            let mode = about.permissions().mode() & 0o777 | 0o600;
            file.set_permissions(PermissionsExt::from_mode(mode))?;
        }
        Ok(file)
    }

    /// The user's program, set up to run in the copy.
    pub fn command(&self, project: &Project, name: &OsStr) -> Command {
        let mut command = Command::new(self.program(project, name));
        for (key, value) in env::vars_os() {
            let paths = self.moved_list(&value);
            if !env::split_paths(&value).eq(paths.iter().cloned()) {
                command.envs(env::join_paths(paths).map(|list| (key, list)));
            }
        }
        if !self.imports.is_empty() {
            let theirs = env::var_os("PYTHONPATH").map_or(vec![], |list| self.moved_list(&list));
            let list = env::join_paths(theirs.iter().chain(&self.imports));
            command.envs(list.map(|list| ("PYTHONPATH", list)));
        }
        command.current_dir(&self.here).env("PWD", &self.here);
        // Neither cargo nor uv may build or install into a folder of the user's.
        command.env("CARGO_TARGET_DIR", "target").env("CARGO_BUILD_BUILD_DIR", "target");
        command.env("UV_NO_SYNC", "1");
        command
    }

    fn program(&self, project: &Project, word: &OsStr) -> OsString {
        if Path::new(word).components().count() == 1 {
            return word.into();
        }
        let original = project.resolve(word.as_ref());
        Some(self.paths.of(&original)).filter(|copy| copy.exists()).unwrap_or(original).into()
    }

    /// One of its arguments, as it must be there.
    pub fn argument(&self, project: &Project, word: &OsStr) -> OsString {
        let Some(text) = word.to_str() else { return word.into() };
        let path = project.resolve(word.as_ref());
        let is_left_out = text.starts_with("..") && path.exists() && !self.paths.of(&path).exists();
        if is_left_out { path.into() } else { self.paths.forth(text).into() }
    }

    /// The paths in a variable such as `PATH`. Each that has a copy leads there.
    fn moved_list(&self, value: &OsStr) -> Vec<PathBuf> {
        let copy = |path: &Path| Some(PathBuf::from(self.paths.forth(path.to_str()?)));
        let moved = |path: PathBuf| copy(&path).filter(|copy| copy.exists()).unwrap_or(path);
        env::split_paths(value).map(moved).collect()
    }

    fn copy(&self, path: &Path, kind: &Kind) -> Result<()> {
        interrupt::check()?;
        let copy = self.paths.of(path);
        let copied = match kind {
            Kind::Folder => self.scratch.make_folder(&copy),
            Kind::Link(target) => link(&self.paths.of(target), &copy, target.is_dir()),
            Kind::Shared => link(path, &copy, path.is_dir()),
            Kind::File => self.copy_file(path),
        };
        match copied {
            // The program could not read it either; or it is on the way to the current folder.
            Err(error) if matches!(error.kind(), PermissionDenied | NotFound | AlreadyExists) => {
                Ok(())
            }
            copied => copied.with_context(|| format!("cannot copy {}", output::name(path))),
        }
    }

    fn copy_file(&self, path: &Path) -> io::Result<()> {
        let about = fs::metadata(path)?;
        let file = match about.len() {
            0 => self.write(path, b"")?,
            1..=MOST_SEARCHED => self.write(path, &fs::read(path)?)?,
            _ => {
                let mut file = self.write(path, b"")?;
                io::copy(&mut fs::File::open(path)?, &mut file).map(|_| file)?
            }
        };
        // So a build tool remakes only what depends on a grid.
        file.set_modified(about.modified()?)
    }
}

/// An editable install leads to the project itself, from wherever Python is installed. `PYTHONPATH`
/// comes before it, and so is given each folder that it may name: `.`, `src`, and `lib` if there is
/// a `lib/aoc/__init__.py`.
fn import_folders(project: &Project) -> Vec<PathBuf> {
    let folders_with = |names: &'static [&str]| {
        let files = project.listing.entries.iter().map(|(path, _)| path);
        files.filter(move |path| is_named(path, names)).filter_map(|path| path.parent())
    };
    let mut folders = Vec::new();
    for top in folders_with(&PYTHON_PROJECTS) {
        folders.extend([top.join("src"), top.into()]);
        let above_packages = folders_with(&["__init__.py"]).filter_map(Path::parent);
        folders.extend(above_packages.filter(|it| it.parent() == Some(top)).map(PathBuf::from));
    }
    // The modules of a package are not to be found by their bare names.
    let mut seen = HashSet::new();
    folders.retain(|it| it.is_dir() && !it.join("__init__.py").exists() && seen.insert(it.clone()));
    folders
}

#[cfg(unix)]
fn link(target: &Path, at: &Path, _: bool) -> io::Result<()> {
    std::os::unix::fs::symlink(target, at)
}

#[cfg(windows)]
fn link(target: &Path, at: &Path, is_folder: bool) -> io::Result<()> {
    use std::os::windows::fs::{symlink_dir, symlink_file};
    // Without the right to make links, a program that needs this one fails with its own message.
    let _ = if is_folder { symlink_dir(target, at) } else { symlink_file(target, at) };
    Ok(())
}
