//! A program's source and its output: no panic, and a grid that is put into a source is found there.

#![no_main]

use dumbo::Generator;
use dumbo_kit::check::{Intake, Output, Part, Template, Trial};
use dumbo_kit::progress::unwatched;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let grid = Generator::new(10, 10, 1).unwrap().grid(0);
    if let Some(source) = Template::new(bytes.to_vec()) {
        let changed = source.with(&grid);
        assert_eq!(changed.len(), bytes.len());
        assert!(Template::new(changed).unwrap().grids().any(|found| *found == grid));
    }
    // A form feed parts the outputs of several runs. Judging those is slow, so one has a tiny grid.
    let tiny = Generator::new(2, 2, 1).unwrap().grid(0);
    let mut trial = match bytes.starts_with(b"\x0c") && bytes.len().is_multiple_of(16) {
        true => Trial::on_our_grids(&Part::BOTH, false, &mut unwatched).unwrap(),
        false => Trial::on_grid(&Part::BOTH, &mut tiny.search(), &mut unwatched).unwrap(),
    };
    for printed in bytes.split(|&byte| byte == b'\x0c').cycle() {
        let output = Output::new(printed, printed, None, Intake::Data);
        if !matches!(trial.record(output, &mut unwatched), Ok(None)) {
            break;
        }
    }
});
