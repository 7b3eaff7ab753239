//! Every command under bad flags, closed pipes and full disks.

use std::collections::BTreeSet;

use crate::support::{EXAMPLE, commands, dumbo, dumbo_in};

/// A quick, complete call of each command that prints.
const CALLS: [&str; 13] = [
    "solve grid",
    "run grid --steps 5",
    "trace grid --steps 500",
    "trace grid --steps 500 --avalanches",
    "cycle grid",
    "islands grid",
    "check grid --part1 1656",
    "generate 99x99 --seed 1",
    "census 4x4 --seed 1 --count 50",
    "merge census.json",
    "hunt 4x4 --seed 1 --tries 50",
    "completions bash",
    "man",
];

fn scratch() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("grid"), EXAMPLE).unwrap();
    dumbo_in(folder.path(), "census 4x4 --seed 1 --count 50 -o census.json").ok();
    folder
}

#[test]
fn every_command_has_an_example_a_man_page_and_completions() {
    let names = commands();
    let completions = dumbo("completions fish", "").ok();
    assert_eq!(names.len(), 14);
    for name in names {
        let help = dumbo(&format!("{name} --help"), "").ok();
        assert!(
            help.split_once("Example")
                .is_some_and(|(_, rest)| rest.contains(&format!("dumbo {name}"))),
            "{name}"
        );
        assert!(
            dumbo(&format!("man {name}"), "").ok().contains(&format!(".TH dumbo-{name} 1")),
            "{name}"
        );
        assert!(completions.contains(&format!("-a \"{name}\"")), "{name}");
    }
}

#[test]
fn a_mistyped_command_gets_a_suggestion() {
    for (typed, meant) in [
        ("slove x", "solve"),
        ("genrate 5x5 --seed 1", "generate"),
        ("gen", "generate"),
        ("Trace", "trace"),
    ] {
        assert!(
            dumbo(typed, "").refused().contains(&format!("did you mean `dumbo {meant}`?")),
            "{typed}"
        );
    }
    assert!(dumbo("input", "").refused().contains("input: no such file"));
}

#[test]
fn no_number_makes_any_flag_panic() {
    let folder = scratch();
    let renders = [
        "render grid -o a.gif --steps 3",
        "render grid -o a.png",
        "render grid -o a.gif --digits --waves --from 5 --every 1e18",
        "cycle grid --map a.png --legend",
        "islands grid -o a.png",
        "hunt 4x4 --seed 1 --tries 50 -o hunt.json",
        "render grid -o a.svg --steps 3",
    ];
    for call in CALLS.into_iter().chain(renders) {
        let help = dumbo(&format!("{} -h", call.split(' ').next().unwrap()), "").ok();
        let words: Vec<&str> = help.split_whitespace().collect();
        let numeric = words.windows(2).filter(|pair| {
            pair[0].starts_with("--")
                && pair[1].starts_with('<')
                && !pair[1].contains("FILE")
                && !pair[1].contains("OUT")
        });
        for flag in numeric.map(|pair| pair[0]).collect::<BTreeSet<_>>() {
            // Asked to work for ever, these rightly would.
            let endless = matches!(
                (&call[..4], flag),
                ("trac", "--steps") | ("cens", "--count") | ("hunt", "--tries")
            );
            for number in ["0", "-1", "18446744073709551615", "1e30"] {
                let mut words: Vec<&str> = call.split(' ').collect();
                match words.iter().position(|word| *word == flag) {
                    _ if endless && number.len() > 10 => continue,
                    Some(at) => words[at + 1] = number,
                    None => words.extend([flag, number]),
                }
                let ran = dumbo_in(folder.path(), &words.join(" "));
                assert!((0..=3).contains(&ran.status), "{words:?}: {ran:?}");
                assert!(number != "-1" || ran.status == 2, "{words:?}: {ran:?}");
            }
        }
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let folder = scratch();
    for call in CALLS.into_iter().chain(["--help", "trace grid --steps 1e18"]) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = crate::support::command(folder.path(), call).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{call}");
    }
}

#[test]
fn a_closed_pipe_hides_no_status() {
    let folder = scratch();
    let undecided = "census 10x10 --seed 1 --count 50 --max-steps 20";
    dumbo_in(folder.path(), &format!("{undecided} -o undecided.json"));
    for (call, status) in [
        ("solve grid --max-steps 150", 3),
        ("solve grid missing --json", 2),
        ("run grid --steps 1e18 --max-steps 20 --json", 3),
        ("cycle grid --max-steps 20", 3),
        ("islands grid --max-steps 20", 3),
        ("check grid --part1 1", 1),
        (undecided, 3),
        ("merge undecided.json", 3),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = crate::support::command(folder.path(), call).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{call}");
    }
}

#[test]
fn file_names_cannot_turn_a_message_around() {
    assert!(dumbo("solve a\u{202e}b\x1b", "").refused().contains("a\u{fffd}b\u{fffd}: no such"));
}

#[cfg(unix)]
#[test]
fn an_output_file_is_written_through_a_dangling_link() {
    let folder = scratch();
    std::fs::create_dir(folder.path().join("links")).unwrap();
    for (link, target) in
        [("links/a.png", "b.png"), ("links/b.png", "../real.png"), ("o.png", "o.png")]
    {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    dumbo_in(folder.path(), "render grid -o links/a.png").ok();
    assert!(
        folder.path().join("links/a.png").is_symlink() && folder.path().join("real.png").is_file()
    );
    assert!(
        dumbo_in(folder.path(), "render grid -o o.png").refused().contains("cannot write o.png")
    );
}

#[test]
fn a_png_that_others_could_not_open_is_refused() {
    let folder = scratch();
    for size in ["1000001x1", "1x1000001"] {
        let grid = dumbo(&format!("generate {size} --seed 1"), "").ok();
        std::fs::write(folder.path().join("long"), grid).unwrap();
        for call in ["render long -o a.png", "cycle long --map a.png"] {
            assert!(dumbo_in(folder.path(), call).refused().contains("at most 1000000 a side"));
        }
    }
    dumbo_in(folder.path(), "render long -o a.png --region 0,0,1x1e6").ok();
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let folder = scratch();
    let full = || std::fs::File::options().write(true).open("/dev/full").unwrap();
    for call in CALLS.into_iter().chain(["--help"]) {
        let output = crate::support::command(folder.path(), call).stdout(full()).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{call}");
        assert!(
            String::from_utf8_lossy(&output.stderr).contains("cannot write to standard output"),
            "{call}"
        );
    }
    let mut silenced = crate::support::command(folder.path(), "solve missing");
    assert_eq!(silenced.stderr(full()).status().unwrap().code(), Some(2));
    assert!(
        dumbo("census 4x4 --seed 1 --count 5 -o /dev/full", "")
            .refused()
            .contains("not an ordinary file")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn file_names_need_not_be_utf8() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let folder = scratch();
    let name = |bytes: &'static [u8]| OsStr::from_bytes(bytes);
    std::fs::write(folder.path().join(name(b"\xff")), EXAMPLE).unwrap();
    for (call, file) in [
        ("", name(b"\xff")),
        ("solve --json", name(b"\xff")),
        ("run --steps 1", name(b"\xff")),
        ("trace", name(b"\xff")),
        ("check --part1 1656", name(b"\xff")),
        ("hunt 10x10 --tries 1 --start", name(b"\xff")),
        ("cycle grid --map", name(b"\xff.png")),
        ("islands grid -o", name(b"\xff.png")),
        ("hunt 4x4 --seed 1 --tries 5 -o", name(b"\xff.hunt")),
        ("render grid --steps 2 -o", name(b"\xff.gif")),
        ("census 4x4 --seed 1 --count 5 -o", name(b"\xff.json")),
        ("merge", name(b"\xff.json")),
    ] {
        let output = crate::support::command(folder.path(), call).arg(file).output().unwrap();
        assert!(output.status.success(), "{call}: {output:?}");
    }
}
