//! The kit, for the page's workers. It only converts and calls.
//!
//! Cells cross as arrays, and all else as JSON, whose TypeScript types `Tsify` writes. Steps and
//! totals in JSON are text, since JavaScript's numbers would round them.

#![cfg(target_family = "wasm")]

mod crossing;
mod fate;
mod islands;
mod pictures;
mod play;
mod reading;
mod rule;

use crossing::Answer;
use dumbo::Cycle;
use dumbo_kit::islands::Catalog;
use dumbo_kit::play::{Cascade, Moment, Timeline};
use rule::Rule;
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// A grid, with all that has been found out about it.
#[wasm_bindgen]
pub struct World {
    timeline: Timeline<'static>,
    moment: Moment,
    /// The step that was last explained.
    cascade: Option<(u64, Cascade)>,
    cycle: Option<Cycle>,
    catalog: Option<Catalog>,
}

#[wasm_bindgen]
impl World {
    /// At step 0.
    #[wasm_bindgen(constructor)]
    pub fn new(width: usize, levels: Vec<u8>, rule: Ts<Rule>) -> Answer<Self> {
        let timeline = Timeline::new(rule.to_rust()?.grid(width, levels)?.into_search());
        Ok(Self { moment: timeline.moment(), timeline, cascade: None, cycle: None, catalog: None })
    }
}
