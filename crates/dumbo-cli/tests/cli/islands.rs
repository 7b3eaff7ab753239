//! `islands`, and the avalanches and parts that `trace` prints.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::{EXAMPLE, RING, dumbo};

fn grid() -> String {
    dumbo("generate 100x60 --seed 1", "").ok()
}

#[test]
fn the_kinds_add_up_to_the_islands_and_each_region_has_its_period() {
    let grid = grid();
    let catalog = dumbo("islands --all --json", &grid).json();
    let [kinds, all] = ["kinds", "all"].map(|key| catalog[key].as_array().unwrap());
    let mut counts = BTreeMap::new();
    all.iter().for_each(|island| *counts.entry(island["name"].as_str()).or_insert(0) += 1);
    assert!(kinds.len() > 10 && catalog["islands"] == all.len() && counts.len() == kinds.len());
    assert!(kinds.iter().all(|kind| kind["count"] == counts[&kind["name"].as_str()]));
    assert!(kinds.is_sorted_by(|a, b| a["count"].as_u64() >= b["count"].as_u64()));
    let periods = kinds.iter().map(|kind| kind["period"].as_u64());
    assert_eq!(periods.max().unwrap(), catalog["longest"]["period"].as_u64());

    let region = kinds[0]["region"].as_str().unwrap();
    let from = &catalog["transient"];
    let trace = format!("trace --json --region {region} --from {from} --steps 1000");
    let frame = |line| serde_json::from_str::<Value>(line).unwrap()["grid"].take();
    let frames = Vec::from_iter(dumbo(&trace, &grid).ok().lines().map(frame));
    let period = (1..200).find(|&period| frames[period..] == frames[..frames.len() - period]);
    assert_eq!(kinds[0]["period"], period.unwrap());

    let text = dumbo("islands --all", &grid).ok();
    assert_eq!(text.lines().filter(|line| line.starts_with('p')).count(), kinds.len() + all.len());
}

#[test]
fn a_name_leads_to_its_islands_and_to_a_small_grid_with_its_rule() {
    for rule in ["", "--wrap"] {
        let catalog = dumbo(&format!("islands --all --json {rule}"), grid()).json();
        let name = catalog["kinds"][0]["name"].as_str().unwrap();
        let call = |flags: &str| dumbo(&format!("islands --kind {name} {rule} {flags}"), grid());
        let all = catalog["all"].as_array().unwrap().iter();
        let own = Value::from_iter(all.filter(|island| island["name"] == name).cloned());
        assert_eq!(call("--json").json()["all"], own);

        let plain = call("--extract");
        assert!(plain.stderr.trim_end().ends_with(rule) && plain.stdout.len() < 1500);
        let json = call("--extract --json");
        let again = dumbo(&format!("islands --kind {name} --json"), &json.stdout).json();
        assert_eq!(again["all"][0], json.json()["island"]);
        assert_eq!(Value::from_iter(plain.stdout.lines()), json.json()["grid"]);
    }
}

#[test]
fn an_extract_needs_a_kind_of_the_grid_and_a_proved_cycle() {
    for (flags, message) in [
        ("--kind p1-1-0", "no island of the kind \"p1-1-0\""),
        ("--extract", "--kind <NAME>"),
        ("--kind p1-1-0 --extract -o a.png", "must end in .gif"),
        ("-o a.gif", "a GIF needs --extract"),
    ] {
        assert!(dumbo(&format!("islands {flags}"), grid()).refused().contains(message), "{flags}");
    }
    let undecided = dumbo("islands --kind p1-1-0 --extract --max-steps 5", grid());
    assert_eq!((undecided.status, undecided.stdout.as_str()), (3, ""));
}

#[test]
fn a_grid_may_have_no_islands_or_no_proved_cycle() {
    assert!(dumbo("islands", EXAMPLE).ok().starts_with("No islands"));
    assert_eq!(dumbo("islands --json", EXAMPLE).json()["islands"], 0);
    let undecided = dumbo("islands --json --max-steps 5", grid());
    assert_eq!((undecided.status, &undecided.json()["islands"]), (3, &Value::Null));
}

#[test]
fn the_avalanches_of_each_step_add_up_to_its_flashes() {
    assert_eq!(
        dumbo("trace --avalanches --steps 2", RING).ok(),
        "step,size,waves,row,column\n1,9,2,1,1\n"
    );
    let sums = |flag: &str| {
        let mut sums = BTreeMap::new();
        let call = format!("trace --from 1e18 --every 2 {flag}");
        for line in dumbo(&call, grid()).ok().lines().skip(1) {
            let numbers = Vec::from_iter(line.split(',').take(2).flat_map(str::parse::<u64>));
            *sums.entry(numbers[0]).or_insert(0) += numbers[1];
        }
        sums
    };
    let avalanches = sums("--avalanches");
    assert_eq!((avalanches.len(), avalanches), (6, sums("--counts")));
}

#[test]
fn a_trace_starts_late_and_shows_a_region() {
    let trace = dumbo("trace --from 77 --steps 77 --region 2,3,5x4 --json", EXAMPLE).json();
    let run = dumbo("run --steps 77 --region 2,3,5x4 --json", EXAMPLE).json();
    assert_eq!((&trace["grid"], &trace["total_flashes"]), (&run["grid"], &run["total_flashes"]));
    assert!(dumbo("trace --from 5 --steps 4", EXAMPLE).refused().contains("is after --steps 4"));
    assert!(dumbo("trace --region 9,9,2x1", EXAMPLE).refused().contains("outside the 10x10 grid"));
}
