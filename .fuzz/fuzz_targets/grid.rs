//! The grid reader: no panic, no raw control character, and what it accepts prints and reads back.

#![no_main]

use dumbo::{Grid, Labels, Reader, Rule};
use dumbo_kit::input::Input;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Input::read_best(bytes, &Reader::new(), Rule::CLASSIC);
    for labels in [Labels::None, Labels::Header, Labels::Index, Labels::Both] {
        if let Ok((grid, _)) = Reader::new().with_labels(labels).read(bytes) {
            assert_eq!(grid.levels().len(), grid.width() * grid.height());
        }
    }
    for block in dumbo::internal::blocks(bytes) {
        assert!(block.cells.len().is_multiple_of(block.width));
    }
    let _ = Reader::new().with_width(4).read(bytes);
    let shown = match Reader::new().read(bytes) {
        Ok((grid, notes)) => {
            assert_eq!(grid.levels().len(), grid.width() * grid.height());
            assert_eq!(grid.to_string().parse::<Grid>().unwrap(), grid);
            // Without notes, it guesses at no labels.
            let has_doubt = notes.iter().any(dumbo::Note::doubts_labels);
            if !has_doubt && let Ok(text) = str::from_utf8(bytes) {
                assert_eq!(text.parse::<Grid>().unwrap(), grid);
            }
            notes.iter().map(ToString::to_string).collect()
        }
        Err(error) => format!("{error:#}"),
    };
    assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
});
