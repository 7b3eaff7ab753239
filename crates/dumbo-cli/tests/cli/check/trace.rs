use serde_json::json;

use super::solutions::{COUNTS_WHEN_QUEUED, RIGHT, Rows, Step, UNNAMED, WRONG, history, parse};
use super::{assert_names, mistakes, prose};
use crate::support::{EXAMPLE, RING, Ran, dumbo, dumbo_in};

fn check(grid: &str, trace: impl AsRef<[u8]>, flags: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("grid"), grid).unwrap();
    std::fs::write(folder.path().join("trace"), trace).unwrap();
    dumbo_in(folder.path(), &format!("check grid --trace trace {flags}"))
}

fn join(grid: &Rows, cells: &str, rows: &str) -> String {
    let row = |row: &Vec<i32>| row.iter().map(i32::to_string).collect::<Vec<_>>().join(cells);
    grid.iter().map(row).collect::<Vec<_>>().join(rows)
}

fn digits(grid: &Rows) -> String {
    join(grid, "", "\n")
}

fn spaced(grid: &Rows) -> String {
    join(grid, " ", "\n")
}

const FORMS: [fn(&Rows) -> String; 19] = [
    digits,
    |g| join(g, " ", "\n"),
    |g| join(g, "\t", "\r"),
    |g| join(g, ";", ";\r\n"),
    |g| join(g, "\u{a0}", "\n\n"),
    |g| join(g, "", "/"),
    |g| join(g, "", " "),
    |g| format!("{g:?}"),
    |g| format!("{g:#?}"),
    |g| format!("[[{}.]]", join(g, ". ", ".]\n [")),
    |g| format!("[[{}.0]]", join(g, ".0, ", ".0], [")),
    |g| format!("{:?}", g.concat()),
    |g| format!("{:?}", digits(g)),
    |g| format!("array([[{}]], dtype=int8)", join(g, ", ", "],\n       [")),
    |g| format!("{{\n  {{{}}},\n}}", join(g, ", ", "},\n  {")),
    |g| format!("```text\n// {}\n```", join(g, "", "\n// ")),
    |g| format!("{{\"grid\": [\"{}\"]}}", join(g, "", "\", \"")),
    |g| digits(g).replace('0', "\x1b[1;33m0\x1b[0m"),
    |g| join(g, " ", "\n").replace('0', "12"),
];

const HEADINGS: [fn(usize) -> String; 9] = [
    |step| format!("After step {step}:\n"),
    |step| format!("Step {step}: 45 ms\nwaves this step: 45\n"),
    |step| format!("Step:{step}\n"),
    |step| format!("== after {step} steps ==\n"),
    |step| format!("step {}\n", step + 1),
    |step| {
        step.checked_sub(1).map_or("Before any steps:\n".into(), |step| format!("step {step}\n"))
    },
    |_| "\n".into(),
    |_| "[(0, 1), (2, 3), (4, 5), (6, 7), (8, 9)]\n1656\ntook 1234567890 ns\n".into(),
    |_| String::new(),
];

fn print(
    grids: &[Rows],
    steps: impl Iterator<Item = usize>,
    heading: fn(usize) -> String,
    form: fn(&Rows) -> String,
) -> String {
    steps.map(|step| format!("{}{}\n", heading(step), form(&grids[step]))).collect()
}

/// Asserts that these steps pass, and that a changed cell in the fourth of them is found.
#[track_caller]
fn assert_read(steps: &[usize], heading: fn(usize) -> String, form: fn(&Rows) -> String) {
    let mut grids = history(EXAMPLE, RIGHT, 50);
    let trace = print(&grids, steps.iter().copied(), heading, form);
    let ran = check(EXAMPLE, &trace, "--json");
    assert_eq!((ran.status, &ran.json()["compared_steps"]), (0, &json!(steps)), "{trace}");
    grids[steps[3]][4][4] ^= 1;
    let trace = print(&grids, steps.iter().copied(), heading, form);
    let ran = check(EXAMPLE, &trace, "--json");
    assert_eq!((ran.status, &ran.json()["first_wrong_step"]), (1, &json!(steps[3])), "{trace}");
}

#[test]
fn every_form_of_grid_is_read() {
    for form in FORMS {
        assert_read(&[0, 1, 2, 3, 4], HEADINGS[0], form);
        assert_read(&[1, 2, 3, 4, 5], HEADINGS[6], form);
    }
    let trace = dumbo("trace", RING).ok();
    let utf16 =
        format!("\u{feff}{trace}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    check(RING, utf16, "").ok();
}

#[test]
fn every_way_of_counting_is_read() {
    for heading in HEADINGS {
        for steps in [[0, 1, 2, 3, 4], [1, 2, 3, 4, 5], [0, 10, 20, 30, 40], [10, 20, 30, 40, 50]] {
            assert_read(&steps, heading, digits);
        }
    }
}

#[test]
fn right_traces_of_unusual_kinds_pass() {
    let grids = history(EXAMPLE, RIGHT, 220);
    for heading in [HEADINGS[0], HEADINGS[6]] {
        let thinning = (0..10).chain((10..=220).step_by(10));
        let text = check(EXAMPLE, print(&grids, thinning, heading, digits), "").ok();
        assert!(text.starts_with("Compared steps 0 to 10, 20 to 220 (every 10)."), "{text}");
        check(EXAMPLE, print(&grids, (1..=100).chain(1..=195), heading, digits), "").ok();
    }
    for flags in ["--waves", "--json", "--steps 300 --every 7"] {
        check(EXAMPLE, dumbo(&format!("trace {flags}"), EXAMPLE).ok(), "").ok();
    }
}

#[test]
fn our_own_traces_pass_in_every_narrow_size() {
    for size in ["1x1", "1x2", "1x5", "4x1", "2x1", "2x2", "3x2", "2x5", "30x25"] {
        let grid = dumbo(&format!("generate {size} --seed 3"), "").ok();
        for flags in ["", "--waves", "--json", "--json --waves"] {
            let ran =
                check(&grid, dumbo(&format!("trace --steps 30 {flags}"), &grid).ok(), "--json");
            assert_eq!(ran.status, 0, "{size} {flags}: {ran:?}");
            assert_eq!(
                ran.json()["compared_steps"],
                json!(Vec::from_iter(0..=30)),
                "{size} {flags}"
            );
        }
        let counts = dumbo("trace --counts", &grid).ok();
        assert!(check(&grid, counts, "").refused().contains("table of counts"));
    }
}

#[test]
fn wrong_solutions_are_caught_at_their_first_wrong_step() {
    let right = history(EXAMPLE, RIGHT, 30);
    for (name, step) in WRONG {
        let grids = history(EXAMPLE, step, 30);
        for (every, heading) in [(1, HEADINGS[5]), (1, HEADINGS[6]), (10, HEADINGS[6])] {
            let steps = (every..=30).step_by(every);
            let ran = check(EXAMPLE, print(&grids, steps.clone(), heading, spaced), "--json");
            assert_eq!(ran.status, 1, "{name}, every {every}: {ran:?}");
            assert_names(&ran, name);
            let first = steps.into_iter().find(|&step| grids[step] != right[step]);
            assert_eq!(ran.json()["first_wrong_step"], json!(first), "{name}");
        }
    }
}

#[test]
fn bugs_without_a_name_show_their_symptom() {
    for seed in 1..=3 {
        let grid = dumbo(&format!("generate --puzzle --seed {seed}"), "").ok();
        for (number, (symptom, step)) in UNNAMED.into_iter().enumerate() {
            for heading in [HEADINGS[0], HEADINGS[6]] {
                let trace = print(&history(&grid, step, 40), 1..=40, heading, spaced);
                let ran = check(&grid, &trace, "--json");
                assert_eq!(
                    (mistakes(&ran), &ran.json()["symptoms"]),
                    (vec![], &json!([symptom])),
                    "{seed} {number}"
                );
                let kernels = [
                    json!([[1, 1, 1], [1, 0, 1], [0, 1, 2]]),
                    json!([[1, 1, 0], [1, 0, 0], [0, 0, 0]]),
                ];
                assert_eq!(&ran.json()["kernel"], kernels.get(number).unwrap_or(&json!(null)));
                assert!(prose(&check(&grid, &trace, "")).contains("Look at row "));
            }
        }
    }
    let trace = print(&history(EXAMPLE, UNNAMED[0].1, 30), 1..=30, HEADINGS[0], digits);
    let drawn = "  Yours    Right\n  1 1 1    1 1 1\n  1 * 1    1 * 1\n  0 1 2    1 1 1\n";
    assert!(check(EXAMPLE, trace, "").stdout.ends_with(drawn));
}

#[test]
fn counts_in_headings_are_compared() {
    let trace = |step: Step, heading: fn(usize, usize, usize) -> String| {
        let mut grid = parse(EXAMPLE);
        let mut total = 0;
        let one = |number| {
            let flashes = step(&mut grid);
            total += flashes;
            heading(number, flashes, total).replace("GRID", &digits(&grid))
        };
        (1..=12).map(one).collect::<String>()
    };
    let headings: [fn(usize, usize, usize) -> String; 5] = [
        |step, flashes, _| format!("Step {step}: {flashes} flashes\nGRID\n"),
        |step, _, total| format!("After step {step} (total={total})\nGRID\n"),
        |step, _, total| format!("Step {step}\nGRID\nflashes so far: {total}\n"),
        |_, flashes, _| format!("GRID\nflash_count {flashes}\n"),
        |step, flashes, _| format!("flash at 3, 4\nstep {step}, flashed: {flashes}\nGRID\n"),
    ];
    for heading in headings {
        check(EXAMPLE, trace(RIGHT, heading), "").ok();
        let ran = check(EXAMPLE, trace(|g| 2 * RIGHT(g), heading), "--json");
        assert_eq!((mistakes(&ran), &ran.json()["symptoms"]), (vec![], &json!(["tally"])));
    }
    let ran = check(EXAMPLE, trace(COUNTS_WHEN_QUEUED, headings[0]), "");
    assert!(
        prose(&ran).contains("for step 2, at line 12. Your counts match counted-when-queued"),
        "{ran:?}"
    );
}

#[test]
fn levels_above_9_pass_only_if_their_reset_is_seen() {
    let never_reset = WRONG.iter().find(|(name, _)| *name == "never-reset").unwrap().1;
    let grids = history(RING, never_reset, 2);
    let one = print(&grids, 1..=1, HEADINGS[0], spaced);
    assert!(check(RING, one, "").refused().contains("above 9"));
    let ran = check(RING, print(&grids, 1..=2, HEADINGS[0], spaced), "--json");
    assert_names(&ran, "never-reset");
    assert_eq!(
        (&ran.json()["first_wrong_step"], &ran.json()["symptoms"]),
        (&json!(1), &json!(["reset"]))
    );
}

#[test]
fn a_cell_that_is_no_level_is_never_passed_over() {
    let mut grids = history(EXAMPLE, RIGHT, 4);
    grids[3][4][5] = -1;
    for form in [spaced, |grid: &Rows| format!("{grid:?}")] {
        let trace = print(&grids, 1..=4, |step| format!("Step {step}: "), form);
        let message = check(EXAMPLE, trace.replace(": ", ":\n"), "").refused();
        assert!(message.contains("a level is below 0"), "{message}");
    }
    let trace = print(&grids, 1..=4, |step| format!("Step {step}: "), |grid| format!("{grid:?}"));
    assert!(check(EXAMPLE, &trace, "").refused().contains("line 3: a level is below 0"));
    for other in ["300", "5.5", "nan", "None"] {
        let message = check(EXAMPLE, trace.replace("-1", other), "").refused();
        assert!(message.contains("line 3: the rows"), "{message}");
    }
}

#[test]
fn a_very_wrong_first_grid_is_blamed_by_its_heading() {
    let ran = check(RING, "Step 1\n77777\n78787\n77777\n78787\n77777\n", "--json");
    assert_eq!((ran.status, &ran.json()["first_wrong_step"]), (1, &json!(1)));
    let other = history(&dumbo("generate --puzzle --seed 1", "").ok(), RIGHT, 3);
    let trace = print(&other, 1..=3, HEADINGS[0], digits);
    assert!(check(EXAMPLE, trace, "").refused().contains("same input"));
}

#[test]
fn a_wrong_cell_is_marked_and_explained() {
    let ran = check(RING, "Step 1\n34543\n40004\n50205\n40004\n34543\n", "");
    assert!(ran.stdout.contains("\n  5  0  2* 0  5      5  0  0* 0  5\n"), "{ran:?}");
    let text = ran.stdout.replace('\n', " ");
    for words in ["row 2, column 2", "tick makes it 2", "8 neighbors flash", "Yours has 2"] {
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn the_synchronized_grid_is_not_given_away() {
    let mut grids = history(EXAMPLE, RIGHT, 195);
    let before = print(&grids, [0, 194].into_iter(), HEADINGS[0], digits);
    grids[195][0][0] = 1;
    let trace = before + &print(&grids, 195..196, HEADINGS[0], digits);
    assert!(!check(EXAMPLE, &trace, "").stdout.contains("0  0"));
    assert!(check(EXAMPLE, &trace, "--reveal").stdout.contains("0  0"));
    let zeros = print(&grids, 0..3, HEADINGS[6], digits) + &"0000000000\n".repeat(10);
    assert!(!check(EXAMPLE, zeros, "").ok().contains("195"));
}

#[test]
fn doubtful_output_is_neither_a_pass_nor_a_fault() {
    let grids = history(EXAMPLE, RIGHT, 6);
    let right = print(&grids, 0..4, HEADINGS[0], digits);
    let other = dumbo("generate --puzzle --seed 1", "").ok();
    let mut ticked = grids[1].clone();
    ticked.iter_mut().flatten().for_each(|level| *level += 1);
    for trace in [
        "",
        "Part 1: 1656\n\x1b]0;title\x07",
        EXAMPLE,
        RING,
        &right[..right.len() - 30],
        &right.replace('0', "*"),
        &right.replace('0', "10"),
        &right.replace("step 3", "step 99999999999999999999999").replace("0050", "0051"),
        &print(&grids, [0, 1, 2, 4, 5].into_iter(), HEADINGS[0], digits)
            .replace("step 4", "step 3"),
        &format!("Step 2\n{}\n", join(&ticked, " ", "\n")),
        &dumbo("trace", other).ok(),
    ] {
        assert!(!check(EXAMPLE, trace, "").refused().contains('\x1b'));
    }
}

#[test]
fn other_grids_under_a_heading_are_not_taken_for_wrong_steps() {
    let grids = history(EXAMPLE, RIGHT, 8);
    let map = |grid: &Rows, cell: fn(i32) -> i32| {
        digits(&grid.iter().map(|row| row.iter().copied().map(cell).collect()).collect())
    };
    let flashed = |step: usize| map(&grids[step], |level| i32::from(level == 0));
    let ticked = |step: usize| map(&grids[step - 1], |level| (level + 1) % 10);
    let trace = |body: &dyn Fn(usize) -> String| {
        (1..=8).map(|step| format!("Step {step}\n{}\n", body(step))).collect::<String>()
    };
    for (status, trace) in [
        (0, trace(&|step| format!("{}\nFlashed:\n{}", digits(&grids[step]), flashed(step)))),
        (0, trace(&|step| format!("{}\n\n{}", ticked(step), digits(&grids[step])))),
        (
            2,
            trace(&|step| {
                format!("{}\n\n{}\n\n{}", ticked(step), flashed(step), digits(&grids[step]))
            }),
        ),
    ] {
        assert_eq!(check(EXAMPLE, &trace, "").status, status, "{trace}");
    }
}

#[test]
fn a_program_that_stops_advancing_does_not_pass() {
    let trace =
        print(&history(EXAMPLE, RIGHT, 3), [1, 2, 3, 3, 3, 3].into_iter(), |_| "\n".into(), digits);
    assert!(check(EXAMPLE, trace, "").refused().contains("step 3 is printed 4 times"));
}

#[test]
fn a_grid_whose_step_is_uncertain_is_evidence_of_nothing() {
    let even = format!("1721111111\n6181111111\n7111111111\n{}", "1111111111\n".repeat(7));
    let grids = history(&even, UNNAMED[1].1, 100);
    let start_and_end = print(&grids, [0, 100].into_iter(), HEADINGS[6], spaced);
    let message = check(&even, start_and_end, "").refused();
    assert!(message.contains("such as `Step 3`"), "{message}");
    let zeros = format!("{}\n", "0000000000\n".repeat(10));
    assert!(check(EXAMPLE, zeros.repeat(2), "").refused().contains("cannot tell which step"));
}

#[test]
fn a_flash_that_changes_nothing_is_a_fault() {
    let only_ticks: Step = |grid| {
        grid.iter_mut().flatten().for_each(|level| *level += 1);
        0
    };
    let ran = check(
        EXAMPLE,
        print(&history(EXAMPLE, only_ticks, 4), 1..=4, HEADINGS[0], spaced),
        "--json",
    );
    assert_eq!((ran.status, &ran.json()["first_wrong_step"]), (1, &json!(2)), "{ran:?}");
}

#[test]
fn one_cell_that_is_left_waiting_at_an_edge_does_not_blame_the_edges() {
    let mut grids = history(EXAMPLE, RIGHT, 12);
    let column = grids[12][0].iter().chain(&grids[12][9]).position(|&level| level == 0).unwrap();
    let cell = (column / 10 * 9, column % 10);
    for (row, column) in
        EXAMPLE.parse::<dumbo::Grid>().unwrap().neighbors(cell, dumbo::Neighbors::Eight)
    {
        grids[12][row][column] = (grids[12][row][column] - 1).max(0);
    }
    grids[12][cell.0][cell.1] = 11;
    let ran = check(EXAMPLE, print(&grids, 1..=12, HEADINGS[0], spaced), "--json");
    assert_eq!(ran.json()["symptoms"], json!(["cascade"]));
}
