//! Projects that are run by real tools, which these tests need: make, gcc, python3 and node.

use std::os::unix::fs::symlink;
use std::process::Command;

use super::tree::{Project, own_answers, own_grid};
use crate::check::mistakes;
use crate::support::{BINARY, Ran, run};

/// The home folder stays the user's, where `python3` and `node` may be set up.
fn check(project: &Project, flags: &str, program: &[&str]) -> Ran {
    let mut command = project.command_for(flags, program);
    command.envs(std::env::var_os("HOME").map(|home| ("HOME", home)));
    project.unchanged_by(command)
}

#[test]
#[ignore = "needs make and gcc"]
fn the_next_make_prints_their_own_answers() {
    let rows = own_grid().replace('\n', "/");
    let source = format!(
        "#include <stdlib.h>\nint main() {{ return system(\"echo {rows} | $DUMBO\") != 0; }}"
    );
    let makefile = "S = $(HOME)/aoc/build/s\nrun: $(S)\n\t@$(S)\n\
                    $(S): s.c\n\t@mkdir -p $(@D)\n\t@gcc -o $@ s.c\n";
    let project = Project::new(&[("day11/s.c", &source), ("day11/Makefile", makefile)]);
    assert!(run(&mut project.command_for("", &["make"])).ok().contains("all 12 grids"));
    let mut make = assert_cmd::Command::new("make");
    make.current_dir(project.path("day11")).env("HOME", project.path("../home"));
    assert_eq!(run(make.env("DUMBO", BINARY)).ok(), own_answers());
}

#[test]
#[ignore = "needs python3"]
fn an_editable_install_leads_into_the_copy() {
    let package = "import os, pathlib, subprocess\n\
        subprocess.run([os.environ['DUMBO'], pathlib.Path(__file__).resolve().parent / 'in'])";
    for (folder, environment) in [("src", ".venv"), (".", "../home/env"), ("lib", "../home/env")] {
        let project = Project::new(&[("pyproject.toml", "")]);
        project.write(&format!("{folder}/aoc/__init__.py"), package);
        project.write(&format!("{folder}/aoc/in"), "GRID");
        let environment = project.path(environment);
        let mut venv = Command::new("python3");
        assert!(
            venv.args(["-m", "venv", "--without-pip"])
                .arg(&environment)
                .status()
                .unwrap()
                .success()
        );
        // This is what `pip install -e` leaves.
        let lib = environment.join("lib").read_dir().unwrap().next().unwrap().unwrap().path();
        let path = project.path(folder);
        std::fs::write(lib.join("site-packages/aoc.pth"), path.to_str().unwrap()).unwrap();
        let python = environment.join("bin/python");
        let ran = check(&project, "", &[python.to_str().unwrap(), "-c", "import aoc"]);
        assert!(ran.ok().contains("all 12 grids"), "{folder}");
    }
}

#[test]
#[ignore = "needs node"]
fn an_npm_workspace_leads_into_the_copy() {
    let package = "require('child_process')\
        .spawnSync(process.env.DUMBO, [__dirname + '/in'], { stdio: 'inherit' })";
    let project = Project::new(&[
        ("packages/data/index.js", package),
        ("packages/data/in", "GRID"),
        ("node_modules/@aoc/other/index.js", ""),
        ("day11/main.js", "require('@aoc/data')"),
    ]);
    symlink("../../packages/data", project.path("node_modules/@aoc/data")).unwrap();
    assert!(check(&project, "", &["node", "main.js"]).ok().contains("all 12 grids"));
}

#[test]
#[ignore = "needs node"]
fn a_final_newline_is_named_in_place_of_a_wrong_rule() {
    let program = include_str!("../../../data/programs/final-newline.js");
    let project = Project::new(&[("day11/a.js", program), ("day11/input.txt", "GRID\n")]);
    let ran = check(&project, "--part 2 --json", &["node", "a.js"]);
    assert_eq!(mistakes(&ran), ["final-newline"]);
}

#[test]
#[ignore = "needs node"]
fn a_program_for_windows_lines_passes_if_there_is_no_input_of_another_form() {
    let program = include_str!("../../../data/programs/windows-lines.js");
    let ran = check(&Project::new(&[("day11/a.js", program)]), "", &["node", "a.js"]);
    assert!(ran.status == 0 && ran.stderr.contains("given Windows line ends"), "{ran:?}");
}
