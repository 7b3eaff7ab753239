//! Runs the `console` blocks of the README and the manual, among the files of `docs/examples`.
//!
//! `$ ` starts a shell command. The lines after it are its output, in which `...` stands for any
//! lines. A command must exit with 0, unless `$ echo $?` follows it and shows its status.

use std::fs;
use std::path::Path;

use crate::support::{BINARY, run};

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected {
        [] => actual.is_empty(),
        ["...", rest @ ..] => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        [line, rest @ ..] => actual.first() == Some(line) && matches(rest, &actual[1..]),
    }
}

/// Returns the number of commands that it ran.
fn run_page(page: &Path, examples: &Path) -> usize {
    let folder = tempfile::tempdir().unwrap();
    for example in fs::read_dir(examples).unwrap().map(Result::unwrap) {
        fs::copy(example.path(), folder.path().join(example.file_name())).unwrap();
    }
    let text = fs::read_to_string(page).unwrap();
    let blocks = text.split("```console").skip(1).map(|block| block.split_once("```").unwrap().0);
    let sessions: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    let mut last_status = 0;
    for (index, session) in sessions.iter().enumerate() {
        let mut expected: Vec<&str> = session.trim_end().lines().collect();
        let command = expected.remove(0);
        // Each command has a new shell, in which `(exit N)` restores `$?`.
        let script = format!(
            "dumbo() {{ \"$BINARY\" \"$@\"; }}; exec 2>&1; (exit {last_status}); {command}"
        );
        let mut shell = assert_cmd::Command::new("sh");
        let ran = run(shell.args(["-c", &script]).env("BINARY", BINARY).current_dir(&folder));
        let actual: Vec<&str> = ran.stdout.lines().collect();
        let status_is_shown =
            sessions.get(index + 1).is_some_and(|next| next.lines().next() == Some("echo $?"));
        assert!(
            (ran.status == 0 || status_is_shown) && matches(&expected, &actual),
            "{page:?} says\n$ {session}\nbut the status is {} and the output\n{}",
            ran.status,
            ran.stdout
        );
        last_status = ran.status;
    }
    sessions.len()
}

#[test]
fn the_commands_in_the_docs_print_what_the_docs_say() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.is_file()).chain([root.join("README.md")]);
    assert!(pages.map(|page| run_page(&page, &root.join("docs/examples"))).sum::<usize>() > 25);
}

/// The manual's report needs Python, so `check/watching.rs` compares that with the command.
#[test]
fn the_readme_quotes_the_manuals_report_on_the_example_program() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let read = |path| fs::read_to_string(root.join(path)).unwrap();
    let manual = read("docs/check.md");
    assert!(manual.contains(&format!("```python\n{}```", read("docs/examples/day11.py"))));

    let readme = read("README.md");
    let report = readme.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(report.starts_with("$ dumbo check"));
    for part in report.split("...\n") {
        assert!(manual.contains(part), "{part}");
    }
}

#[test]
fn the_table_of_mistakes_lists_those_that_are_known() {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/check.md");
    let page = fs::read_to_string(page).unwrap();
    let section =
        page.split("\n#").find(|section| section.starts_with("# Known mistakes")).unwrap();
    let names = section.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next());
    let known = dumbo_kit::check::MISTAKES.iter().map(|mistake| mistake.name);
    assert_eq!(Vec::from_iter(names), Vec::from_iter(known));
}
