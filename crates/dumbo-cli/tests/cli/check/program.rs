use dumbo_kit::check::{Failure, Output, Part, Trial};
use dumbo_kit::progress::unwatched;
use serde_json::json;

use super::{assert_names, mistakes};
use crate::support::{BINARY, EXAMPLE, Ran, run};

/// Checks a program, with `EXAMPLE` on standard input for when FILE is `-`.
fn check(flags: &str, program: &[&str]) -> Ran {
    let mut command = assert_cmd::Command::new(BINARY);
    command.arg("check").args(flags.split_whitespace()).arg("--").args(program);
    let folder = tempfile::tempdir().unwrap();
    run(command.current_dir(&folder).env("DUMBO", BINARY).write_stdin(EXAMPLE))
}

#[test]
fn a_right_program_passes() {
    assert_eq!(check("", &[BINARY]).ok(), "The program is right on all 12 grids.\n");
    assert_eq!(
        check("--any-size", &[BINARY, "{}"]).ok(),
        "The program is right on all 20 grids.\n"
    );
    check("--part 2", &[BINARY, "--part", "2"]).ok();
    assert_eq!(check("- --json", &[BINARY]).json()["correct"], true);
}

#[test]
fn a_wrong_program_is_diagnosed_on_the_simplest_grid() {
    let ran = check("--json", &[BINARY, "--neighbors", "4", "--max-steps", "2000"]);
    assert_names(&ran, "four-neighbors");
    assert_eq!(ran.json()["grid"][9], "1111111111");
    assert_eq!(mistakes(&check("- --json", &[BINARY, "--wrap"])), ["wraps"]);
    assert_eq!(
        check("--json", &[BINARY, "--steps", "99"]).json()["part2"]["verdict"],
        json!("right")
    );
}

#[test]
fn what_cannot_be_run_or_read_is_refused() {
    assert!(check("", &["no-such-program"]).refused().contains("no program named"));
    assert!(check("", &[BINARY, "--part", "1"]).refused().contains("--part"));
}

#[test]
fn what_a_program_printed_before_it_hung_is_judged() {
    let example: dumbo::Grid = EXAMPLE.parse().unwrap();
    let mut trial = Trial::on_grid(&Part::BOTH, &mut example.search(), &mut unwatched).unwrap();
    let mut hang = || {
        let failure = Some(Failure::Timeout(10));
        let output = Output { stdout: "3028\n".into(), failure, ..Output::default() };
        trial.record(output, &mut unwatched).unwrap()
    };
    let report = (0..100).find_map(|_| hang()).unwrap();
    let fields = json!(report.fields(false));
    assert_eq!(fields["mistakes"], json!(["regains-energy"]));
    assert_eq!(fields["failure"], "timeout");
}

#[cfg(unix)]
mod with_a_shell {
    use std::io::Read;
    use std::path::Path;
    use std::process::{Command, Stdio};

    use super::*;
    use crate::check::prose;

    fn sh(flags: &str, script: &str) -> Ran {
        check(flags, &["sh", "-c", script])
    }

    #[test]
    fn a_program_with_its_own_input_is_pointed_to_the_file_form() {
        let script = "echo 1656; echo \"195 ($$ ms)\"";
        assert!(sh("", script).refused().contains("dumbo check FILE --"));
        sh("-", script).ok();
    }

    #[test]
    fn a_program_that_reads_its_grid_and_ignores_it_is_at_fault() {
        let ran = sh("", "cat >/dev/null; echo 0; echo 7");
        assert!(
            ran.status == 1 && prose(&ran).contains("Part 1 is the same for every grid"),
            "{ran:?}"
        );
    }

    /// A script that has the right answers in `$a` and `$b`.
    fn solved(then: &str) -> String {
        format!(
            "g=$(cat); part() {{ echo \"$g\" | \"$DUMBO\" --part \"$@\" | cut -c9-; }}; a=$(part 1); b=$(part 2); {then}"
        )
    }

    #[test]
    fn of_standard_error_only_what_dbg_writes_is_read() {
        let warning = "echo ' --> src/main.rs:7:9' >&2; echo 'warning: 2 warnings' >&2";
        let dbg = "printf '[src/main.rs:75:5] %s = %s\\n' flashes $a step $b >&2";
        sh("", &solved(&format!("{warning}; {dbg}"))).ok();
        assert!(sh("", &solved(warning)).refused().contains("cannot find the answer"));
    }

    #[test]
    fn a_program_that_never_answers_is_judged_by_its_grids() {
        let script = |rule| format!("\"$DUMBO\" trace --steps 30 {rule}; exit 1");
        for flags in ["--json", "- --json"] {
            assert_names(&sh(flags, &script("--neighbors 4")), "four-neighbors");
            assert!(sh(flags, &script("")).refused().contains("without an answer"));
        }
    }

    #[test]
    fn a_mistake_is_named_only_if_it_explains_every_grid() {
        let ran = sh("--json", &solved("echo $a | sed -E 's/(.)(.)$/\\2\\1/'; echo $b"));
        assert_eq!((mistakes(&ran), &ran.json()["symptoms"]), (vec![], &json!(["tally"])));
        let sometimes = "case $g in 17*) part 1 --neighbors 4;; *) echo $((a + 7));; esac; echo 0";
        assert_eq!(mistakes(&sh("--json", &solved(sometimes))), [""; 0]);
        for (script, name) in [
            ("part 1 --steps 37; echo $b", "other-steps"),
            ("part 1 --steps $b; echo $b", "runs-to-sync"),
            ("echo $((a + 1656)) $b", "example-in-counter"),
        ] {
            assert_names(&sh("--json", &solved(script)), name);
        }
    }

    #[test]
    fn patterns_across_grids_are_told() {
        for (script, words) in [
            ("echo $((2 * a)) $b", "2 times the right answer"),
            ("echo $((a + 1)) $b", "too high by 1"),
            ("echo $a $((b > 600 ? 0 : b))", "not at step 786"),
        ] {
            let ran = sh("", &solved(script));
            assert!(ran.status == 1 && prose(&ran).contains(words), "{ran:?}");
        }
    }

    #[test]
    fn unlabeled_answers_are_found_amid_other_numbers() {
        sh("", &solved("echo 1656 195; echo $$; echo $b; echo 10 10; echo $a")).ok();
        assert!(sh("", &solved("echo $b")).refused().contains("give --part 2"));
        sh("", &solved("for n in $(seq 1 $b); do echo $n; done; echo $a")).refused();
    }

    #[test]
    fn the_grids_that_a_program_prints_are_compared_too() {
        let script = "g=$(cat); echo \"$g\" | \"$DUMBO\" trace --wrap; echo 'Part 1: 1'";
        let ran = sh("--json --part 1", script);
        assert_eq!(
            (mistakes(&ran), &ran.json()["symptoms"]),
            (vec!["wraps".into()], &json!(["edges-only"]))
        );
    }

    #[test]
    fn a_crash_shows_its_standard_error_without_control_characters() {
        let crash = r"printf 'bad \033[2J\007index\n' >&2; exit 3";
        assert!(sh("", "echo a\u{202e}b").refused().contains("| a\u{fffd}b\n"));
        assert!(sh("", crash).refused().contains("| bad index\n"));
        let only_10x10 =
            format!("g=$(cat); [ ${{#g}} = 109 ] || {{ {crash}; }}; echo \"$g\" | \"$DUMBO\"");
        sh("", &only_10x10).ok();
        let ran = sh("--any-size --json", &only_10x10);
        assert_eq!((ran.status, &ran.json()["failure"]), (1, &json!("crash")));
        assert!(
            ran.stderr.contains("| bad index\n") && ran.stderr.contains("swapped rows"),
            "{ran:?}"
        );
    }

    #[test]
    fn part_1_after_another_number_is_not_taken_for_part_2() {
        assert!(sh("-", "echo Step 100; echo Flashes 1656").refused().contains("--part"));
    }

    /// It does nothing that would shorten the time, so the machine's speed does not matter.
    #[test]
    fn a_hang_is_cut_off_once_it_has_had_time_to_build() {
        assert!(sh("- --timeout 1", "exec sleep 600").refused().contains("limit of 12 s"));
    }

    #[test]
    fn a_flood_is_cut_off_and_what_came_before_it_is_judged() {
        let flood = "while :; do printf '%9999s' . >&2; done";
        assert!(sh("--timeout 200", flood).refused().contains("8 MiB"));
        let ran = sh("- --timeout 200 --json", &format!("echo 3028; {flood}"));
        assert_names(&ran, "regains-energy");
        assert_eq!(ran.json()["failure"], "flood");
    }

    #[test]
    fn python_is_told_to_write_utf_8() {
        sh("", "[ \"$PYTHONIOENCODING\" = utf-8 ] && \"$DUMBO\"").ok();
    }

    #[test]
    fn part_2_is_not_held_against_a_program_if_the_grid_never_synchronizes() {
        let mut command = assert_cmd::Command::new(BINARY);
        command.args(["check", "-", "--", "sh", "-c", "\"$0\" --part 1; exit 1", BINARY]);
        assert!(run(command.write_stdin("09")).stderr.contains("part 2 cannot be judged"));
        run(&mut command).ok();
    }

    /// Runs a script whose child holds a named pipe open, and returns once that child is gone.
    fn leave_a_child(then: &str, folder: &Path) -> Option<i32> {
        let pipe = folder.join("pipe");
        let grid = folder.join("grid");
        std::fs::write(&grid, EXAMPLE).unwrap();
        std::fs::create_dir(folder.join("temporary")).unwrap();
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let script = format!("exec 3>pipe; sleep 600 & {then}");
        let mut dumbo = Command::new(BINARY)
            .args(["check", "grid", "--timeout", "600", "--", "sh", "-c", &script])
            .current_dir(folder)
            .env("TMPDIR", folder.join("temporary"))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        std::fs::File::open(pipe).unwrap().read_to_end(&mut Vec::new()).unwrap();
        dumbo.wait().unwrap().code()
    }

    #[test]
    fn no_process_or_file_is_left_behind() {
        for (then, status) in
            [("echo 1656 195", 0), ("kill -INT $PPID; wait", 130), ("kill -QUIT $PPID; wait", 130)]
        {
            let folder = tempfile::tempdir().unwrap();
            assert_eq!(leave_a_child(then, folder.path()), Some(status));
            assert_eq!(folder.path().join("temporary").read_dir().unwrap().count(), 0);
        }
    }
}
