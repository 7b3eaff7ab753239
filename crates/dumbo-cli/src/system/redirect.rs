//! Makes the paths in a text lead into the copy of a project, and back.
//!
//! The copy lies under its whole original path: `/home/ann/aoc` is at `TOP/home/ann/aoc`, and
//! `C:\aoc` at `TOP\C\aoc`. So `../` leads where it did, and an absolute path needs only a prefix.

use std::ffi::OsStr;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf, Prefix};

use super::home::HOME;
use super::project::is_stream;

/// How scripts and Makefiles write the home folder.
const HOME_WORDS: [&str; 6] =
    ["~", "$HOME", "${HOME}", "$(HOME)", "%USERPROFILE%", "$env:USERPROFILE"];

/// How a text may part the names in a path, as in `"C:\\aoc"`, `r"C:\aoc"` and `"C:/aoc"`. A new
/// path is written as the old one was, since any other way may not be valid there.
const SEPARATORS: &[&str] = if cfg!(windows) { &[r"\\", r"\", "/"] } else { &["/"] };

pub struct Redirect {
    pub top: PathBuf,
    /// A path is changed if it leads to one of these, or below.
    pub moved: Vec<PathBuf>,
}

impl Redirect {
    /// The place of a plain absolute path in the copy.
    pub fn of(&self, path: &Path) -> PathBuf {
        let mut copy = self.top.clone();
        copy.extend(drive(path).map(String::from));
        copy.extend(path.components().filter(|it| matches!(it, Component::Normal(_))));
        copy
    }

    pub fn forth(&self, text: &str) -> String {
        self.forth_with(text, first_separator)
    }

    /// Python passes over an unknown escape. So `"D:\AoC"` is valid by luck, and `"C:\Users"` is not.
    pub fn forth_in_python(&self, text: &str) -> String {
        self.forth_with(text, |_| "/")
    }

    fn forth_with(&self, text: &str, separator: fn(&str) -> &'static str) -> String {
        let mut changed = String::new();
        let mut done = 0;
        for (at, _) in text.char_indices() {
            let (before, rest) = text.split_at(at);
            if at < done || !may_start_a_path(before, rest) {
                continue;
            }
            if let Some((length, path)) = self.spelled_out(rest).or_else(|| self.followed(rest)) {
                changed += &text[done..at];
                changed += &spell(&self.of(&path), separator(rest));
                done = at + length;
            }
        }
        changed + &text[done..]
    }

    /// Output, with the paths of the copy turned into the user's.
    pub fn back(&self, bytes: Vec<u8>) -> Vec<u8> {
        let mut text = match String::from_utf8(bytes) {
            Ok(text) => text,
            Err(error) => return error.into_bytes(),
        };
        for separator in SEPARATORS {
            let top = spell(&self.top, separator);
            for letter in self.moved.iter().filter_map(|path| drive(path)) {
                text = text.replace(&format!("{top}{separator}{letter}"), &format!("{letter}:"));
            }
            text = text.replace(&top, "");
        }
        text.into_bytes()
    }

    /// The moved path with which a text starts, as `/home/ann/aoc/11.txt` does, and its length.
    fn spelled_out(&self, text: &str) -> Option<(usize, PathBuf)> {
        self.moved.iter().find_map(|path| {
            let rest = after_path(text, path)?;
            (!rest.starts_with(is_in_a_name)).then(|| (text.len() - rest.len(), path.clone()))
        })
    }

    /// The same for another way to a moved folder, as in `~/aoc/11.txt` or `/link/11.txt`.
    fn followed(&self, text: &str) -> Option<(usize, PathBuf)> {
        let (mut path, mut rest) = split_start(text)?;
        loop {
            rest = after_separator(rest).filter(|rest| rest.starts_with(is_in_a_name))?;
            let (name, after) =
                rest.split_at(rest.find(|c| !is_in_a_name(c)).unwrap_or(rest.len()));
            rest = after;
            path.push(name);
            if is_stream(&path) {
                return None;
            }
            path = dunce::canonicalize(path).ok()?;
            let is_moved = self.moved.iter().any(|moved| path.starts_with(moved));
            // A link such as `~/bin/day11` may lead to a build, which is not copied.
            if is_moved && (path.is_dir() || self.moved.contains(&path) || self.of(&path).exists())
            {
                return Some((text.len() - rest.len(), path));
            }
        }
    }
}

/// True before `/home`, `~/aoc` and `C:\aoc`, but not within `in/11` or `D:/aoc`.
fn may_start_a_path(before: &str, rest: &str) -> bool {
    let is_start = rest.starts_with(['/', '~', '$', '%']) || has_drive(rest);
    let is_after_a_drive = cfg!(windows) && before.ends_with(':') && rest.starts_with('/');
    is_start && !is_after_a_drive && !before.ends_with(is_in_a_name)
}

/// The folder at which a written path starts, and the text after that.
fn split_start(text: &str) -> Option<(PathBuf, &str)> {
    if let Some(rest) = HOME_WORDS.iter().find_map(|word| after_name(text, word.as_ref())) {
        return Some((HOME.clone()?, rest));
    }
    let (drive, rest) = text.split_at(if has_drive(text) { 2 } else { 0 });
    Some((format!("{drive}{MAIN_SEPARATOR}").into(), rest))
}

fn has_drive(text: &str) -> bool {
    cfg!(windows) && matches!(text.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', b'\\' | b'/', ..])
}

/// The `C` of `C:\aoc`.
fn drive(path: &Path) -> Option<char> {
    let Component::Prefix(prefix) = path.components().next()? else { return None };
    match prefix.kind() {
        Prefix::Disk(letter) | Prefix::VerbatimDisk(letter) => Some(letter.into()),
        _ => None,
    }
}

fn after_path<'a>(text: &'a str, path: &Path) -> Option<&'a str> {
    path.components().try_fold(text, |rest, component| match component {
        Component::Prefix(drive) => after_name(rest, drive.as_os_str()),
        Component::RootDir => Some(rest),
        name => after_name(after_separator(rest)?, name.as_os_str()),
    })
}

fn after_name<'a>(text: &'a str, name: &OsStr) -> Option<&'a str> {
    let (written, rest) = text.split_at_checked(name.len())?;
    let is_same = if cfg!(windows) { name.eq_ignore_ascii_case(written) } else { name == written };
    is_same.then_some(rest)
}

fn after_separator(text: &str) -> Option<&str> {
    SEPARATORS.iter().find_map(|separator| text.strip_prefix(separator))
}

fn first_separator(text: &str) -> &'static str {
    let rest = text.trim_start_matches(|c| !std::path::is_separator(c));
    SEPARATORS.iter().find(|&separator| rest.starts_with(separator)).unwrap_or(&"/")
}

fn spell(path: &Path, separator: &str) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, separator)
}

fn is_in_a_name(c: char) -> bool {
    c.is_alphanumeric() || "._-".contains(c)
}

#[cfg(all(test, windows))]
mod tests {
    use super::*;

    #[test]
    fn a_path_keeps_its_separator_there_and_back() {
        let paths = Redirect { top: r"T:\top".into(), moved: vec![r"C:\Ann Lee\aoc".into()] };
        for (theirs, ours) in [
            (r"r'C:\Ann Lee\aoc\11'", r"r'T:\top\C\Ann Lee\aoc\11'"),
            (r"'C:\\Ann Lee\\aoc\\11'", r"'T:\\top\\C\\Ann Lee\\aoc\\11'"),
            ("'C:/Ann Lee/aoc/11'", "'T:/top/C/Ann Lee/aoc/11'"),
            ("'D:/Ann Lee/aoc/11'", "'D:/Ann Lee/aoc/11'"),
            (r"C:\Ann Lee\aoc2", r"C:\Ann Lee\aoc2"),
        ] {
            assert_eq!(paths.forth(theirs), ours);
            assert_eq!(paths.back(ours.into()), theirs.as_bytes());
        }
        assert_eq!(paths.forth_in_python(r"'C:\Ann Lee\aoc\x'"), r"'T:/top/C/Ann Lee/aoc\x'");
    }
}
