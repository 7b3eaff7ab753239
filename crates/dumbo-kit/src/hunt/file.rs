//! The hunt file format, which `docs/hunt.md` describes.

use std::io::Read;
use std::sync::Arc;

use dumbo::{Generator, Grid};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::chart::{self, Chart, ISLAND, Island};
use super::goal::Goal;
use super::pool::Member;
use super::record::Record;
use super::specimen::Specimen;
use super::state::{Hunt, Settings};
use crate::number::Exact;
use crate::progress::{Cancelled, Watch};
use crate::region::Size;
use crate::results::rows;
use crate::saved_rule::SavedRule;
use crate::stored::{Fault, Schema, checksum};

const SCHEMA: Schema = Schema { name: "hunt", version: 2, max_bytes: 1 << 31 };

type Rows = Vec<String>;

#[derive(Serialize)]
struct File {
    format: String,
    version: u64,
    #[serde(flatten)]
    state: State<SavedMember, SavedSpecimen>,
    crc32: u32,
}

/// The order of the fields here and in their types is part of the format.
#[derive(Serialize, Deserialize)]
struct State<M, S> {
    settings: SavedSettings,
    tries: Exact,
    best: Option<Best>,
    pool: Vec<M>,
    newcomers: Vec<M>,
    /// Version 1 has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    collection: Option<Vec<S>>,
}

#[derive(Serialize, Deserialize)]
struct SavedSettings {
    goal: Goal,
    width: usize,
    height: usize,
    seed: Exact,
    rule: SavedRule,
    start: Option<Rows>,
}

#[derive(Serialize, Deserialize)]
struct Best {
    tries: Exact,
    score: Exact<u128>,
    grid: Rows,
}

/// In version 1 it has no `turns` as a parent, and no chart. Its children have theirs.
#[derive(Serialize, Deserialize)]
struct SavedMember {
    niche: Exact<u128>,
    score: Exact<u128>,
    #[serde(default)]
    turns: u64,
    grid: Rows,
    chart: Option<SavedChart>,
}

#[derive(Serialize, Deserialize)]
struct SavedSpecimen {
    grid: Rows,
    chart: SavedChart,
    island: usize,
}

#[derive(Serialize, Deserialize)]
struct SavedChart {
    sea: u8,
    /// A digit for each cell of the sea, and a dot for each of an island.
    beats: String,
    periods: Vec<u32>,
}

impl Hunt {
    /// The hunt as it is saved. That depends only on its settings and its tries.
    pub fn file(&self) -> impl Serialize + use<> {
        let Settings { goal, size: Size { width, height }, seed, rule, ref start } = self.settings;
        let text = |grid: &Grid| rows(grid.rows());
        let member = |member: &Member| SavedMember {
            niche: Exact(member.niche),
            score: Exact(member.score),
            turns: member.bred,
            grid: text(&member.grid),
            chart: member.chart.as_deref().map(SavedChart::of),
        };
        let specimen = |specimen: &Specimen| SavedSpecimen {
            grid: text(&specimen.grid),
            chart: SavedChart::of(&specimen.chart),
            island: specimen.island,
        };
        let start = start.as_ref().map(text);
        let state = State {
            settings: SavedSettings {
                goal,
                width,
                height,
                seed: Exact(seed),
                rule: rule.into(),
                start,
            },
            tries: Exact(self.tries),
            best: self.best.as_ref().map(|best| Best {
                tries: Exact(best.tries),
                score: Exact(best.score()),
                grid: text(&best.grid),
            }),
            pool: self.pool.members().map(member).collect(),
            newcomers: self.newcomers.iter().map(member).collect(),
            collection: Some(self.collection.shelves().flatten().map(specimen).collect()),
        };
        File { format: SCHEMA.tag(), version: SCHEMA.version, crc32: checksum(&state), state }
    }
}

impl SavedChart {
    fn of(chart: &Chart) -> Self {
        let digit = |&beat: &u8| char::from_digit(beat.into(), 10).unwrap_or('.');
        let beats = chart.beats.iter().map(digit).collect();
        Self { sea: chart.sea, beats, periods: chart.islands.iter().map(|it| it.period).collect() }
    }

    fn open(self, grid: &Grid) -> Result<Arc<Chart>, Fault> {
        let misfit = || SCHEMA.damaged("a chart does not fit its grid");
        let Self { sea, beats, periods } = self;
        let beat = |digit: char| digit.to_digit(10).map_or(ISLAND, |beat| beat as u8);
        let beats = Vec::from_iter(beats.chars().map(beat));
        let has_beats = (1..=10).contains(&sea)
            && beats.len() == grid.levels().len()
            && beats.iter().all(|&beat| beat < sea || beat == ISLAND);
        let islands = has_beats.then(|| chart::islands(grid, &beats)).ok_or_else(misfit)?;
        let is_whole = |&period: &u32| period > 0 && period.is_multiple_of(sea.into());
        if islands.len() != periods.len() || !periods.iter().all(is_whole) {
            return Err(misfit());
        }
        let islands =
            islands.into_iter().zip(periods).map(|(cells, period)| Island { period, cells });
        Ok(Arc::new(Chart { sea, beats, islands: islands.collect() }))
    }
}

impl SavedSettings {
    fn grid(&self, rows: &Rows) -> Result<Grid, Fault> {
        let levels =
            |row: &String| Vec::from_iter(row.bytes().map(|digit| digit.wrapping_sub(b'0')));
        let grid = Grid::from_rows(rows.iter().map(levels));
        let grid = grid.and_then(|grid| grid.with_rule(self.rule.into()));
        let grid = grid.map_err(|cause| SCHEMA.damaged(cause))?;
        if Size::of(&grid) != self.size() {
            return Err(SCHEMA.damaged("a grid has another size"));
        }
        Ok(grid)
    }

    fn size(&self) -> Size {
        Size { width: self.width, height: self.height }
    }

    fn member(&self, saved: SavedMember) -> Result<Member, Fault> {
        let grid = self.grid(&saved.grid)?;
        let chart = saved.chart.map(|chart| chart.open(&grid)).transpose()?;
        Ok(Member { niche: saved.niche.0, score: saved.score.0, bred: saved.turns, grid, chart })
    }

    fn specimen(&self, saved: SavedSpecimen) -> Result<Specimen, Fault> {
        let grid = self.grid(&saved.grid)?;
        let chart = saved.chart.open(&grid)?;
        Specimen::new(&grid, &chart, saved.island)
            .ok_or_else(|| SCHEMA.damaged("its collection has an island that it cannot hold"))
    }
}

/// A hunt as it was read. Whoever wants only its best grid, as the page does, needs none of the breeder.
pub struct Saved {
    settings: Settings,
    best: Option<Grid>,
    state: State<Value, Value>,
}

#[derive(Debug, thiserror::Error)]
pub enum ResumeError {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    File(#[from] Fault),
}

impl Saved {
    pub fn read(source: impl Read) -> Result<Self, Fault> {
        let object = SCHEMA.read(source)?;
        let mut state = parse::<State<Value, Value>>(&object)?;
        let specimens = state.collection.iter_mut().flatten();
        state.pool.iter_mut().chain(&mut state.newcomers).chain(specimens).for_each(put_in_order);
        let is_consistent = matches!(state.settings.rule.neighbors, 4 | 8)
            && state.best.as_ref().is_none_or(|best| best.tries <= state.tries);
        SCHEMA.verify(&object, &state, is_consistent)?;

        let saved = &state.settings;
        Generator::new(saved.width, saved.height, 0).map_err(|cause| SCHEMA.damaged(cause))?;
        let settings = Settings {
            goal: saved.goal,
            size: saved.size(),
            seed: saved.seed.0,
            rule: saved.rule.into(),
            start: saved.start.as_ref().map(|rows| saved.grid(rows)).transpose()?,
        };
        let best = state.best.as_ref().map(|best| saved.grid(&best.grid)).transpose()?;
        Ok(Self { settings, best, state })
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn best(&self) -> Option<&Grid> {
        self.best.as_ref()
    }

    /// The hunt, ready to go on, with its best grid proved again.
    pub fn resume(self, watch: &mut Watch<'_>) -> Result<Hunt, ResumeError> {
        let State { settings: saved, tries, best, pool, newcomers, collection } = self.state;
        let mut hunt = Hunt::new(self.settings).map_err(|cause| SCHEMA.damaged(cause))?;
        hunt.tries = tries.0;
        for member in pool {
            hunt.pool.offer(saved.member(parse(&member)?)?);
        }
        for member in newcomers {
            hunt.newcomers.push(saved.member(parse(&member)?)?);
        }
        let specimens = collection.iter().flatten().map(|it| saved.specimen(parse(it)?));
        hunt.collection = specimens.collect::<Result<_, _>>()?;
        if let Some((grid, best)) = self.best.zip(best) {
            let record = Record::prove(hunt.settings.goal, grid, best.tries.0, watch)?;
            let record = record.filter(|record| record.score() == best.score.0);
            let wrong = || SCHEMA.damaged("its best grid does not have its score");
            hunt.best = Some(record.ok_or_else(wrong)?);
        }
        Ok(hunt)
    }
}

fn parse<T: DeserializeOwned>(value: &Value) -> Result<T, Fault> {
    T::deserialize(value).map_err(|cause| SCHEMA.damaged(cause))
}

/// Restores the order of the breeder's keys, of any version, which `jq --sort-keys` changes.
fn put_in_order(value: &mut Value) {
    const KEYS: &str =
        "niche score born turns grid patches chart island period bounds sea beats periods";
    match value {
        Value::Array(items) => items.iter_mut().for_each(put_in_order),
        Value::Object(fields) => {
            let mut ordered = Map::new();
            for key in KEYS.split(' ') {
                if let Some(field) = fields.get_mut(key) {
                    put_in_order(field);
                    ordered.insert(key.into(), field.take());
                }
            }
            *fields = ordered;
        }
        _ => {}
    }
}
