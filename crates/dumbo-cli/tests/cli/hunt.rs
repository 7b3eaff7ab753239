//! `hunt`, and the records that it has found.

use std::fs;

use serde_json::{Value, json};

use crate::support::{EXAMPLE, dumbo, dumbo_in};

/// Written by the first release that saved hunts, for `hunt 4x4 --seed 1 --tries 300`.
const SAMPLE: &str = include_str!("../data/hunt-v1.json");

/// Version 2, of a 7x7 hunt after 520 tries. It has newcomers and a collection.
const SECOND_SAMPLE: &str = include_str!("../data/hunt-v2.json");

fn records(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn tries_give_the_same_proved_records_on_any_number_of_threads() {
    for (flags, key) in
        [("", "period"), ("--goal sync", "part2"), ("--neighbors 4 --threshold 6", "period")]
    {
        let hunt = |threads: usize| {
            dumbo(&format!("hunt 8x7 --seed 1 --tries 1500 --json {flags} --threads {threads}"), "")
                .ok()
        };
        let output = hunt(1);
        assert_eq!(hunt(3), output);
        let records = records(&output);
        assert!(
            records.len() > 2 && records.is_sorted_by(|a, b| a[key].as_u64() < b[key].as_u64()),
            "{output}"
        );
        for record in records {
            let rule = flags.trim_start_matches("--goal sync");
            assert_eq!(
                dumbo(&format!("cycle --json {rule}"), record.to_string()).json()[key],
                record[key]
            );
        }
    }
}

#[test]
fn a_hunt_beats_chance() {
    let best = records(&dumbo("hunt 10x10 --seed 1 --tries 2000 --json", "").ok()).pop().unwrap();
    let census = dumbo("census 10x10 --seed 1 --count 2000 --json", "").json();
    assert!(best["period"].as_u64().unwrap() > 5 * census["longest"]["period"].as_u64().unwrap());
}

#[test]
fn a_known_grid_is_the_first_best() {
    let first =
        records(&dumbo("hunt 10x10 --seed 1 --goal sync --tries 1 --start - --json", EXAMPLE).ok())
            .remove(0);
    assert_eq!((&first["tries"], &first["part2"]), (&0.into(), &195.into()));
    assert!(dumbo("hunt 10x9 --start -", EXAMPLE).refused().contains("is 10x10, not 10x9"));
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_the_best() {
    use std::io::{BufRead, BufReader};

    let mut hunt = crate::support::start(".".as_ref(), "hunt 10x10 --seed 1 --seconds 1e6");
    let mut lines = BufReader::new(hunt.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().starts_with("Try "));
    crate::support::signal(&hunt, "INT");
    let rest: Vec<String> = lines.collect();
    assert_eq!(hunt.wait().unwrap().code(), Some(130));
    let last_shown = &rest[rest.len() - 13];
    let best = &rest[rest.len() - 10..];
    assert_eq!(last_shown.parse::<dumbo::Grid>().unwrap(), best.join("\n").parse().unwrap());
}

#[test]
fn a_hunt_goes_on_from_the_best_in_the_output_of_another() {
    for size in ["7x6", "3x3"] {
        let first = format!("hunt {size} --seed 1 --tries 600 --neighbors 4");
        let json = dumbo(&format!("{first} --json"), "").ok();
        let text = dumbo(&first, "").ok();
        let best = records(&json).pop().unwrap();
        assert_eq!(best["rule"].to_string(), r#"{"threshold":9,"neighbors":4,"wrap":false}"#);
        let cut_short = text.split("Best of").next().unwrap();
        for output in [&json, &text, cut_short] {
            let next = format!("hunt {size} --seed 2 --tries 1 --neighbors 4 --start - --json");
            assert_eq!(records(&dumbo(&next, output).ok())[0]["grid"], best["grid"], "{output}");
        }
        assert!(dumbo("cycle", best.to_string()).stderr.contains("give --neighbors 4"));
        assert_eq!(dumbo("cycle --neighbors 4", best.to_string()).stderr, "");
    }
}

#[test]
fn a_resumed_hunt_ends_as_an_unbroken_one() {
    for (flags, stops) in [
        ("7x6 --wrap", [1, 256, 700, 1100]),
        ("10x10 --start start", [1, 100, 512, 800]),
        ("6x6 --goal sync", [10, 8192, 8200, 9000]),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("start"), EXAMPLE).unwrap();
        let hunt = |tries: u64, name: &str| {
            let call = format!("hunt {flags} --seed 1 --tries {tries} --json -o {name}");
            let best = records(&dumbo_in(folder.path(), &call).stdout).pop();
            (best, fs::read_to_string(folder.path().join(name)).unwrap())
        };
        let [.., last] = stops.map(|tries| hunt(tries, "broken"));
        assert!(last.0.is_some() && last == hunt(stops[3], "unbroken"), "{flags}");
    }
}

#[test]
fn each_sample_file_opens_whole_and_goes_on() {
    for (text, size, tries) in [(SAMPLE, "4x4", 300), (SECOND_SAMPLE, "7x7", 520)] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let sample: Value = serde_json::from_str(text).unwrap();
        fs::write(&path, text).unwrap();
        let hunt = |flags: String| dumbo_in(folder.path(), &format!("hunt {size} {flags} --json"));
        for flags in [format!("--tries {tries} -o file"), "--tries 1 --start file".into()] {
            assert_eq!(records(&hunt(flags).ok())[0]["grid"], sample["best"]["grid"]);
        }
        let saved = || serde_json::from_slice::<Value>(&fs::read(&path).unwrap()).unwrap();
        assert_eq!(lasting(saved()), lasting(sample.clone()));
        assert!(text == SAMPLE || saved() == sample);
        assert!(hunt("--tries 800 -o file".into()).stderr.contains(&format!("{tries} tries")));
        assert_eq!(saved()["tries"], 800);
    }
}

/// What every version of a hunt file has.
fn lasting(file: Value) -> Value {
    let members = |key: &str| {
        let members = file[key].as_array().unwrap().iter();
        Value::from_iter(members.map(|it| json!([it["niche"], it["score"], it["grid"]])))
    };
    json!([file["settings"], file["tries"], file["best"], members("pool"), members("newcomers")])
}

#[test]
fn an_order_prints_only_a_grid_with_those_answers() {
    for (size, part1, part2, rule) in [
        ("10x10", Some(1234), None, ""),
        ("10x10", Some(1000), None, ""),
        ("10x10", None, Some(1), ""),
        ("10x10", None, Some(500), ""),
        ("10x10", Some(1656), Some(195), ""),
        ("13x12", None, Some(60), ""),
        ("7x5", Some(531), Some(35), "--wrap --threshold 8"),
    ] {
        let flag =
            |name, answer: Option<u64>| answer.map_or(String::new(), |it| format!("{name} {it}"));
        let order = format!("{} {} {rule}", flag("--part1", part1), flag("--part2", part2));
        let hunt =
            |flags| dumbo(&format!("hunt {size} --seed 1 --tries 17000 {order} {flags}"), "").ok();
        let grid = hunt("--threads 3");
        assert!(grid.bytes().all(|byte| byte.is_ascii_digit() || byte == b'\n'), "{grid}");
        let solved = dumbo(&format!("solve --json {rule}"), &grid).json();
        assert!(part1.is_none_or(|it| solved["part1"] == it), "{order}: {solved}");
        assert!(part2.is_none_or(|it| solved["part2"] == it), "{order}: {solved}");
        if part2.is_none() {
            let [record] = &records(&hunt("--threads 1 --json"))[..] else { panic!("{order}") };
            assert_eq!(record["grid"], json!(Vec::from_iter(grid.lines())));
            assert_eq!(record["part1"], solved["part1"]);
        }
    }
}

#[test]
fn a_start_that_synchronizes_later_is_stepped_forward() {
    let ordered = dumbo("hunt 10x10 --seed 1 --part2 95 --start - --json", EXAMPLE).json();
    assert_eq!(ordered["tries"], 0);
    assert_eq!(ordered["grid"], dumbo("run --steps 100 --json", EXAMPLE).json()["grid"]);
}

#[test]
fn an_order_that_is_not_filled_is_undecided_and_can_be_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let hunt = |flags: &str| dumbo_in(folder.path(), &format!("hunt 4x4 --seed 1 -o file {flags}"));
    let ran = hunt("--part1 5 --tries 300");
    assert_eq!((ran.status, ran.stdout.as_str()), (3, ""));
    assert!(hunt("--part1 5 --tries 400").stderr.contains("after 300 tries"));
    assert!(hunt("--part1 6").refused().contains("--seed 1 --part1 5 --out file"));
    assert!(hunt("--part1 5 --goal sync").refused().contains("--goal"));
}

#[test]
fn an_order_that_is_not_filled_names_the_limit_that_ended_it() {
    let note = |limits: &str| dumbo(&format!("hunt 4x4 --seed 1 --part1 5 {limits}"), "").stderr;
    assert!(note("--tries 300 --seconds 1e6").contains("raise --tries"));
    assert!(note("--tries 1e15 --seconds 0.01").contains("raise --seconds"));
}

#[test]
fn the_best_of_a_saved_hunt_is_read_however_it_is_laid_out_and_only_at_its_size() {
    let sample: serde_json::Value = serde_json::from_str(SAMPLE).unwrap();
    let mut sorted = sample.clone();
    sorted.sort_all_objects();
    for text in [SAMPLE.into(), format!("{sample:#}"), sorted.to_string()] {
        assert_eq!(dumbo("run --steps 0 --json", &text).json()["grid"], sample["best"]["grid"]);
        dumbo("hunt 4x4 --seed 2 --tries 9 --start -", &text).ok();
        for size in ["2x4", "5x4", "4x5"] {
            let message = dumbo(&format!("hunt {size} --seed 2 --start -"), &text).refused();
            assert!(message.contains(&format!("is 4x4, not {size}")), "{message}");
        }
    }
}

#[test]
fn foreign_newer_and_damaged_files_are_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let changed = |from, to| SAMPLE.replacen(from, to, 1);
    for (text, flags, fault) in [
        (SAMPLE.into(), "4x4 --seed 2", "dumbo hunt 4x4 --seed 1 --out file"),
        (SAMPLE.into(), "4x5", "from other settings"),
        (SAMPLE.into(), "4x4 --goal sync", "from other settings"),
        (SAMPLE.into(), "4x4 --wrap", "from other settings"),
        (changed("\"version\":1", "\"version\":3"), "4x4", "newer format version 3"),
        (changed("\"tries\":300", "\"tries\":301"), "4x4", "checksum is wrong"),
        (changed("\"neighbors\":8", "\"neighbors\":7"), "4x4", "do not add up"),
        (SAMPLE[..200].into(), "4x4", "damaged"),
        (include_str!("../data/census-v1.json").into(), "4x4", "not a hunt file"),
    ] {
        fs::write(folder.path().join("file"), &text).unwrap();
        let message =
            dumbo_in(folder.path(), &format!("hunt {flags} --tries 400 -o file")).refused();
        assert!(message.contains(fault), "{message}");
        assert_eq!(fs::read_to_string(folder.path().join("file")).unwrap(), text);
    }
}

#[cfg(unix)]
#[test]
fn a_killed_or_interrupted_hunt_resumes_to_the_same_file() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap_or_default();
    for signal in ["KILL", "INT"] {
        let call = "hunt 6x6 --seed 1 --seconds 1e6 --threads 1 -o broken";
        let before = read("broken");
        let mut hunt = crate::support::start(folder.path(), call);
        while read("broken") == before {
            assert_eq!(hunt.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        crate::support::signal(&hunt, signal);
        hunt.wait().unwrap();
    }
    let tries = serde_json::from_slice::<Value>(&read("broken")).unwrap()["tries"].clone();
    dumbo_in(folder.path(), &format!("hunt 6x6 --seed 1 --tries {tries} -o unbroken")).ok();
    assert!(read("broken") == read("unbroken"));
}
