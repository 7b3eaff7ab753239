//! The reader, on grids as people save them and on what must be refused.

use std::io::Read;
use std::path::Path;

use dumbo::{Generator, Grid, Labels, ReadError, ReadErrorKind, Reader};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

/// Hands out one byte at a time, as a slow pipe might.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

/// Reads the bytes whole and in a trickle, which must come to the same.
pub fn read(bytes: impl AsRef<[u8]>) -> Result<(Grid, usize), String> {
    let outcome = |read: Result<(Grid, Vec<_>), ReadError>| {
        read.map(|(grid, notes)| (grid, notes.len())).map_err(|error| error.to_string())
    };
    let whole = outcome(Reader::new().read(bytes.as_ref()));
    assert_eq!(outcome(Reader::new().read(Trickle(bytes.as_ref()))), whole);
    whole
}

pub fn file(name: impl AsRef<Path>) -> Vec<u8> {
    std::fs::read(Path::new("tests/data").join(name)).unwrap()
}

#[test]
fn every_saved_form_is_the_clean_grid() {
    let (clean, _) = read(file("same/clean.txt")).unwrap();
    assert_eq!(clean.solve().part1, 1656);
    for entry in std::fs::read_dir("tests/data/same").unwrap() {
        let name = entry.unwrap().file_name();
        let titles = usize::from(name == "title.txt" || name == "step-header.txt");
        assert_eq!(
            read(file(Path::new("same").join(&name))),
            Ok((clean.clone(), titles)),
            "{name:?}"
        );
    }
}

#[test]
fn every_refused_file_is_told_its_fault() {
    let faults = [
        (
            "cut-off.txt",
            "line 10, column 1: this row has 4 levels, but the others have 10; it is short",
        ),
        ("empty-cell.csv", "line 1, column 3: a cell is empty"),
        ("empty.txt", "there is no grid"),
        ("flattened.txt", "line 1, column 1: is this one row of 100 levels, or a 10x10 grid?"),
        ("git-crypt.txt", "the file is still encrypted by git-crypt"),
        ("letter-in-first-row.txt", "line 1, column 1: 'O' is not a level"),
        ("letter-in-last-row.txt", "line 10, column 10: 'l' is not a level"),
        ("level-ten.txt", "line 2, column 3: 10 is above 9"),
        ("negative.txt", "line 2, column 3: this level is negative"),
        ("not-logged-in.txt", "line 1, column 1: this is the site's request to log in"),
        ("only-blank.txt", "there is no grid"),
        ("short-first-row.txt", "line 1, column 1: this row has 9 levels, but the others have 10"),
        ("short-row.txt", "line 4, column 1: this row has 9 levels, but the others have 10"),
        (
            "spreadsheet-rounded.csv",
            "line 1, column 1: a spreadsheet turned this row into a number",
        ),
        ("two-grids.txt", "line 12, column 1: a second grid starts here"),
        (
            "array.npy",
            "this is a NumPy file; save it as text with numpy.savetxt, or use the Python",
        ),
        ("fraction.csv", "line 2, column 5: 5.5 is not a whole number"),
        ("letter-in-code.txt", "line 1, column 11: 'O' is not a level"),
        ("numpy-shortened.txt", "line 5, column 3: cells were left out here, as NumPy"),
        (
            "short-last-row-in-code.txt",
            "line 10, column 1: this row has 9 levels, but the others have 10",
        ),
        (
            "two-grids-in-code.txt",
            "line 11, column 11: a second grid starts here; give one grid at a time (the first starts on line 1)",
        ),
        ("column-of-null.json", "line 1, column 30: 'n' is not a level"),
        ("dashes-in-last-row.txt", "line 10, column 3: '-' is not a level"),
        ("notebook-with-an-answer.ipynb", "line 4, column 5: there is no grid"),
        ("row-of-nan.csv", "line 10, column 1: 'n' is not a level"),
        ("short-and-lettered.txt", "line 10, column 6: 'x' is not a level"),
        ("shortened-at-the-end.txt", "line 1, column 86: cells were left out"),
        ("web-page.txt", "line 1, column 1: this is a web page"),
    ];
    assert_eq!(std::fs::read_dir("tests/data/refused").unwrap().count(), faults.len());
    for (name, fault) in faults {
        let error = read(file(format!("refused/{name}"))).unwrap_err();
        assert!(error.starts_with(fault), "{name}: {error}");
    }
}

#[test]
fn the_rules_settle_other_forms_too() {
    for (text, rows) in [
        ("10", "10"),
        ("1\n2\n3", "1/2/3"),
        ("[1 2; 3 4]", "12/34"),
        ("[1, 2,\n 3, 4]", "1234"),
        ("grid = [\n1;2\n3;4\n]", "12/34"),
        ("Test #2\n123\n456\n1 star", "123/456"),
        ("[[1; 2]; [3; 4]]", "12/34"),
        ("1. 2.0\n3.000e+00 0.4e1", "12/34"),
        ("1,0;2\n3;4,00", "12/34"),
        ("1,0\t\n3,0\t", "10/30"),
        (r#"{"grid":[1,2,3,4,5,6],"width":3}"#, "123/456"),
        (r#"{"day":11,"name":"input 2","rows":["12","34"]}"#, "12/34"),
        ("12\n34\n", "12/34"),
        ("1 2; 3 4", "12/34"),
        ("12x2 grid:\n548314322327\n458547115264", "548314322327/458547115264"),
        ("> 5483\n> > 2745\n> 5264 <- here\n> 6141", "5483/2745/5264/6141"),
        ("solve(\"5483\n2745\n5264\n6141\", 100)", "5483/2745/5264/6141"),
        ("g: [[u8; 8]; 2] = [\n[5,4,8,3,1,4,3,2],\n[2,7,4,5,8,5,4,7]]", "54831432/27458547"),
        ("1 2\n3 4user@laptop:~$", "12/34"),
        ("123\n\n456\n789", "123/456/789"),
        ("123\n456\nAgain:\n123\n456", "123/456"),
        ("[[1,2],[3,4]]\n[[1,2],[3,4]]", "12/34"),
        ("[[1u8, 2_i32], [Some(3), np.float64(4.0)]]", "12/34"),
        ("1\u{200b}2\u{feff}3\n456", "123/456"),
        ("5483\n2745\n5264\n6141\n1656 flashes", "5483/2745/5264/6141"),
        ("V1 V2 V3\n5 4 8\n2 7 4", "548/274"),
        (r#"{"2021":[[9,9],[9,9]],"grid":["12","34"]}"#, "12/34"),
        ("1,2,\n3,4,\n", "12/34"),
        ("((1, 2), (3, 4))", "12/34"),
        ("[ [1,2]\n, [3,4]\n]", "12/34"),
        ("[\"1 2 3\", \"4,5,6\"]", "123/456"),
        ("'1 2' '3 4'", "12/34"),
        ("Advent of Code 2021, day 11\n1234\n5678", "1234/5678"),
        ("| 1 | 2 |\n| 3 | 4 |", "12/34"),
        ("grid = [\n  [1, 2],\n  [3, 4],\n]\n", "12/34"),
        ("\u{201c}123\u{201d},\n\u{201c}456\u{201d}", "123/456"),
        ("'123\\r\\n456\\r\\n'", "123/456"),
        ("\"123\\n\\\n 456\"", "123/456"),
        ("# 999\n# 999\n123\n456", "123/456"),
        ("# 2021, day 11\n// 123\n// 456", "123/456"),
        ("My input\n--------\n123\n456\n\nGood luck!", "123/456"),
        ("\u{feff}Title\r\n\r\n# 1 2\r\n\r\n# 3 4\r\n", "12/34"),
        (r#"{"steps":12,"total_flashes":"3","grid":["12","34"]}"#, "12/34"),
        (r#"{"grid":["1","2"],"file":"a \"grid\": 7"}"#, "1/2"),
        ("{\n  \"grid\": [\n    [1, 2],\n    [\"3\", \"4\"]\n  ],\n  \"n\": [5]\n}", "12/34"),
        (r#"{"grid": "123/456", "part1": 9}"#, "123/456"),
    ] {
        let grid = read(text).unwrap_or_else(|error| panic!("{text:?}: {error}")).0;
        assert_eq!(grid.to_string().replace('\n', "/"), rows, "{text:?}");
    }
}

#[test]
fn what_the_rules_do_not_settle_is_refused() {
    for (text, fault) in [
        ("10 11\n12 13", "line 1, column 1: 10 is above 9"),
        ("1 2 345", "line 1, column 5: 345 is above 9"),
        ("123 4567 890", "line 1, column 5: this row has 4 levels, but the others have 3"),
        ("1\t\t3\n4\t\t6", "line 1, column 3: a cell is empty"),
        ("1,2,3\n,3,4", "line 2, column 1: a cell is empty"),
        ("1;2;3\n4;5 6", "line 2, column 5: this row mixes ';'"),
        ("1.0 2.5", "line 1, column 5: 2.5 is not a whole number"),
        ("1.0 1.2e+01", "line 1, column 5: 12 is above 9"),
        ("1,0;2,5\n3,0;4,0", "line 1, column 5: 2.5 is not a whole number"),
        ("5,48E+09\n2745854711", "line 1, column 3: a spreadsheet"),
        ("[[1,2],\n [3,4],", "line 2, column 3: a bracket is never closed"),
        ("[[1,2],[3,4]]\n[[1,2],[3,5]]", "line 2, column 3: a second grid"),
        ("123\n456\nNext\n123\n457", "line 4, column 1: a second grid"),
        ("123\n\n456\n789\n012", "line 3, column 1: a second grid"),
        (
            "{\"grid\":[\"12\",\"34\"]}\n{\"grid\":[\"12\",\"35\"]}",
            "line 2, column 11: a second grid",
        ),
        ("OOl4\n1234\n5678", "line 1, column 1: 'O' is not a level"),
        ("1234\n5678\n1 x x x", "line 3, column 3: 'x' is not a level"),
        ("array([[1, 2],\n       [3, 4]])", "line 1, column 9: there is no grid of 4x4 or more"),
        ("123\n???\n456", "line 2, column 1: '?' is not a level"),
        ("#DIV/0!,2,3,4\n5,6,7,8", "line 1, column 1: '#' is not a level"),
        ("Puzzle input: 12345\n67890", "line 1, column 15: this number after a label"),
        ("grid_day11 = [[1 2 3]\n [4 5 6]]", "line 1, column 16: there is no grid of 4x4"),
        ("1,2,3\n5,None,6", "line 2, column 3: 'N' is not a level"),
        ("[[1,2,3],\n[null,null,1]]", "line 2, column 2: 'n' is not a level"),
        ("[[1,2],[],[3,4]]", "line 1, column 9: a cell is empty"),
        ("404 Not Found", "line 1, column 5: there is no grid"),
        ("404: Not Found", "line 1, column 4: there is no grid"),
        ("PK\u{3}\u{4}", "this is a spreadsheet (.xlsx)"),
        ("1234\n5678\n1234\n5678\n----\n1234\n5678\n1234\n5679", "line 6, column 1: a second grid"),
        ("[[1 2]\n [3 4]\n ...\n [5 6]]", "line 4, column 3: cells were left out"),
        (r#"{"a":["12","34"],"b":["56","78"]}"#, "line 1, column 24: a second grid"),
        (
            r#"{"width":4,"grid":[1,2,3,4,5,6]}"#,
            "line 1, column 20: a row of 6 levels does not fit",
        ),
        (r#"{"grid":"12/3"#, "line 1, column 14: a bracket is never closed"),
        ("12\u{0}3", "this is binary data"),
        ("$ python day11.py\n1634\n$ ", "line 2, column 1: there is no grid"),
        (&"- 5\n".repeat(100), "line 1, column 3: there is no grid"),
        ("548...\n274...\n526...\n614...", "line 1, column 4: cells were left out"),
        (
            "5,4,8,3,,4\n2,7,4,5,,5\n5,2,6,4,,5\n6,1,4,1,,3\n6,3,5,7,,8",
            "line 1, column 10: with `4`",
        ),
        ("5,4,8,\n2,7,4,\n5,2,6,\n6,1,4,", "line 4, column 6: a cell is empty"),
        ("5,4,8\n2,7,4\n,,", "line 3, column 1: a cell is empty"),
        ("x,5,4\nx,2,7\nx,5,2", "line 2, column 1: 'x' is not a level"),
        ("#REF!,5,4\n#REF!,2,7\n#REF!,5,2", "line 2, column 2: 'R' is not a level"),
        ("< 5483\n< 2745\n---\n> 5264\n> 6141", "line 2, column 3: a second grid"),
        ("54831\n27458\n5x", "line 3, column 2: 'x' is not a level"),
        ("nan,5,4\nnan,2,7", "line 1, column 1: 'n' is not a level"),
        ("A,B,C,D,E\n5,4,8,3\n2,7,4,5", "line 1, column 1: with `A,B,C,D,E` here, the 4x2 block"),
        ("1 54831\n2 27458\n4 61413\n5 63573", "line 3, column 1: with `4` here, the 5x4 block"),
        ("5x5 Matrix:\n54831\n27458\n52645", "line 1, column 1: with `5x5 Matrix:` here"),
        ("54831\n27458\nShow 3 more lines", "line 3, column 1: with `Show 3 more lines` here"),
        ("54831\n27458\n#52645\n61413\n63573", "line 3, column 1: with `#52645` here"),
        ("// 54831\n27458\n52645\n61413\n63573", "line 1, column 1: with `// 54831` here"),
        ("input: 5483\n2745\n5264\n6141", "line 1, column 8: this number after a label"),
        (" 54831\n 27458\n-52645\n+52646\n 61413", "line 3, column 1: '-' is not a level"),
        ("5483 1432\n2745 8547\n5264 5561", "line 2, column 1: a second grid"),
        (
            "1: 54831\n2: 27458\n3: 52645\n4: 61413\n6: 63573\n7: 41675",
            "line 5, column 1: with `6:` here",
        ),
        ("54831>\n27458>\n52645>", "line 1, column 6: '>' is not a level"),
        ("54831\n27458\n52Killed", "line 3, column 3: 'K' is not a level"),
    ] {
        let error = read(text).expect_err(text);
        assert!(error.starts_with(fault), "{text:?}: {error}");
    }
}

#[test]
fn a_width_cuts_a_single_row_and_checks_any_other() {
    let cut = |width, text: &str| {
        Reader::new().with_width(width).read(text.as_bytes()).map(|(grid, _)| grid.height())
    };
    let flat = "7".repeat(25);
    assert_eq!(
        (cut(5, &flat).unwrap(), cut(25, &flat).unwrap(), cut(2, "12\n34").unwrap()),
        (5, 1, 2)
    );
    for (width, text) in [(4, flat.as_str()), (0, "12"), (1, "12\n34")] {
        assert!(matches!(cut(width, text).unwrap_err().kind(), ReadErrorKind::Width { .. }));
    }
    assert_eq!(flat.parse::<Grid>().unwrap().width(), 25);
    assert_eq!(read("7".repeat(16)).unwrap().0.width(), 16);
}

#[test]
fn very_long_lines_are_read_in_pieces() {
    let grid = Generator::new(70_001, 3, 1).unwrap().grid(0);
    assert_eq!(grid.to_string().parse::<Grid>().unwrap(), grid);
    let spaced: String = grid.to_string().chars().flat_map(|c| [c, '\u{a0}']).collect();
    assert_eq!(spaced.parse::<Grid>().unwrap(), grid);
    let error = format!("{}x", "1".repeat(200_000)).parse::<Grid>().unwrap_err();
    assert_eq!(error.place(), Some((1, 200_001)));
}

#[test]
fn a_fault_after_many_like_rows_has_its_place() {
    let grid = Generator::new(30, 40_000, 1).unwrap().grid(0);
    for (between, before, after) in
        [("", "", "\r\n"), (",", "", "\n"), (", ", "[", "], "), (" ", "", "\n\n")]
    {
        let row = |row: &[u8]| {
            format!(
                "{before}{}{after}",
                Vec::from_iter(row.iter().map(u8::to_string)).join(between)
            )
        };
        let mut text = String::from_iter(grid.rows().map(row));
        assert_eq!(text.parse::<Grid>().unwrap(), grid);
        let at = text.len() / 2 + text[text.len() / 2..].find('7').unwrap();
        text.replace_range(at..=at, "x");
        let line = 1 + text[..at].matches('\n').count();
        let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        assert_eq!(
            text.parse::<Grid>().unwrap_err().place(),
            Some((line as u64, (1 + at - start) as u64))
        );
    }
}

#[test]
fn the_last_of_some_very_long_rows_is_missed_if_it_is_damaged() {
    let text = Generator::new(300_000, 6, 1).unwrap().grid(0).to_string();
    let cut = text[..text.len() - 5].parse::<Grid>().unwrap_err().to_string();
    assert!(cut.starts_with("line 6, column 1: this row has 299995 levels"), "{cut}");
    let (rows, last) = text.split_at(text.len() - 300_000);
    assert!(format!("{rows}<em>{}</em>{}", &last[..1], &last[1..]).parse::<Grid>().is_err());
}

#[test]
fn a_heading_is_not_taken_from_rows_that_were_folded() {
    let text = format!("input: {}\n", Generator::new(10, 500, 1).unwrap().grid(0));
    assert!(Reader::new().with_labels(Labels::Header).read(text.as_bytes()).is_err());
}

#[test]
fn endless_streams_are_refused() {
    let error = |byte| Reader::new().read(std::io::repeat(byte)).unwrap_err();
    assert!(matches!(error(0).kind(), ReadErrorKind::Binary));
    assert!(matches!(error(b'7').kind(), ReadErrorKind::TooManyCells));
    assert!(matches!(error(b' ').kind(), ReadErrorKind::TooManyLines));
    for line in ["\n", "hello\n", "1.0 x\n", "]\n"] {
        let error = line.repeat(17 << 20).parse::<Grid>().unwrap_err();
        assert!(matches!(error.kind(), ReadErrorKind::TooManyLines), "{line:?}");
    }
}

#[test]
fn a_comment_that_could_be_a_lost_row_gets_a_note() {
    for (text, notes) in [
        ("#123\n456\n789", 1),
        ("123\n###\n789", 1),
        ("# 12\n# 34\n\n56\n78", 1),
        ("123\n# day 11\n789", 0),
    ] {
        assert_eq!(
            read(text).map(|(grid, notes)| (grid.height(), notes)),
            Ok((2, notes)),
            "{text:?}"
        );
    }
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..Config::default() })]

    #[test]
    fn printing_and_parsing_keeps_the_levels(width in 1..40usize, height in 1..6usize, seed: u64) {
        let grid = Generator::new(width, height, seed).unwrap().grid(0);
        prop_assert_eq!(grid.to_string().parse::<Grid>().unwrap(), grid);
    }

    #[test]
    fn forms_may_be_mixed(
        (width, height, seed) in (3..12usize, 2..6usize, any::<u64>()),
        between in select(&["", " ", ",", ", ", ";", "\t", "\",\"", "\u{a0}"][..]),
        around in select(&[("", ""), ("\"", "\","), ("[", "],"), ("  {", "}\t"), ("\t'", "'")][..]),
        mark in select(&["", "# ", "//"][..]),
        end in select(&["\n", "\r\n", "\r", "\n\n", "\r\n \r\n"][..]),
        head in select(&["", "\u{feff}", "Day 11 input\n", "```\n", "\n\n", "# Notes\n"][..]),
        utf16: bool,
    ) {
        let grid = Generator::new(width, height, seed).unwrap().grid(0);
        let line = |row: &[u8]| {
            let cells: Vec<String> = row.iter().map(u8::to_string).collect();
            format!("{mark}{}{}{}{end}", around.0, cells.join(between), around.1)
        };
        let text = head.to_string() + &grid.rows().map(line).collect::<String>();
        let units = "\u{feff}".encode_utf16().chain(text.encode_utf16());
        let bytes = if utf16 { units.flat_map(u16::to_le_bytes).collect() } else { text.clone().into_bytes() };
        prop_assert_eq!(read(bytes).map(|(grid, _)| grid), Ok(grid), "{:?}", text);
    }

    #[test]
    fn messages_hold_no_control_characters(text in "[0-9a\\n,\\[\\]#\\x01\\x07\\x1b\\x7f\\u{9b}\\u{202e}]{0,20}") {
        let shown = match Reader::new().read(text.as_bytes()) {
            Ok((_, notes)) => notes.iter().map(ToString::to_string).collect(),
            Err(error) => format!("{error:#}"),
        };
        prop_assert!(!shown.contains(|c: char| c != '\n' && c.is_control() || c == '\u{202e}'), "{:?}", shown);
    }
}
