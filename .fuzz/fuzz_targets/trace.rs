//! The parser of printed traces: no panic, and no raw control character.

#![no_main]

#[allow(dead_code, reason = "the command uses the rest")]
#[path = "../../crates/dumbo-cli/src/check/printed.rs"]
mod printed;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for (width, height) in [(1, 1), (2, 3), (5, 5), (10, 10)] {
        if let Err(message) = printed::read(bytes, width, height) {
            assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
        }
    }
});
