//! Files to take away.

use dumbo_kit::number::count;
use dumbo_kit::picture::map::Map;
use dumbo_kit::picture::{Format, Picture, Request, Theme};
use dumbo_kit::region::Region;
use dumbo_kit::results::After;
use dumbo_kit::words::bytes;
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::World;
use crate::crossing::{Answer, setting, watch};

/// A file, and what it holds.
#[wasm_bindgen(getter_with_clone)]
pub struct Drawn {
    /// Its bytes.
    pub file: Vec<u8>,
    /// Its steps and its size, in words.
    pub contents: String,
    /// Whether it stops short of the default last step.
    pub capped: bool,
}

/// As the flags of `dumbo render`.
#[derive(Deserialize, Tsify)]
pub struct Order {
    #[tsify(type = r#""gif" | "png" | "svg" | "map""#)]
    format: String,
    #[tsify(optional)]
    from: Option<String>,
    #[tsify(optional)]
    steps: Option<String>,
    #[tsify(optional)]
    region: Option<String>,
    #[tsify(optional)]
    scale: Option<usize>,
    #[tsify(optional)]
    every: Option<u64>,
    #[serde(default)]
    waves: bool,
    #[serde(default)]
    digits: bool,
    #[serde(default)]
    legend: bool,
    #[serde(default)]
    light: bool,
}

#[wasm_bindgen]
impl World {
    /// As `dumbo render`, or for the format `map` as `dumbo cycle --map`.
    pub fn render(&mut self, order: Ts<Order>) -> Answer<Drawn> {
        let Order { format, from, steps, region, scale, every, waves, digits, legend, light } =
            order.to_rust()?;
        let step = |name, text: Option<String>| text.map(|text| setting(name, &text, count));
        let region = region.map(|text| setting("region", &text, str::parse)).transpose()?;
        let mut file = Vec::new();
        let (contents, capped) = match Format::ALL.into_iter().find(|f| f.extension() == format) {
            Some(format) => {
                let from = step("first step", from).transpose()?;
                let last = step("last step", steps).transpose()?;
                let theme = light.then_some(Theme::Light);
                let request = Request {
                    format,
                    from,
                    last,
                    region,
                    scale,
                    waves,
                    fps: None,
                    every,
                    digits,
                    theme,
                };
                let picture = Picture::new(request, &mut self.timeline.search, &mut watch)?;
                let contents = picture.write(&mut file, &mut watch)?;
                (contents.to_string(), contents.is_capped)
            }
            None => {
                let map = Map::new(self.timeline.search.grid(), region, scale, legend)?;
                map.write(&mut file, &self.proved()?, &mut watch)?;
                ("the period map".into(), false)
            }
        };
        Ok(Drawn { contents: format!("{contents}, {}", bytes(file.len() as u64)), file, capped })
    }

    /// As `dumbo run`.
    pub fn text(&mut self, step: u64) -> Answer<String> {
        Ok(format!("{}\n", self.timeline.grid_after(step, &mut watch)?))
    }

    /// As `dumbo run --json`, which holds the rule.
    pub fn json(&mut self, step: u64) -> Answer<String> {
        let search = &mut self.timeline.search;
        let after = After::find(step, Region::whole(search.grid()), search, &mut watch)?;
        after.rows().map(drop)?;
        Ok(format!("{}\n", serde_json::to_string(&after)?))
    }
}
