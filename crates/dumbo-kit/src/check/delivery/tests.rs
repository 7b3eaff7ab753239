//! Programs that are closures, among files that are texts.

use std::collections::HashMap;

use dumbo::internal::EXAMPLES;
use dumbo::{Generator, Grid, Part2};
use serde_json::{Value, json};

use super::courier::Courier;
use super::route::Setting;
use super::task::{GridFile, Reads, Task};
use crate::check::output::{Failure, Output};
use crate::check::part::Part;
use crate::check::program::Trial;
use crate::progress::unwatched;

const EXAMPLE: &str = EXAMPLES[0];

/// What a program can see in one run.
struct Sandbox {
    task: Task,
    files: HashMap<String, String>,
    reads: Reads,
}

impl Sandbox {
    fn input(&mut self) -> String {
        self.reads.input = true;
        String::from_utf8(self.task.input.clone()).unwrap()
    }

    fn open(&mut self, name: &str) -> Result<String, Output> {
        if self.task.made_up.as_deref() == Some(name) {
            self.reads.made_up = true;
            return Ok(String::from_utf8(self.task.input.clone()).unwrap());
        }
        self.reads.files.push(name.into());
        let missing = || crash(&format!("No such file or directory: '{name}'"));
        self.files.get(name).cloned().ok_or_else(missing)
    }
}

fn crash(stderr: &str) -> Output {
    let failure = Some(Failure::Crash("exit status: 1".into()));
    Output { stderr: stderr.into(), failure, ..Output::default() }
}

fn hang() -> Output {
    Output { failure: Some(Failure::Timeout(10)), ..Output::default() }
}

/// The answers for the grid in a text, with part 1 too high by `error`.
fn solve(text: &str, error: u128) -> Output {
    let solution = text.parse::<Grid>().unwrap().solve();
    let Part2::Step(step) = solution.part2 else { panic!("{text}") };
    let stdout = format!("Part 1: {}\nPart 2: {step}\n", solution.part1 + error);
    Output { stdout, ..Output::default() }
}

fn own() -> Grid {
    Generator::puzzle(1, 0)
}

struct End {
    /// `None` for a doubt.
    correct: Option<bool>,
    json: Value,
    notes: String,
    runs: usize,
    last_tasks: Vec<Task>,
}

type Files<'a> = &'a [(&'a str, &'a str)];

fn judge(files: Files<'_>, program: impl FnMut(&mut Sandbox) -> Result<Output, Output>) -> End {
    judge_by(
        Trial::on_our_grids(Part::chosen(None), false, &mut unwatched).unwrap(),
        files,
        program,
    )
}

fn judge_by(
    trial: Trial,
    files: Files<'_>,
    mut program: impl FnMut(&mut Sandbox) -> Result<Output, Output>,
) -> End {
    let grid_files =
        files.iter().filter_map(|&(name, text)| GridFile::new(name.into(), text.into()));
    let mut courier =
        Courier::new(trial, Setting { files: grid_files.collect(), ..Setting::default() });
    for runs in 1..200 {
        let task = courier.task();
        let mut files =
            HashMap::from_iter(files.iter().map(|&(name, text)| (name.into(), text.into())));
        for file in &task.replaced {
            files.insert(file.name.clone(), String::from_utf8(file.bytes.clone()).unwrap());
        }
        let mut sandbox = Sandbox { task, files, reads: Reads::default() };
        let (Ok(output) | Err(output)) = program(&mut sandbox);
        if let Some(end) = courier.record(output, &sandbox.reads, &mut unwatched).transpose() {
            return End {
                correct: end.as_ref().ok().and_then(|report| report.correct()),
                json: json!(end.ok().map(|report| report.fields(false))),
                notes: courier.notes().join("\n"),
                runs,
                last_tasks: courier.last_tasks(),
            };
        }
    }
    panic!("the trial does not end");
}

#[test]
fn a_right_program_on_standard_input_runs_once_a_grid_and_then_on_its_own() {
    let own = own().to_string();
    let files = [("day15/test.txt", &*Generator::puzzle(1, 1).to_string()), ("input.txt", &own)];
    let end = judge(&files, |sandbox| Ok(solve(&sandbox.input(), 0)));
    assert_eq!((end.correct, &*end.notes, end.runs), (Some(true), "", 12));
    assert_eq!(Vec::from_iter(end.last_tasks.iter().map(|task| &task.input)), [own.as_bytes()]);
}

#[test]
fn an_example_for_a_test_is_left_in_place() {
    let own = own().to_string();
    for files in [&[("test.txt", EXAMPLE), ("input.txt", &own)][..], &[("test.txt", EXAMPLE)]] {
        for error in [0, 1] {
            let end = judge(files, |sandbox| {
                assert_eq!(sandbox.open("test.txt")?, EXAMPLE);
                Ok(solve(&sandbox.open("input.txt")?, error))
            });
            assert_eq!(end.correct, Some(error == 0));
            assert!(end.notes.ends_with("put in input.txt"), "{}", end.notes);
        }
    }
}

#[test]
fn a_test_on_the_example_is_not_judged_in_place_of_a_file_that_is_missing() {
    let end = judge(&[("test.txt", EXAMPLE)], |sandbox| {
        let stdout = solve(&sandbox.open("test.txt")?, 0).stdout.lines().take(1).collect();
        Ok(Output { stdout, ..crash("Segmentation fault") })
    });
    assert_eq!((end.correct, &*end.notes), (None, ""));
}

#[test]
fn the_example_is_replaced_if_the_input_is_ignored() {
    let own = own().to_string();
    let source = format!("a = '{EXAMPLE}'\nb = '{own}'");
    for error in [0, 1] {
        let files = [("input.txt", &*own), ("sample.txt", EXAMPLE)];
        let in_a_file = judge(&files, |sandbox| Ok(solve(&sandbox.open("sample.txt")?, error)));
        let in_code = judge(&[("a.py", &source)], |sandbox| {
            Ok(solve(sandbox.open("a.py")?.split('\'').nth(1).unwrap(), error))
        });
        for end in [in_a_file, in_code] {
            assert_eq!(end.correct, Some(error == 0));
            assert!(end.notes.contains("not on your input"), "{}", end.notes);
        }
    }
}

#[test]
fn a_file_that_only_the_copy_lacks_is_not_taken_for_the_input() {
    let end = judge(&[("input.txt", &own().to_string())], |sandbox| {
        if sandbox.task.copy.is_some() {
            sandbox.open("../settings")?;
            return Err(crash("bad settings"));
        }
        Ok(solve(&sandbox.open("input.txt")?, 0))
    });
    assert_eq!(end.correct, Some(true));
}

#[test]
fn an_argument_is_added_for_a_program_that_reads_nothing() {
    let end = judge(&[("test.txt", EXAMPLE)], |sandbox| match sandbox.task.adds_argument {
        true => Ok(solve(&sandbox.input(), 0)),
        false => Err(crash("IndexError")),
    });
    assert!(end.correct == Some(true) && end.notes.contains("one more argument"));
}

/// Which texts a program can read, and what it is then said to fail on.
type Demand = (fn(&str) -> bool, &'static str);

const DEMANDS: [Demand; 3] = [
    (|text| !text.ends_with('\n'), "with a final newline,"),
    (|text| text.contains('\r'), "with Unix line ends (LF),"),
    (|text| text.contains('\r') && !text.ends_with('\n'), "(LF) and a final newline,"),
];

#[test]
fn a_crash_a_hang_or_a_wrong_answer_is_tried_in_other_forms() {
    let failures: [fn(&str) -> Output; 3] = [|_| crash(""), |_| hang(), |text| solve(text, 1)];
    for ((can_read, words), fail) in
        DEMANDS.into_iter().flat_map(|it| failures.map(|fail| (it, fail)))
    {
        let end = judge(&[], |sandbox| {
            let text = sandbox.input();
            Ok(if can_read(&text) { solve(&text, 0) } else { fail(&text) })
        });
        assert!(end.correct == Some(true) && end.notes.contains(words), "{}", end.notes);
    }
}

#[test]
fn the_form_is_not_blamed_for_a_wrong_program_or_for_one_bad_run() {
    let wrong = judge(&[], |sandbox| Ok(solve(&sandbox.input(), 1)));
    assert_eq!((wrong.correct, &*wrong.notes), (Some(false), ""));
    let mut is_cold = true;
    let slow_once = judge(&[], |sandbox| {
        let text = sandbox.input();
        Ok(if std::mem::take(&mut is_cold) { hang() } else { solve(&text, 0) })
    });
    assert_eq!((slow_once.correct, &*slow_once.notes), (Some(true), ""));
}

#[test]
fn a_right_program_runs_only_once_on_their_grid() {
    let trial = Trial::on_grid(Part::chosen(None), &mut own().search(), &mut unwatched).unwrap();
    let files = [("input.txt", &*own().to_string())];
    let end = judge_by(trial, &files, |sandbox| Ok(solve(&sandbox.open("input.txt")?, 0)));
    assert_eq!((end.correct, end.runs, end.last_tasks.len()), (Some(true), 1, 0));
}

#[test]
fn the_form_of_their_own_file_is_the_fault_however_it_is_read() {
    let file = format!("{}\n", own());
    let on_theirs =
        || Trial::on_grid(Part::chosen(None), &mut own().search(), &mut unwatched).unwrap();
    let names = [&["final-newline"][..], &["line-ends"], &["final-newline", "line-ends"]];
    for ((can_read, _), names) in DEMANDS.into_iter().zip(names) {
        for is_piped in [false, true] {
            let program = |sandbox: &mut Sandbox| {
                let text = if is_piped { sandbox.input() } else { sandbox.open("input.txt")? };
                Ok(if can_read(&text) { solve(&text, 0) } else { hang() })
            };
            let files = [("input.txt", &*file)];
            for end in [judge(&files, program), judge_by(on_theirs(), &files, program)] {
                assert_eq!((end.correct, &end.json["mistakes"]), (Some(false), &json!(names)));
                assert!(!end.notes.contains("fails on a file"), "{}", end.notes);
            }
        }
    }
}

#[test]
fn a_file_keeps_a_form_that_suits_the_program() {
    let file = own().to_string().replace('\n', "\r\n");
    let end = judge(&[("input.txt", &file)], |sandbox| {
        let text = sandbox.open("input.txt")?;
        assert_eq!(text.len(), file.len());
        Ok(solve(&text, 0))
    });
    assert_eq!((end.correct, end.runs), (Some(true), 1 + 12));
}

#[test]
fn a_count_that_runs_past_the_answer_does_not_make_a_form_better() {
    let end = judge(&[], |sandbox| {
        let text = sandbox.input();
        let last = if text.contains('\r') { 2000 } else { 20 };
        let steps = String::from_iter((1..=last).map(|step| format!("step {step}\n")));
        Ok(Output {
            stdout: format!("{steps}Part 1: {last}\nPart 2: {last}\n"),
            ..Output::default()
        })
    });
    assert_eq!((end.correct, &*end.notes), (Some(false), ""));
}
