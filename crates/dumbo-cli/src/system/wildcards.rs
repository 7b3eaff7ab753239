//! Expands `shard-*.json` on Windows, whose shells do not.

use std::path::PathBuf;

use anyhow::Result;

#[cfg(not(windows))]
pub fn expand(paths: Vec<PathBuf>) -> Result<Vec<PathBuf>> {
    Ok(paths)
}

/// Replaces each path that has `*` or `?` with its matches. No name on Windows has either.
#[cfg(windows)]
pub fn expand(paths: Vec<PathBuf>) -> Result<Vec<PathBuf>> {
    use anyhow::{Context, ensure};

    let options = glob::MatchOptions { case_sensitive: false, ..Default::default() };
    let mut files = Vec::new();
    for path in paths {
        // The `?` of `\\?\C:\a.txt` is no wildcard.
        let is_pattern = |text: &&str| text.trim_start_matches(r"\\?\").contains(['*', '?']);
        let Some(pattern) = path.to_str().filter(is_pattern) else {
            files.push(path);
            continue;
        };
        let name = super::output::name(&path);
        let with_plain_brackets = pattern.replace('[', "[[]");
        let matches = glob::glob_with(&with_plain_brackets, options).context(name.clone())?;
        let matches: Vec<PathBuf> = matches.collect::<Result<_, _>>()?;
        ensure!(!matches.is_empty(), "no file matches {name}");
        files.extend(matches);
    }
    Ok(files)
}
