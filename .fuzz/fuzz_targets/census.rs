//! Census files: no panic in reading one, and what is accepted can be merged, reported and saved.

#![no_main]
#![allow(dead_code, reason = "the command uses the rest of these modules")]

#[path = "../../crates/dumbo-cli/src/census/mod.rs"]
mod census;
#[path = "../../crates/dumbo-cli/src/natural.rs"]
mod natural;
#[path = "../../crates/dumbo-cli/src/values.rs"]
mod values;
#[path = "../../crates/dumbo-cli/src/words.rs"]
mod words;

use census::{Census, Shard, report};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Census::from_json(bytes);
    // A fuzzer cannot guess a checksum, so the right one is put in.
    let Ok(unchecked) = serde_json::from_slice::<Census>(bytes) else { return };
    let Ok(census) = Census::from_json(unchecked.to_json().unwrap().to_string().as_bytes()) else {
        return;
    };
    assert_eq!(census, unchecked);
    let mut sum = Census::new(census.settings.clone(), Shard::WHOLE);
    sum.add(&census.done, census.tally.clone()).unwrap();
    assert_eq!(sum.add(&census.done, census.tally).is_ok(), census.done.is_empty());
    report::write(&sum, &mut Vec::new()).unwrap();
});
