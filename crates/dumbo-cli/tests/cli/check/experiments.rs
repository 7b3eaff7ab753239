//! Trials of programs that print their grids. The programs are functions, so that many runs are quick.

use dumbo_kit::check::{Intake, Output, Part, Trial, Voice};
use dumbo_kit::progress::unwatched;
use serde_json::{Value, json};

use super::solutions::{RIGHT, Rows, Step, UNNAMED, WRONG, history, parse};
use crate::support::EXAMPLE;

/// What a program prints in a step: its number, and the grids before and after it.
type Style = fn(usize, &Rows, &Rows) -> String;

fn spaced(grid: &Rows) -> String {
    let row = |row: &Vec<i32>| Vec::from_iter(row.iter().map(i32::to_string)).join(" ") + "\n";
    String::from_iter(grid.iter().map(row)) + "\n"
}

fn mapped(grid: &Rows, level: fn(i32) -> i32) -> String {
    spaced(&grid.iter().map(|row| row.iter().copied().map(level).collect()).collect())
}

fn only_if(is_printed: bool, text: String) -> String {
    if is_printed { text } else { String::new() }
}

const HEADED: Style = |step, _, after| format!("Step {step}\n{}", spaced(after));
const FIRST_FIVE: Style = |step, _, after| only_if(step <= 5, spaced(after));
const EVERY_TENTH: Style =
    |step, before, after| only_if(step % 10 == 0, HEADED(step, before, after));

/// Each shows the end of every early step.
const STYLES: [Style; 7] = [
    HEADED,
    FIRST_FIVE,
    |step, before, _| format!("step {step}\n{}", spaced(before)),
    |step, _, after| format!("{}step {}\n", spaced(after), step - 1),
    |step, _, after| only_if(step <= 10 || step % 10 == 0, spaced(after)),
    |_, before, after| mapped(before, |level| level + 1) + &spaced(after),
    |step, before, after| HEADED(step, before, after) + &mapped(after, |level| (level == 0).into()),
];

/// Its grids over 100 steps, and their flashes.
fn run(input: &str, step: Step, style: Style) -> (String, usize) {
    let mut grid = parse(input);
    let mut text = String::new();
    let mut flashes = 0;
    for number in 1..=100 {
        let before = grid.clone();
        flashes += step(&mut grid);
        text += &style(number, &before, &grid);
    }
    (text, flashes)
}

fn solution(step: Step, style: Style) -> impl Fn(&str) -> String {
    move |input| {
        let (text, flashes) = run(input, step, style);
        format!("{text}Part 1: {flashes}\n")
    }
}

/// The JSON and the prose of a trial of part 1, on our grids or on `own`. A doubt has no JSON.
fn check(own: Option<&str>, program: impl Fn(&str) -> String) -> (Value, String) {
    let mut trial = match own.map(|text| text.parse::<dumbo::Grid>().unwrap()) {
        Some(grid) => Trial::on_grid(&[Part::One], &mut grid.search(), &mut unwatched).unwrap(),
        None => Trial::on_our_grids(&[Part::One], false, &mut unwatched).unwrap(),
    };
    let voice = Voice { hints: &dumbo_cli::HINTS, reveal: false, highlight: ("", "") };
    loop {
        let run = trial.next_run();
        let text = program(&run.grid.to_string());
        let text = String::from_iter(
            text.split_inclusive('\n').take(run.enough_lines.unwrap_or(usize::MAX)),
        );
        match trial.record(Output::new(text.as_bytes(), b"", None, Intake::Data), &mut unwatched) {
            Ok(None) => {}
            Ok(Some(report)) => return (json!(report.fields(false)), voice.report(&report)),
            Err(doubt) => return (Value::Null, voice.doubt(&doubt)),
        }
    }
}

/// Asserts that a counterexample is what the two steps make of its grid, and gives its cells above 0.
#[track_caller]
fn cells_of(report: &Value, step: Step) -> usize {
    let found = &report["counterexample"];
    let rows: Vec<String> =
        serde_json::from_value(found["grid"].clone()).expect("a counterexample");
    let steps = found["step"].as_u64().unwrap() as usize;
    let [yours, right] =
        [step, RIGHT].map(|it| history(&rows.join("\n"), it, steps).pop().unwrap());
    assert_eq!([&found["yours"], &found["right"]], [&json!(yours), &json!(right)], "{report}");
    let (row, column): (usize, usize) = serde_json::from_value(found["cell"].clone()).unwrap();
    assert_ne!(yours[row][column], right[row][column]);
    assert_eq!(report["correct"], false);
    rows.concat().replace('0', "").len()
}

fn wrong(name: &str) -> Step {
    WRONG.iter().find(|(it, _)| *it == name).unwrap().1
}

#[test]
fn a_known_mistake_gets_a_few_cells_and_its_name() {
    for (name, step) in WRONG.into_iter().filter(|(name, _)| *name != "last-row-dropped") {
        let (report, _) = check(
            Some(EXAMPLE),
            solution(step, |step, before, after| only_if(step <= 20, HEADED(step, before, after))),
        );
        assert!(cells_of(&report, step) <= 3, "{name}: {report}");
        assert!(report["mistakes"].as_array().unwrap().contains(&json!(name)), "{name}: {report}");
    }
}

#[test]
fn a_bug_without_a_name_gets_the_symptom_that_runs_show() {
    for (symptom, step) in UNNAMED {
        let (report, text) = check(None, solution(step, FIRST_FIVE));
        assert_eq!(
            [&report["mistakes"], &report["symptoms"]],
            [&json!([]), &json!([symptom])],
            "{text}"
        );
        assert!(symptom == "size" || cells_of(&report, step) <= 4, "{text}");
    }
}

#[test]
fn the_step_of_a_grid_is_known_however_it_is_printed() {
    let step = wrong("no-cascade");
    let self_test = run(EXAMPLE, step, HEADED).0;
    let tested_first = |input: &str| self_test.clone() + &solution(step, HEADED)(input);
    let reports = STYLES.map(|style| check(None, solution(step, style)));
    for (report, text) in reports.into_iter().chain([check(None, tested_first)]) {
        assert_eq!(
            (cells_of(&report, step), &report["counterexample"]["step"]),
            (2, &json!(1)),
            "{text}"
        );
        assert_eq!(report["mistakes"], json!(["no-cascade"]), "{text}");
    }
    let step = wrong("four-neighbors");
    let (report, text) = check(None, solution(step, EVERY_TENTH));
    assert!(cells_of(&report, step) <= 4 && text.contains("may be in an earlier step"), "{text}");
}

#[test]
fn right_steps_are_never_blamed_however_they_are_printed() {
    let others: [Style; 5] = [
        EVERY_TENTH,
        |_, before, _| mapped(before, |level| level + 1),
        |_, _, after| mapped(after, |level| if level == 0 { 12 } else { level }),
        |step, before, after| {
            only_if(step == 1, spaced(before)) + &only_if(step == 100, spaced(after))
        },
        |step, _, after| {
            let turned = (0..10).map(|column| after.iter().map(|row| row[column]).collect());
            HEADED(step, after, &turned.collect())
        },
    ];
    for (index, style) in STYLES.into_iter().chain(others).enumerate() {
        let (report, text) = check(None, solution(|grid| RIGHT(grid).min(30), style));
        assert!(
            report["counterexample"].is_null() && report["first_wrong_step"].is_null(),
            "{index}: {text}"
        );
        if index < STYLES.len() {
            assert_eq!(report["symptoms"], json!(["tally"]), "{index}: {text}");
            assert!(!text.contains("row ") && !text.contains("1111111111"), "{text}");
        }
        assert!(check(None, |input| run(input, RIGHT, style).0).0.is_null(), "{index}");
    }
}

#[test]
fn wrong_grids_are_a_fault_without_an_answer() {
    let only_ticks: Step = |grid| {
        grid.iter_mut().flatten().for_each(|level| *level = (*level + 1).min(99));
        0
    };
    for (step, words) in
        [(wrong("wraps"), "at or beside the edges"), (only_ticks, "A flash changes nothing")]
    {
        let (report, text) = check(None, |input| run(input, step, FIRST_FIVE).0);
        assert!(cells_of(&report, step) == 1 && text.contains(words), "{text}");
    }
}

#[test]
fn a_wrong_tick_fails_on_zeros() {
    let twice: Step = |grid| {
        grid.iter_mut().flatten().for_each(|level| *level += 1);
        RIGHT(grid)
    };
    let short: Step = |grid| {
        let flashes = RIGHT(grid);
        grid[9].iter_mut().filter(|level| **level > 0).for_each(|level| *level -= 1);
        flashes
    };
    assert_eq!(cells_of(&check(None, solution(short, FIRST_FIVE)).0, short), 0);
    assert_eq!(cells_of(&check(None, solution(twice, HEADED)).0, twice), 0);
}

#[test]
fn the_report_opens_with_the_cells_and_ends_with_a_test() {
    let (_, text) = check(Some(EXAMPLE), solution(wrong("missing-neighbor"), HEADED));
    let drawn = "
  Before          Yours           Right
  0  0  0  0      1  2  2  2      1  2  2  2
  0  0  9  0      1  2  0  2      1  2  0  2
  0  0  0  0      1  1* 2  2      1  2* 2  2
  0  0  0  0      1  1  1  1      1  1  1  1
  (rows 2 to 5, columns 3 to 6)
";
    assert!(text.starts_with("The smallest grid") && text.contains(drawn), "{text}");
    assert!(text.contains("\n0000090000\n") && text.contains("\n1111202111\n"), "{text}");
    assert!(
        text.contains("On your grid, the first wrong grid is that of step 2")
            && !text.contains("1656")
    );
    let (_, text) = check(None, solution(wrong("flashed-never-cleared"), HEADED));
    assert!(text.contains("keeps something"), "{text}");
}

#[test]
fn a_program_that_ignores_the_experiments_gets_no_smallest_grid() {
    let program = solution(wrong("wraps"), HEADED);
    let (report, _) = check(Some(EXAMPLE), |_| program(EXAMPLE));
    assert_eq!([&report["counterexample"], &report["first_wrong_step"]], [&Value::Null, &json!(2)]);
}
