//! What is different on Windows: paths, programs that are `.cmd` files, and wildcards.

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use tempfile::TempDir;

use crate::support::{BINARY, Ran, dumbo, dumbo_in, run};

const ALL_RIGHT: &str = "The program is right on all 12 grids.\n";

/// A home folder with `Aoc\input.txt`, and with a `tools` that is all of the `PATH`.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        home.write(r"Aoc\input.txt", &dumbo("generate --puzzle --seed 2", "").ok());
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        dunce::canonicalize(&self.0).unwrap().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn check(&self, program: &[&str]) -> Ran {
        let mut command = Command::new(BINARY);
        command.args(["check", "--timeout", "200", "--"]).args(program);
        command.env("DUMBO", BINARY).env("USERPROFILE", self.0.path());
        run(command.env("PATH", self.path("tools")).current_dir(self.path("Aoc")))
    }
}

#[test]
fn an_absolute_path_leads_into_the_copy_however_it_is_spelled() {
    let home = Home::new();
    let path = home.path(r"Aoc\input.txt").display().to_string();
    for spelled in [
        path.clone(),
        path.replace('\\', "/"),
        path.replace('\\', r"\\"),
        path.to_lowercase(),
        r"%USERPROFILE%\Aoc\input.txt".into(),
    ] {
        home.write(r"Aoc\solve.cmd", &format!("@\"%DUMBO%\" \"{spelled}\"\r\n"));
        assert_eq!(home.check(&[r".\solve.cmd"]).ok(), ALL_RIGHT, "{spelled}");
    }
}

#[test]
fn an_absolute_path_may_be_an_argument() {
    let home = Home::new();
    let path = home.path(r"Aoc\input.txt");
    assert_eq!(home.check(&[BINARY, path.to_str().unwrap()]).ok(), ALL_RIGHT);
}

#[test]
fn a_message_has_their_path_and_not_that_of_the_copy() {
    let home = Home::new();
    home.write(r"Aoc\solve.cmd", "@type input.txt >nul\r\n@echo %CD%>&2\r\n@exit 1\r\n");
    let message = home.check(&[r".\solve.cmd"]).refused();
    assert!(message.contains(&format!("| {}\n", home.path("Aoc").display())), "{message}");
}

#[test]
fn a_cmd_file_is_found_by_its_bare_name() {
    let home = Home::new();
    // Node installs both.
    home.write(r"tools\npm", "#!/usr/bin/env bash\n");
    home.write(r"tools\npm.cmd", "@if \"%1\"==\"start\" \"%DUMBO%\" input.txt\r\n");
    assert_eq!(home.check(&["npm", "start"]).ok(), ALL_RIGHT);
}

#[test]
fn a_program_that_is_named_without_its_ending_runs_from_the_copy() {
    let home = Home::new();
    home.write(r"Aoc\solve.cmd", "@\"%DUMBO%\" \"%~dp0input.txt\"\r\n");
    assert_eq!(home.check(&[r".\solve"]).ok(), ALL_RIGHT);
}

#[test]
fn wildcards_stand_for_files() {
    let folder = tempfile::tempdir().unwrap();
    let dumbo = |arguments: &str| dumbo_in(folder.path(), arguments);
    let census = "census 4x4 --seed 1 --count 100";
    for shard in 0..2 {
        dumbo(&format!("{census} --shard {shard}/2 --out [a]shard-{shard}.json")).ok();
    }
    let sum = dumbo("merge [a]shard-0.json [a]shard-1.json").ok();
    assert_eq!(dumbo("merge [a]shard-*.json").ok(), sum);
    assert_eq!(dumbo("merge [A]SHARD-?.json").ok(), sum);
    assert!(dumbo("merge other-*.json").refused().contains("no file matches other-*.json"));

    for name in ["a.txt", "b.txt"] {
        fs::write(folder.path().join(name), "99\n99\n").unwrap();
    }
    assert_eq!(dumbo("*.txt").ok(), dumbo("a.txt b.txt").ok());
}
