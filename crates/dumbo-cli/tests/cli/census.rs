//! `census` and `merge`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use dumbo::{Generator, Part2};
use serde_json::{Value, json};

use crate::support::{dumbo, dumbo_in};

/// Written by the first release, for `census 10x10 --seed 1 --count 300 --shard 1/3`.
const SAMPLE: &str = include_str!("../data/census-v1.json");

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

#[test]
fn a_census_is_the_sum_of_single_answers() {
    let generator = Generator::new(10, 10, 4).unwrap().with_levels(1..=9).unwrap();
    let mut steps = BTreeMap::<u64, Vec<u64>>::new();
    let mut periods = BTreeMap::<u128, Vec<u64>>::new();
    for index in 0..3000 {
        match generator.grid(index).solve().part2 {
            Part2::Step(step) => steps.entry(step).or_default().push(index),
            Part2::Never(period) => {
                periods.entry(period.to_u128().unwrap()).or_default().push(index)
            }
            other => panic!("{other:?}"),
        }
    }
    let census = dumbo("census 10x10 --seed 4 --levels 1-9 --count 3e3 --json", "").json();
    assert_eq!(
        census["periods"],
        periods.iter().map(|(period, all)| (period.to_string(), all.len())).collect::<Value>()
    );
    assert_eq!(
        census["steps"],
        steps.iter().map(|(step, all)| (step.to_string(), all.len())).collect::<Value>()
    );
    let (step, indices) = steps.pop_last().unwrap();
    assert_eq!(census["latest"], json!({ "step": step, "index": indices[0] }));
    let command = census["longest_command"].as_str().unwrap().strip_prefix("dumbo ").unwrap();
    let period = dumbo("cycle --json", dumbo(command, "").ok()).json()["period"].to_string();
    assert_eq!(period, periods.pop_last().unwrap().0.to_string());
}

#[test]
fn shards_and_threads_change_nothing() {
    // A tiny grid makes ties for the records, and a low limit makes undecided grids.
    for settings in [
        "10x10 --count 25000",
        "2x2 --count 5000 --wrap --threshold 3",
        "9x9 --count 3000 --max-steps 300",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let run = |arguments: &str| dumbo_in(folder.path(), arguments);
        let whole = run(&format!("census {settings} --seed 2 --threads 3 -o whole"));
        assert_eq!(whole.status, if settings.contains("--max-steps") { 3 } else { 0 });
        for shard in 0..3 {
            run(&format!("census {settings} --seed 2 --threads 1 --shard {shard}/3 -o {shard}"));
        }
        assert_eq!(run("merge 2 0 1 -o sum").stdout, whole.stdout);
        assert_eq!(read(folder.path(), "sum"), read(folder.path(), "whole"));
    }
}

#[test]
fn merge_names_gaps_and_refuses_overlaps_and_mixtures() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| dumbo_in(folder.path(), arguments);
    for (name, flags) in
        [("a", "1 --shard 0/4"), ("b", "1 --shard 2/4"), ("half", "1 --shard 0/2"), ("other", "2")]
    {
        run(&format!("census 5x5 --count 400 -o {name} --seed {flags}")).ok();
    }
    let partial = run("merge a b --json -o sum");
    assert_eq!(partial.json()["missing"], json!([[100, 200], [300, 400]]));
    assert!(partial.stderr.contains("grids 100 to 199, 300 to 399 are missing"));
    assert!(run("merge a half").refused().contains("grids 0 to 99 would be counted twice"));
    assert!(run("merge a other").refused().contains("different settings"));
    assert!(run("merge a -o sum").refused().contains("holds results that this sum lacks"));

    let whole = "census 5x5 --count 400 --seed 1";
    assert_eq!(run(&format!("{whole} -o sum")).ok(), run(whole).ok(), "the gaps can be filled");
}

#[test]
fn a_whole_census_grows_but_does_not_shrink_and_a_shard_does_neither() {
    let folder = tempfile::tempdir().unwrap();
    let run = |flags: &str| dumbo_in(folder.path(), &format!("census 5x5 --seed 1 {flags}"));
    run("--count 300 -o grown").ok();
    assert!(run("--count 1000 -o grown").stderr.contains("with 700 grids to go"));
    run("--count 1000 -o straight").ok();
    assert!(run("--count 999 -o grown").refused().contains("from other settings"));
    assert!(run("--count 2000 --wrap -o grown").refused().contains("from other settings"));
    assert_eq!(read(folder.path(), "grown"), read(folder.path(), "straight"));
    run("--count 300 --shard 0/2 -o shard").ok();
    for flags in ["--count 600 --shard 0/2 -o shard", "--count 600 -o shard"] {
        assert!(run(flags).refused().contains("from other settings"));
    }
}

#[test]
fn the_sample_file_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("sample"), SAMPLE).unwrap();
    let command = "census 10x10 --seed 1 --count 300 --shard 1/3 --json";
    let resumed = dumbo_in(folder.path(), &format!("{command} -o sample"));
    assert!(resumed.stderr.contains("with 0 grids to go"));
    assert_eq!(resumed.json(), serde_json::from_str::<Value>(SAMPLE).unwrap());
    assert_eq!(resumed.json(), dumbo(command, "").json());
}

#[test]
fn a_file_that_an_editor_saved_opens() {
    let folder = tempfile::tempdir().unwrap();
    let marked = format!("\u{feff}{SAMPLE}");
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [marked.into_bytes(), utf16] {
        fs::write(folder.path().join("file"), bytes).unwrap();
        assert_eq!(dumbo_in(folder.path(), "merge file --json").json()["grids"], 100);
    }
}

#[test]
fn foreign_newer_and_damaged_files_are_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    for (text, flags, fault) in [
        (SAMPLE.into(), "--seed 2 --shard 1/3", "from other settings"),
        (SAMPLE.into(), "--seed 1 --shard 2/3", "from other settings"),
        (SAMPLE.into(), "--seed 1 --shard 1/3 --wrap", "from other settings"),
        (
            SAMPLE.replace("\"version\":1", "\"version\":2"),
            "--seed 1 --shard 1/3",
            "newer format version 2",
        ),
        (SAMPLE.replace("\"seed\":1", "\"seed\":2"), "--seed 2 --shard 1/3", "checksum is wrong"),
        (SAMPLE.replace("\"grids\":100", "\"grids\":101"), "--seed 1 --shard 1/3", "do not add up"),
        (SAMPLE[..200].into(), "--seed 1 --shard 1/3", "damaged"),
        (String::new(), "--seed 1", "not a census file"),
    ] {
        fs::write(folder.path().join("file"), &text).unwrap();
        let message =
            dumbo_in(folder.path(), &format!("census 10x10 --count 300 {flags} -o file")).refused();
        assert!(message.contains(fault), "{message}");
        assert_eq!(read(folder.path(), "file"), text);
    }
}

#[cfg(unix)]
mod while_it_runs {
    use std::process::{Child, Command, Stdio};

    use super::*;
    use crate::support::{BINARY, signal};

    const ENDLESS: &str = "census 10x10 --seed 3 --count 1e12 --threads 1 -o file";

    fn done(folder: &Path) -> u64 {
        let grids =
            |bytes: Vec<u8>| serde_json::from_slice::<Value>(&bytes).unwrap()["grids"].as_u64();
        fs::read(folder.join("file")).ok().and_then(grids).unwrap_or(0)
    }

    fn wait_for_a_checkpoint(census: &mut Child, folder: &Path) {
        let before = done(folder);
        while done(folder) == before {
            assert_eq!(census.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
    }

    /// Starts a census after some shell commands, with a closed pipe for its output.
    fn start(folder: &Path, first: &str) -> Child {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{first} exec \"$0\" {ENDLESS}"), BINARY]).current_dir(folder);
        let mut census = shell.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        drop(census.stdout.take());
        wait_for_a_checkpoint(&mut census, folder);
        census
    }

    #[test]
    fn a_killed_or_interrupted_census_resumes_to_the_same_result() {
        let folder = tempfile::tempdir().unwrap();
        let names = || fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        let mut census = start(folder.path(), "");
        census.kill().and_then(|()| census.wait()).unwrap();
        // As if it had been killed in the middle of a checkpoint.
        let lock = names().find(|path| path.extension() == Some("lock".as_ref())).unwrap();
        fs::write(lock.with_extension("new"), "{").unwrap();
        let mut census = start(folder.path(), "");
        signal(&census, "INT");
        assert_eq!(census.wait().unwrap().code(), Some(130));
        assert!(names().eq([folder.path().join("file")]));

        let saved: Value = serde_json::from_str(&read(folder.path(), "file")).unwrap();
        let count = done(folder.path());
        let straight = dumbo(&format!("census 10x10 --seed 3 --count {count} --json"), "").json();
        for key in "done grids synchronized never undecided steps periods latest longest".split(' ')
        {
            assert_eq!(saved[key], straight[key], "{key}");
        }
    }

    #[test]
    fn it_keeps_its_file_to_itself_and_outlives_an_ignored_hangup() {
        let folder = tempfile::tempdir().unwrap();
        let mut census = start(folder.path(), "trap '' HUP;");
        signal(&census, "HUP");
        std::os::unix::fs::symlink("file", folder.path().join("link")).unwrap();
        for call in [ENDLESS, "merge file -o link"] {
            assert!(dumbo_in(folder.path(), call).refused().contains("another dumbo is writing"));
        }
        (0..2).for_each(|_| wait_for_a_checkpoint(&mut census, folder.path()));
        signal(&census, "TERM");
        assert_eq!(census.wait().unwrap().code(), Some(130));
    }
}
